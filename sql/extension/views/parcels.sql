CREATE OR REPLACE FUNCTION game_rules_data.parcel_goods(resources bytea, items bytea) RETURNS jsonb
LANGUAGE c STABLE PARALLEL RESTRICTED COST 100 AS 'MODULE_PATHNAME', 'gr_parcel_goods';
COMMENT ON FUNCTION game_rules_data.parcel_goods IS 'What a parcel holds, as the live rules show it.';

CREATE OR REPLACE FUNCTION game_rules_data.arriving_goods(resources bytea, items bytea, binds boolean)
RETURNS jsonb LANGUAGE c STABLE PARALLEL RESTRICTED COST 100 AS 'MODULE_PATHNAME', 'gr_parcel_goods';
COMMENT ON FUNCTION game_rules_data.arriving_goods IS
    'The same, with what binds on receipt shown as bound if it will be.';

CREATE OR REPLACE VIEW game_rules_data.open_parcels AS
SELECT * FROM game_rules_data.parcels
WHERE kind <> 'gift' OR expires_at > (SELECT game_rules_data.view_clock());
COMMENT ON VIEW game_rules_data.open_parcels IS
    'The parcels but for lapsed gifts, which are gone although their rows wait to be cleared away.';

-- What has expired can only go back to its sender, and that binds nothing.
CREATE OR REPLACE VIEW game_rules.parcels AS
SELECT CASE WHEN kind <> 'gift' THEN character_id END AS sender_id, seq AS parcel_seq, mode, kind,
    to_character_id,
    game_rules_data.arriving_goods(resources, items,
        items IS NOT NULL AND expires_at > (SELECT game_rules_data.view_clock()) AND (
            kind = 'listing' OR kind = 'mail' AND (
                SELECT game_rules_data.tally_value(c.records, 'store') IS NULL
                FROM game_rules_data.characters c WHERE c.character_id = p.to_character_id))) AS goods,
    game_rules_data.tally_json(price) AS price, note, sent_at, expires_at, recallable,
    template, enhancement_level, resource, quantity, price_resource,
    trim_scale(price_amount::numeric / quantity) AS unit_price
FROM game_rules_data.open_parcels p WHERE kind NOT IN ('auction', 'bid');
COMMENT ON VIEW game_rules.parcels IS
    'Open mail and listings, expired and returned ones included, and gifts from the game that have '
    'not lapsed. The last six columns describe a listing, for a market search.';

-- read_match() in src/store/parcels.c has the same rule.
CREATE OR REPLACE VIEW game_rules_data.leading_bids AS
SELECT bid.character_id, bid.seq, lot.character_id AS sender_id, lot.seq AS parcel_seq
FROM game_rules_data.parcels bid
JOIN game_rules_data.parcels lot ON (lot.character_id, lot.seq) = (bid.to_character_id, bid.linked_seq)
WHERE (bid.kind, lot.kind) = ('bid', 'auction')
    AND (lot.to_character_id, lot.linked_seq, lot.mode, lot.price) = (bid.character_id, bid.seq, bid.mode, bid.resources);
COMMENT ON VIEW game_rules_data.leading_bids IS 'The bids that their lots name in turn.';

-- Here and below, OFFSET 0 keeps the search for a leader a lookup for each row that is shown.
CREATE OR REPLACE VIEW game_rules.auctions AS
SELECT character_id AS sender_id, seq AS parcel_seq, mode,
    game_rules_data.arriving_goods(resources, items,
        has_leader OR expires_at > (SELECT game_rules_data.view_clock())) AS goods,
    game_rules_data.tally_json(price) AS price,
    CASE WHEN has_leader THEN to_character_id END AS bidder_id,
    CASE WHEN has_leader THEN linked_seq END AS bid_seq, note, sent_at, expires_at,
    template, enhancement_level, resource, quantity, price_resource,
    trim_scale(price_amount::numeric / quantity) AS unit_price
FROM game_rules_data.parcels lot, LATERAL (
    SELECT EXISTS (
        SELECT FROM game_rules_data.leading_bids b
        WHERE (b.character_id, b.seq, b.sender_id, b.parcel_seq) = (lot.to_character_id, lot.linked_seq, lot.character_id, lot.seq)
        OFFSET 0)) l (has_leader)
WHERE kind = 'auction';
COMMENT ON VIEW game_rules.auctions IS
    'The lots that have not been settled, each with its price now and its leading bid. The last six '
    'columns are those of game_rules.parcels, for a search.';

CREATE OR REPLACE VIEW game_rules.bids AS
SELECT character_id AS bidder_id, seq AS bid_seq, mode, to_character_id AS sender_id,
    linked_seq AS parcel_seq, game_rules_data.tally_json(resources) AS price, sent_at, expires_at,
    EXISTS (
        SELECT FROM game_rules_data.leading_bids b WHERE (b.character_id, b.seq) = (bid.character_id, bid.seq)
        OFFSET 0) AS leads
FROM game_rules_data.parcels bid WHERE kind = 'bid';
COMMENT ON VIEW game_rules.bids IS
    'The bids that have not been settled or recalled, each with its lot. One that does not lead can be recalled.';

CALL game_rules_data.expose('public', 'parcel_goods', 'arriving_goods');
CALL game_rules_data.expose('support', 'parcels', 'auctions', 'bids');
