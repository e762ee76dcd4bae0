// What a player reads about their character. Each reply is one statement, and so one snapshot.
import type { FastifyInstance } from 'fastify';
import type { Client } from 'game-rules';
import Type, { type TProperties, type TSchema } from 'typebox';
import { Amount, CharacterParams, Mode, object, replies } from '../schemas/common.ts';
import { Entry, Hire, Offer } from '../schemas/reads.ts';
import { State } from '../schemas/state.ts';
import type { CharacterRoute } from '../session.ts';

const LAST_SEQ = "(SELECT game_rules.character_state($1) -> 'last_seq')";

/** For the item i, whose quote is e */
const NEXT_LEVEL_ADDS = `
  SELECT coalesce(jsonb_object_agg(stat, gain) FILTER (WHERE gain <> 0), '{}')
  FROM (
    SELECT stat, sum(sign * value::bigint) AS gain
    FROM (VALUES (0, -1), (1, 1)) levels (step, sign),
      jsonb_each_text((game_rules.item_preview(i.template, i.enhancement_level + step)).attributes)
        stats (stat, value)
    WHERE e.eligible GROUP BY stat) gains`;

const STATE = `
  SELECT game_rules.mode_state($1) || jsonb_build_object(
    'last_seq', ${LAST_SEQ},
    'rules_version', game_rules.rules_version(),
    'modes', to_jsonb(ARRAY(SELECT m FROM game_rules.modes($1) m)),
    'holdings', to_jsonb(ARRAY(SELECT h FROM game_rules.holdings($1) h)),
    'shop_resources', ARRAY(
      SELECT resource FROM game_rules.shop($1) WHERE resource IS NOT NULL AND price IS NOT NULL),
    'dignity_rank', (
      SELECT game_rules.dignity_rank(s.value) FROM game_rules.stats($1) s
      JOIN game_rules.names() n ON n.kind = 'dignity_stat' AND n.key = s.stat),
    'items', to_jsonb(ARRAY(
      SELECT to_jsonb(i) || jsonb_build_object(
        'enhance', e,
        'next_level_adds', (${NEXT_LEVEL_ADDS}),
        'reforge', game_rules.reforge_quote($1, i.item_id),
        'sale', game_rules.sell_item_quote($1, i.item_id))
      FROM game_rules.item_details($1) i, game_rules.enhance_options($1, i.item_id) e
      WHERE e.method IS NULL))) AS state`;

const SHOP = `
  SELECT s.*,
    to_jsonb(game_rules.buy_quote($1, offer, coalesce($2::bigint, 1), mode => $3)) AS purchase,
    CASE WHEN resource IS NOT NULL AND sell_price IS NOT NULL
      THEN to_jsonb(game_rules.sell_quote($1, offer, coalesce($2::bigint, 1), mode => $3))
    END AS sale
  FROM game_rules.shop($1, $3) s`;

const HIRES = `
  SELECT key AS adventurer, ${LAST_SEQ} AS last_seq,
    to_jsonb(game_rules.hire_quote($1, key, coalesce($2::bigint, 1), $3)) AS terms,
    to_jsonb(game_rules.hire_yield($1, key, $3)) AS each
  FROM game_rules.options($1, $3) WHERE kind = 'adventurer'`;

// The held items are one object. A join with them looks so costly that the JIT compiler would run.
const HISTORY = `
  WITH held AS MATERIALIZED (
    SELECT jsonb_object_agg(m.mode || '/' || i.item_id, i.template) AS templates
    FROM game_rules.modes($1) m, game_rules.inventory($1, m.mode) i WHERE m.unlocked)
  SELECT e.*, (
    SELECT coalesce(jsonb_object_agg(item_id, template), '{}')
    FROM jsonb_to_recordset(e.items) changed (item_id text),
      jsonb_extract_path_text(held.templates, e.mode || '/' || item_id) template
    WHERE template IS NOT NULL) AS held_templates
  FROM game_rules.journal_entries($1, before_seq => $2) e, held
  ORDER BY e.seq DESC`;

const QUOTE = { quantity: Type.Optional(Amount), mode: Mode };
const PAGE = { before_seq: Type.Optional(Amount) };

export function addCharacterRoutes(scope: FastifyInstance, game: Client) {
  /** A route that lists rows. Its query parameters become $2 and so on. */
  function addList(
    path: string,
    summary: string,
    parameters: TProperties,
    row: TSchema,
    sql: string,
  ) {
    const schema = {
      summary,
      params: CharacterParams,
      querystring: object(parameters),
      response: replies(Type.Array(row)),
    };

    scope.get<CharacterRoute & { Querystring: Record<string, string> }>(
      path,
      { schema },
      ({ params, query }) =>
        game.query(sql, [params.id, ...Object.keys(parameters).map((name) => query[name] ?? null)]),
    );
  }

  const schema = {
    summary: 'All that the character has and can do in the active mode',
    params: CharacterParams,
    response: replies(State),
  };

  scope.get<CharacterRoute>('/state', { schema }, async ({ params }) => {
    const [row] = await game.query<{ state: unknown }>(STATE, [params.id]);
    return row?.state;
  });
  addList('/shop', "The shop's offers, quoted for a quantity", QUOTE, Offer, SHOP);
  addList('/hires', 'The adventurers, quoted for a quantity', QUOTE, Hire, HIRES);
  addList('/history', 'A page of the journal, newest first', PAGE, Entry, HISTORY);
}
