CREATE TYPE game_rules.odds AS (
    rules_version integer, kind text, subject text, level integer, failures integer, outcome text,
    name text, rarity text, min_amount bigint, max_amount bigint, rolls integer, chance numeric,
    effective_chance numeric);
COMMENT ON TYPE game_rules.odds IS
    'An outcome: its chance on one roll, and in effect, given pity or the number of rolls.';

CREATE TYPE game_rules.observation AS (
    kind text, subject text, level integer, outcome text, published numeric, trials bigint,
    hits bigint, observed numeric, low numeric, high numeric, consistent boolean);
COMMENT ON TYPE game_rules.observation IS
    'How often an outcome came, and whether its published chance lies between low and high.';

CREATE TYPE game_rules.forecast AS (
    measure text, resource text, mean numeric, p50 numeric, p90 numeric, p99 numeric);
COMMENT ON TYPE game_rules.forecast IS
    'The attempts, the cost in one resource or the items_destroyed of a climb up a ladder.';

CREATE TYPE game_rules_data.odds_count AS (
    kind text, subject text, level integer, outcome text, published numeric, trials bigint,
    hits bigint);
COMMENT ON TYPE game_rules_data.odds_count IS 'An observation before its confidence interval.';
