// What anyone may read about the live rules.
import type { FastifyInstance } from 'fastify';
import type { Client } from 'game-rules';
import Type, { type TSchema } from 'typebox';
import { replies } from '../schemas/common.ts';
import { Gear, Name, Odds } from '../schemas/reads.ts';

const NAMES = `
  SELECT kind, key, name, description, slot, retired, NULL AS mode, NULL AS zone
  FROM game_rules.names()
  UNION ALL
  SELECT 'mode', mode, name, NULL, NULL, false, NULL, NULL FROM game_rules.mode_tuning
  UNION ALL
  SELECT c.kind, c.key, c.name, c.lore, NULL, c.retired, m.mode, c.zone
  FROM game_rules.mode_tuning m, game_rules.content(m.mode, include_retired => true) c
  WHERE c.kind NOT IN ('equipment', 'material')`;

const GEAR = `
  SELECT key AS template, p.* FROM game_rules.names(), game_rules.item_preview(key) p
  WHERE kind = 'item_template'`;

const ODDS = 'SELECT * FROM game_rules.published_odds()';

export function addRulesRoutes(app: FastifyInstance, game: Client) {
  function addList(path: string, summary: string, row: TSchema, sql: string) {
    const schema = { summary, security: [], response: replies(Type.Array(row)) };

    app.get(path, { schema }, () => game.query(sql));
  }

  addList('/api/names', 'The name and lore of every key', Name, NAMES);
  addList('/api/gear', 'The attributes of a new item of each template', Gear, GEAR);
  addList('/api/odds', 'The chance of every outcome that is left to a roll', Odds, ODDS);
}
