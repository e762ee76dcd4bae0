CREATE TYPE game_rules.compensation_batch AS (
    characters integer, entries bigint, returned jsonb, refused jsonb, next_character_id text);
COMMENT ON TYPE game_rules.compensation_batch IS
    'One batch of a compensation: how many characters were paid, for how many entries and with what, '
    'why others were not, and where the next starts.';

CREATE TYPE game_rules.reversal_result AS (
    returned jsonb, not_returned jsonb, taken jsonb, not_taken jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.reversal_result IS
    'What the character got back, and what the other side no longer had. Then what was taken from the '
    'character, and what it no longer had.';

CREATE TYPE game_rules.item_step AS (
    step integer, event text, character_id text, seq bigint, recorded_at timestamptz, action text,
    item_id text, enhancement_level integer);
COMMENT ON TYPE game_rules.item_step IS 'One thing that happened to an item, with its id and level then.';
