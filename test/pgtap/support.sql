-- Answering a player: the history, a run of bad luck, and a doubted roll.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
SET game_rules.test_clock = '2040-01-01 00:00+00';
CALL create_rich('aria');

-- One sword in 23 fails 14 times running.
SELECT count(grant_item('aria', 'iron_longsword', id, enhancement_level => 4))
FROM unnest(numbered_ids('sword', 100)) id;
SELECT count(enhance_until('aria', id, 5, max_attempts => 13)) FROM unnest(numbered_ids('sword', 100)) id;
SELECT count(enhance_item('aria', item_id)) FROM inventory('aria') WHERE enhancement_level = 4;
SELECT min(item_id) AS cursed FROM inventory('aria') WHERE enhancement_level = 4 \gset

CREATE TABLE streak AS SELECT * FROM explain_streak('aria', :'cursed');
SELECT results_eq('SELECT attempt, level, chance, success, draw >= chance FROM streak',
    'SELECT n, 5, 0.2, false, true FROM generate_series(1, 14) n',
    'a streak lists each attempt with its chance and its draw, across entries');
SELECT results_eq('SELECT run_chance, odds FROM streak WHERE attempt IN (1, 14)',
    $$VALUES (0.8, '80.0%'), (round(0.8 ^ 14.0, 9), '4.4%')$$, 'and how likely the run was');
SELECT attempts FROM enhance_until('aria', :'cursed', 5) \gset
SELECT results_eq(format('SELECT attempt, odds FROM explain_streak(''aria'', %L) WHERE success', :'cursed'),
    format('VALUES (%s, NULL::text)', 14 + :attempts), 'the success that ends it comes last');

CALL change_rules($$UPDATE enhancement_levels SET chance = 0, pity_step = 0.000000001, guaranteed_after = 2
    WHERE level IN (2, 3); UPDATE enhancement_levels SET chance = 0, on_failure = 'destroy' WHERE level = 5$$);
SELECT grant_item('aria', 'iron_longsword', 'pitied');
SELECT is_empty($$SELECT * FROM explain_streak('aria', 'pitied')$$, 'an untried item has no streak');
SELECT enhance_until('aria', 'pitied', 2), enhance_item('aria', 'pitied');
SELECT results_eq($$SELECT level, chance FROM explain_streak('aria', 'pitied')$$, 'VALUES (3, 0.0)',
    'the latest run is shown');
SELECT results_eq($$SELECT chance, run_chance FROM explain_streak('aria', 'pitied', 2)$$,
    'VALUES (0, 1), (0.000000001, 0.999999999), (1, NULL)', 'or that of a level, with its pity');
SELECT seq AS failed FROM enhance_item('aria', 'pitied') \gset
SELECT seq AS refunded FROM refund('aria', :failed, 'Lag') \gset
SELECT results_eq($$SELECT reversed_by FROM explain_streak('aria', 'pitied')$$,
    format('VALUES (NULL), (%s::bigint)', :refunded), 'a refunded attempt names its refund');
SELECT grant_item('aria', 'iron_longsword', 'frail', enhancement_level => 4), enhance_item('aria', 'frail')
FROM generate_series(1, 2);
SELECT is((SELECT count(*) FROM explain_streak('aria', 'frail')), 1::bigint,
    'a destroyed item can be asked about, apart from an earlier one of its id');
SELECT is(game_rules_data.describe_chance(chance), words, 'a long shot reads ' || words)
FROM (VALUES (0.0002, '1 in 5000'), (0, 'under 1 in 10^9')) shots (chance, words);

-- Secrets
SELECT seq AS before FROM grant_item('aria', 'warden_plate', 'plate') \gset
SELECT is_refused('reveal_secret(1)', 'secret_in_use', 'the secret in use is never revealed');
SELECT is(reason_of($$SELECT rotate_secret(), reveal_secret(1)$$), 'secret_in_use',
    'nor by a rotation that could still be rolled back');
SELECT is(rotate_secret('second secret'), 2, 'a rotation starts a new generation');
SELECT is(reveal_secret(1), 'test secret', 'after which the old secret can be revealed');
SELECT results_eq('SELECT sha256, retired_at IS NULL FROM secrets ORDER BY generation',
    $$VALUES (encode(sha256('test secret'), 'hex'), false), (encode(sha256('second secret'), 'hex'), true)$$,
    'each secret''s hash is listed');
SELECT init('test secret');
SELECT seq AS after FROM reforge_item('aria', 'plate') \gset
SELECT results_eq(format('SELECT generation, verified FROM unnest(ARRAY[%s, %s]) s, verify_roll(''aria'', s)', :before, :after),
    'SELECT g, true FROM generate_series(1, 2) g, generate_series(1, 4)',
    'each roll is verified with the secret of its time, which init() does not bring back');
SELECT is_empty($$SELECT * FROM verify_roll('aria', 1)$$, 'an entry without rolls has none to verify');

UPDATE game_rules_data.journal SET mode = 'vampire' WHERE seq = :after;
SELECT ok(NOT bool_and(verified), 'a roll that was tampered with is not verified') FROM verify_roll('aria', :after);
UPDATE game_rules_data.journal SET mode = 'base' WHERE seq = :after;
DELETE FROM game_rules_data.secrets WHERE generation = 1;
SELECT results_eq(format('SELECT DISTINCT verified FROM verify_roll(''aria'', %s)', :before), 'VALUES (NULL::boolean)',
    'one of an unknown secret is neither');
SELECT is(rotate_secret(), 3, 'a secret is random by default');

SELECT is_refused(call, reason, call || ' is refused') FROM (VALUES
    ($$rotate_secret('second secret')$$, 'secret_used'),
    ($$rotate_secret('second secret\000')$$, 'secret_used'),
    ($$rotate_secret('')$$, 'invalid_argument'), ($$reveal_secret(9)$$, 'no_such_secret'),
    ($$reveal_secret(NULL)$$, 'missing_argument'),
    ($$verify_roll('aria', 0)$$, 'no_such_entry'), ($$verify_roll('nobody', 1)$$, 'no_such_character'),
    ($$explain_streak('aria', 'nothing')$$, 'no_such_item'),
    ($$explain_streak('aria', NULL)$$, 'missing_argument'),
    ($$explain_streak('aria', 'plate', mode => 'hell')$$, 'no_such_key'),
    ($$compute_draw('s', 'aria', 'base', 'kill', 'gold', 1, 0)$$, 'invalid_argument')
) cases (call, reason);

-- History
CALL create_rich('bram');
UPDATE game_rules_data.characters SET seq = 1234567 WHERE character_id = 'bram';
SET game_rules.test_clock = '2040-01-02 00:00+00';
SELECT grant_item('bram', 'warden_plate', repeat('x', 128), reason => repeat('many words ', 90));
SET game_rules.test_clock = '2040-01-03 00:00+00';
SELECT transfer_resources('bram', 'aria', '{"gold": 5}', repeat('剣', 100)), lock_item('bram', repeat('x', 128));

SET timezone = 'Asia/Kolkata';
SELECT cmp_ok(11 + max(length(seq::text)) + max(length(recorded_at::text)) + max(length(action))
    + max(length(replace(line, '剣', '..'))), '<=', 80, 'history fits 80 columns, whatever it holds')
FROM history('bram'), string_to_table(details, E'\n') line;
SELECT each_row(is(length(details) - length(replace(details, '剣', '')), 100, 'and drops nothing to do so'))
FROM history('bram', action => 'transfer_resources');

SELECT is(ARRAY(SELECT action FROM history('bram', item_id => repeat('x', 128), since => '2040-01-03 00:00+00')),
    '{lock_item}', 'filters combine');
SELECT is(ARRAY(SELECT action FROM history('bram', since => '2040-01-02 00:00+00', until => '2040-01-03 00:00+00')),
    '{grant_item}', 'a span includes its start and not its end');
SELECT is((SELECT count(*) FROM history('aria', max_rows => NULL)), 50::bigint, 'a NULL page size is the default');

SELECT * FROM award_kill('{aria, bram}', 1, 0, gold => 2);
SELECT each_row(is(details, E'base, rules v2\nin a party\n+1 gold\nwon gold at 100%', 'a kill is told as a party''s'))
FROM history('aria', max_rows => 1);

SELECT is_refused(call, 'no_such_action', 'a mistyped action is refused by ' || call) FROM unnest(ARRAY[
    $$history('aria', action => 'enhance')$$, $$journal_entries('aria', action => 'enhance')$$,
    $$find_entries('2040-01-01', action => 'enhance')$$, $$total_entries('2040-01-01', action => 'enhance')$$]) call;

SELECT adopt_character('cleo', items => '[{"item_id": "old", "template": "warden_plate", "enhancement_level": 3}]');
SELECT each_row(is(details, E'base, rules v2\nadopted into base\nold arrived: +3\nwarden_plate\nby ' || session_user,
    'an adoption can be searched for, and says what arrived'))
FROM history('cleo', action => 'adopt_character');
SELECT unlock_mode('cleo', 'vampire'), switch_mode('cleo', 'vampire');
SELECT results_eq($$SELECT details FROM history('cleo', max_rows => 2)$$,
    ARRAY[E'base, rules v2\nswitched to vampire', E'vampire, rules v2\nunlocked mode vampire\nby ' || session_user::text COLLATE "default"],
    'an unlock is told as one, and a switch is not');
SELECT each_row(alike(replace(details, E'\n', ' '), '%plate now has ' || (
        SELECT string_agg(concat_ws(' ', b ->> 'property', b ->> 'value'), ', ')
        FROM jsonb_array_elements((item_of('aria', 'plate')).bonus_properties) b) || '%',
    'a reforge lists the new properties'))
FROM history('aria', action => 'reforge_item');

CREATE TABLE users AS SELECT 'aria' COLLATE "POSIX" AS id, 'plate' COLLATE "POSIX" AS item, 'trade' COLLATE "POSIX" AS action;
SELECT lives_ok('SELECT FROM users, ' || call, 'an argument may have any collation in ' || call) FROM unnest(ARRAY[
    'history(id, item_id => item, action => action)', 'explain_streak(id, item)', 'verify_roll(id, 2)',
    $$find_entries('2040-01-01', action => action)$$, 'disable_action(action)', 'enable_action(action)',
    $$mass_grant(item, '{"gold": 1}', ARRAY[id], from_character_id => id)$$, 'adopt_character(id)',
    $$prune_journal('2040-01-01', id)$$, 'erase_character(id)']) call;

SELECT * FROM finish();
