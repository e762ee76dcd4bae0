-- What a draw depends on, and what it does not.  test/t/draws.pl recomputes them.
\ir helpers.psql
SELECT no_plan();

-- The draws and results of one story, told in a world that is then rolled back.
CREATE FUNCTION story(secret bytea, meanwhile text DEFAULT '', id text DEFAULT 'aria',
    request text DEFAULT NULL)
RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    told jsonb := '[]';
    item text;
BEGIN
    PERFORM init(secret);
    CALL create_rich(id, 'bram');
    item := (grant_item(id, 'warden_plate', enhancement_level => 1)).item_id;
    PERFORM grant_item(id, 'warden_plate', 'other');
    FOR n IN 1..3 LOOP
        EXECUTE meanwhile;
        PERFORM enhance_item(id, item, request_id => request || n);
        told := told || (last_entry(id)).rolls;
        told := told || (reforge_item(id, item)).new_bonus_properties;
    END LOOP;
    RAISE SQLSTATE 'TT000';
EXCEPTION WHEN SQLSTATE 'TT000' THEN
    RETURN to_jsonb(item) || jsonb_path_query_array(told, '$.draw') ||
        jsonb_path_query_array(told, '$ ? (exists (@.property))');
END
$$;

SELECT story('one') AS first \gset
SELECT is(jsonb_array_length(:'first'), 10, 'a story has an item id, 3 draws and 6 properties');
SELECT is(story('one'), :'first', 'the same secret and calls give the same game');
SELECT isnt(story('two'), :'first', 'another secret gives another');
SELECT isnt(story(NULL), story(NULL), 'and so does each random secret');
SELECT isnt(story('one', id => 'cleo'), :'first', 'another character has other luck');
SELECT is(story('one', request => 'tap-'), :'first', 'request ids do not matter');
SELECT is(story('one', meanwhile), :'first', what || ' in between does not matter') FROM (VALUES
    ($$SELECT grant_resources('aria', '{"gold": 1}')$$, 'another action'),
    ($$SELECT enhance_item('aria', 'other'), reforge_item('aria', 'other')$$, 'another item''s roll'),
    ($$SELECT grant_item('aria', 'emberfang'), grant_item('bram', 'emberfang')$$, 'a new item'),
    ($$SELECT publish_rules('The same again')$$, 'a publish'),
    ($$SET LOCAL game_rules.test_clock = '+1 year'$$, 'a year')
) changes (meanwhile, what);

SELECT init('test secret');
CALL create_rich('aria', 'bram');

-- Find an item whose next roll is lost.
SELECT grant_item('aria', 'iron_longsword', id, enhancement_level => 4)
FROM unnest(numbered_ids('sword', 20)) id;
BEGIN;
SELECT min(id) AS unlucky FROM unnest(numbered_ids('sword', 20)) id, enhance_item('aria', id)
WHERE NOT success \gset
SELECT rolls AS lost FROM journal WHERE item_id = :'unlucky' AND action = 'enhance_item' \gset
ROLLBACK;

CREATE FUNCTION roll_again(item text, request text) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    rolls jsonb;
BEGIN
    PERFORM enhance_item('aria', item, request_id => request);
    rolls := (last_entry('aria')).rolls;
    RAISE SQLSTATE 'TT000';
EXCEPTION WHEN SQLSTATE 'TT000' THEN
    RETURN rolls;
END
$$;
SELECT is(roll_again(:'unlucky', request), :'lost',
    format('a lost roll that is rolled back loses again with request id %L', request))
FROM unnest('{NULL, first, second}'::text[]) request;

-- An id that is used again, or an item that returns, must not bring old draws back.
SELECT grant_item('aria', 'warden_plate', 'plate');
SELECT enhance_item('aria', 'plate'), reforge_item('aria', 'plate'), reforge_item('aria', 'plate');
SELECT destroy_item('aria', 'plate'), grant_item('aria', 'warden_plate', 'plate');
SELECT enhance_item('aria', 'plate'), reforge_item('aria', 'plate');
SELECT transfer_item('aria', 'bram', 'plate'), transfer_item('bram', 'aria', 'plate');
SELECT enhance_item('aria', 'plate'), enhance_item('aria', 'plate'), reforge_item('aria', 'plate');
CREATE VIEW plate_rolls AS
SELECT r.* FROM journal, jsonb_to_recordset(rolls) AS r (subject text, purpose text, attempt integer)
WHERE item_id = 'plate';
SELECT set_eq('SELECT subject FROM plate_rolls', '{item:21, item:22, item:23}'::text[],
    'each arrival of an item is a new subject');
SELECT is_empty('SELECT FROM plate_rolls r GROUP BY r HAVING count(*) > 1', 'no draw is used twice');

-- A reforge that can only roll what the item has must still use up its draws.
CALL change_rules($$
    UPDATE rarities SET bonus_properties = 1 WHERE key = 'rare';
    DELETE FROM property_ranges WHERE rarity = 'rare';
    INSERT INTO property_ranges VALUES ('armor', 'rare', 5, 5)$$);
SELECT grant_item('bram', 'warden_plate', 'fixed');
SELECT reforge_item('bram', 'fixed'), reforge_item('bram', 'fixed');
SELECT is((last_entry('bram')).rolls -> 0 -> 'attempt', '2', 'even by a reforge that changes nothing');

SELECT audit_is_clean();
SELECT * FROM finish();
