-- A plain action of the game's own.
INSERT INTO game_rules_draft.custom_actions (key, cost, reward, xp, may_gain)
VALUES ('work', '{"gold": 400}', '{"uncommon_shard": 10}', 5, true);
SELECT game_rules.publish_rules('Work');
