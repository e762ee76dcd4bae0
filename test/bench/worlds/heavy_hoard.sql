-- One character had an item with 3 kB of data for each of the :characters, and a reset has cleared
-- them.  Another has changed the data of its one item as many times.
CREATE EXTENSION game_rules;
SELECT game_rules.init('a secret for the benchmarks only');
UPDATE game_rules_draft.reset_parts SET cleared_by = 'prestige' WHERE part = 'items';
SELECT game_rules.publish_rules('Items are cleared');

CREATE FUNCTION data_of(n integer) RETURNS jsonb
RETURN (SELECT jsonb_object_agg('socket' || k, md5(n || '/' || k)) FROM generate_series(1, 64) k);

SELECT count(game_rules.adopt_character('hoarder', part => part, items => (
    SELECT jsonb_agg(jsonb_build_object('template', 'warden_plate', 'data', data_of(part * 200 + n)))
    FROM generate_series(1, 200) n)))
FROM generate_series(1, least(100, greatest(1, :characters / 200))) part;
SELECT game_rules.start_adventuring('hoarder');
SELECT game_rules.award_kill('{hoarder}', 1, 0, gold => 10000000);
SELECT game_rules.prestige('hoarder');

SELECT game_rules.adopt_character('scribe', items => '[{"template": "warden_plate", "item_id": "plate"}]');
SELECT count(*) FROM generate_series(1, least(20000, :characters)) n, game_rules.transact('scribe', 'engrave',
    jsonb_build_array(jsonb_build_object('edit_item', jsonb_build_object('item_id', 'plate', 'data', data_of(n)))));

CREATE UNLOGGED TABLE parts AS
SELECT id, p.* FROM unnest('{hoarder, scribe}'::text[]) id, game_rules.export_character_parts(id) p;
