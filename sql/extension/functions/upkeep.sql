CREATE OR REPLACE FUNCTION game_rules_data.modes_to_expire(character_id text) RETURNS TABLE (id text, mode text)
LANGUAGE c STABLE ROWS 1 AS 'MODULE_PATHNAME', 'gr_modes_to_expire';
COMMENT ON FUNCTION game_rules_data.modes_to_expire IS
    'The modes in which a character has lost something that its journal does not show yet.';

CREATE OR REPLACE FUNCTION game_rules_data.expire(character_id text, mode text)
RETURNS game_rules.action_result LANGUAGE c AS 'MODULE_PATHNAME', 'gr_expire';
COMMENT ON FUNCTION game_rules_data.expire IS 'Makes an entry that only records what has expired.';

-- An entry would outdate what a player has on screen, or the export of a frozen character.
CREATE OR REPLACE FUNCTION game_rules_data.expire_batch(first_id text, OUT entries bigint, OUT next_id text)
LANGUAGE plpgsql AS $$
DECLARE
    most CONSTANT integer := 500;
    away_since CONSTANT timestamptz := game_rules_data.clock() - interval '10 minutes';
    ids text[] := ARRAY(
        SELECT c.character_id FROM game_rules_data.characters c
        WHERE c.character_id >= first_id COLLATE "C" ORDER BY 1 LIMIT most + 1);
    id text;
    mode text;
BEGIN
    entries := 0;
    next_id := ids[most + 1];
    FOR id IN SELECT due FROM unnest(ids[:most]) due WHERE EXISTS (SELECT FROM game_rules_data.modes_to_expire(due))
    LOOP
        PERFORM FROM game_rules_data.characters c
        WHERE c.character_id = id COLLATE "C" AND c.last_entry_at <= away_since AND NOT c.frozen
        FOR NO KEY UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT FOUND;

        FOR mode IN SELECT m.mode FROM game_rules_data.modes_to_expire(id) m LOOP
            PERFORM game_rules_data.expire(id, mode);
            entries := entries + 1;
        END LOOP;
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.expire_batch IS
    'Journals what has expired for the next characters, unless they are playing, busy or frozen.';

-- A place is STEP-NUMBER-ID, and sorts as the run goes, so that a router can resume from the least
-- of its shards' places.  The id is in hexadecimal, which keeps its order and suits a shell.
CREATE OR REPLACE FUNCTION game_rules_data.upkeep_place(step integer, number bigint DEFAULT 0, id text DEFAULT '')
RETURNS text LANGUAGE sql STABLE AS $$
    SELECT step || '-' || lpad(number::text, 15, '0') || '-' || encode(convert_to(id, getdatabaseencoding()), 'hex')
$$;
COMMENT ON FUNCTION game_rules_data.upkeep_place IS 'A resume_at of upkeep(), or NULL if the id is NULL.';

CREATE OR REPLACE FUNCTION game_rules_data.read_upkeep_place(
    place text, OUT step integer, OUT number bigint, OUT id text)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    parts text[] := regexp_match(place, '^([1-5])-([0-9]{15})-([0-9a-f]*)$');
BEGIN
    step := parts[1]::integer;
    number := parts[2]::bigint;
    id := convert_from(decode(parts[3], 'hex'), getdatabaseencoding());
    IF parts IS NULL THEN
        RAISE data_exception;
    END IF;
EXCEPTION WHEN data_exception THEN
    PERFORM game_rules_data.refuse('invalid_argument', '%s{argument} is not what upkeep() returned',
        'Pass the resume_at of the last batch, or NULL to begin.', 'resume_at');
END
$$;
COMMENT ON FUNCTION game_rules_data.read_upkeep_place IS 'The inverse of upkeep_place().';

CREATE OR REPLACE FUNCTION game_rules.upkeep(
    resume_at text DEFAULT NULL, keep_days integer DEFAULT NULL, audit_shares integer DEFAULT NULL)
RETURNS game_rules.upkeep_batch
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    tasks CONSTANT text[] := ARRAY['expire', 'summarize', 'prune', 'index', 'audit'];
    shares integer := game_rules_data.batch_size(audit_shares, 'audit_shares', 7, 1000);
    place record := game_rules_data.read_upkeep_place(coalesce(resume_at, game_rules_data.upkeep_place(1)));
    batch game_rules.upkeep_batch := ROW(tasks[place.step], 0::bigint, '[]'::jsonb, NULL::text);
    next_id text;
    more boolean;
    unfolded text[];
BEGIN
    PERFORM game_rules_data.require_initialized();
    IF keep_days NOT BETWEEN @RETRY_DAYS@ AND 36500 THEN
        PERFORM game_rules_data.refuse('invalid_argument', '%s{argument} must be from %s to 36500',
            'Retries need the entries of that many days. Leave it out to keep all.', 'keep_days', @RETRY_DAYS@);
    END IF;

    CASE batch.task
    WHEN 'expire' THEN
        SELECT e.entries, e.next_id INTO batch.done, next_id FROM game_rules_data.expire_batch(place.id) e;

        -- Summarizing stops at this second, so that it ends while play goes on.
        batch.resume_at := coalesce(game_rules_data.upkeep_place(1, 0, next_id),
            game_rules_data.upkeep_place(2, floor(extract(epoch FROM game_rules_data.clock()))::bigint + 1));
    WHEN 'summarize' THEN
        SELECT s.entries, s.more INTO batch.done, more
        FROM game_rules.summarize_journal(to_timestamp(least(place.number, 1e12))) s;
        batch.resume_at := CASE WHEN more THEN resume_at ELSE game_rules_data.upkeep_place(3) END;
    WHEN 'prune' THEN
        IF keep_days IS NOT NULL THEN
            SELECT p.entries, p.next_id, p.unfolded INTO batch.done, next_id, unfolded
            FROM game_rules_data.prune_from(
                nullif(place.id, ''), game_rules_data.clock() - keep_days * interval '24 hours', NULL,
                patient => true) p;
        END IF;
        batch.discrepancies := to_jsonb(ARRAY(
            SELECT d FROM unnest(unfolded) id, jsonb_array_elements(game_rules_data.discrepancies_of(id)) d));
        batch.resume_at := coalesce(game_rules_data.upkeep_place(3, 0, next_id), game_rules_data.upkeep_place(4));
    WHEN 'index' THEN
        batch.done := game_rules_data.summarize_times();
        batch.resume_at := game_rules_data.upkeep_place(5, coalesce((SELECT turn FROM game_rules_data.audit_turn), 0));
    ELSE
        SELECT a.characters, a.discrepancies, a.next_character_id INTO batch.done, batch.discrepancies, next_id
        FROM game_rules_data.audit_share(place.id, NULL, shares, place.number) a;
        batch.resume_at := game_rules_data.upkeep_place(5, place.number, next_id);

        INSERT INTO game_rules_data.audit_failures
        SELECT hashtextextended(d ->> 'character_id', 0), place.number
        FROM jsonb_array_elements(batch.discrepancies) d ORDER BY 1 ON CONFLICT DO NOTHING;
        INSERT INTO game_rules_data.audit_turn AS t (turn) SELECT place.number + 1 WHERE next_id IS NULL
        ON CONFLICT (only_row) DO UPDATE SET turn = greatest(t.turn, excluded.turn);
        DELETE FROM game_rules_data.audit_failures f WHERE f.turn < place.number AND next_id IS NULL;
    END CASE;
    RETURN batch;
END
$$;
COMMENT ON FUNCTION game_rules.upkeep IS
    'Does one batch of what game_rules_upkeep does. Commit, and call again with its resume_at until that is '
    'NULL. It prunes only if it is given keep_days, and waits up to half a second for a busy character. Each '
    'whole run audits the next of audit_shares, by default 7, and whoever failed the last audit.';

CALL game_rules_data.expose('operator', 'upkeep');
