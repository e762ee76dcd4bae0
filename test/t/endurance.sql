-- The game of endurance.pl, which sets :pairs, :teams and :start.
--
-- In a bout, each pair of one team plays the script below, all in one transaction.  The calls follow
-- from the bout's number alone, so playing it again only replays them.
SET game_rules.test_clock = :'start';
SELECT game_rules.init();

SET search_path = game_rules_draft;
INSERT INTO resources (key, name, then_spend, refill_amount, refill_seconds, refill_up_to) VALUES
    ('medal', 'Medal', NULL, NULL, NULL, NULL), ('scrip', 'Scrip', NULL, NULL, NULL, NULL),
    ('gems', 'Gems', 'paid_gems', NULL, NULL, NULL), ('paid_gems', 'Paid gems', NULL, NULL, NULL, NULL),
    ('vigour', 'Vigour', NULL, 1, 1, 10);
INSERT INTO loot_tables (key, name, kind)
VALUES ('tiers', 'Tiers', 'first'), ('drops', 'Drops', 'each'), ('dip', 'Dip', 'box');
INSERT INTO loot_entries (loot_table, position, resource, nested_table, chance, guaranteed_after, weight)
VALUES ('tiers', 1, NULL, 'dip', 0.1, 9, NULL), ('tiers', 2, 'rare_core', NULL, 1, NULL, NULL),
    ('drops', 1, 'uncommon_shard', NULL, 0.7, NULL, NULL), ('drops', 2, 'rare_core', NULL, 0.1, 20, NULL),
    ('dip', 1, 'legendary_spark', NULL, NULL, NULL, 1), ('dip', 2, 'gold', NULL, NULL, NULL, 9);
INSERT INTO enhancement_methods (level, method, chance, cost, on_failure)
VALUES (2, 'rash', 0.5, '{"gold": 5}', 'downgrade');
INSERT INTO custom_actions (key, cost, consumes, reward, loot_table, max_uses, period) VALUES
    ('pull', '{"gems": 10}', NULL, NULL, 'tiers', NULL, 'ever'),
    ('fuse', NULL, '2 x iron_longsword + warden_plate', '{"rare_core": 1}', NULL, NULL, 'ever'),
    ('daily', '{"vigour": 1}', NULL, '{"gems": 5}', NULL, 1000000, 'day');
INSERT INTO resources (key, name, lasts_seconds, renewal, counts, repeats_at) VALUES
    ('zeal', 'Zeal', 1, 'restart', NULL, NULL), ('toil', 'Toil', 864000, 'restart', 'action/smelt', 3),
    ('fame', 'Fame', 300, 'keep', NULL, NULL);
INSERT INTO milestones (track, level, amount, reward, automatic, may_gain)
VALUES ('toil', 1, 3, '{"rare_core": 1}', true, true), ('fame', 1, 1, '{"gold": 7}', false, false);
INSERT INTO queues (key, waiting, rush_cost, rush_seconds) VALUES ('furnace', 1, '{"gold": 1}', 3600);
INSERT INTO custom_actions (key, cost, reward, queue, seconds)
VALUES ('smelt', '{"gold": 9}', '{"zeal": 1}', 'furnace', 86400);
INSERT INTO cohorts (key, experiment, weight) VALUES ('heads', 'toss', 1), ('tails', 'toss', 1);
INSERT INTO modifiers (key, target, subject, factor, requires, cohorts) VALUES
    ('zeal', 'refill_amount', 'vigour', 2, '{"zeal": 1}', NULL), ('trial', 'xp', NULL, 2, NULL, 'heads'),
    ('sale', 'cost', 'offer/uncommon_shard', 0.9, NULL, 'tails'),
    ('luck', 'enhance_chance', NULL, 1.5, '{"fame": 1}', NULL);
INSERT INTO item_templates (key, name, slot, damage, lasts_seconds) VALUES ('loaner', 'Loaner', 'main_hand', 50, 300);
UPDATE settings SET market_fee = 0.05, bag_size = 20;

SET search_path = public, game_rules;
SELECT publish_rules('To endure'), create_character('bank');
SELECT create_character(id), grant_resources(id, '{"gold": 1000000000000,
    "uncommon_shard": 1000000000, "rare_core": 1000000000}')
FROM generate_series(0, :teams - 1) team, generate_series(0, 2 * :pairs - 1) member, concat(team, '.', member) id;

CREATE TABLE sizes AS SELECT :pairs AS pairs, :teams AS teams;

-- A stage is one batch, or one statement for each of its steps.  The stages are ten seconds apart.
-- <seq> is the entry of the step that "after" names, and <id> is new for each pair and bout.
CREATE TABLE script (
    step serial, stage integer, function name, arguments jsonb, entries integer, name text, after text);

INSERT INTO script (stage, function, arguments, entries, name, after) VALUES
    (1, 'transfer_resources', '{"to_character_id": "<other>", "resources": {"gold": 1}}', 2, NULL, NULL),
    (1, 'grant_resources', '{"resources": {"medal": 1, "vigour": 1, "fame": 1}}', 1, NULL, NULL),
    (1, 'grant_resources', '{"character_id": "<other>", "resources": {"scrip": 202}}', 1, NULL, NULL),
    (1, 'claim_milestones', '{"track": "fame"}', 1, NULL, NULL),
    (1, 'transact', '{"action": "store", "intent": {"pack": 1},
        "steps": [{"once": "<id>"}, {"grant": {"paid_gems": 40}}]}', 1, 'receipt', NULL),
    (1, 'perform_action', '{"action": "daily"}', 1, NULL, NULL),
    (1, 'perform_action', '{"action": "pull", "quantity": 2}', 1, NULL, NULL),
    (1, 'roll_loot', '{"loot_table": "dip"}', 1, 'dip', NULL),

    -- Of the debt of 15 that this leaves, the next gems pay 10.
    (2, 'claw_back', '{"seq": "<seq>", "reason": "A chargeback"}', 1, NULL, 'receipt'),
    (2, 'refund', '{"seq": "<seq>", "reason": "A ticket"}', 1, NULL, 'dip'),

    (3, 'grant_resources', '{"resources": {"gems": 10}}', 1, NULL, NULL),
    (3, 'award_kill', '{"character_ids": ["<hero>", "<other>"], "monster_level": 20, "xp": 10,
        "loot_table": "drops"}', 2, NULL, NULL),
    (3, 'buy', '{"offer": "uncommon_shard"}', 1, NULL, NULL),
    (3, 'sell', '{"offer": "uncommon_shard"}', 1, NULL, NULL),
    (3, 'spend_resources', '{"character_id": "<other>", "resources": {"gold": 3}}', 1, NULL, NULL),
    (3, 'adjust_stat', '{"character_id": "<other>", "stat": "wisdom", "delta": 1}', 1, NULL, NULL),
    (3, 'adjust_stat', '{"stat": "wisdom", "delta": -1}', 1, NULL, NULL),
    (3, 'grant_item', '{"template": "warden_plate", "item_id": "plate <id>"}', 1, NULL, NULL),
    (3, 'enhance_item', '{"item_id": "plate <id>"}', 1, NULL, NULL),
    (3, 'enhance_with', '{"item_id": "plate <id>", "method": "rash"}', 1, NULL, NULL),
    (3, 'reforge_item', '{"item_id": "plate <id>"}', 1, NULL, NULL),
    (3, 'transact', '{"action": "temper", "steps": [{"roll": {"name": "temper", "chance": 0.5,
        "then": [{"edit_item": {"item_id": "plate <id>", "add": {"armor": 1}}}], "else": [{"add_xp": 1}]}}]}',
        1, NULL, NULL),
    (3, 'grant_item', '{"template": "iron_longsword", "item_id": "sword <id>"}', 1, NULL, NULL),

    -- The market burns 6 of each price of 101.
    (3, 'send_parcel', '{"goods": {"items": ["plate <id>"]}, "price": {"scrip": 101}}', 1, 'listing', NULL),
    (3, 'start_auction', '{"goods": {"items": ["sword <id>"]}, "price": {"scrip": 50}, "expires_at": "<soon>"}',
        1, 'lot', NULL),
    (3, 'mail_gift', '{"gift": {"scrip": 2}}', 1, 'gift', NULL),
    (3, 'perform_action', '{"action": "smelt"}', 1, 'running', NULL),
    (3, 'perform_action', '{"action": "smelt"}', 1, 'waiting', NULL),

    (4, 'claim_parcel', '{"character_id": "<other>", "sender_id": "<hero>", "parcel_seq": "<seq>"}', 2, NULL, 'listing'),
    (4, 'place_bid', '{"character_id": "<other>", "sender_id": "<hero>", "parcel_seq": "<seq>",
        "price": {"scrip": 101}}', 2, NULL, 'lot'),
    (4, 'claim_parcel', '{"sender_id": null, "parcel_seq": "<seq>"}', 1, NULL, 'gift'),
    (4, 'cancel_job', '{"job_seq": "<seq>"}', 1, NULL, 'waiting'),
    (4, 'rush_job', '{"job_seq": "<seq>"}', 1, NULL, 'running'),
    (4, 'collect_jobs', '{}', 1, NULL, NULL),
    (4, 'send_parcel', '{"goods": {"scrip": 5}, "to_character_id": "<other>"}', 2, 'mail', NULL),
    (4, 'trade', '{"other_character_id": "<other>", "give": {"scrip": 1}, "take": {"gold": 1}}', 2, 'trade', NULL),

    (5, 'reverse_trade', '{"seq": "<seq>", "reason": "Stolen"}', 2, NULL, 'trade'),
    (5, 'forgive_debt', '{"resource": "paid_gems", "reason": "Goodwill"}', 1, NULL, NULL),
    (5, 'mail_campaign', '{"character_id": "<other>", "campaign": "Post <bout>", "gift": {"scrip": 1}}', 1, 'post', NULL),
    (5, 'repair_clock', '{}', 1, NULL, NULL),

    (6, 'settle_auction', '{"other_character_id": "<other>", "parcel_seq": "<seq>"}', 2, NULL, 'lot'),
    (6, 'grant_item', '{"character_id": "<other>", "template": "iron_longsword", "item_id": "spare <id>"}', 1, NULL, NULL),
    (6, 'perform_with', '{"character_id": "<other>", "action": "fuse",
        "item_ids": ["plate <id>", "sword <id>", "spare <id>"]}', 1, NULL, NULL),
    (6, 'decline_parcel', '{"character_id": "<other>", "sender_id": "<hero>", "parcel_seq": "<seq>"}', 2, NULL, 'mail'),
    (6, 'recall_parcel', '{"parcel_seq": "<seq>"}', 1, NULL, 'mail'),
    (6, 'recall_parcel', '{"character_id": "<other>", "parcel_seq": "<seq>"}', 1, NULL, 'post'),
    (6, 'grant_item', '{"template": "loaner", "item_id": "loaner <id>"}', 1, NULL, NULL),
    (6, 'equip_item', '{"item_id": "loaner <id>"}', 1, NULL, NULL),

    -- Only a batch makes this call, and must keep nothing of it.
    (6, 'transact', '{"action": "splurge", "steps": [{"grant": {"medal": 1}}, {"roll_loot": "tiers"},
        {"spend": {"paid_gems": 1000}}]}', 0, NULL, NULL),

    -- All teams meet here.
    (7, 'transfer_resources', '{"to_character_id": "bank", "resources": {"medal": 1}}', 2, NULL, NULL);

-- Each step's call as a batch takes it, and the query that passes a list of those to its function.
CREATE TABLE steps AS
SELECT s.*, call::text, e.level = 'backend' AS in_batch,
    coalesce((SELECT step FROM script WHERE name = s.after), 0) AS earlier,
    (SELECT format('SELECT jsonb_object_agg(a.request_id, r.seq) FROM jsonb_to_recordset($1) a (%s), %I(%s) r',
        string_agg(format('%I %s', name, type::regtype), ', '), function, string_agg(format('%I => a.%1$I', name), ', '))
        FROM unnest(p.proargnames[1:p.pronargs], p.proargtypes::oid[]) a (name, type) WHERE call ? name) AS query
FROM script s JOIN game_rules_data.exposed e ON e.name = function
JOIN pg_proc p ON p.proname = function AND p.pronamespace = 'game_rules'::regnamespace, LATERAL (
    SELECT jsonb_build_object('call', function, 'request_id', '<id>.' || step, 'character_id', '<hero>')
        - CASE WHEN arguments ? 'character_ids' THEN 'character_id' ELSE '' END || arguments) c (call);

CREATE FUNCTION set_clock(moment timestamptz) RETURNS text
RETURN set_config('game_rules.test_clock', moment::text, true);

-- The calls of these steps for all pairs, in order.  Partners change from bout to bout.
CREATE FUNCTION calls_of(bout integer, soon text, seqs jsonb, chosen integer[]) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT '[' || replace(replace(string_agg(
            replace(replace(replace(replace(call, '<id>', id), '<hero>', hero), '<other>', other),
                '<seq>', coalesce(seqs ->> (id || '.' || earlier), '')),
            ',' ORDER BY pair, step), '<bout>', bout::text), '<soon>', soon) || ']'
        FROM steps, (
            SELECT pair, bout || '.' || pair AS id,
                bout % teams || '.' || (2 * pair + bout / teams) % (2 * pairs) AS hero,
                bout % teams || '.' || (2 * pair + bout / teams + 1) % (2 * pairs) AS other
            FROM sizes, generate_series(0, pairs - 1) pair OFFSET 0) p
        WHERE step = ANY (chosen));
END
$$;

-- Returns the seq of each call by its request id.  A busy character makes the client start again.
CREATE FUNCTION through_batch(calls jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    seqs jsonb;
    refusal jsonb;
BEGIN
    SELECT jsonb_object_agg(calls -> call_number - 1 ->> 'request_id', result -> 'seq'),
        (array_agg(error ORDER BY call_number) FILTER (WHERE error ->> 'reason' <> 'cannot_pay'
            OR (error IS NOT NULL AND calls -> call_number - 1 ->> 'action' IS DISTINCT FROM 'splurge')))[1]
    INTO seqs, refusal FROM run_batch(calls);
    IF refusal IS NOT NULL THEN
        RAISE '%', refusal USING ERRCODE = refusal ->> 'sqlstate';
    END IF;
    RETURN seqs;
END
$$;

CREATE FUNCTION bout(bout integer, moment timestamptz, in_batches boolean) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    soon text := to_jsonb(moment + interval '55 seconds') #>> '{}';
    seqs jsonb := '{}';
    made jsonb;
    part record;
BEGIN
    FOR part IN
        SELECT stage, CASE WHEN NOT (in_batches AND in_batch) THEN query END AS query, array_agg(step) AS steps,
            bool_or(name IS NOT NULL) AS is_named
        FROM steps WHERE entries > 0 OR in_batches
        GROUP BY 1, 2, CASE WHEN NOT (in_batches AND in_batch) THEN step END ORDER BY min(step)
    LOOP
        PERFORM set_clock(moment + part.stage * interval '10 seconds');
        IF part.query IS NULL THEN
            made := through_batch(calls_of(bout, soon, seqs, part.steps));
        ELSE
            EXECUTE part.query INTO made USING calls_of(bout, soon, seqs, part.steps);
        END IF;
        IF part.is_named THEN
            seqs := seqs || made;
        END IF;
    END LOOP;
    PERFORM compensate('Amends ' || bout, moment, moment + interval '1 minute', 'buy', share => 0.5)
    WHERE bout % 10 = 0;
END
$$;

-- A chance and the pace of energy change, as of the latest entry.
CREATE FUNCTION retune(turn integer) RETURNS integer LANGUAGE sql AS $$
    SELECT set_clock(max(last_entry_at)) FROM game_rules_data.characters;
    UPDATE game_rules_draft.enhancement_methods SET chance = 0.3 + turn % 5 / 10.0;
    UPDATE game_rules_draft.resources SET refill_seconds = 1 + turn % 7 WHERE key = 'vigour';
    SELECT publish_rules('Turn ' || turn)
$$;

-- What upkeep has done.  It is counted here, since a kill can lose an answer.
CREATE TABLE chores (task text PRIMARY KEY, done bigint NOT NULL);

CREATE FUNCTION chore(moment timestamptz, place text, shares integer) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    batch upkeep_batch;
BEGIN
    PERFORM set_clock(moment);
    batch := upkeep(nullif(place, ''), 14, shares);
    ASSERT batch.discrepancies = '[]', batch.discrepancies;
    INSERT INTO chores VALUES (batch.task, batch.done)
    ON CONFLICT (task) DO UPDATE SET done = chores.done + excluded.done;
    RETURN batch.resume_at;
END
$$;

CREATE VIEW unexplained_supply AS
SELECT kind, key, sum(amount) FROM (
    SELECT kind, key, sources - sinks FROM flows_between('-infinity', 'infinity')
    UNION ALL SELECT 'resource', resource, -amount FROM resource_supply
    UNION ALL SELECT 'item', template, -items FROM items_by_level) s (kind, key, amount)
GROUP BY 1, 2 HAVING sum(amount) <> 0;
