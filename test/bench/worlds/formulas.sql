-- Some of the formulas as PL/pgSQL lookups in the rules' tables, and rows to apply them to.
CREATE EXTENSION game_rules;
SELECT game_rules.init();
CREATE SCHEMA plain;

CREATE TABLE inputs AS
SELECT 1 + n % 99 AS character_level, 1 + n % 97 AS monster_level, n % 411 AS points,
    n % 1201 - 1000 AS dignity, 1 + n::bigint * 7 AS price,
    ('{attack, defence, element, hp_mp}'::text[])[1 + n % 4] AS stat
FROM generate_series(1, 10000) n;

-- Without their domains, and with each band's start worked out beforehand.
CREATE TABLE plain.level_penalties AS
SELECT min_gap, max_gap, xp::numeric FROM game_rules_draft.level_penalties;

CREATE TABLE plain.dignity_ranks AS
SELECT min_dignity, max_dignity, shop_price::numeric FROM game_rules_draft.dignity_ranks;

CREATE TABLE plain.specialist_bands AS
SELECT *, coalesce(sum((up_to_points - from_points) / points_per_level) OVER earlier, 0)::integer
    AS from_level
FROM (
    SELECT stat::text COLLATE "C", up_to_points, points_per_level,
        lag(up_to_points, 1, 0) OVER (PARTITION BY stat ORDER BY up_to_points) AS from_points
    FROM game_rules_draft.specialist_bands
) bands
WINDOW earlier AS (
    PARTITION BY stat ORDER BY up_to_points ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING);

CREATE FUNCTION plain.xp_penalty(character_level integer, monster_level integer) RETURNS numeric
LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
    gap integer := character_level - monster_level;
    penalty numeric;
BEGIN
    SELECT xp INTO penalty FROM plain.level_penalties WHERE gap BETWEEN min_gap AND max_gap;
    RETURN penalty;
END
$$;

CREATE FUNCTION plain.shop_price(base_price bigint, dignity integer) RETURNS bigint
LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
    multiplier numeric;
BEGIN
    SELECT r.shop_price INTO multiplier
    FROM plain.dignity_ranks r WHERE dignity BETWEEN min_dignity AND max_dignity;
    RETURN ceil(base_price * multiplier)::bigint;
END
$$;

CREATE FUNCTION plain.specialist_stat_level(wanted text, points integer) RETURNS integer
LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
    band record;
BEGIN
    SELECT from_level, from_points, points_per_level INTO band
    FROM plain.specialist_bands WHERE points BETWEEN from_points AND up_to_points AND stat = wanted;
    RETURN band.from_level + (points - band.from_points) / band.points_per_level;
END
$$;
