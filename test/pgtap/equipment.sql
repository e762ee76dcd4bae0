-- Wearing items, and what they add up to.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
CALL create_rich('aria', 'bram');

CREATE FUNCTION totals() RETURNS jsonb
RETURN (SELECT jsonb_object_agg(stat, value) FROM equipment_stats('aria'));
CREATE FUNCTION worn() RETURNS jsonb
RETURN (SELECT jsonb_object_agg(equipped_slot, item_id) FROM inventory('aria')
    WHERE equipped_slot IS NOT NULL);

SELECT grant_item('aria', 'iron_longsword', 'sword', enhancement_level => 3);
SELECT is(totals(), '{"damage": 0, "armor": 0, "evasion": 0}', 'an item in the bag gives nothing');
SELECT row_has(equip_item('aria', 'sword'), '{"slot": "main_hand", "replaced_item_id": null}',
    'an item goes to the slot of its template');
SELECT is(totals(), '{"damage": 46, "armor": 0, "evasion": 0}',
    'an equipped +3 Iron Longsword gives 46 damage');
SELECT is((item_of('aria', 'sword')).display_name, '+3 Iron Longsword', 'and is named so');

SELECT grant_item('aria', 'warden_plate', 'plate', bonus_properties =>
    '[{"property": "damage", "value": 4}, {"property": "wisdom", "value": 2}]');
SELECT equip_item('aria', 'plate');
SELECT enhance_item('aria', 'plate');
SELECT is(totals(), '{"damage": 50, "armor": 63, "evasion": 21, "wisdom": 2}',
    'base stats, enhancement and bonus properties are summed');
SELECT unequip_item('aria', 'plate');
SELECT is(totals(), '{"damage": 46, "armor": 0, "evasion": 0}', 'unequipping takes them away');
SELECT lives_ok($$SELECT unequip_item('aria', 'plate')$$, 'and is harmless twice');

SELECT grant_item('aria', 'iron_longsword', 'spare');
SELECT row_has(equip_item('aria', 'spare'), '{"slot": "main_hand", "replaced_item_id": "sword"}',
    'an item takes the place of the one in its slot');
SELECT row_has(equip_item('aria', 'spare'), '{"slot": "main_hand", "replaced_item_id": null}',
    'but does not replace itself');
SELECT is(worn(), '{"main_hand": "spare"}', 'a slot holds one item');

SELECT is_refused($$equip_item('aria', 'sword', 'head')$$, 'wrong_slot', 'a sword is not a hat');
SELECT is_refused($$equip_item('aria', 'sword', 'tail')$$, 'no_such_key', 'the slot must exist');

SELECT transfer_item('aria', 'bram', 'spare');
SELECT is(totals() -> 'damage', '0', 'giving an item away unequips it');
SELECT equip_item('aria', 'sword');
SELECT destroy_item('aria', 'sword');
SELECT is(totals() -> 'damage', '0', 'and so does destroying it');

SELECT grant_item('aria', 'copper_ring', id) FROM unnest('{a, b, c}'::text[]) id;
SELECT equip_item('aria', 'a'), equip_item('aria', 'b');
SELECT is(worn(), '{"ring_1": "a", "ring_2": "b"}', 'a second ring takes the free finger');
SELECT row_has(equip_item('aria', 'b'), '{"slot": "ring_2"}', 'a ring that is worn stays put');
SELECT row_has(equip_item('aria', 'c'), '{"slot": "ring_1", "replaced_item_id": "a"}',
    'a third replaces the first');
SELECT equip_item('aria', 'c', 'ring_2');
SELECT is(worn(), '{"ring_2": "c"}', 'a ring moved to the other finger leaves the first');

SELECT is(enhancement_stat_bonus(base, level), bonus, format('+%s on %s adds %s', level, base, bonus))
FROM (VALUES (100, 3, 15), (40, 0, 0), (0, 5, 0), (19, 1, 0), (19, 2, 1), (1000, 5, 250),
    (9223372036854775807, 5, 2305843009213693951)) expected (base, level, bonus);
SELECT is(enhancement_stat_bonus(NULL, 1), NULL, 'the bonus of NULL is NULL');
SELECT is_refused('enhancement_stat_bonus(-1, 1)', 'invalid_argument', 'a base stat is not negative');
SELECT is_refused('enhancement_stat_bonus(1, -1)', 'invalid_argument', 'nor is a level');
SELECT is_refused('enhancement_stat_bonus(9223372036854775807, 21)', 'out_of_range', 'a bonus must fit');

CALL change_rules('UPDATE settings SET enhancement_bonus = 0.575');
SELECT is(enhancement_stat_bonus(200, 1), 115::bigint, 'the bonus is exact where a double gives 114');
SELECT is((item_of('aria', 'plate')).armor, 60 + 34::bigint, 'items follow the published bonus');

SELECT audit_is_clean();
SELECT * FROM finish();
