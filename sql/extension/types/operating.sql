CREATE TYPE game_rules.streak_attempt AS (
    attempt integer, seq bigint, level integer, chance numeric, draw numeric, success boolean,
    run_chance numeric, odds text, reversed_by bigint);
COMMENT ON TYPE game_rules.streak_attempt IS
    'An attempt, which succeeds if its draw is below its chance, the chance of failing all so far, '
    'and the entry that refunded it, if any.';

CREATE TYPE game_rules.roll_check AS (
    generation integer, subject text, purpose text, attempt bigint, range bigint, draw bigint,
    verified boolean);
COMMENT ON TYPE game_rules.roll_check IS
    'A recorded draw, and whether its secret gives the same. NULL if the secret is another game''s.';

CREATE TYPE game_rules.refund_result AS (returned jsonb, taken jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.refund_result IS 'The resources and items that a refund gave and took back.';

CREATE TYPE game_rules.found_entry AS (
    character_id text, seq bigint, recorded_at timestamptz, mode text, action text, item_id text,
    rules_version integer, paid jsonb, gained jsonb, refundable boolean, reversed_by bigint);
COMMENT ON TYPE game_rules.found_entry IS
    'A journal entry. It is refundable if its action is, and no entry has reversed it.';

CREATE TYPE game_rules.entry_total AS (
    action text, mode text, resource text, entries bigint, characters bigint, paid numeric,
    gained numeric, reversed bigint);
COMMENT ON TYPE game_rules.entry_total IS
    'What the entries of one action moved of one resource, and how many of them have been reversed.';

CREATE TYPE game_rules.gift_result AS (gained jsonb, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.gift_result IS 'What a campaign gave a character.';

CREATE TYPE game_rules.grant_batch AS (granted integer, refused jsonb, next_character_id text);
COMMENT ON TYPE game_rules.grant_batch IS
    'One batch of a mass grant: how many were paid, why others were not, and where the next starts.';

CREATE TYPE game_rules.resource_flow AS (
    day date, mode text, resource text, action text, sources numeric, sinks numeric);
COMMENT ON TYPE game_rules.resource_flow IS
    'How much of a resource one action brought into the game, and took out of it, on a UTC day.';

CREATE TYPE game_rules.erasure AS (entries bigint, items bigint, other_entries bigint);
COMMENT ON TYPE game_rules.erasure IS
    'What an erasure deleted, and how many entries of other characters it changed.';

CREATE TYPE game_rules.prune_batch AS (
    entries bigint, characters integer, skipped integer, cutoff timestamptz, next_character_id text);
COMMENT ON TYPE game_rules.prune_batch IS
    'One batch of pruning: what it folded, how many characters it left, and where the next starts.';
