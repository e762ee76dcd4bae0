import { useGame } from '../../game/context.ts';
import { keyInWords, shortAmount } from '../../game/format.ts';
import { Section } from '../../ui/Section.tsx';
import { Tile } from '../../ui/Tile.tsx';
import { Attribute } from './Attribute.tsx';
import { EquipmentSets } from './EquipmentSets.tsx';

export function Character() {
  const { state, names } = useGame();
  const dignity = state.stats.find(({ stat }) => stat === names.dignityStat);

  return (
    <>
      <Section
        title="Attributes"
        aside={`Level ${state.level} · ${shortAmount(state.xp)} XP`}
        layout="plain"
      >
        <div className="attributes">
          {state.stats
            .filter((stat) => stat !== dignity && !stat.retired)
            .map((stat) => (
              <Attribute key={stat.stat} stat={stat} />
            ))}
          {dignity && (
            <div className="attribute" role="group" aria-label={dignity.name}>
              <Tile kind="stat" of={dignity.stat} />
              <div>
                <h3>{dignity.name}</h3>
                <p className="subtitle">Rank: {keyInWords(state.dignity_rank ?? '')}</p>
              </div>
              <output>{shortAmount(String(dignity.value))}</output>
            </div>
          )}
        </div>
      </Section>
      <EquipmentSets />
    </>
  );
}
