-- award_kill, and reading and setting experience.
\ir helpers.psql
SELECT no_plan();

SELECT is_refused($$award_kill('{aria}', 1, 1)$$, 'not_initialized', 'a kill needs init()');
SELECT init('test secret') \gset

-- New characters of one level.
CREATE FUNCTION recruit(level integer, VARIADIC ids text[]) RETURNS text[]
LANGUAGE sql AS $$
    SELECT count(create_character(id)) FROM unnest(ids) id;
    SELECT count(set_experience(id, level)) FROM unnest(ids) id;
    SELECT ids;
$$;

-- Experience

SELECT create_character('ida') \gset
SELECT row_has(experience('ida'), '{"level": 1, "xp": 0, "job_xp": 0, "next_level_xp": 300}',
    'a new character is level 1');
SELECT row_has(set_experience('ida', level => 3), '{"level": 3, "xp": 1140, "job_xp": 0}',
    'setting a level gives the XP at which it starts');
SELECT row_has(set_experience('ida', xp => 1139, job_xp => 7),
    '{"level": 2, "xp": 1139, "job_xp": 7}', 'setting XP gives the level, even a lower one');
SELECT row_has(set_experience('ida', job_xp => 0), '{"level": 2, "xp": 1139, "job_xp": 0}',
    'setting job XP leaves the rest');
SELECT row_has(set_experience('ida', 4, 3000, 9, request_id => 'import'),
    '{"level": 4, "xp": 3000, "job_xp": 9}', 'all three can be set if they agree');
SELECT row_has(set_experience('ida', 4, 3000, 9, request_id => 'import'),
    '{"level": 4, "seq": 4, "replayed": true}', 'an import can be retried');
SELECT each_row(row_has(c, '{"level": 4, "xp": 3000, "job_xp": 9}', 'the view of characters shows them'))
FROM characters c WHERE character_id = 'ida';

SELECT is_refused(format('set_experience(%s)', arguments), reason, 'set_experience refuses ' || what)
FROM (VALUES
    ($$'ida'$$, 'nothing_to_do', 'to set nothing'),
    ($$'ida', 5, 3000$$, 'invalid_argument', 'a level and XP that disagree'),
    ($$'ida', 0$$, 'invalid_argument', 'level 0'),
    ($$'ida', 100$$, 'top_level', 'level 100'),
    ($$'ida', xp => -1$$, 'invalid_argument', 'negative XP'),
    ($$'ida', job_xp => -1$$, 'invalid_argument', 'negative job XP'),
    ($$'nobody', 2$$, 'no_such_character', 'an unknown character')
) refusals (arguments, reason, what);

-- Shares and penalties

SELECT results_eq(
    $$SELECT character_id, xp, job_xp, gold, level, loot
    FROM award_kill(recruit(1, 'bram', 'aria'), 1, 200, 200, 101)$$,
    $$VALUES ('bram', 115::bigint, 125::bigint, 50::bigint, 1, NULL::jsonb),
        ('aria', 115, 125, 50, 1, NULL)$$,
    'two get 115 of 200 XP, 125 of 200 job XP and half the gold, in the order given');
SELECT row_has(experience('aria'), '{"xp": 115, "job_xp": 125}', 'the XP is kept');
SELECT is(wallet_of('aria'), '{"gold": 50}', 'the gold is kept');
SELECT is(ARRAY(SELECT xp FROM award_kill(recruit(1, 'c1', 'c2', 'c3'), 1, 300)), '{130,130,130}',
    'three get 130 of 300 XP');
SELECT row_has(award_kill(recruit(17, 'dag'), 10, 90, 90), '{"xp": 63, "job_xp": 63}',
    '90 XP at a penalty of 0.7 is 63, and so is job XP');
SELECT is(
    ARRAY(SELECT xp FROM award_kill(recruit(10, 'e1') || recruit(16, 'e2') || recruit(40, 'e3'),
        10, 3000)),
    '{1300,1170,130}', 'each member has their own penalty');
SELECT is(ARRAY(SELECT xp FROM award_kill(recruit(16, 'f1', 'f2'), 10, 2)), '{1,1}',
    '2 XP at 0.575 and 0.9 is 1: rounding twice would leave 0');
SELECT row_has(award_kill(recruit(1, 'gil'), 1, 20100), '{"xp": 20100, "level": 7}',
    'a kill can give several levels, at the penalty of the level before it');
SELECT row_has(award_kill('{gil}', 1, 0), '{"xp": 0, "gold": 0, "level": 7}',
    'a kill can be worth nothing');
SELECT row_has(award_kill(recruit(99, 'hal'), 99, 1000000000000), '{"level": 99}',
    'there is no level past 99');
SELECT row_has(experience('hal'),
    jsonb_build_object('xp', xp_for_level(99) + 1000000000000, 'next_level_xp', NULL),
    'XP keeps counting at 99');
SELECT is(
    ARRAY(SELECT xp FROM award_kill(recruit(1, 'j1', 'j2'), 2147483647, 9223372036854775807)),
    array_fill(div(9223372036854775807 * 575::numeric, 1000)::bigint, '{2}'),
    'the largest XP is shared exactly');

-- Gold

SELECT each_row(tap) FROM (
    SELECT is_binomial(count(*) FILTER (WHERE k.gold = 10), count(*), chance * penalty,
        format('%s levels above, a chance of %s becomes %s', gap, chance, chance * penalty))
    FROM (VALUES (0, 0, 1), (4, 1, 1), (4, 0.5, 1), (6, 1, 0.7), (7, 0.5, 0.5), (29, 1, 0.05),
            (30, 1, 0)) cases (gap, chance, penalty),
        unnest(recruit(1 + gap, VARIADIC numbered_ids(format('gold %s %s ', gap, chance), 20))) id,
        generate_series(1, 25) n,
        award_kill(ARRAY[id], 1, 0, 0, 10, chance, request_id => n::text) k
    GROUP BY gap, chance, penalty
) checks (tap);
SELECT is_empty(
    $$SELECT FROM journal WHERE character_id LIKE 'gold %'
        AND gained NOT IN ('{}', '{"gold": 10}')$$,
    'the penalty never changes the size of a drop');

SELECT recruit(1, 'k1', 'k2') \gset
SELECT is_binomial(count(*) FILTER (WHERE drops = 1), count(*), 0.5,
    'members roll separately, so half the time exactly one of two is paid')
FROM (
    SELECT count(*) FILTER (WHERE gold > 0) AS drops
    FROM generate_series(1, 200) n, award_kill('{k1,k2}', 1, 0, 0, 10, 0.5, reason => n::text)
    GROUP BY n) kills;

SELECT gold FROM award_kill(recruit(20, 'lea'), 1, 0, 0, 10, 0.0000000019) \gset
SELECT is((last_entry('lea')).rolls #> '{0, chance}', '0.00000000005',
    'the journal has the chance: the argument to nine places, times the penalty exactly');

-- Refusals

SELECT recruit(1, 'm1', 'm2', 'm3', 'm4', 'rich') \gset
SELECT seq FROM grant_resources('rich', '{"gold": 9223372036854775807}') \gset
SELECT is_refused(format('award_kill(%s)', arguments), reason, 'award_kill refuses ' || what)
FROM (VALUES
    ($$'{m1,m2,m1}', 1, 1$$, 'named_twice', 'a member listed twice'),
    ($$'{m1,m2,m3,m4}', 1, 1$$, 'limit_exceeded', 'four members'),
    ($$numbered_ids('m', 101), 1, 1$$, 'limit_exceeded', 'a crowd'),
    ($$'{}', 1, 1$$, 'invalid_argument', 'an empty party'),
    ($$NULL, 1, 1$$, 'missing_argument', 'a null party'),
    ($$'{m1,NULL}', 1, 1$$, 'invalid_argument', 'a null member'),
    ($$'{{m1},{m2}}', 1, 1$$, 'invalid_argument', 'an array of arrays'),
    ($$'{m1,nobody}', 1, 1$$, 'no_such_character', 'an unknown member'),
    ($$'{m1}', NULL, 1$$, 'missing_argument', 'a null monster level'),
    ($$'{m1}', -1, 1$$, 'invalid_argument', 'a negative monster level'),
    ($$'{m1}', 1, NULL$$, 'missing_argument', 'null XP'),
    ($$'{m1}', 1, -1$$, 'invalid_argument', 'negative XP'),
    ($$'{m1}', 1, 1, gold_chance => NULL$$, 'missing_argument', 'a null chance'),
    ($$'{m1}', 1, 1, -1$$, 'invalid_argument', 'negative job XP'),
    ($$'{m1}', 1, 1, 1, -1$$, 'invalid_argument', 'negative gold'),
    ($$'{m1}', 1, 1, 1, 1, 1.0000000001$$, 'invalid_argument', 'a chance above 1'),
    ($$'{m1}', 1, 1, 1, 1, -0.0000000001$$, 'invalid_argument', 'a chance below 0'),
    ($$'{m1}', 1, 1, 1, 1, 'NaN'$$, 'invalid_argument', 'a chance that is no number'),
    ($$'{m1}', 1, 1, loot_table => 'none'$$, 'no_such_key', 'an unknown loot table'),
    ($$'{m1,rich}', 1, 1, 1, 2$$, 'wallet_full', 'gold that one member cannot hold'),
    ($$'{m1,j1}', 99, 9223372036854775807$$, 'out_of_range', 'XP that one member cannot hold'),
    ($$'{m1}', 1, 1, mode => 'vampire'$$, 'mode_locked', 'a locked mode')
) refusals (arguments, reason, what);
SELECT each_row(row_has(c, '{"xp": 0, "seq": 1}', 'a refused kill gives no member anything'))
FROM characters c WHERE character_id = 'm1';

-- Retries

CREATE TABLE first_kill AS
SELECT * FROM award_kill('{m1,m2,m3}', 1, 900, 30, 30, 0.5, 'treasure_chest', request_id => 'wolf');
SELECT results_eq(
    $$SELECT to_jsonb(k) FROM
        award_kill('{m3,m2,m1}', 1, 900, 30, 30, 0.50, 'treasure_chest', request_id => 'wolf') k$$,
    $$SELECT to_jsonb(k) || '{"replayed": true}' FROM first_kill k ORDER BY character_id DESC$$,
    'a retry in any order returns each member''s first result');
SELECT is(ARRAY(SELECT xp FROM characters WHERE character_id IN ('m1', 'm2', 'm3')),
    '{390,390,390}', 'a retry awards nothing');
SELECT is_refused(
    format($$award_kill(%L, 1, %s, 30, 30, 0.5, 'treasure_chest', request_id => 'wolf')$$, ids, xp),
    'request_id_reused', 'a party''s request id conflicts with ' || what)
FROM (VALUES ('{m1,m2,m3}', 901, 'other arguments'), ('{m1,m2}', 900, 'a part of the party'),
    ('{m2}', 900, 'one member alone'), ('{m1,m2,m4}', 900, 'a newcomer in the party')
) conflicts (ids, xp, what);
SELECT is_refused($$set_experience('m3', 5, request_id => 'wolf')$$, 'request_id_reused',
    'the id is used up on every member');

SELECT count(*) FROM award_kill('{m1,m2}', 1, 10, request_id => 'bat') \gset
SELECT is(ARRAY(SELECT replayed FROM award_kill('{m3,m4}', 1, 10, request_id => 'bat')), '{f,f}',
    'a party of others can use the same id');
SELECT is_refused($$award_kill('{m2,m3}', 1, 10, request_id => 'bat')$$, 'request_id_reused',
    'members of two parties do not replay as a third');

SELECT is_refused($$award_kill('{m1,m2,m3,m4}', 1, 10, request_id => 'orc')$$, 'limit_exceeded',
    'a party of four is refused under a request id');
CALL change_rules('UPDATE settings SET max_group_size = 4');
SELECT is(ARRAY(SELECT xp FROM award_kill('{m1,m2,m3,m4}', 1, 400, request_id => 'orc')),
    '{145,145,145,145}', 'the cap is a rule, and the refusal did not use up the id');
CALL change_rules('UPDATE settings SET max_group_size = 3');
SELECT is(ARRAY(SELECT replayed FROM award_kill('{m1,m2,m3,m4}', 1, 400, request_id => 'orc')),
    '{t,t,t,t}', 'a retry replays though the rules would now refuse it');

-- Modes

CALL change_rules('UPDATE modes SET unlocked_by = NULL');
SELECT recruit(1, 'n1', 'n2', 'n3') \gset
SELECT is(ARRAY(SELECT gold FROM award_kill('{n1,n2,n3}', 1, 300, 0, 20, mode => 'vampire')),
    '{2,2,2}', 'a third of 20 gold at 0.3 is 2: rounding twice would leave 1');
SELECT row_has(award_kill('{n1}', 1, 300, 0, 100, mode => 'goddess'), '{"xp": 300, "gold": 10}',
    'a mode scales the gold and not the XP');
SELECT is(ARRAY(SELECT (experience('n1', m)).xp || ' ' || balance('n1', 'gold', m)
        FROM unnest('{base,vampire,goddess}'::text[]) m),
    '{0 0,130 2,300 10}', 'each mode keeps its own XP and gold');

CALL change_rules($$UPDATE settings SET first_mode = 'vampire'$$);
SELECT recruit(1, 'vlad') \gset
SELECT is_refused($$award_kill('{n1,vlad}', 1, 200)$$, 'different_modes',
    'members in different modes are refused');
SELECT is(ARRAY(SELECT gold FROM award_kill('{n1,vlad}', 1, 200, 0, 20, mode => 'base')), '{10,10}',
    'unless the mode is given');
SELECT row_has(award_kill('{vlad}', 1, 0, 0, 20), '{"gold": 6}', 'no mode means the active one');
CALL change_rules($$UPDATE modes SET unlocked_by = 'base' WHERE key = 'vampire';
    UPDATE settings SET first_mode = 'base'$$);
SELECT is_refused($$award_kill('{vlad,n1}', 1, 200, mode => 'vampire')$$, 'mode_locked',
    'every member must have unlocked the mode');

-- A new curve

CALL change_rules('UPDATE levels SET total_xp = total_xp * 10');
SELECT row_has(award_kill('{gil}', 7, 1), '{"level": 7}', 'a steeper curve takes no level away');
CALL change_rules('UPDATE levels SET total_xp = (level - 1) * 1000');
SELECT row_has(award_kill('{gil}', 7, 0), '{"level": 21}',
    'a flatter curve gives its levels at the next kill');

-- A bonus for a monster of a higher level

SET client_min_messages = error; -- the import warns of the mixed forms
SELECT import_csv('level_penalties', convert_to('min_gap;max_gap;xp;gold
-30;-21;100;1
-20;-11;1.5;1
-10;-6;150%;1
-5;-1;1,250;1
0;4;1,000;1
5;5;0,900;1
6;6;90%;1', 'UTF8')), publish_rules('A bonus') \gset
SELECT is(ARRAY(SELECT xp_penalty(50 + gap, 50) FROM unnest('{-21,-11,-6,-1,0,5,6}'::int[]) gap),
    '{100,1.5,1.5,1.25,1,0.9,0.9}', 'a multiplier of XP may pass 1, and a lone mark starts decimals');
SELECT row_has(award_kill(recruit(1, 'ulla'), 10, 201, 11), '{"xp": 301, "job_xp": 16}',
    'the bonus is rounded down');
SELECT is_refused(format($$award_kill(recruit(1, 'vera'), 99, %s)$$, amounts), 'out_of_range',
    'a bonus that overflows is refused: ' || amounts)
FROM unnest('{"92233720368547759, 0", "0, 92233720368547759"}'::text[]) amounts;

SELECT is_empty('SELECT * FROM audit()', 'the journals account for all of it');
SELECT * FROM finish();
