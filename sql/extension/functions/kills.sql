CREATE OR REPLACE FUNCTION game_rules.award_kill(
    character_ids text[], monster_level integer, xp bigint, job_xp bigint DEFAULT 0,
    gold bigint DEFAULT 0, gold_chance numeric DEFAULT 1, loot_table text DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.kill_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_award_kill';
COMMENT ON FUNCTION game_rules.award_kill IS
    'Shares out a kill. Each member gets XP after their own level penalty, and rolls for their '
    'part of the gold and for loot.';

CREATE OR REPLACE FUNCTION game_rules.roll_loot(
    character_id text, loot_table text, cost jsonb DEFAULT @LEFT_OUT_JSON@,
    rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.gain_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_roll_loot';
COMMENT ON FUNCTION game_rules.roll_loot IS
    'Rolls a loot table, after charging a bundle for it if one is given.';

CREATE OR REPLACE FUNCTION game_rules.set_experience(
    character_id text, level integer DEFAULT NULL, xp bigint DEFAULT NULL,
    job_xp bigint DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.experience_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_set_experience';
COMMENT ON FUNCTION game_rules.set_experience IS
    'Sets a character''s level, XP or job XP outright. Of level and XP, either one gives the '
    'other. If both are given, they must agree with the curve.';

CREATE OR REPLACE FUNCTION game_rules.experience(character_id text, mode text DEFAULT NULL)
RETURNS game_rules.experience_state
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_experience';
COMMENT ON FUNCTION game_rules.experience IS 'A character''s level, XP and job XP.';

CALL game_rules_data.expose('support', 'experience');
