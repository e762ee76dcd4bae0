-- Waiting equals acting for deadlines, modifiers, queues and tracks, in a random history.
--
-- Twins do the same things in two modes, but the busy one also makes harmless calls.  The history
-- runs through the end of a month, and through the start of summer time in Los Angeles.
\ir twins.psql
SET game_rules.test_clock = '2030-02-26 00:00+00';

-- The quote of 'fortune' tells how much a character can pay, with the income that is due.
CALL change_rules($$
    UPDATE settings SET income_cap_seconds = 90 * 86400, time_zone = 'America/Los_Angeles',
        day_starts_at = '02:30';
    INSERT INTO resources (key, name, refill_amount, refill_seconds, refill_up_to) VALUES ('bar', 'Bar', 1, 3600, 20);
    INSERT INTO resources (key, name, lasts_seconds, period, lasts_periods, renewal, counts, repeats_at) VALUES
        ('potion', 'Potion', 20000, NULL, NULL, 'extend', NULL, NULL),
        ('oven', 'Oven', 50000, NULL, NULL, 'restart', NULL, NULL),
        ('ticket', 'Ticket', NULL, 'day', 2, 'extend', NULL, NULL),
        ('baked', 'Baked', NULL, 'day', NULL, NULL, 'action/bake, action/feast', NULL),
        ('season', 'Season', NULL, 'week', NULL, NULL, 'spent/bar', NULL),
        ('streak', 'Streak', NULL, 'day', 2, 'restart', NULL, 3);
    INSERT INTO resources (key, name, ends_at) VALUES ('token', 'Token', '2030-03-08 00:00+00');
    INSERT INTO queues (key, slots, waiting, rush_cost, rush_seconds)
    VALUES ('oven', 1, 6, '{"gold": 1}', 600), ('stall', 0, 6, NULL, NULL);
    INSERT INTO custom_actions (key, cost, reward, queue, seconds, may_gain) VALUES
        ('fortune', '{"gold": 1000000000000}', '{}', NULL, NULL, false),
        ('bake', '{"gold": 10, "bar": 2}', '{"token": 3, "medal": 1}', 'oven', 15000, true),
        ('hawk', '{"gold": 5, "streak": 1}', '{"potion": 1}', 'stall', 30000, true),
        ('feast', '{"bar": 4}', '{"streak": 1, "token": 1}', NULL, NULL, true);
    INSERT INTO milestones (track, level, lane, amount, requires, reward, automatic) VALUES
        ('baked', 1, 'free', 1, NULL, '{"medal": 1}', false),
        ('baked', 1, 'paid', 1, '{"potion": 1}', '{"oven": 1}', false),
        ('season', 1, 'free', 4, NULL, '{"medal": 10}', false),
        ('season', 2, 'paid', 10, '{"ticket": 1}', '{"token": 5}', false),
        ('streak', 1, 'free', 1, NULL, '{"renown": 1}', false),
        ('streak', 2, 'free', 3, NULL, '{"potion": 1, "renown": 5}', true);
    INSERT INTO cohorts (key, experiment, weight) VALUES ('odd', 'trial', 1), ('even', 'trial', 1);
    INSERT INTO modifiers (key, position, target, subject, plus, factor, requires, requires_below, cohorts, exclusive_group) VALUES
        ('rich', 1, 'reward', 'gold', 0, 2, '{"potion": 1}', NULL, NULL, 'income'),
        ('festive', 2, 'reward', NULL, 0, 1.5, '{"token": 2}', NULL, NULL, 'income'),
        ('deep', 3, 'refill_up_to', 'bar', 7, 1, '{"ticket": 1}', NULL, NULL, NULL),
        ('fresh', 4, 'refill_amount', 'bar', 1, 1, NULL, '{"level/streak": 1}', NULL, NULL),
        ('rented', 5, 'queue_slots', NULL, 1, 1, '{"oven": 1}', NULL, NULL, NULL),
        ('quick', 6, 'duration', NULL, 0, 0.5, '{"potion": 1}', NULL, 'odd', NULL),
        ('trial', 7, 'refill_amount', 'bar', 0, 2, '{"streak": 1}', NULL, 'even', NULL)$$);
CREATE TABLE first_milestones AS TABLE game_rules_draft.milestones;

-- There is one pair in each cohort.
SELECT create_character(id) FROM unnest(numbered_ids('twin', 12)) id;
CREATE TABLE twins AS
SELECT row_number() OVER (ORDER BY cohort) AS number, min(id) AS idle, max(id) AS busy
FROM unnest(numbered_ids('twin', 12)) id, cohorts_of(id) GROUP BY cohort;
SELECT unlock_mode(id, 'vampire'), start_adventuring(id, mode => m),
    grant_resources(id, '{"gold": 5000}', mode => m), hire(id, p || 'scout', 2, mode => m)
FROM twins, unnest(ARRAY[idle, busy]) id, prefixes x (m, p) WHERE m <> 'goddess';

CREATE FUNCTION plan_of(id text, m text) RETURNS jsonb
RETURN to_jsonb(ARRAY(SELECT to_jsonb(j) - 'job_seq' - 'rush_cost' FROM jobs(id, m) j));

-- What time has brought, or taken.  Income is in the quote, wherever it has been paid to.
CREATE FUNCTION due_to(id text, m text) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_build_object(
        'wallet', (SELECT jsonb_object_agg(resource, amount) FROM wallet(id, m)
            WHERE resource NOT IN ('gold', 'aether') AND amount > 0),
        'income', (SELECT missing FROM action_options(id, mode => m) WHERE action = 'fortune'),
        'deadlines', ARRAY(SELECT d FROM deadlines(id, m) d WHERE key <> 'token'),
        'started', ARRAY(SELECT (action, starts_at, ends_at) FROM jobs(id, m) WHERE starts_at < clock_time()))
$$;

CREATE FUNCTION seen_by(id text) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_object_agg(m, due_to(id, m) || jsonb_build_object('plan', plan_of(id, m),
        'tracks', ARRAY(SELECT t FROM tracks(id, m) t),
        'modifiers', ARRAY(SELECT a FROM active_modifiers(id, m) a),
        'quotes', ARRAY(SELECT (action, cost, reward, seconds, missing) FROM action_quotes(id, mode => m))))
    FROM unnest('{base, vampire}'::text[]) m
$$;

CREATE PROCEDURE edit_draft() LANGUAGE plpgsql SET search_path = public, game_rules_draft AS $$
BEGIN
    EXECUTE format(one_of(
        $e$INSERT INTO modifiers (key, position, target, subject, factor, starts_at, ends_at, mode)
            SELECT 'event' || nextval('events'), 10 + currval('events'), %1$s, %2$s + 1, %3$L, %3$L::timestamptz + %4$s * interval '1 s', %5$L$e$::text,
        $e$INSERT INTO modifiers (key, position, target, subject, factor, starts_at, ends_at, requires)
            SELECT 'event' || nextval('events'), 10 + currval('events'), %1$s, 0.5, %3$L, %3$L::timestamptz + interval '2 days', '{"potion": 1}'$e$,
        $e$UPDATE modifiers SET retired = NOT retired WHERE position %% 3 + 1 = %2$s$e$,
        $e$UPDATE modifiers SET retired = %2$s > 1 WHERE position < 10$e$,
        $e$UPDATE modifiers SET factor = %2$s + 0.25 WHERE key IN ('rich', 'trial')$e$,
        $e$UPDATE resources SET lasts_seconds = %4$s WHERE lasts_seconds > 0$e$,
        $e$UPDATE resources SET period = CASE %2$s WHEN 1 THEN 'month' ELSE 'day' END WHERE key = 'season'$e$,
        $e$UPDATE resources SET repeats_at = 2 + %2$s WHERE key = 'streak'$e$,
        $e$UPDATE queues SET slots = %2$s - 1 WHERE key = 'oven'$e$,
        $e$UPDATE custom_actions SET seconds = %4$s WHERE key = 'bake'$e$,
        $e$UPDATE milestones SET amount = %2$s * 2 WHERE (track, level) = ('season', 1)$e$,
        $e$DELETE FROM milestones WHERE track = 'baked'$e$,
        'INSERT INTO milestones TABLE first_milestones ON CONFLICT DO NOTHING',
        'INSERT INTO milestones TABLE first_milestones ON CONFLICT DO NOTHING',
        $e$UPDATE settings SET day_starts_at = make_time(%4$s %% 24, 30, 0)$e$,
        $e$UPDATE settings SET time_zone = CASE %2$s WHEN 1 THEN 'Asia/Tokyo' ELSE 'America/Los_Angeles' END$e$),
        one_of($t$'reward', 'gold'$t$::text, $t$'refill_up_to', 'bar'$t$, $t$'refill_amount', 'bar'$t$,
            $t$'queue_slots', 'oven'$t$),
        one_of(1, 2, 3), clock_time() + (random() - 0.2) * interval '20 hours', one_of(9973, 20000, 86402),
        one_of(NULL::text, 'base', 'vampire'));
END
$$;
CREATE SEQUENCE events;

-- Twins number their entries differently, so a call names a job as the first or the last that has
-- not finished, and an entry by its request.
CREATE FUNCTION job_of(id text, m text, last integer) RETURNS bigint
RETURN coalesce((SELECT job_seq FROM jobs(id, m) WHERE ends_at > clock_time() IS NOT FALSE
    ORDER BY job_seq * (1 - 2 * last) LIMIT 1), 0);
CREATE FUNCTION entry_of(id text, request text) RETURNS bigint
RETURN coalesce((SELECT seq FROM journal WHERE (character_id, request_id) = (id, request)), 0);

CREATE TABLE played (request serial, pair bigint, call text, refusal text);
CREATE PROCEDURE play(step integer) LANGUAGE plpgsql AS $$
DECLARE
    twin twins := (SELECT t FROM twins t WHERE number = (SELECT one_of(1, 2)));
    next_request integer := nextval('played_request_seq');
    earlier integer := (SELECT request FROM played WHERE pair = twin.number AND refusal IS NULL
        AND call ~ 'grant|perform' ORDER BY request DESC OFFSET one_of(0, 1, 2, 5) LIMIT 1);
    m text := one_of('base'::text, 'base', 'vampire');
    chosen text := format(one_of(
        $c$grant_resources(%%1$L, '{"%1$s": 1}', %2$s)$c$::text, $c$grant_resources(%%1$L, '{"%1$s": 2}', %2$s)$c$,
        $c$spend_resources(%%1$L, jsonb_build_object('%1$s', balance(%%1$L, '%1$s', %4$L), 'bar', 1), %2$s)$c$,
        $c$perform_action(%%1$L, 'bake', %2$s)$c$, $c$perform_action(%%1$L, 'bake', %2$s)$c$,
        $c$perform_action(%%1$L, 'bake', %2$s)$c$, $c$perform_action(%%1$L, 'hawk', %2$s)$c$,
        $c$perform_action(%%1$L, 'feast', 1 + %3$s, %2$s)$c$,
        'collect_jobs(%%1$L, %2$s)', 'cancel_job(%%1$L, job_of(%%1$L, %4$L, %3$s), %2$s)',
        'cancel_job(%%1$L, job_of(%%1$L, %4$L, %3$s), %2$s)', 'rush_job(%%1$L, job_of(%%1$L, %4$L, 0), 4000, %2$s)',
        'claim_milestones(%%1$L, %5$L, %2$s)', 'switch_mode(%%1$L, %4$L)',
        $c$refund(%%1$L, entry_of(%%1$L, '%6$s'), 'A ticket')$c$,
        $c$claw_back(%%1$L, entry_of(%%1$L, '%6$s'), 'A chargeback')$c$),
        one_of('potion'::text, 'oven', 'oven', 'ticket', 'token', 'streak'),
        format('request_id => %L, mode => %L', next_request, m), one_of(0, 1), m,
        one_of('baked'::text, 'season', 'streak'), earlier);
    started jsonb := due_to(twin.idle, m) -> 'started';
    refused text := reason_of('SELECT ' || format(chosen, twin.idle));
BEGIN
    INSERT INTO played VALUES (next_request, twin.number, chosen, refused);
    INSERT INTO checks VALUES (step, 'twins are refused alike',
        jsonb_build_array(chosen, refused), jsonb_build_array(chosen, reason_of('SELECT ' || format(chosen, twin.busy))));
    INSERT INTO checks SELECT step, 'a gain or a loss changes no job that has started', due_to(twin.idle, m) -> 'started', started
    WHERE chosen ~ '^(grant|spend|claim)';
END
$$;

CREATE VIEW idlers AS SELECT idle AS id, m FROM twins, unnest('{base, vampire}'::text[]) m;
CREATE FUNCTION plans() RETURNS jsonb RETURN (SELECT jsonb_agg(plan_of(id, m) ORDER BY id, m) FROM idlers);
CREATE FUNCTION due_to_all() RETURNS jsonb RETURN (SELECT jsonb_agg(due_to(id, m) ORDER BY id, m) FROM idlers);

DO $$
DECLARE
    before jsonb;
    version integer;
    edge timestamptz;
BEGIN
    FOR step IN 1..110 LOOP
        before := plans();
        version := rules_version();

        -- Some steps end at the very moment of a deadline, or just before it.
        SELECT min(t) - one_of(0, 1) * interval '1 microsecond' INTO edge FROM idlers,
            LATERAL (SELECT expires_at FROM deadlines(id, m) UNION ALL SELECT ends_at FROM jobs(id, m)) e (t)
        WHERE t > clock_time() + interval '1 microsecond';
        CALL advance(least(interval '1 microsecond' + random() ^ 2 * interval '18 hours',
            CASE WHEN random() < 0.3 THEN edge - clock_time() END));
        INSERT INTO checks SELECT step, 'jobs run as they were planned', plans(), before WHERE rules_version() = version;

        PERFORM grant_resources(busy, '{"aether": 1}', mode => m), collect_income(busy, mode => m)
        FROM twins, unnest('{base, vampire}'::text[]) m WHERE random() < 0.8 ORDER BY busy, m;
        FOR turn IN 1..one_of(0, 1, 3, 12) LOOP
            CALL play(step);
        END LOOP;

        IF random() < 0.4 THEN
            before := due_to_all();
            INSERT INTO done VALUES (change_versions());
            INSERT INTO checks VALUES (step, 'a publish changes nothing that is due', due_to_all(), before);
        END IF;

        INSERT INTO checks SELECT step, 'waiting equals acting', seen_by(idle), seen_by(busy) FROM twins;
        INSERT INTO checks SELECT step, 'the view agrees with wallet()',
            (SELECT jsonb_object_agg(resource, amount) FROM balances WHERE (character_id, mode) = (id, m)),
            (SELECT jsonb_object_agg(resource, amount) FROM wallet(id, m) WHERE amount > 0)
        FROM idlers WHERE step % 4 = 0;
        COMMIT;
    END LOOP;
END
$$;

SELECT * FROM verdicts(:seed);
SELECT is((SELECT count(DISTINCT property) FROM checks), 6::bigint, 'every property was tried');
SELECT ok(clock_time() > '2030-03-11', 'beyond the change of the clocks');
SELECT is((SELECT count(DISTINCT split_part(call, '(', 1)) FROM played WHERE refusal IS NULL), 10::bigint,
    'with every kind of call');
SELECT is_empty($$SELECT * FROM played WHERE refusal ~ ':'$$, 'and no error but a refusal');
SELECT flows_add_up();
SELECT audit_is_clean();
SELECT * FROM finish();
