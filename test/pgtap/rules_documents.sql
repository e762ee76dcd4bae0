-- The whole ruleset as one JSON document, and several sheets in one import.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();

-- Imports warn of the table and the columns that this file adds.
SET client_min_messages = error;

CREATE FUNCTION import_problems(sheets text) RETURNS text[]
RETURN problems_of(format('SELECT game_rules.import_rules(%L)',
    format('{"format": 1, "sheets": {%s}}', sheets)));

SELECT is(game_rules.export_rules(), game_rules.export_rules(1), 'a fresh draft exports as version 1');
SELECT each_row(is(game_rules.export_rules()::jsonb, document, 'which is the stored document'))
FROM game_rules_data.rule_versions;
SELECT ok(strpos(game_rules.export_rules(), E'\n      {"ladder": "standard", "level": 3, '
    '"chance": 0.6, "cost": {"gold": 5000, "rare_core": 5}, "on_failure": "keep", '
    '"pity_step": 0, "destroy_chance": 0, "downgrade_levels": 1},\n') > 0, 'a row is one line, in the order of the columns');

CALL draft_ladder('long', VARIADIC array_fill('0.5,1 gold'::text, '{12}'));
INSERT INTO game_rules_draft.resources (key, name) VALUES ('odd', E'=" \\ \n{é} ');
SELECT game_rules.export_rules() AS document \gset
SELECT is(jsonb_path_query_array(:'document', '$.sheets.enhancement_levels[*] ? (@.ladder == "long").level'),
    '[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]', 'rows are in the order of their keys, numbers as numbers');
SELECT FROM game_rules.reset_draft();
SELECT is(game_rules.import_rules(:'document')::bigint, sum(jsonb_array_length(value)),
    'an import counts its rows') FROM jsonb_each(:'document'::jsonb -> 'sheets');
SELECT is(game_rules.export_rules(), :'document', 'export then import changes nothing');
CALL publish();

SELECT FROM game_rules.import_rules(chr(65279) || replace(jsonb_pretty(jsonb_build_object(
    'format', 1.0, 'sheets', (
        SELECT jsonb_object_agg(key, coalesce(
            (SELECT jsonb_agg(r ORDER BY md5(r::text)) FROM jsonb_array_elements(value) r), '[]'))
        FROM jsonb_each(replace(:'document', '0.5,', '0.500,')::jsonb -> 'sheets')))),
    E'\n', E'\r\n'));
SELECT is(game_rules.export_rules(), :'document',
    'row order, trailing zeros, layout and a byte order mark make no difference');
CALL publish();
SELECT is((SELECT count(DISTINCT checksum) FROM game_rules.rule_versions WHERE version > 1),
    1::bigint, 'to the checksum either');

-- Refusals

SELECT is(reason_of(format('SELECT game_rules.import_rules(%L)', given)), 'not_a_rules_document',
    quote_literal(left(given, 50)) || ' is not a document')
FROM unnest(ARRAY['', 'key,name', '3', 'null', '[]', '{}', '{"format": 1}', '{"format": 1, "sheets": {',
    '{"format": 2, "sheets": {}}', '{"format": 1, "sheets": []}', repeat('[', 1000000),
    '{"format": 1, "sheets": {}, "shets": {}}', '{"format": 1, "sheets": {"\u0000": []}}',
    '{"format": 1e999999, "sheets": {}}', '{"sheets": {"modes": [{"position": 1e999999}]}, "format": 1}',
    '{"format": 1, "sheets": {"modes": [{"name": "\u0000"}]}}']) given;
SELECT is(import_problems('"slots": ["{\"key\": \"tail\", \"name\": \"Tail\"}"]'),
    '{"slots, row 1: is not an object"}', 'a string that holds an object is not a row');
SELECT is(reason_of('SELECT game_rules.import_rules(NULL)'), 'missing_argument', 'nor is null');
SELECT is(reason_of($$SELECT game_rules.import_rules(repeat(' ', 134217729))$$), 'limit_exceeded',
    'too many bytes are refused');
SELECT is(reason_of($$SELECT game_rules.import_rules(
    '{"format": 1, "sheets": {"modes": [' || repeat('{},', 200000) || '{}]}}')$$), 'limit_exceeded',
    'and too many rows');
SELECT is(reason_of($$SELECT game_rules.import_rules(
    '{"format": 1, "sheets": {"modes": [{"key": [' || repeat('0,', 100000) || '0]}]}}')$$), 'limit_exceeded',
    'or values in one row');
SELECT is(import_problems('"modes": [], "slots": []}, "sheets": {'), '{"sheets: is given twice"}',
    'the sheets are given once');
SELECT ok('has more than 200000 rows' IN (SELECT problem FROM game_rules_data.rule_problems(
    ('{"format": 1, "sheets": {"modes": [' || repeat('{},', 200000) || '{}]}}')::jsonb)),
    'a sheet that could not be imported cannot be published');
SELECT is(array_agg(sheet || ' ' || problem), '{"resources has more than 200000 rows"}',
    'and the rows that name its keys are not blamed')
FROM game_rules_data.rule_problems(jsonb_set(game_rules.export_rules(1)::jsonb, '{sheets, resources}',
    ('[' || repeat('{},', 200000) || '{}]')::jsonb));
SELECT is(reason_of($$SELECT game_rules_data.publish(jsonb_set(document, '{sheets, resources, 0, lore}',
    to_jsonb(repeat(chr(1), 134217728 / 6))), 'Long', NULL) FROM game_rules_data.rule_versions
    WHERE version = 1$$), 'limit_exceeded', 'nor can rules whose export is too long');

SELECT is(import_problems($$
    "resorces": [], "slots": null,
    "resources": [{"key": "a", "name": "A", "colour": "red"}, 7, {"key": "a", "name": 1},
        {"key": "b", "name": null, "retired": "no"}],
    "enhancement_levels": [{"level": 1.5, "chance": "0.2", "cost": [1]},
        {"level": 1001, "chance": 1e100, "cost": {"gold": 0}}]$$), ARRAY[
    'enhancement_levels, row 1, column cost: must be a bundle, such as {"gold": 500}',
    'enhancement_levels, row 1, column level: must be a whole number, of at most 2147483647',
    'enhancement_levels, row 1, column chance: must be a number',
    'enhancement_levels, row 2, column cost: the amount of "gold" must be a whole number '
        'from 1 to 9223372036854775807',
    'enhancement_levels, row 2, column chance: has too many digits',
    'enhancement_levels, row 2, column level: "1001" breaks the rule level >= 1 AND level <= 1000',
    'resorces: there is no such sheet',
    'resources, row 1: "colour" is not a column of the sheet',
    'resources, row 2: is not an object',
    'resources, row 3, column name: must be text',
    'resources, row 3, column key: "a" is already in row 1',
    'resources, row 4, column retired: must be true or false',
    'resources, row 4, column name: needs a value',
    'slots: is not an array of rows'],
    'all problems come at once, with sheet, row, column and cause');
SELECT is(import_problems('"modes": [], "modes": [], "slots": [{"key": "a", "key": "b"}],
    "rarities": [{"reforge_cost": {"gold": 1, "gold": 2}}]'),
    ARRAY['modes: is given twice', 'slots, row 1, key: is given twice',
        'rarities, row 1, reforge_cost, gold: is given twice'],
    'a member that a merge left twice is refused');
SELECT is(game_rules.export_rules(), :'document', 'no refusal changed the draft');

-- Columns of a studio's own

SELECT throws_ok('ALTER TABLE game_rules_draft.resources ' || change, '0A000',
    'a sheet of game_rules cannot have a column of your own: resources.icon', 'a restore could not follow ' || change)
FROM unnest('{ADD icon text, RENAME name TO icon}'::text[]) change;
SELECT throws_ok('ALTER TABLE game_rules_draft.resources DROP name', '0A000',
    'a sheet of game_rules cannot do without its column resources.name', 'a column cannot be dropped');
SELECT throws_like('ALTER TABLE game_rules_draft.slots RENAME TO places', '%without its column slots.%',
    'nor can a sheet be renamed');
SELECT lives_ok('CREATE TABLE game_rules_draft.mine (); ALTER TABLE game_rules_draft.mine ADD icon text;
    DROP TABLE game_rules_draft.mine', 'other tables can be altered');

-- Documents and versions from before a sheet or a column existed

CREATE TABLE game_rules_draft.pets (key game_rules_draft.key PRIMARY KEY);
ALTER EXTENSION game_rules ADD TABLE game_rules_draft.pets;
ALTER EVENT TRIGGER game_rules_keep_sheets DISABLE;
ALTER TABLE game_rules_draft.resources
    ADD weight game_rules_draft.factor NOT NULL DEFAULT 1.50, ADD icon text DEFAULT 'coin';
SELECT is_empty('SELECT * FROM game_rules.diff_rules()', 'a new column at its default is no change');
INSERT INTO game_rules_draft.pets VALUES ('cat');
SELECT results_eq('SELECT sheet, row_key, change FROM game_rules.diff_rules()',
    $$VALUES ('pets', 'cat', 'added')$$, 'a new sheet joins the diff by itself');

SELECT lives_ok(format('SELECT game_rules.import_rules(%L)', :'document'), 'an older document opens');
SELECT is_empty('TABLE game_rules_draft.pets', 'with later sheets empty');
SELECT results_eq('SELECT DISTINCT weight::numeric, icon FROM game_rules_draft.resources',
    $$VALUES (1.5, 'coin')$$, 'and later columns at their defaults');
UPDATE game_rules_draft.resources SET icon = NULL WHERE key = 'gold';
SELECT FROM game_rules.import_rules(game_rules.export_rules());
SELECT each_row(is(icon, NULL, 'a null is not taken for the default'))
FROM game_rules_draft.resources WHERE key = 'gold';
SELECT is(game_rules.revert_rules(1), 4, 'an older version can be reverted to');

-- import_sheets

SELECT game_rules.export_rules() AS document \gset
SELECT is(problems_of($$SELECT game_rules.import_sheets('{pets, slots, nope, pets, resources}',
    ARRAY[E'key\ndog', '', 'x', E'key\ncow', E'key,name\na,']::bytea[])$$), ARRAY[
    'nope: there is no such sheet', 'pets: the sheet is given twice',
    'resources, row 2, column name: the cell is empty, but needs a value',
    'slots: the file is empty; to remove every row, keep the header'],
    'the problems of several files come at once');
SELECT is(game_rules.export_rules(), :'document', 'and the good file is not kept');
SELECT is_refused(format('import_sheets(%s)', given), reason, format('import_sheets(%s) is refused', given))
FROM (VALUES ($$NULL, '{}'$$, 'missing_argument'), ($$'{}', NULL$$, 'missing_argument'),
    ($$'{pets}', '{}'$$, 'invalid_argument'), ($$'{NULL}', '{a}'$$, 'missing_argument'),
    ($$'{pets}', '{NULL}'$$, 'missing_argument')) cases (given, reason);
SELECT is(game_rules.import_sheets('{pets, resources}',
    ARRAY[E'key\ndog\ncow', E'key,name\na,A']::bytea[]), 3, 'good files are all imported');

SELECT * FROM finish();
