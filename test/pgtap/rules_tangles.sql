-- Rules that are too much to search for loops cannot be published, and if live hide no new loop.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();
SET search_path = public, game_rules, game_rules_draft;
SET client_min_messages = error;

-- Each action loses a little, if a resource is worth its number.
SELECT FROM setseed(0.25);
INSERT INTO resources (key, name) SELECT 't' || n, 'A' FROM generate_series(1, 120) n;
INSERT INTO custom_actions (key, mode, cost, reward)
SELECT 'swap' || step, 'base',
    jsonb_object_agg('t' || n, amount * given / taken + 1) FILTER (WHERE is_cost),
    jsonb_object_agg('t' || n, amount) FILTER (WHERE NOT is_cost)
FROM (SELECT *, sum(n * amount) FILTER (WHERE is_cost) OVER (PARTITION BY step) AS taken,
        sum(n * amount) FILTER (WHERE NOT is_cost) OVER (PARTITION BY step) AS given
    FROM (SELECT step, 1 + (step * 7 + part * (1 + step % 11)) % 120 AS n, part % 2 = 0 AS is_cost,
            1000000 + floor(random() * 1000000)::integer AS amount
        FROM generate_series(1, 400) step, generate_series(1, 10) part) parts) sums
GROUP BY step;

SELECT matches((problems_of('CALL publish()'))[1], '^modes, row base: its prices and recipes are too entangled',
    'a search that gives up is a problem');
SELECT is(problems_of('UPDATE custom_actions SET may_gain = true; CALL publish()'), '{}', 'which may_gain gets past');

UPDATE custom_actions SET may_gain = false;
CALL publish_unchecked();
SELECT matches((problems_of($$INSERT INTO recipes (key, mode, position, name, cost, resource)
    VALUES ('fuse', 'base', 99, 'A', '{"uncommon_shard": 2}', 'rare_core'); CALL publish()$$))[1],
    '^recipes, row fuse: is in a loop that gains: in mode base', 'a new loop is found beside a live tangle');
SELECT matches((problems_of($$INSERT INTO custom_actions (key, mode, cost, reward)
    VALUES ('up', 'base', '{"t8": 1}', '{"t7": 1}'); CALL publish()$$))[1],
    '^modes, row base: cannot be searched .* check up,', 'and nothing unchecked joins the tangle');
UPDATE shop_offers SET price = 90 WHERE key = 'uncommon_shard';
UPDATE custom_actions SET cost = cost || '{"gold": 1}' WHERE key = 'swap1';
SELECT is(problems_of('CALL publish()'), '{}', 'which stops no other change, and none that gives less');

-- Loot

DELETE FROM custom_actions;
CALL publish();
INSERT INTO loot_tables (key, name) SELECT 'u' || n, 'A' FROM generate_series(0, 1010) n;
INSERT INTO loot_entries (loot_table, position, resource, weight) SELECT 'u0', n, 'gold', 1 FROM generate_series(1, 20000) n;
INSERT INTO loot_entries (loot_table, position, nested_table, weight) SELECT 'u' || n, 1, 'u0', 1 FROM generate_series(1, 1010) n;
INSERT INTO custom_actions (key, cost, loot_table, mode)
SELECT 'u' || n, '{"gold": 9}', 'u' || n, 'base' FROM generate_series(1, 1010) n;

SELECT (problems_of('CALL publish()'))[1] AS problem \gset
SELECT matches(:'problem'::text, '^loot_tables, row u\d+: is too much work', 'more loot than the search can go through is a problem');
CALL publish_unchecked();
UPDATE custom_actions SET cost = '{"gold": 8}' WHERE key = substring(:'problem', 'u\d+');
SELECT matches(problems_of('CALL publish()')::text, 'cannot be searched .* check u\d+,', 'once it is live, it gets no cheaper');

SELECT * FROM finish();
