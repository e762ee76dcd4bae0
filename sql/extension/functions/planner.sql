CREATE OR REPLACE FUNCTION game_rules_data.never_memoize(internal) RETURNS internal
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_never_memoize';
COMMENT ON FUNCTION game_rules_data.never_memoize IS
    'A planner support function: calls are made as they are written, or the statement is refused.';
