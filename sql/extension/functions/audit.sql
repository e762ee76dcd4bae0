CREATE OR REPLACE FUNCTION game_rules.audit(character_id text DEFAULT @LEFT_OUT_TEXT@)
RETURNS SETOF game_rules.discrepancy
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_audit';
COMMENT ON FUNCTION game_rules.audit IS
    'Compares what one character has, or all have, with what the journal adds up to. No rows '
    'means all is well.';

CALL game_rules_data.expose('support', 'audit');
