-- False while an earlier version's entries may have UUIDs as text, where a call has to look as well.
ALTER TABLE game_rules_data.characters ADD COLUMN requests_keyed boolean NOT NULL DEFAULT false;

CREATE TABLE game_rules_data.audit_turn (
    only_row boolean PRIMARY KEY DEFAULT true,
    turn bigint NOT NULL
);
COMMENT ON TABLE game_rules_data.audit_turn IS 'How many shares of the audit upkeep() has finished.';

CREATE TABLE game_rules_data.audit_failures (
    id_hash bigint,
    turn bigint,
    PRIMARY KEY (id_hash, turn)
);
COMMENT ON TABLE game_rules_data.audit_failures IS
    'Hashes of the ids that failed the last audit of upkeep(), and so are in the next share too.';

CREATE TYPE game_rules.audit_batch AS (characters integer, discrepancies jsonb, next_character_id text);
COMMENT ON TYPE game_rules.audit_batch IS
    'One batch of the audit: how many it checked, an array of what it found, and where the next starts.';

CREATE TYPE game_rules.upkeep_batch AS (task text, done bigint, discrepancies jsonb, resume_at text);
COMMENT ON TYPE game_rules.upkeep_batch IS
    'One batch of upkeep. Of the task expire, summarize or prune, "done" counts entries; of index, ranges '
    'of pages; and of audit, characters.';
