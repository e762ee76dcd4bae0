-- Exporting a character in parts, and importing those.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
SET game_rules.test_clock = '2040-01-01 00:00+00';

CREATE TABLE parts OF character_part;

CREATE PROCEDURE leave(id text, max_entries integer DEFAULT NULL) LANGUAGE sql AS $$
    TRUNCATE parts;
    INSERT INTO parts SELECT * FROM export_character_parts(id, max_entries);
    SELECT erase_character(id);
$$;

-- The numbers of the parts that create the character
CREATE FUNCTION come_back(id text) RETURNS integer[]
RETURN (SELECT array_agg(number) FILTER (WHERE created) FROM (
    SELECT number, import_character_part(id, document) AS created FROM parts ORDER BY number) calls);

CREATE FUNCTION import_of(which integer, change jsonb DEFAULT '{}') RETURNS text
RETURN format($$import_character_part('aria', (SELECT document || %L FROM parts WHERE number = %s))$$, change, which);

CREATE FUNCTION parts_with(path jsonpath) RETURNS bigint
RETURN (SELECT count(*) FROM parts WHERE document @? path);

-- Each of its lists is longer than a page, and its items and its rolls are more than a part.
SELECT adopt_character('aria', '{"gold": 1000}', (
    SELECT jsonb_agg(jsonb_build_object('template', 'leather_cap', 'item_id', 'cap' || n,
        'data', jsonb_build_object('n', n, 'grid', array_fill(true, '{400}'))))
    FROM generate_series(1, 500) n));
SELECT count(*) FROM generate_series(1, 120) n, send_parcel('aria', '{"gold": 1}', price => '{"gold": 2}', note => n::text),
    grant_campaign('aria', 'campaign ' || n, '{"gold": 1}'),
    transact('aria', 'receipt', jsonb_build_array(jsonb_build_object('once', n::text), '{"grant": {"gold": 1}}'::jsonb));
SELECT count(*) FROM generate_series(1, 30) call, transact('aria', 'dice', (
    SELECT jsonb_agg(jsonb_build_object('roll', jsonb_build_object('name', rpad(call * 1000 + n || '', 100, 'x'), 'chance', 0.5)))
    FROM generate_series(1, 1000) n));
SELECT grant_resources('aria', '{"gold": 1}', request_id => 'last'), freeze_character('aria');
CREATE TABLE whole AS SELECT m AS max_entries, export_character('aria', m) AS document FROM unnest('{NULL, 0}'::integer[]) m;
SELECT results_eq($$SELECT jsonb_array_length(document -> member)
        FROM whole, unnest('{parcels, campaigns, once_keys, journal}'::text[]) member WHERE max_entries IS NULL$$,
    '{120, 120, 120, 393}'::integer[], 'an export has every row of every page');

CALL leave('aria');
SELECT max(number) AS last FROM parts \gset
SELECT cmp_ok(max(pg_column_size(document::text::jsonb)), '<', 5000000, 'no part is more than a few megabytes') FROM parts;
SELECT cmp_ok(parts_with(path), '>', 1::bigint, what || ' is spread over parts') FROM (VALUES
    ('$.journal[*] ? (@.seq == 1 || @.continued == true).items[0]'::jsonpath, 'one entry'),
    ('$.modes.base.items[0]', 'an inventory'), ('$.modes.base.draws.*', 'a book')) cases (path, what);

SELECT is_refused(import_of(:last), 'damaged_document', 'the last part is refused without the others');
SELECT is_refused($$import_character('aria', (SELECT document FROM parts WHERE number = 1))$$, 'invalid_argument',
    'a part is not taken for a whole document');
SELECT is_refused(import_of(1, '{"character_id": "bram"}'), 'invalid_argument', 'nor is that of another character kept');

SELECT count(import_character_part('aria', document)) FROM (SELECT * FROM parts WHERE number < :last ORDER BY 1 DESC) p;
SELECT is_empty('SELECT FROM characters UNION ALL SELECT FROM audit()', 'the others create nobody, and alarm nobody');
SELECT lives_ok('SELECT ' || import_of(1, '{"seq": 7}'), 'a part replaces the one of its number');
SELECT is_refused(import_of(:last), 'damaged_document', 'a part of another export does not count');
SELECT lives_ok('SELECT ' || import_of(1, '{"campaigns": []}'), 'and is not checked by itself');
SELECT is_refused(import_of(:last), 'damaged_document', 'the parts are audited as one');

SELECT is(come_back('aria'), ARRAY[:last], 'parts can be sent again, and the last creates the character');
SELECT ok(export_character('aria') = (SELECT document FROM whole WHERE max_entries IS NULL), 'as it was');
SELECT is_empty('TABLE game_rules_data.import_parts', 'and leaves no part behind');
SELECT is_refused(import_of(1), 'character_exists', 'no part is kept for a character that exists');

CALL leave('aria', 0);
SELECT cmp_ok(parts_with('$.checkpoints[*] ? (@.continued == true).changes[0]'), '>', 0::bigint, 'a checkpoint is cut too');
SELECT come_back('aria');
SELECT ok(export_character('aria') = (SELECT document FROM whole WHERE max_entries = 0), 'and is joined again');
SELECT each_row(ok(replayed, 'its requests replay')) FROM grant_resources('aria', '{"gold": 1}', request_id => 'last');

CALL create_rich('bram');
CALL leave('bram');
SELECT is(come_back('bram'), '{1}', 'a small character is a single part');

SELECT audit_is_clean();
SELECT * FROM finish();
