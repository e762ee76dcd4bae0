-- Quests fail at the stated rates, and nothing but finishing one moves its draws on.
\ir adventure.psql

CREATE TABLE tries (mode text, quest text, success boolean, chance numeric, gained jsonb);

CREATE PROCEDURE try(id text, quest text, times integer)
LANGUAGE plpgsql AS $$
BEGIN
    FOR attempt IN 1..times LOOP
        PERFORM start_quest(id, quest);
        CALL advance('1 minute');
        INSERT INTO tries SELECT id, r.quest, r.success, r.chance, r.gained FROM finish_quest(id) r;
    END LOOP;
END
$$;

-- Each character is named after its mode.
SELECT format('CALL enlist(%1$L, 10000, %1$L)', mode), format('CALL clear_meadow(%L, %L)', mode, p),
    format($$SELECT hire(%1$L, %2$L || 'guard', 400), fight_boss(%1$L, %2$L || 'troll')$$, mode, p)
FROM prefixes \gexec
SELECT format('CALL try(%L, %L, 400)', mode, p || quest)
FROM prefixes, unnest('{errand, hunt, climb}'::text[]) WITH ORDINALITY q (quest, n) ORDER BY n \gexec

CREATE TABLE rates (quest, failure) AS VALUES
    ('errand', 0.1), ('hunt', 0.25), ('climb', 0.4), ('v_errand', 0.2), ('v_hunt', 0.4),
    ('v_climb', 0.6), ('g_errand', 0.3), ('g_hunt', 0.5), ('g_climb', 0.7);
SELECT set_eq('SELECT quest, 1 - chance FROM tries', 'TABLE rates',
    'the chance of failure rises evenly from a mode''s first zone to its last');
SELECT each_row(tap) FROM (
    SELECT is_binomial(count(*) FILTER (WHERE NOT success), count(*), failure, quest || ' fails at its rate')
    FROM tries JOIN rates USING (quest) GROUP BY quest, failure
) checks (tap);
SELECT is_empty($$SELECT FROM tries WHERE NOT success AND gained <> '{}'$$, 'a failure pays nothing');

-- Stop at a quest that is about to fail.
CALL enlist('aria');
SELECT start_quest('aria', 'errand');
CALL advance('1 minute');
DO $$ BEGIN
    WHILE (finish_quest('aria')).success LOOP
        PERFORM start_quest('aria', 'errand');
        CALL advance('1 minute');
        COMMIT;
    END LOOP;
    ROLLBACK;
END $$;

BEGIN;
SELECT finish_quest('aria');
SELECT (last_entry('aria')).rolls AS lost_roll \gset
ROLLBACK;
SELECT abandon_quest('aria'), hire('aria', 'guard'), start_exploration('aria', 'pond');
CALL earn('aria', 10000);
CALL advance('1 day');
SELECT finish_exploration('aria'), prestige('aria'), start_quest('aria', 'errand');
CALL advance('1 hour');
SELECT is((finish_quest('aria', request_id => 'end')).success, false,
    'rolling back, abandoning, waiting and a prestige do not change a failure');
SELECT row_has(last_entry('aria'), jsonb_build_object('rolls', :'lost_roll'::jsonb, 'moved', '{}'::jsonb),
    'it is the same draw, and costs only the time');
SELECT row_has(finish_quest('aria', request_id => 'end'), '{"success": false, "replayed": true}',
    'a retry replays it');
SELECT is((option_of('aria', 'quest', 'escort')).reason, 'quest "errand" comes first',
    'and it opens nothing');

SELECT audit_is_clean();
SELECT * FROM finish();
