-- Ladders: failures that keep, downgrade or destroy; protection; pity; and enhance_until.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();

SELECT is_empty($$SELECT * FROM game_rules_draft.enhancement_levels
    WHERE on_failure <> 'keep' OR pity_step > 0 OR guaranteed_after IS NOT NULL
        OR protection_cost IS NOT NULL$$, 'all of this is off by default');

INSERT INTO game_rules_draft.resources (key, name) VALUES ('ward', 'Ward');
CALL draft_ladder('doomed', '0,1 gold,downgrade,1 ward', '0,2 gold,keep,1 ward',
    '0,3 gold,downgrade,1 ward + 5 gold', '0,4 gold,destroy,2 ward', '0,5 gold,destroy');
CALL draft_ladder('kind', '0,1 gold,keep,,0.000000001,3', '0,1 gold,keep,,0.6');
CALL draft_ladder('slippery', '1,1 gold', '0,10 gold,downgrade,,0,2');
CALL draft_ladder('wild', '0.9,1 gold', '0.5,2 gold,downgrade,,0.1',
    '0.4,3 gold + 1 rare_core,downgrade,1 ward,0.05,4', '0.5,4 gold,destroy,2 ward,0.1');
CALL publish();
CALL make_rich('ann');
SELECT FROM game_rules.grant_resources('ann', '{"ward": 3}');
SELECT FROM generate_series(0, 4) n, game_rules.grant_item('ann', 'doomed', 'd' || n, NULL, n);

CREATE FUNCTION attempt(item text, protect boolean DEFAULT false) RETURNS text
BEGIN ATOMIC
    SELECT concat_ws(' ', outcome, '+' || new_enhancement_level, 'at', chance, 'for', cost)
    FROM game_rules.enhance_item('ann', item, protect => protect);
END;

SELECT is(game_rules.enhancement_cost(3, 'doomed'), '{"gold": 3}', 'each ladder has its own costs');
SELECT is(attempt('d0'), 'kept +0 at 0 for {"gold": 1}', 'nothing falls below +0');
SELECT is(attempt('d1', true), 'kept +1 at 0 for {"gold": 2}',
    'protection is not charged where a failure is harmless');
SELECT results_eq($$SELECT on_failure, cost FROM unnest('{f, t}'::boolean[]) protect,
        game_rules.enhance_quote('ann', 'd2', protect)$$,
    $$VALUES ('downgrade', '{"gold": 3}'::jsonb), ('keep', '{"gold": 8, "ward": 1}')$$,
    'a quote shows the risk, and the price of avoiding it');
SELECT is(attempt('d2', true), 'kept +2 at 0 for {"gold": 8, "ward": 1}', 'protection stops a downgrade');
SELECT is(attempt('d2'), 'downgraded +1 at 0 for {"gold": 3}', 'which otherwise costs a level');
SELECT is(attempt('d3', true), 'kept +3 at 0 for {"gold": 4, "ward": 2}', 'it stops destruction too');
SELECT is(reason_of($$SELECT attempt('d3', true)$$), 'cannot_pay', 'without wards there is no attempt');
SELECT is(reason_of($$SELECT attempt('d4', true)$$), 'no_protection', 'nor on a step that cannot be protected');
SELECT FROM game_rules.equip_item('ann', 'd3');
SELECT is(attempt('d3'), 'destroyed at 0 for {"gold": 4}', 'an unprotected item is destroyed');
SELECT is(reason_of($$SELECT attempt('d3')$$), 'no_such_item', 'and is gone');
SELECT is_empty($$SELECT * FROM game_rules.equipment_stats('ann') WHERE value <> 0$$, 'from its slot too');
SELECT FROM game_rules.enhance_item('ann', 'd4', request_id => 'gone');
SELECT results_eq($$SELECT outcome, replayed FROM game_rules.enhance_item('ann', 'd4', request_id => 'gone')$$,
    $$VALUES ('destroyed', true)$$, 'a retry learns of the destruction');

-- Pity

SELECT FROM game_rules.grant_item('ann', 'kind', 'k');
SELECT is(ARRAY(SELECT attempt('k') FROM generate_series(1, 3)), ARRAY[
    'kept +0 at 0 for {"gold": 1}', 'kept +0 at 0.000000001 for {"gold": 1}',
    'kept +0 at 0.000000002 for {"gold": 1}'], 'the chance rises with each failure');
SELECT FROM game_rules.create_character('bob');
SELECT FROM game_rules.transfer_item('ann', 'bob', 'k');
SELECT each_row(is(chance, 1.0, 'pity travels with the item'))
FROM game_rules.enhance_quote('bob', 'k');
SELECT FROM game_rules.transfer_item('bob', 'ann', 'k');
SELECT is(attempt('k'), 'enhanced +1 at 1 for {"gold": 1}', 'the attempt after n failures is certain');
SELECT is(attempt('k'), 'kept +1 at 0 for {"gold": 1}', 'the next level starts without pity');
SELECT FROM generate_series(1, 20) n, game_rules.grant_item('ann', 'kind', 'k' || n, NULL, 1) i,
    game_rules.enhance_until('ann', i.item_id, 2);
SELECT set_eq($$SELECT (r ->> 'chance')::numeric FROM game_rules.journal, jsonb_array_elements(rolls) r
    WHERE action = 'enhance_until'$$, ARRAY[0, 0.6, 1], 'a rising chance stops at 1');

SELECT FROM game_rules.grant_item('ann', 'slippery', 's', NULL, 1);
SELECT is(ARRAY(SELECT split_part(attempt('s'), ' ', 2) FROM generate_series(1, 5)),
    '{+0, +1, +0, +1, +2}', 'pity at a level outlasts the climb back from a downgrade');

-- enhance_until

CREATE FUNCTION run(template text, start integer, arguments text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    result text;
BEGIN
    EXECUTE format($sql$
        SELECT concat_ws(' ', success, '+' || new_enhancement_level, attempts, cost, stopped_by)
        FROM game_rules.enhance_until('ann', %L, %s)$sql$,
        (game_rules.grant_item('ann', template, enhancement_level => start)).item_id, arguments)
    INTO result;
    RETURN result;
END
$$;

SELECT is(run('slippery', 0, '2'), 't +2 6 {"gold": 33} target', 'a run climbs back until the target');
SELECT is(run('slippery', 1, '1'), 't +1 0 {} target', 'and does nothing if it is there');
SELECT is(run('slippery', 0, $$2, '{"gold": 21}'$$), 'f +1 3 {"gold": 12} budget',
    'it stops short of passing the budget');
SELECT is(run('slippery', 0, $$2, '{"gold": 0}'$$), 'f +0 0 {} budget', 'a budget of 0 spends nothing');
SELECT is(run('slippery', 0, $$2, '{"gold": 33}'$$), 't +2 6 {"gold": 33} target', 'which it may use up');
SELECT is(run('slippery', 0, '2, max_attempts => 4'), 'f +0 4 {"gold": 22} max_attempts',
    'it stops after max_attempts');
SELECT is(run('doomed', 1, '2'), 'f +1 1000 {"gold": 2000} max_attempts', 'or else after 1,000');
SELECT is(run('doomed', 3, '5'), 'f 1 {"gold": 4} destroyed', 'it stops when the item is destroyed');
SELECT FROM game_rules.grant_resources('ann', '{"ward": 5}');
SELECT is(run('doomed', 3, '5, protect => true'), 'f +3 2 {"gold": 8, "ward": 4} resources',
    'it stops when the wards run out, rather than risk the item');
SELECT is(run('doomed', 3, '5, protect => true'), 'f +3 0 {} resources', 'even before the first attempt');
SELECT FROM game_rules.grant_resources('ann', '{"ward": 100000}');
SELECT is(run('wild', 0, '3, protect => true') ~ '^f \+1 .* no_protection$', true,
    'and at a harmful step that offers no protection');
SELECT is(reason_of(format($$SELECT run('slippery', %s, %L)$$, start, arguments)), expected,
    format('from +%s, %s is refused', start, arguments))
FROM (VALUES (0, '3', 'invalid_argument'), (0, '0', 'invalid_argument'), (0, 'NULL', 'missing_argument'),
    (2, '2', 'top_level'),
    (0, '2, max_attempts => 0', 'invalid_argument'), (0, '2, max_attempts => 1001', 'limit_exceeded'),
    (0, $$2, '{"tin": 1}'$$, 'no_such_key'), (0, '2, expected_level => 1', 'not_as_expected')
) refused (start, arguments, expected);

-- Everything that a way of enhancing an item leaves behind.  It is then rolled back, so that the
-- other way meets the same draws.
CREATE FUNCTION aftermath(item text, protect boolean, at_once boolean) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    since bigint := (SELECT seq FROM game_rules.characters WHERE character_id = 'ann');
    result jsonb;
BEGIN
    IF at_once THEN
        PERFORM game_rules.enhance_until('ann', item, 4, protect => protect);
    END IF;
    WHILE NOT at_once AND EXISTS (
        SELECT FROM game_rules.items WHERE item_id = item AND enhancement_level < 4)
    LOOP
        EXIT WHEN NOT (game_rules.enhance_quote('ann', item, protect)).eligible;
        PERFORM game_rules.enhance_item('ann', item, protect => protect);
    END LOOP;

    result := jsonb_build_object(
        'item', (SELECT to_jsonb(i) - 'seq' FROM game_rules.items i WHERE item_id = item),
        'wallet', (SELECT jsonb_object_agg(resource, amount) FROM game_rules.balances),
        'rolls', (SELECT jsonb_agg(r ORDER BY seq, n)
            FROM game_rules.journal, jsonb_array_elements(rolls) WITH ORDINALITY e (r, n)
            WHERE seq > since),
        'entries', (SELECT count(*) FROM game_rules.journal WHERE seq > since));
    RAISE SQLSTATE 'UNDO1';
EXCEPTION WHEN SQLSTATE 'UNDO1' THEN
    RETURN result;
END
$$;

SELECT FROM generate_series(1, 60) n, game_rules.grant_item('ann', 'wild', 'w' || n, NULL, n % 3);
CREATE TABLE compared AS
SELECT aftermath('w' || n, n % 2 = 0, true) AS run, aftermath('w' || n, n % 2 = 0, false) AS singles
FROM generate_series(1, 60) n WHERE n % 2 = 1 OR n % 3 <> 1;
SELECT is_empty($$SELECT * FROM compared WHERE run - 'entries' <> singles - 'entries'$$,
    'a run has the rolls, the item and the wallet of the same single calls');
SELECT is_empty($$SELECT * FROM compared WHERE run -> 'entries' <> '1'$$, 'in one journal entry');
SELECT ok(bool_or(run -> 'item' = 'null') AND bool_or(run #> '{item, enhancement_level}' = '4')
    AND max(jsonb_array_length(run -> 'rolls')) > 10, 'among them short, long, won and fatal ones')
FROM compared;
SELECT is_empty('SELECT * FROM game_rules.audit()', 'the books balance');

SELECT * FROM finish();
