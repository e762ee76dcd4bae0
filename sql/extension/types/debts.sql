CREATE TYPE game_rules.forgive_result AS (forgiven bigint, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.forgive_result IS 'How much was still owed of a debt that has been ended.';
