CREATE OR REPLACE FUNCTION game_rules_data.list_odds_modifiers()
RETURNS TABLE (
    rules_version integer, key text, name text, "position" integer, target text, subject text,
    plus numeric, factor numeric, starts_at timestamptz, ends_at timestamptz, mode text,
    cohorts text, requires jsonb, requires_below jsonb, exclusive_group text)
LANGUAGE c STABLE ROWS 50 AS 'MODULE_PATHNAME', 'gr_odds_modifiers';
COMMENT ON FUNCTION game_rules_data.list_odds_modifiers IS 'The rows of the view odds_modifiers.';

CREATE OR REPLACE VIEW game_rules.odds_modifiers AS
SELECT * FROM game_rules_data.list_odds_modifiers();
COMMENT ON VIEW game_rules.odds_modifiers IS
    'Every modifier of the live rules that can change a chance, with its conditions.';

CALL game_rules_data.expose('public', 'list_odds_modifiers', 'odds_modifiers');
