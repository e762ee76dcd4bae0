CREATE TYPE game_rules.active_modifier AS (
    key text, target text, subject text, plus numeric, factor numeric, ends_at timestamptz);
COMMENT ON TYPE game_rules.active_modifier IS
    'A modifier that holds for a character, until its dates end or what it requires expires.';

CREATE TYPE game_rules.cohort_membership AS (experiment text, cohort text);
COMMENT ON TYPE game_rules.cohort_membership IS 'The cohort that a character is in.';

CREATE TYPE game_rules.action_quote AS (
    action text, cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text, remaining integer, available_at timestamptz, reward jsonb, reward_items jsonb,
    loot_table text, xp bigint, stats jsonb, queue text, seconds integer, closes_at timestamptz,
    progress jsonb, modifiers jsonb,
    consumes jsonb);
COMMENT ON TYPE game_rules.action_quote IS
    'An action_option, with what one use gives, when it closes, how near the character is to what '
    'it requires, the keys of the modifiers that apply, and the items that it uses up.';
