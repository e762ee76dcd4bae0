-- Boosts, events and experiments.

-- Groups of players for A/B tests. Each character is in one cohort of each experiment.
CREATE TABLE cohorts (
    key key PRIMARY KEY,
    -- The experiment that it is a part of. Once that is published, it can only be retired.
    experiment key NOT NULL,
    -- Its share of the characters, against the weights of the experiment's other cohorts.
    weight integer NOT NULL DEFAULT 1 CHECK (weight >= 1),
    -- Ends the experiment. Retire all of its cohorts together.
    retired boolean NOT NULL DEFAULT false
);

-- Rows that change one kind of number while their conditions hold. They can overlap freely.
CREATE TABLE modifiers (
    key key PRIMARY KEY,
    name text,
    position integer NOT NULL DEFAULT 0,
    -- The kind of number that it changes.
    target text NOT NULL CHECK (target IN (
        'xp', 'reward', 'cost', 'enhance_chance', 'loot_chance', 'loot_rolls', 'refill_up_to',
        'refill_amount', 'duration', 'queue_slots', 'bag_size')),
    -- Which of them: a resource, a ladder, a loot table or a queue, or for a cost action/KEY, offer/KEY or
    -- ladder/KEY. Empty for all.
    subject text,
    -- What it adds to the number, before any factor. It can be negative.
    plus numeric CHECK (plus BETWEEN -1000000000 AND 1000000000),
    -- What it multiplies the number by. Empty for 1.
    factor factor,
    -- The first moment at which it holds.
    starts_at timestamptz,
    -- The first moment at which it no longer does.
    ends_at timestamptz,
    -- The only mode in which it holds. Empty for all.
    mode key,
    -- The cohorts that it is for, with commas between them. Empty for everyone.
    cohorts text,
    -- The least level, stats, resources and worn items that a character needs:
    -- 10 level + 1 xp_potion + 1 worn/lucky_ring.
    requires keyed_numbers,
    -- The same kinds of number, each of which has to be less than this.
    requires_below keyed_numbers,
    -- Of the rows in one group that hold for a number, only the first by position applies.
    exclusive_group key,
    -- Withdraws it.
    retired boolean NOT NULL DEFAULT false
);
