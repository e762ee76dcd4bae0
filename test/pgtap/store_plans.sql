-- The store's kept plans stay quick as a game grows, and leave the session's settings alone.
\ir helpers.psql
SELECT plan(11);

\o /dev/null
SELECT game_rules.init();
SELECT game_rules.create_character('aria');
SELECT game_rules.grant_resources('aria', '{"gold": 1000000, "uncommon_shard": 10000}');
\o

-- Rows and index entries that this transaction has read in the players' tables.
-- The characters' index is left out: it holds a row's old versions until they are pruned.
CREATE FUNCTION rows_read() RETURNS numeric
RETURN (SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
        WHERE relnamespace = 'game_rules_data'::regnamespace
            AND relname ~ '^(characters$|items|journal)');

-- Plan for the tables as they are, add many rows, and count what one more enhancement reads.
CREATE FUNCTION reads_after_growth(prefix text) RETURNS numeric
LANGUAGE plpgsql AS $$
DECLARE
    before numeric;
BEGIN
    FOR n IN 1 .. 100 LOOP
        PERFORM game_rules.create_character(prefix || n);
        PERFORM game_rules.grant_item('aria', 'iron_longsword', prefix || n);
        before := rows_read();
        PERFORM game_rules.enhance_item('aria', prefix || n, request_id => prefix || n);
    END LOOP;
    RETURN rows_read() - before;
END
$$;

-- Empty the tables down to aria and her first entries.
CREATE PROCEDURE shrink(entries integer)
LANGUAGE sql AS $$
    DELETE FROM game_rules_data.characters WHERE character_id <> 'aria';
    DELETE FROM game_rules_data.items;
    DELETE FROM game_rules_data.journal WHERE seq > entries;
$$;

SELECT cmp_ok(reads_after_growth('a'), '<', 10::numeric, 'plans made on new tables read few rows');

CALL shrink(20);
VACUUM FULL ANALYZE game_rules_data.characters, game_rules_data.items, game_rules_data.journal;
SELECT cmp_ok(reads_after_growth('b'), '<', 10::numeric, 'so do plans made on small ones');

CALL shrink(3);
VACUUM FULL ANALYZE game_rules_data.characters, game_rules_data.items, game_rules_data.journal;
SELECT cmp_ok(reads_after_growth('c'), '<', 10::numeric, 'on a journal with one request');

CALL shrink(1);
VACUUM FULL ANALYZE game_rules_data.characters, game_rules_data.items, game_rules_data.journal;
SELECT cmp_ok(reads_after_growth('d'), '<', 10::numeric, 'on a journal with none');

CALL shrink(0);
VACUUM FULL ANALYZE game_rules_data.characters, game_rules_data.items, game_rules_data.journal;
SELECT cmp_ok(reads_after_growth('e'), '<', 10::numeric, 'and on an empty one');

-- With one entry each, a character's id alone looks as selective as a whole key,
-- and at this size the primary key is a level lower than the index of requests.
TRUNCATE game_rules_data.journal;
\o /dev/null
SELECT game_rules.create_character(n::text),
    game_rules.grant_item(n::text, 'iron_longsword', request_id => md5(n::text))
FROM generate_series(1, 200) n;
\o
ANALYZE game_rules_data.journal;
SELECT cmp_ok(reads_after_growth('f'), '<', 10::numeric,
    'a request is found by its own index, even if planned while characters had one entry each');

SELECT is(current_setting('enable_seqscan'), 'on', 'an action leaves enable_seqscan on');

BEGIN READ ONLY;
SELECT error_of($$SELECT game_rules.enhance_item('aria', 'f1')$$) AS refusal \gset
COMMIT;
SELECT alike(:'refusal'::text, '25006:%', 'a statement of the store can fail');
SELECT is(current_setting('enable_seqscan'), 'on', 'and leaves it on then too');

SET enable_seqscan = off;
SELECT lives_ok($$SELECT game_rules.lock_item('aria', 'f1')$$, 'an action runs with it off');
SELECT is(current_setting('enable_seqscan'), 'off', 'and leaves it off');

SELECT * FROM finish();
