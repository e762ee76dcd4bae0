SELECT format('`%s`', name) AS "Column of `settings`", to_jsonb(s) -> name AS "Default"
FROM settings s, json_object_keys(to_json(s)) WITH ORDINALITY c (name, n)
WHERE name ~ 'group|points' ORDER BY n;
