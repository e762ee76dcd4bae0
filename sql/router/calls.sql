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

-- A shard's internal functions, which sql/extension/functions describes.
DO $$
DECLARE
    c record;
BEGIN
    FOR c IN SELECT * FROM (VALUES
        ('catalogue', '{}'::text[], 'jsonb', ''),
        ('definition', '{text}', 'text', '$2'),
        ('shard_state', '{}', 'jsonb', ''),
        ('join_cluster', '{uuid, integer, boolean}', 'boolean', '$2, $1, $3, $4'),
        ('shared_state', '{integer}', 'jsonb', '$2'),
        ('accept_shared_state', '{jsonb}', 'void', '$2'),
        ('publish_once', '{text, integer, text, timestamptz}', 'integer', '$2, $3, $4, $5'),
        ('cancel_once', '{text, integer}', 'void', '$2, $3'),
        ('hotfix_once', '{text, text}', 'integer', '$2, $3'),
        ('rotate_once', '{bytea}', 'integer', '$2'),
        ('retired_secret', '{integer}', 'bytea', '$2'),
        ('knows_action', '{text}', 'boolean', '$2'),
        ('switch_off', '{text, text, boolean}', 'boolean', '$2, $3, $4'),
        ('reserve_keys', '{text[], integer}', 'jsonb', '$2, $3'),
        ('release_key', '{text, integer}', 'void', '$2, $3'),
        ('used_keys', '{text}', 'text[]', '$2'),
        ('keep_keys', '{text[], integer}', 'void', '$2, $3'),
        ('normal_score', '{double precision}', 'double precision', '$2')
    ) calls (name, argument_types, result, arguments) LOOP
        CALL game_rules_router.make_proxy('game_rules_router.' || c.name, c.argument_types, c.result,
            format('game_rules_data.%s(%s)', c.name, c.arguments));
    END LOOP;

    CALL game_rules_router.make_proxy('game_rules_router.logs_parameters', '{}', 'boolean', $query$
        (current_setting('log_parameter_max_length'),
            current_setting('log_parameter_max_length_on_error')) <> ('0', '0')$query$);
END
$$;
