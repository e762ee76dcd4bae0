-- What rule_warnings() finds in rules that can be published.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();
SET search_path = public, game_rules, game_rules_draft;

-- The warnings after these statements, which are then undone.  Any problem is listed too.
CREATE FUNCTION warnings_after(statements text) RETURNS text[]
LANGUAGE plpgsql AS $$
DECLARE
    warnings text[];
BEGIN
    EXECUTE statements;
    warnings := ARRAY(SELECT concat_ws(' ', sheet, row_key, column_name) || ': ' || problem
        FROM (SELECT * FROM validate_rules() UNION ALL SELECT * FROM rule_warnings()) found);
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN warnings;
END
$$;

CREATE FUNCTION warns(statements text, VARIADIC warnings text[]) RETURNS text
RETURN is(warnings_after(statements), warnings, warnings[1]);

CREATE FUNCTION is_quiet(statements text, description text) RETURNS text
RETURN is(warnings_after(statements), '{}', description);

-- The statement that adds a recipe.
CREATE FUNCTION recipe(key text, cost jsonb, quantity bigint, made text, mode text DEFAULT 'base')
RETURNS text
RETURN format('INSERT INTO recipes (key, mode, position, name, cost, quantity, %I)
    VALUES (%L, %L, 99, ''A'', %L, %s, %L);',
    CASE WHEN made IN (SELECT t.key FROM item_templates t) THEN 'item_template' ELSE 'resource' END,
    key, mode, cost, quantity, made);

SELECT is_empty('SELECT * FROM rule_warnings()', 'the shipped rules have no warnings');

-- Loops.  A shard costs 100 and fetches 50, and a core costs 1,000 and fetches 400.

SELECT warns(recipe('fuse', '{"uncommon_shard": 2}', 1, 'rare_core'),
    'recipes fuse: is in a loop in mode base: '
    'buy 2 x uncommon_shard, craft 1 x fuse, sell 1 x rare_core gains 200 gold');
SELECT is_quiet(recipe('fuse', '{"uncommon_shard": 4}', 1, 'rare_core'),
    'a loop that breaks even is none');
SELECT warns(recipe('fuse', '{"uncommon_shard": 4}', 1, 'rare_core')
    || 'UPDATE dignity_ranks SET shop_price = 0.99 WHERE shop_price = 1',
    'recipes fuse: is in a loop in mode base: '
    'buy 4 x uncommon_shard, craft 1 x fuse, sell 1 x rare_core gains 4 gold');
SELECT is_quiet(recipe('fuse', '{"uncommon_shard": 3}', 1, 'rare_core', 'goddess'),
    'a recipe meets the prices of its own mode');
SELECT is_quiet(recipe('fuse', '{"uncommon_shard": 2}', 1, 'rare_core')
    || $$UPDATE shop_offers SET price = NULL WHERE key = 'uncommon_shard'$$,
    'what the shop only buys starts no loop');
SELECT is_quiet(recipe('fuse', '{"uncommon_shard": 2, "hedge_iron": 1}', 1, 'rare_core'),
    'nor does a recipe that also takes something scarce');

INSERT INTO resources (key, name) SELECT key, key FROM unnest('{a, b, c, d}'::text[]) key;

SELECT warns(recipe('fuse', '{"a": 10}', 1, 'b') || recipe('split', '{"b": 1}', 11, 'a'),
    'recipes split: is in a loop in mode base: craft 11 x fuse, craft 10 x split gains 1 b');
SELECT is_quiet(recipe('fuse', '{"a": 10}', 1, 'b') || recipe('split', '{"b": 1}', 11, 'a', 'vampire'),
    'two modes make no loop together');
SELECT matches(
    (warnings_after(recipe('fuse', '{"a": 9000000000000000000}', 1, 'b')
        || recipe('split', '{"b": 1}', 9000000000000000001, 'a')))[1],
    'craft 1 x fuse, craft 1 x split gains 1 a$', 'the least gain on the largest amounts is found');
INSERT INTO item_templates (key, name, slot, rarity, value) VALUES ('idol', 'Idol', 'head', 'rare', 300);
SELECT warns(recipe('cast', '{"gold": 50, "uncommon_shard": 1, "rare_core": 1}', 1, 'idol'),
    'recipes cast: is in a loop in mode base: '
    'buy 1 x uncommon_shard, buy 1 x rare_core, craft 1 x cast, sell 1 x idol gains 50 gold');
SELECT is(cardinality(warnings_after(recipe('fuse', '{"uncommon_shard": 2}', 1, 'rare_core')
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
SELECT game, (warnings_after(string_agg(statement, '')))[1] AS warning
FROM (SELECT game, recipe('r' || step, jsonb_object_agg(good, -amount) FILTER (WHERE amount < 0),
        max(amount), min(good) FILTER (WHERE amount > 0)) AS statement
    FROM flows GROUP BY game, step) s GROUP BY game;

SELECT ok(count(warning) BETWEEN 5 AND 35, 'some of the random games have a loop') FROM games;
SELECT is_empty($$
    SELECT game FROM (
        SELECT game, plan, sum(amount * (plan / (6 ^ (step - 1))::integer % 6)) AS net
        FROM games JOIN flows USING (game), generate_series(1, 1295) plan
        WHERE warning IS NULL GROUP BY game, plan, good) nets
    GROUP BY game, plan HAVING min(net) >= 0 AND max(net) > 0$$, 'no loop is missed');
SELECT results_eq($$
    SELECT game, string_agg(net || ' ' || good, ' + ' ORDER BY good) FROM (
        SELECT game, good,
            sum(amount * substring(warning, 'craft (\d+) x r' || step)::integer) AS net
        FROM games JOIN flows USING (game) GROUP BY game, good) nets
    WHERE net <> 0 GROUP BY game ORDER BY game$$,
    $$SELECT game, substring(warning, 'gains (.*)') FROM games WHERE warning <> '' ORDER BY game$$,
    'and the steps that are named gain what is said');

-- Rewards

SELECT key AS boss FROM bosses WHERE mode = 'goddess' ORDER BY position DESC LIMIT 1 \gset
SELECT warns(format($$UPDATE bosses SET reward = reward || '{"legendary_spark": 1}' WHERE key = %L$$, :'boss'),
    format('bosses %s reward: 1 legendary_spark is rounded down to nothing in mode goddess', :'boss'));
SELECT matches(error_of(format($$UPDATE bosses SET reward = reward || '{"legendary_spark": 1}' WHERE key = %L;
    CALL publish()$$, :'boss')), '^RG012: .* rounded down to nothing', 'which refuses a publish');
SELECT is_quiet(format($$UPDATE bosses SET reward = reward || '{"legendary_spark": 2}' WHERE key = %L$$, :'boss'),
    'two sparks come to one');

\set abyss 'INSERT INTO modes (key, position, name) VALUES (''abyss'', 4, ''Abyss'');'
\set abyss :abyss 'INSERT INTO zones (key, mode, position, name) VALUES (''shelf'', ''abyss'', 1, ''A'');'
\set abyss :abyss 'INSERT INTO adventurers (key, mode, position, name, cost, cost_growth, income, power) VALUES (''diver'', ''abyss'', 1, ''A'', ''{"gold": 15}'', 1, 2, 5);'
CREATE FUNCTION dive(power bigint, reward jsonb) RETURNS text
RETURN format($$INSERT INTO quests (key, mode, position, name, zone, seconds, power, reward)
    VALUES ('dive', 'abyss', 1, 'A', 'shelf', 30, %s, %L)$$, power, reward);

SELECT warns(:'abyss' || dive(1000000, '{"gold": 20}'),
    'modes abyss: has no first gold: no boss, quest or area that a newcomer can finish pays any');
SELECT is_quiet(:'abyss' || dive(0, '{"gold": 20}'), 'a quest that needs no power is a first gold');
SELECT is_quiet(:'abyss' || dive(0, '{"rare_core": 1}'), 'and so is one whose reward can be sold');

SELECT * FROM finish();
