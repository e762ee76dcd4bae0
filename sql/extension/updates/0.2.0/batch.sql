CREATE TYPE game_rules.batch_result AS (call_number integer, result jsonb, changed jsonb, error jsonb);
COMMENT ON TYPE game_rules.batch_result IS
    'One call of a batch, counted from 1: its result and what it changed, or else why it was refused.';
