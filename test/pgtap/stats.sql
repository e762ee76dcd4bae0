-- Bounded stats, undoing their changes, and the character sheet.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret') \gset
SELECT count(create_character(id)) FROM unnest('{aria,bram,cole,dana}'::text[]) id \gset
SET game_rules.test_clock = '2040-01-01 12:00:00+00';

CREATE FUNCTION stat_of(id text, key text, mode text DEFAULT NULL) RETURNS integer
RETURN (SELECT value FROM stats(id, mode) WHERE stat = key);

CREATE FUNCTION undo_is_refused(id text, seq bigint, reason text, description text) RETURNS text
RETURN is_refused(format('undo_stat_change(%L, %L)', id, seq), reason, description);

SELECT results_eq($$SELECT stat, value, min_value, max_value FROM stats('aria')$$,
    $$SELECT unnest('{strength,dexterity,constitution,intelligence,wisdom,charisma}'::text[]),
        10, 1, 20
    UNION ALL SELECT 'dignity', 0, -1000, 200$$, 'the stats, their starting values and bounds');

-- Changes

SELECT row_has(adjust_stat('aria', 'strength', 1, request_id => 'press'),
    '{"old_value": 10, "new_value": 11, "undo_until": "2040-01-01T12:00:05+00:00", "seq": 1}',
    'a change can be undone for five seconds');
SELECT row_has(adjust_stat('aria', 'strength', 1, request_id => 'press'),
    '{"new_value": 11, "undo_until": "2040-01-01T12:00:05+00:00", "replayed": true}',
    'a retried press counts once');
SELECT row_has(adjust_stat('aria', 'strength', 9223372036854775807),
    '{"old_value": 11, "new_value": 20}', 'the largest delta stops at the upper bound');
SELECT row_has(adjust_stat('aria', 'strength', 1),
    '{"old_value": 20, "new_value": 20, "undo_until": null, "seq": 3}',
    'a press at a bound reports no change');
SELECT undo_is_refused('aria', 3, 'nothing_to_undo', 'and has nothing to undo');
SELECT row_has(undo_stat_change('aria', 2), '{"old_value": 20, "new_value": 11}',
    'nor does it block the undo of the change before it');
SELECT row_has(adjust_stat('aria', 'dignity', -1), '{"new_value": -1}', 'dignity goes below zero');
SELECT row_has(adjust_stat('aria', 'dignity', -9223372036854775808), '{"new_value": -1000}',
    'the smallest delta stops at the lower bound');

SELECT row_has(set_stat('aria', 'wisdom', 18, 10), '{"old_value": 10, "new_value": 18}',
    'a stat is set if it has the expected value');
SELECT row_has(set_stat('aria', 'wisdom', 18), '{"new_value": 18, "undo_until": null}',
    'setting the value that it has is no change');

SELECT is_refused(call, reason, 'refused: ' || what)
FROM (VALUES
    ($$set_stat('aria', 'wisdom', 12, 10)$$, 'not_as_expected', 'setting a stat that has changed since'),
    ($$set_stat('aria', 'wisdom', 21)$$, 'invalid_argument', 'a value above the bounds'),
    ($$set_stat('aria', 'wisdom', 0)$$, 'invalid_argument', 'a value below the bounds'),
    ($$set_stat('aria', 'wisdom', NULL)$$, 'missing_argument', 'a null value'),
    ($$adjust_stat('aria', 'wisdom', 0)$$, 'nothing_to_do', 'a delta of 0'),
    ($$adjust_stat('aria', 'wisdom', NULL)$$, 'missing_argument', 'a null delta'),
    ($$adjust_stat('aria', 'luck', 1)$$, 'no_such_key', 'an unknown stat'),
    ($$adjust_stat('nobody', 'wisdom', 1)$$, 'no_such_character', 'an unknown character'),
    ($$stats('nobody')$$, 'no_such_character', 'the stats of an unknown character'),
    ($$adjust_stat('aria', 'wisdom', 1, mode => 'vampire')$$, 'mode_locked', 'a locked mode'),
    ($$undo_stat_change('aria', 99)$$, 'no_such_entry', 'undoing an entry that does not exist'),
    ($$undo_stat_change('bram', 1)$$, 'no_such_entry', 'undoing another character''s entry'),
    ($$undo_stat_change('aria', NULL)$$, 'missing_argument', 'undoing a null entry')
) refusals (call, reason, what);
SELECT is(stat_of('aria', 'wisdom'), 18, 'the refusals changed nothing');

-- Undoing

SELECT seq AS to_4 FROM set_stat('bram', 'dexterity', 4) \gset
SELECT seq AS to_1, new_value FROM adjust_stat('bram', 'dexterity', -9) \gset
SELECT seq AS other FROM adjust_stat('bram', 'charisma', 2) \gset
SELECT is(:new_value, 1, 'dexterity 4, changed by -9, is 1');
SELECT undo_is_refused('bram', :to_4, 'changed_since', 'an undo behind a later change is refused');
SELECT row_has(undo_stat_change('bram', :to_1, request_id => 'oops'),
    '{"old_value": 1, "new_value": 4}', 'it undoes to 4, whatever other stats have done since');
SELECT row_has(last_entry('bram'), jsonb_build_object('reverses', :to_1),
    'the journal says what was undone');
SELECT undo_is_refused('bram', :to_1, 'already_reversed', 'a second undo is refused');
SELECT undo_is_refused('bram', (last_entry('bram')).seq, 'nothing_to_undo', 'an undo cannot be undone');
SELECT row_has(undo_stat_change('bram', :to_4), '{"old_value": 4, "new_value": 10}',
    'changes are undone newest first, set_stat too');
SELECT undo_is_refused('bram', (set_experience('bram', 2)).seq, 'nothing_to_undo',
    'no other action can be undone');

SELECT seq AS up FROM adjust_stat('bram', 'wisdom', 1) \gset
SELECT seq FROM adjust_stat('bram', 'wisdom', 1) \gset
SELECT seq AS down FROM adjust_stat('bram', 'wisdom', -1) \gset
SELECT undo_is_refused('bram', :up, 'changed_since', 'later changes block an undo even if they cancel out');

SET game_rules.test_clock = '2040-01-01 12:00:05+00';
SELECT row_has(undo_stat_change('bram', :down), '{"new_value": 12}',
    'an undo at undo_until is in time');
SET game_rules.test_clock = '2040-01-01 12:00:05.000001+00';
SELECT undo_is_refused('bram', :other, 'undo_expired', 'a microsecond later it is late');
SELECT undo_is_refused('bram', :to_1, 'already_reversed', 'a second undo is told so even when late');
SELECT row_has(undo_stat_change('bram', :to_1, request_id => 'oops'),
    '{"new_value": 4, "replayed": true}', 'a retried undo replays even when late');

-- Stats are rules

SELECT seq AS under_old_rules FROM set_stat('cole', 'strength', 19) \gset
CALL change_rules($$
    UPDATE modes SET unlocked_by = NULL;
    UPDATE settings SET undo_seconds = 60;
    UPDATE stats SET max_value = 15 WHERE key = 'strength';
    UPDATE stats SET retired = true WHERE key = 'charisma';
    INSERT INTO stats (key, position, name, min_value, max_value, start_value)
    VALUES ('luck', 100, 'Luck', -2147483648, 2147483647, 7);
$$);
SET game_rules.test_clock = '2040-01-01 12:00:11+00';
SELECT undo_is_refused('cole', :under_old_rules, 'undo_expired',
    'a change keeps the window that it was given');
SELECT row_has(adjust_stat('cole', 'luck', -7),
    '{"old_value": 7, "new_value": 0, "undo_until": "2040-01-01T12:01:11+00:00"}',
    'a new stat and a new window apply to existing characters');
SELECT is(stat_of('cole', 'luck'), 0, 'a value of 0 is kept, not taken for the starting value');
SELECT row_has(adjust_stat('cole', 'luck', 4294967296), '{"new_value": 2147483647}',
    'bounds can be as wide as integer');

SELECT is(stat_of('cole', 'strength'), 15, 'narrower bounds hold at once');
SELECT seq, new_value FROM adjust_stat('cole', 'strength', -1) \gset
SELECT is(:new_value, 14, 'a change starts from the value shown');
SELECT row_has(undo_stat_change('cole', :seq), '{"new_value": 15}', 'an undo stays within them');
CALL change_rules($$UPDATE stats SET max_value = 20 WHERE key = 'strength'$$);
SELECT is(stat_of('cole', 'strength'), 19, 'widening them again gives the old value back');

SELECT is_refused($$adjust_stat('bram', 'charisma', 1)$$, 'retired',
    'a retired stat cannot be changed');
SELECT each_row(row_has(s, '{"value": 12, "retired": true}', 'but is kept'))
FROM stats('bram') s WHERE stat = 'charisma';

CALL change_rules($$UPDATE stats SET start_value = 8 WHERE key = 'dexterity'$$);
SELECT is(ARRAY[stat_of('cole', 'dexterity'), stat_of('bram', 'dexterity')], '{8,10}',
    'a new starting value is for those who have never changed the stat');
CALL change_rules($$UPDATE stats SET start_value = 10 WHERE key = 'dexterity'$$);

-- Modes

SELECT seq FROM adjust_stat('cole', 'wisdom', 5, mode => 'vampire') \gset
SELECT row_has(adjust_stat('cole', 'wisdom', 1), '{"old_value": 10}',
    'each mode has its own stats');
SELECT is_refused(format($$undo_stat_change('cole', %s, mode => 'base')$$, :seq), 'invalid_argument',
    'an undo cannot name another mode than that of its change');
SELECT row_has(undo_stat_change('cole', :seq), '{"old_value": 15, "new_value": 10}',
    'a change in another mode does not block an undo');
SELECT is(ARRAY[stat_of('cole', 'wisdom'), stat_of('cole', 'wisdom', 'vampire')], '{11,10}',
    'which happens in the mode of its change');

-- The character sheet

SELECT seq FROM set_stat('dana', 'strength', 20) \gset
SELECT seq FROM grant_item('dana', 'iron_longsword', 'sword', 'rare', 2,
    '[{"property": "strength", "value": 2}, {"property": "max_health", "value": 30}]') \gset
SELECT is(sum(equipment), 0::numeric, 'an item counts only while it is equipped')
FROM character_sheet('dana');
SELECT seq FROM equip_item('dana', 'sword') \gset
SELECT bag_has($$SELECT * FROM character_sheet('dana')$$,
    $$VALUES ('strength', 20, 2, 22), ('dexterity', 10, 0, 10), ('damage', 0, 44, 44),
        ('armor', 0, 0, 0), ('max_health', 0, 30, 30)$$,
    'the sheet adds equipment to stats, past their bounds');
SELECT bag_eq($$SELECT stat, value FROM character_sheet('dana')$$,
    $$SELECT stat, sum(value) FROM (SELECT stat, value FROM stats('dana')
        UNION ALL SELECT stat, value FROM equipment_stats('dana')) parts GROUP BY stat$$,
    'it has each line of stats() and equipment_stats() once');
SELECT each_row(is(value, 10::bigint, 'it shows one mode'))
FROM character_sheet('dana', 'vampire') WHERE stat = 'strength';

SELECT is_empty('SELECT * FROM audit()', 'the journals account for all of it');
SELECT * FROM finish();
