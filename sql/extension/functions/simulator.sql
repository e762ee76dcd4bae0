-- This reads no table, and so needs no more rights than its caller has.
CREATE OR REPLACE FUNCTION game_rules.simulate_players(
    plan jsonb, rules jsonb, players integer DEFAULT 100, days integer DEFAULT 30,
    seed bigint DEFAULT 0, first_player integer DEFAULT 1)
RETURNS SETOF game_rules.simulated_amounts
LANGUAGE c STABLE SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_simulate_players';
COMMENT ON FUNCTION game_rules.simulate_players IS
    'As simulate(), under a document of export_rules(), with each player''s own amount. Ranges of '
    'players can run on several connections.';

CREATE OR REPLACE FUNCTION game_rules.simulate(
    plan jsonb, players integer DEFAULT 100, days integer DEFAULT 30, seed bigint DEFAULT 0,
    draft boolean DEFAULT true)
RETURNS SETOF game_rules.simulated_spread
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT s.day, s.measure, s.key, spread.mean, spread.p[1], spread.p[2], spread.p[3]
    FROM game_rules.simulate_players(plan,
            CASE WHEN draft IS NOT FALSE
                THEN game_rules_data.carry_forward(game_rules_data.draft_document())
                ELSE game_rules_data.version_document(
                    game_rules_data.version_at(game_rules_data.clock())) END,
            players, days, seed) s,
        LATERAL (
            SELECT trim_scale(round(avg(amount), 6)) AS mean,
                percentile_disc('{0.1, 0.5, 0.9}'::float8[]) WITHIN GROUP (ORDER BY amount) AS p
            FROM (SELECT unnest(s.amounts)) each (amount)) spread
$$;
COMMENT ON FUNCTION game_rules.simulate IS
    'Plays up to @MAX_SIMULATED_PLAYERS@ characters in memory for up to @MAX_SIMULATED_DAYS@ days, under the draft or the '
    'live rules, and gives the mean and the percentiles of each measure on each day.';

CALL game_rules_data.expose('designer', 'simulate', 'simulate_players');
