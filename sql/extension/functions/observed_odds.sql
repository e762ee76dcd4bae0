-- What the rolls came to, beside the published odds.
--
-- Each observe_ function counts one kind of odds over a span of time.  Its rows may repeat an
-- outcome and chance, as one does for each version; observed_odds() adds them up.  Those of
-- ladders and of loot have files of their own.

CREATE OR REPLACE FUNCTION game_rules_data.normal_score(confidence double precision)
RETURNS double precision LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_normal_score';
COMMENT ON FUNCTION game_rules_data.normal_score IS
    'The half-width of a normal confidence interval in standard deviations: 1.96 for 0.95.';

CREATE OR REPLACE FUNCTION game_rules_data.cuts_day(moment timestamptz) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$ SELECT moment AT TIME ZONE 'UTC' > game_rules_data.utc_day(moment) $$;
COMMENT ON FUNCTION game_rules_data.cuts_day IS 'Whether a time is finite, and other than midnight UTC.';

-- A period has the totals of the days that begin in it.  The journal then adds the rolls from "since" to
-- the next midnight, and takes away those from "until" on.  So a roll whose entry is gone counts at its
-- day's start, and adjacent periods add up.
CREATE OR REPLACE FUNCTION game_rules_data.rolls_between(since timestamptz, until timestamptz, wanted text)
RETURNS SETOF game_rules_data.figure LANGUAGE plpgsql STABLE AS $$
DECLARE
    first_day date := game_rules_data.utc_day(since) + game_rules_data.cuts_day(since)::integer;
    last_day date := game_rules_data.utc_day(greatest(until, '0001-01-01+00'))
        - (NOT game_rules_data.cuts_day(until))::integer;
BEGIN
    IF game_rules_data.cuts_day(since) THEN
        RETURN QUERY SELECT * FROM game_rules_data.figures_of(
            game_rules_data.spans_between(since, least(until, game_rules_data.utc_midnight(first_day)), true), wanted);
    END IF;
    IF first_day <= last_day THEN
        RETURN QUERY SELECT * FROM game_rules_data.totals_between(first_day, last_day, wanted)
        UNION ALL
        SELECT character_id, day, measure, mode, key, action, subject, experiment, cohort, detail, -plus, -minus
        FROM game_rules_data.figures_of(
            game_rules_data.spans_between(until, game_rules_data.utc_midnight(last_day, 1), true), wanted);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.rolls_between IS
    'One measure of rolls between two times, for the caller to add up.';

-- A reforge of an item with another number of properties than its rarity's has other odds.  Each
-- reforge has a figure without a key, and one for each property.
CREATE OR REPLACE FUNCTION game_rules_data.observe_reforging(since timestamptz, until timestamptz)
RETURNS SETOF game_rules_data.odds_count LANGUAGE sql STABLE AS $$
    WITH hits AS MATERIALIZED (
        SELECT rules_version, subject COLLATE "default", rolls, key COLLATE "default" AS outcome,
            sum(plus)::bigint AS count
        FROM game_rules_data.rolls_between(since, until, 'reforge_roll'),
            jsonb_to_record(detail) d (rules_version integer, rolls integer)
        GROUP BY 1, 2, 3, 4
    ), trials AS (
        SELECT rules_version, subject, rolls, count FROM hits WHERE outcome IS NULL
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
    SELECT 'quest', subject, NULL::integer, 'succeeded', (detail -> 'chance')::numeric,
        (plus + minus)::bigint, plus::bigint
    FROM game_rules_data.rolls_between(since, until, 'quest_roll')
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
    cut date;
BEGIN
    PERFORM game_rules_data.require_initialized();
    IF confidence <= 0 OR confidence >= 1 THEN
        PERFORM game_rules_data.refuse('invalid_argument', '%s{argument} must be between 0 and 1, not %s',
            'Write %s as 0.95.', 'confidence', left(confidence::text, @MAX_ID_BYTES@), '95%');
    END IF;
    z := game_rules_data.normal_score(round(coalesce(confidence, 0.95), 15));
    since := coalesce(since, '-infinity');
    until := coalesce(until, 'infinity');

    FOR cut IN
        SELECT DISTINCT d.day FROM unnest(ARRAY[since, until]) bound, game_rules_data.utc_day(bound) d (day)
        WHERE game_rules_data.cuts_day(bound) AND (d.day IN (TABLE game_rules_data.unrecorded_days) OR EXISTS (
            SELECT FROM game_rules_data.daily_totals t WHERE t.measure IN ('pruned', 'erased') AND t.day = d.day))
    LOOP
        RAISE WARNING 'entries of % have been pruned or erased, and their rolls count at the start of that day', cut
            USING HINT = 'Begin and end the period at midnight UTC.';
    END LOOP;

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
        GROUP BY 1, 2, 3, 4, 5 HAVING sum(trials) > 0) totals,
        game_rules_data.wilson_interval(k, n, z)
    ORDER BY kind, subject COLLATE "C", level, outcome COLLATE "C", published;
END
$$;
COMMENT ON FUNCTION game_rules.observed_odds IS
    'How often each outcome came between two times, beside its published chance, with a '
    'confidence interval (95% by default). It names no player. A pruned or erased roll counts at the start '
    'of its UTC day, and a time within such a day gives a warning.';

CALL game_rules_data.expose('designer', 'observed_odds');
