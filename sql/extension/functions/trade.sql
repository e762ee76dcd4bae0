CREATE OR REPLACE FUNCTION game_rules.trade(
    character_id text, other_character_id text, give jsonb, take jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_trade';
COMMENT ON FUNCTION game_rules.trade IS
    'Swaps resources and items, all or nothing. Each side is a bundle, which may also list items: '
    '{"gold": 5, "items": ["cap", {"item_id": "axe", "seq": 7, "new_item_id": "axe2"}]}. An '
    'item with "unlock": true is traded even if it is locked.';

CREATE OR REPLACE FUNCTION game_rules.transfer_resources(
    character_id text, to_character_id text, resources jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_transfer_resources';
COMMENT ON FUNCTION game_rules.transfer_resources IS 'Moves a bundle to another character.';

CREATE OR REPLACE FUNCTION game_rules.transfer_item(
    character_id text, to_character_id text, item_id text, new_item_id text DEFAULT NULL,
    expected_seq bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.item_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_transfer_item';
COMMENT ON FUNCTION game_rules.transfer_item IS
    'Moves an item to another character, unequipped, with its level, properties, pity, '
    'attributes and data.';

CREATE OR REPLACE FUNCTION game_rules.set_store(
    character_id text, is_store boolean, reason text DEFAULT NULL, request_id text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_set_store';
COMMENT ON FUNCTION game_rules.set_store IS
    'Says whether a character is a shared store, such as a guild bank, to which no item is bound.';
