-- The loot tables' part of observed_odds().

-- Each table is held to its own chances, whatever nests it.  A pick counts only if it was from
-- the table's whole weight: the chances in a partly drawn box are not in the journal, and its
-- players may well stop once they have the prize.  Modifiers can give an outcome a weight that it
-- lacks in the sheet.
CREATE OR REPLACE FUNCTION game_rules_data.observe_loot(since timestamptz, until timestamptz)
RETURNS SETOF game_rules_data.odds_count LANGUAGE sql STABLE AS $$
    WITH counted AS MATERIALIZED (
        SELECT rules_version, subject COLLATE "default" AS loot_table, key COLLATE "default" AS outcome,
            total_weight, coalesce(weights, '{}') AS weights, chance AS own_chance,
            sum(plus + minus)::bigint AS count, sum(plus)::bigint AS successes
        FROM game_rules_data.rolls_between(since, until, 'loot_roll'),
            jsonb_to_record(detail) d (rules_version integer, total_weight bigint, weights jsonb, chance numeric)
        GROUP BY 1, 2, 3, 4, 5, 6
    ), picks AS (
        SELECT rules_version, loot_table, total_weight, weights, sum(count)::bigint AS trials
        FROM counted WHERE total_weight IS NOT NULL GROUP BY 1, 2, 3, 4
    ), written AS MATERIALIZED (
        SELECT * FROM game_rules_data.loot_of_versions(ARRAY(SELECT rules_version FROM picks))
    ), chances AS (
        SELECT p.*, w.outcome, w.chance
        FROM picks p JOIN written w USING (rules_version, loot_table, total_weight)
        WHERE p.weights = '{}'
        UNION ALL
        SELECT p.*, w.outcome, game_rules_data.modified_chance(w.outcome, w.weight, p.weights, p.total_weight)
        FROM picks p JOIN written w USING (rules_version, loot_table)
        WHERE p.weights <> '{}' AND NOT p.weights ? w.outcome
        UNION ALL
        SELECT p.*, outcome, game_rules_data.modified_chance(outcome, NULL, p.weights, p.total_weight)
        FROM picks p, jsonb_object_keys(p.weights - '') outcome
    )
    SELECT 'loot', loot_table, NULL::integer, outcome, chance, trials, coalesce(counted.count, 0)
    FROM chances LEFT JOIN counted USING (rules_version, loot_table, total_weight, weights, outcome)
    WHERE chance > 0
    UNION ALL
    SELECT 'loot', loot_table, NULL, outcome, own_chance, count, successes
    FROM counted WHERE own_chance IS NOT NULL
$$;
COMMENT ON FUNCTION game_rules_data.observe_loot IS
    'The picks of each loot table and the tries of each entry with a chance, and what they gave.';
