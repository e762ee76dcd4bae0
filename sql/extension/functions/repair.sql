-- Finding what went wrong, and putting it right.

CREATE OR REPLACE FUNCTION game_rules.refund(
    character_id text, seq bigint, reason text, request_id text DEFAULT NULL)
RETURNS game_rules.refund_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_refund';
COMMENT ON FUNCTION game_rules.refund IS
    'Reverses a journal entry with a new one, once: returns what it paid, and takes back what it '
    'gave. A destroyed item comes back unequipped, under a new id if its own is taken. A kill''s XP '
    'is subtracted, and what the gain paid of a debt is owed again. Income, lifetime records and '
    'counts towards achievements stay. The next attempt gets a new draw. Later play is in the way '
    'if it has enhanced, reforged or parted with the item, hired more of the adventurer, used up '
    'the pity or refilled the box.';

CREATE OR REPLACE FUNCTION game_rules.claw_back(
    character_id text, seq bigint, reason text, request_id text DEFAULT NULL)
RETURNS game_rules.claw_back_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_claw_back';
COMMENT ON FUNCTION game_rules.claw_back IS
    'For a chargeback: takes back an entry''s gain, also out of parcels. Resources that were spent '
    'become a debt. A further call takes only items that have come back.';

CREATE OR REPLACE FUNCTION game_rules.forgive_debt(
    character_id text, resource text, reason text, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.forgive_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_forgive_debt';
COMMENT ON FUNCTION game_rules.forgive_debt IS
    'Ends what is left of a debt. What has been paid of it is not returned.';

CREATE OR REPLACE FUNCTION game_rules.repair_clock(
    character_id text, reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_repair_clock';
COMMENT ON FUNCTION game_rules.repair_clock IS
    'Brings back to the present the times that a clock which ran ahead has left in a character. '
    'What was done in the future counts as done now. Timers, limits and daily challenges are '
    'repaired only in the mode of the call. It takes nothing from a character that does not need '
    'it.';

CREATE OR REPLACE FUNCTION game_rules_data.require_action(action text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM game_rules_data.require(action, 'action');
    -- A backend makes up the names that it gives to transact().
    IF NOT (action COLLATE "C" LIKE 'custom:_%' AND octet_length(action) <= @MAX_ID_BYTES@)
        AND action COLLATE "C" NOT IN (
            SELECT a.action FROM game_rules_data.declared_actions() a WHERE a.has_switch)
    THEN
        PERFORM game_rules_data.refuse('no_such_action', 'there is no action "%s{action}"',
            'The view game_rules.actions lists them.', left(action, @MAX_ID_BYTES@));
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.require_action IS 'Refuses what is not the name of an action.';

CREATE OR REPLACE FUNCTION game_rules_data.check_action_filter(action text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF action COLLATE "C" NOT IN (SELECT a.action FROM game_rules_data.declared_actions() a) THEN
        PERFORM game_rules_data.require_action(action);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_action_filter IS
    'Refuses to search for an action that no entry can have. NULL stands for all.';

CREATE OR REPLACE FUNCTION game_rules_data.entry_refundable(action text, body bytea)
RETURNS boolean LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20
AS 'MODULE_PATHNAME', 'gr_entry_refundable';
COMMENT ON FUNCTION game_rules_data.entry_refundable IS
    'Whether a journal entry is of a kind that can be refunded.';

CREATE OR REPLACE FUNCTION game_rules.find_entries(
    since timestamptz, until timestamptz DEFAULT @LEFT_OUT_TIME@,
    action text DEFAULT @LEFT_OUT_TEXT@, rules_version integer DEFAULT @LEFT_OUT_INT@)
RETURNS SETOF game_rules.found_entry
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.require(since, 'since');
    SELECT game_rules_data.given(until, 'until'), game_rules_data.given(rules_version, 'rules_version');
    SELECT game_rules_data.check_action_filter(game_rules_data.given(action, 'action'));
    SELECT game_rules_data.warn_if_pruned(since, coalesce(nullif(until, @LEFT_OUT_TIME@), 'infinity'));

    WITH found AS (
        SELECT * FROM game_rules_data.entries j
        WHERE j.recorded_at >= since AND j.recorded_at < coalesce(nullif(until, @LEFT_OUT_TIME@), 'infinity')
            AND j.action = coalesce(nullif($3 COLLATE "C", @LEFT_OUT_TEXT@), j.action)
            AND j.rules_version = coalesce(nullif($4, @LEFT_OUT_INT@), j.rules_version)
    ), reversals AS MATERIALIZED (
        SELECT j.character_id, j.reverses AS seq, min(j.seq) AS reversed_by
        FROM (SELECT character_id, min(seq) AS seq FROM found GROUP BY 1) earliest
        JOIN game_rules_data.journal j ON j.character_id = earliest.character_id
        WHERE j.seq > earliest.seq AND j.reverses IS NOT NULL
        GROUP BY 1, 2
    )
    SELECT character_id, seq, f.recorded_at, f.mode, f.action, f.item_id, f.rules_version,
        game_rules_data.entry_part(f.body, 'paid'), game_rules_data.entry_part(f.body, 'gained'),
        reversed_by IS NULL AND game_rules_data.entry_refundable(f.action, f.body), reversed_by
    FROM found f LEFT JOIN reversals USING (character_id, seq)
    ORDER BY character_id, seq DESC
$$;
COMMENT ON FUNCTION game_rules.find_entries IS
    'All characters'' entries from since up to until, each character''s newest first, which is the '
    'order to refund them in.';

CREATE OR REPLACE FUNCTION game_rules.total_entries(
    since timestamptz, until timestamptz DEFAULT @LEFT_OUT_TIME@,
    action text DEFAULT @LEFT_OUT_TEXT@, rules_version integer DEFAULT @LEFT_OUT_INT@)
RETURNS SETOF game_rules.entry_total
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT e.action, e.mode, resource, count(*), count(DISTINCT e.character_id),
        coalesce(sum((e.paid -> resource)::numeric), 0),
        coalesce(sum((e.gained -> resource)::numeric), 0), count(e.reversed_by)
    FROM game_rules.find_entries($1, $2, $3, $4) e
    LEFT JOIN jsonb_object_keys(e.paid || e.gained) resource ON true
    GROUP BY 1, 2, 3
    UNION ALL
    SELECT 'pruned', NULL, NULL, NULL, NULL, NULL, NULL, NULL
    WHERE game_rules_data.pruned_days(since, coalesce(nullif(until, @LEFT_OUT_TIME@), 'infinity')) IS NOT NULL
    ORDER BY 1, 2, 3
$$;
COMMENT ON FUNCTION game_rules.total_entries IS
    'The totals of find_entries(). Entries that moved no resource count under a NULL one. A row with the '
    'action "pruned" and no figures says that entries of those days are gone.';

CALL game_rules_data.expose('support', 'find_entries', 'total_entries');
