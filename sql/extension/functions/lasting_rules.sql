-- What one version of the rules settles for all that follow it.

-- The guard spares a game without deadlines or experiments from comparing its documents.
CREATE OR REPLACE FUNCTION game_rules_data.lasting_changes(document jsonb, before jsonb)
RETURNS TABLE (sheet text, old_row jsonb, new_row jsonb) LANGUAGE sql STABLE AS $$
    SELECT sheet, r.before, r.after FROM game_rules_data.changed_rows($2, $1) r
    WHERE sheet IN ('resources', 'item_templates', 'cohorts') AND EXISTS (
        SELECT FROM (VALUES ($1), ($2)) d (document) WHERE d.document @? '$.sheets ? (exists(@.cohorts[0])
            || @.resources[*].ends_at != null || @.item_templates[*].ends_at != null)')
$$;
COMMENT ON FUNCTION game_rules_data.lasting_changes IS
    'The resources, templates and cohorts that differ between two documents.';

CREATE OR REPLACE FUNCTION game_rules_data.moved_ends(document jsonb, before jsonb)
RETURNS TABLE (sheet text, old_row jsonb, new_row jsonb, old_end timestamptz, new_end timestamptz)
LANGUAGE sql STABLE AS $$
    SELECT * FROM (
        SELECT *, (old_row ->> 'ends_at')::timestamptz AS old_end, (new_row ->> 'ends_at')::timestamptz AS new_end
        FROM game_rules_data.lasting_changes($1, $2) WHERE old_row IS NOT NULL AND new_row IS NOT NULL) ends
    WHERE old_end IS DISTINCT FROM new_end
$$;
COMMENT ON FUNCTION game_rules_data.moved_ends IS
    'The rows of an earlier document whose ends_at a later one sets, moves or clears.';

-- The version that a revert returns to may also have an end that was put off before it came.
CREATE OR REPLACE FUNCTION game_rules_data.keep_ends(
    document jsonb, before jsonb, at timestamptz, is_revert boolean)
RETURNS jsonb LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    kept record;
BEGIN
    FOR kept IN
        SELECT sheet, jsonb_agg(new_row) AS base, min(new_row ->> 'key') AS first, count(*) AS rows,
            jsonb_agg(new_row || jsonb_build_object('ends_at', old_row -> 'ends_at')) AS edited
        FROM game_rules_data.moved_ends(document, before)
        WHERE old_end <= at OR is_revert AND new_end <= at GROUP BY sheet
    LOOP
        document := game_rules_data.carry_edits(
            jsonb_set(document, ARRAY['sheets'], jsonb_build_object(kept.sheet, kept.base)),
            jsonb_set(document, ARRAY['sheets'], jsonb_build_object(kept.sheet, kept.edited)), document);
        RAISE NOTICE 'ends_at stays as it is in % of the rows of %, such as "%"', kept.rows, kept.sheet, kept.first
            USING DETAIL = 'An end cannot be changed once it has passed, or be put in the past.';
    END LOOP;
    RETURN document;
END
$$;
COMMENT ON FUNCTION game_rules_data.keep_ends IS
    'A document with the ends of an earlier one, where it is too late to change them.';

CREATE OR REPLACE FUNCTION game_rules_data.end_problems(document jsonb, before jsonb, at timestamptz)
RETURNS SETOF game_rules.rule_problem LANGUAGE sql STABLE AS $$
    SELECT sheet, new_row ->> 'key', 'ends_at', CASE WHEN old_end <= at
        THEN format('cannot change, as it has passed when these rules take effect: put back %s, '
            'and use a new key for a new event', old_row ->> 'ends_at')
        ELSE 'must be later than the moment at which these rules take effect' END
    FROM game_rules_data.moved_ends($1, $2) WHERE least(old_end, new_end) <= at
$$;
COMMENT ON FUNCTION game_rules_data.end_problems IS
    'The ends that would bring back what is gone, or take what players held until now.';

CREATE OR REPLACE FUNCTION game_rules_data.experiment_problems(document jsonb, before jsonb)
RETURNS SETOF game_rules.rule_problem LANGUAGE sql STABLE AS $$
    SELECT sheet, new_row ->> 'key', CASE WHEN old_row -> 'experiment' = new_row -> 'experiment'
            THEN 'weight' ELSE 'experiment' END,
        format('would move players between the cohorts of %s, which is published: retire that '
            'experiment, and add another', coalesce(old_row, new_row) ->> 'experiment')
    FROM game_rules_data.lasting_changes($1, $2)
    WHERE sheet = 'cohorts' AND (old_row - 'retired' <> new_row - 'retired' OR old_row IS NULL
        AND new_row -> 'experiment' IN (SELECT jsonb_path_query($2, '$.sheets.cohorts[*].experiment')))
$$;
COMMENT ON FUNCTION game_rules_data.experiment_problems IS
    'The cohorts that would change a published experiment.';

-- For the time that a player was away, conditions are read from the wallet as it was stored.  That
-- lacks what time has brought since, also under earlier versions.
CREATE OR REPLACE FUNCTION game_rules_data.timed_condition_problems(document jsonb, at timestamptz)
RETURNS SETOF game_rules.rule_problem LANGUAGE sql STABLE AS $$
    WITH own AS MATERIALIZED (
        SELECT game_rules_data.timing_of($1, at) AS timing
        WHERE $1 @? '$.sheets.modifiers[*] ? (exists(@.requires.*) || exists(@.requires_below.*))'),
    timings AS (
        SELECT timing FROM own
        UNION ALL
        SELECT v.timing FROM own, game_rules_data.rule_versions v WHERE v.cancelled_at IS NULL),
    brought (key) AS (
        SELECT jsonb_path_query(timing, '$.refills[*].key') #>> '{}' FROM timings
        UNION
        SELECT timing ->> 'currency' FROM timings WHERE timing ->> 'rates' IS NOT NULL
        UNION
        SELECT jsonb_path_query($1, '$.sheets.resources[*] ? (@.counts like_regex "metric/gold_earned").key') #>> '{}'
        WHERE EXISTS (SELECT FROM timings WHERE timing ->> 'rates' IS NOT NULL))
    SELECT 'modifiers', modifier ->> 'key', side, format('cannot depend on %s, which time brings or '
        'once brought, since this row changes what time brings', brought.key)
    FROM own, jsonb_array_elements(timing -> 'modifiers') modifier,
        unnest('{requires, requires_below}'::text[]) side, jsonb_object_keys(nullif(modifier -> side, 'null')) name
    JOIN brought ON brought.key = regexp_replace(name, '^(resource|level)/', '')
    ORDER BY 2, 3, 4
$$;
COMMENT ON FUNCTION game_rules_data.timed_condition_problems IS
    'The modifiers of energy, income and slots under which waiting would not equal acting.';

CREATE OR REPLACE FUNCTION game_rules_data.lasting_problems(document jsonb, before jsonb, at timestamptz)
RETURNS SETOF game_rules.rule_problem LANGUAGE sql STABLE AS $$
    SELECT * FROM game_rules_data.end_problems($1, $2, at)
    UNION ALL
    SELECT * FROM game_rules_data.experiment_problems($1, $2)
    UNION ALL
    SELECT * FROM game_rules_data.timed_condition_problems($1, at)
$$;
COMMENT ON FUNCTION game_rules_data.lasting_problems IS
    'What earlier versions forbid of a document that follows them, and takes effect at that time.';

-- A job rolls its table when it is collected, so one that is paid for still needs the entries.
CREATE OR REPLACE FUNCTION game_rules_data.keep_dropped(document jsonb, before jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE STRICT SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    entries jsonb;
BEGIN
    document := game_rules_data.keep_retired(document, before);
    IF NOT (before @? '$.sheets.custom_actions[*] ? (@.queue != null && @.loot_table != null)'
        AND document @? '$.sheets.loot_tables[*] ? (@.retired == true)')
    THEN
        RETURN document;
    END IF;

    WITH RECURSIVE earlier AS (SELECT jsonb_path_query(before, '$.sheets.loot_entries[*]') AS entry),
    rolled (key) AS (
        SELECT jsonb_path_query(before, '$.sheets.custom_actions[*] ? (@.queue != null).loot_table')
        UNION
        SELECT entry -> 'nested_table' FROM rolled JOIN earlier ON entry -> 'loot_table' = key)
    SELECT jsonb_agg(entry) INTO entries FROM earlier WHERE entry -> 'loot_table' IN (
        TABLE rolled
        INTERSECT SELECT jsonb_path_query(document, '$.sheets.loot_tables[*] ? (@.retired == true).key')
        EXCEPT SELECT jsonb_path_query(document, '$.sheets.loot_entries[*].loot_table'));
    RETURN CASE WHEN entries IS NULL THEN document
        ELSE game_rules_data.carry_edits(jsonb_set(document, '{sheets}', '{}'),
            jsonb_set(document, '{sheets}', jsonb_build_object('loot_entries', entries)), document) END;
END
$$;
COMMENT ON FUNCTION game_rules_data.keep_dropped IS
    'As keep_retired(), but a retired loot table that jobs roll also keeps its entries.';
