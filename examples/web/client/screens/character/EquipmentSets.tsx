import { useGame } from '../../game/context.ts';
import { isOwned, optionsOf } from '../../game/options.ts';
import { Card } from '../../ui/Card.tsx';
import { GoalMeter } from '../../ui/GoalMeter.tsx';
import { Multipliers } from '../../ui/Multipliers.tsx';
import { Section } from '../../ui/Section.tsx';
import { Tile } from '../../ui/Tile.tsx';

export function EquipmentSets() {
  const { state, names } = useGame();

  return (
    <Section title="Equipment sets">
      {optionsOf(state, 'equipment_set').map((set) => (
        <Card
          key={set.key}
          art={<Tile kind={set.kind} of={set.key} />}
          title={set.name}
          subtitle={<Multipliers of={set.details} />}
          status={isOwned(set) ? 'ready' : 'blocked'}
        >
          <GoalMeter label="Pieces worn" of={set} />
          <p className="reason">
            {set.details.templates?.map((key) => names.of('item_template', key)).join(', ')}
          </p>
        </Card>
      ))}
    </Section>
  );
}
