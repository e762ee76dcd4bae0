-- Setting up the feed.  Its messages come from src/store/feed.c.

-- pg_dump and pg_upgrade repeat a REVOKE under the function's old signature, which fails where
-- the function has since gained a fourth argument.  They leave out what is an initial privilege.
CREATE OR REPLACE FUNCTION game_rules_data.guard_feed() RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    emit pg_proc;
BEGIN
    FOR emit IN
        SELECT * FROM pg_proc
        WHERE proname = 'pg_logical_emit_message' AND pronamespace = 'pg_catalog'::regnamespace
    LOOP
        EXECUTE format('REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC', emit.oid::regprocedure);
        INSERT INTO pg_init_privs
        SELECT emit.oid, 'pg_proc'::regclass, 0, 'i',
            ARRAY[makeaclitem(emit.proowner, emit.proowner, 'EXECUTE', false)]
        WHERE emit.pronargs = 3 AND NOT EXISTS (
            SELECT FROM pg_init_privs WHERE (classoid, objoid) = ('pg_proc'::regclass, emit.oid));
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.guard_feed IS
    'Takes pg_logical_emit_message from PUBLIC, so that no role can forge a message of the feed. '
    'It needs a superuser. On PostgreSQL 15 and 16, dumps and pg_upgrade do not carry this over.';
