-- Explaining a run of bad pulls to the player who had it.

-- Every try for what a table itself gives, or for an entry that shares its misses, in order.
-- Each job action has misses and boxes of its own, so these are the tries of whatever used it last.
CREATE OR REPLACE FUNCTION game_rules_data.loot_tries(
    id text, in_mode text, of_table text, of_outcome text)
RETURNS TABLE (
    seq bigint, place bigint, loot_table text, chance numeric, draw numeric, picked text,
    success boolean)
LANGUAGE sql STABLE AS $$
    WITH all_rolls AS MATERIALIZED (
        SELECT j.seq, r.ordinality AS place, j.rules_version, r.subject_key AS loot_table,
            r.range, r.draw, r.chance, r.success, r.picked, r.weights, r.purpose
        FROM game_rules_data.journal j, game_rules_data.weighed_rolls(j.body) WITH ORDINALITY r
        WHERE j.character_id = id COLLATE "C" AND j.mode = in_mode COLLATE "C"
            AND r.subject_kind = 'loot' AND r.picked IS NOT NULL
    ), rolls AS MATERIALIZED (
        SELECT * FROM all_rolls WHERE purpose = coalesce((
            SELECT purpose FROM all_rolls WHERE loot_table = of_table ORDER BY seq DESC, place DESC LIMIT 1), 'drop')
    ), entries AS MATERIALIZED (
        SELECT * FROM game_rules_data.loot_of_versions(
            ARRAY(SELECT DISTINCT rules_version FROM rolls))
    ), keys AS (
        SELECT unnest(pity_keys) FROM entries WHERE (loot_table, outcome) = (of_table, of_outcome)
        UNION SELECT pity_key FROM game_rules_data.loot_entries_in(NULL)
        WHERE (loot_table, outcome) = (of_table, of_outcome)
    ), picks AS (
        SELECT r.*, e.in_box, e.weight, e.total_weight, e.chance AS full_chance,
            count(*) FILTER (WHERE r.range = e.total_weight) OVER (ORDER BY r.seq, r.place) AS box
        FROM rolls r JOIN entries e USING (rules_version, loot_table)
        WHERE r.success IS NULL AND r.weights IS NULL AND (loot_table, e.outcome) = (of_table, of_outcome)
    )
    SELECT seq, place, loot_table, chance, trunc(draw::numeric / range, 9), NULL, success
    FROM rolls
    WHERE success IS NOT NULL AND ((loot_table, picked) = (of_table, of_outcome)
        OR (rules_version, loot_table, picked) IN (
            SELECT rules_version, loot_table, outcome FROM entries
            WHERE pity_keys && ARRAY(TABLE keys)))
    UNION ALL
    SELECT r.seq, r.place, r.loot_table, trim_scale(modified), NULL, r.picked, r.picked = of_outcome
    FROM rolls r LEFT JOIN entries e
            ON (e.rules_version, e.loot_table, e.outcome) = (r.rules_version, r.loot_table, of_outcome),
        game_rules_data.modified_chance(of_outcome, e.weight, r.weights, r.range) modified
    WHERE r.weights IS NOT NULL AND r.loot_table = of_table AND modified > 0
    UNION ALL
    -- What was left in a box is known if the picks since it was full account for all that is gone.
    SELECT seq, place, loot_table,
        trim_scale(CASE
            WHEN NOT in_box THEN full_chance
            WHEN count(*) OVER earlier = total_weight - range THEN round(greatest(
                weight - count(*) FILTER (WHERE picked = of_outcome) OVER earlier, 0) / range, 12)
            END),
        NULL, picked, picked = of_outcome
    FROM picks
    WINDOW earlier AS (PARTITION BY box ORDER BY seq, place
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
$$;
COMMENT ON FUNCTION game_rules_data.loot_tries IS
    'A character''s tries for an outcome of a loot table, each with its chance.';

CREATE OR REPLACE FUNCTION game_rules.explain_loot_streak(
    character_id text, loot_table text, outcome text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.loot_attempt
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    id text COLLATE "C" := character_id;
    of_table text COLLATE "C" := loot_table;
    of_outcome text COLLATE "C" := outcome;
    in_mode text := game_rules_data.resolve_mode(character_id, NULL, mode);
    run numeric := 1;
    line game_rules.loot_attempt;
BEGIN
    PERFORM game_rules_data.require(loot_table, 'loot_table');
    PERFORM game_rules_data.require(outcome, 'outcome');

    FOR line IN
        WITH tries AS MATERIALIZED (
            SELECT t.*, count(*) FILTER (WHERE t.success) OVER (ORDER BY t.seq, t.place
                ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS successes
            FROM game_rules_data.loot_tries(id, in_mode, of_table, of_outcome) t
        ), refunds AS MATERIALIZED (
            SELECT j.reverses, min(j.seq) AS seq FROM game_rules_data.journal j
            WHERE j.character_id = id AND j.reverses IS NOT NULL GROUP BY 1
        )
        SELECT (row_number() OVER (ORDER BY t.seq, t.place))::integer, t.seq, t.loot_table,
            t.chance, t.draw, t.picked, t.success, NULL::numeric, NULL::text, f.seq
        FROM tries t LEFT JOIN refunds f ON f.reverses = t.seq
        WHERE t.successes = (
            SELECT u.successes FROM tries u ORDER BY u.success, u.seq DESC, u.place DESC LIMIT 1)
        ORDER BY t.seq, t.place
    LOOP
        run := CASE WHEN NOT line.success THEN round(run * (1 - line.chance), 30) END;
        line.run_chance := round(run, 9);
        line.odds := game_rules_data.describe_chance(run);
        RETURN NEXT line;
    END LOOP;

    IF NOT FOUND AND NOT EXISTS (
        SELECT FROM game_rules_data.loot_entries_in(NULL) e
        WHERE (e.loot_table, e.outcome) = (of_table, of_outcome))
    THEN
        PERFORM game_rules_data.refuse('no_such_outcome',
            'there is no loot table "%s{loot_table}" with an entry for "%s{outcome}"',
            'For a prize of a nested table, name that table. '
            'game_rules.loot_odds() lists each entry with its table.',
            left(of_table, @MAX_ID_BYTES@), left(of_outcome, @MAX_ID_BYTES@));
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules.explain_loot_streak IS
    'A character''s latest run of misses at an entry of a loot table, with the hit that ended it '
    'and how likely it was. Name the table that has the entry itself. The run includes entries '
    'that share its pity_key, and goes back no further than the journal. If a job used the table '
    'last, it is the run of that job''s action. In a box, the chance is NULL if a refund, a '
    'publish or pruning hides what was left.';

CALL game_rules_data.expose('support', 'explain_loot_streak');
