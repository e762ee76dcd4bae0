import { useAction } from '../../api/useAction.ts';
import { useGame } from '../../game/context.ts';
import { notify } from '../../game/notices.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Goods } from '../../ui/Goods.tsx';
import { type ItemDialogProps, ItemShowcase } from './ItemShowcase.tsx';
import { asQuoted } from './quoted.ts';

export function SellDialog({ item, onClose }: ItemDialogProps) {
  const { currency } = useGame().names;
  const expected_price = item.sale.price ?? '0';
  const { run, error, isPending } = useAction('sell-item', {
    onSuccess: ({ price }) =>
      notify({ text: `Sold ${item.display_name}.`, gained: { [currency]: price } }),
  });

  return (
    <Dialog
      title="Sell"
      error={error}
      onClose={onClose}
      confirm={
        <Button
          primary
          busy={isPending}
          onClick={() => run({ ...asQuoted(item, item.sale), expected_price })}
        >
          Sell
        </Button>
      }
    >
      <ItemShowcase item={item} />
      <Goods label="The shop pays" goods={{ [currency]: expected_price }} />
    </Dialog>
  );
}
