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

SELECT is_empty('TABLE without_level', 'every function and view has an access level');
SELECT set_eq('TABLE not_dumped', '{exposed, shipped_sheets}'::name[],
    'every table is dumped, but those that the install script fills');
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

CREATE FUNCTION game_rules.newcomer() RETURNS integer RETURN 1;
CREATE TABLE game_rules_data.newcomers ();
SELECT set_eq('TABLE without_level', '{newcomer}'::name[], 'a function without a level is noticed');
SELECT set_has('TABLE not_dumped', $$VALUES ('newcomers'::name)$$, 'and a table that is not dumped');

SELECT * FROM finish();
