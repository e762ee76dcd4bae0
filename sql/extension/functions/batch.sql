-- This is no SECURITY DEFINER, since it has to know its caller: see src/batch/batch.c.
CREATE OR REPLACE FUNCTION game_rules.run_batch(calls jsonb)
RETURNS SETOF game_rules.batch_result
LANGUAGE c ROWS 100 SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_run_batch';
COMMENT ON FUNCTION game_rules.run_batch IS
    'Runs up to @MAX_BATCH@ actions in order, and returns a row for each. A call is an object with '
    'the name of a function in "call", and its arguments by name, a request_id among them. A refused '
    'call changes nothing, and the others go on.';

CALL game_rules_data.expose('backend', 'run_batch');
