// What anyone may read about the live rules.
import type { FastifyInstance } from 'fastify';
import Type, { type TSchema } from 'typebox';
import type { Database } from '../database.ts';
import { replies } from '../schemas/common.ts';
import { Name, Odds } from '../schemas/reads.ts';

const NAMES = `
  SELECT kind, key, name, description, slot, retired FROM game_rules.names()
  UNION ALL
  SELECT 'mode', mode, name, NULL, NULL, false FROM game_rules.mode_tuning
  UNION ALL
  SELECT c.kind, c.key, c.name, c.lore, NULL, c.retired
  FROM game_rules.mode_tuning m, game_rules.content(m.mode, include_retired => true) c
  WHERE c.kind NOT IN ('equipment', 'material')`;

const ODDS = 'SELECT * FROM game_rules.published_odds()';

export function addRulesRoutes(app: FastifyInstance, db: Database) {
  function addList(path: string, summary: string, row: TSchema, sql: string) {
    const schema = { summary, security: [], response: replies(Type.Array(row)) };

    app.get(path, { schema }, () => db.rows(sql));
  }

  addList('/api/names', 'The name and lore of every key', Name, NAMES);
  addList('/api/odds', 'The chance of every outcome that is left to a roll', Odds, ODDS);
}
