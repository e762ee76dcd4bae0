-- Templates that roll their bonus properties from a pool.
\ir helpers.psql
SELECT no_plan();

SELECT init('pool tests');
CALL change_rules($$
    INSERT INTO property_pools VALUES ('blade', 'damage', 2), ('blade', 'strength', 1), ('blade', 'wisdom', 1),
        ('blade', 'armor', 0), ('bulk', 'armor', 1), ('bulk', 'evasion', 1);
    UPDATE item_templates SET property_pool = 'blade', rarity = 'rare' WHERE key = 'iron_longsword'$$);
CALL create_rich(VARIADIC numbered_ids('p', 20));

-- Of two picks, damage is one with 1/2 + 1/2 × 2/3, and each other with 1/4 + 1/2 × 1/2 + 1/4 × 1/3.
SELECT bag_eq(
    $$SELECT kind, outcome, chance, round(effective_chance, 4) FROM published_odds() WHERE subject = 'blade/rare'$$,
    $$SELECT * FROM unnest('{new_item, reforge}'::text[]),
        (VALUES ('damage', 0.5, 0.8333), ('strength', 0.25, 0.5833), ('wisdom', 0.25, 0.5833)) v$$,
    'a pool''s odds are published for each rarity');

CREATE TABLE rolled (kind text, properties jsonb);
SELECT count(grant_item(id, 'iron_longsword')) FROM unnest(numbered_ids('p', 20)) id, generate_series(1, 30);
INSERT INTO rolled SELECT 'new_item', bonus_properties FROM items;
INSERT INTO rolled SELECT 'reforge', (reforge_item(character_id, item_id)).new_bonus_properties FROM items;
SELECT each_row(tap) FROM (
    SELECT is_binomial(count(*) FILTER (WHERE properties @> jsonb_build_array(jsonb_build_object('property', p))),
        count(*), chance, format('%s rolls %s as published', kind, p))
    FROM rolled, (VALUES ('damage', 5 / 6.0), ('strength', 7 / 12.0), ('armor', 0), ('charisma', 0)) v (p, chance)
    GROUP BY kind, p, chance
) checks (tap);
SELECT bag_eq($$SELECT subject, outcome, trials, consistent FROM observed_odds(confidence => 0.9999) WHERE kind = 'reforge'$$,
    $$SELECT 'blade/rare' AS subject, unnest('{damage, strength, wisdom}'::text[]), 600::bigint, true$$,
    'its reforges are observed against the pool''s odds');

SELECT grant_item('p1', 'iron_longsword', 'grand', 'legendary');
SELECT is(jsonb_array_length((item_of('p1', 'grand')).bonus_properties), 3,
    'at a rarity that asks for more, an item gets all that the pool has');
SELECT grant_item('p1', 'iron_longsword', 'odd', 'legendary',
    bonus_properties => (item_of('p1', 'grand')).bonus_properties || '{"property": "armor", "value": 1}');
SELECT is_refused($$reforge_item('p1', 'odd')$$, 'too_few_properties', 'and a reforge never loses a property');
SELECT each_row(is(error_code, 'RG005', 'as its quote says')) FROM reforge_quote('p1', 'odd');
SELECT audit_is_clean();

UPDATE game_rules_draft.item_templates SET property_pool = 'bulk' WHERE key = 'emberfang';
UPDATE game_rules_draft.item_templates SET property_pool = 'none' WHERE key = 'warden_plate';
SELECT bag_eq('SELECT row_key, problem FROM validate_rules()', $$VALUES
    ('emberfang', 'very_rare rolls 3 properties, but bulk has 2 for it'),
    ('warden_plate', '"none" is not a pool of property_pools')$$, 'a template''s pool must be large enough');

SELECT * FROM finish();
