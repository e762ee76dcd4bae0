-- What programs and dumps depend on, a line for each thing.  A release keeps the output.
SET search_path = pg_catalog;

WITH members AS (
    SELECT classid, objid FROM pg_depend JOIN pg_extension e ON e.oid = refobjid
    WHERE refclassid = 'pg_extension'::regclass AND deptype = 'e' AND extname = 'game_rules'
), routines AS (
    SELECT p.* FROM pg_proc p JOIN members ON (classid, objid) = (p.tableoid, p.oid)
), columns AS (
    SELECT c.oid::regclass AS relation, relkind, attnum,
        format('%I %s', attname, format_type(atttypid, atttypmod)) AS definition
    FROM pg_class c
    JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
    WHERE (c.tableoid, c.oid) IN (TABLE members) OR ('pg_type'::regclass, reltype) IN (TABLE members)
)
SELECT line FROM (
    SELECT format('function %s.%s(%s) %s', pronamespace::regnamespace, proname,
        pg_get_function_arguments(oid), pg_get_function_result(oid))
    FROM routines
    UNION
    SELECT format('%s %s (%s)', CASE relkind WHEN 'v' THEN 'view' ELSE 'type' END, relation,
        string_agg(definition, ', ' ORDER BY attnum))
    FROM columns WHERE relkind IN ('v', 'c') GROUP BY relation, relkind
    UNION
    SELECT format('column %s %s', relation, definition) FROM columns WHERE relkind = 'r'
    UNION
    SELECT 'symbol ' || prosrc FROM routines WHERE probin IS NOT NULL
    UNION
    SELECT format('level %s %s', name, level) FROM game_rules_data.exposed
) shapes (line)
ORDER BY line COLLATE "C";
