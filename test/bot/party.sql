-- The bot's claims, upgrades and hires.

CREATE FUNCTION bot.claim(me bot.player, screen game_rules.option[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    goal game_rules.option;
BEGIN
    FOR goal IN
        SELECT * FROM unnest(screen) o
        WHERE o.kind IN ('achievement', 'daily_challenge') AND o.available
            OR o.kind IN ('zone', 'equipment_set') AND o.owned > 0
    LOOP
        IF goal.kind = 'achievement' THEN
            PERFORM game_rules.claim_achievement(me.id, goal.key);
        ELSIF goal.kind = 'daily_challenge' THEN
            PERFORM game_rules.claim_daily_challenge(me.id, goal.key);
        ELSIF bot.has_noted(me, goal.kind, goal.key) THEN
            CONTINUE;
        ELSIF goal.kind = 'zone' THEN
            PERFORM bot.weigh_gear(me, goal.key);
        END IF;
        PERFORM bot.note(me, goal.kind, goal.key);
    END LOOP;
END
$$;

-- Every upgrade that it can pay for, cheapest first.
CREATE FUNCTION bot.buy_upgrades(me bot.player, screen game_rules.option[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    upgrade game_rules.option;
BEGIN
    FOR upgrade IN
        SELECT * FROM unnest(screen) o WHERE o.action = 'buy_upgrade' AND o.available
        ORDER BY o.cost, o.key
    LOOP
        CONTINUE WHEN NOT bot.can_pay(me, upgrade.cost);
        PERFORM game_rules.buy_upgrade(me.id, upgrade.key);
        PERFORM bot.note(me, upgrade.kind, upgrade.key);
    END LOOP;
END
$$;

-- Spend the gold on the hires that bring the most income for their price.  A
-- batch that would take under a hundredth of the gold is not worth the click.
CREATE FUNCTION bot.hire(me bot.player, screen game_rules.option[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    gold bigint := bot.gold(me);
    batch record;
BEGIN
    FOR batch IN
        WITH offers AS MATERIALIZED (
            SELECT o.key, o.owned, (o.cost -> 'gold')::float8 AS price,
                (o.details -> 'cost_growth')::float8 AS growth,
                (o.details -> 'income')::float8 AS income
            FROM unnest(screen) o WHERE o.action = 'hire' AND o.available
            ORDER BY (o.details -> 'income')::float8 / (o.cost -> 'gold')::float8 DESC, o.key
            LIMIT 8
        ), hires AS (
            SELECT key, owned, cost, sum(cost) OVER (ORDER BY cost / income, key, n) AS total
            FROM offers, generate_series(0, 49) n, ceil(price * growth ^ n) cost
            WHERE cost <= gold
        )
        SELECT key, owned, count(*)::integer AS quantity FROM hires WHERE total <= gold
        GROUP BY key, owned HAVING sum(cost) >= gold / 100 OR owned = 0 ORDER BY key
    LOOP
        PERFORM game_rules.hire(me.id, batch.key, batch.quantity);
        IF batch.owned = 0 THEN
            PERFORM bot.note(me, 'adventurer', batch.key);
        END IF;
    END LOOP;
END
$$;
