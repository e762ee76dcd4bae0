-- reverse_trade(): what is still there goes back, and the rest becomes a debt.
\ir repairs.psql

CREATE FUNCTION items_of(id text) RETURNS text
RETURN (SELECT coalesce(string_agg(item_id, ' ' ORDER BY item_id), '') FROM inventory(id));
CREATE FUNCTION owed(id text) RETURNS numeric RETURN (SELECT coalesce(sum(amount), 0) FROM debts WHERE character_id = id);
CREATE FUNCTION reverse_last(id text) RETURNS reversal_result RETURN reverse_trade(id, last_seq(id), 'Stolen');

-- A trade

CALL arrive('aria', 'thief');
SELECT grant_item('aria', 'blade', 'sword'), grant_item('thief', 'blade', 'stick');
SELECT seq AS deal FROM trade('aria', 'thief', '{"gold": 700, "items": [{"item_id": "sword", "new_item_id": "loot"}]}',
    '{"gold": 100, "items": [{"item_id": "stick", "new_item_id": "sword"}]}') \gset
SELECT equip_item('thief', 'loot'), lock_item('thief', 'loot'), spend_resources('thief', gold(1450)),
    send_parcel('thief', gold(50), price => gold(1)), freeze_character('thief'), freeze_character('aria'),
    disable_action('transfer_item', 'An incident'), disable_action('transfer_resources', 'An incident');

SELECT row_has(reverse_trade('aria', :deal, 'Stolen', request_id => 'once'), '{
    "returned": {"gold": 150, "items": [{"item_id": "sword", "template": "blade", "rarity": "common"}]},
    "not_returned": {"gold": 450}, "not_taken": {},
    "taken": {"items": [{"item_id": "sword", "template": "blade", "rarity": "common"}]}}',
    'what is held or in parcels goes back, whoever is frozen and whatever is switched off');
SELECT is(gold_of('aria', 'thief'), '{550, 0}', 'of gold that went both ways, only the difference');
SELECT is(ARRAY[owed('aria'), owed('thief')], '{0, 450}', 'the rest is a debt');
SELECT is(ARRAY[items_of('aria'), items_of('thief')], '{sword, stick}', 'each item has its old id');
SELECT row_has(item_of('aria', 'sword'), '{"equipped_slot": null, "locked": false}', 'and is neither worn nor locked');
SELECT is_empty('SELECT FROM game_rules_data.items WHERE bound', 'nor bound by the thief''s wearing it');
SELECT each_row(matches(details, 'with aria.*reverses seq 3.*loot left.*"Stolen"', 'history tells of it'))
FROM history('thief', max_rows => 1);

SELECT row_has(reverse_trade('aria', :deal, 'Stolen', request_id => 'once'), '{"not_returned": {"gold": 450}, "replayed": true}', 'a retry replays');
SELECT is_refused(call, 'already_reversed', what || ' is refused') FROM (VALUES
    ($$reverse_trade('aria', 3, 'Again')$$, 'a second reversal'), ($$reverse_trade('thief', 3, 'Again')$$, 'one from the other side'),
    ($$claw_back('thief', 3, 'Again')$$, 'a claw-back')) cases (call, what);
SELECT enable_action('transfer_item'), enable_action('transfer_resources'), unfreeze_character('aria'), unfreeze_character('thief');
SELECT transfer_item('aria', 'thief', 'sword');
SELECT is_refused($$reverse_trade('aria', 3, 'Again')$$, 'already_reversed', 'also once the item has been given anew');
SELECT is_empty($$SELECT FROM resource_flows WHERE action = 'reverse_trade'$$, 'what only moves is no source or sink');

SELECT matches(found_after(statement), expected, 'the audit finds ' || what) FROM (VALUES
    ($$UPDATE journal SET reverses = NULL WHERE action = 'reverse_trade'$$, 'names no entry to reverse', 'a cleared reversal'),
    ($$UPDATE journal SET reverses = 1 WHERE action = 'reverse_trade'$$, 'is not the reverse of entry 1', 'a moved one'),
    ($$UPDATE journal SET reverses = NULL WHERE action = 'reverse_trade'; SELECT game_rules.grant_resources('thief', gold(999));
        SELECT game_rules.reverse_trade('aria', 3, 'Again'); UPDATE journal SET reverses = 3 WHERE action = 'reverse_trade'$$,
        '^thief journal entry \d+ is the second to reverse entry 3$', 'a second one'),
    ($$UPDATE journal SET body = (SELECT body FROM journal WHERE (character_id, action) = ('thief', 'freeze_character'))
        WHERE (character_id, action) = ('thief', 'reverse_trade')$$, '^aria journal entry 5 differs from its other side', 'goods that nobody gave')
) cases (statement, expected, what);

-- Making good

CALL arrive('bram', 'spender');
SELECT transfer_resources('bram', 'spender', gold(1000)), spend_resources('spender', gold(1800));
SELECT row_has(reverse_trade('bram', 2, 'Stolen', make_good => true), '{"returned": {"gold": 1000}, "not_returned": {"gold": 800}}',
    'with make_good, the game gives the rest');
SELECT is(ARRAY[owed('spender'), (SELECT sum(sources) FROM resource_flows WHERE action = 'reverse_trade')], '{800, 800}',
    'which is a source, and is still owed');

CALL arrive('victim', 'mule', 'sink');
SELECT transfer_resources('victim', 'mule', gold(500)), transfer_resources('mule', 'sink', gold(1400)),
    spend_resources('sink', gold(2000)), reverse_trade('mule', 3, 'Stolen'), reverse_trade('victim', 2, 'Stolen');
SELECT is(gold_of('victim') || ARRAY[owed('mule'), owed('sink')]::bigint[], '{1000, 0, 1000}', 'a chain is reversed from its end');
SELECT is_refused($$reverse_trade('mule', 3, 'Again')$$, 'already_reversed', 'what is short is not given unasked');
SELECT is((reverse_trade('mule', 3, 'Stolen', make_good => true)).returned, gold(1000), 'a later call makes it good');
SELECT is(gold_of('mule') || owed('sink')::bigint, '{1000, 1000}', 'and adds to no debt');
SELECT is_refused(format($$reverse_trade(%s, 'Again', make_good => true)$$, entry), 'already_reversed', 'but not ' || what)
FROM (VALUES ($$'mule', 3$$, 'twice'), ($$'sink', 2$$, 'again from the other side'), ($$'bram', 2$$, 'after the first call did'),
    ($$'victim', 2$$, 'if nothing was short')) cases (entry, what);

-- Items that were passed on

CALL arrive('cleo', 'crook', 'fence');
SELECT grant_item('cleo', 'blade', 'sword'), transfer_item('cleo', 'crook', 'sword'), transfer_item('crook', 'fence', 'sword', 'hot');
SELECT is((reverse_last('cleo')).not_returned #>> '{items, 0, item_id}', 'sword', 'an item that was passed on is reported');
SELECT is(items_of('fence'), 'hot', 'and stays where it is');
SELECT grant_item('cleo', 'blade', 'sword'), reverse_last('fence');
SELECT is_refused($$refund('cleo', 2, 'Why')$$, 'changed_since', 'no refund takes another item for it');
SELECT matches((reverse_trade('cleo', 3, 'Stolen')).returned #>> '{items, 0, item_id}', '^blade-',
    'once it is back, a further call returns it, under a new id if the old is taken');
SELECT is(ARRAY[items_of('crook'), items_of('fence')], '{"", ""}', 'and nobody else has it');

-- Parcels, auctions and jobs

CALL arrive('dara', 'buyer');
SELECT grant_item('dara', 'blade', 'sword');
SELECT claim_parcel('buyer', 'dara', parcel_seq) FROM send_parcel('dara', '{"items": ["sword"]}', price => gold(101));
SELECT perform_action('buyer', 'melt', item_id => 'sword');
SELECT is((reverse_trade('buyer', 2, 'Stolen')).returned, gold(101), 'a buyer gets the market fee back too');
SELECT is(gold_of('dara', 'buyer')::text || items_of('dara'), '{1000,1000}sword', 'and a job that holds the goods is cancelled');

SELECT parcel_seq AS lot FROM start_auction('dara', '{"items": ["sword"]}', gold(100), in_time('1 hour')) \gset
SELECT seq AS bid FROM place_bid('buyer', 'dara', :lot, gold(200)) \gset
CALL let_pass('1 hour');
SELECT settle_auction('buyer', 'dara', :bid), reverse_last('dara');
SELECT is(gold_of('dara', 'buyer')::text || items_of('dara'), '{1000,1000}sword', 'a won auction is undone');

SELECT grant_resources('dara', '{"gems": 1}');
SELECT parcel_seq AS lot FROM start_auction('dara', '{"gems": 1, "items": ["sword"]}', gold(100), in_time('1 hour')) \gset
SELECT place_bid('buyer', 'dara', :lot, gold(200)), grant_resources('buyer', '{"gems": 9223372036854775807}');
CALL let_pass('1 hour');
SELECT seq AS sale FROM settle_auction('dara', 'buyer', :lot) \gset
SELECT spend_resources('buyer', '{"gems": 9223372036854775807}'), reverse_trade('dara', :sale, 'Stolen');
SELECT is(wallet_of('dara')::text || items_of('dara'), '{"gems": 1, "gold": 1000}sword', 'also if the winner had no room for it');
SELECT is_empty($$SELECT FROM parcels_of('buyer')$$, 'whose parcel is then gone');

-- A store, and another mode

CALL arrive('guild', 'member');
SELECT set_store('guild', true), unlock_mode('guild', 'vampire'), unlock_mode('member', 'vampire');
SELECT grant_item('guild', 'blade', 'relic', mode => 'vampire'), equip_item('guild', 'relic', mode => 'vampire'),
    transfer_item('guild', 'member', 'relic', mode => 'vampire'), reverse_last('guild');
SELECT results_eq($$SELECT character_id::text COLLATE "default", mode = 'vampire', bound FROM game_rules_data.items WHERE item_id = 'relic'$$,
    $$VALUES ('guild', true, true)$$, 'a store''s bound item returns bound, in its mode');

-- Refusals

CALL arrive('erin', 'gone', 'clawed', 'apruned', 'zpruned', 'moved');
SELECT transfer_resources('erin', id, gold(10)) FROM unnest('{gone, clawed, zpruned, moved}'::text[]) id;
SELECT claim_parcel('erin', NULL, parcel_seq) FROM mail_gift('erin', gold(1));
SELECT send_parcel('erin', gold(1), 'moved'), start_auction('erin', gold(1), gold(1), in_time('1 hour'));
SELECT transfer_resources('apruned', 'gone', gold(10)), reverse_trade('apruned', 2, 'Stolen', request_id => 'early');
SELECT erase_character('gone'), claw_back('clawed', 2, 'Stolen');
CALL let_pass('30 days');
SELECT settle_auction('erin', 'moved', 9), prune_journal('infinity', 'zpruned');
SELECT is_refused(format($$reverse_trade('erin', %s, 'Stolen')$$, seq), reason, what || ' is refused') FROM (VALUES
    (1, 'not_an_exchange', 'a grant'), (2, 'character_erased', 'an exchange with an erased character'),
    (3, 'already_reversed', 'one that was clawed back'), (4, 'no_such_entry', 'one whose other side is pruned'),
    (7, 'not_an_exchange', 'a gift from the game'), (8, 'not_an_exchange', 'the sending of a parcel'),
    (10, 'not_an_exchange', 'an auction without a sale'), (99, 'no_such_entry', 'an entry that does not exist')) cases (seq, reason, what);
SELECT alike(error_of($$SELECT reverse_trade('zpruned', 2, 'Late')$$), '%has been pruned', 'a pruned entry is called so');
SELECT is_refused($$reverse_trade('erin', 5, '')$$, 'invalid_argument', 'so is an empty reason');
SELECT is_refused($$reverse_trade('aria', 5, 'Why')$$, 'not_an_exchange', 'and the reversal of a reversal');
SELECT ok((reverse_trade('apruned', 2, 'Stolen', request_id => 'early')).replayed, 'a retry replays after the other side''s erasure');
SELECT flows_add_up();
SELECT is((SELECT sum(sources - sinks) FROM flows_between('-infinity', 'infinity') WHERE kind = 'item'),
    (SELECT sum(items) FROM items_by_level), 'and so do those of items');

CALL move_back('moved');
SELECT is((reverse_trade('moved', 2, 'Stolen')).taken, gold(10), 'an imported character''s exchange can be reversed');
CALL move_back('moved', 'erin', 'aria', 'thief', 'cleo', 'crook');
SELECT is_refused($$reverse_trade('moved', 2, 'Again')$$, 'already_reversed', 'and stays so when it moves again');
SELECT audit_is_clean();
CALL let_pass('30 days');
SELECT row_has(prune_journal('infinity'), '{"skipped": 0}', 'all of it can be pruned');
SELECT audit_is_clean();

SELECT * FROM finish();
