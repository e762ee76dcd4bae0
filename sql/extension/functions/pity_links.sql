-- Where players' misses go when a publish gives an entry a pity_key, changes it or takes it away.
--
-- A version lists its links, and those of all versions before it, between the keys under which misses
-- are kept, as src/rules/luck.h spells them.  A player's next roll follows those that are new to it, in order.
--
--   STEP copies OLD NEW    OLD is still in use, or has several heirs.  It keeps its misses too.
--   STEP moves OLD NEW     NEW is the only heir of OLD, which no entry uses now.
--
-- The step is the time of the publish in microseconds, so that it also suits a character from another game.

CREATE OR REPLACE FUNCTION game_rules_data.pity_entries(document jsonb)
RETURNS TABLE (loot_table text, place text, outcome text, prize text, key text, in_play boolean)
LANGUAGE sql IMMUTABLE AS $$
    SELECT loot_table, place, outcome, prize,
        coalesce('pity:' || (e ->> 'pity_key'), concat_ws('/', 'misses:' || loot_table, place, outcome, prize)),
        loot_table NOT IN (
            SELECT jsonb_path_query($1, '$.sheets.loot_tables[*] ? (@.retired == true).key') #>> '{}')
    FROM jsonb_path_query($1,
            '$.sheets.loot_entries[*] ? (@.pity_key != null || @.pity_step > 0 || @.guaranteed_after > 0)') e,
        LATERAL (SELECT e ->> 'loot_table', e ->> 'position',
            coalesce(e ->> 'nested_table', e ->> 'resource', e ->> 'item_template', 'nothing'),
            concat_ws('/', e ->> 'max_quantity', e ->> 'rarity')) parts (loot_table, place, outcome, prize)
$$;
COMMENT ON FUNCTION game_rules_data.pity_entries IS 'The loot entries that count misses, and under which key.';

CREATE OR REPLACE FUNCTION game_rules_data.pity_links(document jsonb) RETURNS text[]
LANGUAGE sql STABLE AS $$
    WITH before AS (SELECT * FROM game_rules_data.pity_entries(game_rules_data.last_document())),
    after AS (SELECT * FROM game_rules_data.pity_entries($1)),
    in_use AS (SELECT key FROM after WHERE in_play),
    -- A changed entry has become the changed one of its table that is most like it.
    heirs AS (
        SELECT old_key, new_key FROM (
            SELECT b.key AS old_key, a.key AS new_key,
                row_number() OVER (PARTITION BY loot_table, b.place ORDER BY fit DESC, a.place) AS old_choice,
                row_number() OVER (PARTITION BY loot_table, a.place ORDER BY fit DESC, b.place) AS new_choice
            FROM (TABLE before EXCEPT TABLE after) b JOIN (TABLE after EXCEPT TABLE before) a USING (loot_table),
                LATERAL (SELECT a.outcome = b.outcome, a.outcome = b.outcome AND a.prize = b.prize, a.place = b.place) fit
            WHERE a.outcome = b.outcome OR a.place = b.place) pairs
        WHERE old_choice = 1 AND new_choice = 1),
    links AS (
        SELECT *, old_key IN (TABLE in_use) AS is_kept, count(*) OVER (PARTITION BY old_key) > 1 AS is_split
        FROM (SELECT DISTINCT * FROM heirs WHERE old_key <> new_key) changed),
    earlier (link) AS (
        SELECT unnest(pity_links) FROM game_rules_data.rule_versions WHERE version = game_rules_data.last_version())
    SELECT ARRAY(
        TABLE earlier
        UNION ALL
        SELECT concat_ws(' ', lpad(step::text, 19, '0'),
            CASE WHEN is_kept OR is_split THEN 'copies' ELSE 'moves' END, old_key, new_key)
        FROM links, (
            SELECT greatest(max(split_part(link, ' ', 1)::bigint) + 1, 1,
                (extract(epoch FROM game_rules_data.clock()) * 1000000)::bigint)
            FROM earlier) next (step)
        WHERE old_key ^@ 'pity:' OR new_key ^@ 'pity:' AND NOT is_kept
        ORDER BY 1)
$$;
COMMENT ON FUNCTION game_rules_data.pity_links IS 'The links of a document that follows the last version.';
