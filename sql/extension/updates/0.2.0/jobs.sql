CREATE TYPE game_rules.job AS (
    job_seq bigint, action text, queue text, starts_at timestamptz, ends_at timestamptz, rush_cost jsonb);
COMMENT ON TYPE game_rules.job IS
    'A job that has not been collected. Its times are NULL if no slot will free for it, and it has '
    'a rush_cost only while it runs.';

CREATE TYPE game_rules.queue AS (
    queue text, slots integer, places integer, running integer, waiting integer, finished integer);
COMMENT ON TYPE game_rules.queue IS
    'A queue as one character has it. Its places are for the jobs that run or wait.';

CREATE TYPE game_rules.collect_result AS (
    jobs jsonb, gained jsonb, rolls jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.collect_result IS
    'The jobs that were collected, what they gave together, and what each loot table gave.';

CREATE TYPE game_rules.rush_result AS (cost jsonb, ends_at timestamptz, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.rush_result IS 'What rushing a job cost, and when it now ends.';

CREATE TYPE game_rules.cancel_result AS (returned jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.cancel_result IS 'What a cancelled job gave back.';
