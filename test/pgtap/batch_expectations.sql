-- A call in a batch can be held to the price, the modifiers and the state that its player was shown.
\ir live_game.psql

CALL sheet('resources', E'key,name,then_spend\ngold,Gold,\nore,Ore,\npacks,Packs,\ngems,Gems,paid_gems\npaid_gems,Paid,');
CALL sheet('item_templates', E'key,name,armor\nplate,Plate,50');
CALL sheet('settings', E'currency,first_mode,enhancement_bonus\ngold,main,0.1');
CALL sheet('enhancement_levels', E'ladder,level,chance,cost\nstandard,1,0.5,10 gold\nstandard,2,0.5,20 gold');
CALL sheet('loot_tables', E'key,name\nvein,Vein');
CALL sheet('loot_entries', E'loot_table,position,weight,resource\nvein,1,1,ore\nvein,2,1,gems');
CALL sheet('shop_offers', E'key,resource,price\nore,ore,100');
CALL sheet('queues', E'key,rush_cost,rush_seconds\nmill,3 gold,60');
CALL sheet('custom_actions', $$
    key,cost,reward,xp,loot_table,queue,seconds
    pack,1000 gold,1 packs,,,,
    mine,5 gems,,,vein,,
    grind,1 gold,,10,,mill,120$$);
CALL sheet('modifiers', $$
    key,target,subject,factor,requires_below,ends_at
    first_pack,cost,action/pack,0.1,1 packs,
    rich_vein,reward,ore,2,,2030-01-02
    luck,enhance_chance,standard,1.5,,2030-01-02
    haste,duration,mill,0.5,,$$);
CALL publish();
CALL join_game('aria');
SELECT grant_resources('aria', '{"paid_gems": 1000}'), grant_item('aria', 'plate', 'plate'), perform_action('aria', 'grind');

-- What Aria's call comes to.  It is undone.
CREATE FUNCTION tried(call jsonb) RETURNS batch_result LANGUAGE plpgsql AS $$
DECLARE
    answer batch_result;
BEGIN
    SELECT * INTO answer FROM run_batch(jsonb_build_array('{"character_id": "aria", "request_id": "try"}' || call));
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN answer;
END
$$;

CREATE FUNCTION objection(call jsonb, expected text, value jsonb) RETURNS text
RETURN (SELECT CASE WHEN error ->> 'sqlstate' = 'RG007' THEN error #>> '{details, argument}' ELSE coalesce(error::text, 'none') END
    FROM tried(call || jsonb_build_object(expected, value)));

CREATE TABLE terms (call jsonb, cost jsonb, modifiers jsonb);
INSERT INTO terms VALUES
    ('{"call": "perform_action", "action": "pack", "quantity": 3}', '{"gold": 100}', '["first_pack"]'),
    ('{"call": "perform_action", "action": "mine"}', '{"gems": 5}', '["rich_vein"]'),
    ('{"call": "buy", "offer": "ore", "quantity": 3}', '{"gold": "100"}', '[]'),
    ('{"call": "enhance_item", "item_id": "plate"}', '{"gold": 10}', '["luck"]'),
    ('{"call": "enhance_until", "item_id": "plate", "target_level": 2}', '{"gold": 10}', '["luck"]'),
    ('{"call": "enhance_until", "item_id": "plate", "target_level": 2, "budget": {"gold": 1}}', '{"gold": 10}', '["luck"]'),
    ('{"call": "rush_job", "job_seq": 4}', '{"gold": 3}', '[]'),
    ('{"call": "spend_resources", "resources": {"gems": 2}}', '{"gems": 2}', '[]'),
    ('{"call": "roll_loot", "loot_table": "vein", "cost": {"gold": 1}}', '{"gold": 1}', '["rich_vein"]'),
    ('{"call": "transact", "action": "a", "steps": [{"spend": {"gold": 1}}, {"spend": {"gold": 2}}]}', '{"gold": 3}', '["rich_vein"]'),
    ('{"call": "lock_item", "item_id": "plate"}', '{"gold": 0}', '[]');

SELECT each_row(concat_ws(E'\n',
    is(objection(call, 'expected_cost', cost), 'none', format('%s costs %s', call, cost)),
    is(objection(call, 'expected_cost', '{"gold": 7}'), 'expected_cost', 'and nothing else'),
    is(objection(call, 'expected_modifiers', modifiers), 'none', format('it has the modifiers %s', modifiers)),
    is(objection(call, 'expected_modifiers', '[]'), CASE modifiers WHEN '[]' THEN 'none' ELSE 'expected_modifiers' END,
        'which must all be expected'),
    is(objection(call, 'expected_modifiers', (SELECT jsonb_agg(key) FROM active_modifiers('aria'))), 'none',
        'as they are by active_modifiers()'),
    is(objection(call, 'expected_last_seq', '4'), 'none', 'the last entry may be expected'),
    is(objection(call, 'expected_last_seq', '3'), 'expected_last_seq', 'but no earlier one'),
    is(tried(call || jsonb_build_object('expected_cost', cost, 'expected_modifiers', modifiers)), tried(call),
        'what is expected changes no outcome')))
FROM terms;

SELECT is((tried('{"call": "buy", "offer": "ore", "quantity": 9999, "expected_cost": {"gold": 5}}')).error -> 'details',
    '{"argument": "expected_cost", "actual": {"gold": 100}, "expected": {"gold": 5}}',
    'a changed price is told before a lack of funds');

SELECT FROM rush_job('aria', 4);
SELECT each_row(concat_ws(E'\n',
    is(objection(jsonb_build_object('call', 'perform_action', 'action', action), 'expected_modifiers', modifiers),
        'none', format('the quote of %s has its modifiers', action)),
    is(objection(jsonb_build_object('call', 'perform_action', 'action', action), 'expected_modifiers', modifiers - 0),
        'expected_modifiers', 'and no more')))
FROM action_quotes('aria');

-- Half of these draws give no ore.  A refusal that went by the draw would tell it for free.
CALL join_game(VARIADIC numbered_ids('n', 20));
SELECT set_eq($$SELECT error ->> 'reason' FROM unnest(numbered_ids('n', 20)) id, run_batch(jsonb_build_array(
        jsonb_build_object('call', 'award_kill', 'character_ids', ARRAY[id], 'monster_level', 1, 'xp', 0,
            'loot_table', 'vein', 'request_id', 'kill', 'expected_modifiers', '[]'::jsonb)))$$,
    '{not_as_expected}'::text[], 'no refusal depends on a draw');

CREATE VIEW mining AS
SELECT * FROM run_batch('[{"call": "perform_action", "character_id": "aria", "action": "mine", "request_id": "mine",
    "expected_modifiers": ["rich_vein"], "expected_last_seq": 5, "expected_cost": {"gems": 5}}]');
SELECT each_row(is(result -> 'replayed', 'false', 'a call is made as expected')) FROM mining;

CALL at('03 00:00');
SELECT is(objection('{"call": "enhance_item", "item_id": "plate"}', 'expected_modifiers', '["luck"]'), 'expected_modifiers',
    'a modifier that has ended is missed');
SELECT each_row(is(result -> 'replayed', 'true', 'a retry is answered whatever it expects')) FROM mining;
SELECT row_has(perform_action('aria', 'mine', request_id => 'mine'), '{"replayed": true}', 'and need not expect it again');

SELECT audit_is_clean();
SELECT * FROM finish();
