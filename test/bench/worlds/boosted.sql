-- Everyone has ten running deadlines, and twenty modifiers that hold: five each of XP, rewards, costs
-- and the chance of enhancing.  Half of them require a potion.
INSERT INTO game_rules_draft.resources (key, name, lasts_seconds)
SELECT 'potion_' || n, 'Potion ' || n, 30 * 86400 FROM generate_series(0, 9) n;
INSERT INTO game_rules_draft.modifiers (key, target, factor, requires)
SELECT 'boost_' || n, ('{xp, reward, cost, enhance_chance}'::text[])[1 + n % 4], 1.01,
    CASE WHEN n < 10 THEN jsonb_build_object('potion_' || n, 1) END
FROM generate_series(0, 19) n;
SELECT game_rules.publish_rules('Boosts');
SELECT count(game_rules.grant_resources(character_id,
    (SELECT jsonb_object_agg('potion_' || n, 1) FROM generate_series(0, 9) n)))
FROM game_rules.characters;
