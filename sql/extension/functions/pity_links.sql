-- Where players' misses go when a publish gives an entry a pity_key, changes it or takes it away.
--
-- A version lists links between the keys under which misses are kept, as src/rules/luck.h spells
-- them.  A player follows a key's links at the next roll of any entry that has that key.
--
--   NEW replaces OLD    No entry uses OLD now.  The first of its heirs to be rolled takes its misses.
--   NEW copies OLD      Other entries still use OLD, which keeps its misses too.
--   OLD copied_by NEW   The same link, for those entries to find.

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
    -- Earlier links stay, for players who have not rolled since.
    links (old_key, new_key, was_copy) AS (
        SELECT old_key, new_key, false FROM heirs WHERE old_key ^@ 'pity:' OR new_key ^@ 'pity:'
        UNION
        SELECT words[3], coalesce(h.new_key, words[1]), words[2] = 'copies'
        FROM game_rules_data.rule_versions v, unnest(v.pity_links) link, string_to_array(link, ' ') words
        LEFT JOIN heirs h ON words[2] = 'replaces' AND h.old_key = words[1] AND h.old_key NOT IN (TABLE in_use)
        WHERE v.version = game_rules_data.last_version() AND words[2] <> 'copied_by')
    SELECT ARRAY(
        SELECT new_key || ' replaces ' || old_key FROM links
        WHERE old_key <> new_key AND old_key NOT IN (TABLE in_use) AND NOT was_copy
        UNION
        SELECT unnest(ARRAY[new_key || ' copies ' || old_key, old_key || ' copied_by ' || new_key]) FROM links
        WHERE old_key <> new_key AND old_key ^@ 'pity:' AND old_key IN (TABLE in_use) AND new_key IN (TABLE in_use)
        ORDER BY 1)
$$;
COMMENT ON FUNCTION game_rules_data.pity_links IS 'The links of a document that follows the last version.';
