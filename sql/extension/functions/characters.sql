CREATE OR REPLACE FUNCTION game_rules.create_character(character_id text)
RETURNS boolean
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_create_character';
COMMENT ON FUNCTION game_rules.create_character IS
    'Creates a character at level 1 in the first mode, owning nothing. Returns false, and changes '
    'nothing, if it exists. An id that has been erased is refused.';

CREATE OR REPLACE FUNCTION game_rules.freeze_character(
    character_id text, reason text DEFAULT NULL, request_id text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_freeze_character';
COMMENT ON FUNCTION game_rules.freeze_character IS
    'Refuses every action by or with a character, but an operator''s. Reads and retries still work.';

CREATE OR REPLACE FUNCTION game_rules.unfreeze_character(
    character_id text, reason text DEFAULT NULL, request_id text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_unfreeze_character';
COMMENT ON FUNCTION game_rules.unfreeze_character IS 'Lets a frozen character act again.';

CALL game_rules_data.expose('backend', 'create_character');
