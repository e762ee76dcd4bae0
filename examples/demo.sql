-- A short story in real calls.  "make demo" plays it on a throwaway server.
-- The secret is fixed so that it ends the same way every time; a real game
-- calls init() without one.
\set QUIET on
\pset footer off
\set SHOW_CONTEXT never
CREATE EXTENSION game_rules;
SELECT game_rules.init('a demo secret') AS version \gset

\echo
\echo '-- Aria arrives with some savings and a suit of plate.'
\set ECHO queries
SELECT game_rules.create_character('aria');
SELECT * FROM game_rules.grant_resources('aria', '{"gold": 20000, "uncommon_shard": 40, "rare_core": 20}');
SELECT * FROM game_rules.grant_item('aria', 'warden_plate', 'plate');

\echo '-- The first level is a sure thing.'
SELECT success, new_enhancement_level, cost, replayed
FROM game_rules.enhance_item('aria', 'plate', request_id => 'tap-1');

\echo '-- The reply is lost and her phone sends the tap again. She pays only once.'
SELECT success, new_enhancement_level, cost, replayed
FROM game_rules.enhance_item('aria', 'plate', request_id => 'tap-1');

\echo '-- She asks what the next level takes, and keeps trying up to +3.'
SELECT chance, cost, missing FROM game_rules.enhance_quote('aria', 'plate');
SELECT new_enhancement_level, attempts, stopped_by FROM game_rules.enhance_until('aria', 'plate', 3);

\echo '-- +4 is beyond her purse. A refusal is an error, and takes nothing.'
\set ON_ERROR_STOP off
SELECT * FROM game_rules.enhance_item('aria', 'plate');
\set ON_ERROR_STOP on

\echo
\echo '-- She has the bonus properties rolled again instead, and puts it on.'
SELECT new_bonus_properties FROM game_rules.reforge_item('aria', 'plate');
SELECT slot FROM game_rules.equip_item('aria', 'plate');
SELECT display_name, armor, evasion, signature_effect FROM game_rules.inventory('aria');

\echo '-- Her journal has all of it, and adds up to what she holds.'
SELECT * FROM game_rules.history('aria');
SELECT count(*) AS discrepancies FROM game_rules.audit();
