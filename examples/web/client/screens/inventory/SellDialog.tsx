import { useDialogAction } from '../../api/useAction.ts';
import { useGame } from '../../game/context.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Goods } from '../../ui/Goods.tsx';
import { type ItemDialogProps, ItemShowcase } from './ItemShowcase.tsx';

export function SellDialog({ item, onClose }: ItemDialogProps) {
  const { currency } = useGame().names;
  const expected_price = item.sale.price ?? '0';
  const { run, error } = useDialogAction('sell-item', item.display_name);

  return (
    <Dialog
      title="Sell"
      error={error}
      onClose={onClose}
      confirm={{
        label: 'Sell',
        onClick: () => run({ item_id: item.item_id, expected_price }),
      }}
    >
      <ItemShowcase item={item} />
      <Goods label="The shop pays" goods={{ [currency]: expected_price }} />
    </Dialog>
  );
}
