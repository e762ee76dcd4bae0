-- A problem of design that is live stops no publish, and a new one does.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();
SET search_path = public, game_rules, game_rules_draft;
SET client_min_messages = error;

CREATE FUNCTION add_idle_upgrade(key text) RETURNS void
BEGIN ATOMIC
    INSERT INTO upgrades (key, mode, position, name, kind, cost)
    VALUES (key, 'base', 999, 'Idle', 'upgrade', '{"gold": 1}');
END;
CREATE FUNCTION idle(key text) RETURNS text[]
RETURN ARRAY[format('upgrades, row %s, column income_multiplier: has no effect: both multipliers are 1', key)];

SELECT add_idle_upgrade('idle');
SELECT is(problems_of('CALL publish()'), idle('idle'), 'a new problem refuses a publish');

CALL publish_unchecked();
SELECT is_empty('SELECT * FROM validate_rules()', 'once it is live, it is no problem');
SELECT is(ARRAY(SELECT row_key FROM rule_warnings()), '{idle}', 'but a warning');

UPDATE settings SET undo_seconds = 6;
SELECT is(publish_rules('Unrelated'), 3, 'it stops no publish');
SELECT is(revert_rules(2), 4, 'no revert');
SELECT import_rules(export_rules(3));
SELECT is(publish_hotfix('Imported'), 5, 'and no hotfix of imported rules');

SELECT add_idle_upgrade('other');
SELECT is(problems_of('CALL publish()'), idle('other'), 'the same problem in another row is new');
SELECT is(problems_of($$SELECT publish_hotfix('Fix')$$), idle('other'), 'also for a hotfix');
SELECT reset_draft();

UPDATE upgrades SET cost = '{"nothing": 1}' WHERE key = 'idle';
SELECT matches(problems_of('CALL publish()')::text, 'nothing.* is not a key of resources',
    'and so is another problem in the same row');
SELECT reset_draft();

INSERT INTO recipes (key, mode, position, name, cost, resource)
VALUES ('fuse', 'base', 99, 'Fuse', '{"uncommon_shard": 2}', 'rare_core');
SELECT ok('fuse' IN (SELECT row_key FROM validate_rules() UNION SELECT row_key FROM rule_warnings()),
    'a live problem does not hold back the search for loops');
SELECT reset_draft();

-- Scheduled versions

SELECT add_idle_upgrade('festive');
CALL publish_unchecked(now() + interval '1 day');
UPDATE settings SET undo_seconds = 7;
SELECT lives_ok($$SELECT publish_hotfix('Fix')$$, 'a scheduled version with a problem takes a hotfix');
SELECT lives_ok($$CALL publish(now() + interval '2 days')$$, 'and can be built on');
SELECT cancel_rules(version) FROM rule_versions WHERE status = 'scheduled' ORDER BY version DESC;
SELECT add_idle_upgrade('festive');
SELECT is(problems_of('CALL publish()'), idle('festive'), 'a cancelled one excuses nothing');
SELECT reset_draft();

UPDATE upgrades SET power_multiplier = 2 WHERE key = 'idle';
CALL publish();
SELECT is(problems_of('SELECT revert_rules(2)'), idle('idle'), 'a mended problem cannot come back');

UPDATE enhancement_levels SET bonus = '{"damage": 1}' WHERE (ladder, level) = ('standard', 1);
SELECT matches(problems_of('CALL publish()')::text, 'would lose the 1 ', 'a problem may give figures');
CALL publish_unchecked();
UPDATE enhancement_levels SET bonus = '{"damage": 2}' WHERE (ladder, level) = ('standard', 1);
SELECT is(problems_of('CALL publish()'), '{}', 'and is the same one when an edit moves them');

UPDATE shop_offers SET price = 30 WHERE key = 'uncommon_shard';
CALL publish_unchecked();
UPDATE shop_offers SET price = 40 WHERE key = 'uncommon_shard';
SELECT is(problems_of('CALL publish()'), '{}', 'a price that is too low can be raised part of the way');
UPDATE shop_offers SET price = 39 WHERE key = 'uncommon_shard';
SELECT matches(problems_of('CALL publish()')::text, 'gains more than it did', 'but not lowered again');

SELECT * FROM finish();
