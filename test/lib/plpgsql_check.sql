-- Fail if plpgsql_check finds fault with any PL/pgSQL function of the extension.
-- A trigger function is checked against each table that uses it.

CREATE EXTENSION game_rules;
CREATE EXTENSION plpgsql_check;

DO $$
DECLARE
    findings text;
BEGIN
    WITH subjects AS MATERIALIZED (
        SELECT DISTINCT p.oid::regprocedure AS routine, coalesce(t.tgrelid, 0) AS relation,
               t.tgoldtable, t.tgnewtable
        FROM pg_proc p
        JOIN pg_language l ON l.oid = p.prolang AND l.lanname = 'plpgsql'
        JOIN pg_depend d ON (d.classid, d.objid, d.deptype) = (p.tableoid, p.oid, 'e')
        JOIN pg_extension e ON e.oid = d.refobjid AND e.extname = 'game_rules'
        LEFT JOIN pg_trigger t ON t.tgfoid = p.oid
        WHERE p.prorettype <> 'trigger'::regtype OR t.oid IS NOT NULL
    )
    SELECT string_agg(DISTINCT format('%s, line %s: %s: %s', routine, c.lineno, c.level, c.message),
                      E'\n')
    INTO findings
    FROM subjects,
         plpgsql_check_function_tb(routine, relation, fatal_errors => false,
                                   oldtable => tgoldtable, newtable => tgnewtable) c;

    IF findings IS NOT NULL THEN
        RAISE EXCEPTION E'plpgsql_check found:\n%', findings;
    END IF;
END
$$;
