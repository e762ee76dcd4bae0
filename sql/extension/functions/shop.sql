CREATE OR REPLACE FUNCTION game_rules.buy(
    character_id text, offer text, quantity bigint DEFAULT 1,
    expected_price bigint DEFAULT @LEFT_OUT_INT@, rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.buy_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_buy';
COMMENT ON FUNCTION game_rules.buy IS
    'Buys from the shop, at the price for the character''s dignity and mode. The expected price '
    'is the total.';

CREATE OR REPLACE FUNCTION game_rules.sell(
    character_id text, offer text, quantity bigint DEFAULT 1,
    expected_price bigint DEFAULT @LEFT_OUT_INT@, rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.sell_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_sell';
COMMENT ON FUNCTION game_rules.sell IS 'Sells an offer''s resource to the shop.';

CREATE OR REPLACE FUNCTION game_rules.sell_item(
    character_id text, item_id text, expected_price bigint DEFAULT @LEFT_OUT_INT@,
    rules_version integer DEFAULT @LEFT_OUT_INT@, expected_seq bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.sell_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_sell_item';
COMMENT ON FUNCTION game_rules.sell_item IS
    'Sells an item for its template''s value at its rarity.';

CREATE OR REPLACE FUNCTION game_rules.buy_quote(
    character_id text, offer text, quantity bigint DEFAULT 1, mode text DEFAULT NULL)
RETURNS game_rules.shop_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_buy_quote';
COMMENT ON FUNCTION game_rules.buy_quote IS 'What buy() would cost now.';

CREATE OR REPLACE FUNCTION game_rules.sell_quote(
    character_id text, offer text, quantity bigint DEFAULT 1, mode text DEFAULT NULL)
RETURNS game_rules.shop_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_sell_quote';
COMMENT ON FUNCTION game_rules.sell_quote IS 'What sell() would pay now.';

CREATE OR REPLACE FUNCTION game_rules.sell_item_quote(
    character_id text, item_id text, mode text DEFAULT NULL)
RETURNS game_rules.shop_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_sell_item_quote';
COMMENT ON FUNCTION game_rules.sell_item_quote IS 'What sell_item() would pay now.';

CREATE OR REPLACE FUNCTION game_rules.shop(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.shop_offer
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_shop';
COMMENT ON FUNCTION game_rules.shop IS 'The offers open to a character.';

CALL game_rules_data.expose('support', 'buy_quote', 'sell_quote', 'sell_item_quote', 'shop');
