CREATE TYPE game_rules.loot_chance AS (
    loot_table text, position integer, outcome text, name text, rarity text, nested boolean,
    min_amount bigint, max_amount bigint, chance numeric, misses bigint, remaining bigint,
    rules_version integer);
COMMENT ON TYPE game_rules.loot_chance IS
    'The chance that a character''s next roll hits an entry, with its misses or what is left of '
    'it in a box.';

CREATE TYPE game_rules.loot_wait AS (
    mean numeric, p50 numeric, p90 numeric, p99 numeric, at_most bigint);
COMMENT ON TYPE game_rules.loot_wait IS 'The uses of a loot table until an outcome first comes.';

CREATE TYPE game_rules.loot_amount AS (
    rules_version integer, kind text, subject text, outcome text, name text, rarity text,
    min_amount bigint, max_amount bigint, mean_amount numeric);
COMMENT ON TYPE game_rules.loot_amount IS
    'How much of an outcome one use of a loot table gives: its bounds if there is any, and the '
    'mean of all uses.';

CREATE TYPE game_rules.loot_attempt AS (
    attempt integer, seq bigint, loot_table text, chance numeric, draw numeric, picked text,
    success boolean, run_chance numeric, odds text, reversed_by bigint);
COMMENT ON TYPE game_rules.loot_attempt IS
    'A try for an entry of a loot table, the chance of missing all so far, and the entry of the '
    'journal that refunded it, if any.';
