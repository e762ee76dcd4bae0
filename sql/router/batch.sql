-- A batch: splitting it by shard, and giving each call the outcome that it would have had alone.
--
-- The parts run one after another.  PL/Proxy could run them at once, but it would then cancel
-- them all when one shard fails.

-- What is malformed is left for a shard to refuse.
CREATE OR REPLACE FUNCTION game_rules_router.characters_in_call(call jsonb) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    ids text[] := ARRAY[
        call ->> 'character_id', call ->> 'to_character_id', call ->> 'other_character_id', call ->> 'sender_id'];
BEGIN
    IF jsonb_typeof(call -> 'character_ids') = 'array' THEN
        ids := ids || ARRAY(SELECT jsonb_array_elements_text(call -> 'character_ids') LIMIT @MAX_BATCH@);
    END IF;
    RETURN array_remove(ids, NULL);
END
$$;
COMMENT ON FUNCTION game_rules_router.characters_in_call IS 'The ids that a call of a batch names.';

-- A shard knows only the router's role, which may do everything.  So a name that this router does not
-- know must not get through either.
CREATE OR REPLACE PROCEDURE game_rules_router.require_right(caller oid, function_name text)
LANGUAGE plpgsql AS $$
DECLARE
    functions oid[] := ARRAY(
        SELECT oid FROM pg_proc
        WHERE (proname, pronamespace) = (function_name::name, 'game_rules'::regnamespace)
            AND 'request_id' = ANY (proargnames));
BEGIN
    IF (SELECT bool_and(has_function_privilege(caller, f, 'EXECUTE')) FROM unnest(functions) f) THEN
        RETURN;
    ELSIF EXISTS (
        SELECT FROM unnest(functions) f, game_rules_router.privileges p
        WHERE (p.level, p.privilege) = ('backend', 'EXECUTE ON ROUTINE ' || f::regprocedure))
    THEN
        RAISE EXCEPTION 'permission denied for function %', function_name
            USING ERRCODE = '42501', CONSTRAINT = 'not_permitted',
                COLUMN = jsonb_build_object('function', function_name),
                HINT = 'A call in a batch needs the same right as the function itself.';
    END IF;
    RAISE EXCEPTION 'there is no player''s action "%"', left(function_name, @MAX_ID_BYTES@)
        USING ERRCODE = 'RG003', CONSTRAINT = 'no_such_action',
            COLUMN = jsonb_build_object('function', left(function_name, @MAX_ID_BYTES@)),
            HINT = 'Name a function of the level backend that takes a request_id.';
END
$$;
COMMENT ON PROCEDURE game_rules_router.require_right IS
    'Refuses a call of a batch whose caller may not execute its function on this router.';

CREATE OR REPLACE FUNCTION game_rules_router.call_error(code text, reason text, message text, hint text, figures text)
RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
    SELECT jsonb_build_object('sqlstate', code, 'reason', nullif(reason, ''),
        'message', game_rules_router.own_words(message), 'hint', nullif(game_rules_router.own_words(hint), ''),
        'details', coalesce(nullif(figures, ''), '{}')::jsonb)
$$;
COMMENT ON FUNCTION game_rules_router.call_error IS 'An error, as a batch gives it to one call.';

-- A shard's own statement_timeout fails only its part, but the caller's ends the batch.
CREATE OR REPLACE FUNCTION game_rules_router.run_part(shard integer, calls jsonb)
RETURNS TABLE (call_number integer, result jsonb, changed jsonb, error jsonb) LANGUAGE plpgsql AS $$
DECLARE
    reason text;
    hint text;
    figures text;
BEGIN
    RETURN QUERY EXECUTE 'SELECT call_number, result, changed, error FROM game_rules_remote.run_batch($1, $2)'
    USING shard, calls;
EXCEPTION WHEN OTHERS OR query_canceled THEN
    GET STACKED DIAGNOSTICS reason = CONSTRAINT_NAME, hint = PG_EXCEPTION_HINT, figures = COLUMN_NAME;
    IF figures = '' AND game_rules_router.own_words(SQLERRM) = SQLERRM THEN
        RAISE;
    ELSIF game_rules_router.is_outage(SQLSTATE, SQLERRM) THEN
        error := game_rules_router.call_error('08006',
            CASE WHEN game_rules_router.may_have_run(SQLSTATE, SQLERRM) THEN 'outcome_unknown' ELSE 'shard_away' END,
            format('shard %s is not available: %s', shard, game_rules_router.own_words(SQLERRM)),
            'Send the call again, with the same request_id, when the shard is back.', jsonb_build_object('shard', shard)::text);
    ELSE
        error := game_rules_router.call_error(SQLSTATE, reason, SQLERRM, hint, figures);
    END IF;
    RETURN QUERY SELECT n, result, changed, error FROM generate_series(1, jsonb_array_length(calls)) n;
END
$$;
COMMENT ON FUNCTION game_rules_router.run_part IS
    'Runs calls on one shard. If that fails as a whole, each of them gets its error.';

-- A call that is refused has been decided.  After any other error it may be sent again, and so the
-- later calls of its characters must not overtake it.
CREATE OR REPLACE FUNCTION game_rules_router.held_up_by(error jsonb, call jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(jsonb_object_agg(id, CASE error ->> 'reason'
        WHEN 'outcome_unknown' THEN error || '{"reason": "shard_away"}' ELSE error END), '{}')
    FROM unnest(game_rules_router.characters_in_call(call)) id
    WHERE error ->> 'sqlstate' NOT LIKE 'RG%' AND error ->> 'reason' IS DISTINCT FROM 'not_permitted'
$$;
COMMENT ON FUNCTION game_rules_router.held_up_by IS
    'For each character that a failed call holds up, the error of its later calls.';

-- game_rules.run_batch() passes its caller, and no one else may call this: see src/pg/router.c.
--
-- Calls wait to be sent until the batch ends, or until one has a once key of a call that is waiting.
-- Whether it may have that key depends on how the earlier call ends.
CREATE OR REPLACE FUNCTION game_rules_router.run_batch(calls jsonb, caller oid)
RETURNS TABLE (call_number integer, result jsonb, changed jsonb, error jsonb)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET array_nulls = on
SET client_min_messages = warning AS $$
DECLARE
    count integer := CASE jsonb_typeof(calls) WHEN 'array' THEN jsonb_array_length(calls) END;
    permitted text[] := ARRAY[]::text[];
    held_up jsonb := jsonb_build_object();
    waiting integer[] := ARRAY[]::integer[];
    waiting_keys jsonb := jsonb_build_object();

    -- By the number of a call
    shards integer[];
    reserved text[];
    results jsonb[];
    changes jsonb[];
    errors jsonb[];

    call jsonb;
    keys jsonb;
    answer record;
    reason text;
    hint text;
    figures text;
BEGIN
    CALL game_rules_router.require_writable('run_batch');
    IF calls IS NULL THEN
        RAISE 'calls must not be null' USING HINT = 'Pass a value for calls.',
            ERRCODE = 'RG002', CONSTRAINT = 'missing_argument', COLUMN = '{"argument": "calls"}';
    ELSIF count IS NULL THEN
        RAISE 'calls must be a JSON array' USING HINT = 'Pass an array that has an object for each call.',
            ERRCODE = 'RG002', CONSTRAINT = 'invalid_argument', COLUMN = '{"argument": "calls"}';
    ELSIF count > @MAX_BATCH@ THEN
        RAISE 'elements in calls: % is past the limit of @MAX_BATCH@', count USING HINT = 'Stay within @MAX_BATCH@.',
            ERRCODE = 'RG013', CONSTRAINT = 'limit_exceeded',
            COLUMN = jsonb_build_object('what', 'elements in calls', 'count', count, 'limit', @MAX_BATCH@);
    END IF;

    FOR n IN 1 .. count + 1 LOOP
        call := calls -> (n - 1);
        keys := CASE call ->> 'call' WHEN 'transact' THEN game_rules_router.keys_in_steps(call -> 'steps') END;

        IF n > count OR keys IS NOT NULL AND waiting_keys ?| ARRAY(SELECT jsonb_object_keys(keys)) THEN
            FOR answer IN
                SELECT part.numbers[r.call_number] AS n, r.result, r.changed, r.error
                FROM (
                    SELECT shards[w] AS shard, array_agg(w ORDER BY w) AS numbers,
                        jsonb_agg(calls -> (w - 1) ORDER BY w) AS calls
                    FROM unnest(waiting) w GROUP BY 1) part,
                    game_rules_router.run_part(part.shard, part.calls) r
            LOOP
                results[answer.n] := answer.result;
                changes[answer.n] := answer.changed;
                errors[answer.n] := answer.error;
                CONTINUE WHEN answer.error IS NULL;
                held_up := held_up || game_rules_router.held_up_by(answer.error, calls -> (answer.n - 1));
                IF answer.error ->> 'sqlstate' <> '08006' AND reserved[answer.n] IS NOT NULL THEN
                    CALL game_rules_router.release_keys(reserved[answer.n]::text[], shards[answer.n]);
                END IF;
            END LOOP;
            waiting := ARRAY[]::integer[];
            waiting_keys := jsonb_build_object();
        END IF;
        EXIT WHEN n > count;

        BEGIN
            IF jsonb_typeof(call -> 'call') = 'string' AND call ->> 'call' <> ALL (permitted) THEN
                CALL game_rules_router.require_right(caller, call ->> 'call');
                permitted := permitted || (call ->> 'call');
            END IF;
            shards[n] := game_rules_router.common_shard(game_rules_router.characters_in_call(call));
            IF held_up <> '{}' THEN
                errors[n] := (
                    SELECT held_up -> id FROM unnest(game_rules_router.characters_in_call(call)) id
                    WHERE held_up ? id LIMIT 1);
            END IF;
            IF errors[n] IS NULL AND keys IS NOT NULL THEN
                reserved[n] := game_rules_router.reserve(keys, shards[n])::text;
                waiting_keys := waiting_keys || keys;
            END IF;
        EXCEPTION WHEN OTHERS THEN
            GET STACKED DIAGNOSTICS reason = CONSTRAINT_NAME, hint = PG_EXCEPTION_HINT, figures = COLUMN_NAME;
            errors[n] := game_rules_router.call_error(SQLSTATE, reason, SQLERRM, hint, figures);
        END;

        IF errors[n] IS NULL THEN
            waiting := waiting || n;
        ELSE
            held_up := game_rules_router.held_up_by(errors[n], call) || held_up;
        END IF;
    END LOOP;

    RETURN QUERY SELECT n, results[n], changes[n], errors[n] FROM generate_series(1, count) n;
END
$$;
COMMENT ON FUNCTION game_rules_router.run_batch IS 'Runs a batch with the rights of this role.';
