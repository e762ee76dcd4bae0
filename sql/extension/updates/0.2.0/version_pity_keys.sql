ALTER TABLE game_rules_data.rule_versions ADD COLUMN former_pity_keys text[];
