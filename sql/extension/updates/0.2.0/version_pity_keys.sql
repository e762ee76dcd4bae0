ALTER TABLE game_rules_data.rule_versions ADD COLUMN pity_links text[], ADD COLUMN edits integer[];
