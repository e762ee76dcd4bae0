-- Trades and transfers between two characters.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
SELECT create_character('aria'), create_character('bram');
SELECT grant_resources('aria', '{"gold": 1000}'), grant_resources('bram', '{"rare_core": 5}');

SELECT row_has(transfer_resources('aria', 'bram', '{"gold": 300}', reason => 'a loan'),
    '{"seq": 2, "replayed": false}', 'a transfer returns the giver''s entry');
SELECT is(ARRAY[wallet_of('aria'), wallet_of('bram')],
    ARRAY['{"gold": 700}', '{"gold": 300, "rare_core": 5}']::jsonb[], 'and moves the bundle');

SELECT grant_item('bram', 'warden_plate', 'plate', enhancement_level => 2,
    bonus_properties => '[{"property": "armor", "value": 7}]');
SELECT equip_item('bram', 'plate');
SELECT trade('aria', 'bram', '{"gold": 200}', '{"rare_core": 1, "items": ["plate"]}', 'a deal');
SELECT is(ARRAY[wallet_of('aria'), wallet_of('bram')],
    ARRAY['{"gold": 500, "rare_core": 1}', '{"gold": 500, "rare_core": 4}']::jsonb[],
    'a trade moves resources both ways');
SELECT row_has(item_of('aria', 'plate'), '{"enhancement_level": 2, "rarity": "rare",
    "bonus_properties": [{"property": "armor", "value": 7}], "equipped_slot": null}',
    'an item arrives unequipped, with its level and properties');
SELECT is_empty($$SELECT * FROM inventory('bram')$$, 'and has left its owner');
SELECT row_has(last_entry('aria'), '{"seq": 3, "action": "trade", "reason": "a deal",
    "moved": {"gold": -200, "rare_core": 1}, "counterparty": "bram", "counterparty_seq": 5}',
    'the first character''s entry names the other''s');
SELECT row_has(last_entry('bram'), '{"seq": 5, "action": "trade", "reason": "a deal",
    "moved": {"gold": 200, "rare_core": -1}, "counterparty": "aria", "counterparty_seq": 3}',
    'and the other''s mirrors it');

SELECT grant_item('aria', 'iron_longsword', 'weapon'), grant_item('bram', 'emberfang', 'weapon');
SELECT is_refused(call, reason, what) FROM (VALUES
    ($$transfer_resources('aria', 'aria', '{"gold": 1}')$$, 'named_twice', 'nobody pays oneself'),
    ($$transfer_item('aria', 'aria', 'plate', 'other')$$, 'named_twice', 'nor gives oneself an item'),
    ($$trade('aria', 'aria', '{"gold": 1}', '{"gold": 2}')$$, 'named_twice', 'nor trades with oneself'),
    ($$transfer_resources('aria', NULL, '{"gold": 1}')$$, 'missing_argument', 'the receiver must be named'),
    ($$transfer_resources('aria', 'nobody', '{"gold": 1}')$$, 'no_such_character', 'the receiver must exist'),
    ($$transfer_resources('nobody', 'aria', '{"gold": 1}')$$, 'no_such_character', 'the giver must exist'),
    ($$transfer_resources('aria', 'bram', '{"gold": 501}')$$, 'cannot_pay', 'the giver must have it'),
    ($$trade('aria', 'bram', '{"items": ["plate"]}', '{"gold": 501}')$$, 'cannot_pay',
        'so must the other side'),
    ($$trade('aria', 'bram', '{"gold": 600}', '{"gold": 400}')$$, 'cannot_pay',
        'nobody pays with the proceeds'),
    ($$trade('aria', 'bram', '{}', '{"items": ["plate"]}')$$, 'no_such_item', 'nobody sells another''s item'),
    ($$transfer_item('bram', 'aria', 'plate', 'copy')$$, 'no_such_item', 'or one already given away'),
    ($$transfer_item('aria', 'bram', 'weapon')$$, 'item_id_taken', 'an item cannot take an id in use'),
    ($$trade('aria', 'bram', '{"items": ["plate", {"item_id": "plate", "new_item_id": "copy"}]}',
        '{}')$$, 'named_twice', 'an item cannot be given twice'),
    ($$trade('aria', 'bram', '{"items": ["plate", {"item_id": "weapon", "new_item_id": "plate"}]}',
        '{}')$$, 'item_id_taken', 'two items cannot arrive under one id'),
    ($$trade('aria', 'bram', '{"items": []}', '{}')$$, 'nothing_to_do', 'a trade must move something'),
    ($$trade('aria', 'bram', '{"items": "plate"}', '{}')$$, 'invalid_argument', 'items are an array'),
    ($$trade('aria', 'bram', '{"items": [7]}', '{}')$$, 'invalid_argument', 'an item id is a string'),
    ($$trade('aria', 'bram', '{"items": [{"seq": 3}]}', '{}')$$, 'invalid_argument', 'an item needs its id'),
    ($$trade('aria', 'bram', '{"items": [{"item_id": "plate", "sequence": 1}]}', '{}')$$, 'invalid_argument',
        'a misspelt guard is not ignored')
) bad (call, reason, what);

SELECT trade('aria', 'bram', '{"items": ["weapon"]}', '{"items": ["weapon"]}');
SELECT is(ARRAY[(item_of('aria', 'weapon')).template, (item_of('bram', 'weapon')).template],
    '{emberfang, iron_longsword}', 'items with the same id can be swapped');
SELECT row_has(transfer_item('aria', 'bram', 'weapon', 'fang'), '{"item_id": "fang"}',
    'a transfer can rename an item');
SELECT is((item_of('bram', 'fang')).template, 'emberfang', 'and the receiver holds it by that id');

-- The plate arrived at seq 3.  Its owner alters it after a buyer has seen it.
SELECT lock_item('aria', 'plate');
SELECT is_refused($$transfer_item('aria', 'bram', 'plate')$$, 'item_locked', 'a locked item is not given');
SELECT is_refused($$trade('bram', 'aria', '{"gold": 1}', '{"items": ["plate"]}')$$, 'item_locked',
    'nor taken');
SELECT seq AS changed_at FROM unlock_item('aria', 'plate') \gset
SELECT is_refused($$trade('bram', 'aria', '{}', '{"items": [{"item_id": "plate", "seq": 3}]}')$$,
    'not_as_expected', 'a trade is refused if the item has changed since the given seq');
SELECT is_refused($$transfer_item('aria', 'bram', 'plate', expected_seq => 3)$$, 'not_as_expected',
    'and so is a transfer');
SELECT trade('bram', 'aria', '{}', jsonb_build_object('items', jsonb_build_array(
    jsonb_build_object('item_id', 'plate', 'seq', :changed_at, 'new_item_id', 'mail'))));
SELECT is((item_of('bram', 'mail')).template, 'warden_plate', 'with the current seq it goes ahead');

SELECT lock_item('bram', 'mail');
SELECT is_refused($$trade('aria', 'bram', '{}', '{"items": [{"item_id": "mail", "unlock": false}]}')$$,
    'item_locked', 'unlock: false leaves a lock in force');
SELECT trade('aria', 'bram', '{}', '{"items": [{"item_id": "mail", "unlock": true}]}');
SELECT is((item_of('aria', 'mail')).locked, false, 'a listed item is sold and unlocked in one call');

SELECT results_eq($$SELECT sum(amount) FILTER (WHERE resource = 'gold')::integer,
    sum(amount) FILTER (WHERE resource = 'rare_core')::integer, (SELECT count(*)::integer FROM items)
    FROM balances$$, 'VALUES (1000, 5, 3)', 'trading has made and lost nothing');
SELECT audit_is_clean();
SELECT * FROM finish();
