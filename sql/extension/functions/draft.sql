-- Replacing many sheets of the draft at once: all of them change, or none.

-- The message carries the first problem, for clients that show nothing else.
CREATE OR REPLACE FUNCTION game_rules_data.refuse_problems(problems text[], hint text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF problems <> '{}' THEN
        PERFORM game_rules_data.refuse('invalid_rules', E'the rules have %s{problems} %s: %s\n%s', '%s',
            cardinality(problems),
            CASE cardinality(problems) WHEN 1 THEN 'problem' ELSE 'problems, the first' END,
            problems[1], array_to_string(problems[:@MAX_LISTED_PROBLEMS@], E'\n'), hint);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.refuse_problems IS 'Raises one error for a list of problems.';

-- Whoever needs both takes this before the lock on rule_versions.
CREATE OR REPLACE FUNCTION game_rules_data.lock_draft() RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    sheet text;
BEGIN
    FOR sheet IN SELECT game_rules_data.draft_sheets() LOOP
        EXECUTE format('LOCK TABLE game_rules_draft.%I IN SHARE ROW EXCLUSIVE MODE', sheet);
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.lock_draft IS 'Keeps out other writers of the draft.';

CREATE OR REPLACE FUNCTION game_rules_data.import_rows(sheet text, rows jsonb) RETURNS integer
LANGUAGE c AS 'MODULE_PATHNAME', 'gr_import_rows';
COMMENT ON FUNCTION game_rules_data.import_rows IS 'Like import_csv(), for an array of objects.';

CREATE OR REPLACE FUNCTION game_rules_data.fill_sheets(sheets text[], files bytea[], document jsonb)
RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    known text[] := ARRAY(SELECT game_rules_data.draft_sheets());
    given record;
    detail text;
    problems text[] := ARRAY[]::text[];
    total integer := 0;
BEGIN
    PERFORM game_rules_data.check_quota(cardinality(sheets), @MAX_SHEETS_IMPORTED@, 'sheets');
    PERFORM game_rules_data.lock_draft();
    FOR given IN
        SELECT *, count(*) OVER (PARTITION BY g.sheet ORDER BY g.n) AS nth
        FROM unnest(sheets, files) WITH ORDINALITY g (sheet, file, n)
        -- The cells of other sheets are read by what these hold.
        ORDER BY array_position('{settings, attributes, resources, loot_tables, modifiers}', g.sheet), g.sheet, g.n
    LOOP
        IF given.sheet <> ALL (known) THEN
            problems := problems || format('%s: there is no such sheet', left(given.sheet, @MAX_ID_BYTES@));
        ELSIF given.nth > 1 THEN
            problems := problems || format('%s: the sheet is given twice', given.sheet);
        ELSE
            BEGIN
                total := total + CASE WHEN document IS NULL
                    THEN game_rules.import_csv(given.sheet, given.file)
                    ELSE game_rules_data.import_rows(given.sheet,
                        coalesce(document #> ARRAY['sheets', given.sheet], '[]')) END;
            EXCEPTION WHEN SQLSTATE 'RG012' THEN
                GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
                problems := problems || ARRAY(
                    SELECT given.sheet || CASE WHEN line LIKE 'row %' THEN ', ' ELSE ': ' END || line
                    FROM string_to_table(detail, E'\n') line);
            END;
        END IF;
    END LOOP;
    PERFORM game_rules_data.refuse_problems(
        ARRAY(SELECT line FROM unnest(problems) WITH ORDINALITY p (line, n)
            ORDER BY substring(line, '^[^,:]*') COLLATE "C", n),
        'Correct them and import again. The draft has not changed. '
        'Validation of the rules as a whole follows once these are mended, and may find more.');
    RETURN total;
END
$$;
COMMENT ON FUNCTION game_rules_data.fill_sheets IS
    'Fills each sheet from its CSV file or from the document, and reports the problems of all.';

CREATE OR REPLACE FUNCTION game_rules.import_sheets(sheets text[], contents bytea[]) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM game_rules_data.require(sheets, 'sheets');
    PERFORM game_rules_data.require(contents, 'contents');
    IF cardinality(sheets) <> cardinality(contents) THEN
        PERFORM game_rules_data.refuse('invalid_argument', '%s{argument} has %s elements, but contents has %s',
            'Pass one file for each sheet.', 'sheets', cardinality(sheets), cardinality(contents));
    END IF;
    RETURN game_rules_data.fill_sheets(sheets, contents, NULL);
END
$$;
COMMENT ON FUNCTION game_rules.import_sheets IS
    'Does import_csv() for several sheets, with the problems of all in one error.';

CREATE OR REPLACE FUNCTION game_rules_data.sheets_in(document jsonb) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN ARRAY(SELECT jsonb_object_keys(document -> 'sheets'));
END
$$;
COMMENT ON FUNCTION game_rules_data.sheets_in IS 'The names of a document''s sheets.';

CREATE OR REPLACE FUNCTION game_rules_data.replace_draft(document jsonb) RETURNS integer
LANGUAGE plpgsql AS $$
DECLARE
    given text[] := game_rules_data.sheets_in(document);
    sheets text[] := ARRAY(SELECT game_rules_data.draft_sheets() UNION SELECT unnest(given));
BEGIN
    RETURN game_rules_data.fill_sheets(sheets, NULL, document);
END
$$;
COMMENT ON FUNCTION game_rules_data.replace_draft IS
    'Makes the draft equal a document, and returns its number of rows.';

-- The caller has locked the draft.
CREATE OR REPLACE FUNCTION game_rules_data.update_draft(document jsonb) RETURNS void
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    stale text[] := ARRAY(
        SELECT DISTINCT sheet FROM game_rules_data.changed_rows(game_rules_data.draft_document(), document));
BEGIN
    PERFORM game_rules_data.fill_sheets(stale, NULL, document);
END
$$;
COMMENT ON FUNCTION game_rules_data.update_draft IS
    'Makes the draft equal a tidy document, and rewrites only the sheets that differ.';

CREATE OR REPLACE FUNCTION game_rules_data.read_document(content text) RETURNS jsonb
LANGUAGE c STABLE STRICT AS 'MODULE_PATHNAME', 'gr_read_document';
COMMENT ON FUNCTION game_rules_data.read_document IS
    'The document of format 1 in a text, with each row left as a string of JSON. Or an array of '
    'the members that it gives twice, or NULL.';

CREATE OR REPLACE FUNCTION game_rules_data.parse_document(content text) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    hint constant text := 'Pass a document as game_rules.export_rules() writes it. '
        'The draft has not changed.';
    document jsonb;
    cause text;
    context text;
BEGIN
    PERFORM game_rules_data.require(content, 'document');
    PERFORM game_rules_data.check_quota(octet_length(content), @MAX_DOCUMENT_BYTES@,
        'bytes in document');

    BEGIN
        document := game_rules_data.read_document(content);
    EXCEPTION WHEN data_exception OR program_limit_exceeded OR feature_not_supported THEN
        GET STACKED DIAGNOSTICS cause = PG_EXCEPTION_DETAIL, context = PG_EXCEPTION_CONTEXT;
        PERFORM game_rules_data.refuse('not_a_rules_document',
            E'the document cannot be read as JSON: %s\n%s', hint, left(SQLERRM, 200),
            concat_ws(' ', left(cause, 200), substring(context, E'^JSON[^\n]*')));
    END;

    IF document IS NULL THEN
        PERFORM game_rules_data.refuse('not_a_rules_document', E'not a rules document of format %s{format}\n'
            'It has the members "format" and "sheets", and no other. '
            'One of a later format needs a later game_rules.', hint, 1);
    ELSIF jsonb_typeof(document) = 'array' THEN
        PERFORM game_rules_data.refuse_problems(
            ARRAY(SELECT m || ': is given twice' FROM jsonb_array_elements_text(document) m), hint);
    END IF;
    RETURN document;
END
$$;
COMMENT ON FUNCTION game_rules_data.parse_document IS
    'The JSON in a document''s text, checked down to its list of sheets.';

CREATE OR REPLACE FUNCTION game_rules.import_rules(document text) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    parsed jsonb := game_rules_data.parse_document(document);
    total integer := game_rules_data.replace_draft(parsed);
    given text[] := game_rules_data.sheets_in(parsed);
    lacking text;
BEGIN
    SELECT string_agg(sheet, ', ') INTO lacking
    FROM game_rules_data.draft_sheets() sheet WHERE sheet <> ALL (given);
    IF lacking IS NOT NULL THEN
        RAISE NOTICE 'sheets that the document lacks are now empty: %', lacking;
    END IF;
    RETURN total;
END
$$;
COMMENT ON FUNCTION game_rules.import_rules IS
    'Replaces the whole draft with a document from export_rules(), and returns its number of rows.';

CREATE OR REPLACE FUNCTION game_rules.reset_draft(version integer DEFAULT NULL) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    -- Choose the version only after a publish that holds the draft has ended.
    PERFORM game_rules_data.lock_draft();
    version := coalesce(version, game_rules_data.version_at(game_rules_data.clock()));
    PERFORM game_rules_data.replace_draft(game_rules_data.version_document(version));
    RETURN version;
END
$$;
COMMENT ON FUNCTION game_rules.reset_draft IS
    'Discards the draft for a copy of a version, the live one by default, and returns its number.';

CALL game_rules_data.expose('designer', 'import_sheets', 'import_rules', 'reset_draft');
