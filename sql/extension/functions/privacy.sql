-- Taking a character out of the game, putting it back, and erasing it.

CREATE OR REPLACE FUNCTION game_rules.export_character(
    character_id text, max_entries bigint DEFAULT NULL)
RETURNS jsonb LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_export_character';
COMMENT ON FUNCTION game_rules.export_character IS
    'All that is stored of a character. With max_entries, older entries are folded into checkpoints.';

CREATE OR REPLACE FUNCTION game_rules_data.store_character(character_id text, document jsonb)
RETURNS void LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'gr_store_character';
COMMENT ON FUNCTION game_rules_data.store_character IS 'Stores an exported character, unaudited.';

CREATE OR REPLACE FUNCTION game_rules.import_character(character_id text, document jsonb)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    problem text;
BEGIN
    PERFORM game_rules_data.require(character_id, 'character_id');
    PERFORM game_rules_data.require(document, 'document');
    BEGIN
        PERFORM game_rules_data.store_character(character_id, document);
        SELECT format('It does not add up: %s.', jsonb_strip_nulls(to_jsonb(d))) INTO problem
        FROM game_rules.audit(character_id) d LIMIT 1;
    EXCEPTION
        WHEN unique_violation THEN
            GET STACKED DIAGNOSTICS problem := PG_EXCEPTION_DETAIL;
        WHEN data_exception OR statement_too_complex THEN
            problem := SQLERRM;
    END;

    IF problem IS NOT NULL THEN
        RAISE EXCEPTION 'the document of character "%" is damaged', character_id
            USING ERRCODE = 'RG002', DETAIL = left(problem, 1000),
                HINT = 'Pass what game_rules.export_character() returned, unchanged.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules.import_character IS
    'Creates a character, whole, from what export_character() returned in this game or another.';

-- The entries of a trade or a party form a ring, each naming the next, and all have the
-- same reason.  The walk forward from the erased character's own entries goes by primary
-- key.  The walk backward is slower, and is left only parties that pruning has broken into.
CREATE OR REPLACE FUNCTION game_rules_data.erase_shared_reasons(id text) RETURNS void
LANGUAGE sql AS $$
    WITH RECURSIVE ring AS (
        SELECT character_id, seq, counterparty, counterparty_seq, reason FROM game_rules_data.journal
        WHERE character_id = id COLLATE "C" AND counterparty IS NOT NULL AND reason IS NOT NULL
        UNION
        SELECT j.character_id, j.seq, j.counterparty, j.counterparty_seq, j.reason
        FROM ring r JOIN game_rules_data.journal j
            ON (j.character_id, j.seq, j.reason) = (r.counterparty, r.counterparty_seq, r.reason)
    )
    UPDATE game_rules_data.journal j SET reason = NULL FROM ring r
    WHERE (j.character_id, j.seq) = (r.character_id, r.seq) AND r.character_id <> id COLLATE "C";

    WITH RECURSIVE ring AS (
        SELECT character_id, seq, action, reason FROM game_rules_data.journal
        WHERE counterparty = id COLLATE "C" AND reason IS NOT NULL
        UNION
        SELECT j.character_id, j.seq, j.action, j.reason
        FROM ring r JOIN game_rules_data.journal j
            ON (j.counterparty, j.counterparty_seq, j.reason) = (r.character_id, r.seq, r.reason)
        WHERE NOT game_rules_data.is_trade(r.action)
    )
    UPDATE game_rules_data.journal j SET reason = NULL FROM ring r
    WHERE (j.character_id, j.seq) = (r.character_id, r.seq);
$$;
COMMENT ON FUNCTION game_rules_data.erase_shared_reasons IS
    'Blanks the reason in other characters'' entries of the calls that this one took part in.';

-- Only the erased character is locked.  That waits out any trade with it and stops new
-- ones, and no action writes an old entry, so its partners play on.  Erasures and prunes
-- do write each other's entries, and so take turns.
CREATE OR REPLACE FUNCTION game_rules.erase_character(character_id text) RETURNS game_rules.erasure
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id text COLLATE "C" := character_id;
    existed boolean;
    entries bigint;
    items bigint;
    other_entries bigint;
BEGIN
    PERFORM game_rules_data.require(id, 'character_id');
    PERFORM game_rules_data.check_quota(octet_length(id), 128, 'bytes in character_id');
    PERFORM game_rules_data.require_initialized();
    LOCK TABLE game_rules_data.checkpoints IN SHARE UPDATE EXCLUSIVE MODE;
    DELETE FROM game_rules_data.characters c WHERE c.character_id = id;
    existed := FOUND;

    PERFORM game_rules_data.erase_shared_reasons(id);
    UPDATE game_rules_data.journal j SET counterparty = NULL WHERE j.counterparty = id;
    GET DIAGNOSTICS other_entries := ROW_COUNT;

    DELETE FROM game_rules_data.journal j WHERE j.character_id = id;
    GET DIAGNOSTICS entries := ROW_COUNT;
    DELETE FROM game_rules_data.items i WHERE i.character_id = id;
    GET DIAGNOSTICS items := ROW_COUNT;
    DELETE FROM game_rules_data.books b WHERE b.character_id = id;
    DELETE FROM game_rules_data.checkpoints c WHERE c.character_id = id;
    DELETE FROM game_rules_data.campaign_claims c WHERE c.character_id = id;

    -- An imported journal can name a character that this game never had.
    IF NOT existed AND entries + items + other_entries = 0 THEN
        RAISE EXCEPTION 'character "%" does not exist', id
            USING ERRCODE = 'RG003', HINT = 'It may have been erased already.';
    END IF;
    RETURN ROW(entries, items, other_entries);
END
$$;
COMMENT ON FUNCTION game_rules.erase_character IS
    'Deletes a character for good, and its id and reasons from other characters'' entries. Never '
    'use the id again.';

CALL game_rules_data.expose('support', 'export_character');
CALL game_rules_data.expose('operator', 'import_character', 'erase_character');
