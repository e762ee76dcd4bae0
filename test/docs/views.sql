SELECT format('`%s`', c.relname) AS "View", replace(e.level, 'public', 'anyone') AS "Level",
    pg_temp.prose(obj_description(c.oid, 'pg_class')) AS "Shows",
    format('`%s`', array_to_string(pg_temp.columns_of(c.oid), ', ')) AS "Columns"
FROM pg_class c JOIN game_rules_data.exposed e ON e.name = c.relname
WHERE c.relnamespace = 'game_rules'::regnamespace AND c.relkind = 'v' ORDER BY c.relname;
