-- Tables and columns that a user adds to the draft, or takes from it.

CREATE OR REPLACE FUNCTION game_rules_data.warn_of_foreign_objects(sheet text DEFAULT NULL)
RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    added text;
BEGIN
    FOR added IN
        SELECT c.relname FROM pg_class c
        WHERE c.relnamespace = 'game_rules_draft'::regnamespace AND c.relkind IN ('r', 'p')
            AND (sheet IS NULL OR c.relname = sheet)
            AND NOT game_rules_data.declared_columns() ? c.relname::text
        ORDER BY c.relname
    LOOP
        RAISE WARNING 'table "%" was added to the draft, and is not published', added
            USING HINT = 'Keep data of your own in a schema of your own.';
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.warn_of_foreign_objects IS
    'Warns of each table of the draft, or of this one, that is not the extension''s.';

-- A dump has the rows of the extension's tables, but not their definitions.
CREATE OR REPLACE FUNCTION game_rules_data.refuse_foreign_columns() RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    declared jsonb := game_rules_data.declared_columns();
    added text := (
        SELECT string_agg(format('%I.%I', c.relname, a.attname), ', ' ORDER BY c.relname, a.attnum)
        FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
        WHERE c.relnamespace = 'game_rules_draft'::regnamespace AND a.attnum > 0 AND NOT a.attisdropped
            AND NOT declared -> c.relname::text ? a.attname::text);
BEGIN
    IF added IS NOT NULL THEN
        RAISE EXCEPTION 'a sheet of game_rules cannot have a column of your own: %', added
            USING ERRCODE = 'feature_not_supported',
                DETAIL = 'A dump would not recreate the column, so its restore would fail.',
                HINT = 'Make a stat of items a row of the sheet attributes. '
                    'Keep other data in a table of your own, with the sheet''s key.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.refuse_foreign_columns IS
    'Fails if a sheet has a column that it was not installed with.';

CREATE OR REPLACE FUNCTION game_rules_data.keep_sheets() RETURNS event_trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    missing text;
BEGIN
    IF NOT EXISTS (
        SELECT FROM pg_event_trigger_ddl_commands()
        WHERE schema_name = 'game_rules_draft' AND NOT in_extension)
    THEN
        RETURN;
    END IF;
    PERFORM game_rules_data.refuse_foreign_columns();

    SELECT format('%I.%I', sheet, name) INTO missing
    FROM jsonb_each(game_rules_data.declared_columns()) s (sheet, names), jsonb_array_elements_text(names) name
    WHERE NOT EXISTS (
        SELECT FROM pg_attribute
        WHERE attrelid = to_regclass(format('game_rules_draft.%I', sheet)) AND attname = name);
    IF FOUND THEN
        RAISE EXCEPTION 'a sheet of game_rules cannot do without its column %', missing
            USING ERRCODE = 'feature_not_supported', HINT = 'Leave a column that you do not use at its default.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.keep_sheets IS 'Refuses to add, rename or drop a column of a sheet.';

DROP EVENT TRIGGER IF EXISTS game_rules_keep_sheets;
CREATE EVENT TRIGGER game_rules_keep_sheets ON ddl_command_end WHEN TAG IN ('ALTER TABLE')
    EXECUTE FUNCTION game_rules_data.keep_sheets();
COMMENT ON EVENT TRIGGER game_rules_keep_sheets IS 'Keeps the sheets as a restore will make them.';

-- Earlier releases let such a column in.
SELECT game_rules_data.refuse_foreign_columns();
