SELECT 'Total XP' AS "Level", level, pg_temp.figure(xp_for_level(level))
FROM levels WHERE level IN (2, 3, 10) OR level % 20 = 0 OR level = (SELECT max(level) FROM levels)
ORDER BY level
\crosstabview
