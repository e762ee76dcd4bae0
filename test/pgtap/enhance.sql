-- Enhancing on the default ladder, and its quotes and costs.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');

CREATE TABLE ladder (level, chance, cost) AS VALUES
    (1, 1, '{"gold": 500, "uncommon_shard": 5}'::jsonb),
    (2, 0.8, '{"gold": 2000, "uncommon_shard": 10, "rare_core": 2}'),
    (3, 0.6, '{"gold": 5000, "rare_core": 5}'),
    (4, 0.4, '{"gold": 15000, "rare_core": 10, "prismatic_essence": 2}'),
    (5, 0.2, '{"gold": 50000, "prismatic_essence": 5, "legendary_spark": 1}');

SELECT each_row(is(enhancement_cost(level), cost, format('+%s has its cost', level))) FROM ladder;
SELECT is(enhancement_cost(NULL), NULL, 'the cost of NULL is NULL');
SELECT is_refused('enhancement_cost(0)', 'invalid_argument', 'there is no step to +0');
SELECT is_refused('enhancement_cost(6)', 'top_level', 'nor to +6');
SELECT is_refused($$enhancement_cost(1, 'no_such')$$, 'no_such_key', 'the ladder must exist');

-- One attempt at that level by each of n new characters, who own just its cost.
CREATE FUNCTION attempts(prefix text, level integer, n integer)
RETURNS TABLE (id text, quote enhance_terms, result enhance_result)
LANGUAGE plpgsql AS $$
BEGIN
    FOREACH id IN ARRAY numbered_ids(prefix, n) LOOP
        PERFORM create_character(id), grant_resources(id, enhancement_cost(level)),
            grant_item(id, 'iron_longsword', 'sword', enhancement_level => level - 1);
        quote := enhance_quote(id, 'sword');
        result := enhance_item(id, 'sword');
        RETURN NEXT;
    END LOOP;
END
$$;
CREATE TABLE tried AS SELECT l.*, a.* FROM ladder l, attempts(level || '-', level, 2000) a;

SELECT each_row(tap) FROM (
    SELECT is_binomial(count(*) FILTER (WHERE (result).success), count(*), chance,
        format('+%s succeeds with a chance of %s', level, chance))
    FROM tried GROUP BY level, chance ORDER BY level
) checks (tap);
SELECT ok(bool_and(((result).chance, (result).cost) = (chance, cost)),
    'each result states its chance and cost') FROM tried;
SELECT ok(bool_and(((quote).chance, (quote).cost, (quote).missing, (quote).eligible)
    = (chance, cost, '{}', true)), 'as its quote did') FROM tried;
SELECT is_empty('SELECT * FROM balances', 'a failure pays in full, like a success');
SELECT set_eq($$SELECT (result).success, (result).outcome,
        (result).new_enhancement_level - level + 1 AS said, i.enhancement_level - level + 1 AS stored
    FROM tried JOIN items i ON i.character_id = id$$,
    $$VALUES (true, 'enhanced', 1, 1), (false, 'kept', 0, 0)$$,
    'a success adds one level, and a failure keeps the level');

SELECT create_character('aria'), grant_resources('aria', '{"gold": 600, "uncommon_shard": 3}');
SELECT grant_item('aria', 'iron_longsword', 'sword');
SELECT row_has(enhance_quote('aria', 'sword'), '{"missing": {"uncommon_shard": 2}, "eligible": true,
    "reason": null, "rules_version": 1, "enhancement_level": 0, "item_seq": 2}',
    'a quote says what is missing');
SELECT is(error_of($$SELECT enhance_item('aria', 'sword')$$),
    'RG004: character "aria" lacks 2 uncommon_shard', 'too few materials are refused');
SELECT is(wallet_of('aria'), '{"gold": 600, "uncommon_shard": 3}', 'and nothing is taken');
CALL create_rich('aria');
SELECT enhance_item('aria', 'sword', expected_level => 0, rules_version => 1);
SELECT is((last_entry('aria')).rolls -> 0 -> 'attempt', '1', 'and no draw is used');

SELECT is_refused($$enhance_item('aria', 'sword', expected_level => 0)$$, 'not_as_expected',
    'a second tap at the same level buys no attempt');
SELECT is_refused($$enhance_item('aria', 'sword', rules_version => 2)$$, 'not_as_expected',
    'nor does a call that expects other rules');

SELECT grant_item('aria', 'iron_longsword', 'best', enhancement_level => 5);
SELECT is_refused($$enhance_item('aria', 'best')$$, 'top_level', '+5 is the top');
SELECT row_has(enhance_quote('aria', 'best'), '{"eligible": false, "cost": null, "chance": null,
    "error_code": "RG006", "reason": "item \"best\" is at +5, the top level"}', 'which a quote says without raising');
SELECT grant_item('aria', 'copper_ring', 'ring');
SELECT is_refused($$enhance_item('aria', 'ring')$$, 'cannot_improve', 'an item without base stats is refused');
SELECT row_has(enhance_quote('aria', 'ring'), '{"eligible": false}', 'and quoted so');
SELECT lock_item('aria', 'sword');
SELECT row_has(enhance_quote('aria', 'sword'), '{"eligible": false, "chance": 0.8}',
    'a locked item is quoted, but not eligible');
SELECT unlock_item('aria', 'sword');
UPDATE game_rules_data.characters SET frozen = true WHERE character_id = 'aria';
SELECT row_has(enhance_quote('aria', 'sword'),
    '{"eligible": false, "reason": "character \"aria\" is frozen"}',
    'a quote also knows what would stop any action');
UPDATE game_rules_data.characters SET frozen = false WHERE character_id = 'aria';

UPDATE game_rules_draft.enhancement_levels SET chance = 0 WHERE level = 2;
UPDATE game_rules_draft.enhancement_levels SET chance = 1, cost = '{"gold": 7}' WHERE level = 5;
SELECT row_has(enhance_quote('aria', 'sword'), '{"chance": 0.8}', 'the draft is not the rules');
SELECT is(publish_rules('Never and always'), 2, 'until it is published');
SELECT is(enhancement_cost(5), '{"gold": 7}', 'costs then follow it');
SELECT is_binomial(count(*) FILTER (WHERE (result).success), count(*), 0, 'a 0% rule never succeeds')
FROM attempts('never', 2, 1000);
SELECT is_binomial(count(*) FILTER (WHERE (result).success), count(*), 1, 'a 100% rule never fails')
FROM attempts('always', 5, 1000);
SELECT is_refused($$enhance_item('aria', 'sword', rules_version => 1)$$, 'not_as_expected',
    'a quote under the old rules no longer holds');

SELECT item_seq FROM enhance_quote('aria', 'sword') \gset
SELECT enhance_item('aria', 'sword', expected_seq => :item_seq);
SELECT is_refused(format($$enhance_item('aria', 'sword', expected_seq => %s)$$, :item_seq), 'not_as_expected',
    'expected_seq stops a second tap even after a lost roll');

SELECT audit_is_clean();
SELECT * FROM finish();
