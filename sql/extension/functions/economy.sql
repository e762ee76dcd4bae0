-- Where resources come from, where they go, and who holds them.  Every figure but "largest" and
-- those of unusual_gains() can be summed over the servers of one game.

CREATE OR REPLACE FUNCTION game_rules_data.check_report(first_day date, last_day date, experiment text)
RETURNS void LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM game_rules_data.require(first_day, 'first_day'), game_rules_data.require(last_day, 'last_day');
    IF experiment IS NOT NULL AND NOT EXISTS (
        SELECT FROM game_rules_data.all_cohorts_of('anyone') c WHERE c.experiment = $3 COLLATE "C")
    THEN
        PERFORM game_rules_data.refuse('no_such_key', '%s{kind} "%s{key}" does not exist',
            'Use an experiment of the published sheet cohorts.', 'experiment', left(experiment, @MAX_ID_BYTES@));
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_report IS 'Checks the arguments of a daily report.';

CREATE OR REPLACE FUNCTION game_rules_data.flows_of(first_day date, last_day date, kinds text[], of_experiment text)
RETURNS SETOF game_rules.flow LANGUAGE sql STABLE AS $$
    SELECT game_rules_data.check_report(first_day, last_day, of_experiment);

    SELECT day, mode, measure, key, action, subject, cohort, sum(plus), sum(minus)
    FROM unnest(kinds) kind, game_rules_data.totals_between(first_day, last_day, kind)
    WHERE experiment IS NOT DISTINCT FROM of_experiment COLLATE "C"
    GROUP BY 1, 2, 3, 4, 5, 6, 7 HAVING (sum(plus), sum(minus)) <> (0, 0)
    UNION ALL
    SELECT day, NULL, NULL, NULL, 'pruned', NULL, NULL, NULL, NULL
    FROM game_rules_data.unrecorded_days WHERE day BETWEEN first_day AND last_day
    ORDER BY 1, 2, 3, 4, 5, 6, 7
$$;
COMMENT ON FUNCTION game_rules_data.flows_of IS 'The rows of flows_between() that are of these kinds.';

CREATE OR REPLACE FUNCTION game_rules.flows_between(first_day date, last_day date, experiment text DEFAULT NULL)
RETURNS SETOF game_rules.flow
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $$
    SELECT * FROM game_rules_data.flows_of(first_day, last_day, '{resource, item}', experiment)
$$;
COMMENT ON FUNCTION game_rules.flows_between IS
    'Sources and sinks of resources and items by UTC day, action and subject, and with an experiment by '
    'cohort while it ran. A loot table is the subject of what its own entries gave, and the first that a '
    'call rolled of what the call paid. A mailed item is made when it is claimed, and one that ends inside '
    'a parcel is not counted. Entries of 0.2.0 and earlier name no offer.';

CREATE OR REPLACE FUNCTION game_rules.resource_flows_between(first_day date, last_day date)
RETURNS SETOF game_rules.resource_flow
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $$
    SELECT day, mode COLLATE "C", key COLLATE "C", action COLLATE "C", sum(sources), sum(sinks)
    FROM game_rules_data.flows_of(first_day, last_day, '{resource}', NULL)
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
$$;
COMMENT ON FUNCTION game_rules.resource_flows_between IS 'The view resource_flows, for these days.';

-- This calls no function that takes days, so that a condition on the day reaches the tables.
CREATE OR REPLACE VIEW game_rules.resource_flows AS
SELECT day, mode COLLATE "default", key COLLATE "default" AS resource, action COLLATE "default",
    sum(plus) AS sources, sum(minus) AS sinks
FROM (
    SELECT day, mode, key, action, plus, minus FROM game_rules_data.daily_totals
    WHERE measure = 'resource' AND experiment IS NULL
    UNION ALL
    SELECT rest.* FROM game_rules_data.characters c, LATERAL (
        SELECT (j.recorded_at AT TIME ZONE 'UTC')::date, j.mode, f.key COLLATE "C", f.action COLLATE "C",
            sum(f.plus), sum(f.minus)
        FROM game_rules_data.journal j,
            game_rules_data.entry_figures('resource', j.action, j.body, j.item_id, j.counterparty_seq) f
        WHERE j.character_id = c.character_id AND j.seq > c.summarized_seq GROUP BY 1, 2, 3, 4) rest
    WHERE c.unsummarized_since < 'infinity'
    UNION ALL
    SELECT day, NULL, NULL, 'pruned', NULL, NULL FROM game_rules_data.unrecorded_days
) t
GROUP BY t.day, t.mode, t.key, t.action HAVING (sum(plus), sum(minus)) IS DISTINCT FROM (0, 0)
ORDER BY t.day, t.mode, t.key, t.action;
COMMENT ON VIEW game_rules.resource_flows IS
    'Sources and sinks by UTC day, resource and action. Trades are neither. A day that an older version '
    'may have pruned has a row with the action "pruned" and no figures.';

CREATE OR REPLACE FUNCTION game_rules.activity_between(first_day date, last_day date, experiment text DEFAULT NULL)
RETURNS SETOF game_rules.daily_activity
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $$
    SELECT game_rules_data.check_report(first_day, last_day, experiment);

    SELECT day, cohort, sum(plus)::bigint, day NOT IN (TABLE game_rules_data.unrecorded_days)
    FROM game_rules_data.totals_between(first_day, last_day, 'active') t
    WHERE t.experiment IS NOT DISTINCT FROM $3 COLLATE "C"
    GROUP BY 1, 2 HAVING sum(plus) <> 0 ORDER BY 1, 2
$$;
COMMENT ON FUNCTION game_rules.activity_between IS
    'How many characters played on each UTC day, and with an experiment in each cohort. Trades, mail and '
    'operators'' actions do not count, since a character can have those while it is away.';

-- The supply is worked out backwards from the present, so it needs nothing of earlier days.
CREATE OR REPLACE FUNCTION game_rules.supply_between(first_day date, last_day date)
RETURNS SETOF game_rules.daily_supply
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $$
    SELECT game_rules_data.check_report(first_day, last_day, NULL);

    WITH changes AS (
        SELECT mode, resource, day, sum(net) AS net FROM (
            SELECT mode, key, day, plus - minus
            FROM unnest('{resource, moved}'::text[]) kind, game_rules_data.totals_between(first_day, 'infinity', kind)
            WHERE experiment IS NULL
            UNION ALL
            SELECT mode, resource, 'infinity', -amount FROM game_rules_data.stock) c (mode, resource, day, net)
        GROUP BY 1, 2, 3
    ), stretches AS (
        SELECT mode, resource, -sum(net) OVER later AS amount,
            greatest(first_day, coalesce(lead(day) OVER later, (
                SELECT game_rules_data.utc_day(min(published_at)) FROM game_rules_data.rule_versions))) AS first,
            least(last_day, day - 1, (SELECT game_rules_data.utc_day(game_rules_data.view_clock()))) AS last
        FROM changes WINDOW later AS (PARTITION BY mode, resource ORDER BY day DESC)
    )
    SELECT first + n, mode, resource, amount, first + n NOT IN (TABLE game_rules_data.unrecorded_days)
    FROM stretches, generate_series(0, CASE WHEN amount <> 0 AND first <= last THEN last - first END) n
    ORDER BY 1, 2, 3
$$;
COMMENT ON FUNCTION game_rules.supply_between IS
    'How much of each resource was in wallets and parcels at the end of each UTC day, up to today. It reads '
    'every wallet. A character''s holdings arrive on the day of its import, and leave on that of its erasure.';

-- Gains spread over orders of magnitude, so they are compared by their logarithms.  The median and
-- the median deviation from it are not moved by the few who stand out.
CREATE OR REPLACE FUNCTION game_rules.unusual_gains(since timestamptz, until timestamptz DEFAULT NULL)
RETURNS SETOF game_rules.unusual_gain
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $$
    SELECT game_rules_data.require(since, 'since');
    SELECT game_rules_data.require_unpruned(since, coalesce(until, 'infinity'), NULL);

    WITH gains AS MATERIALIZED (
        SELECT DISTINCT ON (1, 2, 3) character_id, mode, key, action, subject, sum(plus) AS by_action,
            sum(sum(plus)) OVER (PARTITION BY character_id, mode, key) AS gained
        FROM game_rules_data.figures_of(
            game_rules_data.spans_between(since, coalesce(until, 'infinity'), true), 'resource')
        WHERE experiment IS NULL AND plus > 0
        GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 6 DESC, 4, 5
    ), medians AS (
        SELECT mode, key, CASE WHEN count(*) > 1 THEN percentile_disc(0.5) WITHIN GROUP (ORDER BY gained) END AS typical
        FROM gains GROUP BY 1, 2
    ), spreads AS (
        SELECT mode, key, typical,
            percentile_disc(0.5) WITHIN GROUP (ORDER BY abs(ln((gained / typical)::float8))) AS deviation
        FROM gains JOIN medians USING (mode, key) GROUP BY 1, 2, 3
    )
    SELECT character_id, mode, key, gained, typical, action, subject, by_action
    FROM gains JOIN spreads USING (mode, key)
    WHERE typical IS NULL OR (gained >= 5 * typical AND ln((gained / typical)::float8) >= 5 * deviation)
    ORDER BY gained / typical DESC, 1, 2, 3
$$;
COMMENT ON FUNCTION game_rules.unusual_gains IS
    'The characters who gained far more of a resource between two times than the others who gained any, '
    'the farthest first: at least 5 times the median, and 5 median deviations above it on a logarithmic '
    'scale. One who alone gained a resource comes before them, with no typical gain. Trades do not count. '
    'It reads those times of the journal.';

CREATE OR REPLACE VIEW game_rules.resource_supply AS
SELECT mode, resource, sum(amount) AS amount, count(*) FILTER (WHERE held) AS holders,
    coalesce(max(amount) FILTER (WHERE held), 0) AS largest
FROM (
    SELECT mode, resource, amount, true FROM game_rules_data.stored_balances
    UNION ALL
    SELECT mode, t.key, t.value, false FROM game_rules_data.open_parcels, game_rules_data.tally_rows(resources) t
) s (mode, resource, amount, held)
GROUP BY mode, resource;
COMMENT ON VIEW game_rules.resource_supply IS
    'How much of each resource all characters hold, with what is in parcels.';

CREATE OR REPLACE VIEW game_rules.items_by_level AS
SELECT mode, template, rarity, enhancement_level, count(*) AS items
FROM (
    SELECT mode, template, rarity, enhancement_level FROM game_rules.items
    UNION ALL
    SELECT mode, i.* FROM game_rules_data.open_parcels,
        jsonb_to_recordset(game_rules_data.parcel_goods(NULL, items) -> 'items')
            i (template text, rarity text, enhancement_level integer)
) s
GROUP BY mode, template, rarity, enhancement_level;
COMMENT ON VIEW game_rules.items_by_level IS
    'How many items of each kind are held, or are in parcels, at each level.';

CALL game_rules_data.expose('support', 'flows_between', 'resource_flows_between', 'resource_flows',
    'activity_between', 'supply_between', 'unusual_gains', 'resource_supply', 'items_by_level');
