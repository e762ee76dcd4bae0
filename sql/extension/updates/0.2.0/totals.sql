CREATE TABLE game_rules_data.daily_totals (
    day date,
    measure text COLLATE "C",
    digest bytea,
    mode text COLLATE "C",
    key text COLLATE "C",
    action text COLLATE "C",
    subject text COLLATE "C",
    experiment text COLLATE "C",
    cohort text COLLATE "C",
    detail jsonb,
    plus numeric NOT NULL,
    minus numeric NOT NULL,
    PRIMARY KEY (measure, day, digest)
);
COMMENT ON TABLE game_rules_data.daily_totals IS
    'What the summarized entries came to on each UTC day. It names no player.';

ALTER TABLE game_rules_data.characters
    ADD COLUMN imported_seq bigint NOT NULL DEFAULT 0,
    ADD COLUMN summarized_seq bigint NOT NULL DEFAULT 0,
    ADD COLUMN unsummarized_since timestamptz NOT NULL DEFAULT '-infinity';
CREATE INDEX characters_unsummarized ON game_rules_data.characters (unsummarized_since);

CREATE TYPE game_rules_data.span AS (character_id text COLLATE "C", after_seq bigint, last_seq bigint);
COMMENT ON TYPE game_rules_data.span IS 'Consecutive entries of one character.';

CREATE TYPE game_rules_data.figure AS (
    character_id text COLLATE "C", day date, measure text COLLATE "C", mode text COLLATE "C",
    key text COLLATE "C", action text COLLATE "C", subject text COLLATE "C",
    experiment text COLLATE "C", cohort text COLLATE "C", detail jsonb, plus numeric, minus numeric);
COMMENT ON TYPE game_rules_data.figure IS 'What one character adds to a row of the daily totals.';

CREATE TYPE game_rules.summary_batch AS (entries bigint, characters integer, more boolean);
COMMENT ON TYPE game_rules.summary_batch IS
    'One batch of summarizing: what it added to the daily totals, and whether more may be left.';

CREATE TYPE game_rules.flow AS (
    day date, mode text, kind text, key text, action text, subject text, cohort text,
    sources numeric, sinks numeric);
COMMENT ON TYPE game_rules.flow IS
    'How much of a resource, or how many items of a template, came into the game and left it on a '
    'UTC day. The subject is loot/TABLE, offer/KEY, ladder/KEY or NULL.';

CREATE TYPE game_rules.daily_activity AS (day date, cohort text, characters bigint, complete boolean);
COMMENT ON TYPE game_rules.daily_activity IS
    'How many characters played on a UTC day. A day is not complete if an older version may have pruned it.';

CREATE TYPE game_rules.daily_supply AS (
    day date, mode text, resource text, amount numeric, complete boolean);
COMMENT ON TYPE game_rules.daily_supply IS
    'How much of a resource was in wallets and parcels when a UTC day ended. A day is not complete '
    'if an older version may have pruned it.';

CREATE TYPE game_rules.unusual_gain AS (
    character_id text, mode text, resource text, gained numeric, typical numeric, action text,
    subject text, gained_by_action numeric);
COMMENT ON TYPE game_rules.unusual_gain IS
    'What a character gained, the median of all who gained any, and the action that gave it the most.';
