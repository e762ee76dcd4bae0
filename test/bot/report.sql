-- Plays every game, prints its pace, and writes the chart to the file that :chart names.

CREATE EXTENSION game_rules;
\ir games.sql
\ir chart.sql
\pset footer off

CALL bot.play_campaign('hero');

CREATE VIEW bot.milestones AS
SELECT f.id, f.mode, coalesce('zone ' || z.ordinality, 'first ' || f.key) AS milestone,
    bot.days(f.elapsed) AS days,
    coalesce(z.ordinality, 1000 + array_position('{prestige,transcendence,apotheosis}', f.key))
        AS position
FROM bot.firsts f
LEFT JOIN LATERAL (
    SELECT key, row_number() OVER () AS ordinality FROM game_rules.content(f.mode) WHERE kind = 'zone'
) z ON f.kind = 'zone' AND z.key = f.key
WHERE f.kind IN ('zone', 'reset')
UNION ALL
SELECT id, mode, 'longest wait for ' || until, bot.days(wait), 2000 FROM bot.longest_waits;

\pset title 'Days of game time, from the start of each mode'
SELECT milestone, mode, days, rank() OVER (ORDER BY array_position('{base,vampire,goddess}', mode))
FROM bot.milestones ORDER BY position, milestone \crosstabview milestone mode days rank

\pset title 'The day of each reset'
SELECT mode, key AS reset, count(*), string_agg(round(bot.days(elapsed))::text, ' ' ORDER BY number) AS days
FROM bot.events WHERE kind = 'reset' GROUP BY mode, key ORDER BY min(number);

\pset title 'Per cent of the power that comes from gear, as each zone after the first opens'
SELECT mode, round(100 * min(share)) AS least, round(100 * max(share)) AS most
FROM bot.later_gear_shares GROUP BY mode ORDER BY array_position('{base,vampire,goddess}', mode);

SELECT bot.chart('hero') \g (format=unaligned tuples_only=on) :chart

CALL bot.play_base_under_each_tuning('26 weeks');

\pset title 'The same for the content of base under the multipliers of each mode, up to 26 weeks'
SELECT milestone, id, days, rank() OVER (ORDER BY array_position('{base,vampire,goddess}', id))
FROM bot.milestones WHERE id <> 'hero' AND milestone NOT LIKE 'longest%' ORDER BY position, milestone
\crosstabview milestone id days rank
