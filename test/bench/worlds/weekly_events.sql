-- A year in which each week's publish adds a weekend of double rewards and double energy.  Everyone
-- began to adventure and emptied a slow bar before it, and the first half has acted since.
SELECT set_config('game_rules.test_clock', (now() + interval '1 second')::text, false);
INSERT INTO game_rules_draft.resources (key, name, refill_amount, refill_seconds, refill_up_to)
VALUES ('stamina', 'Stamina', 1, 3600, 1000000);
SELECT game_rules.publish_rules('Stamina');
SELECT count((game_rules.start_adventuring(character_id), game_rules.hire(character_id, 'restless_farmhand', 20),
    game_rules.spend_resources(character_id, '{"stamina": 1000000}')))
FROM game_rules.characters;

SELECT format('SET game_rules.test_clock = %L', monday),
    format($$INSERT INTO game_rules_draft.modifiers (key, target, factor, starts_at, ends_at)
        SELECT target || %s, target, 2, %L, %L FROM unnest('{reward, refill_amount}'::text[]) target$$,
        week, monday + interval '5 days', monday + interval '7 days'),
    $$SELECT game_rules.publish_rules('A weekend')$$
FROM generate_series(1, 52) week, LATERAL (SELECT now() + week * interval '7 days') w (monday) \gexec

SELECT set_config('game_rules.test_clock', (now() + 53 * interval '7 days')::text, false);
SELECT count(game_rules.collect_income(id(10000000 + n))) FROM generate_series(0, :characters / 2 - 1) n;
