CREATE OR REPLACE FUNCTION game_rules.grant_campaign(
    character_id text, campaign text, gift jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.gift_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_grant_campaign';
COMMENT ON FUNCTION game_rules.grant_campaign IS
    'Gives a character a gift, unless it has had that campaign. A gift is a bundle, which may also '
    'list items: {"gold": 5, "items": [{"template": "emberfang", "enhancement_level": 1}]}.';

CREATE OR REPLACE FUNCTION game_rules.mail_campaign(
    character_id text, campaign text, gift jsonb, expires_at timestamptz DEFAULT @LEFT_OUT_TIME@,
    note text DEFAULT NULL, reason text DEFAULT NULL, request_id text DEFAULT NULL,
    mode text DEFAULT NULL)
RETURNS game_rules.send_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_mail_campaign';
COMMENT ON FUNCTION game_rules.mail_campaign IS
    'Mails a character a gift, as mail_gift() does, unless it has had that campaign.';

CREATE OR REPLACE FUNCTION game_rules_data.check_campaign(
    campaign text, gift jsonb, reason text, mode text)
RETURNS void LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_check_campaign';
COMMENT ON FUNCTION game_rules_data.check_campaign IS
    'Refuses terms that grant_campaign() would refuse for any character.';

CREATE OR REPLACE FUNCTION game_rules_data.rehearse_gift(
    character_id text, campaign text, gift jsonb, by_mail boolean, mode text)
RETURNS void LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_rehearse_gift';
COMMENT ON FUNCTION game_rules_data.rehearse_gift IS
    'Refuses a gift that grant_campaign() or mail_campaign() would refuse for this character.';

CREATE OR REPLACE FUNCTION game_rules_data.plain_gift(gift jsonb) RETURNS jsonb
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_plain_gift';
COMMENT ON FUNCTION game_rules_data.plain_gift IS
    'A gift as a campaign keeps and compares it: with numbers for strings of digits, and no zeros.';

CREATE OR REPLACE FUNCTION game_rules_data.check_campaign_terms(campaign text, gift jsonb, mode text)
RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    started game_rules_data.campaigns;
BEGIN
    SELECT * INTO started FROM game_rules_data.campaigns c
    WHERE c.campaign = check_campaign_terms.campaign COLLATE "C";
    IF FOUND AND (started.gift <> gift OR started.mode IS DISTINCT FROM mode COLLATE "C") THEN
        PERFORM game_rules_data.refuse('campaign_differs', CASE jsonb_typeof(started.gift -> 'compensates')
            WHEN 'string' THEN E'campaign "%s{campaign}" is a compensation on other terms\nThey are %s{gift}.'
            ELSE E'campaign "%s{campaign}" was started with another gift or mode\nIts gift is %s{gift}.' END,
            'Give it on the terms in game_rules.campaigns, or start another.', campaign, started.gift);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_campaign_terms IS
    'Refuses terms other than those that a mass grant has fixed for the campaign, if one has.';

CREATE OR REPLACE FUNCTION game_rules_data.start_campaign(campaign text, gift jsonb, mode text)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO game_rules_data.campaigns
    VALUES (campaign, gift, mode, game_rules_data.clock(), session_user) ON CONFLICT DO NOTHING;
    PERFORM game_rules_data.check_campaign_terms(campaign, gift, mode);
END
$$;
COMMENT ON FUNCTION game_rules_data.start_campaign IS
    'Records the terms of a mass grant, or holds a later batch to them.';

CREATE OR REPLACE FUNCTION game_rules_data.unpaid_characters(
    campaign text, among text[], first_id text, count integer)
RETURNS text[] LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN among IS NULL THEN ARRAY(
        SELECT c.character_id FROM game_rules_data.characters c
        WHERE c.character_id >= first_id COLLATE "C" AND NOT EXISTS (
            SELECT FROM game_rules_data.campaign_claims k
            WHERE k.character_id = c.character_id AND k.campaign = $1 COLLATE "C" OFFSET 0)
        ORDER BY 1 LIMIT count)
    ELSE ARRAY(
        SELECT id FROM (SELECT DISTINCT unnest(among) COLLATE "C" ORDER BY 1) listed (id)
        WHERE id >= first_id COLLATE "C" AND NOT EXISTS (
            SELECT FROM game_rules_data.campaign_claims k
            WHERE k.character_id = id AND k.campaign = $1 COLLATE "C" OFFSET 0)
        ORDER BY 1 LIMIT count) END
$$;
COMMENT ON FUNCTION game_rules_data.unpaid_characters IS
    'The next ids, in the order that they are locked in, that have not had a campaign.';

CREATE OR REPLACE FUNCTION game_rules_data.run_campaign(
    campaign text, gift jsonb, character_ids text[], from_character_id text, max_characters integer,
    reason text, mode text, by_mail boolean, expires_at timestamptz, note text)
RETURNS game_rules.grant_batch LANGUAGE plpgsql AS $$
DECLARE
    most integer := game_rules_data.batch_size(
        game_rules_data.given(max_characters, 'max_characters'), 'max_characters', @MAX_BATCH@, @MAX_BATCH@);
    batch game_rules.grant_batch := ROW(0, jsonb_build_object(), NULL::text);
    ids text[];
    id text;
BEGIN
    character_ids := game_rules_data.given(character_ids, 'character_ids');
    PERFORM game_rules_data.given(expires_at, 'expires_at') WHERE by_mail;
    PERFORM game_rules_data.check_campaign(campaign, gift, reason, mode);
    PERFORM game_rules_data.check_quota(
        cardinality(character_ids), @MAX_LISTED_CHARACTERS@, 'ids in character_ids');
    PERFORM game_rules_data.require(listed, 'an id in character_ids') FROM unnest(character_ids) listed
    WHERE listed IS NULL;
    PERFORM game_rules_data.start_campaign(campaign, game_rules_data.plain_gift(gift), mode);

    ids := game_rules_data.unpaid_characters(
        campaign, character_ids, coalesce(from_character_id, ''), most + 1);
    FOREACH id IN ARRAY ids[:most] LOOP
        PERFORM FROM game_rules_data.characters c WHERE c.character_id = id COLLATE "C" FOR NO KEY UPDATE;

        -- A concurrent batch may have come first.
        CONTINUE WHEN EXISTS (
            SELECT FROM game_rules_data.campaign_claims k
            WHERE k.character_id = id COLLATE "C" AND k.campaign = run_campaign.campaign COLLATE "C");

        -- Past 64 subtransactions that write, other connections' snapshots slow down.  So
        -- refusals are caught in a rehearsal, which writes nothing.
        BEGIN
            PERFORM game_rules_data.rehearse_gift(id, campaign, gift, by_mail, mode);
        EXCEPTION WHEN SQLSTATE 'RG003' OR SQLSTATE 'RG009' OR SQLSTATE 'RG010' OR SQLSTATE 'RG013' THEN
            batch.refused := batch.refused || jsonb_build_object(left(id, @MAX_ID_BYTES@ + 1), SQLERRM);
            CONTINUE;
        END;
        IF by_mail THEN
            PERFORM game_rules.mail_campaign(id, campaign, gift, expires_at, note, reason, mode => mode);
        ELSE
            PERFORM game_rules.grant_campaign(id, campaign, gift, reason, mode => mode);
        END IF;
        batch.granted := batch.granted + 1;
    END LOOP;
    batch.next_character_id := ids[most + 1];
    RETURN batch;
END
$$;
COMMENT ON FUNCTION game_rules_data.run_campaign IS 'One batch of mass_grant() or mass_mail().';

CREATE OR REPLACE FUNCTION game_rules.mass_grant(
    campaign text, gift jsonb, character_ids text[] DEFAULT @LEFT_OUT_ARRAY@,
    from_character_id text DEFAULT NULL, max_characters integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.grant_batch
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.run_campaign($1, $2, $3, $4, $5, $6, $7, false, NULL, NULL)
$$;
COMMENT ON FUNCTION game_rules.mass_grant IS
    'Gives a campaign to the next batch of characters, all or the listed ones, that have not had '
    'it. Commit, and call again from next_character_id until that is NULL. The gift is as in '
    'grant_campaign(). By default it is paid in each character''s active mode, with the campaign''s '
    'name as the reason.';

CREATE OR REPLACE FUNCTION game_rules.mass_mail(
    campaign text, gift jsonb, character_ids text[] DEFAULT @LEFT_OUT_ARRAY@,
    from_character_id text DEFAULT NULL, max_characters integer DEFAULT @LEFT_OUT_INT@,
    expires_at timestamptz DEFAULT @LEFT_OUT_TIME@, note text DEFAULT NULL,
    reason text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.grant_batch
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.run_campaign($1, $2, $3, $4, $5, $8, $9, true, $6, $7)
$$;
COMMENT ON FUNCTION game_rules.mass_mail IS
    'Like mass_grant(), but each character gets the gift as mail, and has to claim it.';

CALL game_rules_data.expose('operator', 'mass_grant', 'mass_mail');
