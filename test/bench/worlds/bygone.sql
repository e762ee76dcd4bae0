-- 2,500 modifiers that are over, and 2,500 that hold for 250 other actions and resources.
INSERT INTO game_rules_draft.resources (key, name) SELECT 'other_' || n, 'Other' FROM generate_series(0, 249) n;
INSERT INTO game_rules_draft.custom_actions (key, cost) SELECT 'other_' || n, '{"gold": 500}' FROM generate_series(0, 249) n;
INSERT INTO game_rules_draft.modifiers (key, target, factor, starts_at, ends_at)
SELECT 'over_' || n, ('{xp, reward, cost, enhance_chance}'::text[])[1 + n % 4], 1.01,
    now() - (n + 1) * interval '1 day', now() - n * interval '1 day'
FROM generate_series(1, 2500) n;
INSERT INTO game_rules_draft.modifiers (key, target, subject, factor)
SELECT 'other_' || n, ('{reward, cost}'::text[])[1 + n % 2], ('{"", action/}'::text[])[1 + n % 2] || 'other_' || n / 10, 1.01
FROM generate_series(0, 2499) n;
SELECT game_rules.publish_rules('Years of events');
