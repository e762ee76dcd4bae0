-- An optional argument refuses NULL if doing without it would widen what is paid, taken, exposed or
-- destroyed.  Any other takes NULL for its default.  A new one fails here until it is classed.
\ir adventure.psql
\o /dev/null
\ir valid_calls.psql
\o

-- A row with functions overrides the one without.
CREATE TABLE classes (refuses_null boolean, names text[], functions name[], since text);
INSERT INTO classes VALUES
    (true, '{character_ids, character_id, max_characters}', NULL, 'it would reach more characters'),
    (true, '{to_character_id}', NULL, 'mail would become a public listing'),
    (true, '{price, cost}', NULL, 'the goods would be free'),
    (true, '{expires_at, recallable}', NULL, 'the parcel would be held to less'),
    (true, '{rules_version, expected_level, expected_price, expected_seq, expected_value}', NULL,
        'a check or a filter would be dropped'),
    (true, '{budget, max_attempts}', NULL, 'there would be no limit'),
    (true, '{seconds}', NULL, 'the whole job would be paid for'),
    (true, '{protect}', '{enhance_item, enhance_with, enhance_until}', 'the item could break'),
    (true, '{effective_at}', NULL, 'the rules would go live at once'),
    (true, '{level}', '{revoke_access}', 'every level would be revoked'),
    (true, '{max_entries}', '{prune_journal}', 'more would be pruned'),
    (true, '{until, action}', '{find_entries, total_entries}', 'more would be found, and then refunded'),
    (true, '{no_later_export}', NULL, 'it vouches for a document'),
    (true, '{quantity, gold, gold_chance, share}', NULL, 'it is an amount'),
    (true, '{preview, make_good}', NULL, 'it decides whether the game pays'),
    (true, '{players, days, seed, first_player}', '{simulate, simulate_players}', 'it would be another experiment'),
    (true, '{job_xp}', '{award_kill}', 'it is an amount'),

    (false, '{reason, note, request_id, intent}', NULL, 'it only describes the call'),
    (false, '{mode, slot, ladder, rarity, bonus_properties, item_id, new_item_id, part, secret}', NULL,
        'the default is another one, and no more'),
    (false, '{version, from_version, to_version}', NULL, 'a designer may read every version'),
    (false, '{resources, items, stats, level, xp, job_xp, enhancement_level, loot_table}', NULL,
        'less is given, or changed'),
    (false, '{from_character_id, before_seq, max_rows, resume_at}', NULL, 'a first page has none'),
    (false, '{keep_days, audit_shares}', NULL, 'nothing is pruned, and an audit only reads'),
    (false, '{action, category, since, until, max_entries}', NULL,
        'it reads more only of one character, or of what is public'),
    (false, '{before, max_entries}', '{summarize_journal}', 'summarizing loses nothing'),
    (false, '{experiment}', NULL, 'the same figures are not split'),
    (false, '{queue}', NULL, 'it collects only what is the character''s own'),
    (false, '{protect, method, draft, include_retired, confidence}', NULL, 'it chooses a calculation or a list');

CREATE VIEW optional AS
SELECT function, proname, name, format('%s of %s', name, proname) AS label, refuses_null, since
FROM parameters JOIN pg_proc p ON p.oid = function
LEFT JOIN LATERAL (
    SELECT * FROM classes WHERE name = ANY (names) AND coalesce(proname = ANY (functions), true)
    ORDER BY functions LIMIT 1) class ON true
WHERE position > pronargs - pronargdefaults AND NOT proisstrict;

-- The message of a call's error, or NULL.  It is undone either way.
CREATE FUNCTION tried(call text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('SELECT count(r::text) FROM %s r', call) USING NULL::text;
    RAISE SQLSTATE 'UNDO0';
EXCEPTION
    WHEN SQLSTATE 'UNDO0' THEN RETURN NULL;
    WHEN OTHERS THEN RETURN SQLSTATE || ': ' || SQLERRM;
END
$$;

CREATE TABLE outcomes AS
SELECT o.*, tried(call) AS with_null,
    tried(regexp_replace(call, format(', %s => \$1::[^,)]+|%1$s => \$1::[^,)]+(, )?', name), '')) AS without
FROM optional o, call_of(function, ARRAY[name]) call;

SELECT is_empty('SELECT label FROM optional WHERE refuses_null IS NULL', 'every optional argument is classed');
SELECT is_empty('SELECT unnest(names) FROM classes EXCEPT SELECT name FROM optional', 'and no other');
SELECT each_row(is(with_null, format('RG002: %s must not be null', name),
    format('%s refuses NULL, since %s', label, since)))
FROM outcomes WHERE refuses_null;
SELECT is_empty($$SELECT label, without FROM outcomes
    WHERE refuses_null AND without ~ 'not be null|1111|left out'$$, 'but each can be left out');
SELECT is_empty('SELECT label, with_null, without FROM outcomes
    WHERE NOT refuses_null AND with_null IS DISTINCT FROM without', 'for the others, NULL is like leaving it out');

CREATE FUNCTION game_rules.newcomer(everyone boolean DEFAULT NULL) RETURNS integer RETURN 1;
SELECT results_eq('SELECT label FROM optional WHERE refuses_null IS NULL',
    $$VALUES ('everyone of newcomer' COLLATE "C")$$, 'a new argument is noticed');

SELECT is_refused($$mass_grant('none', '{"gold": 1}', (SELECT array_agg(character_id) FROM characters WHERE false))$$,
    'missing_argument', 'a list of no rows pays nobody');
SELECT is((mass_grant('all', '{"gold": 1}')).granted, (SELECT count(*)::integer FROM characters),
    'and no list pays everyone');
SELECT is_refused(call, 'invalid_argument', 'a JSON null is refused in ' || call) FROM unnest(ARRAY[
    $$send_parcel('cleo', '{"gold": 1}', 'dara', price => 'null')$$, $$roll_loot('cleo', 'example', 'null')$$,
    $$enhance_until('cleo', 'cleo_plate', 3, budget => 'null')$$]) call;
SELECT is_refused($$create_character('<left out>')$$, 'invalid_argument', 'no id can pass for one that is left out');

SELECT FROM buy('cleo', 'example', request_id => 'old');
SELECT row_has(buy('cleo', 'example', 1, NULL, NULL, request_id => 'old'), '{"replayed": true}',
    'a retry is answered although it has a NULL, as its first call could');

SELECT * FROM finish();
