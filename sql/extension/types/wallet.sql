CREATE TYPE game_rules.wallet_line AS (
    resource text, amount bigint, next_refill_at timestamptz, full_at timestamptz);
COMMENT ON TYPE game_rules.wallet_line IS
    'A balance. The times are NULL unless it is energy that is not full.';

CREATE TYPE game_rules.deadline AS (kind text, key text, expires_at timestamptz);
COMMENT ON TYPE game_rules.deadline IS 'When a resource, or the item with this id, is lost.';
