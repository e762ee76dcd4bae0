COMMENT ON TYPE game_rules.loot_wait IS 'The uses of a loot table until an outcome first comes.';

CREATE TYPE game_rules.loot_amount AS (
    rules_version integer, kind text, subject text, outcome text, name text, rarity text,
    min_amount bigint, max_amount bigint, mean_amount numeric);
COMMENT ON TYPE game_rules.loot_amount IS
    'How much of an outcome one use of a loot table gives: its bounds if there is any, and the '
    'mean of all uses.';
