-- The multipliers of a mode slow the game by themselves: the bot plays the
-- content of base under those of each mode, for 26 weeks at most.

\ir helpers.psql
\ir ../bot/games.sql
SELECT no_plan();

CALL bot.play_base_under_each_tuning('26 weeks');

CREATE FUNCTION time_to(reset text, tuning text) RETURNS interval
RETURN (SELECT elapsed FROM bot.firsts WHERE (id, kind, key) = (tuning, 'reset', reset));

-- What was not reached takes at least the 26 weeks.
SELECT each_row(cmp_ok(coalesce(time_to(reset, mode), '26 weeks'), '>=', 1.5 * time_to(reset, unlocked_by),
    format('%s takes half as long again tuned as %s as tuned as %s', reset, mode, unlocked_by)))
FROM mode_tuning, unnest('{prestige,transcendence,apotheosis}'::text[]) reset
WHERE unlocked_by IS NOT NULL;

SELECT isnt(time_to('prestige', 'goddess'), NULL, 'the slowest multipliers still let the game move');

SELECT audit_is_clean();
SELECT * FROM finish();
