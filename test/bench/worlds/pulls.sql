-- An action of the game's own, which pays, rolls a table and grants.
INSERT INTO game_rules_draft.custom_actions (key, cost, loot_table, reward, may_gain)
VALUES ('pull', '{"gold": 400}', 'treasure_chest', '{"uncommon_shard": 1}', true);
SELECT game_rules.publish_rules('Pulls');
