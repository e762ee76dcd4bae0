-- What items are, and what they roll.

-- How many bonus properties each rarity rolls. One without a reforge_cost cannot be reforged.
CREATE TABLE rarities (
    key key PRIMARY KEY,
    position integer NOT NULL DEFAULT 0,
    name text NOT NULL,
    -- How many properties a new item rolls.
    bonus_properties integer NOT NULL DEFAULT 0
        CHECK (bonus_properties BETWEEN 0 AND @MAX_BONUS_PROPERTIES@),
    -- The cost of one reforge. Empty if the rarity cannot be reforged.
    reforge_cost bundle,
    -- Multiplies a template's value when an item is sold.
    value_multiplier factor NOT NULL DEFAULT 1,
    retired boolean NOT NULL DEFAULT false
);

-- Where items are worn. A slot takes the templates whose slot column equals its accepts.
CREATE TABLE slots (
    key key PRIMARY KEY,
    position integer NOT NULL DEFAULT 0,
    name text NOT NULL,
    -- The slot of the templates that fit. Several slots may accept one, as with rings.
    accepts key NOT NULL,
    retired boolean NOT NULL DEFAULT false
);

-- Bonus properties and how often they roll. The key is the stat that the property adds to.
CREATE TABLE properties (
    -- Names the property, and the stat that it adds to.
    key key PRIMARY KEY,
    name text NOT NULL,
    -- A label for designers, which the rules do not use.
    category text,
    -- How often it rolls, compared with the other properties.
    weight amount NOT NULL,
    retired boolean NOT NULL DEFAULT false
);

-- The values that a property rolls at a rarity. Without a row it does not roll there.
CREATE TABLE property_ranges (
    -- The property that rolls.
    property key,
    -- The rarity that it rolls at.
    rarity key,
    -- The lowest value that it rolls.
    min_value integer NOT NULL,
    -- The highest value that it rolls. All are equally likely.
    max_value integer NOT NULL,
    PRIMARY KEY (property, rarity)
);

-- Lists of properties with weights of their own, which a template can roll in place of all.
CREATE TABLE property_pools (
    -- Names the pool, for the property_pool of a template.
    pool key,
    -- A property that rolls, at the rarities for which it has a range.
    property key,
    -- How often it rolls, compared with the others of the pool.
    weight amount NOT NULL,
    PRIMARY KEY (pool, property)
);

-- The numbers that items have. Damage, armor and evasion need no row, and add up and scale.
CREATE TABLE attributes (
    key key PRIMARY KEY,
    name text NOT NULL,
    -- Whether it is summed over what a character wears, as attack is and durability is not.
    adds_up boolean NOT NULL DEFAULT true,
    -- Whether a template's value grows at each level by the enhancement_bonus of the settings.
    scales boolean NOT NULL DEFAULT false,
    -- The least that one item has. Empty for no bound.
    min_value bigint,
    -- The most that one item has. Empty for no bound.
    max_value bigint,
    retired boolean NOT NULL DEFAULT false
);

-- Effects that belong to a template and survive a reforge.
CREATE TABLE signature_effects (
    key key PRIMARY KEY,
    name text NOT NULL,
    -- What the effect does, for players.
    description text,
    -- What it adds to the party's power.
    power amount NOT NULL DEFAULT 0,
    retired boolean NOT NULL DEFAULT false
);

-- The kinds of item. One without a ladder climbs the default ladder of the settings, and one that
-- names a mode is equipment of that mode.
CREATE TABLE item_templates (
    key key PRIMARY KEY,
    name text NOT NULL,
    -- Where it is worn: what a row of slots accepts. Empty if it is not worn.
    slot key,
    -- Its rarity, if any, unless it is granted with another.
    rarity key,
    -- Its damage before enhancement.
    damage amount NOT NULL DEFAULT 0,
    -- Its armor before enhancement.
    armor amount NOT NULL DEFAULT 0,
    -- Its evasion before enhancement.
    evasion amount NOT NULL DEFAULT 0,
    -- An effect that all items of this kind have, if any.
    signature_effect key,
    -- The ladder that it climbs. Empty for the default one.
    ladder key,
    -- What the shop pays for it, before the rarity's multiplier.
    value amount NOT NULL DEFAULT 0,
    -- The mode that it is equipment of, if any.
    mode key,
    -- The set that it is a piece of, if any.
    equipment_set key,
    lore text,
    retired boolean NOT NULL DEFAULT false,
    -- Its attributes before enhancement.
    attributes keyed_numbers,
    -- The level that a character needs to wear it, if any.
    min_level integer CHECK (min_level >= 0),
    -- When it is bound to its owner, who can then no longer trade it.
    binds text NOT NULL DEFAULT 'never' CHECK (binds IN ('never', 'on_receipt', 'on_equip')),
    -- A key of slots that stays empty while it is worn, as for a two-handed weapon.
    blocks_slot key,
    -- The pool of property_pools that it rolls from. Empty for all properties.
    property_pool key,
    -- How long each item lasts, from when its first owner gets it. Empty if it lasts for good.
    lasts_seconds integer CHECK (lasts_seconds >= 1),
    -- The moment at which every item of this kind is lost, and from which nobody can gain one.
    ends_at timestamptz
);
