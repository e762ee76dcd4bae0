-- An action on a drop list of 99 entries with pity, and a table of 100,000 that two others use.
INSERT INTO game_rules_draft.loot_tables (key, name, kind)
VALUES ('pities', 'Pities', 'each'), ('hoard', 'Hoard', 'weighted'),
    ('once', 'Once', 'weighted'), ('often', 'Often', 'weighted');
INSERT INTO game_rules_draft.loot_entries (loot_table, position, resource, chance, guaranteed_after)
SELECT 'pities', n, 'uncommon_shard', CASE n % 2 WHEN 0 THEN 0.5 ELSE 0.0001 END, 5000
FROM generate_series(1, 99) n;
INSERT INTO game_rules_draft.custom_actions (key, loot_table, max_uses) VALUES ('pull', 'pities', 1e9);

INSERT INTO game_rules_draft.loot_entries (loot_table, position, resource, weight)
SELECT 'hoard', n, 'uncommon_shard', n FROM generate_series(1, 100000) n;
INSERT INTO game_rules_draft.loot_entries
    (loot_table, position, nested_table, weight, min_quantity, max_quantity)
VALUES ('once', 1, 'hoard', 1, 1, 1), ('often', 1, 'hoard', 1, 999, 999);
SELECT game_rules.publish_rules('Large loot');
