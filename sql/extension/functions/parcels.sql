-- Mail and the market.

CREATE OR REPLACE FUNCTION game_rules.send_parcel(
    character_id text, goods jsonb, to_character_id text DEFAULT @LEFT_OUT_TEXT@,
    price jsonb DEFAULT @LEFT_OUT_JSON@, expires_at timestamptz DEFAULT @LEFT_OUT_TIME@,
    note text DEFAULT NULL, recallable boolean DEFAULT true, reason text DEFAULT NULL,
    request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.send_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_send_parcel';
COMMENT ON FUNCTION game_rules.send_parcel IS
    'Puts goods, written as one side of a trade, into a parcel: mail if it has an addressee, and '
    'a market listing if it has only a price.';

CREATE OR REPLACE FUNCTION game_rules.mail_gift(
    character_id text, gift jsonb, expires_at timestamptz DEFAULT @LEFT_OUT_TIME@,
    note text DEFAULT NULL, reason text DEFAULT NULL, request_id text DEFAULT NULL,
    mode text DEFAULT NULL)
RETURNS game_rules.send_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_mail_gift';
COMMENT ON FUNCTION game_rules.mail_gift IS
    'Mails a character a gift from the game, which lapses if it is not claimed in time.';

CREATE OR REPLACE FUNCTION game_rules.claim_parcel(
    character_id text, sender_id text, parcel_seq bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.delivery_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_claim_parcel';
COMMENT ON FUNCTION game_rules.claim_parcel IS
    'Pays a parcel''s price to its sender, and takes its goods. A gift''s sender_id is NULL.';

CREATE OR REPLACE FUNCTION game_rules.recall_parcel(
    character_id text, parcel_seq bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.delivery_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_recall_parcel';
COMMENT ON FUNCTION game_rules.recall_parcel IS
    'Takes back a parcel that the character has sent, also after it has expired. Of a gift from '
    'the game, it destroys the goods.';

CREATE OR REPLACE FUNCTION game_rules.decline_parcel(
    character_id text, sender_id text, parcel_seq bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_decline_parcel';
COMMENT ON FUNCTION game_rules.decline_parcel IS
    'Turns mail down: it leaves the mailbox, and its sender can recall it at once. A gift from the '
    'game is destroyed.';

CREATE OR REPLACE FUNCTION game_rules.return_parcel(
    character_id text, parcel_seq bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_return_parcel';
COMMENT ON FUNCTION game_rules.return_parcel IS
    'Ends the terms of any parcel that the character has sent: it leaves the mailbox or the market, '
    'and the character can recall it at once. A gift from the game is destroyed.';

CREATE OR REPLACE FUNCTION game_rules.parcels_of(character_id text) RETURNS SETOF game_rules.parcels
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.require_character($1);

    SELECT * FROM game_rules.parcels p WHERE p.to_character_id = $1 COLLATE "C"
    UNION ALL
    SELECT * FROM game_rules.parcels p WHERE p.sender_id = $1 COLLATE "C"
    ORDER BY sent_at DESC, sender_id, parcel_seq DESC
$$;
COMMENT ON FUNCTION game_rules.parcels_of IS
    'The open parcels to and from a character, in all modes, newest first.';

CALL game_rules_data.expose('support', 'parcels_of');
