-- The router: a database that passes each call to a shard, through PL/Proxy.
--
-- The files of this directory are joined in the order of their names, and
-- "game_rules_cluster setup" runs them in one transaction, as often as it likes.
--
--   game_rules          the public interface, generated from shard 0's catalogue
--   game_rules_remote   for each function and view, one that runs it on a given shard
--   game_rules_data     access levels, and the functions behind the views
--   game_rules_router   all that is written here
--   plproxy             where PL/Proxy looks for the cluster

DO $$
BEGIN
    IF to_regclass('game_rules_router.shards') IS NULL AND EXISTS (
        SELECT FROM pg_namespace WHERE nspname ~ '^(game_rules(_remote|_data|_router)?|plproxy)$')
    THEN
        RAISE EXCEPTION 'database "%" already holds a game or another PL/Proxy cluster',
            current_database()
            USING ERRCODE = 'RG005', HINT = 'Give the router a database of its own.';
    END IF;
END
$$;

-- The last file tells by this which objects are new.
CREATE TEMP TABLE former_objects AS
SELECT oid FROM pg_namespace UNION ALL SELECT oid FROM pg_class UNION ALL SELECT oid FROM pg_proc;

CREATE SCHEMA IF NOT EXISTS game_rules;
CREATE SCHEMA IF NOT EXISTS game_rules_remote;
CREATE SCHEMA IF NOT EXISTS game_rules_data;
CREATE SCHEMA IF NOT EXISTS game_rules_router;
CREATE SCHEMA IF NOT EXISTS plproxy;
CREATE EXTENSION IF NOT EXISTS plproxy SCHEMA plproxy;

CREATE TABLE IF NOT EXISTS game_rules_router.shards (
    shard integer PRIMARY KEY,
    connection text NOT NULL
);
COMMENT ON TABLE game_rules_router.shards IS 'Where each shard is.';

-- PL/Proxy caches the connections under this number, so a rollback must not free one for reuse.
CREATE SEQUENCE IF NOT EXISTS game_rules_router.revisions AS integer;
COMMENT ON SEQUENCE game_rules_router.revisions IS 'Numbers the changes to the list of shards.';

CREATE TABLE IF NOT EXISTS game_rules_router.cluster (
    revision integer NOT NULL,
    shards integer NOT NULL,
    id uuid,
    catalogue text
);
COMMENT ON TABLE game_rules_router.cluster IS
    'One row: the cluster, and the checksum of the catalogue that the router was generated from.';

CREATE OR REPLACE FUNCTION plproxy.get_cluster_version(cluster_name text) RETURNS integer
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT revision FROM game_rules_router.cluster);
END
$$;
COMMENT ON FUNCTION plproxy.get_cluster_version IS 'Changes when a shard''s connection does.';

-- PL/Proxy connects without blocking, which voids connect_timeout.  These defaults end the
-- wait for a silent host instead, and put no limit on a slow call.
--
-- To a string without the letters "user=", PL/Proxy appends a user of its own, which would replace
-- that of a service, or of "user = name".  They go in as a value that the next one overrides.
CREATE OR REPLACE FUNCTION plproxy.get_cluster_partitions(cluster_name text) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT 'tcp_user_timeout=10000 keepalives_idle=5 keepalives_interval=2 '
        || CASE WHEN connection ~ '(service|user)[[:space:]]*='
            THEN 'fallback_application_name=user= ' ELSE '' END
        || 'fallback_application_name=game_rules_router ' || connection
    FROM game_rules_router.shards ORDER BY shard
$$;
COMMENT ON FUNCTION plproxy.get_cluster_partitions IS 'The shards'' connection strings, in order.';

CREATE OR REPLACE FUNCTION plproxy.get_cluster_config(cluster_name text, OUT key text, OUT val text)
RETURNS SETOF record LANGUAGE sql STABLE AS $$
    VALUES ('disable_binary', '1')
$$;
COMMENT ON FUNCTION plproxy.get_cluster_config IS 'PL/Proxy''s settings.';

-- A first setup that is refused leaves these functions, but no shards.
CREATE OR REPLACE FUNCTION game_rules_router.shard_count() RETURNS integer
LANGUAGE plpgsql STABLE AS $$
DECLARE
    shards integer := (SELECT c.shards FROM game_rules_router.cluster c);
BEGIN
    IF shards IS NULL THEN
        RAISE EXCEPTION 'database "%" is no router yet', current_database()
            USING ERRCODE = 'RG001', DETAIL = 'No setup of it has succeeded.',
                HINT = 'Run game_rules_cluster setup.';
    END IF;
    RETURN shards;
END
$$;
COMMENT ON FUNCTION game_rules_router.shard_count IS 'The number of shards. Raises if there are none.';

-- A shard works in a transaction of its own, and cannot know that the caller's is read-only.
CREATE OR REPLACE PROCEDURE game_rules_router.require_writable(function_name text)
LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('transaction_read_only')::boolean THEN
        RAISE EXCEPTION 'cannot execute %() in a read-only transaction', function_name
            USING ERRCODE = 'read_only_sql_transaction';
    END IF;
END
$$;
COMMENT ON PROCEDURE game_rules_router.require_writable IS 'Refuses a write in a read-only transaction.';

-- Stored characters depend on this: it must never change.
CREATE OR REPLACE FUNCTION game_rules_router.shard_of(character_id text) RETURNS integer
LANGUAGE plpgsql STABLE STRICT SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    hash bytea := sha256(convert_to(split_part(character_id COLLATE "C", ':', 1), 'UTF8'));
BEGIN
    RETURN ('x' || encode(substr(hash, 1, 4), 'hex'))::bit(32)::integer
        & (game_rules_router.shard_count() - 1);
END
$$;
COMMENT ON FUNCTION game_rules_router.shard_of IS
    'The shard of an id, chosen by its realm: what comes before its first colon, or else all of it.';

-- A missing id is left for the shard to refuse, in its own words.
CREATE OR REPLACE FUNCTION game_rules_router.common_shard(ids text[]) RETURNS integer
LANGUAGE plpgsql STABLE AS $$
DECLARE
    id text;
    first_id text;
    common integer;
    shard integer;
BEGIN
    FOREACH id IN ARRAY coalesce(ids, '{}') LOOP
        shard := game_rules_router.shard_of(id);
        IF common IS NULL THEN
            first_id := id;
            common := shard;
        ELSIF shard <> common THEN
            RAISE EXCEPTION 'characters "%" and "%" are on different shards, % and %',
                left(first_id, 128), left(id, 128), common, shard
                USING ERRCODE = 'RG005',
                    HINT = 'Characters that trade or form parties need the same realm, as in '
                        '"north:aria" and "north:bram".';
        END IF;
    END LOOP;
    RETURN coalesce(common, 0);
END
$$;
COMMENT ON FUNCTION game_rules_router.common_shard IS 'The one shard that has all these characters.';

CREATE OR REPLACE FUNCTION game_rules_router.targets(shard integer) RETURNS SETOF integer
LANGUAGE sql STABLE AS $$
    SELECT s.shard FROM game_rules_router.shards s WHERE s.shard = coalesce($1, s.shard)
$$;
COMMENT ON FUNCTION game_rules_router.targets IS 'This shard, or all of them for NULL.';

-- PL/Proxy reports its own failures as internal errors.  A shard that is being moved is read-only.
CREATE OR REPLACE FUNCTION game_rules_router.is_outage(code text, message text) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT code ~ '^(08|57P0|25006)' OR code = 'XX000' AND message LIKE 'PL/Proxy function %'
$$;
COMMENT ON FUNCTION game_rules_router.is_outage IS 'Does this error mean that a shard is away?';

CREATE OR REPLACE FUNCTION game_rules_router.own_words(message text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT regexp_replace(message,
        '^(?:(?:PL/Proxy function )?game_rules_[^ ]+[(][0-9]+[)]: (?:[[][^]]*[]] REMOTE [^ :]+: )?'
        '|Remote (?:detail|hint): )', '')
$$;
COMMENT ON FUNCTION game_rules_router.own_words IS 'Part of an error, without PL/Proxy''s prefix.';

CREATE OR REPLACE FUNCTION game_rules_router.relay(
    code text, message text, detail text, hint text, shard integer, outage_hint text)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF game_rules_router.is_outage(code, message) AND game_rules_router.own_words(message) <> message
    THEN
        RAISE EXCEPTION '% is not available', coalesce('shard ' || shard, 'a shard')
            USING ERRCODE = '08006', DETAIL = game_rules_router.own_words(message),
                HINT = concat(CASE code WHEN '25006' THEN 'If it has been moved, this router needs '
                    'game_rules_cluster setup with the new list of shards. ' END, outage_hint);
    END IF;

    -- RAISE accepts no NULL for an option, and would print an empty one.
    message := game_rules_router.own_words(message);
    detail := game_rules_router.own_words(detail);
    hint := game_rules_router.own_words(hint);
    IF detail <> '' AND hint <> '' THEN
        RAISE USING ERRCODE = code, MESSAGE = message, DETAIL = detail, HINT = hint;
    ELSIF detail <> '' THEN
        RAISE USING ERRCODE = code, MESSAGE = message, DETAIL = detail;
    ELSIF hint <> '' THEN
        RAISE USING ERRCODE = code, MESSAGE = message, HINT = hint;
    END IF;
    RAISE USING ERRCODE = code, MESSAGE = message;
END
$$;
COMMENT ON FUNCTION game_rules_router.relay(text, text, text, text, integer, text) IS
    'Raises a shard''s error as the shard did, and any failure to reach one as 08006.';

-- grant_access() and its kin are copied from shard 0, and find here what they use there.

CREATE TABLE IF NOT EXISTS game_rules_data.role_levels (
    role name,
    level text,
    PRIMARY KEY (role, level)
);
COMMENT ON TABLE game_rules_data.role_levels IS 'The access levels given on this router.';

CREATE TABLE IF NOT EXISTS game_rules_router.privileges (
    level text COLLATE "C" NOT NULL,
    privilege text NOT NULL
);
COMMENT ON TABLE game_rules_router.privileges IS 'All that each access level allows.';

CREATE OR REPLACE FUNCTION game_rules_data.level_privileges(levels text[]) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT DISTINCT privilege FROM game_rules_router.privileges WHERE level = ANY (levels COLLATE "C")
$$;
COMMENT ON FUNCTION game_rules_data.level_privileges IS
    'All that these levels allow, each as the middle of a GRANT command.';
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

-- A shard's internal functions, which sql/extension/functions/shard*.sql describe.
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
-- Keeping ALTER DEFAULT PRIVILEGES from opening what a setup creates.

CREATE OR REPLACE PROCEDURE game_rules_router.close_new_objects(former oid[])
LANGUAGE plpgsql AS $$
DECLARE
    command text;
BEGIN
    FOR command IN
        SELECT DISTINCT format('REVOKE ALL ON %s FROM %s',
            o.name, coalesce(nullif(a.grantee, 0)::regrole::text, 'PUBLIC'))
        FROM (
            SELECT oid, oid, format('SCHEMA %I', nspname), nspowner, nspacl FROM pg_namespace
            UNION ALL
            SELECT oid, relnamespace, 'TABLE ' || oid::regclass, relowner, relacl FROM pg_class
            UNION ALL
            SELECT oid, pronamespace, 'ROUTINE ' || oid::regprocedure, proowner, proacl FROM pg_proc
        ) o (id, schema, name, owner, acl)
        JOIN pg_namespace n ON n.oid = o.schema, aclexplode(o.acl) a
        WHERE n.nspname ~ '^(game_rules(_remote|_data|_router)?|plproxy)$'
            AND a.grantee <> o.owner AND o.id NOT IN (SELECT unnest(former))
    LOOP
        EXECUTE command;
    END LOOP;
END
$$;
COMMENT ON PROCEDURE game_rules_router.close_new_objects IS
    'Revokes what has been granted on the router''s objects, but for those that it had before.';
-- Making schema game_rules from shard 0's catalogue.
--
-- Objects are replaced in place, so what the operator has built on them stays.

DO $$
BEGIN
    CREATE TYPE game_rules_router.entry AS (
        kind text, name text, level text, comment text, columns jsonb, arguments text,
        argument_names text[], argument_types text[], result text, returns_set boolean,
        behaviour text);
EXCEPTION WHEN duplicate_object THEN
    NULL;
END
$$;
COMMENT ON TYPE game_rules_router.entry IS 'A type, view or function in a shard''s catalogue.';

CREATE OR REPLACE FUNCTION game_rules_router.list_columns(e game_rules_router.entry, form text)
RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT string_agg(format(form, c ->> 'name', c ->> 'type'), ', ' ORDER BY n)
    FROM jsonb_array_elements(e.columns) WITH ORDINALITY listed (c, n)
$$;
COMMENT ON FUNCTION game_rules_router.list_columns IS 'Formats each column''s name and type.';

CREATE OR REPLACE FUNCTION game_rules_router.parameters(e game_rules_router.entry, first integer)
RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT string_agg('$' || n, ', ' ORDER BY n)
    FROM generate_series(first, first + cardinality(e.argument_types) - 1) n
$$;
COMMENT ON FUNCTION game_rules_router.parameters IS 'A $n for each argument, or NULL for none.';

-- A view starts empty, since the function behind it returns its row type.
CREATE OR REPLACE PROCEDURE game_rules_router.make_row_type(e game_rules_router.entry)
LANGUAGE plpgsql AS $$
DECLARE
    added record;
BEGIN
    IF e.kind = 'view' THEN
        EXECUTE format('CREATE OR REPLACE VIEW %s AS SELECT %s',
            e.result, game_rules_router.list_columns(e, 'NULL::%2$s AS %1$I'));
    ELSIF to_regtype(e.result) IS NULL THEN
        EXECUTE format('CREATE TYPE %s AS (%s)', e.result, game_rules_router.list_columns(e, '%I %s'));
    ELSE
        FOR added IN
            SELECT * FROM jsonb_to_recordset(e.columns) c (name name, type text)
            WHERE name NOT IN (SELECT attname FROM pg_attribute WHERE attrelid = e.result::regclass)
        LOOP
            EXECUTE format('ALTER TYPE %s ADD ATTRIBUTE %I %s', e.result, added.name, added.type);
        END LOOP;
    END IF;
END
$$;
COMMENT ON PROCEDURE game_rules_router.make_row_type IS 'Creates or widens a result type or a view.';

-- It names its columns, so that it goes on working when a shard's update adds one.
CREATE OR REPLACE PROCEDURE game_rules_router.make_remote(e game_rules_router.entry, route text)
LANGUAGE plpgsql AS $$
BEGIN
    CALL game_rules_router.make_proxy(
        format('game_rules_remote.%I', e.name), e.argument_types, 'SETOF ' || e.result,
        format('%s FROM game_rules.%I%s r',
            coalesce(game_rules_router.list_columns(e, 'r.%I'), 'r'), e.name,
            CASE e.kind WHEN 'function' THEN format('(%s)', game_rules_router.parameters(e, 2)) END),
        CASE route WHEN 'all' THEN 'game_rules_router.targets($1)' ELSE '$1' END);
END
$$;
COMMENT ON PROCEDURE game_rules_router.make_remote IS
    'Creates the function that runs an entry on the shard that its first argument names.';

CREATE OR REPLACE FUNCTION game_rules_router.writes(e game_rules_router.entry) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT e.behaviour LIKE 'VOLATILE%' AND e.name <> 'reveal_secret'
$$;
COMMENT ON FUNCTION game_rules_router.writes IS 'Does an entry change a shard?';

-- The names of a function's result columns follow those of its arguments.
CREATE OR REPLACE FUNCTION game_rules_router.outage_hint(e game_rules_router.entry) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE
        WHEN NOT game_rules_router.writes(e) THEN quote_literal('Repeat the call when the shard is back.')
        WHEN e.name = 'rotate_secret' THEN quote_literal(
            'The secret may have been rotated. Run game_rules_cluster sync when the shard is back, '
            'and see game_rules.secrets.')
        WHEN request_id IS NULL THEN quote_literal(
            'The call may have been carried out. Repeat it when the shard is back.')
        ELSE format('CASE WHEN $%s IS NULL THEN %L ELSE %L END', request_id,
            'The call may have been carried out, and had no request id. '
            'See the character''s history before you repeat it.',
            'The call may have been carried out. Repeat it, with the same request id.') END
    FROM array_position(e.argument_names[:cardinality(e.argument_types)], 'request_id') request_id
$$;
COMMENT ON FUNCTION game_rules_router.outage_hint IS
    'An expression for what an entry''s caller should do when a shard is away.';

CREATE OR REPLACE FUNCTION game_rules_router.steps(
    e game_rules_router.entry, route text, query text, hint text)
RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    run text := format(
        CASE WHEN e.returns_set THEN 'RETURN QUERY %s;' ELSE 'SELECT * INTO result FROM (%s) q;' END,
        format('WITH answers AS (SELECT * FROM game_rules_remote.%I(%s)) SELECT * FROM (%s) q',
            e.name, concat_ws(', ', 'target', game_rules_router.parameters(e, 1)),
            coalesce(query, 'TABLE answers')));
    characters text := (
        SELECT string_agg('$' || n, ', ' ORDER BY n)
        FROM unnest(e.argument_names) WITH ORDINALITY a (name, n) WHERE name ~ '(character|^sender)_id$');
BEGIN
    RETURN CASE route
    WHEN 'character' THEN format('target := game_rules_router.common_shard(%s); %s',
        CASE e.argument_names[1] WHEN 'character_ids' THEN '$1' ELSE 'ARRAY[' || characters || ']' END,
        run)
    WHEN 'first' THEN concat(CASE WHEN query IS NULL THEN 'target := 0; ' END, run)
    WHEN 'shared' THEN format(
        'target := 0; CALL game_rules_router.take_turn(); %s PERFORM game_rules_router.sync();', run)
    WHEN 'all' THEN concat(
        CASE e.argument_names[1] WHEN 'character_id'
            THEN 'target := game_rules_router.shard_of($1); ' END,
        run)
    WHEN 'any' THEN format($body$
        DECLARE
            candidates integer[] := ARRAY(
                SELECT shard FROM game_rules_router.shards ORDER BY hashint4(shard + pg_backend_pid()));
        BEGIN
            FOREACH target IN ARRAY candidates LOOP
                BEGIN
                    %s
                    EXIT;
                EXCEPTION WHEN OTHERS THEN
                    IF target = candidates[cardinality(candidates)]
                        OR NOT game_rules_router.is_outage(SQLSTATE, SQLERRM)
                    THEN
                        RAISE;
                    END IF;
                END;
            END LOOP;
        END;$body$, run)
    WHEN 'refused' THEN format('RAISE USING ERRCODE = ''RG005'', MESSAGE = %L, HINT = %L;',
        format('a router does not offer game_rules.%s', e.name), hint) END;
END
$$;
COMMENT ON FUNCTION game_rules_router.steps IS 'The PL/pgSQL statements that take a route.';

-- Arguments travel as text, so the caller's settings must not shape them.  Notices are
-- hidden because PL/Proxy gives one whenever it reconnects.
CREATE OR REPLACE PROCEDURE game_rules_router.make_function(
    e game_rules_router.entry, function_name text, steps text)
LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format(
        'CREATE OR REPLACE FUNCTION %s(%s) RETURNS %s %s LANGUAGE plpgsql %s SECURITY DEFINER '
        'SET search_path = pg_catalog, pg_temp SET DateStyle = ISO SET IntervalStyle = iso_8601 '
        'SET extra_float_digits = 1 SET array_nulls = on SET client_min_messages = warning AS %L',
        function_name, e.arguments, CASE WHEN e.returns_set THEN 'SETOF' END, e.result, e.behaviour,
        format($body$
            #variable_conflict use_column
            DECLARE
                result %s;
                target integer;
                detail text;
                hint text;
            BEGIN
                %s
                %s
                RETURN %s;
            EXCEPTION WHEN OTHERS THEN
                GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL, hint = PG_EXCEPTION_HINT;
                PERFORM game_rules_router.relay(SQLSTATE, SQLERRM, detail, hint, target, %s);
            END$body$,
            CASE e.result WHEN 'void' THEN 'text' ELSE e.result END,
            CASE WHEN game_rules_router.writes(e)
                THEN format('CALL game_rules_router.require_writable(%L);', e.name) END,
            steps, CASE WHEN NOT e.returns_set AND e.result <> 'void' THEN 'result' END,
            game_rules_router.outage_hint(e)));
END
$$;
COMMENT ON PROCEDURE game_rules_router.make_function IS
    'Creates a function with an entry''s signature, which takes these steps and relays their errors.';

CREATE OR REPLACE PROCEDURE game_rules_router.make_routed(e game_rules_router.entry)
LANGUAGE plpgsql AS $$
DECLARE
    way record := game_rules_router.route_of(e);
    public_name text := format('game_rules.%I', e.name);
    function_name text := CASE e.kind WHEN 'view' THEN format('game_rules_data.%I', e.name)
        ELSE public_name END;
BEGIN
    IF way.route = 'router' THEN
        EXECUTE game_rules_router.definition(0, public_name);
        RETURN;
    ELSIF way.route <> 'refused' THEN
        CALL game_rules_router.make_remote(e, way.route);
    END IF;
    CALL game_rules_router.make_function(
        e, function_name, game_rules_router.steps(e, way.route, way.query, way.hint));

    -- A view runs its function as its reader.
    IF e.kind = 'view' THEN
        EXECUTE format('CREATE OR REPLACE VIEW %s AS SELECT * FROM %s()', public_name, function_name);
        INSERT INTO game_rules_router.privileges
        SELECT level, format('EXECUTE ON ROUTINE %s()', function_name)
        FROM game_rules_router.privileges WHERE privilege = 'SELECT ON ' || public_name;
    END IF;
END
$$;
COMMENT ON PROCEDURE game_rules_router.make_routed IS 'Creates a public function or view.';

CREATE OR REPLACE PROCEDURE game_rules_router.generate(catalogue jsonb)
LANGUAGE plpgsql AS $$
DECLARE
    entries game_rules_router.entry[] := ARRAY(
        SELECT jsonb_populate_recordset(NULL::game_rules_router.entry, catalogue -> 'entries'));
    former game_rules_router.privileges[] := ARRAY(SELECT p FROM game_rules_router.privileges p);
    former_objects oid[] := ARRAY(
        SELECT oid FROM pg_namespace UNION ALL SELECT oid FROM pg_class UNION ALL SELECT oid FROM pg_proc);
    e game_rules_router.entry;
    object text;
BEGIN
    CALL game_rules_router.require_routes(entries);
    FOREACH object IN ARRAY '{require, require_role, check_level, wilson_interval}'::text[] LOOP
        EXECUTE game_rules_router.definition(0, 'game_rules_data.' || object);
    END LOOP;

    DELETE FROM game_rules_router.privileges;
    INSERT INTO game_rules_router.privileges
    SELECT *
    FROM jsonb_populate_recordset(NULL::game_rules_router.privileges, catalogue -> 'privileges')
    UNION ALL
    SELECT level, format('EXECUTE ON ROUTINE game_rules_router.%s()', name)
    FROM unnest('{designer, operator, router}'::text[]) level, unnest('{sync, check_shards}'::text[]) name
    UNION ALL
    VALUES ('public', 'USAGE ON SCHEMA game_rules_router'),
        ('public', 'EXECUTE ON ROUTINE game_rules_router.shard_of(text)');

    FOR e IN SELECT * FROM unnest(entries) WHERE kind <> 'function' LOOP
        CALL game_rules_router.make_row_type(e);
    END LOOP;

    FOREACH e IN ARRAY entries LOOP
        object := CASE e.kind
            WHEN 'function' THEN
                format('game_rules.%I(%s)', e.name, array_to_string(e.argument_types, ', '))
            ELSE e.result END;
        IF e.kind <> 'type' THEN
            CALL game_rules_router.make_routed(e);
        END IF;
        EXECUTE format('COMMENT ON %s %s IS %L', e.kind, object, e.comment);
        IF e.level = 'public' THEN
            INSERT INTO game_rules_router.privileges
            SELECT 'public', unnest(CASE e.kind
                WHEN 'function' THEN ARRAY['EXECUTE ON ROUTINE ' || object]
                ELSE ARRAY['SELECT ON ' || object,
                    format('EXECUTE ON ROUTINE game_rules_data.%I()', e.name)] END);
        END IF;
    END LOOP;

    CALL game_rules_router.revoke_lapsed(former);
    CALL game_rules_router.drop_lapsed(entries);
    CALL game_rules_router.close_new_objects(former_objects);
    REVOKE ALL ON ALL ROUTINES IN SCHEMA game_rules, game_rules_remote, game_rules_data FROM PUBLIC;
    FOR object IN SELECT game_rules_data.level_privileges('{public}') LOOP
        EXECUTE format('GRANT %s TO PUBLIC', object);
    END LOOP;
    PERFORM game_rules.reapply_access();
    UPDATE game_rules_router.cluster SET catalogue = game_rules_router.checksum(generate.catalogue);
END
$$;
COMMENT ON PROCEDURE game_rules_router.generate IS
    'Creates or updates every public type, view and function, with its comment and its privileges.';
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
            THEN 'its database is read-only, as a standby is, and the old copy of a moved shard' END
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
            USING ERRCODE = code, DETAIL = array_to_string(problems, E'\n'), HINT = CASE code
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
                USING ERRCODE = 'RG005', HINT = CASE shard
                    WHEN 0 THEN 'Call game_rules.rotate_secret() first.'
                    ELSE 'Run game_rules_cluster sync first.' END;
        END IF;
    END LOOP;
    RETURN generation;
END
$$;
COMMENT ON FUNCTION game_rules_router.require_retired IS
    'Returns a generation, unless a shard may still draw with its secret.';
-- Taking from a router what its shards no longer offer.
--
-- Only what an earlier setup made is touched, and nothing cascades: whatever the operator
-- has built on it makes the setup fail, with its name.

CREATE TABLE IF NOT EXISTS game_rules_router.generated (entry jsonb NOT NULL);
COMMENT ON TABLE game_rules_router.generated IS 'The catalogue''s entries, as of the last setup.';

-- generate() then grants again, so a role keeps what another of its levels allows.
CREATE OR REPLACE PROCEDURE game_rules_router.revoke_lapsed(former game_rules_router.privileges[])
LANGUAGE plpgsql AS $$
DECLARE
    lapsed record;
BEGIN
    FOR lapsed IN
        SELECT privilege, role
        FROM (SELECT * FROM unnest(former) EXCEPT TABLE game_rules_router.privileges) gone
        JOIN (
            SELECT role, level FROM game_rules_data.role_levels JOIN pg_roles ON rolname = role
            WHERE role <> current_user
            UNION ALL
            VALUES ('public', 'public')) holders USING (level)
    LOOP
        EXECUTE format('REVOKE %s FROM %I', lapsed.privilege, lapsed.role);
    END LOOP;
END
$$;
COMMENT ON PROCEDURE game_rules_router.revoke_lapsed IS
    'Takes from the holders of each level what it allowed before, and does not now.';

CREATE OR REPLACE PROCEDURE game_rules_router.drop_lapsed(entries game_rules_router.entry[])
LANGUAGE plpgsql AS $$
DECLARE
    e game_rules_router.entry;
BEGIN
    FOR e IN
        SELECT old.*
        FROM game_rules_router.generated, jsonb_populate_record(NULL::game_rules_router.entry, entry) old
        WHERE old.kind <> 'type' AND (old.kind, old.name, old.argument_types) NOT IN (
            SELECT kind, name, argument_types FROM unnest(entries))
    LOOP
        EXECUTE format('DROP FUNCTION IF EXISTS game_rules_remote.%I(%s, varchar)',
            e.name, array_to_string('integer'::text || e.argument_types, ', '));
        IF e.kind = 'function' THEN
            EXECUTE format('DROP FUNCTION IF EXISTS game_rules.%I(%s)',
                e.name, array_to_string(e.argument_types, ', '));
        ELSE
            -- A view and its function depend on each other, until the view is made empty.
            CALL game_rules_router.make_row_type(e);
            EXECUTE format('DROP FUNCTION IF EXISTS game_rules_data.%I()', e.name);
            EXECUTE format('DROP VIEW game_rules.%I', e.name);
        END IF;
    END LOOP;

    DELETE FROM game_rules_router.generated;
    INSERT INTO game_rules_router.generated SELECT to_jsonb(unnest(entries));
END
$$;
COMMENT ON PROCEDURE game_rules_router.drop_lapsed IS
    'Drops the functions and views of the last setup that are not among these, and notes these.';
-- Where each public function and view runs.
--
--   character   on the shard of its characters
--   any         on the first shard that answers
--   first       on shard 0, which holds the draft
--   all         on every shard at once
--   shared      on shard 0, whose change is then copied to the others
--   router      here, as a copy of shard 0's definition
--   refused     nowhere
--
-- Most need no line below.  What takes character_id or character_ids first goes by "character",
-- what is open to all by "any", and what only reads, for a designer, by "first".
--
-- A query gives the result.  Its table "answers" has the rows of the call, which is made only
-- if they are read, and its $1, $2... are the arguments.

CREATE OR REPLACE FUNCTION game_rules_router.campaign_query(name text, last_arguments text)
RETURNS text LANGUAGE sql IMMUTABLE AS $body$
    SELECT format($$
        WITH batches AS (
            SELECT b.* FROM game_rules_router.shards s, game_rules_remote.%I(s.shard, $1, $2,
                CASE WHEN $3 IS NOT NULL THEN ARRAY(
                    SELECT id FROM unnest($3) id
                    WHERE id IS NULL OR game_rules_router.shard_of(id) = s.shard) END,
                $4, $5, %s) b)
        SELECT sum(granted),
            (SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM batches, jsonb_each(refused)),
            min(next_character_id COLLATE "C")
        FROM batches$$, name, last_arguments)
$body$;
COMMENT ON FUNCTION game_rules_router.campaign_query IS 'Gives each shard its part of a campaign.';

CREATE OR REPLACE VIEW game_rules_router.listed_routes (names, route, query, hint) AS
VALUES
    ('{init, init_empty, actions}'::text[], 'first', NULL, NULL),
    ('{reveal_secret}', 'first',
        'SELECT game_rules_remote.reveal_secret(0, game_rules_router.require_retired($1))', NULL),

    ('{publish_rules}', 'shared',
        'SELECT game_rules_router.publish_once(0, session_user, NULL, $1, $2)', NULL),
    ('{revert_rules}', 'shared', $$
        SELECT game_rules_router.publish_once(0, session_user, $1, $2, $3)
        FROM game_rules_data.require($1, 'version')$$, NULL),
    ('{cancel_rules}', 'shared', 'SELECT game_rules_router.cancel_once(0, session_user, $1)', NULL),
    ('{publish_hotfix}', 'shared', 'SELECT game_rules_router.hotfix_once(0, session_user, $1)', NULL),
    ('{rotate_secret}', 'shared', 'SELECT game_rules_router.rotate_once(0, $1)', NULL),
    ('{disable_action, enable_action}', 'shared', NULL, NULL),

    ('{audit, find_once_key}', 'all', NULL, NULL),
    ('{find_entries}', 'all',
        'SELECT * FROM answers ORDER BY character_id COLLATE "C", seq DESC', NULL),
    ('{total_entries}', 'all', $$
        SELECT action COLLATE "C", mode COLLATE "C", resource COLLATE "C", sum(entries)::bigint,
            sum(characters)::bigint, sum(paid), sum(gained), sum(reversed)::bigint
        FROM answers GROUP BY 1, 2, 3 ORDER BY 1, 2, 3$$, NULL),
    ('{resource_flows, resource_flows_between}', 'all', $$
        SELECT day, mode COLLATE "C", resource COLLATE "C", action COLLATE "C", sum(sources), sum(sinks)
        FROM answers GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4$$, NULL),
    ('{resource_supply}', 'all', $$
        SELECT mode, resource, sum(amount), sum(holders)::bigint, max(largest)
        FROM answers GROUP BY 1, 2$$, NULL),
    ('{items_by_level}', 'all', $$
        SELECT mode, template, rarity, enhancement_level, sum(items)::bigint
        FROM answers GROUP BY 1, 2, 3, 4$$, NULL),
    ('{campaigns}', 'all',
        'SELECT DISTINCT ON (campaign) * FROM answers ORDER BY campaign, gift IS NULL, started_at', NULL),
    ('{secrets}', 'all', $$
        SELECT generation, sha256, min(created_at),
            CASE WHEN count(retired_at) = count(*) THEN max(retired_at) END
        FROM answers GROUP BY 1, 2 ORDER BY 1, 2$$, NULL),
    ('{observed_odds}', 'all', $$
        SELECT kind, subject, level, outcome, published, n::bigint, k::bigint,
            trim_scale(round(k / n, 12)), bounds.*,
            round(published, 12) BETWEEN bounds.low AND bounds.high
        FROM (
            SELECT kind, subject, level, outcome, published, sum(trials) AS n, sum(hits) AS k
            FROM answers GROUP BY 1, 2, 3, 4, 5) totals,
            game_rules_data.wilson_interval(k, n, (
                SELECT game_rules_router.normal_score(0, round(coalesce($3, 0.95), 15))::numeric)) bounds
        ORDER BY kind, subject COLLATE "C", level, outcome COLLATE "C", published$$, NULL),

    -- Each shard does a batch.  All skip what is done, so they can resume from the least id.
    ('{prune_journal}', 'all', $$
        SELECT sum(entries), sum(characters), sum(skipped), min(cutoff),
            min(next_character_id COLLATE "C")
        FROM answers$$, NULL),
    ('{mass_grant}', 'all', game_rules_router.campaign_query('mass_grant', '$6, $7'), NULL),
    ('{mass_mail}', 'all', game_rules_router.campaign_query('mass_mail', '$6, $7, $8, $9'), NULL),

    ('{grant_access, revoke_access, reapply_access, access_levels, unexplained_privileges}',
        'router', NULL, NULL),

    -- A check of sheets imports them and rolls back, which a routed call cannot do.
    ('{import_csv, import_sheets, import_rules, reset_draft}', 'refused', NULL,
        'Edit the draft on shard 0.'),
    -- PL/Proxy would fetch every row of every shard before it applied a WHERE clause.
    ('{characters, balances, items, journal, campaign_claims, parcels}', 'refused', NULL,
        'Call a function that takes the character''s id, or query the shards.');
COMMENT ON VIEW game_rules_router.listed_routes IS 'The routes that a signature does not imply.';

DROP FUNCTION IF EXISTS game_rules_router.route_of(text, text, text);
CREATE OR REPLACE FUNCTION game_rules_router.route_of(
    e game_rules_router.entry, OUT route text, OUT query text, OUT hint text)
LANGUAGE sql STABLE AS $$
    SELECT coalesce(r.route, CASE
            WHEN e.argument_names[1] IN ('character_id', 'character_ids') THEN 'character'
            WHEN e.level = 'public' THEN 'any'
            WHEN e.level = 'designer' AND NOT game_rules_router.writes(e) THEN 'first' END),
        r.query, r.hint
    FROM (SELECT) one LEFT JOIN game_rules_router.listed_routes r ON e.name = ANY (r.names)
$$;
COMMENT ON FUNCTION game_rules_router.route_of IS 'The route of a public function or view, or NULL.';

CREATE OR REPLACE PROCEDURE game_rules_router.require_routes(entries game_rules_router.entry[])
LANGUAGE plpgsql AS $$
DECLARE
    problems text[] := ARRAY(
        SELECT DISTINCT format('game_rules.%s has no route: %s.', e.name, problem)
        FROM unnest(entries) e, game_rules_router.route_of(e) way, LATERAL (SELECT CASE
            WHEN way.route IS NULL THEN 'it is not listed, takes no character_id or character_ids '
                'first, is not open to all, and is no read of a designer''s'
            WHEN way.route IN ('router', 'refused') THEN NULL
            WHEN e.result = 'record' THEN 'its result needs a named type'
            WHEN e.arguments ~ '(^|, )VARIADIC ' OR e.argument_types::text ~ '[{,]any'
                THEN 'its arguments are variadic or polymorphic' END) p (problem)
        WHERE e.kind <> 'type' AND problem IS NOT NULL ORDER BY 1);
BEGIN
    IF cardinality(problems) > 0 THEN
        RAISE EXCEPTION 'the shards offer what this router cannot route'
            USING ERRCODE = 'RG003', DETAIL = array_to_string(problems, E'\n'),
                HINT = 'Use the game_rules_cluster that came with the shards'' extension. '
                    'Routes are listed in its sql/router/routes.sql.';
    END IF;
END
$$;
COMMENT ON PROCEDURE game_rules_router.require_routes IS 'Names every entry that cannot be routed.';
-- Forming a cluster, and telling the router where its shards are.

CREATE OR REPLACE PROCEDURE game_rules_router.refuse_shard(shard integer, problem text)
LANGUAGE plpgsql AS $$
BEGIN
    IF problem IS NOT NULL THEN
        RAISE EXCEPTION 'shard % cannot be used: %', shard, problem USING ERRCODE = 'RG005',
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

    -- The planner would skip calls whose arguments repeat, and only C can tell it not to.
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
