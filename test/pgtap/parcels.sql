-- Mail, market listings and gifts: sent once, and then claimed or recalled once.
\ir adventure.psql

CREATE FUNCTION goods_of(sender text, seq bigint) RETURNS jsonb
RETURN (SELECT goods FROM parcels WHERE sender_id = sender AND parcel_seq = seq);
CREATE FUNCTION supply_of(key text) RETURNS numeric
RETURN (SELECT amount FROM resource_supply WHERE mode = 'base' AND resource = key);

CALL change_rules($$
    UPDATE settings SET market_fee = 0.05;
    UPDATE resources SET tradeable = false WHERE key = 'renown';
    INSERT INTO item_templates (key, name, slot, rarity, binds) VALUES ('seal', 'Seal', 'ring', 'common', 'on_receipt');
    INSERT INTO shop_offers (key, item_template, price) VALUES ('sword', 'sword', 10)$$);
CALL enlist('aria');
CALL enlist('bram');
CALL enlist('cleo');

-- A listing

SELECT grant_item('aria', 'lamp', 'lamp'), grant_item('bram', 'sword', 'lamp');
SELECT transact('aria', 'engrave', '[{"edit_item": {"item_id": "lamp", "add": {"armor": 3}, "data": {"by": "A"}}}]');
CREATE TABLE shown AS SELECT template, display_name, rarity, bonus_properties, attributes, data
FROM item_details('aria', 'lamp');
SELECT parcel_seq AS listed FROM send_parcel('aria', '{"items": ["lamp"]}', price => '{"gold": 1001}',
    request_id => 'list') \gset
SELECT row_has(send_parcel('aria', '{"items": ["lamp"]}', price => '{"gold": 1001}', request_id => 'list'),
    jsonb_build_object('parcel_seq', :listed, 'replayed', true), 'a retried send replays');
SELECT results_eq('SELECT sender_id, kind, to_character_id, template, enhancement_level, quantity, unit_price FROM parcels',
    $$VALUES ('aria' COLLATE "C", 'listing' COLLATE "C", NULL COLLATE "C", 'lamp' COLLATE "C", 0, 1::bigint, 1001.0)$$,
    'and makes one parcel');
SELECT each_row(ok(goods_of('aria', :listed) #> '{items, 0}' @> to_jsonb(shown), 'which shows the item'))
FROM shown;
SELECT is_refused(call, 'no_such_item', 'an item in a parcel is out of reach of ' || call) FROM unnest(ARRAY[
    $$enhance_item('aria', 'lamp')$$, $$sell_item('aria', 'lamp')$$,
    $$send_parcel('aria', '{"items": ["lamp"]}', 'bram')$$]) call;
SELECT is((SELECT items FROM items_by_level WHERE template = 'lamp'), 1::bigint, 'but still counts');

SELECT gained #>> '{items, 0, item_id}' AS got, cost FROM claim_parcel('bram', 'aria', :listed, request_id => 'buy') \gset
SELECT is(:'cost'::jsonb, '{"gold": 1001}', 'the buyer pays 1,001');
SELECT is(ARRAY[balance('bram', 'gold'), balance('aria', 'gold')], '{8999, 10950}', 'and the seller gets 950');
SELECT isnt(:'got'::text, 'lamp', 'an item whose id is taken gets another');
SELECT results_eq(format($$SELECT template, display_name, rarity, bonus_properties, attributes, data
    FROM item_details('bram', %L)$$, :'got'), 'TABLE shown', 'what arrives is what was shown');
SELECT ok((claim_parcel('bram', 'aria', :listed, request_id => 'buy')).replayed, 'a retried claim replays');
SELECT is_refused(format($$claim_parcel('cleo', 'aria', %s)$$, :listed), 'parcel_ended', 'another is too late');
SELECT is_refused(format($$recall_parcel('aria', %s)$$, :listed), 'parcel_ended', 'as a recall is');
SELECT is_refused($$claim_parcel('cleo', 'aria', 1)$$, 'no_such_parcel',
    'an entry that sent nothing is no parcel');
SELECT results_eq($$SELECT action, sources, sinks FROM resource_flows WHERE action LIKE '%parcel'$$,
    $$VALUES ('claim_parcel', 0::numeric, 51::numeric)$$, 'the fee is a sink');
SELECT alike((SELECT details FROM history('aria', max_rows => 1)), '%with bram%+950 gold%burnt 51 gold%ended%',
    'which history tells of');

-- Mail

SELECT parcel_seq AS cod FROM send_parcel('aria', '{"gold": 100}', 'bram', '{"medal": 2}', '2030-01-02', 'Hello') \gset
SELECT is(supply_of('gold'), 30000 - 51::numeric, 'the supply counts what is in parcels');
SELECT results_eq($$SELECT kind::text, note, resource::text FROM parcels_of('bram')$$,
    $$VALUES ('mail' COLLATE "C", 'Hello', NULL COLLATE "C")$$, 'mail is in the mailbox, and in no market search');
SELECT is_refused(format($$claim_parcel('cleo', 'aria', %s)$$, :cod), 'no_such_parcel',
    'it is for nobody else');
SELECT is_refused(format($$claim_parcel('bram', 'aria', %s)$$, :cod), 'cannot_pay',
    'cash on delivery has to be paid');
SELECT grant_resources('bram', '{"medal": 2}');

SELECT freeze_character('aria');
SELECT is_refused(format($$claim_parcel('bram', 'aria', %s)$$, :cod), 'frozen',
    'a frozen character is not paid');
SELECT unfreeze_character('aria'), freeze_character('bram');
SELECT is_refused(format($$claim_parcel('bram', 'aria', %s)$$, :cod), 'frozen', 'and cannot claim');
SELECT unfreeze_character('bram');

SELECT seq AS filled FROM grant_resources('bram', jsonb_build_object('gold', 9223372036854775807 - 8999)) \gset
SELECT is_refused(format($$claim_parcel('bram', 'aria', %s)$$, :cod), 'wallet_full',
    'goods have to fit the wallet');
SELECT refund('bram', :filled, 'Too much'), unlock_mode('aria', 'vampire'), unlock_mode('bram', 'vampire');
SELECT is_refused(format($$claim_parcel('bram', 'aria', %s, mode => 'vampire')$$, :cod), 'wrong_mode',
    'and go into no other mode');
SELECT is((claim_parcel('bram', 'aria', :cod)).gained, '{"gold": 100}', 'after all that, it is still open');
SELECT is(balance('aria', 'medal'), 2::bigint, 'mail has no fee');

SELECT grant_item('aria', 'seal', 'seal'), grant_item('aria', 'sword', 'spare'), grant_resources('aria', '{"renown": 5}');
SELECT is_refused(format('send_parcel(''aria'', %s)', arguments), reason, what || ' is refused') FROM (VALUES
    ($$'{"items": ["seal"]}', 'bram'$$, 'item_bound', 'a bound item'),
    ($$'{"items": [{"item_id": "spare", "new_item_id": "hidden"}]}', 'bram'$$, 'invalid_argument',
        'a new id for an item'),
    ($$'{"renown": 1}', 'bram'$$, 'not_tradeable', 'an untradeable resource'),
    ($$'{"gold": 1}', price => '{"renown": 1}'$$, 'not_tradeable', 'a price in one'),
    ($$'{}', 'bram'$$, 'nothing_to_do', 'an empty parcel'),
    ($$'{"gold": 1}'$$, 'invalid_argument', 'one for nobody and nothing'),
    ($$'{"gold": 1}', 'aria'$$, 'named_twice', 'one to oneself'),
    ($$'{"gold": 1}', 'nobody'$$, 'no_such_character', 'an unknown addressee'),
    ($$'{"gold": 1}', 'bram', expires_at => '2029-01-01'$$, 'invalid_argument', 'an expiry in the past'),
    ($$'{"gold": 1}', 'bram', recallable => false$$, 'invalid_argument', 'a binding parcel that never expires'),
    ($$'{"gold": 1}', 'bram', note => repeat('x', 1025)$$, 'limit_exceeded', 'a long note')) cases (arguments,
    reason, what);

-- Recalls, expiry, refunds and resets

SELECT seq AS bought, gained #>> '{items, 0, item_id}' AS sword FROM buy('cleo', 'sword') \gset
SELECT parcel_seq AS bound FROM send_parcel('cleo', jsonb_build_object('items', ARRAY[:'sword']), 'bram',
    expires_at => '2030-01-01 01:00Z', recallable => false) \gset
SELECT is_refused(format($$refund('cleo', %s, 'A ticket')$$, :bought), 'changed_since',
    'what is in a parcel is not refunded');
SELECT alike(hint_of(format($$refund('cleo', %s, 'A ticket')$$, :bought)), format('Recall parcel %s first%%', :bound),
    'and the hint says what to do');
SELECT is_refused(format($$recall_parcel('cleo', %s)$$, :bound), 'not_recallable',
    'a binding parcel cannot be recalled');
CALL advance('1 hour');
SELECT is_refused(format($$claim_parcel('bram', 'cleo', %s)$$, :bound), 'parcel_expired',
    'an expired one cannot be claimed');
SELECT is((recall_parcel('cleo', :bound)).gained #>> '{items, 0, item_id}', :'sword', 'but can be recalled');
SELECT lives_ok(format($$SELECT refund('cleo', %s, 'A ticket')$$, :bought), 'and its purchase then refunded');

CALL earn('cleo', 20000);
SELECT grant_resources('cleo', '{"medal": 1}'), send_parcel('cleo', '{"medal": 1}', 'bram'),
    mail_gift('cleo', '{"gold": 1}');
SELECT each_row(ok(eligible, 'a reset minds neither a gift nor what it would keep'))
FROM reset_preview('cleo') WHERE reset = 'prestige';
SELECT parcel_seq AS stash FROM send_parcel('cleo', '{"gold": 5000}', 'bram') \gset
SELECT each_row(is(reason, format('parcel %s holds something that prestige would clear', :stash), 'but its preview tells of gold'))
FROM reset_preview('cleo') WHERE reset = 'prestige';
SELECT is_refused($$prestige('cleo')$$, 'held_in_parcel', 'and it is refused');
SELECT recall_parcel('cleo', :stash);
SELECT lives_ok($$SELECT prestige('cleo')$$, 'until that is recalled');

-- Declining and returning

SELECT balance('aria', 'gold') AS had \gset
SELECT parcel_seq AS junk FROM send_parcel('aria', '{"gold": 1}', 'bram', '{"gold": 1000000}', '2300-01-01', recallable => false) \gset
SELECT is_refused(format($$decline_parcel('cleo', 'aria', %s)$$, :junk), 'no_such_parcel', 'only the addressee can decline');
SELECT is_refused(format($$decline_parcel('aria', NULL, %s)$$, :junk), 'no_such_parcel', 'and not the sender');
SELECT freeze_character('aria'), switch_mode('bram', 'vampire');
SELECT decline_parcel('bram', 'aria', :junk, request_id => 'no');
SELECT ok((decline_parcel('bram', 'aria', :junk, request_id => 'no')).replayed, 'a frozen sender''s mail is declined, from any mode');
SELECT unfreeze_character('aria'), switch_mode('bram', 'base');
SELECT each_row(row_has(p, '{"kind": "returned", "to_character_id": null, "price": {}, "goods": {"gold": 1},
    "recallable": true, "expires_at": "2030-01-01T01:00:00+00:00"}', 'it leaves the mailbox, and has expired'))
FROM parcels p WHERE (sender_id, parcel_seq) = ('aria', :junk);
SELECT is_refused(format(call, :junk), 'parcel_ended', 'it is too late for ' || call) FROM unnest(ARRAY[
    $$claim_parcel('bram', 'aria', %s)$$, $$decline_parcel('bram', 'aria', %s)$$, $$return_parcel('aria', %s)$$]) call;
SELECT audit_is_clean();
SELECT recall_parcel('aria', :junk);
SELECT is(balance('aria', 'gold'), :had::bigint, 'its sender has the goods again');

SELECT parcel_seq AS absurd FROM send_parcel('aria', '{"gold": 2}', price => '{"medal": 1000000}',
    expires_at => '2300-01-01', recallable => false) \gset
SELECT is_refused(format($$decline_parcel('bram', 'aria', %s)$$, :absurd), 'no_such_parcel', 'nobody can decline a listing');
SELECT freeze_character('aria'), return_parcel('aria', :absurd, 'A ticket'), unfreeze_character('aria');
SELECT is_empty($$SELECT FROM parcels WHERE kind = 'listing' OR resource = 'gold'$$, 'an operator takes it off the market');
SELECT is((recall_parcel('aria', :absurd)).gained, '{"gold": 2}', 'and its sender can recall it');

SELECT decline_parcel('bram', NULL, parcel_seq) FROM mail_gift('bram', '{"herb": 5}');
SELECT return_parcel('bram', parcel_seq) FROM mail_gift('bram', '{"herb": 6}');
SELECT is(supply_of('herb'), NULL, 'a gift that is declined or returned leaves the game');
SELECT flows_are_the_supply();

-- Gifts

SELECT parcel_seq AS gift FROM mail_gift('aria', '{"renown": 3, "items": [{"template": "lamp"}, {"template": "seal"}]}') \gset
SELECT goods #> '{items, 0, bonus_properties}' AS promised FROM parcels WHERE sender_id IS NULL AND to_character_id = 'aria' \gset
SELECT is_refused(format($$claim_parcel('bram', 'aria', %s)$$, :gift), 'no_such_parcel',
    'a gift is for nobody else');
SELECT gained #>> '{items, 0, item_id}' AS lamp, gained #>> '{items, 1, item_id}' AS seal
FROM claim_parcel('aria', NULL, :gift) \gset
SELECT is((item_of('aria', :'lamp')).bonus_properties, :'promised', 'its items are as it showed them');
SELECT is(jsonb_array_length(:'promised'), 2, 'rolled for their rarity');
SELECT each_row(ok(bound, 'and may be bound')) FROM item_details('aria', :'seal');

SELECT parcel_seq AS lapsed FROM mail_gift('aria', '{"herb": 40, "items": [{"template": "lamp", "enhancement_level": 1}]}',
    '2030-01-01 02:00Z') \gset
CREATE VIEW lapsing AS SELECT ARRAY[supply_of('herb'), (SELECT items FROM items_by_level WHERE enhancement_level = 1),
    (SELECT count(*) FROM parcels_of('aria') WHERE parcel_seq = :lapsed)] AS counts;
SELECT flows_are_the_supply();
CALL advance('59 min 59.999999 sec');
SELECT is((TABLE lapsing), '{40, 1, 1}', 'a gift counts until its last moment');
CALL advance('0.000001 sec');
SELECT is((TABLE lapsing), '{NULL, NULL, 0}', 'and then in no view');
SELECT is_refused(format($$claim_parcel('aria', NULL, %s)$$, :lapsed), 'parcel_expired', 'a gift lapses');
SELECT parcel_seq AS unwanted FROM mail_gift('aria', '{"herb": 2}') \gset
SELECT is(supply_of('herb'), 2::numeric, 'and the next one clears it away');
SELECT is((recall_parcel('aria', :unwanted)).gained, '{}', 'a recall destroys one');
SELECT flows_are_the_supply();

SELECT results_eq($$SELECT granted, next_character_id FROM mass_mail('spring', '{"herb": 1}', max_characters => 2, note => 'Spring!')$$,
    $$VALUES (2, 'cleo')$$, 'a campaign is mailed in batches');
SELECT is((mass_mail('spring', '{"herb": 1}', note => 'Spring!')).granted, 1, 'and can be resumed from anywhere');
SELECT bag_eq($$SELECT to_character_id FROM parcels WHERE note = 'Spring!'$$, '{aria, bram, cleo}'::text[], 'each gets one');
SELECT audit_is_clean();

-- Binding, and shared stores

CREATE FUNCTION shown_bound(sender text, seq bigint) RETURNS boolean
RETURN coalesce((goods_of(sender, seq) #> '{items, 0, bound}')::boolean, false);
CREATE FUNCTION is_bound(id text, item text) RETURNS boolean RETURN (SELECT bound FROM item_details(id, item));

SELECT create_character('bank'), grant_item('bank', 'seal', 'old');
SELECT adopt_character('aria', items => '[{"template": "seal", "item_id": "loose", "bound": false}]');
SELECT parcel_seq AS sealed FROM send_parcel('aria', '{"items": ["loose"]}', price => '{"gold": 1}') \gset
SELECT ok(shown_bound('aria', :sealed), 'a listing shows that its item will bind');
SELECT return_parcel('aria', :sealed);
SELECT ok(NOT shown_bound('aria', :sealed), 'but not once it can only go back');
SELECT recall_parcel('aria', :sealed);
SELECT parcel_seq AS sealed FROM send_parcel('aria', '{"items": ["loose"]}', 'bank') \gset
SELECT ok(shown_bound('aria', :sealed), 'mail shows it too');
SELECT is_refused($$transfer_item('bank', 'bram', 'old')$$, 'item_bound', 'an ordinary character keeps what is bound');
SELECT set_store('bank', true);
SELECT ok(NOT shown_bound('aria', :sealed), 'mail to a store will not bind');
SELECT claim_parcel('bank', 'aria', :sealed);
SELECT is(is_bound('bank', 'loose'), false, 'and does not');
SELECT transfer_item('bank', 'bram', 'loose'), transfer_item('bank', 'bram', 'old');
SELECT ok(is_bound('bram', 'loose') AND is_bound('bram', 'old'), 'what leaves a store is bound to the player who takes it');
SELECT is_refused($$transfer_item('bram', 'bank', 'loose')$$, 'item_bound', 'and cannot go back');
SELECT grant_item('bank', 'seal', 'new'), set_store('bank', false);
SELECT is_refused($$transfer_item('bank', 'bram', 'new')$$, 'item_bound', 'a store can be made ordinary again');
SELECT is_refused($$set_store('bank', NULL)$$, 'missing_argument', 'but not by a NULL');

-- The audit

SELECT grant_item('aria', 'sword', 'blade');
SELECT parcel_seq AS watched FROM send_parcel('aria', '{"gold": 5, "items": ["blade"]}', 'bram', '{"gold": 9}', note => 'Secret') \gset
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
SELECT each_row(cmp_ok(findings(format('%s WHERE (character_id, seq) = (''aria'', %s)', statement, :watched)), '>', 0::bigint,
    'the audit catches ' || statement))
FROM (
    SELECT 'DELETE FROM game_rules_data.parcels'
    UNION ALL
    SELECT 'UPDATE game_rules_data.parcels SET ' || unnest(ARRAY['resources = price', 'items = NULL', 'price = NULL',
        $$to_character_id = 'cleo'$$, $$kind = 'listing'$$, $$mode = 'vampire'$$, $$expires_at = now()$$,
        'recallable = false', 'note = NULL', $$template = 'sword'$$, 'seq = 1'])) tampering (statement);

-- Pruning, export, import and erasure

CALL advance('1 year');
SELECT prune_journal('2030-06-01');
SELECT audit_is_clean();
SELECT is(findings($$UPDATE game_rules_data.parcels SET price = NULL$$), 1::bigint, 'also after a prune');
SELECT is_refused(format($$claim_parcel('cleo', 'aria', %s)$$, :listed), 'parcel_ended',
    'an ended parcel stays ended');

CREATE TABLE before AS SELECT * FROM parcels;
SELECT freeze_character('aria');
SELECT export_character('aria') AS exported \gset
SELECT erase_character('aria', moved => true);
SELECT is_empty($$SELECT * FROM game_rules_data.parcels p WHERE p::text ~ 'aria|Secret'$$, 'erasing a sender leaves no trace');
SELECT is_refused(format($$import_character('aria', %L)$$, replace(:'exported', '"price": {"gold": 9}', '"price": {"gold": 1}')),
    'damaged_document', 'an export with an edited parcel is refused');
SELECT import_character('aria', :'exported'), unfreeze_character('aria');
SELECT bag_eq('TABLE parcels', 'TABLE before', 'a sound one brings its parcels back, and none exists twice');

SELECT parcel_seq AS bid FROM send_parcel('aria', '{"gold": 7}', 'bram', expires_at => '2040-01-01', recallable => false) \gset
SELECT erase_character('bram');
DELETE FROM game_rules_data.erased; -- 0.1.0 left no mark, and so its ids can be used again
SELECT create_character('bram');
SELECT is_empty($$SELECT * FROM game_rules_data.parcels p WHERE p::text ~ 'bram'$$, 'erasing an addressee leaves none either');
SELECT is_refused(format($$claim_parcel('bram', 'aria', %s)$$, :bid), 'no_such_parcel',
    'a namesake gets nothing');
SELECT is((recall_parcel('aria', :bid)).gained, '{"gold": 7}', 'the sender can recall, even what was binding');
SELECT audit_is_clean();

-- An erased sender's mail

SELECT adopt_character('dana', '{"gold": 100}', '[{"template": "seal", "item_id": "ring", "bound": false}]'),
    create_character('erik'), grant_resources('erik', '{"gold": 10}');
SELECT send_parcel('dana', '{"gold": 1, "items": ["ring"]}', 'erik', note => 'Secret', reason => 'Secret'),
    send_parcel('dana', '{"gold": 2}', 'erik', '{"gold": 7}', '2040-01-01', recallable => false),
    send_parcel('dana', '{"gold": 4}', 'erik', expires_at => '2031-01-02'),
    send_parcel('dana', '{"gold": 8}', price => '{"gold": 9}'), freeze_character('erik');
CALL advance('1 day');
SELECT supply_of('gold') AS supply \gset
SELECT export_character('dana') AS exported \gset
SELECT erase_character('dana'), unfreeze_character('erik');
SELECT is_refused(format($$import_character('dana', %L)$$, :'exported'), 'export_outdated', 'an import would double that mail');
SELECT results_eq($$SELECT sender_id::text, kind::text, goods -> 'gold', price, note, expires_at FROM parcels_of('erik') ORDER BY 3$$,
    $$VALUES (NULL COLLATE "C", 'gift' COLLATE "C", '1'::jsonb, '{}'::jsonb, NULL, 'infinity'::timestamptz),
        (NULL, 'gift', '2', '{"gold": 7}', NULL, '2040-01-01')$$, 'mail that could be claimed outlives its sender');
SELECT is(supply_of('gold'), :supply - 97::numeric, 'and nothing else does');
SELECT unalike(export_character('erik')::text, '%' || word || '%', 'it has no trace of ' || word) FROM unnest('{dana, Secret}'::text[]) word;
SELECT audit_is_clean();
SELECT export_character('erik') AS exported \gset
SELECT erase_character('erik'), import_character('erik', :'exported');
SELECT claim_parcel('erik', sender_id, parcel_seq) FROM parcels_of('erik');
SELECT is(balance('erik', 'gold'), 10 + 1 + 2 - 7::bigint, 'it is exported with its addressee, and claimed at its price');
SELECT is(supply_of('gold'), :supply - 97 - 7::numeric, 'which leaves the game');
SELECT ok(is_bound('erik', 'ring'), 'and binds as it would have');
SELECT audit_is_clean();

SELECT adopt_character(id, '{"gold": 5}'), send_parcel(id, '{"gold": 5}', 'erik'), freeze_character(id)
FROM unnest('{banned, mover}'::text[]) id;
SELECT export_character('banned') AS banned, export_character('mover') AS mover, supply_of('gold') AS supply \gset
SELECT is_refused($$erase_character('banned')$$, 'missing_argument', 'a frozen sender may be banned or moving');
SELECT erase_character('banned', moved => false), erase_character('mover', moved => true);
SELECT results_eq($$SELECT goods FROM parcels_of('erik')$$, $$VALUES ('{"gold": 5}'::jsonb)$$,
    'the mail of the one stays, and that of the other leaves');
SELECT is_refused(format($$import_character('banned', %L)$$, :'banned'), 'export_outdated', 'so the one is not imported');
SELECT import_character('mover', :'mover');
SELECT is(supply_of('gold'), :supply::numeric, 'and the other brings its mail along');
SELECT is_refused($$erase_character('mover', NULL)$$, 'missing_argument', 'NULL says neither');
SELECT erase_character('erik'), erase_character('mover');
SELECT audit_is_clean();

-- Limits

SELECT create_character(id), grant_resources(id, '{"gold": 2000}') FROM unnest(numbered_ids('spam', 11)) id;
SELECT format('SELECT count(send_parcel(%L, ''{"gold": 1}'', ''cleo'')) FROM generate_series(1, 100)', id)
FROM unnest(numbered_ids('spam', 10)) id \gexec
SELECT alike(error_of($$SELECT send_parcel('spam1', '{"gold": 1}', 'cleo')$$), 'RG013: parcels of one sender%101%',
    'a sender has at most 100 places in a mailbox');
SELECT alike(error_of($$SELECT send_parcel('spam11', '{"gold": 1}', 'cleo')$$), 'RG013: parcels waiting%1001%',
    'which has 1,000');
SELECT 'SELECT count(send_parcel(''spam1'', ''{"gold": 1}'', price => ''{"gold": 2}'')) FROM generate_series(1, 100)'
FROM generate_series(1, 9) \gexec
SELECT alike(error_of($$SELECT send_parcel('spam1', '{"gold": 1}', 'aria')$$), 'RG013: open parcels of a sender%1001%',
    'a sender has at most 1,000 open parcels');
SELECT decline_parcel('cleo', 'spam2', 2);
SELECT lives_ok($$SELECT send_parcel('spam11', '{"gold": 1}', 'cleo')$$, 'declining frees a place');
SELECT lives_ok($$SELECT mail_gift('cleo', '{"gold": 1}')$$, 'and the game''s gifts still arrive');
SELECT audit_is_clean();

SELECT * FROM finish();
