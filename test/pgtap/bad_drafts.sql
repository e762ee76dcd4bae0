-- A draft that no publish would take can still be simulated, as the engine depends on none of those checks.
\ir helpers.psql
\ir simulated_game.psql
SELECT no_plan();

-- Whatever is refused, the player goes on.  Gifts and steps of retired goods would be refused beforehand.
CREATE FUNCTION dogged_plan() RETURNS jsonb
RETURN whole_plan() - 'start' || jsonb_build_object('sessions', '["08:00"]'::jsonb, 'play',
    (SELECT jsonb_agg(call || '{"days": 1}') FROM jsonb_array_elements(whole_plan() -> 'start') call)
    || jsonb_path_query_array(whole_plan(), '$.play[*] ? (!exists(@.gift) && !exists(@.steps))'));

CREATE FUNCTION outcome(edits text, OUT problems bigint, OUT error text, OUT actions numeric) LANGUAGE plpgsql AS $$
BEGIN
    SET LOCAL search_path = game_rules_draft, public, game_rules;
    EXECUTE edits;
    problems := (SELECT count(*) FROM game_rules_data.rule_problems(game_rules_data.draft_document()));
    actions := (SELECT sum(mean) FROM simulate(dogged_plan(), 1, 6) WHERE measure = 'actions');
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN OTHERS THEN
    error := nullif(SQLSTATE, 'UNDO0') || ': ' || SQLERRM;
END
$$;

SELECT each_row(ok(problems > 0 AND actions > 100 AND error IS NULL, concat_ws(': ', name, problems, actions, error)))
FROM (VALUES
    ('loops that gain', $$
        UPDATE milestones SET reward = '{"hunts": 1000}', automatic = true WHERE track = 'hunts';
        UPDATE shop_offers SET sell_price = 10 * price WHERE key = 'uncommon_shard';
        UPDATE shop_offers SET resource = 'gold', price = 1, sell_price = 9 WHERE key = 'legendary_spark';
        UPDATE recipes SET cost = '{}';
        UPDATE custom_actions SET cost = DEFAULT, may_gain = false$$),
    ('circles, and what can never be', $$
        UPDATE modes SET unlocked_by = 'goddess' WHERE key = 'vampire';
        UPDATE custom_actions SET after = key WHERE category = 'shifts';
        UPDATE custom_actions SET ends_at = starts_at - interval '1 day' WHERE key = 'revel';
        UPDATE custom_actions SET max_uses = NULL WHERE category = 'chores';
        UPDATE modifiers SET ends_at = starts_at - interval '1 hour' WHERE starts_at IS NOT NULL;
        UPDATE modifiers SET subject = 'nope' WHERE starts_at IS NULL;
        UPDATE milestones SET amount = 99 WHERE (track, level) = ('hunts', 2)$$),
    ('what is empty or unknown', $$
        DELETE FROM loot_entries WHERE loot_table IN ('dip', 'elite_monster', 'wallow_copse', 'find_10');
        DELETE FROM property_ranges WHERE rarity = 'rare';
        UPDATE item_templates SET ladder = 'nope', property_pool = 'nope', slot = 'nope', attributes = '{"nope": 1}'
        WHERE key IN ('leather_cap', 'loaner', 'scout_boots');
        UPDATE item_templates SET equipment_set = NULL WHERE equipment_set < 'm';
        UPDATE enhancement_levels SET bonus = '{"nope": 5}' WHERE level = 1;
        UPDATE settings SET dignity_stat = NULL;
        INSERT INTO power_weights VALUES ('nope', 1);
        INSERT INTO modifiers (key, target, subject, factor) VALUES ('a', 'loot_chance', 'nope/nope', 2),
            ('b', 'loot_chance', 'dip', 2), ('c', 'loot_chance', 'common_monster', 0), ('d', 'loot_rolls', 'nope', 2),
            ('e', 'refill_up_to', 'gold', 2), ('f', 'cost', 'action/', 2)$$),
    ('bounds that cross', $$
        UPDATE attributes SET min_value = 9, max_value = 1;
        UPDATE stats SET min_value = 11, max_value = 12, start_value = 99;
        UPDATE level_penalties SET max_gap = min_gap - 1;
        UPDATE dignity_ranks SET max_dignity = min_dignity - 1;
        UPDATE enhancement_levels SET on_failure = 'destroy', destroy_chance = 0.5$$),
    ('what is retired', $$
        UPDATE resources SET retired = true WHERE key IN ('gold', 'renown', 'aether', 'hedge_iron', 'vigour', 'hunts');
        UPDATE rarities SET retired = true WHERE key = 'common';
        UPDATE slots SET retired = true WHERE key IN ('off_hand', 'cloak');
        UPDATE modes SET retired = true WHERE key = 'base';
        UPDATE zones SET retired = true WHERE position = 1$$),
    ('huge items', $$
        UPDATE item_templates SET damage = 9e18, armor = 9e18, value = 9e18;
        UPDATE enhancement_levels SET bonus = '{"damage": 9e18, "durability": -9e18}'$$),
    ('a huge adventure', $$
        UPDATE modes SET boss_hp = 1000, rewards = 1000, purchase_costs = 0.001, reset_thresholds = 1000;
        UPDATE bosses SET hp = 9e18, reward = '{"gold": 9e18}' WHERE position > 1;
        UPDATE quests SET reward = '{"gold": 9e18}';
        UPDATE recipes SET cost = '{}', quantity = 9223372036854775807;
        UPDATE resets SET threshold = 9e18 WHERE reset = 'transcendence'$$),
    ('huge modifiers', $$
        INSERT INTO modifiers (key, target, factor)
        SELECT target || n, target, 1000 FROM generate_series(1, 8) n,
            unnest('{xp, reward, refill_up_to, refill_amount, duration, queue_slots, enhance_chance}'::text[]) target;
        INSERT INTO modifiers (key, target, subject, factor)
        SELECT 'more' || n, 'loot_rolls', 'dip', 1000 FROM generate_series(1, 8) n$$)
) v (name, edits), outcome(edits);

SELECT alike((outcome($$UPDATE settings SET time_zone = 'Middle/Earth'$$)).error,
    'RG012: %time zone%', 'an unknown time zone is refused');
SELECT is((outcome($$UPDATE loot_entries SET nested_table = 'banner' WHERE nested_table = 'dip'$$)).error,
    'RG012: the rules cannot be used', 'and so is a draft that does not compile');

SELECT * FROM finish();
