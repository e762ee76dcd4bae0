import { useState } from 'react';
import { useGame } from '../../game/context.ts';
import { keyInWords } from '../../game/format.ts';
import { Button } from '../../ui/Button.tsx';
import { Card } from '../../ui/Card.tsx';
import { GoalMeter } from '../../ui/GoalMeter.tsx';
import { Goods } from '../../ui/Goods.tsx';
import { Section } from '../../ui/Section.tsx';
import { Tile } from '../../ui/Tile.tsx';
import { Upgrades } from '../../ui/Upgrades.tsx';
import { ResetDialog } from './ResetDialog.tsx';

export function Rebirth() {
  const { state, names } = useGame();
  const [open, setOpen] = useState<string>();
  const chosen = state.resets.find(({ reset }) => reset === open);
  const earned = `${names.of('resource', names.currency)} earned`;

  return (
    <>
      <Section title="Begin again, stronger">
        {state.resets.map((terms) => (
          <Card
            key={terms.reset}
            art={<Tile kind="reset" of={terms.reset} />}
            title={keyInWords(terms.reset)}
            status={terms.eligible ? 'ready' : 'blocked'}
            footer={
              <Button primary={terms.eligible} onClick={() => setOpen(terms.reset)}>
                Preview
              </Button>
            }
          >
            <GoalMeter
              label={terms.reset === 'apotheosis' ? 'Transcendence upgrades' : earned}
              of={terms}
            />
            <Goods label="Reward" goods={terms.reward} />
          </Card>
        ))}
      </Section>
      <Upgrades title="Prestige upgrades" kind="prestige_upgrade" />
      <Upgrades title="Transcendence upgrades" kind="transcendence_upgrade" />
      {chosen && <ResetDialog terms={chosen} onClose={() => setOpen(undefined)} />}
    </>
  );
}
