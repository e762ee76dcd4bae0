-- character_state() is the other reads in one document, at every moment, and stays small.
\ir twins.psql
SET game_rules.test_clock = '2030-01-01 00:00+00';
SET timezone = 'UTC';

CALL change_rules($$
    UPDATE settings SET bag_size = 5000;
    INSERT INTO resources (key, name, refill_amount, refill_seconds, refill_up_to) VALUES ('bar', 'Bar', 1, 3600, 20);
    INSERT INTO resources (key, name, lasts_seconds, counts) VALUES
        ('potion', 'Potion', 7200, NULL), ('baked', 'Baked', 36000, 'action/bake');
    INSERT INTO queues (key, slots, waiting, rush_cost, rush_seconds) VALUES ('oven', 1, 6, '{"gold": 1}', 600);
    INSERT INTO custom_actions (key, cost, reward, queue, seconds, may_gain)
    VALUES ('bake', '{"gold": 10, "bar": 4}', '{"medal": 1}', 'oven', 5400, true);
    INSERT INTO milestones (track, level, amount, reward) VALUES ('baked', 1, 1, '{"medal": 1}');
    INSERT INTO cohorts (key, experiment, weight) VALUES ('odd', 'trial', 1), ('even', 'trial', 1);
    INSERT INTO modifiers (key, position, target, subject, factor, requires)
    VALUES ('rich', 1, 'reward', 'gold', 2, '{"potion": 1}');
    INSERT INTO item_templates (key, name, slot, rarity, attributes, lasts_seconds)
    SELECT 'loan', 'Loan', accepts, 'common', '{"damage": 7}', 10800 FROM slots ORDER BY position LIMIT 1$$);

SELECT create_character(id), grant_resources(id, '{"gold": 5000}') FROM unnest('{aria, bram}'::text[]) id;
SELECT unlock_mode('aria', 'vampire'), grant_resources('aria', '{"gold": 9007199254740993}', mode => 'vampire');
SELECT start_adventuring('aria'), hire('aria', 'scout', 2), grant_resources('aria', '{"potion": 1}');
SELECT grant_item('aria', 'loan', 'worn'), equip_item('aria', 'worn'), grant_item('aria', 'loan', 'spare');
SELECT perform_action('aria', 'bake') FROM generate_series(1, 3);
SELECT send_parcel('bram', '{"gold": 1}', 'aria', expires_at => '2030-01-01 01:00'), mail_gift('aria', '{"gold": 1}'),
    send_parcel('aria', '{"gold": 1}', 'bram', expires_at => '2030-01-01 02:00');
SELECT transact('aria', 'store', '[{"once": "receipt"}, {"grant": {"renown": 5}}]');
SELECT spend_resources('aria', '{"renown": 3}'), claw_back('aria', seq, 'A test') FROM find_once_key('receipt');

-- The same document, from the reads themselves.
CREATE FUNCTION from_reads(id text, m text) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_build_object(
        'character_id', id, 'mode', m, 'as_of', game_rules_data.clock(), 'rules_version', rules_version(),
        'last_seq', c.seq, 'frozen', c.frozen, 'experience', experience(id, m), 'bag', bag_space(id, m),
        'adventure', (SELECT a FROM adventure(id, m) a WHERE adventuring),
        'balances', (SELECT jsonb_object_agg(resource, amount) FROM wallet(id, m)),
        'refills', ARRAY(SELECT w FROM wallet(id, m) w WHERE next_refill_at IS NOT NULL),
        'debts', ARRAY(SELECT to_jsonb(d) - 'character_id' FROM debts d WHERE character_id = id),
        'sheet', ARRAY(SELECT s FROM character_sheet(id, m) s),
        'equipment', ARRAY(SELECT i FROM item_details(id, mode => m) i WHERE equipped_slot IS NOT NULL),
        'deadlines', ARRAY(SELECT d FROM deadlines(id, m) d WHERE key <> 'spare'),
        'jobs', ARRAY(SELECT j FROM jobs(id, m) j),
        'queues', ARRAY(SELECT q FROM queues(id, m) q),
        'tracks', ARRAY(SELECT t FROM tracks(id, m) t),
        'modifiers', ARRAY(SELECT a FROM active_modifiers(id, m) a),
        'cohorts', ARRAY(SELECT h FROM cohorts_of(id) h),
        'modes', ARRAY(SELECT o FROM modes(id) o),
        'mail', (
            SELECT jsonb_build_object(
                'waiting', count(*) FILTER (WHERE to_character_id = id AND expires_at > game_rules_data.clock()),
                'to_recall', count(*) FILTER (WHERE sender_id = id AND expires_at <= game_rules_data.clock()))
            FROM parcels_of(id)))
    FROM characters c WHERE character_id = id
$$;

CREATE FUNCTION agrees_at(hours numeric) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('game_rules.test_clock', ('2030-01-01'::timestamptz + hours * interval '1 hour')::text, false);
    RETURN QUERY
    SELECT is(character_state('aria', m), from_reads('aria', m), format('it agrees in %s after %s hours', m, hours))
    FROM unnest('{base, vampire, goddess}'::text[]) m;
END
$$;

SELECT is_empty($$SELECT key FROM jsonb_each(character_state('aria')) WHERE value IN ('[]', '{}', 'null')$$,
    'this character has something in every part');
SELECT is(character_state('aria') -> 'mail', '{"waiting": 2, "to_recall": 0}', 'a letter and a gift wait');
SELECT is(character_state('aria') -> 'debts', '[{"mode": "base", "resource": "renown", "amount": 3}]', 'it has a debt');
SELECT is(character_state('aria', 'vampire') #>> '{balances, gold}', '9007199254740993', 'an amount has every digit');

SELECT agrees_at(hours) FROM unnest('{0, 0.999, 1, 1.5, 2, 2.999, 3}'::numeric[]) hours;
SELECT each_row(row_has(s, '{"equipment": [], "modifiers": [], "deadlines": [], "mail": {"waiting": 1, "to_recall": 1}}',
    'what has expired is gone, although the character has not acted'))
FROM jsonb_to_record(character_state('aria')) s (equipment jsonb, modifiers jsonb, deadlines jsonb, mail jsonb);
SELECT collect_jobs('aria'), switch_mode('aria', 'vampire'), freeze_character('aria');
SELECT agrees_at(hours) FROM unnest('{3, 13, 1000}'::numeric[]) hours;
SELECT is(character_state('aria'), character_state('aria', 'vampire'), 'the mode is the active one by default');
SELECT is_refused($$character_state('nobody')$$, 'no_such_character', 'the character has to exist');
SELECT is_refused($$character_state('aria', 'dream')$$, 'no_such_key', 'and so has the mode');

SELECT length(character_state('bram')::text) AS without_items \gset
SELECT transact('bram', 'loot', jsonb_build_array(jsonb_build_object('grant', jsonb_build_object(
    'items', array_fill('{"template": "loan"}'::jsonb, '{1000}'))))) IS NULL;
SELECT is(character_state('bram') -> 'bag', '{"items": 1000, "size": 5000, "room": 4000}', 'the bag is counted');
SELECT cmp_ok(length(character_state('bram')::text), '<', :without_items + 10, 'and its items take no room');

SELECT * FROM finish();
