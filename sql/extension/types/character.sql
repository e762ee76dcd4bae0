CREATE TYPE game_rules.kill_result AS (
    character_id text, xp bigint, job_xp bigint, gold bigint, level integer, loot jsonb,
    seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.kill_result IS 'What one member was awarded, and their level afterwards.';

CREATE TYPE game_rules.experience_result AS (
    level integer, xp bigint, job_xp bigint, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.experience_result IS 'A character''s level and XP, as set.';

CREATE TYPE game_rules.experience_state AS (
    level integer, xp bigint, job_xp bigint, next_level_xp bigint);
COMMENT ON TYPE game_rules.experience_state IS
    'A character''s level and XP, and the XP at which the next level starts, if there is one.';

CREATE TYPE game_rules.stat_result AS (
    old_value integer, new_value integer, undo_until timestamptz, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.stat_result IS 'A change of a stat. Without one, undo_until is NULL.';

CREATE TYPE game_rules.undo_result AS (
    old_value integer, new_value integer, seq bigint, replayed boolean);
COMMENT ON TYPE game_rules.undo_result IS 'A stat before and after an undo.';

CREATE TYPE game_rules.stat_state AS (
    stat text, value integer, min_value integer, max_value integer, name text, retired boolean);
COMMENT ON TYPE game_rules.stat_state IS 'A stat and its bounds.';

CREATE TYPE game_rules.sheet_line AS (stat text, base integer, equipment bigint, value bigint);
COMMENT ON TYPE game_rules.sheet_line IS
    'A stat: the character''s own, what equipment adds, and their sum.';

CREATE TYPE game_rules.character_part AS (number integer, document jsonb);
COMMENT ON TYPE game_rules.character_part IS 'One part of an exported character. They count from 1.';
