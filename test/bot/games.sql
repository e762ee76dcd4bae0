-- The games that the bot plays for the tests and for "make tuning", and their pace.
-- The secret and the clock are fixed, so every run plays the same game.

\ir bot.sql

DO $$ BEGIN
    PERFORM bot.wait_until('2030-01-01 00:00+00');
    PERFORM game_rules.init('tuning');
END $$;

-- One character through every mode, in the order that they unlock.
CREATE PROCEDURE bot.play_campaign(id text)
LANGUAGE plpgsql AS $$
DECLARE
    mode text;
BEGIN
    PERFORM game_rules.create_character(id);
    FOREACH mode IN ARRAY ARRAY(SELECT m.mode FROM game_rules.modes(id) m) LOOP
        PERFORM game_rules.switch_mode(id, mode);
        CALL bot.play(id);
    END LOOP;
END
$$;

-- Give base the multipliers of each mode in turn, and play it as a character named after that mode.
CREATE PROCEDURE bot.play_base_under_each_tuning(patience interval)
LANGUAGE plpgsql AS $$
DECLARE
    t game_rules.mode_tuning;
    sheet text;
BEGIN
    FOREACH t IN ARRAY ARRAY(SELECT m FROM game_rules.mode_tuning m ORDER BY rewards DESC, gold_income DESC) LOOP
        -- A publish refuses a reward that rounds down to nothing.  Leaving it out pays the same.
        FOREACH sheet IN ARRAY '{bosses, quests}'::text[] LOOP
            EXECUTE format($sql$
                UPDATE game_rules_draft.%I SET reward = (
                    SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM jsonb_each(reward)
                    WHERE value::numeric * $1 >= 1)
                WHERE mode = 'base'$sql$, sheet) USING t.rewards;
        END LOOP;
        UPDATE game_rules_draft.modes
        SET gold_income = t.gold_income, boss_hp = t.boss_hp, rewards = t.rewards,
            quest_failure_first = t.quest_failure_first, quest_failure_last = t.quest_failure_last,
            purchase_costs = t.purchase_costs, reset_thresholds = t.reset_thresholds
        WHERE key = 'base';
        PERFORM game_rules.publish_rules('Base, tuned as ' || t.mode);
        PERFORM game_rules.create_character(t.mode);
        CALL bot.play(t.mode, patience);
    END LOOP;
END
$$;

CREATE FUNCTION bot.days(span interval) RETURNS numeric
RETURN round(extract(epoch FROM span) / 86400, 1);

-- When each thing first happened.
CREATE VIEW bot.firsts AS
SELECT id, mode, kind, key, min(elapsed) AS elapsed
FROM bot.events GROUP BY id, mode, kind, key;

-- Progress is a boss beaten, an upgrade bought or a reset.  Something new is
-- any content that the character has never had or done before, a daily challenge aside.
CREATE VIEW bot.longest_waits AS
WITH moments AS (
    SELECT id, mode, 'progress' AS until, elapsed FROM bot.events
    WHERE kind IN ('boss', 'upgrade', 'prestige_upgrade', 'transcendence_upgrade', 'reset')
    UNION ALL
    SELECT id, mode, 'something new', elapsed FROM bot.firsts WHERE kind <> 'daily_challenge'
), waits AS (
    SELECT *,
        elapsed - lag(elapsed, 1, '0') OVER (PARTITION BY id, mode, until ORDER BY elapsed) AS wait
    FROM moments
)
SELECT DISTINCT ON (id, mode, until) id, mode, until, wait, elapsed - wait AS since
FROM waits ORDER BY id, mode, until, wait DESC, elapsed;

-- A mode's first zone is entered with no gear at all.
CREATE VIEW bot.later_gear_shares AS
SELECT g.* FROM bot.gear_shares g
JOIN bot.firsts f ON (f.id, f.kind, f.key) = (g.id, 'zone', g.zone) WHERE f.elapsed > '0';
