CREATE TYPE game_rules.history_entry AS (
    seq bigint, recorded_at timestamptz, action text, details text);
COMMENT ON TYPE game_rules.history_entry IS 'A journal entry in words, narrow enough for psql.';

CREATE TYPE game_rules.discrepancy AS (
    character_id text, mode text, kind text, key text, expected text, actual text);
COMMENT ON TYPE game_rules.discrepancy IS
    'Something that a character has (actual) which its journal does not add up to (expected).';
