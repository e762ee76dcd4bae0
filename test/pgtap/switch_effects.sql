-- A switch stops its effect through every function, and nothing else.
\ir adventure.psql

CALL change_rules($$
    INSERT INTO custom_actions (key, cost, consumes, reward, reward_items, loot_table, xp, stats) VALUES
        ('pay', '{"gold": 1}', NULL, NULL, NULL, NULL, 0, NULL),
        ('salvage', NULL, 'rarity/common', NULL, NULL, NULL, 0, NULL),
        ('gift', NULL, NULL, '{"gold": 1}', NULL, NULL, 0, NULL),
        ('kit', NULL, NULL, NULL, '{"sword": 1}', NULL, 0, NULL),
        ('chest', NULL, NULL, NULL, NULL, 'herbs', 0, NULL),
        ('study', NULL, NULL, NULL, NULL, NULL, 5, NULL),
        ('train', NULL, NULL, NULL, NULL, NULL, 0, '{"strength": 1}');
    UPDATE custom_actions SET max_uses = 1$$);
CALL enlist('aria');
CALL enlist('bram');
SELECT FROM grant_resources('aria', '{"uncommon_shard": 99, "herb": 2}');
SELECT grant_item('aria', 'sword', 'sword'), grant_item('bram', 'lamp', 'lamp'),
    grant_item('bram', 'lamp', 'ware'), start_exploration('aria', 'pond');
CALL advance('1 hour');

SELECT parcel_seq AS coins FROM send_parcel('bram', '{"gold": 1}', 'aria') \gset
SELECT parcel_seq AS lamp FROM send_parcel('bram', '{"items": ["lamp"]}', 'aria') \gset
SELECT parcel_seq AS ware FROM send_parcel('bram', '{"items": ["ware"]}', price => '{"gold": 1}') \gset
SELECT parcel_seq AS lot FROM start_auction('bram', '{"gold": 1}', '{"herb": 1}', '2030-01-02') \gset
SELECT parcel_seq AS gift FROM mail_gift('aria', '{"gold": 1}') \gset
SELECT seq AS adjusted FROM adjust_stat('aria', 'strength', 1) \gset

CREATE TABLE calls (call text, switches text[]);
INSERT INTO calls VALUES
    ($$trade('aria', 'bram', '{}', '{"gold": 1}')$$, '{trade, transfer_resources}'),
    ($$trade('aria', 'bram', '{"items": ["sword"]}', '{}')$$, '{trade, transfer_item}'),
    ($$transfer_resources('aria', 'bram', '{"gold": 1}')$$, '{transfer_resources}'),
    ($$transfer_item('aria', 'bram', 'sword')$$, '{transfer_item}'),
    ($$send_parcel('aria', '{"gold": 1}', 'bram')$$, '{send_parcel, transfer_resources}'),
    ($$send_parcel('aria', '{"items": ["sword"]}', 'bram')$$, '{send_parcel, transfer_item}'),
    ($$send_parcel('aria', '{"items": ["sword"]}', price => '{"gold": 1}')$$,
        '{send_parcel, trade, transfer_item, transfer_resources}'),
    (format($$claim_parcel('aria', 'bram', %s)$$, :coins), '{claim_parcel, transfer_resources}'),
    (format($$claim_parcel('aria', 'bram', %s)$$, :lamp), '{claim_parcel, transfer_item}'),
    (format($$claim_parcel('aria', 'bram', %s)$$, :ware), '{claim_parcel, trade, transfer_item, transfer_resources}'),
    (format($$claim_parcel('aria', NULL, %s)$$, :gift), '{claim_parcel, grant_resources, mail_gift}'),
    (format($$recall_parcel('bram', %s)$$, :coins), '{recall_parcel}'),
    (format($$recall_parcel('bram', %s)$$, :ware), '{recall_parcel}'),
    ($$start_auction('aria', '{"items": ["sword"]}', '{"gold": 1}', '2030-01-02')$$,
        '{start_auction, trade, transfer_item, transfer_resources}'),
    (format($$place_bid('aria', 'bram', %s, '{"herb": 1}')$$, :lot), '{place_bid, trade, transfer_resources}'),
    ($$enhance_until('aria', 'sword', 1)$$, '{enhance_item, enhance_until}'),
    ($$mail_gift('aria', '{"items": [{"template": "lamp"}]}')$$, '{grant_item, mail_gift}'),
    ($$mass_grant('all', '{"gold": 1}')$$, '{grant_campaign, grant_resources}'),
    ($$mass_mail('all', '{"gold": 1}')$$, '{grant_campaign, grant_resources, mail_campaign, mail_gift}'),
    ($$award_kill('{aria}', 1, 1, gold => 1)$$, '{award_kill, grant_resources, set_experience}'),
    ($$award_kill('{aria}', 1, 1, loot_table => 'herbs')$$, '{award_kill, roll_loot, set_experience}'),
    ($$roll_loot('aria', 'herbs', '{"gold": 1}')$$, '{roll_loot, spend_resources}'),
    ($$finish_exploration('aria')$$, '{finish_exploration, roll_loot}'),
    ($$start_exploration('bram', 'pond')$$, '{start_exploration}'),
    ($$craft('aria', 'brew')$$, '{craft}'),
    ($$set_stat('aria', 'strength', 15)$$, '{adjust_stat, set_stat}'),
    (format($$undo_stat_change('aria', %s)$$, :adjusted), '{adjust_stat, undo_stat_change}'),
    ($$transact('aria', 'own', '[{"once": "key"}]')$$, '{transact}'),
    ($$transact('aria', 'own', '[{"roll": {"name": "luck", "chance": 1, "else": [{"roll_loot": "herbs"}]}}]')$$,
        '{roll_loot, transact}');

CREATE TABLE own_actions (key, step, switch) AS VALUES
    ('pay', '{"spend": {"gold": 1}}', 'spend_resources'),
    ('salvage', '{"destroy_item": "sword"}', 'destroy_item'),
    ('gift', '{"grant": {"gold": 1}}', 'grant_resources'),
    ('kit', '{"grant": {"items": [{"template": "sword"}]}}', 'grant_item'),
    ('chest', '{"roll_loot": "herbs"}', 'roll_loot'),
    ('study', '{"add_xp": 5}', 'set_experience'),
    ('train', '{"adjust_stats": {"strength": 1}}', 'adjust_stat');
INSERT INTO calls
SELECT format($$transact('aria', 'own', '[%s]')$$, step), ARRAY['transact', switch] FROM own_actions
UNION ALL
SELECT format($$perform_action('aria', %L, item_id => %L)$$, key, CASE key WHEN 'salvage' THEN 'sword' END),
    ARRAY['custom:' || key, 'perform_action', switch]
FROM own_actions;

-- Why a call is refused, or NULL.  It is undone either way.
CREATE FUNCTION tried(call text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    reason text;
BEGIN
    reason := reason_of('SELECT FROM ' || call);
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN reason;
END
$$;

CREATE TABLE refused (switch text, call text, reason text);
CREATE TABLE not_offered (switch text, key text);
DO $$
DECLARE
    switch text;
BEGIN
    FOREACH switch IN ARRAY ARRAY(SELECT action FROM actions) LOOP
        PERFORM disable_action(switch);
        INSERT INTO refused SELECT switch, call, reason FROM calls, tried(call) reason WHERE reason IS NOT NULL;
        INSERT INTO not_offered
        SELECT switch, action FROM action_options('aria') WHERE NOT eligible
        UNION ALL
        SELECT switch, action FROM options('aria') WHERE action = 'finish_exploration' AND NOT eligible;
        PERFORM enable_action(switch);
    END LOOP;
END
$$;

SELECT each_row(bag_eq(
    format('SELECT switch, reason FROM refused WHERE call = %L', call),
    format($$SELECT unnest(%L::text[]), 'switched_off'$$, switches),
    format('%s is stopped by just %s', call, switches)))
FROM calls;
SELECT bag_eq('TABLE not_offered', $$
    SELECT unnest(ARRAY['custom:' || key, 'perform_action', switch]), key FROM own_actions
    UNION ALL
    SELECT unnest('{finish_exploration, roll_loot}'::text[]), 'finish_exploration'$$, 'and the quotes agree');

-- Names

SELECT is_refused($$disable_action('custom:gfit')$$, 'no_such_action', 'a name that nothing has used is refused');
SELECT FROM transact('aria', 'starter', '[{"add_xp": 1}]');
CALL advance('3 years');
SELECT ok(disable_action('custom:starter'), 'one that a call has used is taken, however long ago');
SELECT is_refused($$disable_action('custom:startr')$$, 'no_such_action', 'but only as it was spelt');
INSERT INTO game_rules_draft.custom_actions (key, xp, max_uses) VALUES ('drafted', 1, 1), ('scheduled', 1, 1);
SELECT ok(disable_action('custom:drafted'), 'so is one of the draft');
SELECT FROM publish_rules('Soon', '2040-01-01');
SELECT FROM reset_draft();
SELECT ok(disable_action('custom:scheduled'), 'and one of a scheduled version');

INSERT INTO game_rules_data.journal (character_id, seq, recorded_at, rules_version, mode, action, body)
SELECT 'veteran', n, '2031-01-01'::timestamptz + n * interval '1 second', 1, 'base', 'buy', ''
FROM generate_series(1, 50000) n;
SELECT FROM brin_summarize_new_values('game_rules_data.journal_time');
SELECT FROM transact('aria', 'recent', '[{"add_xp": 1}]');

CREATE FUNCTION entries_read_by(call text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    counter CONSTANT text := $q$SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables
        WHERE relid = 'game_rules_data.journal'::regclass$q$;
    before bigint;
    after bigint;
BEGIN
    EXECUTE counter INTO before;
    PERFORM error_of('SELECT ' || call);
    EXECUTE counter INTO after;
    RETURN after - before;
END
$$;
SELECT is(entries_read_by($$disable_action('custom:gift')$$), 0::bigint, 'a name of the rules reads no entry');
SELECT cmp_ok(entries_read_by($$disable_action('custom:recent')$$), '<', 25000::bigint,
    'one that is in use reads only the last');
SELECT cmp_ok(entries_read_by($$disable_action('custom:unused')$$), '>=', 50000::bigint,
    'and only one that is not reads all');

SELECT * FROM finish();
