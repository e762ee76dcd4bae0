-- Five tracks that the plain action feeds, for a day, a week or a month, or for good.
INSERT INTO game_rules_draft.resources (key, name, counts, period) VALUES
    ('daily', 'Daily', 'action/work', 'day'), ('weekly', 'Weekly', 'action/work', 'week'),
    ('season', 'Season', 'action/work', 'month'), ('spender', 'Spender', 'spent/gold', NULL),
    ('miner', 'Miner', 'gained/uncommon_shard', NULL);
INSERT INTO game_rules_draft.milestones (track, level, amount, reward)
SELECT key, n, n * 100000, '{"gold": 1}' FROM game_rules_draft.resources, generate_series(1, 10) n
WHERE counts IS NOT NULL;
SELECT game_rules.publish_rules('Counters');
