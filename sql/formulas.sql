-- Each formula over its whole range, so that a change of the default rules is a short diff.
CREATE EXTENSION game_rules;
SET search_path = game_rules;

-- "5", or "10..18"
CREATE FUNCTION pg_temp.span(low integer, high integer) RETURNS text
RETURN concat_ws('..', low, nullif(high, low));

SELECT members, xp_share(members), xp_share(members, 600) AS of_600_xp,
    job_xp_share(members), job_xp_share(members, 600) AS of_600_job_xp
FROM generate_series(1, 4) members;

-- Every pair of levels.  A row is a run of gaps with the same penalties.
WITH gaps AS (
    SELECT DISTINCT c - m AS gap, xp_penalty(c, m) AS xp, gold_drop_penalty(c, m) AS gold
    FROM generate_series(1, 99) c, generate_series(1, 99) m
), runs AS (
    SELECT *, gap - rank() OVER (PARTITION BY xp, gold ORDER BY gap) AS run FROM gaps
)
SELECT pg_temp.span(min(gap), max(gap)) AS gap, xp, gold
FROM runs GROUP BY xp, gold, run ORDER BY min(gap);

SELECT level, xp AS starts_at, lead(xp) OVER (ORDER BY level) - xp AS to_leave,
    level_for_xp(nullif(xp, 0) - 1) AS just_before, level_for_xp(xp) AS from_there
FROM generate_series(1, 99) level, xp_for_level(level) xp;

-- Item levels down, rarities across.
WITH levels AS (
    SELECT level, array_agg(rarity_points(rarity, level) ORDER BY rarity) AS points
    FROM generate_series(0, 99) level, generate_series(-2, 10) rarity GROUP BY level
)
SELECT pg_temp.span(min(level), max(level)) AS item_level, rarity, points[rarity + 3]
FROM levels, generate_series(-2, 10) rarity
GROUP BY points, rarity ORDER BY min(level), rarity \crosstabview

-- Levels down, upgrades across.
WITH levels AS (
    SELECT level, array_agg(specialist_points(level, upgrade) ORDER BY upgrade) AS points
    FROM generate_series(1, 99) level, generate_series(0, 16) upgrade GROUP BY level
)
SELECT pg_temp.span(min(level), max(level)) AS level, upgrade, points[upgrade + 1]
FROM levels, generate_series(0, 16) upgrade
GROUP BY points, upgrade ORDER BY min(level), upgrade \crosstabview

-- The points at which each specialist stat has each level, and in brackets what the level needs.
SELECT level, stat,
    format('%s [%s]', pg_temp.span(min(points), max(points)), specialist_stat_points(stat, level))
FROM unnest('{attack,defence,element,hp_mp}'::text[]) stat, generate_series(-5, 420) points,
    specialist_stat_level(stat, points) level
GROUP BY level, stat ORDER BY level, stat \crosstabview

SELECT pg_temp.span(min(dignity), max(dignity)) AS dignity, dignity_rank(dignity),
    shop_price_multiplier(dignity), shop_price(1, dignity) AS for_1,
    shop_price(100, dignity) AS for_100, shop_price(101, dignity) AS for_101
FROM generate_series(-1000, 200) dignity
GROUP BY 2, 3, 4, 5, 6 ORDER BY min(dignity) DESC;

-- Outside their ranges
SELECT xp_share(0);
SELECT xp_for_level(100);
SELECT rarity_points(2147483647, 99);
SELECT specialist_points(2147483647, 0);
SELECT specialist_stat_level('luck', 10);
SELECT specialist_stat_points('attack', 101);
SELECT shop_price(9223372036854775807, -201);

DROP EXTENSION game_rules;
