-- Quests, streaks, professions and passes.

-- What is paid for reaching an amount of a resource, which this makes a track, or a character level.
CREATE TABLE milestones (
    -- The resource. Empty, or the word level, for the character's own level.
    track key NOT NULL DEFAULT 'level',
    -- The level of the track, or of the character.
    level integer CHECK (level >= 1),
    -- Tells apart the rows of one level, such as the free and the premium rewards of a pass.
    lane key NOT NULL DEFAULT 'free',
    -- How much of the resource reaches the level. One lane is enough to say it.
    amount amount,
    -- What else a character needs to be paid, as in custom_actions: 1 premium_ticket.
    requires keyed_numbers,
    -- The resources that it gives.
    reward bundle,
    -- The items that it gives, by template.
    reward_items keyed_numbers,
    -- What it adds to stats, or takes away.
    stats keyed_numbers,
    -- Whether it is paid without being claimed.
    automatic boolean NOT NULL DEFAULT false,
    -- Whether it is meant to give more than it takes to fill a track that repeats.
    may_gain boolean NOT NULL DEFAULT false,
    PRIMARY KEY (track, level, lane)
);
