CREATE TYPE game_rules.rule_problem AS (sheet text, row_key text, column_name text, problem text);
COMMENT ON TYPE game_rules.rule_problem IS 'Something that keeps the rules from being published.';
