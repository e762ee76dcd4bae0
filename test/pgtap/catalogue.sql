-- What every new object has to declare.  Each check is also shown to catch an offender.
\ir helpers.psql
SELECT no_plan();

CREATE VIEW without_level AS
SELECT name FROM (
    SELECT proname FROM pg_proc WHERE pronamespace = 'game_rules'::regnamespace
    UNION
    SELECT relname FROM pg_class WHERE relnamespace = 'game_rules'::regnamespace AND relkind <> 'c'
) objects (name)
WHERE name NOT IN (SELECT e.name FROM game_rules_data.exposed e);

CREATE VIEW not_dumped AS
SELECT relname FROM pg_class
WHERE relnamespace::regnamespace::text LIKE 'game\_rules%' AND relkind IN ('r', 'p', 'S')
    AND oid NOT IN (SELECT unnest(extconfig) FROM pg_extension WHERE extname = 'game_rules');

CREATE VIEW arguments AS
SELECT proname, pronargs, place, name, type, place > pronargs - pronargdefaults AS optional
FROM pg_proc, unnest(proargtypes::regtype[], proargnames[:pronargs]) WITH ORDINALITY a (type, name, place)
WHERE pronamespace = 'game_rules'::regnamespace;

-- The character comes first, and those of reason, request_id and mode that are optional come last.
-- The rules_version comes before an expected_seq.
CREATE VIEW out_of_order AS
SELECT proname FROM arguments WHERE name = 'character_id' AND place > 1
UNION
SELECT proname FROM (
    SELECT proname, string_agg(
        CASE WHEN optional AND name IN ('reason', 'request_id', 'mode') THEN name ELSE '' END,
        ' ' ORDER BY place) AS names
    FROM arguments GROUP BY proname, pronargs) signatures
WHERE ' ' || names !~ '^ *( reason)?( request_id)?( mode)?$'
UNION
SELECT proname FROM arguments v JOIN arguments s USING (proname)
WHERE v.name = 'rules_version' AND s.name = 'expected_seq' AND s.place < v.place;

CREATE VIEW of_two_types AS SELECT name FROM arguments GROUP BY name HAVING count(DISTINCT type::oid) > 1;

SELECT is_empty('TABLE out_of_order', 'every function has its arguments in one order');
SELECT set_eq('TABLE of_two_types', '{document, level, rarity, upgrade}'::text[],
    'an argument has one type, but for those whose name has two meanings');
SELECT is_empty($$SELECT proname FROM pg_proc JOIN arguments USING (proname)
    WHERE name = 'request_id' AND prorettype::regtype::text !~ '_result$'$$,
    'the type that an action returns is named as a result');
SELECT is_empty('TABLE without_level', 'every function and view has an access level');
SELECT set_eq('TABLE not_dumped', '{exposed, role_ids, shipped_sheets}'::name[],
    'every table is dumped, but those that each server fills for itself');
SELECT is_empty($$SELECT name FROM game_rules_data.exposed
    EXCEPT SELECT proname FROM pg_proc WHERE pronamespace::regnamespace::text LIKE 'game\_rules%'
    EXCEPT SELECT relname FROM pg_class WHERE relnamespace = 'game_rules'::regnamespace$$,
    'every level belongs to something that exists');
SELECT is_empty($$SELECT proname FROM pg_proc JOIN game_rules_data.exposed ON name = proname
    WHERE pronamespace = 'game_rules'::regnamespace AND level IN ('public', 'support')
        AND 'request_id' = ANY (proargnames[1:pronargs])$$,
    'no action is open to support');
SELECT is_empty($$SELECT proname FROM pg_proc JOIN game_rules_data.exposed ON name = proname
    WHERE pronamespace = 'game_rules'::regnamespace AND level IN ('public', 'designer')
        AND proargnames && '{character_id, character_ids}'$$,
    'no function of a character is open to designers');
SELECT is_empty($$SELECT pg_describe_object(classid, objid, 0) FROM pg_depend
    WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'game_rules') AND deptype = 'e'
        AND (classid, objid) NOT IN (SELECT classoid, objoid FROM pg_description)
        AND objid NOT IN (SELECT oid FROM pg_type WHERE typcategory = 'A'
            UNION ALL SELECT reltype FROM pg_class WHERE relkind <> 'c')$$,
    'every object has a comment');

CREATE FUNCTION game_rules.newcomer(mode text DEFAULT NULL, quantity integer DEFAULT 1)
RETURNS integer RETURN 1;
CREATE TABLE game_rules_data.newcomers ();
SELECT set_eq('TABLE without_level', '{newcomer}'::name[], 'a function without a level is noticed');
SELECT set_has('TABLE not_dumped', $$VALUES ('newcomers'::name)$$, 'and a table that is not dumped');
SELECT set_eq('TABLE out_of_order', '{newcomer}'::name[], 'and an argument after the mode');
SELECT set_has('TABLE of_two_types', $$VALUES ('quantity')$$, 'and one of another type');

SELECT * FROM finish();


