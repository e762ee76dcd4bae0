-- A column's default holds for the versions that were published before the column existed.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();

CREATE TABLE blank AS
SELECT game_rules_data.tidy_document(
    jsonb_build_object('sheets', jsonb_object_agg(sheet, '[{}]'::jsonb))) -> 'sheets' AS rows
FROM game_rules.sheets;

-- A row as it would be if each column that is at its default had not existed.
CREATE FUNCTION without_defaults(sheet text, cells jsonb) RETURNS jsonb
RETURN (
    SELECT jsonb_object_agg(c.key, c.value) FROM jsonb_each(cells) c
    WHERE c.value IS DISTINCT FROM (SELECT rows -> sheet -> 0 -> c.key FROM blank));

CREATE TABLE older AS
SELECT jsonb_build_object('format', 1, 'sheets', jsonb_object_agg(s.key, ARRAY(
    SELECT without_defaults(s.key, r) FROM jsonb_array_elements(s.value) r))) AS document
FROM jsonb_each(game_rules.export_rules(1)::jsonb -> 'sheets') s;

SELECT each_row(ok(document @? '$.sheets.loot_tables[*] ? (!exists(@.rolls))'
    AND document @? '$.sheets.loot_entries[*] ? (!exists(@.min_quantity))'
    AND document @? '$.sheets.modes[*] ? (!exists(@.purchase_costs))'
    AND NOT document @? '$.sheets.enhancement_levels[*].on_failure',
    'the older document lacks whole numbers, factors and words')) FROM older;
SELECT is_empty('SELECT p.* FROM older, game_rules_data.rule_problems(document) p', 'and is valid');

CREATE VIEW live_odds AS
SELECT to_jsonb(o) - 'rules_version' AS odds FROM game_rules.published_odds() o;
CREATE TABLE odds_before AS TABLE live_odds;
CREATE TABLE tuning_before AS TABLE game_rules.mode_tuning;

SELECT each_row(is(game_rules_data.publish(document, 'Older', NULL), 2, 'it goes live as it is'))
FROM older;
SELECT bag_eq('TABLE live_odds', 'TABLE odds_before', 'with the same odds');
SELECT bag_eq('TABLE game_rules.mode_tuning', 'TABLE tuning_before', 'and the same multipliers');
SELECT bag_eq(
    $$SELECT to_jsonb(o) - 'rules_version' FROM game_rules.odds_as_of('infinity') o$$,
    'TABLE odds_before', 'odds_as_of() agrees');
SELECT is_empty('SELECT * FROM game_rules.diff_rules(1, 2)', 'as does the diff');

SELECT results_eq($$SELECT p.sheet, p.column_name, p.problem FROM older,
    game_rules_data.rule_problems(jsonb_set(document, '{sheets, loot_tables, 0, rolls}', 'null')) p$$,
    $$VALUES ('loot_tables', 'rolls', 'must not be empty')$$,
    'a null does not take the default');

SELECT is_empty($$SELECT attrelid::regclass, attname FROM game_rules.sheets
    JOIN pg_attribute ON attrelid = ('game_rules_draft.' || sheet)::regclass AND attnum > 0
    WHERE col_description(attrelid, attnum) IS NULL$$, 'every column of a sheet has a comment');

SELECT * FROM finish();
