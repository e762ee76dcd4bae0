-- Modifiers of chances and rolls, and loot whose goods end: play, quotes, odds and forecasts agree.
\ir live_game.psql

CALL sheet('resources', $$
    key,name,ends_at
    gold,Gold,
    charm,Charm,
    curse,Curse,
    charge,Charge,
    gem,Gem,
    ore,Ore,
    pelt,Pelt,
    egg,Egg,
    token,Token,2030-01-20 00:00+00$$);
CALL sheet('slots', E'key,name,accepts\nhand,Hand,sword');
CALL sheet('item_templates', E'key,name,slot,armor,ladder\nsword,Sword,sword,50,\nblade,Blade,sword,50,short');
CALL sheet('settings', E'currency,first_mode,enhancement_bonus\ngold,main,0.1');
CALL sheet('enhancement_levels', $$
    ladder,level,chance,cost,pity_step,guaranteed_after
    short,1,0.2,100 gold,0.1,3$$);
INSERT INTO game_rules_draft.enhancement_levels (level, chance, on_failure)
SELECT n, 0.2, 'downgrade' FROM generate_series(1, 30) n;
CALL sheet('enhancement_methods', E'ladder,level,method,chance,cost\nshort,1,hot,0.8,1 gold');
CALL sheet('loot_tables', $$
    key,name,kind,rolls
    chest,Chest,weighted,10
    wolf,Wolf,each,1
    banner,Banner,first,1
    den,Den,weighted,1
    crate,Crate,box,1
    vein,Vein,weighted,1
    swap,Swap,weighted,1
    fair,Fair,weighted,1
    stall,Stall,weighted,1
    armoury,Armoury,each,1
    rack,Rack,each,1$$);
CALL sheet('loot_entries', $$
    loot_table,position,weight,chance,resource,nested_table,item_template,min_quantity,max_quantity,pity_step,guaranteed_after
    chest,1,1,,gem,,,1,1,,
    chest,2,9,,ore,,,1,1,,
    chest,3,0,,egg,,,1,1,,
    wolf,1,,0.4,pelt,,,1,1,,
    wolf,2,,0.1,gem,,,1,1,,
    wolf,3,,1,ore,,,1,4,,
    banner,1,,0.1,gem,,,1,1,0.1,3
    banner,2,,1,ore,,,1,1,,
    den,1,1,,,wolf,,1,1,,
    den,2,1,,,vein,,1,1,,
    crate,1,1,,gem,,,1,1,,
    crate,2,3,,ore,,,1,1,,
    vein,1,1,,ore,,,1,1,,
    swap,1,1,,gem,,,1,1,,
    swap,2,3,,,,,1,1,,
    fair,1,3,,token,,,1,1,,
    fair,2,1,,gem,,,1,1,,
    stall,1,1,,token,,,1,1,,
    stall,2,1,,,,,1,1,,
    armoury,1,,0.000000001,,rack,,3,3,,
    rack,1,,0.000000001,,,sword,100,100,,$$);
CALL sheet('custom_actions', $$
    key,cost,loot_table,may_gain
    open,,chest,true
    hunt,,den,true
    dig,5 gold,vein,
    pull,1 charge,swap,
    browse,5 gold,stall,$$);
CALL sheet('modifiers', $$
    key,target,subject,factor,plus,requires,starts_at,ends_at,exclusive_group,position
    charm_enhance,enhance_chance,,1.5,,1 charm,,,,
    charm_price,cost,ladder/short,0.5,,1 charm,,,,
    charm_chest,loot_chance,chest/gem,1.5,,1 charm,,,,
    charm_pelt,loot_chance,wolf/pelt,3,,1 charm,,,luck,1
    charm_wolf,loot_chance,wolf,2,,1 charm,,2099-01-01 00:00+00,luck,2
    charm_gem,loot_chance,wolf/gem,9,,1 charm,,,luck,3
    charm_banner,loot_chance,banner,2,0.05,1 charm,,,,
    charm_rack,loot_rolls,rack,10,,1 charm,,,,
    curse_enhance,enhance_chance,short,0,,1 curse,,,,
    curse_banner,loot_chance,banner,0,,1 curse,,,,
    curse_vein,loot_chance,vein/ore,0,,1 curse,,,,
    curse_crate,loot_rolls,crate,0,,1 curse,,,,
    swap_in,loot_chance,swap/gem,,2,3 charge,,,,
    swap_out,loot_chance,swap/nothing,,-2,3 charge,,,,
    event_egg,loot_chance,chest/egg,,10,,2030-01-10 00:00+00,2030-01-12 00:00+00,,
    event_rolls,loot_rolls,vein,50,,,2030-01-10 00:00+00,2030-01-12 00:00+00,,
    event_crate,loot_rolls,crate,,3,,2030-01-10 00:00+00,2030-01-12 00:00+00,,
    event_ore,reward,ore,1.5,,,2030-01-10 00:00+00,2030-01-12 00:00+00,,$$);
CALL publish();
CALL join_game('aria', 'bram', 'cleo', 'dara');
SELECT grant_resources('aria', '{"charm": 1}'), grant_resources('cleo', '{"curse": 1}');
SELECT grant_item(id, t, t) FROM unnest('{aria, bram, cleo}'::text[]) id, unnest('{sword, blade}'::text[]) t;

CREATE FUNCTION next_roll(id text, of_table text) RETURNS jsonb
RETURN (SELECT jsonb_object_agg(outcome, round(chance, 9)) FROM loot_odds(id, of_table));
CREATE FUNCTION listed_for(id text, of_table text) RETURNS jsonb
RETURN (SELECT jsonb_object_agg(outcome, round(chance, 9)) FROM odds_for(id) WHERE subject = of_table);
CREATE FUNCTION listed(of_table text) RETURNS jsonb
RETURN (SELECT jsonb_object_agg(outcome, round(chance, 9)) FROM published_odds() WHERE subject = of_table);
CREATE FUNCTION rung_for(id text) RETURNS numeric[]
RETURN ARRAY(SELECT chance FROM odds_for(id) WHERE (subject, outcome) = ('short', 'enhanced') ORDER BY failures);
CREATE FUNCTION rolled(id text) RETURNS numeric[]
RETURN ARRAY(SELECT (r ->> 'chance')::numeric FROM jsonb_array_elements((last_entry(id)).rolls) r);

-- A lucky charm, in enhancing

SELECT is((enhance_quote('aria', 'sword')).chance, 0.3, 'a charm raises the quoted chance');
SELECT is((enhance_quote('bram', 'sword')).chance, 0.2, 'of its holder alone');
SELECT is(ARRAY(SELECT chance FROM enhance_options('aria', 'blade')), '{0.3, 1}', 'by every method, and to at most 1');
SELECT is(rung_for('aria'), '{0.3, 0.45, 0.6, 1}', 'it multiplies the chance after pity');
SELECT is(rung_for('cleo'), '{0, 1}', 'a guarantee stays certain');
SELECT is(ARRAY(SELECT (enhance_item('cleo', 'blade', request_id => n::text)).success FROM generate_series(1, 4) n),
    '{f, f, f, t}', 'in play too');
SELECT is((enhance_item('aria', 'sword')).chance, 0.3, 'an attempt has the quoted chance');
SELECT is(rolled('aria'), '{0.3}', 'which the journal records');
SELECT is(ARRAY(SELECT modifier FROM applied_modifiers WHERE character_id = 'aria'), '{charm_enhance}', 'with its modifier');
SELECT each_row(ok(verified, 'and its draw verifies')) FROM verify_roll('aria', (last_entry('aria')).seq);

-- 1 + 0.8 + 0.8 * 0.7 + 0.8 * 0.7 * 0.6 attempts, and with the charm 1 + 0.7 + 0.7 * 0.55 + 0.7 * 0.55 * 0.4
SELECT is(ARRAY(SELECT mean FROM enhancement_forecast(0, 1, 'short')), '{2.696, 269.6}', 'a forecast has no modifiers');
SELECT is(ARRAY(SELECT mean FROM enhancement_forecast_under(0, 1, '{charm_enhance, charm_price}', ladder => 'short')),
    '{2.239, 111.95}', 'unless they are named, those of the cost too');
SELECT is(ARRAY(SELECT mean FROM enhancement_forecast_under(0, 1, '{charm_enhance}', 'hot', 'short', draft => true)),
    '{1, 1}', 'also by a method, and in the draft');
SELECT is_refused($$enhancement_forecast_under(0, 1, '{nonesuch}')$$, 'no_such_key', 'an unknown one is refused');
SELECT is_refused($$enhancement_forecast_under(0, 1, NULL)$$, 'missing_argument', 'and so is a NULL');

-- In loot

SELECT is(next_roll('aria', 'chest'), '{"gem": 0.142857143, "ore": 0.857142857}', '1.5 times a weight of 1 is exact');
SELECT is(listed_for('aria', 'chest'), next_roll('aria', 'chest'), 'odds_for agrees');
SELECT is(listed_for('aria', 'open'), next_roll('aria', 'chest'), 'also for the action');
SELECT is(listed('chest'), '{"gem": 0.1, "ore": 0.9}', 'the published odds are those of everyone');
SELECT results_eq($$SELECT * FROM odds_for('bram')$$, 'SELECT * FROM published_odds()', 'as are those of a player without modifiers');

SELECT is(next_roll('aria', 'wolf'), '{"pelt": 1, "gem": 0.2, "ore": 1}', 'of a group, the first row about each entry applies');
SELECT is(ARRAY(SELECT key FROM active_modifiers('aria') WHERE subject LIKE 'wolf%'), '{charm_pelt, charm_wolf}',
    'and a row that applies to none is not active');
SELECT is(next_roll('aria', 'den') -> 'gem', '0.1', 'a nested table is modified');
SELECT is((quote_of('aria', 'hunt')).modifiers, '["charm_pelt", "charm_wolf"]', 'as the quote of an action says');
SELECT award_kill('{aria, bram}', 1, 0, loot_table => 'wolf');
SELECT is(ARRAY[(rolled('aria'))[1:3], (rolled('bram'))[1:3]], '{{1, 0.2, 1}, {0.4, 0.1, 1}}', 'each member of a party has its own chances');

SELECT is(next_roll('aria', 'banner'), '{"gem": 0.3, "ore": 0.7}', 'a plus comes before a factor');
-- 1 + 0.7 + 0.7 * 0.5 + 0.7 * 0.5 * 0.3 pulls, and without the charm 1 + 0.9 + 0.9 * 0.8 + 0.9 * 0.8 * 0.7
SELECT is(ARRAY[(loot_forecast_under('banner', 'gem', '{charm_banner}')).mean, (loot_forecast('banner', 'gem')).mean],
    '{2.155, 3.124}', 'a forecast of loot, with and without');
SELECT each_row(is(round(effective_chance, 9), round(1 / 2.155, 9), 'and the long run agrees'))
FROM odds_for('aria') WHERE (subject, outcome) = ('banner', 'gem');
SELECT is(jsonb_agg(gained), '[{"ore": 1}, {"ore": 1}, {"ore": 1}, {"gem": 1}]', 'a last certain entry and a guarantee stay certain')
FROM generate_series(1, 4) n, roll_loot('cleo', 'banner', request_id => 'pull-' || n);
SELECT is((SELECT rolls FROM odds_for('aria') WHERE subject = 'rack'), 10, 'rolls can rise to the limit of items');
SELECT is((SELECT max_amount FROM loot_odds('aria', 'armoury') WHERE outcome = 'sword'), 300::bigint, 'but not take a nest past it');

-- Weights that change within one call, and keep their sum

SELECT grant_resources('dara', '{"charge": 6}'), perform_action('dara', 'pull', 6);
CREATE VIEW swapped AS SELECT published, trials FROM observed_odds() WHERE (subject, outcome) = ('swap', 'gem');
SELECT results_eq('TABLE swapped', 'VALUES (0.25, 2::bigint), (0.75, 4)', 'each use of a quantity is held to its own weights');
SELECT is(ARRAY(SELECT chance FROM game_rules_data.loot_tries('dara', 'main', 'swap', 'gem') ORDER BY place),
    '{0.75, 0.75, 0.75, 0.75, 0.25, 0.25}', 'also in a streak');
SELECT export_character('dara') AS exported \gset
SELECT erase_character('dara');
SELECT import_character('dara', :'exported');
SELECT results_eq('TABLE swapped', 'VALUES (0.25, 2::bigint), (0.75, 4)', 'and after an export');

-- A table that modifiers leave with nothing

SELECT is_refused($$roll_loot('cleo', 'vein', '{"gold": 5}')$$, 'nothing_to_give', 'a table without weight is not charged for');
SELECT is_refused($$roll_loot('cleo', 'crate', '{"gold": 5}')$$, 'nothing_to_give', 'nor is one without rolls');
SELECT is_refused($$perform_action('cleo', 'dig')$$, 'nothing_to_give', 'nor its action');
SELECT is((quote_of('cleo', 'dig')).eligible, false, 'as the quote says');
SELECT is_refused($$transact('cleo', 'try', '[{"roll": {"name": "a", "chance": 1, "else": [{"roll_loot": "vein"}]}}]')$$,
    'nothing_to_give', 'steps are refused however their rolls fall');
SELECT is_refused($$loot_odds('cleo', 'vein')$$, 'nothing_to_give', 'it has no odds');
SELECT is(listed_for('cleo', 'vein'), NULL, 'and is not listed');
SELECT is((award_kill('{cleo}', 1, 0, loot_table => 'vein')).loot, '{}', 'a kill gives no loot');
SELECT is(next_roll('cleo', 'den') - '{pelt, gem, ore}'::text[], '{"wolf": 0.5, "nothing": 0.5}', 'nested, it keeps its weight');
SELECT perform_action('cleo', 'hunt', 20);
SELECT is(ARRAY(SELECT published FROM observed_odds() WHERE subject = 'den'), '{0.5, 0.5}', 'in play too');

-- An event for everyone

CREATE TABLE announced AS SELECT * FROM odds_as_of(moment('10 00:00'));
CREATE TABLE announced_amounts AS SELECT * FROM amounts_as_of(moment('10 00:00'));
SELECT is((loot_forecast_under('chest', 'egg', '{event_egg}')).p99, 1::numeric, 'a named modifier needs no date');
CALL at('10 00:00');
SELECT is(listed('chest'), '{"gem": 0.05, "ore": 0.45, "egg": 0.5}', 'a plus brings in an entry without weight');
SELECT is_empty($$SELECT * FROM rule_warnings() WHERE sheet = 'loot_entries'$$, 'which is therefore no mistake');
SELECT results_eq('TABLE announced', 'SELECT * FROM published_odds()', 'the odds could be announced');
SELECT results_eq('TABLE announced_amounts', 'SELECT * FROM published_amounts()', 'and the amounts');
SELECT is(odds_csv_as_of(moment('11 00:00')), published_odds_csv(), 'also as a file');
SELECT is((SELECT chance FROM draft_odds() WHERE (subject, outcome) = ('chest', 'egg')), 0.5, 'the draft is shown as of now');
SELECT is((roll_loot('bram', 'vein')).gained, '{"ore": 10}', 'a table is rolled at most 10 times');
SELECT is((roll_loot('bram', 'crate')).gained, '{"gem": 1, "ore": 3}', 'a box can have more rolls');
SELECT results_eq($$SELECT min_amount, max_amount, mean_amount FROM published_amounts() WHERE (subject, outcome) = ('wolf', 'ore')$$,
    'VALUES (1::bigint, 6::bigint, (1 + 3 + 4 + 6) / 4.0)', 'the amounts have the modifiers of rewards, rounded as in play');
SELECT is((quote_of('bram', 'dig')).modifiers, '["event_ore", "event_rolls"]', 'and so does a quote');
SELECT roll_loot('bram', 'chest');
SELECT results_eq($$SELECT outcome, published, trials FROM observed_odds(moment('10 00:00')) WHERE subject = 'chest'$$,
    $$VALUES ('egg', 0.5, 10::bigint), ('gem', 0.05, 10), ('ore', 0.45, 10)$$, 'the new entry is observed');
SELECT each_row(is(chance, 0.5, 'and explained')) FROM explain_loot_streak('bram', 'chest', 'egg') WHERE attempt = 1;
CALL at('12 00:00');
SELECT is(listed('chest'), '{"gem": 0.1, "ore": 0.9}', 'then it is over');

SELECT is((SELECT count(*) FROM odds_modifiers), 16::bigint, 'every row that can change a chance is listed');
SELECT results_eq($$SELECT subject, factor, requires, exclusive_group, ends_at FROM odds_modifiers WHERE key = 'charm_pelt'$$,
    $$VALUES ('wolf/pelt', 3::numeric, '{"charm": 1}'::jsonb, 'luck', NULL::timestamptz)$$, 'with its conditions');
CREATE ROLE odds_visitor;
SET ROLE odds_visitor;
SELECT count(*) AS seen FROM game_rules.odds_modifiers \gset
RESET ROLE;
DROP ROLE odds_visitor;
SELECT is(:seen, 16, 'for anyone');

-- Goods that end

SELECT is((quote_of('bram', 'browse')).closes_at, moment('20 00:00'), 'an action closes with the last goods of its table');
SELECT is(listed('fair'), '{"token": 0.75, "gem": 0.25}', 'until then they drop');
CALL at('20 00:00');
SELECT is(listed('fair'), '{"nothing": 0.75, "gem": 0.25}', 'afterwards their entry gives nothing, and the others keep their chances');
SELECT is(next_roll('bram', 'fair'), listed('fair'), 'as a player is told');
SELECT is(ARRAY(SELECT outcome FROM amounts_as_of('infinity') WHERE subject = 'fair'), '{gem}', 'and the amounts say');
SELECT is(array_agg(DISTINCT gained::text), ARRAY['{"gem": 1}', '{}'], 'and as it is in play')
FROM generate_series(1, 40) n, roll_loot('bram', 'fair', request_id => 'fair-' || n);
SELECT is_refused($$roll_loot('bram', 'stall', '{"gold": 5}')$$, 'nothing_to_give', 'a table with no goods left is not charged for');
SELECT is_refused($$perform_action('bram', 'browse')$$, 'ended', 'and its action has ended');
SELECT is_empty($$SELECT * FROM published_odds() WHERE subject IN ('stall', 'browse')$$, 'neither is listed');

CALL change_rules($$
    INSERT INTO item_templates (key, name, slot, armor, ends_at) VALUES ('relic', 'Relic', 'sword', 1, '2030-01-20 12:00+00');
    INSERT INTO loot_tables (key, name) VALUES ('tomb', 'Tomb'), ('shrine', 'Shrine');
    INSERT INTO loot_entries (loot_table, position, weight, item_template)
    VALUES ('tomb', 1, 3, 'relic'), ('tomb', 2, 1, 'sword'), ('shrine', 1, 1, 'relic')$$);
SELECT is(listed('tomb'), '{"relic": 0.75, "sword": 0.25}', 'a template drops until its end');
CALL at('20 12:00');
SELECT is(listed('tomb'), '{"nothing": 0.75, "sword": 0.25}', 'and then gives nothing');
SELECT is_refused($$roll_loot('bram', 'shrine', '{"gold": 5}')$$, 'nothing_to_give', 'for which no one pays');
DELETE FROM game_rules_draft.modifiers WHERE target = 'reward';
UPDATE game_rules_draft.resources SET ends_at = NULL;
SELECT is(ARRAY(SELECT outcome FROM draft_odds() WHERE subject = 'tomb'), '{nothing, sword}',
    'also where nothing else ends or changes a reward');
SELECT reset_draft();

-- 100,000 rolls of each kind with the charm.  They come last, since every report reads them.

CALL at('21 00:00');
SELECT grant_resources('dara', '{"charm": 1}'), grant_item('dara', 'sword', 'sword'), roll_loot('bram', 'chest');
SELECT count(*) FROM generate_series(1, 100) n, enhance_until('dara', 'sword', 30, request_id => 'climb-' || n);
SELECT count(*) FROM generate_series(1, 10) n, perform_action('aria', 'open', 1000, request_id => 'open-' || n);
CREATE TABLE observed AS SELECT * FROM observed_odds(moment('21 00:00'), confidence => 0.9999);

SELECT results_eq($$SELECT published, sum(trials) FROM observed WHERE subject = 'standard' GROUP BY 1$$,
    'VALUES (0.3, 100000::numeric)', 'attempts are held to the quoted chance');
SELECT is_binomial(sum(hits)::bigint, sum(trials)::bigint, 0.3, 'and agree with it') FROM observed WHERE subject = 'standard';
SELECT results_eq($$SELECT outcome, round(published, 6), trials, consistent FROM observed WHERE subject = 'chest'
        ORDER BY 1, 2$$,
    $$VALUES ('gem', 0.1, 10::bigint, true), ('gem', 0.142857, 100000, true), ('ore', 0.857143, 100000, true), ('ore', 0.9, 10, true)$$,
    'each pick is held to the weights that it had');
SELECT is_binomial((wallet_of('aria', 'main') ->> 'gem')::bigint, 100000, 1 / 7.0, 'and the wallet agrees');
SELECT roll_loot('aria', 'chest');
SELECT is(array_agg(DISTINCT (range, verified)::text), '{"(105,t)"}', 'the picks verify')
FROM verify_roll('aria', (last_entry('aria')).seq);

-- Subjects

SELECT is(problems_after(format($$UPDATE modifiers SET subject = %L WHERE key = 'charm_chest'$$, subject)),
    format('modifiers charm_chest subject: for the target loot_chance it must be %s, not "%s"', expected, subject),
    format('the subject "%s" is refused', subject))
FROM (VALUES (NULL, 'a key of loot_tables, perhaps with a slash and an outcome'),
    ('nonesuch/gem', 'a key of loot_tables, perhaps with a slash and an outcome'),
    ('chest', 'TABLE/OUTCOME for a weighted table'),
    ('den/pelt', 'a table and what one of its own entries gives'),
    ('crate/gem', 'a table that is not a box, whose stock is fixed')) v (subject, expected);

SELECT audit_is_clean();
SELECT * FROM finish();
