-- Switching actions off and on.  src/engine/switches.h says what each switch stops.

-- The journal has no index by action.  So this reads it newest first, through the index by time,
-- and finds a name that is in use among the last entries.  Only an unused name costs a whole scan.
CREATE OR REPLACE FUNCTION game_rules_data.journal_has_action(action text) RETURNS boolean
LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    moment CONSTANT timestamptz := game_rules_data.clock();
    since timestamptz;
    until timestamptz := timestamptz 'infinity';
BEGIN
    FOREACH since IN ARRAY
        ARRAY(SELECT moment - 4 ^ n * interval '1 minute' FROM generate_series(0, 9) n)
            || timestamptz '-infinity'
    LOOP
        IF EXISTS (
            SELECT FROM game_rules_data.journal j
            WHERE j.recorded_at >= since AND j.recorded_at < until AND j.action = $1 COLLATE "C")
        THEN
            RETURN true;
        END IF;
        until := since;
    END LOOP;
    RETURN false;
END
$$;
COMMENT ON FUNCTION game_rules_data.journal_has_action IS 'Whether any entry is of this action.';

CREATE OR REPLACE FUNCTION game_rules_data.knows_action(action text) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    custom_key CONSTANT text COLLATE "C" := substr(action, length('custom:') + 1);
BEGIN
    PERFORM game_rules_data.require_action(action);
    RETURN CASE
        WHEN EXISTS (SELECT FROM game_rules.actions a WHERE a.action = $1 COLLATE "C") THEN true
        WHEN EXISTS (SELECT FROM game_rules_draft.custom_actions c WHERE c.key = custom_key) THEN true
        -- A version keeps the keys of those before it, so the newest has them all.
        WHEN game_rules_data.last_document() #> '{sheets, custom_actions}'
            @> jsonb_build_array(jsonb_build_object('key', custom_key)) THEN true
        ELSE game_rules_data.journal_has_action(action) END;
END
$$;
COMMENT ON FUNCTION game_rules_data.knows_action IS
    'Whether the library, the rules, the draft or a journal entry has an action of this name.';

-- A router passes what any of its shards knows.
CREATE OR REPLACE FUNCTION game_rules_data.require_known(action text, known boolean)
RETURNS boolean LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF NOT known THEN
        PERFORM game_rules_data.refuse('no_such_action',
            E'there is no action "%s{action}"\nNo rules and no journal entry have that name.',
            'The view game_rules.actions lists those of the rules, and game_rules.total_entries() '
            'those that have been taken.', action);
    END IF;
    RETURN true;
END
$$;
COMMENT ON FUNCTION game_rules_data.require_known IS 'Refuses an action for which knows_action() was false.';

CREATE OR REPLACE FUNCTION game_rules_data.switch_off(action text, reason text, known boolean)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM game_rules_data.require_known(action, known);
    PERFORM game_rules_data.check_quota(octet_length(reason), @MAX_REASON_BYTES@, 'bytes in reason');
    INSERT INTO game_rules_data.disabled_actions
    VALUES (action, game_rules_data.clock(), session_user, reason) ON CONFLICT DO NOTHING;
    RETURN FOUND;
END
$$;
COMMENT ON FUNCTION game_rules_data.switch_off IS 'Switches an action off, if its name is known.';

CREATE OR REPLACE FUNCTION game_rules.disable_action(action text, reason text DEFAULT NULL)
RETURNS boolean LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.switch_off($1, $2, game_rules_data.knows_action($1))
$$;
COMMENT ON FUNCTION game_rules.disable_action IS
    'Switches an action off for everyone, from the commit on, and with it what other functions do '
    'to the same effect. Returns false if it was off. A custom name has to be in the rules, the '
    'draft or the journal, which is searched in full.';

CREATE OR REPLACE FUNCTION game_rules.enable_action(action text)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM game_rules_data.require_action(action);
    DELETE FROM game_rules_data.disabled_actions d WHERE d.action = enable_action.action COLLATE "C";
    RETURN FOUND;
END
$$;
COMMENT ON FUNCTION game_rules.enable_action IS 'Switches an action on. Returns false if it was on.';

CALL game_rules_data.expose('operator', 'disable_action', 'enable_action');
CALL game_rules_data.expose('router', 'knows_action', 'require_known', 'switch_off');
