-- Ten slow bars, and 100 publishes that each change all of them.  Every character has emptied its
-- bars before those, and the first half has acted again since.
INSERT INTO game_rules_draft.resources (key, name, refill_amount, refill_seconds, refill_up_to)
SELECT 'bar_' || n, 'Bar number ' || n, 1, 86400, 100 FROM generate_series(0, 9) n;
SELECT game_rules.publish_rules('Ten slow bars');
SELECT count(game_rules.spend_resources(character_id,
    (SELECT jsonb_object_agg('bar_' || n, 100) FROM generate_series(0, 9) n)))
FROM game_rules.characters;

SELECT 'UPDATE game_rules_draft.resources SET refill_seconds = refill_seconds + 1',
    $$SELECT game_rules.publish_rules('Slower')$$
FROM generate_series(1, 100) \gexec

SELECT count(game_rules.grant_resources(id(10000000 + n), '{"gold": 1}'))
FROM generate_series(0, :characters / 2 - 1) n;
