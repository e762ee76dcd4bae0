CREATE OR REPLACE FUNCTION game_rules.character_state(character_id text, mode text DEFAULT NULL)
RETURNS jsonb
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_character_state';
COMMENT ON FUNCTION game_rules.character_state IS
    'All that a login screen needs, as of one moment. Its size does not grow with the items in the bag.';

CALL game_rules_data.expose('support', 'character_state');
