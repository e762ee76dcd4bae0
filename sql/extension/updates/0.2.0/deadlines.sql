CREATE TYPE game_rules.deadline AS (kind text, key text, expires_at timestamptz);
COMMENT ON TYPE game_rules.deadline IS 'When a resource, or the item with this id, is lost.';
