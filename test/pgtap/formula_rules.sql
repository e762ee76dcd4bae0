-- The sheets of formulas, stats, loot and offers: what editing them does, and what is refused.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret') \gset

-- What validate_rules() says of a sheet after an edit, which is then taken back.
CREATE FUNCTION problems_after(edit text) RETURNS text
LANGUAGE plpgsql SET search_path = game_rules_draft AS $$
DECLARE
    problems text;
BEGIN
    EXECUTE edit;
    SELECT string_agg(sheet || ': ' || problem, E'\n') INTO problems
    FROM game_rules.validate_rules();
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN problems;
END
$$;

SELECT is(problems_after(edit), problem, 'refused: ' || problem)
FROM (VALUES
    ('DELETE FROM level_penalties WHERE min_gap = 10',
        'level_penalties: leaves a gap from 10 to 18'),
    ('UPDATE level_penalties SET max_gap = 19 WHERE min_gap = 10',
        'level_penalties: overlaps the band before, which ends at 19'),
    ('UPDATE level_penalties SET max_gap = 29 WHERE min_gap = 30',
        'level_penalties: 30 is above the band''s upper edge, 29'),
    ($$UPDATE dignity_ranks SET min_dignity = -98 WHERE key = 'default'$$,
        'dignity_ranks: leaves a gap from -99 to -99'),
    ($$UPDATE dignity_ranks SET max_dignity = 2147483647 WHERE key = 'dubious'$$,
        'dignity_ranks: overlaps the band before, which ends at 2147483647'),
    ('DELETE FROM levels WHERE level = 50', 'levels: level 50 is missing'),
    ('UPDATE levels SET total_xp = 1 WHERE level = 1', 'levels: must be 0 for the first level'),
    ('UPDATE levels SET total_xp = 300 WHERE level = 3',
        'levels: must be above the 300 of the level before'),
    ('DELETE FROM specialist_upgrades WHERE upgrade = 0',
        'specialist_upgrades: upgrade 0 is missing'),
    ('UPDATE specialist_upgrades SET bonus = 4 WHERE upgrade = 2',
        'specialist_upgrades: is below the 5 of the upgrade before'),
    ($$UPDATE stats SET start_value = 21 WHERE key = 'wisdom'$$,
        'stats: 21 is outside the bounds of 1 to 20'),
    ($$INSERT INTO loot_tables VALUES ('bare', 'Bare')$$,
        'loot_tables: has no row with a weight in loot_entries'),
    ($$INSERT INTO loot_entries (loot_table, position, weight, resource, min_quantity)
        VALUES ('common_monster', -1, 1, 'gold', 2)$$,
        'loot_entries: 1 is below the min_quantity of 2'),
    ($$INSERT INTO loot_entries (loot_table, position, weight, item_template, max_quantity)
        VALUES ('common_monster', -1, 1, 'iron_longsword', 101)$$,
        'loot_entries: a roll gives at most 100 items'),
    ($$INSERT INTO loot_entries (loot_table, position, weight, resource, item_template)
        VALUES ('common_monster', -1, 1, 'gold', 'iron_longsword')$$,
        'loot_entries: a row has a resource or an item, not both'),
    ($$INSERT INTO shop_offers (key, resource, rarity, price)
        VALUES ('x', 'uncommon_shard', 'rare', 100)$$, 'shop_offers: only an item has a rarity'),
    ($$INSERT INTO shop_offers (key, price) VALUES ('x', 1)$$,
        'shop_offers: an offer needs a resource or an item_template'),
    ($$INSERT INTO shop_offers (key, resource, price) VALUES ('x', 'gold', 1)$$,
        'shop_offers: the shop cannot deal in the currency itself'),
    ($$INSERT INTO shop_offers (key, item_template, price, sell_price)
        VALUES ('x', 'iron_longsword', 100000, 1)$$,
        'shop_offers: an item fetches its template''s value instead'),
    ($$INSERT INTO shop_offers (key, resource, price) VALUES ('x', 'uncommon_shard', 49)$$,
        'shop_offers: is less than the shop pays: uncommon_shard can be bought for 49 and sold back for 50, '
        'at the best dignity and mode')
) edits (edit, problem);

UPDATE game_rules_draft.settings SET max_group_size = 5, xp_group_bonus = 0.5,
    job_xp_group_bonus = 0, rarity_points_multiplier = 3, rarity_points_level_step = 10,
    specialist_points_after_level = 0, specialist_points_per_level = 2;
SELECT is(xp_share(2), 0.575, 'the draft changes no formula');

CALL change_rules($$
    UPDATE level_penalties SET xp = 0.000000001, gold = 0.25 WHERE min_gap = 30;
    UPDATE dignity_ranks SET key = 'outlaw', shop_price = 2.25 WHERE key = 'failed';
    INSERT INTO levels VALUES (100, 9223372036854775807);
    INSERT INTO rarity_points VALUES (-1, 40);
    INSERT INTO specialist_upgrades VALUES (16, 200);
    INSERT INTO specialist_bands VALUES ('luck', 10, 4), ('luck', 12, 5), ('luck', 2147483647, 1);
$$);

SELECT is(ARRAY[xp_share(5), xp_share(6), job_xp_share(4)], '{0.6,0.6,0.25}',
    'the group bonuses and the cap are rules');
SELECT is(ARRAY[xp_penalty(40, 1), gold_drop_penalty(40, 1)], '{0.000000001,0.25}',
    'the penalties are rules');
SELECT is(dignity_rank(-900) || ' ' || shop_price(100, -900), 'outlaw 225', 'the ranks are rules');
SELECT is(ARRAY[level_for_xp(9223372036854775806), level_for_xp(9223372036854775807)], '{99,100}',
    'the curve is a rule');
SELECT is(ARRAY[rarity_points(-1, 19), rarity_points(9, 20)], '{80,81}', 'rarity points are rules');
SELECT is(specialist_points(10, 17), 220, 'specialist points are rules');
SELECT is(ARRAY(SELECT specialist_stat_level('luck', p) FROM generate_series(7, 14) p),
    '{1,2,2,2,2,2,3,4}', 'points left over in a band buy nothing in the next');
SELECT is(ARRAY[specialist_stat_points('luck', 2), specialist_stat_points('luck', 3)], '{8,13}',
    'the points that a level needs skip a band too narrow for one');
SELECT is(specialist_stat_level('luck', 2147483647), 2147483637,
    'a band can be as wide as integer');

CALL change_rules($$
    DELETE FROM level_penalties;
    INSERT INTO level_penalties SELECT n, n, 1 - n / 500.0, 1 FROM generate_series(0, 199) n;
$$);
SELECT is_empty($$
    SELECT n FROM generate_series(0, 1199) n
    WHERE xp_penalty(1 + n / 2 % 200, 1) <> 1 - n / 2 % 200 / 500.0$$,
    'more decimals than a backend remembers are each right, new or repeated');

SELECT * FROM finish();
