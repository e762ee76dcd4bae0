-- Modifiers of energy and income, which hold for time in which a player was away.
\ir live_game.psql

CALL sheet('settings', E'currency,first_mode,income_cap_seconds\ngold,main,9000000');
CALL sheet('resources', $$
    key,name,refill_amount,refill_seconds,refill_up_to,lasts_seconds
    gold,Gold,,,,
    ore,Ore,,,,
    stamina,Stamina,1,60,1000000,
    mana,Mana,1,60,10,
    coffee,Coffee,,,,3600$$);
CALL sheet('adventurers', E'key,mode,position,name,cost,cost_growth,income,power\nminer,main,1,Miner,1 gold,1,1,0');
CALL sheet('shop_offers', E'key,resource,price\nore,ore,100');
CALL sheet('loot_tables', E'key,name\nvein,Vein');
CALL sheet('loot_entries', E'loot_table,position,weight,resource\nvein,1,1,ore');
CALL sheet('modifiers', $$
    key,target,subject,plus,factor,requires
    level_5,refill_up_to,mana,10,,5 level
    level_10,refill_up_to,mana,10,,10 level
    coffee_rate,refill_amount,stamina,,5,1 coffee
    coffee_gold,reward,gold,7,3,1 coffee$$);
CALL publish();

CREATE PROCEDURE enlist(id text) LANGUAGE sql AS $$
    SELECT create_character(id), grant_resources(id, '{"gold": 1}'), start_adventuring(id), hire(id, 'miner'),
        spend_resources(id, '{"stamina": 1000000}')
$$;

-- Energy whose top grows with level

CALL enlist('aria');
CALL at('01 10:00');
SELECT set_experience('aria', 10);
SELECT results_eq($$SELECT amount, full_at FROM wallet('aria') WHERE resource = 'mana'$$,
    $$VALUES (10::bigint, moment('01 10:20'))$$, 'a new level raises the top from then on, and not for the time before');
CALL at('01 10:07');
SELECT is(wallet_of('aria', 'main') -> 'mana', '17', 'the view follows it');
SELECT is(wallet_of('aria', 'hard') -> 'mana', '10', 'by the level in each mode');
CALL at('01 12:00');
SELECT set_experience('aria', 1);
SELECT is(balance('aria', 'mana'), 30::bigint, 'a lost level takes nothing that had come');

-- A boost that runs out while the player is away

CALL at('02 00:00');
CALL enlist('bram');
CALL at('02 01:00');
SELECT grant_resources('bram', '{"coffee": 1}');
SELECT is((adventure('bram')).income_per_second, 3::numeric, 'the rate of income has the factors, and no plus');
CALL at('02 05:00');
SELECT is(balance('bram', 'stamina'), 60 + 5 * 60 + 180::bigint, 'energy has a boost for just its length');
SELECT is(wallet_of('bram', 'main') -> 'stamina', '540', 'in the view too');
SELECT is((collect_income('bram')).balance, 3600 + 3 * 3600 + 3 * 3600::bigint, 'and so has income');
SELECT set_eq($$SELECT modifier FROM applied_modifiers WHERE (character_id, action) = ('bram', 'collect_income')$$,
    '{coffee_gold, coffee_rate}'::text[], 'the entry that settles them records it');

-- A double weekend with a sale that begins inside it, added in either order, and a hotfix in the middle

CREATE PROCEDURE add_event(name text, saturday timestamptz) LANGUAGE sql AS $$
    INSERT INTO game_rules_draft.modifiers (key, target, factor, starts_at, ends_at)
    SELECT concat(event, target, saturday::date), target, factor, saturday + since, saturday + until
    FROM (VALUES ('weekend', 'reward', 2, interval '0', interval '2 days'),
        ('weekend', 'refill_amount', 2, '0', '2 days'), ('sale', 'cost', 0.5, '1 day', '3 days')
    ) v (event, target, factor, since, until) WHERE event = name;
    SELECT publish_rules(name)
$$;

CREATE FUNCTION live_through(away text, busy text, saturday timestamptz, VARIADIC events text[]) RETURNS SETOF text
LANGUAGE plpgsql AS $$
DECLARE
    seen bigint[];
    hour integer;
BEGIN
    PERFORM set_config('game_rules.test_clock', (saturday - interval '1 day')::text, false);
    CALL enlist(away);
    CALL enlist(busy);
    CALL add_event(events[1], saturday);
    CALL add_event(events[2], saturday);
    FOREACH hour IN ARRAY '{-1, 1, 25, 36, 49, 73}'::integer[] LOOP
        PERFORM set_config('game_rules.test_clock', (saturday + hour * interval '1 hour 1 second')::text, false);
        IF hour = 36 THEN
            CALL change_rules(format($e$UPDATE modifiers SET factor = 3 WHERE key LIKE 'weekend%%' AND starts_at = %L$e$, saturday));
        END IF;
        PERFORM collect_income(busy);
        seen := seen || ARRAY[((roll_loot(busy, 'vein')).gained -> 'ore')::bigint, (buy_quote(busy, 'ore')).price];
    END LOOP;
    CALL change_rules($e$UPDATE modifiers SET retired = true WHERE starts_at IS NOT NULL$e$);

    RETURN NEXT is(seen, '{1, 100, 2, 100, 2, 50, 3, 50, 1, 50, 1, 100}', format('%s, then %s: they overlap', VARIADIC events));
    RETURN NEXT is((collect_income(away)).balance, 86400 + 2 * 129636 + 3 * 43164 + 90073::bigint, 'income is exact to the second');
    RETURN NEXT is(balance(away, 'stamina'), 1440 + 2 * 2160 + 3 * 720 + 1501::bigint, 'and so is energy');
    RETURN NEXT is(wallet_of(away, 'main'), wallet_of(busy, 'main') - 'ore', 'as for one who played');
END
$$;
SELECT live_through('cleo', 'dara', moment('05 00:00'), 'weekend', 'sale');
SELECT live_through('eron', 'finn', moment('12 00:00'), 'sale', 'weekend');

-- Nothing refills at a rate of zero

CALL at('20 00:00');
CALL enlist('gwen');
CALL change_rules($$INSERT INTO modifiers (key, target, factor, ends_at) VALUES ('pause', 'refill_amount', 0, '2030-01-20 01:00+00')$$);
CALL at('20 00:30');
SELECT results_eq($$SELECT amount, next_refill_at FROM wallet('gwen') WHERE resource = 'stamina'$$,
    $$VALUES (0::bigint, NULL::timestamptz)$$, 'a factor of 0 stops a bar');
CALL at('20 01:30');
SELECT is(balance('gwen', 'stamina'), 30::bigint, 'until it ends');

SELECT audit_is_clean();
SELECT * FROM finish();
