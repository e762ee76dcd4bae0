-- Granting, listing, locking and destroying items.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
CALL create_rich('aria', 'bram');

SELECT row_has(grant_item('aria', 'iron_longsword', 'sword'),
    '{"item_id": "sword", "seq": 2, "replayed": false}', 'a grant returns the item''s id');
SELECT row_has(item_of('aria', 'sword'), '{"template": "iron_longsword", "rarity": "common",
    "display_name": "Iron Longsword", "enhancement_level": 0, "bonus_properties": [],
    "signature_effect": null, "damage": 40, "armor": 0, "evasion": 0, "equipped_slot": null,
    "slot": "main_hand", "locked": false, "seq": 2}', 'it follows its template, and is not equipped');

SELECT grant_item('aria', 'warden_plate', 'plate', 'legendary', 3,
    '[{"property": "wisdom", "value": 900}, {"property": "armor", "value": -2}]');
SELECT row_has(item_of('aria', 'plate'), '{"display_name": "+3 Warden Plate", "armor": 69,
    "evasion": 23, "rarity": "legendary", "enhancement_level": 3, "signature_effect": "bulwark",
    "bonus_properties": [{"property": "wisdom", "value": 900}, {"property": "armor", "value": -2}]}',
    'a given rarity, level and properties are kept as they are');
SELECT each_row(row_has(i, '{"character_id": "aria", "mode": "base", "template": "warden_plate",
    "enhancement_level": 3,
    "bonus_properties": [{"property": "wisdom", "value": 900}, {"property": "armor", "value": -2}]}',
    'the view shows the same item'))
FROM items i WHERE item_id = 'plate';
SELECT is(ARRAY(SELECT item_id FROM inventory('aria')), '{plate, sword}', 'inventory is in id order');

SELECT each_row(is(jsonb_array_length((item_of('bram', g.item_id)).bonus_properties), r.n::integer - 1,
    format('a %s item rolls %s properties', rarity, r.n - 1)))
FROM unnest('{common, uncommon, rare, very_rare, legendary}'::text[]) WITH ORDINALITY r (rarity, n),
    grant_item('bram', 'iron_longsword', rarity => rarity) g;
SELECT is((SELECT count(*) FROM inventory('bram') WHERE item_id ~ '^iron_longsword-[0-9a-f]{12}$'),
    5::bigint, 'an item without an id gets a new one');
SELECT grant_item('bram', 'warden_plate', 'nulls', NULL, NULL, NULL);
SELECT row_has(item_of('bram', 'nulls'), '{"rarity": "rare", "enhancement_level": 0}',
    'NULL for an optional part leaves it out');
SELECT lives_ok($$SELECT grant_item('bram', 'iron_longsword', 'sword')$$,
    'two characters may use the same item id');

SELECT is_refused(format($$grant_item('aria', %s)$$, arguments), reason, what) FROM (VALUES
    ($$'iron_longsword', 'sword'$$, 'item_id_taken', 'one character may not'),
    ($$NULL$$, 'missing_argument', 'the template must be named'),
    ($$'excalibur'$$, 'no_such_key', 'the template must exist'),
    ($$'iron_longsword', ''$$, 'invalid_argument', 'an item id must not be empty'),
    ($$'iron_longsword', repeat('x', 129)$$, 'limit_exceeded', 'an item id has at most 128 bytes'),
    ($$'iron_longsword', rarity => 'mythic'$$, 'no_such_key', 'the rarity must exist'),
    ($$'iron_longsword', enhancement_level => -1$$, 'invalid_argument', 'the level must not be negative'),
    ($$'iron_longsword', enhancement_level => 6$$, 'invalid_argument', 'the level must be on the ladder')
) bad (arguments, reason, what);
SELECT is_refused(format($$grant_item('aria', 'warden_plate', bonus_properties => %L)$$, given),
    reason, 'bonus properties: ' || what)
FROM (VALUES
    ('{"armor": 5}', 'invalid_argument', 'an array is needed'),
    ('["armor"]', 'invalid_argument', 'each is an object'),
    ('[{"property": "armor"}]', 'invalid_argument', 'each has a value'),
    ('[{"value": 5}]', 'invalid_argument', 'each has a name'),
    ('[{"property": "armor", "value": 1, "extra": 1}]', 'invalid_argument', 'and nothing else'),
    ('[{"property": "armor", "value": 1.5}]', 'invalid_argument', 'values are whole'),
    ('[{"property": "armor", "value": 2147483648}]', 'out_of_range', 'values fit an integer'),
    ('[{"property": "no_such", "value": 1}]', 'no_such_key', 'each must exist'),
    ('[{"property": "armor", "value": 1}, {"property": "armor", "value": 2}]', 'named_twice', 'none twice')
) bad (given, reason, what);
SELECT is_refused(format($$grant_item('aria', 'warden_plate', bonus_properties => %L)$$,
    jsonb_agg(jsonb_build_object('property', key, 'value', 1))), 'limit_exceeded', 'and at most 16')
FROM (SELECT key FROM game_rules_draft.properties LIMIT 17) p;

CREATE VIEW item_calls (call) AS VALUES
    ('enhance_item(%L, %L)'), ('reforge_item(%L, %L)'), ('equip_item(%L, %L)'),
    ('destroy_item(%L, %L)'), ('lock_item(%L, %L)');
SELECT each_row(is_refused(format(call, 'bram', 'plate'), 'no_such_item',
    split_part(call, '(', 1) || ' does not find someone else''s item'))
FROM (TABLE item_calls UNION ALL VALUES ('unlock_item(%L, %L)'), ('unequip_item(%L, %L)'),
    ('enhance_quote(%L, %L)'), ('reforge_quote(%L, %L)')) c;
SELECT each_row(is_refused(format(call, 'aria', NULL), 'missing_argument',
    split_part(call, '(', 1) || ' needs an item'))
FROM item_calls;

SELECT seq AS locked_at FROM lock_item('aria', 'plate', reason => 'listed') \gset
SELECT row_has(item_of('aria', 'plate'), jsonb_build_object('locked', true, 'seq', :locked_at),
    'locking is a change to the item');
SELECT each_row(is(error_of('SELECT ' || format(call, 'aria', 'plate')), 'RG005: item "plate" is locked',
    split_part(call, '(', 1) || ' refuses a locked item'))
FROM item_calls;
SELECT is_refused($$unlock_item('aria', 'plate', expected_seq => 1)$$, 'not_as_expected',
    'a stale listing cannot lift a newer lock');
SELECT unlock_item('aria', 'plate', expected_seq => :locked_at);
SELECT lives_ok($$SELECT equip_item('aria', 'plate')$$, 'an unlocked item can be used again');
SELECT lives_ok($$SELECT unlock_item('aria', 'plate')$$, 'unlocking twice is harmless');

SELECT is_refused($$destroy_item('aria', 'plate', expected_seq => 3)$$, 'not_as_expected',
    'an item that has changed since it was shown is not destroyed');
SELECT destroy_item('aria', 'plate');
SELECT is(ARRAY(SELECT item_id FROM inventory('aria')), '{sword}', 'a destroyed item is gone');
SELECT lives_ok($$SELECT grant_item('aria', 'warden_plate', 'plate')$$, 'and its id is free');

CALL change_rules($$INSERT INTO item_templates (key, name, slot, rarity, damage)
    VALUES ('test_club', 'Club', 'main_hand', 'common', 7)$$);
SELECT grant_item('aria', 'test_club', 'club');
CALL change_rules($$DELETE FROM item_templates WHERE key = 'test_club'$$);
SELECT is_refused($$grant_item('aria', 'test_club')$$, 'retired', 'a retired template is not granted');
SELECT row_has(item_of('aria', 'club'), '{"display_name": "Club", "damage": 7}',
    'but its items stay as they were');

SELECT is_refused($$inventory('nobody')$$, 'no_such_character', 'an unknown character has no inventory');
SELECT audit_is_clean();
SELECT * FROM finish();
