-- The bot takes a new character through all three apotheoses.

\ir helpers.psql
\ir ../bot/games.sql
SELECT no_plan();

CALL bot.play_campaign('hero');

CREATE FUNCTION time_to(reset text, in_mode text) RETURNS interval
RETURN (SELECT elapsed FROM bot.firsts WHERE (mode, kind, key) = (in_mode, 'reset', reset));

SELECT results_eq(
    $$SELECT mode, value FROM lifetime_records('hero') WHERE metric = 'apotheoses'$$,
    $$VALUES ('base', 1::bigint), ('vampire', 1), ('goddess', 1)$$,
    'each mode is played to its apotheosis');

SELECT is_empty(
    $$SELECT m.mode, o.key FROM mode_tuning m, options('hero', m.mode) o
    WHERE o.kind = 'achievement' AND o.owned = 0$$,
    'every achievement is earned');

SELECT is_empty(
    format($$SELECT m.mode, c.key FROM mode_tuning m, content(m.mode) c WHERE c.kind = %L
        EXCEPT SELECT mode, key FROM bot.firsts WHERE kind = %1$L$$, kind),
    format('every %s is %s', replace(kind, '_', ' '), done))
FROM (VALUES
    ('zone', 'opened'), ('boss', 'beaten'), ('quest', 'finished'), ('exploration_area', 'explored'),
    ('adventurer', 'hired'), ('equipment', 'bought or crafted'), ('equipment_set', 'worn whole'),
    ('recipe', 'crafted'), ('upgrade', 'bought'), ('prestige_upgrade', 'bought'),
    ('transcendence_upgrade', 'bought'), ('daily_challenge', 'claimed')) kinds (kind, done);

SELECT ok(time_to('prestige', 'base') BETWEEN '6 hours' AND '30 hours',
    'the first prestige comes within about a day');
SELECT ok(time_to('apotheosis', 'base') BETWEEN '2 weeks' AND '5 weeks',
    'the apotheosis of base takes weeks');

SELECT each_row(cmp_ok(time_to(reset, mode), '>=', 1.5 * time_to(reset, unlocked_by),
    format('%s takes half as long again in %s as in %s', reset, mode, unlocked_by)))
FROM mode_tuning, unnest('{prestige,transcendence,apotheosis}'::text[]) reset
WHERE unlocked_by IS NOT NULL;

SELECT each_row(cmp_ok(wait, '<=', '3 days', format('%s never goes three days without progress', mode)))
FROM bot.longest_waits WHERE until = 'progress';
SELECT each_row(cmp_ok(wait, '<=', time_to('apotheosis', mode) / 5,
    format('%s never goes a fifth of its length without something new', mode)))
FROM bot.longest_waits WHERE until = 'something new';

SELECT each_row(tap) FROM (
    SELECT cmp_ok(min(share), '>=', 0.2, format('gear is a fifth of the power or more, all through %s', mode))
    FROM bot.later_gear_shares GROUP BY mode
) checks (tap);

SELECT cmp_ok(max(value)::numeric, '<', 2::numeric ^ 63 / 100,
    'the gold earned in a whole mode would fit a bigint a hundred times')
FROM lifetime_records('hero') WHERE metric = 'gold_earned';

SELECT audit_is_clean();
SELECT * FROM finish();
