ALTER TABLE game_rules_data.secrets ADD COLUMN salt bytea;

CREATE TABLE game_rules_data.secret_seal (key bytea PRIMARY KEY);
CREATE UNIQUE INDEX secret_seal_one_row ON game_rules_data.secret_seal ((true));
COMMENT ON TABLE game_rules_data.secret_seal IS
    'What the secrets are sealed with. It is written once, so no later stream of changes has it.';
