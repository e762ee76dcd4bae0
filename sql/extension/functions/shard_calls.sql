-- How a shard takes a call from its router: see sql/router/calls.sql.

-- The query runs with the caller's own rights.  A connection that has the wrong library has to be
-- closed, so that refusal stays an error.
CREATE OR REPLACE FUNCTION game_rules_data.attempt(query text, arguments text[])
RETURNS TABLE (answer text, refusal jsonb) LANGUAGE plpgsql AS $$
DECLARE
    reason text;
    figures text;
    detail text;
    hint text;
BEGIN
    RETURN QUERY EXECUTE query USING arguments;
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS reason = CONSTRAINT_NAME, figures = COLUMN_NAME,
        detail = PG_EXCEPTION_DETAIL, hint = PG_EXCEPTION_HINT;
    IF SQLSTATE NOT LIKE 'RG%' OR reason = 'needs_update' THEN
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
