SELECT '`bonus`' AS "`upgrade`", upgrade, specialist_points(0, upgrade) FROM specialist_upgrades ORDER BY upgrade
\crosstabview
