-- How a shard takes a call from its router: see sql/router/calls.sql.

-- The query runs with the caller's own rights.  A connection that has the wrong library has to be
-- closed, so that refusal stays an error.  A cancel is caught like a refusal, because PL/Proxy waits
-- for ever after one that it did not ask for, such as that of the shard's own statement_timeout.
CREATE OR REPLACE FUNCTION game_rules_data.attempt(query text, arguments text[])
RETURNS TABLE (answer text, refusal jsonb) LANGUAGE plpgsql AS $$
DECLARE
    reason text;
    figures text;
    detail text;
    hint text;
BEGIN
    RETURN QUERY EXECUTE query USING arguments;
EXCEPTION WHEN OTHERS OR query_canceled THEN
    GET STACKED DIAGNOSTICS reason = CONSTRAINT_NAME, figures = COLUMN_NAME,
        detail = PG_EXCEPTION_DETAIL, hint = PG_EXCEPTION_HINT;
    IF SQLSTATE = '57014' THEN
        figures := '{}';
        hint := 'The call was cancelled on its shard, and changed nothing there.';
    ELSIF SQLSTATE NOT LIKE 'RG%' OR reason = 'needs_update' THEN
        RAISE;
    END IF;
    answer := NULL;
    refusal := pg_catalog.jsonb_build_object('sqlstate', SQLSTATE, 'message', SQLERRM,
        'reason', reason, 'figures', figures, 'detail', detail, 'hint', hint);
    RETURN NEXT;
END
$$;
COMMENT ON FUNCTION game_rules_data.attempt IS
    'The rows of a router''s query. If that is refused, it is undone, and a last row has the refusal.';

CALL game_rules_data.expose('router', 'attempt');
