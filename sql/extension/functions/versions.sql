-- Comparing, cancelling and reverting versions of the rules.

CREATE OR REPLACE FUNCTION game_rules_data.show_cell(cell jsonb) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN jsonb_typeof(cell) = 'object' THEN (
        SELECT coalesce(
            string_agg(value::text || ' ' || key, ' + ' ORDER BY value DESC, key COLLATE "C"),
            'nothing')
        FROM jsonb_each(cell))
    ELSE cell #>> '{}' END
$$;
COMMENT ON FUNCTION game_rules_data.show_cell IS 'A value of a document as a sheet shows it.';

CREATE OR REPLACE FUNCTION game_rules_data.diff_documents(old_document jsonb, new_document jsonb)
RETURNS SETOF game_rules.rule_change LANGUAGE plpgsql STABLE AS $$
DECLARE
    pair record;
BEGIN
    FOR pair IN
        SELECT sheet, o.cells AS before, n.cells AS after,
            (SELECT string_agg(k, ' ') FROM jsonb_array_elements_text(key) k) AS row_key
        FROM game_rules_data.document_rows(old_document) o
        FULL JOIN game_rules_data.document_rows(new_document) n USING (sheet, key)
        WHERE o.cells IS DISTINCT FROM n.cells
        ORDER BY sheet COLLATE "C", coalesce(n.place, o.place), n.place NULLS FIRST
    LOOP
        IF pair.before IS NOT NULL AND pair.after IS NOT NULL THEN
            RETURN QUERY
            SELECT pair.sheet, pair.row_key, 'changed', c.name,
                game_rules_data.show_cell(pair.before -> c.name),
                game_rules_data.show_cell(pair.after -> c.name)
            FROM game_rules_data.sheet_columns(pair.sheet) c
            WHERE pair.before -> c.name IS DISTINCT FROM pair.after -> c.name
            ORDER BY c.place;
        ELSE
            RETURN QUERY
            SELECT pair.sheet, pair.row_key,
                CASE WHEN pair.before IS NULL THEN 'added' ELSE 'removed' END, NULL::text,
                string_agg(c.name || ': ' || game_rules_data.show_cell(pair.before -> c.name),
                    E'\n' ORDER BY c.place),
                string_agg(c.name || ': ' || game_rules_data.show_cell(pair.after -> c.name),
                    E'\n' ORDER BY c.place)
            FROM game_rules_data.sheet_columns(pair.sheet) c WHERE c.key_place IS NULL;
        END IF;
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.diff_documents IS 'What differs between two tidy documents.';

CREATE OR REPLACE FUNCTION game_rules.diff_rules(
    from_version integer DEFAULT NULL, to_version integer DEFAULT NULL)
RETURNS SETOF game_rules.rule_change
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.diff_documents(
        game_rules_data.version_document(
            coalesce(from_version, game_rules_data.live_version(game_rules_data.clock()))),
        CASE WHEN to_version IS NULL
            THEN game_rules_data.carry_forward(game_rules_data.draft_document())
            ELSE game_rules_data.version_document(to_version) END)
$$;
COMMENT ON FUNCTION game_rules.diff_rules IS
    'What changes from one version (by default the live one) to another (by default the draft, '
    'as it would be published).';

CREATE OR REPLACE FUNCTION game_rules.cancel_rules(version integer) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    stored game_rules_data.rule_versions;
    moment timestamptz;
BEGIN
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    stored := game_rules_data.require_version(version);
    moment := game_rules_data.clock();
    IF stored.cancelled_at IS NOT NULL THEN
        RAISE EXCEPTION 'version % is already cancelled', version
            USING ERRCODE = 'RG014', HINT = 'game_rules.revert_rules() publishes its rules anew.';
    ELSIF version <= game_rules_data.live_version(moment) THEN
        RAISE EXCEPTION 'version % took effect at %', version, stored.effective_at
            USING ERRCODE = 'RG012', HINT = 'Undo it with game_rules.revert_rules().';
    END IF;

    UPDATE game_rules_data.rule_versions v SET cancelled_at = moment, cancelled_by = session_user
    WHERE v.version = stored.version;
END
$$;
COMMENT ON FUNCTION game_rules.cancel_rules IS
    'Withdraws a scheduled version before it takes effect. The draft stays as it is.';

-- An edit wins over the target: cell by cell, or as a whole where a row came or went.
CREATE OR REPLACE FUNCTION game_rules_data.carry_edits(base jsonb, edited jsonb, target jsonb)
RETURNS jsonb LANGUAGE sql STABLE AS $$
    WITH merged AS (
        SELECT sheet, CASE
            WHEN e.cells IS NOT DISTINCT FROM b.cells THEN t.cells
            WHEN b.cells IS NULL OR e.cells IS NULL OR t.cells IS NULL THEN e.cells
            ELSE t.cells || (
                SELECT jsonb_object_agg(c, e.cells -> c)
                FROM jsonb_object_keys(b.cells || e.cells) c
                WHERE e.cells -> c IS DISTINCT FROM b.cells -> c) END AS cells
        FROM game_rules_data.document_rows(base) b
        FULL JOIN game_rules_data.document_rows(edited) e USING (sheet, key)
        FULL JOIN game_rules_data.document_rows(target) t USING (sheet, key)
    )
    SELECT jsonb_build_object('format', 1, 'sheets', jsonb_object_agg(sheet, rows))
    FROM (SELECT sheet, jsonb_agg(cells) AS rows FROM merged WHERE cells IS NOT NULL GROUP BY 1) s
$$;
COMMENT ON FUNCTION game_rules_data.carry_edits IS
    'The target document, with the edits that turned base into edited.';

-- A draft left alone would bring the reverted change back with the next publish, and one that
-- was reset would lose its unpublished edits.  So it follows the revert and keeps them.
CREATE OR REPLACE FUNCTION game_rules.revert_rules(
    version integer, note text DEFAULT NULL, effective_at timestamptz DEFAULT NULL)
RETURNS integer LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    base jsonb;
    draft jsonb;
    published integer;
BEGIN
    PERFORM game_rules_data.lock_draft();
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    base := game_rules_data.version_document(game_rules_data.last_version());
    draft := game_rules_data.carry_forward(game_rules_data.draft_document());
    published := game_rules_data.publish(game_rules_data.version_document(version),
        coalesce(note, 'Revert to version ' || version), effective_at);

    BEGIN
        PERFORM game_rules_data.replace_draft(
            game_rules_data.carry_edits(base, draft, game_rules_data.version_document(published)));
        IF draft <> base THEN
            RAISE NOTICE 'the draft has followed the revert, and keeps its unpublished edits'
                USING HINT = format('game_rules.diff_rules(%s) lists them.', published);
        END IF;
    EXCEPTION WHEN SQLSTATE 'RG012' THEN
        RAISE WARNING 'the draft is left as it was, and publishing it would undo the revert'
            USING DETAIL = format('With its unpublished edits, %s.', SQLERRM),
                HINT = format('Correct it with the help of game_rules.diff_rules(%s).', published);
    END;
    RETURN published;
END
$$;
COMMENT ON FUNCTION game_rules.revert_rules IS
    'Publishes the rules of an earlier version anew, now or at a time to come, and returns the '
    'new number. The draft follows, and keeps its unpublished edits.';

CALL game_rules_data.expose('designer', 'diff_rules', 'cancel_rules', 'revert_rules');
