CREATE OR REPLACE FUNCTION game_rules_data.parcel_goods(resources bytea, items bytea) RETURNS jsonb
LANGUAGE c STABLE PARALLEL RESTRICTED COST 100 AS 'MODULE_PATHNAME', 'gr_parcel_goods';
COMMENT ON FUNCTION game_rules_data.parcel_goods IS 'What a parcel holds, as the live rules show it.';

CREATE OR REPLACE FUNCTION game_rules_data.arriving_goods(resources bytea, items bytea, binds boolean)
RETURNS jsonb LANGUAGE c STABLE PARALLEL RESTRICTED COST 100 AS 'MODULE_PATHNAME', 'gr_parcel_goods';
COMMENT ON FUNCTION game_rules_data.arriving_goods IS
    'The same, with what binds on receipt shown as bound if it will be.';

CREATE OR REPLACE FUNCTION game_rules_data.parcel_deadline(resources bytea, items bytea, price bytea)
RETURNS timestamptz LANGUAGE c STABLE PARALLEL SAFE COST 5 AS 'MODULE_PATHNAME', 'gr_parcel_deadline';
COMMENT ON FUNCTION game_rules_data.parcel_deadline IS
    'When the first thing that a parcel holds or asks for is gone, or else infinity.';

CREATE OR REPLACE FUNCTION game_rules_data.parcel_is_returned(
    resources bytea, items bytea, price bytea, kind text, moment timestamptz)
RETURNS boolean LANGUAGE c STABLE PARALLEL SAFE COST 5 AS 'MODULE_PATHNAME', 'gr_parcel_is_returned';
COMMENT ON FUNCTION game_rules_data.parcel_is_returned IS
    'Whether that deadline has returned a parcel to its sender by then. NULL if the parcel has ended.';

CREATE OR REPLACE FUNCTION game_rules_data.resources_left(resources bytea, moment timestamptz)
RETURNS bytea LANGUAGE c STABLE STRICT PARALLEL SAFE COST 5 AS 'MODULE_PATHNAME', 'gr_resources_left';
COMMENT ON FUNCTION game_rules_data.resources_left IS 'Those of a parcel that have not ended by then.';

CREATE OR REPLACE FUNCTION game_rules_data.items_left(items bytea, moment timestamptz)
RETURNS bytea LANGUAGE c STABLE STRICT PARALLEL SAFE COST 5 AS 'MODULE_PATHNAME', 'gr_items_left';
COMMENT ON FUNCTION game_rules_data.items_left IS 'Those of a parcel that have not expired by then.';

-- Each row is listed as it is and as it would be returned, and the condition keeps at most one of the
-- two.  A search by kind, label or addressee then drops the second branch, and uses the indexes in
-- their order.  It could not with a CASE in those columns, or with a WHERE inside a branch.
CREATE OR REPLACE VIEW game_rules_data.open_parcels AS
SELECT character_id, seq, mode, sent_at, note,
    game_rules_data.resources_left(resources, (SELECT game_rules_data.view_clock())) AS resources,
    game_rules_data.items_left(items, (SELECT game_rules_data.view_clock())) AS items,
    kind, expires_at, recallable, to_character_id, linked_seq, price,
    template, enhancement_level, resource, quantity, price_resource, price_amount
FROM (
    SELECT character_id, seq, mode, sent_at, note, resources, items, price AS first_price,
        kind AS first_kind, false AS returned,
        kind, expires_at, recallable, to_character_id, linked_seq, price,
        template, enhancement_level, resource, quantity, price_resource, price_amount
    FROM game_rules_data.parcels
    UNION ALL
    SELECT character_id, seq, mode, sent_at, note, resources, items, price, kind, true,
        'returned', least(expires_at, game_rules_data.parcel_deadline(resources, items, price)), true,
        NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL
    FROM game_rules_data.parcels
) p
WHERE (kind <> 'gift' OR expires_at > (SELECT game_rules_data.view_clock()))
    AND returned = game_rules_data.parcel_is_returned(
        resources, items, first_price, first_kind, (SELECT game_rules_data.view_clock()));
COMMENT ON VIEW game_rules_data.open_parcels IS
    'The parcels as time has left them, which their rows show only after their owners'' next entries.';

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

-- find_match() in src/engine/player_parcels.c has the same rule.
CREATE OR REPLACE VIEW game_rules_data.leading_bids AS
SELECT bid.character_id, bid.seq, lot.character_id AS sender_id, lot.seq AS parcel_seq
FROM game_rules_data.parcels bid
JOIN game_rules_data.parcels lot ON (lot.character_id, lot.seq) = (bid.to_character_id, bid.linked_seq)
WHERE (bid.kind, lot.kind) = ('bid', 'auction')
    AND (lot.to_character_id, lot.linked_seq, lot.mode, lot.price) = (bid.character_id, bid.seq, bid.mode, bid.resources)
    AND game_rules_data.parcel_deadline(lot.resources, lot.items, lot.price) > (SELECT game_rules_data.view_clock());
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
WHERE kind = 'auction' AND game_rules_data.parcel_deadline(resources, items, price) > (SELECT game_rules_data.view_clock());
COMMENT ON VIEW game_rules.auctions IS
    'The lots that have not been settled, each with its price now and its leading bid. The last six '
    'columns are those of game_rules.parcels, for a search.';

CREATE OR REPLACE VIEW game_rules.bids AS
SELECT character_id AS bidder_id, seq AS bid_seq, mode, to_character_id AS sender_id,
    linked_seq AS parcel_seq, game_rules_data.tally_json(resources) AS price, sent_at, expires_at,
    EXISTS (
        SELECT FROM game_rules_data.leading_bids b WHERE (b.character_id, b.seq) = (bid.character_id, bid.seq)
        OFFSET 0) AS leads
FROM game_rules_data.parcels bid
WHERE kind = 'bid' AND game_rules_data.parcel_deadline(resources, items, price) > (SELECT game_rules_data.view_clock());
COMMENT ON VIEW game_rules.bids IS
    'The bids that have not been settled or recalled, each with its lot. One that does not lead can be recalled.';

CALL game_rules_data.expose('public', 'parcel_goods', 'arriving_goods', 'parcel_deadline',
    'parcel_is_returned', 'resources_left', 'items_left');
CALL game_rules_data.expose('support', 'parcels', 'auctions', 'bids');
