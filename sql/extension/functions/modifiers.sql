-- Modifiers and cohorts, as one character has them.

CREATE OR REPLACE FUNCTION game_rules.active_modifiers(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.active_modifier
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_active_modifiers';
COMMENT ON FUNCTION game_rules.active_modifiers IS 'The modifiers that hold for a character now.';

CREATE OR REPLACE FUNCTION game_rules.cohorts_of(character_id text)
RETURNS SETOF game_rules.cohort_membership
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_cohorts_of';
COMMENT ON FUNCTION game_rules.cohorts_of IS
    'A character''s cohort in each experiment that is not retired.';

CALL game_rules_data.expose('support', 'active_modifiers', 'cohorts_of');
