-- An action's functions have the level that its C declares.
INSERT INTO game_rules_data.exposed
SELECT p.proname, a.level FROM pg_proc p JOIN game_rules_data.declared_actions() a ON a.symbol = p.prosrc
WHERE p.pronamespace = 'game_rules'::regnamespace;

-- New objects get PostgreSQL's own defaults, whatever ALTER DEFAULT PRIVILEGES has given or taken.
CREATE TABLE IF NOT EXISTS game_rules_data.former_members (classid oid, objid oid);
DO $$
DECLARE
    member record;
    grantee text;
BEGIN
    FOR member IN
        SELECT o.kind, (pg_identify_object(d.classid, d.objid, 0)).identity, o.acl, o.owner
        FROM (
            SELECT tableoid, oid, 'SCHEMA', nspacl, nspowner FROM pg_namespace
            UNION ALL
            SELECT tableoid, oid, 'TABLE', relacl, relowner FROM pg_class
            UNION ALL
            SELECT tableoid, oid, 'ROUTINE', proacl, proowner FROM pg_proc
            UNION ALL
            SELECT tableoid, oid, 'TYPE', typacl, typowner FROM pg_type
        ) o (classid, objid, kind, acl, owner)
        JOIN pg_depend d USING (classid, objid)
        JOIN pg_extension x ON (x.tableoid, x.oid) = (d.refclassid, d.refobjid)
        WHERE x.extname = 'game_rules' AND d.deptype = 'e' AND o.acl IS NOT NULL
            AND (d.classid, d.objid) NOT IN (TABLE game_rules_data.former_members)
    LOOP
        FOR grantee IN
            SELECT DISTINCT coalesce(nullif(a.grantee, 0)::regrole::text, 'PUBLIC')
            FROM aclexplode(member.acl) a WHERE a.grantee <> member.owner
        LOOP
            EXECUTE format('REVOKE ALL ON %s %s FROM %s', member.kind, member.identity, grantee);
        END LOOP;
        EXECUTE format('GRANT ALL ON %s %s TO %s', member.kind, member.identity,
            concat(member.owner::regrole, CASE WHEN member.kind IN ('ROUTINE', 'TYPE') THEN ', PUBLIC' END));
    END LOOP;

    IF NOT EXISTS (TABLE game_rules_data.former_members) THEN
        GRANT USAGE ON SCHEMA game_rules TO PUBLIC;
    END IF;
END
$$;
DROP TABLE game_rules_data.former_members;

-- A view of one table would pass writes on to it, with its owner's rights.  A view of a
-- subquery does not, and is planned alike.
--
-- Every function that may change something is called as it is written: see src/pg/planner.c.
DO $$
DECLARE
    member record;
BEGIN
    FOR member IN
        SELECT c.oid::regclass AS name, c.reloptions FROM pg_class c
        JOIN pg_depend d ON (d.classid, d.objid) = (c.tableoid, c.oid) AND d.deptype = 'e'
        WHERE c.relnamespace = ANY ('{game_rules, game_rules_draft, game_rules_data}'::regnamespace[])
            AND c.relkind = 'v' AND pg_relation_is_updatable(c.oid, false) <> 0
        ORDER BY c.relnamespace, c.relname
    LOOP
        EXECUTE format('CREATE OR REPLACE VIEW %s %s AS SELECT * FROM (%s) read_only', member.name,
            'WITH (' || array_to_string(member.reloptions, ', ') || ')',
            rtrim(pg_get_viewdef(member.name), ';'));
    END LOOP;

    FOR member IN
        SELECT p.oid::regprocedure AS name FROM pg_proc p
        JOIN pg_depend d ON (d.classid, d.objid) = (p.tableoid, p.oid) AND d.deptype = 'e'
        WHERE p.pronamespace = 'game_rules'::regnamespace AND p.prokind = 'f' AND p.provolatile = 'v'
    LOOP
        EXECUTE format('ALTER FUNCTION %s SUPPORT game_rules_data.never_memoize', member.name);
    END LOOP;
END
$$;

-- No table can be written through a library of another version: see src/pg/version.c.  Replacing
-- the trigger also makes every connection look at the table, and load the rules, again.
DO $$
DECLARE
    member regclass;
BEGIN
    FOR member IN
        SELECT c.oid FROM pg_class c
        JOIN pg_depend d ON (d.classid, d.objid) = (c.tableoid, c.oid) AND d.deptype = 'e'
        WHERE c.relnamespace = ANY ('{game_rules_draft, game_rules_data}'::regnamespace[])
            AND c.relkind = 'r'
    LOOP
        EXECUTE format(
            'CREATE OR REPLACE TRIGGER check_version BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE '
            'ON %s EXECUTE FUNCTION game_rules_data.check_version()', member);
    END LOOP;
END
$$;

-- Tables are dumped, and functions closed to PUBLIC, unless they say otherwise.
--
-- An update must leave the privileges of existing objects alone: touching them
-- would record the operator's grants as the extension's, and dumps would then
-- omit them.  pg_init_privs tells which objects an earlier script has seen to.
DO $$
DECLARE
    schemas regnamespace[] := '{game_rules, game_rules_draft, game_rules_data}';
    member record;
BEGIN
    FOR member IN
        SELECT c.oid FROM pg_class c
        JOIN pg_depend d ON (d.classid, d.objid) = ('pg_class'::regclass, c.oid) AND d.deptype = 'e'
        WHERE c.relnamespace = ANY (schemas) AND c.relkind = 'r'
            AND c.relname NOT IN ('exposed', 'role_ids', 'shipped_sheets')
        ORDER BY c.relnamespace, c.relname
    LOOP
        PERFORM pg_extension_config_dump(member.oid, '');
    END LOOP;

    -- Levels are dumped under the names that their roles have by then.  pg_dump may not read a view.
    SET LOCAL quote_all_identifiers = off;
    PERFORM pg_extension_config_dump('game_rules_data.role_levels', format(
        'WHERE false UNION ALL SELECT role, level FROM (%s) held',
        translate(pg_get_viewdef('game_rules.access_levels'::regclass), E'\n;', ' ')));

    FOR member IN
        SELECT p.oid::regprocedure AS name FROM pg_proc p
        JOIN pg_depend d ON (d.classid, d.objid) = ('pg_proc'::regclass, p.oid) AND d.deptype = 'e'
        LEFT JOIN game_rules_data.exposed e ON e.name = p.proname
        WHERE p.pronamespace = ANY (schemas) AND e.level IS DISTINCT FROM 'public'
            AND has_function_privilege('public', p.oid, 'EXECUTE')
            AND p.oid NOT IN (
                SELECT i.objoid FROM pg_init_privs i, aclexplode(i.initprivs) a
                WHERE i.classoid = d.classid GROUP BY 1 HAVING bool_and(a.grantee <> 0))
    LOOP
        EXECUTE format('REVOKE ALL ON ROUTINE %s FROM PUBLIC', member.name);
    END LOOP;

    FOR member IN
        SELECT c.oid::regclass AS name FROM pg_class c
        JOIN game_rules_data.exposed e ON e.name = c.relname
        WHERE c.relnamespace = 'game_rules'::regnamespace AND e.level = 'public'
            AND NOT has_table_privilege('public', c.oid, 'SELECT')
            AND c.oid NOT IN (
                SELECT i.objoid FROM pg_init_privs i, aclexplode(i.initprivs) a
                WHERE i.classoid = c.tableoid AND a.grantee = 0)
    LOOP
        EXECUTE format('GRANT SELECT ON %s TO PUBLIC', member.name);
    END LOOP;
END
$$;
