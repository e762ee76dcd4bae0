SELECT '+' || level AS "To", pg_temp.percent(chance) AS "Chance",
    pg_temp.amounts(enhancement_cost(level)) AS "Cost",
    enhancement_stat_bonus(100, level) || '%' AS "Adds to base stats"
FROM published_odds() WHERE kind = 'enhance' AND outcome = 'enhanced' ORDER BY level;
