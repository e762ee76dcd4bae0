-- What one version settles for later ones: ends that have passed, experiments, queued jobs and claims.

\ir live_game.psql
SET client_min_messages = warning;

CREATE PROCEDURE end_at(of_key text, at text) LANGUAGE sql AS $$
    UPDATE game_rules_draft.resources SET ends_at = moment(at) WHERE key = of_key
$$;
CREATE FUNCTION end_in(version integer, of_key text, sheet text DEFAULT 'resources') RETURNS timestamptz
RETURN (SELECT (r ->> 'ends_at')::timestamptz
    FROM jsonb_array_elements(export_rules(version)::jsonb -> 'sheets' -> sheet) r WHERE r ->> 'key' = of_key);

CALL sheet('resources', 'key,name,ends_at,refill_amount,refill_seconds,refill_up_to
    gold,Gold,,,,
    candy,Candy,,,,
    egg,Egg,2030-01-05 00:00+00,,,
    mana,Mana,,1,60,10
    energy,Energy,,1,60,10');
CALL sheet('rarities', E'key,name,position\ncommon,Common,1');
CALL sheet('item_templates', E'key,name,rarity\nmask,Mask,common');
CALL sheet('cohorts', E'key,experiment\na,test\nb,test');
CALL publish();
CALL join_game('aria');
SELECT FROM grant_resources('aria', '{"candy": 5, "egg": 5}');

-- Ends

SELECT alike(problems_after($$UPDATE resources SET ends_at = '2030-01-01 00:00+00' WHERE key = 'candy'$$),
    'resources candy ends_at: must be later%', 'an end cannot be put in the past');
SELECT is(problems_after($$INSERT INTO resources (key, name, ends_at) VALUES ('old', 'Old', '2020-01-01')$$),
    NULL, 'but a new row may have ended, as in an import');
CALL end_at('candy', '03 00:00');
CALL end_at('egg', '20 00:00');
UPDATE game_rules_draft.item_templates SET ends_at = moment('03 00:00');
SELECT is(publish_rules('Ends'), 2, 'an end to come can be set and moved');

CALL end_at('candy', '09 00:00');
SELECT throws_ok($$SELECT publish_rules('Late', moment('03 00:00'))$$, 'RG012', NULL,
    'a scheduled version cannot move an end that comes first');
SELECT is(publish_rules('In time', moment('02 00:00')), 3, 'but can move a later one');
CALL end_at('candy', '12 00:00');
SELECT is(publish_rules('Again', moment('04 00:00')), 4, 'and the next can build on that');
SELECT throws_like('SELECT cancel_rules(3)', '%version 4%needs the changes of version 3%',
    'so the first cannot be cancelled alone');
SELECT cancel_rules(4), cancel_rules(3);

CALL at('06 00:00');
SELECT alike(problems_after($$UPDATE resources SET ends_at = NULL WHERE key = 'candy'$$),
    'resources candy ends_at: cannot change%', 'an end that has passed cannot be cleared');
SELECT alike(problems_after($$UPDATE item_templates SET ends_at = '2031-01-01'$$),
    'item_templates mask ends_at: cannot change%', 'nor that of a template be moved');
SELECT is(problems_after($$DELETE FROM resources WHERE key = 'candy'$$), NULL, 'its row can be deleted');

SELECT is(revert_rules(1), 5, 'a revert goes ahead');
SELECT is(ARRAY[end_in(5, 'candy'), end_in(5, 'mask', 'item_templates'), end_in(5, 'egg')],
    ARRAY[moment('03 00:00'), moment('03 00:00'), moment('20 00:00')],
    'and neither undoes an end nor brings back one that was put off');
SELECT is_empty('SELECT * FROM diff_rules()', 'the draft follows');

SELECT reset_draft(1);
CALL end_at('egg', '20 00:00');
UPDATE game_rules_draft.resources SET name = 'Coins' WHERE key = 'gold';
SELECT throws_ok($$SELECT publish_rules('Stale')$$, 'RG012', NULL, 'a draft from before the end cannot be published');
SELECT is(publish_hotfix('Rename'), 6, 'but its hotfix can');
SELECT is(end_in(6, 'candy'), moment('03 00:00'), 'which keeps the end');
SELECT is_empty('SELECT * FROM diff_rules()', 'as the draft then does');
CALL end_at('egg', '05 00:00');
SELECT throws_ok($$SELECT publish_hotfix('Backdated')$$, 'RG012', NULL, 'a hotfix cannot put an end in the past');
SELECT reset_draft();

-- Experiments

SELECT alike(problems_after($$UPDATE cohorts SET weight = 2 WHERE key = 'a'$$), 'cohorts a weight: would move players%', 'weights stay');
SELECT alike(problems_after($$INSERT INTO cohorts VALUES ('c', 'test')$$), 'cohorts c experiment: would move%', 'no cohort is added');
SELECT alike(problems_after($$UPDATE cohorts SET experiment = 'new' WHERE key = 'a'$$), '%the cohorts of test%', 'or moved');
SELECT alike(problems_after($$DELETE FROM cohorts WHERE key = 'a'$$), '%only be retired together', 'or dropped');
SELECT is(problems_after($$UPDATE cohorts SET retired = true; INSERT INTO cohorts VALUES ('c', 'new')$$), NULL,
    'an experiment can be retired, and another begun');

-- Conditions on what time brings

CREATE FUNCTION on_condition(target text, name text, more text DEFAULT '') RETURNS text
RETURN problems_after(format($$INSERT INTO modifiers (key, target, plus, requires_below)
    VALUES ('m', %L, 1, jsonb_build_object(%L, 5)); %s$$, target, name, more));

SELECT alike(on_condition('refill_amount', 'resource/mana'), 'modifiers m requires_below: cannot depend on mana%',
    'a refill cannot depend on what refills');
SELECT is(on_condition('reward', 'mana'), NULL, 'a reward can, where there is no income');
SELECT is(on_condition('queue_slots', 'gold'), NULL, 'and slots can depend on the currency there');
UPDATE game_rules_draft.resources SET refill_amount = NULL, refill_seconds = NULL, refill_up_to = NULL WHERE key = 'mana';
CALL publish();
SELECT alike(on_condition('queue_slots', 'mana'), '%cannot depend on mana%', 'what refilled in an earlier version counts');
SELECT alike(on_condition('reward', 'gold', $$INSERT INTO adventurers (key, mode, position, name, cost, cost_growth, income, power)
    VALUES ('miner', 'main', 1, 'Miner', '{"gold": 10}', 1.1, 1, 1)$$), '%cannot depend on gold%', 'and so does income');

-- A revert to a time before all that a job names

INSERT INTO game_rules_draft.resources (key, name, repeats_at) VALUES ('bread', 'Bread', NULL), ('skill', 'Skill', 10);
INSERT INTO game_rules_draft.milestones (track, level, amount) VALUES ('skill', 1, 1);
INSERT INTO game_rules_draft.item_templates (key, name, rarity) VALUES ('tin', 'Tin', 'common');
CALL sheet('stats', E'key,name,position,min_value,max_value,start_value\nfame,Fame,1,0,100,0');
CALL sheet('queues', E'key\noven');
CALL sheet('loot_tables', E'key,name\ncrumbs,Crumbs');
CALL sheet('loot_entries', E'loot_table,position,weight,resource\ncrumbs,1,1,gold');
CALL sheet('modifiers', E'key,target,subject,plus,requires_below\nmore,loot_rolls,crumbs,1,1 level/skill');
CALL sheet('custom_actions', 'key,cost,reward,reward_items,stats,loot_table,seconds,queue,requires_below
    bake,10 gold,1 bread,1 tin,1 fame,crumbs,60,oven,1 level/skill');
CALL publish();
SELECT FROM perform_action('aria', 'bake');
SELECT lives_ok('SELECT revert_rules(7)', 'a revert may drop a queue and a track that retired rows name');
SELECT throws_ok($$SELECT perform_action('aria', 'bake')$$, 'RG005', NULL, 'the action is closed');
CALL at('06 00:01');
DELETE FROM game_rules_draft.loot_entries;
CALL publish();
SELECT is((SELECT gained - 'items' FROM collect_jobs('aria')), '{"bread": 1, "gold": 2}',
    'and the job is still paid, with its loot and its modifier');
SELECT is((SELECT count(*) FROM inventory('aria')), 1::bigint, 'with its item');
SELECT is_empty('SELECT * FROM audit()', 'and the books agree');

-- Milestones stay where players have claimed them

INSERT INTO game_rules_draft.resources (key, name) VALUES ('wins', 'Wins');
INSERT INTO game_rules_draft.milestones (track, level, amount, reward)
VALUES ('wins', 1, 10, '{"gold": 1}'), ('wins', 2, 50, '{"gold": 5}');
CALL publish();
SELECT alike(problems_after($$UPDATE milestones SET lane = 'basic' WHERE track = 'wins'$$),
    'milestones wins 1 free lane: has become level 1 of lane "basic"%', 'a renamed lane would pay again');
SELECT alike(problems_after($$UPDATE milestones SET level = 3 WHERE track = 'wins' AND level = 2;
    INSERT INTO milestones (track, level, amount, reward) VALUES ('wins', 2, 20, '{"gold": 2}')$$),
    'milestones wins 2 free level: has become level 3 %', 'so would a row that makes room for another');
SELECT is(problems_after($$UPDATE milestones SET amount = amount * 5 WHERE track = 'wins';
    INSERT INTO milestones (track, level, lane, amount) VALUES ('wins', 3, 'free', 300), ('wins', 1, 'paid', NULL)$$),
    NULL, 'amounts can change, and levels and lanes be added');
UPDATE game_rules_draft.milestones SET lane = 'basic' WHERE track = 'wins';
SELECT throws_ok($$SELECT publish_hotfix('rename')$$, 'RG012', NULL, 'a hotfix cannot rename a lane either');

SELECT * FROM finish();
