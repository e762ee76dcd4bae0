-- Filled by the install script through expose(), and so never dumped.
CREATE TABLE game_rules_data.exposed (
    name name PRIMARY KEY,
    level text NOT NULL CHECK (level IN ('public', 'support', 'backend', 'designer', 'operator'))
);
COMMENT ON TABLE game_rules_data.exposed IS
    'The access level that each function and view needs. Without one, only its owner has it.';
