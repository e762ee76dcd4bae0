-- What journal entries came to on each UTC day.  functions/totals.sql describes the measures.
-- The digest stands for the columns from mode to detail, which could be too long for a key.
-- Rows that agree in those are meant to be added up.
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

-- A character's entries commit in order, so one number says which are in the totals, however
-- late a transaction commits.  Those up to imported_seq were played before an import, and are
-- not counted again.  No later entry is dated before unsummarized_since, which only the first
-- action after a summary changes.
ALTER TABLE game_rules_data.characters
    ADD COLUMN imported_seq bigint NOT NULL DEFAULT 0,
    ADD COLUMN summarized_seq bigint NOT NULL DEFAULT 0,
    ADD COLUMN unsummarized_since timestamptz NOT NULL DEFAULT '-infinity';
CREATE INDEX characters_unsummarized ON game_rules_data.characters (unsummarized_since);
