-- The content that ships: its sizes, its names, and a use for everything in it.

\ir helpers.psql
SELECT no_plan();
SELECT init('content') \gset
SET search_path = public, game_rules, game_rules_draft;

CREATE VIEW everything AS
SELECT m.mode, c.* FROM mode_tuning m, content(m.mode) WITH ORDINALITY c;

CREATE TABLE sizes (kind, goddess, others) AS VALUES
    ('zone', 18, 6), ('boss', 72, 18), ('quest', 95, 24), ('adventurer', 32, 10),
    ('equipment', 53, 15), ('equipment_set', 9, 3), ('upgrade', 57, 18),
    ('prestige_upgrade', 25, 10), ('transcendence_upgrade', 15, 6), ('achievement', 40, 16),
    ('daily_challenge', 10, 6), ('exploration_area', 72, 12), ('recipe', 36, 10),
    ('material', 54, 12);

SELECT is_empty('SELECT * FROM validate_rules()', 'the shipped rules are valid');

SELECT set_eq(
    format('SELECT kind, count(*)::integer FROM content(%L) GROUP BY kind', mode),
    format('SELECT kind, %I FROM sizes', size), mode || ' has every kind, at its stated size')
FROM (VALUES ('base', 'others'), ('vampire', 'others'), ('goddess', 'goddess')) m (mode, size);

SELECT is(
    (SELECT count(*) FROM (
        SELECT FROM content('goddess') c WHERE c.kind = k.kind
        GROUP BY zone HAVING count(*) BETWEEN fewest AND most) zones),
    18::bigint, format('each goddess zone has %s to %s of kind %s', fewest, most, kind))
FROM (VALUES ('boss', 4, 4), ('quest', 4, 6), ('exploration_area', 4, 4)) k (kind, fewest, most);

-- Names

CREATE FUNCTION goddess_names(of_kind text) RETURNS text[]
RETURN ARRAY(SELECT name FROM everything WHERE (mode, kind) = ('goddess', of_kind) ORDER BY ordinality);

SELECT ok(
    goddess_names('zone') @> '{Celestial Gardens, The Gilded Sanctum, Astral Halls,
        The Divine Forge, Empyrean Reaches}',
    'goddess has its named zones');
SELECT is((goddess_names('zone'))[18], 'The Eternal Throne', 'The Eternal Throne comes last');
SELECT results_eq(
    $$SELECT name, n IN (1, 32) FROM unnest(goddess_names('adventurer')) WITH ORDINALITY a (name, n)
    WHERE name IN ('Acolyte', 'Priestess', 'Oracle', 'Avatar of the Divine') ORDER BY n$$,
    $$VALUES ('Acolyte', true), ('Priestess', false), ('Oracle', false), ('Avatar of the Divine', true)$$,
    'adventurers run from Acolyte through Priestess and Oracle to Avatar of the Divine');

SELECT is_empty('SELECT lower(name) FROM everything GROUP BY 1 HAVING count(*) > 1',
    'no name is used twice, in any mode or kind');
SELECT is_empty($$SELECT name FROM everything WHERE name ~ '\d| [IVX]+$'$$, 'no name is numbered');
SELECT is_empty($$SELECT key FROM everything WHERE coalesce(lore, '') !~ '^[A-Z].{20,}[.?!]$'$$,
    'everything has a sentence of lore');
SELECT is_empty('SELECT lore FROM everything GROUP BY lore HAVING count(*) > 1',
    'no lore is used twice');

-- Curves

SELECT is_empty(
    format($$SELECT key FROM (
        SELECT key, %1$s AS figure, lag(%1$s) OVER (PARTITION BY %3$s ORDER BY position) AS before
        FROM %2$I) rows WHERE figure <= before OR figure IS NULL$$, figure, sheet, series),
    format('%s rise in %s', sheet, what))
FROM (VALUES
    ('adventurers', 'cost', $$(cost -> 'gold')::bigint$$, 'mode'),
    ('adventurers', 'income', 'income', 'mode'),
    ('adventurers', 'power', 'power', 'mode'),
    ('bosses', 'HP', 'hp', 'mode'),
    ('bosses', 'reward', $$(reward -> 'gold')::bigint$$, 'mode'),
    ('quests', 'reward', $$(reward -> 'gold')::bigint$$, 'mode'),
    ('upgrades', 'cost, in the currency of their kind',
        $$(cost -> CASE kind WHEN 'upgrade' THEN 'gold' WHEN 'prestige_upgrade' THEN 'renown'
            ELSE 'aether' END)::bigint$$, 'mode, kind')) curves (sheet, what, figure, series);

SELECT is_empty('SELECT key FROM adventurers WHERE cost_growth <= 1',
    'each hire is dearer than the last');
SELECT is_empty(
    $$SELECT key FROM (
        SELECT key, income_multiplier, power_multiplier FROM upgrades
        UNION ALL SELECT key, income_multiplier, power_multiplier FROM equipment_sets) effects
    WHERE least(income_multiplier, power_multiplier) < 1 OR income_multiplier * power_multiplier < 1.1$$,
    'every upgrade and set adds at least a tenth, and takes nothing away');

SELECT cmp_ok(max(figure::numeric), '<', 2::numeric ^ 63 / 1000,
    'every price, reward and goal would fit a bigint a thousand times')
FROM (SELECT export_csv(sheet) FROM unnest('{adventurers,bosses,quests,upgrades,recipes,achievements,
        shop_offers,item_templates}'::text[]) sheet) s (csv),
    regexp_matches(csv, '\d+', 'g') m, unnest(m) figure;

-- A use for everything

CREATE VIEW finds AS
SELECT a.mode, e.resource FROM exploration_areas a JOIN loot_entries e USING (loot_table)
WHERE e.weight > 0;

SELECT is_empty(
    $$SELECT mode, key FROM resources WHERE mode IS NOT NULL EXCEPT SELECT * FROM finds$$,
    'each material is found in its mode');
SELECT is_empty(
    $$SELECT mode, key FROM resources WHERE mode IS NOT NULL
    EXCEPT SELECT mode, jsonb_object_keys(cost) FROM recipes$$,
    'each material is used in its mode');
SELECT is_empty(
    $$SELECT mode, jsonb_object_keys(cost - 'gold') FROM mode_tuning, enhancement_levels
    EXCEPT (SELECT * FROM finds INTERSECT SELECT mode, resource FROM recipes)$$,
    'each enhancement material can be both found and crafted in each mode');
SELECT bag_eq(
    $$SELECT mode, item_template FROM recipes WHERE item_template IS NOT NULL
    UNION ALL SELECT z.mode, o.item_template FROM shop_offers o JOIN zones z ON z.key = o.zone$$,
    'SELECT mode, key FROM item_templates WHERE mode IS NOT NULL',
    'each piece of equipment has one recipe or one offer, in its mode');
SELECT is_empty(
    $$SELECT key FROM item_templates
    WHERE (signature_effect IS NULL) <> (rarity IN ('common', 'uncommon'))$$,
    'rare items and up have a signature effect, and lower ones none');
SELECT is_empty(
    'SELECT key FROM item_templates WHERE mode IS NOT NULL AND damage + armor + evasion < 20',
    'all equipment has enough base stats to gain from enhancing');
SELECT is_empty(
    $$SELECT t.key FROM item_templates t JOIN rarities r ON r.key = t.rarity
    LEFT JOIN shop_offers o ON o.item_template = t.key LEFT JOIN recipes c ON c.item_template = t.key
    WHERE t.mode IS NOT NULL
        AND t.value * r.value_multiplier >= coalesce(o.price, (c.cost -> 'gold')::bigint)$$,
    'no equipment sells for as much as it costs');

-- A new character, who has nothing

SELECT create_character('new') \gset
SELECT count(unlock_mode('new', mode)), count(start_adventuring('new', mode => mode))
FROM mode_tuning \gset

SELECT each_row(ok(
    (SELECT max((o.reward -> 'gold')::bigint) FROM options('new', mode) o
        WHERE o.action = 'start_quest' AND o.available)
    >= (SELECT min((o.cost -> 'gold')::bigint) FROM options('new', mode) o
        WHERE o.action = 'hire' AND o.eligible),
    format('the first quest of %s is open, and pays for a hire', mode)))
FROM mode_tuning;

SELECT * FROM finish();
