-- The default formulas, against the rules written out a second time.
\ir helpers.psql
SELECT no_plan();

\set int_min (-2147483648)::integer
\set int_max 2147483647
\set bigint_max 9223372036854775807

SELECT is(xp_share(2, 200), 115::bigint, 'before init(), the shipped rules answer');
SELECT is(dignity_rank(-201), 'dreadful', 'before init(), so do the shipped bands');
SELECT init('test secret') \gset

-- Group shares

SELECT is(xp_share(2, 200), 115::bigint, '200 XP between two is 115 each');
SELECT is(xp_share(3, 300), 130::bigint, '300 XP between three is 130 each');
SELECT results_eq(
    'SELECT round(xp_share(n), 12), job_xp_share(n) FROM generate_series(1, 3) n',
    'VALUES (1, 1), (0.575, 0.625), (0.433333333333, 0.5)', 'the shares of one, two and three');
SELECT is_empty($$
    SELECT n, xp FROM unnest(ARRAY[1, 2, 3, 4, 2147483647]) n, least(n, 3) counted,
        (SELECT generate_series(0, 600) UNION SELECT 9223372036854775807) amounts (xp)
    WHERE xp_share(n, xp) <> div(xp * (1 + 0.15 * (counted - 1)), counted)
        OR job_xp_share(n, xp) <> div(xp * (1 + 0.25 * (counted - 1)), counted)$$,
    'a share is exact and rounds down, and a larger group counts as three');
SELECT is(xp_share(:int_max), xp_share(3), 'a larger group has the fraction of three');

-- Level penalties

SELECT ok(xp_penalty(50 + gap, 50) = xp AND gold_drop_penalty(50 + gap, 50) = gold,
    format('%s levels above leaves %s of the XP and %s of the chance of gold', gap, xp, gold))
FROM (VALUES (-49, 1, 1), (0, 1, 1), (4, 1, 1), (5, 1, 0.9), (6, 0.9, 0.7), (7, 0.7, 0.5),
    (8, 0.5, 0.3), (9, 0.3, 0.2), (10, 0.1, 0.1), (18, 0.1, 0.1), (19, 0.1, 0.05), (29, 0.1, 0.05),
    (30, 0.1, 0), (49, 0.1, 0)) edges (gap, xp, gold);
SELECT is(floor(90 * xp_penalty(17, 10)), 63::numeric, '90 XP at a penalty of 0.7 is 63');
SELECT is(ARRAY[xp_penalty(:int_max, :int_min), gold_drop_penalty(:int_max, :int_min)],
    '{0.1,0}', 'the widest gap is in the last band');
SELECT is(ARRAY[xp_penalty(:int_min, :int_max), gold_drop_penalty(:int_min, :int_max)],
    '{1,1}', 'the widest gap the other way is in the first');

-- The level curve

CREATE TABLE curve AS
WITH RECURSIVE c (level, starts_at, to_leave) AS (
    SELECT 1, 0::bigint, 300::bigint
    UNION ALL
    SELECT next, starts_at + to_leave, to_leave + (next + 1) * (next + 1) * CASE
        WHEN next <= 14 THEN 60 WHEN next <= 39 THEN 120 WHEN next <= 59 THEN 380
        WHEN next <= 79 THEN 1400 WHEN next <= 82 THEN 5000 WHEN next <= 84 THEN 9000
        WHEN next <= 96 THEN 13000 ELSE 15000 END
    FROM c, LATERAL (SELECT level + 1) n (next) WHERE level < 99
)
SELECT * FROM c;

SELECT results_eq('SELECT l, xp_for_level(l) FROM generate_series(1, 99) l',
    'SELECT level, starts_at FROM curve ORDER BY level', 'each level starts where the curve says');
SELECT is_empty('SELECT level FROM curve
    WHERE level_for_xp(starts_at) <> level OR level_for_xp(starts_at + to_leave - 1) <> level',
    'a level holds from its first point of XP to its last');
SELECT is(level_for_xp(:bigint_max), 99, 'no amount of XP passes level 99');

-- Points

SELECT is_empty($$
    SELECT r, l FROM generate_series(-20, 20) r, generate_series(0, 120) l
    WHERE rarity_points(r, l) <> (l / 5 + 1) * CASE
        WHEN r BETWEEN 0 AND 5 THEN r WHEN r = 6 THEN 7 WHEN r = 7 THEN 10 WHEN r = 8 THEN 15
        ELSE 2 * r END$$,
    'rarity points are the base times the step of the item level');
SELECT is(rarity_points(1, :int_max), 429496730, 'rarity points at the highest item level');
SELECT is(rarity_points(-1073741824, 4), :int_min, 'rarity points reach the lowest integer');

SELECT is_empty($$
    SELECT l, u FROM generate_series(-1, 120) l, generate_series(0, 20) u
    WHERE specialist_points(l, u) <> 3 * greatest(0, l - 20) + coalesce(
        (ARRAY[0, 5, 10, 15, 20, 28, 36, 46, 56, 68, 80, 95, 110, 128, 148])[u + 1], 173)$$,
    'specialist points are 3 a level past 20, and the bonus of the upgrade');
SELECT is(specialist_points(99, 15), 410, 'level 99 at +15 has 410 points');
SELECT is(specialist_points(:int_min, :int_max), 173, 'the lowest level at the highest upgrade');

-- Specialist stat levels, by spending one point at a time

CREATE TABLE bands (stat, tops, costs) AS VALUES
    ('attack', ARRAY[10, 28, 88, 168, 268, 334, 383, 391, 400, 410],
        ARRAY[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
    ('defence', '{10,48,81,161,236,290,360,400,410}', '{1,2,3,4,5,6,7,8,10}'),
    ('element', '{20,40,70,110,210,270,410}', '{1,2,3,4,5,6,7}'),
    ('hp_mp', '{10,50,110,150,200,260,330,410}', '{1,2,3,4,5,6,7,8}');
CREATE TABLE level_ups AS
SELECT stat, points, rank() OVER (PARTITION BY stat ORDER BY points)::integer AS level
FROM bands, generate_subscripts(tops, 1) b,
    generate_series(coalesce(tops[b - 1], 0) + costs[b], tops[b], costs[b]) points;

SELECT is_empty($$
    SELECT stat, p FROM bands b, generate_series(-5, 420) p
    WHERE specialist_stat_level(stat, p)
        <> (SELECT count(*) FROM level_ups u WHERE u.stat = b.stat AND u.points <= p)$$,
    'a stat''s level is the number of level-ups that its points have paid for');
SELECT is_empty('SELECT * FROM level_ups WHERE specialist_stat_points(stat, level) <> points',
    'a level needs the points of its level-up');
SELECT is_empty($$
    SELECT stat, p FROM bands, generate_series(-5, 420) p
    WHERE specialist_stat_level(stat, p + 1) - specialist_stat_level(stat, p) NOT IN (0, 1)$$,
    'a stat''s level only ever rises, and skips none');
SELECT each_row(is(
    ARRAY(SELECT specialist_stat_level(stat, p)
        FROM unnest(ARRAY[:int_min, 0, 409, 410, 411, :int_max]) p),
    '{0,0,99,100,100,100}', stat || ' goes from 0 to 100 at 410 points, and stays'))
FROM bands;
SELECT is(specialist_stat_level('defence', 360), 94, 'defence is 94 at 360 points');
SELECT is(specialist_stat_points('attack', 0), 0, 'level 0 needs no points');

-- Dignity

SELECT each_row(ok(dignity_rank(dignity) = rank AND shop_price_multiplier(dignity) = multiplier,
    format('dignity %s is %s, and pays %s times the price', dignity, rank, multiplier)))
FROM (VALUES ('default', 1, ARRAY[:int_max, 200, -99]), ('dubious', 1, '{-100,-200}'),
    ('dreadful', 1.1, '{-201,-400}'), ('unqualified', 1.2, '{-401,-600}'),
    ('useless', 1.5, '{-601,-800}'), ('failed', 1.5, ARRAY[-801, -1000, :int_min])
) ranks (rank, multiplier, edges), unnest(edges) dignity;
SELECT is(shop_price(100, -201), 110::bigint, '100 gold at 1.1 times is 110');
SELECT is(shop_price(101, -201), 112::bigint, 'a price rounds up');
SELECT is(shop_price(0, -1000), 0::bigint, 'a price of 0 stays 0');
SELECT is(shop_price(:bigint_max, 0), :bigint_max, 'the largest price is exact');
SELECT is(shop_price(6148914691236517204, -601), :bigint_max - 1,
    'the largest price that fits at 1.5 times is exact');

-- Bad arguments

SELECT each_row(is_refused(call, reason, call || ' is ' || reason))
FROM (VALUES
    ('invalid_argument', ARRAY['xp_share(0)', 'job_xp_share(-2147483648)', 'xp_share(0, 1)', 'xp_share(2, -1)',
        'job_xp_share(2, -9223372036854775808)', 'level_for_xp(-1)', 'xp_for_level(0)',
        'xp_for_level(-2147483648)', 'rarity_points(1, -1)', 'specialist_points(99, -1)',
        $$specialist_stat_points('attack', -1)$$, 'shop_price(-1, 0)']),
    ('no_such_key', ARRAY[$$specialist_stat_level('luck', 1)$$, $$specialist_stat_points('', 1)$$]),
    ('top_level', ARRAY['xp_for_level(100)', 'xp_for_level(2147483647)',
        $$specialist_stat_points('attack', 101)$$,
        $$specialist_stat_points('hp_mp', 2147483647)$$]),
    ('out_of_range', ARRAY['rarity_points(1073741824, 0)', 'rarity_points(-2147483648, 2147483647)',
        'rarity_points(8, 2147483647)', 'specialist_points(2147483647, 0)',
        'shop_price(6148914691236517205, -601)'])
) refusals (reason, calls), unnest(calls) call;

SELECT is(
    num_nonnulls(xp_share(NULL), xp_share(NULL, 1), xp_share(1, NULL), job_xp_share(NULL),
        job_xp_share(NULL, 1), job_xp_share(1, NULL), xp_penalty(NULL, 1), xp_penalty(1, NULL),
        gold_drop_penalty(NULL, 1), gold_drop_penalty(1, NULL), level_for_xp(NULL),
        xp_for_level(NULL), rarity_points(NULL, 1), rarity_points(1, NULL),
        specialist_points(NULL, 1), specialist_points(1, NULL), specialist_stat_level(NULL, 1),
        specialist_stat_level('attack', NULL), specialist_stat_points(NULL, 1),
        specialist_stat_points('attack', NULL), dignity_rank(NULL), shop_price_multiplier(NULL),
        shop_price(NULL, 0), shop_price(1, NULL)),
    0, 'a formula given NULL returns NULL');

CREATE ROLE formulas_visitor;
SET ROLE formulas_visitor;
SELECT is(xp_for_level(2), 300::bigint, 'a role with no access level can use the formulas');
RESET ROLE;
DROP ROLE formulas_visitor;

SELECT * FROM finish();
