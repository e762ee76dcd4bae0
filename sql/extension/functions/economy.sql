-- Where resources come from, where they go, and who holds them.  Every figure but
-- "largest" can be summed over the servers of one game.

CREATE OR REPLACE FUNCTION game_rules.resource_flows_between(first_day date, last_day date)
RETURNS SETOF game_rules.resource_flow
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.require(first_day, 'first_day'), game_rules_data.require(last_day, 'last_day');

    SELECT (j.recorded_at AT TIME ZONE 'UTC')::date, j.mode, m.key COLLATE "C",
        CASE WHEN part IN ('income', 'expired') THEN part WHEN part = 'repaid' THEN 'debt' ELSE j.action END,
        coalesce(sum(m.value::numeric) FILTER (WHERE part IN ('gained', 'minted', 'income')), 0),
        coalesce(sum(m.value::numeric) FILTER (WHERE part NOT IN ('gained', 'minted', 'income')), 0)
    FROM game_rules_data.journal j,
        unnest('{income, repaid, expired}' || CASE WHEN game_rules_data.is_trade(j.action) THEN '{burnt}'::text[]
            WHEN j.action IN ('mail_gift', 'mail_campaign') THEN '{minted, burnt, gained}'
            WHEN j.action = 'claw_back' THEN '{paid, burnt, gained}'
            ELSE '{gained, paid}' END) part,
        jsonb_each(game_rules_data.entry_part(j.body, part)) m
    WHERE j.recorded_at >= least(first_day, '10000-01-01')::timestamp AT TIME ZONE 'UTC'
        AND j.recorded_at < (least(last_day, '20000-01-01') + 1)::timestamp AT TIME ZONE 'UTC'
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
$$;
COMMENT ON FUNCTION game_rules.resource_flows_between IS
    'Sources and sinks by UTC day, resource and action. It reads only those days of the journal.';

CREATE OR REPLACE VIEW game_rules.resource_flows AS
SELECT * FROM game_rules.resource_flows_between('-infinity', 'infinity');
COMMENT ON VIEW game_rules.resource_flows IS
    'Sources and sinks by UTC day, resource and action, from the whole journal. Trades are neither.';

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

CALL game_rules_data.expose(
    'support', 'resource_flows_between', 'resource_flows', 'resource_supply', 'items_by_level');
