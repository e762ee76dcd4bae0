-- The record of how dump.sql was played, by release 0.2.0.  It is never run again.
CREATE EXTENSION game_rules;
SET search_path = public, game_rules, game_rules_draft;
SET game_rules.test_clock = '2029-12-01 00:00+00';
SELECT init_empty('the first secret of a frozen world');

-- A small game of the studio's own.
INSERT INTO settings (currency, first_mode, enhancement_bonus, daily_challenges, time_zone,
    day_starts_at, market_fee)
VALUES ('gold', 'base', 0.05, 1, 'Europe/Berlin', '04:00', 0.05);
INSERT INTO modes (key, name) VALUES ('base', 'Base'), ('night', 'Night');
INSERT INTO resources (key, name, cleared_by, tradeable) VALUES
    ('gold', 'Gold', 'prestige', true), ('rare_core', 'Core', 'apotheosis', true),
    ('鉄鉱石', 'Iron ore', 'apotheosis', true), ('renown', 'Renown', 'never', true),
    ('Tonic', 'Tonic', 'never', false);
INSERT INTO resources (key, name, refill_amount, refill_seconds, refill_up_to, then_spend)
VALUES ('vigour', 'Vigour', 1, 3600, 50, 'Tonic');
INSERT INTO levels VALUES (1, 0), (2, 100), (3, 300), (4, 100000);
INSERT INTO level_penalties VALUES (-100, 100, 1.5, 1);
INSERT INTO stats (key, name, min_value, max_value, start_value) VALUES ('wisdom', 'Wisdom', 1, 20, 10);

INSERT INTO rarities (key, name, bonus_properties, reforge_cost)
VALUES ('common', 'Common', 0, NULL), ('rare', 'Rare', 2, '{"gold": 20}');
INSERT INTO slots (key, name, accepts)
VALUES ('chest', 'Chest', 'chest'), ('main_hand', 'Hand', 'main_hand'), ('off_hand', 'Other', 'off_hand');
INSERT INTO properties (key, name, weight) VALUES ('armor', 'Armor', 3), ('damage', 'Damage', 2), ('wisdom', 'Wisdom', 1);
INSERT INTO property_ranges SELECT key, 'rare', 1, 9 FROM properties;
INSERT INTO property_pools VALUES ('polearm', 'damage', 3), ('polearm', 'wisdom', 1);
INSERT INTO attributes (key, name, adds_up, min_value) VALUES ('durability', 'Durability', false, 0);
INSERT INTO item_templates (key, name, slot, rarity, armor, value, binds) VALUES
    ('plate', 'Plate', 'chest', 'rare', 60, 250, 'never'), ('cap', 'Cap', NULL, 'common', 1, 5, 'never'),
    ('medal', 'Medal', NULL, NULL, 0, 0, 'on_receipt');
INSERT INTO item_templates
    (key, name, slot, rarity, damage, attributes, min_level, binds, blocks_slot, property_pool)
VALUES ('pike', 'Pike', 'main_hand', 'rare', 50, '{"durability": 80}', 1, 'on_equip', 'off_hand', 'polearm');
INSERT INTO enhancement_levels (level, chance, cost, protection_cost, on_failure, pity_step, guaranteed_after, bonus)
VALUES (1, 1, '{"gold": 10}', NULL, 'keep', 0, NULL, NULL),
    (2, 0.5, '{"gold": 20}', NULL, 'keep', 0.1, NULL, '{"armor": 2}'),
    (3, 0.3, '{"gold": 30, "鉄鉱石": 1}', '{"rare_core": 1}', 'downgrade', 0.05, 6, '{"armor": 5}'),
    (4, 0.02, '{"gold": 40}', NULL, 'keep', 0.02, 9, '{"armor": 9}');
INSERT INTO enhancement_methods (level, method, chance, cost, on_failure, destroy_chance, downgrade_levels)
VALUES (3, 'rash', 0.6, '{"gold": 5}', 'downgrade', 0.25, 2), (4, 'rash', 0.01, '{"gold": 5}', 'destroy', 0, 1);

INSERT INTO loot_tables (key, name, kind, rolls) VALUES ('chest', 'Chest', 'weighted', 1),
    ('tiers', 'Tiers', 'first', 1), ('drops', 'Drops', 'each', 1), ('lucky_dip', 'Dip', 'box', 2);
INSERT INTO loot_entries
    (loot_table, position, resource, nested_table, chance, pity_step, guaranteed_after, pity_key)
VALUES ('tiers', 1, NULL, 'lucky_dip', 0.01, 0.01, 7, 'jackpot'), ('tiers', 2, 'rare_core', NULL, 0.3, 0, 3, NULL),
    ('drops', 1, '鉄鉱石', NULL, 0.7, 0, NULL, NULL), ('drops', 2, NULL, 'lucky_dip', 0.02, 0, 9, 'jackpot');
INSERT INTO loot_entries (loot_table, position, item_template, resource, weight, max_quantity)
VALUES ('lucky_dip', 1, 'plate', NULL, 1, 1), ('lucky_dip', 2, NULL, 'gold', 6, 50),
    ('chest', 1, 'cap', NULL, 1, 1), ('chest', 2, NULL, '鉄鉱石', 2, 3);
INSERT INTO shop_offers (key, resource, item_template, price, sell_price)
VALUES ('ore', '鉄鉱石', NULL, 100, 50), ('cap', NULL, 'cap', 30, NULL);

INSERT INTO custom_actions (key, cost, consumes, reward, reward_items, loot_table, xp, stats,
    max_uses, period, cooldown_seconds, after, ends_at)
VALUES ('daily_gift', NULL, NULL, '{"gold": 50}', NULL, NULL, NULL, NULL, 1, 'day', NULL, NULL, NULL),
    ('raid', '{"vigour": 10}', NULL, NULL, NULL, 'drops', 5, NULL, 3, 'week', 7200, NULL, NULL),
    ('starter', NULL, NULL, NULL, '{"medal": 1}', NULL, NULL, '{"wisdom": 1}', 1, 'ever', NULL, 'daily_gift', '2031-01-01+00'),
    ('salvage', NULL, 'slot/chest', '{"鉄鉱石": 2}', NULL, NULL, NULL, NULL, NULL, 'ever', NULL, NULL, NULL);

INSERT INTO zones VALUES ('vale', 'base', 1, 'Vale');
INSERT INTO bosses VALUES ('troll', 'base', 1, 'Troll', 'vale', 1, '{"gold": 40}');
INSERT INTO quests VALUES ('errand', 'base', 1, 'Errand', 'vale', 60, 0, '{"gold": 9}'),
    ('voyage', 'base', 2, 'Voyage', 'vale', 36000, 0, '{"rare_core": 2}');
INSERT INTO exploration_areas VALUES ('cave', 'base', 1, 'Cave', 'vale', 7200, 'chest');
INSERT INTO adventurers VALUES ('porter', 'base', 1, 'Porter', NULL, '{"gold": 100}', 1.15, 0.035, 5);
INSERT INTO upgrades (key, mode, position, name, cost, income_multiplier)
VALUES ('cart', 'base', 1, 'Cart', '{"gold": 500}', 1.5);
INSERT INTO recipes (key, mode, position, name, cost, item_template)
VALUES ('forge', 'base', 1, 'Forge', '{"gold": 700, "rare_core": 1}', 'plate');
INSERT INTO achievements VALUES ('employer', 'base', 1, 'Employer', 'hires', 1, '{"gold": 3}');
INSERT INTO daily_challenges VALUES ('fair', 'base', 1, 'Fair', 'hires', 1, '{"gold": 4}');
INSERT INTO resets VALUES ('prestige', 1000, 'renown', 10, 2);
INSERT INTO reset_parts VALUES ('adventurers', 'prestige'), ('zones', 'prestige'), ('upgrades', 'prestige'),
    ('prestige_upgrades', 'transcendence'), ('transcendence_upgrades', 'apotheosis'), ('items', 'apotheosis'),
    ('experience', 'apotheosis'), ('stats', 'apotheosis'), ('achievements', 'never');
SELECT publish_rules('The first rules');

-- The studio's own table: each request that it sent, with the answer.
CREATE TABLE requests (position serial PRIMARY KEY, call text NOT NULL, answer text NOT NULL);

CREATE PROCEDURE send(VARIADIC calls text[]) LANGUAGE plpgsql AS $$
DECLARE
    sent text;
    answer text;
BEGIN
    FOREACH sent IN ARRAY calls LOOP
        sent := format('%s, request_id => %L)', left(sent, -1), 'r' || (SELECT count(*) FROM requests));
        EXECUTE format('SELECT array_agg(r)::text FROM %s r', sent) INTO answer;
        INSERT INTO requests (call, answer) VALUES (sent, answer);
    END LOOP;
END
$$;

-- The entry that a character's last request made.
CREATE FUNCTION last(id text) RETURNS bigint RETURN (SELECT max(seq) FROM journal WHERE character_id = id);

-- What is played on this day will be pruned.
SELECT create_character(id), start_adventuring(id),
    grant_resources(id, '{"gold": 900000, "rare_core": 90, "鉄鉱石": 90, "Tonic": 20}')
FROM unnest('{olga, cleo, dara, erin, ivan}'::text[]) id;
SELECT grant_resources('olga', '{"gold": 900}', mode => m),
    grant_item('olga', 'plate', m || '_heirloom', enhancement_level => 1, mode => m),
    roll_loot('olga', 'tiers', mode => m), adjust_stat('olga', 'wisdom', 2, mode => m)
FROM unnest('{base, night}'::text[]) m;
SELECT perform_action('olga', 'daily_gift'), grant_campaign('olga', 'beta', '{"gold": 1}');
SELECT transact('olga', 'store', '[{"once": "pruned receipt"}, {"grant": {"Tonic": 1}}]');
SELECT send_parcel('olga', '{"gold": 11}', 'dara', expires_at => '2029-12-20+00', note => 'Expired');
SELECT count(transact('cleo', 'dice', format('[{"roll": {"name": "die%s", "chance": 0.5, "then": []}}]', n)::jsonb))
FROM generate_series(1, 70) n; -- enough subjects to spread her book of draws over pages

SET game_rules.test_clock = '2030-02-01 00:00+00';
SELECT prune_journal('2029-12-15+00'), rotate_secret('the second secret of a frozen world');

-- Items and ladders
CALL send($$grant_item('olga', 'pike', 'pike')$$, $$equip_item('olga', 'pike')$$,
    $$transact('olga', 'battle', '[{"edit_item": {"item_id": "pike", "add": {"durability": -7},
        "data": {"sockets": ["ruby"], "by": "Zoë"}}}, {"add_xp": 120}]')$$,
    $$grant_item('olga', 'plate', 'plate', enhancement_level => 3)$$, $$enhance_item('olga', 'plate')$$,
    $$enhance_item('olga', 'plate')$$, $$reforge_item('olga', 'plate')$$,
    $$grant_item('olga', 'plate', 'relic', enhancement_level => 2)$$,
    $$enhance_item('olga', 'relic', protect => true)$$, $$lock_item('olga', 'relic')$$,
    $$enhance_until('olga', 'pike', 2)$$,
    $$grant_item('olga', 'plate', 'doomed', enhancement_level => 3)$$, $$enhance_with('olga', 'doomed', 'rash')$$);
CALL send(format($$refund('olga', %s, 'It broke')$$, last('olga')));
CALL send($$sell_item('olga', 'doomed')$$);
CALL send(format($$refund('olga', %s, 'Sold by mistake')$$, last('olga')));

-- Loot, the shop, and the game's own actions
CALL send($$roll_loot('olga', 'tiers')$$, $$roll_loot('olga', 'lucky_dip')$$,
    $$award_kill('{olga, dara}', 2, 40, gold => 10, loot_table => 'drops')$$,
    $$roll_loot('olga', 'tiers', '{"gold": 10}')$$);
CALL send(format($$refund('olga', %s, 'A ticket')$$, last('olga')));
CALL send($$buy('olga', 'ore', 3)$$, $$sell('olga', 'ore', 1)$$, $$buy('dara', 'cap')$$,
    $$perform_action('olga', 'starter')$$, $$perform_action('olga', 'salvage', item_id => 'doomed')$$,
    $$perform_action('olga', 'raid')$$, $$spend_resources('dara', '{"vigour": 55}')$$,
    $$transact('olga', 'wager', '[{"require": {"level": 2}}, {"spend": {"vigour": 30}},
        {"roll": {"name": "luck", "chance": 0.5, "then": [{"roll_loot": "chest"}],
        "else": [{"adjust_stats": {"wisdom": -1}}]}}]')$$,
    $$transact('dara', 'store', '[{"once": "receipt 1"}, {"grant": {"Tonic": 30}}]', '{"pack": "small"}')$$);
SELECT last('dara') AS bought \gset
CALL send($$spend_resources('dara', '{"Tonic": 25}')$$, format($$claw_back('dara', %s, 'A chargeback')$$, :bought));

-- Trades, parcels and campaigns
CALL send($$grant_item('dara', 'plate', 'ware')$$, $$grant_item('dara', 'pike', 'spare')$$,
    $$grant_item('olga', 'cap', 'cap')$$, $$transfer_resources('olga', 'dara', '{"gold": 3}', 'A loan to dara')$$,
    $$trade('olga', 'dara', '{"gold": 70}', '{"items": ["spare"]}')$$,
    $$send_parcel('dara', '{"rare_core": 2}', price => '{"gold": 101}')$$);
CALL send(format($$claim_parcel('olga', 'dara', %s)$$, last('dara')), $$send_parcel('olga', '{"gold": 5}', 'cleo')$$);
CALL send(format($$recall_parcel('olga', %s)$$, last('olga')),
    $$send_parcel('dara', '{"items": ["ware"]}', price => '{"gold": 300}')$$,
    $$send_parcel('olga', '{"鉄鉱石": 4}', price => '{"gold": 90}')$$,
    $$send_parcel('olga', '{"gold": 6, "items": ["cap"]}', 'dara', note => 'For you',
        expires_at => '2030-03-01+00', recallable => false)$$,
    $$send_parcel('cleo', '{"rare_core": 1}', 'olga', '{"gold": 8}')$$,
    $$mail_gift('olga', '{"Tonic": 2, "items": [{"template": "plate"}]}', note => 'Thank you')$$,
    $$mail_campaign('dara', 'apology', '{"gold": 5}')$$, $$grant_campaign('cleo', 'welcome', '{"gold": 2}')$$);
SELECT mass_grant('launch', '{"gold": 7, "items": [{"template": "cap"}]}', '{olga, dara}'),
    mass_mail('spring', '{"gold": 1}', '{olga, cleo}');

-- The adventure
CALL send($$hire('olga', 'porter', 3)$$, $$buy_upgrade('olga', 'cart')$$, $$craft('olga', 'forge')$$,
    $$claim_achievement('olga', 'employer')$$, $$claim_daily_challenge('olga', 'fair')$$,
    $$start_quest('olga', 'errand')$$, $$hire('ivan', 'porter', 20)$$, $$fight_boss('ivan', 'troll')$$,
    $$hire('cleo', 'porter', 2)$$);

-- Erin is erased, with a used key, a trade and a parcel that was on its way to her.
SELECT transact('erin', 'store', '[{"once": "erin''s receipt"}]'),
    transfer_resources('erin', 'dara', '{"gold": 1}', 'A gift from erin'), send_parcel('cleo', '{"gold": 2}', 'erin');
SELECT erase_character('erin');
SELECT adopt_character('zoë "o''neil"', '{"gold": 9000}', '[{"item_id": "old", "template": "plate",
    "equipped_slot": "chest", "attributes": {"armor": 7}, "data": {"by": "Zoë"}, "bound": true}]', 2, 150);
SELECT create_character('finn');
CALL send($$freeze_character('finn', 'Cheating')$$);

-- Energy and income run across a publish, which also retires a key that players hold.
SET game_rules.test_clock = '2030-02-01 02:30+00';
UPDATE resources SET refill_up_to = 60 WHERE key = 'vigour';
UPDATE adventurers SET income = 0.05;
UPDATE item_templates SET retired = true WHERE key = 'medal';
UPDATE custom_actions SET reward_items = NULL WHERE key = 'starter';
SELECT publish_rules('More vigour');

-- Olga acts after it, and is left with a quest, an exploration and a cooldown running.  Cleo and
-- Dara only wait.
SET game_rules.test_clock = '2030-02-01 23:10+00';
CALL send($$collect_income('olga')$$, $$finish_quest('olga', 'errand')$$, $$start_quest('olga', 'voyage')$$,
    $$start_exploration('olga', 'cave')$$, $$perform_action('olga', 'raid')$$,
    $$perform_action('olga', 'daily_gift')$$, $$prestige('ivan')$$);

-- A cancelled version, a scheduled one that is large enough to be stored in parts, and an edit
-- that is not published.
UPDATE enhancement_levels SET chance = 0.123 WHERE level = 2;
SELECT cancel_rules(publish_rules('Called off', '2090-01-01+00'));
UPDATE enhancement_levels SET chance = 0.456 WHERE level = 2;
INSERT INTO loot_entries (loot_table, position, weight) SELECT 'chest', n, 1 FROM generate_series(3, 1000) n;
SELECT publish_rules('For later', '2100-01-01+00');
DELETE FROM loot_entries WHERE position > 2;
UPDATE enhancement_levels SET chance = 0.789 WHERE level = 2;
SELECT disable_action('craft', 'A recipe is too cheap'), disable_action('custom:salvage');

CREATE ROLE game; CREATE ROLE "Help Desk"; CREATE ROLE designer; CREATE ROLE admin;
SELECT grant_access('game', 'backend'), grant_access('Help Desk', 'support'),
    grant_access('designer', 'designer'), grant_access('admin', 'operator');
GRANT EXECUTE ON FUNCTION audit TO designer;
GRANT EXECUTE ON FUNCTION balance TO PUBLIC;

CREATE VIEW their_report AS
SELECT c.*, balance(c.character_id, 'gold') AS gold, i.item_id, i.enhancement_level, i.attributes, i.data, i.bound
FROM characters c LEFT JOIN LATERAL item_details(c.character_id) i ON true;
GRANT SELECT ON their_report TO "Help Desk";

DROP FUNCTION last;
DROP PROCEDURE send;
