-- Buying, selling and their quotes.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret') \gset
CALL create_rich('rich');
SELECT create_character('aria') \gset
SELECT seq FROM grant_resources('aria', '{"gold": 1100}') \gset

CALL change_rules($$
    UPDATE modes SET unlocked_by = NULL;
    INSERT INTO resources (key, name) VALUES ('test_salt', 'Salt'), ('test_gem', 'Gem');
    INSERT INTO item_templates (key, name, slot, rarity, damage, value)
    VALUES ('test_dirk', 'Dirk', 'main_hand', 'common', 5, 11);
    UPDATE rarities SET value_multiplier = 1 WHERE key = 'common';
    UPDATE rarities SET value_multiplier = 1.5 WHERE key = 'uncommon';
    INSERT INTO shop_offers (key, resource, item_template, rarity, price, sell_price) VALUES
        ('salt', 'test_salt', NULL, NULL, 3, NULL), ('free_salt', 'test_salt', NULL, NULL, 0, NULL),
        ('gem', 'test_gem', NULL, NULL, 40000, 2), ('dirk', NULL, 'test_dirk', NULL, 20, NULL),
        ('fine_dirk', NULL, 'test_dirk', 'uncommon', 30, NULL);
    UPDATE shop_offers SET may_gain = true WHERE price = 0;
$$);

-- Resources

SELECT each_row(row_has(s, '{"name": "Uncommon Shard", "resource": "uncommon_shard", "template": null,
    "price": 100, "sell_price": 50}', 'a shard costs 100 gold and sells back for 50'))
FROM shop('aria') s WHERE offer = 'uncommon_shard';
SELECT row_has(buy_quote('aria', 'uncommon_shard', 12), '{"price": 1200, "cost": {"gold": 1200},
    "missing": {"gold": 100}, "eligible": true, "rules_version": 2}',
    'a quote says what is missing');
SELECT row_has(buy('aria', 'uncommon_shard', 3, 300, request_id => 'three'),
    '{"price": 300, "gained": {"uncommon_shard": 3}, "replayed": false}', 'buying three');
SELECT row_has(sell_quote('aria', 'uncommon_shard', 4),
    '{"price": 200, "cost": {"uncommon_shard": 4}, "missing": {"uncommon_shard": 1}}',
    'the quote of a sale says what is missing');
SELECT row_has(sell('aria', 'uncommon_shard', 2, 100, request_id => 'two'), '{"price": 100}',
    'selling two');
SELECT row_has(sell('aria', 'uncommon_shard', 2, 100, request_id => 'two'),
    '{"price": 100, "replayed": true}', 'a sale replays though there is too little left to sell');
SELECT row_has(sell_quote('aria', 'salt'), '{"eligible": false}',
    'a quote says what the shop does not buy');

SELECT is_refused(call, reason, 'refused: ' || what)
FROM (VALUES
    ($$buy('aria', 'uncommon_shard', -4)$$, 'invalid_argument', 'buying -4'),
    ($$buy('aria', 'uncommon_shard', 0)$$, 'invalid_argument', 'buying 0'),
    ($$buy_quote('aria', 'uncommon_shard', 0)$$, 'invalid_argument', 'a quote for 0'),
    ($$sell('aria', 'uncommon_shard', -4)$$, 'invalid_argument', 'selling -4'),
    ($$sell('aria', 'uncommon_shard', 0)$$, 'invalid_argument', 'selling 0'),
    ($$buy('aria', 'salt', NULL)$$, 'missing_argument', 'a null quantity'),
    ($$buy('aria', NULL)$$, 'missing_argument', 'a null offer'),
    ($$buy('aria', 'none')$$, 'no_such_key', 'an unknown offer'),
    ($$buy('nobody', 'salt')$$, 'no_such_character', 'an unknown buyer'),
    ($$buy('aria', 'gem', 70000)$$, 'cannot_pay', '70,000 at 40,000 with 900 gold'),
    ($$buy('aria', 'gem', 230584300921369)$$, 'cannot_pay', 'the largest total that fits'),
    ($$buy('aria', 'gem', 230584300921370)$$, 'out_of_range', 'a total past bigint'),
    ($$buy_quote('aria', 'gem', 9223372036854775807)$$, 'out_of_range', 'a quote past bigint'),
    ($$sell('aria', 'gem', 9223372036854775807)$$, 'out_of_range', 'a sale past bigint'),
    ($$sell('aria', 'uncommon_shard', 2)$$, 'cannot_pay', 'selling more than one has'),
    ($$sell('aria', 'salt')$$, 'not_bought_back', 'selling what the shop does not buy'),
    ($$sell('aria', 'dirk')$$, 'not_bought_back', 'selling an item as a resource'),
    ($$buy('aria', 'salt', 2, 3)$$, 'not_as_expected', 'another total than the expected one'),
    ($$sell('aria', 'uncommon_shard', 1, 51)$$, 'not_as_expected', 'other proceeds than the expected ones'),
    ($$buy('aria', 'salt', rules_version => 1)$$, 'not_as_expected', 'a purchase under old rules'),
    ($$buy('aria', 'uncommon_shard', 4, request_id => 'three')$$, 'request_id_reused', 'a reused request id'),
    ($$buy('rich', 'dirk', 1001)$$, 'limit_exceeded', 'more than 1000 items at once')
) refusals (call, reason, what);
SELECT row_has(buy_quote('rich', 'dirk', 1001), '{"eligible": false}',
    'a quote knows the limit on items');
SELECT is(wallet_of('aria'), '{"gold": 900, "uncommon_shard": 1}',
    'only the one purchase and the one sale have moved anything');

SELECT row_has(buy('aria', 'free_salt', 9223372036854775807), '{"price": 0}',
    'an offer can be free');
SELECT is_refused($$buy('aria', 'salt')$$, 'wallet_full', 'a full balance takes no more');

-- Dignity and modes

SELECT seq FROM set_stat('aria', 'dignity', -201) \gset
SELECT row_has(buy('aria', 'uncommon_shard'), '{"price": 110}', '100 gold at 1.1 times is 110');
SELECT row_has(buy('aria', 'uncommon_shard', 3, 300, request_id => 'three'),
    '{"price": 300, "replayed": true}', 'a purchase replays at its old price');
SELECT row_has(sell('aria', 'uncommon_shard'), '{"price": 50}', 'dignity leaves a sale alone');
SELECT is(ARRAY(SELECT (buy_quote('aria', 'salt', n)).price FROM unnest('{1,10,11}'::int[]) n),
    '{4,33,37}', 'a purchase rounds up once, on its total');
SELECT each_row(is(price, 4::bigint, 'the list of offers has the buyer''s price'))
FROM shop('aria') WHERE offer = 'salt';
SELECT is(ARRAY(SELECT (buy_quote('aria', 'uncommon_shard', mode => m)).price
        FROM unnest('{base,vampire,goddess}'::text[]) m),
    '{110,100,150}', 'each mode has its own dignity and its own multiplier');

SELECT seq FROM set_stat('aria', 'dignity', -201, mode => 'goddess') \gset
SELECT is_refused($$buy('aria', 'salt', mode => 'goddess')$$, 'cannot_pay',
    'the gold of one mode buys nothing in another');
SELECT seq FROM grant_resources('aria', '{"gold": 5, "uncommon_shard": 1}', mode => 'goddess') \gset
SELECT row_has(buy('aria', 'salt', mode => 'goddess'), '{"price": 5}',
    '3 gold at 1.1 and 1.5 times is 5: rounding twice would make it 6');
SELECT row_has(sell('aria', 'uncommon_shard', mode => 'goddess'), '{"price": 50}',
    'a mode leaves a sale alone');

-- Items

SELECT price, gained #>> '{items, 0, item_id}' AS bought FROM buy('rich', 'fine_dirk', 2) \gset
SELECT is(ARRAY(SELECT template || ' ' || rarity FROM inventory('rich')),
    '{test_dirk uncommon,test_dirk uncommon}', 'bought items have the offer''s rarity');
SELECT is(:price, 60, 'and each is paid for');
SELECT row_has(sell_item_quote('rich', :'bought'), '{"price": 16, "eligible": true}',
    'an item is worth its template''s value at its rarity, rounded down');

SELECT seq FROM grant_item('aria', 'test_dirk', 'dirk', enhancement_level => 3) \gset
SELECT seq FROM equip_item('aria', 'dirk') \gset
SELECT is_refused($$sell_item('aria', 'dirk')$$, 'item_equipped', 'an equipped item cannot be sold');
SELECT row_has(sell_item_quote('aria', 'dirk'),
    '{"eligible": false, "reason": "item \"dirk\" is equipped"}', 'and its quote says so');
SELECT seq FROM unequip_item('aria', 'dirk') \gset
SELECT seq FROM lock_item('aria', 'dirk') \gset
SELECT is_refused($$sell_item('aria', 'dirk')$$, 'item_locked', 'a locked item cannot be sold');
SELECT seq FROM unlock_item('aria', 'dirk') \gset
SELECT is_refused($$sell_item('rich', 'dirk')$$, 'no_such_item', 'nor can another character''s');
SELECT is_refused($$sell_item('aria', 'dirk', 12)$$, 'not_as_expected', 'nor one at another price');
SELECT is_refused(format($$sell_item('aria', 'dirk', expected_seq => %s)$$, :seq - 1), 'not_as_expected',
    'nor one that has changed since it was shown');

SELECT balance('aria', 'gold') AS before \gset
SELECT row_has(sell_item('aria', 'dirk', request_id => 'dirk'), '{"price": 11}',
    'enhancement adds nothing to the price');
SELECT row_has(sell_item('aria', 'dirk', request_id => 'dirk'), '{"price": 11, "replayed": true}',
    'the sale replays though the item is gone');
SELECT is_refused($$sell_item('aria', 'dirk')$$, 'no_such_item', 'an item is sold only once');
SELECT is(balance('aria', 'gold') - :before, 11::bigint, 'and paid for once');

-- Retiring

SELECT price FROM buy('rich', 'gem', 2) \gset
CALL change_rules($$UPDATE resources SET retired = true WHERE key = 'test_gem';
    DELETE FROM shop_offers WHERE key = 'dirk'$$);
SELECT is_refused($$buy('rich', 'gem')$$, 'retired', 'retired goods are not sold');
SELECT row_has(sell('rich', 'gem'), '{"price": 2}', 'but are still bought back');
SELECT each_row(row_has(s, '{"price": null, "sell_price": 2}', 'as the list of offers shows'))
FROM shop('rich') s WHERE offer = 'gem';
SELECT is_refused($$buy('rich', 'dirk')$$, 'retired', 'a deleted offer is retired');
SELECT is_empty($$SELECT FROM shop('rich') WHERE offer = 'dirk'$$, 'and is not listed');
CALL change_rules($$UPDATE shop_offers SET retired = true WHERE key = 'gem'$$);
SELECT is_refused($$sell('rich', 'gem')$$, 'retired', 'a retired offer buys nothing back');

SELECT is_empty('SELECT * FROM audit()', 'the journals account for all of it');
SELECT * FROM finish();
