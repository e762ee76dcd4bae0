-- Taking from a router what its shards no longer offer.
--
-- Only what an earlier setup made is touched, and nothing cascades: whatever the operator
-- has built on it makes the setup fail, with its name.

CREATE TABLE IF NOT EXISTS game_rules_router.generated (entry jsonb NOT NULL);
COMMENT ON TABLE game_rules_router.generated IS 'The catalogue''s entries, as of the last setup.';

CREATE OR REPLACE FUNCTION game_rules_router.allowed_by(privileges game_rules_router.privileges[])
RETURNS TABLE (role name, privilege text) LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY SELECT holders.role, p.privilege FROM unnest(privileges) p JOIN (
        SELECT l.role, l.level FROM game_rules.access_levels l WHERE l.role_exists AND l.role <> current_user
        UNION ALL
        VALUES ('public', 'public')) holders USING (level);
END
$$;
COMMENT ON FUNCTION game_rules_router.allowed_by IS 'What each role would have, if the levels allowed these.';

CREATE OR REPLACE PROCEDURE game_rules_router.change_privileges(
    command text, these game_rules_router.privileges[], but_not game_rules_router.privileges[])
LANGUAGE plpgsql AS $$
DECLARE
    changed record;
BEGIN
    FOR changed IN
        SELECT * FROM game_rules_router.allowed_by(these) EXCEPT SELECT * FROM game_rules_router.allowed_by(but_not)
    LOOP
        EXECUTE format(command, changed.privilege, changed.role);
    END LOOP;
END
$$;
COMMENT ON PROCEDURE game_rules_router.change_privileges IS
    'Grants or revokes what one list allows a role and the other does not. Nothing else is touched.';

DROP PROCEDURE IF EXISTS game_rules_router.revoke_lapsed(game_rules_router.privileges[]);

CREATE OR REPLACE PROCEDURE game_rules_router.drop_lapsed(entries game_rules_router.entry[])
LANGUAGE plpgsql AS $$
DECLARE
    e game_rules_router.entry;
BEGIN
    FOR e IN
        SELECT old.*
        FROM game_rules_router.generated, jsonb_populate_record(NULL::game_rules_router.entry, entry) old
        WHERE old.kind <> 'type' AND (old.kind, old.name, old.argument_types) NOT IN (
            SELECT kind, name, argument_types FROM unnest(entries))
    LOOP
        EXECUTE format('DROP FUNCTION IF EXISTS game_rules_remote.%I(%s, varchar)',
            e.name, array_to_string('integer'::text || e.argument_types, ', '));
        IF e.kind = 'function' THEN
            EXECUTE format('DROP FUNCTION IF EXISTS game_rules.%I(%s)',
                e.name, array_to_string(e.argument_types, ', '));
        ELSE
            -- A view and its function depend on each other, until the view is made empty.
            CALL game_rules_router.make_row_type(e);
            EXECUTE format('DROP FUNCTION IF EXISTS game_rules_data.%I()', e.name);
            EXECUTE format('DROP VIEW game_rules.%I', e.name);
        END IF;
    END LOOP;

    DELETE FROM game_rules_router.generated;
    INSERT INTO game_rules_router.generated SELECT to_jsonb(unnest(entries));
END
$$;
COMMENT ON PROCEDURE game_rules_router.drop_lapsed IS
    'Drops the functions and views of the last setup that are not among these, and notes these.';
