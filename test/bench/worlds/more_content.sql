-- Ten of every mode, each with content of its own.
CREATE TEMPORARY TABLE own_keys AS
SELECT c.key FROM game_rules_draft.modes m, game_rules.content(m.key) c
UNION SELECT key FROM game_rules_draft.modes
UNION SELECT key FROM game_rules_draft.loot_tables
UNION SELECT key FROM game_rules_draft.shop_offers WHERE zone IS NOT NULL;
CREATE INDEX ON own_keys (key);
ANALYZE own_keys;

CREATE FUNCTION pg_temp.renamed(old text, copy integer) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    RETURN coalesce((SELECT key || '_' || copy FROM own_keys WHERE key = old), old);
END
$$;

CREATE FUNCTION pg_temp.copied(original jsonb, copy integer) RETURNS jsonb
RETURN (
    SELECT jsonb_object_agg(key, CASE
        WHEN key = 'position' THEN to_jsonb(value::integer + 1000 * copy)
        WHEN key IN ('key', 'mode', 'unlocked_by', 'zone', 'loot_table', 'equipment_set',
            'item_template', 'resource') THEN to_jsonb(pg_temp.renamed(value #>> '{}', copy))
        WHEN key IN ('cost', 'reward') THEN (
            SELECT coalesce(jsonb_object_agg(pg_temp.renamed(b.key, copy), b.value), '{}')
            FROM jsonb_each(cell.value) b)
        ELSE value END)
    FROM jsonb_each(original) cell);

-- What the modes share keeps its key, and so is not inserted again.
SELECT format($$
    INSERT INTO game_rules_draft.%1$I
    SELECT new.* FROM game_rules_draft.%1$I original, generate_series(1, 9) copy,
        jsonb_populate_record(original, pg_temp.copied(to_jsonb(original), copy)) new
    ON CONFLICT DO NOTHING$$, sheet)
FROM unnest('{modes, resources, item_templates, loot_tables, loot_entries, shop_offers, zones,
    bosses, quests, exploration_areas, adventurers, upgrades, equipment_sets, recipes,
    achievements, daily_challenges}'::text[]) sheet \gexec
SELECT game_rules.publish_rules('ten times the content');
