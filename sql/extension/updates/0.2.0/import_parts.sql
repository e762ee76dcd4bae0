CREATE TABLE game_rules_data.import_parts (
    number bigint,
    character_id text COLLATE "C",
    document text NOT NULL,
    PRIMARY KEY (character_id, number)
);
COMMENT ON TABLE game_rules_data.import_parts IS
    'The parts of exported characters that wait for their last part.';

CREATE TYPE game_rules.character_part AS (number integer, document jsonb);
COMMENT ON TYPE game_rules.character_part IS 'One part of an exported character. They count from 1.';
