-- Before init(), init() itself, and this connection's view of a publish.
\ir helpers.psql
SELECT no_plan();

SELECT is_refused(call, 'not_initialized', split_part(call, '(', 1) || ' waits for init()')
FROM unnest(ARRAY[
    $$create_character('aria')$$, $$grant_resources('aria', '{"gold": 1}')$$,
    $$grant_item('aria', 'warden_plate')$$, $$enhance_item('aria', 'plate', request_id => 'a')$$,
    $$reforge_item('aria', 'plate')$$, $$trade('aria', 'bram', '{"gold": 1}', '{}')$$,
    $$balance('aria', 'gold')$$, $$inventory('aria')$$, $$history('aria')$$,
    $$publish_rules('Too soon')$$]) call;
SELECT is(ARRAY[enhancement_cost(1), reforge_cost('rare'), to_jsonb(enhancement_stat_bonus(100, 3))],
    ARRAY['{"gold": 500, "uncommon_shard": 5}', '{"gold": 1000, "rare_core": 3}', '15']::jsonb[],
    'formulas answer from the shipped rules meanwhile');
SELECT is_empty('TABLE game_rules_draft.enhancement_levels', 'the draft starts empty');

BEGIN;
SELECT init('abandoned'), create_character('aria');
ROLLBACK;
SELECT is_refused($$create_character('aria')$$, 'not_initialized',
    'an init() that is rolled back is forgotten');
SELECT is_refused($$init('')$$, 'invalid_argument', 'a secret must not be empty');

SELECT is(init('test secret'), 1, 'init() publishes version 1');
SELECT results_eq('SELECT level, chance::numeric FROM game_rules_draft.enhancement_levels ORDER BY 1',
    'VALUES (1, 1), (2, 0.8), (3, 0.6), (4, 0.4), (5, 0.2)', 'and fills the draft');

CREATE FUNCTION first_cost() RETURNS jsonb RETURN enhancement_cost(1) -> 'gold';
CREATE PROCEDURE set_first_cost(gold integer) LANGUAGE sql AS $$
    UPDATE game_rules_draft.enhancement_levels SET cost = jsonb_build_object('gold', gold)
    WHERE level = 1;
    SELECT game_rules.publish_rules('A new cost');
$$;

CALL set_first_cost(2);
SELECT is(ARRAY[init(), init('test secret')], '{2, 2}', 'a second init() returns the live version');
SELECT is(first_cost(), '2', 'and keeps edited rules');
SELECT is((SELECT array_agg(secret) FROM game_rules_data.open_secrets), ARRAY['test secret'::bytea],
    'and the secret');
SELECT is_refused($$init('another')$$, 'already_initialized', 'another secret is refused');

BEGIN;
CALL set_first_cost(3);
SAVEPOINT third;
CALL set_first_cost(4);
SELECT first_cost() AS published \gset
ROLLBACK TO third;
SELECT first_cost() AS at_savepoint \gset
ROLLBACK;
SELECT is(:published, 4, 'a transaction sees its own publish');
SELECT is(:at_savepoint, 3, 'until that is rolled back to a savepoint');
SELECT is(first_cost(), '2', 'or altogether');

BEGIN;
CALL set_first_cost(5);
SELECT first_cost();
ROLLBACK;
CALL set_first_cost(6);
SELECT is(first_cost(), '6', 'a version number that is used again brings its own rules');

SELECT is(reason_of($$UPDATE game_rules_data.rule_versions SET document = '{}'$$), 'version_is_final',
    'a published version cannot be edited');
SELECT is(reason_of('DELETE FROM game_rules_data.rule_versions'), 'version_is_final', 'or deleted');

CREATE TABLE stats_to_raise AS SELECT 100 AS base FROM generate_series(1, 10000);
CALL change_rules('UPDATE settings SET enhancement_bonus = 0.1');
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SELECT sum(enhancement_stat_bonus(base, 1)) AS total FROM stats_to_raise \gset
SELECT is(:total, 100000, 'new rules can be loaded during a parallel query');

SELECT * FROM finish();
