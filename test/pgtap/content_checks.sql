-- Every problem that validate_rules() finds in the content sheets.
\ir adventure.psql

-- The problems of the draft after these statements, which are then undone.
CREATE FUNCTION problems_after(statements text) RETURNS text[]
LANGUAGE plpgsql SET search_path = game_rules_draft AS $$
DECLARE
    problems text[];
BEGIN
    EXECUTE statements;
    problems := ARRAY(SELECT concat_ws(' ', sheet, row_key, column_name) || ': ' || problem
        FROM game_rules.validate_rules());
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN problems;
END
$$;

CREATE FUNCTION finds(statements text, VARIADIC problems text[]) RETURNS text
RETURN is(problems_after(statements), problems, problems[1]);

CREATE FUNCTION accepts(statements text, description text) RETURNS text
RETURN is(problems_after(statements), '{}', description);

SELECT ok(array_to_string(problems_after($$DELETE FROM resets WHERE reset = 'transcendence'$$), ';')
    ~ 'upgrades \w+ cost: is out of reach: mode base has no source of aether',
    'without its reset, a transcendence upgrade is out of reach');

-- References
SELECT finds($$UPDATE bosses SET zone = 'moon' WHERE key = 'rat'$$,
    'bosses rat zone: "moon" is not a key of zones');
SELECT finds($$UPDATE zones SET mode = 'moon' WHERE key = 'peak'$$,
    'zones peak mode: "moon" is not a key of modes');
SELECT finds($$UPDATE exploration_areas SET loot_table = 'moon' WHERE key = 'cave'$$,
    'exploration_areas cave loot_table: "moon" is not a key of loot_tables');
SELECT finds($$UPDATE quests SET reward = '{"cheese": 1}' WHERE key = 'hunt'$$,
    'quests hunt reward: "cheese" is not a key of resources');
SELECT finds($$UPDATE upgrades SET cost = '{"cheese": 1}' WHERE key = 'drill'$$,
    'upgrades drill cost: "cheese" is not a key of resources');
SELECT finds($$UPDATE quests SET zone = 'v_peak' WHERE key = 'climb'$$,
    'quests climb zone: v_peak is a zone of mode vampire');
SELECT finds($$UPDATE item_templates SET equipment_set = 'v_guard' WHERE key = 'band'$$,
    'item_templates band equipment_set: v_guard is a set of mode vampire');
SELECT finds($$INSERT INTO power_weights VALUES ('luck_of_fools', 1)$$,
    'power_weights luck_of_fools stat: "luck_of_fools" is neither a stat nor a property');
SELECT matches((problems_after($$UPDATE achievements SET metric = 'naps' WHERE key = 'employer'$$))[1],
    '^achievements employer metric: ', 'an unknown metric');
SELECT finds($$UPDATE daily_challenges SET metric = 'power' WHERE key = 'chore_1'$$,
    'daily_challenges chore_1 metric: power is not counted by the day');

-- Amounts
SELECT finds($$UPDATE bosses SET hp = 2e18 WHERE key LIKE '%rat'$$,
    'bosses g_rat hp: would overflow in mode goddess');
SELECT finds($$UPDATE adventurers SET cost = '{"gold": 7e18}' WHERE key LIKE '%squire'$$,
    'adventurers g_squire cost: would overflow in mode goddess');
SELECT finds($$UPDATE upgrades SET cost = '{"gold": 7e18}' WHERE key LIKE '%banner'$$,
    'upgrades g_banner cost: would overflow in mode goddess');
SELECT finds($$UPDATE quests SET reward = '{"gold": 5e18}' WHERE key = 'hunt'; UPDATE modes SET rewards = 2$$,
    'quests hunt reward: would overflow in mode base');
SELECT finds($$UPDATE resets SET threshold = 1e18 WHERE reset = 'prestige'$$,
    'resets prestige threshold: would overflow in mode goddess');

-- Rows without a use, or with too good a one
SELECT finds($$UPDATE upgrades SET income_multiplier = 1 WHERE key = 'banner'$$,
    'upgrades banner income_multiplier: has no effect: both multipliers are 1');
SELECT finds($$INSERT INTO equipment_sets VALUES ('air', 'base', 2, 'Air')$$,
    'equipment_sets air income_multiplier: has no effect: both multipliers are 1',
    'equipment_sets air: no item template belongs to it');
SELECT finds($$UPDATE item_templates SET slot = 'head' WHERE key = 'band'$$,
    'equipment_sets guard: its pieces cannot all be worn at once');
SELECT accepts($$UPDATE item_templates SET slot = 'ring' WHERE key = 'cap'$$, 'a set may have two rings');
SELECT finds($$UPDATE recipes SET resource = NULL WHERE key = 'brew'$$,
    'recipes brew resource: a recipe makes a resource or an item_template');
SELECT finds($$UPDATE recipes SET cost = '{}' WHERE key = 'weave'$$,
    'recipes weave cost: makes something from nothing, without limit');
SELECT finds($$UPDATE recipes SET resource = 'herb' WHERE key = 'brew'$$,
    'recipes brew cost: makes something from nothing, without limit');
SELECT accepts($$UPDATE recipes SET resource = 'herb', cost = '{"herb": 1, "gold": 1}' WHERE key = 'brew'$$,
    'a recipe may multiply a resource at a price');
SELECT finds($$UPDATE recipes SET quantity = 1001 WHERE key IN ('weave', 'brew')$$,
    'recipes weave quantity: a call makes at most 1000 items');
SELECT finds($$INSERT INTO resets VALUES ('apotheosis', 1, 'medal', 1)$$,
    'resets apotheosis reset: only prestige and transcendence have a threshold');

-- Unlocks
SELECT finds($$UPDATE modes SET unlocked_by = 'goddess' WHERE key = 'vampire'$$,
    'modes vampire unlocked_by: leads into a cycle, so the mode never unlocks',
    'modes goddess unlocked_by: leads into a cycle, so the mode never unlocks');
SELECT finds($$UPDATE modes SET unlocked_by = key WHERE key = 'goddess'$$,
    'modes goddess unlocked_by: leads into a cycle, so the mode never unlocks');
SELECT finds($$DELETE FROM upgrades WHERE key IN ('halo', 'wings')$$,
    'modes vampire unlocked_by: is out of reach: mode base has no transcendence upgrade, and so no apotheosis');
SELECT finds($$DELETE FROM modes WHERE key = 'vampire'$$,
    'modes goddess unlocked_by: is out of reach: mode vampire is retired');

-- Reach
SELECT finds($$UPDATE modes SET quest_failure_first = 1 WHERE key = 'base'$$,
    'zones forest: is out of reach: the quests of meadow always fail');
SELECT accepts($$UPDATE modes SET quest_failure_last = 1$$, 'the last zone''s quests may always fail');
SELECT finds($$DELETE FROM exploration_areas WHERE key = 'pond'$$,
    'resources herb: is out of reach: nothing in mode base gives it',
    'item_templates cap: is out of reach: nothing in mode base gives it',
    'recipes brew cost: is out of reach: mode base has no source of herb',
    'recipes weave cost: is out of reach: mode base has no source of herb');
SELECT finds($$UPDATE adventurers SET cost = '{"v_herb": 1}' WHERE key = 'scout'$$,
    'adventurers scout cost: is out of reach: mode base has no source of v_herb');
SELECT finds($$UPDATE shop_offers SET zone = 'v_forest' WHERE key = 'band'$$,
    'item_templates band: is out of reach: nothing in mode base gives it');

SELECT $$INSERT INTO resources VALUES ('egg', 'Egg', 'base'), ('hen', 'Hen', 'base');
    INSERT INTO recipes VALUES ('lay', 'base', 3, 'Lay', '{"hen": 1}', 'egg'),
        ('hatch', 'base', 4, 'Hatch', '{"egg": 1}', 'hen');$$ AS egg_and_hen \gset
SELECT finds(:'egg_and_hen',
    'resources egg: is out of reach: nothing in mode base gives it',
    'resources hen: is out of reach: nothing in mode base gives it',
    'recipes lay cost: is out of reach: mode base has no source of hen',
    'recipes hatch cost: is out of reach: mode base has no source of egg');
SELECT accepts(:'egg_and_hen' || format($$UPDATE %I SET reward = '{"egg": 2}'$$, sheet),
    'a reward of ' || sheet || ' breaks the circle')
FROM unnest('{bosses, quests, achievements, daily_challenges}'::text[]) sheet;
SELECT accepts($$UPDATE resources SET mode = 'base' WHERE key = 'renown'$$,
    'a reset is a source of its currency');

SELECT finds($$DELETE FROM resources WHERE key = 'renown'$$,
    'resets prestige currency: renown is retired, so the reset would pay nothing',
    'upgrades legacy cost: is out of reach: mode base has no source of renown',
    'upgrades v_legacy cost: is out of reach: mode vampire has no source of renown',
    'upgrades g_legacy cost: is out of reach: mode goddess has no source of renown');
SELECT accepts($$DELETE FROM resources WHERE key = 'medal';
    UPDATE recipes SET cost = '{"medal": 1}' WHERE key = 'brew'$$, 'a recipe may use up a retired resource');

SELECT finds($$UPDATE achievements SET goal = 4 WHERE key = 'pathfinder'$$,
    'achievements pathfinder goal: is out of reach: zones goes up to 3 in mode base');
SELECT $$UPDATE achievements SET metric = 'sets' WHERE key = 'pathfinder';
    INSERT INTO equipment_sets VALUES ('regal', 'base', 2, 'Regal', 2);
    INSERT INTO item_templates (key, name, slot, rarity, equipment_set)
    VALUES ('crown', 'Crown', %L, 'common', 'regal')$$ AS two_sets \gset
SELECT finds(format(:'two_sets', 'head'),
    'achievements pathfinder goal: is out of reach: sets goes up to 1 in mode base');
SELECT accepts(format(:'two_sets', 'ring'), 'two sets count if they can be worn together');
SELECT finds(format($$INSERT INTO modes (key, name) VALUES ('void', 'Void'); DELETE FROM resets;
        UPDATE upgrades SET cost = '{"gold": 1}';
        INSERT INTO achievements VALUES ('dream', 'void', 1, 'Dream', %L, 1)$$, metric),
    format('achievements dream goal: is out of reach: %s goes up to 0 in mode void', metric))
FROM unnest('{hires, income, bosses, quests, explorations, crafts, upgrades, daily_challenges,
    prestiges, transcendences, apotheoses}'::text[]) metric;
SELECT finds($$DELETE FROM bosses WHERE mode = 'base';
    UPDATE daily_challenges SET metric = 'bosses' WHERE key = 'chore_1'$$,
    'daily_challenges chore_1 goal: is out of reach: bosses goes up to 0 in mode base');

SELECT is(reason_of($$CALL change_rules('UPDATE bosses SET zone = ''v_peak''')$$), 'invalid_rules',
    'a problem refuses the publish');
SELECT * FROM finish();
