-- Filled by the install script through expose(), and so never dumped.
CREATE TABLE game_rules_data.exposed (
    name name PRIMARY KEY,
    level text NOT NULL CHECK (level IN ('public', 'support', 'backend', 'designer', 'operator', 'router'))
);
COMMENT ON TABLE game_rules_data.exposed IS
    'The access level that each function and view needs. Without one, only its owner has it.';

-- By name, so that a dump restores where the roles have other OIDs, or do not exist yet.
CREATE TABLE game_rules_data.role_levels (
    role name,
    level text CHECK (level IN ('support', 'backend', 'designer', 'operator', 'router')),
    PRIMARY KEY (role, level)
);
COMMENT ON TABLE game_rules_data.role_levels IS 'The access levels that grant_access() has given.';

-- Not dumped, since another server has other OIDs.  A name that has no row here has had no role yet.
CREATE TABLE game_rules_data.role_ids (
    role name PRIMARY KEY,
    id regrole NOT NULL
);
COMMENT ON TABLE game_rules_data.role_ids IS 'The role that each name in role_levels stands for on this server.';
