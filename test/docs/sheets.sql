SELECT format('`%s`', sheet) AS "Sheet", pg_temp.prose(description) AS "Holds",
    format('`%s`', array_to_string(pg_temp.columns_of(('game_rules_draft.' || sheet)::regclass), ', '))
        AS "Columns"
FROM sheets ORDER BY sheet;
