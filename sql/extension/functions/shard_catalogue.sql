-- The public interface, described so that a router can be generated from it.

CREATE OR REPLACE FUNCTION game_rules_data.describe_columns(relation oid) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_agg(
        jsonb_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum)
    FROM pg_attribute WHERE attrelid = relation AND attnum > 0 AND NOT attisdropped
$$;
COMMENT ON FUNCTION game_rules_data.describe_columns IS 'The columns of a view or a result type.';

-- The settings make every name come out qualified, and the text the same on every shard.
CREATE OR REPLACE FUNCTION game_rules_data.catalogue() RETURNS jsonb
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET quote_all_identifiers = off SET DateStyle = ISO SET IntervalStyle = postgres SET timezone = 'UTC'
SET bytea_output = hex AS $$
    WITH entries AS (
        SELECT CASE c.relkind WHEN 'v' THEN 'view' ELSE 'type' END AS kind, c.relname AS name,
            e.level, coalesce(obj_description(c.oid, 'pg_class'),
                obj_description(c.reltype, 'pg_type')) AS comment,
            game_rules_data.describe_columns(c.oid) AS columns, '' AS arguments,
            '{}'::text[] AS argument_names, '{}'::text[] AS argument_types,
            c.reltype::regtype::text AS result, true AS returns_set, 'STABLE' AS behaviour
        FROM pg_class c LEFT JOIN game_rules_data.exposed e ON e.name = c.relname AND c.relkind = 'v'
        WHERE c.relnamespace = 'game_rules'::regnamespace AND (c.relkind = 'c' OR e.level IS NOT NULL)
        UNION ALL
        SELECT 'function', p.proname, e.level, obj_description(p.oid, 'pg_proc'),
            game_rules_data.describe_columns(t.typrelid), pg_get_function_arguments(p.oid),
            coalesce(p.proargnames, '{}'),
            ARRAY(SELECT unnest(p.proargtypes)::regtype::text),
            t.oid::regtype::text, p.proretset,
            CASE p.provolatile WHEN 'v' THEN 'VOLATILE' WHEN 's' THEN 'STABLE' ELSE 'IMMUTABLE' END
                || CASE WHEN p.proisstrict THEN ' STRICT' ELSE '' END
        FROM pg_proc p
        JOIN pg_type t ON t.oid = p.prorettype
        JOIN game_rules_data.exposed e ON e.name = p.proname
        WHERE p.pronamespace = 'game_rules'::regnamespace
    )
    SELECT jsonb_build_object(
        'version', (SELECT extversion FROM pg_extension WHERE extname = 'game_rules'),
        'entries', (SELECT jsonb_agg(entries ORDER BY name, arguments COLLATE "C") FROM entries),
        'privileges', (
            SELECT jsonb_agg(given ORDER BY level, privilege COLLATE "C") FROM (
                SELECT DISTINCT level, game_rules_data.level_privileges(ARRAY[level]) AS privilege
                FROM (SELECT DISTINCT level FROM game_rules_data.exposed) levels
                WHERE level <> 'public') given
            WHERE strpos(privilege, ' game_rules.') > 0))
$$;
COMMENT ON FUNCTION game_rules_data.catalogue IS
    'Every public type, view and function, and what each access level may do with them.';

CREATE OR REPLACE FUNCTION game_rules_data.definition(object text) RETURNS text
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp SET quote_all_identifiers = off AS $$
    SELECT coalesce(
        replace(pg_get_functiondef(to_regproc(object)), ' SUPPORT game_rules_data.never_memoize', ''),
        format('CREATE OR REPLACE VIEW %s AS %s', object, pg_get_viewdef(to_regclass(object))))
$$;
COMMENT ON FUNCTION game_rules_data.definition IS
    'The command that creates a function or a view, for those that a router runs itself.';

CALL game_rules_data.expose('router', 'catalogue', 'definition');
