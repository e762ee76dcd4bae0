-- A large game goes out and comes back, as CSV and as a document.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();
SET search_path = public, game_rules, game_rules_draft;

INSERT INTO item_templates (key, name, lore)
SELECT 'blade_' || n, 'Blade ' || n, repeat(md5(n::text), 8) FROM generate_series(1, 50001) n;
SELECT is(publish_rules('Large'), 2, 'a sheet of over 50,000 rows is published');

CREATE TABLE exported AS SELECT export_csv('item_templates') AS sheet, export_rules(2) AS document;
SELECT each_row(cmp_ok(octet_length(document), '>', 16 * 1024 * 1024, 'its document has over 16 MiB'))
FROM exported;

SELECT FROM reset_draft(1);
SELECT FROM exported, import_csv('item_templates', convert_to(sheet, 'UTF8'));
SELECT each_row(ok(export_rules() = document, 'the sheet comes back whole')) FROM exported;

SELECT FROM reset_draft(1);
SELECT FROM exported, import_rules(document);
SELECT each_row(ok(export_rules() = document, 'and so does the document')) FROM exported;

SELECT * FROM finish();
