// What a player reads about their character. Each reply is one statement, and so one snapshot.
import type { FastifyInstance } from 'fastify';
import Type, { type TSchema } from 'typebox';
import type { Database } from '../database.ts';
import { Amount, CharacterParams, object, replies } from '../schemas/common.ts';
import { Entry, Hire, Offer } from '../schemas/reads.ts';
import { State } from '../schemas/state.ts';
import type { CharacterRoute } from '../session.ts';

const STATE = `
  SELECT game_rules.mode_state($1) || jsonb_build_object(
    'rules_version', game_rules.rules_version(),
    'modes', to_jsonb(ARRAY(SELECT m FROM game_rules.modes($1) m)),
    'dignity_rank', (
      SELECT game_rules.dignity_rank(s.value) FROM game_rules.stats($1) s
      JOIN game_rules.names() n ON n.kind = 'dignity_stat' AND n.key = s.stat),
    'items', to_jsonb(ARRAY(
      SELECT to_jsonb(i) || jsonb_build_object(
        'enhance', game_rules.enhance_quote($1, i.item_id),
        'reforge', game_rules.reforge_quote($1, i.item_id),
        'sale', game_rules.sell_item_quote($1, i.item_id))
      FROM game_rules.inventory($1) i))) AS state`;

const SHOP = `
  SELECT s.*,
    to_jsonb(game_rules.buy_quote($1, offer, coalesce($2::bigint, 1))) AS purchase,
    CASE WHEN resource IS NOT NULL AND sell_price IS NOT NULL
      THEN to_jsonb(game_rules.sell_quote($1, offer, coalesce($2::bigint, 1))) END AS sale
  FROM game_rules.shop($1) s`;

const HIRES = `
  SELECT key AS adventurer, to_jsonb(game_rules.hire_quote($1, key, coalesce($2::bigint, 1))) AS terms
  FROM game_rules.options($1) WHERE kind = 'adventurer'`;

const HISTORY = 'SELECT * FROM game_rules.journal_entries($1, before_seq => $2)';

export function addCharacterRoutes(scope: FastifyInstance, db: Database) {
  /** A route that lists rows. Its one query parameter, which is optional, becomes $2. */
  function addList(path: string, summary: string, parameter: string, row: TSchema, sql: string) {
    const schema = {
      summary,
      params: CharacterParams,
      querystring: object({ [parameter]: Type.Optional(Amount) }),
      response: replies(Type.Array(row)),
    };

    scope.get<CharacterRoute & { Querystring: Record<string, string> }>(
      path,
      { schema },
      ({ params, query }) => db.rows(sql, [params.id, query[parameter]]),
    );
  }

  const schema = {
    summary: 'All that the character has and can do in the active mode',
    params: CharacterParams,
    response: replies(State),
  };

  scope.get<CharacterRoute>('/state', { schema }, async ({ params }) => {
    const { state } = await db.row<{ state: unknown }>(STATE, [params.id]);
    return state;
  });
  addList('/shop', "The shop's offers, quoted for a quantity", 'quantity', Offer, SHOP);
  addList('/hires', 'The adventurers, quoted for a quantity', 'quantity', Hire, HIRES);
  addList('/history', 'A page of the journal, newest first', 'before_seq', Entry, HISTORY);
}
