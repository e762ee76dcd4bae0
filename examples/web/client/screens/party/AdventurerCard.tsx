import type { Hire } from '../../../server/schemas/reads.ts';
import type { Option } from '../../../server/schemas/state.ts';
import { shortAmount, shortDecimal } from '../../game/format.ts';
import { goesAhead } from '../../game/terms.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { OptionCard } from '../../ui/OptionCard.tsx';

interface Props {
  option: Option;
  quantity: number;

  /** Without a quote for this quantity, the card has no price. */
  quote: Hire | undefined;
  outdated: boolean;
}

export function AdventurerCard({ option, quantity, quote, outdated }: Props) {
  const available = goesAhead(quote?.terms);
  const each = quote?.each;

  // expected_cost would hold only the first one's price. Nothing but these two moves the total.
  const onScreen = {
    expected_last_seq: quote?.last_seq,
    rules_version: quote?.terms.rules_version,
  };

  return (
    <OptionCard
      option={{ ...option, cost: null, ...quote?.terms, available }}
      subtitle={
        each && `${shortDecimal(each.income_per_second)}/s · ${shortAmount(each.power)} power each`
      }
    >
      <p className="count">
        <b>{option.owned}</b> hired
      </p>
      <ActionButton
        action="hire"
        body={{ adventurer: option.key, quantity: String(quantity), ...onScreen }}
        subject={option.name}
        enabled={available}
        busy={outdated}
      >
        Hire {quantity > 1 && quantity}
      </ActionButton>
    </OptionCard>
  );
}
