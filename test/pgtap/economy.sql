-- The economy's sources, sinks and supply.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
\ir small_adventure.psql
SET timezone = 'Asia/Tokyo';
SET game_rules.test_clock = '2040-01-01 23:59:59+00';
SELECT create_character(id), grant_resources(id, '{"gold": 1000}') FROM unnest('{aria, bram}'::text[]) id;
SELECT buy('aria', 'uncommon_shard', 5), transfer_resources('bram', 'aria', '{"gold": 200}');
SELECT start_adventuring('bram'), hire('bram', 'test_porter');
SET game_rules.test_clock = '2040-01-02 00:00:29+00';
SELECT hire('bram', 'test_porter');
SELECT grant_item('aria', 'iron_longsword', id) FROM unnest('{a, b, c}'::text[]) id;
SELECT enhance_item('aria', 'a');

SELECT results_eq($$SELECT day::text, resource, action, sources::int, sinks::int FROM resource_flows$$, $$VALUES
    ('2040-01-01', 'gold', 'buy', 0, 500), ('2040-01-01', 'gold', 'grant_resources', 2000, 0),
    ('2040-01-01', 'gold', 'hire', 0, 100), ('2040-01-01', 'uncommon_shard', 'buy', 5, 0),
    ('2040-01-02', 'gold', 'enhance_item', 0, 500), ('2040-01-02', 'gold', 'hire', 0, 100),
    ('2040-01-02', 'gold', 'income', 30, 0), ('2040-01-02', 'uncommon_shard', 'enhance_item', 0, 5)$$,
    'flows go by UTC day, income is its own source, and a trade is neither source nor sink');
SELECT results_eq(format($$SELECT * FROM resource_flows_between(%1$L, %1$L)$$, day),
    format('SELECT * FROM resource_flows WHERE day = %L', day), day || ' can be read alone')
FROM unnest('{2040-01-01, 2040-01-02}'::date[]) day;
SELECT is_empty($$SELECT * FROM resource_flows_between('5874897-12-31', '5874897-12-31')$$, 'as can any date');
SELECT is_refused($$resource_flows_between(NULL, '2040-01-01')$$, 'missing_argument', 'but not NULL');

SELECT results_eq($$SELECT resource::text COLLATE "default", amount::int, holders::int, largest::int FROM resource_supply$$,
    $$VALUES ('gold', 2000 + 30 - 1200, 2, 630)$$, 'the supply is sources less sinks');
SELECT results_eq('SELECT enhancement_level, items::int FROM items_by_level ORDER BY 1', 'VALUES (0, 2), (1, 1)',
    'items are counted by level');

SELECT create_character(id), grant_resources(id, '{"rare_core": 9223372036854775807}') FROM unnest('{c, d}'::text[]) id;
SELECT each_row(is(ARRAY[s.amount, f.sources], array_fill(2 * 9223372036854775807.0, '{2}'), 'totals can pass 64 bits'))
FROM resource_supply s JOIN resource_flows f USING (resource) WHERE resource = 'rare_core';

SELECT * FROM finish();
