-- What the journal's rolls came to, beside the published odds.
--
-- Each observe_ function counts one kind of odds over a span of time.  Its rows may repeat an
-- outcome and chance, as one does for each version; observed_odds() adds them up.  Those of
-- ladders and of loot have files of their own.

CREATE OR REPLACE FUNCTION game_rules_data.normal_score(confidence double precision)
RETURNS double precision LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_normal_score';
COMMENT ON FUNCTION game_rules_data.normal_score IS
    'The half-width of a normal confidence interval in standard deviations: 1.96 for 0.95.';

-- An entry names its item only by id, and ids are reused.  The template and rarity are those of
-- the next entry in which that id changes hands or ends, or else of the item as it is held now.
-- Looking back instead would fail on a pruned journal.
CREATE OR REPLACE FUNCTION game_rules_data.item_entries(
    actions text[], since timestamptz, until timestamptz)
RETURNS TABLE (rules_version integer, template text, rarity text, body bytea)
LANGUAGE sql STABLE AS $$
    WITH events AS (
        SELECT j.character_id, j.mode, j.item_id, j.seq, j.rules_version, j.body,
            NULL AS template, NULL AS rarity
        FROM game_rules_data.entries j
        WHERE j.action = ANY (actions) AND j.recorded_at >= since AND j.recorded_at < until
        UNION ALL
        SELECT j.character_id, j.mode, i ->> 'item_id', j.seq, NULL, NULL,
            i #>> '{before, template}', i #>> '{before, rarity}'
        FROM game_rules.journal j, jsonb_array_elements(j.items) i
        WHERE j.recorded_at >= since AND i -> 'before' ? 'template'
        UNION ALL
        SELECT character_id, mode, item_id, NULL, NULL, NULL, template, rarity
        FROM game_rules_data.items
    ), stays AS (
        SELECT *, count(template) OVER (PARTITION BY character_id, mode, item_id
            ORDER BY seq DESC NULLS FIRST, template NULLS LAST) AS stay
        FROM events
    ), known AS (
        SELECT rules_version, min(template) OVER stay, min(rarity) OVER stay, body FROM stays
        WINDOW stay AS (PARTITION BY character_id, mode, item_id, stay)
    )
    SELECT * FROM known WHERE body IS NOT NULL
$$;
COMMENT ON FUNCTION game_rules_data.item_entries IS
    'Each entry of these actions, with the kind of item that it was for.';

-- A reforge of an item with another number of properties than its rarity's has other odds.
CREATE OR REPLACE FUNCTION game_rules_data.observe_reforging(since timestamptz, until timestamptz)
RETURNS SETOF game_rules_data.odds_count LANGUAGE sql STABLE AS $$
    WITH entries AS (
        SELECT * FROM game_rules_data.item_entries('{reforge_item}', since, until)
    ), pools AS (
        SELECT v.version AS rules_version, t ->> 'key' AS template, t ->> 'property_pool' AS pool
        FROM game_rules_data.rule_versions v,
            jsonb_path_query(v.document, '$.sheets.item_templates[*] ? (exists(@.property_pool))') t
        WHERE v.version IN (SELECT rules_version FROM entries)
    ), reforges AS (
        SELECT rules_version, concat_ws('/', pool, rarity) AS subject, ARRAY(
            SELECT picked FROM game_rules_data.entry_rolls(body)
            WHERE purpose = 'reforge' AND picked IS NOT NULL) AS picks
        FROM entries LEFT JOIN pools USING (rules_version, template)
    ), trials AS (
        SELECT rules_version, subject, cardinality(picks) AS rolls, count(*)
        FROM reforges GROUP BY 1, 2, 3
    ), hits AS (
        SELECT rules_version, subject, cardinality(picks) AS rolls, outcome, count(*)
        FROM reforges, unnest(picks) outcome GROUP BY 1, 2, 3, 4
    )
    SELECT o.kind, subject, NULL::integer, outcome, o.effective_chance, trials.count,
        coalesce(hits.count, 0)
    FROM game_rules_data.odds_of_versions(ARRAY(SELECT rules_version FROM trials)) o
    JOIN trials USING (rules_version, subject, rolls)
    LEFT JOIN hits USING (rules_version, subject, rolls, outcome)
    WHERE o.kind = 'reforge'
$$;
COMMENT ON FUNCTION game_rules_data.observe_reforging IS 'Reforges, and those that gave a property.';

CREATE OR REPLACE FUNCTION game_rules_data.observe_quests(since timestamptz, until timestamptz)
RETURNS SETOF game_rules_data.odds_count LANGUAGE sql STABLE AS $$
    SELECT 'quest', r.subject_key, NULL::integer, 'succeeded', r.chance, count(*),
        count(*) FILTER (WHERE r.success)
    FROM game_rules_data.journal j, game_rules_data.entry_rolls(j.body) r
    WHERE j.action = 'finish_quest' AND j.recorded_at >= since AND j.recorded_at < until
        AND r.subject_kind = 'quest'
    GROUP BY r.subject_key, r.chance
$$;
COMMENT ON FUNCTION game_rules_data.observe_quests IS 'Quests finished, and those that succeeded.';

-- Wilson's interval holds up for rare outcomes and few trials.
CREATE OR REPLACE FUNCTION game_rules_data.wilson_interval(
    k numeric, n numeric, z numeric, OUT low numeric, OUT high numeric)
LANGUAGE sql IMMUTABLE AS $$
    SELECT trim_scale(round((centre - spread) / (n + z * z), 12)),
        trim_scale(round((centre + spread) / (n + z * z), 12))
    FROM (SELECT k + z * z / 2, z * sqrt(k * (n - k) / n + z * z / 4)) w (centre, spread)
$$;
COMMENT ON FUNCTION game_rules_data.wilson_interval IS
    'The confidence interval of k hits in n trials, z standard deviations to each side.';

CREATE OR REPLACE FUNCTION game_rules.observed_odds(
    since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL, confidence numeric DEFAULT NULL)
RETURNS SETOF game_rules.observation
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    z numeric;
BEGIN
    PERFORM game_rules_data.require_initialized();
    IF confidence <= 0 OR confidence >= 1 THEN
        PERFORM game_rules_data.refuse('invalid_argument', '%s{argument} must be between 0 and 1, not %s',
            'Write %s as 0.95.', 'confidence', left(confidence::text, @MAX_ID_BYTES@), '95%');
    END IF;
    z := game_rules_data.normal_score(round(coalesce(confidence, 0.95), 15));
    since := coalesce(since, '-infinity');
    until := coalesce(until, 'infinity');

    RETURN QUERY
    SELECT kind, subject, level, outcome, trim_scale(published), n::bigint, k::bigint,
        trim_scale(round(k / n, 12)), low, high, round(published, 12) BETWEEN low AND high
    FROM (
        SELECT kind, subject, level, outcome, published, sum(trials) AS n, sum(hits) AS k
        FROM (
            SELECT * FROM game_rules_data.observe_enhancing(since, until)
            UNION ALL SELECT * FROM game_rules_data.observe_reforging(since, until)
            UNION ALL SELECT * FROM game_rules_data.observe_loot(since, until)
            UNION ALL SELECT * FROM game_rules_data.observe_quests(since, until)) counted
        GROUP BY 1, 2, 3, 4, 5) totals,
        game_rules_data.wilson_interval(k, n, z)
    ORDER BY kind, subject COLLATE "C", level, outcome COLLATE "C", published;
END
$$;
COMMENT ON FUNCTION game_rules.observed_odds IS
    'How often each outcome came between two times, beside its published chance, with a '
    'confidence interval (95% by default). It names no player.';

CALL game_rules_data.expose('designer', 'observed_odds');
