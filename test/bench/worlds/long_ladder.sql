-- The five steps repeat up to +100, so that an item can be tried again and again.
INSERT INTO game_rules_draft.enhancement_levels (ladder, level, chance, cost)
SELECT ladder, level + below, chance, cost
FROM game_rules_draft.enhancement_levels, generate_series(5, 95, 5) below;
SELECT game_rules.publish_rules('a long ladder');
