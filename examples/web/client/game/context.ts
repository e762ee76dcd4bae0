import { createContext, use } from 'react';
import type { Session } from '../../server/schemas/reads.ts';
import type { State } from '../../server/schemas/state.ts';
import type { Names } from './names.ts';

export interface Snapshot {
  state: State;

  /** The server's clock less this device's, in milliseconds. */
  clockOffset: number;
}

interface Game extends Snapshot {
  session: Session;
  names: Names;
}

export const GameContext = createContext<Game | null>(null);

export function useGame(): Game {
  const game = use(GameContext);

  if (!game) throw new Error('useGame() is called outside of GameContext');
  return game;
}
