-- The reads for a client, and that options() agrees with the actions at every step of a game.
\ir adventure.psql

SELECT is((SELECT jsonb_object_agg(kind, n) FROM (
        SELECT kind, count(*) n FROM content('vampire') WHERE key LIKE 'v\_%' GROUP BY kind) counts),
    '{"zone": 3, "boss": 3, "quest": 4, "adventurer": 4, "equipment": 2, "equipment_set": 1, "upgrade": 2,
    "prestige_upgrade": 1, "transcendence_upgrade": 2, "achievement": 2, "daily_challenge": 5,
    "exploration_area": 2, "recipe": 2, "material": 1}', 'content() lists every kind');
SELECT is_empty($$SELECT * FROM content('vampire') WHERE key NOT LIKE 'v\_%'$$, 'of that mode alone');
SELECT each_row(row_has(c, '{"name": "Meadow", "lore": "Where it begins."}', 'with names and lore'))
FROM content('base') c WHERE key = 'meadow';

SELECT create_character('novice');
SELECT results_eq($$SELECT action FROM options('novice') WHERE available$$, $$VALUES ('start_adventuring')$$,
    'a new character is offered the start, and nothing else');
SELECT start_adventuring('novice');
SELECT is_empty($$SELECT * FROM options('novice') WHERE action = 'start_adventuring'$$, 'but only once');

CALL enlist('aria', 50);
SELECT row_has(option_of('aria', 'adventurer', 'squire'), '{"action": "hire", "available": false,
    "eligible": true, "cost": {"gold": 100}, "missing": {"gold": 50},
    "details": {"income": 1, "power": 10, "cost_growth": 1.15}}', 'an option says what is missing');
SELECT is((option_of('aria', 'equipment_set', 'guard')).details -> 'templates', '["band", "cap"]',
    'or which pieces make a set');
SELECT row_has(option_of('aria', 'boss', 'rat'), '{"available": false, "progress": 30, "goal": 100,
    "reason": "boss \"rat\" needs 100 power, and the party has 30"}', 'or what blocks it');
SELECT row_has(option_of('aria', 'quest', 'errand'),
    '{"available": true, "chance": 0.9, "seconds": 60, "reward": {"gold": 101}}', 'and gives the odds');
SELECT is_empty($$SELECT * FROM options('aria', 'vampire') WHERE eligible OR reason NOT LIKE '%unlocked%'$$,
    'a locked mode offers nothing, and says why');

SELECT grant_item('aria', 'sword', 'sword'), hire('aria', 'scout', 3), start_quest('aria', 'errand');
CALL advance('10 seconds');
SELECT row_has(mode_state('aria'), jsonb_build_object('character_id', 'aria', 'mode', 'base', 'level', 1,
    'quest', 'errand', 'income_due', 9, 'balances', '{"gold": 20}'::jsonb, 'records', '{"hires": 3}'::jsonb,
    'items', (SELECT jsonb_agg(i) FROM inventory('aria') i), 'stats', (SELECT jsonb_agg(s) FROM stats('aria') s),
    'options', (SELECT jsonb_agg(o) FROM options('aria') o),
    'resets', (SELECT jsonb_agg(r) FROM reset_preview('aria') r)), 'mode_state() has it all in one document');
SELECT is(mode_state('aria' COLLATE "POSIX") -> 'balances', '{"gold": 20}', 'for an id of any collation');
SELECT is_refused($$mode_state('nobody')$$, 'no_such_character', 'but not for an unknown character');
SELECT is_refused($$mode_state('aria', 'no_such')$$, 'no_such_key', 'or mode');
BEGIN READ ONLY;
SELECT mode_state('aria') -> 'income_due' AS due \gset
COMMIT;
SELECT is(:due, 9, 'reading writes nothing');

CREATE FUNCTION call_of(id text, o option) RETURNS text
RETURN format('SELECT to_jsonb(%I(%L%s))', o.action, id,
    CASE WHEN o.kind NOT IN ('mode', 'reset') AND o.action NOT LIKE 'finish%' THEN ', ' || quote_literal(o.key) END);

-- Take an option, undo it, and say whether it went as listed.
CREATE FUNCTION goes_as_listed(id text, o option) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    result jsonb;
    entry journal;
BEGIN
    EXECUTE call_of(id, o) INTO result;
    entry := last_entry(id);
    RAISE SQLSTATE 'UNDO0';
EXCEPTION
    WHEN SQLSTATE 'UNDO0' THEN
        RETURN o.available AND (o.kind = 'reset' OR entry.paid = o.cost) AND CASE
            WHEN o.action IN ('craft', 'finish_exploration', 'start_adventuring') THEN true
            WHEN o.action LIKE 'start%' THEN
                (result ->> 'ends_at')::timestamptz = entry.recorded_at + o.seconds * interval '1 second'
            WHEN o.action = 'finish_quest' THEN (result -> 'chance')::numeric = o.chance
                AND (entry.gained = o.reward OR result -> 'success' = 'false')
            ELSE entry.gained = o.reward END;
    WHEN SQLSTATE 'RG004' THEN RETURN o.eligible AND NOT o.available AND o.missing <> '{}';
    WHEN OTHERS THEN RETURN NOT o.eligible AND NOT o.available AND (o.error_code, o.reason) = (SQLSTATE, SQLERRM);
END
$$;

-- Play the mode with the most multipliers, taking the option that has been taken least.
CREATE TABLE checked (listed option, agreed boolean);
CREATE TABLE taken (action text, key text);
SELECT create_character('bram'), unlock_mode('bram', 'goddess'), switch_mode('bram', 'goddess');
DO $$
DECLARE
    choice option;
BEGIN
    FOR step IN 1..120 LOOP
        INSERT INTO checked SELECT o, goes_as_listed('bram', o) FROM options('bram') o WHERE action IS NOT NULL;
        PERFORM start_adventuring('bram');
        IF step % 10 = 0 THEN
            CALL earn('bram', step * 20000);
            PERFORM grant_resources('bram', '{"gold": 200}'), hire('bram', 'g_guard', 50);
        END IF;

        SELECT * INTO choice FROM options('bram') o
        WHERE available AND action IS NOT NULL AND (kind <> 'reset' OR step > 100)
        ORDER BY o.action LIKE 'finish%' DESC,
            (SELECT count(*) FROM taken t WHERE (t.action, t.key) = (o.action, o.key)), o.key DESC;
        IF FOUND THEN
            EXECUTE call_of('bram', choice);
            INSERT INTO taken VALUES (choice.action, choice.key);
        END IF;
        CALL advance('50 seconds');
        COMMIT;
    END LOOP;
END
$$;
SELECT is_empty('SELECT listed FROM checked WHERE agreed IS NOT TRUE',
    'each option costs, pays and is refused as listed');
SELECT set_eq('SELECT (listed).action FROM checked GROUP BY 1 HAVING count(DISTINCT (listed).available) = 2',
    '{hire, buy_upgrade, fight_boss, start_quest, finish_quest, start_exploration, finish_exploration,
    craft, buy, claim_achievement, claim_daily_challenge, prestige, transcendence, apotheosis}'::text[],
    'and every action was met both available and not');

SELECT audit_is_clean();
SELECT * FROM finish();
