-- What holds for every action: a locked mode refuses it, and the adventure's steps can be retried.
\ir adventure.psql

-- From the catalogue, so that a new action is covered as soon as it exists.
CREATE VIEW player_actions AS
SELECT proname::text AS action, proargnames[:pronargs - pronargdefaults] AS required, proargtypes
FROM pg_proc
WHERE pronamespace = 'game_rules'::regnamespace AND proargnames[pronargs - 2:pronargs] = '{reason, request_id, mode}';

CREATE FUNCTION sample_arguments(a player_actions) RETURNS text
RETURN (
    SELECT string_agg(quote_literal(CASE
        WHEN name = 'character_id' THEN 'aria'
        WHEN name = 'character_ids' THEN '{aria}'
        WHEN name = 'item_ids' THEN '{1}'
        WHEN name LIKE '%character_id' OR name = 'sender_id' THEN 'bram'
        WHEN name = 'expires_at' THEN '2030-01-02 00:00+00'
        WHEN a.proargtypes[n - 1] = 'jsonb'::regtype THEN '{"gold": 1}'
        ELSE '1' END), ', ' ORDER BY n)
    FROM unnest(a.required) WITH ORDINALITY arguments (name, n));

CALL enlist('aria');
CALL enlist('bram');
SELECT each_row(tap) FROM (
    SELECT is_refused(format($$%I(%s, mode => 'vampire')$$, action, sample_arguments(a)), 'mode_locked',
        action || ' is refused in a locked mode')
    FROM player_actions a
    -- These end what a character already has or owes, which no lock on a mode may hold up.
    WHERE action NOT IN ('decline_parcel', 'forgive_debt', 'return_parcel', 'settle_auction')
    ORDER BY action
) checks (tap);

CREATE TABLE steps (n serial, action text, arguments text);
INSERT INTO steps (action, arguments) VALUES
    ('start_adventuring', ''), ('hire', $$, 'squire', 10$$), ('collect_income', ''),
    ('buy_upgrade', $$, 'banner'$$), ('fight_boss', $$, 'rat'$$),
    ('start_quest', $$, 'errand'$$), ('abandon_quest', ''), ('start_quest', $$, 'errand'$$),
    ('finish_quest', ''), ('start_exploration', $$, 'pond'$$), ('abandon_exploration', ''),
    ('start_exploration', $$, 'pond'$$), ('finish_exploration', ''), ('craft', $$, 'weave'$$),
    ('claim_achievement', $$, 'employer'$$), ('claim_daily_challenge', $$, 'chore_1'$$),
    ('prestige', ''), ('transcendence', ''), ('buy_upgrade', $$, 'halo'$$), ('buy_upgrade', $$, 'wings'$$),
    ('apotheosis', ''), ('unlock_mode', $$, 'goddess'$$), ('switch_mode', $$, 'vampire'$$);
SELECT set_has('SELECT action FROM player_actions', $$SELECT action FROM steps WHERE action <> 'unlock_mode'$$,
    'the catalogue has the steps of the adventure');

CREATE FUNCTION send(step steps) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    result jsonb;
BEGIN
    CALL advance('10 minutes');
    EXECUTE format($call$SELECT to_jsonb(%I('cleo'%s, reason => 'a test', request_id => '%s'))$call$,
        step.action, step.arguments, step.n) INTO result;
    RETURN result;
END
$$;

CALL change_rules('UPDATE settings SET daily_challenges = 5');
SELECT create_character('cleo'), grant_resources('cleo', '{"gold": 10000}');
CREATE TABLE sent AS SELECT s AS step, send(s) AS first, send(s) AS retry FROM steps s ORDER BY n;
SELECT each_row(is(retry, first || '{"replayed": true}', (step).action || ' replays at once'))
FROM sent;

CALL change_rules($$DELETE FROM adventurers WHERE key = 'squire'; UPDATE bosses SET reward = '{}'$$);
SELECT each_row(is(send(step), retry, (step).action || ' replays in another mode, under other rules'))
FROM sent;
SELECT results_eq(
    $$SELECT action COLLATE "default", seq FROM journal WHERE character_id = 'cleo' AND seq > 1 ORDER BY seq$$,
    $$SELECT (step).action, (first -> 'seq')::bigint FROM sent WHERE first -> 'replayed' = 'false'$$,
    'each step is one entry of the journal');
SELECT is_refused($$hire('cleo', 'squire', 11, reason => 'a test', request_id => '2')$$, 'request_id_reused',
    'other arguments are a conflict');

SELECT audit_is_clean();
SELECT * FROM finish();
