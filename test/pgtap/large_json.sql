-- Large jsonb values are built from a tree of our own, and must be what PostgreSQL would build.
\ir helpers.psql
SELECT no_plan();

CREATE FUNCTION with_list(object jsonb, key text, query text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    elements refcursor;
BEGIN
    OPEN elements NO SCROLL FOR EXECUTE query;
    RETURN game_rules_data.with_array(object, key, elements);
END
$$;

-- There are few scalars and keys, so that many parts are equal or nearly so.
CREATE FUNCTION random_json(depth integer) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    size integer := floor(random() ^ 3 * 14);
BEGIN
    IF depth = 0 OR random() < 0.3 THEN
        RETURN ('[null, true, false, 0, 1, 1.0, -1, 1e40, "", "1", "a", "é"]'::jsonb || to_jsonb(repeat('x', 700)))
            -> floor(random() * 13)::integer;
    ELSIF random() < 0.5 THEN
        RETURN to_jsonb(ARRAY(SELECT random_json(depth - 1) FROM generate_series(1, size)));
    END IF;
    RETURN (
        SELECT coalesce(jsonb_object_agg(
            left(md5(floor(random() * 9)::text), floor(random() * 4)::integer), random_json(depth - 1)), '{}')
        FROM generate_series(1, size));
END
$$;

SELECT setseed(0.23);
CREATE TABLE samples AS SELECT n, random_json(4) AS value FROM generate_series(1, 1000) n;

SELECT with_list('{"z": 1.50, "long": {"a": []}}', 'list', 'SELECT value FROM samples ORDER BY n') AS ours,
    jsonb_build_object('z', 1.50, 'long', '{"a": []}'::jsonb,
        'list', (SELECT jsonb_agg(value ORDER BY n) FROM samples)) AS theirs
INTO built;
SELECT ok((SELECT ours::text = theirs::text FROM built), 'random values come out as they went in');
SELECT ok((SELECT built.* *= ROW(theirs, theirs)::built FROM built), 'and in the same bytes');

SELECT is(with_list('{"a": 1, "b": 2}', 'a', 'SELECT value FROM samples WHERE false'), '{"a": [], "b": 2}',
    'the last value of a key wins');
SELECT throws_ok(
    $$SELECT with_list('{}', 'a', 'SELECT v FROM to_jsonb(array_fill(repeat(''x'', 600), ''{1000}'')) v,
        generate_series(1, 450)')$$,
    'RG013', 'the result is past the limit of a jsonb value, which is 256 MB', 'a result that is too large is refused');

SELECT * FROM finish();
