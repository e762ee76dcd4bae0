-- audit() checks what the journal determines without stating it.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
\ir veteran.psql
SET game_rules.test_clock = '2040-01-01 00:00:01+00';
SELECT undo_stat_change('aria', 14);
SET game_rules.test_clock = '2040-01-01 00:01+00';
SELECT freeze_character('aria'), grant_campaign('aria', 'second', '{"gold": 1}');
SELECT audit_is_clean();

-- What the audit says after a statement, which is then undone.
CREATE FUNCTION found_after(tampering text) RETURNS text
LANGUAGE plpgsql SET search_path = game_rules_data, public AS $$
DECLARE
    findings text;
BEGIN
    EXECUTE tampering;
    SELECT string_agg(concat_ws(' ', character_id, mode, kind, key, coalesce(expected, '-'),
        coalesce(actual, '-')), E'\n') INTO findings FROM game_rules.audit();
    RAISE SQLSTATE 'TT000';
EXCEPTION WHEN SQLSTATE 'TT000' THEN
    RETURN coalesce(findings, '');
END
$$;

-- The plate came first, was tried for +5 once, and the campaign "launch" was paid in entry 15.
CREATE TABLE tamperings (statement, expected, what) AS VALUES
    ($$UPDATE items SET enhance_draws = 0 WHERE item_id = 'plate'$$,
        '^aria base item plate \{"enhance_draws": 1\} \{"enhance_draws": 0\}$', 'an item''s count of enhancements'),
    ($$UPDATE items SET reforge_draws = 0$$, '^aria base item plate \{"reforge_draws": [1-9]', 'and of reforges'),
    ($$UPDATE items SET arrival = 3 WHERE item_id = 'plate'$$,
        '^aria base item plate \{"arrival": 1\} \{"arrival": 3\}$', 'another arrival'),
    ($$UPDATE items SET seq = 999 WHERE item_id = 'plate'$$, '^aria base item plate .*\{"seq": 999\}$', 'another seq'),
    ($$DELETE FROM books WHERE book = 'draws'$$, 'aria base draws kill/gold 1 0', 'a deleted book of draws'),
    ($$UPDATE characters SET counters = NULL$$, 'counters adventuring 1 0.*counters departures 1 0.*total:hires 2 0',
        'wiped counters'),
    ($$DELETE FROM campaign_claims WHERE campaign = 'launch'$$, '^aria claim (of entry 15 -|of pruned entries 2 1)$',
        'a deleted claim'),
    ($$UPDATE characters SET frozen = false$$, '^aria character frozen true false$', 'a cleared freeze'),
    ($$UPDATE characters SET frozen = true WHERE character_id = 'bram'$$, '^bram character frozen false true$', 'a freeze without an entry');
SELECT each_row(matches(found_after(statement), expected, what)) FROM tamperings;

SELECT matches(found_after(statement), expected, what) FROM (VALUES
    ($$UPDATE characters SET last_entry_at = '2050-01-01' WHERE character_id = 'aria'$$,
        '^aria character last_entry_at 2040-01-01 .* 2050-01-01', 'a later time of the last entry'),
    ($$UPDATE campaign_claims SET campaign = 'other' WHERE campaign = 'launch'$$, 'claim other - of entry 15', 'a renamed claim'),
    ($$UPDATE journal SET reverses = NULL WHERE action = 'refund'$$, 'entry 16 names no entry', 'a cleared refund'),
    ($$UPDATE journal SET reverses = NULL WHERE action ~ '^undo'$$, 'names no entry', 'a cleared undo'),
    ($$UPDATE journal SET reverses = 2 WHERE action = 'refund'$$, 'entry 16 is not the reverse of entry 2', 'a moved refund'),
    ($$UPDATE journal SET reverses = 15 WHERE action = 'hire'$$, 'second to reverse entry 15', 'a second reversal'),
    ($$SELECT game_rules.unfreeze_character('aria'); DELETE FROM books WHERE book = 'draws';
        SELECT game_rules.roll_loot('aria', 'treasure_chest')$$, 'out of turn for loot:treasure_chest/drop', 'a draw used twice'),
    ($$SELECT game_rules.unfreeze_character('aria'), game_rules.switch_mode('aria', 'vampire');
        UPDATE characters SET mode = 'goddess' WHERE character_id = 'aria'$$, 'character mode vampire goddess', 'another active mode')
) cases (statement, expected, what);

-- An import is held to the same.
SELECT export_character('aria') AS document \gset
CREATE FUNCTION import_with(document jsonb, counter text, value numeric) RETURNS text
RETURN found_after(format($$SELECT game_rules.erase_character('aria'), game_rules.import_character('aria', %L)$$,
    jsonb_set(document, ARRAY['modes', 'base', 'counters', counter], to_jsonb(value))));
SELECT is(import_with(:'document', 'total:hires', 2), '', 'an import with its own counters passes');
SELECT is_refused(format('import_with(%L, %L, %s)', :'document', counter, value), 'damaged_document',
    format('but not with %s at %s', counter, value))
FROM (VALUES ('total:hires', 3), ('today:hires', 3), ('total:prestiges', 1), ('total:enhancements', 99),
    ('earned:prestige', 1e15), ('total:gold_earned', 1e15), ('income_carry', 1e12), ('income_until', 1),
    ('last_reset', 1), ('undo:dignity', 14)) edits (counter, value);

SET client_min_messages = error;
SELECT erase_character('aria'),
    import_character('aria', jsonb_set(:'document', '{modes, base, counters, income_rate}', '1000000000000000'));
SELECT is(export_character('aria') -> 'modes', :'document'::jsonb -> 'modes', 'an edited rate of income is worked out anew');

-- One side of a trade, removed with all that it did
CALL create_rich('cleo', 'dana');
CREATE TABLE before_trade AS SELECT * FROM game_rules_data.characters WHERE character_id = 'cleo';
SELECT export_character('cleo') AS early \gset
SELECT transfer_resources('cleo', 'dana', '{"gold": 7}');
SELECT export_character('dana') AS dana \gset
\set take_back 'DELETE FROM journal WHERE (character_id, seq) = (''cleo'', 2); DELETE FROM characters WHERE character_id = ''cleo''; INSERT INTO characters TABLE before_trade;'
SELECT is(found_after(:'take_back'), 'dana journal - entry 2 lacks its other side, entry 2 of cleo', 'half a trade');
SELECT is(found_after(:'take_back' || $$SELECT game_rules.transfer_resources('cleo', 'bram', '{"gold": 7}')$$),
    'dana journal - entry 2 differs from its other side, entry 2 of cleo', 'also once another entry has its place');

SELECT is(found_after(format('UPDATE journal SET %s WHERE character_id IN (''cleo'', ''dana'')', blanks)),
    E'cleo journal - entry 2 has lost its counterparty, though no erasure blanked it\n'
    'dana journal - entry 2 has lost its counterparty, though no erasure blanked it', 'both sides with ' || blanks)
FROM unnest('{counterparty = NULL, "counterparty = NULL, counterparty_seq = NULL"}'::text[]) blanks;
SELECT matches(found_after($$SELECT game_rules.award_kill('{cleo, dana}', 1, 1);
    UPDATE journal SET counterparty = NULL WHERE (character_id, seq) = ('cleo', 3)$$),
    '^cleo journal - entry 3 has lost its counterparty', 'and one member of a party');

SELECT is(found_after('SELECT ' || calls), '', 'but there is no alarm after ' || what) FROM (VALUES
    ($$game_rules.erase_character('cleo')$$, 'an erasure'),
    (format($$game_rules.erase_character('cleo'), game_rules.import_character('cleo', %L, true)$$, :'early'),
        'an import from before the trade'),
    (format($$game_rules.erase_character('dana'), game_rules.import_character('dana', %L)$$, :'dana'),
        'an import from after it'),
    (format($$game_rules.erase_character('dana'), game_rules.erase_character('cleo'),
        game_rules.import_character('cleo', %L, true), game_rules.import_character('dana', %L)$$, :'early', :'dana'), 'both'),
    ($$set_config('game_rules.test_clock', '2041-01-01', true), game_rules.prune_journal('infinity', 'dana')$$,
        'a prune of one side')
) cases (calls, what);

-- Books that are spread over pages
CALL change_rules($$
    INSERT INTO loot_tables (key, name, kind) SELECT 'den' || n, 'Den', 'each' FROM generate_series(1, 70) n;
    INSERT INTO loot_entries (loot_table, position, resource, chance, guaranteed_after)
    SELECT 'den' || n, 1, 'gold', 0, 9 FROM generate_series(1, 70) n$$);
SELECT count(*) FROM generate_series(1, 70) n, roll_loot('cleo', 'den' || n);
INSERT INTO tamperings VALUES
    ($$DELETE FROM books WHERE book ~ '^draws/'$$, 'cleo base draws loot:den70/drop 1 0', 'deleted pages of draws'),
    ($$DELETE FROM books WHERE book ~ '^luck/'$$, 'cleo base luck \S*den70.* 1 0', 'deleted pages of misses');
SELECT each_row(matches(found_after(statement), expected, what))
FROM tamperings WHERE what ~ 'pages';
SELECT export_character('cleo') AS cleo \gset
SELECT erase_character('cleo'), import_character('cleo', :'cleo');
SELECT is(export_character('cleo'), :'cleo', 'such books are exported and imported whole');

-- Deadlines, jobs and claims
CALL change_rules($$
    INSERT INTO resources (key, name, lasts_seconds) VALUES ('fame', 'Fame', 2000000000);
    INSERT INTO milestones (track, level, amount, reward) VALUES ('fame', 1, 1, '{"gold": 1}');
    INSERT INTO queues (key, waiting) VALUES ('oven', 1);
    INSERT INTO custom_actions (key, queue, seconds, xp) VALUES ('bake', 'oven', 60, 1)$$);
SELECT grant_resources('dana', '{"fame": 1}'), claim_milestones('dana', 'fame');
SET game_rules.test_clock = '2040-01-01 00:02+00';
SELECT perform_action('dana', 'bake') FROM generate_series(1, 2);
INSERT INTO tamperings VALUES
    ($$UPDATE characters SET records = NULL WHERE character_id = 'dana'$$, '^dana records deadline:fame/base \d+ 0$', 'a lifted deadline'),
    ($$DELETE FROM books WHERE book ~ '^milestones'$$, 'dana base milestones fame/paid/free/0 2 0', 'a forgotten claim'),
    ($$DELETE FROM books WHERE (character_id, book) = ('dana', 'progress')$$,
        'dana base progress ends:job:.*progress job:\d+/does/oven/bake 60 0', 'lost jobs');
SELECT each_row(matches(found_after(statement), expected, what)) FROM tamperings WHERE expected ~ 'dana';
SELECT export_character('dana') AS dana \gset
SELECT each_row(is_refused(format('found_after(%L)', format($$SELECT game_rules.erase_character('dana'), game_rules.import_character('dana', %L)$$,
        jsonb_set(:'dana', path, to_jsonb((:'dana'::jsonb #> path)::bigint + shift)))),
    'damaged_document', format('a job that has waited %s microseconds more', -shift)))
FROM unnest('{-1, 1}'::integer[]) shift, CAST('{modes, base, counters, waited_until}' AS text[]) path;

-- Checkpoints carry all of it.
SET game_rules.test_clock = '2041-01-01 00:00+00';
SELECT row_has(prune_journal('infinity'), '{"skipped": 0}', 'all journals are pruned');
SELECT audit_is_clean();
SELECT each_row(matches(found_after(statement), expected, what || ', after a prune'))
FROM tamperings;

-- Those of 0.1.0 hold only sums.
SELECT jsonb_set(d, '{checkpoints}', (
    SELECT jsonb_agg(c - 'notes' || jsonb_build_object('changes',
        jsonb_path_query_array(c, '$.changes[*] ? (@.book != "draws")')))
    FROM jsonb_array_elements(d -> 'checkpoints') c)) AS document FROM export_character('aria') d \gset
SELECT erase_character('aria'), import_character('aria', :'document');
SELECT unfreeze_character('aria'), enhance_item('aria', 'plate'), roll_loot('aria', 'treasure_chest'),
    grant_item('aria', 'emberfang', 'new'), collect_income('aria'), hire('aria', 'test_porter', 1);
SELECT audit_is_clean();
SET game_rules.test_clock = '2042-01-01 00:00+00';
SELECT prune_journal('infinity');
SELECT audit_is_clean();
SELECT matches(found_after(statement), expected, what || ', from what followed a checkpoint of sums') FROM (VALUES
    ($$UPDATE items SET enhance_draws = 0 WHERE item_id = 'plate'$$, '\{"enhance_draws": 2\}', 'an item''s draws'),
    ($$DELETE FROM books WHERE book = 'draws'$$, 'draws loot:treasure_chest/drop', 'the book of draws'),
    ($$UPDATE characters SET counters = NULL$$, 'counters arrivals', 'counters'),
    ($$UPDATE characters SET frozen = true$$, 'aria character frozen', 'a freeze')
) cases (statement, expected, what);

SELECT * FROM finish();
