CREATE OR REPLACE FUNCTION game_rules.adjust_stat(
    character_id text, stat text, delta bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.stat_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_adjust_stat';
COMMENT ON FUNCTION game_rules.adjust_stat IS
    'Adds to a stat, as far as its bounds allow. A delta of 0 is refused.';

CREATE OR REPLACE FUNCTION game_rules.set_stat(
    character_id text, stat text, value integer, expected_value integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.stat_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_set_stat';
COMMENT ON FUNCTION game_rules.set_stat IS
    'Sets a stat outright, if it still has the expected value.';

CREATE OR REPLACE FUNCTION game_rules.undo_stat_change(
    character_id text, seq bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.undo_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_undo_stat_change';
COMMENT ON FUNCTION game_rules.undo_stat_change IS
    'Takes back a stat''s latest change, until its undo_until, in the mode where it was made.';

CREATE OR REPLACE FUNCTION game_rules.stats(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.stat_state
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_stats';
COMMENT ON FUNCTION game_rules.stats IS 'A character''s stats and their bounds.';

CREATE OR REPLACE FUNCTION game_rules.character_sheet(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.sheet_line
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_character_sheet';
COMMENT ON FUNCTION game_rules.character_sheet IS
    'A character''s stats and equipment stats together.';

CALL game_rules_data.expose('support', 'stats', 'character_sheet');
