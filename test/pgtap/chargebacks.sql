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
    WHERE k.character_id IS NOT NULL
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

-- Items whose ids change.  Each case has its own characters, and begins with a cap "x" in entry 1.

CREATE PROCEDURE begin_case(id text) LANGUAGE sql AS $$
    SELECT create_character(id || suffix) FROM unnest(ARRAY['', '2', '3', '4']) suffix;
    SELECT grant_item(id, 'leather_cap', 'x');
$$;
CREATE FUNCTION clawed(id text, seq bigint = 1) RETURNS jsonb LANGUAGE sql AS $$
    SELECT taken FROM claw_back(id, seq, 'A mistake')
$$;
CREATE FUNCTION levels(id text) RETURNS int[]
RETURN ARRAY(SELECT enhancement_level FROM items WHERE character_id = id ORDER BY 1);
CREATE FUNCTION other_cap(id text, item_id text = 'x') RETURNS bigint LANGUAGE sql AS $$
    SELECT seq FROM grant_item(id, 'leather_cap', item_id, enhancement_level => 5)
$$;

CALL begin_case('recall');
SELECT send_parcel('recall', '{"items": ["x"]}', 'recall2'), other_cap('recall');
SELECT gained #>> '{items, 0, item_id}' AS renamed FROM recall_parcel('recall', 2) \gset
SELECT is(clawed('recall'), cap(:'renamed'), 'an item that was recalled under a new id is taken');
SELECT is(levels('recall'), '{5}', 'and not the one that has its old id');
SELECT is_refused($$clawed('recall')$$, 'already_reversed', 'not even by a second call');

CALL begin_case('mail');
SELECT other_cap('mail2'), send_parcel('mail', '{"items": ["x"]}', 'mail2');
SELECT gained #>> '{items, 0, item_id}' AS renamed FROM claim_parcel('mail2', 'mail', 2) \gset
SELECT parcel_seq FROM send_parcel('mail2', jsonb_build_object('items', ARRAY['x', :'renamed']), 'mail') \gset
SELECT claim_parcel('mail', 'mail2', :parcel_seq);
SELECT is(clawed('mail'), cap(:'renamed'), 'so is one that a friend mailed back under a new id');

CALL begin_case('ring');
SELECT transfer_item('ring', 'ring2', 'x', new_item_id => 'y'), transfer_item('ring2', 'ring3', 'y'),
    transfer_item('ring3', 'ring', 'y', new_item_id => 'z'), send_parcel('ring', '{"items": ["z"]}', 'ring2');
SELECT is(clawed('ring'), cap('z'), 'and one that went round, and is now in a parcel');
SELECT is_refused($$clawed('ring')$$, 'already_reversed', 'once');

CALL begin_case('swap');
SELECT other_cap('swap', 'y'), trade('swap', 'swap2',
    '{"items": [{"item_id": "y", "new_item_id": "x"}, {"item_id": "x", "new_item_id": "y"}]}', '{}');
SELECT trade('swap', 'swap2', '{}', '{"items": ["x", "y"]}');
SELECT is(clawed('swap'), cap('y'), 'two items that swap ids are told apart');

CALL begin_case('refund');
SELECT other_cap('refund', 'y');
SELECT seq FROM transact('refund', 'melt', '[{"destroy_item": "x"}, {"destroy_item": "y"}]') \gset
SELECT other_cap('refund'), other_cap('refund', 'y'), refund('refund', :seq, 'A ticket');
SELECT clawed('refund');
SELECT is(levels('refund'), '{5, 5, 5}', 'an item is followed through a refund');

CALL begin_case('shift');
SELECT other_cap('shift', 'w'), other_cap('shift', 'y'), send_parcel('shift', '{"items": ["w", "x", "y"]}', 'shift2');
SELECT clawed('shift', 2), other_cap('shift'), recall_parcel('shift', 4);
SELECT clawed('shift');
SELECT is(levels('shift'), '{5, 5}', 'and through a parcel that has lost another');

CALL begin_case('lot');
SELECT start_auction('lot', '{"items": ["x"]}', '{"gold": 1}', '2030-01-01 01:00+00');
SELECT other_cap('lot2'), grant_resources('lot2', '{"gold": 1}'), place_bid('lot2', 'lot', 2, '{"gold": 1}');
SET game_rules.test_clock = '2030-01-01 01:00+00';
SELECT settle_auction('lot', parcel_seq => 2, other_character_id => 'lot2');
SELECT transfer_item('lot2', 'lot', item_id) FROM items WHERE character_id = 'lot2';
SELECT clawed('lot');
SELECT is(levels('lot'), '{5}', 'and through an auction');

CALL begin_case('twin');
SELECT transfer_item('twin', 'twin2', 'x'), other_cap('twin3'), transfer_item('twin3', 'twin', 'x');
SELECT results_eq($$SELECT taken, spent FROM claw_back('twin', 1, 'A mistake')$$,
    $$VALUES ('{}'::jsonb, cap('x'))$$, 'a stranger''s item with the same id and template is spared');
SELECT transfer_item('twin2', 'twin', 'x', new_item_id => 'y');
SELECT is(clawed('twin'), cap('y'), 'and the right one is taken when it comes');

CALL begin_case('gap');
SELECT transfer_item('gap', 'gap2', 'x'), transfer_item('gap2', 'gap3', 'x'), erase_character('gap2');
SELECT other_cap('gap4'), send_parcel('gap4', '{"items": ["x"]}', 'gap'), claim_parcel('gap', 'gap4', 2);
SELECT is(clawed('gap'), '{}', 'where an owner is erased, another item is spared');
SELECT transfer_item('gap', 'gap4', 'x'), transfer_item('gap3', 'gap', 'x');
SELECT is(clawed('gap'), cap('x'), 'and the same one is taken');

SELECT erase_character('ring4') FROM redeem('ring4', 'erased');
SELECT is(charge_back('erased'), NULL, 'the recipe returns no row for a buyer who has been erased');

SELECT export_character('shift') AS exported \gset
SELECT erase_character('shift');
SELECT import_character('shift', :'exported');
SELECT is_refused($$clawed('shift', 2)$$, 'already_reversed', 'an export keeps what was taken from a parcel');

SELECT flows_are_the_supply();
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

SELECT cap FROM redeem('ring2', 'old') \gset
SELECT parcel_seq FROM send_parcel('ring2', jsonb_build_object('items', ARRAY[:'cap']), 'ring3') \gset
CALL prune_all();
SELECT other_cap('ring2', :'cap'), recall_parcel('ring2', :parcel_seq);
SELECT charge_back('old');
SELECT is(levels('ring2'), '{5}', 'the item of a pruned receipt is followed from the checkpoint on');

SELECT cap FROM redeem('twin', 'namesake') \gset
SELECT transfer_item('twin', 'twin2', :'cap'), other_cap('twin3', :'cap'), transfer_item('twin3', 'twin', :'cap');
SELECT charge_back('namesake');
CALL prune_all();
SELECT is_refused($$charge_back('namesake')$$, 'already_reversed', 'what was spared is spared after a prune too');

CALL begin_case('late');
SELECT cap FROM redeem('late', 'renamed') \gset
SELECT transfer_item('late', 'late2', :'cap', new_item_id => 'y'), transfer_item('late2', 'late', 'y');
SELECT cap FROM redeem('late', 'replaced') \gset
SELECT transfer_item('late', 'late2', :'cap'), other_cap('late3', :'cap'), transfer_item('late3', 'late', :'cap');
SELECT cap AS melted FROM redeem('late4', 'melted') \gset
SELECT seq FROM destroy_item('late4', :'melted') \gset
SELECT other_cap('late4', :'melted'), refund('late4', :seq, 'A ticket');
CALL prune_all();
SELECT is(charge_back('renamed') #> '{0, items}', cap('y') -> 'items', 'an item that was renamed before a prune is taken');
SELECT is(charge_back('replaced') #> '{0, items}', NULL, 'and one that had taken the id of another is spared');
SELECT transfer_item('late2', 'late', :'cap', new_item_id => 'z');
CALL prune_all();
SELECT is(charge_back('replaced') -> 0, cap('z'), 'while the other is taken when it comes');
SELECT charge_back('melted');
SELECT is(levels('late4'), '{5}', 'so is one that a pruned refund gave a new id');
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
