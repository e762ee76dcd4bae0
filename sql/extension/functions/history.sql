CREATE OR REPLACE FUNCTION game_rules.journal_entries(
    character_id text, before_seq bigint DEFAULT NULL, max_rows integer DEFAULT 50,
    item_id text DEFAULT NULL, action text DEFAULT NULL,
    since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL)
RETURNS SETOF game_rules.journal
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
BEGIN
    PERFORM game_rules_data.require_character(character_id);
    PERFORM game_rules_data.require(max_rows, 'max_rows');
    IF max_rows < 1 THEN
        RAISE EXCEPTION 'max_rows must be at least 1, not %', max_rows
            USING ERRCODE = 'RG002', HINT = 'Pass a whole number of 1 or more.';
    END IF;

    RETURN QUERY
    SELECT * FROM game_rules.journal j
    WHERE j.character_id = character_id
        AND j.seq < coalesce(before_seq, 9223372036854775807)
        AND (action IS NULL OR j.action = action)
        AND (since IS NULL OR j.recorded_at >= since)
        AND (until IS NULL OR j.recorded_at < until)
        AND (item_id IS NULL OR j.item_id = item_id
            OR j.items @> jsonb_build_array(jsonb_build_object('item_id', item_id)))
    ORDER BY j.seq DESC
    LIMIT max_rows;
END
$$;
COMMENT ON FUNCTION game_rules.journal_entries IS
    'A page of a character''s journal in all modes, newest first, for programs. For the next '
    'page, pass the last seq as before_seq.';

CREATE OR REPLACE FUNCTION game_rules_data.describe_entry(entry game_rules.journal) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT string_agg(piece[1], E'\n' ORDER BY part, n, p)
    FROM (
        SELECT 1, 1, format('%s, rules v%s', entry.mode, entry.rules_version)
        UNION ALL
        SELECT 2, 1, 'with ' || entry.counterparty
        UNION ALL
        SELECT 3, 1, 'reverses seq ' || entry.reverses
        UNION ALL
        SELECT 4, n, format('%s%s %s', CASE WHEN value::bigint > 0 THEN '+' END, value, key)
        FROM jsonb_each_text(entry.moved) WITH ORDINALITY AS m (key, value, n)
        UNION ALL
        SELECT 5, n, format('%s %s -> %s', c ->> 'key', c -> 'before', c -> 'after')
        FROM jsonb_array_elements(entry.changes) WITH ORDINALITY AS e (c, n)
        UNION ALL
        SELECT 6, n, (i ->> 'item_id') || ' ' || CASE
            WHEN i -> 'before' = 'null' THEN 'arrived'
            WHEN i -> 'after' = 'null' THEN 'left'
            WHEN i -> 'after' ? 'enhancement_level' THEN
                format('+%s -> +%s', i #> '{before, enhancement_level}',
                    i #> '{after, enhancement_level}')
            WHEN i -> 'after' ? 'bonus_properties' THEN 'has new properties'
            WHEN i -> 'after' ? 'equipped_slot' THEN
                coalesce('in ' || (i #>> '{after, equipped_slot}'), 'unequipped')
            WHEN i #> '{after, locked}' = 'true' THEN 'locked'
            WHEN i #> '{after, locked}' = 'false' THEN 'unlocked'
            ELSE 'stays as it was' END
        FROM jsonb_array_elements(entry.items) WITH ORDINALITY AS e (i, n)
        UNION ALL
        SELECT 7, min(n), format('%s%s at %s%%%s',
            CASE WHEN (r -> 'success')::boolean THEN 'won' ELSE 'lost' END, ' +' || (r ->> 'level'),
            trim_scale((r -> 'chance')::numeric * 100), ' x' || nullif(count(*), 1))
        FROM jsonb_array_elements(entry.rolls) WITH ORDINALITY AS e (r, n)
        WHERE r ? 'success' GROUP BY r -> 'success', r ->> 'level', r -> 'chance'
        UNION ALL
        SELECT 8, 1, 'by ' || entry.operator
        UNION ALL
        SELECT 9, 1, '"' || entry.reason || '"'
    ) lines (part, n, line),
    regexp_matches(regexp_replace(line, '[[:cntrl:]]', ' ', 'g'), '(\S.{0,22}(?= |$)|\S{23})', 'g')
        WITH ORDINALITY AS wrapped (piece, p)
$$;
COMMENT ON FUNCTION game_rules_data.describe_entry IS 'A journal entry in words, in short lines.';

CREATE OR REPLACE FUNCTION game_rules.history(
    character_id text, before_seq bigint DEFAULT NULL, max_rows integer DEFAULT 50,
    item_id text DEFAULT NULL, action text DEFAULT NULL,
    since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL)
RETURNS SETOF game_rules.history_entry
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT e.seq, date_trunc('second', e.recorded_at), e.action, game_rules_data.describe_entry(e)
    FROM game_rules.journal_entries($1, $2, $3, $4, $5, $6, $7) e
$$;
COMMENT ON FUNCTION game_rules.history IS 'The same page as journal_entries(), in words, for people.';

CALL game_rules_data.expose('support', 'journal_entries', 'history');
