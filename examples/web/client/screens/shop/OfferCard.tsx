import type { Offer } from '../../../server/schemas/reads.ts';
import { useGame } from '../../game/context.ts';
import { exactAmount } from '../../game/format.ts';
import { explainTerms } from '../../game/refusals.ts';
import { goesAhead } from '../../game/terms.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { Card } from '../../ui/Card.tsx';
import { GearStats } from '../../ui/GearStats.tsx';
import { Goods } from '../../ui/Goods.tsx';
import { GoodsTile } from '../../ui/GoodsTile.tsx';

interface Props {
  offer: Offer;
  quantity: number;

  /** The same offer, quoted for this quantity. Without it, the card has no prices. */
  quote: Offer | undefined;
  outdated: boolean;
}

export function OfferCard({ offer, quantity, quote, outdated }: Props) {
  const { state, names } = useGame();
  const { name, resource, rarity } = offer;
  const { purchase, sale } = quote ?? {};
  const deal = (terms: Offer['sale'] | undefined) => ({
    offer: offer.offer,
    quantity: String(quantity),
    expected_price: terms?.price ?? undefined,
    rules_version: terms?.rules_version,
  });

  return (
    <Card
      art={<GoodsTile of={offer} />}
      title={name}
      subtitle={
        resource
          ? `You have ${exactAmount(state.balances[resource] ?? '0')}`
          : names.of('rarity', rarity ?? '')
      }
      lore={names.lore('item_template', offer.template ?? '')}
      rarity={rarity}
      footer={
        <>
          {offer.sale && (
            <ActionButton
              action="sell"
              body={deal(sale)}
              enabled={goesAhead(sale)}
              busy={outdated}
              primary={false}
              subject={name}
            >
              Sell {sale?.price && `for ${exactAmount(sale.price)}`}
            </ActionButton>
          )}
          <ActionButton
            action="buy"
            body={deal(purchase)}
            enabled={goesAhead(purchase)}
            busy={outdated}
            subject={name}
          >
            Buy {quantity > 1 && quantity}
          </ActionButton>
        </>
      }
    >
      <GearStats template={offer.template} />
      <Goods label="Cost" goods={purchase?.cost} missing={purchase?.missing} />
      {purchase?.reason && <p className="reason">{explainTerms(purchase, names)}</p>}
    </Card>
  );
}
