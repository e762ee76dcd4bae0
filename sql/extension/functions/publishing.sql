-- Checking the draft and making it a version of the rules.
--
-- Functions that pass a document to queries ask for generic plans, since a custom plan holds
-- several copies of each of its parameters.

-- A pending version counts: whatever is published next comes after it.
CREATE OR REPLACE FUNCTION game_rules_data.last_version() RETURNS integer
LANGUAGE sql STABLE AS $$
    SELECT max(version) FROM game_rules_data.rule_versions WHERE cancelled_at IS NULL
$$;
COMMENT ON FUNCTION game_rules_data.last_version IS 'The newest version that is not cancelled.';

CREATE OR REPLACE FUNCTION game_rules_data.keep_retired(document jsonb, before jsonb) RETURNS jsonb
LANGUAGE c STABLE STRICT SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_keep_retired';
COMMENT ON FUNCTION game_rules_data.keep_retired IS
    'Adds to a document, as retired, the keys that it has dropped since an earlier one.';

CREATE OR REPLACE FUNCTION game_rules_data.last_document() RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT document FROM game_rules_data.rule_versions WHERE version = game_rules_data.last_version()
$$;
COMMENT ON FUNCTION game_rules_data.last_document IS 'The last version as it is stored, or NULL.';

CREATE OR REPLACE FUNCTION game_rules_data.carry_forward(document jsonb) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT coalesce(game_rules_data.keep_dropped(document, game_rules_data.last_document()), document)
$$;
COMMENT ON FUNCTION game_rules_data.carry_forward IS
    'Adds to a document, as retired, the keys that it has dropped since the last version.';

CREATE OR REPLACE FUNCTION game_rules_data.check_against(
    document jsonb, live jsonb, scheduled jsonb, meanwhile text[], replaced text[])
RETURNS TABLE (sheet text, row_key text, column_name text, problem text, refuses boolean)
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_check_against';
COMMENT ON FUNCTION game_rules_data.check_against IS
    'The problems of a document, which refuse a publish, and then its warnings. A problem of '
    'design that one of the other two documents has is a warning. Loops are also sought through '
    'the versions with the checksums in meanwhile, which may have taken the place of those in replaced.';

CREATE OR REPLACE FUNCTION game_rules_data.standing_checksums() RETURNS text[]
LANGUAGE sql STABLE AS $$
    SELECT ARRAY(SELECT DISTINCT checksum FROM game_rules_data.rule_versions
        WHERE version >= (SELECT game_rules_data.version_at(game_rules_data.clock())) AND cancelled_at IS NULL
        ORDER BY 1)
$$;
COMMENT ON FUNCTION game_rules_data.standing_checksums IS 'Those of the live version and the scheduled ones.';

-- A version that is scheduled anew builds on its cancelled self.  A hotfix, which is live by then,
-- excuses nothing in it.
CREATE OR REPLACE FUNCTION game_rules_data.check_rules(
    document jsonb, builds_on integer, meanwhile text[] DEFAULT '{}', replaced text[] DEFAULT '{}')
RETURNS TABLE (sheet text, row_key text, column_name text, problem text, refuses boolean)
LANGUAGE sql STABLE AS $$
    SELECT found.*
    FROM game_rules_data.version_at(game_rules_data.clock()) live, game_rules_data.check_against($1,
        (SELECT v.document FROM game_rules_data.rule_versions v WHERE v.version = live AND live <= builds_on),
        (SELECT v.document FROM game_rules_data.rule_versions v
            WHERE v.version = builds_on AND v.version <> live),
        meanwhile, replaced) found
$$;
COMMENT ON FUNCTION game_rules_data.check_rules IS
    'Checks a document against the live version and the one that it builds on.';

CREATE OR REPLACE FUNCTION game_rules_data.rule_problems(document jsonb)
RETURNS SETOF game_rules.rule_problem LANGUAGE sql STABLE AS $$
    SELECT sheet, row_key, column_name, problem
    FROM game_rules_data.check_rules(document, game_rules_data.last_version()) WHERE refuses
$$;
COMMENT ON FUNCTION game_rules_data.rule_problems IS 'What keeps a document from being the next version.';

CREATE OR REPLACE FUNCTION game_rules_data.replaced_keys(document jsonb, before jsonb)
RETURNS TABLE (sheet text, dropped text, added text)
LANGUAGE c STABLE STRICT AS 'MODULE_PATHNAME', 'gr_replaced_keys';
COMMENT ON FUNCTION game_rules_data.replaced_keys IS
    'Each key in play that a document drops from a sheet to which it adds one, and the first of those.';

-- A claim is kept by its row's track, level and lane.  A row has moved if it is the same but for its
-- level, or if its whole lane is gone and the track has a new one.  Rows without an amount may swap rewards.
CREATE OR REPLACE FUNCTION game_rules_data.moved_milestones(draft jsonb, before jsonb)
RETURNS TABLE (old_row jsonb, new_row jsonb) LANGUAGE sql STABLE STRICT AS $$
    WITH changed AS (
        SELECT r.before, r.after FROM game_rules_data.changed_rows($2, $1) r
        WHERE sheet = 'milestones' AND $2 @? '$.sheets.milestones[0]'),
    lanes AS (
        SELECT r -> 'track' AS track, min(side) AS side, (array_agg(r))[1] AS first
        FROM unnest(ARRAY[$2, $1]) WITH ORDINALITY d (document, side),
            jsonb_path_query(document, '$.sheets.milestones[*]') r
        WHERE EXISTS (TABLE changed) GROUP BY r -> 'track', r -> 'lane' HAVING min(side) = max(side))
    SELECT was.before, now.after
    FROM changed was JOIN (SELECT DISTINCT ON (after - 'level') after FROM changed) now
        ON was.before - 'level' = now.after - 'level'
    WHERE was.after IS NULL OR was.before ->> 'amount' IS NOT NULL
    UNION ALL
    SELECT DISTINCT ON (was.first) was.first, now.first FROM lanes was JOIN lanes now USING (track)
    WHERE was.side < now.side
$$;
COMMENT ON FUNCTION game_rules_data.moved_milestones IS
    'The milestones of a document that a draft has under another level or lane.';

-- What players hold and have done is kept by key, so a rename would strand the one and pay the
-- other again.  Nothing tells a rename from a replacement but the designer, who keeps the old row.
-- A shard cannot see the players of the others.
CREATE OR REPLACE FUNCTION game_rules_data.key_problems(draft jsonb, before jsonb)
RETURNS SETOF game_rules.rule_problem LANGUAGE sql STABLE AS $$
    SELECT * FROM (
        SELECT sheet, dropped, 'key', format('is gone, and "%s" is new. Keys cannot be renamed once '
            'there are players, so put this key back, and mark its row retired if it is to go', added)
        FROM game_rules_data.replaced_keys(draft, before)
        UNION ALL
        SELECT 'milestones', concat_ws(' ', old_row ->> 'track', old_row ->> 'level', old_row ->> 'lane'),
            CASE WHEN old_row -> 'lane' = new_row -> 'lane' THEN 'level' ELSE 'lane' END,
            format('has become level %s of lane "%s". Players'' claims are kept by level and lane, so put '
                'it back, and add new rows at unused levels or in a new track',
                new_row ->> 'level', new_row ->> 'lane')
        FROM game_rules_data.moved_milestones(draft, before)) problems
    WHERE EXISTS (SELECT FROM game_rules_data.characters) OR EXISTS (SELECT FROM game_rules_data.shard)
$$;
COMMENT ON FUNCTION game_rules_data.key_problems IS
    'The keys of a version that players may hold, and that a draft may have renamed.';

CREATE OR REPLACE FUNCTION game_rules.validate_rules() RETURNS SETOF game_rules.rule_problem
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT found.* FROM game_rules_data.draft_document() draft,
        game_rules_data.carry_forward(draft) document, LATERAL (
        SELECT * FROM game_rules_data.key_problems(draft, game_rules_data.last_document())
        UNION ALL
        SELECT * FROM game_rules_data.lasting_problems(document, game_rules_data.last_document(),
            (SELECT greatest(game_rules_data.clock(), max(effective_at)) FROM game_rules_data.rule_versions
                WHERE scheduled AND cancelled_at IS NULL))
        UNION ALL
        SELECT * FROM game_rules_data.rule_problems(document)) found
$$;
COMMENT ON FUNCTION game_rules.validate_rules IS
    'A row for each problem that would keep the draft from being published.';

CREATE OR REPLACE FUNCTION game_rules.rule_warnings() RETURNS SETOF game_rules.rule_problem
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT sheet, row_key, column_name, problem
    FROM game_rules_data.check_rules(game_rules_data.carry_forward(game_rules_data.draft_document()),
        game_rules_data.last_version())
    WHERE NOT refuses
$$;
COMMENT ON FUNCTION game_rules.rule_warnings IS
    'A row for each part of the draft that can be published, but is probably a mistake.';

CREATE OR REPLACE FUNCTION game_rules_data.problem_line(
    sheet text, row_key text, column_name text, problem text)
RETURNS text LANGUAGE sql STABLE AS $$
    SELECT concat_ws(', ', sheet, 'row ' || row_key, 'column ' || column_name) || ': ' || problem
$$;
COMMENT ON FUNCTION game_rules_data.problem_line IS 'A problem as a line of a message.';

CREATE OR REPLACE FUNCTION game_rules_data.require_valid(
    document jsonb, builds_on integer, meanwhile text[])
RETURNS void LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    problems text[];
    warnings text[];
    warning text;
BEGIN
    SELECT array_agg(line) FILTER (WHERE refuses), array_agg(line) FILTER (WHERE NOT refuses)
    INTO problems, warnings
    FROM game_rules_data.check_rules(document, builds_on, meanwhile),
        game_rules_data.problem_line(sheet, row_key, column_name, problem) line;

    PERFORM game_rules_data.refuse_problems(problems, 'Nothing was published. ' || CASE
        WHEN problems[1] LIKE '% across a change of rules: %'
        THEN 'Players could stock up for this change. Keep what they are paid on one side of it within what '
            'they pay on the other, or make it when it is due, without effective_at.'
        ELSE 'game_rules.validate_rules() lists the problems of the draft.' END);
    FOREACH warning IN ARRAY coalesce(warnings[:@MAX_LISTED_PROBLEMS@], '{}') LOOP
        RAISE WARNING '%', warning;
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.require_valid IS
    'Refuses a document that has problems, and raises its warnings.';

-- A draft that was made from an older version lacks the later keys, and has not dropped them.
CREATE OR REPLACE FUNCTION game_rules_data.require_keys_kept(draft jsonb, older jsonb DEFAULT NULL)
RETURNS void LANGUAGE sql STABLE AS $$
    SELECT game_rules_data.refuse_problems(ARRAY(
        SELECT game_rules_data.problem_line(sheet, row_key, column_name, problem)
        FROM game_rules_data.key_problems(draft, game_rules_data.last_document())
        WHERE older IS NULL
            OR (sheet, row_key) IN (SELECT sheet, row_key FROM game_rules_data.key_problems(draft, older))),
        'Nothing was published. To show players something else, change the row''s name.')
$$;
COMMENT ON FUNCTION game_rules_data.require_keys_kept IS
    'Refuses a draft that may have renamed a key of the last version, and of an older one if given.';

CREATE OR REPLACE FUNCTION game_rules_data.check_schedule(
    effective_at timestamptz, moment timestamptz)
RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    pending record;
BEGIN
    IF effective_at < moment OR NOT isfinite(effective_at) THEN
        PERFORM game_rules_data.refuse('not_in_future', 'effective_at must be a time to come, not %s{effective_at}',
            'Leave it out to publish at once.', effective_at);
    END IF;

    SELECT v.version, v.effective_at INTO pending FROM game_rules_data.rule_versions v
    WHERE v.version > game_rules_data.version_at(moment) AND v.cancelled_at IS NULL
        AND v.effective_at > coalesce(check_schedule.effective_at, moment)
    ORDER BY v.version LIMIT 1;
    IF FOUND THEN
        PERFORM game_rules_data.refuse('version_pending',
            'version %s{version} is due at %s{effective_at}, and would undo this one',
            'Publish after it. Or cancel it with game_rules.cancel_rules(), publish, '
            'and repeat its edits on top of the new rules.', pending.version, pending.effective_at);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_schedule IS
    'Refuses a version that is backdated, or that would come before a pending one.';

CREATE OR REPLACE FUNCTION game_rules_data.commit_before(
    version integer, effective_at timestamptz, cancels boolean)
RETURNS void LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'gr_commit_before';
COMMENT ON FUNCTION game_rules_data.commit_before IS
    'Fails this transaction unless it commits before a version that it schedules or cancels is due.';

CREATE OR REPLACE FUNCTION game_rules_data.document_parts(document jsonb)
RETURNS TABLE (sheet text, first_key text, content jsonb)
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_document_parts';
COMMENT ON FUNCTION game_rules_data.document_parts IS 'A valid document, cut up if it is large.';

-- A version plays the same without its parts, as one from before they existed does.  An old one
-- is needed only to pay for time that passed under it, and keeps just its core.
CREATE OR REPLACE FUNCTION game_rules_data.store_parts(digest text, document jsonb) RETURNS void
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    live integer := game_rules_data.version_at(game_rules_data.clock());
    old text;
BEGIN
    FOR old IN
        SELECT checksum FROM game_rules_data.rule_versions
        GROUP BY checksum HAVING max(version) <= live - @VERSIONS_IN_PARTS@
    LOOP
        DELETE FROM game_rules_data.rule_parts WHERE checksum = old AND sheet > '';
    END LOOP;

    PERFORM FROM game_rules_data.rule_parts WHERE checksum = digest AND sheet > '' LIMIT 1;
    IF NOT FOUND THEN
        INSERT INTO game_rules_data.rule_parts
        SELECT digest, sheet, convert_to(first_key, 'UTF8'), content
        FROM game_rules_data.document_parts(document)
        ON CONFLICT DO NOTHING;
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.store_parts IS
    'Stores the parts of a version, unless one with the same rules has them, and drops old ones.';

-- The checksum is that of the document's text, so pass one made by tidy_document().
--
-- With alone, loops are not sought across a scheduled change.  Versions that are scheduled anew are
-- searched together once, by require_no_new_loops().
CREATE OR REPLACE FUNCTION game_rules_data.add_version(
    document jsonb, note text, effective_at timestamptz, builds_on integer, alone boolean DEFAULT false)
RETURNS integer LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    moment timestamptz;
    digest text;
    first_moved timestamptz;
    own_edits integer[];
    published integer;
BEGIN
    PERFORM game_rules_data.require(note, 'note');
    PERFORM game_rules_data.check_quota(octet_length(note), @MAX_REASON_BYTES@, 'bytes in note');

    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    moment := game_rules_data.clock();
    PERFORM game_rules_data.check_schedule(effective_at, moment);

    document := game_rules_data.carry_forward(document);
    PERFORM game_rules_data.refuse_problems(ARRAY(
        SELECT game_rules_data.problem_line(sheet, row_key, column_name, problem)
        FROM game_rules_data.lasting_problems(document, game_rules_data.last_document(),
            coalesce(effective_at, moment))), 'Nothing was published.');
    PERFORM game_rules_data.require_valid(document, builds_on,
        CASE WHEN NOT alone AND effective_at > moment THEN game_rules_data.standing_checksums() ELSE '{}' END);
    SELECT min(least(old_end, new_end)) INTO first_moved
    FROM game_rules_data.moved_ends(document, game_rules_data.last_document());
    PERFORM game_rules_data.warn_of_foreign_objects();
    digest := game_rules_data.document_checksum(document);

    SELECT coalesce(max(version), 0) + 1 INTO published FROM game_rules_data.rule_versions;

    -- A version that is scheduled anew has the edits of its cancelled self.
    SELECT CASE WHEN cancelled_at IS NULL THEN ARRAY[builds_on, published] ELSE edits END INTO own_edits
    FROM game_rules_data.rule_versions WHERE version = builds_on;

    -- Under a snapshot that has missed a publish, ON CONFLICT raises 40001.
    INSERT INTO game_rules_data.rule_versions (version, effective_at, scheduled, published_at,
        published_by, note, checksum, document, pity_links, edits)
    VALUES (published, coalesce(add_version.effective_at, moment),
        coalesce(add_version.effective_at > moment, false), moment, session_user,
        add_version.note, digest, add_version.document,
        game_rules_data.pity_links(add_version.document), own_edits)
    ON CONFLICT DO NOTHING
    RETURNING version INTO STRICT published;
    PERFORM game_rules_data.store_parts(digest, document);
    IF effective_at > moment THEN
        PERFORM game_rules_data.commit_before(published, effective_at, cancels => false);
    ELSIF first_moved IS NOT NULL THEN
        PERFORM game_rules_data.commit_before(published, first_moved, cancels => false);
    END IF;
    RETURN published;
END
$$;
COMMENT ON FUNCTION game_rules_data.add_version IS 'Validates a document and makes it the next version.';

-- The caller has locked rule_versions.
CREATE OR REPLACE FUNCTION game_rules_data.publish(
    document jsonb, note text, effective_at timestamptz)
RETURNS integer LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    -- The keys of a pending version matter only to a version that can follow it.
    PERFORM game_rules_data.check_schedule(effective_at, game_rules_data.clock());
    PERFORM game_rules_data.require_keys_kept(document);
    RETURN game_rules_data.add_version(document, note, effective_at, game_rules_data.last_version());
END
$$;
COMMENT ON FUNCTION game_rules_data.publish IS 'Makes a draft the next version, if it keeps its keys.';

CREATE OR REPLACE FUNCTION game_rules.publish_rules(
    note text, effective_at timestamptz DEFAULT @LEFT_OUT_TIME@)
RETURNS integer LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    -- After init_empty() there is a secret, and no version yet.
    PERFORM game_rules_data.require_initialized() WHERE NOT EXISTS (SELECT FROM game_rules_data.secrets);

    -- Read the draft only after the publish ahead of this one has ended.
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    RETURN game_rules_data.publish(game_rules_data.draft_document(), note,
        game_rules_data.given(effective_at, 'effective_at'));
END
$$;
COMMENT ON FUNCTION game_rules.publish_rules IS
    'Makes the draft a new version of the rules, now or at a time to come, and returns its number. '
    'Publishes take turns. Above READ COMMITTED, one that has missed another fails with '
    'serialization_failure.';

CALL game_rules_data.expose('designer', 'validate_rules', 'rule_warnings', 'publish_rules');
