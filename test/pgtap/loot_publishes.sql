-- No publish takes misses from a player, or leaves a paid pull to give nothing.
\ir banners.psql
SELECT no_plan();
SET client_min_messages = error;

-- A pity_key that comes and goes

CALL change_rules($$UPDATE loot_entries SET guaranteed_after = 89 WHERE loot_table IN ('meter', 'spring')$$);
SELECT rules_version() AS unkeyed, count(create_character(id))
FROM unnest('{aria, bram, cole, dana}'::text[]) id \gset
SELECT count(*) FROM unnest('{aria, bram, cole}'::text[]) id, pull(id, 'meter', 80) \gset

CALL change_rules($$UPDATE loot_entries SET pity_key = 'season' WHERE loot_table = 'meter'$$);
SELECT rules_version() AS keyed, count(*) FROM unnest('{aria, bram, cole, dana}'::text[]) id, pull(id, 'meter') \gset
SELECT count(*) FROM pull('cole', 'summer') \gset
SELECT count(*) FROM pull('dana', 'spring', 2) \gset
SELECT revert_rules(:unkeyed) \gset

SELECT is(luck_of('aria', 'meter'), '{"prize": 81}', 'misses outlast a pity_key that is given and reverted');
SELECT is(luck_of('cole', 'meter'), '{"prize": 0}', 'but not those that a hit under the key has used up');
SELECT is(luck_of('dana', 'meter'), '{"prize": 3}', 'those that were earned under the key come along');
SELECT count(*) FROM pull('dana', 'meter') \gset
SELECT count(*) FROM pull('dana', 'spring', 5) \gset
SELECT is(luck_of('dana', 'meter') || luck_of('dana', 'spring'), '{"prize": 4, "pearl": 8}',
    'and from then on the key and the entry each count their own');
SELECT is(array_agg(n), '{9}', 'the guarantee comes on time') FROM pull('aria', 'meter', 11) WHERE gained ? 'prize';
SELECT is_empty($$SELECT FROM history('aria', max_rows => 200) WHERE details ~ '/='$$,
    'history does not show how that is kept');

SELECT seq AS leaving FROM pull('bram', 'meter') \gset
SELECT is_refused($$refund('bram', 81, 'A ticket')$$, 'changed_since', 'a miss that has been taken along is not refunded');
SELECT count(*) FROM unnest(ARRAY[:leaving, 81]) undone, refund('bram', undone, 'A ticket') \gset
SELECT is(luck_of('bram', 'meter'), '{"prize": 80}', 'until the pull that took it is');

SELECT revert_rules(:keyed) \gset
SELECT is(luck_of('aria', 'meter'), '{"prize": 2}', 'misses that were used up do not return with the key');
SELECT is(luck_of('dana', 'meter'), '{"prize": 8}', 'those that the key has earned since do');
SELECT count(*) FROM pull('aria', 'meter') \gset
CALL change_rules($$UPDATE loot_entries SET pity_key = 'other', position = 5 WHERE loot_table = 'meter'$$);
SELECT count(*) FROM pull('aria', 'meter') \gset
SELECT is(luck_of('aria', 'meter'), '{"prize": 4}', 'misses go along to another key');
SELECT revert_rules(:unkeyed) \gset
SELECT is(luck_of('aria', 'meter'), '{"prize": 4}', 'and through a revert past both keys');

SELECT create_character('elin') \gset
SELECT count(*) FROM unnest('{spring, summer, spring}'::text[]) banner, pull('elin', banner) \gset
CALL change_rules($$UPDATE loot_entries SET pity_key = 'renamed' WHERE pity_key = 'season'$$);
SELECT is(array_agg(n), '{2}', 'a key that two tables share can be renamed')
FROM pull('elin', 'summer', 3) WHERE gained ? 'horn';
SELECT is(luck_of('elin', 'spring'), '{"pearl": 1}', 'and the second does not bring the same misses again');
SELECT is_empty($$SELECT FROM history('elin') WHERE details ~ '/='$$, 'nor does history show how');
SELECT revert_rules(:unkeyed) \gset
SELECT is(luck_of('elin', 'summer'), '{"horn": 1}', 'back under the old key, used misses stay used');

SELECT create_character('newt') \gset
SELECT count(*) FROM pull('newt', 'meter', 6) \gset
SELECT count(*) FROM refund('newt', 1, 'A ticket') \gset
SELECT is(luck_of('newt', 'meter') || luck_of('newt', 'spring'), '{"prize": 5, "pearl": 0}',
    'a refund does not put later misses through earlier changes of key');

-- A player who has no note of the key in this table

SELECT count(create_character(id)) FROM unnest('{finn, gwen, hana}'::text[]) id \gset
CALL change_rules($$UPDATE loot_entries SET pity_key = 'year' WHERE pity_key = 'season'$$);
SELECT count(*) FROM pull('finn', 'spring', 3) \gset
SELECT count(*) FROM pull('gwen', 'summer', 3) \gset
CALL change_rules($$UPDATE loot_entries SET pity_key = 'next' WHERE pity_key = 'year'$$);
CALL change_rules('UPDATE settings SET undo_seconds = 9');
SELECT is(array_agg(n), '{2}', 'misses follow a new key into a table that the player has never rolled')
FROM pull('finn', 'summer', 2) WHERE gained ? 'horn';
SELECT is(luck_of('finn', 'spring'), '{"pearl": 0}', 'and are not used again');
SELECT count(*) FROM pull('gwen', 'summer', 2) \gset
CALL change_rules($$UPDATE loot_entries SET pity_key = NULL WHERE pity_key = 'next'$$);
SELECT is(luck_of('gwen', 'spring'), '{"pearl": 0}', 'also after a further change');
SELECT is(luck_of('hana', 'summer'), '{"horn": 0}', 'a player without misses gains none');

-- Entries that share a key show one count

CALL change_rules($$UPDATE loot_entries SET guaranteed_after = 89, pity_key = 'k1'
    WHERE loot_table IN ('spring', 'summer', 'meter')$$);
SELECT rules_version() AS shared \gset
CREATE FUNCTION counts(id text) RETURNS jsonb
RETURN luck_of(id, 'spring') || luck_of(id, 'summer') || luck_of(id, 'meter');

-- The counts after 80 misses, a change, 10 pulls of which the last hits, and then a revert.
CREATE FUNCTION counts_around(id text, change text) RETURNS SETOF jsonb LANGUAGE plpgsql AS $$
DECLARE
    earlier integer := rules_version();
BEGIN
    PERFORM create_character(id);
    PERFORM pull(id, 'summer', 80);
    CALL change_rules('UPDATE loot_entries SET ' || change);
    RETURN NEXT counts(id);
    PERFORM pull(id, 'spring', 10);
    RETURN NEXT counts(id);
    PERFORM revert_rules(earlier);
    RETURN NEXT counts(id);
END
$$;
SELECT is(ARRAY(SELECT counts_around(id, change)),
    ARRAY['{"pearl": 80, "horn": 80, "prize": 80}', after_hit, '{"pearl": 0, "horn": 0, "prize": 0}']::jsonb[],
    'a revert does not bring back misses that were used after ' || what)
FROM (VALUES
    ('ivan', $$pity_key = 'k2' WHERE pity_key = 'k1'$$, '{"pearl": 0, "horn": 0, "prize": 0}', 'a rename'),
    ('jade', $$pity_key = NULL WHERE pity_key = 'k1'$$, '{"pearl": 0, "horn": 80, "prize": 80}', 'a removal'),
    ('kurt', $$pity_key = 'k2' WHERE loot_table IN ('spring', 'meter')$$, '{"pearl": 0, "horn": 80, "prize": 0}', 'a split')
) cases (id, change, after_hit, what);

SELECT count(create_character(id)) FROM unnest('{lena, milo}'::text[]) id \gset
SELECT count(*) FROM pull('lena', 'spring', 80) \gset
CALL change_rules($$UPDATE loot_entries SET pity_key = NULL WHERE loot_table = 'meter'$$);
SELECT count(*) FROM pull('milo', 'spring', 7) \gset
SELECT is(counts('milo'), '{"pearl": 7, "horn": 7, "prize": 0}', 'an entry gets no misses from a key that it has left');
SELECT count(*) FROM pull('milo', 'meter', 9) \gset
SELECT revert_rules(:shared) \gset
SELECT is(counts('milo'), '{"pearl": 9, "horn": 9, "prize": 9}', 'what it brings to a key shows in every table');

-- The counts of a player who has 80 misses, and then is away while entries get these keys in turn.
CREATE FUNCTION counts_after(VARIADIC keys text[]) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    three text;
    result jsonb;
BEGIN
    FOREACH three IN ARRAY keys LOOP
        CALL change_rules(format($sql$UPDATE loot_entries SET pity_key = nullif(split_part(%L, ' ',
            array_position('{spring, summer, meter}'::text[], loot_table::text)), '-')
            WHERE loot_table IN ('spring', 'summer', 'meter')$sql$, three));
    END LOOP;
    result := counts('lena');
    RAISE SQLSTATE 'TT000';
EXCEPTION WHEN SQLSTATE 'TT000' THEN
    RETURN result;
END
$$;
SELECT is(counts_after(VARIADIC keys), '{"pearl": 80, "horn": 80, "prize": 80}', 'misses follow ' || keys::text)
FROM (VALUES ('{k1 k1 b, k1 k1 c}'::text[]), ('{k1 k1 b, d d b}'), ('{k1 b b, k1 b c}'), ('{k1 k1 b, - - b}'),
    ('{k1 k1 b, k1 k1 -}'), ('{b b b, b b c, k1 k1 c}'), ('{k1 b c, b c k1, d e f}')) cases (keys);

CALL change_rules($$UPDATE loot_entries SET pity_key = 'k2' WHERE pity_key = 'k1'$$);
CALL change_rules($$UPDATE loot_entries SET pity_key = 'k3' WHERE pity_key = 'k2'$$);
CALL change_rules($$DELETE FROM loot_entries WHERE pity_key = 'k3';
    UPDATE loot_tables SET retired = true WHERE key IN ('spring', 'summer', 'meter');
    INSERT INTO loot_tables (key, name, kind) VALUES ('autumn', 'Autumn', 'first');
    INSERT INTO loot_entries (loot_table, position, resource, chance, guaranteed_after, pity_key)
    VALUES ('autumn', 1, 'fang', 0, 89, 'k3')$$);
SELECT is(luck_of('lena', 'autumn'), '{"fang": 80}', 'the next season has the misses of a renamed key, with no pull between');
SELECT audit_is_clean();

-- Retired goods

CREATE FUNCTION problems_after(statements text) RETURNS text[]
LANGUAGE plpgsql SET search_path = game_rules_draft AS $$
DECLARE
    found text[];
BEGIN
    EXECUTE statements;
    found := ARRAY(SELECT row_key || ' ' || split_part(problem, ':', 1) FROM game_rules.validate_rules());
    RAISE SQLSTATE 'TT000';
EXCEPTION WHEN SQLSTATE 'TT000' THEN
    RETURN found;
END
$$;
\set dust 'UPDATE resources SET retired = true WHERE key = ''dust'';'
\set lost ' was certain and is left out, so that a roll can give nothing'

SELECT is(problems_after(statements), problems, description) FROM (VALUES
    (:'dust', ARRAY['banner 3' || :'lost'], 'a banner''s last, certain entry cannot be retired'),
    (:'dust' || $$UPDATE loot_tables SET kind = 'each' WHERE key = 'banner'$$, ARRAY['banner 3' || :'lost'],
        'nor that of a drop list'),
    ($$UPDATE resources SET retired = true WHERE key = 'standard'$$, ARRAY['top_tier 2' || :'lost'],
        'nor that of a tier'),
    ($$UPDATE loot_entries SET resource = NULL, nested_table = 'wolf' WHERE resource = 'dust';
        UPDATE loot_tables SET retired = true WHERE key = 'wolf'$$, ARRAY['banner 3' || :'lost'],
        'nor a table that it nests'),
    ($$UPDATE resources SET retired = true WHERE key = 'prize'$$,
        ARRAY['crate 1 is left out, so that every roll gives nothing'], 'nor the last prize among blanks'),
    (:'dust' || $$INSERT INTO loot_entries (loot_table, position, resource, chance) VALUES ('banner', 4, 'fur', 1)$$,
        '{}', 'another certain entry can take its place'),
    (:'dust' || $$UPDATE loot_tables SET retired = true WHERE key = 'banner'$$, '{}', 'or the table can go with it'),
    ($$UPDATE resources SET retired = true WHERE key IN ('middle', 'fur')$$, '{}', 'other entries can be retired')
) cases (statements, problems, description);
SELECT is(reason_of(format('CALL change_rules(%L)', :'dust')), 'invalid_rules', 'and the problem stops a publish');

SELECT * FROM finish();
