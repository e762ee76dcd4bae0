-- The odds of loot tables.  To the functions in C, a null document means the live rules.

CREATE OR REPLACE FUNCTION game_rules.loot_odds(
    character_id text, loot_table text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.loot_chance
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_loot_odds';
COMMENT ON FUNCTION game_rules.loot_odds IS
    'For each entry of a loot table and of those that it nests, this character''s chance on the '
    'next roll, with the misses and what is left in a box. The amounts are those of a whole use.';

CREATE OR REPLACE FUNCTION game_rules_data.forecast_loot(
    document jsonb, loot_table text, outcome text)
RETURNS game_rules.loot_wait LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_loot_forecast';
COMMENT ON FUNCTION game_rules_data.forecast_loot IS 'A forecast of loot under a rules document.';

CREATE OR REPLACE FUNCTION game_rules.loot_forecast(
    loot_table text, outcome text, draft boolean DEFAULT NULL)
RETURNS game_rules.loot_wait
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.forecast_loot(
        CASE WHEN draft THEN game_rules_data.carry_forward(game_rules_data.draft_document()) END,
        loot_table, outcome)
$$;
COMMENT ON FUNCTION game_rules.loot_forecast IS
    'The mean, the percentiles and the most of the uses that a new character needs for a resource, '
    'a template or a nested table, under the live rules or the draft, without modifiers. at_most '
    'is NULL if nothing guarantees the outcome, and one that may never come is refused.';

CREATE OR REPLACE FUNCTION game_rules_data.forecast_loot_under(
    document jsonb, loot_table text, outcome text, modifiers text[])
RETURNS game_rules.loot_wait LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_loot_forecast';
COMMENT ON FUNCTION game_rules_data.forecast_loot_under IS 'forecast_loot() with modifiers.';

CREATE OR REPLACE FUNCTION game_rules.loot_forecast_under(
    loot_table text, outcome text, modifiers text[], draft boolean DEFAULT NULL)
RETURNS game_rules.loot_wait
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.forecast_loot_under(
        CASE WHEN draft THEN game_rules_data.carry_forward(game_rules_data.draft_document()) END,
        loot_table, outcome, modifiers)
$$;
COMMENT ON FUNCTION game_rules.loot_forecast_under IS
    'loot_forecast() for a player who has these modifiers throughout, whatever their conditions.';

CREATE OR REPLACE FUNCTION game_rules_data.loot_entries_in(document jsonb)
RETURNS TABLE (
    loot_table text, outcome text, pity_key text, in_box boolean, weight bigint,
    total_weight bigint, chance numeric)
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_loot_entries';
COMMENT ON FUNCTION game_rules_data.loot_entries_in IS
    'The loot entries that are in play. Those that are picked by weight have the last four columns.';

-- A roll records the key of what it picked, so entries with one key count together.
CREATE OR REPLACE FUNCTION game_rules_data.loot_of_versions(versions integer[])
RETURNS TABLE (
    rules_version integer, loot_table text, outcome text, pity_keys text[], in_box boolean,
    weight numeric, total_weight bigint, chance numeric)
LANGUAGE sql STABLE AS $$
    SELECT v.version, e.loot_table, e.outcome, array_agg(e.pity_key), e.in_box, sum(e.weight),
        e.total_weight, CASE WHEN e.total_weight > 0 THEN least(sum(e.chance), 1) END
    FROM game_rules_data.rule_versions v, game_rules_data.loot_entries_in(v.document) e
    WHERE v.version = ANY (versions)
    GROUP BY v.version, e.loot_table, e.outcome, e.in_box, e.total_weight
$$;
COMMENT ON FUNCTION game_rules_data.loot_of_versions IS
    'What each loot table itself gives, under each of these versions.';

-- The weights are those of the outcomes that modifiers changed, and under "" what all the others
-- were multiplied by.
CREATE OR REPLACE FUNCTION game_rules_data.weighed_rolls(body bytea)
RETURNS TABLE (
    secret_tag bytea, subject text, subject_kind text, subject_key text, purpose text,
    attempt bigint, range bigint, draw bigint, chance numeric, success boolean, level bigint,
    picked text, weights jsonb)
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20 ROWS 2 AS 'MODULE_PATHNAME', 'gr_entry_rolls';
COMMENT ON FUNCTION game_rules_data.weighed_rolls IS
    'entry_rolls(), with the weights of each pick of loot that modifiers changed.';

CREATE OR REPLACE FUNCTION game_rules_data.modified_chance(
    outcome text, weight numeric, weights jsonb, range bigint)
RETURNS numeric LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce((weights -> outcome)::numeric, weight * (weights -> '')::numeric, 0) / range
$$;
COMMENT ON FUNCTION game_rules_data.modified_chance IS
    'The chance that an outcome with this weight in the sheet had in a pick from weighed_rolls().';

CREATE OR REPLACE FUNCTION game_rules_data.list_amounts(document jsonb, version integer)
RETURNS SETOF game_rules.loot_amount LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_loot_amounts';
COMMENT ON FUNCTION game_rules_data.list_amounts IS 'The amounts of loot that a rules document gives now.';

CREATE OR REPLACE FUNCTION game_rules_data.amounts_at(document jsonb, version integer, as_of timestamptz)
RETURNS SETOF game_rules.loot_amount LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_loot_amounts';
COMMENT ON FUNCTION game_rules_data.amounts_at IS 'list_amounts() at that time.';

CREATE OR REPLACE FUNCTION game_rules.published_amounts() RETURNS SETOF game_rules.loot_amount
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_loot_amounts';
COMMENT ON FUNCTION game_rules.published_amounts IS
    'The least, the most and the mean of all that one use of each loot table gives.';

CREATE OR REPLACE FUNCTION game_rules.amounts_as_of(as_of timestamptz)
RETURNS SETOF game_rules.loot_amount
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT a.* FROM game_rules_data.version_as_of(as_of) v,
        game_rules_data.amounts_at(v.document, v.version, as_of) a
$$;
COMMENT ON FUNCTION game_rules.amounts_as_of IS
    'published_amounts() as it was, or will be, at that time.';

CREATE OR REPLACE FUNCTION game_rules.draft_amounts() RETURNS SETOF game_rules.loot_amount
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.list_amounts(
        game_rules_data.carry_forward(game_rules_data.draft_document()), NULL)
$$;
COMMENT ON FUNCTION game_rules.draft_amounts IS
    'The amounts of loot that publishing the draft would give.';

CALL game_rules_data.expose('public', 'published_amounts');
CALL game_rules_data.expose('support', 'loot_odds');
CALL game_rules_data.expose(
    'designer', 'loot_forecast', 'loot_forecast_under', 'amounts_as_of', 'draft_amounts');
