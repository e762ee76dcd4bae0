-- The content of the modes.  A key is unique in its sheet, across modes; within
-- a mode, rows come in order of position.  A row with a zone waits for that zone.

CREATE TABLE game_rules_draft.zones (
    key game_rules_draft.key PRIMARY KEY,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.zones IS
    'Zones. Each opens after the last boss and the last quest of the one before.';

CREATE TABLE game_rules_draft.bosses (
    key game_rules_draft.key PRIMARY KEY,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone game_rules_draft.key NOT NULL,
    hp game_rules_draft.amount NOT NULL,
    reward game_rules_draft.bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.bosses IS
    'Bosses, beaten in order and once a run by a party whose power matches their HP.';

CREATE TABLE game_rules_draft.quests (
    key game_rules_draft.key PRIMARY KEY,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone game_rules_draft.key NOT NULL,
    seconds integer NOT NULL CHECK (seconds >= 1),
    power game_rules_draft.amount NOT NULL DEFAULT 0,
    reward game_rules_draft.bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.quests IS
    'Quests. Each opens after the one before it in its zone, and can be repeated.';

CREATE TABLE game_rules_draft.exploration_areas (
    key game_rules_draft.key PRIMARY KEY,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone game_rules_draft.key NOT NULL,
    seconds integer NOT NULL CHECK (seconds >= 1),
    loot_table game_rules_draft.key NOT NULL,
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.exploration_areas IS
    'Places to explore, each for a time and then a roll of its loot table.';

CREATE TABLE game_rules_draft.adventurers (
    key game_rules_draft.key PRIMARY KEY,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone game_rules_draft.key,
    cost game_rules_draft.bundle NOT NULL,
    cost_growth game_rules_draft.factor NOT NULL CHECK (cost_growth >= 1),
    income game_rules_draft.factor NOT NULL,
    power game_rules_draft.amount NOT NULL,
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.adventurers IS
    'Who can be hired, with income a second and power. Each hire multiplies the cost by cost_growth.';

CREATE TABLE game_rules_draft.upgrades (
    key game_rules_draft.key PRIMARY KEY,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    kind text NOT NULL DEFAULT 'upgrade'
        CHECK (kind IN ('upgrade', 'prestige_upgrade', 'transcendence_upgrade')),
    zone game_rules_draft.key,
    cost game_rules_draft.bundle NOT NULL,
    income_multiplier game_rules_draft.factor NOT NULL DEFAULT 1,
    power_multiplier game_rules_draft.factor NOT NULL DEFAULT 1,
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.upgrades IS
    'Multipliers that are bought once, and kept until a reset clears their kind.';

CREATE TABLE game_rules_draft.equipment_sets (
    key game_rules_draft.key PRIMARY KEY,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    income_multiplier game_rules_draft.factor NOT NULL DEFAULT 1,
    power_multiplier game_rules_draft.factor NOT NULL DEFAULT 1,
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.equipment_sets IS
    'Multipliers for wearing one of every item template that names the set.';

CREATE TABLE game_rules_draft.recipes (
    key game_rules_draft.key PRIMARY KEY,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    cost game_rules_draft.bundle NOT NULL,
    resource game_rules_draft.key,
    item_template game_rules_draft.key,
    rarity game_rules_draft.key,
    quantity game_rules_draft.amount NOT NULL DEFAULT 1,
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.recipes IS 'What can be crafted: a resource or an item.';

CREATE TABLE game_rules_draft.achievements (
    key game_rules_draft.key PRIMARY KEY,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    metric game_rules_draft.key NOT NULL,
    goal game_rules_draft.amount NOT NULL,
    reward game_rules_draft.bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.achievements IS
    'Rewards that are claimed once, when a metric has reached its goal.';

CREATE TABLE game_rules_draft.daily_challenges (LIKE game_rules_draft.achievements INCLUDING ALL);
COMMENT ON TABLE game_rules_draft.daily_challenges IS
    'Goals for one UTC day, of which a few are drawn for each character.';

CREATE TABLE game_rules_draft.power_weights (
    stat game_rules_draft.key PRIMARY KEY,
    weight game_rules_draft.amount NOT NULL
);
COMMENT ON TABLE game_rules_draft.power_weights IS
    'The party power that one point of a stat adds, be it the character''s own or from equipment.';

CREATE TABLE game_rules_draft.resets (
    reset game_rules_draft.reset PRIMARY KEY,
    threshold game_rules_draft.amount NOT NULL,
    currency game_rules_draft.key NOT NULL,
    reward game_rules_draft.amount NOT NULL,
    root integer NOT NULL DEFAULT 2 CHECK (root BETWEEN 1 AND 10)
);
COMMENT ON TABLE game_rules_draft.resets IS
    'Prestige and transcendence. Each pays reward * (gold earned / threshold) ^ (1 / root).';

CREATE TABLE game_rules_draft.reset_parts (
    part text PRIMARY KEY CHECK (part IN (
        'adventurers', 'zones', 'upgrades', 'prestige_upgrades', 'transcendence_upgrades',
        'achievements', 'items', 'experience', 'stats')),
    cleared_by game_rules_draft.reset NOT NULL
);
COMMENT ON TABLE game_rules_draft.reset_parts IS
    'The least reset that clears each part of a mode. Resources have a cleared_by of their own.';
