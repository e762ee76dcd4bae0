-- Actions that use up several items.
\ir armoury.psql

CALL sheet('custom_actions', $$
    key,consumes,reward_items,reward,max_uses
    fuse,3 x rarity/common,1 ruby,,
    collection,1 x sword@7 + ruby,,500 gold,1
    overlap,"* + slot/weapon + rarity/common + 1 x sword",,1 gold,
    either,"sword@7, axe@2",,1 gold,
    hand_in,rental + *,,1 gold,
    hundred,50 x * + 50 x stone,,1 gold,
    wave,,,1 gold,1$$);
CALL publish();
CALL join_game('aria', 'bram');

CALL give('aria', 'stone', 'a', 'b', 'c', 'locked');
CALL give('aria', 'sword', 'worn');
CALL give('aria', 'axe', 'axe');
CALL give('aria', 'rental', 'rental');
SELECT lock_item('aria', 'locked'), equip_item('aria', 'worn');

SELECT is((quote_of('aria', 'fuse')).consumes #> '{0, held}', '3',
    'a quote counts the items that fit, but none that is worn, locked or rented');
SELECT is_refused(format($$perform_with('aria', 'fuse', %L)$$, ids), reason, format('%s is refused', ids))
FROM (VALUES
    ('{a,b,a}', 'named_twice'), ('{a,b,worn}', 'item_equipped'), ('{locked,a,b}', 'item_locked'),
    ('{a,axe,b}', 'wrong_item'), ('{a,b,rental}', 'wrong_item'), ('{a,b,none}', 'no_such_item'),
    ('{a,b}', 'wrong_item_count'), ('{a,b,c,axe}', 'wrong_item_count'), ('{}', 'wrong_item_count'),
    (NULL, 'missing_argument'), ('{a,b,NULL}', 'invalid_argument'), ('{{a},{b},{c}}', 'invalid_argument'),
    ('{a,b,""}', 'invalid_argument')) cases (ids, reason);
SELECT is_refused($$perform_action('aria', 'fuse', item_id => 'a')$$, 'wrong_item_count',
    'one item is not enough');
SELECT is_refused($$perform_with('aria', 'wave', '{a}')$$, 'wrong_item_count', 'no item is taken unasked');
SELECT is((perform_with('aria', 'wave', '{}')).gained, '{"gold": 1}', 'an empty list does for no items');

SELECT seq AS fused, gained #>> '{items, 0, item_id}' AS ruby
FROM perform_with('aria', 'fuse', '{a,b,c}', request_id => 'tap') \gset
SELECT bag_eq($$SELECT template FROM inventory('aria')$$, '{stone, sword, axe, rental, ruby}'::text[],
    'three commons are fused into a rare');
SELECT row_has(perform_with('aria', 'fuse', '{c,a,b}', request_id => 'tap'),
    jsonb_build_object('replayed', true, 'seq', :fused), 'a retry replays, in any order');
SELECT is_refused($$perform_with('aria', 'fuse', '{a,b,axe}', request_id => 'tap')$$, 'request_id_reused',
    'but not with other items');
SELECT is((SELECT seq FROM history('aria', item_id => 'b', max_rows => 1)), :fused::bigint,
    'the entry is in the history of each item');
SELECT refund('aria', :fused, 'A slip');
SELECT bag_eq($$SELECT item_id FROM inventory('aria')$$, '{a, b, c, locked, worn, axe, rental}'::text[],
    'a refund returns all three, and takes the rare');

SELECT disable_action('perform_action', 'A fault');
SELECT is_refused($$perform_with('aria', 'fuse', '{a,b,c}')$$, 'switched_off', 'it has the same switch');
SELECT enable_action('perform_action');

-- Levels
CALL give('aria', 'ruby', 'ruby');
SELECT grant_item('aria', 'sword', 'six', enhancement_level => 6),
    grant_item('aria', 'sword', 'seven', enhancement_level => 7),
    grant_item('aria', 'axe', 'two', enhancement_level => 2);
SELECT is_refused($$perform_with('aria', 'collection', '{ruby,six}')$$, 'wrong_item', 'a +6 sword is too low');
SELECT is((perform_with('aria', 'collection', '{ruby,seven}')).gained, '{"gold": 500}',
    'a collection takes a +7 sword');
SELECT is_refused($$perform_action('aria', 'either', item_id => 'six')$$, 'wrong_item',
    'each name has its own level');
SELECT is((perform_action('aria', 'either', item_id => 'two')).gained, '{"gold": 1}', 'so a +2 axe fits');
SELECT is((perform_with('aria', 'hand_in', '{rental,a}')).gained, '{"gold": 1}',
    'an item with a deadline is taken where its template is named');
SELECT is((quote_of('aria', 'collection')).consumes, '[
    {"count": 1, "held": 0, "any_of": [{"template": "sword", "least_level": 7}]},
    {"count": 1, "held": 0, "any_of": [{"template": "ruby", "least_level": 0}]}]', 'a quote has the parts');
SELECT is((quote_of('aria', 'hundred')).consumes #> '{0, any_of}', '[{"least_level": 0}]',
    'in which a star names nothing');

-- Only one arrangement of these meets all four parts.
CREATE FUNCTION outcome_of(ids text[]) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RAISE SQLSTATE 'UNDO0' USING MESSAGE =
        coalesce(reason_of(format('SELECT perform_with(''bram'', ''overlap'', %L)', ids)), 'taken');
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN SQLERRM;
END
$$;
CREATE FUNCTION orders_of(ids text[]) RETURNS SETOF text[] LANGUAGE sql AS $$
    SELECT ARRAY[a, b, c, d] FROM unnest(ids) a, unnest(ids) b, unnest(ids) c, unnest(ids) d
    WHERE ARRAY[a, b, c, d] @> ids
$$;
SELECT grant_item('bram', key, key) FROM unnest('{sword, axe, stone, ruby}'::text[]) key;
CALL give('bram', 'ruby', 'ruby2');
SELECT results_eq($$SELECT outcome_of(ids), count(*) FROM orders_of('{sword, axe, stone, ruby}') ids GROUP BY 1$$,
    $$VALUES ('taken', 24::bigint)$$, 'items that fit several parts are matched in every order');
SELECT results_eq($$SELECT outcome_of(ids), count(*) FROM orders_of('{sword, axe, ruby2, ruby}') ids GROUP BY 1$$,
    $$VALUES ('wrong_item', 24::bigint)$$, 'and none counts for two parts');

-- A job takes its items as it is queued, and a collection closes with any of its parts.
CALL change_rules($$
    INSERT INTO queues (key, name) VALUES ('forge', 'Forge');
    INSERT INTO item_templates (key, name, ends_at) VALUES ('mask', 'Mask', '2030-01-09 00:00+00');
    INSERT INTO custom_actions (key, consumes, reward_items, queue, seconds)
    VALUES ('smelt', 'sword + axe', '{"ruby": 1}', 'forge', 60), ('parade', 'stone + mask', NULL, NULL, NULL)$$);
SELECT seq AS job FROM perform_with('bram', 'smelt', '{axe,sword}') \gset
SELECT bag_eq($$SELECT item_id FROM inventory('bram')$$, '{stone, ruby, ruby2}'::text[], 'a job takes its items');
SELECT cancel_job('bram', :job);
SELECT bag_eq($$SELECT item_id FROM inventory('bram')$$, '{stone, ruby, ruby2, sword, axe}'::text[],
    'and a cancel returns them all');
SELECT is((quote_of('bram', 'parade')).closes_at, moment('09 00:00'), 'an action closes when a part has ended');

-- Limits
CALL give('bram', 'stone', VARIADIC numbered_ids('s', 50));
CALL give('bram', 'ruby', VARIADIC numbered_ids('r', 50));
SELECT is((perform_with('bram', 'hundred', numbered_ids('s', 50) || numbered_ids('r', 50))).gained,
    '{"gold": 1}', 'a hundred items are matched, in the worst order');
SELECT is_refused($$perform_with('bram', 'hundred', numbered_ids('s', 101))$$, 'limit_exceeded', 'and no more');

CREATE FUNCTION problem_of(cell text) RETURNS text
RETURN problems_after(format($$UPDATE custom_actions SET consumes = %L WHERE key = 'collection'$$, cell));
SELECT matches(problem_of(cell), problem, format('the cell "%s" is refused', cell)) FROM (VALUES
    ('101 x stone', 'more than 100 items'), ('60 x stone + 41 x ruby', 'more than 100 items'),
    ('99999999999999999999999 x stone', 'more than 100 items'), ('0 x stone', 'must be 1 or more'),
    ('3 stone', 'needs an x'), ('stone +', 'names no item'), ('3 x  + stone', 'names no item'),
    ('sword+7', '"7" is not a template'), ('sword@', 'needs a level'), ('sword@-1', 'needs a level'),
    ('sword@1001', 'needs a level'), ('sword @7', '"@7" is not a template'),
    ('2 x rarity/odd', '"rarity/odd" is not a template')) cases (cell, problem);
UPDATE game_rules_draft.custom_actions SET consumes = 'stone@998, sword@999' WHERE key = 'collection';
SELECT alike((SELECT string_agg(problem, '') FROM rule_warnings() WHERE column_name = 'consumes'),
    'can never be taken, as no item%', 'levels past the ladders'' ends are pointed out');
SELECT reset_draft();

-- Loops
CREATE FUNCTION problems_with(consumes text, pays integer) RETURNS text
RETURN problems_after(format($$
    INSERT INTO shop_offers (key, item_template, price) VALUES ('stone', 'stone', 10), ('axe', 'axe', 100);
    INSERT INTO custom_actions (key, consumes, reward) VALUES ('order', %L, '{"gold": %s}')$$, consumes, pays));
SELECT is(problems_with(cell, cost), NULL, format('"%s" may pay what its items cost', cell))
    || E'\n' || matches(problems_with(cell, cost + 1), 'loop that gains', 'and no more')
FROM (VALUES ('2 x stone', 20), ('2 x stone + 3 x axe', 320), ('axe + 2 x slot/weapon, stone', 120)) c (cell, cost);
SELECT is(problems_with('stone + sword', 5000), NULL, 'there is no loop if one part cannot be had');

-- Keys that look like a count
CALL change_rules($$
    INSERT INTO item_templates (key, name) VALUES ('3', 'Three'), ('x', 'Ex');
    INSERT INTO custom_actions (key, consumes) VALUES ('list', '3 x stone'), ('counted', '2 x 3 + x')$$);
SELECT is(jsonb_path_query_array((quote_of('aria', 'list')).consumes, '$[*] ? (@.count == 1).any_of.template'),
    '["3", "stone", "x"]', 'a cell that is a list of templates stays one');
SELECT is(jsonb_path_query_array((quote_of('aria', 'counted')).consumes, '$.count'), '[2, 1]',
    'and a number can be counted');

SELECT audit_is_clean();
SELECT * FROM finish();
