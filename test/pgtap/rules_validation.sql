-- Each kind of problem that validate_rules finds in the game and item sheets.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();
SET search_path = public, game_rules_draft;

CREATE FUNCTION describe(p game_rules.rule_problem) RETURNS text
RETURN concat_ws('|', p.sheet, p.row_key, p.column_name, p.problem);

-- The problems of the draft after an edit, which is then undone.
CREATE FUNCTION problems_after(edit text) RETURNS text[]
LANGUAGE plpgsql AS $$
DECLARE
    problems text[];
BEGIN
    EXECUTE edit;
    problems := ARRAY(SELECT describe(p) FROM game_rules.validate_rules() p);
    IF (reason_of('CALL publish()') IS NOT DISTINCT FROM 'invalid_rules') <> (problems <> '{}') THEN
        RAISE EXCEPTION 'publish_rules and validate_rules disagree after %', edit;
    END IF;
    RAISE SQLSTATE 'UNDO1';
EXCEPTION WHEN SQLSTATE 'UNDO1' THEN
    RETURN problems;
END
$$;

CREATE FUNCTION finds(edit text, problem text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    problems text[] := problems_after(edit);
BEGIN
    RETURN is(CASE WHEN problem = ANY (problems) THEN problem ELSE problems::text END, problem,
        'finds ' || problem);
END
$$;

SELECT is(problems_after('SELECT'), '{}', 'the default rules have no problem');

SELECT finds(edit, problem) FROM (VALUES
    ($$DELETE FROM settings$$, 'settings|must have exactly one row'),
    ($$UPDATE settings SET currency = 'tin'$$,
        'settings|settings|currency|"tin" is not a key of resources'),
    ($$DELETE FROM resources WHERE key = 'gold'$$, 'settings|currency|gold is retired'),
    ($$DELETE FROM resources WHERE key = 'legendary_spark'$$,
        'enhancement_levels|standard 5|cost|legendary_spark is retired'),
    ($$UPDATE resources SET retired = true WHERE key = 'rare_core'$$,
        'rarities|rare|reforge_cost|rare_core is retired'),
    ($$UPDATE modes SET retired = true WHERE key = 'base'$$, 'settings|first_mode|base is retired'),
    ($$UPDATE settings SET first_mode = 'vampire'$$,
        'settings|first_mode|vampire is locked for a new character'),
    ($$UPDATE settings SET default_ladder = 'rope'$$,
        'enhancement_levels|ladder|the default ladder, rope, has no steps'),
    ($$UPDATE modes SET unlocked_by = 'goddess' WHERE key = 'vampire'$$,
        'modes|vampire|unlocked_by|leads into a cycle, so the mode never unlocks'),
    ($$INSERT INTO resources (key, name) VALUES ('items', 'Items')$$,
        'resources|items|key|is reserved for the list of items in a trade'),
    ($$UPDATE rarities SET reforge_cost = '{"tin": 1}' WHERE key = 'rare'$$,
        'rarities|rare|reforge_cost|"tin" is not a key of resources'),
    ($$UPDATE properties SET weight = 0 WHERE key NOT IN ('damage', 'armor', 'evasion')$$,
        'rarities|legendary|bonus_properties|asks for 4 properties, but only 3 can roll at this rarity'),
    ($$UPDATE properties SET retired = key <> 'damage'$$,
        'rarities|rare|bonus_properties|asks for 2 properties, but only 1 can roll at this rarity'),
    ($$UPDATE properties SET weight = 1000000000001 WHERE key = 'armor'$$,
        'properties|armor|weight|must be from 0 to 1000000000000'),
    ($$INSERT INTO property_ranges VALUES ('luck', 'rare', 1, 2)$$,
        'property_ranges|luck rare|property|"luck" is not a key of properties'),
    ($$UPDATE property_ranges SET max_value = 3 WHERE (property, rarity) = ('damage', 'rare')$$,
        'property_ranges|damage rare|max_value|3 is below the min_value of 4'),
    ($$DELETE FROM enhancement_levels WHERE level = 3$$,
        'enhancement_levels|standard 4|level|ladder standard has no step to level 3'),
    ($$DELETE FROM enhancement_levels WHERE level = 1$$,
        'enhancement_levels|standard 2|level|ladder standard has no step to level 1'),
    ($$UPDATE enhancement_levels SET protection_cost = '{"gold": 9223372036854775807}'$$,
        'enhancement_levels|standard 1|protection_cost|overflows when added to the cost'),
    ($$UPDATE item_templates SET damage = 9e18 WHERE key = 'iron_longsword'$$,
        'item_templates|iron_longsword|damage|would overflow on a fully equipped character at +5'),
    ($$UPDATE item_templates SET slot = 'tail' WHERE key = 'iron_longsword'$$,
        'item_templates|iron_longsword|slot|no slot accepts "tail"'),
    ($$DELETE FROM slots WHERE key = 'main_hand'$$,
        'item_templates|iron_longsword|slot|no slot accepts "main_hand"'),
    ($$UPDATE item_templates SET ladder = 'rope' WHERE key = 'iron_longsword'$$,
        'item_templates|iron_longsword|ladder|"rope" is not a ladder of enhancement_levels'),
    ($$UPDATE item_templates SET rarity = 'mythic' WHERE key = 'iron_longsword'$$,
        'item_templates|iron_longsword|rarity|"mythic" is not a key of rarities'),
    ($$UPDATE item_templates SET signature_effect = 'echo' WHERE key = 'warden_plate'$$,
        'item_templates|warden_plate|signature_effect|"echo" is not a key of signature_effects'),
    ($$UPDATE rarities SET retired = true WHERE key = 'rare'$$,
        'item_templates|warden_plate|rarity|rare is retired')
) cases (edit, problem);

SELECT is(problems_after($$INSERT INTO item_templates (key, name, slot, rarity, ladder, retired)
    VALUES ('relic', 'Relic', 'tail', 'common', 'rope', true)$$), '{}',
    'a retired template needs neither slot nor ladder');

SELECT set_eq($q$SELECT split_part(p, '|', 1) || ' ' || split_part(p, '|', 3) FROM unnest(problems_after($$
    DELETE FROM enhancement_levels WHERE level = 3;
    UPDATE item_templates SET signature_effect = 'echo' WHERE key = 'warden_plate';
    UPDATE item_templates SET ladder = 'rope' WHERE key = 'iron_longsword';
    UPDATE shop_offers SET resource = 'uncommon_shard' WHERE key = 'leather_cap';
    UPDATE shop_offers SET sell_price = price + 1 WHERE key = 'rare_core'$$)) p$q$,
    ARRAY['enhancement_levels level', 'item_templates signature_effect', 'item_templates ladder',
        'shop_offers item_template', 'shop_offers price'],
    'one mistake does not hide those of the sheets that depend on it');

UPDATE enhancement_levels SET cost = '{"tin": 1}' WHERE (ladder, level) = ('standard', 2);
UPDATE item_templates SET slot = 'tail' WHERE key = 'iron_longsword';
SELECT is(problems_of('CALL publish()'), ARRAY[
    'enhancement_levels, row standard 2, column cost: "tin" is not a key of resources',
    'item_templates, row iron_longsword, column slot: no slot accepts "tail"'],
    'a refused publish lists every problem');
SELECT is(game_rules.rules_version(), 1, 'and publishes nothing');

-- What the draft's constraints keep out is found in a document too.
SELECT each_row(ok(problem = ANY (ARRAY(SELECT describe(p) FROM game_rules_data.rule_problems(jsonb_set(
    game_rules.export_rules(1)::jsonb, '{sheets, enhancement_levels}', rows::jsonb)) p)),
    'finds ' || problem))
FROM (VALUES
    ('3', 'is not an array of rows'), ('[3]', 'row 1 is not an object'),
    ('[{"ladder": "a", "level": 1}]', 'a 1|chance|must not be empty'),
    ('[{"ladder": "a", "level": 1}, {"ladder": "a", "level": 1}]', 'a 1|appears twice'),
    ('[{"ladder": 1, "level": 1}]', ' 1|ladder|must be text'),
    ('[{"ladder": "a", "level": 1.5}]', 'a 1|level|must be a whole number'),
    ('[{"ladder": "a", "level": 1, "chance": "x"}]', 'a 1|chance|must be a number'),
    ('[{"ladder": "a", "level": 1, "chance": 20}]', 'a 1|chance|must be from 0 to 1'),
    ('[{"ladder": "a", "level": 1, "chance": 1e-10}]', 'a 1|chance|has more than 9 decimal places'),
    ('[{"ladder": "a", "level": 1, "cost": 5}]', 'a 1|cost|must be a bundle of resources'),
    ('[{"ladder": "a", "level": 1, "on_failure": "x"}]', 'a 1|on_failure|"x" is not one of its choices')
) cases (rows, cause), concat('enhancement_levels|', cause) problem;

SELECT * FROM finish();
