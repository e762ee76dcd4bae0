-- The owner is the sender or, of a gift from the game, the addressee.  The columns from template to
-- price_amount repeat what a listing or a lot holds and asks, for the indexes.  See src/store/parcels.h.
CREATE TABLE game_rules_data.parcels (
    seq bigint,
    sent_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    recallable boolean NOT NULL,
    character_id text COLLATE "C",
    mode text COLLATE "C" NOT NULL,
    kind text COLLATE "C" NOT NULL,
    to_character_id text COLLATE "C",
    note text,
    resources bytea,
    items bytea,
    price bytea,
    template text COLLATE "C",
    enhancement_level integer NOT NULL,
    resource text COLLATE "C",
    quantity bigint,
    price_resource text COLLATE "C",
    price_amount bigint,
    linked_seq bigint,
    PRIMARY KEY (character_id, seq)
);
COMMENT ON TABLE game_rules_data.parcels IS 'Goods that have left one character and not reached another.';

CREATE INDEX parcels_by_addressee ON game_rules_data.parcels (to_character_id, sent_at)
    WHERE to_character_id IS NOT NULL;
CREATE INDEX parcels_by_sender ON game_rules_data.parcels ((CASE WHEN kind <> 'gift' THEN character_id END))
    WHERE CASE WHEN kind <> 'gift' THEN character_id END IS NOT NULL;
CREATE INDEX parcels_by_price ON game_rules_data.parcels (trim_scale(price_amount::numeric / quantity))
    WHERE kind = 'listing';
CREATE INDEX parcels_by_template
    ON game_rules_data.parcels (template, trim_scale(price_amount::numeric / quantity))
    WHERE template IS NOT NULL;
CREATE INDEX parcels_by_level
    ON game_rules_data.parcels (template, enhancement_level, trim_scale(price_amount::numeric / quantity))
    WHERE template IS NOT NULL;
CREATE INDEX parcels_by_resource
    ON game_rules_data.parcels (resource, trim_scale(price_amount::numeric / quantity))
    WHERE resource IS NOT NULL;
CREATE INDEX auctions_by_price ON game_rules_data.parcels (trim_scale(price_amount::numeric / quantity))
    WHERE kind = 'auction';
CREATE INDEX auctions_by_end ON game_rules_data.parcels (expires_at) WHERE kind = 'auction';
