-- The time of an entry, and game_rules.test_clock.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');

CREATE FUNCTION time_of_action(id text) RETURNS timestamptz
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM create_character(id), grant_resources(id, '{"gold": 1}');
    RETURN (last_entry(id)).recorded_at;
END
$$;

-- Whether an action is timed between the wall clock before and after it, shifted.
CREATE FUNCTION runs_at(id text, shift interval) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    earliest timestamptz := clock_timestamp();
    recorded timestamptz := time_of_action(id);
BEGIN
    RETURN recorded - shift BETWEEN earliest AND clock_timestamp();
END
$$;

SELECT is(current_setting('game_rules.test_clock'), '', 'the setting is empty by default');
SELECT ok(runs_at('wall', '0'), 'an action reads the wall clock, not the start of its transaction');
SET game_rules.test_clock = '+2 hours';
SELECT ok(runs_at('ahead', '2 hours'), 'an interval shifts the clock');
SET game_rules.test_clock = '-90 minutes';
SELECT ok(runs_at('behind', '-90 minutes'), 'either way');

SET game_rules.test_clock = '2040-01-02 03:04:05.678+01';
SELECT is(time_of_action('aria'), '2040-01-02 02:04:05.678+00', 'a timestamp stops the clock');
SET game_rules.test_clock = '2039-01-01 00:00+00';
SELECT is(time_of_action('aria'), '2040-01-02 02:04:05.678+00',
    'a character''s entry times never decrease');
SELECT is(time_of_action('bram'), '2039-01-01 00:00+00', 'which holds back nobody else');

SET game_rules.test_clock = '2041-01-01 00:00+00';
SELECT time_of_action('bram');
SELECT is(ARRAY(SELECT seq FROM history('bram', since => '2041-01-01 00:00+00')), '{2}',
    'history since a time includes it');
SELECT is(ARRAY(SELECT seq FROM history('bram', until => '2041-01-01 00:00+00')), '{1}',
    'and until a time does not');

SELECT throws_ok(format('SET game_rules.test_clock = %L', value), '22023', NULL,
    format('%L is refused', value))
FROM unnest('{soon, infinity, 2040-13-01, 10000-01-01, +never, +1001 years}'::text[]) value;

BEGIN;
SET game_rules.test_clock = '2050-01-01 00:00+00';
ROLLBACK;
SELECT is(time_of_action('cleo'), '2041-01-01 00:00+00', 'the setting is undone by a rollback');
RESET game_rules.test_clock;
SELECT ok(runs_at('reset', '0'), 'and by RESET');

SELECT * FROM finish();
