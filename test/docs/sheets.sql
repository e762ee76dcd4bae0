SELECT format('`%s`', sheet) AS "Sheet", pg_temp.prose(description) AS "Holds",
    format('`%s`', array_to_string(ARRAY(
        SELECT CASE WHEN c ~ '^((\w+) \2|position integer|retired boolean)$' THEN split_part(c, ' ', 1) ELSE c END
        FROM unnest(pg_temp.columns_of(('game_rules_draft.' || sheet)::regclass)) c), ', ')) AS "Columns"
FROM sheets ORDER BY sheet;
