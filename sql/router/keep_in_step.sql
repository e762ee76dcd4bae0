-- Keeping every shard on shard 0's rules, secret and switches.

CREATE OR REPLACE PROCEDURE game_rules_router.take_turn() LANGUAGE plpgsql AS $$
BEGIN
    LOCK TABLE game_rules_router.cluster IN SHARE UPDATE EXCLUSIVE MODE;
END
$$;
COMMENT ON PROCEDURE game_rules_router.take_turn IS
    'Waits for other changes to the whole cluster. Players'' calls are not held up.';

CREATE OR REPLACE FUNCTION game_rules_router.checksum(catalogue jsonb) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT encode(sha256(convert_to(catalogue::text, 'UTF8')), 'hex')
$$;
COMMENT ON FUNCTION game_rules_router.checksum IS 'Equal for equal catalogues.';

CREATE OR REPLACE FUNCTION game_rules_router.misplacement(shard integer, state jsonb) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT CASE
        WHEN NOT state ? 'cluster' THEN 'its database is no shard'
        WHEN (state ->> 'cluster')::uuid <> c.id THEN 'its database is part of another cluster'
        WHEN ((state -> 'shard')::integer, (state -> 'shards')::integer) <> (shard, c.shards)
            THEN format('its database is shard %s of %s', state -> 'shard', state -> 'shards')
        WHEN NOT (state -> 'writable')::boolean
            THEN 'its database is read-only, as a replica is, and a shard that is being moved' END
    FROM game_rules_router.cluster c
$$;
COMMENT ON FUNCTION game_rules_router.misplacement IS
    'Why a database in this state cannot be this shard, or NULL.';

CREATE OR REPLACE FUNCTION game_rules_router.differences(shard integer, state jsonb, first_state jsonb)
RETURNS SETOF text LANGUAGE sql STABLE AS $$
    SELECT problem FROM game_rules_router.misplacement(shard, state) problem WHERE problem IS NOT NULL
    UNION ALL
    SELECT format('%s: %s, but on shard 0 %s',
        part, coalesce(state ->> part, 'none'), coalesce(first_state ->> part, 'none'))
    FROM unnest('{rules, secret, disabled actions}'::text[]) part
    WHERE state -> part <> first_state -> part
$$;
COMMENT ON FUNCTION game_rules_router.differences IS 'How a shard departs from shard 0.';

CREATE OR REPLACE FUNCTION game_rules_router.check_shards() RETURNS TABLE (shard integer, problem text)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET client_min_messages = warning AS $$
DECLARE
    state jsonb;
    first_state jsonb;
BEGIN
    FOR shard IN SELECT generate_series(0, game_rules_router.shard_count() - 1) LOOP
        BEGIN
            state := game_rules_router.shard_state(shard);
            first_state := CASE shard WHEN 0 THEN state ELSE first_state END;
            RETURN QUERY
            SELECT shard, game_rules_router.differences(shard, state, first_state)
            UNION ALL
            SELECT shard, 'its functions are not those that the router was generated from'
            FROM game_rules_router.cluster c
            WHERE c.catalogue <> game_rules_router.checksum(game_rules_router.catalogue(shard))
            UNION ALL
            SELECT shard, 'its log may show the secret: run setup, which turns off the logging of '
                'the router''s parameters'
            WHERE game_rules_router.logs_parameters(shard);
        EXCEPTION WHEN OTHERS THEN
            problem := 'not available: ' || split_part(game_rules_router.own_words(SQLERRM), E'\n', 1);
            RETURN NEXT;
        END;
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_router.check_shards IS
    'A row for each way in which a shard is out of reach or out of step. No rows means all is well.';

-- One shard's failure must not keep the change from those after it.
CREATE OR REPLACE FUNCTION game_rules_router.sync() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET client_min_messages = warning AS $$
DECLARE
    state jsonb;
    first_state jsonb;
    sent jsonb;
    problems text[] := ARRAY[]::text[];
    code text := 'RG007';
BEGIN
    CALL game_rules_router.require_writable('sync');
    CALL game_rules_router.take_turn();
    FOR shard IN 0 .. game_rules_router.shard_count() - 1 LOOP
        BEGIN
            state := game_rules_router.shard_state(shard);
            code := CASE WHEN state @> '{"writable": false}' THEN '08006' ELSE code END;
            IF shard = 0 THEN
                first_state := state;
            ELSIF game_rules_router.misplacement(shard, state) IS NULL THEN
                sent := game_rules_router.shared_state(0, (state -> 'newest_version')::integer);

                -- A secret goes only to a shard that lacks it.
                PERFORM game_rules_router.accept_shared_state(shard, sent || jsonb_build_object(
                    'secrets', ARRAY(
                        SELECT s FROM jsonb_array_elements(sent -> 'secrets') s
                        WHERE (s ->> 'generation')::integer
                            > coalesce((state ->> 'generation')::integer, 0))));
                state := game_rules_router.shard_state(shard);
            END IF;
            problems := problems || ARRAY(
                SELECT format('Shard %s: %s', shard, d)
                FROM game_rules_router.differences(shard, state, first_state) d);
        EXCEPTION WHEN OTHERS THEN
            problems := problems || format('Shard %s: %s', shard, game_rules_router.own_words(SQLERRM));
            code := CASE WHEN game_rules_router.is_outage(SQLSTATE, SQLERRM) THEN '08006'
                WHEN SQLSTATE = '55P03' THEN SQLSTATE ELSE code END;
        END;
        EXIT WHEN shard = 0 AND problems <> '{}';
    END LOOP;

    IF problems <> '{}' THEN
        RAISE EXCEPTION 'not every shard has caught up with shard 0'
            USING ERRCODE = code, CONSTRAINT = CASE code
                WHEN 'RG007' THEN 'shards_differ' WHEN '08006' THEN 'outcome_unknown' ELSE '' END,
            DETAIL = array_to_string(problems, E'\n'), HINT = CASE code
                WHEN '08006' THEN 'What was done stays done. '
                    'Run game_rules_cluster sync when they are back.'
                WHEN '55P03' THEN 'What was done stays done. Run game_rules_cluster sync.'
                ELSE 'A shard that has gone its own way follows again from a higher version or '
                    'generation than its own. Publish under a new note, or rotate.' END;
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_router.sync IS
    'Copies shard 0''s rules, secrets and switches to every shard that it can reach.';

CREATE OR REPLACE FUNCTION game_rules_router.require_retired(generation integer) RETURNS integer
LANGUAGE plpgsql AS $$
DECLARE
    shard integer;
    in_use integer;
BEGIN
    -- No other call can rotate between this check and the reveal.
    CALL game_rules_router.take_turn();
    FOR shard IN SELECT s.shard FROM game_rules_router.shards s ORDER BY 1 LOOP
        in_use := coalesce((game_rules_router.shard_state(shard) ->> 'generation')::integer, 0);

        -- Shard 0 has its own words for a generation that does not exist.
        EXIT WHEN shard = 0 AND generation > in_use;
        IF generation >= in_use THEN
            RAISE EXCEPTION 'shard % has not retired the secret of generation %', shard, generation
                USING ERRCODE = 'RG005', CONSTRAINT = 'secret_in_use', HINT = CASE shard
                    WHEN 0 THEN 'Call game_rules.rotate_secret() first.'
                    ELSE 'Run game_rules_cluster sync first.' END;
        END IF;
    END LOOP;
    RETURN generation;
END
$$;
COMMENT ON FUNCTION game_rules_router.require_retired IS
    'Returns a generation, unless a shard may still draw with its secret.';
