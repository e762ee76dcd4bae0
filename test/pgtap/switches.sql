-- Freezing a character, and switching an action off.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
CALL create_rich('aria', 'bram');
SELECT grant_item('aria', 'iron_longsword', 'sword'), enhance_item('aria', 'sword', request_id => 'tap');

SELECT freeze_character('aria', 'Duplicating?');
SELECT row_has(last_entry('aria'), jsonb_build_object('action', 'freeze_character',
    'reason', 'Duplicating?', 'operator', session_user), 'a freeze is journalled');
SELECT results_eq('SELECT frozen FROM characters ORDER BY character_id', '{true, false}'::boolean[], 'and shown');
SELECT is_refused(call, 'frozen', 'it stops ' || call) FROM unnest(ARRAY[
    $$enhance_item('aria', 'sword')$$, $$grant_resources('aria', '{"gold": 1}')$$,
    $$transfer_resources('bram', 'aria', '{"gold": 1}')$$, $$award_kill('{aria, bram}', 1, 1)$$]) call;
SELECT each_row(ok(replayed, 'but not a retry'))
FROM enhance_item('aria', 'sword', request_id => 'tap');
SELECT is(balance('aria', 'uncommon_shard'), 9995::bigint, 'nor a read');
SELECT unfreeze_character('aria');
SELECT lives_ok($$SELECT enhance_item('aria', 'sword')$$, 'it can be lifted');

SELECT is(ARRAY[disable_action('enhance_item', 'Wrong odds'), disable_action('enhance_item')],
    '{true, false}', 'an action is switched off once');
SELECT results_eq('SELECT action, reason, disabled_by FROM actions WHERE NOT enabled',
    $$VALUES ('enhance_item' COLLATE "C", 'Wrong odds', session_user::text COLLATE "default")$$, 'and listed');
SELECT is_refused($$enhance_item('aria', 'sword')$$, 'switched_off', 'then it is refused');
SELECT each_row(ok(replayed, 'its retries are not'))
FROM enhance_item('aria', 'sword', request_id => 'tap');
SELECT lives_ok($$SELECT equip_item('aria', 'sword')$$, 'nor other actions');
SELECT is(ARRAY[enable_action('enhance_item'), enable_action('enhance_item')], '{true, false}',
    'it is switched on once');
SELECT lives_ok($$SELECT enhance_item('aria', 'sword')$$, 'and works again');

SELECT is_refused(call, reason, call || ' is refused') FROM (VALUES
    ($$disable_action('enhance')$$, 'no_such_action'), ($$disable_action('balance')$$, 'no_such_action'),
    ($$disable_action(NULL)$$, 'missing_argument'), ($$enable_action('enhance')$$, 'no_such_action'),
    ($$freeze_character('nobody')$$, 'no_such_character')
) cases (call, reason);

SELECT audit_is_clean();
SELECT * FROM finish();
