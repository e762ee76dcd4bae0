-- No ruleset, however malformed, gets past a catalogued error.
--
-- Every sheet and column is damaged in seeded ways, and the result is validated, imported,
-- and stored as the live version with no check at all.  Whatever compiles is then played, by
-- calling every function that a game can.  Sheets and functions come from the catalogue.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();
SELECT FROM setseed(0.25);

CALL make_rich('ann');
CALL make_rich('bob');
SELECT FROM game_rules.grant_item('ann', 'warden_plate', 'plate', enhancement_level => 2);
SELECT FROM game_rules.equip_item('ann', 'plate');
SELECT FROM game_rules.start_adventuring('ann');
SELECT FROM game_rules.hire('ann',
    (SELECT key FROM game_rules_draft.adventurers WHERE mode = 'base' ORDER BY position LIMIT 1));

CREATE FUNCTION one_of(choices jsonb) RETURNS jsonb
RETURN choices -> floor(random() * jsonb_array_length(choices))::integer;

-- A value of the wrong type, an extreme of the right one, or another cell's.
CREATE FUNCTION hostile_cell(rows jsonb, name text) RETURNS jsonb
RETURN CASE
    WHEN random() < 0.2 THEN one_of('[null, true, "", "nope", 1, [], [[1]], {}, {"a": {"b": 1}},
        -1, 1e-10, 1e19, -1e400]')
    WHEN random() < 0.3 THEN one_of(rows) -> name
    ELSE CASE jsonb_typeof(one_of(rows) -> name)
        WHEN 'number' THEN one_of('[0, 0, 1, 1, 2, 16, 1e-9, 1000, 1e9, 1e12, 2147483647,
            -2147483648, 4611686018427387904, 9223372036854775807]')
        WHEN 'boolean' THEN to_jsonb(random() < 0.7)
        WHEN 'object' THEN one_of('[{}, {"gold": 9223372036854775807}, {"gold": 0}, {"": 1}]')
        ELSE one_of(jsonb_build_array(one_of(rows) -> 'key', NULL, repeat('%s%n', 300), 2)) END
    END;

CREATE FUNCTION with_cell(rows jsonb, n integer, name text, cell jsonb, everywhere boolean)
RETURNS jsonb RETURN CASE WHEN everywhere
    THEN (SELECT jsonb_agg(r || jsonb_build_object(name, cell)) FROM jsonb_array_elements(rows) r)
    ELSE jsonb_set(rows, ARRAY[n::text, name], coalesce(cell, 'null')) END;

-- Each mutant is one sheet's new value, with the row that was aimed at.
CREATE TABLE mutants (id serial, sheet text, victim jsonb, rows jsonb);
DO $$
DECLARE
    s record;
    name text;
    n integer;
BEGIN
    FOR s IN SELECT * FROM jsonb_each(game_rules.export_rules()::jsonb -> 'sheets') LOOP
        FOR name IN SELECT c.name FROM game_rules_data.sheet_columns(s.key) c, generate_series(1, 3)
            ORDER BY c.place
        LOOP
            n := floor(random() * jsonb_array_length(s.value));
            INSERT INTO mutants (sheet, victim, rows) VALUES (s.key, s.value -> n,
                with_cell(s.value, n, name, hostile_cell(s.value, name), random() < 0.3));
        END LOOP;
        INSERT INTO mutants (sheet, victim, rows)
        SELECT s.key, s.value -> n, unnest(ARRAY['[]', s.value - n, s.value || (s.value -> n),
            jsonb_build_array(s.value -> n), one_of('[null, 7, {}, [null], [[]], [{}]]')]);
    END LOOP;
END
$$;

-- A call of each function.  Where it takes a key, $1 stands for one from the damaged row.
CREATE TABLE calls AS
SELECT format('SELECT FROM game_rules.%I(%s)', p.proname, (
    SELECT string_agg(CASE
        WHEN a.name = 'character_id' THEN '''ann'''
        WHEN a.name LIKE '%character_id' THEN '''bob'''
        WHEN a.name = 'item_id' THEN '''plate'''
        WHEN a.type = 'text[]'::regtype THEN '''{ann, bob}'''
        WHEN a.type = 'text'::regtype THEN '$1'
        WHEN a.type = 'jsonb'::regtype THEN '''{"gold": 1}'''
        WHEN a.type = ANY ('{integer, bigint, numeric}'::regtype[]) THEN a.n::text
        ELSE 'NULL' END || '::' || a.type::regtype, ', ' ORDER BY a.n)
    FROM unnest(p.proargnames, p.proargtypes::oid[]) WITH ORDINALITY a (name, type, n)
    WHERE a.n <= p.pronargs - p.pronargdefaults)) AS call
FROM pg_proc p JOIN game_rules_data.exposed e ON e.name = p.proname
WHERE p.pronamespace = 'game_rules'::regnamespace
    AND (e.level IN ('public', 'support', 'backend') OR p.proname = 'enhancement_forecast')
    AND p.proname <> 'published_odds_csv'
ORDER BY p.proname;

-- The error of a statement, or NULL; what it does is undone.
CREATE FUNCTION trial(statement text, argument text) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE statement USING argument;
    RAISE SQLSTATE 'UNDO1';
EXCEPTION WHEN OTHERS THEN
    RETURN nullif(SQLSTATE, 'UNDO1') || ' from ' || statement || ': ' || left(SQLERRM, 200);
END
$$;

CREATE FUNCTION ordeal(mutant mutants, OUT valid boolean, OUT compiles boolean, OUT errors text[])
LANGUAGE plpgsql AS $$
DECLARE
    document jsonb := (
        SELECT jsonb_set(v.document, ARRAY['sheets', mutant.sheet], coalesce(mutant.rows, 'null'))
        FROM game_rules_data.rule_versions v);
    key text := coalesce(mutant.victim -> 'key',
        one_of(jsonb_path_query_array(mutant.victim, '$.* ? (@.type() == "string")'))) #>> '{}';
BEGIN
    valid := NOT EXISTS (SELECT FROM game_rules_data.rule_problems(document));
    errors := ARRAY[trial(format('SELECT game_rules_data.import_rows(%L, $1::jsonb)', mutant.sheet),
        mutant.rows::text)];

    INSERT INTO game_rules_data.rule_versions (
        version, effective_at, scheduled, published_at, published_by, note, checksum, document)
    VALUES (2, now(), false, now(), '', '', mutant.id, document);
    compiles := trial('SELECT game_rules.rules_version()', NULL) IS NULL;
    errors := errors || ARRAY(
        SELECT trial(call, key) FROM calls LIMIT CASE WHEN NOT compiles THEN 1 END);
    RAISE SQLSTATE 'UNDO1';
EXCEPTION WHEN SQLSTATE 'UNDO1' THEN
    RETURN;
END
$$;

ALTER TABLE game_rules_data.rule_versions ALTER document SET STORAGE EXTERNAL;
CREATE TABLE results AS SELECT m.id, m.sheet, o.* FROM mutants m, ordeal(m) o;

SELECT is_empty($$SELECT id, sheet, error FROM results, unnest(errors) error WHERE error !~ '^RG0'$$,
    'every error is a catalogued one');
SELECT is_empty('SELECT id, sheet FROM results WHERE valid AND NOT compiles',
    'rules that pass validation can be used');
SELECT set_eq('SELECT sheet FROM results WHERE NOT compiles', 'SELECT sheet FROM game_rules.sheets',
    'damage to any sheet can be noticed');
SELECT ok(avg(compiles::integer) BETWEEN 0.2 AND 0.8 AND bool_or(compiles AND NOT valid),
    'many mutants were played, some of them unfit to publish') FROM results;
SELECT cmp_ok(avg((error IS NULL)::integer), '>', 0.4, 'and their calls got past the arguments')
FROM results, unnest(errors) error WHERE compiles;
SELECT is(game_rules.enhancement_cost(1), '{"gold": 500, "uncommon_shard": 5}',
    'the connection is back on the sound rules');

SELECT * FROM finish();
