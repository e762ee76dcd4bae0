SELECT '`base`' AS "`rarity`", rarity, game_rules.rarity_points(rarity, 0) FROM rarity_points ORDER BY rarity
\crosstabview
