CREATE OR REPLACE FUNCTION game_rules.start_adventuring(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_start_adventuring';
COMMENT ON FUNCTION game_rules.start_adventuring IS
    'Lets a character take part in the adventure of a mode. Harmless a second time.';

CREATE OR REPLACE FUNCTION game_rules.collect_income(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.income_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_collect_income';
COMMENT ON FUNCTION game_rules.collect_income IS
    'Pays the income that is due. It reports only the live currency, and the journal has any '
    'earlier one too.';

CREATE OR REPLACE FUNCTION game_rules.hire(
    character_id text, adventurer text, quantity bigint DEFAULT 1,
    rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.hire_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_hire';
COMMENT ON FUNCTION game_rules.hire IS
    'Hires adventurers of one kind, for what as many single hires would cost.';

CREATE OR REPLACE FUNCTION game_rules.buy_upgrade(
    character_id text, upgrade text, rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.cost_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_buy_upgrade';
COMMENT ON FUNCTION game_rules.buy_upgrade IS 'Buys an upgrade of any of the three kinds.';

CREATE OR REPLACE FUNCTION game_rules.fight_boss(
    character_id text, boss text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reward_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_fight_boss';
COMMENT ON FUNCTION game_rules.fight_boss IS 'Beats a boss, if the party''s power matches its HP.';

CREATE OR REPLACE FUNCTION game_rules.start_quest(
    character_id text, quest text, rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.timer_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_start_quest';
COMMENT ON FUNCTION game_rules.start_quest IS
    'Sets out on a quest. One can be under way at a time.';

CREATE OR REPLACE FUNCTION game_rules.finish_quest(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.quest_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_finish_quest';
COMMENT ON FUNCTION game_rules.finish_quest IS
    'Rolls the quest whose time is up. A failure is a result, and costs only the time.';

CREATE OR REPLACE FUNCTION game_rules.abandon_quest(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_abandon_quest';
COMMENT ON FUNCTION game_rules.abandon_quest IS 'Gives up the quest that is under way.';

CREATE OR REPLACE FUNCTION game_rules.start_exploration(
    character_id text, area text, rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.timer_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_start_exploration';
COMMENT ON FUNCTION game_rules.start_exploration IS
    'Sets out to explore an area. One can be under way at a time.';

CREATE OR REPLACE FUNCTION game_rules.finish_exploration(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.exploration_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_finish_exploration';
COMMENT ON FUNCTION game_rules.finish_exploration IS
    'Rolls the loot of the exploration whose time is up.';

CREATE OR REPLACE FUNCTION game_rules.abandon_exploration(
    character_id text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_abandon_exploration';
COMMENT ON FUNCTION game_rules.abandon_exploration IS 'Gives up the exploration that is under way.';

CREATE OR REPLACE FUNCTION game_rules.craft(
    character_id text, recipe text, quantity bigint DEFAULT 1,
    rules_version integer DEFAULT @LEFT_OUT_INT@, reason text DEFAULT NULL,
    request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.gain_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_craft';
COMMENT ON FUNCTION game_rules.craft IS
    'Makes a recipe, as many times as the quantity says. The character need not be adventuring.';

CREATE OR REPLACE FUNCTION game_rules.claim_achievement(
    character_id text, achievement text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reward_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_claim_achievement';
COMMENT ON FUNCTION game_rules.claim_achievement IS
    'Pays an achievement whose goal is reached, once.';

CREATE OR REPLACE FUNCTION game_rules.claim_daily_challenge(
    character_id text, challenge text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reward_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_claim_daily_challenge';
COMMENT ON FUNCTION game_rules.claim_daily_challenge IS
    'Pays one of today''s challenges whose goal is reached, once that day.';

CREATE OR REPLACE FUNCTION game_rules.prestige(
    character_id text, rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reset_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_prestige';
COMMENT ON FUNCTION game_rules.prestige IS
    'Resets the run, for the currency that buys prestige upgrades.';

CREATE OR REPLACE FUNCTION game_rules.transcendence(
    character_id text, rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reset_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_transcendence';
COMMENT ON FUNCTION game_rules.transcendence IS
    'Resets the run and the prestige upgrades, for the currency that buys transcendence upgrades.';

CREATE OR REPLACE FUNCTION game_rules.apotheosis(
    character_id text, rules_version integer DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.reset_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_apotheosis';
COMMENT ON FUNCTION game_rules.apotheosis IS
    'Resets the mode, and unlocks those that follow it. Needs every transcendence upgrade.';

CREATE OR REPLACE FUNCTION game_rules.adventure(character_id text, mode text DEFAULT NULL)
RETURNS game_rules.adventure_state
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_adventure';
COMMENT ON FUNCTION game_rules.adventure IS 'A character''s zone, power, income and timers.';

CREATE OR REPLACE FUNCTION game_rules.options(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.option
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_options';
COMMENT ON FUNCTION game_rules.options IS
    'Every step of the adventure, with its cost and odds, and what blocks it if anything does. The '
    'action is the function to call, with the key if it takes one. It is NULL for zones and sets. '
    'The column owned counts what is hired, bought, won, claimed, open or worn. Rewards and '
    'chances are as scaled for the mode. The details are what only some kinds have: income, power, '
    'cost_growth, the multipliers, templates, metric, ends_at, loot_table and the goods. A locked '
    'mode reads as a new game in which every step is refused.';

CREATE OR REPLACE FUNCTION game_rules.hire_quote(
    character_id text, adventurer text, quantity bigint DEFAULT 1, mode text DEFAULT NULL)
RETURNS game_rules.hire_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_hire_quote';
COMMENT ON FUNCTION game_rules.hire_quote IS 'What hire() would cost now.';

CREATE OR REPLACE FUNCTION game_rules.reset_preview(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.reset_terms
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_reset_preview';
COMMENT ON FUNCTION game_rules.reset_preview IS
    'What each of the three resets would pay and clear now.';

CALL game_rules_data.expose('support', 'adventure', 'options', 'hire_quote', 'reset_preview');
