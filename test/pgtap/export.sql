-- Exporting a character, and importing it again.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
\ir veteran.psql
SET game_rules.test_clock = '2040-01-01 01:00+00';

-- Every stored byte of aria, in whatever tables there are.  The body of an entry that has
-- another side says whether that side is here, so it is compared as it is exported.
CREATE FUNCTION stored() RETURNS jsonb
RETURN (SELECT jsonb_object_agg(table_name, result_of(format(
    $$SELECT jsonb_agg(r ORDER BY r) FROM (
        SELECT to_jsonb(t) - CASE WHEN to_jsonb(t) ->> 'counterparty' IS NULL THEN '' ELSE 'body' END
            - '{imported_seq, summarized_seq, unsummarized_since}'::text[] AS r
        FROM game_rules_data.%I t WHERE character_id = 'aria') rows$$, table_name)))
    || jsonb_build_object('exported', export_character('aria') -> 'journal')
    FROM information_schema.columns WHERE (table_schema, column_name) = ('game_rules_data', 'character_id'));

SELECT stored() AS stored, future() AS future, export_character('aria') AS document \gset
SELECT is(:'document'::jsonb #> '{modes, vampire, wallet}', '{"gold": 9223372036854775807}', 'an export is readable');
SELECT ok(export_character('aria') = :'document'::jsonb AND :'document'::jsonb @> export_character('aria'),
    'and is the jsonb that its text makes');
SET timezone = 'Asia/Tokyo';
SET datestyle = 'German';
SELECT is(export_character('aria'), :'document', 'and the same under any settings');
RESET timezone;
RESET datestyle;

SELECT is_refused(format('import_character(''aria'', %L)', :'document'), 'character_exists',
    'an import replaces nobody');
SELECT erase_character('aria');
SELECT is_refused(format('import_character(''aria'', %s)', replace(change, '@', quote_literal(:'document') || '::jsonb')),
    reason, 'a document is refused as ' || change)
FROM (VALUES
    ('NULL', 'missing_argument'), ($$'[]'$$, 'invalid_argument'), ($$'7'$$, 'invalid_argument'),
    ($$'{}'$$, 'invalid_argument'),
    ($$@ || '{"format": 2}'$$, 'later_format'), ($$@ || '{"character_id": "bram"}'$$, 'invalid_argument'),
    ($$@ || '{"extra": 1}'$$, 'invalid_argument'), ($$@ || '{"mode": "hell"}'$$, 'no_such_key'),
    ($$@ || '{"seq": 99}'$$, 'damaged_document'), ($$@ || '{"last_entry_at": "soon"}'$$, 'damaged_document'),
    ($$@ || '{"last_entry_at": "2001-01-01"}'$$, 'invalid_argument'),
    ($$@ #- '{journal, 3}'$$, 'invalid_argument'), ($$@ #- '{modes, vampire}'$$, 'damaged_document'),
    ($$@ #- '{modes, base, counters}'$$, 'invalid_argument'),
    ($$jsonb_set(@, '{modes, base, wallet, gold}', '1')$$, 'damaged_document'),
    ($$jsonb_set(@, '{modes, base, wallet, silver}', '1')$$, 'no_such_key'),
    ($$jsonb_set(@, '{modes, base, items, 0, state, template}', '"wand"')$$, 'no_such_key'),
    ($$jsonb_set(@, '{modes, base, items, 0, state, enhancement_level}', '5')$$, 'damaged_document'),
    ($$jsonb_set(@, '{modes, base, items, 0, arrival}', '99')$$, 'invalid_argument'),
    ($$jsonb_set(@, '{journal, 3, request_id}', '"r1"')$$, 'damaged_document')
) cases (change, reason);

-- Put a wrong value in each place, one at a time.  It is refused, or else all of it can be read.
CREATE FUNCTION outcome(document jsonb) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM import_character('aria', document);
    PERFORM export_character('aria'), history('aria'), inventory('aria');
    RAISE SQLSTATE 'TT000';
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE;
END
$$;
CREATE TABLE outcomes AS
WITH RECURSIVE places (path, value) AS (
    SELECT '{}'::text[], :'document'::jsonb
    UNION ALL
    SELECT path || key, inside FROM places, LATERAL (
        SELECT * FROM jsonb_each(CASE jsonb_typeof(value) WHEN 'object' THEN value END)
        UNION ALL
        SELECT (n - 1)::text, e
        FROM jsonb_array_elements(CASE jsonb_typeof(value) WHEN 'array' THEN value END) WITH ORDINALITY a (e, n)
    ) members (key, inside)
), kinds AS (
    SELECT DISTINCT ON (regexp_replace(path::text, '\d+', '', 'g')) path FROM places WHERE path <> '{}'
    ORDER BY regexp_replace(path::text, '\d+', '', 'g'), path
)
SELECT path, wrong, outcome(jsonb_set(:'document', path, wrong))
FROM kinds, jsonb_array_elements('[null, -1, 9223372036854775807, "", {}, [[]]]') wrong;
SELECT cmp_ok(count(*), '>', 600::bigint, 'many damaged documents are tried') FROM outcomes;
SELECT is_empty($$SELECT * FROM outcomes WHERE outcome !~ '^(RG|TT)'$$, 'and none gives an uncatalogued error');

SELECT import_character('aria', :'document');
SELECT is(stored(), :'stored', 'an import restores every stored byte');
SELECT is(future(), :'future', 'so the same rolls and income follow');
SELECT is_empty('SELECT n FROM requests WHERE result_of(statement) <> result', 'and requests replay');
SELECT is(stored(), :'stored', 'without a new entry');

SELECT export_character('aria', 0) AS short \gset
SELECT erase_character('aria'), import_character('aria', :'short');
SELECT is((SELECT min(seq) FROM journal_entries('aria')), 3::bigint, 'folding stops at the first request that may be retried');
SELECT is_empty('SELECT n FROM requests WHERE result_of(statement) <> result', 'so that all of them replay');
SELECT is((SELECT max(seq) FROM history('aria')), 23::bigint, 'and none is made again');

SET game_rules.test_clock = '2040-01-15 00:00:00.123456+00';
SELECT is(jsonb_array_length(export_character('aria', 0) -> 'journal'), 21, 'that holds to the end of their 14 days');
SET game_rules.test_clock = '2040-01-15 00:00:01+00';
SELECT future() AS future \gset
SELECT export_character('aria', 3) AS short \gset
SELECT erase_character('aria'), import_character('aria', :'short');
SELECT is((SELECT count(*) FROM journal_entries('aria')), 3::bigint, 'older entries can be folded into checkpoints');
SELECT is(future(), :'future', 'which loses nothing else');

SELECT freeze_character('aria');
SELECT stored() AS stored, export_character('aria') AS document \gset
SELECT erase_character('aria'), import_character('aria', :'document');
SELECT is(stored(), :'stored', 'checkpoints and a freeze travel too');

SELECT create_character('new');
SELECT export_character('new') AS document \gset
SELECT erase_character('new'), import_character('new', :'document');
SELECT is(export_character('new'), :'document', 'as does a character that has done nothing');

SELECT count(create_character(id)) FROM unnest(numbered_ids('p', 3)) id;
CREATE TABLE documents AS SELECT id, export_character(id) AS document FROM unnest(numbered_ids('p', 3)) id;
SELECT count(erase_character(id)) FROM documents;
SELECT count(*) FROM documents, import_character(id, document);
SELECT is(count(DISTINCT xmin::text), 1::bigint, 'imports write in no subtransaction')
FROM game_rules_data.characters WHERE character_id IN (SELECT id FROM documents);

SELECT count(*) FROM generate_series(1, 2) part, adopt_character('hoarder', part => part,
    items => to_jsonb(array_fill('{"template": "leather_cap"}'::jsonb, '{500}')));
SELECT export_character('hoarder', 1) AS document \gset
SELECT is(count(DISTINCT item -> 'item_id'), 1000::bigint, 'an export has every item of many')
FROM jsonb_array_elements(:'document'::jsonb #> '{modes, base, items}') item;
SELECT erase_character('hoarder'), import_character('hoarder', :'document');
SELECT ok(export_character('hoarder') = :'document', 'and they come back');

SELECT audit_is_clean();
SELECT * FROM finish();
