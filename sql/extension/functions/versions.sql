-- Comparing, cancelling and reverting versions of the rules.

CREATE OR REPLACE FUNCTION game_rules_data.show_cell(cell jsonb) RETURNS text
LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT CASE WHEN jsonb_typeof(cell) = 'object' THEN (
        SELECT coalesce(
            string_agg(value::text || CASE WHEN key ~ '^[0-9_.:-]' THEN ' x ' ELSE ' ' END || key,
                ' + ' ORDER BY value DESC, key COLLATE "C"),
            'nothing')
        FROM jsonb_each(cell))
    ELSE cell #>> '{}' END
$$;
COMMENT ON FUNCTION game_rules_data.show_cell IS 'A value of a document as a sheet shows it.';

CREATE OR REPLACE FUNCTION game_rules_data.changed_rows(old_document jsonb, new_document jsonb)
RETURNS TABLE (sheet text, key jsonb, place integer, before jsonb, after jsonb)
LANGUAGE c STABLE STRICT SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_changed_rows';
COMMENT ON FUNCTION game_rules_data.changed_rows IS
    'Each row that differs between two tidy documents, with the values of its key as an array.';

CREATE OR REPLACE FUNCTION game_rules_data.diff_documents(old_document jsonb, new_document jsonb)
RETURNS SETOF game_rules.rule_change LANGUAGE sql STABLE AS $$
    WITH columns AS (
        SELECT sheet, array_agg(c.name ORDER BY c.place) AS names,
            array_agg(c.name ORDER BY c.place) FILTER (WHERE c.key_place IS NULL) AS beyond_key
        FROM game_rules_data.draft_sheets() sheet, game_rules_data.sheet_columns(sheet) c
        GROUP BY sheet)
    SELECT sheet, (SELECT string_agg(k, ' ') FROM jsonb_array_elements_text(r.key) k),
        shown.change, shown.name, shown.old_value, shown.new_value
    FROM game_rules_data.changed_rows(old_document, new_document) r JOIN columns USING (sheet),
        LATERAL (
            SELECT n, 'changed', name,
                game_rules_data.show_cell(r.before -> name), game_rules_data.show_cell(r.after -> name)
            FROM unnest(names) WITH ORDINALITY c (name, n)
            WHERE r.before IS NOT NULL AND r.after IS NOT NULL
                AND r.before -> name IS DISTINCT FROM r.after -> name
            UNION ALL
            SELECT 0, CASE WHEN r.before IS NULL THEN 'added' ELSE 'removed' END, NULL,
                string_agg(name || ': ' || game_rules_data.show_cell(r.before -> name), E'\n'),
                string_agg(name || ': ' || game_rules_data.show_cell(r.after -> name), E'\n')
            FROM unnest(beyond_key) name HAVING r.before IS NULL OR r.after IS NULL
        ) shown (n, change, name, old_value, new_value)
    ORDER BY sheet COLLATE "C", r.place, r.after IS NOT NULL, shown.n
$$;
COMMENT ON FUNCTION game_rules_data.diff_documents IS 'What differs between two tidy documents.';

-- After init_empty() there is a secret, and no version is live until the first takes effect.
CREATE OR REPLACE FUNCTION game_rules_data.document_if_any(version integer) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN coalesce(version, 0) = 0 AND EXISTS (SELECT FROM game_rules_data.secrets)
        THEN game_rules_data.tidy_document('{}') ELSE game_rules_data.version_document(version) END
$$;
COMMENT ON FUNCTION game_rules_data.document_if_any IS
    'A version as one tidy document, or empty rules for what comes before the first.';

CREATE OR REPLACE FUNCTION game_rules.diff_rules(
    from_version integer DEFAULT NULL, to_version integer DEFAULT NULL)
RETURNS SETOF game_rules.rule_change
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.diff_documents(
        CASE WHEN from_version IS NULL
            THEN game_rules_data.document_if_any(game_rules_data.version_at(game_rules_data.clock()))
            ELSE game_rules_data.version_document(from_version) END,
        CASE WHEN to_version IS NULL
            THEN game_rules_data.carry_forward(game_rules_data.draft_document())
            ELSE game_rules_data.version_document(to_version) END)
$$;
COMMENT ON FUNCTION game_rules.diff_rules IS
    'What changes from one version (by default the live one) to another (by default the draft, '
    'as it would be published).';

CREATE OR REPLACE FUNCTION game_rules_data.carry_edits(base jsonb, edited jsonb, target jsonb)
RETURNS jsonb
LANGUAGE c STABLE STRICT SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_carry_edits';
COMMENT ON FUNCTION game_rules_data.carry_edits IS
    'The target document, with the edits that turned base into edited.';

-- A draft left alone would bring a withdrawn change back with the next publish, and one that
-- was reset would lose its unpublished edits.  So it follows, and keeps them.
CREATE OR REPLACE FUNCTION game_rules_data.follow_last_version(base jsonb, draft jsonb, cause text)
RETURNS void LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    newest integer := game_rules_data.last_version();
    target jsonb := game_rules_data.version_document(newest);
    edited boolean := draft <> base;
    wanted jsonb := CASE WHEN edited THEN game_rules_data.carry_edits(base, draft, target) ELSE target END;
BEGIN
    PERFORM game_rules_data.update_draft(wanted);
    IF edited AND wanted <> target THEN
        RAISE NOTICE 'the draft has followed the %, and keeps its unpublished edits', cause
            USING HINT = format('game_rules.diff_rules(%s) lists them.', newest);
    END IF;
EXCEPTION WHEN SQLSTATE 'RG012' THEN
    RAISE WARNING 'the draft is left as it was, and publishing it would undo the %', cause
        USING DETAIL = format('With its unpublished edits, %s.', SQLERRM),
            HINT = format('Correct it with the help of game_rules.diff_rules(%s).', newest);
END
$$;
COMMENT ON FUNCTION game_rules_data.follow_last_version IS
    'Makes the draft the newest version that is not cancelled, with its edits since base.';

-- A version never changes, and later numbers take effect later.  So to change one that is pending,
-- the caller cancels it and all that follow, and then passes each to this in turn.
CREATE OR REPLACE FUNCTION game_rules_data.schedule_anew(version integer, document jsonb)
RETURNS void LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    old game_rules_data.rule_versions := game_rules_data.require_version(version);
    renewed integer := game_rules_data.add_version(document, old.note, old.effective_at, version, alone => true);
BEGIN
    RAISE NOTICE 'version %, due at %, is now version %', version, old.effective_at, renewed;
END
$$;
COMMENT ON FUNCTION game_rules_data.schedule_anew IS
    'Schedules a document with the note and the time of a cancelled version.';

CREATE OR REPLACE FUNCTION game_rules_data.require_no_new_loops(replaced text[]) RETURNS void
LANGUAGE sql STABLE AS $$
    SELECT game_rules_data.refuse_problems(ARRAY(
        SELECT game_rules_data.problem_line(sheet, row_key, column_name, problem)
        FROM game_rules_data.check_rules(game_rules_data.last_document(), game_rules_data.last_version(),
            game_rules_data.standing_checksums(), replaced)
        WHERE refuses), 'Nothing was published.')
$$;
COMMENT ON FUNCTION game_rules_data.require_no_new_loops IS
    'Refuses a loop across the live and the scheduled versions that those with these checksums did not have.';

-- Each later version makes its own edits again, now on rules that lack the cancelled ones.
-- One that comes out the same, as the end of an event does, keeps its number if it can.  It cannot
-- if it would now move an end that has passed by its time.
CREATE OR REPLACE FUNCTION game_rules_data.take_out_of_later(
    cancelled integer, moment timestamptz, replaced text[])
RETURNS void LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    base jsonb := game_rules_data.version_document(cancelled);
    rebuilt jsonb := game_rules_data.document_if_any((
        SELECT max(version) FROM game_rules_data.rule_versions
        WHERE version < cancelled AND cancelled_at IS NULL));
    later integer;
    own integer[];
    edited jsonb;
    previous jsonb;
    renewing boolean := false;
BEGIN
    FOREACH later IN ARRAY ARRAY(
        SELECT version FROM game_rules_data.rule_versions
        WHERE version > cancelled AND cancelled_at IS NULL ORDER BY version)
    LOOP
        edited := game_rules_data.version_document(later);

        -- After an earlier cancellation, the version before it may have the same edits.
        own := (game_rules_data.require_version(later)).edits;
        IF own IS NOT NULL THEN
            base := game_rules_data.carry_edits(
                game_rules_data.version_document(own[2]), game_rules_data.version_document(own[1]), edited);
        END IF;
        previous := rebuilt;
        rebuilt := game_rules_data.carry_edits(base, edited, previous);
        base := edited;
        IF NOT renewing AND (rebuilt <> edited OR EXISTS (SELECT FROM game_rules_data.end_problems(
            rebuilt, previous, (game_rules_data.require_version(later)).effective_at)))
        THEN
            renewing := true;
            UPDATE game_rules_data.rule_versions SET cancelled_at = moment, cancelled_by = session_user
            WHERE version >= later AND cancelled_at IS NULL;
        END IF;
        PERFORM game_rules_data.schedule_anew(later, rebuilt) WHERE renewing;
    END LOOP;
    PERFORM game_rules_data.require_no_new_loops(replaced) WHERE renewing;
EXCEPTION WHEN SQLSTATE 'RG012' THEN
    PERFORM game_rules_data.refuse('version_pending',
        'version %s{version}, due at %s{effective_at}, needs the changes of version %s: %s',
        'Nothing was cancelled. Cancel that version first.',
        later, (game_rules_data.require_version(later)).effective_at, cancelled, SQLERRM);
END
$$;
COMMENT ON FUNCTION game_rules_data.take_out_of_later IS
    'Takes the changes of a cancelled version out of the pending ones that follow it.';

CREATE OR REPLACE FUNCTION game_rules.cancel_rules(version integer) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    stored game_rules_data.rule_versions;
    moment timestamptz;
    newest integer;
    standing text[];
BEGIN
    PERFORM game_rules_data.lock_draft();
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    stored := game_rules_data.require_version(version);
    moment := game_rules_data.clock();
    IF stored.cancelled_at IS NOT NULL THEN
        PERFORM game_rules_data.refuse('already_cancelled', 'version %s{version} is already cancelled',
            'To schedule it again, repeat its edits in the draft and publish that.', version);
    ELSIF version <= game_rules_data.version_at(moment) THEN
        PERFORM game_rules_data.refuse('already_live', 'version %s{version} took effect at %s{effective_at}',
            'Undo it with game_rules.revert_rules().', version, stored.effective_at);
    END IF;

    newest := game_rules_data.last_version();
    standing := game_rules_data.standing_checksums();
    UPDATE game_rules_data.rule_versions v SET cancelled_at = moment, cancelled_by = session_user
    WHERE v.version = stored.version;
    PERFORM game_rules_data.take_out_of_later(version, moment, standing);

    -- The draft builds on the newest version, so it moves only when that one goes.  No player
    -- has held a key that this version added, so none is carried forward.
    IF newest <> game_rules_data.last_version() THEN
        PERFORM game_rules_data.follow_last_version(game_rules_data.version_document(newest),
            game_rules_data.carry_forward(game_rules_data.draft_document()), 'cancellation');
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules.cancel_rules IS
    'Withdraws a scheduled version before it takes effect, and takes its changes out of later ones. '
    'The draft follows, and keeps its unpublished edits.';

CREATE OR REPLACE FUNCTION game_rules.revert_rules(
    version integer, note text DEFAULT NULL, effective_at timestamptz DEFAULT @LEFT_OUT_TIME@)
RETURNS integer LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    newest integer;
    base jsonb;
    draft jsonb;
    published integer;
BEGIN
    PERFORM game_rules_data.lock_draft();
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    newest := game_rules_data.last_version();
    base := game_rules_data.version_document(newest);
    draft := game_rules_data.carry_forward(game_rules_data.draft_document());
    effective_at := game_rules_data.given(effective_at, 'effective_at');
    published := game_rules_data.add_version(
        game_rules_data.keep_ends(game_rules_data.version_document(version), base,
            coalesce(effective_at, game_rules_data.clock()), is_revert => true),
        coalesce(note, 'Revert to version ' || version), effective_at, newest);

    IF version < newest AND (game_rules_data.require_version(version)).cancelled_at IS NOT NULL THEN
        RAISE WARNING 'cancelled version % is older than version %, whose changes this undoes',
            version, newest
            USING HINT = format('game_rules.diff_rules(%s, %s) lists what changes. To keep both, '
                'repeat the cancelled edits on top of version %1$s instead.', newest, published);
    END IF;
    PERFORM game_rules_data.follow_last_version(base, draft, 'revert');
    RETURN published;
END
$$;
COMMENT ON FUNCTION game_rules.revert_rules IS
    'Publishes the rules of an earlier version anew, now or at a time to come, and returns the new '
    'number. The draft follows, and keeps its unpublished edits. If those would then break a '
    'constraint, the draft is left as it was, with a warning. A revert to a cancelled version '
    'undoes all that was published after it, and also warns.';

CALL game_rules_data.expose('designer', 'diff_rules', 'cancel_rules', 'revert_rules');
