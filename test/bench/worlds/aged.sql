-- :characters who have each made ten calls on each of the :days before 2040, with UUIDs for ids.
-- Twenty of them really play.  The others are copies, whose entries lie among theirs in order of time.
CREATE EXTENSION game_rules;
SELECT timestamptz '2040-01-01' - :days * interval '24 hours' AS launch \gset
SET game_rules.test_clock = :'launch';
SELECT game_rules.init('a secret for the benchmarks only');

CREATE FUNCTION id(n bigint) RETURNS text RETURN md5(n::text)::uuid::text;
CREATE FUNCTION v7(made timestamptz, n bigint) RETURNS text
RETURN (lpad(to_hex(floor(extract(epoch FROM made) * 1000)::bigint), 12, '0') || '70008'
    || left(md5(n::text), 15))::uuid::text;

-- A first request shows the top of each character's request_key, which SQL cannot work out.
SELECT count(game_rules.create_character(id(n))) FROM generate_series(0, :characters - 1) n;
SELECT count(game_rules.grant_resources(id(n), '{"gold": 1000000000, "uncommon_shard": 10000000,
    "rare_core": 10000000, "prismatic_essence": 10000000}', request_id => v7(:'launch', n)))
FROM generate_series(0, :characters - 1) n;
CREATE TEMP TABLE copies AS
SELECT character_id AS copy, id(n % 20) COLLATE "C" AS original, request_key >> 40 << 40 AS key_top
FROM generate_series(0, :characters - 1) n JOIN game_rules_data.journal ON character_id = id(n);
CREATE INDEX ON copies (original);
ANALYZE copies;
DELETE FROM game_rules_data.characters USING copies WHERE character_id = copy AND copy <> original;
DELETE FROM game_rules_data.journal USING copies WHERE character_id = copy AND copy <> original;

CREATE PROCEDURE play(launch timestamptz, days integer) LANGUAGE plpgsql AS $$
DECLARE
    moment timestamptz;
    hero text;
    request text;
BEGIN
    PERFORM game_rules.grant_item(id(n), 'warden_plate', id(-1)) FROM generate_series(0, 19) n;
    FOR n IN 0 .. days * 200 - 1 LOOP
        moment := launch + n * interval '432 seconds';
        hero := id(n / 10 % 20);
        request := v7(moment, -n - 1);
        PERFORM set_config('game_rules.test_clock', moment::text, false);
        CASE n % 5
        WHEN 0 THEN PERFORM game_rules.reforge_item(hero, id(-1), request_id => request);
        WHEN 1 THEN PERFORM game_rules.spend_resources(hero, '{"gold": 40}', request_id => request);
        WHEN 2 THEN PERFORM game_rules.grant_resources(hero, '{"rare_core": 1}', request_id => request);
        ELSE PERFORM game_rules.award_kill(ARRAY[hero], 99, 10, gold => 25, request_id => request);
        END CASE;
        COMMIT;
    END LOOP;

    SET game_rules.test_clock = '2040-01-01';
    WHILE (game_rules.summarize_journal()).more LOOP
        COMMIT;
    END LOOP;
END
$$;
CALL play(:'launch', :days);

-- The indexes are built afterwards, and left as full as inserts would leave them.
CREATE TEMP TABLE played AS TABLE game_rules_data.journal;
CREATE TEMP TABLE indexes AS
SELECT indexrelid::regclass::text AS name, pg_get_indexdef(indexrelid) AS definition, indisprimary
FROM pg_index WHERE indrelid = 'game_rules_data.journal'::regclass;

BEGIN;
TRUNCATE game_rules_data.journal;
ALTER TABLE game_rules_data.journal DROP CONSTRAINT journal_pkey;
SELECT 'DROP INDEX ' || name FROM indexes WHERE NOT indisprimary \gexec

SELECT format('INSERT INTO %1$s SELECT %2$s FROM (TABLE %3$s %4$s) t,
        LATERAL (SELECT * FROM copies WHERE original = t.character_id %5$s OFFSET 0) c',
    target, string_agg(CASE attname
        WHEN 'character_id' THEN 'copy'
        WHEN 'request_key' THEN 'key_top | (request_key & (1::bigint << 40) - 1)'
        ELSE quote_ident(attname) END, ', ' ORDER BY attnum), source, sorted, others)
FROM (
    SELECT t, t, '', 'AND copy <> original'
    FROM unnest('{game_rules_data.characters, game_rules_data.books, game_rules_data.items}'::regclass[]) t
    UNION ALL
    SELECT 'game_rules_data.journal', 'played', 'ORDER BY recorded_at, seq', ''
) tables (target, source, sorted, others)
JOIN pg_attribute ON attrelid = target AND attnum > 0 AND NOT attisdropped
GROUP BY target, source, sorted, others \gexec

ALTER TABLE game_rules_data.journal ADD PRIMARY KEY (character_id, seq) WITH (fillfactor = 70);
SELECT regexp_replace(definition, '(btree .*) WHERE', '\1 WITH (fillfactor = 70) WHERE')
FROM indexes WHERE NOT indisprimary \gexec
UPDATE game_rules_data.daily_totals SET plus = plus * :characters / 20, minus = minus * :characters / 20;
COMMIT;

SELECT brin_desummarize_range('game_rules_data.journal_time', pg_relation_size('game_rules_data.journal') / 8192);
VACUUM FREEZE ANALYZE;
