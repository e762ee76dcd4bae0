-- Each member of a plan, each pick and each measure does what docs/simulating.md says.
\ir helpers.psql
\ir kitchen.psql
SELECT no_plan();

-- Day 1 is a Saturday, and the clocks go forward before it ends.
SET game_rules.test_clock = '2030-03-10 03:59 America/New_York';

-- One player's amounts, day by day.  NULL if the key has no rows.
CREATE FUNCTION series(plan text, wanted text, days integer DEFAULT 1) RETURNS bigint[]
RETURN (SELECT array_agg(amounts[1] ORDER BY day) FROM simulate_players(plan::jsonb, kitchen(), 1, days)
    WHERE rtrim(measure || ' ' || key) = wanted);

-- The ticks of each day, with these members in the plan and in its one call.
CREATE FUNCTION ticks(of_plan jsonb, of_call jsonb DEFAULT '{}', days integer DEFAULT 1) RETURNS bigint[]
RETURN series((of_plan || jsonb_build_object('play', jsonb_build_array(
    '{"call": "perform_action", "action": "tick"}' || of_call)))::text, 'sources tick', days);

-- All that is not zero of a measure, after one session of these calls.
CREATE FUNCTION outcome(start jsonb, play jsonb, wanted text) RETURNS jsonb
RETURN (SELECT coalesce(jsonb_object_agg(key, amounts[1]), '{}')
    FROM simulate_players(jsonb_build_object('start', start, 'play', play), kitchen(), 1, 1)
    WHERE measure = wanted AND amounts[1] <> 0);

CREATE FUNCTION giving(resources jsonb) RETURNS jsonb
RETURN jsonb_build_array(jsonb_build_object('call', 'grant_resources', 'resources', resources));

-- When
SELECT is(ticks(of_plan::jsonb, of_call::jsonb, cardinality(expected::bigint[])), expected::bigint[], description)
FROM (VALUES
    ('{}', '{}', '{1,1}', 'by default a call is made once a day'),
    ('{}', '{"action": "noon"}', '{0,1,0}', 'at noon in the game''s zone, from the game''s today'),
    ('{"starts_on": "2030-03-08"}', '{"action": "noon"}', '{0,0,1}', 'starts_on is the date of day 1'),
    ('{"sessions": ["3:00"]}', '{"action": "night"}', '{0,1,0}', 'a time before the day starts is on the next date'),
    ('{"sessions": ["20:00", "04:00", "03:59:59", "20:00"]}', '{}', '{3,3}', 'each session is played once'),
    ('{"days": "2-3, 5, 7-"}', '{}', '{0,1,1,0,1,0,1,1}', 'days lists days and ranges'),
    ('{"days": "sun - Tue, friday"}', '{}', '{0,1,1,1,0,0,1,0,1}', 'and weekdays, round the end of the week'),
    ('{"days": [2, "4-99999"]}', '{"days": "sat-mon"}', '{0,1,0,0,0,0,0,1}', 'a call has days of its own'),
    ('{"rounds": 2, "sessions": ["08:00", "20:00"]}', '{"times": 2, "per_day": 5}', '{5,5}', 'per_day spans rounds and sessions'),
    ('{"rounds": 3}', '{"times": 4}', '{12}', 'rounds and times multiply'),
    ('{"sessions": ["08:00", "09:00"]}', '{"times": 5, "pause": 1200}', '{8}', 'a session ends when the next begins'),
    ('{"starts_on": "2030-03-08", "sessions": ["04:00"]}', '{"times": 99, "pause": 3600}', '{24,23,24}',
        'or the next day, however long the day is'),
    ('{"sessions": ["11:59"]}', '{"action": ["noon", "sip", "tick"], "times": 2, "pause": 60}', '{2,2}',
        'a pause follows each success'),
    ('{"rounds": 9}', '{"requires_below": {"tick": 4}, "times": 3}', '{4,0}', 'requires_below holds for each time')
) v (of_plan, of_call, expected, description);

SELECT is(ticks('{"chance": 0}'), NULL, 'a key that was zero throughout has no rows');
SELECT is(series('{"days": [3], "start": [{"call": "perform_action", "action": "tick", "times": 2}]}', 'sources tick', 3),
    '{2,0,0}', 'start is made once, on day 1');
SELECT is(series('{"sessions": ["11:59"], "starts_on": "2030-03-10", "play": [{"call": "perform_action", "action": "tick", "pause": 60},
    {"call": "perform_action", "action": "noon"}]}', 'actions custom:noon'), '{1}', 'a pause moves the clock');
SELECT is(series('{"rounds": 100, "start": [{"call": "grant_resources", "resources": {"gold": 7}}],
    "play": [{"call": "perform_action", "action": "sip"}]}', 'refusals cannot_pay'), '{1}',
    'a round in which nothing succeeds is the last');
SELECT is(outcome(giving('{"gold": 99}'), '[{"call": "perform_action", "action": "sip", "times": 9, "requires": {"gold": 94}},
    {"call": "perform_action", "action": "tick", "requires": {"level": 2, "level/fame": 1}},
    {"call": "buy", "offer": "gem", "requires": {"level": 3}}]', 'actions'),
    '{"grant_resources": 1, "custom:sip": 3, "custom:tick": 1}', 'requires takes what an action''s does');

SELECT is_binomial((SELECT sum(amount)::bigint FROM unnest(ticks(of_plan, of_call, 1000)) amount), 2000, 0.3, description)
FROM (VALUES ('{"chance": 0.3, "sessions": ["08:00", "20:00"]}'::jsonb, '{}'::jsonb, 'a session is played by chance'),
    ('{}', '{"chance": 0.3, "times": 2}', 'and each time of a call')) v (of_plan, of_call, description);
SELECT set_eq($$SELECT unnest(ticks('{"chance": 0.5}', '{"chance": 0.5, "times": 2}', 100))$$, ARRAY[0, 1, 2]::bigint[],
    'the two are drawn apart');

-- Picks of items.  From the oldest, with their damage: c 20, a 12 (worn), d 0, b 15 (worn), e 30.
CREATE FUNCTION gear() RETURNS jsonb RETURN '[
    {"call": "grant_item", "item_id": "c", "template": "pan", "enhancement_level": 2},
    {"call": "grant_item", "item_id": "a", "template": "pot"},
    {"call": "grant_item", "item_id": "d", "template": "hat", "enhancement_level": 1},
    {"call": "grant_item", "item_id": "b", "template": "pan", "enhancement_level": 1, "rarity": "fine"},
    {"call": "grant_item", "item_id": "e", "template": "pot", "enhancement_level": 3},
    {"call": "equip_item", "item_id": "a", "slot": "left"}, {"call": "equip_item", "item_id": "b", "slot": "right"}]'::jsonb;

SELECT is((
    SELECT coalesce(string_agg(repeat(id, coalesce((levels ->> id)::integer, 0) - level), '' ORDER BY id), '')
    FROM outcome(gear(), jsonb_build_array('{"call": "enhance_item"}' || call::jsonb), 'item_level') levels,
        (VALUES ('a', 0), ('b', 1), ('c', 2), ('d', 1), ('e', 3)) before (id, level)), enhanced, call || ' enhances ' || enhanced)
FROM (VALUES
    ('{"item_id": {}}', 'c'),
    ('{"item_id": {"highest": "position"}}', 'e'),
    ('{"item_id": {"template": "pot"}}', 'a'),
    ('{"item_id": {"rarity": "fine", "every": true}}', 'abe'),
    ('{"item_id": {"slot": "head", "every": true}}', 'd'),
    ('{"item_id": {"slot": "hand", "worn": false, "every": true}}', 'ce'),
    ('{"item_id": {"below_level": 2, "every": true}}', 'abd'),
    ('{"item_id": {"worn": true, "every": true}, "times": 2}', 'aabb'),
    ('{"item_id": {"worn": true, "lowest": "level"}, "times": 3}', 'aab'),
    ('{"item_id": {"highest": "level"}, "times": 2}', 'ce'),
    ('{"item_id": {"highest": "damage", "worn": true}}', 'b'),
    ('{"item_id": {"lowest": "damage"}}', 'd'),
    ('{"item_id": {"template": "hat", "worn": true}}', ''),
    ('{"item_id": ["e", "b", "a"], "times": 2}', 'be')
) v (call, enhanced);

SELECT is(outcome(gear() || '[{"call": "grant_item", "template": "pan", "times": 2}]',
    '[{"call": "perform_with", "action": "melt", "item_ids": {"lowest": "level"}, "times": 2}]', 'item_level'),
    '{"b": 1, "c": 2, "d": 1, "worn/right": 1}', 'item_ids takes the first free items that the action needs');

-- Picks of the rest
SELECT is(outcome(giving(jsonb_build_object('gold', gold)), jsonb_build_array(call::jsonb), 'actions')
        - '{grant_resources, buy}'::text[], expected::jsonb, format('%s with %s gold', call, gold))
FROM (VALUES
    (99, '{"call": "buy", "offer": {}}', '{"buy/pot": 1}'),
    (99, '{"call": "buy", "offer": {"highest": "position"}}', '{"buy/hat": 1}'),
    (99, '{"call": "buy", "offer": {"lowest": "cost"}}', '{"buy/gem": 1}'),
    (55, '{"call": "buy", "offer": {"highest": "cost"}, "times": 9}', '{"buy/pot": 1, "buy/hat": 1}'),
    (99, '{"call": "buy", "offer": {"among": ["hat", "pot"], "highest": "cost"}}', '{"buy/pot": 1}'),
    (55, '{"call": "buy", "offer": {"every": true}}', '{"buy/pot": 1, "buy/gem": 1}'),
    (35, '{"call": "buy", "offer": ["hat", "gem"], "times": 9}', '{"buy/hat": 1, "buy/gem": 1}'),
    (99, '{"call": "perform_action", "action": {"category": "cooking", "lowest": "cost"}}', '{"custom:roast": 1}'),
    (99, '{"call": "perform_action", "action": {"category": "cooking", "lowest": "seconds"}}', '{"custom:fry": 1}')
) v (gold, call, expected);

SELECT is(outcome(giving('{"gem": 2}'), '[{"call": "sell", "offer": {}, "times": 9}]', 'balance'), '{"gold": 8}',
    'a sale picks among what the shop buys');
SELECT is(outcome(giving('{"fame": 2, "skill": 1}'), jsonb_build_array(jsonb_build_object(
        'call', 'claim_milestones', 'track', pick::jsonb)), 'balance') -> 'gem', to_jsonb(gems), 'the track ' || pick)
FROM (VALUES ('{"every": true}', 101), ('["skill", "fame"]', 100), ('{"among": ["fame"], "every": true}', 1)) v (pick, gems);

SELECT is(outcome(giving('{"gold": 4}'), '[{"call": "perform_action", "action": "fry"},
        {"call": "perform_action", "action": "roast"}]' || jsonb_build_object('call', 'cancel_job', 'job_seq', pick::jsonb),
        'balance') -> 'gold', to_jsonb(gold), 'the job ' || pick)
FROM (VALUES ('{}', 3), ('{"highest": "position"}', 1), ('{"every": true}', 4)) v (pick, gold);
SELECT is(outcome(giving('{"gold": 4}'), '[{"call": "perform_action", "action": "roast"},
    {"call": "perform_action", "action": "tick", "times": 900}, {"call": "cancel_job", "job_seq": {}},
    {"call": "perform_action", "action": "roast", "times": 9}]', 'actions') -> 'custom:roast', '5',
    'a job can be cancelled however much has happened since');

SELECT is(series('{"play": [{"call": "claim_parcel", "parcel_seq": {"highest": "position"}, "days": 1},
        {"call": "recall_parcel", "parcel_seq": {"every": true}, "days": 2}],
    "start": [{"call": "mail_gift", "gift": {"gem": 1}, "expires_at": "2030-03-10T00:00Z"},
        {"call": "mail_gift", "gift": {"gem": 20}}, {"call": "mail_gift", "gift": {"gem": 300}}]}', 'sinks gem/recall_parcel', 2),
    '{0,20}', 'a pick of parcels leaves out the gifts that have lapsed');
SELECT is(outcome('[]', '[{"call": "mail_gift", "gift": {"gem": 1}, "times": 1001}]', 'actions'), '{"mail_gift": 1000}',
    'a player has at most 1,000 parcels');

SELECT is(outcome('[{"call": "adjust_stat", "stat": "wit", "delta": 1}]', jsonb_build_array(
        jsonb_build_object('call', 'perform_action', 'action', 'tick', 'times', later),
        '{"call": "undo_stat_change", "seq": {}}'::jsonb), 'actions') ? 'undo_stat_change', undone, description)
FROM (VALUES (199, true, 'a change within the last 200 entries can be undone'), (400, false, 'and an old one is forgotten'))
    v (later, undone, description);

-- Measures
SELECT is(series('{"start": [{"call": "grant_resources", "resources": {"gold": 25}},
        {"call": "grant_item", "template": "hat", "item_id": "toque"}, {"call": "grant_item", "template": "hat"}],
    "play": [{"call": "perform_action", "action": "sip", "times": 3}, {"call": "buy", "offer": "gem", "days": 1},
        {"call": "enhance_item", "item_id": "toque"}, {"call": "equip_item", "item_id": "toque", "days": 2},
        {"call": "perform_action", "action": "feast"}, {"call": "destroy_item", "item_id": "toque", "days": 3},
        {"call": "switch_mode", "to_mode": "hard", "days": 4}],
    "goals": [{"name": "+2", "measure": "item_level", "key": "toque", "at_least": 2},
        {"name": "worn", "measure": "item_level", "key": "worn/head", "at_least": 1},
        {"name": "rich", "measure": "balance", "key": "gold", "at_least": 10},
        {"name": "famous", "measure": "track_level", "key": "fame", "at_least": 2},
        {"name": "grown", "measure": "level", "at_least": 2},
        {"name": "sated", "measure": "actions", "key": "custom:sip", "at_least": 7},
        {"name": "spent", "measure": "sinks", "key": "gold/custom:sip", "at_least": 12},
        {"name": "known", "measure": "sources", "key": "fame", "at_least": 4},
        {"name": "poor", "measure": "short_of", "key": "gem", "at_least": 4}]}', wanted, 4), expected::bigint[], wanted)
FROM (VALUES
    ('balance gold', '{9,3,1,0}'), ('items hat', '{2,2,1,0}'), ('level', '{2,2,2,1}'), ('track_level fame', '{1,2,2,0}'),
    ('item_level toque', '{1,2,0,0}'), ('item_level worn/head', '{0,2,0,0}'),
    ('sources gold', '{25,0,0,0}'), ('sources fame/custom:sip', '{3,3,1,0}'),
    ('sinks gold', '{16,6,2,0}'), ('sinks gold/buy', '{10,0,0,0}'),
    ('actions buy', '{1,0,0,0}'), ('actions buy/gem', '{1,0,0,0}'), ('actions custom:sip', '{3,3,1,0}'),
    ('refusals cannot_pay', '{1,1,2,2}'), ('refusals no_such_item', '{0,0,0,1}'),
    ('short_of gold', '{0,1,2,2}'), ('short_of gem', '{1,1,1,1}'),
    ('goal +2', '{0,1,1,1}'), ('goal worn', '{0,1,1,1}'), ('goal rich', '{0,0,0,0}'), ('goal famous', '{0,1,1,1}'),
    ('goal grown', '{1,1,1,1}'), ('goal sated', '{0,0,1,1}'), ('goal spent', '{0,1,1,1}'), ('goal known', '{0,1,1,1}'),
    ('goal poor', '{0,0,0,1}')
) v (wanted, expected);

SELECT is(outcome('[]', '[{"call": "perform_action", "action": ["noon", "sip", "feast"]}]', 'short_of'), '{"gold": 1}',
    'a pick that fails counts one refusal, for what its first open candidate lacks');
SELECT is((SELECT amounts FROM simulate_players('{"play": [{"call": "perform_action", "action": "tick"}],
        "goals": [{"name": "two", "measure": "sources", "key": "tick", "at_least": 2}]}', kitchen(), 3, 1) WHERE measure = 'goal'),
    '{0,0,0}', 'each player starts its goals afresh');

SELECT * FROM finish();
