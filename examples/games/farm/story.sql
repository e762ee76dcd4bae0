-- Two days at Thistledown Farm, under the rules in sheets/.  "make demo GAME=farm" plays it.
-- The story sets the clock, which only a superuser can do, so that it need not wait.
SET search_path = game_rules;
SET TimeZone = 'Europe/Dublin';
SET game_rules.test_clock = '2040-06-04 08:00';
SELECT create_character('nell') \gset
SELECT seq FROM grant_resources('nell', '{"coins": 100, "clover": 2}') \gset

\echo '-- Nell has 100 coins, 2 clovers and three fields. She sows all three, which leaves no room for more.'
\set ECHO queries
SELECT cost FROM perform_action('nell', 'grow_wheat');
SELECT cost FROM perform_action('nell', 'grow_wheat');
SELECT cost FROM perform_action('nell', 'grow_wheat');
SELECT action, seconds, reward, reason FROM action_quotes('nell', 'crops');

\echo '-- Three harvests reach levels 1 and 2 of farming, which pay 10 and 20 coins by themselves.'
SET game_rules.test_clock = '2040-06-04 08:20';
SELECT gained FROM collect_jobs('nell');
SELECT track, amount, level, next_amount FROM tracks('nell') WHERE track = 'farming';
SELECT balance('nell', 'coins') AS coins;

\echo '-- The mill grinds one sack at a time. The others wait, and start while she is away.'
SELECT cost FROM perform_action('nell', 'grind');
SELECT cost FROM perform_action('nell', 'grind');
SELECT cost FROM perform_action('nell', 'grind');
SELECT action, starts_at, ends_at FROM jobs('nell');
SET game_rules.test_clock = '2040-06-04 10:00';
SELECT gained FROM collect_jobs('nell');

\echo '-- She queues four loaves, of an hour each.'
SELECT seq AS job_seq, cost FROM perform_action('nell', 'bake_bread');
SELECT seq AS job_seq, cost FROM perform_action('nell', 'bake_bread');
SELECT seq AS job_seq, cost FROM perform_action('nell', 'bake_bread');
SELECT seq AS job_seq, cost FROM perform_action('nell', 'bake_bread');
SELECT job_seq, starts_at, ends_at, rush_cost FROM jobs('nell');

\echo '-- At 10:30 a clover finishes the first, and she cancels the last. A rented oven takes the third at once.'
SET game_rules.test_clock = '2040-06-04 10:30';
SELECT cost FROM rush_job('nell', 10);
SELECT returned FROM cancel_job('nell', 13);
SELECT cost, gained FROM perform_action('nell', 'rent_oven');
SELECT job_seq, starts_at, ends_at FROM jobs('nell');

\echo '-- The loaves bring her to 45 XP, and level 2 pays 50 coins. They also count for the daily quest.'
SET game_rules.test_clock = '2040-06-04 11:30';
SELECT gained FROM collect_jobs('nell');
SELECT level, xp, balance('nell', 'coins') AS coins FROM experience('nell');
SELECT level, amount, state, reward FROM milestones_of('nell', 'loaves_today');
SELECT gained FROM claim_milestones('nell', 'loaves_today');

\echo '-- The inn buys the bread, which pays for sails on the mill. They take a day. She sows berries meanwhile.'
SELECT cost, gained FROM perform_action('nell', 'inn_order');
SELECT cost FROM perform_action('nell', 'build_sails');
SELECT cost FROM perform_action('nell', 'grow_berries');

\echo '-- A day later the rental is over, and the quest has started again. The sails do nothing until she collects them.'
SET game_rules.test_clock = '2040-06-05 11:30';
SELECT balance('nell', 'rented_oven') AS rented_oven, balance('nell', 'loaves_today') AS loaves_today;
SELECT action, seconds, eligible, reason FROM action_quotes('nell', 'goods');

\echo '-- Then the mill is twice as fast, and she can bake pies.'
SELECT gained FROM collect_jobs('nell');
SELECT action, seconds, eligible, modifiers FROM action_quotes('nell', 'goods');

\echo '-- Of her 100 coins, 180 went on seed, rent and sails, and 185 came in. The journal adds up.'
SELECT balance('nell', 'coins') AS coins;
SELECT count(*) AS discrepancies FROM audit();
