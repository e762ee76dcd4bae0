CREATE OR REPLACE FUNCTION game_rules.enhance_item(
    character_id text, item_id text, expected_level integer DEFAULT @LEFT_OUT_INT@,
    rules_version integer DEFAULT @LEFT_OUT_INT@, protect boolean DEFAULT false,
    expected_seq bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.enhance_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_enhance_item';
COMMENT ON FUNCTION game_rules.enhance_item IS
    'Pays for one attempt at the next level, and rolls it. A lost roll is a result, and stays '
    'paid. With protect, also pays to make a failure harmless.';

CREATE OR REPLACE FUNCTION game_rules.enhance_with(
    character_id text, item_id text, method text, expected_level integer DEFAULT @LEFT_OUT_INT@,
    rules_version integer DEFAULT @LEFT_OUT_INT@, protect boolean DEFAULT false,
    expected_seq bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.enhance_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_enhance_item';
COMMENT ON FUNCTION game_rules.enhance_with IS
    'enhance_item() by one of the next level''s methods. A null method is the ordinary step.';

CREATE OR REPLACE FUNCTION game_rules.enhance_until(
    character_id text, item_id text, target_level integer, budget jsonb DEFAULT @LEFT_OUT_JSON@,
    max_attempts integer DEFAULT @LEFT_OUT_INT@, expected_level integer DEFAULT @LEFT_OUT_INT@,
    rules_version integer DEFAULT @LEFT_OUT_INT@, protect boolean DEFAULT false,
    expected_seq bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.enhance_until_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_enhance_until';
COMMENT ON FUNCTION game_rules.enhance_until IS
    'Makes the attempts that single calls would, until the target is reached or the next one '
    'cannot be paid. A budget caps the resources that it names. With protect, it stops before a '
    'harmful step that offers no protection.';

CREATE OR REPLACE FUNCTION game_rules.reforge_item(
    character_id text, item_id text, rules_version integer DEFAULT @LEFT_OUT_INT@,
    expected_seq bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reforge_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_reforge_item';
COMMENT ON FUNCTION game_rules.reforge_item IS
    'Pays to roll all of an item''s bonus properties again.';

CREATE OR REPLACE FUNCTION game_rules.enhance_quote(
    character_id text, item_id text, protect boolean DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.enhance_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_enhance_quote';
COMMENT ON FUNCTION game_rules.enhance_quote IS 'What enhance_item() would cost and risk now.';

CREATE OR REPLACE FUNCTION game_rules.enhance_options(
    character_id text, item_id text, protect boolean DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.enhance_option
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp ROWS 3
AS 'MODULE_PATHNAME', 'gr_enhance_options';
COMMENT ON FUNCTION game_rules.enhance_options IS
    'What enhance_with() would cost and risk now: by the ordinary step, and then by each method.';

CREATE OR REPLACE FUNCTION game_rules.reforge_quote(
    character_id text, item_id text, mode text DEFAULT NULL)
RETURNS game_rules.reforge_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_reforge_quote';
COMMENT ON FUNCTION game_rules.reforge_quote IS 'What reforge_item() would cost now.';

CREATE OR REPLACE FUNCTION game_rules.enhancement_cost(level integer, ladder text DEFAULT NULL)
RETURNS jsonb
LANGUAGE c STABLE PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_enhancement_cost';
COMMENT ON FUNCTION game_rules.enhancement_cost IS 'The cost of one attempt to reach a level.';

CREATE OR REPLACE FUNCTION game_rules.reforge_cost(rarity text)
RETURNS jsonb
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_reforge_cost';
COMMENT ON FUNCTION game_rules.reforge_cost IS 'The cost of one reforge at a rarity.';

CREATE OR REPLACE FUNCTION game_rules.enhancement_stat_bonus(base_stat bigint, level integer)
RETURNS bigint
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_enhancement_stat_bonus';
COMMENT ON FUNCTION game_rules.enhancement_stat_bonus IS
    'What an enhancement level adds to a base stat.';

CALL game_rules_data.expose('support', 'enhance_quote', 'enhance_options', 'reforge_quote');
CALL game_rules_data.expose(
    'public', 'enhancement_cost', 'reforge_cost', 'enhancement_stat_bonus');
