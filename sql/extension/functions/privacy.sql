-- Taking a character out of the game, putting it back, and erasing it.

CREATE OR REPLACE FUNCTION game_rules.export_character(
    character_id text, max_entries integer DEFAULT NULL)
RETURNS jsonb LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_export_character';
COMMENT ON FUNCTION game_rules.export_character IS
    'All that is stored of a character. With max_entries, older entries are folded into '
    'checkpoints. An entry of the last @RETRY_DAYS@ days that has a request id is never folded, and '
    'nor is any after it, so that a retry cannot pay twice.';

CREATE OR REPLACE FUNCTION game_rules.export_character_parts(
    character_id text, max_entries integer DEFAULT NULL)
RETURNS SETOF game_rules.character_part
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_export_character_parts';
COMMENT ON FUNCTION game_rules.export_character_parts IS
    'What export_character() returns, in parts of a few megabytes, for a character of any size.';

CREATE OR REPLACE FUNCTION game_rules_data.store_document(
    character_id text, document jsonb, no_later_export boolean)
RETURNS void LANGUAGE c AS 'MODULE_PATHNAME', 'gr_store_character';
COMMENT ON FUNCTION game_rules_data.store_document IS 'Stores an exported character, unaudited.';

CREATE OR REPLACE FUNCTION game_rules.import_character(
    character_id text, document jsonb, no_later_export boolean)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    problem text;
BEGIN
    PERFORM game_rules_data.require(no_later_export, 'no_later_export');
    PERFORM game_rules_data.store_document(character_id, document, no_later_export);

    SELECT format('It does not add up: %s.', jsonb_strip_nulls(to_jsonb(d))) INTO problem
    FROM game_rules.audit(character_id) d LIMIT 1;
    IF problem IS NOT NULL THEN
        PERFORM game_rules_data.refuse('damaged_document',
            E'the document of character "%s{character_id}" is damaged\n%s',
            'Pass what game_rules.export_character() returned, unchanged.', character_id, left(problem, 1000));
    END IF;
    PERFORM game_rules_data.count_arrival(character_id);
END
$$;
COMMENT ON FUNCTION game_rules.import_character(text, jsonb, boolean) IS
    'With no_later_export, this also takes a document that is older than the character''s erasure.';

CREATE OR REPLACE FUNCTION game_rules.import_character(character_id text, document jsonb)
RETURNS void LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules.import_character(character_id, document, false)
$$;
COMMENT ON FUNCTION game_rules.import_character(text, jsonb) IS
    'Creates a character, whole, from what export_character() returned in this game or another. Its '
    'rate of income is worked out anew.';

CREATE OR REPLACE FUNCTION game_rules_data.keep_part(character_id text, document jsonb)
RETURNS void LANGUAGE c AS 'MODULE_PATHNAME', 'gr_keep_part';
COMMENT ON FUNCTION game_rules_data.keep_part IS 'Stores a part of an export until the last one arrives.';

CREATE OR REPLACE FUNCTION game_rules.import_character_part(
    character_id text, document jsonb, no_later_export boolean DEFAULT false)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM game_rules_data.require(no_later_export, 'no_later_export');
    IF document -> 'more' = 'true' THEN
        PERFORM game_rules_data.keep_part(character_id, document);
        RETURN false;
    END IF;
    PERFORM game_rules.import_character(character_id, document, no_later_export);
    RETURN true;
END
$$;
COMMENT ON FUNCTION game_rules.import_character_part IS
    'Takes one part of what export_character_parts() returned. The last part, which has to come last, '
    'creates the character as import_character() does, and returns true.';

-- The entries of a trade or a party form a ring, each naming the next.  All have the same
-- action, and the same reason unless an erasure has blanked it: an import can bring one
-- back beside blank ones.  Pruning, erasing and importing all leave gaps in rings.
CREATE OR REPLACE FUNCTION game_rules_data.same_call(
    one game_rules_data.journal, other game_rules_data.journal)
RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT one.action = other.action AND coalesce(one.reason = other.reason, true)
        AND one.counterparty_seq IS NOT NULL AND other.counterparty_seq IS NOT NULL
$$;
COMMENT ON FUNCTION game_rules_data.same_call IS
    'Whether two linked entries can be of one call, and not of two games that share an id.';

CREATE OR REPLACE FUNCTION game_rules_data.ring_is_whole(entry game_rules_data.journal)
RETURNS boolean LANGUAGE sql STABLE AS $$
    WITH RECURSIVE ring (character_id, seq) AS (
        SELECT entry.counterparty, entry.counterparty_seq
        UNION
        SELECT j.counterparty, j.counterparty_seq FROM ring r, LATERAL (
            SELECT * FROM game_rules_data.journal j
            WHERE (j.character_id, j.seq) = (r.character_id, r.seq)
                AND game_rules_data.same_call(j, entry) OFFSET 0) j
    )
    SELECT EXISTS (SELECT FROM ring r WHERE (r.character_id, r.seq) = (entry.character_id, entry.seq))
$$;
COMMENT ON FUNCTION game_rules_data.ring_is_whole IS
    'Whether the entries of a call lead round to this one, so that all its members are known.';

CREATE OR REPLACE FUNCTION game_rules_data.word_pattern(word text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT '(^|[^a-z0-9])' || regexp_replace(nullif(word, ''), E'[][\\\\^$.|?*+(){}]', E'\\\\\\&', 'g')
        || '($|[^a-z0-9])'
$$;
COMMENT ON FUNCTION game_rules_data.word_pattern IS 'A pattern for ~* that finds this text as a word.';

-- The walk forward starts from the erased character's own entries, and the walk backward is
-- left only the rings with a gap.  Beyond two gaps nothing says who took part, and there the
-- reason's own words have to decide.  OFFSET 0 keeps each step a lookup in an index, and
-- work_mem keeps the hash tables from starting at the size of an average character's history.
CREATE OR REPLACE FUNCTION game_rules_data.entries_shared_with(id text)
RETURNS TABLE (character_id text, seq bigint) LANGUAGE sql STABLE
SET jit = off SET work_mem = '128kB' AS $$
    WITH RECURSIVE forward (entry) AS (
        SELECT j FROM (
            SELECT j FROM game_rules_data.journal j WHERE j.character_id = id COLLATE "C" OFFSET 0) own
        WHERE (j).counterparty IS NOT NULL
        UNION
        SELECT j FROM forward f, LATERAL (
            SELECT j FROM game_rules_data.journal j
            WHERE (j.character_id, j.seq) = ((f.entry).counterparty, (f.entry).counterparty_seq)
                AND game_rules_data.same_call(j, f.entry) OFFSET 0) next
    ), backward (entry) AS (
        (SELECT j FROM game_rules_data.journal j WHERE j.counterparty = id COLLATE "C"
            EXCEPT SELECT entry FROM forward)
        UNION
        SELECT j FROM backward b, LATERAL (
            SELECT j FROM game_rules_data.journal j
            WHERE (j.counterparty, j.counterparty_seq) = ((b.entry).character_id, (b.entry).seq)
                AND game_rules_data.same_call(j, b.entry) OFFSET 0) previous
        WHERE NOT game_rules_data.is_trade((b.entry).action)
    ), mentions (entry) AS MATERIALIZED (
        SELECT j FROM (
            SELECT j FROM game_rules_data.journal j
            WHERE j.counterparty_seq IS NOT NULL AND j.reason IS NOT NULL
                AND game_rules_data.words(j.reason) @> game_rules_data.words(id COLLATE "default")
            OFFSET 0) worded
        WHERE (j).counterparty IS NOT NULL AND NOT game_rules_data.is_trade((j).action)
            AND (j).reason ~* (SELECT game_rules_data.word_pattern(id)) COLLATE "default"
    )
    SELECT (entry).character_id, (entry).seq FROM (
        TABLE forward UNION ALL TABLE backward UNION ALL
        SELECT entry FROM mentions WHERE NOT game_rules_data.ring_is_whole(entry)) reached
$$;
COMMENT ON FUNCTION game_rules_data.entries_shared_with IS
    'The entries, its own too, of every trade and party that a character took part in.';

CREATE OR REPLACE FUNCTION game_rules.erase_character(character_id text) RETURNS game_rules.erasure
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_erase_character';
COMMENT ON FUNCTION game_rules.erase_character(text) IS
    'Deletes a character for good, and its id and reasons from other characters'' entries. No new '
    'character can have the id.';

CREATE OR REPLACE FUNCTION game_rules.erase_character(character_id text, moved boolean)
RETURNS game_rules.erasure LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_erase_character';
COMMENT ON FUNCTION game_rules.erase_character(text, boolean) IS
    'The mail of a character that has moved goes with its export. That of any other stays with the addressees.';

CALL game_rules_data.expose('support', 'export_character', 'export_character_parts');
CALL game_rules_data.expose('operator', 'import_character', 'import_character_part', 'erase_character');
