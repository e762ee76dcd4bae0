-- claw_back(): parcels, items that come back, pruned receipts, and the once keys of an export.
\ir helpers.psql
SELECT no_plan();
SET game_rules.test_clock = '2030-01-01 00:00+00';

SELECT init('test secret');
CALL change_rules($$INSERT INTO resources (key, name) VALUES ('gems', 'Gems')$$);
SELECT create_character(id) FROM unnest('{aria, bram, cleo, dara, erin, finn, friend}'::text[]) id;

-- A pack has 10,000 gems and a cap.
CREATE FUNCTION redeem(id text, receipt text, OUT seq bigint, OUT cap text) LANGUAGE sql AS $$
    SELECT seq, gained #>> '{items, 0, item_id}'
    FROM transact(id, 'store', jsonb_build_array(jsonb_build_object('once', receipt),
        '{"grant": {"gems": 10000, "items": [{"template": "leather_cap"}]}}'::jsonb))
$$;
CREATE FUNCTION cap(id text) RETURNS jsonb RETURN jsonb_build_object('items', jsonb_build_array(
    jsonb_build_object('item_id', id, 'template', 'leather_cap', 'rarity', 'common')));
CREATE FUNCTION charge_back(receipt text) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_build_array(taken, spent)
    FROM find_once_key(receipt) k, claw_back(k.character_id, k.seq, 'A chargeback')
$$;
CREATE FUNCTION owed(id text) RETURNS jsonb
RETURN (SELECT coalesce(jsonb_object_agg(resource, amount), '{}') FROM debts WHERE character_id = id);
CREATE PROCEDURE prune_all() LANGUAGE sql AS $$
    SELECT set_config('game_rules.test_clock',
        (current_setting('game_rules.test_clock')::timestamptz + '100 days')::text, false);
    SELECT prune_journal('infinity');
$$;

-- Parcels

SELECT * FROM redeem('aria', 'listed') \gset
SELECT send_parcel('aria', jsonb_build_object('gems', 6000, 'items', jsonb_build_array(:'cap')),
    price => '{"gold": 999999999}', recallable => false, expires_at => '2040-01-01');
SELECT grant_resources('aria', '{"gold": 5}');
SELECT parcel_seq AS mail FROM send_parcel('aria', '{"gems": 3000, "gold": 5}', 'friend') \gset
SELECT freeze_character('aria');
SELECT is(charge_back('listed'), jsonb_build_array('{"gems": 10000}' || cap(:'cap'), '{}'::jsonb),
    'a claw back reaches into listings and mail, even of a frozen character');
SELECT is(owed('aria'), '{}', 'and then nothing is owed');
SELECT results_eq($$SELECT goods FROM parcels WHERE sender_id = 'aria'$$, $$VALUES ('{"gold": 5}'::jsonb)$$,
    'an emptied parcel ends, and other goods stay in theirs');
SELECT unfreeze_character('aria'), recall_parcel('aria', :mail);
SELECT is(wallet_of('aria'), '{"gold": 5}', 'no gem comes back');
SELECT is_refused($$charge_back('listed')$$, 'already_reversed', 'nothing is left to take');

SELECT * FROM redeem('bram', 'passed') \gset
SELECT grant_resources('bram', '{"gems": 500}'), send_parcel('bram', '{"gems": 10400}', 'friend');
SELECT is(charge_back('passed') -> 0, '{"gems": 10000}' || cap(:'cap'), 'it takes the wallet first');
SELECT is((SELECT goods FROM parcels WHERE sender_id = 'bram'), '{"gems": 500}', 'and no more than was paid');

-- Items that come back

SELECT seq AS bought, cap FROM redeem('cleo', 'lent') \gset
SELECT transfer_resources('cleo', 'friend', '{"gems": 10000}'), transfer_item('cleo', 'friend', :'cap');
SELECT is(charge_back('lent'), jsonb_build_array('{}'::jsonb, '{"gems": 10000}' || cap(:'cap')),
    'what a friend has is not taken');
SELECT is(owed('cleo'), '{"gems": 10000}', 'but the gems are owed');
SELECT is_refused($$charge_back('lent')$$, 'already_reversed', 'a second call finds nothing');
SELECT transfer_resources('friend', 'cleo', '{"gems": 10000}'), transfer_item('friend', 'cleo', :'cap');
SELECT is(wallet_of('cleo') || owed('cleo'), '{}', 'gems that come back pay the debt');
SELECT grant_resources('cleo', '{"gems": 7}');
SELECT is(charge_back('lent'), jsonb_build_array(cap(:'cap'), '{}'::jsonb), 'an item that comes back is taken');
SELECT is(wallet_of('cleo') || owed('cleo'), '{"gems": 7}', 'and no gem a second time');
SELECT is_refused($$charge_back('lent')$$, 'already_reversed', 'which is the end of it');
SELECT is((SELECT count(*) FROM find_entries('-infinity') WHERE character_id = 'cleo' AND seq = :bought),
    1::bigint, 'a search still finds the entry once');

SELECT seq AS granted FROM grant_item('cleo', 'leather_cap', 'hat') \gset
SELECT transfer_item('cleo', 'friend', 'hat'), grant_item('cleo', 'leather_cap', 'hat');
SELECT transfer_item('cleo', 'bram', 'hat'), transfer_item('bram', 'cleo', 'hat');
SELECT is((claw_back('cleo', :granted, 'A mistake')).taken, '{}', 'another item with its id is spared');

SELECT results_eq($$SELECT sum(sources - sinks) FROM resource_flows WHERE resource = 'gems'$$,
    $$SELECT amount FROM resource_supply WHERE resource = 'gems'$$, 'the flows add up to the supply');
SELECT audit_is_clean();

-- After pruning

SELECT cap AS kept FROM redeem('dara', 'kept') \gset
SELECT cap AS away FROM redeem('dara', 'away') \gset
SELECT cap AS on_sale FROM redeem('dara', 'on_sale') \gset
SELECT refund('dara', seq, 'A ticket') FROM redeem('dara', 'refunded');
SELECT transfer_item('dara', 'friend', :'away'), spend_resources('dara', '{"gems": 15000}'),
    send_parcel('dara', jsonb_build_object('items', jsonb_build_array(:'on_sale')), price => '{"gold": 1}');
SELECT seq AS granted FROM grant_resources('dara', '{"gold": 1}') \gset
SELECT unlock_mode('dara', 'vampire'), switch_mode('dara', 'vampire');
CALL prune_all();
SELECT is_empty('SELECT * FROM journal', 'the journal is pruned');

SELECT is(charge_back('kept'), jsonb_build_array('{"gems": 10000}' || cap(:'kept'), '{}'::jsonb),
    'a pruned receipt is clawed back, in its own mode');
SELECT is_refused($$charge_back('kept')$$, 'already_reversed', 'once');
SELECT is(charge_back('away'), jsonb_build_array('{"gems": 5000}'::jsonb, '{"gems": 5000}' || cap(:'away')),
    'what had gone is known');
SELECT is_refused($$charge_back('refunded')$$, 'already_reversed', 'and so is a pruned refund');
SELECT is_refused($$charge_back('lent')$$, 'already_reversed', 'and a pruned claw back');
SELECT is_refused(format($$claw_back('dara', %s, 'Late')$$, :granted), 'no_such_entry',
    'an entry without a key is not kept');
SELECT audit_is_clean();

CALL prune_all();
SELECT export_character('dara') AS exported \gset
SELECT erase_character('dara');
SELECT import_character('dara', :'exported');
SELECT is_refused($$charge_back('kept')$$, 'already_reversed', 'a second prune and a move keep it all');
SELECT is(charge_back('on_sale'), jsonb_build_array(cap(:'on_sale'), '{"gems": 10000}'::jsonb),
    'such as which parcel has an item');
SELECT transfer_item('friend', 'dara', :'away');
SELECT is(charge_back('away') -> 0, cap(:'away'), 'and which may yet come back');
SELECT is(owed('dara'), '{"gems": 15000}', 'and the debt');

SELECT exported, jsonb_set(exported, '{journal, 0, reverses}', to_jsonb(seq)) AS twice
FROM export_character('dara') exported, find_once_key('kept') \gset
SELECT erase_character('dara');
SELECT is_refused(format($$import_character('dara', %L)$$, :'twice'), 'damaged_document',
    'the audit knows that a receipt''s resources are not clawed back twice');
SELECT import_character('dara', :'exported');

SELECT cap FROM redeem('erin', 'folded') \gset
SELECT export_character('erin', max_entries => 0) AS exported \gset
SELECT erase_character('erin');
SELECT import_character('erin', :'exported');
SELECT is(charge_back('folded') -> 0, '{"gems": 10000}' || cap(:'cap'), 'a short export keeps receipts too');
SELECT audit_is_clean();

-- Altered keys

SELECT redeem('finn', 'first'), redeem('finn', 'second');
CREATE TABLE exports AS
SELECT 'whole' AS kind, export_character('finn') AS document
UNION ALL SELECT 'folded', export_character('finn', max_entries => 0);
INSERT INTO exports
SELECT 'unsealed ' || kind, document - 'once_keys_seal' FROM exports
UNION ALL
SELECT 'of 0.2.0''s entries', document #- '{journal, 0, notes, once_seal}' #- '{journal, 1, notes, once_seal}'
FROM exports WHERE kind = 'whole';
SELECT erase_character('finn');

SELECT each_row(is_refused(format($$import_character('finn', %L)$$, altered), 'damaged_document',
    format('an export (%s) is refused with %s', kind, what)))
FROM exports, LATERAL (VALUES
    (jsonb_set(document, '{once_keys, 0, digest}', to_jsonb(repeat('0', 64))), 'another key'),
    (document #- '{once_keys, 0}', 'a key left out'),
    (jsonb_set(document, '{once_keys, 0, seq}', document #> '{once_keys, 1, seq}'), 'a key of another entry')
) cases (altered, what);

SELECT import_character('finn', document) FROM exports WHERE kind = 'of 0.2.0''s entries';
CALL prune_all();
SELECT is(charge_back('first') #> '{0, gems}', '10000', 'pruning keeps a receipt without a seal');
SELECT audit_is_clean();

INSERT INTO game_rules_data.once_keys (digest) VALUES (repeat('0', 64));
UPDATE game_rules_data.once_uses SET digest = repeat('0', 64) WHERE character_id = 'erin';
SELECT results_eq('SELECT character_id, kind, expected FROM audit()',
    $$VALUES ('erin', 'once', 'those of entry 1')$$, 'the audit finds a key that was changed in the tables');

SELECT * FROM finish();
