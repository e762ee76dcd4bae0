-- Modifiers of XP, rewards and costs, their conditions, and cohorts.
\ir live_game.psql

CALL sheet('resources', $$
    key,name,lasts_seconds,renewal
    gold,Gold,,
    gems,Gems,,
    ore,Ore,,
    arrow,Arrow,,
    packs,Packs,,
    charge,Charge,,
    potion,Potion,1800,extend$$);
CALL sheet('slots', E'key,name,accepts\nfinger,Finger,ring');
CALL sheet('item_templates', E'key,name,slot,armor,min_level\nring,Ring,ring,50,2');
CALL sheet('enhancement_levels', E'ladder,level,chance,cost\nstandard,1,0,15 gold + 1 charge');
CALL sheet('settings', E'currency,first_mode,enhancement_bonus\ngold,main,0.1');
CALL sheet('loot_tables', E'key,name\nvein,Vein');
CALL sheet('loot_entries', E'loot_table,position,weight,resource,min_quantity,max_quantity\nvein,1,1,ore,3,3');
CALL sheet('shop_offers', E'key,resource,price,sell_price\narrow,arrow,5,1\nore,ore,100,');
CALL sheet('cohorts', E'key,experiment,weight\ncheap,price,1\ndear,price,3\nred,colour,1\nblue,colour,1');
CALL sheet('custom_actions', $$
    key,cost,requires,requires_below,cohorts,reward,xp,loot_table
    drink,100 gold,,,,1 potion,,
    train,1 gold,,,,,10,
    mine,1 charge,,,,1 gems,,vein
    pack,1000 gold,,,,1 packs,,
    novice,1 gold,10 level,20 level,,1 gems,,
    polish,1 gold,1 worn/ring,,,1 gems,,
    bundle,300 gold,,,,1 gems,,
    flag,1 gold,,,red,1 gems,,$$);
CALL sheet('modifiers', $$
    key,target,subject,factor,plus,requires,requires_below,cohorts,mode
    potion,xp,,2,,1 potion,,,
    ring,reward,ore,1.5,,1 worn/ring,,,
    charged,reward,gems,,4,1 charge,,,
    first_pack,cost,action/pack,0.1,,,1 packs,,
    first_ore,cost,offer/ore,0.5,,,3 ore,,
    bulk_ore,cost,offer/ore,0.9,,1000 ore,,,
    last_tries,cost,ladder/standard,0.5,,,3 charge,,
    test,cost,action/bundle,0.5,,,,cheap,
    hard,xp,,3,,,,,hard$$);
CALL publish();
CALL join_game('aria', 'bram', 'cleo');

CREATE FUNCTION xp_of(id text) RETURNS bigint RETURN (SELECT xp FROM experience(id));
CREATE FUNCTION modifiers_of(id text) RETURNS text[]
RETURN ARRAY(SELECT modifier FROM applied_modifiers WHERE (character_id, seq) = (id, (last_entry(id)).seq) ORDER BY 1);

-- A potion of double XP for 30 minutes

CALL at('01 10:00');
SELECT seq AS first FROM perform_action('aria', 'drink', request_id => 'drink-1') \gset
SELECT results_eq($$SELECT character_id, xp, job_xp FROM award_kill('{aria, bram}', 1, 25, 10, request_id => 'kill-1')$$,
    $$VALUES ('aria', 25::bigint, 5::bigint), ('bram', 12, 5)$$, 'only the drinker gains in a party, rounded once');
SELECT is(ARRAY[modifiers_of('aria')::text, modifiers_of('bram')::text], '{"{potion}", "{}"}', 'an entry records its modifiers');
SELECT each_row(alike(details, '%modifier potion%', 'and the history tells them')) FROM history('aria', max_rows => 1);
CALL at('01 10:10');
SELECT seq AS second FROM perform_action('aria', 'drink') \gset
SELECT results_eq($$SELECT * FROM active_modifiers('aria') WHERE target = 'xp'$$,
    $$VALUES ('potion', 'xp', NULL, 0::numeric, 2::numeric, moment('01 11:00'))$$, 'a second adds time');
SELECT perform_action('aria', 'train');
SELECT is(xp_of('aria'), 45::bigint, 'and never doubles again');
SELECT row_has(quote_of('aria', 'train'), '{"xp": 20, "modifiers": ["potion"]}', 'as the quote says');
SELECT transact('aria', 'gift', '[{"add_xp": 5}]');
SELECT is(xp_of('aria'), 50::bigint, 'what the backend adds is not modified');
SELECT refund('aria', :second, 'A test');
CALL at('01 10:30');
SELECT is((SELECT xp FROM award_kill('{aria}', 1, 10)), 10::bigint, 'a refund takes its time back');
SELECT results_eq($$SELECT xp, replayed FROM award_kill('{aria, bram}', 1, 25, 10, request_id => 'kill-1')$$,
    $$VALUES (25::bigint, true), (12, true)$$, 'a retry after it has run out replays');
SELECT ok((perform_action('aria', 'drink', request_id => 'drink-1')).replayed AND balance('aria', 'potion') = 0,
    'and so does the drink');
SELECT is((SELECT xp FROM award_kill('{aria}', 1, 10, mode => 'hard')), 30::bigint, 'a row can be for one mode');

-- Conditions are read as each use begins

SELECT grant_resources('bram', '{"charge": 2}');
SELECT is((perform_action('bram', 'mine', 2)).gained, '{"gems": 10, "ore": 6}', 'the use that spends the last charge has its bonus');
SELECT is((perform_action('bram', 'pack', 10)).cost, '{"gold": 9100}', 'a quantity of ten gets a first-purchase discount once');
SELECT grant_resources('cleo', '{"gold": 1000000}');
SELECT is((buy_quote('cleo', 'ore', 2000)).price, 3 * 50 + 997 * 100 + 1000 * 90::bigint, 'a purchase is priced as its units would be');
SELECT is((buy('cleo', 'ore', 10)).price, 850::bigint, 'in the shop too');
SELECT is(modifiers_of('cleo'), '{first_ore}', 'with the modifiers that any of them had');
SELECT is((buy_quote('cleo', 'ore', 90000000000000000)).price, 990 * 100 + (90000000000000000 - 990) * 90,
    'whatever the quantity');
SELECT spend_resources('aria', jsonb_build_object('gold', balance('aria', 'gold') - 1099));
SELECT is_refused($$perform_action('aria', 'pack', 2)$$, 'cannot_pay', 'all the uses have to be paid for');
SELECT grant_item('cleo', 'ring', 'ring'), grant_resources('cleo', '{"charge": 4}');
SELECT is((enhance_until('cleo', 'ring', 1, max_attempts => 2)).cost, '{"gold": 30, "charge": 2}', 'attempts are uses');
SELECT is(modifiers_of('cleo'), '{}', 'and one that is not made leaves no modifier');
SELECT is((enhance_quote('cleo', 'ring')).cost, '{"gold": 8, "charge": 1}', 'a price rounds up, and no part falls below 1');
SELECT is((enhance_item('cleo', 'ring')).cost, '{"gold": 8, "charge": 1}', 'as the attempt charges');

-- Requirements

SELECT row_has(quote_of('cleo', 'novice'), '{"eligible": false, "progress": {"level": {"has": 1, "least": 10, "below": 20}}}',
    'a quote shows the progress towards what is required');
SELECT is(ARRAY(SELECT reason_of(format('SELECT set_experience(''cleo'', %s); SELECT perform_action(''cleo'', ''novice'')', level))
        FROM unnest('{9, 10, 19, 20}'::integer[]) level),
    '{requirement_not_met, NULL, NULL, requirement_not_met}', 'an offer can be for levels 10 to 19');
SELECT is((roll_loot('cleo', 'vein')).gained, '{"ore": 3}', 'a ring in the bag does nothing');
SELECT is_refused($$perform_action('cleo', 'polish')$$, 'requirement_not_met', 'and opens nothing');
SELECT equip_item('cleo', 'ring');
SELECT is((roll_loot('cleo', 'vein')).gained, '{"ore": 4}', 'worn, it raises drops, rounded down');
SELECT is((perform_action('cleo', 'polish')).cost, '{"gold": 1}', 'and opens an action');
SELECT transact('bram', 'rent', '[{"grant": {"items": [{"template": "ring", "lasts_seconds": 60}]}}, {"add_xp": 100}]');
SELECT equip_item('bram', item_id) FROM inventory('bram');
SELECT is(ARRAY[(SELECT ends_at FROM active_modifiers('bram') WHERE key = 'ring'), (quote_of('bram', 'polish')).closes_at],
    array_fill(moment('01 10:31'), '{2}'), 'both end with a rented one');
SELECT set_experience('cleo', 1);
SELECT is((roll_loot('cleo', 'vein')).gained, '{"ore": 3}', 'unless it does not count');

-- Cohorts

SELECT count(create_character(id)) FROM unnest(numbered_ids('p', 400)) id;
CREATE VIEW members AS
SELECT id, c.*, ('x' || left(encode(sha256(convert_to(experiment || '/' || id, 'UTF8')), 'hex'), 16))::bit(64)::bigint AS hash
FROM unnest(numbered_ids('p', 400)) id, cohorts_of(id) c;
SELECT is((SELECT count(*) FROM members WHERE cohort = CASE experiment
        WHEN 'price' THEN CASE hash & 3 WHEN 0 THEN 'cheap' ELSE 'dear' END
        ELSE CASE hash & 1 WHEN 0 THEN 'blue' ELSE 'red' END END), 800::bigint,
    'a cohort follows from the experiment and the id alone, and so is the same on any server');
SELECT is_binomial((SELECT count(*) FROM members WHERE cohort = 'cheap'), 400, 0.25, 'by the weights');
SELECT results_eq($$SELECT DISTINCT cohort, (quote_of(id, 'bundle')).cost FROM members WHERE experiment = 'price' ORDER BY 1$$,
    $$VALUES ('cheap', '{"gold": 150}'::jsonb), ('dear', '{"gold": 300}')$$, 'each cohort sees one price');
SELECT results_eq($$SELECT DISTINCT cohort, (quote_of(id, 'flag')).action FROM members WHERE experiment = 'colour' ORDER BY 1$$,
    $$VALUES ('blue', NULL), ('red', 'flag')$$, 'a quote leaves out the actions of others');
SELECT min(id) FILTER (WHERE cohort = 'blue') AS blue, min(id) FILTER (WHERE cohort = 'cheap') AS cheap FROM members \gset
SELECT is_refused(format('perform_action(%L, ''flag'')', :'blue'), 'other_cohort', 'which cannot be taken');
SELECT grant_resources(:'cheap', '{"gold": 150}');
SELECT export_character(:'cheap') AS exported \gset
SELECT erase_character(:'cheap'), import_character(:'cheap', :'exported');
SELECT is((perform_action(:'cheap', 'bundle')).cost, '{"gold": 150}', 'the price is the same after an export');
CALL change_rules($$UPDATE cohorts SET retired = true WHERE experiment = 'price';
    UPDATE modifiers SET retired = true$$);
SELECT results_eq(format('SELECT experiment FROM cohorts_of(%L)', :'cheap'), $$VALUES ('colour')$$,
    'a retired experiment has no members');

-- Rows that overlap

CALL change_rules($$
    INSERT INTO modifiers (key, position, target, subject, plus, factor, exclusive_group, starts_at, ends_at) VALUES
        ('weekend', 0, 'reward', NULL, NULL, 1.5, NULL, '2030-01-05', '2030-01-07'),
        ('saturday', 0, 'reward', 'gems', 1, 1.5, NULL, '2030-01-05', '2030-01-06'),
        ('drought', 0, 'reward', 'ore', -9, NULL, NULL, '2030-01-06', '2030-01-07'),
        ('big_sale', 1, 'cost', 'offer/arrow', NULL, 0.5, 'sale', '2030-01-05', '2030-01-06'),
        ('sale', 2, 'cost', NULL, NULL, 0.8, 'sale', '2030-01-05', '2030-01-07'),
        ('tiny_sale', 3, 'cost', 'offer/ore', NULL, 0.99, 'sale', '2030-01-04', '2030-01-07')$$);
SELECT grant_resources('cleo', '{"charge": 9}');
CALL at('04 23:59:59.999999');
SELECT is((perform_action('cleo', 'mine')).gained, '{"gems": 1, "ore": 3}', 'a row waits for its start');
CALL at('05 00:00');
SELECT is((perform_action('cleo', 'mine')).gained, '{"gems": 4, "ore": 4}', 'pluses come first, then all factors, then one rounding');
SELECT is((perform_action('cleo', 'drink', 2)).gained, '{"potion": 2}', 'a row for all leaves a resource with a length alone');
SELECT is((SELECT gold FROM award_kill('{cleo}', 1, 0, gold => 7)), 10::bigint, 'a kill''s gold is a reward');
SELECT results_eq($$SELECT (buy('cleo', 'arrow', 10)).gained, (sell('cleo', 'arrow', 10)).price,
        (transact('cleo', 'gift', '[{"grant": {"gems": 2}}]')).gained$$,
    $$VALUES ('{"arrow": 10}'::jsonb, 10::bigint, '{"gems": 2}'::jsonb)$$, 'goods, sales and grants are none');
SELECT is((buy_quote('cleo', 'arrow', 10)).price, 25::bigint, 'only the first row of a group applies');
SELECT set_eq($$SELECT key FROM active_modifiers('cleo')$$, '{weekend, saturday, big_sale, sale}'::text[],
    'and a row that never gets its turn is not listed');
CALL at('06 00:00');
SELECT is((buy_quote('cleo', 'arrow', 10)).price, 40::bigint, 'the next takes over at its end');
SELECT is((perform_action('cleo', 'mine')).gained, '{"gems": 1}', 'a reward is never negative');
CALL change_rules($$UPDATE modes SET purchase_costs = 0.3; UPDATE modifiers SET factor = 0.9 WHERE key = 'sale'$$);
SELECT is((buy_quote('cleo', 'arrow', 10)).price, 14::bigint, 'the shop rounds a quantity once, with the mode''s multiplier');
CALL change_rules($$UPDATE modifiers SET factor = 0 WHERE key = 'sale'; UPDATE shop_offers SET may_gain = true; UPDATE custom_actions SET may_gain = true$$);
SELECT is((buy_quote('cleo', 'arrow', 10)).price, 10::bigint, 'and no modifier takes a unit below 1');

SELECT alike(problems_after(statement), problem, what) FROM (VALUES
    ($$UPDATE modifiers SET subject = 'gem' WHERE key = 'weekend'$$, '%subject:%a key of resources%', 'an unknown subject is a problem'),
    ($$UPDATE modifiers SET subject = 'arrow' WHERE key = 'sale'$$, '%subject:%action/, offer/ or ladder/%', 'or one of no kind'),
    ($$UPDATE modifiers SET plus = -1 WHERE key = 'sale'$$, '%plus:%only a factor%', 'a plus on a cost'),
    ($$UPDATE modifiers SET mode = 'easy' WHERE key = 'sale'$$, '%mode:%not a key of modes', 'an unknown mode'),
    ($$UPDATE modifiers SET cohorts = 'red, green' WHERE key = 'sale'$$, '%"green" is not a key of cohorts', 'an unknown cohort'),
    ($$UPDATE custom_actions SET cohorts = 'dear' WHERE key = 'flag'$$, '%dear is retired%', 'a retired one'),
    ($$UPDATE modifiers SET requires_below = '{"worn/rung": 1}' WHERE key = 'sale'$$, '%requires_below:%worn/rung%', 'an unknown item'),
    ($$UPDATE modifiers SET exclusive_group = 'Sale' WHERE key = 'sale'$$, '%exclusive_group: differs only in case from "Sale"%', 'a group that a capital splits'),
    ($$INSERT INTO cohorts VALUES ('tall', 'Colour')$$, '%experiment: differs only in case from "Colour"%', 'or an experiment'),
    ($$UPDATE cohorts SET retired = true WHERE key = 'blue'$$, '%only be retired together%', 'and half an experiment')
) v (statement, problem, what);

SELECT audit_is_clean();
SELECT * FROM finish();
