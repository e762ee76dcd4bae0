SELECT format('`%s`', key) AS "Rarity", bonus_properties AS "Properties",
    pg_temp.amounts(game_rules.reforge_cost(key)) AS "Cost"
FROM rarities WHERE reforge_cost IS NOT NULL ORDER BY position;
