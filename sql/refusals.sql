-- The error catalogue, and what its messages and hints say.
CREATE EXTENSION game_rules;
SET search_path = game_rules;
\set SHOW_CONTEXT never
SELECT sqlstate, name, http_status, retryable FROM error_codes;

-- RG001
SELECT create_character('aria');

SELECT init('test secret') \gset
SELECT create_character('aria') AS aria, create_character('bram') AS bram \gset
SELECT grant_resources('aria', '{"gold": 100}', request_id => 'gift') \gset
SELECT grant_item('aria', 'iron_longsword', 'sword') \gset
SELECT grant_item('aria', 'iron_longsword', 'best', enhancement_level => 5) \gset

-- RG002
SELECT grant_resources('aria', NULL);
SELECT grant_resources('aria', '{"gold": -5}');
SELECT grant_resources('aria', '{"gold": 1.5}');
SELECT transfer_resources('aria', 'aria', '{"gold": 1}');
SELECT grant_item('aria', 'iron_longsword', enhancement_level => 6);

-- RG003
SELECT balance('cleo', 'gold');
SELECT balance('aria', 'mithril');
SELECT enhance_item('bram', 'sword');

-- RG004
SELECT enhance_item('aria', 'sword');

-- RG005
SELECT reforge_item('aria', 'sword');
SELECT equip_item('aria', 'sword', 'head');

-- RG006
SELECT enhance_item('aria', 'best');

-- RG007
SELECT enhance_item('aria', 'sword', expected_level => 2);
SELECT trade('aria', 'bram', '{"items": [{"item_id": "sword", "seq": 1}]}', '{}');

-- RG008
SELECT grant_resources('aria', '{"gold": 200}', request_id => 'gift');

-- RG009
SELECT grant_resources('aria', '{"gold": 1}', mode => 'vampire');

-- RG010
SELECT grant_resources('aria', '{"gold": 9223372036854775807}');

-- RG013
SELECT create_character(repeat('x', 129));

-- RG014
SELECT grant_item('aria', 'iron_longsword', 'sword');
SELECT init('another secret');

-- PostgreSQL's own errors pass through.
BEGIN READ ONLY;
SELECT balance('aria', 'gold');
\set VERBOSITY sqlstate
SELECT grant_resources('aria', '{"gold": 1}');
ROLLBACK;

DROP EXTENSION game_rules;
