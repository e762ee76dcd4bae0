-- A game that starts empty: the least rules, a studio's keys, and what it can do without.
\ir helpers.psql
SELECT no_plan();

SELECT init_empty('test secret');
SELECT is_empty($$SELECT * FROM game_rules_draft.item_templates$$, 'the draft stays empty');
SELECT is_refused($$create_character('aria')$$, 'not_initialized',
    'nothing can be played before the first publish');
SELECT isnt_empty('SELECT * FROM validate_rules()', 'and nothing is no game');

CALL change_rules($$
    INSERT INTO settings (currency, first_mode) VALUES ('Zeny', 'world:1');
    INSERT INTO modes (key, name) VALUES ('world:1', 'World');
    INSERT INTO resources (key, name) VALUES ('Zeny', 'Zeny')$$);
SELECT is((SELECT version FROM rule_versions), 1, 'three rows are a game, as version 1');
SELECT is_empty('SELECT * FROM rule_warnings()', 'that raises no doubt');
SELECT create_character('aria');
SELECT is((grant_resources('aria', '{"Zeny": 500}')).balances, '{"Zeny": 500}', 'it has a wallet');
SELECT results_eq($$SELECT xp, gold, level FROM award_kill('{aria}', 80, 100, gold => 7)$$,
    'VALUES (100::bigint, 7::bigint, 1)', 'without their sheets, multipliers are 1');
SELECT is_empty(format('SELECT * FROM %s(''aria'')', f), f || ' is empty')
FROM unnest('{stats, inventory, shop, action_options}'::text[]) f;
SELECT set_eq('SELECT kind FROM names()', '{resource, currency}'::text[], 'no dummy has a name');
SELECT is_empty('SELECT * FROM published_odds()', 'or odds');
SELECT is_refused(call, 'empty_sheet', call || ' needs its sheet')
FROM unnest(ARRAY['xp_for_level(2)', 'specialist_points(50, 1)']) call;
SELECT is_refused('enhancement_cost(1)', 'no_such_key', 'and enhancement_cost(1) its ladder');

-- Keys

CALL change_rules($$
    INSERT INTO resources (key, name) VALUES ('1101', 'Ore'), ('01101', 'Other ore'), ('mod:hd-ore', 'HD'),
        ('鉄鉱石', 'Iron'), ('Łuk.1', 'Bow');
    INSERT INTO shop_offers (key, resource, price, sell_price)
    VALUES ('1101', '1101', 10, NULL), ('鉄', '鉄鉱石', NULL, 40)$$);
SELECT is((grant_resources('aria', '{"01101": 1, "mod:hd-ore": 2, "鉄鉱石": 3, "Łuk.1": 4}')).balances,
    '{"01101": 1, "mod:hd-ore": 2, "鉄鉱石": 3, "Łuk.1": 4}', 'keys can be numbers, and of any script');
SELECT is(balance('aria', '1101'), 0::bigint, 'they stay text');
SELECT is_refused($$balance('aria', 'zeny')$$, 'no_such_key', 'and case matters');
SELECT throws_ok(format($$INSERT INTO game_rules_draft.resources (key, name) VALUES (%L, 'No')$$, key),
    '23514', NULL, format('%L is no key', key))
FROM unnest(ARRAY['', 'iron ore', 'a/b', 'a,b', E'iron\u00a0ore', repeat('鉄', 34)]) key;

SELECT throws_ok($$SELECT spend_resources('aria', '{"01101": 50, "鉄鉱石": 5}')$$, 'RG004',
    'character "aria" lacks 49 x 01101, 2 鉄鉱石', 'an error keeps an amount apart from a key of digits');
SELECT each_row(alike(details, E'%\n+1 x 01101\n%', 'and so does the history'))
FROM history('aria', max_rows => 1);

BEGIN;
INSERT INTO game_rules_draft.custom_actions (key, reward) VALUES ('dig', '{"1101": 5, "Zeny": 9}');
SELECT new_value AS added FROM diff_rules() \gset
ROLLBACK;
SELECT alike(:'added'::text, '%reward: 9 Zeny + 5 x 1101%', 'and a list of changes');

BEGIN;
INSERT INTO game_rules_draft.resources (key, name) VALUES ('ZENY', 'Again');
SELECT string_agg(problem, '; ') AS problems FROM validate_rules() \gset
ROLLBACK;
SELECT alike(:'problems'::text, '%case%', 'two keys that differ only in case are a problem');

-- An offer that the shop only buys

SELECT results_eq($$SELECT offer, price, sell_price FROM shop('aria') ORDER BY offer COLLATE "C"$$,
    $$VALUES ('1101', 10::bigint, NULL::bigint), ('鉄', NULL, 40)$$, 'it is listed without a price');
SELECT is_refused($$buy('aria', '鉄')$$, 'not_for_sale', 'it cannot be bought');
SELECT is((sell('aria', '鉄', 2)).price, 80::bigint, 'but can be sold');
SELECT is((buy('aria', '1101', 3)).price, 30::bigint, 'and without dignity, a price is as listed');

-- A first ladder

CALL change_rules($$
    INSERT INTO attributes (key, name) VALUES ('hp', 'Horsepower'), ('grip', 'Grip');
    INSERT INTO enhancement_levels (ladder, level, chance, bonus) VALUES
        ('tune', 1, 1, NULL), ('tune', 2, 1, '{"hp": 2, "grip": 1}'), ('tune', 3, 1, '{"hp": 4, "grip": 0}'),
        ('tune', 4, 1, '{"hp": 6}');
    INSERT INTO item_templates (key, name, ladder) VALUES ('v8', 'V8', 'tune')$$);
SELECT is_empty('SELECT * FROM rule_warnings()', 'a bonus may start late, and end with a 0');
SELECT alike(hint_of('enhancement_forecast(0, 1)'), 'Pass the argument ladder%',
    'without a default ladder, a forecast asks for one');
SELECT FROM grant_item('aria', 'v8', 'v8');
SELECT each_row(is(reason, 'item "v8" has no rarity', 'an item needs no rarity, except for a reforge'))
FROM reforge_quote('aria', 'v8');

INSERT INTO game_rules_draft.enhancement_levels (ladder, level, chance, bonus) VALUES
    ('tune', 5, 1, '{"grip": 3}'), ('tune', 6, 1, NULL), ('wax', 1, 1, NULL), ('wax', 2, 1, NULL);
UPDATE game_rules_draft.attributes SET scales = true WHERE key = 'hp';
SELECT bag_eq('SELECT row_key, problem FROM validate_rules()', $$VALUES
    ('tune 5', 'has no hp: an item would lose the 6 that it had at +4; write the total, or 0'),
    ('tune 6', 'has no grip: an item would lose the 3 that it had at +5; write the total, or 0')$$,
    'a level that drops a bonus is a problem');
SELECT bag_eq('SELECT row_key, problem FROM rule_warnings()', $$VALUES
    ('wax 1', 'is empty at every level and settings.enhancement_bonus is 0, so the ladder changes no attribute'),
    ('hp', 'has no effect while settings.enhancement_bonus is 0')$$, 'growth at a share of 0 is warned of');
UPDATE game_rules_draft.settings SET enhancement_bonus = 0.05;
SELECT is_empty('SELECT * FROM rule_warnings()', 'which a share mends');

SELECT audit_is_clean();
SELECT * FROM finish();
