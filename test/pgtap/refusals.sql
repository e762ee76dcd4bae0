-- What a refusal tells a program: its reason, its SQLSTATE and its figures.
\ir helpers.psql
SELECT no_plan();

-- Programs branch on these, so a released reason keeps its name and its SQLSTATE.
SELECT set_eq('SELECT sqlstate, reason FROM refusal_reasons', $$SELECT code, unnest(reasons::text[]) FROM (VALUES
    ('RG001', '{not_initialized, needs_update, router_not_set_up}'),
    ('RG002', '{missing_argument, invalid_argument, named_twice, nothing_to_do, wrong_item_count,
        call_repeated, call_skipped,
        later_format, damaged_document}'),
    ('RG003', '{no_such_character, no_such_item, no_such_debt, no_such_entry, no_such_parcel, no_such_key,
        no_such_outcome, no_such_sheet, empty_sheet, not_in_mode, no_such_action, no_such_version,
        no_such_job, no_such_secret, no_such_role, no_such_route}'),
    ('RG004', '{cannot_pay, gain_spent}'),
    ('RG005', '{auction_running, bag_full, bid_too_low,
        switched_off, frozen, different_modes, wrong_mode, retired, gives_retired, not_started,
        nothing_to_give,
        ended, out_of_order, cooling_down, one_at_a_time, requirement_not_met, not_for_sale,
        not_bought_back, wrong_item, item_locked, item_equipped, item_bound, wrong_slot, level_too_low,
        attribute_at_bound, cannot_improve, no_method, no_protection, not_reforgeable, no_properties,
        too_few_properties, not_tradeable, parcel_expired, not_recallable, nothing_to_undo,
        not_refundable, nothing_gained, not_an_exchange, not_adventuring, zone_closed, too_weak, goal_not_reached,
        not_drawn_today, under_way, nothing_under_way, not_finished, no_such_reset, held_in_parcel,
        queue_full, job_waiting, job_finished, not_rushable, held_in_job,
        other_cohort, secret_in_use, different_shards, key_reserved, not_on_router, router_only,
        unusable_database}'),
    ('RG006', '{top_level}'),
    ('RG007', '{not_as_expected, export_outdated, changed_since, reset_since, shards_differ}'),
    ('RG008', '{request_id_reused, request_too_old, campaign_differs}'),
    ('RG009', '{mode_locked}'),
    ('RG010', '{out_of_range, wallet_full}'),
    ('RG011', '{undo_expired}'),
    ('RG012', '{invalid_rules, unknown_time_zone,
        invalid_sheet, not_a_rules_document, committed_too_late, not_in_future,
        version_pending, already_live, version_is_final, hotfix_conflict, lacks_held_keys}'),
    ('RG013', '{limit_exceeded, too_much_work}'),
    ('RG014', '{nothing_to_claim, no_uses_left, done_already, key_used, campaign_given, item_id_taken, parcel_ended,
        already_reversed, character_exists, character_erased, already_initialized,
        secret_used, already_cancelled}'),
    ('08006', '{shard_away, outcome_unknown}'),
    ('40001', '{busy}'),
    ('42501', '{not_permitted}')
) listed (code, reasons)$$, 'each reason has its SQLSTATE');

CREATE FUNCTION has_figures(call text, reason text, figures jsonb, description text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    given text;
    written text;
BEGIN
    BEGIN
        EXECUTE 'SELECT * FROM ' || call;
    EXCEPTION WHEN OTHERS THEN
        GET STACKED DIAGNOSTICS given = CONSTRAINT_NAME, written = COLUMN_NAME;
    END;
    RETURN is(jsonb_build_object(coalesce(given, 'no error'), nullif(written, '')::jsonb),
        jsonb_build_object(reason, figures), description);
END
$$;

SELECT has_figures($$create_character('aria')$$, 'not_initialized', '{}', 'no figures are an empty object');

SET game_rules.test_clock = '2030-01-01 00:00Z';
SET timezone = 'Asia/Tokyo';
SELECT init('test secret');
CALL change_rules($$
    INSERT INTO attributes (key, name, min_value, max_value) VALUES ('durability', 'Durability', 0, 50);
    UPDATE item_templates SET attributes = '{"durability": 50}', min_level = 10
    WHERE key = 'iron_longsword';
    INSERT INTO resources (key, name, retired) VALUES ('candy', 'Candy', false);
    INSERT INTO custom_actions (key, reward, max_uses, period) VALUES ('treat', '{"candy": 1}', 1, 'ever');
    INSERT INTO custom_actions (key, cooldown_seconds, ends_at) VALUES ('pray', 30, '2030-01-01 00:01Z');
    UPDATE settings SET undo_seconds = 60$$);
SELECT create_character(id) FROM unnest('{aria, bram}'::text[]) id;
SELECT seq AS granted FROM grant_resources('aria', '{"gold": 600, "rare_core": 1}') \gset
SELECT seq AS changed FROM adjust_stat('aria', 'wisdom', 1) \gset
SELECT seq AS sent FROM send_parcel('aria', '{"gold": 100}', 'bram', expires_at => '2030-01-02 12:30Z',
    recallable => false) \gset
SELECT seq AS given FROM grant_item('aria', 'iron_longsword', 'sword') \gset
SELECT mass_grant('sorry', '{"gold": 5}', '{bram}');

SELECT has_figures(call, reason, figures::jsonb, what) FROM (VALUES
    ($$spend_resources('aria', '{"gold": 501, "rare_core": 1, "uncommon_shard": 3}')$$, 'cannot_pay',
        '{"character_id": "aria", "missing": {"gold": 1, "uncommon_shard": 3},
            "needed": {"gold": 501, "rare_core": 1, "uncommon_shard": 3}}', 'what is missing, and of what'),
    (format($$refund('aria', %s, 'A ticket')$$, :granted), 'gain_spent',
        format('{"character_id": "aria", "seq": %s, "missing": {"gold": 100},
            "needed": {"gold": 600, "rare_core": 1}}', :granted), 'a refund says the same'),
    ($$transact('aria', 'test', '[{"add_xp": 1},
            {"roll": {"name": "a", "chance": 0, "else": [{"spend": {"rare_core": 2}}]}}]')$$, 'cannot_pay',
        '{"step": "2.else.1", "character_id": "aria", "missing": {"rare_core": 1},
            "needed": {"rare_core": 2}}', 'the place of a step'),
    ($$transact('aria', 'test', '[{"require": {"strength": 11}}]')$$, 'requirement_not_met',
        '{"step": "1", "character_id": "aria", "key": "strength", "needed": 11, "actual": 10}', 'a requirement'),
    ($$equip_item('aria', 'sword')$$, 'level_too_low',
        '{"character_id": "aria", "item_id": "sword", "needed": 10, "actual": 1}', 'the level of an item'),
    ($$transact('aria', 'test',
            '[{"edit_item": {"item_id": "sword", "add": {"durability": -51}, "strict": true}}]')$$,
        'attribute_at_bound',
        '{"step": "1", "item_id": "sword", "attribute": "durability", "actual": 50, "change": -51, "bound": 0}',
        'the bound of an attribute'),
    ($$enhance_item('aria', 'sword', expected_level => 2)$$, 'not_as_expected',
        '{"argument": "expected_level", "expected": 2, "actual": 0}', 'a stale expectation'),
    ($$destroy_item('aria', 'sword', expected_seq => 9223372036854775807)$$, 'not_as_expected',
        format('{"argument": "expected_seq", "expected": 9223372036854775807, "actual": %s}', :given),
        'every digit of a bigint'),
    ($$xp_for_level(100)$$, 'top_level', '{"actual": 100, "most": 99}', 'the top level'),
    ($$equip_item('aria', 'sword', 'tail')$$, 'no_such_key', '{"kind": "slot", "key": "tail"}', 'an unknown key'),
    ($$grant_resources('aria', '{"gold": 1}', repeat('x', 1025))$$, 'limit_exceeded',
        '{"what": "bytes in reason", "count": 1025, "limit": 1024}', 'a limit'),
    ($$disable_action('sell', repeat('x', 1025))$$, 'limit_exceeded',
        '{"what": "bytes in reason", "count": 1025, "limit": 1024}', 'the same limit, checked in SQL'),
    ($$balance(NULL, 'gold')$$, 'missing_argument', '{"argument": "character_id"}', 'a null'),
    ($$revert_rules(NULL)$$, 'missing_argument', '{"argument": "version"}', 'a null, checked in SQL'),
    (format($$recall_parcel('aria', %s)$$, :sent), 'not_recallable',
        format('{"parcel_seq": %s, "available_at": "2030-01-02T12:30:00+00:00"}', :sent),
        'a time is in UTC, whatever the session''s zone'),
    ($$cancel_rules(2)$$, 'already_live', '{"version": 2, "effective_at": "2030-01-01T00:00:00+00:00"}',
        'and so is one from SQL'),
    ($$publish_rules('Never', 'infinity')$$, 'not_in_future', '{"effective_at": "infinity"}', 'an endless time'),
    ($$mass_grant('sorry', '{"gold": 6}', '{aria}')$$, 'campaign_differs',
        '{"campaign": "sorry", "gift": {"gold": 5}}', 'a bundle from SQL'),
    ($$balance(E'"é\\ %s{a}\n鉄\x01\x02', 'gold')$$, 'no_such_character',
        $${"character_id": "\"é\\ %s{a}\n鉄\u0001\u0002"}$$, 'any text is passed on as it is'),
    ($$disable_action(E'"é\\ %s{a}\n鉄\x01\x02')$$, 'no_such_action',
        $${"action": "\"é\\ %s{a}\n鉄\u0001\u0002"}$$, 'from SQL too'),
    ($$init('another secret')$$, 'already_initialized', '{}', 'a secret is no figure'),
    ($$rotate_secret('test secret')$$, 'secret_used', '{}', 'nor is one that was used')
) cases (call, reason, figures, what);

SELECT has_figures($$game_rules_data.accept_rules(jsonb_build_object('live', 9, 'versions', ARRAY[
        jsonb_build_object('version', 9, 'document', game_rules_data.version_document(1))]))$$,
    'lacks_held_keys', '{"version": 9}', 'a shard names the version that it cannot take');

CALL change_rules($$UPDATE resources SET retired = true WHERE key = 'candy'$$);
SELECT is_refused($$perform_action('aria', 'treat')$$, 'gives_retired', 'a reward that is retired');

SELECT perform_action('aria', 'pray');
SELECT has_figures($$perform_action('aria', 'pray')$$, 'cooling_down',
    '{"kind": "action", "key": "pray", "available_at": "2030-01-01T00:00:30+00:00"}', 'when to try again');

SET game_rules.test_clock = '2030-01-01 00:01:01Z';
SELECT has_figures($$perform_action('aria', 'pray')$$, 'ended',
    '{"kind": "action", "key": "pray", "expires_at": "2030-01-01T00:01:00+00:00"}', 'when an action ended');
SELECT has_figures(format($$undo_stat_change('aria', %s)$$, :changed), 'undo_expired',
    format('{"seq": %s, "expires_at": "2030-01-01T00:01:00+00:00"}', :changed)::jsonb, 'a time that has passed');

-- The extension's own mistakes are errors too, and never a refusal or a success.
SELECT throws_ok('SELECT game_rules_data.refuse(' || arguments || ')', 'XX000', NULL, 'refuse() takes no ' || what)
FROM (VALUES
    ($$'no_such_reason', 'no', 'Hint.'$$, 'unknown reason'), ($$NULL, 'no', 'Hint.'$$, 'null reason'),
    ($$'frozen', NULL, 'Hint.'$$, 'null message'), ($$'frozen', 'no %s', 'Hint.'$$, 'format without its value'),
    ($$'frozen', 'no', 'Hint %', 1$$, 'unfinished format'), ($$'frozen', 'no', VARIADIC NULL::text[]$$, 'null list')
) cases (arguments, what);

SELECT * FROM finish();
