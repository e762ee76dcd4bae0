CREATE OR REPLACE FUNCTION game_rules.audit(character_id text DEFAULT @LEFT_OUT_TEXT@)
RETURNS SETOF game_rules.discrepancy
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_audit';
COMMENT ON FUNCTION game_rules.audit IS
    'Compares what one character has, or all have, with what the journal adds up to. No rows '
    'means all is well.';

CREATE OR REPLACE FUNCTION game_rules_data.audit_orphans(first_id text, end_id text)
RETURNS SETOF game_rules.discrepancy LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_audit_orphans';
COMMENT ON FUNCTION game_rules_data.audit_orphans IS
    'The ids in a range that have rows but no character. An empty end_id sets no end.';

CREATE OR REPLACE FUNCTION game_rules_data.discrepancies_of(id text) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT coalesce(jsonb_agg(d), '[]') FROM game_rules.audit(id) d);
EXCEPTION WHEN data_corrupted THEN
    RETURN jsonb_build_array(ROW(id, NULL, 'journal', NULL, NULL, SQLERRM)::game_rules.discrepancy);
END
$$;
COMMENT ON FUNCTION game_rules_data.discrepancies_of IS
    'The audit of one character. Bytes that cannot be read are a finding, so that a batch gets past them.';

-- A character's share follows from its id, so that none is missed as others come and go.
CREATE OR REPLACE FUNCTION game_rules_data.audit_share(first_id text, max_entries integer, shares integer, turn bigint)
RETURNS game_rules.audit_batch LANGUAGE plpgsql STABLE AS $$
DECLARE
    most_characters CONSTANT integer := 500;
    entries_left bigint := game_rules_data.batch_size(max_entries, 'max_entries', 100000, 2147483647);
    batch game_rules.audit_batch := ROW(0, '[]'::jsonb, NULL::text);
    next record;
BEGIN
    FOR next IN
        SELECT c.character_id, c.seq - coalesce((
            SELECT max(k.seq) FROM game_rules_data.checkpoints k WHERE k.character_id = c.character_id), 0) AS entries
        FROM game_rules_data.characters c
        WHERE c.character_id >= first_id COLLATE "C" AND ((hashtext(c.character_id) - turn) % shares = 0
            OR hashtextextended(c.character_id, 0) IN (SELECT f.id_hash FROM game_rules_data.audit_failures f))
        ORDER BY 1 LIMIT most_characters + 1
    LOOP
        IF batch.characters = most_characters OR (batch.characters > 0 AND next.entries > entries_left) THEN
            batch.next_character_id := next.character_id;
            EXIT;
        END IF;
        batch.discrepancies := batch.discrepancies || game_rules_data.discrepancies_of(next.character_id);
        batch.characters := batch.characters + 1;
        entries_left := entries_left - next.entries;
    END LOOP;

    batch.discrepancies := batch.discrepancies || (
        SELECT coalesce(jsonb_agg(d), '[]')
        FROM game_rules_data.audit_orphans(first_id, coalesce(batch.next_character_id, '')) d);
    RETURN batch;
END
$$;
COMMENT ON FUNCTION game_rules_data.audit_share IS
    'A batch of the audit, of one in so many characters and of those that failed the last.';

CREATE OR REPLACE FUNCTION game_rules.audit_characters(
    from_character_id text DEFAULT NULL, max_entries integer DEFAULT NULL)
RETURNS game_rules.audit_batch
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.audit_share(coalesce(from_character_id, ''), max_entries, 1, 0)
$$;
COMMENT ON FUNCTION game_rules.audit_characters IS
    'Audits a batch of up to 500 characters, with up to 100,000 entries by default unless the first has more. '
    'Commit, and call again from next_character_id until that is NULL.';

CALL game_rules_data.expose('support', 'audit', 'audit_characters');
