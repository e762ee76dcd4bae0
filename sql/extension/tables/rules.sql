-- Filled by the install script, and so never dumped.
CREATE TABLE game_rules_data.shipped_sheets (
    sheet text COLLATE "C" PRIMARY KEY,
    rows jsonb NOT NULL
);
COMMENT ON TABLE game_rules_data.shipped_sheets IS 'The default rules, which init() copies.';
