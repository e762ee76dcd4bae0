CREATE OR REPLACE FUNCTION game_rules_data.mode_tuning_rows()
RETURNS TABLE (
    mode text, name text, unlocked_by text, gold_income numeric, boss_hp numeric, rewards numeric,
    quest_failure_first numeric, quest_failure_last numeric, purchase_costs numeric,
    reset_thresholds numeric, colours text, retired boolean)
LANGUAGE c STABLE ROWS 3 AS 'MODULE_PATHNAME', 'gr_mode_tuning_rows';
COMMENT ON FUNCTION game_rules_data.mode_tuning_rows IS 'The modes of the live rules.';

CREATE OR REPLACE VIEW game_rules.mode_tuning AS SELECT * FROM game_rules_data.mode_tuning_rows();
COMMENT ON VIEW game_rules.mode_tuning IS 'Each mode of the live rules, and what it multiplies.';

CALL game_rules_data.expose('public', 'mode_tuning', 'mode_tuning_rows');
