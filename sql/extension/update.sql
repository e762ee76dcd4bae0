\echo Use "ALTER EXTENSION game_rules UPDATE" to load this file. \quit

-- The fragments declare every level again, and so none is left for what has been dropped.
DELETE FROM game_rules_data.exposed;

