-- Auctions.  A lot is a parcel of its seller's, and a bid is a parcel of its bidder's.

CREATE OR REPLACE FUNCTION game_rules.start_auction(
    character_id text, goods jsonb, price jsonb, expires_at timestamptz, note text DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.send_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_start_auction';
COMMENT ON FUNCTION game_rules.start_auction IS
    'Puts goods, written as one side of a trade, up for auction. The price, in one resource, is the '
    'least first bid.';

CREATE OR REPLACE FUNCTION game_rules.place_bid(
    character_id text, sender_id text, parcel_seq bigint, price jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.send_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_place_bid';
COMMENT ON FUNCTION game_rules.place_bid IS
    'Bids a price for a lot, or raises the character''s bid to it. The bid is a parcel, which can be '
    'recalled once it is beaten.';

CREATE OR REPLACE FUNCTION game_rules.settle_auction(
    character_id text, other_character_id text, parcel_seq bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.settlement_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_settle_auction';
COMMENT ON FUNCTION game_rules.settle_auction IS
    'Settles the character''s own lot or bid after the end: pays the seller and delivers the lot, or '
    'gives the character its goods back if there is no sale. The other is NULL if there is none.';

CREATE OR REPLACE FUNCTION game_rules.auctions_of(character_id text) RETURNS SETOF game_rules.auctions
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.require_character($1);

    SELECT * FROM game_rules.auctions a WHERE a.sender_id = $1 COLLATE "C" ORDER BY parcel_seq DESC
$$;
COMMENT ON FUNCTION game_rules.auctions_of IS
    'The lots of a seller that have not been settled, in all modes, newest first.';

CREATE OR REPLACE FUNCTION game_rules.bids_of(character_id text) RETURNS SETOF game_rules.bids
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.require_character($1);

    SELECT * FROM game_rules.bids b WHERE b.bidder_id = $1 COLLATE "C" ORDER BY bid_seq DESC
$$;
COMMENT ON FUNCTION game_rules.bids_of IS
    'The bids of a character that have not been settled or recalled, in all modes, newest first.';

CALL game_rules_data.expose('support', 'auctions_of', 'bids_of');
