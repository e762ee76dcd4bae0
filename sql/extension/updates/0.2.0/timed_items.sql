ALTER TABLE game_rules_data.items ADD COLUMN lasts_seconds bigint, ADD COLUMN expires_at timestamptz;
