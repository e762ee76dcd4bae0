-- A game's own actions.

CREATE OR REPLACE FUNCTION game_rules.transact(
    character_id text, action text, steps jsonb, intent jsonb DEFAULT NULL,
    rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.steps_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_transact';
COMMENT ON FUNCTION game_rules.transact IS
    'Runs a list of steps, such as [{"spend": {"gold": 5}}, {"add_xp": 9}], as one journal entry, '
    'all or nothing. With an intent, a retry is compared by that and not by the steps.';

CREATE OR REPLACE FUNCTION game_rules.perform_action(
    character_id text, action text, quantity bigint DEFAULT 1, item_id text DEFAULT NULL,
    rules_version integer DEFAULT @LEFT_OUT_INT@, expected_seq bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.steps_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_perform_action';
COMMENT ON FUNCTION game_rules.perform_action IS
    'Takes an action of the sheet custom_actions, as many times as the quantity says, as one '
    'journal entry. The item is the one that the action uses up, if any.';

CREATE OR REPLACE FUNCTION game_rules.perform_with(
    character_id text, action text, item_ids text[], rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.steps_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_perform_action';
COMMENT ON FUNCTION game_rules.perform_with IS
    'perform_action(), once, for an action that uses up these items. Their order does not matter.';

CREATE OR REPLACE FUNCTION game_rules.action_options(
    character_id text, category text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.action_option
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_action_options';
COMMENT ON FUNCTION game_rules.action_options IS
    'Quotes each custom action that a character can take now or later.';

CREATE OR REPLACE FUNCTION game_rules.action_quotes(
    character_id text, category text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.action_quote
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_action_quotes';
COMMENT ON FUNCTION game_rules.action_quotes IS
    'action_options(), with all else that a client needs to draw each action.';

CREATE OR REPLACE FUNCTION game_rules.find_once_key(key text)
RETURNS SETOF game_rules.once_use
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.require(key, 'key');

    SELECT u.character_id, u.seq, u.used_at
    FROM game_rules_data.once_keys k LEFT JOIN game_rules_data.once_uses u USING (digest)
    WHERE digest = encode(sha256(convert_to(key, 'UTF8')), 'hex') COLLATE "C"
$$;
COMMENT ON FUNCTION game_rules.find_once_key IS
    'The character and the entry that used a key of the step "once", or no row if it is unused.';

CALL game_rules_data.expose('support', 'action_options', 'action_quotes', 'find_once_key');
