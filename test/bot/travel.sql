-- The bot's bosses, quests and explorations.

-- What it remembers of each area.
CREATE TABLE bot.finds (
    id text, area text, visits integer, found jsonb, PRIMARY KEY (id, area));

CREATE FUNCTION bot.finish_quest(me bot.player) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    result game_rules.quest_result := game_rules.finish_quest(me.id);
BEGIN
    IF result.success THEN
        PERFORM bot.note(me, 'quest', result.quest);
    END IF;
    RETURN result.success;
END
$$;

CREATE FUNCTION bot.finish_timers(me bot.player) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    state game_rules.adventure_state := game_rules.adventure(me.id);
BEGIN
    IF state.quest_ends_at <= state.as_of THEN
        PERFORM bot.finish_quest(me);
    END IF;
    IF state.exploration_ends_at <= state.as_of THEN
        INSERT INTO bot.finds AS f
        SELECT me.id, r.area, 1, r.gained FROM game_rules.finish_exploration(me.id) r
        ON CONFLICT (id, area) DO UPDATE SET visits = f.visits + 1, found = f.found || excluded.found;
        PERFORM bot.note(me, 'exploration_area', state.exploration);
    END IF;
END
$$;

-- Go to the first area not seen yet, or else where a missing material was found,
-- or else to the least visited.
CREATE FUNCTION bot.explore(me bot.player, screen game_rules.option[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    wanted text[];
BEGIN
    IF NOT EXISTS (
        SELECT FROM unnest(screen) o WHERE o.action = 'start_exploration' AND o.available)
    THEN
        RETURN;
    END IF;

    wanted := ARRAY(SELECT jsonb_object_keys(w.missing - 'gold') FROM bot.wish_list(me, screen) w);
    PERFORM game_rules.start_exploration(me.id, (
        SELECT o.key FROM unnest(screen) WITH ORDINALITY o
        LEFT JOIN bot.finds f ON (f.id, f.area) = (me.id, o.key)
        WHERE o.action = 'start_exploration' AND o.available
        ORDER BY f.found ?| wanted DESC NULLS FIRST, f.visits, o.ordinality LIMIT 1));
END
$$;

-- The bosses and quests still to do that this much power can reach, in order.
CREATE FUNCTION bot.open_road(screen game_rules.option[], power bigint)
RETURNS TABLE (kind text, key text) LANGUAGE plpgsql AS $$
DECLARE
    zones text[] := ARRAY(SELECT o.key FROM unnest(screen) o WHERE o.kind = 'zone');
BEGIN
    RETURN QUERY
    WITH steps AS (
        SELECT o.kind, o.key, o.ordinality, array_position(zones, o.zone) AS zone,
            coalesce(o.goal, 0) AS needed
        FROM unnest(screen) WITH ORDINALITY o
        WHERE o.action IN ('fight_boss', 'start_quest') AND o.owned = 0
    )
    SELECT s.kind, s.key FROM steps s
    WHERE s.needed <= power AND s.zone <= (
        SELECT coalesce(min(wall.zone), cardinality(zones)) FROM steps wall WHERE wall.needed > power)
    ORDER BY s.zone, s.ordinality;
END
$$;

-- Follow the road, and wait for each quest that ends before it is time to leave.
-- Returns whether it got anywhere and has no quest under way.
CREATE FUNCTION bot.advance(me bot.player, screen game_rules.option[], leaves_at timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    state game_rules.adventure_state := game_rules.adventure(me.id);
    ends_at timestamptz;
    step record;
BEGIN
    FOR step IN SELECT * FROM bot.open_road(screen, state.power) LOOP
        IF step.kind = 'boss' THEN
            PERFORM game_rules.fight_boss(me.id, step.key);
            PERFORM bot.note(me, 'boss', step.key);
            CONTINUE;
        END IF;

        -- A quest that is only being repeated gives way.
        IF state.quest <> step.key THEN
            PERFORM game_rules.abandon_quest(me.id);
        END IF;
        ends_at := CASE WHEN state.quest = step.key THEN state.quest_ends_at END;
        state.quest := NULL;
        LOOP
            ends_at := coalesce(ends_at, (game_rules.start_quest(me.id, step.key)).ends_at);
            IF ends_at > leaves_at - interval '2 minutes' THEN
                RETURN bot.now() > state.as_of;
            END IF;
            PERFORM bot.wait_until(ends_at);
            EXIT WHEN bot.finish_quest(me);
            ends_at := NULL;
        END LOOP;
    END LOOP;
    RETURN FOUND;
END
$$;

-- With nothing new to try, repeat the quest that pays best.
CREATE FUNCTION bot.repeat_quest(me bot.player, screen game_rules.option[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    state game_rules.adventure_state := game_rules.adventure(me.id);
BEGIN
    PERFORM game_rules.start_quest(me.id, best.key)
    FROM (
        SELECT o.key FROM unnest(screen) o
        WHERE o.action = 'start_quest' AND o.owned > 0 AND coalesce(o.goal, 0) <= state.power
            AND state.quest IS NULL
        ORDER BY (o.reward -> 'gold')::numeric * o.chance DESC, o.key LIMIT 1) best;
END
$$;
