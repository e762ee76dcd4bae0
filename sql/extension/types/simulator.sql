CREATE TYPE game_rules.simulated_amounts AS (day integer, measure text, key text, amounts bigint[]);
COMMENT ON TYPE game_rules.simulated_amounts IS
    'One measure on one day, counted from 1, with the amount of each player in their order.';

CREATE TYPE game_rules.simulated_spread AS (
    day integer, measure text, key text, mean numeric, p10 bigint, p50 bigint, p90 bigint);
COMMENT ON TYPE game_rules.simulated_spread IS
    'One measure on one day, counted from 1, with the mean and the percentiles of all players.';
