-- What everything else refers to.

-- One row of figures and names that hold game-wide.
CREATE TABLE settings (
    -- The resource that prices are in.
    currency key NOT NULL,
    -- The mode of a new character.
    first_mode key NOT NULL,
    -- The ladder of templates that name none.
    default_ladder key NOT NULL DEFAULT 'standard',
    -- The share of its base stats that an item gains at each level.
    enhancement_bonus factor NOT NULL DEFAULT 0,
    -- The stat that decides a character's dignity rank. Empty in a game without dignity.
    dignity_stat key,
    -- How long a change of stats can be undone.
    undo_seconds integer NOT NULL DEFAULT 5 CHECK (undo_seconds >= 0),
    -- The most characters that can share a kill.
    max_group_size integer NOT NULL DEFAULT 100
        CHECK (max_group_size BETWEEN 1 AND @MAX_PARTY@),
    -- What each further member adds to a group's total XP.
    xp_group_bonus chance NOT NULL DEFAULT 0,
    -- What each further member adds to a group's total job XP.
    job_xp_group_bonus chance NOT NULL DEFAULT 0,
    -- Times the rarity, gives the base of one that rarity_points does not list.
    rarity_points_multiplier integer NOT NULL DEFAULT 0,
    -- Rarity points grow by their base once in this many item levels.
    rarity_points_level_step integer NOT NULL DEFAULT 1 CHECK (rarity_points_level_step >= 1),
    -- A specialist earns points for each level past this one.
    specialist_points_after_level integer NOT NULL DEFAULT 0
        CHECK (specialist_points_after_level >= 0),
    -- The points that each such level earns.
    specialist_points_per_level integer NOT NULL DEFAULT 0 CHECK (specialist_points_per_level >= 0),
    -- The longest time that one payment of income covers.
    income_cap_seconds integer NOT NULL DEFAULT 28800 CHECK (income_cap_seconds >= 0),
    -- How many challenges a character is dealt each day.
    daily_challenges integer NOT NULL DEFAULT 3
        CHECK (daily_challenges BETWEEN 0 AND @MAX_DAILY_CHALLENGES@),
    -- The zone of the game's days, and of dates in sheets, such as America/New_York.
    time_zone text NOT NULL DEFAULT 'UTC',
    -- The time of day, in that zone, at which limits and daily challenges turn over.
    day_starts_at time NOT NULL DEFAULT '00:00:00',
    -- The day on which weekly limits turn over.
    week_starts_on text NOT NULL DEFAULT 'monday' CHECK (week_starts_on IN (
        'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday')),
    -- The share of a market listing's price that the seller does not get, rounded up.
    market_fee chance NOT NULL DEFAULT 0,
    -- How many items a character can buy or accept, besides those that it wears. Empty for no limit.
    bag_size integer CHECK (bag_size BETWEEN 1 AND @MAX_ITEMS@)
);

-- Game modes and their tuning. A mode without unlocked_by is open to everyone.
CREATE TABLE modes (
    key key PRIMARY KEY,
    position integer NOT NULL DEFAULT 0,
    name text NOT NULL,
    -- The mode whose apotheosis unlocks this one.
    unlocked_by key,
    -- Multiplies income.
    gold_income factor NOT NULL DEFAULT 1,
    -- Multiplies the HP of bosses.
    boss_hp factor NOT NULL DEFAULT 1,
    -- Multiplies the rewards of the mode's content.
    rewards factor NOT NULL DEFAULT 1,
    -- The chance that a quest fails in the first zone.
    quest_failure_first chance NOT NULL DEFAULT 0,
    -- The chance that a quest fails in the last zone.
    quest_failure_last chance NOT NULL DEFAULT 0,
    -- Multiplies the prices of the shop, of hiring and of plain upgrades.
    purchase_costs factor NOT NULL DEFAULT 1,
    -- Multiplies the thresholds of prestige and transcendence.
    reset_thresholds factor NOT NULL DEFAULT 1,
    -- The mode's colours, for the game's client to use.
    colours text,
    retired boolean NOT NULL DEFAULT false
);

-- What a wallet counts. One that names a mode is a material of that mode.
CREATE TABLE resources (
    -- What a bundle calls it. The key "items" is reserved.
    key key PRIMARY KEY,
    name text NOT NULL,
    -- The mode that it is a material of, if any.
    mode key,
    -- The least reset that clears it.
    cleared_by reset NOT NULL DEFAULT 'never',
    lore text,
    retired boolean NOT NULL DEFAULT false,
    -- Whether it can be moved to another character. If empty, it can unless it refills, has a length, counts or is a track.
    tradeable boolean,
    -- For energy: how much comes back at a time. Empty if it does not refill.
    refill_amount bigint CHECK (refill_amount >= 1),
    -- For energy: how long that takes.
    refill_seconds integer CHECK (refill_seconds >= 1),
    -- For energy: where refilling stops, and what a character starts with.
    refill_up_to bigint CHECK (refill_up_to >= 1),
    -- The resource that a cost takes once this one has run out, such as paid gems after free ones.
    then_spend key,
    -- Its length: how long after a character's first gain all of it is lost.
    lasts_seconds integer CHECK (lasts_seconds >= 1),
    -- Or else its length is until the game's day, week or month turns over.
    period text CHECK (period IN ('ever', 'day', 'week', 'month')),
    -- How many times the period has to turn over. Empty for once.
    lasts_periods integer CHECK (lasts_periods >= 1),
    -- What a further gain does to the deadline: keep it, which is the default, restart it, or
    -- extend it by one length for each unit.
    renewal text CHECK (renewal IN ('keep', 'restart', 'extend')),
    -- The moment at which everyone's is lost, and from which nobody can gain it.
    ends_at timestamptz,
    -- What adds to it by itself, with commas between them: action/NAME, spent/RESOURCE,
    -- gained/RESOURCE or metric/NAME.
    counts text,
    -- For a track: once it passes this amount, it starts again with what is over.
    repeats_at bigint CHECK (repeats_at >= 1)
);
