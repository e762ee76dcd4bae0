-- Every public function is given NULLs, extremes, huge and malformed values, in one argument at a
-- time while the others are valid, and in all arguments of a type at once.  It must refuse, with
-- a listed reason and its figures, or answer and leave the books right.
\ir adventure.psql
\o /dev/null
\ir valid_calls.psql
\o
SET client_min_messages = error;

CREATE TABLE bad_values (type regtype, value text);

INSERT INTO bad_values
SELECT type, unnest(list) FROM (VALUES
    ('boolean'::regtype, '{true, false}'::text[]),
    ('integer', '{-2147483648, -1, 0, 1, 1000, 2147483647}'),
    ('bigint', '{-9223372036854775808, -1, 0, 1, 1000, 4294967296, 9223372036854775807}'),
    ('numeric', '{NaN, Infinity, -Infinity, -1, 0, 1e-16383, 1.000000001, 1e131071}'),
    ('timestamptz', '{-infinity, infinity, 4714-11-24 00:00+00 BC, 294276-12-31 23:59:59.999999+00}'),
    ('date', '{-infinity, infinity, 4714-11-24 BC, 5874897-12-31}'),
    ('interval', '{0, -1 day, -178000000 years, 178000000 years}'),
    ('name', ARRAY['', 'public', 'no "such" role', repeat('é', 31)]),
    ('text', ARRAY['', 'unknown', $$'"\ %s %n %1$I $1 ;--$$, E'\x01\n\U0001F5E1', repeat('é', 64),
        repeat('x', 129), repeat('é', 600000), '{}', '{"format": 1, "sheets": {"slots": [{"key": 1}]}}',
        repeat('[', 100000)]),
    ('bytea', ARRAY['', '\x00', '\xfffe00d8', 'key,name\012"open', 'key\012\303\050', repeat('x', 65),
        repeat(',', 1200000), 'key' || repeat(E'\na', 20000)]),
    ('text[]', ARRAY['{}', '{NULL}', '{""}', '{cleo, NULL}', '{cleo, cleo}', '{{cleo}, {dara}}',
        '[-2147483648:-2147483647]={cleo, dara}', '[2147483646:2147483646]={slots}',
        ARRAY[repeat('x', 1200000)]::text, numbered_ids('n', 100000)::text]),
    ('bigint[]', ARRAY['{}', '{NULL}', '{{1}, {2}}', '{-9223372036854775808, 9223372036854775807}']),
    ('bytea[]', ARRAY['{}', '{NULL}', '{""}', '{{a}, {b}}', '[2147483646:2147483646]={key}',
        array_fill('a'::bytea, '{100000}')::text]),
    ('jsonb', ARRAY['null', '1', '"gold"', '{}', '[]', '[null]', '[{}]', '[[]]', '{"": 1}',
        repeat('[', 2000) || repeat(']', 2000), repeat('{"items":', 2000) || '1' || repeat('}', 2000),
        jsonb_build_object(repeat('k', 1200000), 1)::text, to_jsonb(numbered_ids('n', 20000))::text,
        (SELECT jsonb_object_agg(id, 1)::text FROM unnest(numbered_ids('n', 20000)) id)])
) lists (type, list);

INSERT INTO bad_values SELECT DISTINCT type, NULL FROM bad_values;

-- A document with each of its parts in turn replaced by something else, or left out.
CREATE FUNCTION damaged(document jsonb) RETURNS TABLE (label text, value text)
LANGUAGE sql AS $$
    WITH RECURSIVE parts (path, part) AS (
        SELECT '{}'::text[], document
        UNION ALL
        SELECT path || key, value FROM parts, LATERAL (
            SELECT * FROM jsonb_each(CASE jsonb_typeof(part) WHEN 'object' THEN part END)
            UNION ALL
            SELECT (n - 1)::text, element FROM jsonb_array_elements(
                CASE jsonb_typeof(part) WHEN 'array' THEN part END) WITH ORDINALITY e (element, n)
        ) children
    )
    SELECT format('%s at %s', left(other, 30), path),
        jsonb_set_lax(document, path, other::jsonb, false, 'delete_key')::text
    FROM parts, unnest(ARRAY[NULL, 'null', '""', format('"%s"', repeat('x', 3000)), '[]', '{}', '-1',
        '0.5', '9223372036854775807', '1e1000']) other
    WHERE path <> '{}'
$$;

-- What a call comes to: "answer", "refusal" with a listed reason and figures, or another error.
-- It is undone either way.
CREATE FUNCTION outcome(routine oid, call text, argument text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    given text;
    code text;
    figures text;
BEGIN
    EXECUTE format('SELECT count(r::text) FROM %s r', call) USING argument;
    IF (SELECT provolatile = 'v' FROM pg_proc WHERE oid = routine) THEN
        ASSERT NOT EXISTS (SELECT FROM audit()), 'the audit fails';
        PERFORM FROM characters c, history(character_id), inventory(character_id)
        WHERE c.character_id IN ('erin', 'gwen');
        PERFORM ARRAY(SELECT j::text FROM jobs(character_id) j), ARRAY(SELECT t::text FROM tracks(character_id) t),
            ARRAY(SELECT d::text FROM deadlines(character_id) d)
        FROM characters WHERE character_id = 'erin';
    END IF;
    RAISE SQLSTATE 'UNDO0';
EXCEPTION
    WHEN SQLSTATE 'UNDO0' THEN RETURN 'answer';
    WHEN OTHERS OR assert_failure THEN
        GET STACKED DIAGNOSTICS given = CONSTRAINT_NAME, code = RETURNED_SQLSTATE, figures = COLUMN_NAME;
        IF (given, code) IN (SELECT r.reason, r.sqlstate FROM refusal_reasons r)
            AND jsonb_typeof(nullif(figures, '')::jsonb) = 'object'
        THEN
            RETURN 'refusal';
        END IF;
        RETURN SQLSTATE || ': ' || left(SQLERRM, 200);
END
$$;

CREATE FUNCTION faults(routine oid) RETURNS TABLE (replaced text[], value text, outcome text)
LANGUAGE sql AS $$
    WITH targets AS (
        SELECT ARRAY[name] AS names, type FROM parameters WHERE function = routine
        UNION
        SELECT array_agg(name), type FROM parameters WHERE function = routine GROUP BY type
    ), calls AS MATERIALIZED (
        SELECT *, call_of(routine, names) AS call FROM targets
    ), arguments AS (
        SELECT names, call, left(value, 80) AS label, value FROM calls JOIN bad_values USING (type)
        UNION ALL
        SELECT names, call, d.* FROM calls JOIN parameters p ON names = ARRAY[p.name],
            damaged(CASE WHEN p.type = 'jsonb'::regtype THEN example::jsonb END) d
        WHERE function = routine
    )
    SELECT names, label, result FROM arguments, outcome(routine, call, value) result
    WHERE result NOT IN ('answer', 'refusal')
$$;

CREATE VIEW routines AS
SELECT oid, format('%s/%s', proname, pronargs) AS name FROM pg_proc
WHERE pronamespace = 'game_rules'::regnamespace ORDER BY 2;

SELECT is_empty('SELECT type FROM parameters EXCEPT SELECT type FROM bad_values',
    'there are bad values of every type');
SELECT is_empty($$SELECT name, result FROM routines, outcome(oid, call_of(oid), NULL) result
    WHERE result <> 'answer'$$, 'every function answers its valid call');

SELECT each_row(is_empty(format('SELECT * FROM faults(%s)', oid), name || ' refuses bad values or answers'))
FROM routines;

CREATE FUNCTION game_rules.careless(level integer, members integer) RETURNS integer
RETURN level / members;
SELECT set_has($$SELECT replaced, value, outcome FROM faults('game_rules.careless'::regproc)$$,
    $$VALUES ('{members}'::text[], '0', '22012: division by zero')$$,
    'an error from outside the catalogue is noticed');

CREATE FUNCTION game_rules.terse(level integer) RETURNS integer
LANGUAGE plpgsql AS $$ BEGIN RAISE 'no' USING ERRCODE = 'RG002'; END $$;
SELECT set_eq($$SELECT outcome FROM faults('game_rules.terse'::regproc)$$, '{"RG002: no"}'::text[],
    'and so is one without a reason');

SELECT * FROM finish();
