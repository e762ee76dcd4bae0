CREATE OR REPLACE FUNCTION game_rules_data.check_page(character_id text, max_rows integer, action text)
RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM game_rules_data.require_character(character_id);
    max_rows := game_rules_data.batch_size(max_rows, 'max_rows', 50, 2147483647);
    PERFORM game_rules_data.check_action_filter(action);
    RETURN max_rows;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_page IS
    'Checks the arguments of a page of the journal, and returns its size.';

-- The planner inlines this, and so unpacks only the columns that the caller reads.
CREATE OR REPLACE FUNCTION game_rules_data.journal_page(
    id text, before_seq bigint, max_rows integer, of_item text, of_action text,
    since timestamptz, until timestamptz)
RETURNS SETOF game_rules.journal LANGUAGE sql STABLE AS $$
    SELECT * FROM game_rules.journal j
    WHERE j.character_id = id COLLATE "C"
        AND j.seq < coalesce(before_seq, 9223372036854775807)
        AND (of_action IS NULL OR j.action = of_action COLLATE "C")
        AND j.seq > coalesce((
            -- Entries are in order of time, so the page need not look past the last one before "since".
            SELECT e.seq FROM game_rules_data.journal e
            WHERE since IS NOT NULL AND e.character_id = id COLLATE "C" AND (e.recorded_at < since) IS TRUE
                AND e.seq < coalesce(before_seq, 9223372036854775807)
            ORDER BY e.seq DESC LIMIT 1), 0)
        AND (j.recorded_at >= until) IS NOT TRUE
        AND (of_item IS NULL OR j.item_id = of_item COLLATE "C"
            OR j.items @> jsonb_build_array(jsonb_build_object('item_id', of_item)))
    ORDER BY j.seq DESC
    LIMIT max_rows
$$;
COMMENT ON FUNCTION game_rules_data.journal_page IS 'A page of a character''s journal, newest first.';

CREATE OR REPLACE FUNCTION game_rules_data.pruned_times(
    character_id text, OUT earliest timestamptz, OUT latest timestamptz)
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_pruned_times';
COMMENT ON FUNCTION game_rules_data.pruned_times IS
    'The times of a character''s first and last pruned entries, if its checkpoints record them.';

CREATE OR REPLACE FUNCTION game_rules_data.last_pruned(id text, before_seq bigint, since timestamptz, until timestamptz)
RETURNS TABLE (seq bigint, recorded_at timestamptz) LANGUAGE sql STABLE AS $$
    SELECT p.seq, coalesce(t.latest, p.until)
    FROM game_rules_data.pruned_journals p, game_rules_data.pruned_times(p.character_id) t
    WHERE p.character_id = id COLLATE "C" AND before_seq IS DISTINCT FROM p.seq
        AND (since > coalesce(t.latest, p.until) OR $4 <= t.earliest) IS NOT TRUE
$$;
COMMENT ON FUNCTION game_rules_data.last_pruned IS
    'A character''s last pruned entry, if a page of its journal could have had pruned ones.';

CREATE OR REPLACE FUNCTION game_rules_data.warn_of_pruned_entries(
    id text, before_seq bigint DEFAULT NULL, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL)
RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    last_seq bigint := (SELECT p.seq FROM game_rules_data.last_pruned(id, before_seq, since, until) p);
BEGIN
    IF last_seq IS NOT NULL THEN
        RAISE WARNING 'entries 1 to % of character "%" have been pruned, and are left out', last_seq, id;
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.warn_of_pruned_entries IS 'For whatever searches one character''s journal.';

-- A backend's page of the newest entries should not fill the log with warnings.
CREATE OR REPLACE FUNCTION game_rules.journal_entries(
    character_id text, before_seq bigint DEFAULT NULL, max_rows integer DEFAULT 50,
    item_id text DEFAULT NULL, action text DEFAULT NULL,
    since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL)
RETURNS SETOF game_rules.journal
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    listed integer;
BEGIN
    max_rows := game_rules_data.check_page(character_id, max_rows, action);
    RETURN QUERY SELECT * FROM game_rules_data.journal_page($1, $2, $3, $4, $5, $6, $7);

    GET DIAGNOSTICS listed = ROW_COUNT;
    IF listed < max_rows AND (listed = 0 OR coalesce(since, until) IS NOT NULL) THEN
        PERFORM game_rules_data.warn_of_pruned_entries(character_id, before_seq, since, until);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules.journal_entries IS
    'A page of a character''s journal in all modes, newest first, for programs. For the next page, '
    'pass the last seq as before_seq. A page that is empty or has dates warns if it reaches back to '
    'pruned entries. The action is adopt_character, a name in the view "actions", or "custom:" and '
    'a name. An entry at exactly "until" is left out. In a party, the counterparty is the next '
    'member in id order, and the last one''s is the first.';

CREATE OR REPLACE FUNCTION game_rules_data.word_entry(
    width integer, body bytea, rules_version integer, mode text, action text, item_id text,
    counterparty text, counterparty_seq bigint, reverses bigint, operator text, reason text)
RETURNS text LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_word_entry';
COMMENT ON FUNCTION game_rules_data.word_entry IS 'A journal entry in words, in lines of a width.';

CREATE OR REPLACE FUNCTION game_rules.history(
    character_id text, before_seq bigint DEFAULT NULL, max_rows integer DEFAULT 50,
    item_id text DEFAULT NULL, action text DEFAULT NULL,
    since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL)
RETURNS SETOF game_rules.history_entry
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    listed integer;
BEGIN
    max_rows := game_rules_data.check_page(character_id, max_rows, action);

    -- The details get what the other columns and psql's eleven of frame leave of 80.
    RETURN QUERY
    WITH page AS (
        SELECT e.character_id, e.seq, moment, e.action, greatest(10, 80 - 11
            - greatest(max(length(e.seq::text)) OVER (), length('seq'))
            - max(length(moment::text)) OVER ()
            - greatest(max(length(e.action)) OVER (), length('action'))) AS width
        FROM game_rules_data.journal_page($1, $2, $3, $4, $5, $6, $7) e,
            date_trunc('second', e.recorded_at) moment
    )
    SELECT p.seq, p.moment, p.action, (
        SELECT game_rules_data.word_entry(p.width, j.body, j.rules_version, j.mode, j.action,
            j.item_id, j.counterparty, j.counterparty_seq, j.reverses, j.operator, j.reason)
        FROM game_rules_data.journal j
        WHERE (j.character_id, j.seq) = (p.character_id COLLATE "C", p.seq))
    FROM page p ORDER BY p.seq DESC;

    GET DIAGNOSTICS listed = ROW_COUNT;
    RETURN QUERY
    SELECT p.seq, date_trunc('second', p.recorded_at), 'pruned', format(E'entries 1 to %s\nhave been pruned', p.seq)
    FROM game_rules_data.last_pruned(character_id, before_seq, since, until) p WHERE listed < max_rows;
END
$$;
COMMENT ON FUNCTION game_rules.history IS
    'The same page as journal_entries(), in words, for people. If it reaches back to pruned entries, it '
    'ends with a row whose action is "pruned".';

CALL game_rules_data.expose('support', 'journal_entries', 'history');
