-- Erasing a character.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
CALL change_rules('UPDATE settings SET max_group_size = 4');
SET game_rules.test_clock = '2040-01-01 00:00+00';

-- The tables in which a word appears, as text or in packed bytes.
CREATE FUNCTION traces(word text) RETURNS SETOF name
LANGUAGE plpgsql AS $$
DECLARE
    stored name;
BEGIN
    FOR stored IN SELECT tablename FROM pg_tables WHERE schemaname = 'game_rules_data' LOOP
        RETURN QUERY EXECUTE format('SELECT %1$L::name FROM game_rules_data.%1$I t WHERE t::text ~ $1 LIMIT 1', stored)
        USING word || '|' || encode(word::bytea, 'hex');
    END LOOP;
END
$$;

CALL create_rich('aria', 'bram', 'mallory', 'zed');
SELECT award_kill('{aria, bram, mallory, zed}', 1, 1, reason => 'Mallory''s old raid');
SET game_rules.test_clock = '2040-02-01 00:00+00';
SELECT prune_journal('infinity', 'mallory', 2);

SELECT grant_item('mallory', 'emberfang', 'mallory-fang', reason => 'For Mallory'), grant_item('mallory', 'emberfang', 'gift');
SELECT mass_grant('launch', '{"gold": 1}'), roll_loot('mallory', 'treasure_chest');
SELECT transfer_item('mallory', 'aria', 'gift', reason => 'Love, Mallory', request_id => 'mallory-1');
SELECT transfer_resources('aria', 'mallory', '{"gold": 5}', 'Thanks, Mallory', 'pay');
SELECT transfer_resources('aria', 'bram', '{"gold": 5}', 'Between us');
SELECT jsonb_agg(to_jsonb(k) - 'replayed') FILTER (WHERE character_id <> 'mallory') AS shares
FROM award_kill('{aria, bram, mallory, zed}', 1, 100, reason => 'Mallory''s raid', request_id => 'orc') k \gset
SELECT jsonb_agg(b) AS balances FROM balances b WHERE character_id <> 'mallory' \gset

SELECT set_eq($$SELECT traces('allory')$$, '{characters, books, items, journal, checkpoints, campaign_claims}'::name[],
    'a character is in many tables');
SELECT row_has(erase_character('mallory'), '{"entries": 7, "other_entries": 6}',
    'an erasure counts what it changed: two transfers, three entries of a raid, and one of a pruned raid');
SELECT is_empty($$SELECT traces('allory')$$,
    'and leaves nothing of the id or its reasons, even all round a party, and where its own entry was pruned');
SELECT results_eq('SELECT character_id::text COLLATE "default" FROM journal WHERE reason = ''Between us'' ORDER BY 1',
    '{aria, bram}'::text[], 'other reasons stay');
SELECT each_row(alike(details, '%with an erased%', 'history says that the partner is gone'))
FROM history('aria', action => 'transfer_item');
SELECT is((SELECT jsonb_agg(b) FROM balances b), :'balances', 'as do other balances');
SELECT is((item_of('aria', 'gift')).template, 'emberfang', 'and what the character gave away');

SELECT each_row(ok(replayed, 'a transfer to it still replays'))
FROM transfer_resources('aria', 'mallory', '{"gold": 5}', 'Thanks, Mallory', 'pay');
SELECT is(jsonb_agg(to_jsonb(k) - 'replayed'), :'shares', 'and a party''s kill, for the other members')
FROM award_kill('{aria, bram, mallory, zed}', 1, 100, reason => 'Mallory''s raid', request_id => 'orc') k;
SELECT is_refused(call, reason, what) FROM (VALUES
    ($$transfer_resources('aria', 'bram', '{"gold": 5}', 'Thanks, Mallory', 'pay')$$, 'request_id_reused',
        'but not with another partner'),
    ($$transfer_resources('aria', 'mallory', '{"gold": 5}')$$, 'no_such_character', 'nothing new reaches it'),
    ($$create_character('mallory')$$, 'character_erased', 'its id is not given out again'),
    ($$erase_character('mallory')$$, 'no_such_character', 'it is erased once'),
    ($$erase_character(NULL)$$, 'missing_argument', 'NULL is nobody')
) cases (call, reason, what);
SELECT audit_is_clean();

-- Parties with a member who has been imported
CALL create_rich('Yann', 'm1', 'm2');
SELECT award_kill('{m1, m2, Yann}', 1, 1, reason => 'Led by the tall one');
SELECT export_character('m1') AS document \gset
SELECT erase_character('m1'), import_character('m1', :'document');
SELECT is((erase_character('Yann')).other_entries, 2::bigint, 'an erasure goes past a reason that is blank already');
SELECT is_empty($$SELECT traces('tall one')$$, 'to one that an import brought back');

CALL create_rich('Z(v.c', 'a', 'b');
SELECT award_kill('{a, b, Z(v.c}', 1, 1, reason => r) FROM unnest('{z(v.c''s raid, Z(vic, Z(v.cs}'::text[]) r;
SELECT export_character('a') AS document \gset
SELECT erase_character(id) FROM unnest('{a, b, Z(v.c}'::text[]) id;
SELECT import_character('a', :'document');
SELECT award_kill('{aria, bram}', 1, 1, reason => 'Without Z(v.c');
SELECT row_has(erase_character('Z(v.c'), '{"entries": 0, "other_entries": 1}',
    'where a party''s other entries are missing, a reason that has the id as a word is blanked');
SELECT bag_eq($$SELECT reason FROM journal WHERE reason ILIKE '%z(v%'$$, '{Z(vic, Z(v.cs, Without Z(v.c, Without Z(v.c}'::text[],
    'but not one with another word, nor that of a party known to be without the character');

CALL create_rich('c', 'd', 'Жора', 'x(y');
SELECT award_kill('{c, d, Жора, x(y}', 1, 1, reason => r) FROM unnest('{с Жорами, with X(Y, Жара}'::text[]) r;
SELECT export_character('c') AS document \gset
SELECT erase_character(id) FROM unnest('{c, d}'::text[]) id;
SELECT import_character('c', :'document');
SELECT is((erase_character('Жора')).other_entries, 3 + 1::bigint,
    'besides the three entries that name it, an id in another script is found in a reason');
SELECT 'SET standard_conforming_strings = off'
WHERE current_setting('server_version_num')::integer < 190000 \gexec
SELECT is((erase_character('x(y')).other_entries, 1::bigint, 'and one with punctuation, however strings are read');
RESET standard_conforming_strings;
SELECT is(ARRAY(SELECT reason FROM journal WHERE character_id = 'c' AND reason IS NOT NULL), '{Жара}', 'but no other');
SELECT is_refused($$erase_character('')$$, 'no_such_character', 'an empty id is in no reason');

-- Coming back from an export
CALL create_rich('nomad');
SELECT export_character('nomad') AS older \gset
SELECT transfer_resources('nomad', 'bram', '{"gold": 60}'), spend_resources('nomad', '{"gold": 1}');
SELECT export_character('nomad') AS latest \gset
SELECT erase_character('nomad'), rotate_secret();
SELECT is_refused(format($$import_character('nomad', %L%s)$$, :'older', more), reason, 'an older export is refused' || more)
FROM (VALUES ('', 'export_outdated'), (', false', 'export_outdated'), (', NULL', 'missing_argument')) cases (more, reason);
SELECT is_refused($$create_character('nomad')$$, 'character_erased', 'as is a new character, under any secret');
SELECT import_character('nomad', :'older', no_later_export => true);
SELECT is(export_character('nomad'), :'older', 'unless the operator says that there is no later one');
SELECT erase_character('nomad'), import_character('nomad', :'older');
SELECT is(export_character('nomad'), :'older', 'which need not be said again at its next move');
SELECT erase_character('nomad'), import_character('nomad', :'latest');
SELECT is(export_character('nomad'), :'latest', 'a character comes back from having played elsewhere');

DELETE FROM game_rules_data.characters WHERE character_id = 'zed';
SELECT results_eq('SELECT character_id, kind FROM audit()', $$VALUES ('zed', 'character')$$,
    'audit notices a character that was deleted by hand');
SELECT erase_character('zed');
SELECT audit_is_clean();

-- A prune that is part way through has left only one entry of this party.
SELECT create_character(id) FROM unnest('{zz1, zz2, zz3}'::text[]) id;
SELECT award_kill('{zz1, zz2, zz3}', 1, 1, reason => 'With Zoe Smith');
SET game_rules.test_clock = '2050-01-01 00:00+00';
SELECT award_kill('{zz2, zz3}', 1, 1, reason => 'Another raid');
SELECT prune_journal('infinity', 'zz3', 1), prune_journal('infinity', 'zz1', 1), erase_character('zz1');
SELECT results_eq($$SELECT reason FROM journal WHERE character_id = 'zz2' ORDER BY seq$$,
    $$VALUES (NULL), ('Another raid')$$, 'a party''s reason is gone even where pruning has cut off its entry');
SELECT audit_is_clean();

SELECT * FROM finish();
