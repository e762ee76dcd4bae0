-- Under no rules that can be published does buying and selling back gain gold.
--
-- Random shops are priced close to breaking even.  Those that publish are played at every
-- dignity and in every mode; those that are refused must have a profit to show for it.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret') \gset
SELECT setseed(0.3) \gset

-- The shipped offers are made too dear to matter.
CALL change_rules($$
    UPDATE modes SET unlocked_by = NULL;
    UPDATE shop_offers SET price = least(price * 100.0, 9e18);
    INSERT INTO resources (key, name) VALUES ('test_ore', 'Ore');
    INSERT INTO item_templates (key, name, slot, rarity)
    VALUES ('test_pick', 'Pick', 'main_hand', 'common');
    INSERT INTO shop_offers (key, resource, item_template, rarity, price) VALUES
        ('test_ore', 'test_ore', NULL, NULL, 1), ('test_ore_too', 'test_ore', NULL, NULL, 1),
        ('test_pick', NULL, 'test_pick', 'uncommon', 1);
$$);

CREATE FUNCTION random_from(low numeric, high numeric, places integer DEFAULT 0) RETURNS numeric
RETURN round(low + (high - low) * random()::numeric, places);

CREATE VIEW ore_offers AS SELECT * FROM game_rules_draft.shop_offers WHERE resource = 'test_ore';

-- The most that a unit gains by the draft's figures, before any rounding of the purchase.
CREATE VIEW margin AS
SELECT max(sale - o.price * r.shop_price * m.purchase_costs) AS margin
FROM game_rules_draft.shop_offers o, game_rules_draft.dignity_ranks r, game_rules_draft.modes m,
    LATERAL (
        SELECT sell_price FROM ore_offers WHERE o.resource = 'test_ore'
        UNION ALL
        SELECT floor(t.value * y.value_multiplier)
        FROM game_rules_draft.item_templates t, game_rules_draft.rarities y
        WHERE o.key = 'test_pick' AND t.key = o.item_template AND y.key = o.rarity) s (sale);

CREATE PROCEDURE draft_random_shop()
LANGUAGE sql SET search_path = game_rules_draft, public AS $$
    UPDATE dignity_ranks SET shop_price = random_from(0.7, 1.5, 2);
    UPDATE modes SET purchase_costs = random_from(0.7, 1.5, 9);
    UPDATE rarities SET value_multiplier = random_from(1, 2, 1) WHERE key = 'uncommon';
    UPDATE item_templates SET value = random_from(1, 3) WHERE key = 'test_pick';
    UPDATE shop_offers SET price = random_from(4, 8) WHERE key LIKE 'test\_%';
    UPDATE ore_offers SET sell_price = random_from(2, 4);
$$;

-- The best gain of any round trip through the live shop.
CREATE FUNCTION best_gain(id text) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    trip record;
    purchase record;
    gains bigint[];
BEGIN
    PERFORM create_character(id);
    FOR trip IN
        SELECT m.key AS mode, r.max_dignity FROM game_rules_draft.modes m,
            game_rules_draft.dignity_ranks r ORDER BY m.key, r.key
    LOOP
        PERFORM set_stat(id, 'dignity', trip.max_dignity, mode => trip.mode);
        PERFORM grant_resources(id, '{"gold": 1000000}', mode => trip.mode);

        purchase := buy(id, 'test_pick', mode => trip.mode);
        gains := gains || (sell_item(id, purchase.gained #>> '{items, 0, item_id}',
            mode => trip.mode)).price - purchase.price;
        gains := gains || ARRAY(
            SELECT (sell_quote(id, sold.key, n, trip.mode)).price
                - (buy_quote(id, bought.key, n, trip.mode)).price
            FROM ore_offers bought, ore_offers sold, unnest('{1,1000000}'::bigint[]) n);
        gains := gains || -(buy(id, 'test_ore', 1000, mode => trip.mode)).price
            + (sell(id, 'test_ore_too', 1000, mode => trip.mode)).price;
    END LOOP;
    RETURN (SELECT max(gain) FROM unnest(gains) gain);
END
$$;

CREATE TABLE shops (margin numeric, refusal text, gain bigint);
DO $$
DECLARE
    refusal text;
BEGIN
    FOR n IN 1..30 LOOP
        CALL draft_random_shop();
        refusal := error_of('SELECT publish_rules(''A random shop'')');
        INSERT INTO shops
        SELECT margin, refusal, CASE WHEN refusal IS NULL THEN best_gain('trader' || n) END
        FROM margin;
    END LOOP;
END
$$;

SELECT ok(count(gain) >= 5 AND count(refusal) >= 5,
    format('shops fall on both sides: %s published, %s refused', count(gain), count(refusal)))
FROM shops;
SELECT is_empty('SELECT * FROM shops WHERE gain > 0', 'no published shop lets a round trip gain');
SELECT is_empty(
    $$SELECT * FROM shops WHERE refusal NOT LIKE 'RG012%' OR (refusal IS NULL) = (margin > 0)$$,
    'a shop is refused exactly when some round trip would gain');

CALL change_rules($$
    UPDATE dignity_ranks SET shop_price = 1;
    UPDATE modes SET purchase_costs = 1;
    UPDATE shop_offers SET price = 10 WHERE key LIKE 'test\_%';
    UPDATE public.ore_offers SET sell_price = 10;
$$);
SELECT is(best_gain('even'), 0::bigint, 'a shop may break even');
UPDATE game_rules_draft.modes SET purchase_costs = 0.999999999 WHERE key = 'goddess';
SELECT is_refused($$publish_rules('A sliver')$$, 'invalid_rules',
    'a gain that only a huge purchase would show is refused');

SELECT * FROM finish();
