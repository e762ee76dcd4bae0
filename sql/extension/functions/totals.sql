-- Daily totals, which outlive pruning and erasure.
--
-- figures_of() says what entries add to them.  Summarizing stores that, and a report asks for it
-- of the entries that are left, so the two cannot disagree.
--
--   measure      key        plus, minus
--   resource     resource   sources, sinks
--   item         template   made, destroyed
--   active                  characters who played
--   *_roll       outcome    hits, misses
--   moved        resource   what came and went with whole characters, by import and erasure
--   pruned                  nonzero on a day of which entries were pruned
--   erased                  nonzero on a day of which entries were erased
--   unrecorded              nonzero on the last day that an older version may have pruned
--
-- The first three are counted for everyone, and once more for each cohort.

CREATE OR REPLACE FUNCTION game_rules_data.utc_day(moment timestamptz) RETURNS date
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT (moment AT TIME ZONE 'UTC')::date $$;
COMMENT ON FUNCTION game_rules_data.utc_day IS 'The day under which the reports count a time.';

CREATE OR REPLACE FUNCTION game_rules_data.utc_midnight(day date, days_later integer DEFAULT 0)
RETURNS timestamptz LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT (least(day, '20000-01-01') + days_later)::timestamp AT TIME ZONE 'UTC'
$$;
COMMENT ON FUNCTION game_rules_data.utc_midnight IS 'When a day, or a later one, begins.';

CREATE OR REPLACE FUNCTION game_rules_data.departed_items(body bytea, entry_item_id text)
RETURNS TABLE (item_id text, template text, rarity text)
LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20 ROWS 1 AS 'MODULE_PATHNAME', 'gr_departed_items';
COMMENT ON FUNCTION game_rules_data.departed_items IS 'The items that left a character in an entry.';

-- Each of the items is MODE/ID.  Reading on to the end would make a backlog take quadratic time.
CREATE OR REPLACE FUNCTION game_rules_data.departures(id text, first_seq bigint, items text[], last_seqs bigint[])
RETURNS TABLE (seq bigint, mode text, item_id text, template text, rarity text)
LANGUAGE plpgsql STABLE SET enable_nestloop = on SET enable_sort = off AS $$
DECLARE
    places jsonb := (SELECT jsonb_object_agg(item, n) FROM unnest(items) WITH ORDINALITY i (item, n));
    awaited integer := cardinality(items);
    place integer;
    entries refcursor;
BEGIN
    OPEN entries NO SCROLL FOR
        SELECT j.seq, j.mode, d.* FROM game_rules_data.journal j, game_rules_data.departed_items(j.body, j.item_id) d
        WHERE j.character_id = id COLLATE "C" AND j.seq >= first_seq ORDER BY j.seq;
    WHILE awaited > 0 LOOP
        FETCH entries INTO seq, mode, item_id, template, rarity;
        EXIT WHEN NOT FOUND;
        RETURN NEXT;
        place := (places ->> (mode || '/' || item_id))::integer;
        IF seq >= last_seqs[place] THEN
            last_seqs[place] := NULL;
            awaited := awaited - 1;
        END IF;
    END LOOP;
    CLOSE entries;
END
$$;
COMMENT ON FUNCTION game_rules_data.departures IS
    'The items that left a character from an entry on, until each of these has left at or after its last_seq.';

CREATE OR REPLACE FUNCTION game_rules_data.all_cohorts_of(character_id text)
RETURNS SETOF game_rules.cohort_membership
LANGUAGE c STABLE ROWS 2 AS 'MODULE_PATHNAME', 'gr_all_cohorts_of';
COMMENT ON FUNCTION game_rules_data.all_cohorts_of IS 'cohorts_of(), with the experiments that are retired.';

-- An entry names an enhanced or reforged item only by id and arrival.  Its template is that of
-- the item as it is held now, or else as it next left the character.  Looking back instead would
-- fail on a pruned journal.
--
-- A character is active on a day by its first entry of play, which may precede the span.
-- OFFSET 0 keeps each read of the journal a range of its primary key.  The planner cannot know
-- how many rows there are, and nested loops would take quadratic time.
CREATE OR REPLACE FUNCTION game_rules_data.figures_of(spans game_rules_data.span[], wanted text)
RETURNS SETOF game_rules_data.figure LANGUAGE plpgsql STABLE
SET jit = off SET enable_nestloop = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN QUERY
    WITH counted AS MATERIALIZED (
        SELECT s.character_id, s.after_seq, f.*
        FROM unnest(spans) s, LATERAL (
            SELECT game_rules_data.utc_day(j.recorded_at) AS day, j.rules_version, j.mode,
                f.measure COLLATE "C", f.key COLLATE "C", f.action COLLATE "C", f.subject COLLATE "C",
                f.item_id COLLATE "C", f.arrival, f.detail,
                max(j.seq) AS seq, sum(f.plus) AS plus, sum(f.minus) AS minus
            FROM (SELECT * FROM game_rules_data.journal j
                WHERE j.character_id = s.character_id AND j.seq > s.after_seq AND j.seq <= s.last_seq
                OFFSET 0) j,
                game_rules_data.entry_figures(wanted, j.action, j.body, j.item_id, j.counterparty_seq) f
            GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10) f
    ), worked AS MATERIALIZED (
        SELECT w.*, i.template, i.rarity
        FROM (SELECT character_id, mode, item_id, arrival, max(seq) AS seq FROM counted
            WHERE arrival IS NOT NULL GROUP BY 1, 2, 3, 4) w
        LEFT JOIN LATERAL (SELECT * FROM game_rules_data.items i
            WHERE (i.character_id, i.mode, i.item_id, i.arrival) = (w.character_id, w.mode, w.item_id, w.arrival)
            OFFSET 0) i ON true
    ), departed AS MATERIALIZED (
        SELECT character_id, d.seq, d.mode COLLATE "C", d.item_id COLLATE "C", d.template COLLATE "C",
            d.rarity COLLATE "C"
        FROM (
            SELECT character_id, min(first_seq) AS first_seq, array_agg(item) AS items, array_agg(seq) AS seqs
            FROM (SELECT character_id, mode || '/' || item_id AS item, min(seq) AS first_seq, max(seq) AS seq
                FROM worked WHERE template IS NULL GROUP BY 1, 2) gone
            GROUP BY 1) w,
            game_rules_data.departures(character_id, first_seq, items, seqs) d
    ), kinds AS (
        SELECT character_id, mode, item_id, arrival, template, rarity FROM worked WHERE template IS NOT NULL
        UNION ALL (
            SELECT DISTINCT ON (1, 2, 3, 4) character_id, mode, item_id, w.arrival, d.template, d.rarity
            FROM worked w JOIN departed d USING (character_id, mode, item_id)
            WHERE w.template IS NULL AND d.seq >= w.seq ORDER BY 1, 2, 3, 4, d.seq)
    ), templates AS MATERIALIZED (
        SELECT v.version AS rules_version, t.key COLLATE "C" AS template,
            coalesce(t.ladder, s.default_ladder) AS ladder, t.property_pool
        FROM game_rules_data.rule_versions v,
            jsonb_to_record(v.document #> '{sheets, settings, 0}') s (default_ladder text),
            jsonb_to_recordset(v.document #> '{sheets, item_templates}') t (key text, ladder text, property_pool text)
        WHERE v.version = ANY (ARRAY(SELECT DISTINCT rules_version FROM counted WHERE arrival IS NOT NULL))
    ), running AS MATERIALIZED (
        SELECT v.version AS rules_version, c.key AS cohort
        FROM game_rules_data.rule_versions v,
            jsonb_to_recordset(v.document #> '{sheets, cohorts}') c (key text, retired boolean)
        WHERE v.version = ANY (ARRAY(SELECT DISTINCT rules_version FROM counted)) AND c.retired IS NOT TRUE
    ), members AS MATERIALIZED (
        SELECT s.character_id, r.rules_version, c.experiment, c.cohort
        FROM (SELECT DISTINCT character_id, rules_version FROM counted WHERE EXISTS (TABLE running)) s
        CROSS JOIN game_rules_data.all_cohorts_of(s.character_id) c
        JOIN running r USING (rules_version, cohort)
    ), everyone AS MATERIALIZED (
        SELECT character_id, rules_version, day, measure, mode, key, action,
            CASE WHEN arrival IS NULL THEN subject
                WHEN measure = 'reforge_roll' THEN concat_ws('/', property_pool, rarity)
                ELSE subject || ladder END AS subject,
            detail || jsonb_build_object('rules_version', rules_version) AS detail, plus, minus
        FROM counted LEFT JOIN kinds USING (character_id, mode, item_id, arrival)
            LEFT JOIN templates USING (rules_version, template)
        WHERE measure <> 'active'
        UNION ALL
        SELECT character_id, min(rules_version), day, 'active', NULL, NULL, NULL, NULL, NULL, 1, 0
        FROM counted c WHERE measure = 'active'
        GROUP BY character_id, after_seq, day
        HAVING day IS DISTINCT FROM (
            SELECT game_rules_data.utc_day(j.recorded_at) FROM game_rules_data.journal j
            WHERE j.character_id = c.character_id AND j.seq <= c.after_seq
                AND (j.recorded_at < game_rules_data.utc_midnight(c.day)
                    OR EXISTS (SELECT FROM game_rules_data.entry_figures('active', j.action, j.body, NULL, NULL)))
            ORDER BY j.seq DESC LIMIT 1)
    )
    SELECT character_id, day, measure, mode, key, action, subject, NULL::text, NULL::text, detail, plus, minus
    FROM everyone
    UNION ALL
    SELECT character_id, day, measure, mode, key, action, subject, experiment, cohort, NULL, plus, minus
    FROM everyone JOIN members USING (character_id, rules_version) WHERE detail IS NULL;
END
$$;
COMMENT ON FUNCTION game_rules_data.figures_of IS
    'What these entries add to one measure of the daily totals, or with NULL to all of them.';

CREATE OR REPLACE FUNCTION game_rules_data.spans_between(
    since timestamptz, until timestamptz, with_summarized boolean)
RETURNS game_rules_data.span[] LANGUAGE plpgsql STABLE SET plan_cache_mode = force_custom_plan SET jit = off AS $$
BEGIN
    IF NOT with_summarized THEN
        since := greatest(since, (SELECT min(unsummarized_since) FROM game_rules_data.characters));
    END IF;
    RETURN ARRAY(
        SELECT ROW(s.character_id, greatest(s.after_seq, c.seq), s.last_seq)::game_rules_data.span
        FROM (
            SELECT j.character_id, min(j.seq) - 1 AS after_seq, max(j.seq) AS last_seq
            FROM game_rules_data.journal j
            WHERE since < until AND j.recorded_at >= since AND j.recorded_at < until GROUP BY 1) s,
            LATERAL (SELECT CASE WHEN with_summarized THEN c.imported_seq ELSE c.summarized_seq END AS seq
                FROM game_rules_data.characters c WHERE c.character_id = s.character_id OFFSET 0) c
        WHERE s.last_seq > c.seq);
END
$$;
COMMENT ON FUNCTION game_rules_data.spans_between IS 'The entries that were made in this game between two times.';

CREATE OR REPLACE FUNCTION game_rules_data.totals_between(first_day date, last_day date, wanted text)
RETURNS SETOF game_rules_data.figure LANGUAGE sql STABLE AS $$
    SELECT NULL, day, measure, mode, key, action, subject, experiment, cohort, detail, plus, minus
    FROM game_rules_data.daily_totals
    WHERE measure = wanted COLLATE "C" AND day BETWEEN first_day AND last_day AND (plus, minus) <> (0, 0)
    UNION ALL
    SELECT * FROM game_rules_data.figures_of(game_rules_data.spans_between(
        game_rules_data.utc_midnight(first_day), game_rules_data.utc_midnight(last_day, 1), false), wanted)
$$;
COMMENT ON FUNCTION game_rules_data.totals_between IS
    'One measure on these days, from the totals and the rest of the journal, for the caller to add up.';

CREATE OR REPLACE FUNCTION game_rules_data.pruned_days(since timestamptz, until timestamptz)
RETURNS daterange LANGUAGE sql STABLE AS $$
    SELECT daterange(min(day), max(day), '[]') FROM (
        SELECT day FROM game_rules_data.daily_totals WHERE measure = 'pruned'
        UNION ALL TABLE game_rules_data.unrecorded_days) pruned
    WHERE since < until AND day >= game_rules_data.utc_day(since) AND day <= game_rules_data.utc_day(until)
        AND game_rules_data.utc_midnight(day) < until
    HAVING count(*) > 0
$$;
COMMENT ON FUNCTION game_rules_data.pruned_days IS
    'From the first to the last day between these times of which entries were pruned, or NULL.';

CREATE OR REPLACE FUNCTION game_rules_data.warn_if_pruned(since timestamptz, until timestamptz)
RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    days daterange := game_rules_data.pruned_days(since, until);
BEGIN
    IF days IS NOT NULL THEN
        RAISE WARNING 'entries from % to % have been pruned, and are left out', lower(days), upper(days) - 1
            USING HINT = 'game_rules.flows_between() has the totals of those days.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.warn_if_pruned IS 'For whatever lists the journal by time.';

-- A campaign that has started cannot change its times, so it goes on with the entries that are left.
CREATE OR REPLACE FUNCTION game_rules_data.require_unpruned(since timestamptz, until timestamptz, campaign text)
RETURNS boolean LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF game_rules_data.pruned_days(since, until) IS NOT NULL
        AND NOT EXISTS (SELECT FROM game_rules_data.campaigns c WHERE c.campaign = $3 COLLATE "C")
    THEN
        PERFORM game_rules_data.refuse('no_such_entry', 'entries up to %s{pruned_until} have been pruned',
            'Pass a later time for since. game_rules.flows_between() has the totals of the days before.',
            max(last.recorded_at))
        FROM game_rules_data.pruned_journals p, game_rules_data.last_pruned(p.character_id, NULL, $1, $2) last
        HAVING count(*) > 0;
    END IF;
    RETURN true;
END
$$;
COMMENT ON FUNCTION game_rules_data.require_unpruned IS 'For whatever would be wrong without all entries of a period.';

CALL game_rules_data.expose('router', 'require_unpruned');
