\echo Use "CREATE EXTENSION game_rules" to load this file. \quit

CREATE SCHEMA game_rules;
COMMENT ON SCHEMA game_rules IS 'The functions, views and result types that a game calls.';

CREATE SCHEMA game_rules_draft;
COMMENT ON SCHEMA game_rules_draft IS
    'The editable rules, one table per spreadsheet. Players meet them after publish_rules().';

CREATE SCHEMA game_rules_data;
COMMENT ON SCHEMA game_rules_data IS 'Internal. Only the extension reads or writes here.';
CREATE DOMAIN game_rules_draft.key AS text COLLATE "C" CHECK (octet_length(convert_to(VALUE, 'UTF8')) <= 100 AND (VALUE ~ '^[A-Za-z0-9_.:-]+$' OR VALUE ~ '^([A-Za-z0-9_.:-]|[^ -~])+$' AND encode(convert_to(VALUE, 'UTF8'), 'hex') !~ '^(..)*([01].|7f|c2|c3[9b]7|e280|e281[89a]|e3808[012]|efbbbf|efbc8)'));
COMMENT ON DOMAIN game_rules_draft.key IS 'A name for programs: letters, digits and the marks _ - . : in at most 100 bytes of UTF-8.';
CREATE DOMAIN game_rules_draft.chance AS numeric CHECK (VALUE BETWEEN 0 AND 1 AND min_scale(VALUE) <= 9);
COMMENT ON DOMAIN game_rules_draft.chance IS 'From 0 to 1, with at most 9 decimal places.';
CREATE DOMAIN game_rules_draft.ratio AS numeric CHECK (VALUE BETWEEN 0 AND 100 AND min_scale(VALUE) <= 9);
COMMENT ON DOMAIN game_rules_draft.ratio IS 'A multiplier from 0 to 100, with at most 9 decimal places.';
CREATE DOMAIN game_rules_draft.factor AS numeric CHECK (VALUE BETWEEN 0 AND 1000000000 AND min_scale(VALUE) <= 9);
COMMENT ON DOMAIN game_rules_draft.factor IS 'A multiplier from 0 to 1000000000, with at most 9 decimal places.';
CREATE DOMAIN game_rules_draft.amount AS bigint CHECK (VALUE >= 0);
COMMENT ON DOMAIN game_rules_draft.amount IS 'A whole number, 0 or more.';
CREATE DOMAIN game_rules_draft.bundle AS jsonb CHECK (jsonb_typeof(VALUE) = 'object' AND NOT VALUE @? 'strict $.* ? (@.type() != "number" || @ < 1 || @ > 9223372036854775807 || @.floor() != @)');
COMMENT ON DOMAIN game_rules_draft.bundle IS 'Positive whole amounts by resource: {"gold": 500, "rare_core": 2} in SQL, 500 gold + 2 rare_core in a sheet.';
CREATE DOMAIN game_rules_draft.keyed_numbers AS jsonb CHECK (jsonb_typeof(VALUE) = 'object' AND NOT VALUE @? 'strict $.* ? (@.type() != "number" || @.abs() > 9223372036854775807 || @.floor() != @)');
COMMENT ON DOMAIN game_rules_draft.keyed_numbers IS 'Whole numbers by key, of either sign: {"atk": 25, "speed": -3} in SQL, 25 atk + -3 speed in a sheet.';
CREATE DOMAIN game_rules_draft.reset AS text CHECK (VALUE IN ('prestige', 'transcendence', 'apotheosis', 'never'));
COMMENT ON DOMAIN game_rules_draft.reset IS 'One of prestige, transcendence, apotheosis and never.';

CREATE TABLE game_rules_draft.custom_actions (
    key game_rules_draft.key NOT NULL,
    name text,
    category game_rules_draft.key,
    mode game_rules_draft.key,
    requires game_rules_draft.keyed_numbers,
    after game_rules_draft.key,
    cost game_rules_draft.bundle,
    consumes text,
    reward game_rules_draft.bundle,
    reward_items game_rules_draft.keyed_numbers,
    loot_table game_rules_draft.key,
    xp game_rules_draft.amount,
    stats game_rules_draft.keyed_numbers,
    max_uses integer CONSTRAINT custom_actions_max_uses_check CHECK (max_uses >= 1),
    period text NOT NULL DEFAULT 'ever' CONSTRAINT custom_actions_period_check CHECK (period IN ('ever', 'day', 'week', 'month')),
    cooldown_seconds integer CONSTRAINT custom_actions_cooldown_seconds_check CHECK (cooldown_seconds >= 0),
    starts_at timestamptz,
    ends_at timestamptz,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.custom_actions IS 'What players can do through perform_action(): salvage, potions, bundles, daily gifts.';
COMMENT ON COLUMN game_rules_draft.custom_actions.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.custom_actions.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.custom_actions.category IS 'A group that action_options() can ask for, such as a screen of the game.';
COMMENT ON COLUMN game_rules_draft.custom_actions.mode IS 'The only mode in which it can be taken. Empty for all.';
COMMENT ON COLUMN game_rules_draft.custom_actions.requires IS 'The least level, stats and resources that a character needs: 10 level + 1 guild_badge. They are not spent.';
COMMENT ON COLUMN game_rules_draft.custom_actions.after IS 'Another action, which has to have been taken once.';
COMMENT ON COLUMN game_rules_draft.custom_actions.cost IS 'What one use takes.';
COMMENT ON COLUMN game_rules_draft.custom_actions.consumes IS 'It uses up one item of the player''s choice, which has to fit one of these: a template, rarity/KEY, slot/KEY, or * for any. Put commas between them.';
COMMENT ON COLUMN game_rules_draft.custom_actions.reward IS 'The resources that one use gives.';
COMMENT ON COLUMN game_rules_draft.custom_actions.reward_items IS 'The items that one use gives, by template: 2 potion + 1 iron_sword.';
COMMENT ON COLUMN game_rules_draft.custom_actions.loot_table IS 'A table that each use rolls.';
COMMENT ON COLUMN game_rules_draft.custom_actions.xp IS 'The XP that one use gives.';
COMMENT ON COLUMN game_rules_draft.custom_actions.stats IS 'What one use adds to stats, or takes away: 2 strength + -1 karma.';
COMMENT ON COLUMN game_rules_draft.custom_actions.max_uses IS 'How often a character can take it in one period. Empty for no limit.';
COMMENT ON COLUMN game_rules_draft.custom_actions.period IS 'When the uses start again: each day, week or month. With ever, they do not.';
COMMENT ON COLUMN game_rules_draft.custom_actions.cooldown_seconds IS 'How long a character has to wait between two uses.';
COMMENT ON COLUMN game_rules_draft.custom_actions.starts_at IS 'The first moment at which it can be taken.';
COMMENT ON COLUMN game_rules_draft.custom_actions.ends_at IS 'The first moment at which it no longer can.';
COMMENT ON COLUMN game_rules_draft.custom_actions.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.zones (
    key game_rules_draft.key NOT NULL,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    lore text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.zones IS 'Zones. Each opens after the last boss and the last quest of the one before.';
COMMENT ON COLUMN game_rules_draft.zones.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.zones.mode IS 'The mode that it belongs to.';
COMMENT ON COLUMN game_rules_draft.zones.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.zones.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.zones.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.zones.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.bosses (
    key game_rules_draft.key NOT NULL,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone game_rules_draft.key NOT NULL,
    hp game_rules_draft.amount NOT NULL,
    reward game_rules_draft.bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.bosses IS 'Bosses, beaten in order and once a run by a party whose power matches their HP.';
COMMENT ON COLUMN game_rules_draft.bosses.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.bosses.mode IS 'The mode that it belongs to.';
COMMENT ON COLUMN game_rules_draft.bosses.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.bosses.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.bosses.zone IS 'The zone that has to be open first.';
COMMENT ON COLUMN game_rules_draft.bosses.hp IS 'The party power that beats it, before the mode''s multiplier.';
COMMENT ON COLUMN game_rules_draft.bosses.reward IS 'What it pays, before the multiplier of the mode.';
COMMENT ON COLUMN game_rules_draft.bosses.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.bosses.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.quests (
    key game_rules_draft.key NOT NULL,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone game_rules_draft.key NOT NULL,
    seconds integer NOT NULL CONSTRAINT quests_seconds_check CHECK (seconds >= 1),
    power game_rules_draft.amount NOT NULL DEFAULT 0,
    reward game_rules_draft.bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.quests IS 'Quests. Each opens after the one before it in its zone, and can be repeated.';
COMMENT ON COLUMN game_rules_draft.quests.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.quests.mode IS 'The mode that it belongs to.';
COMMENT ON COLUMN game_rules_draft.quests.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.quests.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.quests.zone IS 'The zone that has to be open first.';
COMMENT ON COLUMN game_rules_draft.quests.seconds IS 'How long the quest takes.';
COMMENT ON COLUMN game_rules_draft.quests.power IS 'The party power needed to start it.';
COMMENT ON COLUMN game_rules_draft.quests.reward IS 'What it pays, before the multiplier of the mode.';
COMMENT ON COLUMN game_rules_draft.quests.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.quests.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.exploration_areas (
    key game_rules_draft.key NOT NULL,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone game_rules_draft.key NOT NULL,
    seconds integer NOT NULL CONSTRAINT exploration_areas_seconds_check CHECK (seconds >= 1),
    loot_table game_rules_draft.key NOT NULL,
    lore text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.exploration_areas IS 'Places to explore, each for a time and then a roll of its loot table.';
COMMENT ON COLUMN game_rules_draft.exploration_areas.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.exploration_areas.mode IS 'The mode that it belongs to.';
COMMENT ON COLUMN game_rules_draft.exploration_areas.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.exploration_areas.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.exploration_areas.zone IS 'The zone that has to be open first.';
COMMENT ON COLUMN game_rules_draft.exploration_areas.seconds IS 'How long one exploration takes.';
COMMENT ON COLUMN game_rules_draft.exploration_areas.loot_table IS 'The table that is rolled at the end.';
COMMENT ON COLUMN game_rules_draft.exploration_areas.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.exploration_areas.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.adventurers (
    key game_rules_draft.key NOT NULL,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    zone game_rules_draft.key,
    cost game_rules_draft.bundle NOT NULL,
    cost_growth game_rules_draft.factor NOT NULL CONSTRAINT adventurers_cost_growth_check CHECK (cost_growth >= 1),
    income game_rules_draft.factor NOT NULL,
    power game_rules_draft.amount NOT NULL,
    lore text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.adventurers IS 'Who can be hired, with income a second and power. Each hire multiplies the cost by cost_growth.';
COMMENT ON COLUMN game_rules_draft.adventurers.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.adventurers.mode IS 'The mode that it belongs to.';
COMMENT ON COLUMN game_rules_draft.adventurers.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.adventurers.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.adventurers.zone IS 'The zone that has to be open first.';
COMMENT ON COLUMN game_rules_draft.adventurers.cost IS 'The cost of the first hire, before the mode''s multiplier.';
COMMENT ON COLUMN game_rules_draft.adventurers.cost_growth IS 'Multiplies the cost after each hire.';
COMMENT ON COLUMN game_rules_draft.adventurers.income IS 'What each one earns in a second.';
COMMENT ON COLUMN game_rules_draft.adventurers.power IS 'What each one adds to the party''s power.';
COMMENT ON COLUMN game_rules_draft.adventurers.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.adventurers.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.upgrades (
    key game_rules_draft.key NOT NULL,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    kind text NOT NULL DEFAULT 'upgrade' CONSTRAINT upgrades_kind_check CHECK (kind IN ('upgrade', 'prestige_upgrade', 'transcendence_upgrade')),
    zone game_rules_draft.key,
    cost game_rules_draft.bundle NOT NULL,
    income_multiplier game_rules_draft.factor NOT NULL DEFAULT 1,
    power_multiplier game_rules_draft.factor NOT NULL DEFAULT 1,
    lore text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.upgrades IS 'Multipliers that are bought once, and kept until a reset clears their kind.';
COMMENT ON COLUMN game_rules_draft.upgrades.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.upgrades.mode IS 'The mode that it belongs to.';
COMMENT ON COLUMN game_rules_draft.upgrades.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.upgrades.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.upgrades.kind IS 'Which part of reset_parts it belongs to, and so which reset clears it.';
COMMENT ON COLUMN game_rules_draft.upgrades.zone IS 'The zone that has to be open first.';
COMMENT ON COLUMN game_rules_draft.upgrades.cost IS 'What it costs, once.';
COMMENT ON COLUMN game_rules_draft.upgrades.income_multiplier IS 'Multiplies income.';
COMMENT ON COLUMN game_rules_draft.upgrades.power_multiplier IS 'Multiplies the power of the party.';
COMMENT ON COLUMN game_rules_draft.upgrades.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.upgrades.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.equipment_sets (
    key game_rules_draft.key NOT NULL,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    income_multiplier game_rules_draft.factor NOT NULL DEFAULT 1,
    power_multiplier game_rules_draft.factor NOT NULL DEFAULT 1,
    lore text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.equipment_sets IS 'Multipliers for wearing one of every item template that names the set.';
COMMENT ON COLUMN game_rules_draft.equipment_sets.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.equipment_sets.mode IS 'The mode that it belongs to.';
COMMENT ON COLUMN game_rules_draft.equipment_sets.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.equipment_sets.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.equipment_sets.income_multiplier IS 'Multiplies income.';
COMMENT ON COLUMN game_rules_draft.equipment_sets.power_multiplier IS 'Multiplies the power of the party.';
COMMENT ON COLUMN game_rules_draft.equipment_sets.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.equipment_sets.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.recipes (
    key game_rules_draft.key NOT NULL,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    cost game_rules_draft.bundle NOT NULL,
    resource game_rules_draft.key,
    item_template game_rules_draft.key,
    rarity game_rules_draft.key,
    quantity game_rules_draft.amount NOT NULL DEFAULT 1,
    lore text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.recipes IS 'What can be crafted: a resource or an item.';
COMMENT ON COLUMN game_rules_draft.recipes.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.recipes.mode IS 'The mode that it belongs to.';
COMMENT ON COLUMN game_rules_draft.recipes.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.recipes.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.recipes.cost IS 'What crafting it once uses up.';
COMMENT ON COLUMN game_rules_draft.recipes.resource IS 'The resource that it gives, if any.';
COMMENT ON COLUMN game_rules_draft.recipes.item_template IS 'The kind of item that it gives, if any.';
COMMENT ON COLUMN game_rules_draft.recipes.rarity IS 'The rarity of the item. Empty for that of its template.';
COMMENT ON COLUMN game_rules_draft.recipes.quantity IS 'How many crafting it once makes.';
COMMENT ON COLUMN game_rules_draft.recipes.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.recipes.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.achievements (
    key game_rules_draft.key NOT NULL,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    metric game_rules_draft.key NOT NULL,
    goal game_rules_draft.amount NOT NULL,
    reward game_rules_draft.bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.achievements IS 'Rewards that are claimed once, when a metric has reached its goal.';
COMMENT ON COLUMN game_rules_draft.achievements.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.achievements.mode IS 'The mode that it belongs to.';
COMMENT ON COLUMN game_rules_draft.achievements.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.achievements.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.achievements.metric IS 'What is measured.';
COMMENT ON COLUMN game_rules_draft.achievements.goal IS 'What the metric has to reach.';
COMMENT ON COLUMN game_rules_draft.achievements.reward IS 'What it pays, before the multiplier of the mode.';
COMMENT ON COLUMN game_rules_draft.achievements.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.achievements.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.daily_challenges (
    key game_rules_draft.key NOT NULL,
    mode game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    name text NOT NULL,
    metric game_rules_draft.key NOT NULL,
    goal game_rules_draft.amount NOT NULL,
    reward game_rules_draft.bundle NOT NULL DEFAULT '{}',
    lore text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.daily_challenges IS 'Goals for one of the game''s days, of which a few are drawn for each character.';
COMMENT ON COLUMN game_rules_draft.daily_challenges.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.daily_challenges.mode IS 'The mode that it belongs to.';
COMMENT ON COLUMN game_rules_draft.daily_challenges.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.daily_challenges.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.daily_challenges.metric IS 'What is measured.';
COMMENT ON COLUMN game_rules_draft.daily_challenges.goal IS 'What the metric has to reach.';
COMMENT ON COLUMN game_rules_draft.daily_challenges.reward IS 'What it pays, before the multiplier of the mode.';
COMMENT ON COLUMN game_rules_draft.daily_challenges.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.daily_challenges.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.power_weights (
    stat game_rules_draft.key NOT NULL,
    weight game_rules_draft.amount NOT NULL,
    PRIMARY KEY (stat)
);
COMMENT ON TABLE game_rules_draft.power_weights IS 'The party power that one point of a stat adds, be it the character''s own or from equipment.';
COMMENT ON COLUMN game_rules_draft.power_weights.stat IS 'A stat, a property, damage, armor or evasion.';
COMMENT ON COLUMN game_rules_draft.power_weights.weight IS 'The power of one point.';

CREATE TABLE game_rules_draft.resets (
    reset game_rules_draft.reset NOT NULL,
    threshold game_rules_draft.amount NOT NULL,
    currency game_rules_draft.key NOT NULL,
    reward game_rules_draft.amount NOT NULL,
    root integer NOT NULL DEFAULT 2 CONSTRAINT resets_root_check CHECK (root BETWEEN 1 AND 10),
    PRIMARY KEY (reset)
);
COMMENT ON TABLE game_rules_draft.resets IS 'Prestige and transcendence. Each pays reward * (gold earned / threshold) ^ (1 / root).';
COMMENT ON COLUMN game_rules_draft.resets.reset IS 'Prestige or transcendence. Without its row, a reset does not exist.';
COMMENT ON COLUMN game_rules_draft.resets.threshold IS 'The gold to earn before it, which the mode multiplies.';
COMMENT ON COLUMN game_rules_draft.resets.currency IS 'The resource that it pays.';
COMMENT ON COLUMN game_rules_draft.resets.reward IS 'What it pays at the threshold.';
COMMENT ON COLUMN game_rules_draft.resets.root IS 'How slowly the payment grows: 2 is the square root.';

CREATE TABLE game_rules_draft.reset_parts (
    part text NOT NULL CONSTRAINT reset_parts_part_check CHECK (part IN ( 'adventurers', 'zones', 'upgrades', 'prestige_upgrades', 'transcendence_upgrades', 'achievements', 'items', 'experience', 'stats')),
    cleared_by game_rules_draft.reset NOT NULL,
    PRIMARY KEY (part)
);
COMMENT ON TABLE game_rules_draft.reset_parts IS 'The least reset that clears each part of a mode. Resources have a cleared_by of their own.';
COMMENT ON COLUMN game_rules_draft.reset_parts.part IS 'The part of a mode. One without a row is never cleared.';
COMMENT ON COLUMN game_rules_draft.reset_parts.cleared_by IS 'The least reset that clears it.';

CREATE TABLE game_rules_draft.levels (
    level integer NOT NULL CONSTRAINT levels_level_check CHECK (level >= 1),
    total_xp game_rules_draft.amount NOT NULL,
    PRIMARY KEY (level)
);
COMMENT ON TABLE game_rules_draft.levels IS 'The XP, counted from nothing, at which each level starts.';
COMMENT ON COLUMN game_rules_draft.levels.level IS 'The level. Levels run from 1 without a gap.';
COMMENT ON COLUMN game_rules_draft.levels.total_xp IS 'The XP at which it starts, which is 0 for the first.';

CREATE TABLE game_rules_draft.level_penalties (
    min_gap integer NOT NULL,
    max_gap integer NOT NULL,
    xp game_rules_draft.ratio NOT NULL,
    gold game_rules_draft.chance NOT NULL,
    PRIMARY KEY (min_gap)
);
COMMENT ON TABLE game_rules_draft.level_penalties IS 'What multiplies the XP and the chance of gold, by character level less monster level. The first and last bands are open-ended.';
COMMENT ON COLUMN game_rules_draft.level_penalties.min_gap IS 'The lowest gap of the band: character level less monster level.';
COMMENT ON COLUMN game_rules_draft.level_penalties.max_gap IS 'The highest gap of the band.';
COMMENT ON COLUMN game_rules_draft.level_penalties.xp IS 'Multiplies XP and job XP. Above 1, it is a bonus.';
COMMENT ON COLUMN game_rules_draft.level_penalties.gold IS 'The share of the chance of gold that is left.';

CREATE TABLE game_rules_draft.dignity_ranks (
    key game_rules_draft.key NOT NULL,
    min_dignity integer NOT NULL,
    max_dignity integer NOT NULL,
    shop_price game_rules_draft.factor NOT NULL,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.dignity_ranks IS 'Ranks by dignity, and what they do to shop prices. The first and last bands are open-ended.';
COMMENT ON COLUMN game_rules_draft.dignity_ranks.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.dignity_ranks.min_dignity IS 'The lowest dignity of the rank.';
COMMENT ON COLUMN game_rules_draft.dignity_ranks.max_dignity IS 'The highest dignity of the rank.';
COMMENT ON COLUMN game_rules_draft.dignity_ranks.shop_price IS 'Multiplies the shop''s prices.';

CREATE TABLE game_rules_draft.rarity_points (
    rarity integer NOT NULL,
    base integer NOT NULL,
    PRIMARY KEY (rarity)
);
COMMENT ON TABLE game_rules_draft.rarity_points IS 'Base points by numeric rarity. One that is not listed takes the multiplier of the settings.';
COMMENT ON COLUMN game_rules_draft.rarity_points.rarity IS 'A rarity, as a number.';
COMMENT ON COLUMN game_rules_draft.rarity_points.base IS 'Its points at the lowest item levels.';

CREATE TABLE game_rules_draft.specialist_upgrades (
    upgrade integer NOT NULL CONSTRAINT specialist_upgrades_upgrade_check CHECK (upgrade >= 0),
    bonus integer NOT NULL CONSTRAINT specialist_upgrades_bonus_check CHECK (bonus >= 0),
    PRIMARY KEY (upgrade)
);
COMMENT ON TABLE game_rules_draft.specialist_upgrades IS 'The points that a specialist''s upgrade adds. The last row holds above it too.';
COMMENT ON COLUMN game_rules_draft.specialist_upgrades.upgrade IS 'The upgrade. Upgrades run from 0 without a gap.';
COMMENT ON COLUMN game_rules_draft.specialist_upgrades.bonus IS 'The points that it adds, in total.';

CREATE TABLE game_rules_draft.specialist_bands (
    stat game_rules_draft.key NOT NULL,
    up_to_points integer NOT NULL CONSTRAINT specialist_bands_up_to_points_check CHECK (up_to_points >= 1),
    points_per_level integer NOT NULL CONSTRAINT specialist_bands_points_per_level_check CHECK (points_per_level >= 1),
    PRIMARY KEY (stat, up_to_points)
);
COMMENT ON TABLE game_rules_draft.specialist_bands IS 'What a level of a specialist stat costs. Each band starts where the one before it ends.';
COMMENT ON COLUMN game_rules_draft.specialist_bands.stat IS 'The specialist stat that the band belongs to.';
COMMENT ON COLUMN game_rules_draft.specialist_bands.up_to_points IS 'The points at which the band ends.';
COMMENT ON COLUMN game_rules_draft.specialist_bands.points_per_level IS 'What one level costs within the band.';

CREATE TABLE game_rules_draft.stats (
    key game_rules_draft.key NOT NULL,
    position integer NOT NULL DEFAULT 0,
    name text NOT NULL,
    min_value integer NOT NULL,
    max_value integer NOT NULL,
    start_value integer NOT NULL,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.stats IS 'A character''s bounded stats.';
COMMENT ON COLUMN game_rules_draft.stats.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.stats.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.stats.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.stats.min_value IS 'The lowest that it can be.';
COMMENT ON COLUMN game_rules_draft.stats.max_value IS 'The highest that it can be.';
COMMENT ON COLUMN game_rules_draft.stats.start_value IS 'What a new character has.';
COMMENT ON COLUMN game_rules_draft.stats.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.settings (
    currency game_rules_draft.key NOT NULL,
    first_mode game_rules_draft.key NOT NULL,
    default_ladder game_rules_draft.key NOT NULL DEFAULT 'standard',
    enhancement_bonus game_rules_draft.factor NOT NULL DEFAULT 0,
    dignity_stat game_rules_draft.key,
    undo_seconds integer NOT NULL DEFAULT 5 CONSTRAINT settings_undo_seconds_check CHECK (undo_seconds >= 0),
    max_group_size integer NOT NULL DEFAULT 100 CONSTRAINT settings_max_group_size_check CHECK (max_group_size BETWEEN 1 AND 100),
    xp_group_bonus game_rules_draft.chance NOT NULL DEFAULT 0,
    job_xp_group_bonus game_rules_draft.chance NOT NULL DEFAULT 0,
    rarity_points_multiplier integer NOT NULL DEFAULT 0,
    rarity_points_level_step integer NOT NULL DEFAULT 1 CONSTRAINT settings_rarity_points_level_step_check CHECK (rarity_points_level_step >= 1),
    specialist_points_after_level integer NOT NULL DEFAULT 0 CONSTRAINT settings_specialist_points_after_level_check CHECK (specialist_points_after_level >= 0),
    specialist_points_per_level integer NOT NULL DEFAULT 0 CONSTRAINT settings_specialist_points_per_level_check CHECK (specialist_points_per_level >= 0),
    income_cap_seconds integer NOT NULL DEFAULT 28800 CONSTRAINT settings_income_cap_seconds_check CHECK (income_cap_seconds >= 0),
    daily_challenges integer NOT NULL DEFAULT 3 CONSTRAINT settings_daily_challenges_check CHECK (daily_challenges BETWEEN 0 AND 100),
    time_zone text NOT NULL DEFAULT 'UTC',
    day_starts_at time NOT NULL DEFAULT '00:00:00',
    week_starts_on text NOT NULL DEFAULT 'monday' CONSTRAINT settings_week_starts_on_check CHECK (week_starts_on IN ( 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday')),
    market_fee game_rules_draft.chance NOT NULL DEFAULT 0
);
COMMENT ON TABLE game_rules_draft.settings IS 'One row of figures and names that hold game-wide.';
COMMENT ON COLUMN game_rules_draft.settings.currency IS 'The resource that prices are in.';
COMMENT ON COLUMN game_rules_draft.settings.first_mode IS 'The mode of a new character.';
COMMENT ON COLUMN game_rules_draft.settings.default_ladder IS 'The ladder of templates that name none.';
COMMENT ON COLUMN game_rules_draft.settings.enhancement_bonus IS 'The share of its base stats that an item gains at each level.';
COMMENT ON COLUMN game_rules_draft.settings.dignity_stat IS 'The stat that decides a character''s dignity rank. Empty in a game without dignity.';
COMMENT ON COLUMN game_rules_draft.settings.undo_seconds IS 'How long a change of stats can be undone.';
COMMENT ON COLUMN game_rules_draft.settings.max_group_size IS 'The most characters that can share a kill.';
COMMENT ON COLUMN game_rules_draft.settings.xp_group_bonus IS 'What each further member adds to a group''s total XP.';
COMMENT ON COLUMN game_rules_draft.settings.job_xp_group_bonus IS 'What each further member adds to a group''s total job XP.';
COMMENT ON COLUMN game_rules_draft.settings.rarity_points_multiplier IS 'Times the rarity, gives the base of one that rarity_points does not list.';
COMMENT ON COLUMN game_rules_draft.settings.rarity_points_level_step IS 'Rarity points grow by their base once in this many item levels.';
COMMENT ON COLUMN game_rules_draft.settings.specialist_points_after_level IS 'A specialist earns points for each level past this one.';
COMMENT ON COLUMN game_rules_draft.settings.specialist_points_per_level IS 'The points that each such level earns.';
COMMENT ON COLUMN game_rules_draft.settings.income_cap_seconds IS 'The longest time that one payment of income covers.';
COMMENT ON COLUMN game_rules_draft.settings.daily_challenges IS 'How many challenges a character is dealt each day.';
COMMENT ON COLUMN game_rules_draft.settings.time_zone IS 'The zone of the game''s days, and of dates in sheets, such as America/New_York.';
COMMENT ON COLUMN game_rules_draft.settings.day_starts_at IS 'The time of day, in that zone, at which limits and daily challenges turn over.';
COMMENT ON COLUMN game_rules_draft.settings.week_starts_on IS 'The day on which weekly limits turn over.';
COMMENT ON COLUMN game_rules_draft.settings.market_fee IS 'The share of a market listing''s price that the seller does not get, rounded up.';

CREATE TABLE game_rules_draft.modes (
    key game_rules_draft.key NOT NULL,
    position integer NOT NULL DEFAULT 0,
    name text NOT NULL,
    unlocked_by game_rules_draft.key,
    gold_income game_rules_draft.factor NOT NULL DEFAULT 1,
    boss_hp game_rules_draft.factor NOT NULL DEFAULT 1,
    rewards game_rules_draft.factor NOT NULL DEFAULT 1,
    quest_failure_first game_rules_draft.chance NOT NULL DEFAULT 0,
    quest_failure_last game_rules_draft.chance NOT NULL DEFAULT 0,
    purchase_costs game_rules_draft.factor NOT NULL DEFAULT 1,
    reset_thresholds game_rules_draft.factor NOT NULL DEFAULT 1,
    colours text,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.modes IS 'Game modes and their tuning. A mode without unlocked_by is open to everyone.';
COMMENT ON COLUMN game_rules_draft.modes.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.modes.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.modes.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.modes.unlocked_by IS 'The mode whose apotheosis unlocks this one.';
COMMENT ON COLUMN game_rules_draft.modes.gold_income IS 'Multiplies income.';
COMMENT ON COLUMN game_rules_draft.modes.boss_hp IS 'Multiplies the HP of bosses.';
COMMENT ON COLUMN game_rules_draft.modes.rewards IS 'Multiplies the rewards of the mode''s content.';
COMMENT ON COLUMN game_rules_draft.modes.quest_failure_first IS 'The chance that a quest fails in the first zone.';
COMMENT ON COLUMN game_rules_draft.modes.quest_failure_last IS 'The chance that a quest fails in the last zone.';
COMMENT ON COLUMN game_rules_draft.modes.purchase_costs IS 'Multiplies the prices of the shop, of hiring and of plain upgrades.';
COMMENT ON COLUMN game_rules_draft.modes.reset_thresholds IS 'Multiplies the thresholds of prestige and transcendence.';
COMMENT ON COLUMN game_rules_draft.modes.colours IS 'The mode''s colours, for the game''s client to use.';
COMMENT ON COLUMN game_rules_draft.modes.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.resources (
    key game_rules_draft.key NOT NULL,
    name text NOT NULL,
    mode game_rules_draft.key,
    cleared_by game_rules_draft.reset NOT NULL DEFAULT 'apotheosis',
    lore text,
    retired boolean NOT NULL DEFAULT false,
    tradeable boolean NOT NULL DEFAULT true,
    refill_amount bigint CONSTRAINT resources_refill_amount_check CHECK (refill_amount >= 1),
    refill_seconds integer CONSTRAINT resources_refill_seconds_check CHECK (refill_seconds >= 1),
    refill_up_to bigint CONSTRAINT resources_refill_up_to_check CHECK (refill_up_to >= 1),
    then_spend game_rules_draft.key,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.resources IS 'What a wallet counts. One that names a mode is a material of that mode.';
COMMENT ON COLUMN game_rules_draft.resources.key IS 'What a bundle calls it. The key "items" is reserved.';
COMMENT ON COLUMN game_rules_draft.resources.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.resources.mode IS 'The mode that it is a material of, if any.';
COMMENT ON COLUMN game_rules_draft.resources.cleared_by IS 'The least reset that clears it.';
COMMENT ON COLUMN game_rules_draft.resources.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.resources.retired IS 'Withdraws it, while players keep what they have.';
COMMENT ON COLUMN game_rules_draft.resources.tradeable IS 'Whether it can be moved to another character.';
COMMENT ON COLUMN game_rules_draft.resources.refill_amount IS 'For energy: how much comes back at a time. Empty if it does not refill.';
COMMENT ON COLUMN game_rules_draft.resources.refill_seconds IS 'For energy: how long that takes.';
COMMENT ON COLUMN game_rules_draft.resources.refill_up_to IS 'For energy: where refilling stops, and what a character starts with.';
COMMENT ON COLUMN game_rules_draft.resources.then_spend IS 'The resource that a cost takes once this one has run out, such as paid gems after free ones.';

CREATE TABLE game_rules_draft.rarities (
    key game_rules_draft.key NOT NULL,
    position integer NOT NULL DEFAULT 0,
    name text NOT NULL,
    bonus_properties integer NOT NULL DEFAULT 0 CONSTRAINT rarities_bonus_properties_check CHECK (bonus_properties BETWEEN 0 AND 16),
    reforge_cost game_rules_draft.bundle,
    value_multiplier game_rules_draft.factor NOT NULL DEFAULT 1,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.rarities IS 'How many bonus properties each rarity rolls. One without a reforge_cost cannot be reforged.';
COMMENT ON COLUMN game_rules_draft.rarities.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.rarities.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.rarities.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.rarities.bonus_properties IS 'How many properties a new item rolls.';
COMMENT ON COLUMN game_rules_draft.rarities.reforge_cost IS 'The cost of one reforge. Empty if the rarity cannot be reforged.';
COMMENT ON COLUMN game_rules_draft.rarities.value_multiplier IS 'Multiplies a template''s value when an item is sold.';
COMMENT ON COLUMN game_rules_draft.rarities.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.slots (
    key game_rules_draft.key NOT NULL,
    position integer NOT NULL DEFAULT 0,
    name text NOT NULL,
    accepts game_rules_draft.key NOT NULL,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.slots IS 'Where items are worn. A slot takes the templates whose slot column equals its accepts.';
COMMENT ON COLUMN game_rules_draft.slots.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.slots.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.slots.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.slots.accepts IS 'The slot of the templates that fit. Several slots may accept one, as with rings.';
COMMENT ON COLUMN game_rules_draft.slots.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.properties (
    key game_rules_draft.key NOT NULL,
    name text NOT NULL,
    category text,
    weight game_rules_draft.amount NOT NULL,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.properties IS 'Bonus properties and how often they roll. The key is the stat that the property adds to.';
COMMENT ON COLUMN game_rules_draft.properties.key IS 'Names the property, and the stat that it adds to.';
COMMENT ON COLUMN game_rules_draft.properties.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.properties.category IS 'A label for designers, which the rules do not use.';
COMMENT ON COLUMN game_rules_draft.properties.weight IS 'How often it rolls, compared with the other properties.';
COMMENT ON COLUMN game_rules_draft.properties.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.property_ranges (
    property game_rules_draft.key NOT NULL,
    rarity game_rules_draft.key NOT NULL,
    min_value integer NOT NULL,
    max_value integer NOT NULL,
    PRIMARY KEY (property, rarity)
);
COMMENT ON TABLE game_rules_draft.property_ranges IS 'The values that a property rolls at a rarity. Without a row it does not roll there.';
COMMENT ON COLUMN game_rules_draft.property_ranges.property IS 'The property that rolls.';
COMMENT ON COLUMN game_rules_draft.property_ranges.rarity IS 'The rarity that it rolls at.';
COMMENT ON COLUMN game_rules_draft.property_ranges.min_value IS 'The lowest value that it rolls.';
COMMENT ON COLUMN game_rules_draft.property_ranges.max_value IS 'The highest value that it rolls. All are equally likely.';

CREATE TABLE game_rules_draft.property_pools (
    pool game_rules_draft.key NOT NULL,
    property game_rules_draft.key NOT NULL,
    weight game_rules_draft.amount NOT NULL,
    PRIMARY KEY (pool, property)
);
COMMENT ON TABLE game_rules_draft.property_pools IS 'Lists of properties with weights of their own, which a template can roll in place of all.';
COMMENT ON COLUMN game_rules_draft.property_pools.pool IS 'Names the pool, for the property_pool of a template.';
COMMENT ON COLUMN game_rules_draft.property_pools.property IS 'A property that rolls, at the rarities for which it has a range.';
COMMENT ON COLUMN game_rules_draft.property_pools.weight IS 'How often it rolls, compared with the others of the pool.';

CREATE TABLE game_rules_draft.attributes (
    key game_rules_draft.key NOT NULL,
    name text NOT NULL,
    adds_up boolean NOT NULL DEFAULT true,
    scales boolean NOT NULL DEFAULT false,
    min_value bigint,
    max_value bigint,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.attributes IS 'The numbers that items have. Damage, armor and evasion need no row, and add up and scale.';
COMMENT ON COLUMN game_rules_draft.attributes.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.attributes.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.attributes.adds_up IS 'Whether it is summed over what a character wears, as attack is and durability is not.';
COMMENT ON COLUMN game_rules_draft.attributes.scales IS 'Whether a template''s value grows at each level by the enhancement_bonus of the settings.';
COMMENT ON COLUMN game_rules_draft.attributes.min_value IS 'The least that one item has. Empty for no bound.';
COMMENT ON COLUMN game_rules_draft.attributes.max_value IS 'The most that one item has. Empty for no bound.';
COMMENT ON COLUMN game_rules_draft.attributes.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.signature_effects (
    key game_rules_draft.key NOT NULL,
    name text NOT NULL,
    description text,
    power game_rules_draft.amount NOT NULL DEFAULT 0,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.signature_effects IS 'Effects that belong to a template and survive a reforge.';
COMMENT ON COLUMN game_rules_draft.signature_effects.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.signature_effects.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.signature_effects.description IS 'What the effect does, for players.';
COMMENT ON COLUMN game_rules_draft.signature_effects.power IS 'What it adds to the party''s power.';
COMMENT ON COLUMN game_rules_draft.signature_effects.retired IS 'Withdraws it, while players keep what they have.';

CREATE TABLE game_rules_draft.item_templates (
    key game_rules_draft.key NOT NULL,
    name text NOT NULL,
    slot game_rules_draft.key,
    rarity game_rules_draft.key,
    damage game_rules_draft.amount NOT NULL DEFAULT 0,
    armor game_rules_draft.amount NOT NULL DEFAULT 0,
    evasion game_rules_draft.amount NOT NULL DEFAULT 0,
    signature_effect game_rules_draft.key,
    ladder game_rules_draft.key,
    value game_rules_draft.amount NOT NULL DEFAULT 0,
    mode game_rules_draft.key,
    equipment_set game_rules_draft.key,
    lore text,
    retired boolean NOT NULL DEFAULT false,
    attributes game_rules_draft.keyed_numbers,
    min_level integer CONSTRAINT item_templates_min_level_check CHECK (min_level >= 0),
    binds text NOT NULL DEFAULT 'never' CONSTRAINT item_templates_binds_check CHECK (binds IN ('never', 'on_receipt', 'on_equip')),
    blocks_slot game_rules_draft.key,
    property_pool game_rules_draft.key,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.item_templates IS 'The kinds of item. One without a ladder climbs the default ladder of the settings, and one that names a mode is equipment of that mode.';
COMMENT ON COLUMN game_rules_draft.item_templates.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.item_templates.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.item_templates.slot IS 'Where it is worn: what a row of slots accepts. Empty if it is not worn.';
COMMENT ON COLUMN game_rules_draft.item_templates.rarity IS 'Its rarity, if any, unless it is granted with another.';
COMMENT ON COLUMN game_rules_draft.item_templates.damage IS 'Its damage before enhancement.';
COMMENT ON COLUMN game_rules_draft.item_templates.armor IS 'Its armor before enhancement.';
COMMENT ON COLUMN game_rules_draft.item_templates.evasion IS 'Its evasion before enhancement.';
COMMENT ON COLUMN game_rules_draft.item_templates.signature_effect IS 'An effect that all items of this kind have, if any.';
COMMENT ON COLUMN game_rules_draft.item_templates.ladder IS 'The ladder that it climbs. Empty for the default one.';
COMMENT ON COLUMN game_rules_draft.item_templates.value IS 'What the shop pays for it, before the rarity''s multiplier.';
COMMENT ON COLUMN game_rules_draft.item_templates.mode IS 'The mode that it is equipment of, if any.';
COMMENT ON COLUMN game_rules_draft.item_templates.equipment_set IS 'The set that it is a piece of, if any.';
COMMENT ON COLUMN game_rules_draft.item_templates.lore IS 'Its story, for players.';
COMMENT ON COLUMN game_rules_draft.item_templates.retired IS 'Withdraws it, while players keep what they have.';
COMMENT ON COLUMN game_rules_draft.item_templates.attributes IS 'Its attributes before enhancement.';
COMMENT ON COLUMN game_rules_draft.item_templates.min_level IS 'The level that a character needs to wear it, if any.';
COMMENT ON COLUMN game_rules_draft.item_templates.binds IS 'When it is bound to its owner, who can then no longer trade it.';
COMMENT ON COLUMN game_rules_draft.item_templates.blocks_slot IS 'A key of slots that stays empty while it is worn, as for a two-handed weapon.';
COMMENT ON COLUMN game_rules_draft.item_templates.property_pool IS 'The pool of property_pools that it rolls from. Empty for all properties.';

CREATE TABLE game_rules_draft.enhancement_levels (
    ladder game_rules_draft.key NOT NULL DEFAULT 'standard',
    level integer NOT NULL CONSTRAINT enhancement_levels_level_check CHECK (level BETWEEN 1 AND 1000),
    chance game_rules_draft.chance NOT NULL,
    cost game_rules_draft.bundle NOT NULL DEFAULT '{}',
    on_failure text NOT NULL DEFAULT 'keep' CONSTRAINT enhancement_levels_on_failure_check CHECK (on_failure IN ('keep', 'downgrade', 'destroy')),
    protection_cost game_rules_draft.bundle,
    pity_step game_rules_draft.chance NOT NULL DEFAULT 0,
    guaranteed_after integer CONSTRAINT enhancement_levels_guaranteed_after_check CHECK (guaranteed_after >= 1),
    bonus game_rules_draft.keyed_numbers,
    destroy_chance game_rules_draft.chance NOT NULL DEFAULT 0,
    downgrade_levels integer NOT NULL DEFAULT 1 CONSTRAINT enhancement_levels_downgrade_levels_check CHECK (downgrade_levels BETWEEN 1 AND 1000),
    PRIMARY KEY (ladder, level)
);
COMMENT ON TABLE game_rules_draft.enhancement_levels IS 'The cost and chance of reaching each level of a ladder, and what a failure does.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.ladder IS 'The ladder that the step belongs to.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.level IS 'The level that the step reaches. Levels run from 1 without a gap.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.chance IS 'The chance that one attempt succeeds, before pity.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.cost IS 'The cost of one attempt, win or lose.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.on_failure IS 'Whether a failure keeps the level, lowers it or destroys the item.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.protection_cost IS 'The further cost of making a failure harmless. Empty if that is not offered.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.pity_step IS 'What each earlier failure at this level adds to the chance.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.guaranteed_after IS 'After this many failures, the next attempt is certain. Empty for never.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.bonus IS 'What an item at this level has on top of its own attributes: the total, not the step.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.destroy_chance IS 'The chance that a failure destroys the item. If it does not, on_failure applies.';
COMMENT ON COLUMN game_rules_draft.enhancement_levels.downgrade_levels IS 'How many levels a downgrade takes, down to +0 at most.';

CREATE TABLE game_rules_draft.enhancement_methods (
    ladder game_rules_draft.key NOT NULL DEFAULT 'standard',
    level integer NOT NULL CONSTRAINT enhancement_methods_level_check CHECK (level BETWEEN 1 AND 1000),
    method game_rules_draft.key NOT NULL,
    chance game_rules_draft.chance NOT NULL,
    cost game_rules_draft.bundle NOT NULL DEFAULT '{}',
    on_failure text NOT NULL DEFAULT 'keep' CONSTRAINT enhancement_methods_on_failure_check CHECK (on_failure IN ('keep', 'downgrade', 'destroy')),
    protection_cost game_rules_draft.bundle,
    pity_step game_rules_draft.chance NOT NULL DEFAULT 0,
    guaranteed_after integer CONSTRAINT enhancement_methods_guaranteed_after_check CHECK (guaranteed_after >= 1),
    destroy_chance game_rules_draft.chance NOT NULL DEFAULT 0,
    downgrade_levels integer NOT NULL DEFAULT 1 CONSTRAINT enhancement_methods_downgrade_levels_check CHECK (downgrade_levels BETWEEN 1 AND 1000),
    PRIMARY KEY (ladder, level, method)
);
COMMENT ON TABLE game_rules_draft.enhancement_methods IS 'Other ways to try for a level of a ladder, as with a better ore. They share the level''s failures.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.ladder IS 'The ladder that the level belongs to.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.level IS 'The level that the method tries for.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.method IS 'What enhance_with() calls the method.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.chance IS 'The chance that one attempt succeeds, before pity.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.cost IS 'The cost of one attempt, win or lose, in place of the level''s own.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.on_failure IS 'Whether a failure keeps the level, lowers it or destroys the item.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.protection_cost IS 'The further cost of making a failure harmless. Empty if that is not offered.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.pity_step IS 'What each earlier failure at this level, by any method, adds to the chance.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.guaranteed_after IS 'After this many failures, the next attempt by this method is certain. Empty for never.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.destroy_chance IS 'The chance that a failure destroys the item. If it does not, on_failure applies.';
COMMENT ON COLUMN game_rules_draft.enhancement_methods.downgrade_levels IS 'How many levels a downgrade takes, down to +0 at most.';

CREATE TABLE game_rules_draft.loot_tables (
    key game_rules_draft.key NOT NULL,
    name text NOT NULL,
    rolls integer NOT NULL DEFAULT 1 CONSTRAINT loot_tables_rolls_check CHECK (rolls BETWEEN 1 AND 10),
    retired boolean NOT NULL DEFAULT false,
    kind text NOT NULL DEFAULT 'weighted' CONSTRAINT loot_tables_kind_check CHECK (kind IN ('weighted', 'each', 'first', 'box')),
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.loot_tables IS 'Loot tables: how their entries are rolled, and how often in one use.';
COMMENT ON COLUMN game_rules_draft.loot_tables.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.loot_tables.name IS 'What players see it called.';
COMMENT ON COLUMN game_rules_draft.loot_tables.rolls IS 'How many times one use of the table rolls it.';
COMMENT ON COLUMN game_rules_draft.loot_tables.retired IS 'Withdraws it, while players keep what they have.';
COMMENT ON COLUMN game_rules_draft.loot_tables.kind IS 'A roll picks one entry by weight (weighted), tries every entry on its chance (each), tries them in order until one hits (first), or picks from a stock that runs down (box).';

CREATE TABLE game_rules_draft.loot_entries (
    loot_table game_rules_draft.key NOT NULL,
    position integer NOT NULL,
    weight game_rules_draft.amount,
    resource game_rules_draft.key,
    item_template game_rules_draft.key,
    rarity game_rules_draft.key,
    min_quantity game_rules_draft.amount NOT NULL DEFAULT 1,
    max_quantity game_rules_draft.amount NOT NULL DEFAULT 1,
    nested_table game_rules_draft.key,
    chance game_rules_draft.chance,
    pity_step game_rules_draft.chance NOT NULL DEFAULT 0,
    pity_after integer NOT NULL DEFAULT 0 CONSTRAINT loot_entries_pity_after_check CHECK (pity_after >= 0),
    guaranteed_after integer CONSTRAINT loot_entries_guaranteed_after_check CHECK (guaranteed_after >= 1),
    pity_key game_rules_draft.key,
    PRIMARY KEY (loot_table, position)
);
COMMENT ON TABLE game_rules_draft.loot_entries IS 'What a loot table can give: a resource, an item, another table, or with none of them nothing.';
COMMENT ON COLUMN game_rules_draft.loot_entries.loot_table IS 'The table that the entry belongs to.';
COMMENT ON COLUMN game_rules_draft.loot_entries.position IS 'Its place in the table.';
COMMENT ON COLUMN game_rules_draft.loot_entries.weight IS 'How often it is picked, compared with the table''s other entries. In a box, its stock.';
COMMENT ON COLUMN game_rules_draft.loot_entries.resource IS 'The resource that it gives, if any.';
COMMENT ON COLUMN game_rules_draft.loot_entries.item_template IS 'The kind of item that it gives, if any.';
COMMENT ON COLUMN game_rules_draft.loot_entries.rarity IS 'The rarity of the item. Empty for that of its template.';
COMMENT ON COLUMN game_rules_draft.loot_entries.min_quantity IS 'The least that one hit gives, or the fewest uses of the nested table.';
COMMENT ON COLUMN game_rules_draft.loot_entries.max_quantity IS 'The most that one hit gives, or the most uses of the nested table.';
COMMENT ON COLUMN game_rules_draft.loot_entries.nested_table IS 'The loot table that it gives, if any.';
COMMENT ON COLUMN game_rules_draft.loot_entries.chance IS 'In a table of kind each or first, the chance that it hits when tried, before pity.';
COMMENT ON COLUMN game_rules_draft.loot_entries.pity_step IS 'What each miss adds to the chance. Misses are the table''s rolls since the entry last hit.';
COMMENT ON COLUMN game_rules_draft.loot_entries.pity_after IS 'How many misses add nothing, before pity_step starts to count.';
COMMENT ON COLUMN game_rules_draft.loot_entries.guaranteed_after IS 'After this many misses, the next try is certain. Empty for never.';
COMMENT ON COLUMN game_rules_draft.loot_entries.pity_key IS 'Entries with the same one share their misses, in any table. Empty for misses of its own.';

CREATE TABLE game_rules_draft.shop_offers (
    key game_rules_draft.key NOT NULL,
    position integer NOT NULL DEFAULT 0,
    resource game_rules_draft.key,
    item_template game_rules_draft.key,
    rarity game_rules_draft.key,
    price game_rules_draft.amount,
    sell_price game_rules_draft.amount,
    zone game_rules_draft.key,
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);
COMMENT ON TABLE game_rules_draft.shop_offers IS 'What the shop sells, a resource or an item, and what it pays for the resource. An offer with a zone is sold only in that zone''s mode, once the zone is open.';
COMMENT ON COLUMN game_rules_draft.shop_offers.key IS 'Identifies the row in its sheet.';
COMMENT ON COLUMN game_rules_draft.shop_offers.position IS 'Its place in the order of the rows.';
COMMENT ON COLUMN game_rules_draft.shop_offers.resource IS 'The resource that it gives, if any.';
COMMENT ON COLUMN game_rules_draft.shop_offers.item_template IS 'The kind of item that it gives, if any.';
COMMENT ON COLUMN game_rules_draft.shop_offers.rarity IS 'The rarity of the item. Empty for that of its template.';
COMMENT ON COLUMN game_rules_draft.shop_offers.price IS 'The price of one, before the multipliers of dignity and mode. Empty if the shop only buys.';
COMMENT ON COLUMN game_rules_draft.shop_offers.sell_price IS 'What the shop pays for one of the resource. Empty if it does not buy it.';
COMMENT ON COLUMN game_rules_draft.shop_offers.zone IS 'The zone that has to be open first.';
COMMENT ON COLUMN game_rules_draft.shop_offers.retired IS 'Withdraws it, while players keep what they have.';

CREATE OR REPLACE FUNCTION game_rules_data.declared_columns() RETURNS jsonb
LANGUAGE sql IMMUTABLE AS $$ SELECT jsonb '{
    "custom_actions": ["key", "name", "category", "mode", "requires", "after", "cost", "consumes", "reward", "reward_items", "loot_table", "xp", "stats", "max_uses", "period", "cooldown_seconds", "starts_at", "ends_at", "retired"],
    "zones": ["key", "mode", "position", "name", "lore", "retired"],
    "bosses": ["key", "mode", "position", "name", "zone", "hp", "reward", "lore", "retired"],
    "quests": ["key", "mode", "position", "name", "zone", "seconds", "power", "reward", "lore", "retired"],
    "exploration_areas": ["key", "mode", "position", "name", "zone", "seconds", "loot_table", "lore", "retired"],
    "adventurers": ["key", "mode", "position", "name", "zone", "cost", "cost_growth", "income", "power", "lore", "retired"],
    "upgrades": ["key", "mode", "position", "name", "kind", "zone", "cost", "income_multiplier", "power_multiplier", "lore", "retired"],
    "equipment_sets": ["key", "mode", "position", "name", "income_multiplier", "power_multiplier", "lore", "retired"],
    "recipes": ["key", "mode", "position", "name", "cost", "resource", "item_template", "rarity", "quantity", "lore", "retired"],
    "achievements": ["key", "mode", "position", "name", "metric", "goal", "reward", "lore", "retired"],
    "daily_challenges": ["key", "mode", "position", "name", "metric", "goal", "reward", "lore", "retired"],
    "power_weights": ["stat", "weight"],
    "resets": ["reset", "threshold", "currency", "reward", "root"],
    "reset_parts": ["part", "cleared_by"],
    "levels": ["level", "total_xp"],
    "level_penalties": ["min_gap", "max_gap", "xp", "gold"],
    "dignity_ranks": ["key", "min_dignity", "max_dignity", "shop_price"],
    "rarity_points": ["rarity", "base"],
    "specialist_upgrades": ["upgrade", "bonus"],
    "specialist_bands": ["stat", "up_to_points", "points_per_level"],
    "stats": ["key", "position", "name", "min_value", "max_value", "start_value", "retired"],
    "settings": ["currency", "first_mode", "default_ladder", "enhancement_bonus", "dignity_stat", "undo_seconds", "max_group_size", "xp_group_bonus", "job_xp_group_bonus", "rarity_points_multiplier", "rarity_points_level_step", "specialist_points_after_level", "specialist_points_per_level", "income_cap_seconds", "daily_challenges", "time_zone", "day_starts_at", "week_starts_on", "market_fee"],
    "modes": ["key", "position", "name", "unlocked_by", "gold_income", "boss_hp", "rewards", "quest_failure_first", "quest_failure_last", "purchase_costs", "reset_thresholds", "colours", "retired"],
    "resources": ["key", "name", "mode", "cleared_by", "lore", "retired", "tradeable", "refill_amount", "refill_seconds", "refill_up_to", "then_spend"],
    "rarities": ["key", "position", "name", "bonus_properties", "reforge_cost", "value_multiplier", "retired"],
    "slots": ["key", "position", "name", "accepts", "retired"],
    "properties": ["key", "name", "category", "weight", "retired"],
    "property_ranges": ["property", "rarity", "min_value", "max_value"],
    "property_pools": ["pool", "property", "weight"],
    "attributes": ["key", "name", "adds_up", "scales", "min_value", "max_value", "retired"],
    "signature_effects": ["key", "name", "description", "power", "retired"],
    "item_templates": ["key", "name", "slot", "rarity", "damage", "armor", "evasion", "signature_effect", "ladder", "value", "mode", "equipment_set", "lore", "retired", "attributes", "min_level", "binds", "blocks_slot", "property_pool"],
    "enhancement_levels": ["ladder", "level", "chance", "cost", "on_failure", "protection_cost", "pity_step", "guaranteed_after", "bonus", "destroy_chance", "downgrade_levels"],
    "enhancement_methods": ["ladder", "level", "method", "chance", "cost", "on_failure", "protection_cost", "pity_step", "guaranteed_after", "destroy_chance", "downgrade_levels"],
    "loot_tables": ["key", "name", "rolls", "retired", "kind"],
    "loot_entries": ["loot_table", "position", "weight", "resource", "item_template", "rarity", "min_quantity", "max_quantity", "nested_table", "chance", "pity_step", "pity_after", "guaranteed_after", "pity_key"],
    "shop_offers": ["key", "position", "resource", "item_template", "rarity", "price", "sell_price", "zone", "retired"]}' $$;
COMMENT ON FUNCTION game_rules_data.declared_columns IS 'The names of the columns that each sheet was installed with.';
-- Filled by the install script through expose(), and so never dumped.
CREATE TABLE game_rules_data.exposed (
    name name PRIMARY KEY,
    level text NOT NULL CHECK (level IN ('public', 'support', 'backend', 'designer', 'operator', 'router'))
);
COMMENT ON TABLE game_rules_data.exposed IS
    'The access level that each function and view needs. Without one, only its owner has it.';

-- By name, so that a dump restores where the roles have other OIDs, or do not exist yet.
CREATE TABLE game_rules_data.role_levels (
    role name,
    level text CHECK (level IN ('support', 'backend', 'designer', 'operator', 'router')),
    PRIMARY KEY (role, level)
);
COMMENT ON TABLE game_rules_data.role_levels IS 'The access levels that grant_access() has given.';
CREATE TABLE game_rules_data.campaigns (
    campaign text COLLATE "C" PRIMARY KEY,
    gift jsonb NOT NULL,
    mode text COLLATE "C",
    started_at timestamptz NOT NULL,
    started_by text NOT NULL
);
COMMENT ON TABLE game_rules_data.campaigns IS 'The terms on which each mass grant was started.';

CREATE TABLE game_rules_data.campaign_claims (
    seq bigint NOT NULL,
    claimed_at timestamptz NOT NULL,
    character_id text COLLATE "C",
    campaign text COLLATE "C",
    PRIMARY KEY (character_id, campaign)
);
COMMENT ON TABLE game_rules_data.campaign_claims IS 'Who has been given which campaign. Never pruned.';
-- The one sheet that has no key.
CREATE UNIQUE INDEX settings_one_row ON game_rules_draft.settings ((true));
CREATE TABLE game_rules_data.once_keys (
    digest text COLLATE "C" PRIMARY KEY
);
COMMENT ON TABLE game_rules_data.once_keys IS
    'The SHA-256 of each key that a step "once" has used. Never pruned or erased.';

CREATE TABLE game_rules_data.once_uses (
    seq bigint NOT NULL,
    used_at timestamptz NOT NULL,
    character_id text COLLATE "C",
    digest text COLLATE "C",
    PRIMARY KEY (character_id, digest)
);
CREATE INDEX once_uses_by_digest ON game_rules_data.once_uses USING hash (digest);
COMMENT ON TABLE game_rules_data.once_uses IS 'Who has used which of those keys. Never pruned.';
-- The owner is the sender or, of a gift from the game, the addressee.  The last six columns repeat
-- what a listing holds and asks, for the indexes.
CREATE TABLE game_rules_data.parcels (
    seq bigint,
    sent_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    recallable boolean NOT NULL,
    character_id text COLLATE "C",
    mode text COLLATE "C" NOT NULL,
    kind text COLLATE "C" NOT NULL,
    to_character_id text COLLATE "C",
    note text,
    resources bytea,
    items bytea,
    price bytea,
    template text COLLATE "C",
    enhancement_level integer NOT NULL,
    resource text COLLATE "C",
    quantity bigint,
    price_resource text COLLATE "C",
    price_amount bigint,
    PRIMARY KEY (character_id, seq)
);
COMMENT ON TABLE game_rules_data.parcels IS 'Goods that have left one character and not reached another.';

CREATE INDEX parcels_by_addressee ON game_rules_data.parcels (to_character_id, sent_at)
    WHERE to_character_id IS NOT NULL;
CREATE INDEX parcels_by_sender ON game_rules_data.parcels ((CASE WHEN kind <> 'gift' THEN character_id END))
    WHERE CASE WHEN kind <> 'gift' THEN character_id END IS NOT NULL;
CREATE INDEX parcels_by_price ON game_rules_data.parcels (trim_scale(price_amount::numeric / quantity))
    WHERE kind = 'listing';
CREATE INDEX parcels_by_template
    ON game_rules_data.parcels (template, trim_scale(price_amount::numeric / quantity))
    WHERE template IS NOT NULL;
CREATE INDEX parcels_by_level
    ON game_rules_data.parcels (template, enhancement_level, trim_scale(price_amount::numeric / quantity))
    WHERE template IS NOT NULL;
CREATE INDEX parcels_by_resource
    ON game_rules_data.parcels (resource, trim_scale(price_amount::numeric / quantity))
    WHERE resource IS NOT NULL;
-- Every key starts with character_id, and nothing here refers to another table,
-- so characters can be spread over servers.  Checks and foreign keys would be
-- paid for by every action; the extension is the only writer, and audit() the
-- check.  src/store/pack.c describes the bytea columns, where NULL means empty.

-- Free space and an untoasted wallet keep the updates on their page.
CREATE TABLE game_rules_data.characters (
    seq bigint NOT NULL DEFAULT 0,
    last_entry_at timestamptz NOT NULL DEFAULT '-infinity',
    frozen boolean NOT NULL DEFAULT false,
    character_id text COLLATE "C" PRIMARY KEY,
    mode text COLLATE "C" NOT NULL,
    records bytea,
    traits bytea,
    counters bytea,
    wallet bytea
) WITH (fillfactor = 60, toast_tuple_target = 8160);
COMMENT ON TABLE game_rules_data.characters IS
    'Each character''s one lock, with the most used books of its active mode.';

CREATE TABLE game_rules_data.books (
    character_id text COLLATE "C",
    mode text COLLATE "C",
    book text COLLATE "C",
    tally bytea NOT NULL,
    PRIMARY KEY (character_id, mode, book)
) WITH (fillfactor = 60, toast_tuple_target = 8160);
COMMENT ON TABLE game_rules_data.books IS 'The books that are not in a character''s own row.';

CREATE TABLE game_rules_data.items (
    arrival bigint NOT NULL,
    seq bigint NOT NULL,
    enhance_draws bigint NOT NULL,
    reforge_draws bigint NOT NULL,
    enhancement_level integer NOT NULL,
    locked boolean NOT NULL,
    character_id text COLLATE "C",
    mode text COLLATE "C",
    item_id text COLLATE "C",
    template text COLLATE "C" NOT NULL,
    rarity text COLLATE "C",
    equipped_slot text COLLATE "C",
    bonus_properties bytea,
    failures bytea,
    attribute_changes bytea,
    data text,
    bound boolean NOT NULL DEFAULT false,
    PRIMARY KEY (character_id, mode, item_id)
) WITH (fillfactor = 85);
CREATE UNIQUE INDEX items_equipped ON game_rules_data.items (character_id, mode, equipped_slot)
    WHERE equipped_slot IS NOT NULL;
COMMENT ON TABLE game_rules_data.items IS 'The items that characters hold.';

-- Fixed-width columns come first, so that none needs padding.
CREATE TABLE game_rules_data.journal (
    seq bigint,
    recorded_at timestamptz NOT NULL,
    fingerprint bigint,
    counterparty_seq bigint,
    reverses bigint,
    rules_version integer NOT NULL,
    character_id text COLLATE "C",
    mode text COLLATE "C" NOT NULL,
    action text COLLATE "C" NOT NULL,
    item_id text COLLATE "C",
    counterparty text COLLATE "C",
    request_id text COLLATE "C",
    reason text,
    operator text,
    body bytea NOT NULL,
    PRIMARY KEY (character_id, seq)
);

-- "POSIX" is "C" by another name, and a lookup that uses the name can use only
-- this index.  Otherwise, while characters have few entries, the planner may
-- choose the primary key, and each action read its character's whole journal.
CREATE UNIQUE INDEX journal_request
    ON game_rules_data.journal (character_id COLLATE "POSIX", request_id)
    WHERE request_id IS NOT NULL;
CREATE INDEX journal_counterparty ON game_rules_data.journal (counterparty)
    WHERE counterparty IS NOT NULL;

-- For reports by time.  New pages are summarized later, so an action only looks it up.
CREATE INDEX journal_time ON game_rules_data.journal USING brin (recorded_at)
    WITH (autosummarize = on);
COMMENT ON TABLE game_rules_data.journal IS 'One entry for every change to a character.';

CREATE TABLE game_rules_data.checkpoints (
    character_id text COLLATE "C",
    mode text COLLATE "C",
    seq bigint NOT NULL,
    body bytea NOT NULL,
    PRIMARY KEY (character_id, mode)
);
COMMENT ON TABLE game_rules_data.checkpoints IS
    'What a character''s pruned entries, up to seq, came to in each mode.';
CREATE TABLE game_rules_data.erased (
    seq bigint NOT NULL,
    mark bytea PRIMARY KEY
);
COMMENT ON TABLE game_rules_data.erased IS
    'A keyed hash of each erased id, with the number of its last journal entry.';

CREATE FUNCTION game_rules_data.words(reason text) RETURNS text[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_words';
COMMENT ON FUNCTION game_rules_data.words IS 'The words of a text, in lower case.';

-- An erasure finds by this the reasons that name a character.  Only a trade or a party that
-- has a reason pays for it.  The predicate is one that journal_counterparty cannot serve.
CREATE INDEX journal_words ON game_rules_data.journal USING gin (game_rules_data.words(reason))
    WITH (gin_pending_list_limit = 64) WHERE counterparty_seq IS NOT NULL AND reason IS NOT NULL;

-- And by this the entry that names a given one, where a party's ring has a gap.
DROP INDEX game_rules_data.journal_counterparty;
CREATE INDEX journal_counterparty ON game_rules_data.journal (counterparty, counterparty_seq)
    WHERE counterparty IS NOT NULL;
-- A logical subscriber finds a row by this index.  Without one it compares whole rows, which
-- differ once an update has given it a column that the publisher lacks.  A primary key would
-- be taken for the key of a sheet's rows.
CREATE UNIQUE INDEX settings_identity ON game_rules_draft.settings (currency);
ALTER TABLE game_rules_draft.settings REPLICA IDENTITY USING INDEX settings_identity;
-- Filled by the install script, and so never dumped.
CREATE TABLE game_rules_data.shipped_sheets (
    sheet text COLLATE "C" PRIMARY KEY,
    rows jsonb NOT NULL
);
COMMENT ON TABLE game_rules_data.shipped_sheets IS 'The default rules, which init() copies.';

CREATE TABLE game_rules_data.rule_versions (
    version integer PRIMARY KEY CHECK (version > 0),
    effective_at timestamptz NOT NULL,
    -- One that was not scheduled is live at once, whatever a clock says later.
    scheduled boolean NOT NULL,
    published_at timestamptz NOT NULL,
    published_by text NOT NULL,
    note text NOT NULL,
    checksum text NOT NULL,
    cancelled_at timestamptz,
    cancelled_by text,
    document jsonb NOT NULL
);
COMMENT ON TABLE game_rules_data.rule_versions IS
    'Every published version of the rules, each a whole snapshot.';

CREATE TABLE game_rules_data.rule_parts (
    checksum text COLLATE "C",
    sheet text COLLATE "C",
    first_key bytea,
    content jsonb NOT NULL,
    PRIMARY KEY (checksum, sheet, first_key)
) WITH (toast_tuple_target = 8160); -- Parts are too small to gain much by compression.
COMMENT ON TABLE game_rules_data.rule_parts IS
    'A second copy of each large version, cut up so that a connection reads only what it uses.';

CREATE TABLE game_rules_data.secrets (
    generation integer PRIMARY KEY,
    secret bytea NOT NULL CHECK (length(secret) > 0),
    created_at timestamptz NOT NULL,
    retired_at timestamptz
);
CREATE UNIQUE INDEX secrets_one_in_use ON game_rules_data.secrets ((true)) WHERE retired_at IS NULL;
COMMENT ON TABLE game_rules_data.secrets IS 'The key of all draws, and those before it.';

CREATE TABLE game_rules_data.disabled_actions (
    action text COLLATE "C" PRIMARY KEY,
    disabled_at timestamptz NOT NULL,
    disabled_by text NOT NULL,
    reason text
);
COMMENT ON TABLE game_rules_data.disabled_actions IS 'Actions that an operator has switched off.';

CREATE FUNCTION game_rules_data.invalidate_cache() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'gr_invalidate_cache';
COMMENT ON FUNCTION game_rules_data.invalidate_cache IS
    'Makes every backend read the rules, the secret and the switches again.';

-- BEFORE covers a statement that reads its own rows and then fails, and the row
-- trigger is the only kind that logical replication fires.
DO $$
DECLARE
    watched text;
BEGIN
    FOREACH watched IN ARRAY '{rule_versions, secrets, disabled_actions}'::text[] LOOP
        EXECUTE format($sql$
            CREATE TRIGGER invalidate_before BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE
                ON game_rules_data.%1$I EXECUTE FUNCTION game_rules_data.invalidate_cache();
            CREATE TRIGGER invalidate_after AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE
                ON game_rules_data.%1$I EXECUTE FUNCTION game_rules_data.invalidate_cache();
            CREATE TRIGGER invalidate_row AFTER INSERT OR UPDATE OR DELETE
                ON game_rules_data.%1$I
                FOR EACH ROW EXECUTE FUNCTION game_rules_data.invalidate_cache();
            ALTER TABLE game_rules_data.%1$I
                ENABLE ALWAYS TRIGGER invalidate_before,
                ENABLE ALWAYS TRIGGER invalidate_after,
                ENABLE ALWAYS TRIGGER invalidate_row$sql$, watched);
    END LOOP;
END
$$;

CREATE FUNCTION game_rules_data.refuse_change() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'a published version of the rules cannot be changed or removed'
        USING ERRCODE = 'RG012', HINT = 'Publish a new version instead.';
END
$$;
COMMENT ON FUNCTION game_rules_data.refuse_change IS 'Keeps published versions as they are.';

CREATE TRIGGER immutable
    BEFORE DELETE OR TRUNCATE OR UPDATE OF version, effective_at, scheduled, checksum, document
    ON game_rules_data.rule_versions EXECUTE FUNCTION game_rules_data.refuse_change();

CREATE FUNCTION game_rules_data.refuse_late_cancel() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM game_rules_data.commit_before(NEW.version, NEW.effective_at, cancels => true);
    RETURN NULL;
END
$$;
COMMENT ON FUNCTION game_rules_data.refuse_late_cancel IS
    'Keeps a version that players have met while its cancellation waited for COMMIT.';

CREATE CONSTRAINT TRIGGER cancelled_in_time AFTER UPDATE OF cancelled_at
    ON game_rules_data.rule_versions DEFERRABLE INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION game_rules_data.refuse_late_cancel();
CREATE TABLE game_rules_data.shard (
    cluster uuid NOT NULL,
    shard integer NOT NULL,
    shards integer NOT NULL,
    -- Set on shard 0 once all have joined.  From then on, no empty database can stand in for one.
    complete boolean NOT NULL
);
CREATE UNIQUE INDEX shard_one_row ON game_rules_data.shard ((true));

-- A logical subscriber needs a key to find the row by, once its table has gained a column.
CREATE UNIQUE INDEX shard_identity ON game_rules_data.shard (shard);
ALTER TABLE game_rules_data.shard REPLICA IDENTITY USING INDEX shard_identity;
COMMENT ON TABLE game_rules_data.shard IS 'This database''s place in a cluster, if it is in one.';
CREATE TYPE game_rules.unexplained_privilege AS (
    role name,
    privilege text,
    object text,
    remedy text
);
COMMENT ON TYPE game_rules.unexplained_privilege IS
    'A privilege that no access level gives, and the command that revokes it.';
CREATE TYPE game_rules.switch_result AS (old_mode text, new_mode text, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.switch_result IS 'The mode that was left, and the one that is active now.';

CREATE TYPE game_rules.mode_access AS (mode text, unlocked boolean, active boolean, name text);
COMMENT ON TYPE game_rules.mode_access IS 'A mode, as it stands for one character.';

CREATE TYPE game_rules.content_row AS (
    kind text, key text, name text, lore text, zone text, retired boolean);
COMMENT ON TYPE game_rules.content_row IS 'One piece of a mode''s content.';

CREATE TYPE game_rules.income_result AS (income bigint, balance bigint, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.income_result IS 'The income collected, and the currency held afterwards.';

CREATE TYPE game_rules.hire_result AS (owned bigint, cost jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.hire_result IS 'How many of the adventurer the party has now, and the cost.';

CREATE TYPE game_rules.hire_terms AS (
    cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text);
COMMENT ON TYPE game_rules.hire_terms IS
    'The terms of a hire. It goes ahead if eligible and nothing is missing.';

CREATE TYPE game_rules.cost_result AS (cost jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.cost_result IS 'What was paid.';

CREATE TYPE game_rules.reward_result AS (gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.reward_result IS 'What was gained.';

CREATE TYPE game_rules.timer_result AS (ends_at timestamptz, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.timer_result IS 'When what was started can be finished.';

CREATE TYPE game_rules.quest_result AS (
    quest text, success boolean, chance numeric, gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.quest_result IS 'How a quest ended, and its chance of success.';

CREATE TYPE game_rules.exploration_result AS (area text, gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.exploration_result IS 'What an exploration found.';

CREATE TYPE game_rules.reset_result AS (
    gained jsonb, cleared_resources jsonb, unlocked_modes jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.reset_result IS 'What a reset paid, took and unlocked.';

CREATE TYPE game_rules.reset_terms AS (
    reset text, eligible boolean, reason text, progress bigint, goal bigint, reward jsonb,
    cleared_parts jsonb, cleared_resources jsonb, cleared_items integer, unlocked_modes jsonb,
    rules_version integer, error_code text);
COMMENT ON TYPE game_rules.reset_terms IS
    'What a reset would pay, clear and unlock now. Progress is gold earned, or for apotheosis '
    'transcendence upgrades owned.';

CREATE TYPE game_rules.option AS (
    action text, kind text, key text, name text, zone text, available boolean,
    cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text, reward jsonb, chance numeric, seconds integer, owned bigint,
    progress bigint, goal bigint, details jsonb);
COMMENT ON TYPE game_rules.option IS
    'One step of the adventure. It is available if it is eligible and nothing is missing.';

CREATE TYPE game_rules.adventure_state AS (
    mode text, adventuring boolean, zone text, power bigint, income_per_second numeric,
    income_due bigint, quest text, quest_ends_at timestamptz, exploration text,
    exploration_ends_at timestamptz, as_of timestamptz);
COMMENT ON TYPE game_rules.adventure_state IS
    'Where an adventure stands. The zone is the furthest that is open.';

CREATE TYPE game_rules.lifetime_record AS (mode text, metric text, value bigint);
COMMENT ON TYPE game_rules.lifetime_record IS 'A count that no reset clears.';
CREATE TYPE game_rules.kill_result AS (
    character_id text, xp bigint, job_xp bigint, gold bigint, level integer, loot jsonb,
    seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.kill_result IS 'What one member was awarded, and their level afterwards.';

CREATE TYPE game_rules.experience_result AS (
    level integer, xp bigint, job_xp bigint, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.experience_result IS 'A character''s level and XP, as set.';

CREATE TYPE game_rules.experience_state AS (
    level integer, xp bigint, job_xp bigint, next_level_xp bigint);
COMMENT ON TYPE game_rules.experience_state IS
    'A character''s level and XP, and the XP at which the next level starts, if there is one.';

CREATE TYPE game_rules.stat_result AS (
    old_value integer, new_value integer, undo_until timestamptz, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.stat_result IS 'A change of a stat. Without one, undo_until is NULL.';

CREATE TYPE game_rules.undo_result AS (
    old_value integer, new_value integer, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.undo_result IS 'A stat before and after an undo.';

CREATE TYPE game_rules.stat_state AS (
    stat text, value integer, min_value integer, max_value integer, name text, retired boolean);
COMMENT ON TYPE game_rules.stat_state IS 'A stat and its bounds.';

CREATE TYPE game_rules.sheet_line AS (stat text, base integer, equipment bigint, value bigint);
COMMENT ON TYPE game_rules.sheet_line IS
    'A stat: the character''s own, what equipment adds, and their sum.';
CREATE TYPE game_rules.steps_result AS (
    cost jsonb, gained jsonb, rolls jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.steps_result IS
    'What a game''s own action took and gave, and how each of its rolls came out.';

CREATE TYPE game_rules.action_option AS (
    action text, cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text, remaining integer, available_at timestamptz);
COMMENT ON TYPE game_rules.action_option IS 'Whether and when a character can take a custom action.';

CREATE TYPE game_rules.once_use AS (character_id text, seq bigint, used_at timestamptz);
COMMENT ON TYPE game_rules.once_use IS 'Who used a key. All is NULL once that character is erased.';

CREATE TYPE game_rules.claw_back_result AS (taken jsonb, spent jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.claw_back_result IS
    'What was still there of an entry''s gain, and what had gone.';
CREATE TYPE game_rules.enhance_option AS (
    method text, cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text, chance numeric, on_failure text, enhancement_level integer, item_seq bigint,
    destroy_chance numeric, downgrade_levels integer);
COMMENT ON TYPE game_rules.enhance_option IS
    'The terms of the next attempt by one method, with the chance that a failure destroys the '
    'item and the levels that it takes otherwise.';
CREATE TYPE game_rules.item_detail AS (
    item_id text, template text, display_name text, rarity text, enhancement_level integer,
    bonus_properties jsonb, signature_effect text, damage bigint, armor bigint, evasion bigint,
    equipped_slot text, slot text, locked boolean, seq bigint,
    attributes jsonb, data jsonb, bound boolean);
COMMENT ON TYPE game_rules.item_detail IS
    'An item as in inventory(), with all its attributes, its data, and whether it is bound.';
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
CREATE TYPE game_rules.history_entry AS (
    seq bigint, recorded_at timestamptz, action text, details text);
COMMENT ON TYPE game_rules.history_entry IS 'A journal entry in words, narrow enough for psql.';

CREATE TYPE game_rules.discrepancy AS (
    character_id text, mode text, kind text, key text, expected text, actual text);
COMMENT ON TYPE game_rules.discrepancy IS
    'Something that a character has (actual) which its journal does not add up to (expected).';
CREATE TYPE game_rules.loot_chance AS (
    loot_table text, position integer, outcome text, name text, rarity text, nested boolean,
    min_amount bigint, max_amount bigint, chance numeric, misses bigint, remaining bigint,
    rules_version integer);
COMMENT ON TYPE game_rules.loot_chance IS
    'The chance that a character''s next roll hits an entry, with its misses or what is left of '
    'it in a box.';

CREATE TYPE game_rules.loot_wait AS (
    mean numeric, p50 numeric, p90 numeric, p99 numeric, at_most bigint);
COMMENT ON TYPE game_rules.loot_wait IS 'The rolls of a loot table until an outcome first comes.';

CREATE TYPE game_rules.loot_attempt AS (
    attempt integer, seq bigint, loot_table text, chance numeric, draw numeric, picked text,
    success boolean, run_chance numeric, odds text, reversed_by bigint);
COMMENT ON TYPE game_rules.loot_attempt IS
    'A try for an entry of a loot table, the chance of missing all so far, and the entry of the '
    'journal that refunded it, if any.';
CREATE TYPE game_rules.display_name AS (
    kind text, key text, name text, description text, retired boolean, slot text);
COMMENT ON TYPE game_rules.display_name IS
    'What players call one key of the rules. The slot is the kind that a template fits, or that '
    'a slot accepts.';
CREATE TYPE game_rules.odds AS (
    rules_version integer, kind text, subject text, level integer, failures integer, outcome text,
    name text, rarity text, min_amount bigint, max_amount bigint, rolls integer, chance numeric,
    effective_chance numeric);
COMMENT ON TYPE game_rules.odds IS
    'An outcome: its chance on one roll, and in effect, given pity or the number of rolls.';

CREATE TYPE game_rules.observation AS (
    kind text, subject text, level integer, outcome text, published numeric, trials bigint,
    hits bigint, observed numeric, low numeric, high numeric, consistent boolean);
COMMENT ON TYPE game_rules.observation IS
    'How often an outcome came, and whether its published chance lies between low and high.';

CREATE TYPE game_rules.forecast AS (
    measure text, resource text, mean numeric, p50 numeric, p90 numeric, p99 numeric);
COMMENT ON TYPE game_rules.forecast IS
    'The attempts, the cost in one resource or the items_destroyed of a climb up a ladder.';

CREATE TYPE game_rules_data.odds_count AS (
    kind text, subject text, level integer, outcome text, published numeric, trials bigint,
    hits bigint);
COMMENT ON TYPE game_rules_data.odds_count IS 'An observation before its confidence interval.';
CREATE TYPE game_rules.streak_attempt AS (
    attempt integer, seq bigint, level integer, chance numeric, draw numeric, success boolean,
    run_chance numeric, odds text, reversed_by bigint);
COMMENT ON TYPE game_rules.streak_attempt IS
    'An attempt, which succeeds if its draw is below its chance, the chance of failing all so far, '
    'and the entry that refunded it, if any.';

CREATE TYPE game_rules.roll_check AS (
    generation integer, subject text, purpose text, attempt bigint, range bigint, draw bigint,
    verified boolean);
COMMENT ON TYPE game_rules.roll_check IS
    'A recorded draw, and whether its secret gives the same. NULL if the secret is another game''s.';

CREATE TYPE game_rules.refund_result AS (returned jsonb, taken jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.refund_result IS 'The resources and items that a refund gave and took back.';

CREATE TYPE game_rules.found_entry AS (
    character_id text, seq bigint, recorded_at timestamptz, mode text, action text, item_id text,
    rules_version integer, paid jsonb, gained jsonb, refundable boolean, reversed_by bigint);
COMMENT ON TYPE game_rules.found_entry IS
    'A journal entry. It is refundable if its action is, and no entry has reversed it.';

CREATE TYPE game_rules.entry_total AS (
    action text, mode text, resource text, entries bigint, characters bigint, paid numeric,
    gained numeric, reversed bigint);
COMMENT ON TYPE game_rules.entry_total IS
    'What the entries of one action moved of one resource, and how many of them have been reversed.';

CREATE TYPE game_rules.gift_result AS (gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.gift_result IS 'What a campaign gave a character.';

CREATE TYPE game_rules.grant_batch AS (granted integer, refused jsonb, next_character_id text);
COMMENT ON TYPE game_rules.grant_batch IS
    'One batch of a mass grant: how many were paid, why others were not, and where the next starts.';

CREATE TYPE game_rules.resource_flow AS (
    day date, mode text, resource text, action text, sources numeric, sinks numeric);
COMMENT ON TYPE game_rules.resource_flow IS
    'How much of a resource one action brought into the game, and took out of it, on a UTC day.';

CREATE TYPE game_rules.erasure AS (entries bigint, items bigint, other_entries bigint);
COMMENT ON TYPE game_rules.erasure IS
    'What an erasure deleted, and how many entries of other characters it changed.';

CREATE TYPE game_rules.prune_batch AS (
    entries bigint, characters integer, skipped integer, cutoff timestamptz, next_character_id text);
COMMENT ON TYPE game_rules.prune_batch IS
    'One batch of pruning: what it folded, how many characters it left, and where the next starts.';
CREATE TYPE game_rules.send_result AS (parcel_seq bigint, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.send_result IS
    'A new parcel. Its parcel_seq is the seq of the entry that sent it.';

CREATE TYPE game_rules.delivery_result AS (gained jsonb, cost jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.delivery_result IS 'What came out of a parcel, and what was paid for it.';
CREATE TYPE game_rules.holding AS (kind text, key text, amount bigint, cleared_by text);
COMMENT ON TYPE game_rules.holding IS
    'Something that a character has, and the least reset that takes it, or "never".';

CREATE TYPE game_rules.adventurer_yield AS (income_per_second numeric, power bigint);
COMMENT ON TYPE game_rules.adventurer_yield IS 'What one adventurer adds to a party.';

CREATE TYPE game_rules.item_figures AS (attributes jsonb, signature_effect text);
COMMENT ON TYPE game_rules.item_figures IS 'What an item has from its template and its level.';
CREATE TYPE game_rules.rule_problem AS (sheet text, row_key text, column_name text, problem text);
COMMENT ON TYPE game_rules.rule_problem IS 'A problem with the rules, and where it is.';

CREATE TYPE game_rules.rule_change AS (
    sheet text, row_key text, change text, column_name text, old_value text, new_value text);
COMMENT ON TYPE game_rules.rule_change IS
    'A row that was added or removed, or one cell of a row that was changed.';
CREATE TYPE game_rules.gain_result AS (gained jsonb, cost jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.gain_result IS
    'What was gained (a bundle, with any new items listed under "items") and what it cost.';

CREATE TYPE game_rules.buy_result AS (price bigint, gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.buy_result IS 'The total paid, and what it bought.';

CREATE TYPE game_rules.sell_result AS (price bigint, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.sell_result IS 'The total that the shop paid.';

CREATE TYPE game_rules.shop_terms AS (
    price bigint, cost jsonb, missing jsonb, eligible boolean, reason text, rules_version integer,
    error_code text);
COMMENT ON TYPE game_rules.shop_terms IS
    'The terms of a purchase or a sale. The cost is the resources that the character hands over.';

CREATE TYPE game_rules.shop_offer AS (
    offer text, name text, resource text, template text, rarity text, price bigint,
    sell_price bigint);
COMMENT ON TYPE game_rules.shop_offer IS 'An offer, with one character''s prices for one.';
CREATE TYPE game_rules.wallet_line AS (
    resource text, amount bigint, next_refill_at timestamptz, full_at timestamptz);
COMMENT ON TYPE game_rules.wallet_line IS
    'A balance. The times are NULL unless it is energy that is not full.';
-- What the views and the public functions are built from.

CREATE OR REPLACE PROCEDURE game_rules_data.expose(level text, VARIADIC names text[])
LANGUAGE sql AS $$
    INSERT INTO game_rules_data.exposed SELECT unnest(names), level
    ON CONFLICT (name) DO UPDATE SET level = excluded.level;
$$;
COMMENT ON PROCEDURE game_rules_data.expose IS
    'Declares the access level of functions and views. That of an action follows from its C.';

CREATE OR REPLACE FUNCTION game_rules_data.clock() RETURNS timestamptz
LANGUAGE c VOLATILE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_clock';
COMMENT ON FUNCTION game_rules_data.clock IS 'The wall clock, or game_rules.test_clock.';

CREATE OR REPLACE FUNCTION game_rules_data.require(value anyelement, name text) RETURNS void
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF value IS NULL THEN
        RAISE EXCEPTION '% must not be null', name
            USING ERRCODE = 'RG002', HINT = format('Pass a value for %s.', name);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.require IS 'Refuses a NULL argument.';

CREATE OR REPLACE FUNCTION game_rules_data.check_quota(count bigint, quota bigint, what text)
RETURNS void LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF count > quota THEN
        RAISE EXCEPTION '%: % is past the limit of %', what, count, quota
            USING ERRCODE = 'RG013', HINT = format('Stay within %s.', quota);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_quota IS 'Refuses what is past a stated limit.';

CREATE OR REPLACE FUNCTION game_rules_data.batch_size(
    given integer, name text, standard integer, quota integer)
RETURNS integer LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF given < 1 THEN
        RAISE EXCEPTION '% must be at least 1, not %', name, given
            USING ERRCODE = 'RG002', HINT = 'Pass a whole number of 1 or more.';
    END IF;
    PERFORM game_rules_data.check_quota(given, quota, name);
    RETURN coalesce(given, standard);
END
$$;
COMMENT ON FUNCTION game_rules_data.batch_size IS 'An optional count of things to do, checked.';

CREATE OR REPLACE FUNCTION game_rules_data.declared_actions()
RETURNS TABLE (action text, symbol text, level text, has_switch boolean)
LANGUAGE c STABLE ROWS 50 AS 'MODULE_PATHNAME', 'gr_declared_actions';
COMMENT ON FUNCTION game_rules_data.declared_actions IS
    'The actions that the library declares, each with the C symbol that its functions name.';

CREATE OR REPLACE FUNCTION game_rules_data.sheet_actions() RETURNS TABLE (action text, retired boolean)
LANGUAGE c STABLE ROWS 50 AS 'MODULE_PATHNAME', 'gr_sheet_actions';
COMMENT ON FUNCTION game_rules_data.sheet_actions IS 'Each row of custom_actions, as custom:NAME.';

CREATE OR REPLACE FUNCTION game_rules_data.is_trade(action text) RETURNS boolean
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_is_trade';
COMMENT ON FUNCTION game_rules_data.is_trade IS 'Whether an action only moves things between two.';

CREATE OR REPLACE FUNCTION game_rules_data.require_initialized() RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM game_rules_data.rule_versions) THEN
        RAISE EXCEPTION 'game_rules is not initialized'
            USING ERRCODE = 'RG001', HINT = CASE WHEN EXISTS (SELECT FROM game_rules_data.secrets)
                THEN 'Publish the first rules with game_rules.publish_rules().'
                ELSE 'Run SELECT game_rules.init() once.' END;
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.require_initialized IS 'Refuses a call before the first rules.';

CREATE OR REPLACE FUNCTION game_rules_data.require_character(character_id text) RETURNS void
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_require_existing';
COMMENT ON FUNCTION game_rules_data.require_character IS
    'Refuses a character id exactly as the functions written in C do.';

CREATE OR REPLACE FUNCTION game_rules_data.resolve_mode(character_id text, item_id text, mode text)
RETURNS text LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_resolve_mode';
COMMENT ON FUNCTION game_rules_data.resolve_mode IS
    'Checks these arguments as the functions written in C do, and returns the mode that is meant.';

-- Nothing is published ahead of a pending version, so later numbers take effect later.
CREATE OR REPLACE FUNCTION game_rules_data.live_version(moment timestamptz) RETURNS integer
LANGUAGE sql STABLE AS $$
    SELECT coalesce(max(version), 0) FROM game_rules_data.rule_versions
    WHERE cancelled_at IS NULL AND (NOT scheduled OR effective_at <= moment)
$$;
COMMENT ON FUNCTION game_rules_data.live_version IS
    'The version that is live when the clock shows this; 0 before init().';

CREATE OR REPLACE FUNCTION game_rules_data.shipped_document() RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object('format', 1, 'sheets', jsonb_object_agg(sheet, rows))
    FROM game_rules_data.shipped_sheets
$$;
COMMENT ON FUNCTION game_rules_data.shipped_document IS 'The default rules as one document.';

-- A view runs its functions as its reader, so these stay open to all.  They see
-- only their arguments, and nobody can name them without access to this schema.

CREATE OR REPLACE FUNCTION game_rules_data.tally_value(tally bytea, key text) RETURNS bigint
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_tally_value';
COMMENT ON FUNCTION game_rules_data.tally_value IS 'One number of a packed tally, or NULL.';

CREATE OR REPLACE FUNCTION game_rules_data.tally_rows(tally bytea)
RETURNS TABLE (key text, value bigint)
LANGUAGE c IMMUTABLE PARALLEL SAFE ROWS 5 AS 'MODULE_PATHNAME', 'gr_tally_rows';
COMMENT ON FUNCTION game_rules_data.tally_rows IS 'A packed tally as rows.';

CREATE OR REPLACE FUNCTION game_rules_data.tally_json(tally bytea) RETURNS jsonb
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_tally_json';
COMMENT ON FUNCTION game_rules_data.tally_json IS 'A packed tally as an object.';

CREATE OR REPLACE FUNCTION game_rules_data.bonuses_json(bonuses bytea) RETURNS jsonb
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_bonuses_json';
COMMENT ON FUNCTION game_rules_data.bonuses_json IS 'Packed bonus properties as an array.';

CREATE OR REPLACE FUNCTION game_rules_data.entry_part(
    body bytea, part text, item_id text DEFAULT NULL)
RETURNS jsonb LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20 AS 'MODULE_PATHNAME', 'gr_entry_part';
COMMENT ON FUNCTION game_rules_data.entry_part IS 'One part of a journal entry''s packed body.';

CALL game_rules_data.expose(
    'public', 'tally_value', 'tally_rows', 'tally_json', 'bonuses_json', 'entry_part',
    'declared_actions', 'sheet_actions');
CREATE OR REPLACE VIEW game_rules.access_levels AS
SELECT role, level, role IN (SELECT rolname FROM pg_roles) AS role_exists
FROM game_rules_data.role_levels;
COMMENT ON VIEW game_rules.access_levels IS 'The levels that grant_access() has given.';

CALL game_rules_data.expose('operator', 'access_levels');
CREATE OR REPLACE VIEW game_rules.error_codes (sqlstate, name, http_status, retryable, description) AS
VALUES
    ('RG001', 'not_initialized', 503, false,
        'The game has no published rules yet, or the extension needs its update.'),
    ('RG002', 'invalid_argument', 400, false, 'An argument is missing, malformed or not allowed.'),
    ('RG003', 'not_found', 404, false, 'A character, item, entry or key does not exist.'),
    ('RG004', 'insufficient_resources', 422, false, 'The character cannot pay.'),
    ('RG005', 'not_eligible', 422, false, 'The rules, a lock or an operator forbid it.'),
    ('RG006', 'max_level', 409, false, 'There is no higher level.'),
    ('RG007', 'stale_state', 409, false, 'What the caller expected has changed since.'),
    ('RG008', 'request_conflict', 409, false, 'The request id was used for another call.'),
    ('RG009', 'mode_locked', 403, false, 'The character has not unlocked the mode.'),
    ('RG010', 'out_of_range', 422, false, 'A number would not fit.'),
    ('RG011', 'undo_expired', 410, false, 'The time for an undo has passed.'),
    ('RG012', 'invalid_rules', 422, false, 'An import or a publish was refused.'),
    ('RG013', 'limit_exceeded', 413, false, 'A size or a count is past its stated limit.'),
    ('RG014', 'already_done', 409, false, 'It can happen only once, and has.'),
    ('40001', 'serialization_failure', 503, true, 'A concurrent transaction came first.'),
    ('40P01', 'deadlock_detected', 503, true, 'Two transactions waited for each other.'),
    ('08006', 'connection_failure', 503, true,
        'A router cannot reach a shard. The call may have been carried out.');
COMMENT ON VIEW game_rules.error_codes IS
    'Every error that a caller should expect, its HTTP status, and whether to retry.';

CALL game_rules_data.expose('public', 'error_codes');
CREATE OR REPLACE FUNCTION game_rules_data.mode_tuning_rows()
RETURNS TABLE (
    mode text, name text, unlocked_by text, gold_income numeric, boss_hp numeric, rewards numeric,
    quest_failure_first numeric, quest_failure_last numeric, purchase_costs numeric,
    reset_thresholds numeric, colours text, retired boolean)
LANGUAGE c STABLE ROWS 3 AS 'MODULE_PATHNAME', 'gr_mode_tuning_rows';
COMMENT ON FUNCTION game_rules_data.mode_tuning_rows IS 'The modes of the live rules.';

CREATE OR REPLACE VIEW game_rules.mode_tuning AS SELECT * FROM game_rules_data.mode_tuning_rows();
COMMENT ON VIEW game_rules.mode_tuning IS 'Each mode of the live rules, and what it multiplies.';

CALL game_rules_data.expose('public', 'mode_tuning', 'mode_tuning_rows');
CREATE OR REPLACE VIEW game_rules.secrets AS
SELECT generation, encode(sha256(secret), 'hex') AS sha256, created_at, retired_at
FROM game_rules_data.secrets;
COMMENT ON VIEW game_rules.secrets IS
    'The hash of each secret. A roll names its secret by the first eight digits.';

CREATE OR REPLACE VIEW game_rules.actions AS
SELECT coalesce(a.action, d.action) COLLATE "C" AS action, d.action IS NULL AS enabled,
    d.disabled_at, d.disabled_by, d.reason
FROM (SELECT action FROM game_rules_data.declared_actions() WHERE has_switch
    UNION ALL SELECT action FROM game_rules_data.sheet_actions() WHERE NOT retired) a
FULL JOIN game_rules_data.disabled_actions d ON d.action = a.action
ORDER BY 1;
COMMENT ON VIEW game_rules.actions IS 'Every action, and whether an operator has switched it off.';

CREATE OR REPLACE VIEW game_rules.campaigns AS
SELECT campaign, gift, mode, started_at, started_by FROM game_rules_data.campaigns
UNION ALL
SELECT campaign, NULL, NULL, min(claimed_at), NULL FROM game_rules_data.campaign_claims k
WHERE NOT EXISTS (SELECT FROM game_rules_data.campaigns c WHERE c.campaign = k.campaign)
GROUP BY campaign;
COMMENT ON VIEW game_rules.campaigns IS
    'Every campaign, with its terms if a mass grant has fixed them.';

CREATE OR REPLACE VIEW game_rules.campaign_claims AS
SELECT character_id, campaign, seq, claimed_at FROM game_rules_data.campaign_claims;
COMMENT ON VIEW game_rules.campaign_claims IS 'Who has been given which campaign, in which entry.';

CALL game_rules_data.expose('public', 'secrets');
CALL game_rules_data.expose('support', 'actions', 'campaigns', 'campaign_claims');
CREATE OR REPLACE FUNCTION game_rules_data.parcel_goods(resources bytea, items bytea) RETURNS jsonb
LANGUAGE c STABLE PARALLEL RESTRICTED COST 100 AS 'MODULE_PATHNAME', 'gr_parcel_goods';
COMMENT ON FUNCTION game_rules_data.parcel_goods IS 'What a parcel holds, as the live rules show it.';

CREATE OR REPLACE VIEW game_rules.parcels AS
SELECT CASE WHEN kind <> 'gift' THEN character_id END AS sender_id, seq AS parcel_seq, mode, kind,
    to_character_id, game_rules_data.parcel_goods(resources, items) AS goods,
    game_rules_data.tally_json(price) AS price, note, sent_at, expires_at, recallable,
    template, enhancement_level, resource, quantity, price_resource,
    trim_scale(price_amount::numeric / quantity) AS unit_price
FROM game_rules_data.parcels;
COMMENT ON VIEW game_rules.parcels IS
    'The open parcels, expired ones included: mail, listings and gifts from the game. The last six '
    'columns describe a listing, for a market search.';

CALL game_rules_data.expose('public', 'parcel_goods');
CALL game_rules_data.expose('support', 'parcels');
CREATE OR REPLACE VIEW game_rules.characters AS
SELECT character_id, mode,
    coalesce(game_rules_data.tally_value(traits, 'level'), 1)::integer AS level,
    coalesce(game_rules_data.tally_value(traits, 'xp'), 0) AS xp,
    coalesce(game_rules_data.tally_value(traits, 'job_xp'), 0) AS job_xp,
    frozen, seq
FROM game_rules_data.characters;
COMMENT ON VIEW game_rules.characters IS
    'Every character, with its active mode, its level and XP there, and its last journal entry.';

CREATE OR REPLACE VIEW game_rules.balances AS
SELECT w.character_id, w.mode, t.key COLLATE "C" AS resource, t.value AS amount
FROM (
    SELECT character_id, mode, wallet FROM game_rules_data.characters
    UNION ALL
    SELECT character_id, mode, tally FROM game_rules_data.books WHERE book = 'wallet'
) w, game_rules_data.tally_rows(w.wallet) t;
COMMENT ON VIEW game_rules.balances IS 'Every balance above zero, in every mode.';

CREATE OR REPLACE VIEW game_rules.items AS
SELECT character_id, mode, item_id, template, rarity, enhancement_level,
    game_rules_data.bonuses_json(bonus_properties) AS bonus_properties,
    equipped_slot, locked,
    game_rules_data.tally_json(failures) AS failures,
    seq
FROM game_rules_data.items;
COMMENT ON VIEW game_rules.items IS
    'Every item held, in every mode, with its failures by level and the seq of its last change.';

CREATE OR REPLACE VIEW game_rules.journal AS
SELECT character_id, seq, recorded_at, mode, action, item_id,
    game_rules_data.entry_part(body, 'moved') AS moved,
    game_rules_data.entry_part(body, 'paid') AS paid,
    game_rules_data.entry_part(body, 'gained') AS gained,
    game_rules_data.entry_part(body, 'income') AS income,
    game_rules_data.entry_part(body, 'items', item_id) AS items,
    game_rules_data.entry_part(body, 'changes') AS changes,
    game_rules_data.entry_part(body, 'rolls') AS rolls,
    counterparty, counterparty_seq, reason, request_id, rules_version, reverses, operator
FROM game_rules_data.journal;
COMMENT ON VIEW game_rules.journal IS
    'Every change to every character. A balance is the sum of moved: gained and income less paid.';

CALL game_rules_data.expose('support', 'characters', 'balances', 'items', 'journal');
-- A view runs its functions as its reader, who may not call live_version() or clock().
CREATE OR REPLACE FUNCTION game_rules.rules_version() RETURNS integer
LANGUAGE c STABLE PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'gr_rules_version';
COMMENT ON FUNCTION game_rules.rules_version IS 'The version that is live; 0 before init().';

CREATE OR REPLACE VIEW game_rules.rule_versions AS
SELECT v.version,
    CASE WHEN v.cancelled_at IS NOT NULL THEN 'cancelled'
        WHEN v.version > live THEN 'scheduled'
        WHEN v.version = live THEN 'live'
        ELSE 'superseded' END AS status,
    v.effective_at, v.note, v.published_by, v.published_at, v.cancelled_by, v.cancelled_at,
    v.checksum
FROM game_rules_data.rule_versions v, game_rules.rules_version() live;
COMMENT ON VIEW game_rules.rule_versions IS
    'Every version of the rules: who published it, when and why. Equal rules have equal checksums.';

CREATE OR REPLACE VIEW game_rules.sheets AS
SELECT c.relname::text COLLATE "C" AS sheet, obj_description(c.oid, 'pg_class') AS description
FROM pg_class c
JOIN pg_depend d ON (d.classid, d.objid) = (c.tableoid, c.oid) AND d.deptype = 'e'
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname = 'game_rules_draft' AND c.relkind = 'r';
COMMENT ON VIEW game_rules.sheets IS 'The draft tables that make up the rules.';

CALL game_rules_data.expose('public', 'rules_version');
CALL game_rules_data.expose('designer', 'rule_versions', 'sheets');
-- Access levels are ordinary privileges, granted a level at a time.

CREATE OR REPLACE FUNCTION game_rules_data.level_privileges(levels text[]) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    WITH included (level) AS (
        SELECT unnest(CASE held COLLATE "C"
            WHEN 'router' THEN '{router, operator, backend, support, designer}'
            WHEN 'operator' THEN '{operator, backend, support, designer}'
            WHEN 'backend' THEN '{backend, support}'
            ELSE ARRAY[held COLLATE "C"] END)
        FROM unnest(levels) held
    ), names AS (
        SELECT e.name FROM game_rules_data.exposed e WHERE e.level IN (TABLE included)
    ), members AS (
        SELECT d.classid, d.objid FROM pg_depend d
        JOIN pg_extension x ON (x.tableoid, x.oid) = (d.refclassid, d.refobjid)
        WHERE x.extname = 'game_rules' AND d.deptype = 'e'
    )
    SELECT format('EXECUTE ON ROUTINE %s', p.oid::regprocedure) FROM pg_proc p
    WHERE p.proname IN (TABLE names) AND (p.tableoid, p.oid) IN (TABLE members)
        AND (p.pronamespace = 'game_rules'::regnamespace OR NOT EXISTS (
            SELECT FROM pg_proc namesake
            WHERE (namesake.proname, namesake.pronamespace) = (p.proname, 'game_rules'::regnamespace)))
    UNION ALL
    SELECT format('SELECT ON %s', c.oid::regclass) FROM pg_class c
    WHERE c.relname IN (TABLE names) AND (c.tableoid, c.oid) IN (TABLE members)
        AND c.relnamespace = 'game_rules'::regnamespace AND c.relkind = 'v'
    UNION ALL
    SELECT 'USAGE ON SCHEMA game_rules_draft' WHERE 'designer' IN (TABLE included)
    UNION ALL
    SELECT 'USAGE ON SCHEMA game_rules_data' WHERE 'router' IN (TABLE included)
    UNION ALL
    -- Never TRIGGER: a designer's trigger would run as the owner in import_csv().
    SELECT format('SELECT, INSERT, UPDATE, DELETE ON %s', c.oid::regclass) FROM pg_class c
    WHERE 'designer' IN (TABLE included) AND (c.tableoid, c.oid) IN (TABLE members)
        AND c.relnamespace = 'game_rules_draft'::regnamespace AND c.relkind = 'r'
$$;
COMMENT ON FUNCTION game_rules_data.level_privileges IS
    'All that these levels allow, each as the middle of a GRANT command.';

CREATE OR REPLACE FUNCTION game_rules_data.check_level(level text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM game_rules_data.require(level, 'level');
    IF level COLLATE "C" NOT IN ('support', 'backend', 'designer', 'operator', 'router') THEN
        RAISE EXCEPTION 'there is no access level "%"', left(level, 128)
            USING ERRCODE = 'RG002',
                HINT = 'The levels are support, backend, designer, operator and router.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_level IS 'Refuses what is not an access level.';

CREATE OR REPLACE FUNCTION game_rules_data.require_role(role name) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM game_rules_data.require(role, 'role');
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = role COLLATE "C") THEN
        RAISE EXCEPTION 'role "%" does not exist', role
            USING ERRCODE = 'RG003', HINT = 'Create it with CREATE ROLE, and pass its name unquoted.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.require_role IS 'Refuses a role that does not exist, and PUBLIC.';

CREATE OR REPLACE FUNCTION game_rules.grant_access(role name, level text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    privilege text;
BEGIN
    PERFORM game_rules_data.check_level(level);
    PERFORM game_rules_data.require_role(role);

    -- Concurrent GRANTs on one object fail rather than wait.
    LOCK TABLE game_rules_data.role_levels IN EXCLUSIVE MODE;
    INSERT INTO game_rules_data.role_levels VALUES (role, level) ON CONFLICT DO NOTHING;

    -- is_superuser speaks of the caller, and not of the owner as whom this runs.
    IF FOUND AND level COLLATE "C" = 'router' AND NOT current_setting('is_superuser')::boolean THEN
        RAISE EXCEPTION 'only a superuser can give the level router'
            USING ERRCODE = 'insufficient_privilege', DETAIL = 'That level reads the secret in use.';
    END IF;
    FOR privilege IN SELECT game_rules_data.level_privileges(ARRAY[level]) LOOP
        EXECUTE format('GRANT %s TO %I', privilege, role);
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules.grant_access IS
    'Lets a role read (support), play (backend), edit and publish rules (designer), do '
    'everything (operator), or be a router''s connection to this shard (router). A role can have '
    'several levels.';

CREATE OR REPLACE FUNCTION game_rules.revoke_access(role name, level text DEFAULT NULL) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    holder name COLLATE "C" := role;
    lost text COLLATE "C" := level;
    privilege text;
BEGIN
    PERFORM game_rules_data.check_level(coalesce(lost, 'router'));
    LOCK TABLE game_rules_data.role_levels IN EXCLUSIVE MODE;
    DELETE FROM game_rules_data.role_levels r
    WHERE r.role = holder AND r.level = coalesce(lost, r.level);

    -- A role that has been dropped is only struck from the list.
    IF NOT FOUND THEN
        PERFORM game_rules_data.require_role(holder);
    END IF;

    -- The owner, as whom this runs, keeps its own privileges.
    FOR privilege IN
        SELECT game_rules_data.level_privileges(ARRAY[coalesce(lost, 'router')])
        FROM pg_roles WHERE rolname = holder AND rolname <> current_user
        EXCEPT
        SELECT game_rules_data.level_privileges(array_agg(r.level))
        FROM game_rules_data.role_levels r WHERE r.role = holder
    LOOP
        EXECUTE format('REVOKE %s FROM %I', privilege, holder);
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules.revoke_access IS
    'Takes one level from a role, or all of them. It keeps what its other levels allow.';

CREATE OR REPLACE FUNCTION game_rules.reapply_access() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    given record;
BEGIN
    LOCK TABLE game_rules_data.role_levels IN EXCLUSIVE MODE;
    FOR given IN SELECT * FROM game_rules.access_levels LOOP
        IF given.role_exists THEN
            PERFORM game_rules.grant_access(given.role, given.level);
        ELSE
            RAISE WARNING 'role "%", which had level %, does not exist', given.role, given.level
                USING HINT = 'Create it and call this again, or use game_rules.revoke_access().';
        END IF;
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules.reapply_access IS
    'Grants every role its levels again. Call it after an update of the extension, or a restore '
    'without privileges.';

CALL game_rules_data.expose('operator', 'grant_access', 'revoke_access', 'reapply_access');
CREATE OR REPLACE FUNCTION game_rules_data.prepare_adoption(character_id text, part integer, mode text)
RETURNS text LANGUAGE c AS 'MODULE_PATHNAME', 'gr_prepare_adoption';
COMMENT ON FUNCTION game_rules_data.prepare_adoption IS
    'Creates and locks a character. Returns the mode to adopt it into, or NULL if that is done.';

CREATE OR REPLACE FUNCTION game_rules_data.write_opening_entry(
    character_id text, resources jsonb, items jsonb, level integer, xp bigint, job_xp bigint,
    stats jsonb, part integer, reason text, mode text)
RETURNS game_rules.action_result LANGUAGE c AS 'MODULE_PATHNAME', 'gr_adopt_character';
COMMENT ON FUNCTION game_rules_data.write_opening_entry IS 'The action behind adopt_character().';

CREATE OR REPLACE FUNCTION game_rules.adopt_character(
    character_id text, resources jsonb DEFAULT NULL, items jsonb DEFAULT NULL,
    level integer DEFAULT NULL, xp bigint DEFAULT NULL, job_xp bigint DEFAULT NULL,
    stats jsonb DEFAULT NULL, part integer DEFAULT NULL, reason text DEFAULT NULL,
    mode text DEFAULT NULL)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    into_mode text := game_rules_data.prepare_adoption(character_id, part, mode);
BEGIN
    IF into_mode IS NULL THEN
        RETURN false;
    END IF;
    PERFORM game_rules_data.write_opening_entry(
        character_id, resources, items, level, xp, job_xp, stats, part, reason, into_mode);
    RETURN true;
END
$$;
COMMENT ON FUNCTION game_rules.adopt_character IS
    'Creates a character with what it had in an existing game, as one opening entry. Returns false, '
    'and changes nothing, if that has been done or the character erased. An item is an object of '
    'grant_item()''s arguments, and may also have equipped_slot and locked.';

CALL game_rules_data.expose('operator', 'adopt_character');
CREATE OR REPLACE FUNCTION game_rules.start_adventuring(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_start_adventuring';
COMMENT ON FUNCTION game_rules.start_adventuring IS
    'Lets a character take part in the adventure of a mode. Harmless a second time.';

CREATE OR REPLACE FUNCTION game_rules.collect_income(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.income_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_collect_income';
COMMENT ON FUNCTION game_rules.collect_income IS 'Pays the income that is due.';

CREATE OR REPLACE FUNCTION game_rules.hire(
    character_id text, adventurer text, quantity bigint DEFAULT 1,
    rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.hire_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_hire';
COMMENT ON FUNCTION game_rules.hire IS
    'Hires adventurers of one kind, for what as many single hires would cost.';

CREATE OR REPLACE FUNCTION game_rules.buy_upgrade(
    character_id text, upgrade text, rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.cost_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_buy_upgrade';
COMMENT ON FUNCTION game_rules.buy_upgrade IS 'Buys an upgrade of any of the three kinds.';

CREATE OR REPLACE FUNCTION game_rules.fight_boss(
    character_id text, boss text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reward_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_fight_boss';
COMMENT ON FUNCTION game_rules.fight_boss IS 'Beats a boss, if the party''s power matches its HP.';

CREATE OR REPLACE FUNCTION game_rules.start_quest(
    character_id text, quest text, rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.timer_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_start_quest';
COMMENT ON FUNCTION game_rules.start_quest IS
    'Sets out on a quest. One can be under way at a time.';

CREATE OR REPLACE FUNCTION game_rules.finish_quest(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.quest_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_finish_quest';
COMMENT ON FUNCTION game_rules.finish_quest IS
    'Rolls the quest whose time is up. A failure is a result, and costs only the time.';

CREATE OR REPLACE FUNCTION game_rules.abandon_quest(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_abandon_quest';
COMMENT ON FUNCTION game_rules.abandon_quest IS 'Gives up the quest that is under way.';

CREATE OR REPLACE FUNCTION game_rules.start_exploration(
    character_id text, area text, rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.timer_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_start_exploration';
COMMENT ON FUNCTION game_rules.start_exploration IS
    'Sets out to explore an area. One can be under way at a time.';

CREATE OR REPLACE FUNCTION game_rules.finish_exploration(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.exploration_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_finish_exploration';
COMMENT ON FUNCTION game_rules.finish_exploration IS
    'Rolls the loot of the exploration whose time is up.';

CREATE OR REPLACE FUNCTION game_rules.abandon_exploration(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_abandon_exploration';
COMMENT ON FUNCTION game_rules.abandon_exploration IS 'Gives up the exploration that is under way.';

CREATE OR REPLACE FUNCTION game_rules.craft(
    character_id text, recipe text, quantity bigint DEFAULT 1, rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.gain_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_craft';
COMMENT ON FUNCTION game_rules.craft IS
    'Makes a recipe, as many times as the quantity says. The character need not be adventuring.';

CREATE OR REPLACE FUNCTION game_rules.claim_achievement(
    character_id text, achievement text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reward_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_claim_achievement';
COMMENT ON FUNCTION game_rules.claim_achievement IS
    'Pays an achievement whose goal is reached, once.';

CREATE OR REPLACE FUNCTION game_rules.claim_daily_challenge(
    character_id text, challenge text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reward_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_claim_daily_challenge';
COMMENT ON FUNCTION game_rules.claim_daily_challenge IS
    'Pays one of today''s challenges whose goal is reached, once that day.';

CREATE OR REPLACE FUNCTION game_rules.prestige(
    character_id text, rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reset_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_prestige';
COMMENT ON FUNCTION game_rules.prestige IS
    'Resets the run, for the currency that buys prestige upgrades.';

CREATE OR REPLACE FUNCTION game_rules.transcendence(
    character_id text, rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reset_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_transcendence';
COMMENT ON FUNCTION game_rules.transcendence IS
    'Resets the run and the prestige upgrades, for the currency that buys transcendence upgrades.';

CREATE OR REPLACE FUNCTION game_rules.apotheosis(
    character_id text, rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reset_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_apotheosis';
COMMENT ON FUNCTION game_rules.apotheosis IS
    'Resets the mode, and unlocks those that follow it. Needs every transcendence upgrade.';

CREATE OR REPLACE FUNCTION game_rules.adventure(character_id text, mode text DEFAULT NULL)
RETURNS game_rules.adventure_state
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_adventure';
COMMENT ON FUNCTION game_rules.adventure IS 'A character''s zone, power, income and timers.';

CREATE OR REPLACE FUNCTION game_rules.options(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.option
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_options';
COMMENT ON FUNCTION game_rules.options IS
    'Every step of the adventure, with its cost and odds, and what blocks it if anything does.';

CREATE OR REPLACE FUNCTION game_rules.hire_quote(
    character_id text, adventurer text, quantity bigint DEFAULT 1, mode text DEFAULT NULL)
RETURNS game_rules.hire_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_hire_quote';
COMMENT ON FUNCTION game_rules.hire_quote IS 'What hire() would cost now.';

CREATE OR REPLACE FUNCTION game_rules.reset_preview(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.reset_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_reset_preview';
COMMENT ON FUNCTION game_rules.reset_preview IS
    'What each of the three resets would pay and clear now.';

CALL game_rules_data.expose('support', 'adventure', 'options', 'hire_quote', 'reset_preview');
CREATE OR REPLACE FUNCTION game_rules.audit(character_id text DEFAULT NULL)
RETURNS SETOF game_rules.discrepancy
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_audit';
COMMENT ON FUNCTION game_rules.audit IS
    'Compares what one character has, or all have, with what the journal adds up to. No rows '
    'means all is well.';

CALL game_rules_data.expose('support', 'audit');
CREATE OR REPLACE FUNCTION game_rules.grant_campaign(
    character_id text, campaign text, gift jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.gift_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_grant_campaign';
COMMENT ON FUNCTION game_rules.grant_campaign IS
    'Gives a character a gift, unless it has had that campaign. A gift is a bundle, which may also '
    'list items: {"gold": 5, "items": [{"template": "emberfang", "enhancement_level": 1}]}.';

CREATE OR REPLACE FUNCTION game_rules.mail_campaign(
    character_id text, campaign text, gift jsonb, expires_at timestamptz DEFAULT NULL,
    note text DEFAULT NULL, reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.send_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_mail_campaign';
COMMENT ON FUNCTION game_rules.mail_campaign IS
    'Mails a character a gift, as mail_gift() does, unless it has had that campaign.';

CREATE OR REPLACE FUNCTION game_rules_data.check_campaign(
    campaign text, gift jsonb, reason text, mode text)
RETURNS void LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_check_campaign';
COMMENT ON FUNCTION game_rules_data.check_campaign IS
    'Refuses terms that grant_campaign() would refuse for any character.';

CREATE OR REPLACE FUNCTION game_rules_data.rehearse_campaign(
    character_id text, gift jsonb, by_mail boolean, mode text)
RETURNS void LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_rehearse_campaign';
COMMENT ON FUNCTION game_rules_data.rehearse_campaign IS
    'Refuses a gift that grant_campaign() or mail_campaign() would refuse for this character.';

CREATE OR REPLACE FUNCTION game_rules_data.check_campaign_terms(campaign text, gift jsonb, mode text)
RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    started game_rules_data.campaigns;
BEGIN
    SELECT * INTO started FROM game_rules_data.campaigns c
    WHERE c.campaign = check_campaign_terms.campaign COLLATE "C";
    IF FOUND AND (started.gift <> gift OR started.mode IS DISTINCT FROM mode COLLATE "C") THEN
        RAISE EXCEPTION 'campaign "%" was started with another gift or mode', campaign
            USING ERRCODE = 'RG008', DETAIL = format('Its gift is %s.', started.gift),
                HINT = 'Give it on the terms in game_rules.campaigns, or start another.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_campaign_terms IS
    'Refuses terms other than those that a mass grant has fixed for the campaign, if one has.';

CREATE OR REPLACE FUNCTION game_rules_data.start_campaign(campaign text, gift jsonb, mode text)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO game_rules_data.campaigns
    VALUES (campaign, gift, mode, game_rules_data.clock(), session_user) ON CONFLICT DO NOTHING;
    PERFORM game_rules_data.check_campaign_terms(campaign, gift, mode);
END
$$;
COMMENT ON FUNCTION game_rules_data.start_campaign IS
    'Records the terms of a mass grant, or holds a later batch to them.';

CREATE OR REPLACE FUNCTION game_rules_data.unpaid_characters(
    campaign text, among text[], first_id text, count integer)
RETURNS text[] LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN among IS NULL THEN ARRAY(
        SELECT c.character_id FROM game_rules_data.characters c
        WHERE c.character_id >= first_id COLLATE "C" AND NOT EXISTS (
            SELECT FROM game_rules_data.campaign_claims k
            WHERE k.character_id = c.character_id AND k.campaign = $1 COLLATE "C" OFFSET 0)
        ORDER BY 1 LIMIT count)
    ELSE ARRAY(
        SELECT id FROM (SELECT DISTINCT unnest(among) COLLATE "C" ORDER BY 1) listed (id)
        WHERE id >= first_id COLLATE "C" AND NOT EXISTS (
            SELECT FROM game_rules_data.campaign_claims k
            WHERE k.character_id = id AND k.campaign = $1 COLLATE "C" OFFSET 0)
        ORDER BY 1 LIMIT count) END
$$;
COMMENT ON FUNCTION game_rules_data.unpaid_characters IS
    'The next ids, in the order that they are locked in, that have not had a campaign.';

CREATE OR REPLACE FUNCTION game_rules_data.run_campaign(
    campaign text, gift jsonb, character_ids text[], from_character_id text, max_characters integer,
    reason text, mode text, by_mail boolean, expires_at timestamptz, note text)
RETURNS game_rules.grant_batch LANGUAGE plpgsql AS $$
DECLARE
    most integer := game_rules_data.batch_size(
        max_characters, 'max_characters', 1000, 1000);
    batch game_rules.grant_batch := ROW(0, jsonb_build_object(), NULL::text);
    ids text[];
    id text;
BEGIN
    PERFORM game_rules_data.check_campaign(campaign, gift, reason, mode);
    PERFORM game_rules_data.check_quota(
        cardinality(character_ids), 100000, 'ids in character_ids');
    PERFORM game_rules_data.require(listed, 'an id in character_ids') FROM unnest(character_ids) listed
    WHERE listed IS NULL;
    PERFORM game_rules_data.start_campaign(campaign, gift, mode);

    ids := game_rules_data.unpaid_characters(
        campaign, character_ids, coalesce(from_character_id, ''), most + 1);
    FOREACH id IN ARRAY ids[:most] LOOP
        PERFORM FROM game_rules_data.characters c WHERE c.character_id = id COLLATE "C" FOR NO KEY UPDATE;

        -- A concurrent batch may have come first.
        CONTINUE WHEN EXISTS (
            SELECT FROM game_rules_data.campaign_claims k
            WHERE k.character_id = id COLLATE "C" AND k.campaign = run_campaign.campaign COLLATE "C");

        -- Past 64 subtransactions that write, other connections' snapshots slow down.  So
        -- refusals are caught in a rehearsal, which writes nothing.
        BEGIN
            PERFORM game_rules_data.rehearse_campaign(id, gift, by_mail, mode);
        EXCEPTION WHEN SQLSTATE 'RG003' OR SQLSTATE 'RG009' OR SQLSTATE 'RG010' OR SQLSTATE 'RG013' THEN
            batch.refused := batch.refused || jsonb_build_object(left(id, 128 + 1), SQLERRM);
            CONTINUE;
        END;
        IF by_mail THEN
            PERFORM game_rules.mail_campaign(id, campaign, gift, expires_at, note, reason, mode => mode);
        ELSE
            PERFORM game_rules.grant_campaign(id, campaign, gift, reason, mode => mode);
        END IF;
        batch.granted := batch.granted + 1;
    END LOOP;
    batch.next_character_id := ids[most + 1];
    RETURN batch;
END
$$;
COMMENT ON FUNCTION game_rules_data.run_campaign IS 'One batch of mass_grant() or mass_mail().';

CREATE OR REPLACE FUNCTION game_rules.mass_grant(
    campaign text, gift jsonb, character_ids text[] DEFAULT NULL,
    from_character_id text DEFAULT NULL, max_characters integer DEFAULT NULL,
    reason text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.grant_batch
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.run_campaign($1, $2, $3, $4, $5, $6, $7, false, NULL, NULL)
$$;
COMMENT ON FUNCTION game_rules.mass_grant IS
    'Gives a campaign to the next batch of characters, all or the listed ones, that have not had '
    'it. Commit, and call again from next_character_id until that is NULL.';

CREATE OR REPLACE FUNCTION game_rules.mass_mail(
    campaign text, gift jsonb, character_ids text[] DEFAULT NULL,
    from_character_id text DEFAULT NULL, max_characters integer DEFAULT NULL,
    expires_at timestamptz DEFAULT NULL, note text DEFAULT NULL,
    reason text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.grant_batch
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.run_campaign($1, $2, $3, $4, $5, $8, $9, true, $6, $7)
$$;
COMMENT ON FUNCTION game_rules.mass_mail IS
    'Like mass_grant(), but each character gets the gift as mail, and has to claim it.';

CALL game_rules_data.expose('operator', 'mass_grant', 'mass_mail');
CREATE OR REPLACE FUNCTION game_rules.create_character(character_id text)
RETURNS boolean
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_create_character';
COMMENT ON FUNCTION game_rules.create_character IS
    'Creates a character at level 1 in the first mode, owning nothing. Returns false, and changes '
    'nothing, if it exists.';

CREATE OR REPLACE FUNCTION game_rules.freeze_character(
    character_id text, reason text DEFAULT NULL, request_id text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_freeze_character';
COMMENT ON FUNCTION game_rules.freeze_character IS
    'Refuses every action by or with a character, but an operator''s. Reads and retries still work.';

CREATE OR REPLACE FUNCTION game_rules.unfreeze_character(
    character_id text, reason text DEFAULT NULL, request_id text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_unfreeze_character';
COMMENT ON FUNCTION game_rules.unfreeze_character IS 'Lets a frozen character act again.';

CALL game_rules_data.expose('backend', 'create_character');
-- A game's own actions.

CREATE OR REPLACE FUNCTION game_rules.transact(
    character_id text, action text, steps jsonb, intent jsonb DEFAULT NULL,
    rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.steps_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_transact';
COMMENT ON FUNCTION game_rules.transact IS
    'Runs a list of steps, such as [{"spend": {"gold": 5}}, {"add_xp": 9}], as one journal entry, '
    'all or nothing. With an intent, a retry is compared by that and not by the steps.';

CREATE OR REPLACE FUNCTION game_rules.perform_action(
    character_id text, action text, quantity bigint DEFAULT 1, item_id text DEFAULT NULL,
    rules_version integer DEFAULT NULL, expected_seq bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.steps_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_perform_action';
COMMENT ON FUNCTION game_rules.perform_action IS
    'Takes an action of the sheet custom_actions, as many times as the quantity says, as one '
    'journal entry. The item is the one that the action uses up, if any.';

CREATE OR REPLACE FUNCTION game_rules.action_options(
    character_id text, category text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.action_option
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_action_options';
COMMENT ON FUNCTION game_rules.action_options IS
    'Quotes each custom action that a character can take now or later.';

CREATE OR REPLACE FUNCTION game_rules.find_once_key(key text)
RETURNS SETOF game_rules.once_use
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.require(key, 'key');

    SELECT u.character_id, u.seq, u.used_at
    FROM game_rules_data.once_keys k LEFT JOIN game_rules_data.once_uses u USING (digest)
    WHERE digest = encode(sha256(convert_to(key, 'UTF8')), 'hex') COLLATE "C"
$$;
COMMENT ON FUNCTION game_rules.find_once_key IS
    'The character and the entry that used a key of the step "once", or no row if it is unused.';

CALL game_rules_data.expose('support', 'action_options', 'find_once_key');
-- Internal functions of a release that nothing calls any more.  Each keeps its declaration,
-- because a dump names a function on which anything was granted, and would not restore without it.
DO $$
DECLARE
    declaration text;
BEGIN
    FOREACH declaration IN ARRAY ARRAY[
        'describe_bonuses(bonuses jsonb) RETURNS text',
        'describe_chances(rolls jsonb) RETURNS text[]',
        'describe_change(change jsonb, action text) RETURNS text',
        'describe_entry(entry game_rules.journal, width integer) RETURNS text',
        'describe_item_change(change jsonb) RETURNS text',
        'document_rows(document jsonb)
            RETURNS TABLE (sheet text, key jsonb, place bigint, cells jsonb)',
        'erase_from_others(id text) RETURNS bigint',
        'item_rolls(actions text[], since timestamptz, until timestamptz)
            RETURNS TABLE (rules_version integer, template text, rarity text, rolls jsonb)',
        'repeated_members(document json) RETURNS SETOF text',
        'replace_sheets(sheets text[], files bytea[], arrays jsonb[]) RETURNS integer',
        'tidy_rows(sheet text, rows jsonb) RETURNS jsonb',
        'trim_numbers(value jsonb) RETURNS jsonb',
        'wrap(line text, width integer) RETURNS text']
    LOOP
        EXECUTE format(
            'CREATE OR REPLACE FUNCTION game_rules_data.%s LANGUAGE c AS %L, %L',
            declaration, 'MODULE_PATHNAME', 'gr_disused');
        EXECUTE format('COMMENT ON FUNCTION game_rules_data.%s IS %L',
            split_part(declaration, '(', 1), 'No longer used, and kept for old dumps.');
    END LOOP;
END
$$;
-- The rules as one document: {"format": 1, "sheets": {"modes": [{"key": ...}, ...], ...}}.
--
-- Equal rules have one tidy form on every server, which is what a version stores and
-- checksums.  All that is known here of a sheet comes from its table's definition.

CREATE OR REPLACE FUNCTION game_rules_data.draft_sheets() RETURNS SETOF text
LANGUAGE sql STABLE AS $$ SELECT sheet FROM game_rules.sheets ORDER BY sheet $$;
COMMENT ON FUNCTION game_rules_data.draft_sheets IS 'The names of the draft tables, in order.';

-- A sheet of one row has a unique index on a constant, and so no key column.
CREATE OR REPLACE FUNCTION game_rules_data.key_columns(draft regclass) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    key smallint[] := (
        SELECT i.indkey FROM pg_index i WHERE i.indrelid = draft AND i.indisunique
        ORDER BY i.indisprimary DESC, i.indkey::text LIMIT 1);
BEGIN
    RETURN ARRAY(
        SELECT attname FROM pg_attribute
        WHERE attrelid = draft AND attnum > 0 AND NOT attisdropped
            AND coalesce(attnum = ANY (key), true)
        ORDER BY array_position(key, attnum), attnum);
END
$$;
COMMENT ON FUNCTION game_rules_data.key_columns IS 'The columns that identify a row of a draft table.';

CREATE OR REPLACE FUNCTION game_rules_data.sheet_columns(sheet text)
RETURNS TABLE (name text, place integer, key_place integer, is_text boolean, default_sql text)
LANGUAGE plpgsql STABLE ROWS 10 AS $$
DECLARE
    draft regclass := to_regclass(format('game_rules_draft.%I', sheet));
    key text[] := game_rules_data.key_columns(draft);
BEGIN
    RETURN QUERY
    SELECT a.attname::text, a.attnum::integer, array_position(key COLLATE "C", a.attname::text),
        a.attcollation <> 0, pg_get_expr(d.adbin, d.adrelid)
    FROM pg_attribute a
    LEFT JOIN pg_attrdef d ON (d.adrelid, d.adnum) = (a.attrelid, a.attnum)
    WHERE a.attrelid = draft AND a.attnum > 0 AND NOT a.attisdropped;
END
$$;
COMMENT ON FUNCTION game_rules_data.sheet_columns IS
    'The columns of a draft table, and the place of each in the key that identifies a row.';

CREATE OR REPLACE FUNCTION game_rules_data.tidy_document(document jsonb) RETURNS jsonb
LANGUAGE c STABLE STRICT SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_tidy_document';
COMMENT ON FUNCTION game_rules_data.tidy_document IS
    'A well-formed document with today''s sheets and columns, its rows in order and its numbers trimmed.';

CREATE OR REPLACE FUNCTION game_rules_data.draft_document() RETURNS jsonb
LANGUAGE c STABLE SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_draft_document';
COMMENT ON FUNCTION game_rules_data.draft_document IS 'The draft as one tidy document.';

CREATE OR REPLACE FUNCTION game_rules_data.document_text(document jsonb) RETURNS text
LANGUAGE c STABLE STRICT SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_document_text';
COMMENT ON FUNCTION game_rules_data.document_text IS 'A tidy document, with a line for each row.';

CREATE OR REPLACE FUNCTION game_rules_data.document_checksum(document jsonb) RETURNS text
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_document_checksum';
COMMENT ON FUNCTION game_rules_data.document_checksum IS
    'The SHA-256 of a document''s text. Refuses one whose export would be too large to import.';

CREATE OR REPLACE FUNCTION game_rules_data.require_version(version integer)
RETURNS game_rules_data.rule_versions LANGUAGE plpgsql STABLE AS $$
DECLARE
    stored game_rules_data.rule_versions;
BEGIN
    PERFORM game_rules_data.require_initialized();
    PERFORM game_rules_data.require(version, 'version');
    SELECT * INTO stored FROM game_rules_data.rule_versions v
    WHERE v.version = require_version.version;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'version % of the rules does not exist', version
            USING ERRCODE = 'RG003', HINT = 'The view game_rules.rule_versions lists them.';
    END IF;
    RETURN stored;
END
$$;
COMMENT ON FUNCTION game_rules_data.require_version IS 'A version, which has to exist.';

CREATE OR REPLACE FUNCTION game_rules_data.version_document(version integer) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT game_rules_data.tidy_document((game_rules_data.require_version(version)).document)
$$;
COMMENT ON FUNCTION game_rules_data.version_document IS 'A version as one tidy document.';

CREATE OR REPLACE FUNCTION game_rules.export_rules(version integer DEFAULT NULL) RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.document_text(CASE WHEN version IS NULL
        THEN game_rules_data.draft_document() ELSE game_rules_data.version_document(version) END)
$$;
COMMENT ON FUNCTION game_rules.export_rules IS
    'The draft, or a version, as one JSON document with a line for each row.';

CALL game_rules_data.expose('designer', 'export_rules');
-- Replacing many sheets of the draft at once: all of them change, or none.

-- The message carries the first problem, for clients that show nothing else.
CREATE OR REPLACE FUNCTION game_rules_data.refuse_problems(problems text[], hint text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF problems <> '{}' THEN
        RAISE EXCEPTION 'the rules have %: %',
            CASE cardinality(problems) WHEN 1 THEN '1 problem'
                ELSE cardinality(problems) || ' problems, the first' END, problems[1]
            USING ERRCODE = 'RG012',
                DETAIL = array_to_string(problems[:1000], E'\n'),
                HINT = hint;
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.refuse_problems IS 'Raises one error for a list of problems.';

-- Whoever needs both takes this before the lock on rule_versions.
CREATE OR REPLACE FUNCTION game_rules_data.lock_draft() RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    sheet text;
BEGIN
    FOR sheet IN SELECT game_rules_data.draft_sheets() LOOP
        EXECUTE format('LOCK TABLE game_rules_draft.%I IN SHARE ROW EXCLUSIVE MODE', sheet);
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.lock_draft IS 'Keeps out other writers of the draft.';

CREATE OR REPLACE FUNCTION game_rules_data.import_rows(sheet text, rows jsonb) RETURNS integer
LANGUAGE c AS 'MODULE_PATHNAME', 'gr_import_rows';
COMMENT ON FUNCTION game_rules_data.import_rows IS 'Like import_csv(), for an array of objects.';

CREATE OR REPLACE FUNCTION game_rules_data.fill_sheets(sheets text[], files bytea[], document jsonb)
RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    known text[] := ARRAY(SELECT game_rules_data.draft_sheets());
    given record;
    detail text;
    problems text[] := ARRAY[]::text[];
    total integer := 0;
BEGIN
    PERFORM game_rules_data.check_quota(cardinality(sheets), 1000, 'sheets');
    PERFORM game_rules_data.lock_draft();
    FOR given IN
        SELECT *, count(*) OVER (PARTITION BY g.sheet ORDER BY g.n) AS nth
        FROM unnest(sheets, files) WITH ORDINALITY g (sheet, file, n)
        -- The cells of other sheets are read by what these three hold.
        ORDER BY array_position('{settings, attributes, resources}', g.sheet), g.sheet, g.n
    LOOP
        IF given.sheet <> ALL (known) THEN
            problems := problems || format('%s: there is no such sheet', left(given.sheet, 128));
        ELSIF given.nth > 1 THEN
            problems := problems || format('%s: the sheet is given twice', given.sheet);
        ELSE
            BEGIN
                total := total + CASE WHEN document IS NULL
                    THEN game_rules.import_csv(given.sheet, given.file)
                    ELSE game_rules_data.import_rows(given.sheet,
                        coalesce(document #> ARRAY['sheets', given.sheet], '[]')) END;
            EXCEPTION WHEN SQLSTATE 'RG012' THEN
                GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
                problems := problems || ARRAY(
                    SELECT given.sheet || CASE WHEN line LIKE 'row %' THEN ', ' ELSE ': ' END || line
                    FROM string_to_table(detail, E'\n') line);
            END;
        END IF;
    END LOOP;
    PERFORM game_rules_data.refuse_problems(
        ARRAY(SELECT line FROM unnest(problems) WITH ORDINALITY p (line, n)
            ORDER BY substring(line, '^[^,:]*') COLLATE "C", n),
        'Correct them and import again. The draft has not changed. '
        'Validation of the rules as a whole follows once these are mended, and may find more.');
    RETURN total;
END
$$;
COMMENT ON FUNCTION game_rules_data.fill_sheets IS
    'Fills each sheet from its CSV file or from the document, and reports the problems of all.';

CREATE OR REPLACE FUNCTION game_rules.import_sheets(sheets text[], contents bytea[]) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM game_rules_data.require(sheets, 'sheets');
    PERFORM game_rules_data.require(contents, 'contents');
    IF cardinality(sheets) <> cardinality(contents) THEN
        RAISE EXCEPTION 'sheets has % elements, but contents has %',
            cardinality(sheets), cardinality(contents)
            USING ERRCODE = 'RG002', HINT = 'Pass one file for each sheet.';
    END IF;
    RETURN game_rules_data.fill_sheets(sheets, contents, NULL);
END
$$;
COMMENT ON FUNCTION game_rules.import_sheets IS
    'Does import_csv() for several sheets, with the problems of all in one error.';

CREATE OR REPLACE FUNCTION game_rules_data.sheets_in(document jsonb) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN ARRAY(SELECT jsonb_object_keys(document -> 'sheets'));
END
$$;
COMMENT ON FUNCTION game_rules_data.sheets_in IS 'The names of a document''s sheets.';

CREATE OR REPLACE FUNCTION game_rules_data.replace_draft(document jsonb) RETURNS integer
LANGUAGE plpgsql AS $$
DECLARE
    given text[] := game_rules_data.sheets_in(document);
    sheets text[] := ARRAY(SELECT game_rules_data.draft_sheets() UNION SELECT unnest(given));
BEGIN
    RETURN game_rules_data.fill_sheets(sheets, NULL, document);
END
$$;
COMMENT ON FUNCTION game_rules_data.replace_draft IS
    'Makes the draft equal a document, and returns its number of rows.';

-- The caller has locked the draft.
CREATE OR REPLACE FUNCTION game_rules_data.update_draft(document jsonb) RETURNS void
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    stale text[] := ARRAY(
        SELECT DISTINCT sheet FROM game_rules_data.changed_rows(game_rules_data.draft_document(), document));
BEGIN
    PERFORM game_rules_data.fill_sheets(stale, NULL, document);
END
$$;
COMMENT ON FUNCTION game_rules_data.update_draft IS
    'Makes the draft equal a tidy document, and rewrites only the sheets that differ.';

CREATE OR REPLACE FUNCTION game_rules_data.read_document(content text) RETURNS jsonb
LANGUAGE c STABLE STRICT AS 'MODULE_PATHNAME', 'gr_read_document';
COMMENT ON FUNCTION game_rules_data.read_document IS
    'The document of format 1 in a text, or an array of the members that it gives twice, or NULL.';

CREATE OR REPLACE FUNCTION game_rules_data.parse_document(content text) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    hint constant text := 'Pass a document as game_rules.export_rules() writes it. '
        'The draft has not changed.';
    document jsonb;
    cause text;
    context text;
BEGIN
    PERFORM game_rules_data.require(content, 'document');
    PERFORM game_rules_data.check_quota(octet_length(content), 134217728,
        'bytes in document');

    BEGIN
        document := game_rules_data.read_document(content);
    EXCEPTION WHEN data_exception OR program_limit_exceeded OR feature_not_supported THEN
        GET STACKED DIAGNOSTICS cause = PG_EXCEPTION_DETAIL, context = PG_EXCEPTION_CONTEXT;
        RAISE EXCEPTION 'the document cannot be read as JSON: %', left(SQLERRM, 200)
            USING ERRCODE = 'RG012', HINT = hint,
                DETAIL = concat_ws(' ', left(cause, 200), substring(context, E'^JSON[^\n]*'));
    END;

    IF document IS NULL THEN
        RAISE EXCEPTION 'not a rules document of format 1'
            USING ERRCODE = 'RG012', HINT = hint,
                DETAIL = 'It has the members "format" and "sheets", and no other. '
                    'One of a later format needs a later game_rules.';
    ELSIF jsonb_typeof(document) = 'array' THEN
        PERFORM game_rules_data.refuse_problems(
            ARRAY(SELECT m || ': is given twice' FROM jsonb_array_elements_text(document) m), hint);
    END IF;
    RETURN document;
END
$$;
COMMENT ON FUNCTION game_rules_data.parse_document IS
    'The JSON in a document''s text, checked down to its list of sheets.';

CREATE OR REPLACE FUNCTION game_rules.import_rules(document text) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    parsed jsonb := game_rules_data.parse_document(document);
    total integer := game_rules_data.replace_draft(parsed);
    given text[] := game_rules_data.sheets_in(parsed);
    lacking text;
BEGIN
    SELECT string_agg(sheet, ', ') INTO lacking
    FROM game_rules_data.draft_sheets() sheet WHERE sheet <> ALL (given);
    IF lacking IS NOT NULL THEN
        RAISE NOTICE 'sheets that the document lacks are now empty: %', lacking;
    END IF;
    RETURN total;
END
$$;
COMMENT ON FUNCTION game_rules.import_rules IS
    'Replaces the whole draft with a document from export_rules(), and returns its number of rows.';

CREATE OR REPLACE FUNCTION game_rules.reset_draft(version integer DEFAULT NULL) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    -- Choose the version only after a publish that holds the draft has ended.
    PERFORM game_rules_data.lock_draft();
    version := coalesce(version, game_rules_data.live_version(game_rules_data.clock()));
    PERFORM game_rules_data.replace_draft(game_rules_data.version_document(version));
    RETURN version;
END
$$;
COMMENT ON FUNCTION game_rules.reset_draft IS
    'Discards the draft for a copy of a version, the live one by default, and returns its number.';

CALL game_rules_data.expose('designer', 'import_sheets', 'import_rules', 'reset_draft');
-- Where resources come from, where they go, and who holds them.  Every figure but
-- "largest" can be summed over the servers of one game.

CREATE OR REPLACE FUNCTION game_rules.resource_flows_between(first_day date, last_day date)
RETURNS SETOF game_rules.resource_flow
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.require(first_day, 'first_day'), game_rules_data.require(last_day, 'last_day');

    SELECT (j.recorded_at AT TIME ZONE 'UTC')::date, j.mode, m.key COLLATE "C",
        CASE part WHEN 'income' THEN part ELSE j.action END,
        coalesce(sum(m.value::numeric) FILTER (WHERE part NOT IN ('paid', 'burnt')), 0),
        coalesce(sum(m.value::numeric) FILTER (WHERE part IN ('paid', 'burnt')), 0)
    FROM game_rules_data.journal j,
        unnest(CASE WHEN game_rules_data.is_trade(j.action) THEN '{income, burnt}'::text[]
            WHEN j.action IN ('mail_gift', 'mail_campaign') THEN '{income, minted, burnt}'
            ELSE '{income, gained, paid}' END) part,
        jsonb_each(game_rules_data.entry_part(j.body, part)) m
    WHERE j.recorded_at >= least(first_day, '10000-01-01')::timestamp AT TIME ZONE 'UTC'
        AND j.recorded_at < (least(last_day, '20000-01-01') + 1)::timestamp AT TIME ZONE 'UTC'
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
$$;
COMMENT ON FUNCTION game_rules.resource_flows_between IS
    'Sources and sinks by UTC day, resource and action. It reads only those days of the journal.';

CREATE OR REPLACE VIEW game_rules.resource_flows AS
SELECT * FROM game_rules.resource_flows_between('-infinity', 'infinity');
COMMENT ON VIEW game_rules.resource_flows IS
    'Sources and sinks by UTC day, resource and action, from the whole journal. Trades are neither.';

CREATE OR REPLACE VIEW game_rules.resource_supply AS
SELECT mode, resource, sum(amount) AS amount, count(*) FILTER (WHERE held) AS holders,
    coalesce(max(amount) FILTER (WHERE held), 0) AS largest
FROM (
    SELECT mode, resource, amount, true FROM game_rules.balances
    UNION ALL
    SELECT mode, t.key, t.value, false FROM game_rules_data.parcels, game_rules_data.tally_rows(resources) t
) s (mode, resource, amount, held)
GROUP BY mode, resource;
COMMENT ON VIEW game_rules.resource_supply IS
    'How much of each resource all characters hold, with what is in parcels.';

CREATE OR REPLACE VIEW game_rules.items_by_level AS
SELECT mode, template, rarity, enhancement_level, count(*) AS items
FROM (
    SELECT mode, template, rarity, enhancement_level FROM game_rules_data.items
    UNION ALL
    SELECT mode, i.* FROM game_rules.parcels,
        jsonb_to_recordset(goods -> 'items') i (template text, rarity text, enhancement_level integer)
) s
GROUP BY mode, template, rarity, enhancement_level;
COMMENT ON VIEW game_rules.items_by_level IS
    'How many items of each kind are held, or are in parcels, at each level.';

CALL game_rules_data.expose(
    'support', 'resource_flows_between', 'resource_flows', 'resource_supply', 'items_by_level');
CREATE OR REPLACE FUNCTION game_rules.enhance_item(
    character_id text, item_id text, expected_level integer DEFAULT NULL,
    rules_version integer DEFAULT NULL, protect boolean DEFAULT NULL,
    expected_seq bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.enhance_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_enhance_item';
COMMENT ON FUNCTION game_rules.enhance_item IS
    'Pays for one attempt at the next level, and rolls it. A lost roll is a result, and stays '
    'paid. With protect, also pays to make a failure harmless.';

CREATE OR REPLACE FUNCTION game_rules.enhance_with(
    character_id text, item_id text, method text, expected_level integer DEFAULT NULL,
    rules_version integer DEFAULT NULL, protect boolean DEFAULT NULL,
    expected_seq bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.enhance_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_enhance_item';
COMMENT ON FUNCTION game_rules.enhance_with IS
    'enhance_item() by one of the next level''s methods. A null method is the ordinary step.';

CREATE OR REPLACE FUNCTION game_rules.enhance_until(
    character_id text, item_id text, target_level integer, budget jsonb DEFAULT NULL,
    max_attempts integer DEFAULT NULL, expected_level integer DEFAULT NULL,
    rules_version integer DEFAULT NULL, protect boolean DEFAULT NULL,
    expected_seq bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.enhance_until_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_enhance_until';
COMMENT ON FUNCTION game_rules.enhance_until IS
    'Makes the attempts that single calls would, until the target is reached or the next one '
    'cannot be paid. A budget caps the resources that it names.';

CREATE OR REPLACE FUNCTION game_rules.reforge_item(
    character_id text, item_id text, rules_version integer DEFAULT NULL,
    expected_seq bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reforge_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_reforge_item';
COMMENT ON FUNCTION game_rules.reforge_item IS
    'Pays to roll all of an item''s bonus properties again.';

CREATE OR REPLACE FUNCTION game_rules.enhance_quote(
    character_id text, item_id text, protect boolean DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.enhance_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_enhance_quote';
COMMENT ON FUNCTION game_rules.enhance_quote IS 'What enhance_item() would cost and risk now.';

CREATE OR REPLACE FUNCTION game_rules.enhance_options(
    character_id text, item_id text, protect boolean DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.enhance_option
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp ROWS 3
AS 'MODULE_PATHNAME', 'gr_enhance_options';
COMMENT ON FUNCTION game_rules.enhance_options IS
    'What enhance_with() would cost and risk now: by the ordinary step, and then by each method.';

CREATE OR REPLACE FUNCTION game_rules.reforge_quote(
    character_id text, item_id text, mode text DEFAULT NULL)
RETURNS game_rules.reforge_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_reforge_quote';
COMMENT ON FUNCTION game_rules.reforge_quote IS 'What reforge_item() would cost now.';

CREATE OR REPLACE FUNCTION game_rules.enhancement_cost(level integer, ladder text DEFAULT NULL)
RETURNS jsonb
LANGUAGE c STABLE PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_enhancement_cost';
COMMENT ON FUNCTION game_rules.enhancement_cost IS 'The cost of one attempt to reach a level.';

CREATE OR REPLACE FUNCTION game_rules.reforge_cost(rarity text)
RETURNS jsonb
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_reforge_cost';
COMMENT ON FUNCTION game_rules.reforge_cost IS 'The cost of one reforge at a rarity.';

CREATE OR REPLACE FUNCTION game_rules.enhancement_stat_bonus(base_stat bigint, level integer)
RETURNS bigint
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_enhancement_stat_bonus';
COMMENT ON FUNCTION game_rules.enhancement_stat_bonus IS
    'What an enhancement level adds to a base stat.';

CALL game_rules_data.expose('support', 'enhance_quote', 'enhance_options', 'reforge_quote');
CALL game_rules_data.expose(
    'public', 'enhancement_cost', 'reforge_cost', 'enhancement_stat_bonus');
-- What a climb up a ladder takes.  To the function in C, a null document means the live rules.

CREATE OR REPLACE FUNCTION game_rules_data.forecast_climb(
    document jsonb, from_level integer, to_level integer, ladder text, protect boolean)
RETURNS SETOF game_rules.forecast LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_forecast';
COMMENT ON FUNCTION game_rules_data.forecast_climb IS 'A forecast under a rules document.';

CREATE OR REPLACE FUNCTION game_rules.enhancement_forecast(
    from_level integer, to_level integer, ladder text DEFAULT NULL, protect boolean DEFAULT NULL,
    draft boolean DEFAULT NULL)
RETURNS SETOF game_rules.forecast
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.forecast_climb(
        CASE WHEN draft THEN game_rules_data.carry_forward(game_rules_data.draft_document()) END,
        from_level, to_level, ladder, protect)
$$;
COMMENT ON FUNCTION game_rules.enhancement_forecast IS
    'The mean and percentiles of the attempts and the cost between two levels of a ladder, under '
    'the live rules or the draft.';

CREATE OR REPLACE FUNCTION game_rules_data.forecast_climb_with(
    document jsonb, from_level integer, to_level integer, method text, ladder text, protect boolean)
RETURNS SETOF game_rules.forecast LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_forecast';
COMMENT ON FUNCTION game_rules_data.forecast_climb_with IS 'forecast_climb() by a method.';

CREATE OR REPLACE FUNCTION game_rules.enhancement_forecast_with(
    from_level integer, to_level integer, method text, ladder text DEFAULT NULL,
    protect boolean DEFAULT NULL, draft boolean DEFAULT NULL)
RETURNS SETOF game_rules.forecast
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.forecast_climb_with(
        CASE WHEN draft THEN game_rules_data.carry_forward(game_rules_data.draft_document()) END,
        from_level, to_level, method, ladder, protect)
$$;
COMMENT ON FUNCTION game_rules.enhancement_forecast_with IS
    'enhancement_forecast() for a player who uses this method at every level that offers it.';

CALL game_rules_data.expose('designer', 'enhancement_forecast', 'enhancement_forecast_with');
-- The secret's life, and checking what it rolled.

-- The subject loot:chest has the kind loot and the key chest.  Only a chance has success, and
-- perhaps a level.  A pick has picked, and so does a loot entry's chance, whether or not it hit.
CREATE OR REPLACE FUNCTION game_rules_data.entry_rolls(body bytea)
RETURNS TABLE (
    secret_tag bytea, subject text, subject_kind text, subject_key text, purpose text,
    attempt bigint, range bigint, draw bigint, chance numeric, success boolean, level bigint,
    picked text)
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20 ROWS 2 AS 'MODULE_PATHNAME', 'gr_entry_rolls';
COMMENT ON FUNCTION game_rules_data.entry_rolls IS 'The rolls in a journal entry''s packed body.';

-- An argument named character_id would say that it reads that character, as it does not.
CREATE OR REPLACE FUNCTION game_rules.compute_draw(
    secret bytea, id text, mode text, subject text, purpose text, attempt bigint,
    range bigint)
RETURNS bigint LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_compute_draw';
COMMENT ON FUNCTION game_rules.compute_draw IS
    'The draw, from 0 to range - 1, that a secret gives the character with this id.';

CREATE OR REPLACE FUNCTION game_rules.rotate_secret(secret bytea DEFAULT NULL) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    fresh bytea := game_rules_data.new_secret(secret);
    moment timestamptz;
    retired integer;
BEGIN
    PERFORM game_rules_data.require_initialized();
    LOCK TABLE game_rules_data.secrets IN SHARE ROW EXCLUSIVE MODE;

    -- HMAC pads its key with zeros, and an entry tells secrets apart by four bytes of their hash.
    IF EXISTS (
        SELECT FROM game_rules_data.secrets s
        WHERE rtrim(s.secret, decode('00', 'hex')) = rtrim(fresh, decode('00', 'hex'))
            OR substr(sha256(s.secret), 1, 4) = substr(sha256(fresh), 1, 4))
    THEN
        RAISE EXCEPTION 'that secret has been used before'
            USING ERRCODE = 'RG014', HINT = 'Pass a new one, or NULL to have one made.';
    END IF;

    moment := game_rules_data.clock();
    UPDATE game_rules_data.secrets SET retired_at = moment WHERE retired_at IS NULL
    RETURNING generation INTO STRICT retired;
    INSERT INTO game_rules_data.secrets (generation, secret, created_at)
    VALUES (retired + 1, fresh, moment);
    RETURN retired + 1;
END
$$;
COMMENT ON FUNCTION game_rules.rotate_secret IS
    'Retires the secret for good in favour of a new one, random by default. Returns its generation.';

CREATE OR REPLACE FUNCTION game_rules.reveal_secret(generation integer) RETURNS bytea
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    stored game_rules_data.secrets;
BEGIN
    PERFORM game_rules_data.require(generation, 'generation');
    PERFORM game_rules_data.require_initialized();
    SELECT * INTO stored FROM game_rules_data.secrets s WHERE s.generation = reveal_secret.generation;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'there is no secret of generation %', generation
            USING ERRCODE = 'RG003', HINT = 'The view game_rules.secrets lists them.';
    END IF;

    -- Else a rotation that is then rolled back would give away the secret in use.
    IF stored.retired_at IS NULL OR EXISTS (
        SELECT FROM pg_locks
        WHERE pid = pg_backend_pid() AND relation = 'game_rules_data.secrets'::regclass
            AND mode = 'ShareRowExclusiveLock')
    THEN
        RAISE EXCEPTION 'the secret of generation % may still be in use', generation
            USING ERRCODE = 'RG005', HINT = 'Call game_rules.rotate_secret(), and commit, first.';
    END IF;
    RETURN stored.secret;
END
$$;
COMMENT ON FUNCTION game_rules.reveal_secret IS
    'A retired secret, to publish so that players can check their rolls.';

CREATE OR REPLACE FUNCTION game_rules.verify_roll(character_id text, seq bigint)
RETURNS SETOF game_rules.roll_check
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id text COLLATE "C" := character_id;
    entry record;
BEGIN
    PERFORM game_rules_data.require_character(id);
    PERFORM game_rules_data.require(seq, 'seq');
    SELECT j.mode, j.body INTO entry FROM game_rules_data.journal j
    WHERE j.character_id = id AND j.seq = verify_roll.seq;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'character "%" has no journal entry %', id, seq USING ERRCODE = 'RG003',
            HINT = 'game_rules.history() lists the entries that have not been pruned.';
    END IF;

    RETURN QUERY
    SELECT s.generation, r.subject, r.purpose, r.attempt, r.range, r.draw,
        r.draw = game_rules.compute_draw(
            s.secret, id, entry.mode, r.subject, r.purpose, r.attempt, r.range)
    FROM game_rules_data.entry_rolls(entry.body) WITH ORDINALITY r
    LEFT JOIN game_rules_data.secrets s ON substr(sha256(s.secret), 1, 4) = r.secret_tag
    ORDER BY r.ordinality;
END
$$;
COMMENT ON FUNCTION game_rules.verify_roll IS
    'Computes each draw of a journal entry again, with the secret of its time, which stays hidden.';

CALL game_rules_data.expose('public', 'compute_draw');
CALL game_rules_data.expose('support', 'verify_roll');
CALL game_rules_data.expose('operator', 'rotate_secret', 'reveal_secret');
-- Tables and columns that a user has added to the draft.

CREATE OR REPLACE FUNCTION game_rules_data.warn_of_foreign_objects(sheet text DEFAULT NULL)
RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    declared jsonb := game_rules_data.declared_columns();
    hint constant text := 'Make a stat of items a row of the sheet attributes. '
        'Keep other data in a schema of your own.';
    added record;
BEGIN
    FOR added IN
        SELECT c.relname::text AS sheet, a.attname AS name
        FROM pg_class c
        LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
            AND NOT declared -> c.relname::text ? a.attname::text
        WHERE c.relnamespace = 'game_rules_draft'::regnamespace AND c.relkind IN ('r', 'p')
            AND (sheet IS NULL OR c.relname = sheet)
        ORDER BY c.relname, a.attnum
    LOOP
        IF NOT declared ? added.sheet THEN
            RAISE WARNING 'table "%" was added to the draft, and is not published', added.sheet
                USING HINT = hint;
        ELSIF added.name IS NOT NULL THEN
            RAISE WARNING 'column "%" was added to sheet "%", and the game does not read it',
                added.name, added.sheet
                USING HINT = hint,
                    DETAIL = 'A dump does not recreate the column, so its restore will fail.';
        END IF;
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.warn_of_foreign_objects IS
    'Warns of each table and column of the draft, or of one sheet, that is not the extension''s.';
CREATE OR REPLACE FUNCTION game_rules.xp_share(members integer)
RETURNS numeric
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_xp_share';
COMMENT ON FUNCTION game_rules.xp_share(integer) IS 'Each member''s fraction of a group''s XP.';

CREATE OR REPLACE FUNCTION game_rules.xp_share(members integer, xp bigint)
RETURNS bigint
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_xp_share';
COMMENT ON FUNCTION game_rules.xp_share(integer, bigint) IS
    'Each member''s exact amount of a group''s XP, rounded down.';

CREATE OR REPLACE FUNCTION game_rules.job_xp_share(members integer)
RETURNS numeric
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_job_xp_share';
COMMENT ON FUNCTION game_rules.job_xp_share(integer) IS
    'Each member''s fraction of a group''s job XP.';

CREATE OR REPLACE FUNCTION game_rules.job_xp_share(members integer, xp bigint)
RETURNS bigint
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_job_xp_share';
COMMENT ON FUNCTION game_rules.job_xp_share(integer, bigint) IS
    'Each member''s exact amount of a group''s job XP, rounded down.';

CREATE OR REPLACE FUNCTION game_rules.xp_penalty(character_level integer, monster_level integer)
RETURNS numeric
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_xp_penalty';
COMMENT ON FUNCTION game_rules.xp_penalty IS
    'What a level gap multiplies XP and job XP by.';

CREATE OR REPLACE FUNCTION game_rules.gold_drop_penalty(
    character_level integer, monster_level integer)
RETURNS numeric
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_gold_drop_penalty';
COMMENT ON FUNCTION game_rules.gold_drop_penalty IS
    'The fraction of the chance of gold that a level gap leaves.';

CREATE OR REPLACE FUNCTION game_rules.level_for_xp(xp bigint)
RETURNS integer
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_level_for_xp';
COMMENT ON FUNCTION game_rules.level_for_xp IS 'The level that an amount of XP reaches.';

CREATE OR REPLACE FUNCTION game_rules.xp_for_level(level integer)
RETURNS bigint
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_xp_for_level';
COMMENT ON FUNCTION game_rules.xp_for_level IS 'The XP at which a level starts.';

CREATE OR REPLACE FUNCTION game_rules.rarity_points(rarity integer, item_level integer)
RETURNS integer
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_rarity_points';
COMMENT ON FUNCTION game_rules.rarity_points IS
    'The points of an item of a numeric rarity and level.';

CREATE OR REPLACE FUNCTION game_rules.specialist_points(level integer, upgrade integer)
RETURNS integer
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_specialist_points';
COMMENT ON FUNCTION game_rules.specialist_points IS 'The points that a specialist has to spend.';

CREATE OR REPLACE FUNCTION game_rules.specialist_stat_level(stat text, points integer)
RETURNS integer
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_specialist_stat_level';
COMMENT ON FUNCTION game_rules.specialist_stat_level IS
    'The level that points give a specialist stat.';

CREATE OR REPLACE FUNCTION game_rules.specialist_stat_points(stat text, level integer)
RETURNS integer
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_specialist_stat_points';
COMMENT ON FUNCTION game_rules.specialist_stat_points IS
    'The fewest points that give a specialist stat a level.';

CREATE OR REPLACE FUNCTION game_rules.dignity_rank(dignity integer)
RETURNS text
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_dignity_rank';
COMMENT ON FUNCTION game_rules.dignity_rank IS 'The rank that dignity earns.';

CREATE OR REPLACE FUNCTION game_rules.shop_price_multiplier(dignity integer)
RETURNS numeric
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_shop_price_multiplier';
COMMENT ON FUNCTION game_rules.shop_price_multiplier IS 'What dignity does to shop prices.';

CREATE OR REPLACE FUNCTION game_rules.shop_price(base_price bigint, dignity integer)
RETURNS bigint
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_shop_price';
COMMENT ON FUNCTION game_rules.shop_price IS 'A price after dignity, rounded up.';

CALL game_rules_data.expose(
    'public', 'xp_share', 'job_xp_share', 'xp_penalty', 'gold_drop_penalty', 'level_for_xp',
    'xp_for_level', 'rarity_points', 'specialist_points', 'specialist_stat_level',
    'specialist_stat_points', 'dignity_rank', 'shop_price_multiplier', 'shop_price');
CREATE OR REPLACE FUNCTION game_rules_data.check_page(character_id text, max_rows integer, action text)
RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM game_rules_data.require_character(character_id);
    max_rows := game_rules_data.batch_size(max_rows, 'max_rows', 50, 2147483647);
    PERFORM game_rules_data.check_action_filter(action);
    RETURN max_rows;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_page IS
    'Checks the arguments of a page of the journal, and returns its size.';

-- The planner inlines this, and so unpacks only the columns that the caller reads.
CREATE OR REPLACE FUNCTION game_rules_data.journal_page(
    id text, before_seq bigint, max_rows integer, of_item text, of_action text,
    since timestamptz, until timestamptz)
RETURNS SETOF game_rules.journal LANGUAGE sql STABLE AS $$
    SELECT * FROM game_rules.journal j
    WHERE j.character_id = id COLLATE "C"
        AND j.seq < coalesce(before_seq, 9223372036854775807)
        AND (of_action IS NULL OR j.action = of_action COLLATE "C")
        AND (since IS NULL OR j.recorded_at >= since)
        AND (until IS NULL OR j.recorded_at < until)
        AND (of_item IS NULL OR j.item_id = of_item COLLATE "C"
            OR j.items @> jsonb_build_array(jsonb_build_object('item_id', of_item)))
    ORDER BY j.seq DESC
    LIMIT max_rows
$$;
COMMENT ON FUNCTION game_rules_data.journal_page IS 'A page of a character''s journal, newest first.';

CREATE OR REPLACE FUNCTION game_rules.journal_entries(
    character_id text, before_seq bigint DEFAULT NULL, max_rows integer DEFAULT 50,
    item_id text DEFAULT NULL, action text DEFAULT NULL,
    since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL)
RETURNS SETOF game_rules.journal
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    max_rows := game_rules_data.check_page(character_id, max_rows, action);
    RETURN QUERY SELECT * FROM game_rules_data.journal_page($1, $2, $3, $4, $5, $6, $7);
END
$$;
COMMENT ON FUNCTION game_rules.journal_entries IS
    'A page of a character''s journal in all modes, newest first, for programs. For the next '
    'page, pass the last seq as before_seq.';

CREATE OR REPLACE FUNCTION game_rules_data.word_entry(
    width integer, body bytea, rules_version integer, mode text, action text, item_id text,
    counterparty text, counterparty_seq bigint, reverses bigint, operator text, reason text)
RETURNS text LANGUAGE c IMMUTABLE AS 'MODULE_PATHNAME', 'gr_word_entry';
COMMENT ON FUNCTION game_rules_data.word_entry IS 'A journal entry in words, in lines of a width.';

CREATE OR REPLACE FUNCTION game_rules.history(
    character_id text, before_seq bigint DEFAULT NULL, max_rows integer DEFAULT 50,
    item_id text DEFAULT NULL, action text DEFAULT NULL,
    since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL)
RETURNS SETOF game_rules.history_entry
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    max_rows := game_rules_data.check_page(character_id, max_rows, action);

    -- The details get what the other columns and psql's eleven of frame leave of 80.
    RETURN QUERY
    WITH page AS (
        SELECT e.character_id, e.seq, moment, e.action, greatest(10, 80 - 11
            - greatest(max(length(e.seq::text)) OVER (), length('seq'))
            - max(length(moment::text)) OVER ()
            - greatest(max(length(e.action)) OVER (), length('action'))) AS width
        FROM game_rules_data.journal_page($1, $2, $3, $4, $5, $6, $7) e,
            date_trunc('second', e.recorded_at) moment
    )
    SELECT p.seq, p.moment, p.action, (
        SELECT game_rules_data.word_entry(p.width, j.body, j.rules_version, j.mode, j.action,
            j.item_id, j.counterparty, j.counterparty_seq, j.reverses, j.operator, j.reason)
        FROM game_rules_data.journal j
        WHERE (j.character_id, j.seq) = (p.character_id COLLATE "C", p.seq))
    FROM page p ORDER BY p.seq DESC;
END
$$;
COMMENT ON FUNCTION game_rules.history IS 'The same page as journal_entries(), in words, for people.';

CALL game_rules_data.expose('support', 'journal_entries', 'history');
-- Publishing ahead of versions that are scheduled.
--
-- A version never changes, and later numbers take effect later.  So those that are pending are
-- cancelled, and scheduled anew behind the fix, each with the fix in it.

CREATE OR REPLACE FUNCTION game_rules_data.hotfix_conflicts(
    live jsonb, fixed jsonb, pending integer[])
RETURNS text[] LANGUAGE sql STABLE AS $$
    SELECT ARRAY(
        SELECT format('%s: scheduled version %s changes it too',
            concat_ws(', ', sheet, 'row ' || row_key, 'column ' || column_name), min(version))
        FROM (
            SELECT f.sheet, f.row_key, coalesce(f.column_name, s.column_name) AS column_name, s.version
            FROM game_rules_data.diff_documents(live, fixed) f
            JOIN (
                SELECT * FROM unnest(pending) version, game_rules_data.diff_documents(
                    live, game_rules_data.version_document(version))) s
            ON (f.sheet, coalesce(f.row_key, '')) = (s.sheet, coalesce(s.row_key, ''))
                AND coalesce(f.column_name = s.column_name, true)) shared
        GROUP BY sheet, row_key, column_name
        ORDER BY sheet COLLATE "C", row_key COLLATE "C", column_name COLLATE "C")
$$;
COMMENT ON FUNCTION game_rules_data.hotfix_conflicts IS
    'The cells and rows of the live rules that both a fix and a pending version change.';

CREATE OR REPLACE FUNCTION game_rules.publish_hotfix(note text) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    moment timestamptz;
    current integer;
    pending integer[];
    live jsonb;
    draft jsonb;
    fixed jsonb;
    published integer;
    event record;
    renewed integer;
BEGIN
    PERFORM game_rules_data.require(note, 'note');
    PERFORM game_rules_data.lock_draft();
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    moment := game_rules_data.clock();
    current := game_rules_data.live_version(moment);
    pending := ARRAY(
        SELECT version FROM game_rules_data.rule_versions
        WHERE version > current AND cancelled_at IS NULL ORDER BY version);
    IF current = 0 THEN
        RETURN game_rules.publish_rules(note);
    END IF;

    -- The draft may build on the newest version or, after a reset or an import, on the live one.
    -- Either way, the fix is where it differs from both.
    live := game_rules_data.version_document(current);
    draft := game_rules_data.draft_document();
    fixed := game_rules_data.keep_retired(game_rules_data.carry_edits(
        game_rules_data.version_document(game_rules_data.last_version()),
        game_rules_data.keep_retired(draft, live), live), live);

    IF fixed = live THEN
        RAISE WARNING 'nothing was published: all that the draft has is live or scheduled'
            USING HINT = 'To bring a scheduled change forward, cancel its version with '
                'game_rules.cancel_rules(), and make the change again.';
        RETURN current;
    END IF;
    PERFORM game_rules_data.refuse_problems(game_rules_data.hotfix_conflicts(live, fixed, pending),
        'Nothing was published. Leave these out of the fix, or cancel the scheduled version.');

    UPDATE game_rules_data.rule_versions SET cancelled_at = moment, cancelled_by = session_user
    WHERE version = ANY (pending);
    published := game_rules_data.publish(fixed, note, NULL);

    FOR event IN
        SELECT version, v.note, effective_at FROM game_rules_data.rule_versions v
        WHERE version = ANY (pending) ORDER BY version
    LOOP
        BEGIN
            renewed := game_rules_data.publish(
                game_rules_data.carry_edits(
                    live, fixed, game_rules_data.version_document(event.version)),
                event.note, event.effective_at);
        EXCEPTION WHEN SQLSTATE 'RG012' THEN
            RAISE EXCEPTION 'the fix cannot be carried into scheduled version %: %',
                event.version, SQLERRM
                USING ERRCODE = 'RG012',
                    HINT = 'Nothing was published. Change the fix, or cancel that version.';
        END;
        RAISE NOTICE 'version %, due at %, is now version %, with the fix',
            event.version, event.effective_at, renewed;
    END LOOP;

    IF pending <> '{}' THEN
        PERFORM game_rules_data.follow_last_version(draft, draft, 'hotfix');
    END IF;
    RETURN published;
END
$$;
COMMENT ON FUNCTION game_rules.publish_hotfix IS
    'Publishes the draft''s changes now, ahead of the scheduled versions, and schedules those '
    'anew with the changes in them. Returns the number of the version that is live.';

-- A repeat, which comes when a router could not reach every shard, finds nothing to publish.
CREATE OR REPLACE FUNCTION game_rules_data.hotfix_once(author text, note text) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    newest integer;
    pending integer[];
    live integer;
BEGIN
    PERFORM game_rules_data.lock_draft();
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    SELECT coalesce(max(version), 0), array_agg(version) FILTER (WHERE cancelled_at IS NULL)
    INTO newest, pending FROM game_rules_data.rule_versions;

    live := game_rules.publish_hotfix(note);
    UPDATE game_rules_data.rule_versions SET published_by = author WHERE version > newest;
    UPDATE game_rules_data.rule_versions SET cancelled_by = author
    WHERE version = ANY (pending) AND cancelled_at IS NOT NULL;
    RETURN live;
END
$$;
COMMENT ON FUNCTION game_rules_data.hotfix_once IS
    'Publishes a hotfix on shard 0, in the name of the role that called the router.';

CALL game_rules_data.expose('designer', 'publish_hotfix');
CALL game_rules_data.expose('router', 'hotfix_once');
-- Starting a game: the shipped one, or one's own.

CREATE OR REPLACE FUNCTION game_rules_data.random_secret() RETURNS bytea
LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'gr_random_secret';
COMMENT ON FUNCTION game_rules_data.random_secret IS 'A new secret from the strong random source.';

CREATE OR REPLACE FUNCTION game_rules_data.new_secret(secret bytea) RETURNS bytea
LANGUAGE plpgsql AS $$
BEGIN
    IF length(secret) = 0 THEN
        RAISE EXCEPTION 'secret must not be empty'
            USING ERRCODE = 'RG002', HINT = 'Pass 32 random bytes, or NULL to have them made.';
    END IF;
    -- HMAC's key for a longer secret would be that secret's SHA-256, which is public.
    PERFORM game_rules_data.check_quota(length(secret), 64, 'bytes in secret');
    RETURN coalesce(secret, game_rules_data.random_secret());
END
$$;
COMMENT ON FUNCTION game_rules_data.new_secret IS 'The given secret, checked, or else a random one.';

CREATE OR REPLACE FUNCTION game_rules_data.store_first_secret(secret bytea) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    INSERT INTO game_rules_data.secrets (generation, secret, created_at)
    VALUES (1, game_rules_data.new_secret($1), game_rules_data.clock())
    ON CONFLICT DO NOTHING;
    IF NOT FOUND AND $1 NOT IN (SELECT s.secret FROM game_rules_data.secrets s) THEN
        RAISE EXCEPTION 'game_rules is already initialized, with another secret'
            USING ERRCODE = 'RG014', HINT = 'To change it, use game_rules.rotate_secret().';
    END IF;
    RETURN FOUND;
END
$$;
COMMENT ON FUNCTION game_rules_data.store_first_secret IS 'Returns false if there is one already.';

CREATE OR REPLACE FUNCTION game_rules.init_empty(secret bytea DEFAULT NULL) RETURNS integer
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.store_first_secret(secret);
    SELECT game_rules_data.live_version(game_rules_data.clock());
$$;
COMMENT ON FUNCTION game_rules.init_empty IS
    'Starts a game of your own: stores the secret (a random one by default), and leaves the draft '
    'as it is. Harmless a second time. Returns the live version, which is 0 until you publish.';

CREATE OR REPLACE FUNCTION game_rules.init(secret bytea DEFAULT NULL) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    shipped record;
BEGIN
    IF NOT game_rules_data.store_first_secret(secret) THEN
        RETURN game_rules_data.live_version(game_rules_data.clock());
    END IF;

    FOR shipped IN SELECT * FROM game_rules_data.shipped_sheets LOOP
        EXECUTE format(
            'INSERT INTO game_rules_draft.%1$I
            SELECT * FROM jsonb_populate_recordset(NULL::game_rules_draft.%1$I, $1)
            WHERE NOT EXISTS (SELECT FROM game_rules_draft.%1$I)', shipped.sheet)
        USING shipped.rows;
    END LOOP;
    RETURN game_rules_data.publish(game_rules_data.draft_document(), 'The first rules', NULL);
END
$$;
COMMENT ON FUNCTION game_rules.init IS
    'Stores the secret (a random one by default), fills each empty draft table with the default '
    'rules, and publishes them. Harmless a second time. Returns the live version.';

CALL game_rules_data.expose('operator', 'init', 'init_empty');
CREATE OR REPLACE FUNCTION game_rules.grant_item(
    character_id text, template text, item_id text DEFAULT NULL, rarity text DEFAULT NULL,
    enhancement_level integer DEFAULT 0, bonus_properties jsonb DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.item_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_grant_item';
COMMENT ON FUNCTION game_rules.grant_item IS
    'Gives a character a new item. What is left out comes from the template or is rolled. Bonus '
    'properties look like [{"property": "armor", "value": 5}].';

CREATE OR REPLACE FUNCTION game_rules.destroy_item(
    character_id text, item_id text, expected_seq bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_destroy_item';
COMMENT ON FUNCTION game_rules.destroy_item IS 'Removes an item for good.';

CREATE OR REPLACE FUNCTION game_rules.lock_item(
    character_id text, item_id text, expected_seq bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_lock_item';
COMMENT ON FUNCTION game_rules.lock_item IS
    'Keeps an item from being changed, equipped, traded, sold or destroyed, as while it is listed '
    'for sale.';

CREATE OR REPLACE FUNCTION game_rules.unlock_item(
    character_id text, item_id text, expected_seq bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_unlock_item';
COMMENT ON FUNCTION game_rules.unlock_item IS 'Lifts the lock on an item, if it has one.';

CREATE OR REPLACE FUNCTION game_rules.equip_item(
    character_id text, item_id text, slot text DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.equip_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_equip_item';
COMMENT ON FUNCTION game_rules.equip_item IS
    'Puts an item in a slot, in place of what is there and of what cannot be worn with it. '
    'Without a slot, takes the first free one that fits.';

CREATE OR REPLACE FUNCTION game_rules.unequip_item(
    character_id text, item_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_unequip_item';
COMMENT ON FUNCTION game_rules.unequip_item IS 'Takes an item out of its slot, if it is in one.';

CREATE OR REPLACE FUNCTION game_rules.inventory(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.inventory_item
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_inventory';
COMMENT ON FUNCTION game_rules.inventory IS 'A character''s items, in order of their ids.';

CREATE OR REPLACE FUNCTION game_rules.item_details(
    character_id text, item_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.item_detail
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_item_details';
COMMENT ON FUNCTION game_rules.item_details IS
    'One item of a character, or all in order of their ids, with attributes, data and binding.';

CREATE OR REPLACE FUNCTION game_rules.equipment_stats(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.stat_total
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_equipment_stats';
COMMENT ON FUNCTION game_rules.equipment_stats IS
    'What the equipped items add up to: attributes, enhancement and bonus properties.';

CALL game_rules_data.expose('support', 'inventory', 'item_details', 'equipment_stats');
CREATE OR REPLACE FUNCTION game_rules.award_kill(
    character_ids text[], monster_level integer, xp bigint, job_xp bigint DEFAULT 0,
    gold bigint DEFAULT 0, gold_chance numeric DEFAULT 1, loot_table text DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.kill_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_award_kill';
COMMENT ON FUNCTION game_rules.award_kill IS
    'Shares out a kill. Each member gets XP after their own level penalty, and rolls for their '
    'part of the gold and for loot.';

CREATE OR REPLACE FUNCTION game_rules.roll_loot(
    character_id text, loot_table text, cost jsonb DEFAULT NULL,
    rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.gain_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_roll_loot';
COMMENT ON FUNCTION game_rules.roll_loot IS
    'Rolls a loot table, after charging a bundle for it if one is given.';

CREATE OR REPLACE FUNCTION game_rules.set_experience(
    character_id text, level integer DEFAULT NULL, xp bigint DEFAULT NULL,
    job_xp bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.experience_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_set_experience';
COMMENT ON FUNCTION game_rules.set_experience IS
    'Sets a character''s level, XP or job XP outright. Of level and XP, either one gives the '
    'other.';

CREATE OR REPLACE FUNCTION game_rules.experience(character_id text, mode text DEFAULT NULL)
RETURNS game_rules.experience_state
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_experience';
COMMENT ON FUNCTION game_rules.experience IS 'A character''s level, XP and job XP.';

CALL game_rules_data.expose('support', 'experience');
-- The odds of loot tables.  To the functions in C, a null document means the live rules.

CREATE OR REPLACE FUNCTION game_rules.loot_odds(
    character_id text, loot_table text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.loot_chance
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_loot_odds';
COMMENT ON FUNCTION game_rules.loot_odds IS
    'For each entry of a loot table and of those that it nests, this character''s chance on the '
    'next roll, with the misses and what is left in a box.';

CREATE OR REPLACE FUNCTION game_rules_data.forecast_loot(
    document jsonb, loot_table text, outcome text)
RETURNS game_rules.loot_wait LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_loot_forecast';
COMMENT ON FUNCTION game_rules_data.forecast_loot IS 'A forecast of loot under a rules document.';

CREATE OR REPLACE FUNCTION game_rules.loot_forecast(
    loot_table text, outcome text, draft boolean DEFAULT NULL)
RETURNS game_rules.loot_wait
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.forecast_loot(
        CASE WHEN draft THEN game_rules_data.carry_forward(game_rules_data.draft_document()) END,
        loot_table, outcome)
$$;
COMMENT ON FUNCTION game_rules.loot_forecast IS
    'The mean, the percentiles and the most of the rolls that a new character needs for a '
    'resource, a template or a nested table, under the live rules or the draft.';

CREATE OR REPLACE FUNCTION game_rules_data.loot_entries_in(document jsonb)
RETURNS TABLE (
    loot_table text, outcome text, pity_key text, in_box boolean, weight bigint,
    total_weight bigint, chance numeric)
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_loot_entries';
COMMENT ON FUNCTION game_rules_data.loot_entries_in IS
    'The loot entries that are in play. Those that are picked by weight have the last four columns.';

-- A roll records the key of what it picked, so entries with one key count together.
CREATE OR REPLACE FUNCTION game_rules_data.loot_of_versions(versions integer[])
RETURNS TABLE (
    rules_version integer, loot_table text, outcome text, pity_keys text[], in_box boolean,
    weight numeric, total_weight bigint, chance numeric)
LANGUAGE sql STABLE AS $$
    SELECT v.version, e.loot_table, e.outcome, array_agg(e.pity_key), e.in_box, sum(e.weight),
        e.total_weight, CASE WHEN e.total_weight > 0 THEN least(sum(e.chance), 1) END
    FROM game_rules_data.rule_versions v, game_rules_data.loot_entries_in(v.document) e
    WHERE v.version = ANY (versions)
    GROUP BY v.version, e.loot_table, e.outcome, e.in_box, e.total_weight
$$;
COMMENT ON FUNCTION game_rules_data.loot_of_versions IS
    'What each loot table itself gives, under each of these versions.';

CALL game_rules_data.expose('support', 'loot_odds');
CALL game_rules_data.expose('designer', 'loot_forecast');
-- Explaining a run of bad pulls to the player who had it.

-- Every try for what a table itself gives, or for an entry that shares its misses, in order.
CREATE OR REPLACE FUNCTION game_rules_data.loot_tries(
    id text, in_mode text, of_table text, of_outcome text)
RETURNS TABLE (
    seq bigint, place bigint, loot_table text, chance numeric, draw numeric, picked text,
    success boolean)
LANGUAGE sql STABLE AS $$
    WITH rolls AS MATERIALIZED (
        SELECT j.seq, r.ordinality AS place, j.rules_version, r.subject_key AS loot_table,
            r.range, r.draw, r.chance, r.success, r.picked
        FROM game_rules_data.journal j, game_rules_data.entry_rolls(j.body) WITH ORDINALITY r
        WHERE j.character_id = id COLLATE "C" AND j.mode = in_mode COLLATE "C"
            AND r.subject_kind = 'loot' AND r.picked IS NOT NULL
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
        WHERE r.success IS NULL AND (loot_table, e.outcome) = (of_table, of_outcome)
    )
    SELECT seq, place, loot_table, chance, trunc(draw::numeric / range, 9), NULL, success
    FROM rolls
    WHERE success IS NOT NULL AND ((loot_table, picked) = (of_table, of_outcome)
        OR (rules_version, loot_table, picked) IN (
            SELECT rules_version, loot_table, outcome FROM entries
            WHERE pity_keys && ARRAY(TABLE keys)))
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
            SELECT j.reverses, j.seq FROM game_rules_data.journal j
            WHERE j.character_id = id AND j.reverses IS NOT NULL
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
        RAISE EXCEPTION 'there is no loot table "%" with an entry for "%"',
            left(of_table, 128), left(of_outcome, 128)
            USING ERRCODE = 'RG003', HINT = 'For a prize of a nested table, name that table. '
                'game_rules.loot_odds() lists each entry with its table.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules.explain_loot_streak IS
    'A character''s latest run of misses at an entry of a loot table, with the hit that ended it '
    'and how likely it was.';

CALL game_rules_data.expose('support', 'explain_loot_streak');
CREATE OR REPLACE FUNCTION game_rules.switch_mode(
    character_id text, to_mode text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.switch_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_switch_mode';
COMMENT ON FUNCTION game_rules.switch_mode IS
    'Makes an unlocked mode the active one. The income of the mode that is left is settled, and '
    'pauses.';

CREATE OR REPLACE FUNCTION game_rules.unlock_mode(
    character_id text, mode text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_unlock_mode';
COMMENT ON FUNCTION game_rules.unlock_mode IS 'Opens a mode to a character without its apotheosis.';

CREATE OR REPLACE FUNCTION game_rules.modes(character_id text)
RETURNS SETOF game_rules.mode_access
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_modes';
COMMENT ON FUNCTION game_rules.modes IS
    'The modes, which of them a character has unlocked, and which is active.';

CREATE OR REPLACE FUNCTION game_rules.content(mode text, include_retired boolean DEFAULT false)
RETURNS SETOF game_rules.content_row
LANGUAGE c STABLE
AS 'MODULE_PATHNAME', 'gr_content';
COMMENT ON FUNCTION game_rules.content IS 'Everything that belongs to one mode.';

CREATE OR REPLACE FUNCTION game_rules.lifetime_records(character_id text)
RETURNS SETOF game_rules.lifetime_record
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_lifetime_records';
COMMENT ON FUNCTION game_rules.lifetime_records IS
    'What a character has done in each mode since starting to adventure there.';

CREATE OR REPLACE FUNCTION game_rules_data.with_array(object jsonb, key text, elements refcursor)
RETURNS jsonb LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'gr_with_array';
COMMENT ON FUNCTION game_rules_data.with_array IS
    'Reads and closes a cursor of objects, and adds them to an object as an array, in far less '
    'memory than jsonb_agg() and jsonb_set().';

CREATE OR REPLACE FUNCTION game_rules.mode_state(character_id text, mode text DEFAULT NULL)
RETURNS jsonb
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    a constant game_rules.adventure_state := game_rules.adventure($1, $2);
    items refcursor;
BEGIN
    OPEN items NO SCROLL FOR SELECT to_jsonb(i) FROM game_rules.inventory($1, a.mode) i;
    RETURN game_rules_data.with_array(
        to_jsonb(a) || to_jsonb(game_rules.experience($1, a.mode)) || jsonb_build_object(
            'character_id', $1,
            'balances', (
                SELECT coalesce(jsonb_object_agg(w.resource, w.amount), '{}')
                FROM game_rules.wallet($1, a.mode) w WHERE w.amount <> 0),
            'records', (
                SELECT coalesce(jsonb_object_agg(r.metric, r.value), '{}')
                FROM game_rules.lifetime_records($1) r WHERE r.mode = a.mode),
            'stats', to_jsonb(ARRAY(SELECT s FROM game_rules.stats($1, a.mode) s)),
            'sheet', to_jsonb(ARRAY(SELECT s FROM game_rules.character_sheet($1, a.mode) s)),
            'options', to_jsonb(ARRAY(SELECT o FROM game_rules.options($1, a.mode) o)),
            'resets', to_jsonb(ARRAY(SELECT r FROM game_rules.reset_preview($1, a.mode) r))),
        'items', items);
END
$$;
COMMENT ON FUNCTION game_rules.mode_state IS
    'All that a character has and can do in one mode, as one document.';

CALL game_rules_data.expose('support', 'modes', 'lifetime_records', 'mode_state');
CALL game_rules_data.expose('public', 'content');
CREATE OR REPLACE FUNCTION game_rules.names()
RETURNS SETOF game_rules.display_name
LANGUAGE c STABLE PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_names';
COMMENT ON FUNCTION game_rules.names IS
    'The name of each resource, rarity, slot, property, attribute, signature_effect, '
    'item_template, loot_table, stat and custom_action, in the rules'' order. The kinds currency '
    'and dignity_stat repeat the resource and the stat that the settings choose.';

CALL game_rules_data.expose('public', 'names');
-- The ladders' part of observed_odds().
--
-- The purpose of an attempt's roll is enhance, and that of the roll after a failure that may
-- destroy is survive.  A method follows either after a slash, as it follows the ladder in a subject.

CREATE OR REPLACE FUNCTION game_rules_data.observe_enhancing(since timestamptz, until timestamptz)
RETURNS SETOF game_rules_data.odds_count LANGUAGE sql STABLE AS $$
    WITH counted AS MATERIALIZED (
        SELECT e.rules_version, e.template, r.purpose, r.level, r.chance, count(*) AS trials,
            count(*) FILTER (WHERE r.success) AS hits
        FROM game_rules_data.item_entries('{enhance_item, enhance_until}', since, until) e,
            game_rules_data.entry_rolls(e.body) r
        GROUP BY 1, 2, 3, 4, 5
    ), ladders AS MATERIALIZED (
        SELECT v.version AS rules_version, t.key AS template, coalesce(t.ladder, s.default_ladder)
        FROM game_rules_data.rule_versions v,
            jsonb_to_record(v.document #> '{sheets, settings, 0}') s (default_ladder text),
            jsonb_to_recordset(v.document #> '{sheets, item_templates}') t (key text, ladder text)
        WHERE v.version IN (SELECT rules_version FROM counted)
    )
    SELECT o.kind, l.ladder || substr(c.purpose, length(o.purpose) + 1), c.level::integer,
        o.outcome, o.chance, c.trials, o.hits
    FROM counted c JOIN ladders l (rules_version, template, ladder) USING (rules_version, template),
        LATERAL (VALUES ('enhance', 'enhance', 'enhanced', c.chance, c.hits),
            ('survive', 'failed_enhance', 'destroyed', 1 - c.chance, c.trials - c.hits)
        ) o (purpose, kind, outcome, chance, hits)
    WHERE o.purpose = split_part(c.purpose, '/', 1)
$$;
COMMENT ON FUNCTION game_rules_data.observe_enhancing IS
    'Attempts and successes, by step and by the chance that pity had brought it to, and how many '
    'of the failures that could destroy did.';
-- The loot tables' part of observed_odds().

-- Each table is held to its own chances, whatever nests it.  A pick counts only if it was from
-- the table's whole weight: the chances in a partly drawn box are not in the journal, and its
-- players may well stop once they have the prize.
CREATE OR REPLACE FUNCTION game_rules_data.observe_loot(since timestamptz, until timestamptz)
RETURNS SETOF game_rules_data.odds_count LANGUAGE sql STABLE AS $$
    WITH counted AS MATERIALIZED (
        SELECT j.rules_version, r.subject_key AS loot_table, r.picked AS outcome,
            CASE WHEN r.success IS NULL THEN r.range END AS total_weight,
            CASE WHEN r.success IS NOT NULL THEN r.chance END AS own_chance,
            count(*), count(*) FILTER (WHERE r.success) AS successes
        FROM game_rules_data.journal j, game_rules_data.entry_rolls(j.body) r
        WHERE j.recorded_at >= since AND j.recorded_at < until
            AND r.subject_kind = 'loot' AND r.picked IS NOT NULL
        GROUP BY 1, 2, 3, 4, 5
    ), picks AS (
        SELECT rules_version, loot_table, total_weight, sum(count)::bigint AS count
        FROM counted WHERE total_weight IS NOT NULL GROUP BY 1, 2, 3
    )
    SELECT 'loot', loot_table, NULL::integer, outcome, o.chance, picks.count,
        coalesce(counted.count, 0)
    FROM game_rules_data.loot_of_versions(ARRAY(SELECT rules_version FROM picks)) o
    JOIN picks USING (rules_version, loot_table, total_weight)
    LEFT JOIN counted USING (rules_version, loot_table, total_weight, outcome)
    UNION ALL
    SELECT 'loot', loot_table, NULL, outcome, own_chance, count, successes
    FROM counted WHERE own_chance IS NOT NULL
$$;
COMMENT ON FUNCTION game_rules_data.observe_loot IS
    'The picks of each loot table and the tries of each entry with a chance, and what they gave.';
-- What the journal's rolls came to, beside the published odds.
--
-- Each observe_ function counts one kind of odds over a span of time.  Its rows may repeat an
-- outcome and chance, as one does for each version; observed_odds() adds them up.  Those of
-- ladders and of loot have files of their own.

CREATE OR REPLACE FUNCTION game_rules_data.normal_score(confidence double precision)
RETURNS double precision LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_normal_score';
COMMENT ON FUNCTION game_rules_data.normal_score IS
    'The half-width of a normal confidence interval in standard deviations: 1.96 for 0.95.';

-- An entry names its item only by id, and ids are reused.  The template and rarity are those of
-- the next entry in which that id changes hands or ends, or else of the item as it is held now.
-- Looking back instead would fail on a pruned journal.
CREATE OR REPLACE FUNCTION game_rules_data.item_entries(
    actions text[], since timestamptz, until timestamptz)
RETURNS TABLE (rules_version integer, template text, rarity text, body bytea)
LANGUAGE sql STABLE AS $$
    WITH events AS (
        SELECT j.character_id, j.mode, j.item_id, j.seq, j.rules_version, j.body,
            NULL AS template, NULL AS rarity
        FROM game_rules_data.journal j
        WHERE j.action = ANY (actions) AND j.recorded_at >= since AND j.recorded_at < until
        UNION ALL
        SELECT j.character_id, j.mode, i ->> 'item_id', j.seq, NULL, NULL,
            i #>> '{before, template}', i #>> '{before, rarity}'
        FROM game_rules.journal j, jsonb_array_elements(j.items) i
        WHERE j.recorded_at >= since AND i -> 'before' ? 'template'
        UNION ALL
        SELECT character_id, mode, item_id, NULL, NULL, NULL, template, rarity
        FROM game_rules_data.items
    ), stays AS (
        SELECT *, count(template) OVER (PARTITION BY character_id, mode, item_id
            ORDER BY seq DESC NULLS FIRST, template NULLS LAST) AS stay
        FROM events
    ), known AS (
        SELECT rules_version, min(template) OVER stay, min(rarity) OVER stay, body FROM stays
        WINDOW stay AS (PARTITION BY character_id, mode, item_id, stay)
    )
    SELECT * FROM known WHERE body IS NOT NULL
$$;
COMMENT ON FUNCTION game_rules_data.item_entries IS
    'Each entry of these actions, with the kind of item that it was for.';

-- A reforge of an item with another number of properties than its rarity's has other odds.
CREATE OR REPLACE FUNCTION game_rules_data.observe_reforging(since timestamptz, until timestamptz)
RETURNS SETOF game_rules_data.odds_count LANGUAGE sql STABLE AS $$
    WITH entries AS (
        SELECT * FROM game_rules_data.item_entries('{reforge_item}', since, until)
    ), pools AS (
        SELECT v.version AS rules_version, t ->> 'key' AS template, t ->> 'property_pool' AS pool
        FROM game_rules_data.rule_versions v,
            jsonb_path_query(v.document, '$.sheets.item_templates[*] ? (exists(@.property_pool))') t
        WHERE v.version IN (SELECT rules_version FROM entries)
    ), reforges AS (
        SELECT rules_version, concat_ws('/', pool, rarity) AS subject, ARRAY(
            SELECT picked FROM game_rules_data.entry_rolls(body)
            WHERE purpose = 'reforge' AND picked IS NOT NULL) AS picks
        FROM entries LEFT JOIN pools USING (rules_version, template)
    ), trials AS (
        SELECT rules_version, subject, cardinality(picks) AS rolls, count(*)
        FROM reforges GROUP BY 1, 2, 3
    ), hits AS (
        SELECT rules_version, subject, cardinality(picks) AS rolls, outcome, count(*)
        FROM reforges, unnest(picks) outcome GROUP BY 1, 2, 3, 4
    )
    SELECT o.kind, subject, NULL::integer, outcome, o.effective_chance, trials.count,
        coalesce(hits.count, 0)
    FROM game_rules_data.odds_of_versions(ARRAY(SELECT rules_version FROM trials)) o
    JOIN trials USING (rules_version, subject, rolls)
    LEFT JOIN hits USING (rules_version, subject, rolls, outcome)
    WHERE o.kind = 'reforge'
$$;
COMMENT ON FUNCTION game_rules_data.observe_reforging IS 'Reforges, and those that gave a property.';

CREATE OR REPLACE FUNCTION game_rules_data.observe_quests(since timestamptz, until timestamptz)
RETURNS SETOF game_rules_data.odds_count LANGUAGE sql STABLE AS $$
    SELECT 'quest', r.subject_key, NULL::integer, 'succeeded', r.chance, count(*),
        count(*) FILTER (WHERE r.success)
    FROM game_rules_data.journal j, game_rules_data.entry_rolls(j.body) r
    WHERE j.action = 'finish_quest' AND j.recorded_at >= since AND j.recorded_at < until
        AND r.subject_kind = 'quest'
    GROUP BY r.subject_key, r.chance
$$;
COMMENT ON FUNCTION game_rules_data.observe_quests IS 'Quests finished, and those that succeeded.';

-- Wilson's interval holds up for rare outcomes and few trials.
CREATE OR REPLACE FUNCTION game_rules_data.wilson_interval(
    k numeric, n numeric, z numeric, OUT low numeric, OUT high numeric)
LANGUAGE sql IMMUTABLE AS $$
    SELECT trim_scale(round((centre - spread) / (n + z * z), 12)),
        trim_scale(round((centre + spread) / (n + z * z), 12))
    FROM (SELECT k + z * z / 2, z * sqrt(k * (n - k) / n + z * z / 4)) w (centre, spread)
$$;
COMMENT ON FUNCTION game_rules_data.wilson_interval IS
    'The confidence interval of k hits in n trials, z standard deviations to each side.';

CREATE OR REPLACE FUNCTION game_rules.observed_odds(
    since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL, confidence numeric DEFAULT NULL)
RETURNS SETOF game_rules.observation
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    z numeric;
BEGIN
    PERFORM game_rules_data.require_initialized();
    IF confidence <= 0 OR confidence >= 1 THEN
        RAISE EXCEPTION 'confidence must be between 0 and 1, not %', left(confidence::text, 128)
            USING ERRCODE = 'RG002', HINT = 'Write 95% as 0.95.';
    END IF;
    z := game_rules_data.normal_score(round(coalesce(confidence, 0.95), 15));
    since := coalesce(since, '-infinity');
    until := coalesce(until, 'infinity');

    RETURN QUERY
    SELECT kind, subject, level, outcome, trim_scale(published), n::bigint, k::bigint,
        trim_scale(round(k / n, 12)), low, high, round(published, 12) BETWEEN low AND high
    FROM (
        SELECT kind, subject, level, outcome, published, sum(trials) AS n, sum(hits) AS k
        FROM (
            SELECT * FROM game_rules_data.observe_enhancing(since, until)
            UNION ALL SELECT * FROM game_rules_data.observe_reforging(since, until)
            UNION ALL SELECT * FROM game_rules_data.observe_loot(since, until)
            UNION ALL SELECT * FROM game_rules_data.observe_quests(since, until)) counted
        GROUP BY 1, 2, 3, 4, 5) totals,
        game_rules_data.wilson_interval(k, n, z)
    ORDER BY kind, subject COLLATE "C", level, outcome COLLATE "C", published;
END
$$;
COMMENT ON FUNCTION game_rules.observed_odds IS
    'How often each outcome came between two times, beside its published chance, with a '
    'confidence interval (95% by default). It names no player.';

CALL game_rules_data.expose('designer', 'observed_odds');
-- Published odds.  To the functions in C, a null document means the live rules.

CREATE OR REPLACE FUNCTION game_rules_data.list_odds(document jsonb, version integer)
RETURNS SETOF game_rules.odds LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_odds';
COMMENT ON FUNCTION game_rules_data.list_odds IS 'The odds of a rules document.';

CREATE OR REPLACE FUNCTION game_rules_data.odds_csv(document jsonb, version integer) RETURNS text
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_odds_csv';
COMMENT ON FUNCTION game_rules_data.odds_csv IS 'The odds of a rules document, as CSV.';

CREATE OR REPLACE FUNCTION game_rules_data.odds_of_versions(versions integer[])
RETURNS SETOF game_rules.odds LANGUAGE sql STABLE AS $$
    SELECT o.* FROM game_rules_data.rule_versions v,
        game_rules_data.list_odds(v.document, v.version) o
    WHERE v.version = ANY (versions)
$$;
COMMENT ON FUNCTION game_rules_data.odds_of_versions IS 'The odds of each of these versions.';

CREATE OR REPLACE FUNCTION game_rules_data.version_as_of(
    as_of timestamptz, OUT version integer, OUT document jsonb)
LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    PERFORM game_rules_data.require_initialized();
    SELECT v.version, v.document INTO version, document FROM game_rules_data.rule_versions v
    WHERE v.cancelled_at IS NULL AND v.effective_at <= as_of ORDER BY v.version DESC LIMIT 1;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'no rules were live at %', as_of
            USING ERRCODE = 'RG003', HINT = format('The first took effect at %s.',
                (game_rules_data.require_version(1)).effective_at);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.version_as_of IS 'The version that was or will be live then.';

CREATE OR REPLACE FUNCTION game_rules.published_odds() RETURNS SETOF game_rules.odds
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_odds';
COMMENT ON FUNCTION game_rules.published_odds IS
    'The chance of every outcome that the live rules leave to a roll.';

CREATE OR REPLACE FUNCTION game_rules.published_odds_csv() RETURNS text
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_odds_csv';
COMMENT ON FUNCTION game_rules.published_odds_csv IS 'published_odds() as a CSV file.';

-- Not for everyone, since a time to come shows what is scheduled.
CREATE OR REPLACE FUNCTION game_rules.odds_as_of(as_of timestamptz) RETURNS SETOF game_rules.odds
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT o.* FROM game_rules_data.version_as_of(as_of) v,
        game_rules_data.list_odds(v.document, v.version) o
$$;
COMMENT ON FUNCTION game_rules.odds_as_of IS 'published_odds() as it was, or will be, at that time.';

CREATE OR REPLACE FUNCTION game_rules.odds_csv_as_of(as_of timestamptz) RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.odds_csv(v.document, v.version)
    FROM game_rules_data.version_as_of(as_of) v
$$;
COMMENT ON FUNCTION game_rules.odds_csv_as_of IS 'odds_as_of() as a CSV file.';

CREATE OR REPLACE FUNCTION game_rules.draft_odds() RETURNS SETOF game_rules.odds
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.list_odds(
        game_rules_data.carry_forward(game_rules_data.draft_document()), NULL)
$$;
COMMENT ON FUNCTION game_rules.draft_odds IS 'The odds that publishing the draft would give.';

CALL game_rules_data.expose('public', 'published_odds', 'published_odds_csv');
CALL game_rules_data.expose('designer', 'odds_as_of', 'odds_csv_as_of', 'draft_odds');
-- Mail and the market.

CREATE OR REPLACE FUNCTION game_rules.send_parcel(
    character_id text, goods jsonb, to_character_id text DEFAULT NULL, price jsonb DEFAULT NULL,
    expires_at timestamptz DEFAULT NULL, note text DEFAULT NULL, recallable boolean DEFAULT true,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.send_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_send_parcel';
COMMENT ON FUNCTION game_rules.send_parcel IS
    'Puts goods, written as one side of a trade, into a parcel: mail if it has an addressee, and '
    'a market listing if it has only a price.';

CREATE OR REPLACE FUNCTION game_rules.mail_gift(
    character_id text, gift jsonb, expires_at timestamptz DEFAULT NULL, note text DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.send_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_mail_gift';
COMMENT ON FUNCTION game_rules.mail_gift IS
    'Mails a character a gift from the game, which lapses if it is not claimed in time.';

CREATE OR REPLACE FUNCTION game_rules.claim_parcel(
    character_id text, sender_id text, parcel_seq bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.delivery_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_claim_parcel';
COMMENT ON FUNCTION game_rules.claim_parcel IS
    'Pays a parcel''s price to its sender, and takes its goods. A gift''s sender_id is NULL.';

CREATE OR REPLACE FUNCTION game_rules.recall_parcel(
    character_id text, parcel_seq bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.delivery_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_recall_parcel';
COMMENT ON FUNCTION game_rules.recall_parcel IS
    'Takes back a parcel that the character has sent, also after it has expired. Of a gift from '
    'the game, it destroys the goods.';

CREATE OR REPLACE FUNCTION game_rules.parcels_of(character_id text) RETURNS SETOF game_rules.parcels
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.require_character($1);

    SELECT * FROM game_rules.parcels p WHERE p.to_character_id = $1 COLLATE "C"
    UNION ALL
    SELECT * FROM game_rules.parcels p WHERE p.sender_id = $1 COLLATE "C"
    ORDER BY sent_at DESC, sender_id, parcel_seq DESC
$$;
COMMENT ON FUNCTION game_rules.parcels_of IS
    'The open parcels to and from a character, in all modes, newest first.';

CALL game_rules_data.expose('support', 'parcels_of');
CREATE OR REPLACE FUNCTION game_rules_data.never_memoize(internal) RETURNS internal
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_never_memoize';
COMMENT ON FUNCTION game_rules_data.never_memoize IS
    'A planner support function: a call is made for each row, even if its arguments repeat.';
-- What a player needs to know before a choice, beyond its quote.

CREATE OR REPLACE FUNCTION game_rules.holdings(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.holding
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_holdings';
COMMENT ON FUNCTION game_rules.holdings IS
    'What a character has in a mode, and which reset takes each. The kinds are resource, item, '
    'experience, stat, running_quest, running_exploration_area, and those of content().';

CREATE OR REPLACE FUNCTION game_rules.hire_yield(
    character_id text, adventurer text, mode text DEFAULT NULL)
RETURNS game_rules.adventurer_yield
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_hire_yield';
COMMENT ON FUNCTION game_rules.hire_yield IS
    'The income and power of one adventurer, after the multipliers of the mode, upgrades and sets.';

CREATE OR REPLACE FUNCTION game_rules.item_preview(
    template text, enhancement_level integer DEFAULT 0)
RETURNS game_rules.item_figures
LANGUAGE c STABLE
AS 'MODULE_PATHNAME', 'gr_item_preview';
COMMENT ON FUNCTION game_rules.item_preview IS
    'The attributes and the signature effect that an item of a template has at a level.';

CALL game_rules_data.expose('support', 'holdings', 'hire_yield');
CALL game_rules_data.expose('public', 'item_preview');
-- Taking a character out of the game, putting it back, and erasing it.

CREATE OR REPLACE FUNCTION game_rules.export_character(
    character_id text, max_entries integer DEFAULT NULL)
RETURNS jsonb LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_export_character';
COMMENT ON FUNCTION game_rules.export_character IS
    'All that is stored of a character. With max_entries, older entries are folded into checkpoints.';

CREATE OR REPLACE FUNCTION game_rules_data.store_character(character_id text, document jsonb)
RETURNS void LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'gr_store_character';
COMMENT ON FUNCTION game_rules_data.store_character IS 'Stores an exported character, unaudited.';

CREATE OR REPLACE FUNCTION game_rules.import_character(character_id text, document jsonb)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    problem text;
BEGIN
    PERFORM game_rules_data.require(character_id, 'character_id');
    PERFORM game_rules_data.require(document, 'document');
    PERFORM game_rules_data.store_character(character_id, document);

    SELECT format('It does not add up: %s.', jsonb_strip_nulls(to_jsonb(d))) INTO problem
    FROM game_rules.audit(character_id) d LIMIT 1;
    IF problem IS NOT NULL THEN
        RAISE EXCEPTION 'the document of character "%" is damaged', character_id
            USING ERRCODE = 'RG002', DETAIL = left(problem, 1000),
                HINT = 'Pass what game_rules.export_character() returned, unchanged.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules.import_character IS
    'Creates a character, whole, from what export_character() returned in this game or another.';

-- The entries of a trade or a party form a ring, each naming the next.  All have the same
-- action, and the same reason unless an erasure has blanked it: an import can bring one
-- back beside blank ones.  Pruning, erasing and importing all leave gaps in rings.
CREATE OR REPLACE FUNCTION game_rules_data.same_call(
    one game_rules_data.journal, other game_rules_data.journal)
RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT one.action = other.action AND coalesce(one.reason = other.reason, true)
        AND one.counterparty_seq IS NOT NULL AND other.counterparty_seq IS NOT NULL
$$;
COMMENT ON FUNCTION game_rules_data.same_call IS
    'Whether two linked entries can be of one call, and not of two games that share an id.';

CREATE OR REPLACE FUNCTION game_rules_data.ring_is_whole(entry game_rules_data.journal)
RETURNS boolean LANGUAGE sql STABLE AS $$
    WITH RECURSIVE ring (character_id, seq) AS (
        SELECT entry.counterparty, entry.counterparty_seq
        UNION
        SELECT j.counterparty, j.counterparty_seq FROM ring r, LATERAL (
            SELECT * FROM game_rules_data.journal j
            WHERE (j.character_id, j.seq) = (r.character_id, r.seq)
                AND game_rules_data.same_call(j, entry) OFFSET 0) j
    )
    SELECT EXISTS (SELECT FROM ring r WHERE (r.character_id, r.seq) = (entry.character_id, entry.seq))
$$;
COMMENT ON FUNCTION game_rules_data.ring_is_whole IS
    'Whether the entries of a call lead round to this one, so that all its members are known.';

CREATE OR REPLACE FUNCTION game_rules_data.word_pattern(word text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT '(^|[^a-z0-9])' || regexp_replace(nullif(word, ''), E'[][\\\\^$.|?*+(){}]', E'\\\\\\&', 'g')
        || '($|[^a-z0-9])'
$$;
COMMENT ON FUNCTION game_rules_data.word_pattern IS 'A pattern for ~* that finds this text as a word.';

-- The walk forward starts from the erased character's own entries, and the walk backward is
-- left only the rings with a gap.  Beyond two gaps nothing says who took part, and there the
-- reason's own words have to decide.  OFFSET 0 keeps each step a lookup in an index, and
-- work_mem keeps the hash tables from starting at the size of an average character's history.
CREATE OR REPLACE FUNCTION game_rules_data.entries_shared_with(id text)
RETURNS TABLE (character_id text, seq bigint) LANGUAGE sql STABLE
SET jit = off SET work_mem = '128kB' AS $$
    WITH RECURSIVE forward (entry) AS (
        SELECT j FROM (
            SELECT j FROM game_rules_data.journal j WHERE j.character_id = id COLLATE "C" OFFSET 0) own
        WHERE (j).counterparty IS NOT NULL
        UNION
        SELECT j FROM forward f, LATERAL (
            SELECT j FROM game_rules_data.journal j
            WHERE (j.character_id, j.seq) = ((f.entry).counterparty, (f.entry).counterparty_seq)
                AND game_rules_data.same_call(j, f.entry) OFFSET 0) next
    ), backward (entry) AS (
        (SELECT j FROM game_rules_data.journal j WHERE j.counterparty = id COLLATE "C"
            EXCEPT SELECT entry FROM forward)
        UNION
        SELECT j FROM backward b, LATERAL (
            SELECT j FROM game_rules_data.journal j
            WHERE (j.counterparty, j.counterparty_seq) = ((b.entry).character_id, (b.entry).seq)
                AND game_rules_data.same_call(j, b.entry) OFFSET 0) previous
        WHERE NOT game_rules_data.is_trade((b.entry).action)
    ), mentions (entry) AS MATERIALIZED (
        SELECT j FROM (
            SELECT j FROM game_rules_data.journal j
            WHERE j.counterparty_seq IS NOT NULL AND j.reason IS NOT NULL
                AND game_rules_data.words(j.reason) @> game_rules_data.words(id COLLATE "default")
            OFFSET 0) worded
        WHERE (j).counterparty IS NOT NULL AND NOT game_rules_data.is_trade((j).action)
            AND (j).reason ~* (SELECT game_rules_data.word_pattern(id)) COLLATE "default"
    )
    SELECT (entry).character_id, (entry).seq FROM (
        TABLE forward UNION ALL TABLE backward UNION ALL
        SELECT entry FROM mentions WHERE NOT game_rules_data.ring_is_whole(entry)) reached
$$;
COMMENT ON FUNCTION game_rules_data.entries_shared_with IS
    'The entries, its own too, of every trade and party that a character took part in.';

CREATE OR REPLACE FUNCTION game_rules.erase_character(character_id text) RETURNS game_rules.erasure
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_erase_character';
COMMENT ON FUNCTION game_rules.erase_character IS
    'Deletes a character for good, and its id and reasons from other characters'' entries. Never '
    'use the id again.';

CALL game_rules_data.expose('support', 'export_character');
CALL game_rules_data.expose('operator', 'import_character', 'erase_character');
-- A router has a copy of this function, so it goes by schemas, and not by the extension's members.
CREATE OR REPLACE FUNCTION game_rules.unexplained_privileges()
RETURNS SETOF game_rules.unexplained_privilege
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET quote_all_identifiers = off AS $$
    WITH objects (schema, object, part, owner, acl) AS (
        SELECT oid, format('SCHEMA %I', nspname), '', nspowner, nspacl FROM pg_namespace
        UNION ALL
        SELECT pronamespace, 'ROUTINE ' || oid::regprocedure, '', proowner,
            coalesce(proacl, acldefault('f', proowner))
        FROM pg_proc
        UNION ALL
        SELECT relnamespace, oid::regclass::text, '', relowner, relacl FROM pg_class
        UNION ALL
        SELECT relnamespace, attrelid::regclass::text, format(' (%I)', attname), relowner, attacl
        FROM pg_attribute JOIN pg_class c ON c.oid = attrelid WHERE NOT attisdropped
    ), held AS (
        SELECT coalesce(r.rolname, 'public') AS role, a.privilege_type, o.part, o.object,
            a.is_grantable, CASE WHEN a.grantor <> o.owner THEN a.grantor::regrole END AS grantor
        FROM objects o JOIN pg_namespace n ON n.oid = o.schema, aclexplode(o.acl) a
        LEFT JOIN pg_roles r ON r.oid = a.grantee
        WHERE n.nspname ~ '^game_rules(_draft|_data|_remote|_router)?$' AND a.grantee <> o.owner
    ), allowed AS (
        SELECT role, string_to_table(split_part(privilege, ' ON ', 1), ', '),
            replace(split_part(privilege, ' ON ', 2), ', ', ',')
        FROM (SELECT DISTINCT role FROM held) holders, game_rules_data.level_privileges(
            'public'::text || ARRAY(
                SELECT l.level FROM game_rules_data.role_levels l WHERE l.role = holders.role)) privilege
    ), judged AS (
        SELECT *, (role, privilege_type, object) IN (TABLE allowed)
            OR (privilege_type, object) = ('USAGE', 'SCHEMA game_rules') AS is_allowed
        FROM held
    )
    SELECT role, privilege, object, concat('SET ROLE ' || grantor || '; ',
        format('REVOKE %s ON %s FROM %I CASCADE;', privilege, object, role),
        CASE WHEN grantor IS NOT NULL THEN ' RESET ROLE;' END)
    FROM judged, concat(CASE WHEN is_allowed THEN 'GRANT OPTION FOR ' END, privilege_type, part) privilege
    WHERE is_grantable OR NOT is_allowed
    UNION ALL
    SELECT pg_get_userbyid(member), 'MEMBER', 'ROLE ' || roleid::regrole,
        format('REVOKE %s FROM %s;', roleid::regrole, member::regrole)
    FROM pg_auth_members WHERE roleid IN ('pg_read_all_data'::regrole, 'pg_write_all_data'::regrole)
    UNION ALL
    SELECT role, a.privilege_type, 'PARAMETER ' || p.parname,
        format('REVOKE %s ON PARAMETER %s FROM %I CASCADE;', a.privilege_type, p.parname, role)
    FROM pg_parameter_acl p, aclexplode(p.paracl) a
    LEFT JOIN pg_roles r ON r.oid = a.grantee, coalesce(r.rolname, 'public') role
    WHERE p.parname = 'game_rules.test_clock' AND r.rolsuper IS NOT TRUE
    ORDER BY 1, 3, 2
$$;
COMMENT ON FUNCTION game_rules.unexplained_privileges IS
    'Each privilege on the game''s objects that is not their owner''s, and that no access level gives.';

CALL game_rules_data.expose('operator', 'unexplained_privileges');
CREATE OR REPLACE FUNCTION game_rules_data.fold_journal(character_id text, last_seq bigint)
RETURNS bigint LANGUAGE c AS 'MODULE_PATHNAME', 'gr_fold_journal';
COMMENT ON FUNCTION game_rules_data.fold_journal IS
    'Replaces a character''s first entries with checkpoints. NULL if they do not add up.';

-- A character's entries are in order of time, so its first one tells whether it has old ones.
CREATE OR REPLACE FUNCTION game_rules_data.next_to_prune(first_id text, cutoff timestamptz)
RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT c.character_id FROM game_rules_data.characters c
        WHERE c.character_id >= first_id COLLATE "C" AND cutoff > (
            SELECT j.recorded_at FROM game_rules_data.journal j
            WHERE j.character_id = c.character_id ORDER BY j.seq LIMIT 1)
        ORDER BY 1 LIMIT 1);
END
$$;
COMMENT ON FUNCTION game_rules_data.next_to_prune IS
    'The first character from this id on that has an entry before the cutoff.';

CREATE OR REPLACE FUNCTION game_rules_data.prune_character(id text, cutoff timestamptz, most bigint)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    first_seq bigint;
    last_seq bigint;
    folded bigint;
BEGIN
    -- A refund reads several entries under this lock, and must not lose some of them midway.
    SELECT c.seq INTO last_seq FROM game_rules_data.characters c
    WHERE c.character_id = id COLLATE "C" FOR NO KEY UPDATE SKIP LOCKED;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;

    SELECT j.seq INTO first_seq FROM game_rules_data.journal j
    WHERE j.character_id = id COLLATE "C" ORDER BY j.seq LIMIT 1;
    last_seq := least(last_seq, first_seq + most - 1, (
        SELECT page.seq - 1 FROM (
            SELECT j.seq, j.recorded_at FROM game_rules_data.journal j
            WHERE j.character_id = id COLLATE "C" ORDER BY j.seq LIMIT most) page
        WHERE page.recorded_at >= cutoff ORDER BY page.seq LIMIT 1));

    folded := nullif(game_rules_data.fold_journal(id, last_seq), 0);
    IF folded IS NULL THEN
        RAISE WARNING 'the journal of character "%" does not add up, and was not pruned', id
            USING HINT = 'game_rules.audit() says what is wrong.';
    END IF;
    RETURN folded;
END
$$;
COMMENT ON FUNCTION game_rules_data.prune_character IS
    'Folds up to so many of a character''s entries. NULL if it is busy, or its journal is damaged.';

CREATE OR REPLACE FUNCTION game_rules.prune_journal(
    before timestamptz, from_character_id text DEFAULT NULL, max_entries integer DEFAULT NULL)
RETURNS game_rules.prune_batch
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    most integer := game_rules_data.batch_size(max_entries, 'max_entries', 10000, 1000000);
    most_characters CONSTANT integer := 500;
    spared CONSTANT interval := 14 * interval '24 hours';
    batch game_rules.prune_batch := ROW(0::bigint, 0, 0, NULL::timestamptz, NULL::text);
    id text COLLATE "C";
    folded bigint;
BEGIN
    PERFORM game_rules_data.require(before, 'before');
    PERFORM game_rules_data.require_initialized();

    -- Erasures take this lock too: both write entries that the other reads.
    LOCK TABLE game_rules_data.checkpoints IN SHARE UPDATE EXCLUSIVE MODE;
    batch.cutoff := least(before, game_rules_data.clock() - spared);

    id := game_rules_data.next_to_prune(coalesce(from_character_id, ''), batch.cutoff);
    WHILE id IS NOT NULL AND batch.entries < most AND batch.characters < most_characters LOOP
        folded := game_rules_data.prune_character(id, batch.cutoff, most - batch.entries);
        batch.entries := batch.entries + coalesce(folded, 0);
        batch.characters := batch.characters + (folded IS NOT NULL)::integer;
        batch.skipped := batch.skipped + (folded IS NULL)::integer;

        -- The least id after this one ends in a byte of 1.
        id := game_rules_data.next_to_prune(
            CASE WHEN folded IS NULL THEN id || chr(1) ELSE id END, batch.cutoff);
    END LOOP;
    batch.next_character_id := id;
    RETURN batch;
END
$$;
COMMENT ON FUNCTION game_rules.prune_journal IS
    'Folds a batch of the entries before a time, but none of the last 14 days, into checkpoints. '
    'Commit, and call again from next_character_id until that is NULL.';

CALL game_rules_data.expose('operator', 'prune_journal');
-- Checking the draft and making it a version of the rules.
--
-- Functions that pass a document to queries ask for generic plans, since a custom plan holds
-- several copies of each of its parameters.

CREATE OR REPLACE FUNCTION game_rules_data.rule_problems(document jsonb)
RETURNS SETOF game_rules.rule_problem
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_rule_problems';
COMMENT ON FUNCTION game_rules_data.rule_problems IS 'All that is wrong with a rules document.';

CREATE OR REPLACE FUNCTION game_rules_data.rule_findings(document jsonb)
RETURNS TABLE (sheet text, row_key text, column_name text, problem text, refuses boolean)
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_rule_findings';
COMMENT ON FUNCTION game_rules_data.rule_findings IS
    'The problems of a rules document, which refuse a publish, and then its warnings.';

-- A pending version counts: whatever is published next comes after it.
CREATE OR REPLACE FUNCTION game_rules_data.last_version() RETURNS integer
LANGUAGE sql STABLE AS $$
    SELECT max(version) FROM game_rules_data.rule_versions WHERE cancelled_at IS NULL
$$;
COMMENT ON FUNCTION game_rules_data.last_version IS 'The newest version that is not cancelled.';

CREATE OR REPLACE FUNCTION game_rules_data.keep_retired(document jsonb, before jsonb) RETURNS jsonb
LANGUAGE c STABLE STRICT SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_keep_retired';
COMMENT ON FUNCTION game_rules_data.keep_retired IS
    'Adds to a document, as retired, the keys that it has dropped since an earlier one.';

CREATE OR REPLACE FUNCTION game_rules_data.last_document() RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT document FROM game_rules_data.rule_versions WHERE version = game_rules_data.last_version()
$$;
COMMENT ON FUNCTION game_rules_data.last_document IS 'The last version as it is stored, or NULL.';

CREATE OR REPLACE FUNCTION game_rules_data.carry_forward(document jsonb) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT coalesce(game_rules_data.keep_retired(document, game_rules_data.last_document()), document)
$$;
COMMENT ON FUNCTION game_rules_data.carry_forward IS
    'Adds to a document, as retired, the keys that it has dropped since the last version.';

CREATE OR REPLACE FUNCTION game_rules.validate_rules() RETURNS SETOF game_rules.rule_problem
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.rule_problems(
        game_rules_data.carry_forward(game_rules_data.draft_document()))
$$;
COMMENT ON FUNCTION game_rules.validate_rules IS
    'A row for each problem that would keep the draft from being published.';

-- What a player has claimed or bought is kept by key, so under another key it is to be had again.
-- A daily challenge is not, since the first claim of a day fixes that day's challenges.
CREATE OR REPLACE FUNCTION game_rules_data.renamed_rows(document jsonb, earlier jsonb)
RETURNS SETOF game_rules.rule_problem
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    sheet text;
    harm text;
    rows jsonb;
BEGIN
    FOR sheet, harm IN VALUES
        ('achievements', 'those who have claimed that can claim this too'),
        ('adventurers', 'those who have hired that keep them, and hire this from its first price'),
        ('bosses', 'those who have beaten that can win this reward too'),
        ('custom_actions', 'the uses of that do not count against the limit or cooldown of this'),
        ('upgrades', 'those who own that can buy this too, and the effects stack')
    LOOP
        rows := document #> ARRAY['sheets', sheet];
        CONTINUE WHEN NOT rows @> '[{"retired": true}]';
        RETURN QUERY
        WITH moved AS (
            SELECT r ->> 'key' AS key, b IS NULL AS came, likeness
            FROM jsonb_array_elements(earlier #> ARRAY['sheets', sheet]) b
            FULL JOIN jsonb_array_elements(rows) a ON a -> 'key' = b -> 'key',
                coalesce(b, a) r,
                unnest(ARRAY[
                    CASE WHEN r ->> 'name' IS NOT NULL
                        THEN jsonb_build_array(r -> 'mode', r -> 'name', r -> 'starts_at') END,
                    r - '{key, name, lore, position}'::text[]]) likeness
            WHERE r -> 'retired' = 'false' AND (b IS NULL OR a -> 'retired' = 'true')
                AND (sheet <> 'custom_actions' OR r @? '$ ? (@.max_uses > 0 || @.cooldown_seconds > 0)'))
        SELECT sheet, came.key, 'key',
            format('looks like %s renamed, so %s', min(gone.key COLLATE "C"), harm)
        FROM moved came JOIN moved gone USING (likeness)
        WHERE came.came AND NOT gone.came
        GROUP BY came.key ORDER BY came.key COLLATE "C";
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.renamed_rows IS
    'The rows that a document adds while it retires their like, and that players could have twice.';

CREATE OR REPLACE FUNCTION game_rules_data.findings(document jsonb)
RETURNS TABLE (sheet text, row_key text, column_name text, problem text, refuses boolean)
LANGUAGE sql STABLE AS $$
    SELECT * FROM game_rules_data.rule_findings(document)
    UNION ALL
    SELECT *, false FROM game_rules_data.renamed_rows(document, game_rules_data.last_document())
$$;
COMMENT ON FUNCTION game_rules_data.findings IS
    'What rule_findings() returns, and the warnings that come of following the last version.';

CREATE OR REPLACE FUNCTION game_rules.rule_warnings() RETURNS SETOF game_rules.rule_problem
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT sheet, row_key, column_name, problem
    FROM game_rules_data.findings(game_rules_data.carry_forward(game_rules_data.draft_document()))
    WHERE NOT refuses
$$;
COMMENT ON FUNCTION game_rules.rule_warnings IS
    'A row for each part of the draft that can be published, but is probably a mistake.';

CREATE OR REPLACE FUNCTION game_rules_data.check_document(document jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    problems text[];
    warnings text[];
    warning text;
BEGIN
    SELECT array_agg(line) FILTER (WHERE f.refuses), array_agg(line) FILTER (WHERE NOT f.refuses)
    INTO problems, warnings
    FROM game_rules_data.findings(document) f, format('%s: %s',
        concat_ws(', ', f.sheet, 'row ' || f.row_key, 'column ' || f.column_name), f.problem) line;

    PERFORM game_rules_data.refuse_problems(problems,
        'Nothing was published. game_rules.validate_rules() lists the problems of the draft.');
    FOREACH warning IN ARRAY coalesce(warnings[:1000], '{}') LOOP
        RAISE WARNING '%', warning;
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_document IS
    'Refuses a document that has problems, and raises its warnings.';

CREATE OR REPLACE FUNCTION game_rules_data.check_schedule(
    effective_at timestamptz, moment timestamptz)
RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    pending record;
BEGIN
    IF effective_at < moment OR NOT isfinite(effective_at) THEN
        RAISE EXCEPTION 'effective_at must be a time to come, not %', effective_at
            USING ERRCODE = 'RG012', HINT = 'Leave it out to publish at once.';
    END IF;

    SELECT v.version, v.effective_at INTO pending FROM game_rules_data.rule_versions v
    WHERE v.version > game_rules_data.live_version(moment) AND v.cancelled_at IS NULL
        AND v.effective_at > coalesce(check_schedule.effective_at, moment)
    ORDER BY v.version LIMIT 1;
    IF FOUND THEN
        RAISE EXCEPTION 'version % is due at %, and would undo this one',
            pending.version, pending.effective_at
            USING ERRCODE = 'RG012',
                HINT = 'Publish after it. Or cancel it with game_rules.cancel_rules(), publish, '
                    'and repeat its edits on top of the new rules.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_schedule IS
    'Refuses a version that is backdated, or that would come before a pending one.';

CREATE OR REPLACE FUNCTION game_rules_data.commit_before(
    version integer, effective_at timestamptz, cancels boolean)
RETURNS void LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'gr_commit_before';
COMMENT ON FUNCTION game_rules_data.commit_before IS
    'Fails this transaction unless it commits before a version that it schedules or cancels is due.';

CREATE OR REPLACE FUNCTION game_rules_data.document_parts(document jsonb)
RETURNS TABLE (sheet text, first_key text, content jsonb)
LANGUAGE c IMMUTABLE STRICT AS 'MODULE_PATHNAME', 'gr_document_parts';
COMMENT ON FUNCTION game_rules_data.document_parts IS 'A valid document, cut up if it is large.';

-- A version plays the same without its parts, as one from before they existed does.  An old one
-- is needed only to pay for time that passed under it, and keeps just its core.
CREATE OR REPLACE FUNCTION game_rules_data.store_parts(digest text, document jsonb) RETURNS void
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    live integer := game_rules_data.live_version(game_rules_data.clock());
    old text;
BEGIN
    FOR old IN
        SELECT checksum FROM game_rules_data.rule_versions
        GROUP BY checksum HAVING max(version) <= live - 10
    LOOP
        DELETE FROM game_rules_data.rule_parts WHERE checksum = old AND sheet > '';
    END LOOP;

    PERFORM FROM game_rules_data.rule_parts WHERE checksum = digest AND sheet > '' LIMIT 1;
    IF NOT FOUND THEN
        INSERT INTO game_rules_data.rule_parts
        SELECT digest, sheet, convert_to(first_key, 'UTF8'), content
        FROM game_rules_data.document_parts(document)
        ON CONFLICT DO NOTHING;
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.store_parts IS
    'Stores the parts of a version, unless one with the same rules has them, and drops old ones.';

-- The checksum is that of the document's text, so pass one made by tidy_document().
CREATE OR REPLACE FUNCTION game_rules_data.publish(
    document jsonb, note text, effective_at timestamptz)
RETURNS integer LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    moment timestamptz;
    digest text;
    published integer;
BEGIN
    PERFORM game_rules_data.require(note, 'note');
    PERFORM game_rules_data.check_quota(octet_length(note), 1024, 'bytes in note');

    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    moment := game_rules_data.clock();
    PERFORM game_rules_data.check_schedule(effective_at, moment);

    document := game_rules_data.carry_forward(document);
    PERFORM game_rules_data.check_document(document);
    PERFORM game_rules_data.warn_of_foreign_objects();
    digest := game_rules_data.document_checksum(document);

    -- Under a snapshot that has missed a publish, ON CONFLICT raises 40001.
    INSERT INTO game_rules_data.rule_versions (
        version, effective_at, scheduled, published_at, published_by, note, checksum, document)
    SELECT coalesce(max(v.version), 0) + 1, coalesce(publish.effective_at, moment),
        coalesce(publish.effective_at > moment, false), moment, session_user, publish.note,
        digest, publish.document
    FROM game_rules_data.rule_versions v
    ON CONFLICT DO NOTHING
    RETURNING version INTO STRICT published;
    PERFORM game_rules_data.store_parts(digest, document);
    IF effective_at > moment THEN
        PERFORM game_rules_data.commit_before(published, effective_at, cancels => false);
    END IF;
    RETURN published;
END
$$;
COMMENT ON FUNCTION game_rules_data.publish IS 'Validates a document and makes it the next version.';

CREATE OR REPLACE FUNCTION game_rules.publish_rules(note text, effective_at timestamptz DEFAULT NULL)
RETURNS integer LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    -- After init_empty() there is a secret, and no version yet.
    PERFORM game_rules_data.require_initialized() WHERE NOT EXISTS (SELECT FROM game_rules_data.secrets);

    -- Read the draft only after the publish ahead of this one has ended.
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    RETURN game_rules_data.publish(game_rules_data.draft_document(), note, effective_at);
END
$$;
COMMENT ON FUNCTION game_rules.publish_rules IS
    'Makes the draft a new version of the rules, now or at a time to come, and returns its number.';

CALL game_rules_data.expose('designer', 'validate_rules', 'rule_warnings', 'publish_rules');
-- Finding what went wrong, stopping it, and putting it right.

CREATE OR REPLACE FUNCTION game_rules.refund(
    character_id text, seq bigint, reason text, request_id text DEFAULT NULL)
RETURNS game_rules.refund_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_refund';
COMMENT ON FUNCTION game_rules.refund IS
    'Reverses a journal entry with a new one, once: returns what it paid, and takes back what it gave.';

CREATE OR REPLACE FUNCTION game_rules.claw_back(
    character_id text, seq bigint, reason text, request_id text DEFAULT NULL)
RETURNS game_rules.claw_back_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_claw_back';
COMMENT ON FUNCTION game_rules.claw_back IS
    'For a chargeback: takes what is left of an entry''s gain, once, and reports what was spent.';

CREATE OR REPLACE FUNCTION game_rules.repair_clock(
    character_id text, reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_repair_clock';
COMMENT ON FUNCTION game_rules.repair_clock IS
    'Brings back to the present the times that a clock which ran ahead has left in a character.';

CREATE OR REPLACE FUNCTION game_rules_data.require_action(action text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM game_rules_data.require(action, 'action');
    -- A backend makes up the names that it gives to transact().
    IF NOT (action COLLATE "C" LIKE 'custom:_%' AND octet_length(action) <= 128)
        AND action COLLATE "C" NOT IN (
            SELECT a.action FROM game_rules_data.declared_actions() a WHERE a.has_switch)
    THEN
        RAISE EXCEPTION 'there is no action "%"', left(action, 128)
            USING ERRCODE = 'RG003', HINT = 'The view game_rules.actions lists them.';
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.require_action IS 'Refuses what is not the name of an action.';

CREATE OR REPLACE FUNCTION game_rules_data.check_action_filter(action text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF action COLLATE "C" NOT IN (SELECT a.action FROM game_rules_data.declared_actions() a) THEN
        PERFORM game_rules_data.require_action(action);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_action_filter IS
    'Refuses to search for an action that no entry can have. NULL stands for all.';

CREATE OR REPLACE FUNCTION game_rules_data.entry_refundable(action text, body bytea)
RETURNS boolean LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20
AS 'MODULE_PATHNAME', 'gr_entry_refundable';
COMMENT ON FUNCTION game_rules_data.entry_refundable IS
    'Whether a journal entry is of a kind that can be refunded.';

CREATE OR REPLACE FUNCTION game_rules.find_entries(
    since timestamptz, until timestamptz DEFAULT NULL, action text DEFAULT NULL,
    rules_version integer DEFAULT NULL)
RETURNS SETOF game_rules.found_entry
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.require(since, 'since');
    SELECT game_rules_data.check_action_filter(action);

    WITH found AS (
        SELECT * FROM game_rules_data.journal j
        WHERE j.recorded_at >= since AND j.recorded_at < coalesce(until, 'infinity')
            AND j.action = coalesce($3 COLLATE "C", j.action)
            AND j.rules_version = coalesce($4, j.rules_version)
    ), reversals AS MATERIALIZED (
        SELECT j.character_id, j.reverses AS seq, j.seq AS reversed_by
        FROM (SELECT character_id, min(seq) AS seq FROM found GROUP BY 1) earliest
        JOIN game_rules_data.journal j ON j.character_id = earliest.character_id
        WHERE j.seq > earliest.seq AND j.reverses IS NOT NULL
    )
    SELECT character_id, seq, f.recorded_at, f.mode, f.action, f.item_id, f.rules_version,
        game_rules_data.entry_part(f.body, 'paid'), game_rules_data.entry_part(f.body, 'gained'),
        reversed_by IS NULL AND game_rules_data.entry_refundable(f.action, f.body), reversed_by
    FROM found f LEFT JOIN reversals USING (character_id, seq)
    ORDER BY character_id, seq DESC
$$;
COMMENT ON FUNCTION game_rules.find_entries IS
    'All characters'' entries from since up to until, each character''s newest first, which is the '
    'order to refund them in.';

CREATE OR REPLACE FUNCTION game_rules.total_entries(
    since timestamptz, until timestamptz DEFAULT NULL, action text DEFAULT NULL,
    rules_version integer DEFAULT NULL)
RETURNS SETOF game_rules.entry_total
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT e.action, e.mode, resource, count(*), count(DISTINCT e.character_id),
        coalesce(sum((e.paid -> resource)::numeric), 0),
        coalesce(sum((e.gained -> resource)::numeric), 0), count(e.reversed_by)
    FROM game_rules.find_entries($1, $2, $3, $4) e
    LEFT JOIN jsonb_object_keys(e.paid || e.gained) resource ON true
    GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
$$;
COMMENT ON FUNCTION game_rules.total_entries IS
    'The totals of find_entries(). Entries that moved no resource count under a NULL one.';

CREATE OR REPLACE FUNCTION game_rules.disable_action(action text, reason text DEFAULT NULL)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM game_rules_data.require_action(action);
    PERFORM game_rules_data.check_quota(octet_length(reason), 1024, 'bytes in reason');
    INSERT INTO game_rules_data.disabled_actions
    VALUES (action, game_rules_data.clock(), session_user, reason) ON CONFLICT DO NOTHING;
    RETURN FOUND;
END
$$;
COMMENT ON FUNCTION game_rules.disable_action IS
    'Switches one action off for everyone, from the commit on. Returns false if it was off.';

CREATE OR REPLACE FUNCTION game_rules.enable_action(action text)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM game_rules_data.require_action(action);
    DELETE FROM game_rules_data.disabled_actions d WHERE d.action = enable_action.action COLLATE "C";
    RETURN FOUND;
END
$$;
COMMENT ON FUNCTION game_rules.enable_action IS 'Switches an action on. Returns false if it was on.';

CALL game_rules_data.expose('support', 'find_entries', 'total_entries');
CALL game_rules_data.expose('operator', 'disable_action', 'enable_action');
-- What a router asks of its shards.  Its role there has the access level "router".
--
-- The rules, the secret and the switches change on shard 0, and the router copies
-- them from there.  A copy brings a shard up to date whatever it has missed, so
-- it can always be repeated.

CREATE OR REPLACE FUNCTION game_rules_data.shard_state() RETURNS jsonb
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET timezone = 'UTC' SET DateStyle = ISO AS $$
    SELECT coalesce((SELECT to_jsonb(s) FROM game_rules_data.shard s), '{}') || jsonb_build_object(
        'database',
            ARRAY[current_database(), current_setting('port'), pg_postmaster_start_time()::text],
        'writable', NOT current_setting('transaction_read_only')::boolean,
        'has_characters', EXISTS (SELECT FROM game_rules_data.characters),
        'newest_version', (SELECT coalesce(max(version), 0) FROM game_rules_data.rule_versions),
        'rules', (
            SELECT string_agg(
                format('version %s (%s)', version, left(checksum, 12))
                    || CASE status WHEN 'scheduled' THEN ' from ' || effective_at ELSE '' END,
                ', ' ORDER BY version)
            FROM game_rules.rule_versions WHERE status IN ('live', 'scheduled')),
        'generation', (SELECT max(generation) FROM game_rules.secrets),
        'secret', (
            SELECT format('generation %s (%s)', generation, left(sha256, 12))
            FROM game_rules.secrets WHERE retired_at IS NULL),
        'disabled actions', (
            SELECT string_agg(action, ', ' ORDER BY action) FROM game_rules_data.disabled_actions))
$$;
COMMENT ON FUNCTION game_rules_data.shard_state IS
    'Which shard this is, and a summary of all that should be the same on every shard.';

CREATE OR REPLACE FUNCTION game_rules_data.join_cluster(
    cluster uuid, shard integer, shards integer, complete boolean)
RETURNS boolean LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    INSERT INTO game_rules_data.shard AS s VALUES ($1, $2, $3, $4)
    ON CONFLICT ((true)) DO UPDATE SET complete = s.complete OR $4
    WHERE (s.cluster, s.shard, s.shards) = ($1, $2, $3)
    RETURNING true
$$;
COMMENT ON FUNCTION game_rules_data.join_cluster IS
    'Makes this database a shard. NULL if it is already another.';

CREATE OR REPLACE FUNCTION game_rules_data.shared_state(after_version integer) RETURNS jsonb
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT jsonb_build_object(
        'live', game_rules_data.live_version(game_rules_data.clock()),
        'versions', ARRAY(SELECT v FROM game_rules_data.rule_versions v WHERE version > after_version),
        'cancelled', ARRAY(SELECT v FROM game_rules.rule_versions v WHERE status = 'cancelled'),
        'secrets', ARRAY(SELECT s FROM game_rules_data.secrets s),
        'disabled', ARRAY(SELECT d FROM game_rules_data.disabled_actions d))
$$;
COMMENT ON FUNCTION game_rules_data.shared_state IS
    'What shard 0 sends to a shard that has the rules up to this version, the secrets included.';

CREATE OR REPLACE FUNCTION game_rules_data.accept_rules(state jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    sent game_rules_data.rule_versions;
BEGIN
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;

    -- A version that has taken effect here stays, since players have met it.
    UPDATE game_rules_data.rule_versions v
    SET cancelled_at = c.cancelled_at, cancelled_by = c.cancelled_by
    FROM jsonb_populate_recordset(NULL::game_rules.rule_versions, state -> 'cancelled') c
    WHERE (v.version, v.checksum) = (c.version, c.checksum) AND v.cancelled_at IS NULL
        AND v.version > game_rules_data.live_version(game_rules_data.clock());

    -- Only such a version, or one published here by hand, can have keys that shard 0 lacks.
    FOR sent IN
        SELECT *
        FROM jsonb_populate_recordset(NULL::game_rules_data.rule_versions, state -> 'versions') v
        WHERE v.version >= (state -> 'live')::integer AND v.cancelled_at IS NULL
            AND v.version > game_rules_data.last_version()
    LOOP
        IF game_rules_data.carry_forward(sent.document) <> sent.document THEN
            RAISE EXCEPTION 'version % lacks keys that players may hold from version % of this shard',
                sent.version, game_rules_data.last_version()
                USING ERRCODE = 'RG012', HINT = 'Add them to the draft, retired, and publish again.';
        END IF;
    END LOOP;

    FOR sent IN
        INSERT INTO game_rules_data.rule_versions
        SELECT * FROM jsonb_populate_recordset(NULL::game_rules_data.rule_versions, state -> 'versions')
        ON CONFLICT DO NOTHING RETURNING *
    LOOP
        PERFORM game_rules_data.store_parts(sent.checksum, sent.document);
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.accept_rules IS
    'Stores shard 0''s versions under their own numbers, and its cancellations if they are in time.';

CREATE OR REPLACE FUNCTION game_rules_data.accept_shared_state(state jsonb) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    sent game_rules_data.secrets;
BEGIN
    PERFORM game_rules_data.accept_rules(state);

    FOR sent IN
        SELECT * FROM jsonb_populate_recordset(NULL::game_rules_data.secrets, state -> 'secrets') s
        WHERE s.generation > ALL (SELECT generation FROM game_rules_data.secrets)
        ORDER BY s.generation
    LOOP
        UPDATE game_rules_data.secrets SET retired_at = game_rules_data.clock() WHERE retired_at IS NULL;
        INSERT INTO game_rules_data.secrets (generation, secret, created_at)
        VALUES (sent.generation, sent.secret, sent.created_at);
    END LOOP;

    DELETE FROM game_rules_data.disabled_actions;
    INSERT INTO game_rules_data.disabled_actions
    SELECT * FROM jsonb_populate_recordset(NULL::game_rules_data.disabled_actions, state -> 'disabled');
END
$$;
COMMENT ON FUNCTION game_rules_data.accept_shared_state IS 'Catches up with shard 0.';

-- The three changes below are made on shard 0.  Each knows a repeat, which comes when the
-- first call could not reach every shard.  An author is the role that called the router.

CREATE OR REPLACE FUNCTION game_rules_data.publish_once(
    author text, revert_to integer, note text, effective_at timestamptz)
RETURNS integer LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    newest game_rules_data.rule_versions;
    published integer;
BEGIN
    SELECT * INTO newest FROM game_rules_data.rule_versions ORDER BY version DESC LIMIT 1;
    IF newest.cancelled_at IS NULL
        AND (newest.note = note OR note IS NULL AND revert_to IS NOT NULL)
        AND coalesce(newest.effective_at = effective_at, NOT newest.scheduled)
        AND newest.document = game_rules_data.carry_forward(CASE WHEN revert_to IS NULL
            THEN game_rules_data.draft_document() ELSE game_rules_data.version_document(revert_to) END)
    THEN
        RETURN newest.version;
    END IF;

    published := CASE WHEN revert_to IS NULL THEN game_rules.publish_rules(note, effective_at)
        ELSE game_rules.revert_rules(revert_to, note, effective_at) END;
    UPDATE game_rules_data.rule_versions SET published_by = author WHERE version = published;
    RETURN published;
END
$$;
COMMENT ON FUNCTION game_rules_data.publish_once IS
    'Publishes the draft or reverts, unless the newest version has these rules, note and time.';

CREATE OR REPLACE FUNCTION game_rules_data.cancel_once(author text, version integer) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF (game_rules_data.require_version(version)).cancelled_at IS NULL THEN
        PERFORM game_rules.cancel_rules(version);
        UPDATE game_rules_data.rule_versions v SET cancelled_by = author
        WHERE v.version = cancel_once.version;
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.cancel_once IS 'Cancels a version, unless that has been done.';

CREATE OR REPLACE FUNCTION game_rules_data.rotate_once(secret bytea) RETURNS integer
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT CASE WHEN s.secret = $1 THEN s.generation ELSE game_rules.rotate_secret($1) END
    FROM game_rules_data.secrets s WHERE s.retired_at IS NULL
$$;
COMMENT ON FUNCTION game_rules_data.rotate_once IS 'Rotates the secret, unless this one is in use.';

CALL game_rules_data.expose('router', 'shard_state', 'join_cluster', 'shared_state',
    'accept_shared_state', 'publish_once', 'cancel_once', 'rotate_once', 'normal_score');
-- The public interface, described so that a router can be generated from it.

CREATE OR REPLACE FUNCTION game_rules_data.describe_columns(relation oid) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_agg(
        jsonb_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum)
    FROM pg_attribute WHERE attrelid = relation AND attnum > 0 AND NOT attisdropped
$$;
COMMENT ON FUNCTION game_rules_data.describe_columns IS 'The columns of a view or a result type.';

-- The settings make every name come out qualified, and the text the same on every shard.
CREATE OR REPLACE FUNCTION game_rules_data.catalogue() RETURNS jsonb
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET quote_all_identifiers = off SET DateStyle = ISO SET IntervalStyle = postgres SET timezone = 'UTC'
SET bytea_output = hex AS $$
    WITH entries AS (
        SELECT CASE c.relkind WHEN 'v' THEN 'view' ELSE 'type' END AS kind, c.relname AS name,
            e.level, coalesce(obj_description(c.oid, 'pg_class'),
                obj_description(c.reltype, 'pg_type')) AS comment,
            game_rules_data.describe_columns(c.oid) AS columns, '' AS arguments,
            '{}'::text[] AS argument_names, '{}'::text[] AS argument_types,
            c.reltype::regtype::text AS result, true AS returns_set, 'STABLE' AS behaviour
        FROM pg_class c LEFT JOIN game_rules_data.exposed e ON e.name = c.relname AND c.relkind = 'v'
        WHERE c.relnamespace = 'game_rules'::regnamespace AND (c.relkind = 'c' OR e.level IS NOT NULL)
        UNION ALL
        SELECT 'function', p.proname, e.level, obj_description(p.oid, 'pg_proc'),
            game_rules_data.describe_columns(t.typrelid), pg_get_function_arguments(p.oid),
            coalesce(p.proargnames, '{}'),
            ARRAY(SELECT unnest(p.proargtypes)::regtype::text),
            t.oid::regtype::text, p.proretset,
            CASE p.provolatile WHEN 'v' THEN 'VOLATILE' WHEN 's' THEN 'STABLE' ELSE 'IMMUTABLE' END
                || CASE WHEN p.proisstrict THEN ' STRICT' ELSE '' END
        FROM pg_proc p
        JOIN pg_type t ON t.oid = p.prorettype
        JOIN game_rules_data.exposed e ON e.name = p.proname
        WHERE p.pronamespace = 'game_rules'::regnamespace
    )
    SELECT jsonb_build_object(
        'version', (SELECT extversion FROM pg_extension WHERE extname = 'game_rules'),
        'entries', (SELECT jsonb_agg(entries ORDER BY name, arguments COLLATE "C") FROM entries),
        'privileges', (
            SELECT jsonb_agg(given ORDER BY level, privilege COLLATE "C") FROM (
                SELECT DISTINCT level, game_rules_data.level_privileges(ARRAY[level]) AS privilege
                FROM (SELECT DISTINCT level FROM game_rules_data.exposed) levels
                WHERE level <> 'public') given
            WHERE strpos(privilege, ' game_rules.') > 0))
$$;
COMMENT ON FUNCTION game_rules_data.catalogue IS
    'Every public type, view and function, and what each access level may do with them.';

CREATE OR REPLACE FUNCTION game_rules_data.definition(object text) RETURNS text
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp SET quote_all_identifiers = off AS $$
    SELECT coalesce(
        replace(pg_get_functiondef(to_regproc(object)), ' SUPPORT game_rules_data.never_memoize', ''),
        format('CREATE OR REPLACE VIEW %s AS %s', object, pg_get_viewdef(to_regclass(object))))
$$;
COMMENT ON FUNCTION game_rules_data.definition IS
    'The command that creates a function or a view, for those that a router runs without the library.';

CALL game_rules_data.expose('router', 'catalogue', 'definition');
-- Draft tables as CSV files.

CREATE OR REPLACE FUNCTION game_rules_data.read_sheet(sheet text, content bytea) RETURNS jsonb
LANGUAGE c STABLE SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_read_sheet';
COMMENT ON FUNCTION game_rules_data.read_sheet IS
    'The rows that import_csv() would store, as an array of objects without their nulls.';

CREATE OR REPLACE FUNCTION game_rules.import_csv(sheet text, content bytea) RETURNS integer
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_import_csv';
COMMENT ON FUNCTION game_rules.import_csv IS
    'Replaces the rows of a draft table with those of a CSV file, and returns their number.';

CREATE OR REPLACE FUNCTION game_rules.export_csv(sheet text) RETURNS text
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_export_csv';
COMMENT ON FUNCTION game_rules.export_csv IS
    'A draft table as CSV, which import_csv() reads back unchanged.';

CALL game_rules_data.expose('designer', 'import_csv', 'export_csv');
CREATE OR REPLACE FUNCTION game_rules.buy(
    character_id text, offer text, quantity bigint DEFAULT 1, expected_price bigint DEFAULT NULL,
    rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.buy_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_buy';
COMMENT ON FUNCTION game_rules.buy IS
    'Buys from the shop, at the price for the character''s dignity and mode. The expected price '
    'is the total.';

CREATE OR REPLACE FUNCTION game_rules.sell(
    character_id text, offer text, quantity bigint DEFAULT 1, expected_price bigint DEFAULT NULL,
    rules_version integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.sell_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_sell';
COMMENT ON FUNCTION game_rules.sell IS 'Sells an offer''s resource to the shop.';

CREATE OR REPLACE FUNCTION game_rules.sell_item(
    character_id text, item_id text, expected_price bigint DEFAULT NULL,
    rules_version integer DEFAULT NULL, expected_seq bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.sell_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_sell_item';
COMMENT ON FUNCTION game_rules.sell_item IS
    'Sells an item for its template''s value at its rarity.';

CREATE OR REPLACE FUNCTION game_rules.buy_quote(
    character_id text, offer text, quantity bigint DEFAULT 1, mode text DEFAULT NULL)
RETURNS game_rules.shop_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_buy_quote';
COMMENT ON FUNCTION game_rules.buy_quote IS 'What buy() would cost now.';

CREATE OR REPLACE FUNCTION game_rules.sell_quote(
    character_id text, offer text, quantity bigint DEFAULT 1, mode text DEFAULT NULL)
RETURNS game_rules.shop_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_sell_quote';
COMMENT ON FUNCTION game_rules.sell_quote IS 'What sell() would pay now.';

CREATE OR REPLACE FUNCTION game_rules.sell_item_quote(
    character_id text, item_id text, mode text DEFAULT NULL)
RETURNS game_rules.shop_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_sell_item_quote';
COMMENT ON FUNCTION game_rules.sell_item_quote IS 'What sell_item() would pay now.';

CREATE OR REPLACE FUNCTION game_rules.shop(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.shop_offer
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_shop';
COMMENT ON FUNCTION game_rules.shop IS 'The offers open to a character.';

CALL game_rules_data.expose('support', 'buy_quote', 'sell_quote', 'sell_item_quote', 'shop');
CREATE OR REPLACE FUNCTION game_rules.adjust_stat(
    character_id text, stat text, delta bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.stat_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_adjust_stat';
COMMENT ON FUNCTION game_rules.adjust_stat IS 'Adds to a stat, as far as its bounds allow.';

CREATE OR REPLACE FUNCTION game_rules.set_stat(
    character_id text, stat text, value integer, expected_value integer DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.stat_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_set_stat';
COMMENT ON FUNCTION game_rules.set_stat IS
    'Sets a stat outright, if it still has the expected value.';

CREATE OR REPLACE FUNCTION game_rules.undo_stat_change(
    character_id text, seq bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.undo_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_undo_stat_change';
COMMENT ON FUNCTION game_rules.undo_stat_change IS
    'Takes back a stat''s latest change, until its undo_until, in the mode where it was made.';

CREATE OR REPLACE FUNCTION game_rules.stats(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.stat_state
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_stats';
COMMENT ON FUNCTION game_rules.stats IS 'A character''s stats and their bounds.';

CREATE OR REPLACE FUNCTION game_rules.character_sheet(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.sheet_line
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_character_sheet';
COMMENT ON FUNCTION game_rules.character_sheet IS
    'A character''s stats and equipment stats together.';

CALL game_rules_data.expose('support', 'stats', 'character_sheet');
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

    -- An item that is gone can still be asked about.
    IF NOT EXISTS (
        SELECT FROM game_rules_data.items i WHERE (i.character_id, i.mode, i.item_id) = (id, in_mode, item)
        UNION ALL
        SELECT FROM game_rules_data.journal j WHERE (j.character_id, j.mode, j.item_id) = (id, in_mode, item))
    THEN
        RAISE EXCEPTION 'character "%" has had no item "%" in mode "%"', id, item, in_mode
            USING ERRCODE = 'RG003', HINT = 'game_rules.inventory() lists a character''s items.';
    END IF;

    -- A run is the attempts of one item at one level, by any method, up to a success.  The
    -- subject tells apart items that have had the same id.
    FOR line IN
        WITH attempts AS (
            SELECT j.seq, r.*, count(*) FILTER (WHERE r.success) OVER earlier AS successes
            FROM game_rules_data.journal j, game_rules_data.entry_rolls(j.body) r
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
CREATE OR REPLACE FUNCTION game_rules.trade(
    character_id text, other_character_id text, give jsonb, take jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_trade';
COMMENT ON FUNCTION game_rules.trade IS
    'Swaps resources and items, all or nothing. Each side is a bundle, which may also list items: '
    '{"gold": 5, "items": ["cap", {"item_id": "axe", "seq": 7, "new_item_id": "axe2"}]}. An '
    'item with "unlock": true is traded even if it is locked.';

CREATE OR REPLACE FUNCTION game_rules.transfer_resources(
    character_id text, to_character_id text, resources jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_transfer_resources';
COMMENT ON FUNCTION game_rules.transfer_resources IS 'Moves a bundle to another character.';

CREATE OR REPLACE FUNCTION game_rules.transfer_item(
    character_id text, to_character_id text, item_id text, new_item_id text DEFAULT NULL,
    expected_seq bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.item_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_transfer_item';
COMMENT ON FUNCTION game_rules.transfer_item IS
    'Moves an item to another character, unequipped, with its level, properties, pity, '
    'attributes and data.';
-- Comparing, cancelling and reverting versions of the rules.

CREATE OR REPLACE FUNCTION game_rules_data.show_cell(cell jsonb) RETURNS text
LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT CASE WHEN jsonb_typeof(cell) = 'object' THEN (
        SELECT coalesce(
            string_agg(value::text || CASE WHEN key ~ '^[0-9_.:-]' THEN ' x ' ELSE ' ' END || key,
                ' + ' ORDER BY value DESC, key COLLATE "C"),
            'nothing')
        FROM jsonb_each(cell))
    ELSE cell #>> '{}' END
$$;
COMMENT ON FUNCTION game_rules_data.show_cell IS 'A value of a document as a sheet shows it.';

CREATE OR REPLACE FUNCTION game_rules_data.changed_rows(old_document jsonb, new_document jsonb)
RETURNS TABLE (sheet text, key jsonb, place integer, before jsonb, after jsonb)
LANGUAGE c STABLE STRICT SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_changed_rows';
COMMENT ON FUNCTION game_rules_data.changed_rows IS
    'Each row that differs between two tidy documents, with the values of its key as an array.';

CREATE OR REPLACE FUNCTION game_rules_data.diff_documents(old_document jsonb, new_document jsonb)
RETURNS SETOF game_rules.rule_change LANGUAGE sql STABLE AS $$
    WITH columns AS (
        SELECT sheet, array_agg(c.name ORDER BY c.place) AS names,
            array_agg(c.name ORDER BY c.place) FILTER (WHERE c.key_place IS NULL) AS beyond_key
        FROM game_rules_data.draft_sheets() sheet, game_rules_data.sheet_columns(sheet) c
        GROUP BY sheet)
    SELECT sheet, (SELECT string_agg(k, ' ') FROM jsonb_array_elements_text(r.key) k),
        shown.change, shown.name, shown.old_value, shown.new_value
    FROM game_rules_data.changed_rows(old_document, new_document) r JOIN columns USING (sheet),
        LATERAL (
            SELECT n, 'changed', name,
                game_rules_data.show_cell(r.before -> name), game_rules_data.show_cell(r.after -> name)
            FROM unnest(names) WITH ORDINALITY c (name, n)
            WHERE r.before IS NOT NULL AND r.after IS NOT NULL
                AND r.before -> name IS DISTINCT FROM r.after -> name
            UNION ALL
            SELECT 0, CASE WHEN r.before IS NULL THEN 'added' ELSE 'removed' END, NULL,
                string_agg(name || ': ' || game_rules_data.show_cell(r.before -> name), E'\n'),
                string_agg(name || ': ' || game_rules_data.show_cell(r.after -> name), E'\n')
            FROM unnest(beyond_key) name HAVING r.before IS NULL OR r.after IS NULL
        ) shown (n, change, name, old_value, new_value)
    ORDER BY sheet COLLATE "C", r.place, r.after IS NOT NULL, shown.n
$$;
COMMENT ON FUNCTION game_rules_data.diff_documents IS 'What differs between two tidy documents.';

-- After init_empty() there is a secret, and no version is live until the first takes effect.
CREATE OR REPLACE FUNCTION game_rules_data.document_if_any(version integer) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN coalesce(version, 0) = 0 AND EXISTS (SELECT FROM game_rules_data.secrets)
        THEN game_rules_data.tidy_document('{}') ELSE game_rules_data.version_document(version) END
$$;
COMMENT ON FUNCTION game_rules_data.document_if_any IS
    'A version as one tidy document, or empty rules for what comes before the first.';

CREATE OR REPLACE FUNCTION game_rules.diff_rules(
    from_version integer DEFAULT NULL, to_version integer DEFAULT NULL)
RETURNS SETOF game_rules.rule_change
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.diff_documents(
        CASE WHEN from_version IS NULL
            THEN game_rules_data.document_if_any(game_rules_data.live_version(game_rules_data.clock()))
            ELSE game_rules_data.version_document(from_version) END,
        CASE WHEN to_version IS NULL
            THEN game_rules_data.carry_forward(game_rules_data.draft_document())
            ELSE game_rules_data.version_document(to_version) END)
$$;
COMMENT ON FUNCTION game_rules.diff_rules IS
    'What changes from one version (by default the live one) to another (by default the draft, '
    'as it would be published).';

CREATE OR REPLACE FUNCTION game_rules_data.carry_edits(base jsonb, edited jsonb, target jsonb)
RETURNS jsonb
LANGUAGE c STABLE STRICT SET TimeZone = 'UTC' AS 'MODULE_PATHNAME', 'gr_carry_edits';
COMMENT ON FUNCTION game_rules_data.carry_edits IS
    'The target document, with the edits that turned base into edited.';

-- A draft left alone would bring a withdrawn change back with the next publish, and one that
-- was reset would lose its unpublished edits.  So it follows, and keeps them.
CREATE OR REPLACE FUNCTION game_rules_data.follow_last_version(base jsonb, draft jsonb, cause text)
RETURNS void LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    newest integer := game_rules_data.last_version();
    target jsonb := game_rules_data.version_document(newest);
    edited boolean := draft <> base;
    wanted jsonb := CASE WHEN edited THEN game_rules_data.carry_edits(base, draft, target) ELSE target END;
BEGIN
    PERFORM game_rules_data.update_draft(wanted);
    IF edited AND wanted <> target THEN
        RAISE NOTICE 'the draft has followed the %, and keeps its unpublished edits', cause
            USING HINT = format('game_rules.diff_rules(%s) lists them.', newest);
    END IF;
EXCEPTION WHEN SQLSTATE 'RG012' THEN
    RAISE WARNING 'the draft is left as it was, and publishing it would undo the %', cause
        USING DETAIL = format('With its unpublished edits, %s.', SQLERRM),
            HINT = format('Correct it with the help of game_rules.diff_rules(%s).', newest);
END
$$;
COMMENT ON FUNCTION game_rules_data.follow_last_version IS
    'Makes the draft the newest version that is not cancelled, with its edits since base.';

-- An added row that the later document has retired, as an event's end does, is not kept.
CREATE OR REPLACE FUNCTION game_rules_data.keeps_changes(base jsonb, changed jsonb, later jsonb)
RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT EXISTS (
        SELECT FROM game_rules_data.changed_rows(base, changed) c
        LEFT JOIN game_rules_data.changed_rows(changed, later) l USING (sheet, key),
            LATERAL (SELECT CASE WHEN l.place IS NULL THEN c.after ELSE l.after END) kept (cells)
        WHERE CASE
            WHEN c.after IS NULL OR cells IS NULL THEN c.after IS NULL AND cells IS NULL
            WHEN c.before IS NULL THEN NOT cells @> '{"retired": true}'
            ELSE EXISTS (
                SELECT FROM jsonb_object_keys(c.before || c.after) k
                WHERE c.after -> k IS DISTINCT FROM c.before -> k
                    AND c.after -> k IS NOT DISTINCT FROM cells -> k) END)
$$;
COMMENT ON FUNCTION game_rules_data.keeps_changes IS
    'Whether a later document has any of the edits that turned base into changed.';

CREATE OR REPLACE FUNCTION game_rules_data.warn_of_kept_changes(cancelled integer) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    earlier integer := (
        SELECT max(version) FROM game_rules_data.rule_versions
        WHERE version < cancelled AND cancelled_at IS NULL);
    base jsonb := game_rules_data.document_if_any(earlier);
    changed jsonb := game_rules_data.version_document(cancelled);
    later record;
BEGIN
    FOR later IN
        SELECT version, effective_at FROM game_rules_data.rule_versions
        WHERE version > cancelled AND cancelled_at IS NULL ORDER BY version
    LOOP
        IF game_rules_data.keeps_changes(
            base, changed, game_rules_data.version_document(later.version))
        THEN
            RAISE WARNING 'version %, due at %, still has changes of cancelled version %',
                later.version, later.effective_at, cancelled
                USING HINT = format('game_rules.diff_rules(%s, %s) lists all that it changes. '
                    'Cancel it too, or they take effect then.', earlier, later.version);
        END IF;
    END LOOP;
END
$$;
COMMENT ON FUNCTION game_rules_data.warn_of_kept_changes IS
    'Warns of each pending version that would bring in changes of a cancelled one.';

CREATE OR REPLACE FUNCTION game_rules.cancel_rules(version integer) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    stored game_rules_data.rule_versions;
    moment timestamptz;
BEGIN
    PERFORM game_rules_data.lock_draft();
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    stored := game_rules_data.require_version(version);
    moment := game_rules_data.clock();
    IF stored.cancelled_at IS NOT NULL THEN
        RAISE EXCEPTION 'version % is already cancelled', version
            USING ERRCODE = 'RG014',
                HINT = 'To schedule it again, repeat its edits in the draft and publish that.';
    ELSIF version <= game_rules_data.live_version(moment) THEN
        RAISE EXCEPTION 'version % took effect at %', version, stored.effective_at
            USING ERRCODE = 'RG012', HINT = 'Undo it with game_rules.revert_rules().';
    END IF;

    UPDATE game_rules_data.rule_versions v SET cancelled_at = moment, cancelled_by = session_user
    WHERE v.version = stored.version;

    -- The draft builds on the newest version, so it moves only when that one goes.  No player
    -- has held a key that this version added, so none is carried forward.
    IF version > game_rules_data.last_version() THEN
        PERFORM game_rules_data.follow_last_version(game_rules_data.version_document(version),
            game_rules_data.carry_forward(game_rules_data.draft_document()), 'cancellation');
    ELSE
        PERFORM game_rules_data.warn_of_kept_changes(version);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules.cancel_rules IS
    'Withdraws a scheduled version before it takes effect. The draft follows, and keeps its '
    'unpublished edits.';

CREATE OR REPLACE FUNCTION game_rules.revert_rules(
    version integer, note text DEFAULT NULL, effective_at timestamptz DEFAULT NULL)
RETURNS integer LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    newest integer;
    base jsonb;
    draft jsonb;
    published integer;
BEGIN
    PERFORM game_rules_data.lock_draft();
    LOCK TABLE game_rules_data.rule_versions IN SHARE ROW EXCLUSIVE MODE;
    newest := game_rules_data.last_version();
    base := game_rules_data.version_document(newest);
    draft := game_rules_data.carry_forward(game_rules_data.draft_document());
    published := game_rules_data.publish(game_rules_data.version_document(version),
        coalesce(note, 'Revert to version ' || version), effective_at);

    IF version < newest AND (game_rules_data.require_version(version)).cancelled_at IS NOT NULL THEN
        RAISE WARNING 'cancelled version % is older than version %, whose changes this undoes',
            version, newest
            USING HINT = format('game_rules.diff_rules(%s, %s) lists what changes. To keep both, '
                'repeat the cancelled edits on top of version %1$s instead.', newest, published);
    END IF;
    PERFORM game_rules_data.follow_last_version(base, draft, 'revert');
    RETURN published;
END
$$;
COMMENT ON FUNCTION game_rules.revert_rules IS
    'Publishes the rules of an earlier version anew, now or at a time to come, and returns the '
    'new number. The draft follows, and keeps its unpublished edits.';

CALL game_rules_data.expose('designer', 'diff_rules', 'cancel_rules', 'revert_rules');
CREATE OR REPLACE FUNCTION game_rules.grant_resources(
    character_id text, resources jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.balances_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_grant_resources';
COMMENT ON FUNCTION game_rules.grant_resources IS
    'Gives a character a bundle such as {"gold": 500}.';

CREATE OR REPLACE FUNCTION game_rules.spend_resources(
    character_id text, resources jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.balances_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_spend_resources';
COMMENT ON FUNCTION game_rules.spend_resources IS
    'Takes a bundle from a character: all of it, or nothing.';

CREATE OR REPLACE FUNCTION game_rules.balance(
    character_id text, resource text, mode text DEFAULT NULL)
RETURNS bigint
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_balance';
COMMENT ON FUNCTION game_rules.balance IS 'How much of a resource a character holds.';

CREATE OR REPLACE FUNCTION game_rules.wallet(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.wallet_line
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_wallet';
COMMENT ON FUNCTION game_rules.wallet IS
    'All that a character holds, with the energy that is due, and when more of that comes.';

CALL game_rules_data.expose('support', 'balance', 'wallet');
DELETE FROM game_rules_data.shipped_sheets;
INSERT INTO game_rules_data.shipped_sheets
SELECT 'achievements', game_rules_data.read_sheet('achievements', convert_to($sheet$key,mode,position,name,metric,goal,reward,lore
purse_that_clinks,base,1,A Purse That Clinks,gold_earned,10000,500 gold + 15 uncommon_shard + 2 rare_core,"For the first time, a pickpocket has thought you worth following."
reinforced_floorboards,base,2,Reinforced Floorboards,gold_earned,500000000000,25000000000 gold + 10 prismatic_essence + 2 legendary_spark,"The treasury went through to the cellar, and the cellar was already full."
company_for_the_road,base,3,Company for the Road,hires,25,15 uncommon_shard + 2 rare_core,There are now enough of you to argue about directions.
names_on_a_list,base,4,Names on a List,hires,1500,10 prismatic_essence + 2 legendary_spark,You used to know everyone's birthday; now you employ someone who does.
something_mantel,base,5,Something for the Mantel,bosses,1,15 uncommon_shard + 2 rare_core,"The trophy is ugly, and you steer every conversation toward it."
what_monsters_fear,base,6,What Monsters Fear,bosses,75,10 prismatic_essence + 2 legendary_spark,Young ogres are told to finish their supper or you will come.
obliging_stranger,base,7,Obliging Stranger,quests,100,10 prismatic_essence + 2 legendary_spark,Villagers have begun saving up their problems for your visits.
burrs_in_the_bedroll,base,8,Burrs in the Bedroll,explorations,40,10 prismatic_essence + 2 legendary_spark,You have slept in places the mapmaker only guessed at.
singed_eyebrows,base,9,Singed Eyebrows,crafts,15,10 prismatic_essence + 2 legendary_spark,The smith has stopped hiding the good tongs when you walk in.
one_more_tap,base,10,One More Tap,enhancements,40,10 prismatic_essence + 2 legendary_spark,"It was a perfectly good sword, but you could not leave it be."
up_with_the_rooster,base,11,Up with the Rooster,daily_challenges,20,10 prismatic_essence + 2 legendary_spark,The town crier now checks the day's news with you.
in_sight_of_the_smoke,base,12,In Sight of the Smoke,zones,6,10 prismatic_essence + 2 legendary_spark,The signposts this far out say only that you should reconsider.
everything_matches,base,13,Everything Matches,sets,1,10 rare_core,Bandits pause to admire the ensemble before running away.
back_to_the_barley,base,14,Back to the Barley,prestiges,1,5 renown,"You gave it all up, and the old road looked glad to see you."
past_the_maps_edge,base,15,Past the Map's Edge,transcendences,1,3 aether,"There were no dragons there, only a door with your handwriting on it."
new_constellation,base,16,A New Constellation,apotheoses,1,10000 gold + 5 legendary_spark,"Shepherds point you out to their children, while something older watches from the dark."
old_money,vampire,1,Old Money,gold_earned,10000,500 gold + 15 uncommon_shard + 2 rare_core,Some of it still has earth on it.
no_room_in_the_vault,vampire,2,No Room in the Vault,gold_earned,1000000000000,50000000000 gold + 10 prismatic_essence + 2 legendary_spark,You have had to start sleeping in the guest sarcophagus.
below_stairs,vampire,3,Below Stairs,hires,25,15 uncommon_shard + 2 rare_core,There is now someone to open the door with the proper creak.
plague_of_dependants,vampire,4,A Plague of Dependants,hires,2000,10 prismatic_essence + 2 legendary_spark,"When your household takes wing, the almanac records an eclipse."
table_manners,vampire,5,Table Manners,bosses,1,15 uncommon_shard + 2 rare_core,You defeated someone important without getting any on your cuffs.
top_of_the_food_chain,vampire,6,Top of the Food Chain,bosses,100,10 prismatic_essence + 2 legendary_spark,The things that go bump in the night now knock first.
neighbourly_monster,vampire,7,A Neighbourly Monster,quests,150,10 prismatic_essence + 2 legendary_spark,"The villagers still bring torches, but mostly to light you home."
out_all_night,vampire,8,Out All Night,explorations,60,10 prismatic_essence + 2 legendary_spark,You know every ruin in the county and which have a dry cellar.
idle_hands,vampire,9,Idle Hands,crafts,20,10 prismatic_essence + 2 legendary_spark,The devil came by with work for them and found you busy.
finer_point,vampire,10,A Finer Point,enhancements,50,10 prismatic_essence + 2 legendary_spark,Eternity gives one such a lot of time for sharpening.
creature_of_habit,vampire,11,Creature of Habit,daily_challenges,30,10 prismatic_essence + 2 legendary_spark,"The hunters could set their watches by you, if any were left."
expected_castle,vampire,12,Expected at the Castle,zones,6,10 prismatic_essence + 2 legendary_spark,"The gates swing open unaided, and your room has been aired."
dressed_to_kill,vampire,13,Dressed to Kill,sets,1,10 rare_core,You must take everyone's word for how well it suits you.
reports_of_your_death,vampire,14,Reports of Your Death,prestiges,1,5 renown,"They were accurate, but are now out of date."
thinner_than_mist,vampire,15,Thinner than Mist,transcendences,1,3 aether,You left the body somewhere and have not needed to go back for it.
morning,vampire,16,"Morning, at Last",apotheoses,1,10000 gold + 5 legendary_spark,"The sun comes up, it does not hurt, and somewhere above is a garden."
first_collection,goddess,1,First Collection,gold_earned,10000,500 gold + 15 uncommon_shard + 2 rare_core,"Some coins, a button, and the feeling that this could be a religion."
rich_as_a_cathedral,goddess,2,Rich as a Cathedral,gold_earned,1000000000,50000000 gold + 10 rare_core + 5 prismatic_essence,Your small change has its own flying buttresses.
paving_material,goddess,3,Paving Material,gold_earned,500000000000000,25000000000000 gold + 10 prismatic_essence + 2 legendary_spark,You finally see why they use it for the streets up here.
two_or_three_gathered,goddess,4,Two or Three Gathered,hires,25,15 uncommon_shard + 2 rare_core,It counts as a congregation if somebody brings a cake.
standing_room_only,goddess,5,Standing Room Only,hires,1000,10 rare_core + 5 prismatic_essence,Latecomers to your service are asked to hover.
multitude,goddess,6,A Multitude,hires,10000,10 prismatic_essence + 2 legendary_spark,Shepherds are badly startled whenever your staff meet outdoors.
mild_blasphemy,goddess,7,Mild Blasphemy,bosses,4,15 uncommon_shard + 2 rare_core,"You struck something holy, and the sky only cleared its throat."
iconoclast,goddess,8,Iconoclast,bosses,100,10 rare_core + 5 prismatic_essence,The sculptors now wait to hear from you before starting anything large.
vacancies_in_heaven,goddess,9,Vacancies in Heaven,bosses,500,10 prismatic_essence + 2 legendary_spark,The celestial hierarchy has been redrawn on a much smaller sheet.
good_deed_done,goddess,10,Good Deed Done,quests,10,15 uncommon_shard + 2 rare_core,"It went unpunished, which the angels say is unusual."
answer_to_prayers,goddess,11,Answer to Prayers,quests,100,10 rare_core + 5 prismatic_essence,People look up hopefully and are only a little surprised that it is you.
mysterious_ways,goddess,12,Mysterious Ways,quests,750,10 prismatic_essence + 2 legendary_spark,Even you can no longer explain how all the errands fit together.
head_in_the_clouds,goddess,13,Head in the Clouds,explorations,5,10 rare_core,"Your teachers always said so, and now there is proof."
off_the_star_chart,goddess,14,Off the Star Chart,explorations,50,10 rare_core + 5 prismatic_essence,You have been sending the astronomers corrections by postcard.
no_heaven_unturned,goddess,15,No Heaven Unturned,explorations,200,10 prismatic_essence + 2 legendary_spark,Infinity has begun to show you the same bits twice.
saw_that_it_was_decent,goddess,16,Saw That It Was Decent,crafts,3,10 rare_core,"Not yet good, perhaps, but it held together until evening."
hands_that_shape,goddess,17,Hands That Shape,crafts,20,10 rare_core + 5 prismatic_essence,Clay sits up a little when you walk past.
no_rest_seventh,goddess,18,No Rest on the Seventh,crafts,60,10 prismatic_essence + 2 legendary_spark,"The original maker took a day off, and you cannot think why."
minor_improvements,goddess,19,Minor Improvements,upgrades,10,15 uncommon_shard + 2 rare_core,"Paradise was perfect, and now it also has shelves."
reformation,goddess,20,Reformation,upgrades,400,10 prismatic_essence + 2 legendary_spark,You nailed your suggestions to the door and then carried them all out.
extra_polish,goddess,21,Extra Polish,enhancements,10,10 rare_core,"A relic is all very well, but this one could be shinier."
holier_than_that,goddess,22,Holier Than That,enhancements,150,10 prismatic_essence + 2 legendary_spark,Your equipment has started receiving pilgrims of its own.
morning_observance,goddess,23,Morning Observance,daily_challenges,5,10 rare_core,"You turned up, which the theologians agree is most of it."
regular_as_sunrise,goddess,24,Regular as Sunrise,daily_challenges,100,10 prismatic_essence + 2 legendary_spark,The dawn has taken to waiting until it sees you.
mover_of_molehills,goddess,25,Mover of Molehills,power,10000,10 rare_core,"Faith has to start somewhere, and the mole was impressed."
mountains_step_aside,goddess,26,Mountains Step Aside,power,500000,10 rare_core + 5 prismatic_essence,They have learned to shift before you ask.
handle_with_awe,goddess,27,Handle with Awe,power,10000000,10 prismatic_essence + 2 legendary_spark,Your last sneeze is the creation myth of a distant people.
cup_runs_over,goddess,28,Cup Runs Over,income,100,10 rare_core,"A saucer has been sent for, and then a bucket."
golden_deluge,goddess,29,Golden Deluge,income,500000000,10 prismatic_essence + 2 legendary_spark,A man downhill from your treasury has started building a boat.
beyond_garden_wall,goddess,30,Beyond the Garden Wall,zones,2,10 rare_core,"The gate clicked shut behind you, and for once nobody was being punished."
above_the_weather,goddess,31,Above the Weather,zones,9,10 rare_core + 5 prismatic_essence,You look down on lightning now and notice its bald spot.
journeys_summit,goddess,32,Journey's Summit,zones,18,10 prismatic_essence + 2 legendary_spark,"There is no more up, and your legs hardly know what to do."
sunday_best,goddess,33,Sunday Best,sets,1,10 rare_core,For once your halo goes with your shoes.
vestry_overflowing,goddess,34,Vestry Overflowing,sets,2,10 prismatic_essence + 2 legendary_spark,Painters cannot agree which outfit you should be immortalised in.
born_again,goddess,35,"Born Again, Again",prestiges,1,5 renown,The midwife could swear that the baby nodded to her.
wearing_out_the_wheel,goddess,36,Wearing Out the Wheel,prestiges,6,60 renown,The cycle of rebirth has developed a squeak on your account.
through_the_veil,goddess,37,Through the Veil,transcendences,1,3 aether,It was only ever hung there to keep the draught out.
beyond_the_beyond,goddess,38,Beyond the Beyond,transcendences,3,9 aether,The mystics have run out of words and are just pointing.
seat_is_taken,goddess,39,The Seat Is Taken,apotheoses,1,10000 gold + 5 legendary_spark,"You sit, and far below somebody small begins to ask for something."
gone_gardening,goddess,40,Gone Gardening,prestiges,12,120 renown,You leave a note under the cushion and pick up a watering can.
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'adventurers', game_rules_data.read_sheet('adventurers', convert_to($sheet$key,mode,position,name,zone,cost,cost_growth,income,power,lore
restless_farmhand,base,1,Restless Farmhand,barleywick_vale,12 gold,1.15,0.035,5,Owns a pitchfork and a firm belief that anywhere else is better.
poacher,base,2,Poacher,barleywick_vale,250 gold,1.15,0.12,8,Knows every path in the county except the public ones.
sellsword,base,3,Sellsword,murmurwood,4000 gold,1.15,0.35,14,"Loyal to the last coin, and good enough to warn you when it is near."
hedge_witch,base,4,Hedge Witch,murmurwood,35000 gold,1.15,0.9,25,"Cures warts, curses tax collectors, and rarely confuses the bottles."
tunnel_sapper,base,5,Tunnel Sapper,sunken_ellowmere,350000 gold,1.15,4,42,Regards any castle as a roof that has not yet been persuaded.
knight_errant,base,6,Knight Errant,karrundeep,4000000 gold,1.15,18,70,Set out to fetch a physician eleven years ago and keeps getting distracted.
battle_chanter,base,7,Battle Chanter,karrundeep,40000000 gold,1.15,70,120,Writes the victory ballad beforehand and holds everyone to it.
griffin_lancer,base,8,Griffin Lancer,galecrags,400000000 gold,1.15,200,210,Has not paid a bridge toll since the egg hatched.
archmage_emeritus,base,9,Archmage Emeritus,galecrags,3000000000 gold,1.15,500,340,Retired from the college to pursue an interest in large explosions.
foretold_hero,base,10,The Foretold Hero,cindered_crown,20000000000 gold,1.15,1200,600,Matches the prophecy in every detail and has priced accordingly.
willing_thrall,vampire,1,Willing Thrall,shutterby,12 gold,1.15,0.08,5,"Eats flies, carries luggage, and is sure that promotion is imminent."
resurrection_man,vampire,2,Resurrection Man,shutterby,450 gold,1.15,0.35,8,"Can get you anybody, given a dry night and a recent obituary."
ghoul_footman,vampire,3,Ghoul Footman,wolfsmourn_moor,10000 gold,1.15,1.2,14,"Immaculate at the door, but must never be left alone with the late master."
seance_medium,vampire,4,Seance Medium,wolfsmourn_moor,120000 gold,1.15,4,25,Was a contented fraud until the evening something answered.
disgraced_surgeon,vampire,5,Disgraced Surgeon,saint_orsolyas_hospice,1000000 gold,1.15,18,42,Struck off for reasons that are now walking about the better part of town.
cathedral_gargoyle,vampire,6,Cathedral Gargoyle,carnavelle,10000000 gold,1.15,75,70,Six centuries of spitting rainwater have left him eager for other work.
moorland_banshee,vampire,7,Moorland Banshee,carnavelle,90000000 gold,1.15,300,120,Announces the enemy's casualties slightly in advance.
turncoat_slayer,vampire,8,Turncoat Slayer,ossuary_see,750000000 gold,1.15,900,210,"Knows all the tricks, and still cannot pass a fence without sharpening it."
crimson_duellist,vampire,9,Crimson Duellist,ossuary_see,6000000000 gold,1.15,2000,340,Has lost eleven fights to the death and learned from each.
elder_of_the_crypt,vampire,10,Elder of the Crypt,castle_nevermorn,50000000000 gold,1.15,6000,600,Woke from a short nap and is asking after an empire.
acolyte,goddess,1,Acolyte,celestial_gardens,10 gold,1.15,0.15,5,"Carries the candle, drops the candle, and believes with her whole heart."
bell_ringer,goddess,2,Bell Ringer,celestial_gardens,120 gold,1.15,0.4,6,Deaf in both ears and has never missed a call to arms.
barefoot_pilgrim,goddess,3,Barefoot Pilgrim,pilgrim_stair,1200 gold,1.15,1,7,Walked here from the world and considers the fighting a nice rest.
lamp_tender,goddess,4,Lamp Tender,pilgrim_stair,6000 gold,1.15,2,9,Has kept one flame alive for thirty years and takes draughts personally.
chorister,goddess,5,Chorister,orison_harbor,30000 gold,1.15,3.5,10,"Looks angelic, and can shatter a helmet at forty paces."
mendicant_friar,goddess,6,Mendicant Friar,orison_harbor,100000 gold,1.15,6,12,"Owns nothing, yet somehow always comes back with more than the others."
temple_guard,goddess,7,Temple Guard,gilded_sanctum,300000 gold,1.15,10,15,Has heard every sermon through a door and formed a theology of his own.
priestess,goddess,8,Priestess,lunar_tidehouse,750000 gold,1.15,18,18,Blesses the company each morning in the tone of a final warning.
exorcist,goddess,9,Exorcist,lunar_tidehouse,1500000 gold,1.15,30,22,Demons leave when she starts rolling up her sleeves.
icon_painter,goddess,10,Icon Painter,canticle_gorge,3000000 gold,1.15,40,26,"His portraits weep, bleed and, when necessary, take the night watch."
anchoress,goddess,11,Anchoress,canticle_gorge,6000000 gold,1.15,60,30,"Vowed never to leave her cell, so four novices carry it into battle."
dawn_paladin,goddess,12,Dawn Paladin,astral_halls,12000000 gold,1.15,100,38,Unbeatable before breakfast and merely formidable after.
star_reader,goddess,13,Star Reader,astral_halls,25000000 gold,1.15,150,44,Moves her lips when the sky uses a long word.
oracle,goddess,14,Oracle,comet_steppe,50000000 gold,1.15,200,55,Thanked you for the job a week before you offered it.
abbess_militant,goddess,15,Abbess Militant,fate_scriptorium,120000000 gold,1.15,350,65,"Runs a siege like a convent, with slightly more talking."
wonderworker,goddess,16,Wonderworker,fate_scriptorium,250000000 gold,1.15,500,75,Has been asked to stop turning the drinking water into anything.
cloud_dragoon,goddess,17,Cloud Dragoon,divine_forge,450000000 gold,1.15,700,90,"His mount evaporates in fine weather, so he fights best in November."
prophet_in_exile,goddess,18,Prophet in Exile,divine_forge,900000000 gold,1.15,900,110,Was right about everything and can never go home because of it.
living_saint,goddess,19,Living Saint,armistice_fields,1800000000 gold,1.15,1200,130,Keeps having to ask admirers to wait for her finger bones.
psychopomp,goddess,20,Psychopomp,armistice_fields,4000000000 gold,1.15,1800,160,Knows the way to the afterlife and offers enemies a lift.
guardian_angel,goddess,21,Guardian Angel,vesper_almshouse,8000000000 gold,1.15,2500,190,"After eighty years minding a steeplejack, finds warfare soothing."
herald_of_tidings,goddess,22,Herald of Tidings,vesper_almshouse,15000000000 gold,1.15,3000,230,"Opens with 'fear not', having seen what his arrival does to people."
eclipse_knight,goddess,23,Eclipse Knight,hourworks,35000000000 gold,1.15,4500,280,"Appears rarely, briefly, and with everyone watching."
demigod,goddess,24,Demigod,court_of_the_eclipse,70000000000 gold,1.15,6000,340,Has his mother's eyes and his father's tendency to cause earthquakes.
bearer_of_the_scales,goddess,25,Bearer of the Scales,court_of_the_eclipse,150000000000 gold,1.15,8000,400,"Can tell what you deserve to the ounce, and tactfully rounds up."
constellation_leave,goddess,26,Constellation on Leave,empyrean_reaches,300000000000 gold,1.15,10000,480,"Climbed down to stretch her legs, leaving several navies lost."
principality,goddess,27,Principality,empyrean_reaches,600000000000 gold,1.15,15000,550,Has guarded nine empires and still keeps their keys on a ring.
many_eyed_wheel,goddess,28,Many-Eyed Wheel,cradle_of_worlds,1200000000000 gold,1.15,18000,700,"Difficult to billet, but nothing has ever crept up on the camp."
archangel,goddess,29,Archangel,cradle_of_worlds,2500000000000 gold,1.15,25000,800,"Signs the company roll in lightning, and a new roll is fetched."
elder_seraph,goddess,30,Elder Seraph,great_hush,4500000000000 gold,1.15,35000,1000,Stood so long beside the glory that the sun squints at her.
voice_of_the_throne,goddess,31,Voice of the Throne,great_hush,10000000000000 gold,1.15,70000,1200,"Speaks seldom, since whatever he says is afterward the case."
avatar_of_the_divine,goddess,32,Avatar of the Divine,eternal_throne,20000000000000 gold,1.15,120000,1400,"Infinity, folded small enough to shake your hand and ask where it should stand."
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'bosses', game_rules_data.read_sheet('bosses', convert_to($sheet$key,mode,position,name,zone,hp,reward,lore
old_turnip_tusk,base,1,Old Turnip-Tusk,barleywick_vale,100,10 gold,The boar has eaten three harvests and the bailiff's better hat.
unstaked_scarecrow,base,2,The Unstaked Scarecrow,barleywick_vale,250,60 gold,"After forty years of watching the road, it decided to see where it went."
maud_the_toll_queen,base,3,Maud the Toll Queen,barleywick_vale,440,300 gold + 5 uncommon_shard,She built a bridge over dry land and dares anyone to walk around.
widow_lacewing,base,4,Widow Lacewing,murmurwood,600,1000 gold,She weaves the names of her guests into the web before they call.
antlered_bailiff,base,5,The Antlered Bailiff,murmurwood,1000,3500 gold,He has come to collect for every stick of firewood ever taken.
grandmother_yew,base,6,Grandmother Yew,murmurwood,1500,12000 gold + 5 uncommon_shard,"All rumours end at her roots, as do those who spread them."
alderman_pike,base,7,The Alderman Pike,sunken_ellowmere,2000,45000 gold,"He ate the mayor and, under the city charter, succeeded him."
silt_eyed_ferrywife,base,8,Silt-Eyed Ferrywife,sunken_ellowmere,3400,150000 gold,Her fare covers half the crossing; the rest is negotiated midstream.
belfry_hydra,base,9,The Belfry Hydra,sunken_ellowmere,6000,600000 gold + 3 rare_core,"Each head has claimed a bell, and they have never once rung in tune."
foreman_nine_picks,base,10,Foreman Nine-Picks,karrundeep,9500,2000000 gold,"Nobody rang the end of his shift, so death has had to wait."
seam_worm,base,11,The Seam Worm,karrundeep,23000,8000000 gold,"Half the finest tunnels are its work, and it wants the credit."
king_orrum_propped,base,12,King Orrum the Propped,karrundeep,38000,30000000 gold + 2 prismatic_essence,"He holds up the ceiling with one hand, which leaves the other for you."
eyrie_matriarch,base,13,The Eyrie Matriarch,galecrags,60000,100000000 gold,Her nest is lined with the banners of armies that wanted an egg.
bellwether_thunderhead,base,14,Bellwether Thunderhead,galecrags,110000,300000000 gold,"Where this old ram of a cloud goes, the whole bad season follows."
hulda_skyshearer,base,15,Hulda Skyshearer,galecrags,240000,1000000000 gold + 2 prismatic_essence,"Her shears once slipped, and that is why the mountain has two summits."
sir_aldous_the_late,base,16,Sir Aldous the Late,cindered_crown,420000,2500000000 gold,"He came to slay the dragon, heard its terms, and now guards the door."
clutch_regent,base,17,The Clutch Regent,cindered_crown,1000000,7500000000 gold,"Hatched in the royal cradle, she considers the succession settled."
vaurrenax,base,18,"Vaurrenax, the Long Ember",cindered_crown,1700000,20000000000 gold + 1 legendary_spark,"He burned a kingdom to keep warm, and is beginning to feel the cold again."
sextons_hound,vampire,1,The Sexton's Hound,shutterby,90,15 gold,"It buries bones all over the parish, seldom waiting until they are free."
garlic_widow,vampire,2,The Garlic Widow,shutterby,160,100 gold,"Forty years of precautions, and at last somebody to use them on."
burgomaster_krell,vampire,3,Burgomaster Krell,shutterby,250,800 gold + 5 uncommon_shard,He sells torches to the mob and the mob's route to the castle.
driverless_coach,vampire,4,The Driverless Coach,wolfsmourn_moor,320,3000 gold,It stops for every traveller and has never been full.
peat_bride,vampire,5,The Peat Bride,wolfsmourn_moor,550,10000 gold,"Three thousand years in the bog, and her braids are still perfect."
vicar_at_full_moon,vampire,6,The Vicar at Full Moon,wolfsmourn_moor,800,40000 gold + 5 uncommon_shard,"A gentle soul most of the month, and dreadfully sorry about the rest."
night_nurse,vampire,7,The Night Nurse,saint_orsolyas_hospice,1100,150000 gold,Her shoes squeak in the corridor some time after she has reached your bed.
four_through_nine,vampire,8,Patients Four Through Nine,saint_orsolyas_hospice,2300,450000 gold,They have been discharged as a single gentleman.
doctor_vesperine_malk,vampire,9,Doctor Vesperine Malk,saint_orsolyas_hospice,3800,1500000 gold + 3 rare_core,She has isolated the soul and is annoyed by how quickly it goes off.
tireless_violinist,vampire,10,The Tireless Violinist,carnavelle,6500,5000000 gold,"His fingers wore away in the second century, which improved his pizzicato."
contessas_reflection,vampire,11,The Contessa's Reflection,carnavelle,13000,18000000 gold,"She walked out of the mirror, and society agrees that she is better company."
prince_of_quarter_to,vampire,12,The Prince of Quarter-To,carnavelle,21000,60000000 gold + 2 prismatic_essence,"He holds the clock short of midnight, when everyone would have to unmask."
chandelier,vampire,13,The Chandelier,ossuary_see,30000,200000000 gold,"Made from one of every bone in the body, and several of every grudge."
inquisitor_hesk,vampire,14,Inquisitor Hesk,ossuary_see,65000,600000000 gold,She came down to hunt your kind and has not noticed dying.
marrow_pontiff,vampire,15,The Marrow Pontiff,ossuary_see,120000,2000000000 gold + 2 prismatic_essence,He preaches the resurrection of the body and has his eye on yours.
faithful_butler,vampire,16,The Faithful Butler,castle_nevermorn,300000,6000000000 gold,He has anticipated your attack and laid it out on the bed.
ancestors_in_oils,vampire,17,The Ancestors in Oils,castle_nevermorn,550000,20000000000 gold,"Their eyes follow you along the gallery, and presently the rest does too."
ysolde_the_undawning,vampire,18,Ysolde the Undawning,castle_nevermorn,900000,60000000000 gold + 1 legendary_spark,"Every vampire descends from her, and not one of you ever writes."
topiary_lion,goddess,1,The Topiary Lion,celestial_gardens,17,10 gold,Clipped so faithfully for so long that it developed an appetite.
queen_noon_hive,goddess,2,Queen of the Noon Hive,celestial_gardens,32,35 gold,"Her honey is too bright to look at, and so is her temper."
hundred_eyed_peacock,goddess,3,The Hundred-Eyed Peacock,celestial_gardens,48,100 gold,It has seen every sin in the garden and is vain about that too.
ilune,goddess,4,"Ilune, the Head Gardener",celestial_gardens,60,350 gold + 10 uncommon_shard,She has looked you over carefully and concluded that you are a weed.
step_counter,goddess,5,The Step Counter,pilgrim_stair,80,700 gold,Interrupt him and everyone has to go back to the bottom.
brother_switchback,goddess,6,Brother Switchback,pilgrim_stair,100,1500 gold,"He has found a shortcut, he says, smiling, for the thousandth year running."
luggage_colossus,goddess,7,The Luggage Colossus,pilgrim_stair,120,3000 gold,All that the pilgrims left behind has stood up and wants carrying again.
ossia_last_landing,goddess,8,Ossia of the Last Landing,pilgrim_stair,150,7000 gold + 10 uncommon_shard,"One step from the top she lost her nerve, and now nobody may pass."
customs_cherub,goddess,9,The Customs Cherub,orison_harbor,190,12000 gold,"Four faces, and every one would like to see inside that bag."
captain_if_only,goddess,10,Captain If-Only,orison_harbor,210,20000 gold,He boards outbound blessings and sails them to people who are no longer there.
nimbus_kraken,goddess,11,The Nimbus Kraken,orison_harbor,260,40000 gold,Mortals lie on hillsides remarking that it looks a bit like a rabbit.
harbormistress_oriel,goddess,12,Harbormistress Oriel,orison_harbor,300,70000 gold + 10 uncommon_shard,"She closed the port when the answers stopped, sooner than admit they had."
swinging_thurifer,goddess,13,The Swinging Thurifer,gilded_sanctum,360,100000 gold,"You will smell him coming, then going, then very suddenly coming again."
saint_odos_spare_arm,goddess,14,Saint Odo's Spare Arm,gilded_sanctum,380,150000 gold,Eleven abbeys own an authentic one; this is the one that took offence.
hollow_idol,goddess,15,The Hollow Idol,gilded_sanctum,440,200000 gold,"The statue rotted away long ago, and the gilding carried on without it."
hierarch_aurelune,goddess,16,Hierarch Aurelune,gilded_sanctum,550,350000 gold + 10 uncommon_shard,"Her vestments weigh a ton, and she has not been seen to need her feet."
mortar_hare,goddess,17,The Mortar Hare,lunar_tidehouse,600,450000 gold,She has pounded the elixir of life for ages and never been offered a sip.
neap_and_spring,goddess,18,Neap and Spring,lunar_tidehouse,700,600000 gold,"The twins work one winch, and only one of them is trying."
crater_crab,goddess,19,The Crater Crab,lunar_tidehouse,800,900000 gold,Astronomers named three seas after its back before it moved.
selvane_far_side,goddess,20,Selvane of the Far Side,lunar_tidehouse,900,1200000 gold + 10 uncommon_shard,"Nobody has ever seen her face, and she has stopped taking it well."
flat_tenor,goddess,21,The Flat Tenor,canticle_gorge,1000,1500000 gold,"A quarter tone under since the world began, and certain it is everyone else."
descant_roc,goddess,22,Descant Roc,canticle_gorge,1200,2000000 gold,She nests above the melody and stoops on anything that reaches for it.
basso_profundo,goddess,23,Basso Profundo,canticle_gorge,1400,3000000 gold,"His note is too low to hear, but your skeleton will attend."
precentor_halleth,goddess,24,Precentor Halleth,canticle_gorge,1500,4000000 gold + 5 rare_core,He knows the hymn has a last verse and will kill to avoid reaching it.
unlisted_sign,goddess,25,The Unlisted Sign,astral_halls,1900,6000000 gold,"Dropped from the zodiac to make the arithmetic tidy, it has been brooding."
ursa_irata,goddess,26,Ursa Irata,astral_halls,2200,8000000 gold,"Mortals keep calling her a saucepan, and today she heard."
retrograde_duke,goddess,27,The Retrograde Duke,astral_halls,2700,10000000 gold,He enters every room backward and ruins everyone's week.
polestar_ennodai,goddess,28,Polestar Ennodai,astral_halls,3000,15000000 gold + 5 rare_core,"The whole sky turns around him, which has done nothing for his character."
yearling_bolide,goddess,29,The Yearling Bolide,comet_steppe,3600,20000000 gold,"All legs and fire, and nobody has taught him how to stop."
rustler_perihel,goddess,30,Rustler Perihel,comet_steppe,4400,30000000 gold,She drives stolen comets so near the sun that the brands melt off.
omen_mare,goddess,31,The Omen Mare,comet_steppe,5000,40000000 gold,"Kings die when she passes, though she only ever wanted an apple."
khan_long_orbit,goddess,32,Khan of the Long Orbit,comet_steppe,6000,50000000 gold + 5 rare_core,He left on a raid ten thousand years ago and expects to find things as they were.
marginal_beast,goddess,33,The Marginal Beast,fate_scriptorium,7000,70000000 gold,"A bored scribe gave it a snail's shell, a lance and, carelessly, a will."
blot,goddess,34,The Blot,fate_scriptorium,8500,100000000 gold,It began as a dropped pen and has since swallowed a dynasty.
proofreader_issimane,goddess,35,Proofreader Issimane,fate_scriptorium,10000,150000000 gold,"She has found an error, and it is your having survived chapter three."
author_of_endings,goddess,36,The Author of Endings,fate_scriptorium,12000,180000000 gold + 5 rare_core,He has written yours already and is rather proud of the last line.
bellows_ox,goddess,37,The Bellows Ox,divine_forge,15000,250000000 gold,"Each breath is a hurricane season, and you have made him snort."
prentice_unfinished,goddess,38,Prentice Unfinished,divine_forge,17000,350000000 gold,"The smith began an assistant, got as far as the fists, and was called away."
quench_serpent,goddess,39,The Quench Serpent,divine_forge,20000,500000000 gold,It lives in the trough and has had a star dropped on it daily forever.
hammerwright_dovrane,goddess,40,Hammerwright Dovrane,divine_forge,22000,700000000 gold + 2 prismatic_essence,She made everything that exists and can hear the flaw in you from there.
unrelieved_sentry,goddess,41,The Unrelieved Sentry,armistice_fields,27000,900000000 gold,The only one who knew the password was promoted to a star.
wheel_ninth_host,goddess,42,Wheel of the Ninth Host,armistice_fields,32000,1200000000 gold,"All eyes and burning rims, circling the spot where its driver fell."
waiting_trumpeter,goddess,43,The Waiting Trumpeter,armistice_fields,38000,1800000000 gold,He has drawn the breath for the charge and cannot hold it much longer.
marshal_ithrenne,goddess,44,Marshal Ithrenne,armistice_fields,44000,2500000000 gold + 2 prismatic_essence,"If the peace holds, she will have to write to all those families."
god_of_a_dry_river,goddess,45,The God of a Dry River,vesper_almshouse,55000,3000000000 gold,"He still floods every spring, alone in his room."
our_lady_of_mammoths,goddess,46,Our Lady of Mammoths,vesper_almshouse,65000,4500000000 gold,No one has had the courage to tell her.
matron_evenfall,goddess,47,Matron Evenfall,vesper_almshouse,85000,6000000000 gold,She has put world-devourers to bed at seven and will not be argued with.
former_almighty,goddess,48,The Former Almighty,vesper_almshouse,95000,8000000000 gold + 2 prismatic_essence,"Some afternoons he remembers, and the mountains get up and stand straight."
leap_second,goddess,49,The Leap Second,hourworks,120000,12000000000 gold,"It is tiny, it is unscheduled, and it is already behind you."
cuckoo_of_the_ages,goddess,50,Cuckoo of the Ages,hourworks,150000,15000000000 gold,"It comes out once an epoch, and the fossils record the result."
pendulum_twins,goddess,51,The Pendulum Twins,hourworks,180000,20000000000 gold,"Tick is reasonable enough, but nobody has survived to describe his brother."
horologer_anselmeth,goddess,52,Horologer Anselmeth,hourworks,210000,30000000000 gold + 2 prismatic_essence,She stopped the clock on her happiest day and has been hiding the key since.
penumbral_usher,goddess,53,The Penumbral Usher,court_of_the_eclipse,260000,40000000000 gold,"Half in shadow and half out, he will neither admit you nor let you leave."
advocate_of_the_pit,goddess,54,Advocate of the Pit,court_of_the_eclipse,320000,60000000000 gold,"Charming, thoroughly prepared, and in possession of your diary."
jury_of_ones_selves,goddess,55,The Jury of One's Selves,court_of_the_eclipse,400000,75000000000 gold,"Twelve people you might have been, and none of them is impressed."
justice_totality,goddess,56,Justice Totality,court_of_the_eclipse,480000,100000000000 gold + 2 prismatic_essence,She put out her own light in order to be fair to the dark.
glory_salamander,goddess,57,The Glory Salamander,empyrean_reaches,600000,150000000000 gold,It crawled into the holy fire for a nap and woke up a doctrine.
ardor_unbridled,goddess,58,Ardor Unbridled,empyrean_reaches,750000,200000000000 gold,A love so pure that nothing has survived being its object.
veiled_six_wing,goddess,59,The Veiled Six-Wing,empyrean_reaches,900000,250000000000 gold,"Two to fly, two to hide her face, and two kept free for you."
zerachai_uppermost,goddess,60,Zerachai the Uppermost,empyrean_reaches,1100000,350000000000 gold + 2 legendary_spark,"Nothing has ever been above him, and he does not intend to start looking up."
teething_planet,goddess,61,The Teething Planet,cradle_of_worlds,1400000,500000000000 gold,Its first mountains are coming through and nobody is getting any sleep.
starless_chick,goddess,62,The Starless Chick,cradle_of_worlds,1800000,700000000000 gold,"Something laid a black hole in the nest, and it is always hungry."
gravitys_nursemaid,goddess,63,Gravity's Nursemaid,cradle_of_worlds,2200000,1000000000000 gold,She draws everything close and has never learned to let go.
ommarah_the_brooding,goddess,64,Ommarah the Brooding,cradle_of_worlds,2600000,1200000000000 gold + 2 legendary_spark,She has seen what becomes of worlds and will allow no more to hatch.
unasked_question,goddess,65,The Unasked Question,great_hush,3400000,1800000000000 gold,"It has no mouth, and you will feel it waiting all the same."
great_almost,goddess,66,The Great Almost,great_hush,4000000,2500000000000 gold,"The largest of the things that were never made, and the nearest miss."
your_own_heartbeat,goddess,67,Your Own Heartbeat,great_hush,4800000,3500000000000 gold,"In a quiet this deep, it has grown loud enough to step outside."
elder_nothing,goddess,68,The Elder Nothing,great_hush,6000000,4500000000000 gold + 2 legendary_spark,It had the place to itself once and recalls that as a happy time.
chamberlain_of_ages,goddess,69,The Chamberlain of Ages,eternal_throne,7000000,6000000000000 gold,He has been saying she will see you shortly since the stars were wet.
left_hand,goddess,70,The Left Hand,eternal_throne,8000000,9000000000000 gold,"It was never told what the right was doing, and has drawn its own conclusions."
regent_sempiterne,goddess,71,Regent Sempiterne,eternal_throne,9500000,12000000000000 gold,"He only meant to keep the seat warm, and he has kept it burning."
goddess_plain_clothes,goddess,72,The Goddess in Plain Clothes,eternal_throne,12000000,18000000000000 gold + 2 legendary_spark,"She lent you a watering can in the gardens, and now would like to see what you learned."
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'daily_challenges', game_rules_data.read_sheet('daily_challenges', convert_to($sheet$key,mode,position,name,metric,goal,reward,lore
market_day,base,1,Market Day,gold_earned,50000,2500 gold,"The stalls are up by dawn, and fools and their money are already parting."
hiring_fair,base,2,The Hiring Fair,hires,25,10 uncommon_shard,"Hopefuls line the green, each holding a relative's sword."
clear_the_board,base,3,Clear the Board,quests,3,3 rare_core,The innkeeper would like to see her wall again by closing time.
fine_walking_weather,base,4,Fine Walking Weather,explorations,3,1 prismatic_essence,"It will not last, says the shepherd, so go and look behind some hills."
while_forge_is_hot,base,5,While the Forge Is Hot,crafts,1,2 rare_core,The charcoal is paid for until sundown whether you use it or not.
kit_inspection,base,6,Kit Inspection,enhancements,3,10 uncommon_shard + 2 rare_core,The sergeant is coming round and expects to be dazzled.
bleed_them_dry,vampire,1,Bleed Them Dry,gold_earned,100000,5000 gold,"Financially, this time, as the steward keeps having to explain."
fresh_blood,vampire,2,Fresh Blood,hires,25,10 uncommon_shard,Several positions in the household have become suddenly vacant.
errands_before_cockcrow,vampire,3,Errands Before Cockcrow,quests,3,3 rare_core,The list is long and the summer nights are insultingly short.
good_thick_fog,vampire,4,A Good Thick Fog,explorations,3,1 prismatic_essence,It would be a shame to waste it lurking indoors.
noises_cellar,vampire,5,Noises from the Cellar,crafts,1,2 rare_core,"The neighbours expect hammering at three, and one has a reputation."
polish_family_iron,vampire,6,Polish the Family Iron,enhancements,3,10 uncommon_shard + 2 rare_core,"No silver, naturally, but standards must be kept up."
pass_the_plate,goddess,1,Pass the Plate,gold_earned,250000,10000 gold,"It is a long pew, and it goes all the way round the sky."
alms_before_evensong,goddess,2,Alms Before Evensong,gold_earned,500000,20000 gold,The almoner has promised rather more than is in the box.
calling_for_everyone,goddess,3,A Calling for Everyone,hires,25,10 uncommon_shard,Speak to a few sleepers by name and see who gets up.
empty_choir_stalls,goddess,4,Empty Choir Stalls,hires,50,20 uncommon_shard,"There are gaps in the host, and the harmony is suffering."
overnight_prayers,goddess,5,The Overnight Prayers,quests,3,3 rare_core,"The tray was empty at bedtime, and just look at it now."
miracles_while_you_wait,goddess,6,Miracles While You Wait,quests,6,6 rare_core,"No appointment is needed today, and word has got around."
walk_the_firmament,goddess,7,Walk the Firmament,explorations,3,1 prismatic_essence,Somebody ought to check that it is all still up there.
little_creation,goddess,8,A Little Creation,crafts,1,2 rare_core,Make something before dusk that was not there at dawn.
offerings_by_hand,goddess,9,Offerings by Hand,crafts,2,4 rare_core,The altar has had enough bought presents.
burnishing_day,goddess,10,Burnishing Day,enhancements,3,10 uncommon_shard + 2 rare_core,"Heaven does not gleam by itself, whatever the hymns imply."
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'dignity_ranks', game_rules_data.read_sheet('dignity_ranks', convert_to($sheet$key,min_dignity,max_dignity,shop_price
default,-99,200,1
dubious,-200,-100,1
dreadful,-400,-201,1.1
unqualified,-600,-401,1.2
useless,-800,-601,1.5
failed,-1000,-801,1.5
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'enhancement_levels', game_rules_data.read_sheet('enhancement_levels', convert_to($sheet$ladder,level,chance,cost
standard,1,1,500 gold + 5 uncommon_shard
standard,2,0.8,2000 gold + 10 uncommon_shard + 2 rare_core
standard,3,0.6,5000 gold + 5 rare_core
standard,4,0.4,15000 gold + 10 rare_core + 2 prismatic_essence
standard,5,0.2,50000 gold + 5 prismatic_essence + 1 legendary_spark
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'equipment_sets', game_rules_data.read_sheet('equipment_sets', convert_to($sheet$key,mode,position,name,income_multiplier,power_multiplier,lore
vale_militia_kit,base,1,Vale Militia Kit,1,1.1,Issued to whoever is standing nearest when the church bell rings.
deep_salvagers_rig,base,2,Deep Salvager's Rig,1.3,1,For those who believe everything worth having has already sunk or been buried.
wyrmward_panoply,base,3,Wyrmward Panoply,1.35,1.35,"Assembled by trial and error, chiefly other people's error."
mourners_weeds,vampire,1,Mourner's Weeds,1,1.1,"Suitable for any funeral, whichever side of the lid you attend on."
night_physicians_bag,vampire,2,Night Physician's Bag,1.3,1,"Everything required for house calls, from the slums to the ballroom."
bloodline_heirlooms,vampire,3,Bloodline Heirlooms,1.35,1.35,Handed down with great reluctance by relatives who are still about.
dawnkeepers_habit,goddess,1,Dawnkeeper's Habit,1,1.1,Work clothes for those who must be up before the morning is.
intercessors_vestments,goddess,2,Intercessor's Vestments,1.15,1,Worn to carry small requests into very large rooms.
nocturne_array,goddess,3,Nocturne Array,1.15,1.15,"Moonlight and music, cut to be worn together after ten."
sky_wayfarers_outfit,goddess,4,Sky Wayfarer's Outfit,1,1.25,Everything needed for a journey whose landmarks are all on fire and far apart.
makers_workwear,goddess,5,Maker's Workwear,1.3,1,"Ink on one cuff, scorch on the other, and a universe to show for it."
veterans_ease,goddess,6,Veteran's Ease,1.25,1.25,What the mighty put on when they have nothing further to prove.
reckoners_formals,goddess,7,Reckoner's Formals,1,1.4,The dress code for telling someone that their time is up.
firstlight_raiment,goddess,8,Firstlight Raiment,1.45,1,Still warm from the beginning of things.
sovereign_regalia,goddess,9,Sovereign Regalia,1.35,1.35,"Laid out every morning for an age, in case today was the day."
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'exploration_areas', game_rules_data.read_sheet('exploration_areas', convert_to($sheet$key,mode,position,name,zone,seconds,loot_table,lore
fallow_acre,base,1,Fallow Acre,barleywick_vale,480,fallow_acre,"Nothing is planted here, yet helmets keep coming up."
wallow_copse,base,2,Wallow Copse,barleywick_vale,600,wallow_copse,Every trunk is rubbed smooth to a worrying height.
eavesdrop_hollow,base,3,Eavesdrop Hollow,murmurwood,1200,eavesdrop_hollow,The branches lean in a little whenever the conversation turns personal.
cocoon_glade,base,4,Cocoon Glade,murmurwood,1800,cocoon_glade,"Pale bundles hang from every bough, and most of them are moths."
steeple_shallows,base,5,Steeple Shallows,sunken_ellowmere,2700,steeple_shallows,At low water you can moor a boat to the weathercocks.
jewellers_row,base,6,Jewellers' Row,sunken_ellowmere,3600,jewellers_row,"The shops still have their stock, and new proprietors with gills."
spite_lode,base,7,The Spite Lode,karrundeep,3600,spite_lode,Two brothers mined it from opposite ends and never spoke in the middle.
emberlit_gallery,base,8,Emberlit Gallery,karrundeep,5400,emberlit_gallery,The walls glow red enough to read the warning signs by.
thunderfold,base,9,Thunderfold,galecrags,7200,thunderfold,Tufts of weather snag on the drystone walls and crackle there.
moulting_ledges,base,10,Moulting Ledges,galecrags,9000,moulting_ledges,The path is one boot wide and its owners are back at sunset.
molten_treasury,base,11,The Molten Treasury,cindered_crown,10800,molten_treasury,Gold ran down these stairs like wax and set in mid-stride.
scratching_tower,base,12,Scratching Tower,cindered_crown,14400,scratching_tower,The royal observatory happens to be just the height of a dragon's itch.
undertakers_yard,vampire,1,Undertaker's Yard,shutterby,900,undertakers_yard,The sign offers discounts to returning customers.
unblessed_corner,vampire,2,The Unblessed Corner,shutterby,1200,unblessed_corner,The priest's arm got tired just short of this part of the churchyard.
sucking_cuttings,vampire,3,The Sucking Cuttings,wolfsmourn_moor,1800,sucking_cuttings,"The mire returns everything eventually, though never in pairs."
howling_tor,vampire,4,Howling Tor,wolfsmourn_moor,2700,howling_tor,"Purple flowers ring the summit, beside a neatly folded cassock."
dispensary,vampire,5,The Dispensary,saint_orsolyas_hospice,3600,dispensary,Every bottle is labelled 'as before' in a shaking hand.
anatomy_theatre,vampire,6,Anatomy Theatre,saint_orsolyas_hospice,5400,anatomy_theatre,"The seats are steep, the drain is central, and the applause is muffled."
maskmakers_canal,vampire,7,Maskmakers' Canal,carnavelle,5400,maskmakers_canal,"Spoiled faces drift under the bridges, smiling at the stars."
shuttered_opera,vampire,8,The Shuttered Opera,carnavelle,7200,shuttered_opera,"Veils hang in every box, still turned toward the stage."
gallery_of_grins,vampire,9,Gallery of Grins,ossuary_see,7200,gallery_of_grins,Everybody here seems delighted to see you.
dripping_crypt,vampire,10,The Dripping Crypt,ossuary_see,10800,dripping_crypt,"The candles are named after benefactors, with good reason."
family_cellars,vampire,11,The Family Cellars,castle_nevermorn,10800,family_cellars,The bottles are racked by cousin and kept at body heat.
belfry_of_wings,vampire,12,Belfry of Wings,castle_nevermorn,14400,belfry_of_wings,What looks like the roof leaves every evening to feed.
morning_beds,goddess,1,Morning Beds,celestial_gardens,720,morning_beds,"Next week's sunrises stand in rows, pink at the tips."
ringing_arbor,goddess,2,The Ringing Arbor,celestial_gardens,900,ringing_arbor,Unripe haloes knock together overhead whenever there is a breeze.
lily_cisterns,goddess,3,Lily Cisterns,celestial_gardens,900,lily_cisterns,Look between the pads and you can see it raining on your home town.
heavens_potting_shed,goddess,4,Heaven's Potting Shed,celestial_gardens,1200,heavens_potting_shed,Even here there is a drawer full of string and unlabelled packets.
blister_landing,goddess,5,Blister Landing,pilgrim_stair,900,blister_landing,"The first bench in a month, and the site of many conversions."
leaving_place,goddess,6,The Leaving Place,pilgrim_stair,1200,leaving_place,"Crowns, grudges and one grand piano lie heaped beside the rail."
candle_niches,goddess,7,Candle Niches,pilgrim_stair,1500,candle_niches,The wall has been dripping so long that it has grown a second staircase.
beneath_the_risers,goddess,8,Beneath the Risers,pilgrim_stair,1800,beneath_the_risers,Whatever slips through the cracks of devotion ends up down here.
sailmakers_loft,goddess,9,Sailmakers' Loft,orison_harbor,1200,sailmakers_loft,Offcuts drift out of the windows and become a fine afternoon.
dead_letter_shoals,goddess,10,Dead Letter Shoals,orison_harbor,1500,dead_letter_shoals,"Pleas to forgotten gods lie careened here, white with brine."
mooring_clouds,goddess,11,The Mooring Clouds,orison_harbor,1800,mooring_clouds,"Walk only on the grey parts, and do not stop to admire anything."
bargainers_wharf,goddess,12,Bargainers' Wharf,orison_harbor,1800,bargainers_wharf,"Crates of promises to be good stand unopened, the danger having passed."
blinding_nave,goddess,13,The Blinding Nave,gilded_sanctum,1500,blinding_nave,Worshippers are issued smoked spectacles and a rope to follow.
incense_rafters,goddess,14,Incense Rafters,gilded_sanctum,1800,incense_rafters,The smoke up here is old enough to bear your weight.
cabinet_of_saints,goddess,15,Cabinet of Saints,gilded_sanctum,1800,cabinet_of_saints,The exhibits swap labels at night to relieve the tedium.
goldbeaters_cloister,goddess,16,Goldbeaters' Cloister,gilded_sanctum,2700,goldbeaters_cloister,"The monks took a vow of silence, but their hammers did not."
waning_room,goddess,17,The Waning Room,lunar_tidehouse,1800,waning_room,Curved silver shavings lie ankle-deep around a very large whetstone.
capstan_deck,goddess,18,Capstan Deck,lunar_tidehouse,1800,capstan_deck,Each great drum is labelled with a sea and a note on its temperament.
bay_of_lost_sleep,goddess,19,Bay of Lost Sleep,lunar_tidehouse,2700,bay_of_lost_sleep,"The hours you lay awake wash up here, perfectly good."
earthshine_flats,goddess,20,Earthshine Flats,lunar_tidehouse,2700,earthshine_flats,"Blue light, old hawsers, and a view that makes the crew go quiet."
antiphon_cliffs,goddess,21,Antiphon Cliffs,canticle_gorge,1800,antiphon_cliffs,The two walls have been agreeing with each other since before rain.
strung_chasm,goddess,22,The Strung Chasm,canticle_gorge,2700,strung_chasm,"Cross by the thick strings, and be prepared to be accompanied."
piping_marsh,goddess,23,Piping Marsh,canticle_gorge,2700,piping_marsh,"Every footstep sounds a chord, so the herons hunt in harmony."
cave_of_the_long_rest,goddess,24,Cave of the Long Rest,canticle_gorge,3600,cave_of_the_long_rest,Off-duty notes hang from the roof with their stems folded.
gallery_of_ascendants,goddess,25,Gallery of Ascendants,astral_halls,2700,gallery_of_ascendants,"Heroes hang along the wall, each reduced to seven or eight good points."
nights_wardrobe,goddess,26,Night's Wardrobe,astral_halls,2700,nights_wardrobe,The winter evenings are kept at the back because of their length.
orrery_ballroom,goddess,27,The Orrery Ballroom,astral_halls,3600,orrery_ballroom,"Mind the outer planets, which take the corners wide."
meridian_corridor,goddess,28,Meridian Corridor,astral_halls,3600,meridian_corridor,"Perfectly straight, thickly carpeted, and it brings you back to where you started."
rubbing_stone,goddess,29,The Rubbing Stone,comet_steppe,2700,rubbing_stone,"A small dead moon, worn to an hourglass by itchy comets."
farriers_drift,goddess,30,Farrier's Drift,comet_steppe,3600,farriers_drift,"Cast iron tumbles slowly here, still glowing at the nail holes."
shimmering_range,goddess,31,Shimmering Range,comet_steppe,3600,shimmering_range,"From far below, northern people stand in the snow to watch this meadow."
aphelion_waterhole,goddess,32,Aphelion Waterhole,comet_steppe,5400,aphelion_waterhole,"The herds drink at the coldest point of the journey, then turn for home."
inkwells,goddess,33,The Inkwells,fate_scriptorium,2700,inkwells,Lower the bucket and it comes up already knowing what you wanted.
bindery_of_kin,goddess,34,Bindery of Kin,fate_scriptorium,3600,bindery_of_kin,"Lives are stitched into families here, sometimes with visible force."
stacks_of_otherwise,goddess,35,Stacks of Otherwise,fate_scriptorium,3600,stacks_of_otherwise,Here is the one where you stayed home and kept bees.
wastebasket,goddess,36,The Wastebasket,fate_scriptorium,5400,wastebasket,"Discarded drafts of history rise in hills, some of them much better."
rolling_mill,goddess,37,The Rolling Mill,divine_forge,3600,rolling_mill,Noon goes in at one end and a long summer evening comes out.
lightning_racks,goddess,38,Lightning Racks,divine_forge,3600,lightning_racks,Your hair will know you are close before you do.
ashpit_of_prototypes,goddess,39,Ashpit of Prototypes,divine_forge,5400,ashpit_of_prototypes,Square moons and five-legged horses cool among the cinders.
anvils_horn,goddess,40,The Anvil's Horn,divine_forge,5400,anvils_horn,"A day's walk to the tip, best attempted between blows."
parley_tent,goddess,41,The Parley Tent,armistice_fields,3600,parley_tent,The tea on the table is still hot and nobody dares drink first.
featherfall_ridge,goddess,42,Featherfall Ridge,armistice_fields,5400,featherfall_ridge,"It has been snowing here since the first volley, and it is not snow."
stacked_arms,goddess,43,The Stacked Arms,armistice_fields,5400,stacked_arms,Bindweed has climbed the flaming swords and seems to like the warmth.
surgeons_meadow,goddess,44,Surgeons' Meadow,armistice_fields,7200,surgeons_meadow,The one place where both armies lay in the same rows.
attic_of_attributes,goddess,45,Attic of Attributes,vesper_almshouse,5400,attic_of_attributes,"Tridents, sheaves and sacred geese, all tagged for relatives who never came."
long_refectory,goddess,46,The Long Refectory,vesper_almshouse,5400,long_refectory,"Every seat is the head of the table, which took some carpentry."
sundown_veranda,goddess,47,Sundown Veranda,vesper_almshouse,7200,sundown_veranda,The rocking chairs go on a while after their occupants fade.
garden_small_altars,goddess,48,Garden of Small Altars,vesper_almshouse,7200,garden_small_altars,The staff leave crumbs on them and say it must have been pilgrims.
between_tick_and_tock,goddess,49,Between Tick and Tock,hourworks,5400,between_tick_and_tock,"Narrow, quiet, and roomier than most holidays."
mainspring_vault,goddess,50,The Mainspring Vault,hourworks,5400,mainspring_vault,"All the future there is, coiled tight and creaking."
dunes_lower_bulb,goddess,51,Dunes of the Lower Bulb,hourworks,7200,dunes_lower_bulb,"The past piles up here, with a thin steady stream on your head."
escapement_catwalk,goddess,52,Escapement Catwalk,hourworks,9000,escapement_catwalk,"Now and then an instant gets away, which is how the place was named."
burning_gallery,goddess,53,The Burning Gallery,court_of_the_eclipse,5400,burning_gallery,Spectators sit around the very edge and are advised not to look.
cells_of_the_umbra,goddess,54,Cells of the Umbra,court_of_the_eclipse,7200,cells_of_the_umbra,"No bars are needed, as nobody can find the door."
weighing_floor,goddess,55,The Weighing Floor,court_of_the_eclipse,7200,weighing_floor,A notice asks the dead to kindly refrain from sneezing.
evidence_cellars,goddess,56,Evidence Cellars,court_of_the_eclipse,9000,evidence_cellars,"Everything done when nobody was looking, neatly boxed."
white_drifts,goddess,57,The White Drifts,empyrean_reaches,7200,white_drifts,"Soft, warm and knee-deep, they whisper 'but what if' as you wade."
kindled_meadows,goddess,58,Kindled Meadows,empyrean_reaches,7200,kindled_meadows,Young fires run up to the fence to see who you are.
roof_of_blue,goddess,59,The Roof of Blue,empyrean_reaches,9000,roof_of_blue,Lie flat and you can chip pieces from the back of the sky.
rapture_falls,goddess,60,Rapture Falls,empyrean_reaches,10800,rapture_falls,"The blaze pours upward here, over stones too happy to melt."
hatchery_floor,goddess,61,The Hatchery Floor,cradle_of_worlds,7200,hatchery_floor,Tread lightly; that crunch was nearly a continent.
swaddling_clouds,goddess,62,Swaddling Clouds,cradle_of_worlds,9000,swaddling_clouds,"Light-years of blanket, with something glowing and kicking in the middle."
unfilled_seas,goddess,63,The Unfilled Seas,cradle_of_worlds,9000,unfilled_seas,Dry basins wait with the whales already pencilled in.
nest_of_the_firstborn,goddess,64,Nest of the Firstborn,cradle_of_worlds,10800,nest_of_the_firstborn,"Your own world's shell is still here, kept with a lock of its first forest."
brink_of_speech,goddess,65,The Brink of Speech,great_hush,7200,brink_of_speech,"The air leans forward here, lips slightly parted."
shore_without_a_sea,goddess,66,Shore Without a Sea,great_hush,9000,shore_without_a_sea,Black glass slopes down to where the waves would go.
dark_chandlery,goddess,67,The Dark Chandlery,great_hush,10800,dark_chandlery,Shelves of candles made before anyone knew what they were for.
where_echoes_end,goddess,68,Where Echoes End,great_hush,14400,where_echoes_end,"Each arrives very faint, sets down its word, and rests."
antechamber_patience,goddess,69,Antechamber of Patience,eternal_throne,9000,antechamber_patience,"The benches have worn to fit, and some friendships have become species."
radiant_baldachin,goddess,70,The Radiant Baldachin,eternal_throne,10800,radiant_baldachin,Stand beneath it and your shadow bows and withdraws.
behind_the_throne,goddess,71,Behind the Throne,eternal_throne,10800,behind_the_throne,"No secret power, just a small window with a view of a village."
footstool,goddess,72,The Footstool,eternal_throne,14400,footstool,"It has foothills, a snow line and two dents worn by restless heels."
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'item_templates', game_rules_data.read_sheet('item_templates', convert_to($sheet$key,name,slot,rarity,damage,armor,evasion,signature_effect,value,mode,equipment_set,lore
iron_longsword,Iron Longsword,main_hand,common,40,0,0,,100,,,
oak_buckler,Oak Buckler,off_hand,common,0,15,5,,60,,,
leather_cap,Leather Cap,head,common,0,8,4,,30,,,
riveted_gauntlets,Riveted Gauntlets,hands,uncommon,4,12,0,,70,,,
scout_boots,Scout Boots,feet,uncommon,0,6,14,,70,,,
studded_belt,Studded Belt,belt,common,0,6,0,,25,,,
copper_ring,Copper Ring,ring,uncommon,0,0,0,,40,,,
warden_plate,Warden Plate,chest,rare,0,60,20,bulwark,250,,,
emberfang,Emberfang,main_hand,very_rare,85,0,0,kindling,400,,,
mistweave_cloak,Mistweave Cloak,cloak,very_rare,0,10,45,vanishing,350,,,
phoenix_amulet,Phoenix Amulet,amulet,legendary,20,20,20,second_dawn,600,,,
reeves_billhook,Reeve's Billhook,main_hand,common,38,0,0,,15,base,vale_militia_kit,"Meant for hedges, though it has settled its share of boundary disputes."
boarskin_jerkin,Boarskin Jerkin,chest,common,0,55,13,,18,base,vale_militia_kit,It turns a knife well and smells of acorns in the rain.
kettle_helm,Kettle Helm,head,common,0,34,8,,100,base,,The militia's last three suppers were cooked in it.
hushed_mantle,Hushed Mantle,cloak,uncommon,0,21,85,,300,base,vale_militia_kit,Even dry leaves keep quiet about whoever wears it.
tattlewood_shield,Tattlewood Shield,off_hand,uncommon,9,70,29,,1800,base,vale_militia_kit,"It creaks a warning, then tells everyone how you flinched."
divers_bell_helm,Diver's Bell Helm,head,uncommon,0,210,50,,12000,base,deep_salvagers_rig,"Wonderfully sturdy, provided nobody strikes it near noon."
ring_drowned_bride,Ring of the Drowned Bride,ring,rare,65,0,85,slack_water,45000,base,deep_salvagers_rig,"Always slightly wet, and still hopeful about the afternoon."
last_word,Last Word,main_hand,very_rare,700,0,0,repayment,100000,base,deep_salvagers_rig,A hammer brought out when dwarven debate has run its course.
pit_prop_gauntlets,Pit-Prop Gauntlets,hands,uncommon,120,290,60,,1500000,base,deep_salvagers_rig,The fingers lock under load and have outlasted two cave-ins.
lamplighters_girdle,Lamplighter's Girdle,belt,uncommon,0,360,150,,6000000,base,deep_salvagers_rig,"Set with garnets, so that both hands stay free in the dark."
updraught_boots,Updraught Boots,feet,very_rare,0,550,1100,tailwind,6000000,base,wyrmward_panoply,Each step lands a little later than you expect.
shepherds_thundercoat,Shepherd's Thundercoat,cloak,very_rare,0,360,1500,repayment,40000000,base,wyrmward_panoply,The lining rumbles when strangers come too close.
cinderscale_hauberk,Cinderscale Hauberk,chest,legendary,0,5500,1400,banked_coals,60000000,base,wyrmward_panoply,Dragonfire mistakes it for family and passes by.
heirs_locket,The Heir's Locket,amulet,legendary,900,1300,1300,slack_water,90000000,base,wyrmward_panoply,"The portrait inside has scorched away, so it could be anyone, even you."
kingdoms_remainder,Kingdom's Remainder,main_hand,legendary,4000,0,0,banked_coals,180000000,base,wyrmward_panoply,"Forged from what was left of the crown, the gates and the spoons."
gravediggers_spade,Gravedigger's Spade,main_hand,common,42,0,0,,15,vampire,mourners_weeds,It makes the work and then tidies it away.
secondhand_shroud,Secondhand Shroud,cloak,common,0,9,38,,30,vampire,mourners_weeds,"One careful owner, who found she did not need it after all."
pallbearers_gloves,Pallbearer's Gloves,hands,common,8,21,4,,250,vampire,,"Black kid, with a grip that ignores any knocking."
coachmans_greatcoat,Coachman's Greatcoat,chest,uncommon,0,130,34,,750,vampire,mourners_weeds,"It has turned sleet, shot and teeth, with less luck at the collar."
mirewalker_boots,Mirewalker Boots,feet,uncommon,0,34,60,,6000,vampire,mourners_weeds,"They leave no prints, though something follows them anyway."
kindly_lancet,The Kindly Lancet,main_hand,rare,240,0,0,red_thirst,12000,vampire,night_physicians_bag,"You will feel a small scratch, and then a great deal of perspective."
beaked_mask,Beaked Mask,head,uncommon,0,200,50,,90000,vampire,night_physicians_bag,"Stuffed with lavender, for the comfort of only one party."
tourniquet_belt,Tourniquet Belt,belt,rare,0,150,65,rigor,150000,vampire,night_physicians_bag,Tighten a notch for each wound and carry on.
fan_of_regrets,Fan of Regrets,off_hand,very_rare,60,500,210,mesmer,400000,vampire,night_physicians_bag,"Snapped open, it declines invitations and crossbow bolts."
dowagers_choker,Dowager's Choker,amulet,very_rare,150,220,220,mesmer,2500000,vampire,bloodline_heirlooms,"Worn wide, over the two small reasons for her longevity."
ribvault_corslet,Ribvault Corslet,chest,very_rare,0,2300,550,rigor,12000000,vampire,bloodline_heirlooms,Designed by a cathedral mason who worked with what he had.
knuckle_signet,Knuckle Signet,ring,very_rare,420,0,550,mistform,75000000,vampire,bloodline_heirlooms,It seals letters in tallow and cracks itself when bored.
heartsblood_rapier,Heartsblood Rapier,main_hand,legendary,4200,0,0,red_thirst,120000000,vampire,bloodline_heirlooms,It blushes along its whole length when introduced to someone new.
cape_of_the_last_dusk,Cape of the Last Dusk,cloak,legendary,0,950,3800,mistform,200000000,vampire,bloodline_heirlooms,Spread it wide and the birds for miles go back to sleep.
ysoldes_widow_crown,Ysolde's Widow-Crown,head,legendary,0,3800,950,mesmer,450000000,vampire,,"Its points are turned inward, so that she would feel something."
orchard_crook,Orchard Crook,main_hand,common,26,0,0,,15,goddess,dawnkeepers_habit,Long enough to hook a high branch or a low cherub.
wicker_halo,Wicker Halo,head,common,0,24,6,,15,goddess,dawnkeepers_habit,"A practice model, with a chin strap for windy days."
dewfall_gloves,Dewfall Gloves,hands,common,5,13,3,,45,goddess,dawnkeepers_habit,Whatever they touch feels as though it has slept well.
ninth_mile_sandals,Ninth-Mile Sandals,feet,common,0,15,27,,150,goddess,dawnkeepers_habit,They only become comfortable once you have given up hoping they will.
almoners_cord,Almoner's Cord,belt,common,0,26,11,,400,goddess,dawnkeepers_habit,There is a knot in it for each meal given away.
stairstone_buckler,Stairstone Buckler,off_hand,common,4,32,13,,1200,goddess,,It has been trodden on by saints and is not impressed by swords.
pilots_cloudcape,Pilot's Cloudcape,cloak,common,0,14,55,,2500,goddess,intercessors_vestments,"It sheds rain upward, out of professional courtesy."
gaff_of_small_mercies,Gaff of Small Mercies,main_hand,common,60,0,0,,6000,goddess,intercessors_vestments,For hauling aboard whatever was about to go under.
quaymasters_signet,Quaymaster's Signet,ring,common,16,0,22,,12000,goddess,intercessors_vestments,"Its stamp reads RECEIVED, which has comforted more people than you would think."
mitre_of_high_noon,Mitre of High Noon,head,uncommon,0,80,20,,12000,goddess,intercessors_vestments,"Congregations bow their heads, mainly to save their eyes."
sacristans_cuirass,Sacristan's Cuirass,chest,rare,0,140,34,sanctuary,10000,goddess,intercessors_vestments,Built for a man who stood between pilgrims and the souvenirs.
vacant_reliquary,Vacant Reliquary,amulet,rare,22,32,32,sanctuary,18000,goddess,,"The label already bears your name, in a tactful pencil."
third_night_sickle,Third-Night Sickle,main_hand,rare,130,0,0,waxing,25000,goddess,nocturne_array,"Thin as an eyelash, and it grows for a fortnight after each cut."
tidehaulers_sash,Tidehauler's Sash,belt,rare,0,80,34,waxing,40000,goddess,nocturne_array,Brace your feet and you can feel a distant coast give way.
nacre_nightguard,Nacre Nightguard,off_hand,rare,12,95,40,lullaby,60000,goddess,nocturne_array,Arrows that strike it lose interest and lie down.
cantors_torc,Cantor's Torc,amulet,rare,40,60,60,lullaby,100000,goddess,nocturne_array,It lends a shopping list the authority of scripture.
harpers_mitts,Harper's Mitts,hands,rare,36,90,18,refrain,150000,goddess,nocturne_array,"The fingertips are worn through, and the air still shivers near them."
tuning_glaive,Tuning Glaive,main_hand,rare,180,0,0,refrain,250000,goddess,,"Strike it on a rock, and anything false nearby falls to pieces."
mantle_of_fixed_stars,Mantle of Fixed Stars,cloak,rare,0,55,220,true_north,400000,goddess,sky_wayfarers_outfit,Sailors have been known to follow its wearer down the street.
armillary_ring,Armillary Ring,ring,rare,65,0,85,true_north,500000,goddess,sky_wayfarers_outfit,"It unfolds to show where everything is, including the opening in their guard."
zenith_circlet,Zenith Circlet,head,rare,0,220,55,true_north,750000,goddess,sky_wayfarers_outfit,"Wherever you stand, the top of the sky shuffles over to match."
outriders_spurs,Outrider's Spurs,feet,rare,0,120,230,long_return,1200000,goddess,sky_wayfarers_outfit,"The boots arrive first, and the noise some minutes afterward."
aurora_lariat,Aurora Lariat,belt,rare,0,210,90,long_return,1800000,goddess,,Worn at the waist until something uncatchable goes by.
hailstone_targe,Hailstone Targe,off_hand,rare,32,260,110,long_return,3000000,goddess,,"It trails a glittering mile of frost, which rules out ambushes."
editors_penknife,Editor's Penknife,main_hand,rare,500,0,0,erratum,4500000,goddess,,"A light scrape, and the enemy was never in this paragraph."
palimpsest_robe,Palimpsest Robe,chest,rare,0,700,170,erratum,6000000,goddess,makers_workwear,"Wounds are rubbed out and written over, though the old ones show in strong light."
knot_of_reminding,Knot of Reminding,ring,rare,130,0,170,erratum,10000000,goddess,makers_workwear,Tied round your finger by someone who has read ahead.
daystar_sledge,Daystar Sledge,main_hand,rare,700,0,0,white_heat,15000000,goddess,makers_workwear,"Where it lands, the shadows take a week to grow back."
demiurges_gauntlets,Demiurge's Gauntlets,hands,rare,140,340,70,white_heat,25000000,goddess,makers_workwear,There is clay under the nails from the making of the first people.
slagglass_visor,Slagglass Visor,head,rare,0,650,160,white_heat,40000000,goddess,makers_workwear,Through it a newborn sun looks like a manageable orange.
envoys_white_cloak,Envoy's White Cloak,cloak,very_rare,0,240,950,ceasefire,25000000,goddess,veterans_ease,Archers who sight on it find themselves thinking about home.
aegis_second_thoughts,Aegis of Second Thoughts,off_hand,very_rare,100,800,340,ceasefire,45000000,goddess,veterans_ease,Polished so that attackers can see what they look like.
demobbed_sabatons,Demobbed Sabatons,feet,very_rare,0,380,700,ceasefire,60000000,goddess,veterans_ease,They still fall into step with any passing heartbeat.
gloaming_cardigan,Gloaming Cardigan,chest,very_rare,0,2100,550,old_faith,90000000,goddess,veterans_ease,Knitted by a goddess of slaughter who worried you looked cold.
locket_lost_litanies,Locket of Lost Litanies,amulet,very_rare,340,500,500,old_faith,150000000,goddess,veterans_ease,Open it now and then; they like to hear themselves said.
sky_fathers_cane,Sky Father's Cane,main_hand,very_rare,1500,0,0,old_faith,250000000,goddess,,It was a thunderbolt before he had the rubber tip put on.
punctual_greaves,Punctual Greaves,feet,very_rare,0,700,1300,stolen_hour,300000000,goddess,reckoners_formals,They have never hurried and have never had to.
girdle_long_summers,Girdle of Long Summers,belt,very_rare,0,1300,550,stolen_hour,500000000,goddess,reckoners_formals,"Buckle it, and the day stretches as it did when you were nine."
minute_hand,The Minute Hand,main_hand,very_rare,2100,0,0,stolen_hour,750000000,goddess,reckoners_formals,"Pried from the great dial, it reaches everyone eventually."
annular_band,Annular Band,ring,very_rare,750,0,1000,fair_measure,1200000000,goddess,reckoners_formals,A ring of fire around a finger's width of perfect night.
blindfold_bench,Blindfold of the Bench,head,very_rare,0,2600,650,fair_measure,1800000000,goddess,reckoners_formals,"With faces out of the way, it is startling how much you can see."
empty_pan,The Empty Pan,off_hand,very_rare,270,2200,900,fair_measure,2500000000,goddess,,"Half of the great scales, and it outweighs whatever hits it."
wings_of_candor,Wings of Candor,cloak,very_rare,0,900,3600,white_heat,4500000000,goddess,firstlight_raiment,They will carry you anywhere you can admit to wanting to go.
skyheart_breastplate,Skyheart Breastplate,chest,very_rare,0,5500,1400,white_heat,6000000000,goddess,firstlight_raiment,Blows sink into miles of clear blue and never arrive.
tongue_of_the_seraph,Tongue of the Seraph,main_hand,very_rare,4000,0,0,white_heat,10000000000,goddess,firstlight_raiment,"A sword that says one true thing, after which few opponents continue."
midwifes_handwraps,Midwife's Handwraps,hands,very_rare,1100,2800,550,sanctuary,15000000000,goddess,firstlight_raiment,They have caught falling worlds and smacked them into turning.
pendant_unborn_seas,Pendant of Unborn Seas,amulet,very_rare,1200,1900,1900,waxing,25000000000,goddess,firstlight_raiment,On quiet nights something in it is trying out legs.
crust_and_mantle,Crust and Mantle,off_hand,very_rare,500,4200,1700,long_return,40000000000,goddess,,"A shield with its own weather and, recently, a small civilisation."
shroud_of_before,Shroud of Before,cloak,legendary,0,2000,8000,erratum,30000000000,goddess,sovereign_regalia,"Put it on, and you have not happened yet."
soundless_tread,Soundless Tread,feet,legendary,0,3000,5500,stolen_hour,60000000000,goddess,sovereign_regalia,Even the ground is not informed of your passing.
diadem_of_the_vacancy,Diadem of the Vacancy,head,legendary,0,11000,2700,true_north,90000000000,goddess,sovereign_regalia,It fits anyone who would honestly prefer that it did not.
sceptre_of_ever_after,Sceptre of Ever After,main_hand,legendary,12000,0,0,fair_measure,120000000000,goddess,sovereign_regalia,"Lighter than it looks, until you point it at someone."
her_own_plain_ring,Her Own Plain Ring,ring,legendary,3200,0,4200,old_faith,150000000000,goddess,sovereign_regalia,"Tin, from a fairground, given by a mortal who never knew."
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'level_penalties', game_rules_data.read_sheet('level_penalties', convert_to($sheet$min_gap,max_gap,xp,gold
-98,4,1,1
5,5,1,0.9
6,6,0.9,0.7
7,7,0.7,0.5
8,8,0.5,0.3
9,9,0.3,0.2
10,18,0.1,0.1
19,29,0.1,0.05
30,98,0.1,0
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'levels', game_rules_data.read_sheet('levels', convert_to($sheet$level,total_xp
1,0
2,300
3,1140
4,2940
5,6240
6,11700
7,20100
8,32340
9,49440
10,72540
11,102900
12,141900
13,191040
14,251940
15,326340
16,431460
17,571260
18,749940
19,971940
20,1241940
21,1564860
22,1945860
23,2390340
24,2903940
25,3492540
26,4162260
27,4919460
28,5770740
29,6722940
30,7783140
31,8958660
32,10257060
33,11686140
34,13253940
35,14968740
36,16839060
37,18873660
38,21081540
39,23471940
40,26054340
41,29275520
42,33167020
43,37761140
44,43090940
45,49190240
46,56093620
47,63836420
48,72454740
49,81985440
50,92466140
51,103935220
52,116431820
53,129995840
54,144667940
55,160489540
56,177502820
57,195750720
58,215276940
59,236125940
60,258342940
61,285769340
62,318577340
63,356941940
64,401040940
65,451054940
66,507167340
67,569564340
68,638434940
69,713970940
70,796366940
71,885820340
72,982531340
73,1086702940
74,1198540940
75,1318253940
76,1446053340
77,1582153340
78,1726770940
79,1880125940
80,2042440940
81,2237560940
82,2466300940
83,2729485940
84,3056174940
85,3447888940
86,3935750940
87,4522009940
88,5208940940
89,5998844940
90,6894048940
91,7896905940
92,9009794940
93,10235120940
94,11575314940
95,13032833940
96,14610160940
97,16309804940
98,18153508940
99,20144227940
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'loot_entries', game_rules_data.read_sheet('loot_entries', convert_to($sheet$loot_table,position,weight,resource,item_template,rarity,min_quantity,max_quantity
common_monster,1,70,,,,,
common_monster,2,25,uncommon_shard,,,1,3
common_monster,3,4,,leather_cap,,,
common_monster,4,1,rare_core,,,1,1
elite_monster,1,20,,,,,
elite_monster,2,50,uncommon_shard,,,2,6
elite_monster,3,22,rare_core,,,1,2
elite_monster,4,5,,iron_longsword,uncommon,,
elite_monster,5,3,prismatic_essence,,,1,1
treasure_chest,1,500,gold,,,200,1000
treasure_chest,2,300,rare_core,,,1,4
treasure_chest,3,100,prismatic_essence,,,1,2
treasure_chest,4,60,,warden_plate,,,
treasure_chest,5,25,,emberfang,,,
treasure_chest,6,10,legendary_spark,,,1,1
treasure_chest,7,5,,phoenix_amulet,,,
fallow_acre,1,85,hedge_iron,,,2,5
fallow_acre,2,15,uncommon_shard,,,2,5
wallow_copse,1,55,bristle_hide,,,2,5
wallow_copse,2,30,hedge_iron,,,2,4
wallow_copse,3,15,uncommon_shard,,,2,5
eavesdrop_hollow,1,85,whisper_bark,,,2,5
eavesdrop_hollow,2,15,uncommon_shard,,,2,5
cocoon_glade,1,55,moth_silk,,,2,5
cocoon_glade,2,30,whisper_bark,,,2,4
cocoon_glade,3,15,uncommon_shard,,,2,5
steeple_shallows,1,85,bell_bronze,,,2,5
steeple_shallows,2,15,rare_core,,,1,3
jewellers_row,1,55,eel_pearl,,,2,5
jewellers_row,2,30,bell_bronze,,,2,4
jewellers_row,3,15,rare_core,,,1,3
spite_lode,1,85,grudge_ore,,,2,5
spite_lode,2,10,prismatic_essence,,,1,2
spite_lode,3,5,rare_core,,,2,4
emberlit_gallery,1,55,lantern_garnet,,,2,5
emberlit_gallery,2,30,grudge_ore,,,2,4
emberlit_gallery,3,10,prismatic_essence,,,1,2
emberlit_gallery,4,5,rare_core,,,2,4
thunderfold,1,85,storm_fleece,,,2,5
thunderfold,2,10,prismatic_essence,,,1,2
thunderfold,3,5,rare_core,,,2,4
moulting_ledges,1,55,griffin_quill,,,2,5
moulting_ledges,2,30,storm_fleece,,,2,4
moulting_ledges,3,10,prismatic_essence,,,1,2
moulting_ledges,4,5,rare_core,,,2,4
molten_treasury,1,85,hoard_slag,,,2,5
molten_treasury,2,5,legendary_spark,,,1,1
molten_treasury,3,10,prismatic_essence,,,2,4
scratching_tower,1,55,wyrm_scale,,,2,5
scratching_tower,2,30,hoard_slag,,,2,4
scratching_tower,3,5,legendary_spark,,,1,1
scratching_tower,4,10,prismatic_essence,,,2,4
undertakers_yard,1,85,coffin_nail,,,2,5
undertakers_yard,2,15,uncommon_shard,,,2,5
unblessed_corner,1,55,grave_moss,,,2,5
unblessed_corner,2,30,coffin_nail,,,2,4
unblessed_corner,3,15,uncommon_shard,,,2,5
sucking_cuttings,1,85,bog_oak,,,2,5
sucking_cuttings,2,15,uncommon_shard,,,2,5
howling_tor,1,55,wolfsbane_root,,,2,5
howling_tor,2,30,bog_oak,,,2,4
howling_tor,3,15,uncommon_shard,,,2,5
dispensary,1,85,leech_glass,,,2,5
dispensary,2,15,rare_core,,,1,3
anatomy_theatre,1,55,silver_suture,,,2,5
anatomy_theatre,2,30,leech_glass,,,2,4
anatomy_theatre,3,15,rare_core,,,1,3
maskmakers_canal,1,85,masque_porcelain,,,2,5
maskmakers_canal,2,10,prismatic_essence,,,1,2
maskmakers_canal,3,5,rare_core,,,2,4
shuttered_opera,1,55,mourning_lace,,,2,5
shuttered_opera,2,30,masque_porcelain,,,2,4
shuttered_opera,3,10,prismatic_essence,,,1,2
shuttered_opera,4,5,rare_core,,,2,4
gallery_of_grins,1,85,chapel_bone,,,2,5
gallery_of_grins,2,10,prismatic_essence,,,1,2
gallery_of_grins,3,5,rare_core,,,2,4
dripping_crypt,1,55,corpse_tallow,,,2,5
dripping_crypt,2,30,chapel_bone,,,2,4
dripping_crypt,3,10,prismatic_essence,,,1,2
dripping_crypt,4,5,rare_core,,,2,4
family_cellars,1,85,elder_vintage,,,2,5
family_cellars,2,5,legendary_spark,,,1,1
family_cellars,3,10,prismatic_essence,,,2,4
belfry_of_wings,1,55,clotted_night,,,2,5
belfry_of_wings,2,30,elder_vintage,,,2,4
belfry_of_wings,3,5,legendary_spark,,,1,1
belfry_of_wings,4,10,prismatic_essence,,,2,4
morning_beds,1,85,daybreak_pollen,,,2,5
morning_beds,2,15,uncommon_shard,,,2,5
ringing_arbor,1,85,halo_vine,,,2,5
ringing_arbor,2,15,uncommon_shard,,,2,5
lily_cisterns,1,85,firstdew,,,2,5
lily_cisterns,2,15,uncommon_shard,,,2,5
heavens_potting_shed,1,55,daybreak_pollen,,,2,5
heavens_potting_shed,2,30,halo_vine,,,2,4
heavens_potting_shed,3,15,uncommon_shard,,,2,5
blister_landing,1,85,kneeworn_marble,,,2,5
blister_landing,2,15,uncommon_shard,,,2,5
leaving_place,1,85,shed_burden,,,2,5
leaving_place,2,15,uncommon_shard,,,2,5
candle_niches,1,85,votive_wax,,,2,5
candle_niches,2,15,uncommon_shard,,,2,5
beneath_the_risers,1,55,shed_burden,,,2,5
beneath_the_risers,2,30,kneeworn_marble,,,2,4
beneath_the_risers,3,15,uncommon_shard,,,2,5
sailmakers_loft,1,85,cirrus_canvas,,,2,5
sailmakers_loft,2,15,uncommon_shard,,,2,5
dead_letter_shoals,1,85,amen_salt,,,2,5
dead_letter_shoals,2,15,uncommon_shard,,,2,5
mooring_clouds,1,55,anchor_silver,,,2,5
mooring_clouds,2,30,cirrus_canvas,,,2,4
mooring_clouds,3,15,uncommon_shard,,,2,5
bargainers_wharf,1,55,amen_salt,,,2,5
bargainers_wharf,2,30,anchor_silver,,,2,4
bargainers_wharf,3,15,uncommon_shard,,,2,5
blinding_nave,1,85,temple_leaf,,,2,5
blinding_nave,2,15,uncommon_shard,,,2,5
incense_rafters,1,85,censer_amber,,,2,5
incense_rafters,2,15,uncommon_shard,,,2,5
cabinet_of_saints,1,85,reliquary_glass,,,2,5
cabinet_of_saints,2,15,uncommon_shard,,,2,5
goldbeaters_cloister,1,55,temple_leaf,,,2,5
goldbeaters_cloister,2,30,censer_amber,,,2,4
goldbeaters_cloister,3,15,uncommon_shard,,,2,5
waning_room,1,85,crescent_paring,,,2,5
waning_room,2,15,uncommon_shard,,,2,5
capstan_deck,1,85,tide_rope,,,2,5
capstan_deck,2,15,uncommon_shard,,,2,5
bay_of_lost_sleep,1,85,sleepers_nacre,,,2,5
bay_of_lost_sleep,2,15,uncommon_shard,,,2,5
earthshine_flats,1,55,tide_rope,,,2,5
earthshine_flats,2,30,sleepers_nacre,,,2,4
earthshine_flats,3,15,uncommon_shard,,,2,5
antiphon_cliffs,1,85,petrified_echo,,,2,5
antiphon_cliffs,2,15,rare_core,,,1,3
strung_chasm,1,85,harp_sinew,,,2,5
strung_chasm,2,15,rare_core,,,1,3
piping_marsh,1,85,organ_reed,,,2,5
piping_marsh,2,15,rare_core,,,1,3
cave_of_the_long_rest,1,55,petrified_echo,,,2,5
cave_of_the_long_rest,2,30,organ_reed,,,2,4
cave_of_the_long_rest,3,15,rare_core,,,1,3
gallery_of_ascendants,1,85,star_tack,,,2,5
gallery_of_ascendants,2,15,rare_core,,,1,3
nights_wardrobe,1,85,midnight_velvet,,,2,5
nights_wardrobe,2,15,rare_core,,,1,3
orrery_ballroom,1,85,orrery_brass,,,2,5
orrery_ballroom,2,15,rare_core,,,1,3
meridian_corridor,1,55,midnight_velvet,,,2,5
meridian_corridor,2,30,star_tack,,,2,4
meridian_corridor,3,15,rare_core,,,1,3
rubbing_stone,1,85,manefrost,,,2,5
rubbing_stone,2,15,rare_core,,,1,3
farriers_drift,1,85,meteor_shoe,,,2,5
farriers_drift,2,15,rare_core,,,1,3
shimmering_range,1,85,aurora_grass,,,2,5
shimmering_range,2,15,rare_core,,,1,3
aphelion_waterhole,1,55,manefrost,,,2,5
aphelion_waterhole,2,30,aurora_grass,,,2,4
aphelion_waterhole,3,15,rare_core,,,1,3
inkwells,1,85,foregone_ink,,,2,5
inkwells,2,15,rare_core,,,1,3
bindery_of_kin,1,85,lifeline_thread,,,2,5
bindery_of_kin,2,15,rare_core,,,1,3
stacks_of_otherwise,1,85,unwritten_vellum,,,2,5
stacks_of_otherwise,2,15,rare_core,,,1,3
wastebasket,1,55,unwritten_vellum,,,2,5
wastebasket,2,30,foregone_ink,,,2,4
wastebasket,3,15,rare_core,,,1,3
rolling_mill,1,85,sun_billet,,,2,5
rolling_mill,2,10,prismatic_essence,,,1,2
rolling_mill,3,5,rare_core,,,2,4
lightning_racks,1,85,thunderbolt_blank,,,2,5
lightning_racks,2,10,prismatic_essence,,,1,2
lightning_racks,3,5,rare_core,,,2,4
ashpit_of_prototypes,1,85,genesis_clinker,,,2,5
ashpit_of_prototypes,2,10,prismatic_essence,,,1,2
ashpit_of_prototypes,3,5,rare_core,,,2,4
anvils_horn,1,55,sun_billet,,,2,5
anvils_horn,2,30,thunderbolt_blank,,,2,4
anvils_horn,3,10,prismatic_essence,,,1,2
anvils_horn,4,5,rare_core,,,2,4
parley_tent,1,85,truce_linen,,,2,5
parley_tent,2,10,prismatic_essence,,,1,2
parley_tent,3,5,rare_core,,,2,4
featherfall_ridge,1,85,fallen_pinion,,,2,5
featherfall_ridge,2,10,prismatic_essence,,,1,2
featherfall_ridge,3,5,rare_core,,,2,4
stacked_arms,1,85,ploughshare_steel,,,2,5
stacked_arms,2,10,prismatic_essence,,,1,2
stacked_arms,3,5,rare_core,,,2,4
surgeons_meadow,1,55,truce_linen,,,2,5
surgeons_meadow,2,30,fallen_pinion,,,2,4
surgeons_meadow,3,10,prismatic_essence,,,1,2
surgeons_meadow,4,5,rare_core,,,2,4
attic_of_attributes,1,85,forgotten_name,,,2,5
attic_of_attributes,2,10,prismatic_essence,,,1,2
attic_of_attributes,3,5,rare_core,,,2,4
long_refectory,1,85,stale_ambrosia,,,2,5
long_refectory,2,10,prismatic_essence,,,1,2
long_refectory,3,5,rare_core,,,2,4
sundown_veranda,1,85,dusk_wool,,,2,5
sundown_veranda,2,10,prismatic_essence,,,1,2
sundown_veranda,3,5,rare_core,,,2,4
garden_small_altars,1,55,forgotten_name,,,2,5
garden_small_altars,2,30,stale_ambrosia,,,2,4
garden_small_altars,3,10,prismatic_essence,,,1,2
garden_small_altars,4,5,rare_core,,,2,4
between_tick_and_tock,1,85,spare_moment,,,2,5
between_tick_and_tock,2,10,prismatic_essence,,,1,2
between_tick_and_tock,3,5,rare_core,,,2,4
mainspring_vault,1,85,aeon_spring,,,2,5
mainspring_vault,2,10,prismatic_essence,,,1,2
mainspring_vault,3,5,rare_core,,,2,4
dunes_lower_bulb,1,85,hourglass_grit,,,2,5
dunes_lower_bulb,2,10,prismatic_essence,,,1,2
dunes_lower_bulb,3,5,rare_core,,,2,4
escapement_catwalk,1,55,spare_moment,,,2,5
escapement_catwalk,2,30,aeon_spring,,,2,4
escapement_catwalk,3,10,prismatic_essence,,,1,2
escapement_catwalk,4,5,rare_core,,,2,4
burning_gallery,1,85,corona_wire,,,2,5
burning_gallery,2,10,prismatic_essence,,,1,2
burning_gallery,3,5,rare_core,,,2,4
cells_of_the_umbra,1,85,umbral_jet,,,2,5
cells_of_the_umbra,2,10,prismatic_essence,,,1,2
cells_of_the_umbra,3,5,rare_core,,,2,4
weighing_floor,1,85,verdict_feather,,,2,5
weighing_floor,2,10,prismatic_essence,,,1,2
weighing_floor,3,5,rare_core,,,2,4
evidence_cellars,1,55,umbral_jet,,,2,5
evidence_cellars,2,30,verdict_feather,,,2,4
evidence_cellars,3,10,prismatic_essence,,,1,2
evidence_cellars,4,5,rare_core,,,2,4
white_drifts,1,85,seraph_ash,,,2,5
white_drifts,2,5,legendary_spark,,,1,1
white_drifts,3,10,prismatic_essence,,,2,4
kindled_meadows,1,85,living_flame,,,2,5
kindled_meadows,2,5,legendary_spark,,,1,1
kindled_meadows,3,10,prismatic_essence,,,2,4
roof_of_blue,1,85,apex_sapphire,,,2,5
roof_of_blue,2,5,legendary_spark,,,1,1
roof_of_blue,3,10,prismatic_essence,,,2,4
rapture_falls,1,55,living_flame,,,2,5
rapture_falls,2,30,apex_sapphire,,,2,4
rapture_falls,3,5,legendary_spark,,,1,1
rapture_falls,4,10,prismatic_essence,,,2,4
hatchery_floor,1,85,world_eggshell,,,2,5
hatchery_floor,2,5,legendary_spark,,,1,1
hatchery_floor,3,10,prismatic_essence,,,2,4
swaddling_clouds,1,85,nebula_down,,,2,5
swaddling_clouds,2,5,legendary_spark,,,1,1
swaddling_clouds,3,10,prismatic_essence,,,2,4
unfilled_seas,1,85,ocean_seed,,,2,5
unfilled_seas,2,5,legendary_spark,,,1,1
unfilled_seas,3,10,prismatic_essence,,,2,4
nest_of_the_firstborn,1,55,world_eggshell,,,2,5
nest_of_the_firstborn,2,30,ocean_seed,,,2,4
nest_of_the_firstborn,3,5,legendary_spark,,,1,1
nest_of_the_firstborn,4,10,prismatic_essence,,,2,4
brink_of_speech,1,85,held_breath,,,2,5
brink_of_speech,2,5,legendary_spark,,,1,1
brink_of_speech,3,10,prismatic_essence,,,2,4
shore_without_a_sea,1,85,blank_obsidian,,,2,5
shore_without_a_sea,2,5,legendary_spark,,,1,1
shore_without_a_sea,3,10,prismatic_essence,,,2,4
dark_chandlery,1,85,unlit_wick,,,2,5
dark_chandlery,2,5,legendary_spark,,,1,1
dark_chandlery,3,10,prismatic_essence,,,2,4
where_echoes_end,1,55,held_breath,,,2,5
where_echoes_end,2,30,blank_obsidian,,,2,4
where_echoes_end,3,5,legendary_spark,,,1,1
where_echoes_end,4,10,prismatic_essence,,,2,4
antechamber_patience,1,85,dais_adamant,,,2,5
antechamber_patience,2,5,legendary_spark,,,1,1
antechamber_patience,3,10,prismatic_essence,,,2,4
radiant_baldachin,1,85,crownlight,,,2,5
radiant_baldachin,2,5,legendary_spark,,,1,1
radiant_baldachin,3,10,prismatic_essence,,,2,4
behind_the_throne,1,85,tear_of_the_goddess,,,2,5
behind_the_throne,2,5,legendary_spark,,,1,1
behind_the_throne,3,10,prismatic_essence,,,2,4
footstool,1,55,dais_adamant,,,2,5
footstool,2,30,tear_of_the_goddess,,,2,4
footstool,3,5,legendary_spark,,,1,1
footstool,4,10,prismatic_essence,,,2,4
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'loot_tables', game_rules_data.read_sheet('loot_tables', convert_to($sheet$key,name,rolls
common_monster,Common Monster,1
elite_monster,Elite Monster,2
treasure_chest,Treasure Chest,1
fallow_acre,Fallow Acre,3
wallow_copse,Wallow Copse,4
eavesdrop_hollow,Eavesdrop Hollow,3
cocoon_glade,Cocoon Glade,4
steeple_shallows,Steeple Shallows,3
jewellers_row,Jewellers' Row,4
spite_lode,The Spite Lode,3
emberlit_gallery,Emberlit Gallery,4
thunderfold,Thunderfold,3
moulting_ledges,Moulting Ledges,4
molten_treasury,The Molten Treasury,3
scratching_tower,Scratching Tower,4
undertakers_yard,Undertaker's Yard,3
unblessed_corner,The Unblessed Corner,4
sucking_cuttings,The Sucking Cuttings,3
howling_tor,Howling Tor,4
dispensary,The Dispensary,3
anatomy_theatre,Anatomy Theatre,4
maskmakers_canal,Maskmakers' Canal,3
shuttered_opera,The Shuttered Opera,4
gallery_of_grins,Gallery of Grins,3
dripping_crypt,The Dripping Crypt,4
family_cellars,The Family Cellars,3
belfry_of_wings,Belfry of Wings,4
morning_beds,Morning Beds,3
ringing_arbor,The Ringing Arbor,3
lily_cisterns,Lily Cisterns,3
heavens_potting_shed,Heaven's Potting Shed,4
blister_landing,Blister Landing,3
leaving_place,The Leaving Place,3
candle_niches,Candle Niches,3
beneath_the_risers,Beneath the Risers,4
sailmakers_loft,Sailmakers' Loft,3
dead_letter_shoals,Dead Letter Shoals,3
mooring_clouds,The Mooring Clouds,3
bargainers_wharf,Bargainers' Wharf,4
blinding_nave,The Blinding Nave,3
incense_rafters,Incense Rafters,3
cabinet_of_saints,Cabinet of Saints,3
goldbeaters_cloister,Goldbeaters' Cloister,4
waning_room,The Waning Room,3
capstan_deck,Capstan Deck,3
bay_of_lost_sleep,Bay of Lost Sleep,3
earthshine_flats,Earthshine Flats,4
antiphon_cliffs,Antiphon Cliffs,3
strung_chasm,The Strung Chasm,3
piping_marsh,Piping Marsh,3
cave_of_the_long_rest,Cave of the Long Rest,4
gallery_of_ascendants,Gallery of Ascendants,3
nights_wardrobe,Night's Wardrobe,3
orrery_ballroom,The Orrery Ballroom,3
meridian_corridor,Meridian Corridor,4
rubbing_stone,The Rubbing Stone,3
farriers_drift,Farrier's Drift,3
shimmering_range,Shimmering Range,3
aphelion_waterhole,Aphelion Waterhole,4
inkwells,The Inkwells,3
bindery_of_kin,Bindery of Kin,3
stacks_of_otherwise,Stacks of Otherwise,3
wastebasket,The Wastebasket,4
rolling_mill,The Rolling Mill,3
lightning_racks,Lightning Racks,3
ashpit_of_prototypes,Ashpit of Prototypes,3
anvils_horn,The Anvil's Horn,4
parley_tent,The Parley Tent,3
featherfall_ridge,Featherfall Ridge,3
stacked_arms,The Stacked Arms,3
surgeons_meadow,Surgeons' Meadow,4
attic_of_attributes,Attic of Attributes,3
long_refectory,The Long Refectory,3
sundown_veranda,Sundown Veranda,3
garden_small_altars,Garden of Small Altars,4
between_tick_and_tock,Between Tick and Tock,3
mainspring_vault,The Mainspring Vault,3
dunes_lower_bulb,Dunes of the Lower Bulb,3
escapement_catwalk,Escapement Catwalk,4
burning_gallery,The Burning Gallery,3
cells_of_the_umbra,Cells of the Umbra,3
weighing_floor,The Weighing Floor,3
evidence_cellars,Evidence Cellars,4
white_drifts,The White Drifts,3
kindled_meadows,Kindled Meadows,3
roof_of_blue,The Roof of Blue,3
rapture_falls,Rapture Falls,4
hatchery_floor,The Hatchery Floor,3
swaddling_clouds,Swaddling Clouds,3
unfilled_seas,The Unfilled Seas,3
nest_of_the_firstborn,Nest of the Firstborn,4
brink_of_speech,The Brink of Speech,3
shore_without_a_sea,Shore Without a Sea,3
dark_chandlery,The Dark Chandlery,3
where_echoes_end,Where Echoes End,4
antechamber_patience,Antechamber of Patience,3
radiant_baldachin,The Radiant Baldachin,3
behind_the_throne,Behind the Throne,3
footstool,The Footstool,4
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'modes', game_rules_data.read_sheet('modes', convert_to($sheet$key,position,name,unlocked_by,gold_income,boss_hp,rewards,quest_failure_first,quest_failure_last,purchase_costs,reset_thresholds,colours
base,1,Base Mode,,1,1,1,0.1,0.4,1,1,"teal, purple"
vampire,2,Vampire Mode,base,0.3,2,1,0.2,0.6,1,3,"crimson, black"
goddess,3,Goddess Mode,vampire,0.1,5,0.6,0.3,0.7,1.5,10,"gold, white, soft blue"
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'power_weights', game_rules_data.read_sheet('power_weights', convert_to($sheet$stat,weight
damage,2
armor,1
evasion,1
critical_chance,4
critical_damage,1
attack_speed,3
armor_penetration,2
block_chance,3
magic_resistance,1
strength,2
dexterity,2
constitution,1
intelligence,2
wisdom,1
charisma,1
max_health,1
max_mana,1
health_regeneration,2
movement_speed,2
cooldown_reduction,3
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'properties', game_rules_data.read_sheet('properties', convert_to($sheet$key,name,category,weight
damage,Damage,offence,100
critical_chance,Critical Chance,offence,50
critical_damage,Critical Damage,offence,50
attack_speed,Attack Speed,offence,40
armor_penetration,Armor Penetration,offence,30
armor,Armor,defence,100
evasion,Evasion,defence,80
block_chance,Block Chance,defence,40
magic_resistance,Magic Resistance,defence,60
strength,Strength,attributes,60
dexterity,Dexterity,attributes,60
constitution,Constitution,attributes,60
intelligence,Intelligence,attributes,60
wisdom,Wisdom,attributes,60
charisma,Charisma,attributes,60
max_health,Maximum Health,resources,90
max_mana,Maximum Mana,resources,70
health_regeneration,Health Regeneration,resources,40
movement_speed,Movement Speed,utility,25
cooldown_reduction,Cooldown Reduction,utility,15
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'property_ranges', game_rules_data.read_sheet('property_ranges', convert_to($sheet$property,rarity,min_value,max_value
damage,uncommon,2,5
damage,rare,4,10
damage,very_rare,6,15
damage,legendary,10,25
critical_chance,uncommon,1,2
critical_chance,rare,2,4
critical_chance,very_rare,3,6
critical_chance,legendary,5,10
critical_damage,uncommon,4,8
critical_damage,rare,8,16
critical_damage,very_rare,12,24
critical_damage,legendary,20,40
attack_speed,uncommon,1,3
attack_speed,rare,2,6
attack_speed,very_rare,3,9
attack_speed,legendary,5,15
armor_penetration,uncommon,2,4
armor_penetration,rare,4,8
armor_penetration,very_rare,6,12
armor_penetration,legendary,10,20
armor,uncommon,3,7
armor,rare,6,14
armor,very_rare,9,21
armor,legendary,15,35
evasion,uncommon,2,5
evasion,rare,4,10
evasion,very_rare,6,15
evasion,legendary,10,25
block_chance,uncommon,1,2
block_chance,rare,2,4
block_chance,very_rare,3,6
block_chance,legendary,5,10
magic_resistance,uncommon,2,5
magic_resistance,rare,4,10
magic_resistance,very_rare,6,15
magic_resistance,legendary,10,25
strength,uncommon,1,1
strength,rare,1,2
strength,very_rare,2,3
strength,legendary,3,5
dexterity,uncommon,1,1
dexterity,rare,1,2
dexterity,very_rare,2,3
dexterity,legendary,3,5
constitution,uncommon,1,1
constitution,rare,1,2
constitution,very_rare,2,3
constitution,legendary,3,5
intelligence,uncommon,1,1
intelligence,rare,1,2
intelligence,very_rare,2,3
intelligence,legendary,3,5
wisdom,uncommon,1,1
wisdom,rare,1,2
wisdom,very_rare,2,3
wisdom,legendary,3,5
charisma,uncommon,1,1
charisma,rare,1,2
charisma,very_rare,2,3
charisma,legendary,3,5
max_health,uncommon,10,25
max_health,rare,20,50
max_health,very_rare,30,75
max_health,legendary,50,125
max_mana,uncommon,8,20
max_mana,rare,16,40
max_mana,very_rare,24,60
max_mana,legendary,40,100
health_regeneration,uncommon,1,3
health_regeneration,rare,2,6
health_regeneration,very_rare,3,9
health_regeneration,legendary,5,15
movement_speed,uncommon,1,2
movement_speed,rare,2,4
movement_speed,very_rare,3,6
movement_speed,legendary,5,10
cooldown_reduction,uncommon,1,2
cooldown_reduction,rare,2,4
cooldown_reduction,very_rare,3,6
cooldown_reduction,legendary,5,10
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'quests', game_rules_data.read_sheet('quests', convert_to($sheet$key,mode,position,name,zone,seconds,power,reward,lore
rats_tithe_barn,base,1,Rats in the Tithe Barn,barleywick_vale,20,0,30 gold,"They take exactly a tenth, which the parson finds hard to condemn."
millers_goose,base,2,The Miller's Goose,barleywick_vale,30,75,32 gold,Bring her home unharmed; no such promise has been made about you.
beating_the_bounds,base,3,Beating the Bounds,barleywick_vale,30,160,34 gold,Walk the parish border and put back any stones that have wandered.
last_cart_to_market,base,4,The Last Cart to Market,barleywick_vale,45,270,60 gold,Get the cider past Maud's lookouts without a single bottle clinking.
path_gone_missing,base,5,A Path Gone Missing,murmurwood,30,380,200 gold,It was last seen heading north with a woodcutter still on it.
slander_among_elms,base,6,Slander Among the Elms,murmurwood,45,460,500 gold,Trace an ugly story about the birches back to the sapling that began it.
changelings_return,base,7,The Changeling's Return,murmurwood,45,700,1300 gold,Both mothers have grown fond of the wrong child and need a mediator.
axe_laid_down,base,8,An Axe Laid Down,murmurwood,60,850,3200 gold,"Carry the woodcutters' apology to the oldest grove, and do not paraphrase."
overdue_library,base,9,Overdue at the Library,sunken_ellowmere,60,1200,8000 gold,The book is a century late and the returns desk is six fathoms down.
lamps_causeway,base,10,Lamps for the Causeway,sunken_ellowmere,90,1500,21000 gold,Replace the marsh lights with ones that lead somewhere survivable.
sluice_keepers_key,base,11,The Sluice Keeper's Key,sunken_ellowmere,90,2200,55000 gold,"He would like to know, at last, whether he left the gate open."
council_under_water,base,12,Council Under Water,sunken_ellowmere,120,3400,150000 gold,Hold your breath long enough to second the motion to evacuate.
canarys_demands,base,13,The Canary's Demands,karrundeep,150,5000,400000 gold,She will go back down for better seed and a say in the route.
knocking_level_twelve,base,14,Knocking on Level Twelve,karrundeep,180,7000,1100000 gold,Someone is tapping for help from a gallery that was never dug.
brewers_right_of_way,base,15,Brewers' Right of Way,karrundeep,240,15000,2800000 gold,Clear the rails before the winter ale rolls through without brakes.
pillar_for_the_king,base,16,A Pillar for the King,karrundeep,300,24000,7500000 gold,Haul granite to the throne room so an old dwarf can lower his arm.
one_stray_squall,base,17,One Stray Squall,galecrags,360,34000,20000000 gold,A lamb-sized storm has got into the valley and is raining on a wedding.
rope_for_the_hermit,base,18,Rope for the Hermit,galecrags,480,44000,46000000 gold,After thirty years of contemplation he has realised he wants to come down.
fledglings_first_drop,base,19,The Fledgling's First Drop,galecrags,600,75000,110000000 gold,Somebody has to stand underneath and look encouraging.
wagers_shearing,base,20,Wagers at the Shearing,galecrags,720,110000,270000000 gold,Outlast a giant in the pens and the high pass is yours.
ashes_of_the_archive,base,21,Ashes of the Archive,cindered_crown,900,210000,650000000 gold,One unburnt page names the heir; the wind has had it for years.
baker_who_stayed,base,22,The Baker Who Stayed,cindered_crown,1200,320000,1300000000 gold,"Her ovens have never been cheaper to run, but she is out of flour."
single_cup,base,23,A Single Cup,cindered_crown,1500,700000,2800000000 gold,Lift it from the hoard and find out how lightly he sleeps.
relighting_beacons,base,24,Relighting the Beacons,cindered_crown,1800,1100000,6000000000 gold,"Tell the vale it is nearly over, using the only thing here in good supply."
invitation_in,vampire,1,An Invitation In,shutterby,30,0,30 gold,"You need only get one householder to say it, even sarcastically."
bell_on_plot_nine,vampire,2,The Bell on Plot Nine,shutterby,45,130,32 gold,It was fitted in case of premature burial and is keeping everyone awake.
home_soil,vampire,3,Home Soil,shutterby,45,180,34 gold,Your landlady has swept under the bed and thrown out your native land.
mislead_the_mob,vampire,4,Mislead the Mob,shutterby,60,290,140 gold,"Borrow a pitchfork, walk at the front, and bear left at the mill."
mail_from_the_wreck,vampire,5,Mail from the Wreck,wolfsmourn_moor,45,400,550 gold,"Deliver the letters, and do not mention where the postman's hand was."
tapping_farmhouse,vampire,6,Tapping at the Farmhouse,wolfsmourn_moor,60,460,1400 gold,She has been at that window twenty winters and only wants her shawl.
sheep_wolfs_clothing,vampire,7,Sheep in Wolf's Clothing,wolfsmourn_moor,90,750,3800 gold,"One of the flock was bitten, and the pack is frightened of it."
gibbets_tenant,vampire,8,The Gibbet's Tenant,wolfsmourn_moor,90,950,9000 gold,He asks to be turned toward the sunset side for a change.
discreet_withdrawal,vampire,9,A Discreet Withdrawal,saint_orsolyas_hospice,90,1200,15000 gold,"The cellar is arranged by donor, and the bishop is drinking beautifully."
wandering_hand,vampire,10,The Wandering Hand,saint_orsolyas_hospice,120,1600,44000 gold,It has left its jar again and is signing prescriptions.
second_opinion,vampire,11,A Second Opinion,saint_orsolyas_hospice,150,3000,130000 gold,The man in the mortuary would very much like one.
lightning_east_wing,vampire,12,Lightning for the East Wing,saint_orsolyas_hospice,180,4600,380000 gold,Carry the rod up the roof and ignore any cries of triumph.
gap_in_the_dance_card,vampire,13,A Gap in the Dance Card,carnavelle,240,7000,1100000 gold,"Partner the dowager for one waltz, and return any pieces that come off."
gondola_for_one,vampire,14,Gondola for One,carnavelle,240,9500,2600000 gold,Row a long box across town without joining in its conversation.
living_guest,vampire,15,The Living Guest,carnavelle,360,17000,6500000 gold,"Somebody in the ballroom has a pulse, and the hostess is mortified."
seconds_at_dusk,vampire,16,Seconds at Dusk,carnavelle,480,23000,16000000 gold,"Two immortals have duelled nightly since the insult, and need reminding what it was."
whose_femur,vampire,17,Whose Femur,ossuary_see,480,34000,40000000 gold,"Two saints claim the same leg, and both are hopping mad."
last_candle_left,vampire,18,Last Candle to the Left,ossuary_see,600,46000,95000000 gold,"Lead a lost tour party out, or at least most of it."
hunters_confession,vampire,19,The Hunter's Confession,ossuary_see,900,85000,230000000 gold,He wishes to be forgiven by somebody he missed.
skull_out_of_place,vampire,20,A Skull out of Place,ossuary_see,900,120000,550000000 gold,"It was a heretic's, and it is converting the whole wall."
dressing_for_dinner,vampire,21,Dressing for Dinner,castle_nevermorn,1500,200000,1300000000 gold,Find out whether your name is on the place card or the menu.
bricked_up_nursery,vampire,22,The Bricked-Up Nursery,castle_nevermorn,1800,440000,3000000000 gold,"Somebody still winds the music box, and the bricks are on the inside."
silenced_rooster,vampire,23,The Silenced Rooster,castle_nevermorn,1800,700000,7000000000 gold,"The last of his kind in the county is in the dungeon, clearing his throat."
eastern_curtains,vampire,24,The Eastern Curtains,castle_nevermorn,2700,1100000,17000000000 gold,"She keeps one sunrise behind them, the last she saw with her daughter."
deadheading_the_dawn,goddess,1,Deadheading the Dawn,celestial_gardens,20,0,50 gold,Snip off yesterday's sunrise so that tomorrow's has room to open.
swarm_in_the_sundial,goddess,2,A Swarm in the Sundial,celestial_gardens,20,65,55 gold,"The bees have moved in, and it has been sticky o'clock since Tuesday."
fruit_over_the_wall,goddess,3,Fruit Over the Wall,celestial_gardens,30,120,60 gold,A golden pear has dropped into the mortal world; fetch it before they start a war.
snails_pilgrimage,goddess,4,The Snail's Pilgrimage,celestial_gardens,30,140,65 gold,He has been crossing this lawn since creation and would appreciate an escort.
water_for_the_rainbow,goddess,5,Water for the Rainbow,celestial_gardens,45,200,90 gold,"It is wilting at the indigo end, where the can never reaches."
soup_for_the_climbers,goddess,6,Soup for the Climbers,pilgrim_stair,20,260,200 gold,Carry the pot up nine thousand steps and have it arrive hot.
missing_tread,goddess,7,The Missing Tread,pilgrim_stair,30,300,360 gold,"Somebody took a step too literally, and the gap is causing a queue."
against_the_crowd,goddess,8,Against the Crowd,pilgrim_stair,30,380,650 gold,An old man wants to go back down; he thinks he left the gate unlatched.
flame_in_cupped_hands,goddess,9,A Flame in Cupped Hands,pilgrim_stair,30,420,1100 gold,The candle was lit in a fishing village and has not gone out yet.
sandals,goddess,10,"Sandals, Unclaimed",pilgrim_stair,45,500,2200 gold,Find the owner of a very small pair left neatly at the edge.
rain,goddess,11,"Rain, and No Rain",orison_harbor,20,600,2400 gold,"Two neighbouring farms have sent opposite requests, both marked urgent."
whom_it_may_concern,goddess,12,To Whom It May Concern,orison_harbor,30,700,2800 gold,"An unbeliever has prayed, just the once, and no berth will take it."
piloting_a_whisper,goddess,13,Piloting a Whisper,orison_harbor,30,750,3600 gold,A child's bedtime prayer is adrift among the cathedral freighters.
contraband_curses,goddess,14,Contraband Curses,orison_harbor,30,900,4400 gold,They came in under a layer of hymns and have begun to tick.
lighthouse_wick,goddess,15,The Lighthouse Wick,orison_harbor,45,950,8500 gold,Trim it before the midnight rush of sailors and students.
return_cargo,goddess,16,Return Cargo,orison_harbor,45,1100,10000 gold,One small yes has sat on the quay for sixty years; deliver it in time.
widows_copper,goddess,17,The Widow's Copper,gilded_sanctum,30,1200,11000 gold,The most valuable thing in the treasury has rolled under something gold.
inventory_of_relics,goddess,18,An Inventory of Relics,gilded_sanctum,30,1300,12000 gold,"By the present count, the blessed martyr had nineteen ribs on one side."
airing_holy_holies,goddess,19,Airing the Holy of Holies,gilded_sanctum,30,1400,14000 gold,"Find a window that opens, and do not look at what the curtains do."
gilded_verger,goddess,20,The Gilded Verger,gilded_sanctum,45,1600,23000 gold,He stood still during redecoration and can be heard asking for help.
wood_beneath_the_gold,goddess,21,Wood Beneath the Gold,gilded_sanctum,60,1700,38000 gold,"Scrape down to the first altar, which was somebody's kitchen table."
slack_in_the_line,goddess,22,Slack in the Line,lunar_tidehouse,30,2200,40000 gold,An ocean has slipped its tether and is heading inland to see the sights.
polishing_the_full,goddess,23,Polishing the Full,lunar_tidehouse,30,2300,46000 gold,"It must be done by the fifteenth, and there are poets waiting."
wolves_petition,goddess,24,The Wolves' Petition,lunar_tidehouse,45,2600,60000 gold,They have been asking very loudly for years and deserve a reply.
sleepwalker_gantry,goddess,25,Sleepwalker on the Gantry,lunar_tidehouse,45,2800,75000 gold,Steer her back down the moonbeam without letting her wake.
reflections_arrears,goddess,26,Reflections in Arrears,lunar_tidehouse,60,3200,120000 gold,Collect the moon from every puddle that has kept it past morning.
breath_for_the_altos,goddess,27,A Breath for the Altos,canticle_gorge,30,3600,130000 gold,Hold their note for a moment; they have not inhaled in an age.
dropped_beat,goddess,28,The Dropped Beat,canticle_gorge,45,4000,160000 gold,"It fell in the river, and everything downstream is now dancing."
turning_great_page,goddess,29,Turning the Great Page,canticle_gorge,45,4400,210000 gold,It takes forty people and must be done without a rustle.
echo_before_the_voice,goddess,30,Echo Before the Voice,canticle_gorge,60,4800,320000 gold,Something is answering lines that the choir has not yet sung.
broken_treble,goddess,31,A Broken Treble,canticle_gorge,60,5500,420000 gold,"After six thousand years a cherub's voice has cracked, and he is hiding."
archers_lost_elbow,goddess,32,The Archer's Lost Elbow,astral_halls,45,6000,460000 gold,"One star has gone out, and he is now aiming at the Swan."
seating_the_zodiac,goddess,33,Seating the Zodiac,astral_halls,45,7000,550000 gold,"The Ram will not dine near the Scales, and the Fish need a tank."
horoscope_recalled,goddess,34,A Horoscope Recalled,astral_halls,45,7500,700000 gold,A twelfth of humanity has been promised the same tall stranger.
moths_firmament,goddess,35,Moths in the Firmament,astral_halls,60,8500,950000 gold,Darn the holes before astronomers start naming them.
seventh_sister,goddess,36,The Seventh Sister,astral_halls,60,9500,1200000 gold,"She slipped out to see a shepherd, and the others cannot cover much longer."
late_light,goddess,37,Late Light,astral_halls,90,11000,2200000 gold,"Tell a star, kindly, that it died some time ago."
breaking_falling_star,goddess,38,Breaking a Falling Star,comet_steppe,45,12000,2400000 gold,Stay in the saddle until it burns down to a trot.
due_in_seventy_years,goddess,39,Due in Seventy Years,comet_steppe,60,14000,2600000 gold,"An old astronomer staked her name on tonight, and the comet is dawdling."
foaling_in_the_dark,goddess,40,Foaling in the Dark,comet_steppe,60,16000,2900000 gold,"Bring blankets, tongs and something to shield your eyes."
turn_the_stampede,goddess,41,Turn the Stampede,comet_steppe,90,18000,5500000 gold,The August herd is heading for a small world with promising lizards.
wishes_in_the_coat,goddess,42,Wishes in the Coat,comet_steppe,90,21000,7000000 gold,They cling like burrs after every pass and have to be picked out by hand.
slip_of_the_quill,goddess,43,A Slip of the Quill,fate_scriptorium,60,23000,7500000 gold,A man destined for a great throne has been given a great throat.
pages_stuck_together,goddess,44,Two Pages Stuck Together,fate_scriptorium,60,27000,8000000 gold,A pair of strangers have been inexplicably married for thirty years.
bookworm_future,goddess,45,Bookworm in the Future,fate_scriptorium,90,30000,15000000 gold,Something has eaten most of next March.
overlooked_girl,goddess,46,The Overlooked Girl,fate_scriptorium,90,34000,19000000 gold,"Nobody wrote her a fate, and she is having a wonderful time."
do_not_read_your_own,goddess,47,Do Not Read Your Own,fate_scriptorium,120,40000,32000000 gold,"Shelve one volume; it is warm, and it falls open easily."
dent_in_the_sun,goddess,48,A Dent in the Sun,divine_forge,60,46000,34000000 gold,Knock it out from the inside before anybody notices the spot.
bolts_storm_season,goddess,49,Bolts for the Storm Season,divine_forge,90,55000,40000000 gold,"The order is for six gross, and no two may strike alike."
fire,goddess,50,"Fire, Returned",divine_forge,90,60000,50000000 gold,"A mortal borrowed some once, and his descendants would like to settle up."
horizon_hoop,goddess,51,The Horizon Hoop,divine_forge,120,70000,85000000 gold,It has sprung at the western rivet and the evening is leaking out.
tongs_first_tongs,goddess,52,Tongs for the First Tongs,divine_forge,120,80000,110000000 gold,"Solve the old riddle of how they were made, because they have broken."
spears_in_midair,goddess,53,Spears in Midair,armistice_fields,60,90000,120000000 gold,Take them down gently before time remembers where they were going.
letters_across_line,goddess,54,Letters Across the Line,armistice_fields,90,100000,130000000 gold,Two brothers have stood ten paces apart for an aeon with nothing to write on.
what_it_was_about,goddess,55,What It Was About,armistice_fields,90,110000,150000000 gold,"Find one veteran, from either army, who can recall."
last_prisoner,goddess,56,The Last Prisoner,armistice_fields,120,120000,250000000 gold,"His guard has become his only friend, and neither wants the exchange."
sowing_the_trenches,goddess,57,Sowing the Trenches,armistice_fields,120,130000,300000000 gold,"White poppies take well in cloud, if someone lifts the unexploded wrath."
ink_on_the_treaty,goddess,58,Ink on the Treaty,armistice_fields,150,150000,480000000 gold,"It lacks one signature, and the pen is lying in no angel's land."
visiting_hours,goddess,59,Visiting Hours,vesper_almshouse,90,170000,550000000 gold,Sit with a war god and hear about the chariots again.
one_last_believer,goddess,60,One Last Believer,vesper_almshouse,120,200000,600000000 gold,A goatherd still touches a certain stone for luck; bring back the news.
tricksters_teeth,goddess,61,The Trickster's Teeth,vesper_almshouse,120,240000,750000000 gold,He has hidden them in someone else's myth and forgotten the punchline.
after_lights_out,goddess,62,Thunder After Lights-Out,vesper_almshouse,150,270000,1200000000 gold,Three retired sky fathers are disputing a game of dominoes.
very_small_sacrifice,goddess,63,A Very Small Sacrifice,vesper_almshouse,180,340000,1900000000 gold,"Half a biscuit would do, so long as you meant it."
yesterdays_delivery,goddess,64,Yesterday's Delivery,hourworks,120,380000,2000000000 gold,"It is needed urgently, and if you hurry you will already have made it."
dragging_afternoon,goddess,65,The Dragging Afternoon,hourworks,120,460000,2100000000 gold,A schoolroom has been stuck at ten past three for a generation.
oil_for_the_seasons,goddess,66,Oil for the Seasons,hourworks,150,550000,3200000000 gold,Autumn is squeaking and keeps slipping back into August.
five_more_minutes,goddess,67,Five More Minutes,hourworks,180,650000,5000000000 gold,Smuggle them to a bedside where they are badly wanted.
yourself_leaving,goddess,68,Meeting Yourself Leaving,hourworks,240,750000,8500000000 gold,You look dreadful and refuse to say what happened.
summons_for_the_wind,goddess,69,Summons for the Wind,court_of_the_eclipse,120,850000,9000000000 gold,It witnessed everything and has no fixed address.
thumb_on_the_scales,goddess,70,A Thumb on the Scales,court_of_the_eclipse,150,950000,9500000000 gold,Somebody has been tipping them toward mercy; decide how hard to look.
shadows_testimony,goddess,71,The Shadow's Testimony,court_of_the_eclipse,180,1100000,12000000000 gold,It followed the accused all his life and would like to be heard separately.
appeal_of_the_flood,goddess,72,Appeal of the Flood,court_of_the_eclipse,180,1200000,15000000000 gold,The drowned have new evidence that it was an overreaction.
counsel_for_a_mayfly,goddess,73,Counsel for a Mayfly,court_of_the_eclipse,240,1400000,24000000000 gold,"Her whole life is under review, and it should be over by lunch."
before_crops_fail,goddess,74,Adjourn Before the Crops Fail,court_of_the_eclipse,300,1700000,36000000000 gold,Closing arguments have kept the world dark for three weeks.
highest_moth,goddess,75,The Highest Moth,empyrean_reaches,150,1900000,38000000000 gold,It has finally reached the light and needs help thinking what to do next.
shade_for_a_saint,goddess,76,Shade for a Saint,empyrean_reaches,180,2300000,40000000000 gold,She is much too polite to mention that paradise is rather bright.
surveying_the_top,goddess,77,Surveying the Top,empyrean_reaches,240,2700000,60000000000 gold,"Plant a flag where up runs out, and note what is there instead."
coal_for_the_prophet,goddess,78,A Coal for the Prophet,empyrean_reaches,300,3000000,95000000000 gold,"He has a stammer, a deadline and a nation waiting."
walk_through,goddess,79,"Walk Through, Truthfully",empyrean_reaches,300,3800000,120000000000 gold,"The wall of fire asks a single question, and it is never the one you rehearsed."
rocking_the_axis,goddess,80,Rocking the Axis,cradle_of_worlds,180,4400000,130000000000 gold,"Tilt it just enough for seasons, then tiptoe away."
name_little_one,goddess,81,A Name for the Little One,cradle_of_worlds,240,5500000,160000000000 gold,"Left to themselves, the inhabitants always call it Dirt."
runt_of_the_system,goddess,82,The Runt of the System,cradle_of_worlds,300,6500000,250000000000 gold,"Too small to count as a planet, say the others; go and sit with it."
choosing_constants,goddess,83,Choosing the Constants,cradle_of_worlds,360,7500000,380000000000 gold,"Everything will fall at this speed forever, so do not guess."
first_orbit,goddess,84,First Orbit,cradle_of_worlds,360,9000000,500000000000 gold,"Run alongside holding on, and do not say when you have let go."
dropped_pin,goddess,85,The Dropped Pin,great_hush,240,11000000,550000000000 gold,"Catch it before it lands, or the noise will start another universe."
mapping_the_absence,goddess,86,Mapping the Absence,great_hush,300,13000000,650000000000 gold,"Return with a blank sheet, accurate in every particular."
second_word,goddess,87,The Second Word,great_hush,360,15000000,1000000000000 gold,"It was ready to be spoken, but the first went over so well."
mystic_overdue,goddess,88,A Mystic Overdue,great_hush,360,17000000,1300000000000 gold,He emptied his mind so successfully that a search party is required.
keeping_company,goddess,89,Keeping Company,great_hush,480,20000000,2000000000000 gold,Sit beside the dark for a while without trying to improve it.
head_of_the_queue,goddess,90,The Head of the Queue,eternal_throne,300,23000000,2100000000000 gold,The first petitioner ever has forgotten what he came about.
dusting_the_canopy,goddess,91,Dusting the Canopy,eternal_throne,300,25000000,2300000000000 gold,"Those are galaxies, so use the soft brush."
note_under_cushion,goddess,92,A Note Under the Cushion,eternal_throne,360,29000000,3200000000000 gold,It is in her handwriting and begins with your name.
lamps_in_the_window,goddess,93,Lamps in the Window,eternal_throne,480,32000000,4800000000000 gold,"The household has lit one for her every night, and the oil is nearly gone."
every_sparrow,goddess,94,Every Sparrow,eternal_throne,480,36000000,6000000000000 gold,"Take over the counting for one afternoon, and understand why she left."
last_seven_steps,goddess,95,The Last Seven Steps,eternal_throne,600,42000000,7000000000000 gold,No guard bars the way now; there is only whether you should.
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'rarities', game_rules_data.read_sheet('rarities', convert_to($sheet$key,position,name,bonus_properties,reforge_cost,value_multiplier
common,1,Common,0,,1
uncommon,2,Uncommon,1,,2
rare,3,Rare,2,1000 gold + 3 rare_core,4
very_rare,4,Very Rare,3,5000 gold + 5 rare_core + 2 prismatic_essence,8
legendary,5,Legendary,4,20000 gold + 3 prismatic_essence + 1 legendary_spark,16
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'rarity_points', game_rules_data.read_sheet('rarity_points', convert_to($sheet$rarity,base
0,0
1,1
2,2
3,3
4,4
5,5
6,7
7,10
8,15
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'recipes', game_rules_data.read_sheet('recipes', convert_to($sheet$key,mode,position,name,cost,resource,item_template,quantity,lore
stitching_the_boar,base,1,Stitching the Boar,90 gold + 6 bristle_hide + 3 hedge_iron,,boarskin_jerkin,1,"Punch the holes with a nail, and keep the bristles on the outside."
smithy_sweepings,base,2,Smithy Sweepings,100 gold + 4 hedge_iron + 2 bristle_hide,uncommon_shard,,10,Quench scrap in wet leather and pick out whatever glitters.
weaving_in_silence,base,3,Weaving in Silence,3000 gold + 6 moth_silk + 3 whisper_bark,,hushed_mantle,1,Thread the loom at dusk and speak to nobody until the hem is done.
recasting_the_chime,base,4,Recasting the Chime,120000 gold + 8 bell_bronze + 4 eel_pearl,,divers_bell_helm,1,"Melt the clapper first, or it will complain throughout."
pearl_in_the_crucible,base,5,Pearl in the Crucible,500 gold + 5 eel_pearl + 3 bell_bronze + 2 hedge_iron,rare_core,,4,Wrap it in bronze and heat until the lake has boiled out.
tempering_a_grievance,base,6,Tempering a Grievance,4000000 gold + 8 grudge_ore + 4 lantern_garnet + 3 bell_bronze,,last_word,1,"Fold the ore once for every insult, and let it cool for a generation."
cobbling_the_wind,base,7,Cobbling the Wind,250000000 gold + 10 griffin_quill + 5 storm_fleece + 3 bristle_hide,,updraught_boots,1,Nail the soles to the bench before you sew the feathers in.
carding_the_lightning,base,8,Carding the Lightning,2500 gold + 6 storm_fleece + 4 moth_silk,prismatic_essence,,2,Comb the wool through silk until its colours come apart.
shingling_the_wyrm,base,9,Shingling the Wyrm,4500000000 gold + 10 wyrm_scale + 5 hoard_slag + 3 grudge_ore,,cinderscale_hauberk,1,Lap the scales like roof tiles and rivet them with dead kings' money.
stealing_the_ember,base,10,Stealing the Ember,10000 gold + 8 wyrm_scale + 4 hoard_slag,legendary_spark,,1,Strike scale on slag and catch the one spark that looks back.
mending_winding_sheet,vampire,1,Mending the Winding Sheet,150 gold + 6 coffin_nail + 3 grave_moss,,secondhand_shroud,1,Pin the tears with nails and let the moss grow over the joins.
rust_and_remembrance,vampire,2,Rust and Remembrance,100 gold + 4 coffin_nail + 2 grave_moss,uncommon_shard,,10,Bury a fistful of iron in damp green and dig it up at the new moon.
clogs_quagmire,vampire,3,Clogs for the Quagmire,60000 gold + 6 bog_oak + 3 wolfsbane_root,,mirewalker_boots,1,"Carve the soles from drowned wood, which knows the way back up."
grinding_bedside_manner,vampire,4,Grinding a Bedside Manner,250000 gold + 8 leech_glass + 4 silver_suture,,kindly_lancet,1,"Chip the glass to an edge and wrap the grip in wire, with a glove on."
heart_in_a_jar,vampire,5,A Heart in a Jar,500 gold + 5 leech_glass + 3 silver_suture + 2 wolfsbane_root,rare_core,,4,"Stitch it loosely, feed it bitters, and wait for it to harden."
cameo_in_black,vampire,6,A Cameo in Black,90000000 gold + 8 masque_porcelain + 4 mourning_lace,,dowagers_choker,1,"Paint the profile from life, or the nearest thing available."
shattering_the_smile,vampire,7,Shattering the Smile,2500 gold + 6 masque_porcelain + 4 mourning_lace,prismatic_essence,,2,Grind a mask through lace and every feeling it hid comes out coloured.
raising_the_ribs,vampire,8,Raising the Ribs,500000000 gold + 10 chapel_bone + 5 corpse_tallow + 3 silver_suture,,ribvault_corslet,1,Wire them in pointed arches and grease the joints against rattling.
quenching_family,vampire,9,Quenching in the Family,9000000000 gold + 10 elder_vintage + 5 clotted_night + 3 coffin_nail,,heartsblood_rapier,1,Draw the blade from old nails and cool it in your betters.
forbidden_sunrise,vampire,10,The Forbidden Sunrise,10000 gold + 8 elder_vintage + 4 clotted_night,legendary_spark,,1,"Pour the oldest blood on the deepest dark, and it remembers morning."
plaiting_a_halo,goddess,1,Plaiting a Halo,75 gold + 6 halo_vine + 3 firstdew,,wicker_halo,1,Soak the vine overnight and weave until you cannot find the end.
sun_dried_dew,goddess,2,Sun-Dried Dew,100 gold + 4 firstdew + 2 daybreak_pollen,uncommon_shard,,10,Dust each drop with pollen and leave it on a wall to harden.
soling_for_the_ascent,goddess,3,Soling for the Ascent,750 gold + 6 kneeworn_marble + 3 votive_wax,,ninth_mile_sandals,1,Shave the marble thin as leather and seal the stitches with wax.
cracking_a_burden,goddess,4,Cracking a Burden,100 gold + 4 shed_burden + 2 votive_wax,uncommon_shard,,10,Warm it gently; there is usually something bright at the bottom.
cutting_cloud_bias,goddess,5,Cutting Cloud on the Bias,12000 gold + 6 cirrus_canvas + 3 anchor_silver,,pilots_cloudcape,1,Weight the hem with silver or you will never get it off the ceiling.
brining_the_silver,goddess,6,Brining the Silver,100 gold + 4 amen_salt + 2 anchor_silver,uncommon_shard,,10,Leave it in the salt until it flakes like good pastry.
gilding_the_mitre,goddess,7,Gilding the Mitre,120000 gold + 6 temple_leaf + 3 censer_amber,,mitre_of_high_noon,1,Lay the leaf on with warm amber and try not to breathe until evensong.
sealing_a_relic,goddess,8,Sealing a Relic,500 gold + 5 reliquary_glass + 3 censer_amber,rare_core,,4,Almost anything turns holy if it is shut in tightly enough.
hafting_the_crescent,goddess,9,Hafting the Crescent,500000 gold + 6 crescent_paring + 3 tide_rope,,third_night_sickle,1,"Bind the grip at low tide, when the rope is at its longest."
rolling_a_small_moon,goddess,10,Rolling a Small Moon,500 gold + 5 sleepers_nacre + 3 crescent_paring,rare_core,,4,Coat a paring in nacre until the tea in your cup leans toward it.
stringing_the_torc,goddess,11,Stringing the Torc,2000000 gold + 6 petrified_echo + 3 harp_sinew,,cantors_torc,1,Thread the echoes in order or it will sing backward at funerals.
voicing_the_fork,goddess,12,Voicing the Fork,4500000 gold + 6 organ_reed + 3 anchor_silver + 2 petrified_echo,,tuning_glaive,1,File each tine against a reed until the dogs come running.
pinning_up_the_night,goddess,13,Pinning Up the Night,7500000 gold + 8 midnight_velvet + 4 star_tack,,mantle_of_fixed_stars,1,Tack the velvet from memory; any mistakes become mythology.
winding_a_planet,goddess,14,Winding a Planet,500 gold + 5 orrery_brass + 3 star_tack,rare_core,,4,Set a tack at the centre and let the brass find its own way round.
shoeing_the_rider,goddess,15,Shoeing the Rider,25000000 gold + 8 meteor_shoe + 4 manefrost,,outriders_spurs,1,"Use the comet's own castoffs, and quench them in what it shook from its neck."
braiding_the_lights,goddess,16,Braiding the Lights,40000000 gold + 8 aurora_grass + 4 manefrost + 3 tide_rope,,aurora_lariat,1,"Three strands of green to one of violet, and wear mittens."
binding_yourself_in,goddess,17,Binding Yourself In,120000000 gold + 8 unwritten_vellum + 4 lifeline_thread,,palimpsest_robe,1,"Sew the pages loosely, leaving room for later developments."
illuminating_capital,goddess,18,Illuminating a Capital,2500 gold + 6 foregone_ink + 4 temple_leaf + 2 unwritten_vellum,prismatic_essence,,2,Grind the ink until it admits to every colour it might have been.
drawing_out_daylight,goddess,19,Drawing Out Daylight,300000000 gold + 8 sun_billet + 4 thunderbolt_blank,,daystar_sledge,1,"Upset the billet, fit a thunderbolt for a handle, and warn the neighbours."
smoking_the_visor,goddess,20,Smoking the Visor,750000000 gold + 8 genesis_clinker + 4 reliquary_glass,,slagglass_visor,1,Melt clinker into holy glass until you can no longer see the furnace.
hemming_the_flag,goddess,21,Hemming the Flag,1000000000 gold + 8 truce_linen + 4 fallen_pinion,,envoys_white_cloak,1,Use feathers from both armies and do not keep count.
unsharpening,goddess,22,Unsharpening,1800000000 gold + 8 ploughshare_steel + 4 truce_linen,,aegis_second_thoughts,1,Hammer the edge flat until the steel is only good for sheltering under.
casting_twilight,goddess,23,Casting On at Twilight,4000000000 gold + 8 dusk_wool + 4 forgotten_name,,gloaming_cardigan,1,Work a name into every row so that somebody is wearing it.
steeping_old_glory,goddess,24,Steeping the Old Glory,2500 gold + 6 stale_ambrosia + 4 firstdew + 2 forgotten_name,prismatic_essence,,2,Soak the crust in fresh dew and watch the colours of a festival rise.
regulating_the_stride,goddess,25,Regulating the Stride,12000000000 gold + 10 aeon_spring + 5 spare_moment,,punctual_greaves,1,Fit a spring to each heel and a moment to spare in each toe.
boiling_down_a_year,goddess,26,Boiling Down a Year,2500 gold + 6 hourglass_grit + 4 spare_moment,prismatic_essence,,2,Simmer the days until only the bright ones are left.
setting_the_black_sun,goddess,27,Setting the Black Sun,50000000000 gold + 10 corona_wire + 5 umbral_jet,,annular_band,1,Close the wire round the jet before the birds start singing again.
lining_the_blindfold,goddess,28,Lining the Blindfold,75000000000 gold + 10 verdict_feather + 5 midnight_velvet + 3 umbral_jet,,blindfold_bench,1,"Quilt it with feathers, since it must never press on either side."
fledging_with_fire,goddess,29,Fledging with Fire,180000000000 gold + 10 living_flame + 5 seraph_ash + 3 fallen_pinion,,wings_of_candor,1,Coax a flame onto each old feather and dust with ash to stop it fidgeting.
splitting_the_blue,goddess,30,Splitting the Blue,2500 gold + 6 apex_sapphire + 4 living_flame,prismatic_essence,,2,Show the sapphire to the fire and it gives up all the other colours.
stringing_an_ocean,goddess,31,Stringing an Ocean,900000000000 gold + 10 ocean_seed + 5 world_eggshell,,pendant_unborn_seas,1,"Cap the seed with shell, and never wear it in the bath."
hatching_a_sun,goddess,32,Hatching a Sun,10000 gold + 8 nebula_down + 4 living_flame + 3 world_eggshell,legendary_spark,,1,Wrap a flame in down and sit on it for as long as it takes.
tailoring_the_silence,goddess,33,Tailoring the Silence,2500000000000 gold + 10 held_breath + 5 blank_obsidian,,shroud_of_before,1,Cut round the breath with black glass and leave out the seams.
let_there_be,goddess,34,Let There Be,10000 gold + 8 unlit_wick + 4 held_breath,legendary_spark,,1,"Hold the wick steady, release the breath, and mean it."
crowning_the_air,goddess,35,Crowning the Air,7500000000000 gold + 10 crownlight + 5 tear_of_the_goddess + 3 dais_adamant,,diadem_of_the_vacancy,1,"Build the band around the light, and set the tear where only the wearer feels it."
striking_the_dais,goddess,36,Striking the Dais,10000 gold + 8 dais_adamant + 4 crownlight,legendary_spark,,1,"Even the immovable gives off one spark, if asked with enough feeling."
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'reset_parts', game_rules_data.read_sheet('reset_parts', convert_to($sheet$part,cleared_by
adventurers,prestige
zones,prestige
upgrades,prestige
prestige_upgrades,transcendence
transcendence_upgrades,apotheosis
items,apotheosis
experience,apotheosis
stats,apotheosis
achievements,never
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'resets', game_rules_data.read_sheet('resets', convert_to($sheet$reset,threshold,currency,reward,root
prestige,1000000,renown,10,2
transcendence,1000000000,aether,10,2
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'resources', game_rules_data.read_sheet('resources', convert_to($sheet$key,name,mode,cleared_by,lore
gold,Gold,,prestige,
uncommon_shard,Uncommon Shard,,apotheosis,
rare_core,Rare Core,,apotheosis,
prismatic_essence,Prismatic Essence,,apotheosis,
legendary_spark,Legendary Spark,,apotheosis,
renown,Renown,,transcendence,
aether,Aether,,apotheosis,
hedge_iron,Hedge Iron,base,apotheosis,"Ploughs turn it up each spring, left over from a war nobody here attended."
bristle_hide,Bristle Hide,base,apotheosis,Tanners charge double for it and still ruin their best knives.
whisper_bark,Whisper Bark,base,apotheosis,Hold a strip to your ear for last autumn's scandals.
moth_silk,Moth Silk,base,apotheosis,"Spun by moonlight, it frays if anyone nearby raises their voice."
bell_bronze,Bell Bronze,base,apotheosis,"Green with lake water, it hums on the hour."
eel_pearl,Eel Pearl,base,apotheosis,"Eels grow them around swallowed wedding rings, and resent giving them up."
grudge_ore,Grudge Ore,base,apotheosis,It remembers each blow of the pick and returns them when forged.
lantern_garnet,Lantern Garnet,base,apotheosis,"Miners raise them from chips, feeding them candle ends."
storm_fleece,Storm Fleece,base,apotheosis,"Warm, grey, and liable to kill anyone who strokes it the wrong way."
griffin_quill,Griffin Quill,base,apotheosis,"Dropped from a cliff, it takes the opportunity to climb."
hoard_slag,Hoard Slag,base,apotheosis,"The coins of nine dynasties, melted into one disappointed face."
wyrm_scale,Wyrm Scale,base,apotheosis,Shed a hundred years ago and still too hot for a pocket.
coffin_nail,Coffin Nail,vampire,apotheosis,"Bent, in most cases, from the inside."
grave_moss,Grave Moss,vampire,apotheosis,"It fills in the names first, out of discretion."
bog_oak,Bog Oak,vampire,apotheosis,"Black as a hearse, from trees that drowned standing up."
wolfsbane_root,Wolfsbane Root,vampire,apotheosis,"Shepherds wear it in their hats, apart from one who says it itches."
leech_glass,Leech Glass,vampire,apotheosis,Blown into jars that empty a little whenever you look away.
silver_suture,Silver Suture,vampire,apotheosis,"It holds the patient together and, more importantly, down."
masque_porcelain,Masque Porcelain,vampire,apotheosis,"Smooth on the outside, and on the inside faintly damp."
mourning_lace,Mourning Lace,vampire,apotheosis,"Each pattern records a husband, and some run to yards."
chapel_bone,Chapel Bone,vampire,apotheosis,"Numbered for the architect, though it still answers to Gregor."
corpse_tallow,Corpse Tallow,vampire,apotheosis,It burns with a steady flame and an air of reproach.
elder_vintage,Elder Vintage,vampire,apotheosis,"Laid down from a royal line that was, in consequence, discontinued."
clotted_night,Clotted Night,vampire,apotheosis,It gathers in the corners of rooms where morning never sweeps.
daybreak_pollen,Daybreak Pollen,goddess,apotheosis,One sneeze of it wakes every rooster for a hundred miles.
halo_vine,Halo Vine,goddess,apotheosis,"Left without a trellis, it curls around the nearest good intention."
firstdew,Firstdew,goddess,apotheosis,The drop that formed before there was a leaf to hold it.
kneeworn_marble,Kneeworn Marble,goddess,apotheosis,Polished by the faithful into something softer than it has any right to be.
shed_burden,Shed Burden,goddess,apotheosis,"Grey, heavy, and far smaller than its owner always said."
votive_wax,Votive Wax,goddess,apotheosis,Each drip holds the last few words of a wish.
cirrus_canvas,Cirrus Canvas,goddess,apotheosis,Sailcloth so fine that it fills on a sigh.
amen_salt,Amen Salt,goddess,apotheosis,It crusts on the hulls of prayers that came a long way through tears.
anchor_silver,Anchor Silver,goddess,apotheosis,Mined from the linings of the very worst clouds.
temple_leaf,Temple Leaf,goddess,apotheosis,Gold beaten so thin that a hymn can be read through it.
censer_amber,Censer Amber,goddess,apotheosis,"Old incense, hardened around the occasional devout fly."
reliquary_glass,Reliquary Glass,goddess,apotheosis,It makes any knucklebone behind it look important.
crescent_paring,Crescent Paring,goddess,apotheosis,Trimmed off nightly during the wane and swept into buckets.
tide_rope,Tide Rope,goddess,apotheosis,"Wet at one end always, and pulling gently twice a day."
sleepers_nacre,Sleeper's Nacre,goddess,apotheosis,It forms in layers around a dream that someone could not finish.
petrified_echo,Petrified Echo,goddess,apotheosis,Split a nodule and out comes half an alleluia.
harp_sinew,Harp Sinew,goddess,apotheosis,"Nobody asks what creature it came from, only whether it had perfect pitch."
organ_reed,Organ Reed,goddess,apotheosis,"It grows along the river in ranks, shortest to tallest."
star_tack,Star Tack,goddess,apotheosis,The small bright nail that keeps a legend fixed to the sky.
midnight_velvet,Midnight Velvet,goddess,apotheosis,"Cut from between the stars, where it will not be missed."
orrery_brass,Orrery Brass,goddess,apotheosis,Even the filings arrange themselves in orbits.
manefrost,Manefrost,goddess,apotheosis,"Combed from a comet's tail, it streams away from any lamp."
meteor_shoe,Meteor Shoe,goddess,apotheosis,"Thrown at full gallop, and wished upon by an entire province."
aurora_grass,Aurora Grass,goddess,apotheosis,It ripples green and violet with no wind to account for it.
foregone_ink,Foregone Ink,goddess,apotheosis,It dries a moment before the pen arrives.
lifeline_thread,Lifeline Thread,goddess,apotheosis,"Sold in one length only, which nobody is allowed to see."
unwritten_vellum,Unwritten Vellum,goddess,apotheosis,Pages left over from people who changed their minds.
sun_billet,Sun Billet,goddess,apotheosis,"A bar of raw daylight, to be handled with somebody else's tongs."
thunderbolt_blank,Thunderbolt Blank,goddess,apotheosis,Not yet bent into the zigzag the customers expect.
genesis_clinker,Genesis Clinker,goddess,apotheosis,"Raked from the first fire, with bits of rejected animals in it."
truce_linen,Truce Linen,goddess,apotheosis,"Torn from a general's own shirt, and still the whitest thing in the sky."
fallen_pinion,Fallen Pinion,goddess,apotheosis,There is no telling now which side it flew for.
ploughshare_steel,Ploughshare Steel,goddess,apotheosis,"Beaten out of swords, it still flinches at a trumpet."
forgotten_name,Forgotten Name,goddess,apotheosis,"Once shouted by nations, now found down the side of an armchair."
stale_ambrosia,Stale Ambrosia,goddess,apotheosis,"Immortal food never spoils, but it does become very hard."
dusk_wool,Dusk Wool,goddess,apotheosis,"The residents knit it from the last of the light, to keep their hands busy."
spare_moment,Spare Moment,goddess,apotheosis,"Everyone means to find one, and here they are under the machinery."
aeon_spring,Aeon Spring,goddess,apotheosis,"Wound once at the beginning, with a little left in it."
hourglass_grit,Hourglass Grit,goddess,apotheosis,"Each grain is somebody's Wednesday, gone before they noticed it."
corona_wire,Corona Wire,goddess,apotheosis,Drawn from the bright rim in the few minutes it can be reached.
umbral_jet,Umbral Jet,goddess,apotheosis,Shadow pressed so hard by the truth that it takes a polish.
verdict_feather,Verdict Feather,goddess,apotheosis,"Light as any other, until there is a heart in the opposite pan."
seraph_ash,Seraph Ash,goddess,apotheosis,"What remains of an angel's doubts, about a thimbleful each."
living_flame,Living Flame,goddess,apotheosis,It needs no fuel but does like to be talked to.
apex_sapphire,Apex Sapphire,goddess,apotheosis,"The blue of the sky comes from here, heavily diluted."
world_eggshell,World Eggshell,goddess,apotheosis,"The inside is printed with coastlines, in reverse."
nebula_down,Nebula Down,goddess,apotheosis,"Pink, enormous, and it gets on everything."
ocean_seed,Ocean Seed,goddess,apotheosis,Keep it dry; the last person who did not is now a seabed.
held_breath,Held Breath,goddess,apotheosis,"Drawn just before creation, by someone about to speak."
blank_obsidian,Blank Obsidian,goddess,apotheosis,It reflects the room as it would be without you.
unlit_wick,Unlit Wick,goddess,apotheosis,Light was going to be tried on this first.
dais_adamant,Dais Adamant,goddess,apotheosis,"The one fixed thing, from which all distances are measured."
crownlight,Crownlight,goddess,apotheosis,"It hangs at head height above the seat, keeping the shape."
tear_of_the_goddess,Tear of the Goddess,goddess,apotheosis,"She left a single one on the armrest, and scholars dispute which kind."
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'settings', game_rules_data.read_sheet('settings', convert_to($sheet$currency,first_mode,default_ladder,enhancement_bonus,dignity_stat,undo_seconds,max_group_size,xp_group_bonus,job_xp_group_bonus,rarity_points_multiplier,rarity_points_level_step,specialist_points_after_level,specialist_points_per_level,income_cap_seconds,daily_challenges
gold,base,standard,0.05,dignity,5,3,0.15,0.25,2,5,20,3,28800,3
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'shop_offers', game_rules_data.read_sheet('shop_offers', convert_to($sheet$key,position,resource,item_template,price,sell_price,zone
uncommon_shard,1,uncommon_shard,,100,50,
rare_core,2,rare_core,,1000,400,
prismatic_essence,3,prismatic_essence,,8000,3000,
legendary_spark,4,legendary_spark,,40000,15000,
iron_longsword,5,,iron_longsword,400,,
oak_buckler,6,,oak_buckler,250,,
leather_cap,7,,leather_cap,120,,
warden_plate,8,,warden_plate,4000,,
reeves_billhook,9,,reeves_billhook,150,,barleywick_vale
kettle_helm,10,,kettle_helm,1000,,barleywick_vale
tattlewood_shield,11,,tattlewood_shield,35000,,murmurwood
ring_drowned_bride,12,,ring_drowned_bride,1800000,,sunken_ellowmere
pit_prop_gauntlets,13,,pit_prop_gauntlets,30000000,,karrundeep
lamplighters_girdle,14,,lamplighters_girdle,120000000,,karrundeep
shepherds_thundercoat,15,,shepherds_thundercoat,3000000000,,galecrags
heirs_locket,16,,heirs_locket,15000000000,,cindered_crown
kingdoms_remainder,17,,kingdoms_remainder,30000000000,,cindered_crown
gravediggers_spade,18,,gravediggers_spade,150,,shutterby
pallbearers_gloves,19,,pallbearers_gloves,2500,,shutterby
coachmans_greatcoat,20,,coachmans_greatcoat,15000,,wolfsmourn_moor
beaked_mask,21,,beaked_mask,1800000,,saint_orsolyas_hospice
tourniquet_belt,22,,tourniquet_belt,6000000,,saint_orsolyas_hospice
fan_of_regrets,23,,fan_of_regrets,30000000,,carnavelle
knuckle_signet,24,,knuckle_signet,6000000000,,ossuary_see
cape_of_the_last_dusk,25,,cape_of_the_last_dusk,35000000000,,castle_nevermorn
ysoldes_widow_crown,26,,ysoldes_widow_crown,75000000000,,castle_nevermorn
orchard_crook,27,,orchard_crook,150,,celestial_gardens
dewfall_gloves,28,,dewfall_gloves,450,,celestial_gardens
almoners_cord,29,,almoners_cord,4000,,pilgrim_stair
stairstone_buckler,30,,stairstone_buckler,12000,,pilgrim_stair
gaff_of_small_mercies,31,,gaff_of_small_mercies,60000,,orison_harbor
quaymasters_signet,32,,quaymasters_signet,120000,,orison_harbor
sacristans_cuirass,33,,sacristans_cuirass,400000,,gilded_sanctum
vacant_reliquary,34,,vacant_reliquary,700000,,gilded_sanctum
tidehaulers_sash,35,,tidehaulers_sash,1500000,,lunar_tidehouse
nacre_nightguard,36,,nacre_nightguard,2500000,,lunar_tidehouse
harpers_mitts,37,,harpers_mitts,6000000,,canticle_gorge
armillary_ring,38,,armillary_ring,20000000,,astral_halls
zenith_circlet,39,,zenith_circlet,30000000,,astral_halls
hailstone_targe,40,,hailstone_targe,120000000,,comet_steppe
editors_penknife,41,,editors_penknife,180000000,,fate_scriptorium
knot_of_reminding,42,,knot_of_reminding,400000000,,fate_scriptorium
demiurges_gauntlets,43,,demiurges_gauntlets,900000000,,divine_forge
demobbed_sabatons,44,,demobbed_sabatons,5000000000,,armistice_fields
locket_lost_litanies,45,,locket_lost_litanies,12000000000,,vesper_almshouse
sky_fathers_cane,46,,sky_fathers_cane,18000000000,,vesper_almshouse
girdle_long_summers,47,,girdle_long_summers,40000000000,,hourworks
minute_hand,48,,minute_hand,60000000000,,hourworks
empty_pan,49,,empty_pan,200000000000,,court_of_the_eclipse
skyheart_breastplate,50,,skyheart_breastplate,500000000000,,empyrean_reaches
tongue_of_the_seraph,51,,tongue_of_the_seraph,800000000000,,empyrean_reaches
midwifes_handwraps,52,,midwifes_handwraps,1200000000000,,cradle_of_worlds
crust_and_mantle,53,,crust_and_mantle,3000000000000,,cradle_of_worlds
soundless_tread,54,,soundless_tread,9000000000000,,great_hush
sceptre_of_ever_after,55,,sceptre_of_ever_after,18000000000000,,eternal_throne
her_own_plain_ring,56,,her_own_plain_ring,25000000000000,,eternal_throne
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'signature_effects', game_rules_data.read_sheet('signature_effects', convert_to($sheet$key,name,description,power
bulwark,Bulwark,The first blow taken in a fight deals half its damage.,40
kindling,Kindling,Critical hits set the target alight.,80
vanishing,Vanishing,A dodge hides the wearer for a moment.,80
second_dawn,Second Dawn,Once a day the wearer survives a killing blow.,150
slack_water,Slack Water,"Blows slow as they near the wearer, as though swung beneath a lake.",35
repayment,Repayment,Every hit taken is remembered and added to the next one dealt.,200
tailwind,Tailwind,A mountain gust follows the wearer and leans behind each charge.,250
banked_coals,Banked Coals,"The longer a fight lasts, the hotter the wearer's strikes burn.",1000
red_thirst,Red Thirst,Each wound dealt returns a mouthful of strength to the wielder.,70
rigor,Rigor,"Struck flesh stiffens like a corpse's, and the next blow glances off.",30
mesmer,Mesmer,Foes who meet the wearer's gaze forget what the weapon was for.,120
mistform,Mistform,The wearer comes apart into cold fog just as the blade arrives.,200
sanctuary,Sanctuary,"The ground underfoot counts as holy, and enemies hesitate to strike across it.",25
waxing,Waxing,"Each strike is a sliver fuller than the last, until the moon is round.",40
lullaby,Lullaby,A low humming makes nearby foes heavy-lidded and late to parry.,25
refrain,Refrain,A blow that lands well comes round again at the end of the verse.,25
true_north,True North,"No darkness, trick or glamour can turn the wearer's aim aside.",40
long_return,Long Return,Missed attacks swing out into the dark and come back blazing.,50
erratum,Erratum,One wound in each battle is declared a misprint and withdrawn.,150
white_heat,White Heat,Armor softens at the wearer's touch like iron ready for the hammer.,200
ceasefire,Ceasefire,"When the wearer stumbles, every weapon on the field lowers for a breath.",180
old_faith,Old Faith,"A forgotten god, glad to be asked, puts a shoulder behind the blow.",400
stolen_hour,Stolen Hour,The wearer acts in a pocket of time that the enemy never receives.,300
fair_measure,Fair Measure,Whoever harms the wearer is made heavier by exactly that much.,400
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'slots', game_rules_data.read_sheet('slots', convert_to($sheet$key,position,name,accepts
main_hand,1,Main Hand,main_hand
off_hand,2,Off Hand,off_hand
head,3,Head,head
chest,4,Chest,chest
hands,5,Hands,hands
feet,6,Feet,feet
cloak,7,Cloak,cloak
ring_1,8,First Ring,ring
ring_2,9,Second Ring,ring
amulet,10,Amulet,amulet
belt,11,Belt,belt
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'specialist_bands', game_rules_data.read_sheet('specialist_bands', convert_to($sheet$stat,up_to_points,points_per_level
attack,10,1
attack,28,2
attack,88,3
attack,168,4
attack,268,5
attack,334,6
attack,383,7
attack,391,8
attack,400,9
attack,410,10
defence,10,1
defence,48,2
defence,81,3
defence,161,4
defence,236,5
defence,290,6
defence,360,7
defence,400,8
defence,410,10
element,20,1
element,40,2
element,70,3
element,110,4
element,210,5
element,270,6
element,410,7
hp_mp,10,1
hp_mp,50,2
hp_mp,110,3
hp_mp,150,4
hp_mp,200,5
hp_mp,260,6
hp_mp,330,7
hp_mp,410,8
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'specialist_upgrades', game_rules_data.read_sheet('specialist_upgrades', convert_to($sheet$upgrade,bonus
0,0
1,5
2,10
3,15
4,20
5,28
6,36
7,46
8,56
9,68
10,80
11,95
12,110
13,128
14,148
15,173
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'stats', game_rules_data.read_sheet('stats', convert_to($sheet$key,position,name,min_value,max_value,start_value
strength,1,Strength,1,20,10
dexterity,2,Dexterity,1,20,10
constitution,3,Constitution,1,20,10
intelligence,4,Intelligence,1,20,10
wisdom,5,Wisdom,1,20,10
charisma,6,Charisma,1,20,10
dignity,7,Dignity,-1000,200,0
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'upgrades', game_rules_data.read_sheet('upgrades', convert_to($sheet$key,mode,position,name,kind,zone,cost,income_multiplier,power_multiplier,lore
tavern_noticeboard,base,1,Tavern Noticeboard,upgrade,barleywick_vale,60 gold,1.3,1,Work comes faster now that it is nailed up beside the beer.
hayloft_drills,base,2,Hayloft Drills,upgrade,barleywick_vale,350 gold,1,1.2,Recruits learn to fall on something soft before learning not to fall.
reliable_mule,base,3,A Reliable Mule,upgrade,barleywick_vale,1800 gold,1.3,1,"She carries home the loot you used to leave, at a pace she chooses."
foraging_rights,base,4,Foraging Rights,upgrade,murmurwood,7000 gold,1.4,1,"The forest has agreed to overlook mushrooms, within reason."
windfall_longbows,base,5,Windfall Longbows,upgrade,murmurwood,25000 gold,1,1.25,"Cut only from fallen limbs, so the trees bear the archers no grudge."
informants_canopy,base,6,Informants in the Canopy,upgrade,murmurwood,80000 gold,1.3,1,Squirrels know where everything is buried and accept payment in hazelnuts.
salvage_barges,base,7,Salvage Barges,upgrade,sunken_ellowmere,300000 gold,1.25,1,"Flat of bottom and broad of conscience, they come home riding low."
eel_wrestling_lessons,base,8,Eel-Wrestling Lessons,upgrade,sunken_ellowmere,1200000 gold,1,1.25,"Graduates can keep hold of anything, including a grievance."
wreck_auctions,base,9,Wreck Auctions,upgrade,sunken_ellowmere,4000000 gold,1.4,1,Bidders pay extra if the furniture is still dripping.
minecart_post,base,10,Minecart Post,upgrade,karrundeep,15000000 gold,1.3,1,Wages arrive in minutes and only occasionally through the wall.
runes_on_the_edge,base,11,Runes on the Edge,upgrade,karrundeep,60000000 gold,1,1.25,"The inscription is very rude, and armour parts to avoid it."
honest_dwarven_scales,base,12,Honest Dwarven Scales,upgrade,karrundeep,200000000 gold,1.25,1,It turns out every merchant since Barleywick has been robbing you.
griffin_couriers,base,13,Griffin Couriers,upgrade,galecrags,700000000 gold,1.3,1,Invoices delivered by talon are seldom paid late.
sparring_with_giants,base,14,Sparring with Giants,upgrade,galecrags,2000000000 gold,1,1.3,"After this, everything else seems to be hitting you politely."
rain_by_the_bale,base,15,Rain by the Bale,upgrade,galecrags,7000000000 gold,1.3,1,Lowland farmers will pay handsomely for a shower they can store.
reopening_the_mint,base,16,Reopening the Mint,upgrade,cindered_crown,15000000000 gold,1.3,1,"The furnace, for once, costs nothing to light."
dragonslayers_notes,base,17,Dragonslayers' Notes,upgrade,cindered_crown,30000000000 gold,1,1.2,"Every volume ends abruptly, but together they rule out a great deal."
royal_salvage_charter,base,18,Royal Salvage Charter,upgrade,cindered_crown,50000000000 gold,1.5,1,"Signed by the nearest surviving official, a deputy keeper of swans."
name_in_the_taverns,base,19,A Name in the Taverns,prestige_upgrade,,5 renown,1.35,1,"Strangers buy your drinks and tell you your own story, improved."
old_scars,base,20,Old Scars,prestige_upgrade,,8 renown,1,1.25,They ache just before someone tries the same trick again.
buried_strongbox,base,21,The Buried Strongbox,prestige_upgrade,,15 renown,1.35,1,"Third oak from the mill, exactly where you left it last time."
veterans_reunion,base,22,Veterans' Reunion,prestige_upgrade,,25 renown,1,1.4,They came for the dinner and stayed for the campaign.
well_thumbed_map,base,23,Well-Thumbed Map,prestige_upgrade,,45 renown,1.2,1.2,"The shortcuts are marked in ink, the mistakes in something browner."
guild_seal,base,24,Guild Seal,prestige_upgrade,,80 renown,1.35,1,A blob of purple wax doubles what the same work is worth.
heirloom_whetstone,base,25,Heirloom Whetstone,prestige_upgrade,,150 renown,1,1.25,Worn to a crescent by all the people you have been.
friends_at_court,base,26,Friends at Court,prestige_upgrade,,250 renown,1.35,1,The treasurer owes you his life and prefers to repay it in contracts.
mended_banner,base,27,The Mended Banner,prestige_upgrade,,450 renown,1,1.4,"More patch than flag now, and armies step aside for it."
statue_in_the_square,base,28,Statue in the Square,prestige_upgrade,,750 renown,1.35,1.3,"The nose is wrong, but recruits queue around the plinth."
memory_of_other_roads,base,29,Memory of Other Roads,transcendence_upgrade,,6 aether,1.5,1,You know what is in the chest before the carpenter has built it.
unforgetting_arm,base,30,The Unforgetting Arm,transcendence_upgrade,,12 aether,1,1.4,It parries attacks you last saw several lifetimes ago.
ley_line_freehold,base,31,Ley Line Freehold,transcendence_upgrade,,25 aether,1.5,1,Every spell cast in the kingdom pays a little ground rent.
seat_among_legends,base,32,Seat Among the Legends,transcendence_upgrade,,50 aether,1.4,1.4,The old heroes shuffle along the bench and pass you the bread.
dragons_pulse,base,33,Dragon's Pulse,transcendence_upgrade,,100 aether,1,1.5,"Your heart beats once an hour, and windows rattle when it does."
tellers_pen,base,34,The Teller's Pen,transcendence_upgrade,,200 aether,1.5,1.5,You reach out of the tale and correct a few things.
pennies_from_eyelids,vampire,1,Pennies from Eyelids,upgrade,shutterby,80 gold,1.3,1,The ferryman has gone over to accounts and will not miss them.
filed_fangs,vampire,2,Filed Fangs,upgrade,shutterby,600 gold,1,1.2,The barber asked no questions and now wears a scarf.
night_watch_wages,vampire,3,Night Watch Wages,upgrade,shutterby,4500 gold,1.3,1,The village pays you to keep an eye out for yourself.
stand_and_deliver,vampire,4,Stand and Deliver,upgrade,wolfsmourn_moor,20000 gold,1.4,1,Travellers are so relieved you only want money that they tip.
running_with_the_pack,vampire,5,Running with the Pack,upgrade,wolfsmourn_moor,75000 gold,1,1.25,You learn to go for the hamstring and to roll in things.
only_inn_for_miles,vampire,6,The Only Inn for Miles,upgrade,wolfsmourn_moor,250000 gold,1.3,1,"The rooms are dear, and hardly anybody stays to dispute the bill."
patent_tonic,vampire,7,Patent Tonic,upgrade,saint_orsolyas_hospice,900000 gold,1.25,1,"It cures pallor, in the sense that the proprietor looks much better."
elective_grafts,vampire,8,Elective Grafts,upgrade,saint_orsolyas_hospice,3000000 gold,1,1.25,The new arm belonged to a fencing master and has opinions.
private_wards,vampire,9,Private Wards,upgrade,saint_orsolyas_hospice,12000000 gold,1.4,1,The rich will pay anything to be bled by someone with a title.
box_at_the_ballet,vampire,10,A Box at the Ballet,upgrade,carnavelle,35000000 gold,1.3,1,More fortunes change hands behind that curtain than at the bank.
killing_waltz,vampire,11,The Killing Waltz,upgrade,carnavelle,120000000 gold,1,1.25,"It is all in the turn, on the count of three."
marrying_well,vampire,12,"Marrying Well, Often",upgrade,carnavelle,400000000 gold,1.25,1,You look so becoming in black that it seems a waste not to.
rent_by_the_niche,vampire,13,Rent by the Niche,upgrade,ossuary_see,1500000000 gold,1.3,1,Eternal rest is now available on a renewable lease.
spare_parts,vampire,14,Spare Parts,upgrade,ossuary_see,4500000000 gold,1,1.3,"Your fallen are back in the line by morning, often taller."
indulgences,vampire,15,"Indulgences, Backdated",upgrade,ossuary_see,15000000000 gold,1.3,1,The customers have seen what is coming and do not quibble.
ancient_rents,vampire,16,Ancient Rents,upgrade,castle_nevermorn,30000000000 gold,1.3,1,The tenants' ancestors signed in something that does not fade.
sip_from_the_source,vampire,17,A Sip from the Source,upgrade,castle_nevermorn,60000000000 gold,1,1.2,"One drop of hers, and you can hear the mice thinking."
centuries_of_interest,vampire,18,Centuries of Interest,upgrade,castle_nevermorn,120000000000 gold,1.5,1,"The bank keeps asking, delicately, after the health of the original depositor."
better_coffin,vampire,19,A Better Coffin,prestige_upgrade,,5 renown,1,1.3,"With proper lumbar support, you rise ready for anything."
your_own_sole_heir,vampire,20,Your Own Sole Heir,prestige_upgrade,,8 renown,1.3,1,The solicitor remarks each time on the family resemblance.
scar_over_the_heart,vampire,21,Scar over the Heart,prestige_upgrade,,15 renown,1,1.3,"They missed by an inch, and you have since moved it."
loyal_retainers,vampire,22,Loyal Retainers,prestige_upgrade,,25 renown,1.25,1.25,Five generations have dusted your lid and never once peeked.
grave_goods,vampire,23,Grave Goods,prestige_upgrade,,45 renown,1.35,1,"It turns out you can take it with you, and bring it back."
acquired_taste_garlic,vampire,24,Acquired Taste for Garlic,prestige_upgrade,,80 renown,1,1.3,"A clove a decade, for the look on their faces."
becomes_antique,vampire,25,Everything Becomes Antique,prestige_upgrade,,150 renown,1.3,1,Just keep the furniture and wait for the neighbours to die.
bats_in_reserve,vampire,26,Bats in Reserve,prestige_upgrade,,250 renown,1,1.3,You keep a few hundred of yourself in the attic for emergencies.
penny_dreadful_rights,vampire,27,The Penny Dreadful Rights,prestige_upgrade,,450 renown,1.45,1,They have made you taller and pay by the shudder.
old_and_dreadful_name,vampire,28,An Old and Dreadful Name,prestige_upgrade,,750 renown,1.35,1.3,"Horses rear when it is spoken, and creditors apologise."
shadow_off_the_leash,vampire,29,Shadow Off the Leash,transcendence_upgrade,,6 aether,1.5,1,It goes out by itself and comes home with wallets.
blood_remembers,vampire,30,Blood Remembers,transcendence_upgrade,,12 aether,1,1.4,Every swordsman you ever dined on is available for consultation.
mortgage_on_the_moon,vampire,31,Mortgage on the Moon,transcendence_upgrade,,25 aether,1.5,1,All business done by its light now owes you a percentage.
nothing_left_to_stake,vampire,32,Nothing Left to Stake,transcendence_upgrade,,50 aether,1,1.65,You gave your heart away long ago and have forgotten to whom.
longest_winter,vampire,33,The Longest Winter,transcendence_upgrade,,100 aether,1.3,1.3,Dusk now follows dawn so closely that they share a coat.
face_in_the_mirror,vampire,34,Face in the Mirror,transcendence_upgrade,,200 aether,1.5,1.5,"After all these ages it comes back, and it has brought advice."
wayside_honey_stall,goddess,1,Wayside Honey Stall,upgrade,celestial_gardens,40 gold,1.15,1,The honesty box does remarkably well in this neighbourhood.
thorn_practice,goddess,2,Thorn Practice,upgrade,celestial_gardens,180 gold,1,1.1,The roses are patient teachers and mark every mistake.
grafted_sunbeams,goddess,3,Grafted Sunbeams,upgrade,celestial_gardens,800 gold,1.15,1,"Spliced onto apple stock, they crop twice a day."
landing_teahouses,goddess,4,Landing Teahouses,upgrade,pilgrim_stair,2500 gold,1.2,1,Nobody haggles after the four hundredth flight.
climbers_calves,goddess,5,Climber's Calves,upgrade,pilgrim_stair,7500 gold,1,1.15,Your followers can now kick a door into the next parish.
left_luggage_office,goddess,6,Left-Luggage Office,upgrade,pilgrim_stair,20000 gold,1.15,1,"The deposit is modest, and not one customer has ever come back."
berthing_fees,goddess,7,Berthing Fees,upgrade,orison_harbor,40000 gold,1.1,1,Long-winded prayers are now charged by the foot.
stevedore_angels,goddess,8,Stevedore Angels,upgrade,orison_harbor,70000 gold,1,1.15,They have been lifting spirits all day and can certainly lift you.
legible_addresses,goddess,9,Legible Addresses,upgrade,orison_harbor,120000 gold,1.2,1,Far less devotion now goes astray to a volcano of the same name.
trade_wind_treaty,goddess,10,Trade Wind Treaty,upgrade,orison_harbor,250000 gold,1.15,1,The four winds agree to blow toward your warehouse in rotation.
deeper_offering_plate,goddess,11,A Deeper Offering Plate,upgrade,gilded_sanctum,400000 gold,1.15,1,Small coins now make an embarrassing echo.
weighted_censers,goddess,12,Weighted Censers,upgrade,gilded_sanctum,700000 gold,1,1.1,The procession clears its own route these days.
sweeping_gold_dust,goddess,13,Sweeping the Gold Dust,upgrade,gilded_sanctum,1200000 gold,1.15,1,What comes off the doormat would ransom a duke.
moonlight_by_the_yard,goddess,14,Moonlight by the Yard,upgrade,lunar_tidehouse,1800000 gold,1.2,1,"Lovers and smugglers both buy it, though in different shades."
turns_at_the_capstan,goddess,15,Turns at the Capstan,upgrade,lunar_tidehouse,2500000 gold,1,1.15,"Having dragged an ocean up a beach, one fears few shoving matches."
flotsam_privilege,goddess,16,Flotsam Privilege,upgrade,lunar_tidehouse,4000000 gold,1.15,1,"Anything the tide brings in was, strictly speaking, your delivery."
hymnal_royalties,goddess,17,Hymnal Royalties,upgrade,canticle_gorge,6000000 gold,1.1,1,A penny a hallelujah adds up over eternity.
marching_counterpoint,goddess,18,Marching Counterpoint,upgrade,canticle_gorge,10000000 gold,1,1.15,"The left flank enters four bars after the right, to devastating effect."
seats_on_the_rim,goddess,19,Seats on the Rim,upgrade,canticle_gorge,15000000 gold,1.2,1,"The concert never ends, so tickets are sold by the decade."
naming_rights,goddess,20,Naming Rights,upgrade,astral_halls,25000000 gold,1.15,1,There are a great many faint stars and a great many rich uncles.
favourable_alignment,goddess,21,Favourable Alignment,upgrade,astral_halls,35000000 gold,1,1.15,The planets have been spoken to about the date of your next battle.
navigators_subscription,goddess,22,Navigators' Subscription,upgrade,astral_halls,50000000 gold,1.1,1,Ships that fall behind on payments get an overcast.
portents_to_order,goddess,23,Portents to Order,upgrade,comet_steppe,80000000 gold,1.15,1,"Emperors pay well for a comet, and better for it to visit a rival."
starback_cavalry,goddess,24,Starback Cavalry,upgrade,comet_steppe,120000000 gold,1,1.2,The charge takes decades to line up and an instant to conclude.
fresh_ice_deliveries,goddess,25,Fresh Ice Deliveries,upgrade,comet_steppe,180000000 gold,1.15,1,"Older than the sun, and delightful in a lemonade."
advance_copies,goddess,26,Advance Copies,upgrade,fate_scriptorium,300000000 gold,1.15,1,"Reading tomorrow's grain prices is not, technically, gambling."
word_in_the_margin,goddess,27,A Word in the Margin,upgrade,fate_scriptorium,450000000 gold,1,1.1,Beside each of your battles someone has pencilled 'somehow'.
inheritance_clauses,goddess,28,Inheritance Clauses,upgrade,fate_scriptorium,700000000 gold,1.15,1,A surprising number of destinies now mention you near the end.
factory_second_suns,goddess,29,Factory Second Suns,upgrade,divine_forge,900000000 gold,1.2,1,"Slightly red, slightly small, and perfectly good for a starter world."
tempered_souls,goddess,30,Tempered Souls,upgrade,divine_forge,1200000000 gold,1,1.15,"Heated in adversity, plunged in relief, and repeated until springy."
waste_heat_concession,goddess,31,Waste Heat Concession,upgrade,divine_forge,1800000000 gold,1.15,1,Several hells have found it cheaper than making their own.
makers_mark,goddess,32,The Maker's Mark,upgrade,divine_forge,2500000000 gold,1.1,1,"One tiny stamp on the underside, and collectors lose all reason."
aeons_of_back_pay,goddess,33,Aeons of Back Pay,upgrade,armistice_fields,3500000000 gold,1.15,1,The paymaster wept when you explained compound interest.
old_seraphs_drill,goddess,34,Old Seraphs' Drill,upgrade,armistice_fields,5000000000 gold,1,1.2,Six wings allow for some manoeuvres not found in the mortal manuals.
peace_dividend,goddess,35,Peace Dividend,upgrade,armistice_fields,8000000000 gold,1.15,1,"With nobody smiting anything, the roads are full of merchants."
remembered_will,goddess,36,Remembered in the Will,upgrade,vesper_almshouse,12000000000 gold,1.15,1,You have been left a sacred mountain and some spoons.
antique_smiting,goddess,37,Antique Smiting,upgrade,vesper_almshouse,20000000000 gold,1,1.1,Nobody has warded against this technique since the age of bronze.
revival_festivals,goddess,38,Revival Festivals,upgrade,vesper_almshouse,30000000000 gold,1.15,1,"The worshippers come for the costumes, but the takings are sincere."
overtime,goddess,39,Overtime,upgrade,hourworks,45000000000 gold,1.2,1,"A twenty-fifth hour has been installed, and you own it."
head_start,goddess,40,Head Start,upgrade,hourworks,70000000000 gold,1,1.15,Your army now sets out shortly before you decide to send it.
interest_in_advance,goddess,41,Interest in Advance,upgrade,hourworks,100000000000 gold,1.15,1,Deposit a coin last century and collect at the next window.
costs_awarded,goddess,42,Costs Awarded,upgrade,court_of_the_eclipse,150000000000 gold,1.1,1,"The losing side is entropy, which has very deep pockets."
binding_precedent,goddess,43,Binding Precedent,upgrade,court_of_the_eclipse,250000000000 gold,1,1.15,"Having won once, you are legally entitled to win again."
unclaimed_just_deserts,goddess,44,Unclaimed Just Deserts,upgrade,court_of_the_eclipse,350000000000 gold,1.2,1,Rewards the modest never collected revert to you after a millennium.
eternal_flame_leases,goddess,45,Eternal Flame Leases,upgrade,empyrean_reaches,600000000000 gold,1.15,1,Temples everywhere are delighted to stop buying oil.
trial_by_radiance,goddess,46,Trial by Radiance,upgrade,empyrean_reaches,900000000000 gold,1,1.15,Whatever is left of the recruits afterward is excellent.
assayers_paradise,goddess,47,Assayer's Paradise,upgrade,empyrean_reaches,1200000000000 gold,1.1,1,Carry lead up this high and it comes clean about having been gold.
coastlines_off_plan,goddess,48,Coastlines Off Plan,upgrade,cradle_of_worlds,1800000000000 gold,1.15,1,Buyers are assured that the lava is temporary.
carrying_the_baby,goddess,49,Carrying the Baby,upgrade,cradle_of_worlds,2500000000000 gold,1,1.2,It weighs as much as a planet and will not be put down.
christening_gifts,goddess,50,Christening Gifts,upgrade,cradle_of_worlds,3500000000000 gold,1.15,1,"Every power in heaven sends a silver moon, and you handle the post."
seams_laid_early,goddess,51,Seams Laid Early,upgrade,cradle_of_worlds,5000000000000 gold,1.15,1,"Stir the gold in while the rock is soft, and remember where."
golden_silence,goddess,52,Golden Silence,upgrade,great_hush,7000000000000 gold,1.1,1,The proverb turns out to be a mineral survey.
unannounced_blow,goddess,53,The Unannounced Blow,upgrade,great_hush,10000000000000 gold,1,1.15,Dispensing with the battle cry has improved results enormously.
something_nothing,goddess,54,Something from Nothing,upgrade,great_hush,18000000000000 gold,1.2,1,"The margins are unbeatable, and there is a precedent."
tithe_of_all_things,goddess,55,Tithe of All Things,upgrade,eternal_throne,25000000000000 gold,1.15,1,"A tenth of everything, including, awkwardly, the tithe."
royal_we,goddess,56,The Royal We,upgrade,eternal_throne,30000000000000 gold,1,1.15,"When you say it now, there really are that many of you."
your_face_on_the_sun,goddess,57,Your Face on the Sun,upgrade,eternal_throne,35000000000000 gold,1.2,1,The oldest coin in circulation has been restruck.
candle_left_burning,goddess,58,A Candle Left Burning,prestige_upgrade,,3 renown,1.2,1,"Someone kept it in the window, sure that you would be round again."
calloused_knees,goddess,59,Calloused Knees,prestige_upgrade,,4 renown,1,1.1,You get up from everything a little faster than before.
roadside_shrine,goddess,60,Roadside Shrine,prestige_upgrade,,5 renown,1.2,1,"It is only a niche and a jam jar, but the jar keeps filling."
remembered_psalm,goddess,61,Remembered Psalm,prestige_upgrade,,7 renown,1,1.2,The words went with the last life; the tune came through intact.
perennial_blessing,goddess,62,Perennial Blessing,prestige_upgrade,,9 renown,1.1,1.1,"Cut back to the ground each time, it returns bushier."
your_own_feast_day,goddess,63,Your Own Feast Day,prestige_upgrade,,12 renown,1.2,1,"There is a special bun, and you get a share of every one sold."
martyrs_composure,goddess,64,Martyr's Composure,prestige_upgrade,,15 renown,1,1.1,It is hard to threaten someone who has the last time in stained glass.
bottomless_cruse,goddess,65,Bottomless Cruse,prestige_upgrade,,20 renown,1.2,1,The oil should have run out several incarnations ago.
wingbuds,goddess,66,Wingbuds,prestige_upgrade,,30 renown,1,1.2,"An itch between the shoulders, and ditches no longer worry you."
known_at_the_gate,goddess,67,Known at the Gate,prestige_upgrade,,40 renown,1.1,1.1,The porter waves you through without looking up from his list.
manna_contract,goddess,68,Manna Contract,prestige_upgrade,,50 renown,1.2,1,Breakfast falls on schedule and the surplus goes to market.
consecrated_bruises,goddess,69,Consecrated Bruises,prestige_upgrade,,70 renown,1,1.1,Each old injury has been blessed and now repels its cause.
pilgrim_badges,goddess,70,Pilgrim Badges,prestige_upgrade,,90 renown,1.2,1,Little tin likenesses of you jingle on hats across three continents.
borrowed_thunder,goddess,71,Borrowed Thunder,prestige_upgrade,,120 renown,1,1.2,Its owner has retired and says there is no hurry to return it.
second_halo,goddess,72,Second Halo,prestige_upgrade,,180 renown,1.1,1.1,"Worn at an angle, it lights the ledger and the battlefield alike."
treasure_laid_up,goddess,73,Treasure Laid Up,prestige_upgrade,,250 renown,1.2,1,Every coin you ever gave away was being kept in an account.
host_in_reserve,goddess,74,Host in Reserve,prestige_upgrade,,300 renown,1,1.1,That bank of cloud has been following you in formation.
patron_of_lost_things,goddess,75,Patron of Lost Things,prestige_upgrade,,400 renown,1.2,1,Whatever goes unclaimed after a year and a day is yours.
incorruptible,goddess,76,Incorruptible,prestige_upgrade,,500 renown,1,1.2,"Time, rust and reasonable offers all slide off you."
gospel_in_four_drafts,goddess,77,Gospel in Four Drafts,prestige_upgrade,,700 renown,1.1,1.1,The witnesses disagree on everything except that you were marvellous.
jubilee_year,goddess,78,Jubilee Year,prestige_upgrade,,1000 renown,1.2,1,"All debts are forgiven, and grateful debtors overpay."
wrath,goddess,79,"Wrath, Well Kept",prestige_upgrade,,1200 renown,1,1.1,"You are slow to anger, which gives it time to mature."
rivers_milk_honey,goddess,80,Rivers of Milk and Honey,prestige_upgrade,,1800 renown,1.2,1,"The smell is considerable, but so are the shipping tolls."
name_of_power,goddess,81,Name of Power,prestige_upgrade,,2500 renown,1,1.2,"Your own, as it happens, now that enough people have called it out."
place_at_her_table,goddess,82,A Place at Her Table,prestige_upgrade,,3000 renown,1.2,1.15,"The chair is mismatched, and she has remembered what you like."
everywhere_at_once,goddess,83,Everywhere at Once,transcendence_upgrade,,3 aether,1.25,1,You attend every market day in creation without finding your shoes.
body_of_light,goddess,84,Body of Light,transcendence_upgrade,,4 aether,1,1.2,Swords pass through and come out feeling they could do better.
long_view,goddess,85,The Long View,transcendence_upgrade,,7 aether,1.15,1.15,"From here, your lifetimes look like stitches in a fairly straight seam."
providence,goddess,86,Providence,transcendence_upgrade,,10 aether,1.3,1,"Things turn up just when needed, because you went back and left them there."
unmoved_mover,goddess,87,Unmoved Mover,transcendence_upgrade,,15 aether,1,1.25,"You stay exactly where you are, and the enemy is flung across the room."
rain_on_request,goddess,88,Rain on Request,transcendence_upgrade,,20 aether,1.25,1,A whole world's harvests now come with a thank-you note.
thousand_arms,goddess,89,Thousand Arms,transcendence_upgrade,,35 aether,1,1.2,"Getting dressed takes a century, but nothing gets past your guard."
three_in_one,goddess,90,Three in One,transcendence_upgrade,,50 aether,1.15,1.15,You hold meetings alone and are still sometimes outvoted.
alchemy_of_grace,goddess,91,Alchemy of Grace,transcendence_upgrade,,75 aether,1.3,1,"You forgive the gravel, and it is so moved that it turns to gold."
amended_physics,goddess,92,Amended Physics,transcendence_upgrade,,120 aether,1,1.25,A short clause at the end now exempts you.
uncounted_blessings,goddess,93,Uncounted Blessings,transcendence_upgrade,,180 aether,1.25,1,The auditors gave up and wrote 'yes' at the foot of the column.
deaths_day_off,goddess,94,Death's Day Off,transcendence_upgrade,,250 aether,1,1.2,She has left you the scythe and a list of things not to touch.
sky_of_your_own,goddess,95,A Sky of Your Own,transcendence_upgrade,,350 aether,1.15,1.15,"It is small so far, but the birds have started using it."
wellspring_of_plenty,goddess,96,Wellspring of Plenty,transcendence_upgrade,,600 aether,1.3,1,Every cornucopia turns out to be plumbed into your cellar.
world_without_end,goddess,97,World Without End,transcendence_upgrade,,800 aether,1.25,1.25,You find the last page and calmly paste in another.
$sheet$, 'UTF8'));
INSERT INTO game_rules_data.shipped_sheets
SELECT 'zones', game_rules_data.read_sheet('zones', convert_to($sheet$key,mode,position,name,lore
barleywick_vale,base,1,Barleywick Vale,"Good soil, mild winters, and lately something that walks the furrows after dark."
murmurwood,base,2,Murmurwood,"The trees pass gossip root to root, and your name arrived before you did."
sunken_ellowmere,base,3,Sunken Ellowmere,"The city sank in a night, and its council still refuses to minute the fact."
karrundeep,base,4,Karrundeep,The dwarves hollowed the mountain so thoroughly that it now stands mainly from habit.
galecrags,base,5,The Galecrags,Giants herd thunderstorms on these peaks and shear them every spring.
cindered_crown,base,6,The Cindered Crown,"A dragon sleeps in the old capital, curled where the kingdom kept its heart."
shutterby,vampire,1,Shutterby,"A village with eleven locksmiths, no mirrors, and nothing planned for the evening."
wolfsmourn_moor,vampire,2,Wolfsmourn Moor,"The coach road goes in at one side, and now and then a wheel comes out."
saint_orsolyas_hospice,vampire,3,Saint Orsolya's Hospice,The doctors here regard death as a symptom and have had some upsetting successes.
carnavelle,vampire,4,Carnavelle,"The masked ball began the night the plague came, and nobody dares be first to leave."
ossuary_see,vampire,5,The Ossuary See,"Six million dead were stacked beneath the city, and they have elected a bishop."
castle_nevermorn,vampire,6,Castle Nevermorn,The sun has not risen here since the lady of the house asked it not to.
celestial_gardens,goddess,1,Celestial Gardens,"Every dawn is grown here from seed, and lately nobody has done the weeding."
pilgrim_stair,goddess,2,The Pilgrim Stair,"Each step is a thing you must put down, and the banister ends early."
orison_harbor,goddess,3,Orison Harbor,"Prayers make port here on the evening cloud, many of them badly addressed."
gilded_sanctum,goddess,4,The Gilded Sanctum,So many ages of gold leaf have been laid that the rooms are getting smaller.
lunar_tidehouse,goddess,5,The Lunar Tidehouse,"Here the moon is wound in and let out, and every sea on its leash."
canticle_gorge,goddess,6,Canticle Gorge,One hymn has been sung here so long that it carved the canyon.
astral_halls,goddess,7,Astral Halls,"The constellations live here by day, and are much less composed at home."
comet_steppe,goddess,8,The Comet Steppe,Wild comets graze the long dark here and bolt once a lifetime past the sun.
fate_scriptorium,goddess,9,The Fate Scriptorium,"Every life is written out here in advance, by clerks who are running behind."
divine_forge,goddess,10,The Divine Forge,"Suns are hammered out on this anvil, and the sparks are left to fend for themselves."
armistice_fields,goddess,11,Armistice Fields,"The war in heaven paused here for one minute's silence, which has not yet ended."
vesper_almshouse,goddess,12,The Vesper Almshouse,"Gods whom nobody worships any more sit out on the terrace, facing west."
hourworks,goddess,13,The Hourworks,"Time is milled here from raw eternity, and the night shift is also the day shift."
court_of_the_eclipse,goddess,14,Court of the Eclipse,"Sun and moon sit together in judgment, and the world holds its breath until they rise."
empyrean_reaches,goddess,15,Empyrean Reaches,"Above the last sky everything is fire, and none of it burns what is honest."
cradle_of_worlds,goddess,16,The Cradle of Worlds,"Unborn planets sleep in rows here, each with a night-light that will be its sun."
great_hush,goddess,17,The Great Hush,"This is the silence from before the first word, kept in case it is needed again."
eternal_throne,goddess,18,The Eternal Throne,"All heaven faces this chair, and only those nearest know that it is empty."
$sheet$, 'UTF8'));
-- An action's functions have the level that its C declares.
INSERT INTO game_rules_data.exposed
SELECT p.proname, a.level FROM pg_proc p JOIN game_rules_data.declared_actions() a ON a.symbol = p.prosrc
WHERE p.pronamespace = 'game_rules'::regnamespace;

-- New objects get PostgreSQL's own defaults, whatever ALTER DEFAULT PRIVILEGES has given or taken.
CREATE TABLE IF NOT EXISTS game_rules_data.former_members (classid oid, objid oid);
DO $$
DECLARE
    member record;
    grantee text;
BEGIN
    FOR member IN
        SELECT o.kind, (pg_identify_object(d.classid, d.objid, 0)).identity, o.acl, o.owner
        FROM (
            SELECT tableoid, oid, 'SCHEMA', nspacl, nspowner FROM pg_namespace
            UNION ALL
            SELECT tableoid, oid, 'TABLE', relacl, relowner FROM pg_class
            UNION ALL
            SELECT tableoid, oid, 'ROUTINE', proacl, proowner FROM pg_proc
            UNION ALL
            SELECT tableoid, oid, 'TYPE', typacl, typowner FROM pg_type
        ) o (classid, objid, kind, acl, owner)
        JOIN pg_depend d USING (classid, objid)
        JOIN pg_extension x ON (x.tableoid, x.oid) = (d.refclassid, d.refobjid)
        WHERE x.extname = 'game_rules' AND d.deptype = 'e' AND o.acl IS NOT NULL
            AND (d.classid, d.objid) NOT IN (TABLE game_rules_data.former_members)
    LOOP
        FOR grantee IN
            SELECT DISTINCT coalesce(nullif(a.grantee, 0)::regrole::text, 'PUBLIC')
            FROM aclexplode(member.acl) a WHERE a.grantee <> member.owner
        LOOP
            EXECUTE format('REVOKE ALL ON %s %s FROM %s', member.kind, member.identity, grantee);
        END LOOP;
        EXECUTE format('GRANT ALL ON %s %s TO %s', member.kind, member.identity,
            concat(member.owner::regrole, CASE WHEN member.kind IN ('ROUTINE', 'TYPE') THEN ', PUBLIC' END));
    END LOOP;

    IF NOT EXISTS (TABLE game_rules_data.former_members) THEN
        GRANT USAGE ON SCHEMA game_rules TO PUBLIC;
    END IF;
END
$$;
DROP TABLE game_rules_data.former_members;

-- A view of one table would pass writes on to it, with its owner's rights.  A view of a
-- subquery does not, and is planned alike.
--
-- Every function that may change something is called once for each row: see src/pg/planner.c.
DO $$
DECLARE
    member record;
BEGIN
    FOR member IN
        SELECT c.oid::regclass AS name, c.reloptions FROM pg_class c
        JOIN pg_depend d ON (d.classid, d.objid) = (c.tableoid, c.oid) AND d.deptype = 'e'
        WHERE c.relnamespace = ANY ('{game_rules, game_rules_draft, game_rules_data}'::regnamespace[])
            AND c.relkind = 'v' AND pg_relation_is_updatable(c.oid, false) <> 0
        ORDER BY c.relnamespace, c.relname
    LOOP
        EXECUTE format('CREATE OR REPLACE VIEW %s %s AS SELECT * FROM (%s) read_only', member.name,
            'WITH (' || array_to_string(member.reloptions, ', ') || ')',
            rtrim(pg_get_viewdef(member.name), ';'));
    END LOOP;

    FOR member IN
        SELECT p.oid::regprocedure AS name FROM pg_proc p
        JOIN pg_depend d ON (d.classid, d.objid) = (p.tableoid, p.oid) AND d.deptype = 'e'
        WHERE p.pronamespace = 'game_rules'::regnamespace AND p.prokind = 'f' AND p.provolatile = 'v'
    LOOP
        EXECUTE format('ALTER FUNCTION %s SUPPORT game_rules_data.never_memoize', member.name);
    END LOOP;
END
$$;

-- Tables are dumped, and functions closed to PUBLIC, unless they say otherwise.
--
-- An update must leave the privileges of existing objects alone: touching them
-- would record the operator's grants as the extension's, and dumps would then
-- omit them.  pg_init_privs tells which objects an earlier script has seen to.
DO $$
DECLARE
    schemas regnamespace[] := '{game_rules, game_rules_draft, game_rules_data}';
    member record;
BEGIN
    FOR member IN
        SELECT c.oid FROM pg_class c
        JOIN pg_depend d ON (d.classid, d.objid) = ('pg_class'::regclass, c.oid) AND d.deptype = 'e'
        WHERE c.relnamespace = ANY (schemas) AND c.relkind = 'r'
            AND c.relname NOT IN ('exposed', 'shipped_sheets')
        ORDER BY c.relnamespace, c.relname
    LOOP
        PERFORM pg_extension_config_dump(member.oid, '');
    END LOOP;

    FOR member IN
        SELECT p.oid::regprocedure AS name FROM pg_proc p
        JOIN pg_depend d ON (d.classid, d.objid) = ('pg_proc'::regclass, p.oid) AND d.deptype = 'e'
        LEFT JOIN game_rules_data.exposed e ON e.name = p.proname
        WHERE p.pronamespace = ANY (schemas) AND e.level IS DISTINCT FROM 'public'
            AND has_function_privilege('public', p.oid, 'EXECUTE')
            AND p.oid NOT IN (
                SELECT i.objoid FROM pg_init_privs i, aclexplode(i.initprivs) a
                WHERE i.classoid = d.classid GROUP BY 1 HAVING bool_and(a.grantee <> 0))
    LOOP
        EXECUTE format('REVOKE ALL ON ROUTINE %s FROM PUBLIC', member.name);
    END LOOP;

    FOR member IN
        SELECT c.oid::regclass AS name FROM pg_class c
        JOIN game_rules_data.exposed e ON e.name = c.relname
        WHERE c.relnamespace = 'game_rules'::regnamespace AND e.level = 'public'
            AND NOT has_table_privilege('public', c.oid, 'SELECT')
            AND c.oid NOT IN (
                SELECT i.objoid FROM pg_init_privs i, aclexplode(i.initprivs) a
                WHERE i.classoid = c.tableoid AND a.grantee = 0)
    LOOP
        EXECUTE format('GRANT SELECT ON %s TO PUBLIC', member.name);
    END LOOP;
END
$$;
