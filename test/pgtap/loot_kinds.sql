-- Drop lists, tiers, boxes and pity in play, and what a publish does to them.
\ir banners.psql
SELECT no_plan();
SELECT count(create_character(id))
FROM unnest('{aria, bram, cole, dana}' || numbered_ids('roller', 60)) id \gset

-- A banner

CREATE TABLE pulls AS
SELECT id, p.* FROM unnest(numbered_ids('roller', 60)) id, pull(id, 'banner', 270) p;

-- Only waits that start early enough to end are counted, lest the short ones be favoured.
CREATE FUNCTION waits(prizes text[], longest integer) RETURNS SETOF integer LANGUAGE sql AS $$
    SELECT wait FROM (
        SELECT n, coalesce(lead(n) OVER (PARTITION BY id ORDER BY n), 271) - n AS wait
        FROM (SELECT id, n FROM pulls WHERE gained ?| prizes UNION SELECT id, 0 FROM pulls) hits) w
    WHERE n + longest <= 270
$$;
SELECT each_row(tap) FROM (
    SELECT ok(abs(avg(wait) - mean) < 4 * stddev(wait) / sqrt(count(*)) AND max(wait) <= longest,
        format('%s takes a mean of %s pulls and at most %s (%s and %s in %s)', prizes, mean, longest,
            round(avg(wait), 1), max(wait), count(*)))
    FROM (VALUES ('{featured, standard}'::text[], 62.297, 90), ('{featured}', 93.446, 180))
        cases (prizes, mean, longest), waits(prizes, longest) wait
    GROUP BY prizes, mean, longest
) checks (tap);
SELECT is(max(wait), 10, 'no ten pulls in a row are without the middle tier or better')
FROM waits('{featured, standard, middle}', 11) wait;
SELECT is_empty($$SELECT FROM pulls WHERE (SELECT count(*) FROM jsonb_object_keys(gained)) <> 1$$,
    'a pull stops at its first hit');

-- A drop list

CREATE TABLE kills AS SELECT loot FROM unnest(numbered_ids('roller', 60)) id,
    generate_series(1, 60) n, award_kill(ARRAY[id], n, 0, loot_table => 'wolf');
SELECT each_row(tap) FROM (
    SELECT is_binomial(count(*) FILTER (WHERE loot ?& drops), count(*), chance,
        format('%s drops at %s', drops, chance))
    FROM kills, (VALUES ('{fur}'::text[], 0.7), ('{fang}', 0.15), ('{claw}', 0.1), ('{horn}', 0.1),
        ('{fur, fang}', 0.105)) cases (drops, chance)
    GROUP BY drops, chance
) checks (tap);
SELECT each_row(row_has(r, '{"picked": "pearl", "chance": 0.0001, "range": 1000000000}',
    'a chance of 0.01% is rolled as just that, and named in the journal'))
FROM jsonb_to_record((last_entry('roller1')).rolls -> 4) r (picked text, chance numeric, range bigint);
SELECT is(count(*) FILTER (WHERE verified), 5::bigint, 'each of its draws can be verified')
FROM verify_roll('roller1', (last_entry('roller1')).seq);

-- Shared misses

SELECT count(*) FROM pull('aria', 'spring', 3) \gset
SELECT is(luck_of('aria', 'summer'), '{"horn": 3}', 'misses carry to another banner by pity_key');
SELECT is(luck_of('aria', 'summer', 'vampire'), '{"horn": 0}', 'but not to another mode');
SELECT results_eq($$SELECT gained FROM pull('aria', 'summer', 2)$$,
    $$VALUES ('{}'::jsonb), ('{"horn": 1}')$$, 'where they bring the guarantee');
SELECT is(luck_of('aria', 'spring'), '{"pearl": 0}', 'and a hit ends them for both');

SELECT luck_of('roller1', 'banner') AS luck \gset
BEGIN;
SELECT array_agg(gained) AS peeked FROM pull('roller1', 'banner', 95) \gset
ROLLBACK;
SELECT is(luck_of('roller1', 'banner'), :'luck', 'pulls that are rolled back leave the misses');
SELECT is(array_agg(gained), :'peeked', 'and come again') FROM pull('roller1', 'banner', 95);

-- A box

CREATE TABLE boxed AS SELECT id, p.* FROM unnest(numbered_ids('roller', 60)) id, pull(id, 'crate', 30) p;
SELECT set_eq($$SELECT count(*) FILTER (WHERE gained ? 'prize') FROM boxed GROUP BY id, (n - 1) / 10$$,
    ARRAY[1], 'a box of 1 prize and 9 blanks gives one prize in each ten of 30 pulls');
SELECT set_eq($$SELECT (n - 1) % 10 FROM boxed WHERE gained ? 'prize'$$, 'SELECT generate_series(0, 9)',
    'at any place');

-- Nesting

CALL change_rules($$
    INSERT INTO loot_tables (key, name, rolls) VALUES ('bundle', 'Bundle', 2);
    INSERT INTO loot_entries (loot_table, position, weight, nested_table, min_quantity, max_quantity)
    VALUES ('bundle', 1, 1, 'crate', 10, 10);
    INSERT INTO exploration_areas (key, mode, position, name, zone, seconds, loot_table)
    SELECT 'cellar', mode, 999, 'Cellar', key, 60, 'bundle' FROM zones WHERE mode = 'base'
    ORDER BY position LIMIT 1$$);
SELECT is((roll_loot('bram', 'bundle')).gained, '{"prize": 2}', 'a quantity is uses of the nested table');
SELECT start_adventuring('bram') \gset
SELECT start_exploration('bram', 'cellar') \gset
SET game_rules.test_clock = '2090-01-01Z';
SELECT alike(finish_exploration('bram')::text, '%prize"": 2%', 'an exploration rolls the same way');

-- A publish

SELECT count(*) FROM pull('cole', 'meter', 2) \gset
CREATE FUNCTION luck_after(changes text, id text, of_table text) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    luck jsonb;
BEGIN
    CALL change_rules(changes);
    luck := luck_of(id, of_table);
    RAISE SQLSTATE 'TT000';
EXCEPTION WHEN SQLSTATE 'TT000' THEN
    RETURN luck;
END
$$;
SELECT is(luck_after(format($$UPDATE loot_entries SET %s WHERE loot_table = 'meter'$$, change),
    'cole', 'meter'), luck::jsonb, 'misses outlast ' || change)
FROM (VALUES ('guaranteed_after = 50', '{"prize": 2}'), ('position = 7', '{"prize": 2}'),
    ($$resource = 'pearl'$$, '{"pearl": 2}'), ($$pity_key = 'new'$$, '{"prize": 2}')) c (change, luck);

SELECT id AS winner FROM unnest(numbered_ids('roller', 60)) id, pull(id, 'crate', 3)
WHERE gained ? 'prize' ORDER BY id LIMIT 1 \gset
SELECT min(id) AS loser FROM unnest(numbered_ids('roller', 60)) id
WHERE luck_of(id, 'crate') = '{"prize": 1, "nothing": 6}' \gset
SELECT is(luck_after(replace(change, 'CRATE', $$loot_table = 'crate'$$), :'winner', 'crate'),
    luck::jsonb, 'a prize that has been drawn stays drawn when ' || what)
FROM (VALUES
    ('UPDATE loot_entries SET weight = 20 WHERE CRATE AND position = 2', '{"prize": 0, "nothing": 18}',
        'the box grows'),
    ('UPDATE loot_entries SET position = 5 - position WHERE CRATE', '{"prize": 0, "nothing": 7}', 'it moves'),
    ($$UPDATE loot_entries SET resource = 'pearl' WHERE CRATE AND position = 1$$,
        '{"pearl": 0, "nothing": 7}', 'it is exchanged'),
    ('UPDATE loot_entries SET position = 9, min_quantity = 5, max_quantity = 5 WHERE CRATE AND position = 1',
        '{"prize": 0, "nothing": 7}', 'it moves and is made larger'),
    ('UPDATE loot_entries SET weight = 3 WHERE CRATE AND position = 1', '{"prize": 2, "nothing": 7}',
        'more of it are stocked')
) cases (change, luck, what);
SELECT is(luck_after($$DELETE FROM loot_entries WHERE loot_table = 'crate' AND position = 2;
    UPDATE loot_entries SET position = 2 WHERE loot_table = 'crate';
    INSERT INTO loot_entries (loot_table, position, resource, weight) VALUES ('crate', 3, 'dust', 4)$$,
    :'loser', 'crate'), '{"prize": 1, "dust": 4}', 'a prize that moves into a freed place is not taken for drawn');

CALL change_rules($$DELETE FROM loot_entries WHERE loot_table = 'crate' AND position = 1$$);
SELECT count(*) FROM pull(:'winner', 'crate') \gset
CALL change_rules($$INSERT INTO loot_entries (loot_table, position, resource, weight)
    VALUES ('crate', 3, 'prize', 1)$$);
SELECT is(count(*) FILTER (WHERE gained ? 'prize'), 0::bigint,
    'a prize that is taken out and put back is not paid twice') FROM pull(:'winner', 'crate', 6);
SELECT is(luck_of(:'winner', 'crate'), '{"prize": 1, "nothing": 9}', 'but the next box has it');

-- History

SELECT count(*) FROM unnest('{meter, spring, crate}'::text[]) t, pull('dana', t) \gset
SELECT each_row(tap) FROM (
    SELECT matches(string_agg(regexp_replace(details, '\s+', ' ', 'g'), ' '), words, 'history says ' || words)
    FROM history('dana'), unnest(ARRAY['misses of prize in meter: 0 -> 1 lost prize at 0%',
        'misses of season: 0 -> 1', 'drawn \w+ in crate: 0 -> 1']) words
    GROUP BY words
) checks (tap);

-- Many tables, whose numbers are then spread over rows

CALL change_rules($$
    INSERT INTO loot_tables (key, name, kind) SELECT 'many' || n, 'Many', 'each' FROM generate_series(1, 100) n;
    INSERT INTO loot_entries (loot_table, position, resource, chance, guaranteed_after)
    SELECT 'many' || n, 1, 'dust', 0, 2 FROM generate_series(1, 100) n$$);
CREATE FUNCTION dust_of_a_round() RETURNS bigint
RETURN (SELECT count(*) FILTER (WHERE gained ? 'dust') FROM generate_series(1, 100) n, pull('dana', 'many' || n));
SELECT is(dust_of_a_round(), 0::bigint, 'a hundred tables miss');
SELECT cmp_ok(count(*), '>', 100::bigint, 'and take many rows') FROM game_rules_data.books WHERE character_id = 'dana';
SELECT count(*) FROM prune_journal('2091-01-01Z') \gset
SELECT export_character('dana') AS document \gset
SELECT erase_character('dana') \gset
SELECT is_empty($$SELECT FROM game_rules_data.books WHERE character_id = 'dana'$$, 'which erasure removes');
SELECT import_character('dana', :'document') \gset
SELECT is(ARRAY[dust_of_a_round(), dust_of_a_round(), dust_of_a_round()], '{0, 100, 0}',
    'misses outlast pruning and an export');
SELECT (last_entry('dana')).rolls, export_character('dana') AS document \gset
SELECT erase_character('dana'), import_character('dana', :'document') \gset
SELECT is((last_entry('dana')).rolls, :'rolls', 'and so does what a chance was for');

SELECT audit_is_clean();
CREATE FUNCTION found_without(tampering text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    findings text;
BEGIN
    EXECUTE 'DELETE FROM game_rules_data.books WHERE ' || tampering;
    SELECT string_agg(concat_ws(' ', kind, key, expected, actual), E'\n') INTO findings FROM audit();
    RAISE SQLSTATE 'TT000';
EXCEPTION WHEN SQLSTATE 'TT000' THEN
    RETURN findings;
END
$$;
SELECT matches(found_without(tampering), finding, 'audit() finds tampering with ' || what)
FROM (VALUES ($$(character_id, book) = ('cole', 'luck')$$, '^luck misses:meter/1/prize/1 2 0$', 'misses'),
    (format($$(character_id, book) = (%L, 'luck')$$, :'loser'), 'luck box:crate/2\*9/nothing/1 3 0', 'stock'),
    ($$character_id = 'dana' AND book ~ '^luck/'$$, 'luck pity:season 1 0', 'a page of luck'),
    ($$character_id = 'dana' AND book ~ '^draws/'$$, 'draws loot:many7/drop 4 0', 'a page of draws')
) cases (tampering, finding, what);

-- Rules that cannot be rolled

CREATE FUNCTION problems_of(changes text) RETURNS text
LANGUAGE plpgsql SET search_path = game_rules_draft AS $$
DECLARE
    found text;
BEGIN
    EXECUTE changes;
    SELECT string_agg(p::text, E'\n') INTO found FROM game_rules.validate_rules() p;
    RAISE SQLSTATE 'TT000';
EXCEPTION WHEN SQLSTATE 'TT000' THEN
    RETURN found;
END
$$;
SELECT matches(problems_of(changes), problem, 'validation finds: ' || problem) FROM (VALUES
    ($$UPDATE loot_entries SET resource = NULL, nested_table = 'banner' WHERE resource = 'standard'$$,
        'leads back to .*, in a cycle'),
    ($$UPDATE loot_entries SET resource = NULL, nested_table = 'many' || substr(loot_table, 5)::integer + 1
        WHERE loot_table ~ '^many[1-8]$'$$, 'first of 9 nested tables, and the limit is 8'),
    ($$UPDATE loot_entries SET max_quantity = 1e15 WHERE loot_table = 'bundle'$$, 'more than 10000 draws'),
    ($$UPDATE loot_entries SET nested_table = 'wolf' WHERE resource = 'standard'$$, 'not both'),
    ($$UPDATE loot_entries SET guaranteed_after = 5 WHERE loot_table = 'crate'$$, 'picks by weight'),
    ($$UPDATE loot_tables SET kind = 'each' WHERE key = 'crate'$$, 'no row with a chance')
) cases (changes, problem);

SELECT * FROM finish();
