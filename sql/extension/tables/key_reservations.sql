CREATE TABLE game_rules_data.key_reservations (
    digest text COLLATE "C" PRIMARY KEY,
    shard integer NOT NULL,
    -- The calls that may have used the key, or NULL if it is known to be used.
    calls bigint
);
COMMENT ON TABLE game_rules_data.key_reservations IS
    'For each once key that hashes to this shard, the only shard that may use it. Never pruned.';
