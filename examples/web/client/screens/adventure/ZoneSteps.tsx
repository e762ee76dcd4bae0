import { useGame } from '../../game/context.ts';
import { duration, percent } from '../../game/format.ts';
import { isOwned, optionsOf } from '../../game/options.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { OptionCard } from '../../ui/OptionCard.tsx';
import { Section } from '../../ui/Section.tsx';

export function ZoneSteps({ zone }: { zone: string }) {
  const { state } = useGame();
  const here = (kind: string) => optionsOf(state, kind).filter((option) => option.zone === zone);

  return (
    <>
      <Section title="Bosses">
        {here('boss').map((boss) => (
          <OptionCard key={boss.key} option={boss} done="Defeated">
            <ActionButton
              action="fight-boss"
              body={{ boss: boss.key }}
              enabled={boss.available}
              announce={({ gained }) => ({ text: `${boss.name} is defeated.`, gained })}
            >
              Fight
            </ActionButton>
          </OptionCard>
        ))}
      </Section>
      <Section title="Quests">
        {here('quest').map((quest) => (
          <OptionCard
            key={quest.key}
            option={quest}
            subtitle={`${duration(quest.seconds ?? 0)} · ${percent(quest.chance ?? '1')} chance${isOwned(quest) ? ' · ✓ Completed' : ''}`}
          >
            <ActionButton
              action="start-quest"
              body={{ quest: quest.key, rules_version: quest.rules_version }}
              enabled={quest.available}
              announce={() => ({ text: `${quest.name} is under way.` })}
            >
              Set out
            </ActionButton>
          </OptionCard>
        ))}
      </Section>
      <Section title="Exploration">
        {here('exploration_area').map((area) => (
          <OptionCard key={area.key} option={area} subtitle={duration(area.seconds ?? 0)}>
            <ActionButton
              action="start-exploration"
              body={{ area: area.key, rules_version: area.rules_version }}
              enabled={area.available}
              announce={() => ({ text: `Off to ${area.name}.` })}
            >
              Explore
            </ActionButton>
          </OptionCard>
        ))}
      </Section>
    </>
  );
}
