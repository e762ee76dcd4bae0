-- A player for the tuning pass; docs/tuning.md describes its habits.  It knows
-- the game only through the functions in schema game_rules, and moves time with
-- game_rules.test_clock.  CALL bot.play('id') plays the active mode.

CREATE SCHEMA bot;

-- What happened, and how long after the character began the mode.
CREATE TABLE bot.events (
    id text, mode text, elapsed interval, kind text, key text,
    number bigint GENERATED ALWAYS AS IDENTITY);
CREATE INDEX ON bot.events (id, kind, key);

CREATE TYPE bot.player AS (id text, mode text, began timestamptz);

CREATE FUNCTION bot.now() RETURNS timestamptz
RETURN current_setting('game_rules.test_clock')::timestamptz;

CREATE FUNCTION bot.wait_until(moment timestamptz) RETURNS text
RETURN set_config('game_rules.test_clock', moment::text, false);

CREATE FUNCTION bot.note(me bot.player, kind text, key text) RETURNS void
BEGIN ATOMIC
    INSERT INTO bot.events VALUES (me.id, me.mode, bot.now() - me.began, kind, key);
END;

CREATE FUNCTION bot.has_noted(me bot.player, kind text, key text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    RETURN EXISTS (SELECT FROM bot.events e WHERE (e.id, e.kind, e.key) = (me.id, $2, $3));
END
$$;

CREATE FUNCTION bot.has_reset(me bot.player, reset text) RETURNS boolean
RETURN EXISTS (
    SELECT FROM bot.events e WHERE (e.id, e.kind, e.key, e.mode) = (me.id, 'reset', reset, me.mode));

CREATE FUNCTION bot.gold(me bot.player) RETURNS bigint RETURN game_rules.balance(me.id, 'gold');

CREATE FUNCTION bot.can_pay(me bot.player, cost jsonb) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    RETURN NOT EXISTS (
        SELECT FROM jsonb_each(cost) WHERE value::bigint > game_rules.balance(me.id, key));
END
$$;

-- The bot's screen.  It is read once a round, and passed to each decision.
CREATE FUNCTION bot.look(me bot.player) RETURNS game_rules.option[]
LANGUAGE plpgsql AS $$
BEGIN
    RETURN ARRAY(SELECT game_rules.options(me.id));
END
$$;

\ir party.sql
\ir gear.sql
\ir travel.sql

-- Has it had all the content, but for what the last two resets bring?
CREATE FUNCTION bot.has_seen_it_all(me bot.player, screen game_rules.option[]) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    RETURN NOT EXISTS (
        SELECT FROM unnest(screen) o
        WHERE o.kind NOT IN ('offer', 'reset', 'daily_challenge', 'transcendence_upgrade')
            AND coalesce(o.details ->> 'metric', '') NOT IN ('transcendences', 'apotheoses')
            AND NOT bot.has_noted(me, o.kind, o.key));
END
$$;

-- The upgrades that a reset would pay for, with what is saved: their share of
-- their kind, and whether they are all that are left.  No row if it is not open.
CREATE FUNCTION bot.appraise(me bot.player, screen game_rules.option[], reset text)
RETURNS TABLE (share numeric, completes boolean) LANGUAGE plpgsql AS $$
DECLARE
    currency text;
    budget bigint;
BEGIN
    SELECT r.key, r.value::bigint + game_rules.balance(me.id, r.key) INTO currency, budget
    FROM unnest(screen) o, jsonb_each(o.reward) r
    WHERE o.kind = 'reset' AND o.key = reset AND o.available;

    RETURN QUERY
    SELECT avg((owned = 0 AND total <= budget)::integer),
        bool_and(total <= budget) FILTER (WHERE owned = 0)
    FROM (
        SELECT o.owned,
            sum((o.cost -> currency)::bigint * (1 - o.owned))
                OVER (ORDER BY o.cost -> currency, o.key) AS total
        FROM unnest(screen) o WHERE o.kind = reset || '_upgrade') upgrades
    HAVING budget IS NOT NULL;
END
$$;

-- The gold that this run has earned.
CREATE FUNCTION bot.earned(screen game_rules.option[]) RETURNS bigint
RETURN (SELECT o.progress FROM unnest(screen) o WHERE o.action = 'prestige');

-- Has the run stopped advancing, and would it take over half a day to double its earnings?
CREATE FUNCTION bot.has_slowed(me bot.player, screen game_rules.option[]) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    state game_rules.adventure_state := game_rules.adventure(me.id);
BEGIN
    RETURN state.income_per_second * 43200 < bot.earned(screen)
        AND NOT EXISTS (SELECT FROM bot.open_road(screen, state.power));
END
$$;

-- Take the reset that is due, if any, and return its name.
CREATE FUNCTION bot.reset(me bot.player, screen game_rules.option[]) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM unnest(screen) o WHERE o.action = 'apotheosis' AND o.available) THEN
        PERFORM game_rules.apotheosis(me.id);
        RETURN 'apotheosis';
    END IF;

    IF (SELECT CASE WHEN completes THEN bot.has_seen_it_all(me, screen)
            ELSE share >= 0.2 AND bot.has_slowed(me, screen) END
        FROM bot.appraise(me, screen, 'transcendence'))
    THEN
        PERFORM game_rules.transcendence(me.id);
        RETURN 'transcendence';
    END IF;

    IF (SELECT (share >= 0.1 OR completes)
            AND (NOT bot.has_reset(me, 'prestige') OR bot.has_slowed(me, screen))
        FROM bot.appraise(me, screen, 'prestige'))
    THEN
        PERFORM game_rules.prestige(me.id);
        RETURN 'prestige';
    END IF;
    RETURN NULL;
END
$$;

-- One look at the screen, and all that follows from it.  Returns whether
-- another is worth staying for.
CREATE FUNCTION bot.play_round(me bot.player, leaves_at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    screen game_rules.option[];
    reset text;
BEGIN
    PERFORM game_rules.collect_income(me.id);
    PERFORM bot.finish_timers(me);
    screen := bot.look(me);
    PERFORM bot.claim(me, screen);

    reset := bot.reset(me, screen);
    IF reset IS NOT NULL THEN
        PERFORM bot.note(me, 'reset', reset);
        screen := bot.look(me);
        PERFORM bot.claim(me, screen);
        IF reset = 'apotheosis' THEN
            RETURN false;
        END IF;
    END IF;

    PERFORM bot.buy_upgrades(me, screen);
    PERFORM bot.improve_gear(me, screen);
    PERFORM bot.hire(me, screen);
    PERFORM bot.explore(me, screen);
    IF bot.advance(me, screen, leaves_at) THEN
        RETURN true;
    END IF;

    -- Early in a run, a few minutes' income is worth waiting for.
    PERFORM bot.repeat_quest(me, screen);
    PERFORM bot.wait_until(bot.now() + '4 minutes');
    RETURN (game_rules.adventure(me.id)).income_due * 4 > bot.earned(screen) OR reset IS NOT NULL;
END
$$;

-- Every two waking hours for a mode's first two days, and then four times a day.
CREATE FUNCTION bot.next_visit(me bot.player) RETURNS timestamptz
RETURN (
    SELECT min(visit)
    FROM generate_series(0, 1) days,
        generate_series(8, 23, CASE WHEN bot.now() < me.began + '2 days' THEN 2 ELSE 5 END) hours,
        LATERAL (SELECT date_trunc('day', bot.now(), 'UTC')
            + make_interval(hours => 24 * days + hours)) v (visit)
    WHERE visit > bot.now());

-- Play the active mode from the next morning to its apotheosis, or until patience runs out.
CREATE PROCEDURE bot.play(id text, patience interval DEFAULT '1 year')
LANGUAGE plpgsql AS $$
DECLARE
    me bot.player := ROW(id, (game_rules.adventure(id)).mode,
        date_trunc('day', bot.now(), 'UTC') + '32 hours');
    leaves_at timestamptz;
    stays boolean;
BEGIN
    PERFORM bot.wait_until(me.began);
    PERFORM game_rules.start_adventuring(id);

    WHILE bot.now() < me.began + patience LOOP
        leaves_at := bot.now() + '20 minutes';
        LOOP
            stays := bot.play_round(me, leaves_at);

            -- One transaction that updates a row many times takes quadratic time.
            COMMIT;
            EXIT WHEN NOT stays OR bot.now() >= leaves_at;
        END LOOP;
        EXIT WHEN bot.has_reset(me, 'apotheosis');
        PERFORM bot.wait_until(bot.next_visit(me));
    END LOOP;
END
$$;
