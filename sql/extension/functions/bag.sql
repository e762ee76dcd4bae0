-- The limit on the items that are not worn.

CREATE OR REPLACE FUNCTION game_rules.bag_space(character_id text, mode text DEFAULT NULL)
RETURNS game_rules.bag_state
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_bag_space';
COMMENT ON FUNCTION game_rules.bag_space IS 'How full a character''s bag is.';

CALL game_rules_data.expose('support', 'bag_space');
