CREATE TABLE game_rules_data.role_ids (
    role name PRIMARY KEY,
    id regrole NOT NULL
);
COMMENT ON TABLE game_rules_data.role_ids IS 'The role that each name in role_levels stands for on this server.';

INSERT INTO game_rules_data.role_ids
SELECT rolname, oid FROM pg_roles WHERE rolname IN (SELECT role FROM game_rules_data.role_levels);
