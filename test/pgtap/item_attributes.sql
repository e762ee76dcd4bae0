-- A game's own attributes, and an item's own changes and data.
\ir helpers.psql
SELECT no_plan();

SELECT init_empty('attribute tests');
CALL change_rules($$
    INSERT INTO settings (currency, first_mode, enhancement_bonus) VALUES ('coin', 'main', 0.1);
    INSERT INTO modes (key, position, name) VALUES ('main', 1, 'Main');
    INSERT INTO resources (key, name) VALUES ('coin', 'Coin');
    INSERT INTO slots (key, position, name, accepts) VALUES ('hand', 1, 'Hand', 'weapon'), ('body', 2, 'Body', 'armor');
    INSERT INTO attributes (key, name, adds_up, scales, min_value, max_value) VALUES
        ('atk', 'Attack', true, false, NULL, NULL), ('def', 'Defence', true, true, NULL, 45),
        ('durability', 'Durability', false, false, 0, 100), ('speed', 'Speed', true, true, NULL, NULL);
    INSERT INTO enhancement_levels (ladder, level, chance, bonus)
    SELECT 'weapon', n, (n < 8)::integer, jsonb_build_object('atk', 2 * n) FROM generate_series(1, 8) n;
    UPDATE enhancement_levels SET guaranteed_after = 2 WHERE level = 8;
    INSERT INTO enhancement_levels (ladder, level, chance) SELECT 'plain', n, 1 FROM generate_series(1, 8) n;
    INSERT INTO item_templates (key, name, slot, ladder, value, attributes) VALUES
        ('1101', 'Sword', 'weapon', 'weapon', 5, '{"atk": 25, "durability": 80}'),
        ('1107', 'Blade', 'weapon', 'weapon', 5, '{"atk": 53}'),
        ('stick', 'Stick', 'weapon', 'weapon', 0, NULL),
        ('mail', 'Mail', 'armor', 'plain', 0, '{"def": 30, "speed": -10}'),
        ('torch', 'Torch', NULL, 'plain', 0, '{"durability": 20}')$$);
SELECT create_character(id) FROM unnest('{ann, bob}'::text[]) id;

CREATE FUNCTION attributes_of(template text, level integer) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    id text := (grant_item('ann', template)).item_id;
BEGIN
    PERFORM enhance_item('ann', id) FROM generate_series(1, level);
    RETURN (SELECT attributes FROM item_details('ann', id));
END
$$;

-- Templates and ladders

SELECT is(attributes_of('1101', 7), '{"atk": 39, "durability": 80}', 'two a level take 25 to 39 at +7');
SELECT is(attributes_of('1107', 7), '{"atk": 67}', 'and 53 to 67');
SELECT is(attributes_of('stick', 2), '{"atk": 4}', 'a bonus alone makes an item worth enhancing');
SELECT is(attributes_of('mail', 3), '{"def": 39, "speed": -10}', 'what scales grows, unless it is a penalty');
SELECT is(attributes_of('mail', 8) -> 'def', '45', 'and stops at its bound');
SELECT is_refused($$attributes_of('torch', 1)$$, 'cannot_improve',
    'an item that its ladder would not change is refused');
SELECT is_refused($$equip_item('ann', (grant_item('ann', 'torch')).item_id)$$, 'wrong_slot',
    'one without a slot is not worn');

SELECT grant_item('bob', '1101', 'worn', enhancement_level => 1), equip_item('bob', 'worn');
SELECT results_eq($$SELECT * FROM equipment_stats('bob')$$, $$VALUES ('atk', 27::bigint), ('def', 0), ('speed', 0)$$,
    'totals have the attributes that add up, and none that the game lacks');
SELECT results_eq($$SELECT stat, value FROM character_sheet('bob')$$, $$SELECT * FROM equipment_stats('bob')$$,
    'and so has the character sheet');
SELECT is((SELECT jsonb_agg(to_jsonb(d) - '{attributes, data, bound}'::text[]) FROM item_details('ann') d),
    (SELECT jsonb_agg(i) FROM inventory('ann') i), 'the details begin with the inventory');
SELECT each_row(row_has(d, '{"rarity": null, "damage": 0, "data": {}, "bound": false}', 'and are empty where there is nothing'))
FROM item_details('bob', 'worn') d;
SELECT is_refused($$item_details('bob', 'none')$$, 'no_such_item', 'an item that is asked for must exist');

-- One item's own

CREATE FUNCTION adopt(id text, item jsonb) RETURNS boolean
RETURN adopt_character(id, items => jsonb_build_array('{"template": "1101", "item_id": "heirloom"}' || item));

CREATE FUNCTION heirloom_of(id text) RETURNS jsonb
RETURN (SELECT jsonb_build_array(d.attributes, d.data, i.failures)
    FROM item_details(id, 'heirloom') d, items i WHERE (i.character_id, i.item_id) = (id, 'heirloom'));

SELECT adopt('cat', '{"enhancement_level": 7, "attributes": {"durability": 0, "speed": -1},
    "data": {"sockets": ["ruby", null], "engraving": "Für O''Hara", "weight": 1.50}}');
SELECT enhance_item('cat', 'heirloom');
SELECT heirloom_of('cat') AS heirloom \gset
SELECT is(:'heirloom'::jsonb, '[{"atk": 39, "durability": 0, "speed": -1},
    {"sockets": ["ruby", null], "engraving": "Für O''Hara", "weight": 1.50}, {"8": 1}]',
    'an adopted item has its own attributes and data');

SELECT trade('cat', 'bob', '{"items": ["heirloom"]}', '{}');
SELECT is(heirloom_of('bob'), :'heirloom', 'they survive a trade, with its pity');

SELECT seq AS sale FROM sell_item('bob', 'heirloom') \gset
SELECT refund('bob', :sale, 'Sold by mistake');
SELECT is(heirloom_of('bob'), :'heirloom', 'a refund restores them');

SELECT export_character('bob') AS whole, export_character('bob', 0) AS folded \gset
SELECT is(jsonb_path_query_first(:'whole', '$.modes.main.items[*] ? (@.item_id == "heirloom").state.data'),
    :'heirloom'::jsonb -> 1, 'an export shows the data as JSON');
SELECT erase_character('bob');
SELECT is_empty($$SELECT FROM game_rules_data.items WHERE data IS NOT NULL$$, 'an erasure takes it away');
SELECT import_character('bob', :'folded');
SELECT is(heirloom_of('bob'), :'heirloom', 'a folded export brings all of it back');
SELECT audit_is_clean();
SELECT erase_character('bob');
SELECT is_refused(format($$import_character('bob', %L)$$, replace(:'whole', '"speed"', '"haste"')),
    'no_such_key',
    'an import needs the attributes that it names');
SELECT is_refused(format($$import_character('bob', %L)$$, replace(:'whole', 'ruby', repeat('x', 4096))),
    'limit_exceeded',
    'and keeps to the limit on data');
SELECT import_character('bob', :'whole');
SELECT is(heirloom_of('bob'), :'heirloom', 'a whole export does so too');

SELECT enhance_item('bob', 'heirloom');
SELECT each_row(ok(success, 'the pity still counts')) FROM enhance_item('bob', 'heirloom');
CALL change_rules($$UPDATE item_templates SET attributes = '{"atk": 30, "durability": 90}' WHERE key = '1101'$$);
SELECT is(heirloom_of('bob') -> 0, '{"atk": 46, "durability": 10, "speed": -1}',
    'an item follows its template, and keeps its difference from it');

CREATE FUNCTION edit(change jsonb) RETURNS bigint
RETURN (transact('bob', 'edit', jsonb_build_array(
    jsonb_build_object('edit_item', '{"item_id": "heirloom"}' || change)))).seq;

SELECT heirloom_of('bob') AS unedited \gset
SELECT edit('{"add": {"durability": -25, "atk": 4}}') AS worn \gset
SELECT is(heirloom_of('bob') -> 0, '{"atk": 50, "durability": 0, "speed": -1}', 'an edit stops at a bound');
SELECT each_row(alike(details, '%+4 atk, -10 durability%', 'history tells what it did'))
FROM history('bob', max_rows => 1);
SELECT is_refused($$edit('{"add": {"durability": -1}, "strict": true}')$$, 'attribute_at_bound',
    'a strict one fails there');
SELECT edit('{"data": {}}') AS wiped \gset
SELECT is(heirloom_of('bob') -> 1, '{}', 'data is replaced whole');
SELECT is_refused(format($$refund('bob', %s, 'A ticket')$$, :worn), 'changed_since',
    'edits are refunded latest first');
SELECT refund('bob', :wiped, 'A ticket'), refund('bob', :worn, 'A ticket');
SELECT is(heirloom_of('bob'), :'unedited', 'which restores attributes and data');
SELECT lock_item('bob', 'heirloom');
SELECT is_refused($$edit('{"add": {"atk": -1}}')$$, 'item_locked', 'a locked item cannot be edited');

SELECT is_refused($$adopt('dan', '{"attributes": {"luck": 1}}')$$, 'no_such_key', 'an attribute must exist');
SELECT matches(error_of($$SELECT adopt('dan', '{"attributes": {"durability": 101}}')$$), 'durability of at most 100',
    'and be within its bounds');
SELECT is_refused($$adopt('dan', '{"attributes": {"atk": 1.5}}')$$, 'invalid_argument', 'and be whole');
SELECT is_refused($$adopt('dan', '{"attributes": {"atk": 9e18}}')$$, 'out_of_range', 'and leave room for sums');
SELECT is_refused($$adopt('dan', '{"data": [1]}')$$, 'invalid_argument', 'data is an object');
SELECT is_refused($$adopt('dan', '{"data": {"n": 1e99999}}')$$, 'limit_exceeded',
    'whose numbers count as they are written out');

-- {"a": ""} has 9 bytes, and an é has 2.
SELECT is_refused($$adopt('dan', jsonb_build_object('data', jsonb_build_object('a', repeat('é', 2044))))$$,
    'limit_exceeded', '4,097 bytes are too many');
SELECT ok(adopt('dan', jsonb_build_object('data', jsonb_build_object('a', repeat('é', 2043) || 'e'))),
    'and 4,096 are not');

SELECT audit_is_clean();
BEGIN;
UPDATE game_rules_data.items SET data = '{}' WHERE character_id = 'dan';
UPDATE game_rules_data.items SET attribute_changes = NULL WHERE character_id = 'bob';
UPDATE game_rules_data.items SET bound = true WHERE (character_id, template) = ('ann', '1107');
SELECT array_agg(DISTINCT character_id) AS tampered FROM audit() \gset
ROLLBACK;
SELECT is(:'tampered', '{ann,bob,dan}'::text, 'the audit finds a change by hand to any of the three');

-- The rules

INSERT INTO game_rules_draft.attributes (key, name, min_value, max_value) VALUES ('odd', 'Odd', 2, 1);
UPDATE game_rules_draft.enhancement_levels SET bonus = '{"luck": 1}' WHERE (ladder, level) = ('plain', 1);
INSERT INTO game_rules_draft.item_templates (key, name, damage, attributes) VALUES
    ('a', 'A', 0, '{"luck": 1}'), ('b', 'B', 0, '{"durability": 101}'), ('d', 'D', 0, '{"atk": 9e18}');
SELECT bag_eq($$SELECT sheet, problem FROM validate_rules()$$, $$VALUES
    ('attributes', '1 is below the min_value of 2'),
    ('enhancement_levels', '"luck" is not a key of attributes'),
    ('enhancement_levels', 'has no luck: an item would lose the 1 that it had at +1; write the total, or 0'),
    ('item_templates', '"luck" is not a key of attributes'),
    ('item_templates', '101 is outside the bounds of durability'),
    ('item_templates', 'atk would overflow on a fully equipped character at +0')$$,
    'bounds, bonuses and templates are checked');
SELECT reset_draft();
UPDATE game_rules_draft.item_templates SET damage = 1, attributes = '{"damage": 2}' WHERE key = 'stick';
SELECT each_row(is(problem, 'is also given in the column attributes', 'damage is given only once'))
FROM validate_rules();

SELECT * FROM finish();
