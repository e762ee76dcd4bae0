-- A level follows its role through a rename, and ends when the role is dropped.
CREATE OR REPLACE VIEW game_rules.access_levels AS
SELECT DISTINCT coalesce(r.rolname, l.role) AS role, l.level, r.oid IS NOT NULL AS role_exists
FROM game_rules_data.role_levels l
LEFT JOIN game_rules_data.role_ids i ON i.role = l.role
LEFT JOIN pg_roles r ON coalesce(r.oid = i.id, r.rolname = l.role)
WHERE i.id IS NULL OR r.oid IS NOT NULL;
COMMENT ON VIEW game_rules.access_levels IS 'The levels that grant_access() has given.';

CALL game_rules_data.expose('operator', 'access_levels');
