CREATE OR REPLACE FUNCTION game_rules.character_state(character_id text, mode text DEFAULT NULL)
RETURNS jsonb
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_character_state';
COMMENT ON FUNCTION game_rules.character_state IS
    'All that a login screen needs, as of one moment. Its size does not grow with the items in the '
    'bag. It has character_id, mode, frozen, last_seq, as_of and rules_version. The members '
    'balances and refills come from wallet(), bag from bag_space(), sheet from character_sheet(), '
    'modifiers from active_modifiers(), cohorts from cohorts_of(), and equipment from '
    'item_details(). The members experience, adventure, deadlines, jobs, queues, tracks and modes '
    'come from the functions of those names, without the bag''s items. For all modes, it has debts, '
    'and in mail the counts waiting and to_recall.';

CALL game_rules_data.expose('support', 'character_state');
