-- Writing the daily totals.  A character's lock guards its place in them.

-- Summaries, prunes and erasures take turns, and so can share rows.  Any other caller adds to
-- rows of its own connection, so that it waits for nobody.
CREATE OR REPLACE FUNCTION game_rules_data.add_to_totals(
    figures game_rules_data.figure[], in_turn boolean DEFAULT true, sign integer DEFAULT 1)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO game_rules_data.daily_totals AS t
    SELECT day, measure, sha256(convert_to(jsonb_build_array(mode, key, action, subject, cohort, detail,
            CASE WHEN NOT in_turn THEN pg_backend_pid() END)::text, getdatabaseencoding())),
        mode, key, action, subject, experiment, cohort, detail, sign * sum(plus), sign * sum(minus)
    FROM unnest(figures) GROUP BY day, measure, mode, key, action, subject, experiment, cohort, detail
    ON CONFLICT (measure, day, digest)
    DO UPDATE SET plus = t.plus + excluded.plus, minus = t.minus + excluded.minus;
END
$$;
COMMENT ON FUNCTION game_rules_data.add_to_totals IS 'Adds figures to the daily totals, or takes them out.';

CREATE OR REPLACE FUNCTION game_rules_data.plain_figure(
    day date, measure text, plus numeric DEFAULT 1, minus numeric DEFAULT 0, mode text DEFAULT NULL,
    key text DEFAULT NULL)
RETURNS game_rules_data.figure LANGUAGE sql IMMUTABLE AS $$
    SELECT NULL::text, day, measure, mode, key, NULL::text, NULL::text, NULL::text, NULL::text, NULL::jsonb,
        plus, minus
$$;
COMMENT ON FUNCTION game_rules_data.plain_figure IS 'A figure that comes from no entry.';

CREATE OR REPLACE FUNCTION game_rules_data.take_span(id text, before timestamptz, most bigint)
RETURNS game_rules_data.span LANGUAGE plpgsql AS $$
DECLARE
    taken game_rules_data.span;
    pruned record;
BEGIN
    SELECT c.character_id, c.summarized_seq, c.seq INTO taken
    FROM game_rules_data.characters c WHERE c.character_id = id COLLATE "C";

    FOR pruned IN
        SELECT p.seq, p.until FROM game_rules_data.pruned_journals p
        WHERE p.character_id = id COLLATE "C" AND p.seq > p.summarized_seq
    LOOP
        taken.after_seq := pruned.seq;
        PERFORM game_rules_data.add_to_totals(
            ARRAY[game_rules_data.plain_figure(game_rules_data.utc_day(pruned.until), 'unrecorded')]);
    END LOOP;

    taken.last_seq := least(taken.last_seq, taken.after_seq + most, (
        SELECT page.seq - 1 FROM (
            SELECT j.seq, j.recorded_at FROM game_rules_data.journal j
            WHERE j.character_id = id COLLATE "C" AND j.seq > taken.after_seq ORDER BY j.seq LIMIT most) page
        WHERE page.recorded_at >= before ORDER BY page.seq LIMIT 1));

    UPDATE game_rules_data.characters c
    SET summarized_seq = taken.last_seq, unsummarized_since = coalesce((
        SELECT j.recorded_at FROM game_rules_data.journal j
        WHERE j.character_id = c.character_id AND j.seq > taken.last_seq AND j.seq <= c.seq
        ORDER BY j.seq LIMIT 1), 'infinity')
    WHERE c.character_id = id COLLATE "C";
    RETURN taken;
END
$$;
COMMENT ON FUNCTION game_rules_data.take_span IS
    'Marks a locked character''s next entries before a time as summarized. The caller adds them to the totals.';

CREATE OR REPLACE FUNCTION game_rules_data.add_spans(spans game_rules_data.span[])
RETURNS void LANGUAGE sql AS $$
    SELECT game_rules_data.add_to_totals(ARRAY(SELECT f FROM game_rules_data.figures_of(spans, NULL) f))
$$;
COMMENT ON FUNCTION game_rules_data.add_spans IS 'Adds what take_span() returned to the totals.';

-- Pruning goes through the characters by id, and passes the first.  Otherwise those who have
-- waited longest come first, so that a caller needs no place to resume from.
CREATE OR REPLACE FUNCTION game_rules_data.summarize_batch(before timestamptz, most bigint, first_id text)
RETURNS game_rules.summary_batch LANGUAGE plpgsql AS $$
DECLARE
    most_characters CONSTANT integer := 500;
    batch game_rules.summary_batch := ROW(0::bigint, 0, false);
    due refcursor;
    spans game_rules_data.span[];
    taken game_rules_data.span;
    id text;
BEGIN
    IF first_id IS NULL THEN
        OPEN due FOR SELECT c.character_id FROM game_rules_data.characters c WHERE c.unsummarized_since < before
            ORDER BY c.unsummarized_since, c.character_id LIMIT most_characters FOR NO KEY UPDATE SKIP LOCKED;
    ELSE
        OPEN due FOR SELECT c.character_id FROM game_rules_data.characters c
            WHERE c.unsummarized_since < before AND c.character_id >= first_id COLLATE "C"
            ORDER BY c.character_id LIMIT most_characters FOR NO KEY UPDATE SKIP LOCKED;
    END IF;

    WHILE NOT batch.more LOOP
        FETCH due INTO id;
        EXIT WHEN NOT FOUND;
        taken := game_rules_data.take_span(id, before, most - batch.entries);
        spans := spans || taken;
        batch.entries := batch.entries + taken.last_seq - taken.after_seq;
        batch.characters := batch.characters + 1;
        batch.more := batch.entries >= most OR batch.characters = most_characters;
    END LOOP;
    CLOSE due;
    PERFORM game_rules_data.add_spans(spans) WHERE batch.entries > 0;
    RETURN batch;
END
$$;
COMMENT ON FUNCTION game_rules_data.summarize_batch IS 'Locks characters that are not busy, and summarizes them.';

CREATE OR REPLACE FUNCTION game_rules.summarize_journal(
    before timestamptz DEFAULT NULL, max_entries integer DEFAULT NULL)
RETURNS game_rules.summary_batch
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    max_entries := game_rules_data.batch_size(max_entries, 'max_entries', 2000, @MAX_PRUNED_ENTRIES@);
    PERFORM game_rules_data.require_initialized();
    LOCK TABLE game_rules_data.checkpoints IN SHARE UPDATE EXCLUSIVE MODE;
    RETURN game_rules_data.summarize_batch(
        least(before, game_rules_data.clock() + interval '1 microsecond'), max_entries, NULL);
END
$$;
COMMENT ON FUNCTION game_rules.summarize_journal IS
    'Adds a batch of the entries before a time, by default now, to the daily totals. Commit, and call again '
    'while "more" is true. A batch has 2,000 entries by default. It locks up to 500 characters, and leaves a '
    'busy one for the next.';
CALL game_rules_data.expose('operator', 'summarize_journal');

-- For what summarize_batch() has left.  The rest of the last day goes too, since its entries could
-- no longer tell that the character had been counted as active.
CREATE OR REPLACE FUNCTION game_rules_data.summarize_for_pruning(id text, last_seq bigint)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    before timestamptz := (
        SELECT game_rules_data.utc_midnight(game_rules_data.utc_day(j.recorded_at), 1)
        FROM game_rules_data.journal j
        WHERE j.character_id = id COLLATE "C" AND j.seq <= last_seq ORDER BY j.seq DESC LIMIT 1);
BEGIN
    PERFORM game_rules_data.add_spans(ARRAY[game_rules_data.take_span(id, before, c.seq)])
    FROM game_rules_data.characters c WHERE c.character_id = id COLLATE "C" AND c.unsummarized_since < before;
END
$$;
COMMENT ON FUNCTION game_rules_data.summarize_for_pruning IS 'Summarizes a locked character up to an entry.';

CREATE OR REPLACE FUNCTION game_rules_data.count_arrival(id text) RETURNS void LANGUAGE sql AS $$
    UPDATE game_rules_data.characters SET imported_seq = seq, summarized_seq = seq
    WHERE character_id = id COLLATE "C";

    SELECT game_rules_data.add_to_totals(ARRAY(
        SELECT game_rules_data.plain_figure(
            game_rules_data.utc_day(game_rules_data.clock()), 'moved', amount, 0, mode, resource)
        FROM game_rules_data.stock WHERE character_id = id COLLATE "C"), in_turn => false);
$$;
COMMENT ON FUNCTION game_rules_data.count_arrival IS
    'Adds what an imported character holds to the supply. Its past stays counted where it was played.';

CREATE OR REPLACE FUNCTION game_rules_data.count_departure(id text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    leaving game_rules_data.characters;
    held game_rules_data.figure[];
BEGIN
    SELECT * INTO leaving FROM game_rules_data.characters WHERE character_id = id COLLATE "C";
    PERFORM game_rules_data.add_spans(ARRAY[game_rules_data.take_span(id, 'infinity', leaving.seq)]);
    BEGIN
        held := ARRAY(
            SELECT game_rules_data.plain_figure(
                game_rules_data.utc_day(greatest(game_rules_data.clock(), leaving.last_entry_at)),
                'moved', 0, amount, mode, resource)
            FROM game_rules_data.stock WHERE character_id = id COLLATE "C");
    EXCEPTION WHEN data_corrupted THEN
        RAISE WARNING 'what the character holds cannot be read, and is left out of the supply of past days';
    END;
    PERFORM game_rules_data.add_to_totals(held || ARRAY(
        SELECT game_rules_data.plain_figure(day, 'erased') FROM (
            SELECT DISTINCT game_rules_data.utc_day(j.recorded_at) AS day FROM game_rules_data.journal j
            WHERE j.character_id = id COLLATE "C" AND j.seq > leaving.imported_seq) played));
END
$$;
COMMENT ON FUNCTION game_rules_data.count_departure IS
    'Summarizes a character that is about to be erased, and takes what it holds out of the supply.';

CREATE OR REPLACE FUNCTION game_rules_data.unsummarize(id text, after timestamptz)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    undone game_rules_data.span;
BEGIN
    SELECT c.character_id, greatest(c.imported_seq, least(c.summarized_seq, (
        SELECT min(j.seq) - 1 FROM game_rules_data.journal j
        WHERE j.character_id = c.character_id AND j.recorded_at > after))), c.summarized_seq
    INTO undone FROM game_rules_data.characters c WHERE c.character_id = id COLLATE "C";

    PERFORM game_rules_data.add_to_totals(
        ARRAY(SELECT f FROM game_rules_data.figures_of(ARRAY[undone], NULL) f), in_turn => false, sign => -1);
    RETURN undone.after_seq;
END
$$;
COMMENT ON FUNCTION game_rules_data.unsummarize IS
    'Takes a character''s entries after a time out of the totals, and returns its new summarized_seq.';
