-- Metrics, achievements and daily challenges.
\ir adventure.psql

CREATE FUNCTION todays(id text) RETURNS text[]
RETURN ARRAY(SELECT key FROM options(id) WHERE kind = 'daily_challenge' ORDER BY key);

CALL enlist('aria');
SELECT hire('aria', 'guard', 4);
SELECT is(error_of($$SELECT claim_achievement('aria', 'employer')$$),
    'RG005: achievement "employer" needs 5 hires, and has 4', 'an achievement waits for its goal');
CALL earn('aria', 10000);
SELECT prestige('aria'), grant_resources('aria', '{"gold": 100}'), hire('aria', 'guard');
SELECT is((claim_achievement('aria', 'employer')).gained, '{"medal": 10}', 'which spans runs');
SELECT is_refused($$claim_achievement('aria', 'employer')$$, 'done_already', 'it pays once');
CALL ascend('aria');
SELECT apotheosis('aria');
SELECT is_refused($$claim_achievement('aria', 'employer')$$, 'done_already', 'even across an apotheosis');

-- Daily challenges
CALL enlist('bram');
SELECT todays('bram') AS dealt, (todays('bram'))[1] AS one, (todays('bram'))[2] AS two,
    (SELECT min(key) FROM content('base') WHERE kind = 'daily_challenge'
        AND key <> ALL (todays('bram'))) AS other \gset
SELECT is(cardinality(:'dealt'::text[]), 3, 'three challenges are drawn');
SELECT is_refused(format($$claim_daily_challenge('bram', %L)$$, :'one'), 'goal_not_reached',
    'each waits for its goal');
SELECT hire('bram', 'guard', 2);
SELECT is_refused(format($$claim_daily_challenge('bram', %L)$$, :'other'), 'not_drawn_today',
    'one that was not drawn cannot be claimed');

SET timezone = 'Pacific/Kiritimati';
SET game_rules.test_clock = '2030-01-01 23:59:59.999999+00';
SELECT is(todays('bram'), :'dealt', 'they last the UTC day, whatever the session''s zone');
SELECT is((claim_daily_challenge('bram', :'one')).gained, '{"medal": 1}', 'a challenge pays');
SELECT is_refused(format($$claim_daily_challenge('bram', %L)$$, :'one'), 'done_already', 'once');
CALL change_rules($$UPDATE settings SET daily_challenges = 100$$);
SELECT is(todays('bram'), :'dealt', 'after a claim, a publish deals no more that day');

CALL advance('0.000001 seconds');
SELECT is(cardinality(todays('bram')), 5, 'a small pool is drawn whole');
SELECT row_has(option_of('bram', 'daily_challenge', :'one'), '{"owned": 0, "progress": 0}',
    'midnight starts the count again');
SELECT hire('bram', 'guard', 2);
SELECT is((claim_daily_challenge('bram', :'one')).gained, '{"medal": 1}', 'and it pays again');
CALL advance('-1 hour');
SELECT is_refused(format($$claim_daily_challenge('bram', %L)$$, :'one'), 'done_already',
    'a clock that steps back does not bring yesterday back');
CALL earn('bram', 10000);
SELECT prestige('bram');
SELECT is_refused(format($$claim_daily_challenge('bram', %L)$$, :'one'), 'done_already',
    'nor does a reset clear a claim');
SELECT is((claim_daily_challenge('bram', :'two')).gained, '{"medal": 1}', 'or the day''s count');
CALL change_rules(format($$UPDATE daily_challenges SET retired = true WHERE key = %L$$, :'two'));
CALL change_rules(format($$UPDATE daily_challenges SET key = 'anew', retired = false WHERE key = %L$$, :'two'));
SELECT is_refused($$claim_daily_challenge('bram', 'anew')$$, 'not_drawn_today',
    'nor does a new key pay it twice');
CALL change_rules(format($$UPDATE daily_challenges SET key = %L WHERE key = 'anew'$$, :'two'));

CALL change_rules($$UPDATE settings SET daily_challenges = 3$$);
CALL advance('1 day');
CREATE TABLE hands (hand text[]);
DO $$ BEGIN
    FOR day IN 1..300 LOOP
        CALL advance('1 day');
        INSERT INTO hands VALUES (todays('bram'));
    END LOOP;
END $$;
SELECT each_row(tap) FROM (
    SELECT is_binomial(count(*), 300, 3 / 5.0, key || ' is drawn on three days in five')
    FROM hands, unnest(hand) key GROUP BY key
) checks (tap);
SELECT is((SELECT count(DISTINCT hand) FROM hands), 10::bigint, 'in every combination');

CALL change_rules($$DELETE FROM daily_challenges WHERE key <> 'chore_2'$$);
SELECT is(todays('bram'), '{chore_2}', 'retired challenges are not drawn');
CALL change_rules($$UPDATE settings SET daily_challenges = 0$$);
SELECT is(todays('bram'), '{}', 'and a game may draw none');

-- Every metric, through an achievement of its name
CALL change_rules($$UPDATE settings SET daily_challenges = 3;
    INSERT INTO achievements SELECT metric, 'base', 9, 'Probe', metric, 1
    FROM unnest('{gold_earned, hires, bosses, quests, explorations, crafts, upgrades, enhancements,
        daily_challenges, prestiges, transcendences, apotheoses, power, income, zones, sets}'::text[]) metric$$);
CALL enlist('cleo');
CALL earn('cleo', 100000);
SELECT prestige('cleo'), transcendence('cleo');
CALL ascend('cleo');
SELECT apotheosis('cleo'),
    grant_resources('cleo', '{"gold": 5000, "uncommon_shard": 5}'), start_exploration('cleo', 'pond');
CALL clear_meadow('cleo');
CALL advance('5 minutes');
SELECT finish_exploration('cleo'), craft('cleo', 'brew', 3), hire('cleo', 'scout', 10),
    claim_daily_challenge('cleo', 'chore_2'),
    grant_item('cleo', 'sword', 'sword'), enhance_item('cleo', 'sword');
SELECT grant_item('cleo', piece, piece), equip_item('cleo', piece) FROM unnest('{cap, band}'::text[]) piece;
SELECT is((SELECT jsonb_object_agg(key, progress) FROM options('cleo') WHERE name = 'Probe'),
    '{"gold_earned": 101802, "hires": 110, "bosses": 2, "quests": 2, "explorations": 1, "crafts": 3,
    "upgrades": 2, "enhancements": 1, "daily_challenges": 1, "prestiges": 1, "transcendences": 1,
    "apotheoses": 1, "power": 2060, "income": 4, "zones": 2, "sets": 1}', 'each metric measures its own');
SELECT set_eq($$SELECT metric, value FROM lifetime_records('cleo')$$,
    $$SELECT key, progress FROM options('cleo')
    WHERE name = 'Probe' AND key NOT IN ('power', 'income', 'zones', 'sets')$$,
    'and the counted ones are the lifetime records');

SELECT audit_is_clean();
SELECT * FROM finish();
