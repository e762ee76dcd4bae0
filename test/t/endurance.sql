-- The game of endurance.pl.  A bout is one transaction of 35 actions by two characters, all of which
-- succeed.  Its calls follow from its number alone, so playing it again only replays them.
SET search_path = game_rules_draft;
INSERT INTO resources (key, name, then_spend, refill_amount, refill_seconds, refill_up_to) VALUES
    ('medal', 'Medal', NULL, NULL, NULL, NULL), ('scrip', 'Scrip', NULL, NULL, NULL, NULL),
    ('gems', 'Gems', 'paid_gems', NULL, NULL, NULL), ('paid_gems', 'Paid gems', NULL, NULL, NULL, NULL),
    ('vigour', 'Vigour', NULL, 1, 1, 10);
INSERT INTO loot_tables (key, name, kind)
VALUES ('tiers', 'Tiers', 'first'), ('drops', 'Drops', 'each'), ('dip', 'Dip', 'box');
INSERT INTO loot_entries (loot_table, position, resource, nested_table, chance, guaranteed_after, weight)
VALUES ('tiers', 1, NULL, 'dip', 0.1, 9, NULL), ('tiers', 2, 'rare_core', NULL, 1, NULL, NULL),
    ('drops', 1, 'uncommon_shard', NULL, 0.7, NULL, NULL), ('drops', 2, 'rare_core', NULL, 0.1, 20, NULL),
    ('dip', 1, 'legendary_spark', NULL, NULL, NULL, 1), ('dip', 2, 'gold', NULL, NULL, NULL, 9);
INSERT INTO enhancement_methods (level, method, chance, cost, on_failure)
VALUES (2, 'rash', 0.5, '{"gold": 5}', 'downgrade');
INSERT INTO custom_actions (key, cost, consumes, reward, loot_table, max_uses, period) VALUES
    ('pull', '{"gems": 10}', NULL, NULL, 'tiers', NULL, 'ever'),
    ('salvage', NULL, '*', '{"uncommon_shard": 1}', NULL, NULL, 'ever'),
    ('daily', '{"vigour": 1}', NULL, '{"gems": 5}', NULL, 1000000, 'day');
INSERT INTO resources (key, name, lasts_seconds, renewal, counts, repeats_at) VALUES
    ('zeal', 'Zeal', 1, 'restart', NULL, NULL), ('toil', 'Toil', 3600, 'restart', 'action/smelt', 3);
INSERT INTO milestones (track, level, amount, reward, automatic, may_gain)
VALUES ('toil', 1, 3, '{"rare_core": 1}', true, true);
INSERT INTO queues (key, waiting, rush_cost, rush_seconds) VALUES ('furnace', 1, '{"gold": 1}', 3600);
INSERT INTO custom_actions (key, cost, reward, queue, seconds)
VALUES ('smelt', '{"gold": 9}', '{"zeal": 1}', 'furnace', 86400);
INSERT INTO cohorts (key, experiment, weight) VALUES ('heads', 'toss', 1), ('tails', 'toss', 1);
INSERT INTO modifiers (key, target, subject, factor, requires, cohorts) VALUES
    ('zeal', 'refill_amount', 'vigour', 2, '{"zeal": 1}', NULL), ('trial', 'xp', NULL, 2, NULL, 'heads');
UPDATE settings SET market_fee = 0.05;

SET search_path = public, game_rules;
SELECT publish_rules('To endure');
SELECT create_character(n::text), grant_resources(n::text, '{"gold": 1000000000000,
    "uncommon_shard": 1000000000, "rare_core": 1000000000}')
FROM generate_series(0, 199) n;

CREATE FUNCTION bout(n integer) RETURNS void LANGUAGE plpgsql SET search_path = game_rules AS $$
DECLARE
    hero text := n % 200;
    other text := (n + 1 + n / 200 % 199) % 200;
    item text := 'item ' || n;
    r text := n || '.';
    receipt bigint;
    entry bigint;
BEGIN
    -- This locks both, so no later call can deadlock.
    PERFORM transfer_resources(hero, other, '{"gold": 1}', request_id => r || 1);
    PERFORM grant_resources(hero, '{"medal": 1, "vigour": 1}', request_id => r || 2);
    PERFORM grant_resources(other, '{"scrip": 101}', request_id => r || 3);

    receipt := (transact(hero, 'store', jsonb_build_array(jsonb_build_object('once', r),
        '{"grant": {"paid_gems": 40}}'::jsonb), '{"pack": 1}', request_id => r || 4)).seq;
    PERFORM perform_action(hero, 'daily', request_id => r || 5);
    PERFORM perform_action(hero, 'pull', 1 + n % 3, request_id => r || 6);
    PERFORM claw_back(hero, receipt, 'A chargeback', r || 7);

    entry := (roll_loot(hero, 'dip', request_id => r || 8)).seq;
    PERFORM refund(hero, entry, 'A ticket', r || 9);
    PERFORM award_kill(ARRAY[hero, other], 20, 10, loot_table => 'drops', request_id => r || 10);
    PERFORM buy(hero, 'uncommon_shard', request_id => r || 11);
    PERFORM sell(hero, 'uncommon_shard', request_id => r || 12);
    PERFORM spend_resources(other, '{"gold": 3}', request_id => r || 13);
    PERFORM adjust_stat(other, 'wisdom', n % 2 * 2 - 1, request_id => r || 14);

    PERFORM grant_item(hero, 'warden_plate', item, request_id => r || 15);
    PERFORM enhance_item(hero, item, request_id => r || 16);
    PERFORM enhance_with(hero, item, 'rash', request_id => r || 17);
    PERFORM reforge_item(hero, item, request_id => r || 18);
    PERFORM transact(hero, 'temper', jsonb_build_array(jsonb_build_object('roll', jsonb_build_object(
        'name', 'temper', 'chance', 0.5, 'else', '[{"add_xp": 1}]'::jsonb, 'then', jsonb_build_array(
            jsonb_build_object('edit_item', jsonb_build_object('item_id', item, 'add', '{"armor": 1}'::jsonb)))))),
        request_id => r || 19);

    -- Of the price of 101, the market burns 6.
    entry := (send_parcel(hero, jsonb_build_object('items', ARRAY[item]), price => '{"scrip": 101}',
        request_id => r || 20)).seq;
    PERFORM claim_parcel(other, hero, entry, request_id => r || 21);
    PERFORM perform_action(other, 'salvage', item_id => item, request_id => r || 22);
    entry := (send_parcel(hero, '{"scrip": 5}', other, request_id => r || 23)).seq;
    PERFORM recall_parcel(hero, entry, request_id => r || 24);
    entry := (mail_gift(hero, '{"scrip": 2}', request_id => r || 25)).seq;
    PERFORM claim_parcel(hero, NULL, entry, request_id => r || 26);
    entry := (mail_campaign(other, r, '{"scrip": 1}', request_id => r || 27)).seq;
    PERFORM recall_parcel(other, entry, request_id => r || 28);

    PERFORM repair_clock(hero, request_id => r || 29);
    PERFORM trade(hero, other, '{"scrip": 1}', '{"gold": 1}', request_id => r || 30);

    entry := (perform_action(hero, 'smelt', request_id => r || 31)).seq;
    PERFORM cancel_job(hero, (perform_action(hero, 'smelt', request_id => r || 32)).seq, request_id => r || 33);
    PERFORM rush_job(hero, entry, request_id => r || 34);
    PERFORM collect_jobs(hero, request_id => r || 35);
END
$$;
