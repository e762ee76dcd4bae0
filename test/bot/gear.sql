-- The bot's equipment: getting one of everything, choosing what to wear, and enhancing it.

-- The offers and recipes for items that it lacks.
CREATE FUNCTION bot.wish_list(me bot.player, screen game_rules.option[])
RETURNS SETOF game_rules.option LANGUAGE plpgsql AS $$
DECLARE
    had jsonb := to_jsonb(ARRAY(SELECT i.template FROM game_rules.inventory(me.id) i));
BEGIN
    RETURN QUERY
    SELECT * FROM unnest(screen) o
    WHERE o.action IN ('buy', 'craft') AND NOT had ? (o.details ->> 'template');
END
$$;

-- Wear these templates, and the strongest items that there is still room for.
CREATE FUNCTION bot.wear(me bot.player, templates jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    item record;
BEGIN
    FOR item IN
        SELECT * FROM (
            SELECT i.item_id, i.equipped_slot IS NOT NULL AS worn,
                row_number() OVER (
                    PARTITION BY i.slot
                    ORDER BY templates ? i.template DESC,
                        2 * i.damage + i.armor + i.evasion DESC, i.template)
                    <= CASE i.slot WHEN 'ring' THEN 2 ELSE 1 END AS wanted
            FROM game_rules.inventory(me.id) i) items
        WHERE worn <> wanted ORDER BY wanted, item_id
    LOOP
        IF item.wanted THEN
            PERFORM game_rules.equip_item(me.id, item.item_id);
        ELSE
            PERFORM game_rules.unequip_item(me.id, item.item_id);
        END IF;
    END LOOP;
END
$$;

-- Try on the sets that it owns whole, alone and in pairs, and keep the outfit with
-- the best product of power and income.  Of those tried before, only the last two count.
CREATE FUNCTION bot.dress(me bot.player, screen game_rules.option[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    wardrobe jsonb := (SELECT jsonb_agg(i.template) FROM game_rules.inventory(me.id) i);
    outfit record;
    best jsonb;
    best_score numeric := -1;
    score numeric;
BEGIN
    FOR outfit IN
        WITH whole AS (
            SELECT o.key, o.details -> 'templates' AS templates,
                NOT bot.has_noted(me, o.kind, o.key) AS is_new,
                row_number() OVER (ORDER BY o.ordinality DESC) AS age
            FROM unnest(screen) WITH ORDINALITY o
            WHERE o.kind = 'equipment_set' AND wardrobe @> (o.details -> 'templates')
        )
        SELECT '[]' AS templates, false AS is_new
        UNION
        SELECT a.templates || b.templates, a.is_new OR b.is_new
        FROM whole a JOIN whole b ON a.age <= b.age
        WHERE a.is_new OR b.is_new OR b.age <= 2
        ORDER BY templates
    LOOP
        PERFORM bot.wear(me, outfit.templates);
        IF outfit.is_new THEN
            PERFORM bot.claim(me, bot.look(me));
        END IF;
        SELECT a.power * (a.income_per_second + 1) INTO score FROM game_rules.adventure(me.id) a;
        IF score > best_score THEN
            best := outfit.templates;
            best_score := score;
        END IF;
    END LOOP;
    PERFORM bot.wear(me, best);
END
$$;

-- Enhance what it wears for as long as an attempt, with the materials that have
-- to be bought for it, costs under a twentieth of its gold.
CREATE FUNCTION bot.enhance(me bot.player) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    item text;
    terms game_rules.enhance_terms;
BEGIN
    FOR item IN
        SELECT i.item_id FROM game_rules.inventory(me.id) i
        WHERE i.equipped_slot IS NOT NULL AND i.enhancement_level < 5
        ORDER BY 2 * i.damage + i.armor + i.evasion DESC, i.template
    LOOP
        LOOP
            terms := game_rules.enhance_quote(me.id, item);
            EXIT WHEN NOT terms.eligible OR bot.gold(me) / 20 < (terms.cost -> 'gold')::bigint + (
                SELECT coalesce(sum((game_rules.buy_quote(me.id, key, value::bigint)).price), 0)
                FROM jsonb_each(terms.missing - 'gold'));
            PERFORM game_rules.buy(me.id, key, value::bigint) FROM jsonb_each(terms.missing);
            PERFORM game_rules.enhance_item(me.id, item);
        END LOOP;
    END LOOP;
END
$$;

CREATE FUNCTION bot.improve_gear(me bot.player, screen game_rules.option[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    wishes game_rules.option[] := ARRAY(SELECT bot.wish_list(me, screen));
    step game_rules.option;
    has_new boolean := false;
BEGIN
    FOR step IN SELECT * FROM unnest(wishes) w WHERE w.available LOOP
        CONTINUE WHEN NOT bot.can_pay(me, step.cost);
        IF step.action = 'buy' THEN
            PERFORM game_rules.buy(me.id, step.key);
        ELSE
            PERFORM game_rules.craft(me.id, step.key);
            PERFORM bot.note(me, 'recipe', step.key);
        END IF;
        PERFORM bot.note(me, 'equipment', step.details ->> 'template');
        has_new := true;
    END LOOP;

    -- Materials that no wish needs are refined.
    FOR step IN
        SELECT * FROM unnest(screen) o
        WHERE o.action = 'craft' AND o.available AND o.details ? 'resource' AND NOT EXISTS (
            SELECT FROM unnest(wishes) w
            WHERE w.cost ?| ARRAY(SELECT jsonb_object_keys(o.cost - 'gold')))
    LOOP
        CONTINUE WHEN NOT bot.can_pay(me, step.cost);
        PERFORM game_rules.craft(me.id, step.key);
        PERFORM bot.note(me, 'recipe', step.key);
    END LOOP;

    IF has_new THEN
        PERFORM bot.dress(me, screen);
    END IF;
    PERFORM bot.enhance(me);
END
$$;

-- How much of the party's power came from gear, as each zone first opened.
CREATE TABLE bot.gear_shares (id text, mode text, zone text, share numeric);

CREATE FUNCTION bot.weigh_gear(me bot.player, zone text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    dressed numeric := (game_rules.adventure(me.id)).power;
    worn game_rules.inventory_item[] := ARRAY(
        SELECT i FROM game_rules.inventory(me.id) i WHERE i.equipped_slot IS NOT NULL);
BEGIN
    PERFORM game_rules.unequip_item(me.id, i.item_id) FROM unnest(worn) i;
    INSERT INTO bot.gear_shares
    VALUES (me.id, me.mode, zone, 1 - (game_rules.adventure(me.id)).power / dressed);
    PERFORM game_rules.equip_item(me.id, i.item_id, i.equipped_slot) FROM unnest(worn) i;
END
$$;
