-- Every character is at the end of goddess mode, with all its bosses, quests, upgrades and
-- materials, 50 of each adventurer, and the best gear.
CREATE PROCEDURE play_to_the_end(hero text)
LANGUAGE plpgsql AS $$
DECLARE
    clock timestamptz := now() - interval '10 years';
    step record;
BEGIN
    PERFORM set_config('game_rules.test_clock', clock::text, false);
    PERFORM game_rules.unlock_mode(hero, 'goddess');
    PERFORM game_rules.switch_mode(hero, 'goddess');
    PERFORM game_rules.start_adventuring(hero);
    PERFORM game_rules.grant_resources(hero,
        jsonb_object_agg(key, CASE WHEN mode IS NULL THEN 1e18 ELSE 1e6 END))
    FROM game_rules_draft.resources WHERE coalesce(mode, 'goddess') = 'goddess';

    PERFORM game_rules.equip_item(hero,
        (game_rules.grant_item(hero, key, enhancement_level => 5)).item_id)
    FROM (
        SELECT DISTINCT ON (slot) key FROM game_rules_draft.item_templates
        WHERE mode = 'goddess' ORDER BY slot, value DESC) best;

    LOOP
        FOR step IN
            SELECT action, key FROM game_rules.options(hero)
            WHERE available AND action IN ('hire', 'buy_upgrade', 'fight_boss', 'start_quest')
                AND owned < CASE action WHEN 'hire' THEN 50 ELSE 1 END
        LOOP
            EXECUTE format('SELECT game_rules.%I($1, $2)', step.action) USING hero, step.key;
            CONTINUE WHEN step.action <> 'start_quest';
            clock := clock + interval '3 days';
            PERFORM set_config('game_rules.test_clock', clock::text, false);
            PERFORM game_rules.finish_quest(hero);
        END LOOP;
        EXIT WHEN NOT FOUND;
        COMMIT;
    END LOOP;

    ASSERT NOT EXISTS (SELECT FROM game_rules.options(hero) WHERE kind = 'zone' AND owned = 0),
        'the last zone was not reached';
END
$$;
CALL play_to_the_end(id(10000000));
CALL copy_characters(1, :characters);
