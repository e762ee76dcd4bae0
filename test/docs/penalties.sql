SELECT name AS "Gap",
    pg_temp.band(min_gap, max_gap, min_gap = min(min_gap) OVER (), min_gap = max(min_gap) OVER ()),
    value
FROM level_penalties, LATERAL (VALUES
    ('`xp`', xp_penalty(min_gap, 0)), ('`gold`', gold_drop_penalty(min_gap, 0))) p (name, value)
ORDER BY min_gap, name DESC
\crosstabview
