import { useDialogAction } from '../../api/useAction.ts';
import { asQuoted, goesAhead } from '../../game/terms.ts';
import { BonusList } from '../../ui/BonusList.tsx';
import { CostTable } from '../../ui/CostTable.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { type ItemDialogProps, ItemShowcase } from './ItemShowcase.tsx';
import { ItemTerms } from './ItemTerms.tsx';

export function ReforgeDialog({ item, onClose }: ItemDialogProps) {
  const terms = item.reforge;
  const { run, reply, error, isPending } = useDialogAction(
    'reforge',
    item.display_name,
    () => true,
  );
  const outcome = reply && 'won';

  return (
    <Dialog
      title="Reforge"
      error={error}
      onClose={onClose}
      confirm={{
        label: 'Reforge',
        enabled: goesAhead(terms),
        onClick: () => run({ item_id: item.item_id, ...asQuoted(terms) }),
      }}
    >
      <ItemShowcase item={item} mood={isPending ? 'working' : outcome} />
      <div className="verdict" data-mood={outcome} role="status">
        {reply ? 'New bonuses' : 'Current bonuses'}
        <BonusList bonuses={item.bonus_properties} />
      </div>
      <ItemTerms terms={terms}>
        <CostTable terms={terms} />
      </ItemTerms>
      <p className="callout" data-tone="warning">
        The result is random. Every bonus is rolled again, and the new ones may be worse.
      </p>
    </Dialog>
  );
}
