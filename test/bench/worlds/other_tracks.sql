-- 10,000 automatic milestones on 100 tracks that the plain action does not feed.
INSERT INTO game_rules_draft.resources (key, name, counts)
SELECT 'track_' || n, 'Track', 'action/custom:other_' || n FROM generate_series(1, 100) n;
INSERT INTO game_rules_draft.milestones (track, level, amount, reward, automatic)
SELECT 'track_' || n, level, level * 10, '{"gold": 1}', true FROM generate_series(1, 100) n, generate_series(1, 100) level;
SELECT game_rules.publish_rules('Other tracks');
