-- perform_action() and action_options(): rows of the sheet custom_actions.
\ir helpers.psql
SELECT no_plan();

CREATE PROCEDURE at(moment text)
LANGUAGE sql AS $$ SELECT set_config('game_rules.test_clock', moment, false) $$;
CREATE FUNCTION option_of(id text, key text) RETURNS action_option
LANGUAGE sql AS $$ SELECT * FROM action_options(id) WHERE action = key $$;

CALL at('2030-03-01 12:00Z');
SELECT init('test secret');
CALL change_rules($$
    UPDATE settings SET time_zone = 'America/New_York', day_starts_at = '04:00', week_starts_on = 'sunday';
    INSERT INTO resources (key, name, then_spend) VALUES ('gems', 'Gems', 'paid'), ('paid', 'Paid', NULL);
    INSERT INTO loot_tables (key, name, kind) VALUES ('banner', 'Banner', 'first');
    INSERT INTO loot_entries (loot_table, position, chance, guaranteed_after, item_template, resource)
    VALUES ('banner', 1, 0.2, 3, 'warden_plate', NULL), ('banner', 2, 1, NULL, NULL, 'gems');
    INSERT INTO custom_actions (key, category, cost, loot_table) VALUES ('pull', 'banners', '{"gems": 10}', 'banner');
    INSERT INTO custom_actions (key, name, cost, reward, reward_items, xp, stats, requires) VALUES
        ('bundle', 'Bundle', '{"gems": 60}', '{"gold": 5}', '{"leather_cap": 2}', 7, '{"wisdom": -1}', '{"wisdom": 9}');
    INSERT INTO custom_actions (key, consumes, reward) VALUES
        ('salvage', 'iron_longsword, rarity/rare; slot/head', '{"uncommon_shard": 1}');
    INSERT INTO custom_actions (key, reward, max_uses, period) VALUES
        ('daily', '{"gold": 1}', 1, 'day'), ('weekly', '{"gold": 1}', 3, 'week'),
        ('monthly', '{"gold": 1}', 1, 'month'), ('welcome', '{"gold": 1}', 1, 'ever');
    INSERT INTO custom_actions (key, reward, cooldown_seconds, after, mode, starts_at, ends_at) VALUES
        ('pray', '{"gold": 1}', 600, NULL, NULL, NULL, NULL), ('sequel', NULL, NULL, 'welcome', NULL, NULL, NULL),
        ('bite', NULL, NULL, NULL, 'vampire', NULL, NULL),
        ('fair', NULL, NULL, NULL, NULL, '2030-03-02 00:00Z', '2030-03-03 00:00Z')$$);
SELECT is_empty('SELECT * FROM rule_warnings()', 'these rules raise no doubt');
SELECT create_character(id), grant_resources(id, '{"gems": 40, "paid": 100}')
FROM unnest('{aria, bram, cleo}'::text[]) id;

-- Costs and rewards

SELECT * FROM perform_action('aria', 'bundle') \gset
SELECT is(:'cost'::jsonb, '{"gems": 40, "paid": 20}', 'free gems go before paid ones');
SELECT is(wallet_of('aria'), '{"paid": 80, "gold": 5}', 'which leaves 0 and 80');
SELECT is(jsonb_path_query_array(:'gained', '$.items[*].template'), '["leather_cap", "leather_cap"]',
    'the items are given');
SELECT is((experience('aria')).xp, 7::bigint, 'and the XP');
SELECT is((last_entry('aria')).action, 'custom:bundle', 'under the name of the action');
SELECT is((refund('aria', :seq, 'A ticket')).returned, '{"gems": 40, "paid": 20}', 'a refund returns each');
SELECT is_refused($$perform_action('aria', 'bundle', 3)$$, 'cannot_pay',
    'a quantity costs that many times as much');
SELECT grant_resources('aria', '{"paid": 40}');
SELECT is_refused($$perform_action('aria', 'bundle', 3)$$, 'requirement_not_met',
    'and each use has to meet what is required');
SELECT is_refused($$perform_action('aria', 'nothing')$$, 'no_such_key', 'an unknown action is not found');
SELECT is((SELECT name FROM names() WHERE kind = 'custom_action' AND key = 'bundle'), 'Bundle', 'it has a name');

CREATE FUNCTION state_of(id text) RETURNS jsonb
RETURN jsonb_build_array(wallet_of(id), (SELECT jsonb_agg(to_jsonb(i) - 'seq') FROM inventory(id) i),
    export_character(id) #> '{modes, base, luck}');
BEGIN;
SELECT jsonb_agg(rolls -> 0) AS singles FROM generate_series(1, 10) n,
    perform_action('bram', 'pull', request_id => 'single ' || n) \gset
SELECT state_of('bram') AS after_singles \gset
ROLLBACK;
SELECT is((perform_action('bram', 'pull', 10)).rolls, :'singles', 'a ten-pull gives what ten single pulls do');
SELECT is(state_of('bram'), :'after_singles', 'and leaves the same behind');
SELECT is((last_entry('bram')).seq, 2::bigint, 'in one entry');

-- Items that are used up

SELECT grant_item('cleo', template, id, rarity) FROM (VALUES ('iron_longsword', 'sword', NULL),
    ('leather_cap', 'cap', NULL), ('oak_buckler', 'rare', 'rare'), ('oak_buckler', 'plain', NULL),
    ('iron_longsword', 'worn', NULL)) items (template, id, rarity);
SELECT equip_item('cleo', 'worn');
SELECT is((perform_action('cleo', 'salvage', item_id => id)).gained, '{"uncommon_shard": 1}',
    'an item can fit by ' || what)
FROM (VALUES ('sword', 'template'), ('rare', 'rarity'), ('cap', 'slot')) items (id, what);
SELECT is_refused($$perform_action('cleo', 'salvage', item_id => 'sword')$$, 'no_such_item', 'it is then gone');
SELECT is_refused($$perform_action('cleo', 'salvage', item_id => 'plain')$$, 'wrong_item',
    'another does not fit');
SELECT is_refused($$perform_action('cleo', 'salvage', item_id => 'worn')$$, 'item_equipped',
    'nor one that is worn');
SELECT is_refused($$perform_action('cleo', 'salvage')$$, 'wrong_item_count', 'the item has to be named');
SELECT is_refused($$perform_action('cleo', 'daily', item_id => 'plain')$$, 'wrong_item_count',
    'but only if one is used up');
SELECT is_refused($$perform_action('cleo', 'daily', expected_seq => 1)$$, 'wrong_item_count',
    'and so it is with its seq');

-- Conditions

SELECT is_refused($$perform_action('aria', 'sequel')$$, 'out_of_order', 'an action can come after another');
SELECT perform_action('aria', 'welcome');
SELECT lives_ok($$SELECT perform_action('aria', 'sequel')$$, 'and is open once that is done');
SELECT is_refused($$perform_action('aria', 'welcome')$$, 'no_uses_left', 'a limit can be for ever');
SELECT row_has(option_of('aria', 'welcome'),
    '{"eligible": false, "error_code": "RG014", "remaining": 0, "available_at": null}', 'as its quote says');
SELECT is_refused($$perform_action('aria', 'bite')$$, 'wrong_mode', 'an action can belong to a mode');
SELECT is((option_of('aria', 'bite')).action, NULL, 'and is not listed in others');
SELECT results_eq($$SELECT action, cost, missing FROM action_options('cleo', 'banners')$$,
    $$VALUES ('pull', '{"gems": 10}'::jsonb, '{}'::jsonb)$$, 'a category can be asked for');
SELECT is((option_of('cleo', 'pull')).rules_version, 2, 'a quote has the version to hold its call to');

SELECT is_refused($$perform_action('aria', 'fair')$$, 'not_started', 'an event has not begun');
SELECT is((option_of('aria', 'fair')).available_at, '2030-03-02 00:00Z', 'but says when it will');
CALL at('2030-03-02 00:00Z');
SELECT lives_ok($$SELECT perform_action('aria', 'fair')$$, 'it starts at its start');
CALL at('2030-03-03 00:00Z');
SELECT is_refused($$perform_action('aria', 'fair')$$, 'ended', 'and is over at its end');

SELECT is_refused($$perform_action('aria', 'pray', 2)$$, 'one_at_a_time',
    'a cooldown allows one use at a time');
SELECT seq FROM perform_action('aria', 'pray') \gset
CALL at('2030-03-03 00:09:59Z');
SELECT is_refused($$perform_action('aria', 'pray')$$, 'cooling_down', 'and none before it is over');
SELECT is((option_of('aria', 'pray')).available_at, '2030-03-03 00:10Z', 'which is quoted');
SELECT refund('aria', :seq, 'A ticket');
SELECT lives_ok($$SELECT perform_action('aria', 'pray')$$, 'a refund ends it');

SELECT disable_action('custom:pull');
SELECT is_refused($$perform_action('cleo', 'pull')$$, 'switched_off', 'an action can be switched off');
SELECT is((option_of('cleo', 'pull')).reason, 'action custom:pull is switched off', 'and its quote knows');
SELECT results_eq($$SELECT enabled FROM actions WHERE action IN ('custom:pray', 'custom:pull') ORDER BY action$$,
    'VALUES (true), (false)', 'the switches list the sheet''s actions');

-- Periods.  New York's clocks go forward on 10 March and back on 3 November.

CREATE FUNCTION days_of(id text, first timestamptz, last timestamptz) RETURNS SETOF timestamptz
LANGUAGE plpgsql AS $$
DECLARE
    moment timestamptz;
BEGIN
    FOR moment IN SELECT generate_series(first, last, '30 minutes') LOOP
        CALL at(moment::text);
        IF error_of(format('SELECT perform_action(%L, ''daily'')', id)) IS NULL THEN
            RETURN NEXT moment;
        END IF;
    END LOOP;
END
$$;
SELECT results_eq($$SELECT days_of('aria', '2030-03-09 08:30Z', '2030-03-11 12:00Z')$$,
    $$SELECT unnest('{2030-03-09 08:30Z, 2030-03-09 09:00Z, 2030-03-10 08:00Z, 2030-03-11 08:00Z}'::timestamptz[])$$,
    'a day turns over once at 04:00 when the clocks go forward');
SELECT results_eq($$SELECT days_of('aria', '2030-11-02 07:30Z', '2030-11-04 12:00Z')$$,
    $$SELECT unnest('{2030-11-02 07:30Z, 2030-11-02 08:00Z, 2030-11-03 09:00Z, 2030-11-04 09:00Z}'::timestamptz[])$$,
    'and when they go back');
CALL at('2030-11-03 12:00Z');
SELECT is_refused($$perform_action('aria', 'daily')$$, 'no_uses_left',
    'a clock that steps back brings no day again');

CALL at('2030-11-05 12:00Z');
SELECT seq AS tuesday FROM perform_action('bram', 'weekly', 2) \gset
SELECT perform_action('bram', 'monthly');
CALL at('2030-11-09 12:00Z');
SELECT is_refused($$perform_action('bram', 'weekly', 2)$$, 'no_uses_left',
    'a quantity counts as that many uses');
SELECT seq AS saturday FROM perform_action('bram', 'weekly') \gset
SELECT is((option_of('bram', 'weekly')).available_at, '2030-11-10 09:00Z', 'a week starts on the game''s day');
SELECT is((option_of('bram', 'monthly')).available_at, '2030-12-01 09:00Z', 'and a month on its first');
SELECT refund('bram', :tuesday, 'A ticket');
SELECT is((option_of('bram', 'weekly')).remaining, 2, 'a refund gives its uses back');
CALL at('2030-11-10 09:00Z');
SELECT perform_action('bram', 'weekly');
SELECT refund('bram', :saturday, 'A ticket');
SELECT is((option_of('bram', 'weekly')).remaining, 2, 'but not to a later period');
CALL change_rules($$UPDATE custom_actions SET period = 'month' WHERE key = 'weekly'$$);
SELECT is((option_of('bram', 'weekly')).remaining, 2, 'uses outlast a change of period');
SELECT alike((SELECT details FROM history('bram', max_rows => 1, action => 'custom:weekly')),
    '%uses 1 -> 2%', 'history tells of them');

CALL at('2031-11-10 12:00Z');
SELECT perform_action('cleo', 'daily'), perform_action('cleo', 'pray');
CALL at('2030-11-10 12:00Z');
SELECT repair_clock('cleo');
SELECT results_eq($$SELECT available_at FROM action_options('cleo') WHERE action IN ('daily', 'pray')$$,
    $$VALUES ('2030-11-11 09:00Z'::timestamptz), ('2030-11-10 12:10Z')$$,
    'after a repair, uses under a clock that ran ahead count as taken now');

SELECT export_character('aria') AS exported \gset
SELECT erase_character('aria');
SELECT import_character('aria', :'exported');
SELECT is_refused($$perform_action('aria', 'welcome')$$, 'no_uses_left',
    'uses outlast an export and an import');
SELECT audit_is_clean();

-- Validation

CREATE FUNCTION findings(statement text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    found text[];
BEGIN
    BEGIN
        EXECUTE 'INSERT INTO game_rules_draft.custom_actions ' || statement;
        found := ARRAY(SELECT 'problem: ' || problem FROM validate_rules()
            UNION ALL SELECT 'warning: ' || problem FROM rule_warnings());
        RAISE SQLSTATE 'UNDO0';
    EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
        RETURN QUERY SELECT unnest(found);
    END;
END
$$;
SELECT alike((SELECT string_agg(f, E'\n') FROM findings(rows) f), expected, expected) FROM (VALUES
    ($$(key, requires) VALUES ('a', '{"luck": 1}')$$, 'problem: "luck" is none of level, a stat and a resource'),
    ($$(key, consumes) VALUES ('a', 'rarity/odd')$$, 'problem: "rarity/odd" is not a template%'),
    ($$(key, reward_items, max_uses) VALUES ('a', '{"gold": 1}', 1)$$, 'problem: "gold" is not a key of item_templates'),
    ($$(key, reward_items, max_uses) VALUES ('a', '{"leather_cap": 1001}', 1)$$, 'problem: has more than 1000 items'),
    ($$(key, stats, max_uses) VALUES ('a', '{"luck": 1}', 1)$$, 'problem: "luck" is not a key of stats'),
    ($$(key, after) VALUES ('a', 'b'), ('b', 'a')$$, 'problem: %leads round in a circle'),
    ($$(key, period) VALUES ('a', 'day')$$, 'problem: must say how many uses%'),
    ($$(key, starts_at, ends_at) VALUES ('a', '2031-01-02', '2031-01-01')$$, 'problem: must be later than starts_at'),
    ($$(key, requires) VALUES ('a', '{"strength": 21}')$$, 'warning: can never be taken, as strength goes up to 20'),
    ($$(key, requires) VALUES ('a', '{"level": 1000}')$$, 'warning: can never be taken, as the top level is%'),
    ($$(key, mode, after) VALUES ('a', 'base', 'bite')$$, 'warning: can never be taken, as "bite" is of another mode'),
    ($$(key, ends_at, after) VALUES ('a', '2030-01-01', 'fair')$$, 'warning: %it ends before "fair" starts'),
    ($$(key, reward) VALUES ('a', '{"gold": 1}')$$, 'problem: is free and has no limit%'),
    ($$(key, cost, reward) VALUES ('a', '{"gold": 10}', '{"paid": 1}'), ('b', '{"paid": 1}', '{"gold": 11}')$$,
        'problem: is in a loop %, take 1 x _, take 1 x _ gains 1 gold.%'),
    ($$(key, cost, consumes, reward, reward_items) VALUES ('a', '{"paid": 1}', NULL, NULL, '{"oak_buckler": 1}'),
        ('b', NULL, 'slot/off_hand', '{"paid": 2}', NULL)$$, 'problem: is in a loop %, % gains 1 paid.%'),
    ($$(key, consumes, reward, reward_items) VALUES ('a', 'emberfang', '{"paid": 1}', '{"emberfang": 1}')$$,
        'problem: is in a loop %, take 1 x a gains 1 paid.%'),
    ($$(key, consumes, reward, reward_items) VALUES ('a', 'emberfang', NULL, '{"warden_plate": 1}'),
        ('b', 'warden_plate', '{"paid": 1}', '{"emberfang": 1}')$$, 'problem: is in a loop %, % gains 1 paid.%')
) cases (rows, expected);
SELECT is_empty($q$SELECT findings($$(key, cost, reward, max_uses)
    VALUES ('a', '{"gold": 10}', '{"gold": 11}', 5)$$)$q$, 'a gain that has a limit is no loop');
SELECT is_empty($q$SELECT findings($$(key, consumes) VALUES ('a', '''oak_buckler')$$)$q$,
    'an apostrophe may keep a spreadsheet from altering what an action consumes');

SELECT * FROM finish();
