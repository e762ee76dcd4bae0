-- Bringing in the characters of an existing game.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');

CREATE TABLE old_players AS SELECT id, id * 10 AS gold, NULL::int AS cores FROM generate_series(0, 99) id;
CREATE TABLE old_items AS
SELECT 7 AS owner, 'plate' AS item_id, 'warden_plate' AS template, 3 AS enhancement_level, NULL AS rarity,
    '[{"property": "armor", "value": 999}]'::jsonb AS bonus_properties, 'chest' AS equipped_slot, true AS locked;
CREATE FUNCTION adopt(below integer) RETURNS bigint
RETURN (SELECT count(*) FILTER (WHERE adopt_character(id::text,
    jsonb_build_object('gold', gold, 'rare_core', cores),
    (SELECT jsonb_agg(to_jsonb(i) - 'owner') FROM old_items i WHERE owner = id), reason => 'Launch'))
    FROM old_players WHERE id < below);

SELECT is(adopt(40), 40::bigint, 'one statement adopts many, with zeros and nulls');
SELECT row_has(item_of('7', 'plate'), '{"display_name": "+3 Warden Plate", "equipped_slot": "chest",
    "locked": true, "bonus_properties": [{"property": "armor", "value": 999}]}', 'an item comes as it was');
SELECT row_has(last_entry('7'), '{"seq": 1, "action": "adopt_character", "gained": {"gold": 70},
    "reason": "Launch", "rolls": []}', 'all in one opening entry');

SELECT spend_resources('7', '{"gold": 70}'), unlock_mode('7', 'vampire'), switch_mode('7', 'vampire');
SELECT create_character('50'), grant_resources('50', '{"gold": 1}');
SET game_rules.test_clock = '+1 year';
SELECT prune_journal('infinity');
SELECT is(adopt(100), 60::bigint, 'run again, it adopts only the rest, whatever has happened since');
SELECT is((SELECT sum(amount) FROM balances), 49500 - 70 + 1.0, 'so nothing is paid twice');
SELECT is(balance('50', 'gold'), 501::bigint, 'a character that came early keeps what it had');

SELECT ok(adopt_character('7', '{"gold": 2}', mode => 'vampire'), 'each mode is adopted apart');
SELECT is(ARRAY[adopt_character('8', '{"gold": 2}', part => 2), adopt_character('8', '{"gold": 2}', part => 2)],
    '{true, false}', 'and each part');

SELECT adopt_character('a', level => 2, stats => '{"strength": 18, "dignity": null}'),
    adopt_character('b', xp => 300, job_xp => 4), adopt_character('c', level => 9, xp => 1);
SELECT results_eq($$SELECT level, xp::int, job_xp::int FROM characters WHERE character_id >= 'a' ORDER BY character_id$$,
    'VALUES (2, 300, 0), (2, 300, 4), (9, 1, 0)', 'level and XP give each other, and neither is lowered');
SELECT is((SELECT value FROM stats('a') WHERE stat = 'strength'), 18, 'stats come too');

CALL change_rules($$UPDATE item_templates SET retired = true WHERE key = 'studded_belt'$$);
SELECT ok(adopt_character('d', items => '[{"template": "studded_belt"}]'), 'and items that are retired');

SELECT is_refused('adopt_character(''bad'', ' || arguments || ')', reason,
    split_part(arguments, E'\n', 1) || ' is refused') FROM (VALUES
    ($$'{"gold": -1}'$$, 'invalid_argument'), ($$'{"gold": 1.5}'$$, 'invalid_argument'),
    ($$'{"silver": 1}'$$, 'no_such_key'),
    ($$'[]'$$, 'invalid_argument'), ($$items => '{}'$$, 'invalid_argument'),
    ($$items => '[{}]'$$, 'invalid_argument'),
    ($$items => '[{"template": "emberfang", "enhancement_level": 6}]'$$, 'invalid_argument'),
    ($$items => '[{"template": "emberfang", "level": 3}]'$$, 'invalid_argument'),
    ($$items => '[{"template": "emberfang", "equipped_slot": "head"}]'$$, 'invalid_argument'),
    ($$items => '[{"template": "emberfang", "equipped_slot": "main_hand"}]'::jsonb
        || '[{"template": "emberfang", "equipped_slot": "main_hand"}]'$$, 'invalid_argument'),
    ($$items => '[{"template": "emberfang", "item_id": "x"}, {"template": "emberfang", "item_id": "x"}]'$$,
        'item_id_taken'),
    ($$stats => '{"strength": 21}'$$, 'invalid_argument'), ($$level => 100$$, 'top_level'),
    ($$part => 0$$, 'invalid_argument'),
    ($$mode => 'vampire'$$, 'mode_locked')
) cases (arguments, reason);
SELECT is_empty($$SELECT FROM characters WHERE character_id = 'bad'$$, 'a refusal creates nobody');

SELECT transfer_resources('9', '10', '{"gold": 90}'), erase_character('9'), rotate_secret();
SELECT is(adopt(100), 0::bigint, 'an erased character is not adopted again, even under a new secret');
SELECT is_empty($$SELECT FROM characters WHERE character_id = '9'$$, 'nor created');
INSERT INTO game_rules_data.characters (character_id, mode) VALUES ('9', 'base');
SELECT is(adopt(100), 0::bigint, 'nor paid, if its id was used again under 0.2.0');
SELECT is(create_character('9'), false, 'which leaves a character like any other');

SELECT export_character('11') AS document \gset
SELECT erase_character('11'), import_character('11', :'document');
SELECT is(ARRAY[adopt_character('11', '{"gold": 2}'), adopt_character('11', '{"gold": 2}', part => 2)],
    '{false, true}', 'one that comes back as it left goes on from where it was');
SELECT erase_character('11');
SELECT is_refused(format($$import_character('11', %L)$$, :'document'), 'export_outdated',
    'and one cannot come back from before a part');

SELECT audit_is_clean();
SELECT * FROM finish();
