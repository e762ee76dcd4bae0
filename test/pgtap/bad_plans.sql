-- Seeded damage to a plan: it is played, or refused with an error of the catalogue.
\ir helpers.psql
\ir kitchen.psql
SELECT no_plan();
SELECT FROM setseed(0.3);
SET game_rules.test_clock = '2030-03-09';

CREATE TABLE calls AS SELECT jsonb_array_elements('[
    {"call": "buy", "offer": {"among": ["hat", "gem"], "highest": "cost", "every": true}, "quantity": 2},
    {"call": "buy", "offer": "gem", "expected_cost": {"gold": 10}, "expected_modifiers": [], "expected_last_seq": 6},
    {"call": "sell", "offer": {"lowest": "cost"}, "mode": "main", "reason": "Why not"},
    {"call": "perform_action", "action": {"category": "cooking", "lowest": "seconds"}, "times": 3, "pause": 700},
    {"call": "perform_action", "action": ["noon", "sip"], "days": [1, "sun-mon"], "chance": 0.5},
    {"call": "perform_with", "action": "melt", "item_ids": {"worn": false, "highest": "level"}},
    {"call": "collect_jobs", "queue": "oven", "requires": {"gold": 1, "stats": {"wit": 0}, "level/fame": 0}},
    {"call": "cancel_job", "job_seq": {"every": true}, "requires_below": {"level": 3, "worn/pan": 1}},
    {"call": "rush_job", "job_seq": {"highest": "position"}, "seconds": 5},
    {"call": "equip_item", "item_id": {"slot": "left", "rarity": "plain", "template": "pan"}, "slot": "right"},
    {"call": "enhance_until", "item_id": {"below_level": 2, "lowest": "damage"}, "target_level": 3, "budget": {"gold": 1}},
    {"call": "sell_item", "item_id": ["mine"]},
    {"call": "claim_milestones", "track": {"among": ["fame"], "every": true}},
    {"call": "award_kill", "monster_level": 1, "xp": 20, "gold_chance": 0.5, "loot_table": "jar"},
    {"call": "undo_stat_change", "seq": {}},
    {"call": "undo_stat_change", "seq": 1},
    {"call": "mail_gift", "gift": {"gem": 1, "items": [{"template": "hat"}]}, "expires_at": "2030-03-11T00:00Z"},
    {"call": "start_auction", "goods": {"items": ["mine"]}, "price": {"gem": 1}, "expires_at": "2030-03-11T00:00Z"},
    {"call": "claim_parcel", "parcel_seq": {}},
    {"call": "decline_parcel", "parcel_seq": {"every": true}},
    {"call": "recall_parcel", "parcel_seq": 7},
    {"call": "switch_mode", "to_mode": "hard"},
    {"call": "start_adventuring"},
    {"call": "hire", "adventurer": {"lowest": "cost"}},
    {"call": "transact", "action": "wager", "steps": [{"once": "a"}, {"speed_up": {"job_seq": 5, "seconds": 9}},
        {"roll": {"name": "coin", "chance": 0.5, "then": [{"destroy_item": "mine"}]}}]}]') AS call;

CREATE FUNCTION some_plan() RETURNS jsonb RETURN '{
    "name": "Cook", "starts_on": "2030-03-09", "sessions": ["08:00", "03:00"], "days": "1-2, tue", "chance": 0.9, "rounds": 2,
    "start": [{"call": "grant_resources", "resources": {"gold": 99, "gem": 9, "fame": 3}},
        {"call": "grant_item", "template": "pan", "item_id": "mine"}, {"call": "grant_item", "template": "pot", "times": 2},
        {"call": "perform_action", "action": "roast"}, {"call": "adjust_stat", "stat": "wit", "delta": 1}],
    "goals": [{"name": "a", "measure": "sinks", "key": "gold/buy", "at_least": 5},
        {"name": "b", "measure": "item_level", "key": "worn/left", "at_least": 1}]}'::jsonb
    || jsonb_build_object('play', ARRAY(SELECT call FROM calls ORDER BY random() LIMIT 6));

CREATE FUNCTION one_of(choices jsonb) RETURNS jsonb RETURN choices -> floor(random() * jsonb_array_length(choices))::integer;

CREATE TABLE junk AS SELECT jsonb_path_query_array(jsonb_agg(call), 'strict $[*].**') AS parts,
    jsonb_path_query_array(jsonb_agg(call), 'strict $.** ? (@.type() == "object").keyvalue().key') AS names,
    '[null, true, "", "/", "worn/", "gold/", "-", "1-", "%s%n", "0001-01-01", "1999-12-31", "2000-01-01", "9000-01-01", "23:59:60",
        [], [[]], [null], {}, {"every": true}, -1, 0, 1, 0.5, 2147483648, 9223372036854775807, 1e1000]'
    || jsonb_build_array(repeat('é', 200)) AS extremes
FROM calls;

-- Somewhere inside the value, replace a part, drop a member or add one.
CREATE FUNCTION damaged(value jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    other jsonb := (SELECT one_of(CASE WHEN random() < 0.5 THEN parts ELSE extremes END) FROM junk);
    key text;
BEGIN
    IF jsonb_typeof(value) NOT IN ('object', 'array') OR value IN ('{}', '[]') OR random() < 0.05 THEN
        RETURN other;
    ELSIF jsonb_typeof(value) = 'array' THEN
        key := floor(random() * jsonb_array_length(value));
    ELSIF random() < 0.15 THEN
        RETURN value || jsonb_build_object((SELECT one_of(names) #>> '{}' FROM junk), other);
    ELSE
        key := CASE WHEN value ? 'play' AND random() < 0.6 THEN 'play'
            ELSE one_of(jsonb_path_query_array(value, '$.keyvalue().key')) #>> '{}' END;
    END IF;
    RETURN CASE WHEN random() < 0.1 THEN value #- ARRAY[key] ELSE jsonb_set(value, ARRAY[key], damaged(value #> ARRAY[key])) END;
END
$$;

CREATE TABLE tries AS
SELECT plan, error_of(format('SELECT FROM simulate_players(%L, kitchen(), 2, 3)', plan)) AS error
FROM (SELECT damaged(some_plan()) FROM generate_series(1, 1500)) p (plan);

SELECT is_empty($$SELECT * FROM tries WHERE error IS NOT NULL
    AND left(error, 5) NOT IN (SELECT sqlstate FROM error_codes WHERE NOT retryable)$$,
    'each plan is played or refused');
SELECT cmp_ok(count(*), '>', 200::bigint, 'many are played') FROM tries WHERE error IS NULL;
SELECT cmp_ok(count(*), '>', 300::bigint, 'and many are refused with a place') FROM tries WHERE error ~ '^.....: play\[\d\]: ';

SELECT * FROM finish();
