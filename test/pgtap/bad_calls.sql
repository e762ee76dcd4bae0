-- Each member of every action's call in a batch is given bad values.  The call is refused alone, with a
-- listed reason, or answers and leaves the books right.  The batch raises nothing.
\ir adventure.psql
\o /dev/null
\ir valid_calls.psql
\o

CREATE TABLE bad_values AS SELECT unnest(ARRAY['null', 'true', '0', '-1', '0.5', '2147483648', '9223372036854775807',
    '1e1000', '1e-1000', '""', '"1"', '"-"', '"NaN"', '"<left out>"', '"9999-12-31T23:59:59-15:59"',
    '"0001-01-01T00:00+15"', format('"%s"', repeat('9', 2000)), '[]', '[null]', '[""]', '[["cleo"]]',
    '["cleo", "cleo"]', '{}', '{"gold": -1}', '{"items": 1}', repeat('[', 1000) || repeat(']', 1000)]::jsonb[]) AS value;

CREATE TABLE valid AS
SELECT p.proname, array_agg(name) || '{expected_cost, expected_modifiers, expected_last_seq}' AS members,
    jsonb_build_object('call', p.proname) || jsonb_object_agg(name, CASE type::text
        WHEN 'text' THEN to_jsonb(example) WHEN 'text[]' THEN to_jsonb(example::text[])
        WHEN 'timestamp with time zone' THEN to_jsonb(example::timestamptz)
        ELSE example::jsonb END) FILTER (WHERE example IS NOT NULL) AS call
FROM parameters JOIN pg_proc p ON p.oid = function
JOIN game_rules_data.declared_actions() a ON a.symbol = p.prosrc AND a.level = 'backend'
GROUP BY p.proname;

-- The errors of a batch, or "answer".  It is undone.
CREATE FUNCTION outcomes(calls jsonb) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    found text[];
BEGIN
    found := ARRAY(SELECT CASE WHEN error IS NULL THEN 'answer' WHEN r.reason IS NOT NULL
            AND jsonb_typeof(error -> 'details') = 'object' THEN 'refusal' ELSE error::text END
        FROM run_batch(calls) LEFT JOIN refusal_reasons r ON error @> to_jsonb(r) - 'description');
    ASSERT cardinality(found) = jsonb_array_length(calls) AND NOT EXISTS (SELECT FROM audit());
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN found;
END
$$;

SELECT each_row(concat_ws(E'\n',
    is(outcomes(jsonb_build_array(call)), '{answer}', proname || ' answers its valid call'),
    is(array_remove(array_remove(outcomes((
        SELECT jsonb_agg(call || jsonb_build_object('request_id', md5(member || value)) || jsonb_build_object(member, value))
        FROM unnest(members) member, bad_values)), 'answer'), 'refusal'), '{}', 'and refuses bad values or answers')))
FROM valid;

SELECT * FROM finish();
