-- Publishing ahead of versions that are scheduled.
--
-- Those are cancelled, and scheduled anew behind the fix, each with the fix in it.

CREATE OR REPLACE FUNCTION game_rules_data.hotfix_conflicts(
    live jsonb, fixed jsonb, pending integer[])
RETURNS text[] LANGUAGE sql STABLE AS $$
    SELECT ARRAY(
        SELECT game_rules_data.problem_line(sheet, row_key, column_name,
            format('scheduled version %s changes it too', min(version)))
        FROM (
            SELECT f.sheet, f.row_key, coalesce(f.column_name, s.column_name) AS column_name, s.version
            FROM game_rules_data.diff_documents(live, fixed) f
            JOIN (
                SELECT * FROM unnest(pending) version, game_rules_data.diff_documents(
                    live, game_rules_data.version_document(version))) s
            ON (f.sheet, coalesce(f.row_key, '')) = (s.sheet, coalesce(s.row_key, ''))
                AND coalesce(f.column_name = s.column_name, true)) shared
        GROUP BY sheet, row_key, column_name
        ORDER BY sheet COLLATE "C", row_key COLLATE "C", column_name COLLATE "C")
$$;
COMMENT ON FUNCTION game_rules_data.hotfix_conflicts IS
    'The cells and rows of the live rules that both a fix and a pending version change.';

CREATE OR REPLACE FUNCTION game_rules.publish_hotfix(note text) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    moment timestamptz;
    current integer;
    pending integer[];
    standing text[];
    live jsonb;
    draft jsonb;
    edited jsonb;
    fixed jsonb;
    published integer;
    event integer;
BEGIN
    PERFORM game_rules_data.require(note, 'note');
    PERFORM game_rules_data.lock_draft();
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    moment := game_rules_data.clock();
    current := game_rules_data.version_at(moment);
    pending := ARRAY(
        SELECT version FROM game_rules_data.rule_versions
        WHERE version > current AND cancelled_at IS NULL ORDER BY version);
    IF current = 0 THEN
        RETURN game_rules.publish_rules(note);
    END IF;

    -- The draft may build on the newest version or, after a reset or an import, on the live one.
    -- Either way, the fix is where it differs from both.
    live := game_rules_data.version_document(current);
    draft := game_rules_data.draft_document();
    edited := game_rules_data.keep_dropped(game_rules_data.carry_edits(
        game_rules_data.version_document(game_rules_data.last_version()),
        game_rules_data.keep_dropped(draft, live), live), live);
    fixed := game_rules_data.keep_ends(edited, live, moment, is_revert => false);

    IF fixed = live THEN
        RAISE WARNING 'nothing was published: all that the draft has is live or scheduled'
            USING HINT = 'To bring a scheduled change forward, cancel its version with '
                'game_rules.cancel_rules(), and make the change again.';
        RETURN current;
    END IF;
    PERFORM game_rules_data.require_keys_kept(draft, live);
    PERFORM game_rules_data.refuse_problems(game_rules_data.hotfix_conflicts(live, fixed, pending),
        'Nothing was published. Leave these out of the fix, or cancel the scheduled version.');

    standing := game_rules_data.standing_checksums();
    UPDATE game_rules_data.rule_versions SET cancelled_at = moment, cancelled_by = session_user
    WHERE version = ANY (pending);
    published := game_rules_data.add_version(fixed, note, NULL, current);

    FOREACH event IN ARRAY pending LOOP
        BEGIN
            PERFORM game_rules_data.schedule_anew(event,
                game_rules_data.carry_edits(live, fixed, game_rules_data.version_document(event)));
            PERFORM game_rules_data.require_no_new_loops(standing) WHERE event = pending[cardinality(pending)];
        EXCEPTION WHEN SQLSTATE 'RG012' THEN
            PERFORM game_rules_data.refuse('hotfix_conflict',
                'the fix cannot be carried into scheduled version %s{version}: %s',
                'Nothing was published. Change the fix, or cancel that version.', event, SQLERRM);
        END;
    END LOOP;

    IF pending <> '{}' OR fixed <> edited THEN
        PERFORM game_rules_data.follow_last_version(draft, draft, 'hotfix');
    END IF;
    RETURN published;
END
$$;
COMMENT ON FUNCTION game_rules.publish_hotfix IS
    'Publishes the draft''s changes now, ahead of the scheduled versions, and schedules those anew '
    'with the changes in them. Returns the number of the version that is live. The changes are '
    'whatever differs from both the live version and the newest, so the draft may build on either. '
    'Afterwards it equals the newest.';

-- A repeat, which comes when a router could not reach every shard, finds nothing to publish.
CREATE OR REPLACE FUNCTION game_rules_data.hotfix_once(author text, note text) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    newest integer;
    standing integer[];
    live integer;
BEGIN
    SELECT * INTO newest, standing FROM game_rules_data.lock_versions();
    live := game_rules.publish_hotfix(note);
    PERFORM game_rules_data.name_author(author, newest, standing);
    RETURN live;
END
$$;
COMMENT ON FUNCTION game_rules_data.hotfix_once IS
    'Publishes a hotfix on shard 0, in the name of the role that called the router.';

CALL game_rules_data.expose('designer', 'publish_hotfix');
CALL game_rules_data.expose('router', 'hotfix_once');
