ALTER TABLE game_rules_data.parcels ADD COLUMN linked_seq bigint;

CREATE INDEX auctions_by_price ON game_rules_data.parcels (trim_scale(price_amount::numeric / quantity))
    WHERE kind = 'auction';
CREATE INDEX auctions_by_end ON game_rules_data.parcels (expires_at) WHERE kind = 'auction';

CREATE TYPE game_rules.settlement_result AS (sold boolean, gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.settlement_result IS
    'Whether an auction ended in a sale, and what the character that settled it got.';
