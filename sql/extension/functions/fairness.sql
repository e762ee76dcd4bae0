-- The secret's life, and checking what it rolled.

-- The subject loot:chest has the kind loot and the key chest.  Only a chance has success, and
-- perhaps a level.  A pick has picked, and so does a loot entry's chance, whether or not it hit.
CREATE OR REPLACE FUNCTION game_rules_data.entry_rolls(body bytea)
RETURNS TABLE (
    secret_tag bytea, subject text, subject_kind text, subject_key text, purpose text,
    attempt bigint, range bigint, draw bigint, chance numeric, success boolean, level bigint,
    picked text)
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20 ROWS 2 AS 'MODULE_PATHNAME', 'gr_entry_rolls';
COMMENT ON FUNCTION game_rules_data.entry_rolls IS 'The rolls in a journal entry''s packed body.';

-- An argument named character_id would say that it reads that character, as it does not.
CREATE OR REPLACE FUNCTION game_rules.compute_draw(
    secret bytea, id text, mode text, subject text, purpose text, attempt bigint,
    range bigint)
RETURNS bigint LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_compute_draw';
COMMENT ON FUNCTION game_rules.compute_draw IS
    'The draw, from 0 to range - 1, that a secret gives the character with this id.';

CREATE OR REPLACE FUNCTION game_rules_data.replace_secret(secret bytea) RETURNS integer
LANGUAGE plpgsql AS $$
DECLARE
    fresh bytea := game_rules_data.new_secret(secret);
    moment timestamptz;
    retired integer;
BEGIN
    PERFORM game_rules_data.require_initialized();
    LOCK TABLE game_rules_data.secrets IN SHARE ROW EXCLUSIVE MODE;

    -- HMAC pads its key with zeros, and an entry tells secrets apart by four bytes of their hash.
    IF EXISTS (
        SELECT FROM game_rules_data.open_secrets s
        WHERE rtrim(s.secret, decode('00', 'hex')) = rtrim(fresh, decode('00', 'hex'))
            OR substr(sha256(s.secret), 1, 4) = substr(sha256(fresh), 1, 4))
    THEN
        PERFORM game_rules_data.refuse('secret_used', 'that secret has been used before',
            'Pass a new one, or NULL to have one made.');
    END IF;

    moment := game_rules_data.clock();
    UPDATE game_rules_data.secrets SET retired_at = moment WHERE retired_at IS NULL
    RETURNING generation INTO STRICT retired;
    PERFORM game_rules_data.store_secret(retired + 1, fresh, moment);
    RETURN retired + 1;
END
$$;
COMMENT ON FUNCTION game_rules_data.replace_secret IS 'Rotates the secret of this database alone.';

CREATE OR REPLACE FUNCTION game_rules.rotate_secret(secret bytea DEFAULT NULL) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF EXISTS (TABLE game_rules_data.shard) THEN
        PERFORM game_rules_data.refuse('router_only', 'a shard cannot have a secret of its own',
            'Call game_rules.rotate_secret() on the router.');
    END IF;
    RETURN game_rules_data.replace_secret(secret);
END
$$;
COMMENT ON FUNCTION game_rules.rotate_secret IS
    'Retires the secret for good in favour of a new one, random by default. Returns its generation.';

CREATE OR REPLACE FUNCTION game_rules_data.retired_secret(generation integer) RETURNS bytea
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    stored game_rules_data.open_secrets;
BEGIN
    PERFORM game_rules_data.require(generation, 'generation');
    PERFORM game_rules_data.require_initialized();
    SELECT * INTO stored FROM game_rules_data.open_secrets s
    WHERE s.generation = retired_secret.generation;
    IF NOT FOUND THEN
        PERFORM game_rules_data.refuse('no_such_secret', 'there is no secret of generation %s{generation}',
            'The view game_rules.secrets lists them.', generation);
    END IF;

    -- Else a rotation that is then rolled back would give away the secret in use.
    IF stored.retired_at IS NULL OR EXISTS (
        SELECT FROM pg_locks
        WHERE pid = pg_backend_pid() AND relation = 'game_rules_data.secrets'::regclass
            AND mode = 'ShareRowExclusiveLock')
    THEN
        PERFORM game_rules_data.refuse('secret_in_use',
            'the secret of generation %s{generation} may still be in use',
            'Call game_rules.rotate_secret(), and commit, first.', generation);
    END IF;
    RETURN stored.secret;
END
$$;
COMMENT ON FUNCTION game_rules_data.retired_secret IS 'A secret that this database has retired.';

-- A router of 0.2.0 or before calls this on shard 0, once it has asked the other shards.
CREATE OR REPLACE FUNCTION game_rules.reveal_secret(generation integer) RETURNS bytea
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF EXISTS (SELECT FROM game_rules_data.shard WHERE shard <> 0 OR NOT router_passes_null) THEN
        PERFORM game_rules_data.refuse('router_only', 'another shard may still use that secret',
            'Call game_rules.reveal_secret() on the router.');
    END IF;
    RETURN game_rules_data.retired_secret(generation);
END
$$;
COMMENT ON FUNCTION game_rules.reveal_secret IS
    'A retired secret, to publish so that players can check their rolls.';

CREATE OR REPLACE FUNCTION game_rules.verify_roll(character_id text, seq bigint)
RETURNS SETOF game_rules.roll_check
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id text COLLATE "C" := character_id;
    entry record;
BEGIN
    PERFORM game_rules_data.require_character(id);
    PERFORM game_rules_data.require(seq, 'seq');
    SELECT j.mode, j.body INTO entry FROM game_rules_data.journal j
    WHERE j.character_id = id AND j.seq = verify_roll.seq;
    IF NOT FOUND THEN
        PERFORM game_rules_data.refuse('no_such_entry',
            'character "%s{character_id}" has no journal entry %s{seq}%s',
            'game_rules.history() lists the entries that have not been pruned.', id, seq, concat((
                SELECT ', since it has been pruned' FROM game_rules_data.pruned_journals p
                WHERE p.character_id = id AND verify_roll.seq BETWEEN 1 AND p.seq)));
    END IF;

    RETURN QUERY
    SELECT s.generation, r.subject, r.purpose, r.attempt, r.range, r.draw,
        r.draw = game_rules.compute_draw(
            s.secret, id, entry.mode, r.subject, r.purpose, r.attempt, r.range)
    FROM game_rules_data.entry_rolls(entry.body) WITH ORDINALITY r
    LEFT JOIN game_rules_data.open_secrets s ON substr(sha256(s.secret), 1, 4) = r.secret_tag
    ORDER BY r.ordinality;
END
$$;
COMMENT ON FUNCTION game_rules.verify_roll IS
    'Computes each draw of a journal entry again, with the secret of its time, which stays hidden.';

CALL game_rules_data.expose('public', 'compute_draw');
CALL game_rules_data.expose('support', 'verify_roll');
CALL game_rules_data.expose('operator', 'rotate_secret', 'reveal_secret');
CALL game_rules_data.expose('router', 'retired_secret');
