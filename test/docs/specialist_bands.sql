SELECT format('`%s`', stat) AS "`points_per_level`", points_per_level,
    format('%s (%s)', up_to_points, specialist_stat_level(stat, up_to_points)), points_per_level
FROM specialist_bands ORDER BY stat, up_to_points
\crosstabview 1 2 3 4
