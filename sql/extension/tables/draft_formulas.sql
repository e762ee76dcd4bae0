CREATE TABLE game_rules_draft.levels (
    level integer PRIMARY KEY CHECK (level >= 1),
    total_xp game_rules_draft.amount NOT NULL
);
COMMENT ON TABLE game_rules_draft.levels IS 'The XP, counted from nothing, at which each level starts.';

CREATE TABLE game_rules_draft.level_penalties (
    min_gap integer PRIMARY KEY,
    max_gap integer NOT NULL,
    xp game_rules_draft.chance NOT NULL,
    gold game_rules_draft.chance NOT NULL
);
COMMENT ON TABLE game_rules_draft.level_penalties IS
    'What is left of the XP and of the chance of gold, by character level less monster level. '
    'The first and last bands are open-ended.';

CREATE TABLE game_rules_draft.dignity_ranks (
    key game_rules_draft.key PRIMARY KEY,
    min_dignity integer NOT NULL,
    max_dignity integer NOT NULL,
    shop_price game_rules_draft.factor NOT NULL
);
COMMENT ON TABLE game_rules_draft.dignity_ranks IS
    'Ranks by dignity, and what they do to shop prices. The first and last bands are open-ended.';

CREATE TABLE game_rules_draft.rarity_points (
    rarity integer PRIMARY KEY,
    base integer NOT NULL
);
COMMENT ON TABLE game_rules_draft.rarity_points IS
    'Base points by numeric rarity. One that is not listed takes the multiplier of the settings.';

CREATE TABLE game_rules_draft.specialist_upgrades (
    upgrade integer PRIMARY KEY CHECK (upgrade >= 0),
    bonus integer NOT NULL CHECK (bonus >= 0)
);
COMMENT ON TABLE game_rules_draft.specialist_upgrades IS
    'The points that a specialist''s upgrade adds. The last row holds above it too.';

CREATE TABLE game_rules_draft.specialist_bands (
    stat game_rules_draft.key,
    up_to_points integer CHECK (up_to_points >= 1),
    points_per_level integer NOT NULL CHECK (points_per_level >= 1),
    PRIMARY KEY (stat, up_to_points)
);
COMMENT ON TABLE game_rules_draft.specialist_bands IS
    'What a level of a specialist stat costs. Each band starts where the one before it ends.';

CREATE TABLE game_rules_draft.stats (
    key game_rules_draft.key PRIMARY KEY,
    position integer NOT NULL DEFAULT 0,
    name text NOT NULL,
    min_value integer NOT NULL,
    max_value integer NOT NULL,
    start_value integer NOT NULL,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.stats IS 'A character''s bounded stats.';
