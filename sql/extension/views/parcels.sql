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
FROM game_rules_data.open_parcels p;
COMMENT ON VIEW game_rules.parcels IS
    'Open mail and listings, expired and returned ones included, and gifts from the game that have '
    'not lapsed. The last six columns describe a listing, for a market search.';

CALL game_rules_data.expose('public', 'parcel_goods', 'arriving_goods');
CALL game_rules_data.expose('support', 'parcels');
