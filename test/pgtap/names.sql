-- names() says what players call each key of the live rules.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();

SELECT set_eq('SELECT kind, key, name, description FROM names()', $$
    SELECT 'resource', key::text, name, lore FROM game_rules_draft.resources
    UNION ALL SELECT 'rarity', key, name, NULL FROM game_rules_draft.rarities
    UNION ALL SELECT 'slot', key, name, NULL FROM game_rules_draft.slots
    UNION ALL SELECT 'property', key, name, NULL FROM game_rules_draft.properties
    UNION ALL SELECT 'signature_effect', key, name, description FROM game_rules_draft.signature_effects
    UNION ALL SELECT 'item_template', key, name, lore FROM game_rules_draft.item_templates
    UNION ALL SELECT 'loot_table', key, name, NULL FROM game_rules_draft.loot_tables
    UNION ALL SELECT 'stat', key, name, NULL FROM game_rules_draft.stats
    UNION ALL VALUES ('currency', 'gold', 'Gold', NULL), ('dignity_stat', 'dignity', 'Dignity', NULL)$$,
    'every key has its sheet''s name and description');
SELECT is(ARRAY(SELECT key FROM names() WHERE kind = 'rarity'),
    '{common, uncommon, rare, very_rare, legendary}', 'rows come in the order of their positions');
SELECT set_eq($$SELECT key, slot FROM names() WHERE key IN ('copper_ring', 'ring_2', 'rare')$$,
    $$VALUES ('copper_ring', 'ring'), ('ring_2', 'ring'), ('rare', NULL)$$,
    'a template names the kind of slot that it fits, and a slot the kind that it accepts');

UPDATE game_rules_draft.properties SET name = 'Haste', retired = true WHERE key = 'attack_speed';
SELECT each_row(row_has(n, '{"name": "Attack Speed", "retired": false}', 'a draft changes nothing'))
FROM names() n WHERE key = 'attack_speed';
CALL publish();
SELECT results_eq($$SELECT name, retired FROM names() WHERE key = 'attack_speed'$$,
    $$VALUES ('Haste', true)$$, 'a publish does, and a retired key keeps a name');

CALL change_rules($$INSERT INTO modifiers (key, name, target, factor) VALUES ('feast', 'Feast', 'xp', 2), ('trial', NULL, 'xp', 3)$$);
SELECT is(ARRAY(SELECT name FROM names() WHERE kind = 'modifier'), '{Feast}', 'a modifier is listed if it has a name');

CREATE ROLE names_stranger;
SET ROLE names_stranger;
SELECT is((SELECT name FROM names() WHERE kind = 'currency'), 'Gold', 'anyone may read them');
RESET ROLE;

SELECT * FROM finish();
