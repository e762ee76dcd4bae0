-- Checking the draft and making it a version of the rules.
--
-- Functions that pass a document to queries ask for generic plans, since a custom plan holds
-- several copies of each of its parameters.

CREATE OR REPLACE FUNCTION game_rules_data.rule_problems(document jsonb)
RETURNS SETOF game_rules.rule_problem
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_rule_problems';
COMMENT ON FUNCTION game_rules_data.rule_problems IS 'All that is wrong with a rules document.';

CREATE OR REPLACE FUNCTION game_rules_data.rule_findings(document jsonb)
RETURNS TABLE (sheet text, row_key text, column_name text, problem text, refuses boolean)
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_rule_findings';
COMMENT ON FUNCTION game_rules_data.rule_findings IS
    'The problems of a rules document, which refuse a publish, and then its warnings.';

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
    SELECT coalesce(game_rules_data.keep_retired(document, game_rules_data.last_document()), document)
$$;
COMMENT ON FUNCTION game_rules_data.carry_forward IS
    'Adds to a document, as retired, the keys that it has dropped since the last version.';

CREATE OR REPLACE FUNCTION game_rules.validate_rules() RETURNS SETOF game_rules.rule_problem
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.rule_problems(
        game_rules_data.carry_forward(game_rules_data.draft_document()))
$$;
COMMENT ON FUNCTION game_rules.validate_rules IS
    'A row for each problem that would keep the draft from being published.';

-- What a player has claimed or bought is kept by key, so under another key it is to be had again.
-- A daily challenge is not, since the first claim of a day fixes that day's challenges.
CREATE OR REPLACE FUNCTION game_rules_data.renamed_rows(document jsonb, earlier jsonb)
RETURNS SETOF game_rules.rule_problem
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    sheet text;
    harm text;
    rows jsonb;
BEGIN
    FOR sheet, harm IN VALUES
        ('achievements', 'those who have claimed that can claim this too'),
        ('adventurers', 'those who have hired that keep them, and hire this from its first price'),
        ('bosses', 'those who have beaten that can win this reward too'),
        ('custom_actions', 'the uses of that do not count against the limit or cooldown of this'),
        ('upgrades', 'those who own that can buy this too, and the effects stack')
    LOOP
        rows := document #> ARRAY['sheets', sheet];
        CONTINUE WHEN NOT rows @> '[{"retired": true}]';
        RETURN QUERY
        WITH moved AS (
            SELECT r ->> 'key' AS key, b IS NULL AS came, likeness
            FROM jsonb_array_elements(earlier #> ARRAY['sheets', sheet]) b
            FULL JOIN jsonb_array_elements(rows) a ON a -> 'key' = b -> 'key',
                coalesce(b, a) r,
                unnest(ARRAY[
                    CASE WHEN r ->> 'name' IS NOT NULL
                        THEN jsonb_build_array(r -> 'mode', r -> 'name', r -> 'starts_at') END,
                    r - '{key, name, lore, position}'::text[]]) likeness
            WHERE r -> 'retired' = 'false' AND (b IS NULL OR a -> 'retired' = 'true')
                AND (sheet <> 'custom_actions' OR r @? '$ ? (@.max_uses > 0 || @.cooldown_seconds > 0)'))
        SELECT sheet, came.key, 'key',
            format('looks like %s renamed, so %s', min(gone.key COLLATE "C"), harm)
        FROM moved came JOIN moved gone USING (likeness)
        WHERE came.came AND NOT gone.came
        GROUP BY came.key ORDER BY came.key COLLATE "C";
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.renamed_rows IS
    'The rows that a document adds while it retires their like, and that players could have twice.';

CREATE OR REPLACE FUNCTION game_rules_data.findings(document jsonb)
RETURNS TABLE (sheet text, row_key text, column_name text, problem text, refuses boolean)
LANGUAGE sql STABLE AS $$
    SELECT * FROM game_rules_data.rule_findings(document)
    UNION ALL
    SELECT *, false FROM game_rules_data.renamed_rows(document, game_rules_data.last_document())
$$;
COMMENT ON FUNCTION game_rules_data.findings IS
    'What rule_findings() returns, and the warnings that come of following the last version.';

CREATE OR REPLACE FUNCTION game_rules.rule_warnings() RETURNS SETOF game_rules.rule_problem
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT sheet, row_key, column_name, problem
    FROM game_rules_data.findings(game_rules_data.carry_forward(game_rules_data.draft_document()))
    WHERE NOT refuses
$$;
COMMENT ON FUNCTION game_rules.rule_warnings IS
    'A row for each part of the draft that can be published, but is probably a mistake.';

CREATE OR REPLACE FUNCTION game_rules_data.check_document(document jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    problems text[];
    warnings text[];
    warning text;
BEGIN
    SELECT array_agg(line) FILTER (WHERE f.refuses), array_agg(line) FILTER (WHERE NOT f.refuses)
    INTO problems, warnings
    FROM game_rules_data.findings(document) f, format('%s: %s',
        concat_ws(', ', f.sheet, 'row ' || f.row_key, 'column ' || f.column_name), f.problem) line;

    PERFORM game_rules_data.refuse_problems(problems,
        'Nothing was published. game_rules.validate_rules() lists the problems of the draft.');
    FOREACH warning IN ARRAY coalesce(warnings[:@MAX_LISTED_PROBLEMS@], '{}') LOOP
        RAISE WARNING '%', warning;
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_document IS
    'Refuses a document that has problems, and raises its warnings.';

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
CREATE OR REPLACE FUNCTION game_rules_data.publish(
    document jsonb, note text, effective_at timestamptz)
RETURNS integer LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    moment timestamptz;
    digest text;
    published integer;
BEGIN
    PERFORM game_rules_data.require(note, 'note');
    PERFORM game_rules_data.check_quota(octet_length(note), @MAX_REASON_BYTES@, 'bytes in note');

    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    moment := game_rules_data.clock();
    PERFORM game_rules_data.check_schedule(effective_at, moment);

    document := game_rules_data.carry_forward(document);
    PERFORM game_rules_data.check_document(document);
    PERFORM game_rules_data.warn_of_foreign_objects();
    digest := game_rules_data.document_checksum(document);

    -- Under a snapshot that has missed a publish, ON CONFLICT raises 40001.
    INSERT INTO game_rules_data.rule_versions (
        version, effective_at, scheduled, published_at, published_by, note, checksum, document)
    SELECT coalesce(max(v.version), 0) + 1, coalesce(publish.effective_at, moment),
        coalesce(publish.effective_at > moment, false), moment, session_user, publish.note,
        digest, publish.document
    FROM game_rules_data.rule_versions v
    ON CONFLICT DO NOTHING
    RETURNING version INTO STRICT published;
    PERFORM game_rules_data.store_parts(digest, document);
    IF effective_at > moment THEN
        PERFORM game_rules_data.commit_before(published, effective_at, cancels => false);
    END IF;
    RETURN published;
END
$$;
COMMENT ON FUNCTION game_rules_data.publish IS 'Validates a document and makes it the next version.';

CREATE OR REPLACE FUNCTION game_rules.publish_rules(note text, effective_at timestamptz DEFAULT NULL)
RETURNS integer LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    -- After init_empty() there is a secret, and no version yet.
    PERFORM game_rules_data.require_initialized() WHERE NOT EXISTS (SELECT FROM game_rules_data.secrets);

    -- Read the draft only after the publish ahead of this one has ended.
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    RETURN game_rules_data.publish(game_rules_data.draft_document(), note, effective_at);
END
$$;
COMMENT ON FUNCTION game_rules.publish_rules IS
    'Makes the draft a new version of the rules, now or at a time to come, and returns its number.';

CALL game_rules_data.expose('designer', 'validate_rules', 'rule_warnings', 'publish_rules');
