ALTER TABLE game_rules_data.items ADD COLUMN serial bigint;
