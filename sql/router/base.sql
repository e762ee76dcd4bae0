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
            USING ERRCODE = 'RG005', CONSTRAINT = 'unusable_database',
                HINT = 'Give the router a database of its own.';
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

-- A router needs the extension's library for this, and for run_batch(): see src/pg/planner.c.
CREATE OR REPLACE FUNCTION game_rules_data.never_memoize(internal) RETURNS internal
LANGUAGE c IMMUTABLE STRICT AS '$libdir/game_rules', 'gr_never_memoize';
COMMENT ON FUNCTION game_rules_data.never_memoize IS
    'A planner support function: calls are made as they are written, or the statement is refused.';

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
            USING ERRCODE = 'RG001', CONSTRAINT = 'router_not_set_up',
                DETAIL = 'No setup of it has succeeded.', HINT = 'Run game_rules_cluster setup.';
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
                left(first_id, @MAX_ID_BYTES@), left(id, @MAX_ID_BYTES@), common, shard
                USING ERRCODE = 'RG005', CONSTRAINT = 'different_shards', COLUMN = jsonb_build_object(
                        'character_id', left(first_id, @MAX_ID_BYTES@), 'other_character_id', left(id, @MAX_ID_BYTES@)),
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

-- A call was never sent if no connection could be made, and a read-only shard has refused it.
CREATE OR REPLACE FUNCTION game_rules_router.may_have_run(code text, message text) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT code <> '25006' AND message !~ '^PL/Proxy function [^ ]+ [[].*[]] PQconnect(Start|Poll): '
$$;
COMMENT ON FUNCTION game_rules_router.may_have_run IS 'Can a call that met this outage have committed?';

CREATE OR REPLACE FUNCTION game_rules_router.own_words(message text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT regexp_replace(message,
        '^(?:(?:PL/Proxy function )?game_rules_[^ ]+[(][0-9]+[)]: (?:[[][^]]*[]] REMOTE [^ :]+: )?'
        '|Remote (?:detail|hint): )', '')
$$;
COMMENT ON FUNCTION game_rules_router.own_words IS 'Part of an error, without PL/Proxy''s prefix.';

-- generate() copies a few checks of arguments from shard 0, and they call this.
CREATE OR REPLACE FUNCTION game_rules_data.refuse(reason text, message text, hint text, VARIADIC text[])
RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    parts text[] := string_to_array(
        format(regexp_replace(message || chr(2) || hint, '[{][a-z_]+[}]', '', 'g'), VARIADIC $4), chr(2));
BEGIN
    RAISE USING MESSAGE = parts[1], HINT = parts[cardinality(parts)], CONSTRAINT = reason,
        ERRCODE = (SELECT r.sqlstate FROM game_rules.refusal_reasons r WHERE r.reason = refuse.reason);
END
$$;
COMMENT ON FUNCTION game_rules_data.refuse IS 'Stands in for the extension''s function of this name.';

CREATE OR REPLACE FUNCTION game_rules_router.relay(
    code text, message text, detail text, hint text, shard integer, outage_hint text)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF game_rules_router.is_outage(code, message) AND game_rules_router.own_words(message) <> message
    THEN
        RAISE EXCEPTION '% is not available', coalesce('shard ' || shard, 'a shard')
            USING ERRCODE = '08006', DETAIL = game_rules_router.own_words(message),
                CONSTRAINT = CASE WHEN outage_hint IS NULL THEN 'shard_away' ELSE 'outcome_unknown' END,
                COLUMN = jsonb_strip_nulls(jsonb_build_object('shard', shard)),
                HINT = concat(CASE WHEN code = '25006' OR message ~ 'not currently accepting connections'
                    THEN 'If it has been moved, this router needs game_rules_cluster setup with the new '
                        'list of shards. ' END,
                    coalesce(outage_hint, 'Nothing was changed. Repeat the call when the shard is back.'));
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
    'Raises a shard''s error as the shard did, and any failure to reach one as 08006. It takes an '
    'outage_hint only if the call may have changed something.';

-- grant_access() and its kin are copied from shard 0, and find here what they use there.

CREATE TABLE IF NOT EXISTS game_rules_data.role_levels (
    role name,
    level text,
    PRIMARY KEY (role, level)
);
COMMENT ON TABLE game_rules_data.role_levels IS 'The access levels given on this router.';

CREATE TABLE IF NOT EXISTS game_rules_data.role_ids (role name PRIMARY KEY, id regrole NOT NULL);
COMMENT ON TABLE game_rules_data.role_ids IS 'The role that each name in role_levels stands for.';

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
