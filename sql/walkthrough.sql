-- A first game, as psql shows it.
CREATE EXTENSION game_rules;
SELECT game_rules.init('test secret');
SELECT game_rules.create_character('aria');
SELECT * FROM game_rules.grant_resources('aria', '{"gold": 9000, "uncommon_shard": 20, "rare_core": 5}');

-- A grant that rolls its properties would tie this file to the shipped list of them.
SELECT * FROM game_rules.grant_item('aria', 'warden_plate', 'plate',
    bonus_properties => '[{"property": "armor", "value": 6}]');

\x on
SELECT * FROM game_rules.enhance_quote('aria', 'plate');
SELECT * FROM game_rules.enhance_item('aria', 'plate', request_id => 'tap-1');
SELECT * FROM game_rules.enhance_item('aria', 'plate', request_id => 'tap-1');
SELECT * FROM game_rules.reforge_quote('aria', 'plate');
SELECT * FROM game_rules.equip_item('aria', 'plate');
SELECT * FROM game_rules.inventory('aria');
\x off
SELECT * FROM game_rules.equipment_stats('aria');
SELECT jsonb_array_length(new_bonus_properties), cost, seq, replayed
FROM game_rules.reforge_item('aria', 'plate');

SELECT game_rules.balance('aria', 'gold');
SELECT character_id, mode, level, xp, seq FROM game_rules.characters;
SELECT * FROM game_rules.balances ORDER BY resource;
SELECT item_id, template, rarity, enhancement_level, equipped_slot FROM game_rules.items;
SELECT seq, action, moved, request_id FROM game_rules.journal ORDER BY seq;
SELECT * FROM game_rules.audit();

DROP EXTENSION game_rules;
