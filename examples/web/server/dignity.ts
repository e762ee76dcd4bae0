import type { Client } from 'game-rules';
import { Denial } from './problems.ts';

const DIGNITY = "SELECT name FROM game_rules.names() WHERE kind = 'dignity_stat'";

/**
 * The rules let a backend change any stat, so it is the backend that keeps a player from choosing
 * their own dignity, or undoing a loss of it.
 */
export async function refuseDignity(
  game: Client,
  action: string,
  characterId: string,
  args: Record<string, unknown>,
) {
  let touched: { name: string }[] = [];

  if (action === 'adjust_stat') {
    touched = await game.query(`${DIGNITY} AND key = $1`, [args.stat]);
  } else if (action === 'undo_stat_change') {
    touched = await game.query(
      `${DIGNITY} AND 'stat:' || key = (
         SELECT changes -> 0 ->> 'key'
         FROM game_rules.journal_entries($1, before_seq => $2::bigint + 1, max_rows => 1)
         WHERE seq = $2)`,
      [characterId, args.seq],
    );
  }
  if (touched[0]) {
    throw new Denial(403, 'read_only_stat', `players cannot change ${touched[0].name}`);
  }
}
