-- No old entry belongs in the index, but CREATE INDEX would read them all to find that out.
ALTER TABLE game_rules_data.journal ADD COLUMN request_key bigint;

CREATE TABLE game_rules_data.no_entries (LIKE game_rules_data.journal);
CREATE FUNCTION game_rules_data.create_empty_index(statement text, empty_twin regclass) RETURNS void
LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'gr_create_empty_index';

SELECT game_rules_data.create_empty_index(
    'CREATE INDEX journal_request_key ON game_rules_data.journal (request_key) WHERE request_key IS NOT NULL',
    'game_rules_data.no_entries');

DROP FUNCTION game_rules_data.create_empty_index;
DROP TABLE game_rules_data.no_entries;
