-- Fail if plpgsql_check finds fault with any PL/pgSQL function of the extension or router
-- in this database.  A trigger function is checked against each table that uses it.
--
-- A router's generated functions share one template, whose variables not all of
-- them use, so in those only errors count.  PL/Proxy dictates the parameters of its own.

CREATE EXTENSION plpgsql_check;

DO $$
DECLARE
    findings text;
BEGIN
    WITH subjects AS MATERIALIZED (
        SELECT DISTINCT p.oid::regprocedure AS routine, n.nspname,
               coalesce(t.tgrelid, 0) AS relation, t.tgoldtable, t.tgnewtable,
               to_regnamespace('game_rules_router') IS NOT NULL
                   AND n.nspname NOT IN ('game_rules_router', 'plproxy') AS is_generated
        FROM pg_proc p
        JOIN pg_language l ON l.oid = p.prolang AND l.lanname = 'plpgsql'
        JOIN pg_namespace n ON n.oid = p.pronamespace AND n.nspname ~ '^(game_rules|plproxy)'
        LEFT JOIN pg_trigger t ON t.tgfoid = p.oid
        WHERE p.prorettype <> 'trigger'::regtype OR t.oid IS NOT NULL
    )
    SELECT string_agg(DISTINCT format('%s, line %s: %s: %s', routine, c.lineno, c.level, c.message),
                      E'\n')
    INTO findings
    FROM subjects,
         plpgsql_check_function_tb(routine, relation, fatal_errors => false,
                                   oldtable => tgoldtable, newtable => tgnewtable) c
    WHERE (c.level = 'error' OR NOT is_generated)
        AND NOT (nspname = 'plproxy' AND c.message LIKE 'unused parameter %');

    IF findings IS NOT NULL THEN
        RAISE EXCEPTION E'plpgsql_check found:\n%', findings;
    END IF;
END
$$;
