-- Parcels, auctions and gifts whose goods or prices expire.
\ir rentals.psql

CALL enlist('aria');
CALL enlist('bram');
CALL enlist('cleo');
SELECT grant_resources(id, '{"token": 100, "medal": 100}') FROM unnest('{aria, bram, cleo}'::text[]) id;
SELECT grant_item('aria', 'sword', id) FROM unnest('{s1, s2, s3, s4}'::text[]) id;
SELECT grant_item('aria', 'mask', id) FROM unnest('{m1, m2, m3}'::text[]) id;

SELECT seq AS only_tokens FROM send_parcel('aria', '{"token": 1}', 'bram') \gset
SELECT seq AS free_mail FROM send_parcel('aria', '{"token": 2, "medal": 1, "items": ["m1", "s1"]}', 'bram',
    recallable => false, expires_at => '2030-06-01') \gset
SELECT seq AS kept_mail FROM send_parcel('aria', '{"token": 3, "medal": 2}', 'cleo') \gset
SELECT seq AS priced_mail FROM send_parcel('aria', '{"token": 4, "medal": 3}', 'bram', '{"gold": 9}',
    recallable => false, expires_at => '2030-06-01') \gset
SELECT seq AS mixed FROM send_parcel('aria', '{"items": ["m2", "s2"]}', price => '{"gold": 9}') \gset
SELECT seq AS for_tokens FROM send_parcel('aria', '{"items": ["s3"]}', price => '{"token": 9}') \gset
SELECT seq AS gift FROM mail_gift('bram', '{"token": 5, "medal": 4, "items": [{"template": "mask"}]}') \gset
SELECT mail_gift('cleo', '{"token": 6}');

-- These two auctions are won, and not settled in time.
SELECT seq AS token_lot FROM start_auction('aria', '{"items": ["s4"]}', '{"token": 1}', '2030-01-10') \gset
SELECT seq AS mask_lot FROM start_auction('aria', '{"medal": 5, "items": ["m3"]}', '{"gold": 1}', '2030-01-10') \gset
SELECT seq AS token_bid FROM place_bid('bram', 'aria', :token_lot, '{"token": 7}') \gset
SELECT seq AS gold_bid FROM place_bid('cleo', 'aria', :mask_lot, '{"gold": 8}') \gset
SELECT is_refused(format($$start_auction('aria', %L, %L, '2030-01-11')$$, goods, price), 'invalid_argument',
    'an auction has to end before ' || what)
FROM (VALUES ('{"token": 1}', '{"gold": 1}', 'its goods'), ('{"gold": 1}', '{"token": 1}', 'its price')) v (goods, price, what);

CREATE VIEW seen AS
SELECT parcel_seq, kind, sender_id, to_character_id, (goods - 'items') || jsonb_build_object('ids',
    jsonb_path_query_array(goods, '$.items[*].item_id')) AS goods, price, expires_at, recallable, template
FROM parcels;
CREATE FUNCTION seen_as(seq bigint, sender text DEFAULT 'aria') RETURNS seen
RETURN (SELECT s FROM seen s WHERE parcel_seq = seq AND sender_id IS NOT DISTINCT FROM sender);
CREATE FUNCTION supply_of(of_resource text) RETURNS numeric
RETURN (SELECT coalesce(sum(amount), 0) FROM resource_supply WHERE resource = of_resource);

CALL set_clock('2030-01-10 23:59:59.999999');
SELECT results_eq($$SELECT supply_of('token'), (SELECT count(*) FROM parcels), (SELECT count(*) FROM auctions),
    (SELECT count(*) FROM bids WHERE leads)$$, 'VALUES (311.0, 8::bigint, 2::bigint, 2::bigint)',
    'all stands until the last moment');

CALL advance('1 microsecond');
SELECT is(supply_of('token'), 0.0, 'then the currency is gone from every wallet, parcel, gift and bid');
SELECT is_empty($$SELECT FROM items_by_level WHERE template = 'mask'$$, 'and so are the masks');
SELECT is(supply_of('medal'), 304.0, 'but nothing else');
SELECT is(seen_as(:only_tokens), NULL, 'a parcel with nothing left has ended');
SELECT row_has(seen_as(:free_mail), '{"kind": "mail", "goods": {"medal": 1, "ids": ["s1"]}, "recallable": false}',
    'the rest of free mail waits on');
SELECT row_has(seen_as(:gift, NULL), '{"kind": "gift", "goods": {"medal": 4, "ids": []}}', 'as does that of a gift');
SELECT row_has(seen_as(seq), jsonb_build_object('kind', 'returned', 'goods', goods::jsonb, 'price', '{}'::jsonb,
    'to_character_id', NULL, 'template', NULL, 'recallable', true), what || ' is returned')
FROM (VALUES (:priced_mail, '{"medal": 3, "ids": []}', 'mail with a price'), (:mixed, '{"ids": ["s2"]}', 'a listing'),
    (:for_tokens, '{"ids": ["s3"]}', 'one whose price has ended'), (:token_lot, '{"ids": ["s4"]}', 'such a lot'),
    (:mask_lot, '{"medal": 5, "ids": []}', 'a lot that has lost a part')) v (seq, goods, what);
SELECT is_empty('TABLE auctions', 'no auction is left');
SELECT results_eq('SELECT bid_seq, leads FROM bids', format('VALUES (%s::bigint, false)', :gold_bid),
    'and the bid that is left leads nothing');

SELECT is_refused(format($$claim_parcel('bram', 'aria', %s)$$, seq), reason, 'nobody pays for ' || what)
FROM (VALUES (:only_tokens, 'parcel_ended', 'nothing'), (:priced_mail, 'parcel_ended', 'a part of some mail'),
    (:mixed, 'parcel_ended', 'a part of a listing')) v (seq, reason, what);
SELECT is_refused(format($$settle_auction('aria', 'cleo', %s)$$, :mask_lot), 'parcel_ended', 'or a part of a lot');
SELECT is_refused(format($$settle_auction('bram', 'aria', %s)$$, :token_bid), 'parcel_ended', 'or with a bid that is gone');
SELECT is_refused(call, 'ended', call || ' is refused') FROM unnest(ARRAY[
    $$send_parcel('aria', '{"medal": 1}', price => '{"token": 1}')$$, $$mail_gift('aria', '{"token": 1}')$$]) call;
SELECT audit_is_clean();
SELECT ok(survives_export('aria'), 'an export carries the parcels as they are stored');

-- Each way to touch a parcel before its owner has journalled the loss, which is then undone.
CREATE FUNCTION gained_by(call text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    gained jsonb;
BEGIN
    EXECUTE 'SELECT to_jsonb(c) FROM ' || call || ' c' INTO gained;
    gained := coalesce(gained -> 'gained', gained -> 'taken', '{}') - 'items';
    PERFORM grant_resources(character_id, '{"gold": 1}') FROM characters;
    RAISE SQLSTATE 'TT000' USING MESSAGE = jsonb_build_array(gained, (SELECT count(*) FROM audit()),
        (SELECT sum(sources - sinks) FROM resource_flows WHERE resource = 'token'));
EXCEPTION WHEN SQLSTATE 'TT000' THEN
    RETURN SQLERRM::jsonb;
END
$$;
SELECT is(gained_by(format(call, seq)), jsonb_build_array(gained::jsonb, 0, 0),
    format(call, 'seq') || ' gives the rest, and the books agree')
FROM (VALUES
    ($$claim_parcel('bram', 'aria', %s)$$, :free_mail, '{"medal": 1}'),
    ($$claim_parcel('bram', NULL, %s)$$, :gift, '{"medal": 4}'),
    ($$recall_parcel('aria', %s)$$, :priced_mail, '{"medal": 3}'),
    ($$recall_parcel('aria', %s)$$, :kept_mail, '{"medal": 2}'),
    ($$settle_auction('cleo', 'aria', %s)$$, :gold_bid, '{"gold": 8}'),
    ($$decline_parcel('bram', NULL, %s)$$, :gift, '{}'),
    ($$return_parcel('aria', %s)$$, :free_mail, '{}'),
    ($$claw_back('aria', %s, 'A chargeback')$$, 3, '{"medal": 100}')) v (call, seq, gained);

-- The owners' next entries
CREATE TABLE before AS TABLE seen;
SELECT seq AS next FROM grant_resources('aria', '{"gold": 1}') \gset
SELECT matches(last_words('aria'), 'expired 100 token', 'the next entry journals what the wallet and the parcels lost');
SELECT refund('aria', :next, 'A mistake'), grant_resources('bram', '{"gold": 1}'), grant_resources('cleo', '{"gold": 1}');
SELECT set_eq('TABLE seen', 'TABLE before', 'that changes nothing that is seen, and neither does its refund');
SELECT is((SELECT count(*) FROM game_rules_data.parcels), (SELECT count(*) + 1 FROM seen), 'no empty parcel is kept');
SELECT is((SELECT sum(sinks) FROM resource_flows WHERE (resource, action) = ('token', 'expired')), 311.0,
    'all of the currency has gone to the sink "expired"');
SELECT set_eq('SELECT resource, sum(sources - sinks) FROM resource_flows GROUP BY 1 HAVING sum(sources - sinks) <> 0',
    'SELECT resource, amount FROM resource_supply', 'so flows and supply agree');
SELECT is((claim_parcel('cleo', 'aria', :kept_mail)).gained, '{"medal": 2}', 'the rest can still be claimed');
SELECT is((recall_parcel('aria', :mixed)).gained #> '{items, 0, item_id}', '"s2"', 'or recalled');
SELECT audit_is_clean();
SELECT ok(survives_export('aria'), 'an export carries what is left');

-- Each rental in a parcel goes at its own time.
CALL enlist('dora');
SELECT grant_item('dora', 'rental', 'first');
CALL advance('1 day');
SELECT grant_item('dora', 'rental', 'second');
SELECT seq AS pair FROM send_parcel('dora', '{"items": ["first", "second"]}', 'cleo') \gset
CALL advance('6 days');
SELECT collect_income('dora');
SELECT is((seen_as(:pair, 'dora')).goods, '{"ids": ["second"]}', 'one of two rentals is left');
CALL advance('1 day');
SELECT collect_income('dora');
SELECT is_empty($$SELECT FROM game_rules_data.parcels WHERE character_id = 'dora'$$, 'until it is journalled too');

-- Mail that has expired takes no room, though its sender never comes back.
SELECT count(send_parcel('dora', jsonb_build_object('items', jsonb_build_array(item_id)), 'cleo'))
FROM generate_series(1, 100) n, grant_item('dora', 'rental', 'r' || n);
SELECT is_refused($$send_parcel('dora', '{"gold": 1}', 'cleo')$$, 'limit_exceeded', 'a mailbox is full');
CALL advance('7 days');
SELECT lives_ok($$SELECT send_parcel('dora', '{"gold": 1}', 'cleo')$$, 'until its mail expires');

-- An erased sender leaves only what can still be claimed, and only for so long.
CALL enlist('edda');
SELECT grant_item('edda', 'rental', id) FROM unnest('{a, b}'::text[]) id;
SELECT send_parcel('edda', '{"gold": 1, "items": ["a"]}', 'dora'), send_parcel('edda', '{"gold": 2, "items": ["b"]}', 'dora', '{"medal": 1}');
CALL advance('7 days');
SELECT grant_campaign('bram', 'loan', '{"items": [{"template": "sword", "lasts_seconds": 60}]}');
SELECT send_parcel('bram', jsonb_build_object('gold', 3, 'items', to_jsonb(ids_of('bram'))), 'dora', '{"medal": 1}');
SELECT erase_character('edda'), erase_character('bram');
SELECT set_eq($$SELECT (goods ->> 'gold')::integer FROM parcels WHERE to_character_id = 'dora'$$, '{1, 3}'::integer[],
    'mail that a deadline has returned goes with its erased sender');
CALL advance('1 minute');
SELECT set_eq($$SELECT goods FROM parcels WHERE to_character_id = 'dora'$$, ARRAY['{"gold": 1}'::jsonb],
    'and mail with a price lapses at its first deadline');
SELECT collect_income('dora');
SELECT audit_is_clean();

SELECT * FROM finish();
