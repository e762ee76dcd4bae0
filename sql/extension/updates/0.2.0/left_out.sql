ALTER TABLE game_rules_data.shard ADD COLUMN router_passes_null boolean NOT NULL DEFAULT true;
