-- What a router asks of its shards.  Its role there has the access level "router".
--
-- The rules, the secret and the switches change on shard 0, and the router copies
-- them from there.  A copy brings a shard up to date whatever it has missed, so
-- it can always be repeated.

CREATE OR REPLACE FUNCTION game_rules_data.shard_state() RETURNS jsonb
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET timezone = 'UTC' SET DateStyle = ISO AS $$
    SELECT coalesce((SELECT to_jsonb(s) FROM game_rules_data.shard s), '{}') || jsonb_build_object(
        'database',
            ARRAY[current_database(), current_setting('port'), pg_postmaster_start_time()::text],
        'writable', NOT current_setting('transaction_read_only')::boolean AND NOT EXISTS (
            SELECT FROM pg_subscription_rel WHERE srrelid = 'game_rules_data.characters'::regclass),
        'has_characters', EXISTS (SELECT FROM game_rules_data.characters),
        'newest_version', (SELECT coalesce(max(version), 0) FROM game_rules_data.rule_versions),
        'rules', (
            SELECT string_agg(
                format('version %s (%s)', version, left(checksum, 12))
                    || CASE status WHEN 'scheduled' THEN ' from ' || effective_at ELSE '' END,
                ', ' ORDER BY version)
            FROM game_rules.rule_versions WHERE status IN ('live', 'scheduled')),
        'generation', (SELECT max(generation) FROM game_rules.secrets),
        'secret', (
            SELECT format('generation %s (%s)', generation, left(sha256, 12))
            FROM game_rules.secrets WHERE retired_at IS NULL),
        'disabled actions', (
            SELECT string_agg(action, ', ' ORDER BY action) FROM game_rules_data.disabled_actions))
$$;
COMMENT ON FUNCTION game_rules_data.shard_state IS
    'Which shard this is, and a summary of all that should be the same on every shard.';

CREATE OR REPLACE FUNCTION game_rules_data.join_cluster(
    cluster uuid, shard integer, shards integer, complete boolean)
RETURNS boolean LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    INSERT INTO game_rules_data.shard AS s VALUES ($1, $2, $3, $4, false)
    ON CONFLICT ((true)) DO UPDATE SET complete = s.complete OR $4, router_passes_null = false
    WHERE (s.cluster, s.shard, s.shards) = ($1, $2, $3)
    RETURNING true
$$;
COMMENT ON FUNCTION game_rules_data.join_cluster IS
    'Makes this database a shard. NULL if it is already another.';

CREATE OR REPLACE FUNCTION game_rules_data.shared_state(after_version integer) RETURNS jsonb
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT jsonb_build_object(
        'live', game_rules_data.version_at(game_rules_data.clock()),
        'versions', ARRAY(SELECT v FROM game_rules_data.rule_versions v WHERE version > after_version),
        'cancelled', ARRAY(SELECT v FROM game_rules.rule_versions v WHERE status = 'cancelled'),
        'secrets', ARRAY(SELECT s FROM game_rules_data.open_secrets s),
        'disabled', ARRAY(SELECT d FROM game_rules_data.disabled_actions d))
$$;
COMMENT ON FUNCTION game_rules_data.shared_state IS
    'What shard 0 sends to a shard that has the rules up to this version, the secrets included.';

CREATE OR REPLACE FUNCTION game_rules_data.accept_rules(state jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    sent game_rules_data.rule_versions;
BEGIN
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;

    -- A version that has taken effect here stays, since players have met it.
    UPDATE game_rules_data.rule_versions v
    SET cancelled_at = c.cancelled_at, cancelled_by = c.cancelled_by
    FROM jsonb_populate_recordset(NULL::game_rules.rule_versions, state -> 'cancelled') c
    WHERE (v.version, v.checksum) = (c.version, c.checksum) AND v.cancelled_at IS NULL
        AND v.version > game_rules_data.version_at(game_rules_data.clock());

    -- Only such a version, or one published here by hand, can have keys that shard 0 lacks.
    FOR sent IN
        SELECT *
        FROM jsonb_populate_recordset(NULL::game_rules_data.rule_versions, state -> 'versions') v
        WHERE v.version >= (state -> 'live')::integer AND v.cancelled_at IS NULL
            AND v.version > game_rules_data.last_version()
    LOOP
        IF game_rules_data.carry_forward(sent.document) <> sent.document THEN
            PERFORM game_rules_data.refuse('lacks_held_keys',
                'version %s{version} lacks keys that players may hold from version %s of this shard',
                'Add them to the draft, retired, and publish again.', sent.version, game_rules_data.last_version());
        END IF;
    END LOOP;

    FOR sent IN
        INSERT INTO game_rules_data.rule_versions (version, effective_at, scheduled, published_at,
            published_by, note, checksum, cancelled_at, cancelled_by, document, pity_links, edits)
        SELECT version, effective_at, scheduled, published_at, published_by, note, checksum,
            cancelled_at, cancelled_by, document, pity_links, edits
        FROM jsonb_populate_recordset(NULL::game_rules_data.rule_versions, state -> 'versions')
        ON CONFLICT DO NOTHING RETURNING *
    LOOP
        PERFORM game_rules_data.store_parts(sent.checksum, sent.document);
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.accept_rules IS
    'Stores shard 0''s versions under their own numbers, and its cancellations if they are in time.';

CREATE OR REPLACE FUNCTION game_rules_data.accept_shared_state(state jsonb) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    sent game_rules_data.secrets;
BEGIN
    PERFORM game_rules_data.accept_rules(state);

    FOR sent IN
        SELECT * FROM jsonb_populate_recordset(NULL::game_rules_data.secrets, state -> 'secrets') s
        WHERE s.generation > ALL (SELECT generation FROM game_rules_data.secrets)
        ORDER BY s.generation
    LOOP
        UPDATE game_rules_data.secrets SET retired_at = game_rules_data.clock() WHERE retired_at IS NULL;
        PERFORM game_rules_data.store_secret(sent.generation, sent.secret, sent.created_at);
    END LOOP;

    DELETE FROM game_rules_data.disabled_actions;
    INSERT INTO game_rules_data.disabled_actions
    SELECT * FROM jsonb_populate_recordset(NULL::game_rules_data.disabled_actions, state -> 'disabled');
END
$$;
COMMENT ON FUNCTION game_rules_data.accept_shared_state IS 'Catches up with shard 0.';

-- The three changes below are made on shard 0.  Each knows a repeat, which comes when the
-- first call could not reach every shard.  An author is the role that called the router.

CREATE OR REPLACE FUNCTION game_rules_data.lock_versions(OUT newest integer, OUT standing integer[])
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM game_rules_data.lock_draft();
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    SELECT coalesce(max(version), 0), array_agg(version) FILTER (WHERE cancelled_at IS NULL)
    INTO newest, standing FROM game_rules_data.rule_versions;
END
$$;
COMMENT ON FUNCTION game_rules_data.lock_versions IS
    'Keeps out other designers, and returns the highest version and those that are not cancelled.';

CREATE OR REPLACE FUNCTION game_rules_data.name_author(author text, newest integer, standing integer[])
RETURNS void LANGUAGE sql AS $$
    UPDATE game_rules_data.rule_versions SET published_by = author WHERE version > newest;
    UPDATE game_rules_data.rule_versions SET cancelled_by = author
    WHERE version = ANY (standing) AND cancelled_at IS NOT NULL;
$$;
COMMENT ON FUNCTION game_rules_data.name_author IS
    'Records who has published and cancelled versions since lock_versions().';

CREATE OR REPLACE FUNCTION game_rules_data.publish_once(
    author text, revert_to integer, note text, effective_at timestamptz)
RETURNS integer LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    moment timestamptz := game_rules_data.given(effective_at, 'effective_at');
    newest game_rules_data.rule_versions;
    published integer;
BEGIN
    SELECT * INTO newest FROM game_rules_data.rule_versions ORDER BY version DESC LIMIT 1;
    IF newest.cancelled_at IS NULL
        AND (newest.note = note OR note IS NULL AND revert_to IS NOT NULL)
        AND coalesce(newest.effective_at = moment, NOT newest.scheduled)
        AND newest.document = game_rules_data.carry_forward(CASE WHEN revert_to IS NULL
            THEN game_rules_data.draft_document() ELSE game_rules_data.version_document(revert_to) END)
    THEN
        RETURN newest.version;
    END IF;

    published := CASE WHEN revert_to IS NULL THEN game_rules.publish_rules(note, effective_at)
        ELSE game_rules.revert_rules(revert_to, note, effective_at) END;
    UPDATE game_rules_data.rule_versions SET published_by = author WHERE version = published;
    RETURN published;
END
$$;
COMMENT ON FUNCTION game_rules_data.publish_once IS
    'Publishes the draft or reverts, unless the newest version has these rules, note and time.';

CREATE OR REPLACE FUNCTION game_rules_data.cancel_once(author text, version integer) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    newest integer;
    standing integer[];
BEGIN
    SELECT * INTO newest, standing FROM game_rules_data.lock_versions();
    IF (game_rules_data.require_version(version)).cancelled_at IS NULL THEN
        PERFORM game_rules.cancel_rules(version);
        PERFORM game_rules_data.name_author(author, newest, standing);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.cancel_once IS 'Cancels a version, unless that has been done.';

CREATE OR REPLACE FUNCTION game_rules_data.rotate_once(secret bytea) RETURNS integer
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT CASE WHEN s.secret = $1 THEN s.generation ELSE game_rules_data.replace_secret($1) END
    FROM game_rules_data.open_secrets s WHERE s.retired_at IS NULL
$$;
COMMENT ON FUNCTION game_rules_data.rotate_once IS 'Rotates the secret, unless this one is in use.';

CALL game_rules_data.expose('router', 'shard_state', 'join_cluster', 'shared_state',
    'accept_shared_state', 'publish_once', 'cancel_once', 'rotate_once', 'normal_score');
