-- Explaining a run of failed enhancements to the player who had it.

CREATE OR REPLACE FUNCTION game_rules_data.describe_chance(chance numeric) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE
        WHEN chance < 1e-9 THEN 'under 1 in 10^9'
        WHEN chance < 0.001 THEN '1 in ' || round(1 / chance)
        ELSE round(chance * 100, 1) || '%' END
    WHERE chance IS NOT NULL
$$;
COMMENT ON FUNCTION game_rules_data.describe_chance IS 'A chance in a form to tell a player.';

CREATE OR REPLACE FUNCTION game_rules.explain_streak(
    character_id text, item_id text, level integer DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.streak_attempt
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id text COLLATE "C" := character_id;
    item text COLLATE "C" := item_id;
    in_mode text COLLATE "C" := game_rules_data.resolve_mode(character_id, item_id, mode);
    run numeric := 1;
    line game_rules.streak_attempt;
BEGIN
    PERFORM game_rules_data.require(item_id, 'item_id');
    PERFORM game_rules_data.warn_of_pruned_entries(id);

    -- An item that is gone can still be asked about.
    IF NOT EXISTS (
        SELECT FROM game_rules_data.items i WHERE (i.character_id, i.mode, i.item_id) = (id, in_mode, item)
        UNION ALL
        SELECT FROM game_rules_data.entries j WHERE (j.character_id, j.mode, j.item_id) = (id, in_mode, item))
    THEN
        PERFORM game_rules_data.refuse('no_such_item',
            'character "%s{character_id}" has had no item "%s{item_id}" in mode "%s{mode}"',
            'game_rules.inventory() lists a character''s items.', id, item, in_mode);
    END IF;

    -- A run is the attempts of one item at one level, by any method, up to a success.  The
    -- subject tells apart items that have had the same id.
    FOR line IN
        WITH attempts AS (
            SELECT j.seq, r.*, count(*) FILTER (WHERE r.success) OVER earlier AS successes
            FROM game_rules_data.entries j, game_rules_data.entry_rolls(j.body) r
            WHERE (j.character_id, j.mode, j.item_id) = (id, in_mode, item)
                AND r.subject_kind = 'item' AND split_part(r.purpose, '/', 1) = 'enhance'
                AND r.level = coalesce(explain_streak.level, r.level)
            WINDOW earlier AS (PARTITION BY r.subject, r.level ORDER BY r.attempt
                ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
        ), refunds AS MATERIALIZED (
            SELECT j.reverses, j.seq FROM game_rules_data.journal j
            WHERE j.character_id = id AND j.reverses IS NOT NULL
        )
        SELECT (row_number() OVER (ORDER BY a.attempt))::integer, a.seq, a.level::integer, a.chance,
            trunc(a.draw::numeric / a.range, 9), a.success, NULL::numeric, NULL::text, f.seq
        FROM attempts a LEFT JOIN refunds f ON f.reverses = a.seq
        WHERE (a.subject, a.level, a.successes) = (
            SELECT b.subject, b.level, b.successes FROM attempts b
            ORDER BY b.success, b.seq DESC, b.attempt DESC LIMIT 1)
        ORDER BY a.attempt
    LOOP
        run := CASE WHEN NOT line.success THEN round(run * (1 - line.chance), 30) END;
        line.run_chance := round(run, 9);
        line.odds := game_rules_data.describe_chance(run);
        RETURN NEXT line;
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules.explain_streak IS
    'An item''s latest run of failed enhancements, at any level or the given one, with the '
    'success that ended it and how likely it was.';

CALL game_rules_data.expose('support', 'explain_streak');
