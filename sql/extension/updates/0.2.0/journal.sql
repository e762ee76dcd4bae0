-- CREATE INDEX would read the whole journal while play waits, so both indexes start empty.
CREATE FUNCTION game_rules_data.create_empty_index(statement text, empty_twin regclass) RETURNS void
LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'gr_create_empty_index';

ALTER TABLE game_rules_data.journal ADD COLUMN request_key bigint;
CREATE TABLE game_rules_data.no_entries (LIKE game_rules_data.journal);

-- No old entry belongs in this one.
SELECT game_rules_data.create_empty_index(
    'CREATE INDEX journal_request_key ON game_rules_data.journal (request_key) WHERE request_key IS NOT NULL',
    'game_rules_data.no_entries');

-- A range without a summary matches every search.  A build always summarizes the first, as empty here.
DROP INDEX IF EXISTS game_rules_data.journal_time;
SELECT game_rules_data.create_empty_index(
    'CREATE INDEX journal_time ON game_rules_data.journal
    USING brin (recorded_at timestamptz_minmax_multi_ops (values_per_range = 8))
    WITH (autosummarize = on, pages_per_range = 32)', 'game_rules_data.no_entries');
SELECT brin_desummarize_range('game_rules_data.journal_time', 0);

DROP TABLE game_rules_data.no_entries;
DROP FUNCTION game_rules_data.create_empty_index;
