import { useState } from 'react';
import { useGame } from '../../game/context.ts';
import { isFinish, optionsOf } from '../../game/options.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { Banner } from './Banner.tsx';
import { Journey } from './Journey.tsx';
import { ZonePath } from './ZonePath.tsx';
import { ZoneSteps } from './ZoneSteps.tsx';

export function Adventure() {
  const { state } = useGame();
  const [chosen, setChosen] = useState<string>();
  const zones = optionsOf(state, 'zone');
  const zone = zones.find(({ key }) => key === (chosen ?? state.zone)) ?? zones[0];
  const journeys = state.options.filter(isFinish);

  if (!zone) return <p className="empty">This mode has no zones.</p>;
  if (!state.adventuring) {
    return (
      <Banner zone={zone}>
        <ActionButton action="start-adventuring" body={{}}>
          Start adventuring
        </ActionButton>
      </Banner>
    );
  }
  return (
    <>
      <Banner zone={zone}>
        <ZonePath zones={zones} current={zone.key} onChoose={setChosen} />
      </Banner>
      {journeys.length > 0 && (
        <Section title="Under way">
          {journeys.map((journey) => (
            <Journey key={journey.action} option={journey} />
          ))}
        </Section>
      )}
      <ZoneSteps zone={zone.key} />
    </>
  );
}
