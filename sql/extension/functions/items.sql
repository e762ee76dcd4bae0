CREATE OR REPLACE FUNCTION game_rules.grant_item(
    character_id text, template text, item_id text DEFAULT NULL, rarity text DEFAULT NULL,
    enhancement_level integer DEFAULT 0, bonus_properties jsonb DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.item_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_grant_item';
COMMENT ON FUNCTION game_rules.grant_item IS
    'Gives a character a new item. What is left out comes from the template or is rolled. Bonus '
    'properties look like [{"property": "armor", "value": 5}].';

CREATE OR REPLACE FUNCTION game_rules.destroy_item(
    character_id text, item_id text, expected_seq bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_destroy_item';
COMMENT ON FUNCTION game_rules.destroy_item IS 'Removes an item for good.';

CREATE OR REPLACE FUNCTION game_rules.lock_item(
    character_id text, item_id text, expected_seq bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_lock_item';
COMMENT ON FUNCTION game_rules.lock_item IS
    'Keeps an item from being changed, equipped, traded, sold or destroyed, as while it is listed '
    'for sale.';

CREATE OR REPLACE FUNCTION game_rules.unlock_item(
    character_id text, item_id text, expected_seq bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_unlock_item';
COMMENT ON FUNCTION game_rules.unlock_item IS 'Lifts the lock on an item, if it has one.';

CREATE OR REPLACE FUNCTION game_rules.equip_item(
    character_id text, item_id text, slot text DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.equip_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_equip_item';
COMMENT ON FUNCTION game_rules.equip_item IS
    'Puts an item in a slot, in place of what is there and of what cannot be worn with it. Without '
    'a slot, takes the first free one that fits. If two items come off, replaced_item_id is the '
    'one that was in the slot itself.';

CREATE OR REPLACE FUNCTION game_rules.unequip_item(
    character_id text, item_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_unequip_item';
COMMENT ON FUNCTION game_rules.unequip_item IS 'Takes an item out of its slot, if it is in one.';

CREATE OR REPLACE FUNCTION game_rules.inventory(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.inventory_item
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_inventory';
COMMENT ON FUNCTION game_rules.inventory IS 'A character''s items, in order of their ids.';

CREATE OR REPLACE FUNCTION game_rules.item_details(
    character_id text, item_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.item_detail
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_item_details';
COMMENT ON FUNCTION game_rules.item_details IS
    'One item of a character, or all in order of their ids, with attributes, data and binding.';

CREATE OR REPLACE FUNCTION game_rules.equipment_stats(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.stat_total
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_equipment_stats';
COMMENT ON FUNCTION game_rules.equipment_stats IS
    'What the equipped items add up to: attributes, enhancement and bonus properties. The rows of '
    'the sheet attributes come first, even at zero, and anything else is listed only if it is not '
    'zero. A game with a ladder and no summed attribute of its own starts with damage, armor and '
    'evasion.';

CALL game_rules_data.expose('support', 'inventory', 'item_details', 'equipment_stats');
