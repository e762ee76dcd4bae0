-- The rules as one document: {"format": 1, "sheets": {"modes": [{"key": ...}, ...], ...}}.
--
-- Equal rules have one tidy form on every server, which is what a version stores and
-- checksums.  All that is known here of a sheet comes from its table's definition.

CREATE OR REPLACE FUNCTION game_rules_data.draft_sheets() RETURNS SETOF text
LANGUAGE sql STABLE AS $$ SELECT sheet FROM game_rules.sheets ORDER BY sheet $$;
COMMENT ON FUNCTION game_rules_data.draft_sheets IS 'The names of the draft tables, in order.';

-- A sheet of one row has a unique index on a constant, and so no key column.
CREATE OR REPLACE FUNCTION game_rules_data.key_columns(draft regclass) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    key smallint[] := (
        SELECT i.indkey FROM pg_index i WHERE i.indrelid = draft AND i.indisunique
        ORDER BY i.indisprimary DESC, i.indkey::text LIMIT 1);
BEGIN
    RETURN ARRAY(
        SELECT attname FROM pg_attribute
        WHERE attrelid = draft AND attnum > 0 AND NOT attisdropped
            AND coalesce(attnum = ANY (key), true)
        ORDER BY array_position(key, attnum), attnum);
END
$$;
COMMENT ON FUNCTION game_rules_data.key_columns IS 'The columns that identify a row of a draft table.';

CREATE OR REPLACE FUNCTION game_rules_data.sheet_columns(sheet text)
RETURNS TABLE (name text, place integer, key_place integer, is_text boolean, default_sql text)
LANGUAGE plpgsql STABLE ROWS 10 AS $$
DECLARE
    draft regclass := to_regclass(format('game_rules_draft.%I', sheet));
    key text[] := game_rules_data.key_columns(draft);
BEGIN
    RETURN QUERY
    SELECT a.attname::text, a.attnum::integer, array_position(key COLLATE "C", a.attname::text),
        a.attcollation <> 0, pg_get_expr(d.adbin, d.adrelid)
    FROM pg_attribute a
    LEFT JOIN pg_attrdef d ON (d.adrelid, d.adnum) = (a.attrelid, a.attnum)
    WHERE a.attrelid = draft AND a.attnum > 0 AND NOT a.attisdropped;
END
$$;
COMMENT ON FUNCTION game_rules_data.sheet_columns IS
    'The columns of a draft table, and the place of each in the key that identifies a row.';

CREATE OR REPLACE FUNCTION game_rules_data.tidy_document(document jsonb) RETURNS jsonb
LANGUAGE c STABLE STRICT SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_tidy_document';
COMMENT ON FUNCTION game_rules_data.tidy_document IS
    'A well-formed document with today''s sheets and columns, its rows in order and its numbers trimmed.';

CREATE OR REPLACE FUNCTION game_rules_data.draft_document() RETURNS jsonb
LANGUAGE c STABLE SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_draft_document';
COMMENT ON FUNCTION game_rules_data.draft_document IS 'The draft as one tidy document.';

CREATE OR REPLACE FUNCTION game_rules_data.document_text(document jsonb) RETURNS text
LANGUAGE c STABLE STRICT SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_document_text';
COMMENT ON FUNCTION game_rules_data.document_text IS 'A tidy document, with a line for each row.';

CREATE OR REPLACE FUNCTION game_rules_data.document_checksum(document jsonb) RETURNS text
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_document_checksum';
COMMENT ON FUNCTION game_rules_data.document_checksum IS
    'The SHA-256 of a document''s text. Refuses one whose export would be too large to import.';

CREATE OR REPLACE FUNCTION game_rules_data.require_version(version integer)
RETURNS game_rules_data.rule_versions LANGUAGE plpgsql STABLE AS $$
DECLARE
    stored game_rules_data.rule_versions;
BEGIN
    PERFORM game_rules_data.require_initialized();
    PERFORM game_rules_data.require(version, 'version');
    SELECT * INTO stored FROM game_rules_data.rule_versions v
    WHERE v.version = require_version.version;
    IF NOT FOUND THEN
        PERFORM game_rules_data.refuse('no_such_version', 'version %s{version} of the rules does not exist',
            'The view game_rules.rule_versions lists them.', version);
    END IF;
    RETURN stored;
END
$$;
COMMENT ON FUNCTION game_rules_data.require_version IS 'A version, which has to exist.';

CREATE OR REPLACE FUNCTION game_rules_data.version_document(version integer) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT game_rules_data.tidy_document((game_rules_data.require_version(version)).document)
$$;
COMMENT ON FUNCTION game_rules_data.version_document IS 'A version as one tidy document.';

CREATE OR REPLACE FUNCTION game_rules.export_rules(version integer DEFAULT NULL) RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.document_text(CASE WHEN version IS NULL
        THEN game_rules_data.draft_document() ELSE game_rules_data.version_document(version) END)
$$;
COMMENT ON FUNCTION game_rules.export_rules IS
    'The draft, or a version, as one JSON document with a line for each row.';

CALL game_rules_data.expose('designer', 'export_rules');
