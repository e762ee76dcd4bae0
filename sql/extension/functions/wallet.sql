CREATE OR REPLACE FUNCTION game_rules.grant_resources(
    character_id text, resources jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.balances_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_grant_resources';
COMMENT ON FUNCTION game_rules.grant_resources IS
    'Gives a character a bundle such as {"gold": 500}.';

CREATE OR REPLACE FUNCTION game_rules.spend_resources(
    character_id text, resources jsonb,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.balances_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_spend_resources';
COMMENT ON FUNCTION game_rules.spend_resources IS
    'Takes a bundle from a character: all of it, or nothing.';

CREATE OR REPLACE FUNCTION game_rules.balance(
    character_id text, resource text, mode text DEFAULT NULL)
RETURNS bigint
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_balance';
COMMENT ON FUNCTION game_rules.balance IS 'How much of a resource a character holds.';

CREATE OR REPLACE FUNCTION game_rules.wallet(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.wallet_line
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_wallet';
COMMENT ON FUNCTION game_rules.wallet IS
    'All that a character holds, with the energy that is due, and when more of that comes.';

CREATE OR REPLACE FUNCTION game_rules.deadlines(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.deadline
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_deadlines';
COMMENT ON FUNCTION game_rules.deadlines IS 'What a character is going to lose, and when.';

CALL game_rules_data.expose('support', 'balance', 'wallet', 'deadlines');
