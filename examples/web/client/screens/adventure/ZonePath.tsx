import type { Option } from '../../../server/schemas/state.ts';
import { isOwned } from '../../game/options.ts';

interface Props {
  zones: Option[];
  current: string;
  onChoose: (zone: string) => void;
}

/** The zones that are open, and the next one. */
export function ZonePath({ zones, current, onChoose }: Props) {
  const shown = zones.slice(0, zones.findLastIndex(isOwned) + 2);
  const next = shown[shown.findIndex(({ key }) => key === current) + 1];

  return (
    <div className="zone-path" role="group" aria-label="Zones">
      {shown.map((zone, index) => (
        <button
          key={zone.key}
          aria-label={zone.name}
          title={zone.name}
          aria-pressed={zone.key === current}
          disabled={!isOwned(zone)}
          onClick={() => onChoose(zone.key)}
        >
          {index + 1}
        </button>
      ))}
      <span>of {zones.length} zones</span>
      {next && !isOwned(next) && <p>The last boss and quest here open {next.name}.</p>}
    </div>
  );
}
