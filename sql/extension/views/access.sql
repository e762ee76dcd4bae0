CREATE OR REPLACE VIEW game_rules.access_levels AS
SELECT role, level, role IN (SELECT rolname FROM pg_roles) AS role_exists
FROM game_rules_data.role_levels;
COMMENT ON VIEW game_rules.access_levels IS 'The levels that grant_access() has given.';

CALL game_rules_data.expose('operator', 'access_levels');
