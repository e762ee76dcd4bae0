-- The content of the modes.  A key is unique in its sheet, across modes; within a mode, rows come
-- in order of position.  A row with a zone waits for that zone.

-- Zones. Each opens after the last boss and the last quest of the one before.
CREATE TABLE zones (
    key key PRIMARY KEY,
    mode key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    lore text,
    retired boolean NOT NULL DEFAULT false
);

-- Bosses, beaten in order and once a run by a party whose power matches their HP.
CREATE TABLE bosses (
    key key PRIMARY KEY,
    mode key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone key NOT NULL,
    -- The party power that beats it, before the mode's multiplier.
    hp amount NOT NULL,
    reward bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false
);

-- Quests. Each opens after the one before it in its zone, and can be repeated.
CREATE TABLE quests (
    key key PRIMARY KEY,
    mode key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone key NOT NULL,
    -- How long the quest takes.
    seconds integer NOT NULL CHECK (seconds >= 1),
    -- The party power needed to start it.
    power amount NOT NULL DEFAULT 0,
    reward bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false
);

-- Places to explore, each for a time and then a roll of its loot table.
CREATE TABLE exploration_areas (
    key key PRIMARY KEY,
    mode key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone key NOT NULL,
    -- How long one exploration takes.
    seconds integer NOT NULL CHECK (seconds >= 1),
    -- The table that is rolled at the end.
    loot_table key NOT NULL,
    lore text,
    retired boolean NOT NULL DEFAULT false
);

-- Who can be hired, with income a second and power. Each hire multiplies the cost by cost_growth.
CREATE TABLE adventurers (
    key key PRIMARY KEY,
    mode key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone key,
    -- The cost of the first hire, before the mode's multiplier.
    cost bundle NOT NULL,
    -- Multiplies the cost after each hire.
    cost_growth factor NOT NULL CHECK (cost_growth >= 1),
    -- What each one earns in a second.
    income factor NOT NULL,
    -- What each one adds to the party's power.
    power amount NOT NULL,
    lore text,
    retired boolean NOT NULL DEFAULT false
);

-- Multipliers that are bought once, and kept until a reset clears their kind.
CREATE TABLE upgrades (
    key key PRIMARY KEY,
    mode key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    -- Which part of reset_parts it belongs to, and so which reset clears it.
    kind text NOT NULL DEFAULT 'upgrade'
        CHECK (kind IN ('upgrade', 'prestige_upgrade', 'transcendence_upgrade')),
    zone key,
    -- What it costs, once.
    cost bundle NOT NULL,
    income_multiplier factor NOT NULL DEFAULT 1,
    power_multiplier factor NOT NULL DEFAULT 1,
    lore text,
    retired boolean NOT NULL DEFAULT false
);

-- Multipliers for wearing one of every item template that names the set.
CREATE TABLE equipment_sets (
    key key PRIMARY KEY,
    mode key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    income_multiplier factor NOT NULL DEFAULT 1,
    power_multiplier factor NOT NULL DEFAULT 1,
    lore text,
    retired boolean NOT NULL DEFAULT false
);

-- What can be crafted: a resource or an item.
CREATE TABLE recipes (
    key key PRIMARY KEY,
    mode key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    -- The cost of crafting it once.
    cost bundle NOT NULL,
    resource key,
    item_template key,
    rarity key,
    -- How many are made each time.
    quantity amount NOT NULL DEFAULT 1,
    lore text,
    retired boolean NOT NULL DEFAULT false,
    -- Whether it is meant to end with more than it began with, alone or in a loop.
    may_gain boolean NOT NULL DEFAULT false
);

-- Rewards that are claimed once, when a metric has reached its goal.
CREATE TABLE achievements (
    key key PRIMARY KEY,
    mode key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    metric key NOT NULL,
    goal amount NOT NULL,
    reward bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false
);

-- Goals for one of the game's days, of which a few are drawn for each character.
CREATE TABLE daily_challenges (
    key key PRIMARY KEY,
    mode key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    metric key NOT NULL,
    goal amount NOT NULL,
    reward bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false
);

-- The party power that one point of a stat adds, be it the character's own or from equipment.
CREATE TABLE power_weights (
    -- A stat, a property, damage, armor or evasion.
    stat key PRIMARY KEY,
    -- The power of one point.
    weight amount NOT NULL
);

-- Prestige and transcendence. Each pays reward * (gold earned / threshold) ^ (1 / root).
CREATE TABLE resets (
    -- Prestige or transcendence. Without its row, a reset does not exist.
    reset reset PRIMARY KEY,
    -- The gold to earn before it, which the mode multiplies.
    threshold amount NOT NULL,
    -- The resource that it pays.
    currency key NOT NULL,
    -- What it pays at the threshold.
    reward amount NOT NULL,
    -- How slowly the payment grows: 2 is the square root.
    root integer NOT NULL DEFAULT 2 CHECK (root BETWEEN 1 AND 10)
);

-- The least reset that clears each part of a mode. Resources have a cleared_by of their own.
CREATE TABLE reset_parts (
    -- The part of a mode. One without a row is never cleared.
    part text PRIMARY KEY CHECK (part IN (
        'adventurers', 'zones', 'upgrades', 'prestige_upgrades', 'transcendence_upgrades',
        'achievements', 'items', 'experience', 'stats')),
    -- The least reset that clears it.
    cleared_by reset NOT NULL
);
