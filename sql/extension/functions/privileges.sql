-- A router has a copy of this function, so it goes by schemas, and not by the extension's members.
CREATE OR REPLACE FUNCTION game_rules.unexplained_privileges()
RETURNS SETOF game_rules.unexplained_privilege
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET quote_all_identifiers = off AS $$
    WITH objects (schema, object, part, owner, acl) AS (
        SELECT oid, format('SCHEMA %I', nspname), '', nspowner, nspacl FROM pg_namespace
        UNION ALL
        SELECT pronamespace, 'ROUTINE ' || oid::regprocedure, '', proowner,
            coalesce(proacl, acldefault('f', proowner))
        FROM pg_proc
        UNION ALL
        SELECT relnamespace, oid::regclass::text, '', relowner, relacl FROM pg_class
        UNION ALL
        SELECT relnamespace, attrelid::regclass::text, format(' (%I)', attname), relowner, attacl
        FROM pg_attribute JOIN pg_class c ON c.oid = attrelid WHERE NOT attisdropped
    ), held AS (
        SELECT coalesce(r.rolname, 'public') AS role, a.privilege_type, o.part, o.object,
            a.is_grantable, CASE WHEN a.grantor <> o.owner THEN a.grantor::regrole END AS grantor
        FROM objects o JOIN pg_namespace n ON n.oid = o.schema, aclexplode(o.acl) a
        LEFT JOIN pg_roles r ON r.oid = a.grantee
        WHERE n.nspname ~ '^game_rules(_draft|_data|_remote|_router)?$' AND a.grantee <> o.owner
    ), allowed AS (
        SELECT role, string_to_table(split_part(privilege, ' ON ', 1), ', '),
            replace(split_part(privilege, ' ON ', 2), ', ', ',')
        FROM (SELECT DISTINCT role FROM held) holders, game_rules_data.level_privileges(
            'public'::text || ARRAY(
                SELECT l.level FROM game_rules.access_levels l WHERE l.role = holders.role)) privilege
    ), judged AS (
        SELECT *, (role, privilege_type, object) IN (TABLE allowed)
            OR (privilege_type, object) = ('USAGE', 'SCHEMA game_rules') AS is_allowed
        FROM held
    )
    SELECT role, privilege, object, concat('SET ROLE ' || grantor || '; ',
        format('REVOKE %s ON %s FROM %I CASCADE;', privilege, object, role),
        CASE WHEN grantor IS NOT NULL THEN ' RESET ROLE;' END)
    FROM judged, concat(CASE WHEN is_allowed THEN 'GRANT OPTION FOR ' END, privilege_type, part) privilege
    WHERE is_grantable OR NOT is_allowed
    UNION ALL
    SELECT pg_get_userbyid(member), 'MEMBER', 'ROLE ' || roleid::regrole,
        format('REVOKE %s FROM %s;', roleid::regrole, member::regrole)
    FROM pg_auth_members WHERE roleid IN ('pg_read_all_data'::regrole, 'pg_write_all_data'::regrole)
    UNION ALL
    SELECT role, a.privilege_type, 'PARAMETER ' || p.parname,
        format('REVOKE %s ON PARAMETER %s FROM %I CASCADE;', a.privilege_type, p.parname, role)
    FROM pg_parameter_acl p, aclexplode(p.paracl) a
    LEFT JOIN pg_roles r ON r.oid = a.grantee, coalesce(r.rolname, 'public') role
    WHERE p.parname = 'game_rules.test_clock' AND r.rolsuper IS NOT TRUE
    ORDER BY 1, 3, 2
$$;
COMMENT ON FUNCTION game_rules.unexplained_privileges IS
    'Each privilege on the game''s objects that is not their owner''s, and that no access level '
    'gives. It also names the members of pg_read_all_data and pg_write_all_data, and whoever may '
    'set the test clock.';

CALL game_rules_data.expose('operator', 'unexplained_privileges');
