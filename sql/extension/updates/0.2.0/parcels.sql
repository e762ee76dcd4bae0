ALTER TABLE game_rules_data.parcels ADD COLUMN linked_seq bigint;
