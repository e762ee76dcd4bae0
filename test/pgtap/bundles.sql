-- A whole number can be a string of digits, and a bundle can hold zeros.  Either way it is the same request.
\ir helpers.psql
SELECT no_plan();
SET game_rules.test_clock = '2030-01-01 00:00+00';

SELECT init('test secret');
CALL change_rules($$
    INSERT INTO attributes (key, name, min_value, max_value) VALUES ('durability', 'Durability', 0, 50);
    INSERT INTO loot_tables (key, name) VALUES ('sure', 'Sure');
    INSERT INTO loot_entries (loot_table, position, weight, resource, min_quantity, max_quantity)
    VALUES ('sure', 1, 1, 'rare_core', 2, 2);
    INSERT INTO queues (key) VALUES ('oven');
    INSERT INTO custom_actions (key, queue, seconds, cost, reward)
    VALUES ('bake', 'oven', 600, '{"gold": 900}', '{"uncommon_shard": 1}')$$);

-- The characters "plain" and "other" start alike, and each has a friend with a lot to bid for.
CALL create_rich('plain', 'other', 'plain friend', 'other friend');
SELECT FROM unnest('{plain, other}'::text[]) id, grant_item(id, 'iron_longsword', '7') a,
    grant_item(id, 'iron_longsword', 'sword') b, perform_action(id, 'bake') c,
    start_auction(id || ' friend', '{"rare_core": 1}', '{"gold": 1}', '2030-01-02') d;

-- In these calls, <5> is a whole number, and <zero> is where a bundle may get an amount of zero.
CREATE TABLE calls (n serial, call text);
INSERT INTO calls (call) VALUES
    ($$grant_resources(ID, '{"gold": <9007199254740993><zero>}', REQUEST)$$),
    ($$spend_resources(ID, '{"gold": <5><zero>}', REQUEST)$$),
    ($$transfer_resources(ID, FRIEND, '{"gold": <5><zero>}', REQUEST)$$),
    ($$roll_loot(ID, 'sure', '{"gold": <5><zero>}', REQUEST)$$),
    ($$enhance_until(ID, 'sword', 3, budget => '{"gold": <100000>, "uncommon_shard": <0>}', REQUEST)$$),
    ($$grant_item(ID, 'emberfang', bonus_properties => '[{"property": "armor", "value": <5>}]', REQUEST)$$),
    ($$trade(ID, FRIEND, '{"gold": <5><zero>, "items": [{"item_id": "7", "seq": <2>}]}',
        '{"uncommon_shard": <1><zero>}', REQUEST)$$),
    ($$send_parcel(ID, '{"gold": <5><zero>}', FRIEND, '{"uncommon_shard": <1><zero>}', REQUEST)$$),
    ($$start_auction(ID, '{"uncommon_shard": <5><zero>}', '{"gold": <1><zero>}', '2030-01-02', REQUEST)$$),
    ($$place_bid(ID, FRIEND, 2, '{"gold": <5><zero>}', REQUEST)$$),
    ($$mail_gift(ID, '{"gold": <5><zero>}', REQUEST)$$),
    ($$grant_campaign(ID, 'spring', '{"gold": <5><zero>}', REQUEST)$$),
    ($$transact(ID, 'all', '[
        {"require": {"level": <1>, "stats": {"strength": <0>}, "resources": {"gold": <0>}}},
        {"spend": {"gold": <5><zero>}},
        {"add_xp": <100>},
        {"adjust_stats": {"strength": <-2>, "charisma": <0>}},
        {"speed_up": {"job_seq": <4>, "seconds": <60>}},
        {"edit_item": {"item_id": "sword", "add": {"durability": <3>}}},
        {"roll": {"name": "luck", "chance": 1, "then": [{"grant": {"gold": <5><zero>, "items": [
            {"template": "emberfang", "enhancement_level": <1>, "lasts_seconds": <60>,
                "attributes": {"durability": <0>}, "bonus_properties": []}]}}]}}]', REQUEST)$$);

-- A call's result, made in one of the two spellings.
CREATE FUNCTION made(c calls, id text, spelling text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    result jsonb;
    call text := CASE spelling
        WHEN 'plain' THEN regexp_replace(replace(c.call, '<zero>', ''), '<(-?\d+)>', '\1', 'g')
        ELSE regexp_replace(replace(c.call, '<zero>', ', "rare_core": 0, "legendary_spark": "0"'),
            '<(-?\d+)>', '"\1"', 'g') END;
BEGIN
    EXECUTE 'SELECT to_jsonb(r) FROM ' || replace(replace(replace(call,
        'ID', '$1'), 'FRIEND', '$1 || '' friend'''), 'REQUEST', 'request_id => $2') || ' r'
    INTO result USING id, c.n::text;
    RETURN result;
END
$$;

SELECT each_row(is(made(c, 'other', 'other') -> 'seq', made(c, 'plain', 'plain') -> 'seq',
    split_part(call, '(', 1) || ' takes both spellings'))
FROM calls c;
SELECT results_eq(
    $$SELECT action, paid, gained, moved FROM journal WHERE character_id = 'other' ORDER BY seq$$,
    $$SELECT action, paid, gained, moved FROM journal WHERE character_id = 'plain' ORDER BY seq$$,
    'and they move the same amounts');
SELECT is((SELECT gained FROM journal WHERE (character_id, request_id) = ('other', '1')),
    '{"gold": 9007199254740993}', 'with every digit, and no zeros');
SELECT each_row(ok((made(c, 'other', 'plain') -> 'replayed')::boolean AND (made(c, 'plain', 'other') -> 'replayed')::boolean,
    split_part(call, '(', 1) || ' replays in the other spelling'))
FROM calls c;

-- Text that happens to be digits is still text, and a zero outside a bundle still counts.
CREATE FUNCTION retry_after(call text, first text, second text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('SELECT ' || call, first, call);
    RETURN reason_of(format('SELECT ' || call, second, call));
END
$$;
SELECT each_row(is(retry_after(call, first, second), 'request_id_reused', what)) FROM (VALUES
    ($$transact('plain', 'x', '[{"once": "%s"}]', request_id => md5(%L))$$, '5', '05', 'a once key is text'),
    ($$transact('plain', 'x', '[{"add_xp": 1}]', '{"cost": {"gold": %s}}', request_id => md5(%L))$$, '5', '"5"',
        'an intent is the caller''s own'),
    ($$transact('plain', 'x', '[{"edit_item": {"item_id": "sword", "data": {"value": %s}}}]', request_id => md5(%L))$$,
        '5', '"5"', 'and so is an item''s data'),
    ($$trade('plain friend', 'plain', '{"items": ["%s"]}', '{}', request_id => md5(%L))$$, '7', '07', 'an id is text'),
    ($$enhance_until('plain', 'sword', 3, budget => '{%s}', request_id => md5(%L))$$, '"gold": 0', '',
        'a budget of zero is a limit')) v (call, first, second, what);

-- Nothing but zeros

SELECT wallet_of('plain') AS before \gset
SELECT each_row(is(error_of('SELECT ' || call), NULL, split_part(call, '(', 1) || ' can move nothing')) FROM (VALUES
    ($$grant_resources('plain', '{"gold": 0}')$$), ($$spend_resources('plain', '{"gold": "0"}')$$),
    ($$transfer_resources('plain', 'other', '{"gold": 0}')$$),
    ($$transact('plain', 'x', '[{"spend": {"gold": 0}}, {"grant": {"gold": 0}}]')$$)) v (call);
SELECT is(wallet_of('plain'), :'before', 'and then moves nothing');
SELECT each_row(is_refused(call, reason, what)) FROM (VALUES
    ($$send_parcel('plain', '{"gold": 0}', 'other')$$, 'nothing_to_do', 'a parcel has to hold something'),
    ($$mail_gift('plain', '{"gold": 0}')$$, 'nothing_to_do', 'and so has a gift'),
    ($$mass_grant('none', '{"gold": 0}')$$, 'nothing_to_do', 'and a campaign'),
    ($$send_parcel('plain', '{"gold": 1}', price => '{"gold": 0}')$$, 'invalid_argument', 'a listing needs a price'),
    ($$start_auction('plain', '{"gold": 1}', '{"gold": 0}', '2030-01-02')$$, 'invalid_argument', 'and so does a lot')
) v (call, reason, what);

-- Campaigns and adoption

SELECT is((mass_grant('summer', '{"gold": "5", "rare_core": 0}', '{plain}')).granted, 1, 'a campaign starts');
SELECT is((SELECT gift FROM campaigns WHERE campaign = 'summer'), '{"gold": 5}', 'and keeps its gift plainly');
SELECT is((mass_grant('summer', '{"gold": 5}', '{other}')).granted, 1, 'it goes on in another spelling');
SELECT lives_ok($$SELECT grant_campaign('plain friend', 'summer', '{"gold": "005"}')$$, 'also for one character');
SELECT is_refused($$mass_grant('summer', '{"gold": "6"}')$$, 'campaign_differs', 'but not with another amount');

SELECT adopt_character('veteran', '{"gold": "9007199254740993"}', stats => '{"strength": "12"}');
SELECT is(wallet_of('veteran'), '{"gold": 9007199254740993}', 'an adoption takes strings too');

SELECT audit_is_clean();
SELECT * FROM finish();
