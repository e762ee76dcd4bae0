-- The loop of the adventure, as psql shows it, in a mode that this file adds.
CREATE EXTENSION game_rules;
SET search_path = game_rules;
SET game_rules.test_clock = '2030-01-01 00:00+00';
SET timezone = 'UTC';
SET datestyle = 'ISO';
SELECT init('test secret');

SELECT import_csv('power_weights', 'stat,weight');
SELECT import_csv('resets',
    E'reset,threshold,currency,reward\nprestige,1000,renown,10\ntranscendence,9000,aether,1');
INSERT INTO game_rules_draft.modes (key, name, unlocked_by) VALUES ('isles', 'The Isles', 'base');
INSERT INTO game_rules_draft.zones VALUES ('cove', 'isles', 1, 'Cove'), ('reef', 'isles', 2, 'Reef');
INSERT INTO game_rules_draft.quests VALUES ('fish', 'isles', 1, 'Fish', 'cove', 60, 0, '{"gold": 25}');
INSERT INTO game_rules_draft.bosses VALUES ('crab', 'isles', 1, 'Crab', 'cove', 10, '{"gold": 395}');
INSERT INTO game_rules_draft.adventurers
VALUES ('deckhand', 'isles', 1, 'Deckhand', NULL, '{"gold": 10}', 1.5, 0.5, 5);
SELECT publish_rules('The Isles');

SELECT create_character('aria');
SELECT * FROM switch_mode('aria', 'isles');
SELECT * FROM unlock_mode('aria', 'isles');
SELECT * FROM switch_mode('aria', 'isles');
SELECT * FROM start_adventuring('aria');
SELECT action, key, available, cost, missing, reason FROM options('aria') WHERE action IS NOT NULL;

SELECT * FROM start_quest('aria', 'fish');
SELECT * FROM finish_quest('aria');
SET game_rules.test_clock = '2030-01-01 00:01+00';
SELECT * FROM finish_quest('aria');
SELECT * FROM hire('aria', 'deckhand', 2);
SELECT * FROM fight_boss('aria', 'crab');

SET game_rules.test_clock = '2030-01-01 01:01+00';
\x on
SELECT * FROM adventure('aria');
SELECT * FROM reset_preview('aria') WHERE reset = 'prestige';
\x off
SELECT * FROM collect_income('aria');
SELECT * FROM prestige('aria');
SELECT * FROM lifetime_records('aria');
SELECT * FROM audit();

DROP EXTENSION game_rules;
