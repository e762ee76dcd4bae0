-- Rules in which a loop gains cannot be published.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();
SET search_path = public, game_rules, game_rules_draft;

-- The problems after these statements, which are then undone, without the words that all loops have.
CREATE FUNCTION loops_after(statements text) RETURNS text[]
LANGUAGE plpgsql AS $$
DECLARE
    problems text[];
BEGIN
    EXECUTE statements;
    problems := ARRAY(SELECT concat_ws(' ', sheet, row_key, column_name) || ': '
        || regexp_replace(problem, '^is in a loop that gains: (.*)\. If that is meant, set may_gain$', '\1')
        FROM validate_rules());
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN problems;
END
$$;

CREATE FUNCTION is_loop(statements text, problem text) RETURNS text
RETURN is(loops_after(statements), ARRAY[problem], problem);

CREATE FUNCTION is_no_loop(statements text, description text) RETURNS text
RETURN is(loops_after(statements), '{}', description);

-- The statement that adds a recipe.
CREATE FUNCTION recipe(key text, cost jsonb, quantity bigint, made text, mode text DEFAULT 'base')
RETURNS text
RETURN format('INSERT INTO recipes (key, mode, position, name, cost, quantity, %I)
    VALUES (%L, %L, 99, ''A'', %L, %s, %L);',
    CASE WHEN made IN (SELECT t.key FROM item_templates t) THEN 'item_template' ELSE 'resource' END,
    key, mode, cost, quantity, made);

-- A shard costs 100 and fetches 50, and a core costs 1,000 and fetches 400.

SELECT is_loop(recipe('fuse', '{"uncommon_shard": 2}', 1, 'rare_core'),
    'recipes fuse: in mode base, '
    'buy 2 x uncommon_shard, craft 1 x fuse, sell 1 x rare_core gains 200 gold');
SELECT is_no_loop(recipe('fuse', '{"uncommon_shard": 4}', 1, 'rare_core'),
    'a loop that breaks even is none');
SELECT is_loop(recipe('fuse', '{"uncommon_shard": 4}', 1, 'rare_core')
    || 'UPDATE dignity_ranks SET shop_price = 0.99 WHERE shop_price = 1',
    'recipes fuse: in mode base, '
    'buy 4 x uncommon_shard, craft 1 x fuse, sell 1 x rare_core gains 4 gold');
SELECT is_no_loop(recipe('fuse', '{"uncommon_shard": 3}', 1, 'rare_core', 'goddess'),
    'a recipe meets the prices of its own mode');
SELECT is_no_loop(recipe('fuse', '{"uncommon_shard": 2}', 1, 'rare_core')
    || $$UPDATE shop_offers SET price = NULL WHERE key = 'uncommon_shard'$$,
    'what the shop only buys starts no loop');
SELECT is_no_loop(recipe('fuse', '{"uncommon_shard": 2, "hedge_iron": 1}', 1, 'rare_core'),
    'nor does a recipe that also takes something scarce');

INSERT INTO resources (key, name) SELECT key, key FROM unnest('{a, b, c, d}'::text[]) key;

SELECT is_loop(recipe('fuse', '{"a": 10}', 1, 'b') || recipe('split', '{"b": 1}', 11, 'a'),
    'recipes split: in mode base, craft 11 x fuse, craft 10 x split gains 1 b');
SELECT is_no_loop(recipe('fuse', '{"a": 10}', 1, 'b') || recipe('split', '{"b": 1}', 11, 'a', 'vampire'),
    'two modes make no loop together');
SELECT matches(
    (loops_after(recipe('fuse', '{"a": 9000000000000000000}', 1, 'b')
        || recipe('split', '{"b": 1}', 9000000000000000001, 'a')))[1],
    'craft 1 x fuse, craft 1 x split gains 1 a$', 'the least gain on the largest amounts is found');
INSERT INTO item_templates (key, name, slot, rarity, value) VALUES ('idol', 'Idol', 'head', 'rare', 300);
SELECT is_loop(recipe('cast', '{"gold": 50, "uncommon_shard": 1, "rare_core": 1}', 1, 'idol'),
    'recipes cast: in mode base, '
    'buy 1 x uncommon_shard, buy 1 x rare_core, craft 1 x cast, sell 1 x idol gains 50 gold');
SELECT is(cardinality(loops_after(recipe('fuse', '{"uncommon_shard": 2}', 1, 'rare_core')
    || recipe('there', '{"a": 1}', 2, 'b') || recipe('back', '{"b": 1}', 1, 'a'))), 2,
    'each loop is named once');

-- Random recipes among four resources, against a search of every plan of up to 5 of each.
SELECT FROM setseed(0.25);
CREATE TABLE flows AS
SELECT game, step, good, CASE WHEN good = made THEN 1 + floor(random() * 4)
    WHEN good = taken OR random() < 0.2 THEN -1 - floor(random() * 2) ELSE 0 END::integer AS amount
FROM (SELECT game, step, chr(97 + n) AS made, chr(97 + (n + 1 + floor(random() * 3)::integer) % 4) AS taken
    FROM (SELECT game, step, floor(random() * 4)::integer AS n
        FROM generate_series(1, 40) game, generate_series(1, 4) step) s) steps,
    unnest('{a, b, c, d}'::text[]) good;
CREATE TABLE games AS
SELECT game, (loops_after(string_agg(statement, '')))[1] AS problem
FROM (SELECT game, recipe('r' || step, jsonb_object_agg(good, -amount) FILTER (WHERE amount < 0),
        max(amount), min(good) FILTER (WHERE amount > 0)) AS statement
    FROM flows GROUP BY game, step) s GROUP BY game;

SELECT ok(count(problem) BETWEEN 5 AND 35, 'some of the random games have a loop') FROM games;
SELECT is_empty($$
    SELECT game FROM (
        SELECT game, plan, sum(amount * (plan / (6 ^ (step - 1))::integer % 6)) AS net
        FROM games JOIN flows USING (game), generate_series(1, 1295) plan
        WHERE problem IS NULL GROUP BY game, plan, good) nets
    GROUP BY game, plan HAVING min(net) >= 0 AND max(net) > 0$$, 'no loop is missed');
SELECT results_eq($$
    SELECT game, string_agg(net || ' ' || good, ' + ' ORDER BY good) FROM (
        SELECT game, good,
            sum(amount * substring(problem, 'craft (\d+) x r' || step)::integer) AS net
        FROM games JOIN flows USING (game) GROUP BY game, good) nets
    WHERE net <> 0 GROUP BY game ORDER BY game$$,
    $$SELECT game, substring(problem, 'gains (.*)') FROM games WHERE problem <> '' ORDER BY game$$,
    'and the steps that are named gain what is said');

-- A cost that falls back on another resource

UPDATE resources SET then_spend = 'b' WHERE key = 'a';
SELECT is_loop(recipe('launder', '{"a": 10}', 11, 'b'), 'recipes launder: in mode base, craft 1 x launder gains 1 b');
SELECT is_no_loop(recipe('make', '{"gold": 1}', 1, 'b')
    || $$INSERT INTO shop_offers (key, resource, sell_price) VALUES ('a', 'a', 5)$$, 'a sale does not fall back');
UPDATE resources SET then_spend = NULL WHERE key = 'a';

-- Loot

CREATE FUNCTION chest(gold bigint, loot_table text, key text DEFAULT 'chest') RETURNS text
RETURN format('INSERT INTO custom_actions (key, cost, loot_table) VALUES (%L, %L, %L);',
    key, jsonb_build_object('gold', gold), loot_table);

INSERT INTO loot_tables (key, name, kind) VALUES ('thirds', 'A', 'weighted'), ('odd', 'A', 'box'),
    ('meter', 'A', 'first'), ('meters', 'A', 'each'), ('idols', 'A', 'each'), ('endless', 'A', 'each');
INSERT INTO loot_entries (loot_table, position, weight, resource, min_quantity, max_quantity)
VALUES ('thirds', 1, 2, 'gold', 100, 200), ('thirds', 2, 1, NULL, 1, 1),
    ('odd', 1, 3, 'gold', 1700, 1700), ('odd', 2, 14, NULL, 1, 1);
INSERT INTO loot_entries (loot_table, position, resource, item_template, nested_table, max_quantity, chance,
    pity_step, guaranteed_after)
VALUES ('meter', 1, 'rare_core', NULL, NULL, 1, 0, 0, 3), ('meters', 1, NULL, NULL, 'meter', 3, 1, 0, NULL),
    ('idols', 1, NULL, 'idol', NULL, 1, 0.5, 0, NULL), ('endless', 1, 'gold', NULL, NULL, 1, 0.1, 1e-9, NULL);

SELECT matches((loops_after(chest(400, 'treasure_chest')))[1],
    '^custom_actions chest: in mode base, take 1 x chest gains \d+ gold \+ 0.75 rare_core .* on average$',
    'a chest that is worth more than it costs is a loop');
SELECT is_no_loop(chest(400, 'treasure_chest') || 'UPDATE custom_actions SET max_uses = 20', 'but not with a limit');
SELECT each_row(tap) FROM (
    VALUES ('thirds', 100, ''), ('odd', 300, ''), ('meter', 100, ', sell 0.25 x rare_core'),
        ('meters', 200, ', sell 0.5 x rare_core'), ('idols', 600, '')) cases (loot_table, worth, sales),
    LATERAL (VALUES (is_no_loop(chest(worth, loot_table), loot_table || ' may break even')),
        (is_loop(chest(worth - 1, loot_table),
            format('custom_actions chest: in mode base, take 1 x chest%s gains 1 gold on average', sales)))) checks (tap);
SELECT matches((loops_after(chest(700, 'idols')
    || $$INSERT INTO custom_actions (key, consumes, reward) VALUES ('melt', 'idol', '{"gold": 1500}')$$))[1],
    'take .* x chest, take .* x melt gains .* on average', 'loot can be used up by an action');
SELECT matches((loops_after($$INSERT INTO custom_actions (key, consumes, reward, loot_table)
    VALUES ('reroll', 'idol', NULL, 'idols'); UPDATE loot_tables SET rolls = 3 WHERE key = 'idols'$$))[1],
    'take 1 x reroll gains 0.5 idol on average', 'also by the one that rolls it');

SELECT matches((loops_after(chest(40, 'armoury') || $$
    INSERT INTO item_templates (key, name, slot, rarity, value)
    SELECT 'cap' || n, 'A', 'head', 'common', n % 20 FROM generate_series(1, 5000) n;
    INSERT INTO loot_tables (key, name) VALUES ('armoury', 'A');
    INSERT INTO loot_entries (loot_table, position, weight, item_template)
    SELECT 'armoury', n, n, 'cap' || n FROM generate_series(1, 5000) n;
    INSERT INTO custom_actions (key, consumes, reward) VALUES ('melt', '*', '{"uncommon_shard": 1}')$$))[1],
    'x chest, .* on average$', 'a loop is found through thousands of items');

SELECT is_no_loop(chest(1, 'endless'), 'a mean that is too much work has a bound');
SELECT is_loop(chest(1, 'endless') || $$UPDATE loot_entries SET min_quantity = 20, max_quantity = 20
    WHERE loot_table = 'endless'$$, 'custom_actions chest: in mode base, take 1 x chest gains 1 gold on average');

-- Shared misses

INSERT INTO loot_tables (key, name, kind) VALUES ('small', 'A', 'first'), ('large', 'A', 'first');
INSERT INTO loot_entries (loot_table, position, resource, min_quantity, max_quantity, chance, guaranteed_after, pity_key)
VALUES ('small', 1, 'gold', 100, 100, 0, 9, 'both'), ('large', 1, 'gold', 10000, 10000, 0, 9, 'both');

SELECT is_loop(chest(20, 'small', 'cheap') || chest(1500, 'large', 'dear'),
    'custom_actions dear: in mode base, take 9 x cheap, take 1 x dear gains 8320 gold on average');
SELECT is(cardinality(loops_after(chest(20, 'small', 'cheap') || chest(1500, 'large', 'dear')
    || $$UPDATE loot_entries SET chance = 0.001 WHERE pity_key = 'both'$$)), 1, 'also with a chance before the guarantee');
SELECT is_no_loop(chest(20, 'small', 'cheap') || chest(9820, 'large', 'dear'), 'shared misses may break even');
SELECT is_no_loop(chest(1000, 'small', 'cheap') || chest(1000, 'large', 'dear'), 'also at one price');
SELECT is(cardinality(loops_after(chest(1000, 'small', 'cheap') || chest(1000, 'large', 'dear')
    || $$INSERT INTO loot_entries (loot_table, position, resource, min_quantity, max_quantity, chance)
    VALUES ('small', 2, 'gold', 500, 500, 1)$$)), 1, 'but not if a miss pays too');
SELECT is(cardinality(loops_after(chest(20, 'small', 'cheap') || chest(150, 'large', 'dear')
    || $$UPDATE loot_entries SET resource = NULL, nested_table = 'idols', min_quantity = 1, max_quantity = 1
    WHERE loot_table = 'large'$$)), 1, 'the prize can be a nested table');

-- XP

SELECT is_loop($$INSERT INTO custom_actions (key, cost, reward, xp) VALUES ('train', '{"gold": 1}', '{"gold": 1}', 1000)$$,
    'custom_actions train: in mode base, take 1 x train gains 1000 XP');
SELECT is_no_loop($$INSERT INTO custom_actions (key, cost, reward, xp) VALUES ('train', '{"gold": 2}', '{"gold": 1}', 1000)$$,
    'XP can be bought');

-- Buying under one version and selling under another

SET client_min_messages = error;
SELECT publish_rules('Tables') AS plain \gset

-- The first problem that the statements meet.  They are then undone.
CREATE FUNCTION refusal_of(statements text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    problem text;
BEGIN
    problem := coalesce((problems_of(statements))[1], 'published');
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN problem;
END
$$;
CREATE FUNCTION run(statements text) RETURNS void LANGUAGE plpgsql AS $$ BEGIN EXECUTE statements; END $$;
CREATE FUNCTION on_day(day integer) RETURNS text RETURN format('; CALL publish(%L);', now() + day * interval '1 day');
CREATE FUNCTION shards_at(price integer, sell_price integer) RETURNS text
RETURN format($$UPDATE shop_offers SET price = %s, sell_price = %s WHERE key = 'uncommon_shard';$$, price, sell_price);

\set player 'SELECT create_character(''saver'');'

SELECT is(refusal_of(shards_at(40, 20) || on_day(1)),
    'shop_offers, row uncommon_shard: is in a loop that gains across a change of rules: in mode base, '
    'buy 1 x uncommon_shard, sell 1 x uncommon_shard gains 10 gold. If that is meant, set may_gain',
    'a sale cannot be scheduled below what the shop pays at other times');
SELECT matches(error_of(shards_at(100, 60) || on_day(1) || $$INSERT INTO custom_actions (key, cost, reward)
    VALUES ('mine', '{"gold": 51}', '{"uncommon_shard": 1}'); SELECT publish_hotfix('Mine')$$),
    'cannot be carried into scheduled version .* mine: is in a loop that gains', 'a hotfix cannot put a loop into a scheduled version');
SELECT matches(hint_of(format('run(%L)', shards_at(40, 20)
    || format('CALL publish(); SELECT revert_rules(%s, NULL, %L)', :plain, now() + interval '1 day'))),
    'or make it when it is due, without effective_at\.$', 'the hint says how to end such a sale');

-- A rise in both prices gains only once seeds can be turned into fruit.
CREATE FUNCTION farm(price integer, proceeds integer) RETURNS text RETURN format($$
    INSERT INTO resources (key, name) VALUES ('seed', 'Seed'), ('fruit', 'Fruit') ON CONFLICT DO NOTHING;
    INSERT INTO custom_actions (key, cost, reward) VALUES ('sow', '{"gold": %s}', '{"seed": 1}'),
        ('reap', '{"fruit": 1}', '{"gold": %s}')
    ON CONFLICT (key) DO UPDATE SET cost = excluded.cost, reward = excluded.reward;$$, price, proceeds);
\set ripen 'INSERT INTO custom_actions (key, cost, reward) VALUES (''ripen'', ''{"seed": 1}'', ''{"fruit": 1}'');'
SELECT matches(error_of(farm(10, 9) || 'CALL publish();' || farm(100, 90) || on_day(1) || :'ripen' || $$SELECT publish_hotfix('Ripen')$$),
    'cannot be carried into scheduled version .* gains across a change of rules', 'a hotfix cannot open a loop into a scheduled version');
SELECT matches(refusal_of(statements), 'gains across a change of rules', 'nor can ' || what) FROM (VALUES
    ('a rise past today''s price', shards_at(300, 150) || on_day(1)),
    ('the end of such a sale', shards_at(40, 20) || format('CALL publish(); SELECT revert_rules(%s, NULL, %L)', :plain, now() + interval '1 day')),
    ('a change that gains with a version further back', shards_at(60, 30) || on_day(1) || shards_at(100, 50) || on_day(2) || shards_at(140, 70) || on_day(3)),
    ('a loop through three versions', $$INSERT INTO shop_offers (key, resource, price) VALUES ('a', 'a', 1); CALL publish();
        UPDATE shop_offers SET retired = true WHERE key = 'a';$$ || recipe('ab', '{"a": 1}', 1, 'b') || on_day(1)
        || $$UPDATE recipes SET retired = true WHERE key = 'ab'; INSERT INTO shop_offers (key, resource, sell_price) VALUES ('b', 'b', 2)$$ || on_day(2)),
    ('a higher value for what a chest gives today', chest(600, 'idols') || $$CALL publish();
        UPDATE custom_actions SET retired = true; UPDATE item_templates SET value = 301 WHERE key = 'idol'$$ || on_day(1))
) cases (what, statements);
SELECT is(refusal_of(statements), 'published', what) FROM (VALUES
    ('a sale down to what the shop pays is scheduled', shards_at(50, 20) || on_day(1) || shards_at(100, 50) || on_day(2)),
    ('so is a deeper one that is meant, and its end', shards_at(40, 20) || 'UPDATE shop_offers SET may_gain = true' || on_day(1)
        || format('SELECT revert_rules(%s, NULL, %L)', :plain, now() + interval '2 days')),
    ('prices can be changed at once, and reverted', :'player' || shards_at(300, 150) || 'CALL publish();'
        || shards_at(4, 2) || format('CALL publish(); SELECT revert_rules(%s)', :plain)),
    ('a revert ends a loop that is live', :'player' || shards_at(100, 50) || recipe('fuse', '{"uncommon_shard": 2}', 1, 'rare_core')
        || format('CALL publish_unchecked(); SELECT revert_rules(%s)', :plain)),
    ('a loop that is scheduled already stops no hotfix and no later version', shards_at(40, 20)
        || $$CALL publish_unchecked(now() + interval '1 day'); UPDATE settings SET undo_seconds = 8; SELECT publish_hotfix('A fix')$$ || on_day(2))
) cases (what, statements);

-- A gain that is meant, and one that is live

CREATE FUNCTION publish_after(statements text) RETURNS text
RETURN coalesce(reason_of(statements || '; CALL publish()'), 'published');

SELECT is(publish_after(chest(400, 'treasure_chest')), 'invalid_rules', 'a loop stops a publish');
SELECT is(publish_after(chest(400, 'treasure_chest') || recipe('fuse', '{"uncommon_shard": 2}', 1, 'rare_core')
    || $$UPDATE custom_actions SET may_gain = true; UPDATE recipes SET may_gain = true WHERE key = 'fuse'$$),
    'published', 'unless the gain is meant');
SELECT is(loops_after(format('INSERT INTO %s, %L)', gift, meant)) = '{}', meant,
    format('%s is %s', what, CASE WHEN meant THEN 'allowed if it is meant' ELSE 'a problem' END))
FROM (VALUES ('a free action', $$custom_actions (key, reward, may_gain) VALUES ('tap', '{"gold": 1}'$$),
    ('a free offer', $$shop_offers (key, resource, price, may_gain) VALUES ('tap', 'c', 0$$)) gifts (what, gift),
    unnest('{false, true}'::boolean[]) meant;
SELECT is(publish_after('UPDATE custom_actions SET may_gain = false'), 'invalid_rules', 'a gain that is no longer meant stops a publish');

INSERT INTO custom_actions (key, cost, loot_table) SELECT 'old' || n, '{"gold": 80}', 'thirds' FROM generate_series(1, 15) n;
INSERT INTO custom_actions (key, cost, reward)
VALUES ('r1', '{"c": 1}', '{"d": 2}'), ('r2', '{"d": 1}', '{"c": 1}'), ('r3', '{"c": 1}', '{"d": 3}'),
    ('gift', NULL, '{"a": 1}');
UPDATE recipes SET may_gain = false;
CALL publish_unchecked();
SELECT is(publish_after($$UPDATE custom_actions SET cost = '{"gold": 85}' WHERE key = 'old2'$$), 'published',
    'loops that are live stop no publish, though they gain less');
SELECT is(publish_after($$UPDATE loot_entries SET weight = weight + 1 WHERE loot_table = 'thirds';
    UPDATE custom_actions SET reward = '{"d": 2}' WHERE key = 'r3'$$), 'published', 'or their odds fall');
SELECT matches(loops_after(statements)::text, 'is in a loop that gains more than it did', 'a live loop cannot get ' || what)
FROM (VALUES ('a lower price', $$UPDATE custom_actions SET cost = '{"gold": 1}' WHERE key = 'old2'$$),
    ('richer loot', $$UPDATE loot_entries SET max_quantity = 900 WHERE loot_table = 'thirds' AND position = 1$$),
    ('a better other step', $$UPDATE custom_actions SET reward = '{"c": 9}' WHERE key = 'r2'$$),
    ('a cheaper source', $$INSERT INTO shop_offers (key, position, resource, price) VALUES ('z', 99, 'uncommon_shard', 60)$$),
    ('more for nothing', $$UPDATE custom_actions SET reward = '{"a": 1000}' WHERE key = 'gift'$$)) changes (what, statements);
SELECT is(publish_after(chest(80, 'thirds', 'young')), 'invalid_rules', 'however many they are, they hide no new one');
SELECT is(publish_after(format('UPDATE custom_actions SET max_uses = 1 WHERE key = %L', key)), 'published',
    'they can be mended one by one: ' || key) FROM unnest('{old1, old10, r1, r3}'::text[]) key;
UPDATE settings SET undo_seconds = 9;
SELECT lives_ok($$SELECT publish_hotfix('A fix')$$, 'and stop no hotfix');
SELECT lives_ok($$SELECT revert_rules(rules_version() - 1)$$, 'or revert');

SELECT * FROM finish();
