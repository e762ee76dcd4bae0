CREATE TABLE game_rules_data.import_parts (
    number bigint,
    character_id text COLLATE "C",
    document text NOT NULL,
    PRIMARY KEY (character_id, number)
);
COMMENT ON TABLE game_rules_data.import_parts IS
    'The parts of exported characters that wait for their last part.';
