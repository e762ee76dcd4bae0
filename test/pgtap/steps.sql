-- transact(): a backend's own list of steps, as one entry.
\ir helpers.psql
SELECT no_plan();

CREATE FUNCTION run(id text, steps jsonb) RETURNS steps_result RETURN transact(id, 'test', steps);
CREATE FUNCTION fault(steps text) RETURNS text RETURN error_of(format('SELECT run(''aria'', %L)', steps));
CREATE FUNCTION stat_of(id text, key text) RETURNS bigint
RETURN (SELECT value FROM stats(id) WHERE stat = key);

SELECT init('test secret');
CALL change_rules($$
    INSERT INTO resources (key, name) VALUES ('gems', 'Gems'), ('wisdom', 'A resource too');
    INSERT INTO attributes (key, name, min_value, max_value) VALUES ('durability', 'Durability', 0, 50);
    UPDATE item_templates SET attributes = '{"durability": 50}' WHERE key = 'iron_longsword';
    INSERT INTO loot_tables (key, name) VALUES ('sure', 'Sure');
    INSERT INTO loot_entries (loot_table, position, weight, resource, min_quantity, max_quantity)
    VALUES ('sure', 1, 1, 'rare_core', 2, 2)$$);
SELECT create_character(id), grant_resources(id, '{"gold": 1000}'),
    grant_item(id, 'iron_longsword', 'sword'), grant_item(id, 'oak_buckler', 'shield')
FROM unnest('{aria, bram, cleo}'::text[]) id;

-- Every kind of step

SELECT * FROM transact('aria', 'temper', '[
    {"require": {"level": 1, "strength": 10, "gold": 1000}},
    {"spend": {"gold": 300}},
    {"destroy_item": "shield"},
    {"edit_item": {"item_id": "sword", "add": {"durability": -60}, "data": {"rune": "ice"}}},
    {"add_xp": 100},
    {"adjust_stats": {"strength": 15, "charisma": -2}},
    {"roll": {"name": "spark", "chance": 1, "then": [{"roll_loot": "sure"}], "else": [{"add_xp": 1}]}},
    {"roll": {"name": "spark", "chance": 0, "else": [{"grant": {"gems": 5}}]}}]', request_id => 'all') \gset
SELECT is(:'cost'::jsonb, '{"gold": 300}', 'the result has the cost');
SELECT is(:'gained'::jsonb, '{"gems": 5, "rare_core": 2}', 'all that was gained');
SELECT is(:'rolls'::jsonb, '[{"name": "spark", "success": true},
    {"loot_table": "sure", "gained": {"rare_core": 2}}, {"name": "spark", "success": false}]',
    'and each roll in turn');
SELECT row_has(last_entry('aria'), '{"seq": 4, "action": "custom:temper"}', 'it is one entry');
SELECT is(wallet_of('aria'), '{"gold": 700, "gems": 5, "rare_core": 2}', 'the wallet follows');
SELECT results_eq($$SELECT item_id, attributes -> 'durability', data FROM item_details('aria')$$,
    $$VALUES ('sword', '0'::jsonb, '{"rune": "ice"}'::jsonb)$$, 'and the items, within their bounds');
SELECT is(ARRAY[stat_of('aria', 'strength'), stat_of('aria', 'charisma'), (experience('aria')).xp],
    '{20, 8, 100}', 'and the stats, within theirs');
SELECT results_eq($$SELECT subject, attempt, verified FROM verify_roll('aria', 4) WHERE purpose = 'chance'$$,
    $$VALUES ('roll:spark', 1::bigint, true), ('roll:spark', 2, true)$$, 'its rolls can be verified');
SELECT results_eq($$SELECT sources, sinks FROM resource_flows WHERE action = 'custom:temper' AND resource = 'gold'$$,
    $$VALUES (0::numeric, 300::numeric)$$, 'reports file it under its own name');
SELECT is((SELECT count(*) FROM history('aria', action => 'custom:temper')), 1::bigint, 'as history does');
SELECT audit_is_clean();

SELECT refund('aria', 4, 'A ticket');
SELECT is(wallet_of('aria'), '{"gold": 1000}', 'a refund reverses the resources');
SELECT results_eq($$SELECT item_id, attributes -> 'durability', data FROM item_details('aria') ORDER BY 1$$,
    $$VALUES ('shield', NULL::jsonb, '{}'::jsonb), ('sword', '50', '{}')$$, 'the items');
SELECT is(ARRAY[stat_of('aria', 'strength'), stat_of('aria', 'charisma'), (experience('aria')).xp],
    '{10, 10, 0}', 'and the stats');

SELECT is_binomial(count(*) FILTER (WHERE (roll -> 'success')::boolean), count(*), 0.3, 'a roll has its chance')
FROM run('bram', (SELECT jsonb_agg('{"roll": {"name": "coin", "chance": 0.3}}'::jsonb)
    FROM generate_series(1, 1000))), jsonb_array_elements(rolls) roll;

-- Refusals

SELECT is(fault('[{"spend": {"gold": 600}}, {"spend": {"gold": 600}}]'),
    'RG004: step 2: character "aria" lacks 200 gold', 'a refusal names its step');
SELECT is(fault('[{"require": {"level": 2}}]'), 'RG005: step 1: character "aria" needs level 2, and has 1',
    'a level can be required');
SELECT alike(fault('[{"require": {"strength": 11}}]'), 'RG005: %needs strength 11, and has 10', 'and a stat');
SELECT alike(fault('[{"require": {"gems": 1}}]'), 'RG005: %needs gems 1, and has 0', 'and holdings');
SELECT alike(fault('[{"require": {"wisdom": 1}}]'), 'RG002: %several meanings', 'but not by an ambiguous key');
SELECT is(fault('[{"require": {"stats": {"wisdom": 10}}}]'), NULL, 'which can be named as a stat');
SELECT alike(fault('[{"require": {"resources": {"wisdom": 1}}}]'), 'RG005: %', 'or as a resource');
SELECT lock_item('aria', 'shield');
SELECT is(fault('[{"destroy_item": "shield"}]'), 'RG005: step 1: item "shield" is locked', 'a lock holds');

SELECT is(left(fault(format('[{"spend": {"gold": 5000}}, %s]', step)), length(start)), start,
    step || ' is refused before anything runs')
FROM (VALUES
    ('{"steal": 1}', 'RG002: step 2: "steal" is not a kind of step'),
    ('{}', 'RG002: step 2: '), ('7', 'RG002: step 2: '), ('null', 'RG002: step 2: '),
    ('{"add_xp": 1, "spend": {"gold": 1}}', 'RG002: step 2: '),
    ('{"spend": null}', 'RG002: step 2: '), ('{"spend": {"gold": -1}}', 'RG002: step 2: '),
    ('{"add_xp": 1.5}', 'RG002: step 2: '), ('{"once": ""}', 'RG002: step 2: '),
    ('{"grant": {}}', 'RG002: step 2: '), ('{"edit_item": {"item_id": "sword"}}', 'RG002: step 2: '),
    ('{"roll": {"name": "a/b", "chance": 1}}', 'RG002: step 2: '),
    ('{"roll": {"name": "a", "chance": 20}}', 'RG002: step 2: '),
    ('{"roll": {"name": "a", "chance": 1, "than": []}}', 'RG002: step 2: '),
    ('{"roll": {"name": "a", "chance": 1, "else": [{"add_xp": 1}, {"x": 1}]}}', 'RG002: step 2.else.2: '),
    ('{"spend": {"silver": 1}}', 'RG003: step 2: resource "silver" does not exist'),
    ('{"roll_loot": "none"}', 'RG003: step 2: '), ('{"adjust_stats": {"luck": 1}}', 'RG003: step 2: ')
) cases (step, start);
SELECT alike(fault('[]'), 'RG002: steps must be%', 'so is an empty list');
SELECT is_refused($$transact('aria', 'two words', '[{"add_xp": 1}]')$$, 'invalid_argument',
    'and a name that is no key');

CREATE FUNCTION nested(depth integer) RETURNS text
RETURN repeat('[{"roll": {"name": "a", "chance": 1, "then": ', depth) || '[]' || repeat('}}]', depth);
SELECT is(fault(nested(10)), NULL, 'rolls nest ten deep');
SELECT alike(fault(nested(11)), 'RG013: %', 'and no deeper');
SELECT alike(fault(format('[{"roll": {"name": "a", "chance": 0, "then": [%s{"add_xp": 1}]}}]',
    repeat('{"add_xp": 1}, ', 999))), 'RG013: step 1.then.1000: steps: 1001 is past%', 'all steps count');

-- Retries

SELECT results_eq($$SELECT cost, seq, replayed FROM transact('cleo', 'repair', '[{"spend": {"gold": 40}}]',
    '{"item": "sword"}', request_id => 'tap')$$, $$VALUES ('{"gold": 40}'::jsonb, 4::bigint, false)$$,
    'a request has an intent');
SELECT results_eq($$SELECT cost, seq, replayed FROM transact('cleo', 'repair', '[]',
    '{"item": "sword"}', request_id => 'tap')$$, $$VALUES ('{"gold": 40}'::jsonb, 4::bigint, true)$$,
    'a retry with that intent and other steps replays');
SELECT is_refused($$transact('cleo', 'repair', '[{"spend": {"gold": 40}}]', '{"item": "shield"}',
    request_id => 'tap')$$, 'request_id_reused', 'one with another intent does not');
SELECT is_refused($$transact('cleo', 'polish', '[{"spend": {"gold": 40}}]', '{"item": "sword"}',
    request_id => 'tap')$$, 'request_id_reused', 'nor one of another action');
SELECT transact('cleo', 'repair', '[{"spend": {"gold": 1}}]', request_id => 'plain');
SELECT is_refused($$transact('cleo', 'repair', '[{"spend": {"gold": 2}}]', request_id => 'plain')$$,
    'request_id_reused', 'without an intent, the steps are compared');

-- Switches

SELECT disable_action('custom:test');
SELECT is(fault('[{"add_xp": 1}]'), 'RG005: action custom:test is switched off', 'it can be switched off');
SELECT results_eq($$SELECT enabled FROM actions WHERE action = 'custom:test'$$, 'VALUES (false)', 'visibly');
SELECT lives_ok($$SELECT transact('aria', 'other', '[{"add_xp": 1}]')$$, 'alone');
SELECT enable_action('custom:test'), disable_action('transact');
SELECT is(fault('[{"add_xp": 1}]'), 'RG005: action transact is switched off', 'or with all the others');
SELECT enable_action('transact');

-- Receipts

CREATE FUNCTION redeem(id text, receipt text) RETURNS steps_result
RETURN transact(id, 'store', jsonb_build_array(jsonb_build_object('once', receipt),
    '{"grant": {"gems": 100, "items": [{"template": "leather_cap"}, {"template": "leather_cap"}]}}'::jsonb));

SELECT alike(fault('[{"once": "r1"}, {"roll": {"name": "new", "chance": 0.5}}, {"spend": {"gems": 1}}]'),
    'RG004: step 3: %', 'a list is refused after its key and its roll');
SELECT is_empty($$SELECT * FROM find_once_key('r1')$$, 'that uses up no key');
SELECT seq FROM run('aria', '[{"roll": {"name": "new", "chance": 0.5}}]') \gset
SELECT each_row(is(attempt, 1::bigint, 'and no draw')) FROM verify_roll('aria', :seq);

SELECT seq AS bought, gained #>> '{items, 0, item_id}' AS sold, gained #>> '{items, 1, item_id}' AS kept
FROM redeem('cleo', 'r1') \gset
SELECT is_refused($$redeem('cleo', 'r1')$$, 'key_used', 'a receipt pays once');
SELECT is_refused($$redeem('bram', 'r1')$$, 'key_used', 'whoever brings it');
SELECT alike(fault('[{"once": "r2"}, {"once": "r2"}]'), 'RG014: step 2: %', 'even within one list');
SELECT results_eq($$SELECT character_id, seq FROM find_once_key('r1')$$,
    format($$VALUES ('cleo', %s::bigint)$$, :bought), 'it leads to its entry');

-- Chargebacks

SELECT spend_resources('cleo', '{"gems": 70}'), sell_item('cleo', :'sold'),
    grant_item('cleo', 'oak_buckler', :'sold'), enhance_item('cleo', :'kept')
FROM grant_resources('cleo', '{"uncommon_shard": 9}');
SELECT freeze_character('cleo');
SELECT * FROM claw_back('cleo', :bought, 'Chargeback 7') \gset
SELECT is(:'taken'::jsonb, jsonb_build_object('gems', 30, 'items', jsonb_build_array(jsonb_build_object(
    'item_id', :'kept', 'template', 'leather_cap', 'rarity', 'common'))), 'a claw back takes what is left');
SELECT is(:'spent'::jsonb, jsonb_build_object('gems', 70, 'items', jsonb_build_array(jsonb_build_object(
    'item_id', :'sold', 'template', 'leather_cap', 'rarity', 'common'))), 'and reports the rest');
SELECT is((item_of('cleo', :'sold')).template, 'oak_buckler', 'it spares another item that has the same id');
SELECT is(balance('cleo', 'gems'), 0::bigint, 'no balance is negative');
SELECT is_refused(format($$claw_back('cleo', %s, 'Again')$$, :bought), 'already_reversed', 'it works once');
SELECT is_refused(format($$refund('cleo', %s, 'Too')$$, :bought), 'already_reversed',
    'and in place of a refund');
SELECT is_refused($$claw_back('cleo', 4, 'A spend')$$, 'nothing_gained',
    'an entry without a gain has nothing to take');
SELECT is_refused($$redeem('bram', 'r1')$$, 'key_used', 'the receipt stays used');
SELECT audit_is_clean();

SET game_rules.test_clock = '2300-01-01';
SELECT prune_journal('2200-01-01');
SELECT is_refused($$redeem('bram', 'r1')$$, 'key_used', 'also after a prune');
SELECT audit_is_clean();
SELECT export_character('cleo') AS exported \gset
SELECT erase_character('cleo');
SELECT is_refused($$redeem('bram', 'r1')$$, 'key_used', 'and after its character is erased');
SELECT results_eq($$SELECT character_id, seq FROM find_once_key('r1')$$,
    'VALUES (NULL::text, NULL::bigint)', 'of whom it then says nothing');
DELETE FROM game_rules_data.once_keys;
SELECT import_character('cleo', :'exported');
SELECT is_refused($$redeem('bram', 'r1')$$, 'key_used', 'an import brings its keys to a game that lacks them');
SELECT audit_is_clean();
DELETE FROM game_rules_data.once_keys;
SELECT is((SELECT count(*) FROM audit('cleo')), 1::bigint, 'the audit notices a key that is free again');

SELECT * FROM finish();
