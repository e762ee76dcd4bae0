-- Two hands, levels and binding, and gear that no longer fits where it is.
\ir adventure.psql

CALL change_rules($$
    INSERT INTO item_templates (key, name, slot, rarity, damage, armor, value, blocks_slot, min_level, binds)
    VALUES ('pike', 'Pike', 'main_hand', 'common', 50, 0, 0, 'off_hand', NULL, 'never'),
        ('shield', 'Shield', 'off_hand', 'common', 0, 15, 0, NULL, NULL, 'never'),
        ('longsword', 'Longsword', 'main_hand', 'common', 40, 0, 0, NULL, NULL, 'never'),
        ('crown', 'Crown', 'head', 'common', 0, 7, 9, NULL, 10, 'on_equip'),
        ('badge', 'Badge', 'amulet', 'common', 0, 1, 9, NULL, NULL, 'on_receipt');
    INSERT INTO shop_offers (key, item_template, price) VALUES ('badge', 'badge', 100);
    INSERT INTO attributes (key, name, adds_up) VALUES ('durability', 'Durability', false);
    UPDATE resources SET tradeable = false WHERE key = 'renown'$$);

CREATE FUNCTION worn_by(id text) RETURNS text[]
RETURN ARRAY(SELECT item_id FROM inventory(id) WHERE equipped_slot IS NOT NULL);
CREATE FUNCTION total(id text, of_stat text) RETURNS integer
RETURN (SELECT value FROM equipment_stats(id) WHERE stat = of_stat);
CREATE PROCEDURE wear(id text, VARIADIC templates text[]) LANGUAGE sql AS $$
    SELECT grant_item(id, t, t, bonus_properties => '[]'), equip_item(id, t) FROM unnest(templates) t
$$;

SELECT create_character(id) FROM unnest('{ann, bob}'::text[]) id;
SELECT is(array_agg(stat), '{damage, armor, evasion}', 'an attribute that is not summed leaves the totals as they were')
FROM equipment_stats('ann');

-- Two hands

CALL wear('ann', 'shield', 'sword');
SELECT grant_item('ann', 'pike', 'pike');
SELECT each_row(is(replaced_item_id, 'sword', 'a two-handed weapon replaces what is in its slot'))
FROM equip_item('ann', 'pike');
SELECT is(worn_by('ann'), '{pike}', 'and takes off the shield');
SELECT each_row(is(jsonb_array_length(items), 3, 'in the same entry')) FROM last_entry('ann');
SELECT each_row(is(replaced_item_id, 'pike', 'a shield takes it off in turn'))
FROM equip_item('ann', 'shield');
SELECT is(worn_by('ann'), '{shield}', 'and is worn alone');
SELECT is_refused($$adopt_character('cat', items => '[{"template": "shield", "equipped_slot": "off_hand"},
    {"template": "pike", "equipped_slot": "main_hand"}]')$$, 'invalid_argument', 'an adoption cannot bring both either');

-- Levels and binding

SELECT grant_item('ann', 'crown', 'crown'), transfer_item('ann', 'bob', 'crown');
SELECT is(error_of($$SELECT equip_item('bob', 'crown')$$),
    'RG005: item "crown" needs level 10, and character "bob" is at level 1', 'an item may need a level');
SELECT set_experience('bob', level => 10), equip_item('bob', 'crown');
SELECT each_row(alike(details, '%in head, and bound%', 'history tells of a binding'))
FROM history('bob', max_rows => 1);
SELECT set_experience('bob', level => 9);
SELECT is(total('bob', 'armor'), 0, 'it ceases to count below that level');
SELECT set_experience('bob', level => 10);
SELECT is(total('bob', 'armor'), 7, 'until the level is back');

SELECT unequip_item('bob', 'crown');
SELECT is(error_of($$SELECT transfer_item('bob', 'ann', 'crown')$$), 'RG005: item "crown" is bound to its owner',
    'once worn, it stays bound');
SELECT is_refused($$trade('ann', 'bob', '{}', '{"items": [{"item_id": "crown", "unlock": true}]}')$$,
    'item_bound',
    'on either side of a trade');
SELECT seq AS sale FROM sell_item('bob', 'crown') \gset
SELECT is(balance('bob', 'gold'), 9::bigint, 'it can still be sold');
SELECT refund('bob', :sale, 'A ticket');
SELECT each_row(ok(bound, 'and a refund does not unbind it')) FROM item_details('bob', 'crown');

SELECT grant_resources('ann', '{"gold": 100, "renown": 5}'), grant_item('ann', 'badge'), buy('ann', 'badge'),
    grant_campaign('ann', 'gift', '{"items": [{"template": "badge"}]}');
SELECT is(array_agg(bound), '{t, t, t}', 'an item may bind however it is received')
FROM item_details('ann') WHERE template = 'badge';
SELECT adopt_character('cat', items => '[{"item_id": "a", "template": "badge", "bound": false},
    {"item_id": "b", "template": "sword", "bound": true}]');
SELECT is(array_agg(bound), '{f, t}', 'an adoption can say otherwise') FROM item_details('cat');
SELECT transfer_item('cat', 'bob', 'a');
SELECT each_row(ok(bound, 'and then the next owner is the last')) FROM item_details('bob', 'a');

SELECT is(error_of($$SELECT transfer_resources('ann', 'bob', '{"renown": 1}')$$),
    'RG005: resource "renown" is not tradeable', 'a resource may be untradeable');
SELECT is_refused($$trade('bob', 'ann', '{}', '{"renown": 1}')$$, 'not_tradeable', 'on either side of a trade');
SELECT is((spend_resources('ann', '{"renown": 1}')).balances, '{"renown": 4}', 'and can still be spent');

-- Gear that no longer fits.  A character has 30 power of its own, and 2 for each point of damage.

CREATE FUNCTION power_of(id text) RETURNS integer RETURN (adventure(id)).power;

CALL enlist('dan');
CALL wear('dan', 'longsword');
CALL change_rules($$UPDATE slots SET retired = true WHERE key = 'main_hand';
    INSERT INTO slots (key, name, accepts) VALUES ('right_hand', 'Right hand', 'main_hand')$$);
SELECT is(total('dan', 'damage'), 0, 'an item in a slot that was replaced does not count');
SELECT grant_item('dan', 'longsword', 'second'), equip_item('dan', 'second');
SELECT is(total('dan', 'damage'), 40, 'so a second gives 40 damage, not 80');
SELECT each_row(is(value, 40::bigint, 'on the character sheet'))
FROM character_sheet('dan') WHERE stat = 'damage';
SELECT is(power_of('dan'), 110, 'and for power');
SELECT each_row(is(slot, 'right_hand', 'equipping the first again moves it'))
FROM equip_item('dan', 'longsword');

CALL change_rules($$UPDATE item_templates SET slot = 'off_hand' WHERE key = 'longsword'$$);
SELECT equip_item('dan', 'second');
SELECT is(total('dan', 'damage'), 40, 'nor does one count whose template has moved');

CALL enlist('eve');
CALL wear('eve', 'sword', 'lamp');
SELECT is(power_of('eve'), 30 + 68 + 7, 'a signature effect adds power');
CALL change_rules($$UPDATE item_templates SET blocks_slot = 'off_hand' WHERE key = 'sword'$$);
SELECT is(power_of('eve'), 30 + 68, 'but not beside a weapon that has become two-handed');

-- The set doubles power, and adds a quarter to the income of 4 squires.
CALL enlist('fay');
SELECT hire('fay', 'squire', 4);
CALL wear('fay', 'cap', 'band');
CREATE VIEW fay AS SELECT power::integer, income_per_second, income_due::integer FROM adventure('fay');
SELECT results_eq('TABLE fay', 'VALUES (140, 5.0, 0)', 'a whole set counts');
CALL advance('100 seconds');
CALL change_rules($$UPDATE item_templates SET slot = 'feet' WHERE key = 'cap'$$);
CALL advance('10 seconds');
SELECT results_eq('TABLE fay', 'VALUES (70, 4.0, 540)', 'until the moment that a piece ceases to fit');
SELECT equip_item('fay', 'cap');
CALL advance('10 seconds');
SELECT results_eq('TABLE fay', 'VALUES (140, 5.0, 50)', 'moving the piece mends it');

CALL change_rules($$UPDATE item_templates SET min_level = 2 WHERE key = 'cap'$$);
CALL advance('10 seconds');
SELECT each_row(is(income_due, 90, 'a piece above the character''s level breaks it too')) FROM fay;
SELECT set_experience('fay', level => 2);
CALL advance('10 seconds');
SELECT results_eq('TABLE fay', 'VALUES (140, 5.0, 50)', 'and reaching that level mends it');
SELECT audit_is_clean();

-- The rules

UPDATE game_rules_draft.item_templates SET blocks_slot = 'off_hand' WHERE key = 'shield';
SELECT each_row(is(problem, 'no slot that it leaves open accepts "off_hand"', 'an item cannot block its only slot'))
FROM validate_rules();
SELECT reset_draft();
UPDATE game_rules_draft.item_templates SET min_level = 1000 WHERE key = 'shield';
UPDATE game_rules_draft.item_templates SET slot = NULL WHERE key = 'crown';
SELECT bag_eq($$SELECT row_key, column_name FROM rule_warnings() WHERE sheet = 'item_templates'$$,
    $$VALUES ('shield', 'min_level'), ('crown', 'slot')$$, 'what can never be worn is warned of');

SELECT * FROM finish();
