-- The plain action as a job, of which everyone has one that has finished.
INSERT INTO game_rules_draft.queues (key) VALUES ('oven');
UPDATE game_rules_draft.custom_actions SET queue = 'oven', seconds = 1 WHERE key = 'work';
SELECT game_rules.publish_rules('A job');
SELECT count(game_rules.perform_action(character_id, 'work')) FROM game_rules.characters;
SELECT pg_sleep(1);
