-- Calls to a shard.

-- A call brings its caller's lock_timeout, if there is one, in a last argument that is left to its
-- default.  No other has that type, so overloads stay distinct.  Results travel as text, and so their
-- styles are fixed too.  A condition that names no column is evaluated before all else.
CREATE OR REPLACE PROCEDURE game_rules_router.make_proxy(
    name text, argument_types text[], result text, query text, run_on text DEFAULT '$1')
LANGUAGE plpgsql AS $$
DECLARE
    arguments text := array_to_string('integer'::text || argument_types, ', ');
BEGIN
    -- A router of 0.1.0 has the function without that argument.
    EXECUTE format('DROP FUNCTION IF EXISTS %s(%s)', name, arguments);

    EXECUTE format(
        'CREATE OR REPLACE FUNCTION %s(%s, varchar DEFAULT current_setting(''lock_timeout'')) '
        'RETURNS %s LANGUAGE plproxy AS %L', name, arguments, result,
        format($body$CLUSTER 'game_rules'; RUN ON %s; SELECT %s WHERE (SELECT ARRAY[
            pg_catalog.set_config('lock_timeout',
                coalesce(nullif($%s, '0'), pg_catalog.current_setting('lock_timeout')), true),
            pg_catalog.set_config('DateStyle', 'ISO', true),
            pg_catalog.set_config('IntervalStyle', 'iso_8601', true),
            pg_catalog.set_config('extra_float_digits', '1', true)]) IS NOT NULL;$body$,
            run_on, query, cardinality(argument_types) + 2));
END
$$;
COMMENT ON PROCEDURE game_rules_router.make_proxy IS
    'Creates a function that runs a query, given without its SELECT, on the shard that $1 names.';

-- PL/Proxy closes a connection that has raised an error, and drops the error's reason and figures.
-- So a call that can be refused goes through a shard's attempt(), which returns the refusal as a row.
CALL game_rules_router.make_proxy('game_rules_router.attempt', '{text, text[]}',
    'TABLE (answer text, refusal jsonb)', '* FROM game_rules_data.attempt($2, $3)');
CALL game_rules_router.make_proxy('game_rules_router.attempt_on_targets', '{text, text[]}',
    'TABLE (answer text, refusal jsonb)', '* FROM game_rules_data.attempt($2, $3)',
    'game_rules_router.targets($1)');

CREATE OR REPLACE FUNCTION game_rules_router.raise_refusal(refusal jsonb) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    IF refusal ->> 'detail' = '' THEN
        RAISE USING ERRCODE = refusal ->> 'sqlstate', MESSAGE = refusal ->> 'message',
            HINT = refusal ->> 'hint', CONSTRAINT = refusal ->> 'reason', COLUMN = refusal ->> 'figures';
    END IF;
    RAISE USING ERRCODE = refusal ->> 'sqlstate', MESSAGE = refusal ->> 'message', DETAIL = refusal ->> 'detail',
        HINT = refusal ->> 'hint', CONSTRAINT = refusal ->> 'reason', COLUMN = refusal ->> 'figures';
END
$$;
COMMENT ON FUNCTION game_rules_router.raise_refusal IS 'Raises what a shard''s attempt() has caught.';

-- Arguments and rows travel as text, as they do through PL/Proxy.  Shards that are yet to be updated
-- have no attempt(), and are called directly.
CREATE OR REPLACE PROCEDURE game_rules_router.make_refusable(
    name text, argument_types text[], result text, query text, on_targets boolean, has_attempt boolean)
LANGUAGE plpgsql AS $$
DECLARE
    types text[] := 'integer'::text || argument_types;
    row_type regtype := replace(result, 'SETOF ', '')::regtype;
    arguments text[];
BEGIN
    IF NOT has_attempt THEN
        CALL game_rules_router.make_proxy(name, argument_types, result, query,
            CASE WHEN on_targets THEN 'game_rules_router.targets($1)' ELSE '$1' END);
        RETURN;
    END IF;

    FOR n IN 1 .. cardinality(types) LOOP
        query := regexp_replace(query, format('[$]%s(?![0-9[])', n), format('$1[%s]::%s', n, types[n]), 'g');
        arguments[n] := format('$%s::text', n);
    END LOOP;

    EXECUTE format('DROP FUNCTION IF EXISTS %s(%s)', name, array_to_string(types, ', '));
    EXECUTE format(
        'CREATE OR REPLACE FUNCTION %s(%s, varchar DEFAULT current_setting(''lock_timeout'')) '
        'RETURNS %s LANGUAGE plpgsql AS %L', name, array_to_string(types, ', '), result,
        format(CASE WHEN result LIKE 'SETOF %' THEN 'BEGIN RETURN QUERY SELECT %s; END'
                WHEN result = 'void' THEN 'BEGIN PERFORM %s; END' ELSE 'BEGIN RETURN (SELECT %s); END' END,
            format($body$r.* FROM game_rules_router.%s($1, %L, ARRAY[%s], $%s) a, CAST(CASE
                WHEN a.refusal IS NULL THEN a.answer ELSE game_rules_router.raise_refusal(a.refusal) END AS %s) r
                $body$,
                CASE WHEN on_targets THEN 'attempt_on_targets' ELSE 'attempt' END,
                format('SELECT %s::text, NULL::jsonb FROM (SELECT %s) q (first)',
                    (SELECT CASE typtype WHEN 'c' THEN 'ROW(q.*)' ELSE 'q.first' END FROM pg_type WHERE oid = row_type),
                    query),
                array_to_string(arguments, ', '), cardinality(types) + 1, row_type)));
END
$$;
COMMENT ON PROCEDURE game_rules_router.make_refusable IS
    'Like make_proxy(), but a refusal arrives whole and costs no connection.';

-- A shard's internal functions, which sql/extension/functions describes.  Those with which a setup
-- examines a shard are called directly, since it may turn out to have no attempt().
CREATE OR REPLACE PROCEDURE game_rules_router.make_internals(has_attempt boolean)
LANGUAGE plpgsql AS $$
DECLARE
    c record;
BEGIN
    FOR c IN SELECT * FROM (VALUES
        ('catalogue', '{}'::text[], 'jsonb', '', false),
        ('definition', '{text}', 'text', '$2', false),
        ('shard_state', '{}', 'jsonb', '', false),
        ('join_cluster', '{uuid, integer, boolean}', 'boolean', '$2, $1, $3, $4', false),
        ('shared_state', '{integer}', 'jsonb', '$2', true),
        ('accept_shared_state', '{jsonb}', 'void', '$2', true),
        ('publish_once', '{text, integer, text, timestamptz}', 'integer', '$2, $3, $4, $5', true),
        ('cancel_once', '{text, integer}', 'void', '$2, $3', true),
        ('hotfix_once', '{text, text}', 'integer', '$2, $3', true),
        ('rotate_once', '{bytea}', 'integer', '$2', true),
        ('retired_secret', '{integer}', 'bytea', '$2', true),
        ('knows_action', '{text}', 'boolean', '$2', true),
        ('require_known', '{text, boolean}', 'boolean', '$2, $3', true),
        ('require_unpruned', '{timestamptz, timestamptz, text}', 'boolean', '$2, $3, $4', true),
        ('switch_off', '{text, text, boolean}', 'boolean', '$2, $3, $4', true),
        ('reserve_keys', '{text[], integer}', 'jsonb', '$2, $3', true),
        ('release_key', '{text, integer}', 'void', '$2, $3', true),
        ('used_keys', '{text}', 'text[]', '$2', true),
        ('keep_keys', '{text[], integer}', 'void', '$2, $3', true),
        ('normal_score', '{double precision}', 'double precision', '$2', true)
    ) calls (name, argument_types, result, arguments, after_setup) LOOP
        CALL game_rules_router.make_refusable('game_rules_router.' || c.name, c.argument_types, c.result,
            format('game_rules_data.%s(%s)', c.name, c.arguments), false, has_attempt AND c.after_setup);
    END LOOP;
END
$$;
COMMENT ON PROCEDURE game_rules_router.make_internals IS 'Creates the calls that only a router makes.';

-- generate() does this again, once it knows the shards.
CALL game_rules_router.make_internals(false);

CALL game_rules_router.make_proxy('game_rules_router.logs_parameters', '{}', 'boolean', $query$
    (current_setting('log_parameter_max_length'),
        current_setting('log_parameter_max_length_on_error')) <> ('0', '0')$query$);
