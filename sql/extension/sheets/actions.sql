-- A game's own actions.

-- Where a character's jobs run: an oven, a field, a builder.
CREATE TABLE queues (
    key key PRIMARY KEY,
    name text,
    -- How many jobs run at once.
    slots integer NOT NULL DEFAULT 1 CHECK (slots BETWEEN 0 AND @MAX_JOBS@),
    -- How many more can wait for a slot.
    waiting integer NOT NULL DEFAULT 0 CHECK (waiting BETWEEN 0 AND @MAX_JOBS@),
    -- What it costs to shorten a job, for each rush_seconds begun. Empty if that cannot be done.
    rush_cost bundle,
    -- The time that one rush_cost pays for.
    rush_seconds integer CHECK (rush_seconds >= 1)
);

-- What players can do through perform_action(): salvage, potions, bundles, daily gifts.
CREATE TABLE custom_actions (
    key key PRIMARY KEY,
    name text,
    -- A group that action_options() can ask for, such as a screen of the game.
    category key,
    -- The only mode in which it can be taken. Empty for all.
    mode key,
    -- The least level, stats, resources and worn items that a character needs:
    -- 10 level + 1 guild_badge + 1 worn/pickaxe. They are not spent.
    requires keyed_numbers,
    -- Another action, which has to have been taken once.
    after key,
    -- What one use takes.
    cost bundle,
    -- The items that it uses up, which the player chooses: 3 x rarity/common + 1 x sword@7. Each
    -- part lists what fits, with commas between: a template, rarity/KEY, slot/KEY, or * for any.
    -- After an @ comes the least enhancement level.
    consumes text,
    -- The resources that one use gives.
    reward bundle,
    -- The items that one use gives, by template: 2 potion + 1 iron_sword.
    reward_items keyed_numbers,
    -- A table that each use rolls.
    loot_table key,
    -- The XP that one use gives.
    xp amount,
    -- What one use adds to stats, or takes away: 2 strength + -1 karma.
    stats keyed_numbers,
    -- How often a character can take it in one period. Empty for no limit.
    max_uses integer CHECK (max_uses >= 1),
    -- When the uses start again: each day, week or month. With ever, they do not.
    period text NOT NULL DEFAULT 'ever' CHECK (period IN ('ever', 'day', 'week', 'month')),
    -- How long a character has to wait between two uses.
    cooldown_seconds integer CHECK (cooldown_seconds >= 0),
    -- The first moment at which it can be taken.
    starts_at timestamptz,
    -- The first moment at which it no longer can.
    ends_at timestamptz,
    retired boolean NOT NULL DEFAULT false,
    -- Whether it is meant to end with more than it began with, alone or in a loop.
    may_gain boolean NOT NULL DEFAULT false,
    -- The same kinds of number as requires, each of which has to be less than this.
    requires_below keyed_numbers,
    -- The cohorts that it is for, with commas between them. Empty for everyone.
    cohorts text,
    -- How long it takes, if it is a job. It then gives nothing until it is collected.
    seconds integer CHECK (seconds >= 1),
    -- The queue that it runs in, if it is a job.
    queue key
);
