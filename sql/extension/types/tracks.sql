CREATE TYPE game_rules.track AS (
    track text, amount bigint, level integer, next_amount bigint, claimable bigint, expires_at timestamptz);
COMMENT ON TYPE game_rules.track IS
    'Where a character is on a track, and how many milestones it can claim there.';

CREATE TYPE game_rules.milestone AS (
    level integer, lane text, amount bigint, state text, claimable bigint, automatic boolean,
    reward jsonb, reward_items jsonb, stats jsonb, progress jsonb);
COMMENT ON TYPE game_rules.milestone IS
    'A milestone, whose state is ahead, locked, claimable or claimed. It can be claimed more than '
    'once if earlier lives of the track left it unclaimed.';

CREATE TYPE game_rules.milestones_result AS (milestones jsonb, gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.milestones_result IS 'The milestones that were paid, and what they gave.';
