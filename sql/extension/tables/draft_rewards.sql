CREATE TABLE game_rules_draft.loot_tables (
    key game_rules_draft.key PRIMARY KEY,
    name text NOT NULL,
    rolls integer NOT NULL DEFAULT 1 CHECK (rolls BETWEEN 1 AND 10),
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.loot_tables IS
    'Loot tables, and how many entries each use of one picks.';

CREATE TABLE game_rules_draft.loot_entries (
    loot_table game_rules_draft.key,
    position integer,
    weight game_rules_draft.amount NOT NULL,
    resource game_rules_draft.key,
    item_template game_rules_draft.key,
    rarity game_rules_draft.key,
    min_quantity game_rules_draft.amount NOT NULL DEFAULT 1,
    max_quantity game_rules_draft.amount NOT NULL DEFAULT 1,
    PRIMARY KEY (loot_table, position)
);
COMMENT ON TABLE game_rules_draft.loot_entries IS
    'What a loot table picks from, by weight: a resource, an item, or with neither nothing.';

CREATE TABLE game_rules_draft.shop_offers (
    key game_rules_draft.key PRIMARY KEY,
    position integer NOT NULL DEFAULT 0,
    resource game_rules_draft.key,
    item_template game_rules_draft.key,
    rarity game_rules_draft.key,
    price game_rules_draft.amount NOT NULL,
    sell_price game_rules_draft.amount,
    zone game_rules_draft.key,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.shop_offers IS
    'What the shop sells, a resource or an item, and what it pays for the resource. An offer '
    'with a zone is sold only in that zone''s mode, once the zone is open.';
