-- import_csv, export_csv and read_sheet, on a sheet that no C code knows of.
\ir helpers.psql
SELECT no_plan();

-- Every import of such a sheet warns of it.
SET client_min_messages = error;

CREATE TABLE game_rules_draft.trials (
    key game_rules_draft.key PRIMARY KEY,
    dropped integer,
    mode game_rules_draft.key NOT NULL DEFAULT 'base',
    position integer NOT NULL DEFAULT 0,
    name text DEFAULT 'Unnamed',
    low integer CHECK (low > -10),
    high game_rules_draft.amount,
    chance game_rules_draft.chance,
    factor game_rules_draft.factor,
    cost game_rules_draft.bundle,
    retired boolean NOT NULL DEFAULT false,
    CHECK (low <= high),
    UNIQUE (mode, high)
);
ALTER TABLE game_rules_draft.trials DROP COLUMN dropped;

CREATE FUNCTION import(csv text, sheet text DEFAULT 'trials') RETURNS integer
RETURN game_rules.import_csv(sheet, convert_to(csv, 'UTF8'));

CREATE FUNCTION rows_of(sheet text) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    result jsonb;
BEGIN
    EXECUTE format('SELECT jsonb_agg(j ORDER BY j) FROM game_rules_draft.%I AS t, '
        'jsonb_strip_nulls(to_jsonb(t.*)) AS j', sheet) INTO result;
    RETURN coalesce(result, '[]');
END
$$;

CREATE FUNCTION problems_in(csv text, sheet text DEFAULT 'trials') RETURNS text[]
LANGUAGE plpgsql AS $$
DECLARE
    detail text;
BEGIN
    PERFORM import(csv, sheet);
    RETURN '{}';
EXCEPTION WHEN SQLSTATE 'RG012' THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
    RETURN string_to_array(detail, E'\n');
END
$$;

CREATE FUNCTION survives_export(sheet text) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    before jsonb := rows_of(sheet);
BEGIN
    PERFORM import(game_rules.export_csv(sheet), sheet);
    RETURN rows_of(sheet) = before;
END
$$;

-- Reading

\set csv 'E''key,name,position,chance,cost,retired\\na,,,20%,500 gold + 2 core,\\nb,B,3,,,yes\\n'''
\set rows '''[{"key": "a", "mode": "base", "position": 0, "chance": 0.2, "retired": false,'
\set rows :rows '"cost": {"gold": 500, "core": 2}},'
\set rows :rows '{"key": "b", "mode": "base", "position": 3, "name": "B", "retired": true}]'''

SELECT is(game_rules_data.read_sheet('trials', convert_to(:csv, 'UTF8')), :rows,
    'an empty cell is null where it may be, and otherwise the default');
SELECT is(rows_of('trials'), '[]', 'read_sheet writes nothing');
SELECT is(import(:csv), 2, 'an import returns the number of rows');
SELECT ok(rows_of('trials') @> :rows AND rows_of('trials') <@ :rows,
    'and stores what read_sheet returns');

SELECT import(E'key\nc\n');
SELECT results_eq('SELECT key::text COLLATE "default", name FROM game_rules_draft.trials',
    $$VALUES ('c', 'Unnamed')$$, 'an import replaces all rows; an omitted column has its default');

-- Refusals

SELECT is(problems_in('key,low,high,chance,factor
a,1,2,,
Big Axe,-10,,20,
b,5,4,0.0000000001,"1,500"
a,2147483648,2,,
c,five,-1,,
'), ARRAY[
    'row 3, column chance: "20" is ambiguous as a chance; write 20% or a fraction from 0 to 1',
    'row 3, column key: "Big Axe" is not allowed here. '
        || obj_description('game_rules_draft.key'::regtype),
    'row 3, column low: "-10" breaks the rule low > ''-10''::integer',
    'row 4, column factor: "1,500" is ambiguous: it could be 1500 or 1.5; '
        'write it without a thousands separator, and not with exactly three decimals',
    'row 4, column chance: "0.0000000001" is not allowed here. '
        || obj_description('game_rules_draft.chance'::regtype),
    'row 4, column low and high: "5" with "4" breaks the rule low <= high::bigint',
    'row 5, column low: "2147483648" is not between -2147483648 and 2147483647; '
        'write one such as 1500, or leave the cell empty',
    'row 5, column key: "a" is already in row 2',
    'row 5, column mode and high: "base" with "2" is already in row 2',
    'row 6, column low: "five" is not a number; write one such as 1500, or leave the cell empty',
    'row 6, column high: "-1" is not allowed here. '
        || obj_description('game_rules_draft.amount'::regtype)
], 'bad cells, domains, checks and duplicates are reported together, each once');
SELECT is(rows_of('trials') -> 0 ->> 'key', 'c', 'and the draft stays as it was');

SELECT is(error_of($$SELECT import(E'key,retired\na,2\nb,3')$$),
    'RG012: sheet "trials" has 2 problems, the first: '
    'row 2, column retired: "2" is neither true nor false; '
    'write yes or no, or leave the cell empty',
    'the message alone names sheet, row, column and cause');
SELECT is((problems_in(E'key\n' || repeat(E'a\n', 1203)))[1001], 'and 202 more',
    'problems past a thousand are counted');

CREATE TABLE game_rules_draft.single (n integer);
CREATE UNIQUE INDEX ON game_rules_draft.single ((true));
SELECT is(problems_in(E'n\n1\n2\n', 'single'), ARRAY['row 3: the sheet takes only one row'],
    'a one-row sheet refuses a second row');

SELECT is(reason_of($$SELECT import('')$$), 'invalid_sheet', 'an empty file is refused');
SELECT is(import('key'), 0, 'a header alone is accepted');
SELECT is(rows_of('trials'), '[]', 'and empties the sheet');

SELECT each_row(is(reason_of(format(call, sheet)), reason, format(call, sheet) || ' raises ' || reason))
FROM unnest(ARRAY[
        $$SELECT game_rules.import_csv(%L, 'key')$$,
        $$SELECT game_rules_data.read_sheet(%L, 'key')$$,
        $$SELECT game_rules.export_csv(%L)$$]) AS call,
    (VALUES (NULL, 'missing_argument'), ('', 'no_such_sheet'), ('trails', 'no_such_sheet'),
        ('trials_pkey', 'no_such_sheet'),
        ('game_rules_data.exposed', 'no_such_sheet'), (repeat('x', 70), 'no_such_sheet')) AS bad (sheet,
        reason);
SELECT is(reason_of($$SELECT import(NULL)$$), 'missing_argument', 'null content is refused');

SELECT is(import(rpad(E'key,name\na,', 9000000, 'x')), 1, 'a file may be large');
SELECT is(reason_of($$SELECT import(repeat(repeat('x', 1024), 128 * 1024) || 'x')$$), 'limit_exceeded',
    'but not have more than 128 MiB');
SELECT is(reason_of($$SELECT import(E'key\n' || repeat(E'a\n', 200001))$$), 'limit_exceeded',
    'nor more than 200,000 rows');

CREATE TABLE game_rules_draft.dated (day date);
SELECT throws_ok($$SELECT game_rules.export_csv('dated')$$, '0A000', NULL,
    'a column of a type that no cell holds is refused');
DROP TABLE game_rules_draft.dated;

-- Costs and rewards are written on purpose

SELECT is(problems_in(E'level,chance,cost\n1,1,\n2,1,free\n', 'enhancement_levels'),
    ARRAY['row 2, column cost: the cell is empty; if that is meant, write free or nothing'],
    'a blank cost is not free');
SELECT is(problems_in(E'level,chance\n1,1\n', 'enhancement_levels'),
    ARRAY['row 1, column cost: the header lacks this column'], 'nor is a missing one');
SELECT ok('row 1, column reward: the header lacks this column' = ANY (problems_in('key', sheet)),
    'the rewards of ' || sheet || ' cannot be left out')
FROM unnest('{bosses, quests, achievements, daily_challenges}'::text[]) sheet;
SELECT lives_ok('INSERT INTO game_rules_draft.enhancement_levels (level, chance) VALUES (1, 1)',
    'SQL may leave a cost to its default');
SELECT is(game_rules_data.import_rows('enhancement_levels', '[{"level": 1, "chance": 1}]'), 1,
    'and so may a document');

-- Lists of words

SELECT import(E'level,chance,cost,on_failure\n1,1,free,Downgrade\n', 'enhancement_levels');
SELECT is(rows_of('enhancement_levels') -> 0 ->> 'on_failure', 'downgrade',
    'a choice may be in any case');
SELECT import(E'part,cleared_by\nPrestige Upgrades,NEVER\n', 'reset_parts');
SELECT is(rows_of('reset_parts'), '[{"part": "prestige_upgrades", "cleared_by": "never"}]',
    'with spaces for underscores, and from a domain''s list too');
SELECT is(problems_in(E'level,chance,cost,on_failure\n1,1,free,Explode\n', 'enhancement_levels'),
    ARRAY['row 2, column on_failure: "Explode" is not a choice here; '
        'write keep, downgrade or destroy'], 'any other word is told the choices');
CREATE TABLE game_rules_draft.sizes (size text CHECK (size IN ('mb', 'MB')));
SELECT is(problems_in(E'size\nMB\nmb\nMb\n', 'sizes'),
    ARRAY['row 4, column size: "Mb" is not a choice here; write mb or MB'],
    'a word that could be two choices is neither');
TRUNCATE game_rules_draft.enhancement_levels, game_rules_draft.reset_parts;

-- Export

SELECT import(E'loot_table,position,weight\nb,1,1\na,2,1\nb,2,1\na,1,1\n', 'loot_entries');
SELECT is(ARRAY(SELECT left(line, 3)
        FROM string_to_table(game_rules.export_csv('loot_entries'), E'\n') line OFFSET 1 LIMIT 4),
    '{"a,1", "a,2", "b,1", "b,2"}', 'a position within the key keeps each table''s entries together');
SELECT is(jsonb_path_query_array(game_rules.export_rules()::jsonb,
    '$.sheets.loot_entries[*].loot_table'), '["a", "a", "b", "b"]', 'in a document too');
TRUNCATE game_rules_draft.loot_entries;

TRUNCATE game_rules_draft.trials;
INSERT INTO game_rules_draft.trials (key, mode, position, name, low, chance, factor, cost) VALUES
    ('a', 'vampire', 1, '=1+1', -5, 0.80, 1.125, '{"core": 2, "shard": 10.0, "gold": 2000}'),
    ('b', 'base', 10, '', NULL, NULL, NULL, '{}'),
    ('d', 'base', 9, NULL, NULL, NULL, NULL, NULL),
    ('c', 'base', 9, 'One, "two"', NULL, 1e-9, 1e9, NULL);
SELECT is(game_rules.export_csv('trials'),
$$key,mode,position,name,low,high,chance,factor,cost,retired
c,base,9,"One, ""two""",,,0.000000001,1000000000,,false
d,base,9,,,,,,,false
b,base,10,',,,,,nothing,false
a,vampire,1,'=1+1,-5,,0.8,1.125,2000 gold + 10 shard + 2 core,false
$$, 'an export is ordered by mode, position and key, and keeps a formula as text');

INSERT INTO game_rules_draft.trials (key, name, cost)
SELECT 'text_' || n, name, jsonb_build_object(name, 9223372036854775807)
FROM unnest(ARRAY[' a', 'a ', ' ', E'a\nb', E'a\r\nb', E'\ta', '"', '''', '''Tis', '''=a', '+3',
    '#N/A', 'NULL', '\N', 'Épée 剣 🗡', U&'\00A0a', 'a;b', repeat('long ', 5000)])
    WITH ORDINALITY AS t (name, n);
SELECT ok(survives_export('trials'), 'awkward text comes back unchanged');

CREATE TABLE game_rules_draft."Odd ""sheet""" ("order" text PRIMARY KEY, "a,b" text);
INSERT INTO game_rules_draft."Odd ""sheet""" VALUES ('order', 'a,b');
SELECT ok(survives_export('Odd "sheet"'), 'so do odd names, and a row that spells the header');

-- The extension's own sheets

DO $$
DECLARE
    shipped record;
BEGIN
    FOR shipped IN TABLE game_rules_data.shipped_sheets LOOP
        EXECUTE format('INSERT INTO game_rules_draft.%1$I '
            'SELECT * FROM jsonb_populate_recordset(NULL::game_rules_draft.%1$I, $1)', shipped.sheet)
        USING shipped.rows;
    END LOOP;
END
$$;
SELECT each_row(is(rows_of(sheet), (SELECT coalesce(jsonb_agg(j ORDER BY j), '[]')
        FROM jsonb_array_elements(rows) AS j), 'the shipped ' || sheet || ' equal their rows'))
FROM game_rules_data.shipped_sheets;
SELECT each_row(ok(survives_export(tablename), tablename || ' survives export and import'))
FROM pg_tables WHERE schemaname = 'game_rules_draft';

SELECT * FROM finish();
