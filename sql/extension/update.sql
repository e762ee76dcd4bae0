\echo Use "ALTER EXTENSION game_rules UPDATE" to load this file. \quit

-- Wait for the calls that are under way, and hold up new ones.  Every call starts at a character.
LOCK TABLE game_rules_data.characters;

-- The fragments declare every level again, and so none is left for what has been dropped.
DELETE FROM game_rules_data.exposed;

-- finish.sql tells by this which objects are new, and then drops it.
CREATE TABLE game_rules_data.former_members AS
SELECT d.classid, d.objid FROM pg_depend d
JOIN pg_extension x ON (x.tableoid, x.oid) = (d.refclassid, d.refobjid)
WHERE x.extname = 'game_rules' AND d.deptype = 'e';
