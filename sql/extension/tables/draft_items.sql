CREATE TABLE game_rules_draft.rarities (
    key game_rules_draft.key PRIMARY KEY,
    position integer NOT NULL DEFAULT 0,
    name text NOT NULL,
    bonus_properties integer NOT NULL DEFAULT 0 CHECK (bonus_properties BETWEEN 0 AND 16),
    reforge_cost game_rules_draft.bundle,
    value_multiplier game_rules_draft.factor NOT NULL DEFAULT 1,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.rarities IS
    'How many bonus properties each rarity rolls. One without a reforge_cost cannot be reforged.';

CREATE TABLE game_rules_draft.slots (
    key game_rules_draft.key PRIMARY KEY,
    position integer NOT NULL DEFAULT 0,
    name text NOT NULL,
    accepts game_rules_draft.key NOT NULL,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.slots IS
    'Where items are worn. A slot takes the templates whose slot column equals its accepts.';

CREATE TABLE game_rules_draft.properties (
    key game_rules_draft.key PRIMARY KEY,
    name text NOT NULL,
    category text,
    weight game_rules_draft.amount NOT NULL,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.properties IS
    'Bonus properties and how often they roll. The key is the stat that the property adds to.';

CREATE TABLE game_rules_draft.property_ranges (
    property game_rules_draft.key,
    rarity game_rules_draft.key,
    min_value integer NOT NULL,
    max_value integer NOT NULL,
    PRIMARY KEY (property, rarity)
);
COMMENT ON TABLE game_rules_draft.property_ranges IS
    'The values that a property rolls at a rarity. Without a row it does not roll there.';

CREATE TABLE game_rules_draft.signature_effects (
    key game_rules_draft.key PRIMARY KEY,
    name text NOT NULL,
    description text,
    power game_rules_draft.amount NOT NULL DEFAULT 0,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.signature_effects IS
    'Effects that belong to a template and survive a reforge.';

CREATE TABLE game_rules_draft.item_templates (
    key game_rules_draft.key PRIMARY KEY,
    name text NOT NULL,
    slot game_rules_draft.key NOT NULL,
    rarity game_rules_draft.key NOT NULL,
    damage game_rules_draft.amount NOT NULL DEFAULT 0,
    armor game_rules_draft.amount NOT NULL DEFAULT 0,
    evasion game_rules_draft.amount NOT NULL DEFAULT 0,
    signature_effect game_rules_draft.key,
    ladder game_rules_draft.key,
    value game_rules_draft.amount NOT NULL DEFAULT 0,
    mode game_rules_draft.key,
    equipment_set game_rules_draft.key,
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.item_templates IS
    'The kinds of item. One without a ladder climbs the default ladder of the settings, and '
    'one that names a mode is equipment of that mode.';

CREATE TABLE game_rules_draft.enhancement_levels (
    ladder game_rules_draft.key DEFAULT 'standard',
    level integer CHECK (level BETWEEN 1 AND 1000),
    chance game_rules_draft.chance NOT NULL,
    cost game_rules_draft.bundle NOT NULL DEFAULT '{}',
    on_failure text NOT NULL DEFAULT 'keep' CHECK (on_failure IN ('keep', 'downgrade', 'destroy')),
    protection_cost game_rules_draft.bundle,
    pity_step game_rules_draft.chance NOT NULL DEFAULT 0,
    guaranteed_after integer CHECK (guaranteed_after >= 1),
    PRIMARY KEY (ladder, level)
);
COMMENT ON TABLE game_rules_draft.enhancement_levels IS
    'The cost and chance of reaching each level of a ladder, and what a failure does.';
