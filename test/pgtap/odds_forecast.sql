-- enhancement_forecast.  test/unit/odds.c holds its arithmetic against Markov chains.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();

CREATE FUNCTION forecast(a integer, b integer, ladder text, protect boolean DEFAULT false)
RETURNS text[] RETURN ARRAY(
    SELECT concat_ws(' ', coalesce(resource, measure), mean, p50, p90, p99)
    FROM game_rules.enhancement_forecast(a, b, ladder, protect, draft => true));

SELECT results_eq('SELECT measure, resource, round(mean, 2) FROM game_rules.enhancement_forecast(0, 5)',
    $$VALUES ('attempts', NULL, 11.42), ('cost', 'gold', 298833.33), ('cost', 'legendary_spark', 5),
        ('cost', 'prismatic_essence', 30), ('cost', 'rare_core', 35.83),
        ('cost', 'uncommon_shard', 17.5)$$, '+0 to +5 takes 11.42 attempts and 298,833 gold');

-- 0.8^n falls below 0.5, 0.1 and 0.01 at 4, 11 and 21.
SELECT is((forecast(4, 5, NULL))[:2], '{attempts 5 4 11 21, gold 250000 200000 550000 1050000}',
    'one step has geometric percentiles');
SELECT is(forecast(0, 1, NULL), '{attempts 1 1 1 1, gold 500 500 500 500, uncommon_shard 5 5 5 5}',
    'a certain one has no spread');

CALL draft_ladder('slippery', '1,1 rare_core', '0,10 gold,downgrade,5 gold,0,2');
CALL draft_ladder('cruel', '0.5,1 gold,destroy', '0.5,free,destroy,1 rare_core');
CALL draft_ladder('blocked', '1,free', '0,free', '1,free,downgrade', '0.5,free,downgrade', '0,free,destroy');
CALL draft_ladder('endless', VARIADIC array_fill('0.25,1 gold,downgrade'::text, '{1000}'));
CALL draft_ladder('glacial', '0,free,keep,,0.000000001', '0,free,keep,,0,2147483647');

SELECT is(forecast(1, 2, 'slippery'), '{attempts 5 5 5 5, gold 30 30 30 30, rare_core 2 2 2 2}',
    'downgrades below the start are paid for, and pity ends them');
SELECT is(forecast(1, 2, 'slippery', true), '{attempts 3 3 3 3, gold 45 45 45 45}',
    'protection replaces them with its own cost');

-- One item in four survives, and 0.75^n falls below 0.5, 0.1 and 0.01 at 3, 9 and 17.
SELECT is((forecast(0, 2, 'cruel'))[2:], '{gold 4 3 9 17, items_destroyed 3 2 8 16}',
    'a destroyed item is replaced, and counted');
SELECT is((forecast(0, 2, 'cruel', true))[2:],
    '{gold 2 1 4 7, rare_core 2 1 4 7, items_destroyed 1 0 3 6}',
    'a step without protection is risked');
SELECT is(forecast(2, 4, 'blocked'), '{attempts 4 2 8 14}', 'a blocked step out of reach is no matter');

-- Level n takes 4 attempts and 3 climbs of the level below: 2 * 3^n - 2 in all.
SELECT is(forecast(24, 25, 'endless'), '{attempts 1694577218880, gold 1694577218880}',
    'a hopeless ladder has means but no percentiles');

-- With a pity_step of e, the mean tends to sqrt(pi / 2e) + 2/3.
SELECT each_row(is(round(mean), 39634.0, 'the slowest pity has a mean'))
FROM game_rules.enhancement_forecast(0, 1, 'glacial', draft => true);
SELECT is(forecast(1, 2, 'glacial'), '{attempts 2147483648}', 'and so has the latest guarantee');

SELECT is(reason_of(format('SELECT game_rules.enhancement_forecast(%s)', arguments)), expected,
    format('(%s) is refused', arguments))
FROM (VALUES ('NULL, 1', 'missing_argument'), ('0, NULL', 'missing_argument'), ('-1, 1', 'invalid_argument'),
    ('3, 3', 'invalid_argument'),
    ('2147483647, 2147483647', 'invalid_argument'), ('0, 6', 'top_level'), ($$0, 1, 'cruel'$$, 'no_such_key'),
    ($$0, 2, 'blocked', draft => true$$, 'out_of_range'), ($$4, 5, 'blocked', draft => true$$, 'out_of_range'),
    ($$0, 1000, 'endless', draft => true$$, 'out_of_range')) refused (arguments, expected);

DELETE FROM game_rules_draft.enhancement_levels WHERE (ladder, level) = ('standard', 2);
SELECT is(reason_of('SELECT forecast(0, 1, NULL)'), 'invalid_rules', 'a broken draft has no forecast');
SELECT each_row(is(mean, 1.25, 'while the live rules still do'))
FROM game_rules.enhancement_forecast(1, 2) WHERE measure = 'attempts';

SELECT * FROM finish();
