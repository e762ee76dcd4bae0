-- The benchmarks' PL/pgSQL contender does what the extension does.
\ir helpers.psql
SET synchronous_commit = off;
\set characters 20
\o /dev/null
\ir ../bench/worlds/characters.sql
SELECT game_rules.create_character('poor');
SELECT game_rules.grant_resources('poor', '{"gold": 9000, "uncommon_shard": 6}');
SELECT game_rules.grant_item('poor', 'iron_longsword', 'sword');
SELECT game_rules.grant_item('poor', 'iron_longsword', 'listed');
SELECT game_rules.lock_item('poor', 'listed');
SELECT game_rules.grant_item('poor', 'copper_ring', 'ring');
\ir ../bench/worlds/plain.sql
\o

SELECT plan(18);

-- What a call returns, or the SQLSTATE that it raises.
CREATE FUNCTION answer(schema text, arguments text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    result text;
BEGIN
    EXECUTE format('SELECT %I.enhance_item(%s)::text', schema, arguments) INTO result;
    RETURN result;
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE;
END
$$;

CREATE TABLE answers AS
SELECT answer('game_rules', arguments) AS ours, answer('plain', arguments) AS theirs
FROM generate_series(0, 999) n,
    format('%L, %L, request_id => %L', 10000000 + n % 20, 20000000 + n / 20 % 5, n / 20 % 40)
        arguments;

SELECT is_empty('SELECT * FROM answers WHERE ours IS DISTINCT FROM theirs',
    'a thousand calls get the same answers');
SELECT ok(bool_or(ours LIKE '(t,%,f)') AND bool_or(ours LIKE '(f,%,f)')
        AND bool_or(ours LIKE '(%,t)') AND bool_or(ours = 'RG006'),
    'among them successes, failures, replays and refusals')
FROM answers;

SELECT is(ARRAY[answer('game_rules', arguments), answer('plain', arguments)],
    ARRAY[expected, expected], behaviour)
FROM (VALUES
    ($$'poor', 'sword', 1$$, 'RG007', 'both refuse a stale level'),
    ($$'poor', 'sword', 0, 2$$, 'RG007', 'both refuse other rules'),
    ($$'poor', 'sword', 0, request_id => 'a'$$,
        '(t,1,1,"{""gold"": 500, ""uncommon_shard"": 5}",enhanced,6,f)', 'both charge for +1'),
    ($$'poor', 'sword', 0, request_id => 'a'$$,
        '(t,1,1,"{""gold"": 500, ""uncommon_shard"": 5}",enhanced,6,t)', 'both replay it'),
    ($$'poor', 'sword', request_id => 'a'$$, 'RG008', 'both compare the arguments'),
    ($$'poor', 'ring', 0, request_id => 'a'$$, 'RG008', 'both compare the item'),
    ($$'poor', 'sword'$$, 'RG004', 'both check the balances'),
    ($$'poor', 'listed'$$, 'RG005', 'both refuse a locked item'),
    ($$'poor', 'ring'$$, 'RG005', 'both refuse an item without base stats'),
    ($$'poor', '20000000'$$, 'RG003', 'both refuse an item of someone else'),
    ($$'nobody', 'sword'$$, 'RG003', 'both refuse an unknown character'),
    ($$'poor', NULL$$, 'RG002', 'both refuse a null')
) cases (arguments, expected, behaviour);

SELECT bag_eq('SELECT character_id, mode, resource, amount FROM plain.balances',
    'SELECT character_id, mode, resource, amount FROM game_rules.balances',
    'they leave the same balances');
SELECT bag_eq('SELECT character_id, item_id, enhancement_level, seq FROM plain.items',
    'SELECT character_id, item_id, enhancement_level, seq FROM game_rules.items',
    'the same items');
SELECT bag_eq('SELECT character_id, seq FROM plain.characters',
    'SELECT character_id, seq FROM game_rules.characters',
    'the same count of entries');
SELECT bag_eq(
    $$SELECT character_id, seq, request_id, rules_version, paid, attempt, draw
    FROM plain.journal WHERE action = 'enhance_item'$$,
    $$SELECT character_id, seq, request_id, rules_version, paid,
        (rolls -> 0 -> 'attempt')::bigint AS attempt, (rolls -> 0 -> 'draw')::bigint AS draw
    FROM game_rules.journal WHERE action = 'enhance_item'$$,
    'and the same payments and draws in the journal');

SELECT * FROM finish();
