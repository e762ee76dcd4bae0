-- Request ids: a retry replays, and anything else with the same id is a conflict.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
CALL create_rich('aria', 'bram', 'cleo');

CREATE FUNCTION result_of(call text) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    result jsonb;
BEGIN
    EXECUTE format('SELECT to_jsonb(r) FROM %s r', call) INTO STRICT result;
    RETURN result;
END
$$;

-- Each action once.  By the end, the items that they name are gone.
CREATE TABLE sent AS
SELECT action, call, result_of(call) AS result
FROM (VALUES
    ('grant_resources', $$'{"gold": 5}'$$), ('spend_resources', $$'{"gold": 3}'$$),
    ('transfer_resources', $$'bram', '{"gold": 1}'$$),
    ('grant_item', $$'warden_plate', 'plate'$$), ('enhance_item', $$'plate', 0, 1$$),
    ('reforge_item', $$'plate'$$), ('equip_item', $$'plate'$$), ('unequip_item', $$'plate'$$),
    ('lock_item', $$'plate'$$), ('unlock_item', $$'plate'$$),
    ('transfer_item', $$'bram', 'plate', 'gift'$$),
    ('trade', $$'bram', '{"gold": 9}', '{"items": ["gift"]}'$$), ('destroy_item', $$'gift'$$)
) actions (action, arguments),
    format($$%s('aria', %s, request_id => %1$L)$$, action, arguments) AS call;
SELECT ok(bool_and(result -> 'replayed' = 'false'), 'a first call is not a replay') FROM sent;

CALL change_rules($$UPDATE enhancement_levels SET chance = 0, cost = '{"gold": 1}';
    UPDATE rarities SET reforge_cost = NULL$$);
CREATE TABLE before_retries AS SELECT * FROM game_rules_data.characters;
SELECT each_row(is(result_of(call), result || '{"replayed": true}',
    action || ' replays its first result, though rules and items have changed'))
FROM sent;
SELECT bag_eq('TABLE game_rules_data.characters', 'TABLE before_retries',
    'a replay neither charges nor journals');

SELECT grant_item('aria', 'iron_longsword', 'sword');
SELECT enhance_item('aria', 'sword', request_id => 'lost');
CALL change_rules('UPDATE enhancement_levels SET chance = 1');
SELECT row_has(enhance_item('aria', 'sword', request_id => 'lost'),
    '{"success": false, "chance": 0, "cost": {"gold": 1}, "replayed": true}', 'a lost roll replays');
SELECT is((grant_item('aria', 'emberfang', request_id => 'drop')).item_id,
    (grant_item('aria', 'emberfang', request_id => 'drop')).item_id, 'a generated id replays');
SELECT unequip_item('aria', 'sword', request_id => 'idle');
SELECT equip_item('aria', 'sword');
SELECT unequip_item('aria', 'sword', request_id => 'idle');
SELECT is((item_of('aria', 'sword')).equipped_slot, 'main_hand',
    'a call that changed nothing has still used its id');

SELECT grant_resources('aria', '{"gold": 10, "rare_core": 1}', 'quest', 'pay');
SELECT row_has(grant_resources(request_id => 'pay', reason => 'quest', character_id => 'aria',
    resources => '{"rare_core": 1.0, "gold": 1e1}'), '{"replayed": true}',
    'the order of keys and arguments, and the spelling of numbers, do not matter');
SELECT is_refused(call, 'request_id_reused', what || ' is a conflict') FROM (VALUES
    ($$grant_resources('aria', '{"gold": 11, "rare_core": 1}', 'quest', 'pay')$$, 'another amount'),
    ($$grant_resources('aria', '{"gold": 1, "rare_core": 10}', 'quest', 'pay')$$, 'a swap of amounts'),
    ($$grant_resources('aria', '{"gold": 10, "rare_core": 1}', 'gift', 'pay')$$, 'another reason'),
    ($$spend_resources('aria', '{"gold": 10, "rare_core": 1}', 'quest', 'pay')$$, 'another action'),
    ($$grant_resources('aria', '{"gold": 10, "rare_core": 1}', 'quest', 'pay', 'base')$$,
        'naming the mode that was implied'),
    ($$grant_resources('aria', '{"mithril": -1}', 'quest', 'pay')$$, 'a call that no rule allows'),
    ($$enhance_item('aria', 'axe', request_id => 'lost')$$, 'another item'),
    ($$enhance_item('aria', 'plate', 0, expected_seq => 1, request_id => 'enhance_item')$$,
        'the same value in another argument'),
    ($$transfer_resources('aria', 'cleo', '{"gold": 1}', request_id => 'transfer_resources')$$,
        'another receiver'),
    ($$trade('aria', 'bram', '{"items": ["gift"]}', '{"gold": 9}', request_id => 'trade')$$,
        'a trade the other way round')
) reuse (call, what);

SELECT row_has(grant_resources('bram', '{"gold": 10, "rare_core": 1}', 'quest', 'pay'),
    '{"replayed": false}', 'two characters may use the same id');
SELECT row_has(grant_resources('bram', '{"gold": 1}', request_id => 'trade'),
    '{"replayed": false}', 'a trade''s id belongs to its first character alone');
SELECT row_has(grant_resources('aria', '{"gold": 10, "rare_core": 1}', 'quest', 'PAY'),
    '{"replayed": false}', 'ids are compared byte for byte');
SELECT isnt((grant_resources('aria', '{"gold": 1}')).seq, (grant_resources('aria', '{"gold": 1}')).seq,
    'calls without an id are each carried out');

SELECT create_character('dara');
SELECT is_refused($$spend_resources('dara', '{"gold": 5}', request_id => 'buy')$$, 'cannot_pay',
    'a call with an id can be refused');
SELECT grant_resources('dara', '{"gold": 5}');
SELECT row_has(spend_resources('dara', '{"gold": 5}', request_id => 'buy'),
    '{"replayed": false, "balances": {"gold": 0}}', 'which does not use up the id');
SELECT row_has(spend_resources('dara', '{"gold": 5}', request_id => 'buy'),
    '{"replayed": true}', 'a retry replays although it could not be paid again');

SELECT is_refused($$grant_resources('aria', '{"gold": 1}', request_id => '')$$, 'invalid_argument',
    'a request id must not be empty');
SELECT is_refused($$grant_resources('aria', '{"gold": 1}', request_id => repeat('x', 129))$$,
    'limit_exceeded', 'and has at most 128 bytes');

SELECT audit_is_clean();
SELECT * FROM finish();
