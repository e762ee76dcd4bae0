-- The limit on the items that are not worn.
\ir armoury.psql

CALL sheet('resources', E'key,name,lasts_seconds\ngold,Gold,\nsatchel,Satchel,3600');
CALL sheet('shop_offers', E'key,item_template,price\nstone,stone,10');
CALL sheet('loot_tables', E'key,name\nbanner,Banner\npurse,Purse\nnest,Nest');
CALL sheet('loot_entries', $$
    loot_table,position,weight,item_template,resource,nested_table
    banner,1,1,stone,,
    purse,1,1,,gold,
    nest,1,1,,,banner$$);
CALL sheet('custom_actions', $$
    key,cost,consumes,reward_items,loot_table,max_uses
    pull,100 gold,,,banner,
    deep_pull,100 gold,,,nest,
    gamble,100 gold,,,purse,
    bundle,100 gold,,2 stone,,
    fuse,,3 x stone,,banner,
    split,,stone,2 stone,,9
    daily,,,1 stone,banner,9$$);
CALL publish();
CALL join_game('aria', 'bram');
SELECT row_has(bag_space('aria'), '{"items": 0, "size": null, "room": null}', 'a game need have no bag');
SELECT matches(problems_after($$INSERT INTO modifiers (key, target, plus) VALUES ('more', 'bag_size', 1)$$),
    'the game has no bag', 'and then has none to modify');

CALL sheet('settings', E'currency,first_mode,bag_size\ngold,main,5');
CALL sheet('modifiers', E'key,target,plus,requires\nsatchel,bag_size,10,1 satchel');
CALL publish();

-- Leave the character with the stones ID1 to IDn, and whatever it wears.
CREATE PROCEDURE fill(id text, n integer) LANGUAGE sql AS $$
    SELECT count(destroy_item(id, item_id)) FROM inventory(id) WHERE equipped_slot IS NULL;
    CALL give(id, 'stone', VARIADIC numbered_ids(id, n));
$$;

-- The reason for which a call is refused, or else how many items it leaves in Aria's bag.  It is undone.
CREATE FUNCTION tried(call text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    reason text;
BEGIN
    reason := reason_of('SELECT * FROM ' || call);
    RAISE SQLSTATE 'UNDO0' USING MESSAGE = coalesce(reason, (bag_space('aria')).items::text);
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN SQLERRM;
END
$$;

CALL give('aria', 'sword', 'sword');
SELECT equip_item('aria', 'sword');
CALL fill('aria', 2);
CALL fill('bram', 2);
SELECT row_has(bag_space('aria'), '{"items": 2, "size": 5, "room": 3}', 'what is worn takes no room');
SELECT is(tried($$buy('aria', 'stone', 3)$$), '5', 'a purchase may fill the bag');
SELECT is(tried($$buy('aria', 'stone', 4)$$), 'bag_full', 'but no more');
SELECT row_has(buy_quote('aria', 'stone', 4), '{"eligible": false, "error_code": "RG005",
    "reason": "the bag of character \"aria\" has 2 of 5 items, and needs 1 fewer"}', 'and its quote says so');
SELECT is(tried($$perform_action('aria', 'bundle', 2)$$), 'bag_full', 'an action that sells items is a purchase');

SELECT is(jsonb_array_length((perform_action('aria', 'pull', 10)).gained -> 'items'), 10,
    'a ten-pull into a bag with room for three gives all ten');
SELECT row_has(bag_space('aria'), '{"items": 12, "size": 5, "room": 0}', 'and overfills it');
SELECT is(tried($$perform_action('aria', 'pull')$$), 'bag_full', 'the next pull is refused');
SELECT is((quote_of('aria', 'pull')).eligible, false, 'as its quote says');
CALL fill('aria', 4);
SELECT is(tried($$perform_action('aria', 'pull')$$), '5', 'until there is room');

CREATE TABLE cases (call text, when_full text, when_over text);
INSERT INTO cases VALUES
    ($$perform_action('aria', 'pull')$$, 'bag_full', 'bag_full'),
    ($$perform_action('aria', 'deep_pull')$$, 'bag_full', 'bag_full'),
    ($$perform_action('aria', 'gamble')$$, '5', '9'),
    ($$perform_action('aria', 'daily')$$, '7', '11'),
    ($$perform_with('aria', 'fuse', '{aria1, aria2, aria3}')$$, '3', '7'),
    ($$perform_with('aria', 'split', '{aria1}')$$, 'bag_full', 'bag_full'),
    ($$roll_loot('aria', 'banner', '{"gold": 5}')$$, 'bag_full', 'bag_full'),
    ($$roll_loot('aria', 'banner')$$, '6', '10'),
    ($$award_kill('{aria}', 1, 1, loot_table => 'banner')$$, '6', '10'),
    ($$grant_item('aria', 'stone')$$, '6', '10'),
    ($$unequip_item('aria', 'sword')$$, '6', '10'),
    ($$sell_item('aria', 'aria1')$$, '4', '8'),
    ($$transact('aria', 'store', '[{"once": "order"}, {"grant": {"items": [{"template": "stone"}]}}]')$$, '6', '10'),
    ($$transact('aria', 'deal', '[{"spend": {"gold": 1}}, {"grant": {"items": [{"template": "stone"}]}}]')$$,
        'bag_full', 'bag_full'),
    ($$transact('aria', 'bet', '[{"spend": {"gold": 1}},
        {"roll": {"name": "bet", "chance": 0, "then": [{"roll_loot": "banner"}]}}]')$$, 'bag_full', 'bag_full'),
    ($$transact('aria', 'swap', '[{"destroy_item": "aria1"}, {"roll_loot": "banner"}]')$$, '5', '9'),
    ($$transact('aria', 'swap', '[{"destroy_item": "sword"}, {"roll_loot": "banner"}]')$$, 'bag_full', 'bag_full'),
    ($$transfer_item('bram', 'aria', 'bram1')$$, 'bag_full', 'bag_full'),
    ($$transfer_resources('bram', 'aria', '{"gold": 1}')$$, '5', '9'),
    ($$trade('aria', 'bram', '{"items": ["aria1"]}', '{"items": ["bram1"]}')$$, '5', '9'),
    ($$trade('aria', 'bram', '{"items": ["sword"]}', '{"items": ["bram1"]}')$$, 'bag_full', 'bag_full'),
    ($$trade('aria', 'bram', '{"items": ["aria1"]}', '{"items": ["bram1", "bram2"]}')$$, 'bag_full', 'bag_full');
CALL fill('aria', 5);
SELECT each_row(is(tried(call), when_full, 'in a full bag: ' || regexp_replace(call, '\s+', ' ', 'g'))) FROM cases;
CALL fill('aria', 9);
SELECT each_row(is(tried(call), when_over, 'overfull: ' || regexp_replace(call, '\s+', ' ', 'g'))) FROM cases;
SELECT seq AS sold FROM sell_item('aria', 'aria1') \gset
SELECT is(tried(format($$refund('aria', %s, 'A slip')$$, :sold)), '9', 'a refund overfills the bag');
SELECT row_has(bag_space('aria', 'hard'), '{"items": 0, "room": 5}', 'each mode has its own');

-- Modifiers
SELECT grant_resources('aria', '{"satchel": 1}');
SELECT row_has(bag_space('aria'), '{"items": 8, "size": 15, "room": 7}', 'a modifier enlarges it');
SELECT is(tried($$buy('aria', 'stone', 7)$$), '15', 'for purchases too');
SELECT is((quote_of('aria', 'pull')).modifiers, '[]', 'but is none of those that change a pull');
CALL at('01 01:00');
SELECT row_has(bag_space('aria'), '{"items": 8, "size": 5}', 'nothing is lost when it ends');

CALL fill('aria', 4);
CALL give('aria', 'rental', 'rental');
CALL at('01 02:00');
SELECT is(tried($$buy('aria', 'stone')$$), '5', 'an item that has expired takes no room');

-- Parcels
CALL fill('aria', 6);
SELECT parcel_seq AS own FROM send_parcel('aria', '{"items": ["aria6"]}', 'bram') \gset
SELECT parcel_seq AS mail FROM send_parcel('bram', '{"items": ["bram1"]}', 'aria') \gset
SELECT parcel_seq AS gift FROM mail_gift('aria', '{"items": [{"template": "stone"}]}') \gset
SELECT parcel_seq AS money FROM mail_gift('aria', '{"gold": 1}') \gset
SELECT parcel_seq AS hoard FROM mail_gift('aria',
    jsonb_build_object('items', array_fill('{"template": "stone"}'::jsonb, '{6}'))) \gset
TRUNCATE cases;
ALTER TABLE cases RENAME when_over TO with_room;
INSERT INTO cases VALUES
    (format($$recall_parcel('aria', %s)$$, :own), 'bag_full', '5'),
    (format($$claim_parcel('aria', 'bram', %s)$$, :mail), 'bag_full', '5'),
    (format($$claim_parcel('aria', NULL, %s)$$, :gift), 'bag_full', '5'),
    (format($$claim_parcel('aria', NULL, %s)$$, :money), '5', '4'),
    (format($$claim_parcel('aria', NULL, %s)$$, :hoard), 'bag_full', '10');
SELECT each_row(is(tried(call), when_full, 'in a full bag: ' || call)) FROM cases;
CALL fill('aria', 4);
SELECT each_row(is(tried(call), with_room, 'with room for one: ' || call)) FROM cases;

-- Auctions
CALL fill('aria', 6);
SELECT parcel_seq AS unsold FROM start_auction('aria', '{"items": ["aria6"]}', '{"gold": 5}', moment('02 00:00')) \gset
SELECT parcel_seq AS lot FROM start_auction('bram', '{"items": ["bram2"]}', '{"gold": 5}', moment('02 00:00')) \gset
SELECT place_bid('aria', 'bram', :lot, '{"gold": 5}');
CALL at('02 00:00');
SELECT is((settle_auction('bram', 'aria', :lot)).sold, true, 'a winner''s full bag stops no sale');
SELECT is((settle_auction('aria', NULL, :unsold)).sold, false, 'nor a seller''s the end of an auction');
SELECT is((bag_space('aria')).items, 5, 'neither overfills it');
CALL fill('aria', 3);
SELECT count(recall_parcel('aria', parcel_seq)) FROM parcels WHERE sender_id = 'aria' AND kind = 'returned';
SELECT bag_eq($$SELECT item_id FROM inventory('aria')$$, '{aria1, aria2, aria3, aria6, bram2, sword}'::text[],
    'and both items wait until there is room');

-- Jobs
CALL change_rules($$
    INSERT INTO queues (key, name) VALUES ('forge', 'Forge');
    INSERT INTO custom_actions (key, cost, reward_items, queue, seconds)
    VALUES ('cut', '{"gold": 50}', '{"stone": 1}', 'forge', 60)$$);
SELECT is(tried($$perform_action('aria', 'cut')$$), 'bag_full', 'a job needs its room when it is queued');
CALL fill('aria', 4);
SELECT perform_action('aria', 'cut');
CALL fill('aria', 5);
CALL at('03 00:00');
SELECT is(tried($$collect_jobs('aria')$$), '6', 'and none when it is collected');

CALL change_rules($$
    INSERT INTO loot_entries (loot_table, position, weight, item_template) VALUES ('purse', 2, 1, 'ruby')$$);
SELECT is(tried($$perform_action('aria', 'gamble')$$), 'bag_full', 'any chance of an item needs room');
CALL change_rules($$UPDATE item_templates SET retired = true WHERE key = 'ruby'$$);
SELECT is(tried($$perform_action('aria', 'gamble')$$), '5', 'unless that is retired');

SELECT audit_is_clean();
SELECT * FROM finish();
