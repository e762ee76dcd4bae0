CREATE TABLE game_rules_data.shard (
    cluster uuid NOT NULL,
    shard integer NOT NULL,
    shards integer NOT NULL,
    -- Set on shard 0 once all have joined.  From then on, no empty database can stand in for one.
    complete boolean NOT NULL,
    -- From an update or a restore of 0.2.0 until the next setup: see src/store/old_router.c.
    router_passes_null boolean NOT NULL DEFAULT true
);
CREATE UNIQUE INDEX shard_one_row ON game_rules_data.shard ((true));

-- A logical subscriber needs a key to find the row by, once its table has gained a column.
CREATE UNIQUE INDEX shard_identity ON game_rules_data.shard (shard);
ALTER TABLE game_rules_data.shard REPLICA IDENTITY USING INDEX shard_identity;
COMMENT ON TABLE game_rules_data.shard IS 'This database''s place in a cluster, if it is in one.';
