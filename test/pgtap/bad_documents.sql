-- An export whose books and checkpoint are edited alike adds up, and so the audit cannot refuse it.
-- Each number of a job, a claim or a deadline is so edited, and each key.  The import must refuse the
-- document, or else the character must be able to play on.
\ir live_game.psql

CALL sheet('resources', $$
    key,name,lasts_seconds,period,renewal,counts,repeats_at
    gold,Gold,,,,,
    pearl,Pearl,,,,,
    charm,Charm,600,,extend,,
    pass,Pass,,day,extend,,
    trips,Trips,,day,,"action/sail, spent/gold",50$$);
CALL sheet('stats', E'key,name,min_value,max_value,start_value\nluck,Luck,-9,9,0\nfear,Fear,-9,9,0');
CALL sheet('item_templates', E'key,name\nnet,Net');
CALL sheet('queues', E'key,waiting,rush_cost,rush_seconds\nship,3,1 gold,60');
CALL sheet('loot_tables', E'key,name,kind\nsea,Sea,weighted');
CALL sheet('loot_entries', E'loot_table,position,weight,resource\nsea,1,1,pearl\nsea,2,3,charm');
INSERT INTO game_rules_draft.custom_actions (key, queue, seconds, cost, reward, reward_items, xp, stats, loot_table)
VALUES ('sail', 'ship', 100, '{"gold": 5}', '{"pearl": 1}', '{"net": 1}', 5, '{"luck": 1, "fear": -1}', 'sea');
CALL sheet('modifiers', $$
    key,target,subject,plus,factor,requires
    lucky,loot_chance,sea/pearl,1,2,1 charm
    greedy,loot_rolls,sea,1,1,1 charm
    taxed,reward,pearl,-1,3,1 pass$$);
CALL sheet('milestones', $$
    track,level,lane,amount,reward,automatic
    trips,1,free,1,1 pearl,
    trips,1,gift,1,1 pearl,true$$);
CALL publish();

-- Aria is owed a claim from yesterday, and has one job that has finished.
CALL join_game('aria');
SELECT spend_resources('aria', '{"gold": 1}');
CALL at('02 00:00');
SELECT grant_resources('aria', '{"charm": 10000, "pass": 60}'), spend_resources('aria', '{"gold": 1}');
SELECT rush_job('aria', (perform_action('aria', 'sail')).seq);
CALL at('20 00:00');
CREATE TABLE exported AS SELECT export_character('aria', 0) AS document;
SELECT erase_character('aria');
CALL at('02 00:00:01');

CREATE TABLE numbers AS
SELECT c ->> 'book' AS book, c ->> 'key' AS key, c -> 'after' AS value, ARRAY['checkpoints', '0', 'changes', (n - 1)::text] AS place
FROM exported, jsonb_array_elements(document #> '{checkpoints, 0, changes}') WITH ORDINALITY e (c, n)
WHERE c ->> 'book' IN ('records', 'progress', 'milestones');

CREATE FUNCTION edited(number numbers, new_key text, new_value jsonb) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_set(jsonb_set(document, path, (document #> path) - number.key || jsonb_build_object(new_key, new_value)),
        number.place, (document #> number.place) || jsonb_build_object('key', new_key, 'after', new_value))
    FROM exported, coalesce(CASE number.book WHEN 'records' THEN ARRAY['records'] END, ARRAY['modes', 'main', number.book]) path
$$;

-- "refused", "plays", or else the error that stopped the character.  It is undone either way.
CREATE FUNCTION outcome(document jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    refusal text;
BEGIN
    refusal := reason_of(format('SELECT import_character(''aria'', %L)', document));
    IF refusal IS NOT NULL THEN
        RETURN CASE WHEN refusal ~ ':' THEN refusal ELSE 'refused' END;
    END IF;

    PERFORM count(r::text) FROM jobs('aria') r UNION ALL SELECT count(r::text) FROM deadlines('aria') r
    UNION ALL SELECT count(r::text) FROM tracks('aria') r UNION ALL SELECT count(r::text) FROM action_quotes('aria') r
    UNION ALL SELECT count(r::text) FROM active_modifiers('aria') r UNION ALL SELECT count(r::text) FROM balances r;
    PERFORM grant_resources('aria', '{"charm": 1, "pass": 1, "trips": 1}'), claim_milestones('aria', 'trips');
    PERFORM cancel_job('aria', job_seq) FROM jobs('aria') WHERE ends_at > moment('02 00:00:01') IS NOT FALSE;
    PERFORM perform_action('aria', 'sail');
    CALL at('03 00:00');
    FOR round IN 1..2 LOOP
        PERFORM collect_jobs('aria') WHERE EXISTS (SELECT FROM jobs('aria'));
    END LOOP;
    PERFORM count(r::text) FROM history('aria') r;
    ASSERT NOT EXISTS (SELECT FROM jobs('aria')), 'a job is stuck';
    ASSERT NOT EXISTS (SELECT FROM audit()), 'the audit fails';
    RAISE SQLSTATE 'UNDO0';
EXCEPTION
    WHEN SQLSTATE 'UNDO0' THEN RETURN 'plays';
    WHEN OTHERS OR assert_failure THEN RETURN SQLSTATE || ': ' || SQLERRM;
END
$$;

CREATE TABLE outcomes AS
SELECT new_key, new_value, outcome(edited(n, new_key, new_value)) FROM numbers n, LATERAL (
    SELECT key, to_jsonb(v) FROM unnest('{0, 1, 2147483648, 1000000000000000, 9223372036854775807}'::bigint[]) v
    UNION
    SELECT k, value FROM unnest(ARRAY[key || 'x', key || '/', regexp_replace(key, '/[^/]*$', ''),
        regexp_replace(key, '[^/]*$', ''), regexp_replace(key, '\w+/', 'x/'), regexp_replace(key, '/\w+', '/x'),
        regexp_replace(key, '\w+(/[^/]*)$', 'x\1'), regexp_replace(key, ':0+', ':'), regexp_replace(key, ':0', ':9'),
        regexp_replace(key, ':0', ':-')]) k
) edits (new_key, new_value);

SELECT set_has($$SELECT substring(key, '^(?:deadline|expired|ends)|factor|paid/gift|owed') FROM numbers$$,
    $$SELECT unnest('{deadline, expired, ends, factor, paid/gift, owed}'::text[])$$, 'the export has deadlines, a job, and claims');
SELECT is_empty('SELECT key FROM numbers n WHERE outcome(edited(n, key, value)) <> ''plays''', 'unchanged, it plays');
SELECT is_empty($$SELECT * FROM outcomes WHERE outcome NOT IN ('plays', 'refused')$$, 'edited, it plays or is refused');
SELECT cmp_ok((SELECT count(*) FROM outcomes WHERE outcome = 'plays'), '>', 100::bigint, 'and many edits get past the import');

SELECT * FROM finish();
