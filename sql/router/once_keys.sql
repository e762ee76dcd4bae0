-- Using a once key, such as a store's receipt, only once in the whole cluster.
--
-- A shard lets each key be used once.  So it is enough that only one shard may use it, and the
-- shard that the key's digest hashes to records which.  That names no character, and so an
-- erasure has nothing to find there.
--
-- The reservation comes before the call.  It is taken back only if the shard is known to have
-- refused, since a call whose reply was lost may have paid.

CREATE OR REPLACE FUNCTION game_rules_router.digest_of(key text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT encode(sha256(convert_to(key, 'UTF8')), 'hex')
$$;
COMMENT ON FUNCTION game_rules_router.digest_of IS 'A once key as the shards store it.';

-- What is malformed is left for the shard to refuse.
CREATE OR REPLACE FUNCTION game_rules_router.keys_in_steps(steps jsonb) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    WITH RECURSIVE all_steps (step) AS (
        SELECT jsonb_path_query(steps, 'strict $[*]', silent => true)
        UNION ALL
        SELECT jsonb_path_query(step, 'strict $.roll.* ? (@.type() == "array") [*]', silent => true)
        FROM all_steps)
    SELECT jsonb_object_agg(game_rules_router.digest_of(key), key)
    FROM (SELECT step ->> 'once' FROM all_steps WHERE step ->> 'once' <> '' LIMIT @MAX_STEPS@) keys (key)
$$;
COMMENT ON FUNCTION game_rules_router.keys_in_steps IS 'The once keys of a list of steps, by digest.';

CREATE OR REPLACE FUNCTION game_rules_router.keys_in_export(document jsonb) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_object_agg(digest #>> '{}', NULL)
    FROM jsonb_path_query(document, '$.once_keys[*].digest ? (@ like_regex "^[0-9a-f]{64}$")') digest
$$;
COMMENT ON FUNCTION game_rules_router.keys_in_export IS
    'The digests of the keys that an exported character has used, each with a null for its key.';

-- A reservation that stays behind pays nothing twice, so a failure here must not hide the refusal.
CREATE OR REPLACE PROCEDURE game_rules_router.release_keys(digests text[], holder integer)
LANGUAGE plpgsql AS $$
DECLARE
    digest text;
BEGIN
    FOREACH digest IN ARRAY digests LOOP
        BEGIN
            PERFORM game_rules_router.release_key(game_rules_router.shard_of(digest), digest, holder);
        EXCEPTION WHEN OTHERS THEN
            RAISE WARNING 'a once key stays reserved for shard %', holder
                USING DETAIL = game_rules_router.own_words(SQLERRM);
        END;
    END LOOP;
END
$$;
COMMENT ON PROCEDURE game_rules_router.release_keys IS 'Takes back the reservations of a refused call.';

-- As on one server, an import may bring a key that another character has used.
CREATE OR REPLACE FUNCTION game_rules_router.reserve(keys jsonb, holder integer) RETURNS text[]
LANGUAGE plpgsql AS $$
DECLARE
    reserved text[] := ARRAY[]::text[];
    asked integer;
    digests text[];
    holders jsonb;
    taken text;
BEGIN
    FOR asked, digests IN
        SELECT game_rules_router.shard_of(digest), array_agg(digest)
        FROM jsonb_object_keys(keys) digest GROUP BY 1 ORDER BY 1
    LOOP
        holders := game_rules_router.reserve_keys(asked, digests, holder);
        reserved := reserved || ARRAY(SELECT key FROM jsonb_each(holders) WHERE value::integer = holder);

        SELECT keys ->> key, value::integer INTO taken, asked FROM jsonb_each(holders)
        WHERE value::integer <> holder AND keys ->> key IS NOT NULL;
        CONTINUE WHEN NOT FOUND;
        IF EXISTS (SELECT FROM game_rules_remote.find_once_key(asked, taken)) THEN
            RAISE EXCEPTION 'key "%" has already been used', left(taken, @MAX_ID_BYTES@)
                USING ERRCODE = 'RG014', CONSTRAINT = 'key_used',
                    COLUMN = jsonb_build_object('key', left(taken, @MAX_ID_BYTES@)),
                    HINT = 'game_rules.find_once_key() tells who used it.';
        END IF;
        RAISE EXCEPTION 'key "%" is reserved for a character of shard %', left(taken, @MAX_ID_BYTES@), asked
            USING ERRCODE = 'RG005', CONSTRAINT = 'key_reserved',
                COLUMN = jsonb_build_object('key', left(taken, @MAX_ID_BYTES@), 'shard', asked),
                HINT = 'Send it for the character that it was first sent for.';
    END LOOP;
    RETURN reserved;
EXCEPTION
    -- The shard is yet to be updated.  The setup that follows reserves the keys that were used.
    WHEN undefined_function THEN
        RETURN reserved;
    WHEN OTHERS THEN
        CALL game_rules_router.release_keys(reserved, holder);
        IF game_rules_router.is_outage(SQLSTATE, SQLERRM) THEN
            PERFORM game_rules_router.relay(SQLSTATE, SQLERRM, '', '', asked, NULL);
        END IF;
        RAISE;
END
$$;
COMMENT ON FUNCTION game_rules_router.reserve IS
    'Reserves keys for a call to a shard, or refuses the call. Returns the digests that it reserved.';

CREATE OR REPLACE FUNCTION game_rules_router.with_reservations(e game_rules_router.entry, run text)
RETURNS text LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN keys IS NULL THEN run ELSE format($body$
        DECLARE
            reserved text[] := game_rules_router.reserve(game_rules_router.%s, target);
        BEGIN
            %s
        EXCEPTION WHEN OTHERS THEN
            IF (SQLSTATE LIKE 'RG%%' OR game_rules_router.own_words(SQLERRM) <> SQLERRM)
                AND NOT game_rules_router.is_outage(SQLSTATE, SQLERRM)
            THEN
                CALL game_rules_router.release_keys(reserved, target);
            END IF;
            RAISE;
        END;$body$, keys, run) END
    FROM (VALUES (CASE e.name
        WHEN 'transact' THEN 'keys_in_steps(steps)'
        WHEN 'import_character' THEN 'keys_in_export(document)' END)) k (keys)
$$;
COMMENT ON FUNCTION game_rules_router.with_reservations IS
    'Puts the reservation of an entry''s once keys, if it has any, around the statement that runs it.';

-- For keys that an earlier version used, and reservations that a restore has lost.
CREATE OR REPLACE PROCEDURE game_rules_router.reserve_used_keys()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET client_min_messages = warning AS $$
DECLARE
    page text[];
BEGIN
    FOR holder IN 0 .. game_rules_router.shard_count() - 1 LOOP
        page := ARRAY[''];
        LOOP
            page := game_rules_router.used_keys(holder, page[cardinality(page)]);
            EXIT WHEN cardinality(page) = 0;
            PERFORM game_rules_router.keep_keys(home, array_agg(digest), holder)
            FROM unnest(page) digest, game_rules_router.shard_of(digest) home GROUP BY home;
        END LOOP;
    END LOOP;
EXCEPTION WHEN undefined_function THEN
    NULL; -- the shards are yet to be updated
END
$$;
COMMENT ON PROCEDURE game_rules_router.reserve_used_keys IS
    'Reserves every key that a shard has used for that shard.';
