CREATE TYPE game_rules.switch_result AS (old_mode text, new_mode text, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.switch_result IS 'The mode that was left, and the one that is active now.';

CREATE TYPE game_rules.mode_access AS (mode text, unlocked boolean, active boolean, name text);
COMMENT ON TYPE game_rules.mode_access IS 'A mode, as it stands for one character.';

CREATE TYPE game_rules.content_row AS (
    kind text, key text, name text, lore text, zone text, retired boolean);
COMMENT ON TYPE game_rules.content_row IS 'One piece of a mode''s content.';

CREATE TYPE game_rules.income_result AS (income bigint, balance bigint, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.income_result IS 'The income collected, and the currency held afterwards.';

CREATE TYPE game_rules.hire_result AS (owned bigint, cost jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.hire_result IS 'How many of the adventurer the party has now, and the cost.';

CREATE TYPE game_rules.hire_terms AS (
    cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text);
COMMENT ON TYPE game_rules.hire_terms IS
    'The terms of a hire. It goes ahead if eligible and nothing is missing.';

CREATE TYPE game_rules.cost_result AS (cost jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.cost_result IS 'What was paid.';

CREATE TYPE game_rules.reward_result AS (gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.reward_result IS 'What was gained.';

CREATE TYPE game_rules.timer_result AS (ends_at timestamptz, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.timer_result IS 'When what was started can be finished.';

CREATE TYPE game_rules.quest_result AS (
    quest text, success boolean, chance numeric, gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.quest_result IS 'How a quest ended, and its chance of success.';

CREATE TYPE game_rules.exploration_result AS (area text, gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.exploration_result IS 'What an exploration found.';

CREATE TYPE game_rules.reset_result AS (
    gained jsonb, cleared_resources jsonb, unlocked_modes jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.reset_result IS 'What a reset paid, took and unlocked.';

CREATE TYPE game_rules.reset_terms AS (
    reset text, eligible boolean, reason text, progress bigint, goal bigint, reward jsonb,
    cleared_parts jsonb, cleared_resources jsonb, cleared_items integer, unlocked_modes jsonb,
    rules_version integer, error_code text);
COMMENT ON TYPE game_rules.reset_terms IS
    'What a reset would pay, clear and unlock now. Progress is gold earned, or for apotheosis '
    'transcendence upgrades owned.';

CREATE TYPE game_rules.option AS (
    action text, kind text, key text, name text, zone text, available boolean,
    cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text, reward jsonb, chance numeric, seconds integer, owned bigint,
    progress bigint, goal bigint, details jsonb);
COMMENT ON TYPE game_rules.option IS
    'One step of the adventure. It is available if it is eligible and nothing is missing.';

CREATE TYPE game_rules.adventure_state AS (
    mode text, adventuring boolean, zone text, power bigint, income_per_second numeric,
    income_due bigint, quest text, quest_ends_at timestamptz, exploration text,
    exploration_ends_at timestamptz, as_of timestamptz);
COMMENT ON TYPE game_rules.adventure_state IS
    'Where an adventure stands. The zone is the furthest that is open.';

CREATE TYPE game_rules.lifetime_record AS (mode text, metric text, value bigint);
COMMENT ON TYPE game_rules.lifetime_record IS 'A count that no reset clears.';
