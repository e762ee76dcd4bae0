-- Which refusal an offer gives when it has several, and whose multipliers price it.
\ir helpers.psql
SELECT no_plan();

SELECT init('test secret');
CALL change_rules($$
    INSERT INTO custom_actions (key, consumes, reward) VALUES ('salvage', '*', '{"uncommon_shard": 1}');
    INSERT INTO shop_offers (key, resource, price, zone)
    SELECT 'far_core', 'rare_core', 1000, key FROM zones WHERE mode = 'base' ORDER BY position DESC LIMIT 1;
    INSERT INTO shop_offers (key, item_template, price) VALUES ('blade', 'iron_longsword', 1000);
    INSERT INTO adventurers (key, mode, position, name, cost, cost_growth, income, power)
    VALUES ('herald', 'goddess', 0, 'Herald', '{"gold": 100}', 1, 1, 1)$$);
SELECT create_character('aria'), start_adventuring('aria');
SELECT grant_resources('aria', '{"gold": 2000000, "uncommon_shard": 9223372036854775807}');
SELECT grant_item('aria', 'iron_longsword', 'sword');

SELECT is_refused($$perform_action('aria', 'salvage', item_id => 'sword')$$, 'wallet_full',
    'a reward that does not fit is refused');
SELECT is_refused($$perform_action('aria', 'salvage', item_id => 'axe')$$, 'no_such_item',
    'but an item that is missing comes first');
SELECT is_refused($$perform_action('aria', 'salvage')$$, 'wrong_item_count', 'as does naming none');
SELECT equip_item('aria', 'sword');
SELECT is_refused($$perform_action('aria', 'salvage', item_id => 'sword')$$, 'item_equipped',
    'and one that is worn');

SELECT is_refused($$buy('aria', 'far_core', 1)$$, 'zone_closed', 'an offer waits for its zone');
SELECT is_refused($$buy_quote('aria', 'far_core', 9223372036854775807)$$, 'out_of_range',
    'and even so, no quote shows a price that does not fit');
SELECT is(hint_of($$buy('aria', 'blade', 1001)$$), 'Take them in several calls.',
    'too many items for one call can be had in several');

SELECT row_has(hire_quote('aria', 'herald'), '{"cost": {"gold": 150}, "eligible": false}',
    'an adventurer of another mode is quoted at that mode''s price');

SELECT * FROM finish();
