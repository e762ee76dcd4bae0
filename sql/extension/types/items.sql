CREATE TYPE game_rules.action_result AS (seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.action_result IS
    'The journal entry of an action, and whether an earlier call with its request id wrote it.';

CREATE TYPE game_rules.balances_result AS (balances jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.balances_result IS 'The new balance of each resource that moved.';

CREATE TYPE game_rules.item_result AS (item_id text, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.item_result IS 'The id that an item has with its new owner.';

CREATE TYPE game_rules.equip_result AS (
    slot text, replaced_item_id text, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.equip_result IS 'Where an item went, and what it took the place of.';

CREATE TYPE game_rules.inventory_item AS (
    item_id text, template text, display_name text, rarity text, enhancement_level integer,
    bonus_properties jsonb, signature_effect text, damage bigint, armor bigint, evasion bigint,
    equipped_slot text, slot text, locked boolean, seq bigint);
COMMENT ON TYPE game_rules.inventory_item IS
    'An item with its stats as enhanced, the kind of slot it fits, and the seq of its last change.';

CREATE TYPE game_rules.stat_total AS (stat text, value bigint);
COMMENT ON TYPE game_rules.stat_total IS 'One stat, summed.';

CREATE TYPE game_rules.enhance_result AS (
    success boolean, new_enhancement_level integer, chance numeric, cost jsonb, outcome text,
    seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.enhance_result IS
    'An attempt. The outcome is enhanced, kept, downgraded or destroyed (with no new level).';

CREATE TYPE game_rules.enhance_until_result AS (
    success boolean, new_enhancement_level integer, attempts integer, cost jsonb, stopped_by text,
    seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.enhance_until_result IS
    'A run of attempts, stopped by target, resources, budget, max_attempts, no_protection or destroyed.';

CREATE TYPE game_rules.reforge_result AS (
    new_bonus_properties jsonb, cost jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.reforge_result IS 'What a reforge rolled and cost.';

CREATE TYPE game_rules.enhance_terms AS (
    cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text, chance numeric, on_failure text, enhancement_level integer, item_seq bigint);
COMMENT ON TYPE game_rules.enhance_terms IS
    'The terms of the next attempt. It goes ahead if eligible and nothing is missing.';

CREATE TYPE game_rules.reforge_terms AS (
    cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text, item_seq bigint);
COMMENT ON TYPE game_rules.reforge_terms IS
    'The terms of a reforge. It goes ahead if eligible and nothing is missing.';
