WITH signatures AS (
    SELECT p.proname, p.pronargs, e.level,
        concat_ws(E'\n',
            pg_temp.listed(p.proname || '(', string_to_array(regexp_replace(regexp_replace(
                replace(pg_get_function_arguments(p.oid), 'timestamp with time zone', 'timestamptz'),
                ' DEFAULT ''[^'']*(<left out>|1111)[^'']*''', ' DEFAULT omitted', 'g'),
                ' DEFAULT (\w+)(::[a-z\[\]]+)?', ' = \1', 'g'), ', '), ')'),
            pg_temp.listed(CASE WHEN p.proretset THEN '→ rows of ' ELSE '→ ' END,
                CASE t.typrelid WHEN 0 THEN ARRAY[pg_temp.type_name(t.oid)]
                    ELSE pg_temp.columns_of(t.typrelid) END)) AS code,
        obj_description(p.oid, 'pg_proc') AS comment,
        CASE WHEN t.typname <> 'action_result' THEN obj_description(t.oid, 'pg_type') END AS result
    FROM pg_proc p
    JOIN pg_type t ON t.oid = p.prorettype AND p.pronamespace = 'game_rules'::regnamespace
    JOIN game_rules_data.exposed e ON e.name = p.proname
), functions AS (
    SELECT level, proname, string_agg(
        format(E'```text\n%s\n```\n\n%s', code, pg_temp.prose(comment))
            || coalesce(E'\nResult: ' || pg_temp.prose(result) , ''),
        E'\n\n' ORDER BY pronargs) AS entry
    FROM (
        SELECT level, proname, pronargs, code, comment,
            CASE WHEN code ~ '→.*,' THEN lower(left(result, 1)) || substr(result, 2) END AS result
        FROM signatures) described
    GROUP BY level, proname
)
SELECT format(E'## %s\n\n%s\n\n%s',
    CASE level WHEN 'public' THEN 'Functions open to all' ELSE 'Functions of level ' || level END,
    pg_temp.listed('', array_agg(format('[%s](#%1$s)', proname) ORDER BY proname)),
    string_agg(format(E'### %s\n\n%s', proname, entry), E'\n\n' ORDER BY proname)) AS markdown
FROM functions
GROUP BY level ORDER BY array_position('{backend, support, public, designer, operator}', level);
