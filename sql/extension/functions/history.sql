CREATE OR REPLACE FUNCTION game_rules.journal_entries(
    character_id text, before_seq bigint DEFAULT NULL, max_rows integer DEFAULT 50,
    item_id text DEFAULT NULL, action text DEFAULT NULL,
    since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL)
RETURNS SETOF game_rules.journal
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
BEGIN
    PERFORM game_rules_data.require_character(character_id);
    max_rows := game_rules_data.batch_size(max_rows, 'max_rows', 50, 2147483647);
    PERFORM game_rules_data.check_action_filter(action);

    RETURN QUERY
    SELECT * FROM game_rules.journal j
    WHERE j.character_id = character_id COLLATE "C"
        AND j.seq < coalesce(before_seq, 9223372036854775807)
        AND (action IS NULL OR j.action = action COLLATE "C")
        AND (since IS NULL OR j.recorded_at >= since)
        AND (until IS NULL OR j.recorded_at < until)
        AND (item_id IS NULL OR j.item_id = item_id COLLATE "C"
            OR j.items @> jsonb_build_array(jsonb_build_object('item_id', item_id)))
    ORDER BY j.seq DESC
    LIMIT max_rows;
END
$$;
COMMENT ON FUNCTION game_rules.journal_entries IS
    'A page of a character''s journal in all modes, newest first, for programs. For the next '
    'page, pass the last seq as before_seq.';

-- A switch also notes that the mode it leaves stays open, which is no news.
CREATE OR REPLACE FUNCTION game_rules_data.describe_change(change jsonb, action text)
RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
    part text[] := string_to_array(change ->> 'key', ':');
BEGIN
    RETURN CASE CASE WHEN cardinality(part) > 1 THEN part[1] END
        WHEN 'adopted' THEN 'adopted into ' || part[2] || coalesce(', part ' || nullif(part[3], '1'), '')
        WHEN 'unlocked' THEN CASE WHEN action <> 'switch_mode' THEN 'unlocked mode ' || part[2] END
        WHEN 'switches' THEN 'switched to ' || part[2]
        WHEN 'apotheoses' THEN format('apotheosis %s in %s', change -> 'after', part[2])
        ELSE format('%s %s -> %s', change ->> 'key', change -> 'before', change -> 'after') END;
END
$$;
COMMENT ON FUNCTION game_rules_data.describe_change IS 'One of an entry''s changes in words, or NULL.';

CREATE OR REPLACE FUNCTION game_rules_data.describe_bonuses(bonuses jsonb) RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce(string_agg(format('%s %s', b ->> 'property', b ->> 'value'), ', ' ORDER BY n),
        'no properties')
    FROM jsonb_array_elements(bonuses) WITH ORDINALITY AS e (b, n);
END
$$;
COMMENT ON FUNCTION game_rules_data.describe_bonuses IS 'An item''s bonus properties in words.';

CREATE OR REPLACE FUNCTION game_rules_data.describe_item_change(change jsonb) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    after jsonb := change -> 'after';
BEGIN
    RETURN (change ->> 'item_id') || ' ' || CASE
        WHEN change -> 'before' = 'null' THEN
            concat_ws(' ', 'arrived:', '+' || (after ->> 'enhancement_level'), after ->> 'template')
        WHEN after = 'null' THEN 'left'
        WHEN after ? 'enhancement_level' THEN
            format('+%s -> +%s', change #> '{before, enhancement_level}', after -> 'enhancement_level')
        WHEN after ? 'bonus_properties' THEN
            'now has ' || game_rules_data.describe_bonuses(after -> 'bonus_properties')
        WHEN after ? 'equipped_slot' THEN coalesce('in ' || (after ->> 'equipped_slot'), 'unequipped')
        WHEN after -> 'locked' = 'true' THEN 'locked'
        WHEN after -> 'locked' = 'false' THEN 'unlocked'
        ELSE 'stays as it was' END;
END
$$;
COMMENT ON FUNCTION game_rules_data.describe_item_change IS 'What an entry did to one item, in words.';

CREATE OR REPLACE FUNCTION game_rules_data.describe_chances(rolls jsonb) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(
        SELECT format('%s%s at %s%%%s',
            CASE WHEN (r -> 'success')::boolean THEN 'won' ELSE 'lost' END,
            coalesce(' +' || (r ->> 'level'), ' ' || nullif(r ->> 'purpose', 'finish')),
            trim_scale((r -> 'chance')::numeric * 100), ' x' || nullif(count(*), 1))
        FROM jsonb_array_elements(rolls) WITH ORDINALITY AS e (r, n)
        WHERE r ? 'success' GROUP BY r -> 'success', r ->> 'level', r ->> 'purpose', r -> 'chance'
        ORDER BY min(n));
END
$$;
COMMENT ON FUNCTION game_rules_data.describe_chances IS 'The chances that an entry won and lost, in words.';

CREATE OR REPLACE FUNCTION game_rules_data.wrap(line text, width integer) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    line := regexp_replace(line, '[[:cntrl:]]', ' ', 'g');

    -- From U+1100 on, a character may take two columns.
    IF line ~ '[^\x01-\u10FF]' THEN
        width := width / 2;
    END IF;
    IF length(line) <= width THEN
        RETURN line;
    END IF;
    RETURN array_to_string(ARRAY(
        SELECT piece[1]
        FROM regexp_matches(line, format('(\S.{0,%s}(?= |$)|\S{%s})', width - 1, width), 'g') piece), E'\n');
END
$$;
COMMENT ON FUNCTION game_rules_data.wrap IS 'Text in lines of a width, without control characters.';

CREATE OR REPLACE FUNCTION game_rules_data.describe_entry(entry game_rules.journal, width integer)
RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
    lines text[] := ARRAY[
        format('%s, rules v%s', entry.mode, entry.rules_version),
        CASE WHEN entry.counterparty_seq IS NULL THEN NULL
            WHEN NOT game_rules_data.is_trade(entry.action) THEN 'in a party'
            ELSE 'with ' || coalesce(entry.counterparty, 'an erased character') END,
        'reverses seq ' || entry.reverses];
BEGIN
    IF entry.moved <> '{}' THEN
        lines := lines || ARRAY(
            SELECT format('%s%s %s', CASE WHEN value::bigint > 0 THEN '+' END, value, key)
            FROM jsonb_each_text(entry.moved));
    END IF;
    FOR n IN 0 .. jsonb_array_length(entry.changes) - 1 LOOP
        lines := lines || game_rules_data.describe_change(entry.changes -> n, entry.action);
    END LOOP;
    FOR n IN 0 .. jsonb_array_length(entry.items) - 1 LOOP
        lines := lines || game_rules_data.describe_item_change(entry.items -> n);
    END LOOP;
    IF entry.rolls @? '$[*].success' THEN
        lines := lines || game_rules_data.describe_chances(entry.rolls);
    END IF;
    lines := lines || ARRAY['by ' || entry.operator, '"' || entry.reason || '"'];

    FOR n IN 1 .. cardinality(lines) LOOP
        lines[n] := game_rules_data.wrap(lines[n], width);
    END LOOP;
    RETURN array_to_string(lines, E'\n');
END
$$;
COMMENT ON FUNCTION game_rules_data.describe_entry IS 'A journal entry in words, in lines of a width.';

CREATE OR REPLACE FUNCTION game_rules.history(
    character_id text, before_seq bigint DEFAULT NULL, max_rows integer DEFAULT 50,
    item_id text DEFAULT NULL, action text DEFAULT NULL,
    since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL)
RETURNS SETOF game_rules.history_entry
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    -- The details get what the other columns and psql's eleven of frame leave of 80.
    SELECT e.seq, moment, e.action, game_rules_data.describe_entry(e, greatest(10, 80 - 11
        - greatest(max(length(e.seq::text)) OVER (), length('seq'))
        - max(length(moment::text)) OVER ()
        - greatest(max(length(e.action)) OVER (), length('action'))))
    FROM game_rules.journal_entries($1, $2, $3, $4, $5, $6, $7) e,
        date_trunc('second', e.recorded_at) moment
    ORDER BY e.seq DESC
$$;
COMMENT ON FUNCTION game_rules.history IS 'The same page as journal_entries(), in words, for people.';

CALL game_rules_data.expose('support', 'journal_entries', 'history');
