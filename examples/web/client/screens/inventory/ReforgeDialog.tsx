import { useAction } from '../../api/useAction.ts';
import { goesAhead } from '../../game/terms.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { BonusList } from './BonusList.tsx';
import { CostTable } from './CostTable.tsx';
import { type ItemDialogProps, ItemShowcase } from './ItemShowcase.tsx';
import { asQuoted } from './quoted.ts';

export function ReforgeDialog({ item, onClose }: ItemDialogProps) {
  const terms = item.reforge;
  const { run, reply, error, isPending } = useAction('reforge');
  const outcome = reply && 'won';

  return (
    <Dialog
      title="Reforge"
      error={error}
      onClose={onClose}
      confirm={
        <Button
          primary
          disabled={!goesAhead(terms)}
          busy={isPending}
          onClick={() => run(asQuoted(item, terms))}
        >
          Reforge
        </Button>
      }
    >
      <ItemShowcase item={item} mood={isPending ? 'working' : outcome} />
      <div className="verdict" data-mood={outcome} role="status">
        {reply ? 'New bonuses' : 'Current bonuses'}
        <BonusList bonuses={item.bonus_properties} />
      </div>
      <CostTable terms={terms} />
      <p className="callout" data-tone="warning">
        The result is random. Every bonus is rolled again, and the new ones may be worse.
      </p>
    </Dialog>
  );
}
