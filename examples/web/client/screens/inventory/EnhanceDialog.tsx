import { useAction } from '../../api/useAction.ts';
import { percent } from '../../game/format.ts';
import { notify } from '../../game/notices.ts';
import { goesAhead } from '../../game/terms.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Meter } from '../../ui/Meter.tsx';
import { CostTable } from './CostTable.tsx';
import { type ItemDialogProps, ItemShowcase } from './ItemShowcase.tsx';
import { asQuoted } from './quoted.ts';

const RISKS: Record<string, string> = {
  keep: 'A failure spends the materials and keeps the level.',
  downgrade: 'A failure spends the materials and lowers the level.',
  destroy: 'A failure destroys the item.',
};

export function EnhanceDialog({ item, onClose }: ItemDialogProps) {
  const { enhance: terms, enhancement_level: level } = item;
  const { run, reply, error, isPending } = useAction('enhance', {
    onSuccess({ new_enhancement_level }) {
      if (new_enhancement_level !== null) return;
      notify({ text: `${item.display_name} was destroyed.`, tone: 'bad' });
    },
  });
  const outcome = reply && (reply.success ? 'won' : 'lost');

  return (
    <Dialog
      title="Enhance"
      error={error}
      onClose={onClose}
      confirm={
        <Button
          primary
          disabled={!goesAhead(terms)}
          busy={isPending}
          onClick={() => run(asQuoted(item, terms))}
        >
          Enhance
        </Button>
      }
    >
      <ItemShowcase item={item} mood={isPending ? 'working' : outcome} />
      <p className="verdict" data-mood={outcome} role="status">
        {outcome === 'won' && 'Success! '}
        {outcome === 'lost' && 'The attempt failed. '}
        Current level: +{level}
      </p>
      {terms.eligible && terms.chance !== null && (
        <Meter
          label={`Chance of +${level + 1}`}
          value={Number(terms.chance)}
          max={1}
          text={percent(terms.chance)}
        />
      )}
      <CostTable terms={terms} />
      {terms.eligible && <p className="reason">{RISKS[terms.on_failure ?? '']}</p>}
    </Dialog>
  );
}
