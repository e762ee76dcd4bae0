import type { Offer } from '../../../server/schemas/reads.ts';
import { useGame } from '../../game/context.ts';
import { shortAmount } from '../../game/format.ts';
import { goesAhead } from '../../game/terms.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { Card } from '../../ui/Card.tsx';
import { Goods } from '../../ui/Goods.tsx';
import { GoodsTile } from '../../ui/GoodsTile.tsx';

interface Props {
  offer: Offer;
  quantity: number;

  /** The prices are still those of another quantity. */
  outdated?: boolean;
}

export function OfferCard({ offer, quantity, outdated }: Props) {
  const { state, names } = useGame();
  const { name, resource, rarity, purchase, sale } = offer;
  const deal = (price: string | null) => ({
    offer: offer.offer,
    quantity: String(quantity),
    expected_price: price ?? undefined,
  });

  return (
    <Card
      art={<GoodsTile of={offer} />}
      title={name}
      subtitle={
        resource
          ? `You have ${shortAmount(state.balances[resource] ?? '0')}`
          : names.of('rarity', rarity ?? '')
      }
      lore={names.lore('item_template', offer.template ?? '')}
      rarity={rarity}
      footer={
        <>
          {sale && (
            <ActionButton
              action="sell"
              body={deal(sale.price)}
              enabled={goesAhead(sale) && !outdated}
              primary={false}
              announce={({ price }) => ({
                text: `Sold ${name}.`,
                gained: { [names.currency]: price },
              })}
            >
              Sell for {shortAmount(sale.price ?? '0')}
            </ActionButton>
          )}
          <ActionButton
            action="buy"
            body={deal(purchase.price)}
            enabled={goesAhead(purchase) && !outdated}
            announce={({ gained }) => ({ text: 'Bought.', gained })}
          >
            Buy {quantity > 1 && quantity}
          </ActionButton>
        </>
      }
    >
      <Goods label="Cost" goods={purchase.cost} missing={purchase.missing} />
      {purchase.reason && <p className="reason">{names.inWords(purchase.reason)}</p>}
    </Card>
  );
}
