-- What a simulation depends on, what it leaves alone, and that its means are the forecasts.
\ir helpers.psql
\ir kitchen.psql
SELECT no_plan();
SET game_rules.test_clock = '2030-03-01';

CREATE FUNCTION jars() RETURNS jsonb
RETURN '{"chance": 0.8, "play": [{"call": "roll_loot", "loot_table": "jar", "times": 3},
    {"call": "transact", "action": "gift", "steps": [{"once": "welcome"}, {"grant": {"gem": 1}}]}]}'::jsonb;

CREATE FUNCTION gold_of(players integer, seed bigint, first_player integer DEFAULT 1) RETURNS bigint[]
RETURN (SELECT amounts FROM simulate_players(jars(), kitchen(), players, 3, seed, first_player)
    WHERE (day, measure, key) = (3, 'balance', 'gold'));

SELECT is(gold_of(6, 1), gold_of(6, 1), 'the same seed gives the same players');
SELECT ok(NOT gold_of(6, 1) && gold_of(6, 2), 'and another seed others');
SELECT is(gold_of(2, 1) || gold_of(4, 1, 3), gold_of(6, 1), 'ranges of players join to the whole');
SELECT is(cardinality(gold_of(2, -9223372036854775808, 2147483647)), 2, 'any seed and any first player will do');
SELECT is_refused($$simulate('{}', draft => false)$$, 'not_initialized', 'before init() there are no live rules');

CREATE TABLE before_init AS SELECT * FROM simulate_players(jars(), kitchen(), 6, 3, 1);

BEGIN;
SELECT FROM init('one secret');
SELECT jsonb_agg(s) AS rows FROM simulate('{"play": [{"call": "roll_loot", "loot_table": "treasure_chest"}]}', 6, 3) s \gset
ROLLBACK;
SELECT FROM init('another secret');
SELECT is(jsonb_agg(s), :'rows', 'the game''s secret plays no part')
FROM simulate('{"play": [{"call": "roll_loot", "loot_table": "treasure_chest"}]}', 6, 3) s;

-- A real namesake, who is rich and frozen and has used the once key, in a game whose loot is switched off.
CALL create_rich('player 1');
SELECT FROM transact('player 1', 'gift', '[{"once": "welcome"}, {"grant": {"gold": 1}}]');
SELECT FROM freeze_character('player 1', 'A test');
SELECT FROM disable_action('roll_loot', 'A test');

BEGIN READ ONLY;
SELECT jsonb_agg(s) AS rows FROM simulate_players(jars(), kitchen(), 6, 3, 1) s \gset
SELECT FROM simulate('{"play": [{"call": "grant_item", "template": "warden_plate"}]}', 2, 2);
SELECT pg_current_xact_id_if_assigned() IS NULL AS has_no_xid, NOT EXISTS (
    SELECT FROM pg_locks WHERE pid = pg_backend_pid()
        AND relation::regclass::text ~ '\.(characters|items|books|journal|parcels|once_|secret)') AS has_no_locks \gset
COMMIT;
SELECT is(:'rows', jsonb_agg(s), 'nor do real characters, once keys or switches') FROM before_init s;
SELECT ok(:'has_no_xid', 'a simulation writes nothing');
SELECT ok(:'has_no_locks', 'and opens no table of players or secrets');

SELECT FROM create_character('aria');
SELECT is_refused($$simulate('{"start": [{"call": "buy", "offer": "rare_core"}]}')$$, 'cannot_pay', 'after one has failed');
SELECT is((grant_resources('aria', '{"gold": 5}')).seq, (SELECT 1::bigint), 'a real action works');
SELECT is(wallet_of('aria'), '{"gold": 5}', 'on the real tables');

CREATE ROLE simulating_designer;
CREATE ROLE simulating_backend;
SELECT FROM grant_access('simulating_designer', 'designer'), grant_access('simulating_backend', 'backend') b;
SET ROLE simulating_designer;
SELECT lives_ok($$SELECT FROM simulate('{"play": [{"call": "grant_resources", "resources": {"gold": 1}}]}', 1, 1),
    simulate_players(jars(), kitchen(), 1, 1)$$, 'a designer simulates actions that it could not take');
SET ROLE simulating_backend;
SELECT throws_ok($$SELECT FROM simulate('{}')$$, '42501', NULL, 'a backend does not simulate');
SELECT throws_ok($$SELECT FROM simulate_players('{}', kitchen())$$, '42501', NULL, 'in either way');
RESET ROLE;

-- From here on, the draft differs from the live rules.
UPDATE game_rules_draft.enhancement_levels SET on_failure = 'downgrade', pity_step = 0.05 WHERE level > 2;
INSERT INTO game_rules_draft.loot_tables (key, name, kind) VALUES ('banner', 'Banner', 'first');
INSERT INTO game_rules_draft.loot_entries (loot_table, position, resource, chance, pity_step, pity_after, guaranteed_after)
VALUES ('banner', 1, 'legendary_spark', 0.02, 0.05, 10, 20);

CREATE FUNCTION pulling() RETURNS jsonb RETURN '{"play": [
    {"call": "roll_loot", "loot_table": "banner", "times": 999, "requires_below": {"legendary_spark": 1}}]}'::jsonb;
SELECT is_refused('simulate(pulling(), draft => false)', 'no_such_key', 'the live rules are apart from the draft');

CREATE TABLE samples AS
SELECT measure, key, amount FROM (VALUES (pulling()), ('{"play": [
        {"call": "grant_resources", "resources": {"gold": 1e9, "uncommon_shard": 1e6, "rare_core": 1e6, "prismatic_essence": 1e6}},
        {"call": "grant_item", "template": "warden_plate"},
        {"call": "enhance_item", "item_id": {"below_level": 4}, "times": 9999}]}')) v (plan),
    simulate_players(plan, export_rules()::jsonb, 3000, 1, 5), unnest(amounts) amount;

-- Within four standard errors, which here are a few in a hundred.
CREATE FUNCTION has_mean(of_measure text, of_key text, forecast numeric) RETURNS text
RETURN (SELECT ok(abs(avg(amount) - forecast) < least(4 * stddev(amount) / sqrt(count(*)), 0.06 * forecast),
        format('the mean of %s %s is %s, and the forecast %s', of_measure, of_key, round(avg(amount), 2), round(forecast, 2)))
    FROM samples WHERE (measure, key) = (of_measure, of_key));

SELECT has_mean('actions', 'roll_loot', (loot_forecast('banner', 'legendary_spark', draft => true)).mean);
SELECT each_row(CASE WHEN resource IS NULL THEN has_mean('actions', 'enhance_item', mean) ELSE has_mean('sinks', resource, mean) END)
FROM enhancement_forecast(0, 4, draft => true) WHERE measure <> 'items_destroyed';

SELECT results_eq(
    $$SELECT mean, p10, p50, p90 FROM simulate(pulling(), 3000, 1, 5) WHERE (measure, key) = ('actions', 'roll_loot')$$,
    $$SELECT round(avg(amount), 6), (array_agg(amount ORDER BY amount))[300], (array_agg(amount ORDER BY amount))[1500],
        (array_agg(amount ORDER BY amount))[2700] FROM samples WHERE key = 'roll_loot'$$,
    'simulate() gives the mean and the percentiles of those players');

SELECT * FROM finish();
