-- The journal in words.
CREATE EXTENSION game_rules;
SET search_path = game_rules;
SET timezone = 'UTC';
SET datestyle = 'ISO';
SELECT init('test secret') \gset
SET game_rules.test_clock = '2040-01-02 03:04:05.678+00';

SELECT create_character('aria') AS aria, create_character('bram') AS bram \gset
SELECT grant_resources('aria', '{"gold": 60000, "prismatic_essence": 5, "legendary_spark": 1}',
    E'a reason that is too long\nfor one line') \gset
SELECT grant_item('aria', 'oak_buckler', 'shield') \gset
SELECT grant_item('aria', 'iron_longsword', 'sword', enhancement_level => 4) \gset
SELECT enhance_item('aria', 'sword') \gset
SELECT equip_item('aria', 'sword') \gset
SELECT lock_item('aria', 'shield') \gset
SELECT unlock_item('aria', 'shield') \gset
SELECT trade('aria', 'bram', '{"gold": 50, "items": ["shield"]}', '{}') \gset

SELECT * FROM history('aria');
SELECT * FROM history('bram');

DROP EXTENSION game_rules;
