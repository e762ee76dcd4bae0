-- Loot tables, rolled by roll_loot and by award_kill.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret') \gset
SELECT count(create_character(id))
FROM unnest('{aria,bram,cole,dana}' || numbered_ids('roller', 100)) id \gset

SELECT cmp_ok(count(*), '>=', 3::bigint, 'a few tables are shipped, and each can be rolled')
FROM game_rules_draft.loot_tables t, roll_loot('cole', t.key) r WHERE r.gained IS NOT NULL;

CALL change_rules($$
    UPDATE modes SET unlocked_by = NULL;
    INSERT INTO resources (key, name) VALUES ('test_fur', 'Fur'), ('test_fang', 'Fang');
    INSERT INTO loot_tables (key, name, rolls) VALUES ('mixed', 'Mixed', 1), ('purse', 'Purse', 3),
        ('rack', 'Rack', 1), ('dud', 'Dud', 1), ('wide', 'Wide', 1), ('beast', 'Beast', 10);
    INSERT INTO loot_entries (
        loot_table, position, weight, resource, item_template, rarity, min_quantity, max_quantity)
    VALUES ('mixed', 1, 0, 'rare_core', NULL, NULL, 1, 1),
        ('mixed', 2, 50, NULL, NULL, NULL, 1, 1),
        ('mixed', 3, 40, 'test_fur', NULL, NULL, 2, 5),
        ('mixed', 4, 9, NULL, 'iron_longsword', NULL, 1, 1),
        ('mixed', 5, 1, 'test_fang', NULL, NULL, 1, 1),
        ('purse', 1, 1, 'gold', NULL, NULL, 100, 100),
        ('rack', 1, 1, NULL, 'iron_longsword', 'rare', 2, 2),
        ('dud', 1, 1, NULL, NULL, NULL, 1, 1),
        ('wide', 1, 1, 'gold', NULL, NULL, 1, 1000000000000),
        ('beast', 1, 1000000, 'test_fur', NULL, NULL, 1, 1),
        ('beast', 2, 1, 'test_fang', NULL, NULL, 1, 1);
$$);

-- Rates

CREATE TABLE drops AS
SELECT id, gained FROM unnest(numbered_ids('roller', 100)) id, generate_series(1, 30) n,
    roll_loot(id, 'mixed', reason => n::text);

SELECT is_binomial(count(*) FILTER (WHERE gained = '{}'), count(*), 0.5, 'nothing drops by weight')
FROM drops;
SELECT each_row(tap) FROM (
    SELECT is_binomial(count(*) FILTER (WHERE gained ? key), count(*), chance,
        format('%s comes at a chance of %s', key, chance))
    FROM drops, (VALUES ('test_fur', 0.4), ('items', 0.09), ('test_fang', 0.01), ('rare_core', 0))
        weights (key, chance)
    GROUP BY key, chance
) checks (tap);
SELECT each_row(tap) FROM (
    SELECT is_binomial(count(*) FILTER (WHERE gained -> 'test_fur' = to_jsonb(quantity)), count(*),
        CASE WHEN quantity BETWEEN 2 AND 5 THEN 0.25 ELSE 0 END,
        format('a quantity of %s has its part of the range 2 to 5', quantity))
    FROM drops, generate_series(1, 6) quantity WHERE gained ? 'test_fur' GROUP BY quantity
) checks (tap);
SELECT is(sum((gained -> 'test_fur')::bigint),
    (SELECT sum(amount) FROM balances WHERE resource = 'test_fur'), 'what is reported is kept')
FROM drops;

-- What a roll gives

SELECT row_has(roll_loot('aria', 'purse'), '{"gained": {"gold": 300}, "cost": {}}',
    'a table''s rolls add up');
SELECT row_has(roll_loot('aria', 'purse', mode => 'goddess'), '{"gained": {"gold": 300}}',
    'a mode does not scale loot');
SELECT row_has(award_kill('{aria}', 1, 0, 0, 100, 1, 'purse', mode => 'goddess'),
    '{"gold": 10, "loot": {"gold": 300}}', 'nor the loot of a kill, which is apart from its gold');
SELECT is(wallet_of('aria', 'goddess'), '{"gold": 610}', 'loot stays in the mode of its roll');

SELECT gained FROM roll_loot('aria', 'rack') \gset
SELECT bag_eq(
    format($$SELECT item_id, template, rarity, 2 FROM jsonb_to_recordset(%L::jsonb -> 'items')
        AS i (item_id text, template text, rarity text)$$, :'gained'),
    $$SELECT item_id, 'iron_longsword' AS template, 'rare' AS rarity,
        jsonb_array_length(bonus_properties)
    FROM inventory('aria')$$,
    'items are listed, and have the entry''s rarity and its properties');
SELECT is(jsonb_array_length(:'gained'::jsonb -> 'items'), 2, 'a quantity of items is that many');

SELECT is(count(DISTINCT loot), 3::bigint, 'each member of a party rolls for their own loot')
FROM award_kill('{roller1,roller2,roller3}', 1, 0, loot_table => 'wide');
SELECT level FROM set_experience('dana', 99) \gset
SELECT row_has(award_kill('{dana}', 1, 0, loot_table => 'purse'), '{"loot": {"gold": 300}}',
    'the level penalty leaves loot alone');

-- Paying

SELECT row_has(roll_loot('aria', 'dud', '{"gold": 120}', request_id => 'box'),
    '{"gained": {}, "cost": {"gold": 120}, "replayed": false}', 'a roll of nothing is a result');
SELECT row_has(roll_loot('aria', 'dud', '{"gold": 120}', request_id => 'box'),
    '{"gained": {}, "cost": {"gold": 120}, "replayed": true}', 'and it replays');
SELECT is(wallet_of('aria'), '{"gold": 180}', 'its cost stays paid, once');
SELECT is_refused(format('roll_loot(%s)', arguments), reason, 'roll_loot refuses ' || what)
FROM (VALUES
    ($$'aria', 'purse', '{"gold": 181}'$$, 'cannot_pay', 'a cost that only the loot would cover'),
    ($$'aria', 'purse', '{"gold": -1}'$$, 'invalid_argument', 'a negative cost'),
    ($$'aria', 'purse', '{"silver": 1}'$$, 'no_such_key', 'a cost in an unknown resource'),
    ($$'aria', NULL$$, 'missing_argument', 'a null table'),
    ($$'aria', 'none'$$, 'no_such_key', 'an unknown table'),
    ($$'aria', 'purse', rules_version => 1$$, 'not_as_expected', 'odds that have changed since')
) refusals (arguments, reason, what);

-- Keyed draws

BEGIN;
SELECT gained AS peeked FROM roll_loot('bram', 'wide') \gset
ROLLBACK;
SELECT count(*) FROM roll_loot('bram', 'mixed'), award_kill('{bram}', 1, 0, 0, 10, 0.5) \gset
SELECT is((award_kill('{bram}', 1, 0, loot_table => 'wide')).loot, :'peeked',
    'neither a rollback, other rolls nor the other function changes a table''s next draw');
SELECT isnt((roll_loot('bram', 'wide')).gained, :'peeked', 'a draw is not used twice');
SELECT is(jsonb_path_query_array((last_entry('bram')).rolls, '$[*].chance'), '[1, 0.000000000001]',
    'the journal has the pick and the quantity, with their chances');

-- Retiring

CALL change_rules($$UPDATE resources SET retired = true WHERE key = 'test_fur'$$);
SELECT row_has(roll_loot('aria', 'beast'), '{"gained": {"test_fang": 10}}',
    'the other entries share the chance of retired goods');
CALL change_rules($$UPDATE resources SET retired = true WHERE key = 'test_fang';
    UPDATE loot_tables SET retired = true WHERE key = 'purse'$$);
SELECT is_refused($$roll_loot('aria', 'purse', '{"gold": 1}')$$, 'retired',
    'nobody pays for a retired table');
SELECT is_refused($$roll_loot('aria', 'beast', '{"gold": 1}')$$, 'retired',
    'nor for a table of retired goods');
SELECT row_has(award_kill('{aria}', 1, 5, loot_table => key), '{"xp": 5, "loot": {}}',
    'a kill still counts with ' || what)
FROM (VALUES ('purse', 'a retired table'), ('beast', 'a table of retired goods')) t (key, what);

SELECT is_empty('SELECT * FROM audit()', 'the journals account for all of it');
SELECT * FROM finish();
