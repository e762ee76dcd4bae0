-- Starting a game: the shipped one, or one's own.

CREATE OR REPLACE FUNCTION game_rules_data.random_secret() RETURNS bytea
LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'gr_random_secret';
COMMENT ON FUNCTION game_rules_data.random_secret IS 'A new secret from the strong random source.';

CREATE OR REPLACE FUNCTION game_rules_data.new_secret(secret bytea) RETURNS bytea
LANGUAGE plpgsql AS $$
BEGIN
    IF length(secret) = 0 THEN
        PERFORM game_rules_data.refuse('invalid_argument', '%s{argument} must not be empty',
            'Pass 32 random bytes, or NULL to have them made.', 'secret');
    END IF;
    -- HMAC's key for a longer secret would be that secret's SHA-256, which is public.
    PERFORM game_rules_data.check_quota(length(secret), @MAX_SECRET_BYTES@, 'bytes in secret');
    RETURN coalesce(secret, game_rules_data.random_secret());
END
$$;
COMMENT ON FUNCTION game_rules_data.new_secret IS 'The given secret, checked, or else a random one.';

CREATE OR REPLACE FUNCTION game_rules_data.store_secret(
    generation integer, secret bytea, created_at timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    stored_key bytea := (SELECT key FROM game_rules_data.secret_seal);
    seal_key bytea := coalesce(stored_key, game_rules_data.random_secret());
    new_salt bytea := game_rules_data.random_secret();
BEGIN
    INSERT INTO game_rules_data.secrets (generation, secret, created_at, salt)
    VALUES ($1, game_rules_data.seal($2, seal_key, new_salt), $3, new_salt)
    ON CONFLICT DO NOTHING;
    IF FOUND AND stored_key IS NULL THEN
        INSERT INTO game_rules_data.secret_seal VALUES (seal_key);
    END IF;
    RETURN FOUND;
END
$$;
COMMENT ON FUNCTION game_rules_data.store_secret IS
    'Seals a secret and stores it. Returns false if its generation is taken.';

CREATE OR REPLACE FUNCTION game_rules_data.store_first_secret(secret bytea) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    IF game_rules_data.store_secret(1, game_rules_data.new_secret($1), game_rules_data.clock()) THEN
        RETURN true;
    ELSIF $1 NOT IN (SELECT s.secret FROM game_rules_data.open_secrets s) THEN
        PERFORM game_rules_data.refuse('already_initialized',
            'game_rules is already initialized, with another secret',
            'To change it, use game_rules.rotate_secret().');
    END IF;
    RETURN false;
END
$$;
COMMENT ON FUNCTION game_rules_data.store_first_secret IS 'Returns false if there is one already.';

CREATE OR REPLACE FUNCTION game_rules.init_empty(secret bytea DEFAULT NULL) RETURNS integer
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.store_first_secret(secret);
    SELECT game_rules_data.version_at(game_rules_data.clock());
$$;
COMMENT ON FUNCTION game_rules.init_empty IS
    'Starts a game of your own: stores the secret (a random one by default), and leaves the draft '
    'as it is. Harmless a second time. Returns the live version, which is 0 until you publish.';

CREATE OR REPLACE FUNCTION game_rules.init(secret bytea DEFAULT NULL) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    shipped record;
BEGIN
    IF NOT game_rules_data.store_first_secret(secret) THEN
        RETURN game_rules_data.version_at(game_rules_data.clock());
    END IF;

    FOR shipped IN SELECT * FROM game_rules_data.shipped_sheets LOOP
        EXECUTE format(
            'INSERT INTO game_rules_draft.%1$I
            SELECT * FROM jsonb_populate_recordset(NULL::game_rules_draft.%1$I, $1)
            WHERE NOT EXISTS (SELECT FROM game_rules_draft.%1$I)', shipped.sheet)
        USING shipped.rows;
    END LOOP;
    RETURN game_rules_data.publish(game_rules_data.draft_document(), 'The first rules', NULL);
END
$$;
COMMENT ON FUNCTION game_rules.init IS
    'Stores the secret (a random one by default), fills each empty draft table with the default '
    'rules, and publishes them. Harmless a second time. Returns the live version.';

CALL game_rules_data.expose('operator', 'init', 'init_empty');
