-- Once there are players, a key cannot be renamed.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();
SET search_path = public, game_rules, game_rules_draft;
SET client_min_messages = error;

CREATE FUNCTION gone(sheet text, dropped text, added text) RETURNS text[]
RETURN ARRAY[format('%s, row %s, column key: is gone, and "%s" is new. Keys cannot be renamed once '
    'there are players, so put this key back, and mark its row retired if it is to go', sheet, dropped, added)];
CREATE PROCEDURE add_resource(key text)
LANGUAGE sql AS $$ INSERT INTO resources (key, name) VALUES (key, key) $$;

CALL add_resource('gem');
INSERT INTO custom_actions (key, reward, max_uses) VALUES ('welcome', '{"gold": 5}', 1);
INSERT INTO item_templates (key, name) VALUES ('1101', 'Sword'), ('1102', 'Blade');
CALL publish();
UPDATE resources SET key = 'gems' WHERE key = 'gem';
SELECT is(publish_rules('Nobody plays yet'), 3, 'a key can be replaced while there are no players');

INSERT INTO game_rules_data.shard VALUES (gen_random_uuid(), 0, 2, true);
UPDATE resources SET key = 'jewels' WHERE key = 'gems';
SELECT is(problems_of('CALL publish()'), gone('resources', 'gems', 'jewels'),
    'but not on a shard, whose neighbours may have some');
DELETE FROM game_rules_data.shard;

SELECT create_character('aria');
SELECT grant_resources('aria', '{"gems": 1200}'), perform_action('aria', 'welcome');
SELECT is(problems_of('CALL publish()'), gone('resources', 'gems', 'jewels'), 'a rename is refused');
SELECT is(problems_of($$SELECT publish_hotfix('Fix')$$), gone('resources', 'gems', 'jewels'), 'as a hotfix');
SELECT is(problems_of($$CALL publish(now() + interval '1 day')$$), gone('resources', 'gems', 'jewels'),
    'and for a time to come');
SELECT is(ARRAY(SELECT row_key FROM validate_rules()), '{gems}', 'and validation says so');

SELECT import_rules(replace(export_rules(3), '"welcome"', '"hello"'));
SELECT is(problems_of('CALL publish()'), gone('custom_actions', 'welcome', 'hello'),
    'a document cannot rename a once-ever action');

SELECT reset_draft();
SELECT import_csv('item_templates',
    convert_to(regexp_replace(export_csv('item_templates'), '^(110.),', '\1.0,', 'gn'), 'UTF8'));
SELECT is(problems_of('CALL publish()'),
    gone('item_templates', '1101', '1101.0') || gone('item_templates', '1102', '1101.0'),
    'nor can a spreadsheet that takes keys for numbers');

SELECT reset_draft();
UPDATE custom_actions SET retired = true;
INSERT INTO custom_actions (key, reward, max_uses) VALUES ('hello', '{"gold": 5}', 1);
SELECT is(publish_rules('Replaced'), 4, 'a row that is kept as retired can be replaced');

DELETE FROM item_templates WHERE key = '1102';
DELETE FROM custom_actions WHERE key = 'welcome';
CALL add_resource('egg');
INSERT INTO custom_actions (key, reward, max_uses) VALUES ('again', '{"gold": 5}', 1);
SELECT is(publish_rules('No rename'), 5, 'a retired row can be left out, and sheets are judged apart');
SELECT is(revert_rules(2), 6, 'a revert retires what came later');
SELECT is(revert_rules(5), 7, 'and brings it back');

-- Scheduled versions

CALL add_resource('tinsel');
CALL publish(now() + interval '1 day');
UPDATE resources SET key = 'glitter' WHERE key = 'tinsel';
SELECT is(problems_of($$CALL publish(now() + interval '2 days')$$), gone('resources', 'tinsel', 'glitter'),
    'the key of a scheduled version is permanent for those that follow');

SELECT reset_draft();
CALL add_resource('apology');
SELECT matches(error_of('CALL publish()'), 'would undo this one', 'a publish ahead of it is told just that');
SELECT is(publish_hotfix('Sorry'), 9, 'a hotfix of the live rules has not dropped the scheduled key');
DELETE FROM resources WHERE key = 'egg';
SELECT is(publish_hotfix('No eggs'), 11, 'and one of the scheduled rules has not added it');
UPDATE resources SET key = 'jewels' WHERE key = 'gems';
SELECT is(problems_of($$SELECT publish_hotfix('Fix')$$), gone('resources', 'gems', 'jewels'),
    'but neither can rename a live one');

SELECT reset_draft(12), cancel_rules(12);
CALL add_resource('glitter');
SELECT is(publish_rules('Another event'), 13, 'the key of a cancelled version can be dropped');
SELECT is(revert_rules(12), 14, 'and a revert to that version is no rename');

SELECT * FROM finish();
