WITH columns AS (
    SELECT sheet, description, attnum, attname, col_description(attrelid, attnum) AS meaning,
        format(CASE WHEN required THEN '**`%s%s`**' ELSE '`%s%s`' END,
            regexp_replace(pg_temp.typed(attname, type), '^(?:(\w+) \1|(position) integer|(retired) boolean)$', '\1\2\3'),
            CASE WHEN NOT required AND attname <> 'retired'
                THEN '=' || btrim(split_part(pg_get_expr(adbin, adrelid), '::', 1), '''') END) AS heading
    FROM sheets
    JOIN pg_attribute ON attrelid = ('game_rules_draft.' || sheet)::regclass AND attnum > 0 AND NOT attisdropped
    LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum),
        replace(format_type(atttypid, NULL), ' without time zone', '') type,
        LATERAL (SELECT attnotnull AND (NOT atthasdef OR type = 'bundle')) r (required)
), counted AS (
    -- A meaning that many sheets have is given once, ahead of them.
    SELECT *, count(*) OVER (PARTITION BY attname, meaning) > 2 AS common FROM columns
), sections AS (
    SELECT '' AS sheet, string_agg(format('- `%s`: %s', attname, pg_temp.prose(meaning)), E'\n' ORDER BY attname) AS text
    FROM (SELECT DISTINCT attname, meaning FROM counted WHERE common) c
    UNION ALL
    SELECT sheet, format(E'### Sheet `%s`\n\n%s\n\n%s', sheet, pg_temp.prose(description), concat_ws(E'\n',
        '- ' || string_agg(heading, ', ' ORDER BY attnum) FILTER (WHERE common),
        string_agg(format('- %s: %s', heading, pg_temp.prose(meaning)), E'\n' ORDER BY attnum) FILTER (WHERE NOT common)))
    FROM counted GROUP BY sheet, description
)
SELECT text AS markdown FROM sections ORDER BY sheet COLLATE "C";
