-- Draft tables have no foreign keys, so that sheets can be replaced one at a
-- time and in any order.  validate_rules() checks what refers to what.

CREATE TABLE game_rules_draft.settings (
    currency game_rules_draft.key NOT NULL,
    first_mode game_rules_draft.key NOT NULL,
    default_ladder game_rules_draft.key NOT NULL,
    enhancement_bonus game_rules_draft.factor NOT NULL,
    dignity_stat game_rules_draft.key NOT NULL,
    undo_seconds integer NOT NULL CHECK (undo_seconds >= 0),
    max_group_size integer NOT NULL CHECK (max_group_size BETWEEN 1 AND 100),
    xp_group_bonus game_rules_draft.chance NOT NULL,
    job_xp_group_bonus game_rules_draft.chance NOT NULL,
    rarity_points_multiplier integer NOT NULL,
    rarity_points_level_step integer NOT NULL CHECK (rarity_points_level_step >= 1),
    specialist_points_after_level integer NOT NULL CHECK (specialist_points_after_level >= 0),
    specialist_points_per_level integer NOT NULL CHECK (specialist_points_per_level >= 0),
    income_cap_seconds integer NOT NULL CHECK (income_cap_seconds >= 0),
    daily_challenges integer NOT NULL CHECK (daily_challenges BETWEEN 0 AND 100)
);
CREATE UNIQUE INDEX settings_one_row ON game_rules_draft.settings ((true));
ALTER TABLE game_rules_draft.settings REPLICA IDENTITY FULL;
COMMENT ON TABLE game_rules_draft.settings IS 'One row of figures and names that hold game-wide.';

CREATE TABLE game_rules_draft.modes (
    key game_rules_draft.key PRIMARY KEY,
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
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.modes IS
    'Game modes and their tuning. A mode without unlocked_by is open to everyone.';

CREATE TABLE game_rules_draft.resources (
    key game_rules_draft.key PRIMARY KEY,
    name text NOT NULL,
    mode game_rules_draft.key,
    cleared_by game_rules_draft.reset NOT NULL DEFAULT 'apotheosis',
    lore text,
    retired boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE game_rules_draft.resources IS
    'What a wallet counts. One that names a mode is a material of that mode.';
