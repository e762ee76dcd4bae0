-- A shard's part in using a once key only once in a cluster: see sql/router/once_keys.sql.

CREATE OR REPLACE FUNCTION game_rules_data.reserve_keys(digests text[], holder integer) RETURNS jsonb
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    WITH reserved AS (
        INSERT INTO game_rules_data.key_reservations AS r
        SELECT digest, holder, 1 FROM unnest(digests) digest ORDER BY digest COLLATE "C"
        ON CONFLICT (digest) DO UPDATE SET calls = r.calls + (r.shard = holder)::integer
        RETURNING digest, shard)
    SELECT jsonb_object_agg(digest, shard) FROM reserved
$$;
COMMENT ON FUNCTION game_rules_data.reserve_keys IS
    'Reserves keys for a call to a shard, unless another has them. Returns the holder of each.';

CREATE OR REPLACE FUNCTION game_rules_data.release_key(digest text, holder integer) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    UPDATE game_rules_data.key_reservations r SET calls = calls - 1 WHERE r.digest = $1 AND shard = holder;
    DELETE FROM game_rules_data.key_reservations r WHERE r.digest = $1 AND calls = 0;
$$;
COMMENT ON FUNCTION game_rules_data.release_key IS
    'Takes back the reservation of a call that was refused. The last one frees the key.';

CREATE OR REPLACE FUNCTION game_rules_data.used_keys(after_digest text) RETURNS text[]
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT ARRAY(
        SELECT digest FROM game_rules_data.once_keys WHERE digest > after_digest ORDER BY digest LIMIT 10000)
$$;
COMMENT ON FUNCTION game_rules_data.used_keys IS 'A page of the keys that this shard has used, in order.';

CREATE OR REPLACE FUNCTION game_rules_data.keep_keys(digests text[], holder integer) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    INSERT INTO game_rules_data.key_reservations
    SELECT given, holder FROM unnest(digests) given
    WHERE NOT EXISTS (SELECT FROM game_rules_data.key_reservations WHERE digest = given AND calls IS NULL)
    ORDER BY given COLLATE "C"
    ON CONFLICT (digest) DO UPDATE SET shard = holder, calls = NULL
$$;
COMMENT ON FUNCTION game_rules_data.keep_keys IS 'Reserves for good the keys that a shard has used.';

CALL game_rules_data.expose('router', 'reserve_keys', 'release_key', 'used_keys', 'keep_keys');
