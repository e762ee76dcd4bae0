-- Forming a cluster, and telling the router where its shards are.

CREATE OR REPLACE PROCEDURE game_rules_router.refuse_shard(shard integer, problem text)
LANGUAGE plpgsql AS $$
BEGIN
    IF problem IS NOT NULL THEN
        RAISE EXCEPTION 'shard % cannot be used: %', shard, problem
            USING ERRCODE = 'RG005', CONSTRAINT = 'unusable_database',
            HINT = 'The number of shards and their order never change, and a new cluster starts '
                'with no characters. The router is as it was.';
    END IF;
END
$$;
COMMENT ON PROCEDURE game_rules_router.refuse_shard IS 'Raises a shard''s problem, if it has one.';

-- Shard 0 may bring its rules and its secret, and the only shard its characters too.
CREATE OR REPLACE PROCEDURE game_rules_router.check_candidates(catalogue jsonb, complete boolean)
LANGUAGE plpgsql AS $$
DECLARE
    shards integer := game_rules_router.shard_count();
    databases jsonb[] := ARRAY[]::jsonb[];
    state jsonb;
    problem text;
BEGIN
    FOR shard IN 0 .. shards - 1 LOOP
        state := game_rules_router.shard_state(shard);
        problem := CASE
            WHEN state -> 'database' = ANY (databases) THEN 'its database is listed twice'
            WHEN game_rules_router.catalogue(shard) <> catalogue
                THEN 'it has another version of the extension than shard 0'
            WHEN complete OR state ? 'cluster' THEN game_rules_router.misplacement(shard, state)
            WHEN (state -> 'has_characters')::boolean AND shards > 1 THEN 'it has characters'
            WHEN (state -> 'newest_version')::integer > 0 AND shard > 0 THEN 'it has rules of its own'
            WHEN state ->> 'generation' IS NOT NULL AND shard > 0 THEN 'it has a secret of its own'
            END;
        CALL game_rules_router.refuse_shard(shard, problem);
        databases := databases || (state -> 'database');
    END LOOP;
END
$$;
COMMENT ON PROCEDURE game_rules_router.check_candidates IS
    'Refuses a list of databases that are not the cluster''s shards, and cannot become them.';

-- What this does on a shard commits at once, so it checks all of them before it changes any.
DROP PROCEDURE IF EXISTS game_rules_router.setup(text[], bytea);
CREATE OR REPLACE PROCEDURE game_rules_router.setup(
    connections text[], secret bytea, empty boolean DEFAULT false)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET quote_all_identifiers = off
SET client_min_messages = warning AS $$
DECLARE
    count integer := cardinality(connections);
    known uuid;
    cluster_id uuid;
    first_state jsonb;
    catalogue jsonb;
    action text;
BEGIN
    CALL game_rules_router.take_turn();
    DELETE FROM game_rules_router.cluster RETURNING id INTO known;
    DELETE FROM game_rules_router.shards;
    INSERT INTO game_rules_router.cluster VALUES (nextval('game_rules_router.revisions'), count);
    INSERT INTO game_rules_router.shards
    SELECT n - 1, connection FROM unnest(connections) WITH ORDINALITY listed (connection, n);

    first_state := game_rules_router.shard_state(0);
    cluster_id := coalesce(known, (first_state ->> 'cluster')::uuid, gen_random_uuid());
    UPDATE game_rules_router.cluster SET id = cluster_id;
    catalogue := game_rules_router.catalogue(0);
    CALL game_rules_router.check_candidates(
        catalogue, known IS NOT NULL OR first_state @> '{"complete": true}');
    CALL game_rules_router.generate(catalogue);

    FOR action IN
        SELECT format('game_rules.%I(%s)', e.name, array_to_string(e.argument_types, ', '))
        FROM jsonb_populate_recordset(NULL::game_rules_router.entry, catalogue -> 'entries') e
        WHERE e.behaviour LIKE 'VOLATILE%'
    LOOP
        EXECUTE format('ALTER FUNCTION %s SUPPORT game_rules_data.never_memoize', action);
    END LOOP;

    -- The planner would skip calls inside the operator's own functions, if their arguments repeat.
    EXECUTE format('ALTER DATABASE %I SET enable_memoize = off', current_database());

    EXECUTE format('SELECT game_rules.%s($1)', CASE WHEN empty THEN 'init_empty' ELSE 'init' END)
    USING secret;
    FOR shard IN 0 .. count - 1 LOOP
        IF game_rules_router.join_cluster(shard, cluster_id, count, false) IS NULL THEN
            CALL game_rules_router.refuse_shard(shard, 'it has just joined another cluster');
        END IF;
    END LOOP;

    -- A running cluster's router must be able to follow a shard, whatever that has missed.
    IF NOT first_state @> '{"complete": true}' THEN
        PERFORM game_rules_router.sync();
        PERFORM game_rules_router.join_cluster(0, cluster_id, count, true);
    END IF;
END
$$;
COMMENT ON PROCEDURE game_rules_router.setup IS
    'Makes a cluster of these databases, unless they are one, and this database its router.';

CREATE OR REPLACE PROCEDURE game_rules_router.repoint(shard integer, connection text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    problem text;
BEGIN
    CALL game_rules_router.take_turn();
    UPDATE game_rules_router.cluster SET revision = nextval('game_rules_router.revisions');
    UPDATE game_rules_router.shards s SET connection = repoint.connection WHERE s.shard = repoint.shard;
    problem := game_rules_router.misplacement(shard, game_rules_router.shard_state(shard));
    CALL game_rules_router.refuse_shard(shard, problem);
END
$$;
COMMENT ON PROCEDURE game_rules_router.repoint IS 'Sends a shard''s calls to its new database.';

DO $$
DECLARE
    former oid[] := ARRAY(TABLE pg_temp.former_objects);
BEGIN
    CALL game_rules_router.close_new_objects(former);
END
$$;
DROP TABLE pg_temp.former_objects;

GRANT USAGE ON SCHEMA game_rules, game_rules_router TO PUBLIC;
REVOKE ALL ON ALL ROUTINES IN SCHEMA game_rules_router, plproxy FROM PUBLIC;
GRANT EXECUTE ON FUNCTION game_rules_router.shard_of TO PUBLIC;
