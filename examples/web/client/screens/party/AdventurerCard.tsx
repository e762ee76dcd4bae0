import type { Option, Terms } from '../../../server/schemas/state.ts';
import { shortAmount, shortDecimal } from '../../game/format.ts';
import { goesAhead } from '../../game/terms.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { OptionCard } from '../../ui/OptionCard.tsx';

interface Props {
  option: Option;
  quantity: number;
  terms: Terms | undefined;

  /** The terms are still those of another quantity. */
  outdated: boolean;
}

export function AdventurerCard({ option, quantity, terms, outdated }: Props) {
  const { income = '0', power = '0' } = option.details;
  const available = goesAhead(terms);

  return (
    <OptionCard
      option={{ ...option, ...terms, available }}
      subtitle={`${shortDecimal(income)}/s · ${shortAmount(power)} power each`}
    >
      <p className="count">
        <b>{option.owned}</b> hired
      </p>
      <ActionButton
        action="hire"
        body={{
          adventurer: option.key,
          quantity: String(quantity),
          rules_version: option.rules_version,
        }}
        enabled={available && !outdated}
      >
        Hire {quantity > 1 && quantity}
      </ActionButton>
    </OptionCard>
  );
}
