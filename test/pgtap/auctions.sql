-- Auctions: a bid is held until it is beaten, and nothing traps either side's goods.
\ir adventure.psql

CALL change_rules($$
    UPDATE settings SET market_fee = 0.05;
    INSERT INTO item_templates (key, name, slot, rarity, binds) VALUES ('seal', 'Seal', 'ring', 'common', 'on_receipt')$$);
CALL enlist('aria');
CALL enlist('bram');
CALL enlist('cleo');

CREATE FUNCTION gold(amount bigint) RETURNS jsonb RETURN jsonb_build_object('gold', amount);
CREATE FUNCTION gold_of(VARIADIC ids text[]) RETURNS bigint[] RETURN ARRAY(SELECT balance(id, 'gold') FROM unnest(ids) id);
CREATE FUNCTION in_an_hour() RETURNS timestamptz RETURN current_setting('game_rules.test_clock')::timestamptz + '1 hour';

-- One auction, from start to end

SELECT grant_item('aria', 'lamp', 'lamp');
SELECT is_refused(format($$start_auction('aria', %s)$$, arguments), reason, what || ' is refused') FROM (VALUES
    ($$'{}', gold(5), in_an_hour()$$, 'nothing_to_do', 'an empty lot'),
    ($$'{"items": ["lamp"]}', '{"gold": 1, "medal": 1}', in_an_hour()$$, 'invalid_argument', 'a price in two resources'),
    ($$'{"items": ["lamp"]}', gold(5), NULL$$, 'missing_argument', 'no end'),
    ($$'{"items": ["lamp"]}', gold(5), 'infinity'$$, 'limit_exceeded', 'an infinite end'),
    ($$'{"items": ["lamp"]}', gold(5), '2030-02-01 00:00:01+00'$$, 'limit_exceeded', 'an end past 31 days'),
    ($$'{"items": ["lamp"]}', gold(5), '2029-01-01'$$, 'invalid_argument', 'an end in the past')) cases (arguments, reason, what);
SELECT parcel_seq AS lot FROM start_auction('aria', '{"items": ["lamp"]}', gold(500), in_an_hour(), 'Rare!') \gset
SELECT each_row(row_has(a, '{"sender_id": "aria", "price": {"gold": 500}, "bidder_id": null, "bid_seq": null, "note": "Rare!",
    "template": "lamp", "quantity": 1, "price_resource": "gold", "unit_price": 500}', 'a lot can be searched for'))
FROM auctions a;
SELECT is_refused(format($$claim_parcel('bram', 'aria', %s)$$, :lot), 'no_such_parcel', 'but not claimed');
SELECT is_refused(format('place_bid(%s, %s, %L)', who, :lot, price), reason, what || ' is refused') FROM (VALUES
    ($$'bram', 'aria'$$, gold(499), 'bid_too_low', 'a first bid below the price'),
    ($$'bram', 'aria'$$, '{"medal": 900}', 'bid_too_low', 'a bid in another resource'),
    ($$'bram', 'aria'$$, gold(10001), 'cannot_pay', 'a bid that is not covered'),
    ($$'aria', 'aria'$$, gold(600), 'named_twice', 'the seller''s own bid'),
    ($$'aria', NULL$$, gold(600), 'missing_argument', 'the same under no name')) cases (who, price, reason, what);

SELECT parcel_seq AS first FROM place_bid('bram', 'aria', :lot, gold(500), request_id => 'bid') \gset
SELECT ok((place_bid('bram', 'aria', :lot, gold(500), request_id => 'bid')).replayed, 'a retried bid replays');
SELECT is(gold_of('bram'), '{9500}', 'and is paid once');
SELECT is_empty('TABLE parcels', 'no search of the market or of a mailbox finds a lot or a bid');
SELECT is_refused(format($$place_bid('cleo', 'aria', %s, gold(500))$$, :lot), 'bid_too_low', 'an equal bid does not beat it');
SELECT is_refused(format($$recall_parcel('bram', %s)$$, :first), 'not_recallable', 'a leading bid is held');
SELECT is_refused(format($$recall_parcel('aria', %s)$$, :lot), 'not_recallable', 'and so is its lot');
SELECT is_refused(format($$%s('aria', 'bram', %s)$$, call, :first), 'no_such_parcel', 'the seller cannot ' || call)
FROM unnest('{claim_parcel, decline_parcel}'::text[]) call;
SELECT is_refused(format($$settle_auction('aria', 'bram', %s)$$, :lot), 'auction_running', 'or settle early');
CALL earn('bram', 20000);
SELECT is_refused($$prestige('bram')$$, 'held_in_parcel', 'a bid carries nothing past a reset');
SELECT spend_resources('bram', gold(balance('bram', 'gold') - 9500));

SELECT parcel_seq AS second FROM place_bid('cleo', 'aria', :lot, gold(600)) \gset
SELECT is((place_bid('bram', 'aria', :lot, gold(1001))).parcel_seq, :first::bigint, 'a second bid raises the first');
SELECT is(gold_of('bram', 'cleo'), '{8999, 9400}', 'for the difference');
SELECT bag_eq($$SELECT bidder_id::text, price, leads FROM bids$$,
    $$VALUES ('bram', gold(1001), true), ('cleo', gold(600), false)$$, 'one bid leads');
SELECT each_row(row_has(a, jsonb_build_object('bidder_id', 'bram', 'bid_seq', :first, 'unit_price', 1001), 'and the lot shows it'))
FROM auctions_of('aria') a;
SELECT is((SELECT amount FROM resource_supply WHERE resource = 'gold'), 30000::numeric, 'the supply counts bids');
SELECT is((SELECT items FROM items_by_level WHERE template = 'lamp'), 1::bigint, 'and lots');
SELECT audit_is_clean();
SELECT freeze_character('aria');
SELECT is((recall_parcel('cleo', :second)).gained, gold(600), 'a beaten bid comes back with no help from the seller');
SELECT unfreeze_character('aria');

CALL advance('1 hour');
SELECT is_refused(format($$place_bid('cleo', 'aria', %s, gold(2000))$$, :lot), 'parcel_expired', 'no bid is taken from the end on');
SELECT is_refused(format($$recall_parcel('bram', %s)$$, :first), 'not_recallable', 'the winner cannot back out');
SELECT is_refused(format($$settle_auction('aria', %L, %s)$$, other, :lot), 'not_as_expected', 'nor the seller by naming ' || quote_nullable(other))
FROM unnest('{cleo, NULL}'::text[]) other;
SELECT format($$SELECT disable_action(%1$L);
    SELECT is_refused('settle_auction(''aria'', ''bram'', %2$s)', 'switched_off', 'the switch of %1$s stops the sale');
    SELECT enable_action(%1$L)$$, switch, :lot) FROM unnest('{trade, transfer_item, transfer_resources}'::text[]) switch \gexec
SELECT row_has(settle_auction('aria', 'bram', :lot, request_id => 'end'), '{"sold": true, "gained": {"gold": 950}}',
    'the seller is paid, less the fee');
SELECT ok((settle_auction('aria', 'bram', :lot, request_id => 'end')).replayed, 'a retry replays');
SELECT is(gold_of('aria', 'bram', 'cleo'), '{10950, 8999, 10000}', 'only the winner has paid');
SELECT is((item_of('bram', 'lamp')).template, 'lamp', 'and has the lot');
SELECT is_refused(format($$settle_auction('bram', 'aria', %s)$$, :first), 'parcel_ended', 'it is settled once');
SELECT results_eq($$SELECT action, sources, sinks FROM resource_flows WHERE action ~ 'auction|bid|parcel'$$,
    $$VALUES ('settle_auction', 0::numeric, 51::numeric)$$, 'the fee is its only flow');

-- Sellers NAME-s and bidders NAME-b, each pair with a bid of 100 for an item that binds on receipt and 3 medals

CREATE TABLE pairs (name text, seller text, lot bigint, bidder text, bid bigint);
CREATE FUNCTION pair(name text) RETURNS pairs LANGUAGE plpgsql AS $$
DECLARE
    p pairs := ROW(name, name || '-s', NULL, name || '-b', NULL);
BEGIN
    PERFORM adopt_character(p.seller, '{"medal": 3}', '[{"template": "seal", "item_id": "ring", "bound": false}]'),
        adopt_character(p.bidder, gold(100));
    p.lot := (start_auction(p.seller, '{"medal": 3, "items": ["ring"]}', gold(10), in_an_hour())).parcel_seq;
    p.bid := (place_bid(p.bidder, p.seller, p.lot, gold(100))).parcel_seq;
    INSERT INTO pairs SELECT p.*;
    RETURN p;
END
$$;
CREATE FUNCTION holdings(id text) RETURNS jsonb
RETURN wallet_of(id) || (SELECT coalesce(jsonb_object_agg(item_id, CASE WHEN bound THEN 'bound' ELSE 'free' END), '{}')
    FROM item_details(id));
CREATE FUNCTION seller_settles(id text) RETURNS boolean
RETURN (SELECT sold FROM auctions_of(id) a, settle_auction(id, a.bidder_id, a.parcel_seq));
CREATE FUNCTION bidder_settles(id text) RETURNS boolean
RETURN (SELECT sold FROM bids_of(id) b, settle_auction(id, b.sender_id, b.bid_seq));
\set won '''{"medal": 3, "ring": "bound"}'''
\set kept '''{"medal": 3, "ring": "free"}'''

SELECT count(pair(name)) FROM unnest('{plain, frozen1, frozen2, erased1, erased2, full1, full2, returned1, returned2,
    clawed1, clawed2, moved, pruned, barred}'::text[]) name;
SELECT each_row(is(goods #> '{items, 0, bound}', 'true', 'a lot shows that its item will bind')) FROM auctions_of('plain-s');
SELECT freeze_character('frozen1-s'), freeze_character('frozen2-b'), erase_character('erased1-s'), erase_character('erased2-b');
SELECT is_empty($$SELECT FROM game_rules_data.parcels p WHERE p::text ~ 'erased1-s|erased2-b'$$, 'an erasure leaves no id behind');
SELECT grant_resources('full1-s', gold(9223372036854775807)), grant_resources('full2-b', '{"medal": 9223372036854775807}');

SELECT return_parcel(seller, lot) FROM pairs WHERE name = 'returned1';
SELECT each_row(is((recall_parcel(bidder, bid)).gained, gold(100), 'a bid is free once an operator returns its lot'))
FROM pairs WHERE name = 'returned1';
SELECT each_row(is_refused(format($$place_bid('cleo', %L, %s, gold(200))$$, seller, lot), 'parcel_ended', 'which takes no more'))
FROM pairs WHERE name = 'returned1';
SELECT return_parcel(bidder, bid) FROM pairs WHERE name = 'returned2';
SELECT each_row(row_has(a, '{"bidder_id": null, "price": {"gold": 100}}', 'a lot whose bid is returned keeps its price'))
FROM auctions_of('returned2-s') a;
SELECT place_bid('cleo', seller, lot, gold(100)) FROM pairs WHERE name = 'returned2';

SELECT each_row(is((claw_back(seller, 1, 'A chargeback')).taken #>> '{items, 0, item_id}', 'ring', 'a chargeback empties a lot'))
FROM pairs WHERE name = 'clawed1';
SELECT each_row(is((recall_parcel(bidder, bid)).gained, gold(100), 'which frees its bid')) FROM pairs WHERE name = 'clawed1';
SELECT seq AS receipt FROM grant_resources('clawed2-b', gold(30)) \gset
SELECT place_bid(bidder, seller, lot, gold(130)) FROM pairs WHERE name = 'clawed2';
SELECT is((claw_back('clawed2-b', :receipt, 'A chargeback')).taken, gold(30), 'it also takes a part of a leading bid');
SELECT each_row(is(bidder_id, NULL, 'which then leads no more')) FROM auctions_of('clawed2-s');
SELECT each_row(is((recall_parcel(bidder, bid)).gained, gold(100), 'and the rest is its bidder''s')) FROM pairs WHERE name = 'clawed2';

SELECT parcel_seq AS unwanted FROM start_auction('aria', gold(1), '{"medal": 1}', in_an_hour()) \gset
SELECT is((recall_parcel('aria', :unwanted)).gained, gold(1), 'a lot without a bid can be recalled');
SELECT start_auction('aria', gold(2), '{"medal": 1}', in_an_hour());

CREATE TABLE exports AS SELECT id, export_character(id) AS document FROM unnest('{moved-s, moved-b}'::text[]) id;
SELECT erase_character(id) FROM exports;
SELECT import_character(id, document) FROM exports;
SELECT audit_is_clean();
CALL advance('1 hour');

SELECT is(seller_settles('aria'), false, 'a lot without a bid ends unsold');
SELECT is(gold_of('aria'), '{10950}', 'and costs nothing');
SELECT switch_mode('plain-b', 'vampire') FROM unlock_mode('plain-b', 'vampire');
SELECT is(bidder_settles('plain-b'), true, 'the winner can settle too, from any mode');
SELECT switch_mode('plain-b', 'base');
SELECT is(ARRAY[holdings('plain-s'), holdings('plain-b')], ARRAY[gold(95), :won], 'with the same result');
SELECT is(seller_settles('moved-s'), true, 'an auction moves with its two sides');
SELECT is(seller_settles('returned2-s'), true, 'a lot whose bid was returned is sold to the next');

SELECT is(bidder_settles(id), false, id || ' buys nothing from a frozen or erased seller') FROM unnest('{frozen1-b, erased1-b}'::text[]) id;
SELECT is(holdings(id), gold(100), 'and has the bid back') FROM unnest('{frozen1-b, erased1-b}'::text[]) id;
SELECT unfreeze_character('frozen1-s');
SELECT is(seller_settles(id), false, id || ' sells nothing') FROM unnest('{frozen1-s, frozen2-s, erased2-s}'::text[]) id;
SELECT is(holdings(id), :kept, 'and has the lot back, unbound') FROM unnest('{frozen1-s, frozen2-s, erased2-s}'::text[]) id;

SELECT is(seller_settles('clawed2-s'), false, 'a lot whose bid was clawed back is not sold');
SELECT is((claw_back('clawed2-s', 1, 'A chargeback')).taken #>> '{items, 0, item_id}', 'ring', 'and a chargeback finds it back home');

SELECT is(ARRAY[bidder_settles('full1-b'), seller_settles('full2-s')], '{t, t}', 'a full wallet stops no sale');
SELECT is(ARRAY[holdings('full1-b'), holdings('full2-s')], ARRAY[:won, gold(95)], 'the other side has its due');
SELECT audit_is_clean();
SELECT spend_resources(id, wallet_of(id)) FROM unnest('{full1-s, full2-b}'::text[]) id;
SELECT recall_parcel(sender_id, parcel_seq) FROM parcels WHERE sender_id ~ '^full';
SELECT is(ARRAY[holdings('full1-s'), holdings('full2-b')], ARRAY[gold(95), :won], 'and what did not fit waits in a parcel');
SELECT audit_is_clean();

-- The audit, pruning, and rules that change

CREATE FUNCTION findings(statement text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    found bigint;
BEGIN
    EXECUTE statement;
    found := (SELECT count(*) FROM audit() WHERE kind = 'parcel');
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN found;
END
$$;
SELECT is(findings(format('UPDATE game_rules_data.parcels SET %s WHERE character_id = %L', change, id)), 1::bigint,
    format('the audit catches %s of %s', change, id))
FROM unnest('{pruned-s, pruned-b}'::text[]) id,
    unnest(ARRAY['linked_seq = 9', $$to_character_id = 'cleo'$$, 'price_amount = 1', 'expires_at = now()']) change;

CALL advance('1 year');
SELECT prune_journal('2030-06-01');
SELECT audit_is_clean();
SELECT is(seller_settles('pruned-s'), true, 'an auction outlives a prune');
CALL change_rules($$UPDATE resources SET tradeable = false WHERE key = 'medal'$$);
SELECT is(ARRAY[seller_settles('barred-s'), bidder_settles('barred-b')], '{f, f}', 'what is no longer tradeable is not sold');
SELECT is(ARRAY[holdings('barred-s'), holdings('barred-b')], ARRAY[:kept, gold(100)], 'and each side has its own back');
SELECT audit_is_clean();

SELECT * FROM finish();
