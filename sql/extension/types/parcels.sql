CREATE TYPE game_rules.send_result AS (parcel_seq bigint, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.send_result IS
    'A new parcel. Its parcel_seq is the seq of the entry that sent it.';

CREATE TYPE game_rules.delivery_result AS (gained jsonb, cost jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.delivery_result IS 'What came out of a parcel, and what was paid for it.';

CREATE TYPE game_rules.settlement_result AS (sold boolean, gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.settlement_result IS
    'Whether an auction ended in a sale, and what the character that settled it got.';
