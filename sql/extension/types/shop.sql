CREATE TYPE game_rules.gain_result AS (gained jsonb, cost jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.gain_result IS
    'What was gained (a bundle, with any new items listed under "items") and what it cost.';

CREATE TYPE game_rules.buy_result AS (price bigint, gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.buy_result IS 'The total paid, and what it bought.';

CREATE TYPE game_rules.sell_result AS (price bigint, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.sell_result IS 'The total that the shop paid.';

CREATE TYPE game_rules.shop_terms AS (
    price bigint, cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text);
COMMENT ON TYPE game_rules.shop_terms IS
    'The terms of a purchase or a sale. The cost is the resources that the character hands over.';

CREATE TYPE game_rules.shop_offer AS (
    offer text, name text, resource text, template text, rarity text, price bigint,
    sell_price bigint);
COMMENT ON TYPE game_rules.shop_offer IS 'An offer, with one character''s prices for one.';
