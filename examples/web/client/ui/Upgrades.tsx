import { useGame } from '../game/context.ts';
import { isOwned, optionsOf, unownedFirst } from '../game/options.ts';
import { ActionButton } from './ActionButton.tsx';
import { Multipliers } from './Multipliers.tsx';
import { OptionCard } from './OptionCard.tsx';
import { Section } from './Section.tsx';

export function Upgrades({ title, kind }: { title: string; kind: string }) {
  const upgrades = optionsOf(useGame().state, kind);
  const tally = `${upgrades.filter(isOwned).length} of ${upgrades.length}`;

  return (
    <Section title={title} aside={tally}>
      {unownedFirst(upgrades).map((o) => (
        <OptionCard key={o.key} option={o} subtitle={<Multipliers of={o.details} />} done="Owned">
          <ActionButton
            action="buy-upgrade"
            body={{ upgrade: o.key, rules_version: o.rules_version }}
            enabled={o.available}
            announce={() => ({ text: `${o.name} is yours.` })}
          >
            Buy
          </ActionButton>
        </OptionCard>
      ))}
    </Section>
  );
}
