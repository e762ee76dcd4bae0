import { useGame } from '../game/context.ts';
import { isOwned, optionsOf, unownedFirst } from '../game/options.ts';
import { asQuoted } from '../game/terms.ts';
import { ActionButton } from './ActionButton.tsx';
import { Goods } from './Goods.tsx';
import { Multipliers } from './Multipliers.tsx';
import { OptionCard } from './OptionCard.tsx';
import { Section } from './Section.tsx';

export function Upgrades({ title, kind }: { title: string; kind: string }) {
  const { state, names } = useGame();
  const upgrades = optionsOf(state, kind);
  const tally = `${upgrades.filter(isOwned).length} of ${upgrades.length}`;

  // The status bar shows the currency, and nothing else that an upgrade can cost.
  const purse = upgrades
    .flatMap(({ cost }) => Object.keys(cost ?? {}))
    .filter((key) => key !== names.currency)
    .map((key) => [key, state.balances[key] ?? '0'] as const);

  return (
    <Section title={title} aside={tally}>
      <Goods label="You have" goods={Object.fromEntries(purse)} />
      {unownedFirst(upgrades).map((o) => (
        <OptionCard key={o.key} option={o} subtitle={<Multipliers of={o.details} />} done="Owned">
          <ActionButton
            action="buy-upgrade"
            body={{ upgrade: o.key, ...asQuoted(o) }}
            enabled={o.available}
            subject={o.name}
          >
            Buy
          </ActionButton>
        </OptionCard>
      ))}
    </Section>
  );
}
