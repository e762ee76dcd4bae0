import type { Reset } from '../../../server/schemas/state.ts';
import { useAction } from '../../api/useAction.ts';
import { useGame } from '../../game/context.ts';
import { keyInWords } from '../../game/format.ts';
import { notify } from '../../game/notices.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Goods } from '../../ui/Goods.tsx';
import { Tile } from '../../ui/Tile.tsx';

export function ResetDialog({ terms, onClose }: { terms: Reset; onClose: () => void }) {
  const { names } = useGame();
  const title = keyInWords(terms.reset);
  const cleared = terms.cleared_parts.map((part) =>
    part === 'items' ? `Items (${terms.cleared_items})` : keyInWords(part),
  );
  const { run, error, isPending } = useAction(terms.reset, {
    onSuccess({ gained }) {
      notify({ text: `${title} is complete.`, gained });
      onClose();
    },
  });

  return (
    <Dialog
      title={title}
      error={error}
      onClose={onClose}
      confirm={
        <Button
          primary
          disabled={!terms.eligible}
          busy={isPending}
          onClick={() => run({ rules_version: terms.rules_version })}
        >
          Begin again
        </Button>
      }
    >
      <div className="showcase">
        <Tile kind="reset" of={terms.reset} />
      </div>
      <Goods label="You gain" goods={terms.reward} />
      {terms.unlocked_modes.map((mode) => (
        <p key={mode} className="callout" data-tone="good">
          Unlocks {names.of('mode', mode)}.
        </p>
      ))}
      <div className="callout" data-tone="warning">
        This cannot be undone. It clears: {cleared.join(', ').toLowerCase()}.
        <Goods goods={terms.cleared_resources} />
      </div>
      {terms.reason && <p className="reason">{names.inWords(terms.reason)}</p>}
    </Dialog>
  );
}
