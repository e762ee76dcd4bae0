-- A day and then a season at the Lantern Festival, under the rules in sheets/.
-- "make demo GAME=gacha" plays it.
-- The story sets the clock, which only a superuser can do, so that it need not wait.
SET search_path = game_rules;
SET TimeZone = 'America/New_York';
SET game_rules.test_clock = '2040-05-01 10:00';
SELECT create_character('juno') \gset

\echo '-- Juno starts with full stamina. Two walks cost 8, and it comes back by itself.'
\set ECHO queries
SELECT cost, gained FROM perform_action('juno', 'river_walk', 2);
SET game_rules.test_clock = '2040-05-01 10:12';
SELECT * FROM wallet('juno') WHERE resource = 'stamina';

\echo '-- The daily gift pays once, until the day turns over at 04:00 in New York.'
SELECT gained FROM perform_action('juno', 'daily_gift');
SELECT action, eligible, missing, remaining, available_at FROM action_options('juno', 'shop');

\echo '-- She buys gems with money. The receipt is good once, for anyone.'
\set ECHO none
\set purchase '[{"once": "order-5512"}, {"grant": {"paid_gems": 1200}}]'
\set ECHO queries
SELECT gained FROM transact('juno', 'store_purchase', :'purchase');
\set ON_ERROR_STOP off
SELECT gained FROM transact('juno', 'store_purchase', :'purchase');
\set ON_ERROR_STOP on

\echo
\echo '-- The weekly bundle takes her free gems first, and paid ones for the rest.'
SELECT cost, gained FROM perform_action('juno', 'weekly_bundle');

\echo '-- The odds of the banner are calculated from the sheet, with and without pity.'
SELECT name, chance, round(effective_chance, 6) AS with_pity FROM published_odds()
WHERE kind = 'action' AND subject = 'heron_pull';

\echo '-- A ten-pull is one call and one journal entry, and has a bright spirit or better.'
SELECT n AS pull, roll #>> '{gained, items, 0, template}' AS spirit
FROM perform_action('juno', 'heron_pull', 10), jsonb_array_elements(rolls) WITH ORDINALITY r (roll, n);

\echo '-- She lets a moth go, for embers.'
\set ECHO none
SELECT min(item_id) AS moth FROM inventory('juno') WHERE template = 'wick_moth' \gset
\set ECHO queries
SELECT gained FROM perform_action('juno', 'salvage', item_id => :'moth');

\echo '-- The payment is charged back. Support takes what is left, and sees what was spent.'
SELECT taken, spent FROM find_once_key('order-5512') k, claw_back(k.character_id, k.seq, 'Chargeback');

\echo '-- The reports know each action by its name, and the journal adds up.'
SELECT action, resource, sources, sinks FROM resource_flows WHERE resource LIKE '%gems';
SELECT count(*) AS discrepancies FROM audit();

\echo '-- The season: Kit joins on 30 May. Logging in starts a streak, whose first day pays 50 coins by itself.'
SET game_rules.test_clock = '2040-05-30 10:00';
SELECT create_character('kit');
SELECT gained FROM perform_action('kit', 'log_in');
SELECT moved -> 'coins' AS coins FROM journal WHERE character_id = 'kit' ORDER BY seq DESC LIMIT 1;

\echo '-- Two walks finish a daily quest, which is worth 10 points of the monthly pass.'
SELECT cost FROM perform_action('kit', 'river_walk', 2);
SELECT gained FROM claim_milestones('kit', 'walks_today');
SELECT gained FROM claim_milestones('kit', 'pass');
SELECT level, lane, amount, state, reward, reward_items FROM milestones_of('kit', 'pass');

\echo '-- The next day is the second of his streak, which pays 100 coins, and the quest can be done again.'
SET game_rules.test_clock = '2040-05-31 10:00';
SELECT gained FROM perform_action('kit', 'log_in');
SELECT moved -> 'coins' AS coins FROM journal WHERE character_id = 'kit' ORDER BY seq DESC LIMIT 1;
SELECT cost FROM perform_action('kit', 'river_walk', 2);
SELECT gained FROM claim_milestones('kit', 'walks_today');

\echo '-- He buys the premium lane late, which opens the tier that he has already reached.'
SELECT gained FROM transact('kit', 'store_purchase', '[{"once": "order-5513"}, {"grant": {"pass_ticket": 1}}]');
SELECT track, amount, level, claimable, expires_at FROM tracks('kit') WHERE track IN ('pass', 'streak');

\echo '-- He is away until 4 June. His streak is back at day 1.'
SET game_rules.test_clock = '2040-06-04 10:00';
SELECT gained FROM perform_action('kit', 'log_in');
SELECT moved -> 'coins' AS coins FROM journal WHERE character_id = 'kit' ORDER BY seq DESC LIMIT 1;

\echo '-- June has a new pass, with no publish. The premium tier that he left unclaimed in May has waited.'
SELECT gained FROM claim_milestones('kit', 'pass');

\echo '-- It is Firefly Week. Walks cost half, and a hunt pays in a currency that ends with the event.'
SELECT action, cost, reward, closes_at, modifiers FROM action_quotes('kit')
WHERE action IN ('river_walk', 'firefly_hunt', 'firefly_stall');
SELECT cost, gained FROM perform_action('kit', 'firefly_hunt', 5);
SELECT cost, gained FROM perform_action('kit', 'firefly_stall');

\echo '-- Lucky tea doubles the 5 fireflies of a hunt, for 30 minutes.'
SELECT cost, gained FROM perform_action('kit', 'brew_tea');
SET game_rules.test_clock = '2040-06-04 10:20';
SELECT key, factor, ends_at FROM active_modifiers('kit');
SELECT gained FROM perform_action('kit', 'firefly_hunt');
SET game_rules.test_clock = '2040-06-04 10:30';
SELECT gained FROM perform_action('kit', 'firefly_hunt');

\echo '-- He never spends his last 20 fireflies, and they are gone when the stall closes.'
SET game_rules.test_clock = '2040-06-11 04:00';
SELECT balance('kit', 'fireflies') AS fireflies;
