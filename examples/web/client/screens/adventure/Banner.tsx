import type { ReactNode } from 'react';
import type { Option } from '../../../server/schemas/state.ts';
import { useGame } from '../../game/context.ts';
import { Scenery } from './Scenery.tsx';

export function Banner({ zone, children }: { zone: Option; children: ReactNode }) {
  const { names } = useGame();

  return (
    <div className="banner">
      <Scenery seed={names.position('zone', zone.key)} />
      <h2>{zone.name}</h2>
      <p className="lore">{names.lore('zone', zone.key)}</p>
      {children}
    </div>
  );
}
