-- Reforging, and its quotes and costs.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');

CREATE TABLE prices (rarity, properties, cost) AS VALUES
    ('rare', 2, '{"gold": 1000, "rare_core": 3}'::jsonb),
    ('very_rare', 3, '{"gold": 5000, "rare_core": 5, "prismatic_essence": 2}'),
    ('legendary', 4, '{"gold": 20000, "prismatic_essence": 3, "legendary_spark": 1}');
SELECT each_row(is(reforge_cost(rarity), cost, format('%s has its cost', rarity))) FROM prices;
SELECT is(reforge_cost(NULL), NULL, 'the cost of NULL is NULL');
SELECT is_refused($$reforge_cost('uncommon')$$, 'not_reforgeable', 'a low rarity has no cost');
SELECT is_refused($$reforge_cost('mythic')$$, 'no_such_key', 'the rarity must exist');

-- One reforge of a +2 item by each of n new characters, who own just its cost.
CREATE FUNCTION reforges(prefix text, rarity text, n integer)
RETURNS TABLE (old inventory_item, quote reforge_terms, result reforge_result, new inventory_item)
LANGUAGE plpgsql AS $$
DECLARE
    id text;
BEGIN
    FOREACH id IN ARRAY numbered_ids(prefix, n) LOOP
        PERFORM create_character(id), grant_resources(id, reforge_cost(rarity)),
            grant_item(id, 'warden_plate', 'plate', rarity, 2);
        old := item_of(id, 'plate');
        quote := reforge_quote(id, 'plate');
        result := reforge_item(id, 'plate');
        new := item_of(id, 'plate');
        RETURN NEXT;
    END LOOP;
END
$$;
CREATE TABLE tried AS SELECT p.*, r.* FROM prices p, reforges(rarity, rarity, 300) r;
CREATE VIEW rolled AS
SELECT t.ctid AS item, t.rarity, b.* FROM tried t,
    jsonb_to_recordset((new).bonus_properties) AS b (property text, value integer);

SELECT ok(bool_and(jsonb_array_length((new).bonus_properties) = properties),
    'a reforge keeps the number of properties') FROM tried;
SELECT ok(bool_and(((new).enhancement_level, (new).signature_effect, (new).rarity)
    = (2, 'bulwark', rarity)), 'and the level, the signature effect and the rarity') FROM tried;
SELECT ok(bool_and((result).new_bonus_properties = (new).bonus_properties),
    'its result is what the item now has') FROM tried;
SELECT cmp_ok(avg(((new).bonus_properties -> 0 -> 'property'
    <> (old).bonus_properties -> 0 -> 'property')::integer), '>', 0.8,
    'the kinds are rolled anew') FROM tried;
SELECT ok(bool_and(((result).cost, (quote).cost, (quote).missing, (quote).eligible)
    = (cost, cost, '{}', true)), 'it costs what its quote said') FROM tried;
SELECT is_empty('SELECT * FROM balances', 'and that is paid');
SELECT is_empty('SELECT item FROM rolled GROUP BY item, property HAVING count(*) > 1',
    'no item has a property twice');
SELECT is_empty($$SELECT r.* FROM rolled r LEFT JOIN game_rules_draft.property_ranges
    USING (property, rarity) WHERE value BETWEEN min_value AND max_value IS NOT TRUE$$,
    'every value is in its range for the rarity');

SELECT create_character('aria');
SELECT grant_item('aria', 'warden_plate', rarity, rarity)
FROM unnest('{common, uncommon, rare}'::text[]) rarity;
SELECT is_refused($$reforge_item('aria', 'rare')$$, 'cannot_pay', 'a reforge must be paid for');
SELECT row_has(reforge_quote('aria', 'rare'), '{"missing": {"gold": 1000, "rare_core": 3}}',
    'its quote says what is missing');
CALL create_rich('aria');
SELECT is_refused($$reforge_item('aria', 'common')$$, 'not_reforgeable', 'a common item is refused');
SELECT is_refused($$reforge_item('aria', 'uncommon')$$, 'not_reforgeable', 'and an uncommon one');
SELECT row_has(reforge_quote('aria', 'common'), '{"eligible": false, "cost": null,
    "reason": "item \"common\" is common, which cannot be reforged"}', 'which a quote explains');
SELECT is_refused($$reforge_item('aria', 'rare', rules_version => 2)$$, 'not_as_expected',
    'a call that expects other rules is refused');
SELECT is_refused($$reforge_item('aria', 'rare', expected_seq => 1)$$, 'not_as_expected',
    'and one that expects an older item');

SELECT grant_item('aria', 'warden_plate', 'bare', bonus_properties => '[]');
SELECT is_refused($$reforge_item('aria', 'bare')$$, 'no_properties', 'nobody pays to reroll nothing');
SELECT grant_item('aria', 'warden_plate', 'single',
    bonus_properties => '[{"property": "armor", "value": 1}]');
SELECT is(jsonb_array_length((reforge_item('aria', 'single')).new_bonus_properties), 1,
    'the count kept is the item''s own, not its rarity''s');

-- Rare items now roll one of two properties, at 1 to 3.
CALL change_rules($$
    UPDATE rarities SET bonus_properties = 1 WHERE key = 'rare';
    DELETE FROM property_ranges WHERE rarity = 'rare';
    INSERT INTO property_ranges VALUES ('armor', 'rare', -1, 1), ('damage', 'rare', 5, 5);
    UPDATE properties SET weight = CASE key WHEN 'armor' THEN 3 ELSE 1 END$$);
CREATE TABLE weighted AS SELECT (new).bonus_properties -> 0 AS bonus FROM reforges('w', 'rare', 2000);
SELECT each_row(tap) FROM (
    SELECT is_binomial(count(*) FILTER (WHERE bonus -> 'value' = to_jsonb(value)), count(*), 0.25,
        format('weights and values are followed: %s comes up a quarter of the time', value))
    FROM weighted, unnest('{-1, 0, 1, 5}'::integer[]) value GROUP BY value
) checks (tap);

-- test/unit/reforge.c counts how often such a property comes up.
CALL change_rules($$UPDATE properties SET weight = CASE key WHEN 'armor' THEN 19999 ELSE 1 END$$);
SELECT reforge_item('aria', 'single');
SELECT row_has((last_entry('aria')).rolls -> 0, '{"range": 20000, "chance": 0.99995}',
    'a weight of 1 in 20,000 is not rounded away');

SELECT grant_item('aria', 'warden_plate', 'triple', bonus_properties => '[
    {"property": "armor", "value": 1}, {"property": "damage", "value": 1},
    {"property": "wisdom", "value": 1}]');
SELECT is_refused($$reforge_item('aria', 'triple')$$, 'too_few_properties',
    'a reforge that could not keep the count is refused');

SELECT audit_is_clean();
SELECT * FROM finish();
