-- Reads of more items than one page holds.
\ir helpers.psql
SELECT no_plan();

SELECT init();
SELECT adopt_character('ann', part => part, items => (
    SELECT jsonb_agg(jsonb_build_object('template', 'warden_plate', 'item_id', part || repeat('é', n % 4) || n))
    FROM generate_series(1, 500) n))
FROM generate_series(1, 2) part;
SELECT create_character('bob');

CREATE FUNCTION lists_all(id text) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT is(ARRAY(SELECT item_id FROM inventory(id)),
        ARRAY(SELECT item_id FROM items WHERE character_id = id ORDER BY item_id),
        'the inventory has each item once, in order')
    UNION ALL
    SELECT each_row(is(s -> 'items', to_jsonb(ARRAY(SELECT i FROM inventory(id) i)), 'and so has mode_state()'))
    FROM mode_state(id) s
    UNION ALL
    SELECT each_row(ok(jsonb_hash(s) = jsonb_hash(s::text::jsonb)
        AND pg_column_size(s) = pg_column_size(s::text::jsonb),
        'whose result is laid out as PostgreSQL would'))
    FROM mode_state(id) s
$$;

SELECT lists_all('bob');
SELECT lists_all('ann');
SELECT grant_item('ann', 'leather_cap', 'z');
SELECT lists_all('ann');

SELECT * FROM finish();
