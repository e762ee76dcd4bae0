-- Publishing, scheduling, comparing, cancelling and reverting, within one connection.
\ir helpers.psql
SELECT no_plan();

SELECT is(reason_of(format('SELECT game_rules.%s', call)), 'not_initialized', call || ' needs init()')
FROM unnest(ARRAY['publish_rules(''x'')', 'diff_rules()', 'cancel_rules(1)', 'revert_rules(1)',
    'reset_draft()', 'export_rules(1)']) call;

SET game_rules.test_clock = '2030-01-01 00:00+00';
\ir rules.psql
CALL make_rich('ann');
SELECT FROM game_rules.grant_item('ann', 'iron_longsword', 'sword', enhancement_level => 1);

CREATE FUNCTION chance() RETURNS numeric RETURN (game_rules.enhance_quote('ann', 'sword')).chance;
CREATE PROCEDURE set_chance(numeric) LANGUAGE sql AS $$
    UPDATE game_rules_draft.enhancement_levels SET chance = $1 WHERE (ladder, level) = ('standard', 2)
$$;
CREATE FUNCTION changes(a integer DEFAULT NULL, b integer DEFAULT NULL) RETURNS text[]
RETURN ARRAY(SELECT concat_ws('|', sheet, row_key, change, column_name, old_value, new_value)
    FROM game_rules.diff_rules(a, b));
CREATE FUNCTION statuses() RETURNS text
RETURN (SELECT string_agg(status, ' ' ORDER BY version) FROM game_rules.rule_versions);

-- The diff

SELECT is(changes(), '{}', 'a fresh draft equals the live rules');
CALL set_chance(0.800);
UPDATE game_rules_draft.enhancement_levels SET cost = '{"gold": 500.0, "uncommon_shard": 5}'
WHERE (ladder, level) = ('standard', 1);
SELECT is(changes(), '{}', 'trailing zeros are no change');

BEGIN;
CALL set_chance(0.5);
UPDATE game_rules_draft.enhancement_levels SET cost = '{}', protection_cost = '{"gold": 7}'
WHERE (ladder, level) = ('standard', 3);
DELETE FROM game_rules_draft.property_ranges WHERE (property, rarity) = ('damage', 'rare');
INSERT INTO game_rules_draft.slots (key, name, accepts) VALUES ('tail', 'Tail', 'ring');
UPDATE game_rules_draft.settings SET enhancement_bonus = 0.1;
SELECT changes() AS seen \gset
ROLLBACK;
SELECT is(:'seen'::text[], ARRAY[
    'enhancement_levels|standard 2|changed|chance|0.8|0.5',
    'enhancement_levels|standard 3|changed|cost|5000 gold + 5 rare_core|nothing',
    'enhancement_levels|standard 3|changed|protection_cost|7 gold',
    E'property_ranges|damage rare|removed|min_value: 4\nmax_value: 10',
    'settings|changed|enhancement_bonus|0.05|0.1',
    E'slots|tail|added|position: 0\nname: Tail\naccepts: ring\nretired: false'],
    'the diff names each changed cell, and each row that came or went');

-- Publishing now

CALL set_chance(0.5);
SELECT is(chance(), 0.8, 'players do not meet the draft');
SELECT rules_version AS quoted FROM game_rules.enhance_quote('ann', 'sword') \gset
SELECT is(game_rules.publish_rules('Too easy'), 2, 'a publish returns the next number');
SELECT is(chance(), 0.5, 'and the next call uses it');
SELECT results_eq(
    'SELECT status, note, published_by, published_at, effective_at
    FROM game_rules.rule_versions WHERE version = 2',
    $$VALUES ('live', 'Too easy', session_user::text COLLATE "default", '2030-01-01Z'::timestamptz,
        '2030-01-01Z'::timestamptz)$$,
    'the list says who, when and why');
SELECT is(changes(2, 1), '{enhancement_levels|standard 2|changed|chance|0.5|0.8}',
    'any two versions can be compared');
SELECT is(reason_of(format('SELECT game_rules.%s', format(call, :quoted))), 'not_as_expected',
    'an old quote is stale for ' || split_part(call, '(', 1))
FROM unnest(ARRAY[$$enhance_item('ann', 'sword', rules_version => %s)$$,
    $$enhance_until('ann', 'sword', 5, rules_version => %s)$$,
    $$reforge_item('ann', 'sword', rules_version => %s)$$]) call;

SELECT is(reason_of('SELECT game_rules.' || call), expected, call || ' is refused')
FROM (VALUES ('publish_rules(NULL)', 'missing_argument'),
    ('publish_rules(repeat(''x'', 1025))', 'limit_exceeded'),
    ('publish_rules(''x'', ''2029-12-31'')', 'not_in_future'),
    ('publish_rules(''x'', ''infinity'')', 'not_in_future'),
    ('diff_rules(9)', 'no_such_version'), ('diff_rules(1, 9)', 'no_such_version'),
    ('reset_draft(9)', 'no_such_version'),
    ('revert_rules(9)', 'no_such_version'), ('revert_rules(NULL)', 'missing_argument'),
    ('cancel_rules(9)', 'no_such_version'),
    ('cancel_rules(NULL)', 'missing_argument'), ('cancel_rules(1)', 'already_live'),
    ('cancel_rules(2)', 'already_live')
) refused (call, expected);
SELECT is(reason_of('DELETE FROM game_rules_data.rule_versions'), 'version_is_final', 'versions stay');
SELECT is(reason_of('TRUNCATE game_rules_data.rule_versions'), 'version_is_final', 'all of them');
SELECT is(reason_of($$UPDATE game_rules_data.rule_versions SET document = '{}'$$), 'version_is_final',
    'and never change');

-- Reverting

SELECT is(game_rules.revert_rules(1), 3, 'a revert is a new version');
SELECT is(chance(), 0.8, 'with the old rules');
SELECT is((SELECT count(DISTINCT checksum) FROM game_rules.rule_versions WHERE version <> 2),
    1::bigint, 'and the old checksum');
SELECT is(changes(), '{}', 'the draft follows, so the next publish does not undo it');

CALL set_chance(0.1);
UPDATE game_rules_draft.enhancement_levels SET chance = 0.1 WHERE (ladder, level) = ('standard', 3);
CALL publish();
UPDATE game_rules_draft.enhancement_levels SET guaranteed_after = 9
WHERE (ladder, level) = ('standard', 2);
UPDATE game_rules_draft.enhancement_levels SET chance = 0.3 WHERE (ladder, level) = ('standard', 3);
DELETE FROM game_rules_draft.property_ranges WHERE (property, rarity) = ('damage', 'rare');
INSERT INTO game_rules_draft.slots (key, name, accepts) VALUES ('tail', 'Tail', 'ring');
SELECT is(game_rules.revert_rules(3, 'Oops'), 5, 'unpublished edits do not hold up a revert');
SELECT is(changes(3, 5), '{}', 'nor are they published by it');
SELECT is(changes(), ARRAY[
    'enhancement_levels|standard 2|changed|guaranteed_after|9',
    'enhancement_levels|standard 3|changed|chance|0.6|0.3',
    E'property_ranges|damage rare|removed|min_value: 4\nmax_value: 10',
    E'slots|tail|added|position: 0\nname: Tail\naccepts: ring\nretired: false'],
    'they stay in the draft, even beside a reverted cell or in its place');
SELECT is(game_rules.reset_draft(), 5, 'a reset goes back to the live version');
SELECT is(changes(), '{}', 'and discards them');
SELECT is(game_rules.reset_draft(2), 2, 'or to another');
SELECT is(changes(2), '{}', 'whose rows it takes');
SELECT FROM game_rules.reset_draft();

-- A weekend event and its end

CALL set_chance(0.9);
SELECT is(game_rules.publish_rules('Event', '2030-01-05Z'), 6, 'a version can be scheduled');
SELECT is(game_rules.revert_rules(5, 'End', '2030-01-07Z'), 7, 'and so can its end');
SELECT is(statuses(), repeat('superseded ', 4) || 'live scheduled scheduled', 'both wait');
SELECT is(error_of('CALL publish()'),
    'RG012: version 6 is due at 2030-01-05 00:00:00+00, and would undo this one',
    'nothing is published ahead of them');
SELECT is(reason_of('SELECT game_rules.revert_rules(1)'), 'version_pending', 'not even a revert');
SET game_rules.test_clock = '2030-01-04 23:59:59.999999Z';
SELECT is(chance(), 0.8, 'the event does not start early');
SET game_rules.test_clock = '2030-01-05Z';
SELECT is(chance(), 0.9, 'it starts on time');
SELECT is(reason_of($$SELECT game_rules.enhance_item('ann', 'sword', rules_version => 5)$$),
    'not_as_expected', 'a quote from before it is stale');
SELECT is(reason_of('SELECT game_rules.cancel_rules(6)'), 'already_live', 'it is too late to cancel');
SET game_rules.test_clock = '2030-01-07Z';
SELECT is(chance(), 0.8, 'it ends on time');
SELECT is(game_rules.rules_version(), 7, 'under a version of its own');

-- Cancelling

CALL set_chance(0.2);
CALL publish('2030-02-01Z');
SELECT is(reason_of($$
    SELECT game_rules.cancel_rules(8);
    SET LOCAL game_rules.test_clock = '2030-02-01Z';
    SET CONSTRAINTS ALL IMMEDIATE$$),
    'committed_too_late', 'a cancellation that commits after the start fails');
SELECT FROM game_rules.cancel_rules(8);
SELECT is(reason_of('SELECT game_rules.cancel_rules(8)'), 'already_cancelled', 'a version is cancelled once');
SET game_rules.test_clock = '2030-03-01Z';
SELECT is(chance(), 0.8, 'and then never takes effect');
SELECT results_eq(
    'SELECT status, cancelled_by, cancelled_at FROM game_rules.rule_versions WHERE version = 8',
    $$VALUES ('cancelled', session_user::text COLLATE "default", '2030-01-07Z'::timestamptz)$$,
    'the list says who cancelled it and when');
SELECT is(changes(), '{}', 'the draft follows, so the next publish does not bring it in');
CALL set_chance(0.2);
SELECT is(game_rules.publish_rules('Again'), 9, 'its number is not used again');

-- Edits that the reverted rows cannot hold

UPDATE game_rules_draft.enhancement_levels SET pity_step = 0.5 WHERE (ladder, level) = ('standard', 2);
ALTER TABLE game_rules_draft.enhancement_levels ADD CONSTRAINT modest CHECK (chance + pity_step <= 1);
SELECT game_rules.export_rules() AS draft \gset
SET client_min_messages = error;
SELECT is(game_rules.revert_rules(1), 10, 'a revert goes ahead when the draft cannot follow');
SELECT is(game_rules.export_rules(), :'draft', 'and leaves the draft whole');
ALTER TABLE game_rules_draft.enhancement_levels DROP CONSTRAINT modest;
SELECT FROM game_rules.reset_draft();

-- Retiring

INSERT INTO game_rules_draft.resources (key, name) VALUES ('candy', 'Candy');
CALL draft_ladder('pumpkin', '1,1 gold');
CALL publish();
SELECT FROM game_rules.grant_resources('ann', '{"candy": 3}');
SELECT FROM game_rules.grant_item('ann', 'pumpkin', 'gourd');
DELETE FROM game_rules_draft.item_templates WHERE key = 'pumpkin';
SELECT is(changes(), '{item_templates|pumpkin|changed|retired|false|true}',
    'deleting what players can hold shows as retiring it');
CALL publish();
SELECT is(changes(), '{}', 'once');
SELECT is(reason_of($$SELECT game_rules.grant_item('ann', 'pumpkin')$$), 'retired',
    'a retired template is no longer given out');
SELECT each_row(ok(success, 'but its items still work'))
FROM game_rules.enhance_item('ann', 'gourd');

SELECT FROM game_rules.revert_rules(1);
SELECT is((SELECT display_name FROM game_rules.inventory('ann') WHERE item_id = 'gourd'),
    '+1 pumpkin', 'a revert to before the template and its ladder keeps its items readable');
SELECT is(reason_of($$SELECT game_rules.grant_resources('ann', '{"candy": 1}')$$), 'retired',
    'it retires the resource added since');
SELECT each_row(is(balances, '{"candy": 2}', 'which can still be spent'))
FROM game_rules.spend_resources('ann', '{"candy": 1}');
UPDATE game_rules_draft.resources SET retired = false WHERE key = 'candy';
CALL publish();
SELECT each_row(is(balances, '{"candy": 3}', 'and can be brought back'))
FROM game_rules.grant_resources('ann', '{"candy": 1}');

INSERT INTO game_rules_draft.resources (key, name) VALUES ('snow', 'Snow');
CALL publish('2030-12-01Z');
DELETE FROM game_rules_draft.resources WHERE key = 'snow';
CALL publish('2030-12-31Z');
SET game_rules.test_clock = '2030-12-24Z';
SELECT FROM game_rules.grant_resources('ann', '{"snow": 4}');
SET game_rules.test_clock = '2031-01-01Z';
SELECT is(game_rules.balance('ann', 'snow'), 4::bigint,
    'the end of an event carries what only its pending start had');

-- What a cancellation leaves in the draft

SET client_min_messages = error;
SELECT FROM game_rules.reset_draft();
CREATE FUNCTION schedule_event() RETURNS integer LANGUAGE sql AS $$
    CALL set_chance(0.9);
    INSERT INTO game_rules_draft.resources (key, name) VALUES ('egg', 'Egg');
    UPDATE game_rules_draft.resources SET retired = true WHERE key = 'candy';
    SELECT game_rules.publish_rules('Event', '2031-04-01Z');
$$;

SELECT schedule_event() AS event \gset
UPDATE game_rules_draft.enhancement_levels SET guaranteed_after = 9
WHERE (ladder, level) = ('standard', 2);
SELECT FROM game_rules.cancel_rules(:event);
SELECT is(changes(), '{enhancement_levels|standard 2|changed|guaranteed_after|9}',
    'what a cancelled version changed, added and retired goes, and an unpublished edit stays');
SELECT FROM game_rules.reset_draft();

SELECT schedule_event() AS event \gset
SELECT FROM game_rules.reset_draft();
SELECT FROM game_rules.cancel_rules(:event);
SELECT is(changes(), '{}', 'a draft that was reset gains nothing from it');

SELECT schedule_event() AS event \gset
SELECT game_rules.revert_rules(game_rules.rules_version(), 'End', '2031-04-03Z') AS ending \gset
SELECT FROM game_rules.cancel_rules(:ending);
SELECT is(changes(:event), '{}', 'without its end, the draft builds on the event');
SELECT game_rules.revert_rules(game_rules.rules_version(), 'End', '2031-04-03Z') AS ending \gset
SELECT game_rules.cancel_rules(:event), game_rules.cancel_rules(:ending) \gset
SELECT is(changes(), '{}', 'an event and its end can be cancelled in either order');

-- And in later versions

CREATE FUNCTION pending() RETURNS text[] RETURN ARRAY(
    SELECT note || ':' || coalesce((SELECT string_agg(' ' || coalesce(column_name, row_key), '' ORDER BY sheet, row_key)
        FROM game_rules.diff_rules(game_rules.rules_version(), version)), '')
    FROM game_rules.rule_versions WHERE status = 'scheduled' ORDER BY effective_at);

SELECT FROM game_rules.reset_draft();
SELECT schedule_event() AS event \gset
UPDATE game_rules_draft.settings SET undo_seconds = 77;
SELECT FROM game_rules.publish_rules('Slower', '2031-04-02Z');
CALL set_chance(0.7);
SELECT FROM game_rules.publish_rules('Odds', '2031-04-03Z');
UPDATE game_rules_draft.settings SET max_group_size = 7;
SELECT FROM game_rules.cancel_rules(:event);
SELECT is(pending(), '{"Slower: undo_seconds", "Odds: chance undo_seconds"}',
    'later versions lose the changes of a cancelled one, and keep their own');
SELECT results_eq('SELECT column_name FROM game_rules.diff_rules((SELECT max(version) FROM game_rules.rule_versions))',
    ARRAY['max_group_size'], 'and so does the draft');
SELECT game_rules.cancel_rules(version) FROM game_rules.rule_versions WHERE status = 'scheduled' ORDER BY version DESC;
SELECT FROM game_rules.reset_draft();

SELECT schedule_event() AS event \gset
SELECT game_rules.revert_rules(game_rules.rules_version(), 'End', '2031-04-03Z') AS ending \gset
SELECT game_rules.revert_rules(:event, 'Again', '2031-04-08Z') AS again \gset
SELECT FROM game_rules.cancel_rules(:event);
SELECT is(ARRAY(SELECT version FROM game_rules.rule_versions WHERE status = 'scheduled' ORDER BY 1), ARRAY[:ending, :again],
    'the end of an event, and a repeat of it after that, stay as they are');
SELECT game_rules.cancel_rules(:again), game_rules.cancel_rules(:ending) \gset
SELECT FROM game_rules.reset_draft();

-- What is left of two like weekends once the steps have run.  All of it is then undone.
CREATE FUNCTION weekends_after(steps text) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    live integer := game_rules.rules_version();
    found text[];
BEGIN
    FOR n IN 1..2 LOOP
        CALL set_chance(0.3);
        PERFORM game_rules.publish_rules('Start ' || n, '2031-04-01Z'::timestamptz + n * interval '7 days');
        PERFORM game_rules.revert_rules(live, 'End ' || n, '2031-04-03Z'::timestamptz + n * interval '7 days');
    END LOOP;
    EXECUTE steps;
    found := pending();
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN found;
END
$$;
CREATE FUNCTION cancel(noted text) RETURNS text RETURN format(
    $$SELECT game_rules.cancel_rules(version) FROM game_rules.rule_versions WHERE (status, note) = ('scheduled', %L);$$, noted);
SELECT is(weekends_after(steps), '{"Start 2: chance", "End 2:"}', 'the next event keeps its change when ' || what)
FROM (VALUES (cancel('End 1') || cancel('Start 1'), 'one is cancelled from its end'),
    (cancel('Start 1') || cancel('End 1'), 'one is cancelled from its start'),
    (cancel('End 1') || $$UPDATE game_rules_draft.settings SET undo_seconds = 78; SELECT game_rules.publish_hotfix('Fix');$$
        || cancel('Start 1'), 'a hotfix comes between the two')) cases (steps, what);

SELECT schedule_event() AS event \gset
INSERT INTO game_rules_draft.custom_actions (key, cost) VALUES ('hatch', '{"egg": 1}');
CALL publish('2031-04-02Z');
SELECT is(reason_of(format('SELECT game_rules.cancel_rules(%s)', :event)), 'version_pending',
    'a version that a later one cannot do without is not cancelled');

SELECT is_empty('SELECT * FROM game_rules.audit()', 'the books balance throughout');

SELECT * FROM finish();
