CREATE TYPE game_rules.audit_batch AS (characters integer, discrepancies jsonb, next_character_id text);
COMMENT ON TYPE game_rules.audit_batch IS
    'One batch of the audit: how many it checked, an array of what it found, and where the next starts.';

CREATE TYPE game_rules.upkeep_batch AS (task text, done bigint, discrepancies jsonb, resume_at text);
COMMENT ON TYPE game_rules.upkeep_batch IS
    'One batch of upkeep. Of the task expire, summarize or prune, "done" counts entries; of index, ranges '
    'of pages; and of audit, characters.';
