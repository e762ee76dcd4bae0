-- Each limit of docs/limits.md that holds for players' data: at it, and one past it.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
CALL change_rules($$INSERT INTO resources (key, name) SELECT 'r' || n, 'R' FROM generate_series(1, 2001) n;
    UPDATE settings SET max_group_size = 100$$);
CALL create_rich('aria');
SELECT count(create_character(id)) FROM unnest(numbered_ids('p', 101) || '{collector, hoarder}') id;

CREATE FUNCTION bundle_of(first integer, last integer) RETURNS jsonb
RETURN (SELECT jsonb_object_agg('r' || n, 1) FROM generate_series(first, last) n);
CREATE FUNCTION caps(count integer) RETURNS jsonb
RETURN (SELECT jsonb_agg('{"template": "leather_cap"}'::jsonb) FROM generate_series(1, count));

SELECT grant_resources('collector', bundle_of(1, 1000)), grant_item('aria', 'iron_longsword', 'sword');
SELECT grant_resources('collector', bundle_of(1001, 1500));

-- As if it had been given 99,990 items.
UPDATE game_rules_data.characters SET counters = '\x0101'::bytea || 'arrivals\000' || '\xac9a0c'
WHERE character_id = 'hoarder';

SELECT is(ARRAY[reason_of('SELECT ' || format(call, most + 1)), reason_of('SELECT ' || format(call, most))],
    '{limit_exceeded, NULL}', format('%s %s are allowed, and no more', most, what))
FROM (VALUES
    (128, 'bytes of a character id', $$create_character(repeat('x', %s))$$),
    (128, 'bytes of an item id', $$grant_item('aria', 'leather_cap', repeat('x', %s))$$),
    (128, 'bytes of a request id', $$spend_resources('aria', '{"gold": 1}', NULL, repeat('x', %s))$$),
    (128, 'bytes of a campaign', $$mass_grant(repeat('x', %s), '{"gold": 1}', '{aria}')$$),
    (1024, 'bytes of a reason', $$spend_resources('aria', '{"gold": 1}', repeat('x', %s))$$),
    (1024, 'bytes of a campaign''s reason', $$mass_grant('a', '{"gold": 1}', '{aria}', reason => repeat('x', %s))$$),
    (1024, 'bytes of a switch''s reason', $$disable_action('sell', repeat('x', %s))$$),
    (64, 'bytes of a secret', $$rotate_secret(repeat('x', %s)::bytea)$$),
    (1000, 'kinds in a bundle', $$grant_resources('aria', bundle_of(1, %s))$$),
    (2000, 'kinds held', $$grant_resources('collector', bundle_of(1501, %s))$$),
    (100000, 'items held', $$adopt_character('hoarder', items => caps(%s - 99990))$$),
    (1000, 'items adopted at once', $$adopt_character('old', items => caps(%s))$$),
    (1000, 'items in a gift', $$grant_campaign('p1', 'caps', jsonb_build_object('items', caps(%s)))$$),
    (1000, 'parts of an adoption', $$adopt_character('old', part => %s)$$),
    (1000, 'attempts', $$enhance_until('aria', 'sword', 1, max_attempts => %s)$$),
    (100, 'members of a party', $$award_kill(numbered_ids('p', %s), 1, 1)$$),
    (1000, 'characters in a batch', $$mass_grant('b', '{"gold": 1}', '{aria}', max_characters => %s)$$),
    (100000, 'listed ids', $$mass_grant('c', '{"gold": 1}', numbered_ids('p', %s), max_characters => 1)$$),
    (1000000, 'entries pruned at once', $$prune_journal('infinity', max_entries => %s)$$)
) limits (most, what, call);

SELECT throws_like($$SELECT grant_resources('aria', to_jsonb(repeat('x', 2000000)))$$,
    'bytes in resources: % is past the limit of 1048576', 'a huge argument is refused unread');

SELECT * FROM finish();
