-- A plan with a fault is refused before it starts, with the place.  So is one that is past a limit.
\ir helpers.psql
\ir kitchen.psql
SELECT no_plan();

CREATE FUNCTION simulating(plan jsonb, players integer DEFAULT 1, days integer DEFAULT 1) RETURNS text
RETURN format('SELECT FROM simulate_players(%L, kitchen(), %s, %s)', plan, players, days);

-- The reason, the place and whether the message has these words.
CREATE FUNCTION fault_of(plan jsonb, words text) RETURNS text[] RETURN ARRAY[reason_of(simulating(plan)),
    substring(error_of(simulating(plan)) FROM '^.....: (\w+\[\d+\]): '), (strpos(error_of(simulating(plan)), words) > 0)::text];

-- No player ever reaches these calls.
SELECT is(fault_of(jsonb_build_object('chance', 0, 'play', jsonb_build_array(
        '{"call": "grant_item", "template": "pan", "item_id": "mine"}'::jsonb, call::jsonb)), words),
    ARRAY[reason, 'play[2]', 'true'], call)
FROM (VALUES
    ('"buy"', 'invalid_argument', 'JSON object'),
    ('{}', 'invalid_argument', '"call"'),
    ('{"call": "nope"}', 'no_such_action', 'nope'),
    ('{"call": "balance"}', 'no_such_action', 'balance'),
    ('{"call": "refund", "seq": 1}', 'no_such_action', 'refund'),
    ('{"call": "transfer_item", "item_id": "mine"}', 'invalid_argument', 'two characters'),
    ('{"call": "place_bid", "parcel_seq": 1, "price": {"gold": 1}}', 'invalid_argument', 'two characters'),
    ('{"call": "settle_auction", "parcel_seq": 1}', 'invalid_argument', 'two characters'),
    ('{"call": "claim_parcel", "parcel_seq": 1, "sender_id": "bram"}', 'invalid_argument', 'sender_id'),
    ('{"call": "collect_jobs", "character_id": "aria"}', 'invalid_argument', 'character_id'),
    ('{"call": "collect_jobs", "request_id": "a"}', 'invalid_argument', 'request_id'),
    ('{"call": "collect_jobs", "nope": 1}', 'invalid_argument', 'nope'),
    ('{"call": "buy"}', 'missing_argument', 'offer'),
    ('{"call": "buy", "offer": null}', 'missing_argument', 'offer'),
    ('{"call": "buy", "offer": "gem", "quantity": "many"}', 'invalid_argument', 'quantity'),
    ('{"call": "collect_jobs", "times": 0}', 'invalid_argument', 'times'),
    ('{"call": "collect_jobs", "times": 100001}', 'invalid_argument', '100000'),
    ('{"call": "melt"}', 'no_such_action', 'own actions'),
    ('{"call": "collect_jobs", "pause": -1}', 'invalid_argument', 'pause'),
    ('{"call": "collect_jobs", "chance": 20}', 'invalid_argument', 'chance'),
    ('{"call": "collect_jobs", "days": "3-2"}', 'invalid_argument', 'days'),
    ('{"call": "enhance_item", "item_id": "nope"}', 'no_such_item', 'nope'),
    ('{"call": "enhance_item", "item_id": ["mine", "nope"]}', 'no_such_item', 'nope'),
    ('{"call": "perform_with", "action": "melt", "item_ids": ["mine", "nope"]}', 'no_such_item', 'nope'),
    ('{"call": "send_parcel", "goods": {"items": ["nope"]}, "price": {"gold": 1}}', 'no_such_item', 'nope'),
    ('{"call": "transact", "action": "a", "steps": [{"roll": {"name": "r", "chance": 0, "then": [{"destroy_item": "nope"}]}}]}',
        'no_such_item', 'nope'),
    ('{"call": "buy", "offer": []}', 'invalid_argument', 'at least one'),
    ('{"call": "buy", "offer": {"worn": true}}', 'invalid_argument', 'worn'),
    ('{"call": "buy", "offer": {"lowest": "level"}}', 'invalid_argument', 'lowest'),
    ('{"call": "buy", "offer": {"lowest": "cost", "highest": "cost"}}', 'invalid_argument', 'highest'),
    ('{"call": "sell_item", "item_id": {"highest": "nope"}}', 'invalid_argument', 'highest'),
    ('{"call": "cancel_job", "job_seq": {"lowest": "seconds"}}', 'invalid_argument', 'position'),
    ('{"call": "perform_action", "action": {}, "item_id": {}}', 'invalid_argument', 'one pick'),
    ('{"call": "roll_loot", "loot_table": {}}', 'invalid_argument', 'loot_table')
) v (call, reason, words);

SELECT is(fault_of(jsonb_build_object('chance', 0, 'play', jsonb_build_array(call::jsonb)), '"nope"'),
    '{no_such_key, play[1], true}', call)
FROM unnest(ARRAY[
    '{"call": "buy", "offer": "nope"}',
    '{"call": "buy", "offer": ["gem", "nope"]}',
    '{"call": "buy", "offer": {"among": ["nope"]}}',
    '{"call": "buy", "offer": "gem", "mode": "nope"}',
    '{"call": "buy", "offer": "gem", "requires": {"nope": 1}}',
    '{"call": "buy", "offer": "gem", "requires_below": {"nope": 1}}',
    '{"call": "buy", "offer": "gem", "expected_cost": {"nope": 1}}',
    '{"call": "buy", "offer": "gem", "expected_modifiers": ["nope"]}',
    '{"call": "perform_action", "action": {"category": "nope"}}',
    '{"call": "sell_item", "item_id": {"template": "nope"}}',
    '{"call": "sell_item", "item_id": {"rarity": "nope"}}',
    '{"call": "sell_item", "item_id": {"slot": "nope"}}',
    '{"call": "claim_milestones", "track": ["nope"]}',
    '{"call": "grant_resources", "resources": {"nope": 1}}',
    '{"call": "roll_loot", "loot_table": "jar", "cost": {"nope": 1}}',
    '{"call": "enhance_until", "item_id": {}, "target_level": 1, "budget": {"nope": 1}}',
    '{"call": "grant_item", "template": "pan", "bonus_properties": [{"property": "nope", "value": 1}]}',
    '{"call": "mail_gift", "gift": {"items": [{"template": "nope"}]}}',
    '{"call": "send_parcel", "goods": {"nope": 1}, "price": {"gold": 1}}',
    '{"call": "send_parcel", "goods": {"gem": 1}, "price": {"nope": 1}}',
    '{"call": "transact", "action": "a", "steps": [{"roll_loot": "nope"}]}']) call;

-- Any argument of text is a key of the rules, unless it is listed here.
SELECT is_empty($$
    SELECT proname, a.name FROM pg_proc p JOIN game_rules_data.exposed e ON e.name = proname,
        unnest(proargnames[:pronargs], proargtypes::oid[]) a (name, type),
        LATERAL (
            SELECT jsonb_object_agg(b.name, CASE b.type::regtype::text WHEN 'text' THEN coalesce(known -> b.name, '"nope"')
                WHEN 'jsonb' THEN '{"gold": 1}' ELSE '1' END)
            FROM unnest(proargnames[:pronargs - pronargdefaults], proargtypes::oid[]) b (name, type),
                (VALUES ('{"item_id": {}, "template": "pan", "action": "tick", "loot_table": "jar", "stat": "wit",
                    "offer": "gem", "to_mode": "main"}'::jsonb)) k (known)
            WHERE b.name !~ '^character_id|^sender_id') required (arguments)
    WHERE pronamespace = 'game_rules'::regnamespace AND level = 'backend' AND 'request_id' = ANY (proargnames)
        AND a.type = 'text'::regtype AND a.name !~ '_id$|^reason$|^note$'
        AND proname !~ '^(trade|transfer_|transact|place_bid|settle_auction|start_auction|set_store|perform_with)'
        AND reason_of(simulating(jsonb_build_object('chance', 0, 'play', jsonb_build_array(
            coalesce(arguments, '{}') || jsonb_build_object('call', proname, a.name, 'nope'))))) IS DISTINCT FROM 'no_such_key'$$,
    'each key that an action takes is checked');

SELECT alike(hint_of(format('simulate_players(%L, kitchen())', '{"play": [{"call": "buy", "offer": "nope"}]}')),
    '%rules that are simulated%', 'the hint does not say that the key has to be published');

SELECT is(fault_of(jsonb_build_object('goals', jsonb_build_array('{"name": "first", "measure": "level", "at_least": 1}'::jsonb,
        '{"name": "second", "at_least": 1}' || goal::jsonb)), words), ARRAY[reason, 'goals[2]', 'true'], goal)
FROM (VALUES
    ('{"measure": "nope", "key": "gold"}', 'invalid_argument', 'measure'),
    ('{"measure": "nope"}', 'invalid_argument', '"measure"'),
    ('{"measure": "refusals", "key": "cannot_pay"}', 'invalid_argument', 'measure'),
    ('{"measure": "balance"}', 'invalid_argument', 'key'),
    ('{"measure": "level", "key": "gold"}', 'invalid_argument', 'key'),
    ('{"measure": "level", "name": "first"}', 'invalid_argument', 'differ'),
    ('{"measure": "level", "at_least": 0}', 'invalid_argument', 'at_least'),
    ('{"measure": "level", "at_most": 1}', 'invalid_argument', 'at_most'),
    ('{"measure": "balance", "key": "nope"}', 'no_such_key', 'nope'),
    ('{"measure": "items", "key": "nope"}', 'no_such_key', 'nope'),
    ('{"measure": "track_level", "key": "gold"}', 'no_such_key', 'gold'),
    ('{"measure": "item_level", "key": "nope"}', 'no_such_item', 'nope'),
    ('{"measure": "item_level", "key": "worn/hand"}', 'no_such_key', 'hand'),
    ('{"measure": "sinks", "key": "gold/nope"}', 'no_such_action', 'nope'),
    ('{"measure": "actions", "key": "tick"}', 'no_such_action', 'tick'),
    ('{"measure": "actions", "key": "buy/nope"}', 'no_such_key', 'nope')
) v (goal, reason, words);

SELECT is(fault_of(plan::jsonb, words), '{invalid_argument, NULL, true}', plan)
FROM (VALUES
    ('[]', 'JSON object'), ('{"plays": []}', 'plays'), ('{"play": {}}', 'array'), ('{"rounds": 100001}', 'rounds'),
    ('{"starts_on": "2030-02-30"}', 'starts_on'), ('{"starts_on": "9999-01-01"}', 'starts_on'),
    ('{"sessions": []}', 'sessions'), ('{"sessions": ["24:00"]}', 'sessions'), ('{"sessions": ["08:00+01"]}', 'sessions'),
    ('{"sessions": [8]}', 'sessions'), ('{"days": 0}', 'days'), ('{"days": 30}', 'how many'), ('{"days": "30"}', 'how many'),
    ('{"days": []}', 'days'), ('{"days": "1,"}', 'days'),
    ('{"days": "mo"}', 'days'), ('{"days": "mon-3"}', 'days'), ('{"days": 1.5}', 'days')
) v (plan, words);

-- These come to light only in play.
SELECT is(fault_of('{"start": [{"call": "perform_action", "action": "sip"}]}', 'gold'), '{cannot_pay, start[1], true}',
    'a refusal in start stops the simulation');
SELECT is(fault_of('{"play": [{"call": "adjust_stat", "stat": "wit", "delta": 0}]}', 'delta'), '{nothing_to_do, play[1], true}',
    'and so does a call that no player could make');

SELECT is(reason_of(simulating('{}', players, days)), reason, format('%s players for %s days', players, days))
FROM (VALUES (10001, 1, 'limit_exceeded'), (1, 3661, 'limit_exceeded'), (10000, 3660, 'limit_exceeded'),
    (10000, 1, NULL), (1, 3660, NULL), (0, 1, 'invalid_argument'), (1, 0, 'invalid_argument')) v (players, days, reason);
SELECT each_row(is(reason_of(simulating(jsonb_build_object(list, array_fill(entry::jsonb, ARRAY[size])))),
    CASE WHEN size > 1000 THEN 'limit_exceeded' END, format('%s entries in %s', size, list)))
FROM (VALUES ('play', '{"call": "collect_jobs"}'), ('sessions', '"08:00"'), ('days', '1')) v (list, entry),
    generate_series(1000, 1001) size;

SELECT * FROM finish();
