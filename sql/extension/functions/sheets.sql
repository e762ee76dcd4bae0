-- Draft tables as CSV files.

CREATE OR REPLACE FUNCTION game_rules_data.read_sheet(sheet text, content bytea) RETURNS jsonb
LANGUAGE c STABLE SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_read_sheet';
COMMENT ON FUNCTION game_rules_data.read_sheet IS
    'The rows that import_csv() would store, as an array of objects without their nulls.';

CREATE OR REPLACE FUNCTION game_rules.import_csv(sheet text, content bytea) RETURNS integer
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_import_csv';
COMMENT ON FUNCTION game_rules.import_csv IS
    'Replaces the rows of a draft table with those of a CSV file, and returns their number. Imports '
    'of one sheet take turns, and readers do not wait for them.';

CREATE OR REPLACE FUNCTION game_rules.export_csv(sheet text) RETURNS text
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_export_csv';
COMMENT ON FUNCTION game_rules.export_csv IS
    'A draft table as CSV, which import_csv() reads back unchanged. Rows are in order of mode and '
    'position, unless the key includes position, and then of the key.';

CREATE OR REPLACE FUNCTION game_rules.locate_cells(sheet text, content bytea) RETURNS jsonb
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_locate_cells';
COMMENT ON FUNCTION game_rules.locate_cells IS
    'The number of each column and row of a CSV file, by the name and key that a problem gives.';

CALL game_rules_data.expose('designer', 'import_csv', 'export_csv', 'locate_cells');
