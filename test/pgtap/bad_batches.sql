-- Seeded random batches of every action, in which parts of the calls are dropped, damaged, or swapped
-- for parts of others.  Each call is answered or refused alone, and the books stay right.
\ir batch_calls.psql
\set seed 1
\set soak 0
\getenv seed TEST_SEED
\getenv soak TEST_SOAK
SELECT FROM setseed(1.0 / :seed);

CREATE FUNCTION any_of(choices anyarray) RETURNS anyelement LANGUAGE sql
AS 'SELECT choices[1 + floor(random() * cardinality(choices))]';

-- Every member and element of every valid call, at any depth.
CREATE TABLE parts AS
WITH RECURSIVE within (call, path, value) AS (
    SELECT call, '{}'::text[], call FROM valid
    UNION ALL
    SELECT call, path || key, inner_value FROM within, LATERAL (
        SELECT * FROM jsonb_each(CASE jsonb_typeof(value) WHEN 'object' THEN value END)
        UNION ALL
        SELECT (n - 1)::text, e FROM jsonb_array_elements(CASE jsonb_typeof(value) WHEN 'array' THEN value END)
            WITH ORDINALITY a (e, n)) p (key, inner_value))
SELECT * FROM within WHERE path <> '{}' ORDER BY call, path;

CREATE FUNCTION some_batches(how_many integer) RETURNS SETOF jsonb LANGUAGE plpgsql AS $$
DECLARE
    all_parts parts[] := ARRAY(SELECT p FROM parts p);
    junk jsonb[] := ARRAY(TABLE bad_values);
    calls jsonb[];
    call jsonb;
    part parts;
    foreign_part parts;
BEGIN
    FOR batch IN 1 .. how_many LOOP
        calls := '{}';
        FOR i IN 1 .. 100 LOOP
            part := any_of(all_parts);
            call := part.call || jsonb_build_object('request_id', floor(random() * 1000)::text);
            WHILE random() < 0.6 LOOP
                foreign_part := any_of(all_parts);
                call := CASE floor(random() * 6)
                    WHEN 0 THEN call #- part.path
                    WHEN 1 THEN jsonb_set(call, part.path, any_of(junk))
                    WHEN 2 THEN jsonb_set(call, part.path, foreign_part.value)
                    WHEN 3 THEN jsonb_set(call, part.path, jsonb_build_array(part.value, part.value))
                    WHEN 4 THEN call || jsonb_build_object(foreign_part.path[1], foreign_part.call -> foreign_part.path[1])
                    ELSE call || jsonb_build_object(any_of('{expected_cost, expected_modifiers, expected_last_seq}'::text[]),
                        foreign_part.value) END;
            END LOOP;
            calls := calls || CASE WHEN random() < 0.02 THEN any_of(junk) ELSE call END;
        END LOOP;
        RETURN NEXT to_jsonb(calls);
    END LOOP;
END
$$;

CREATE TABLE tries AS
SELECT outcome, count(*) FROM some_batches(CASE :soak WHEN 0 THEN 60 ELSE 1000 END) calls,
    unnest(outcomes(calls)) outcome
GROUP BY 1;

SELECT is_empty($$SELECT * FROM tries WHERE outcome NOT IN ('answer', 'refusal')$$,
    'each call is answered, or refused for a listed reason');
SELECT cmp_ok((SELECT count FROM tries WHERE outcome = wanted)::numeric, '>', (SELECT sum(count) / 10 FROM tries),
    'a common outcome: ' || wanted)
FROM unnest('{answer, refusal}'::text[]) wanted;

SELECT * FROM finish();
