CREATE OR REPLACE FUNCTION game_rules.names()
RETURNS SETOF game_rules.display_name
LANGUAGE c STABLE PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_names';
COMMENT ON FUNCTION game_rules.names IS
    'The name of each resource, rarity, slot, property, attribute, signature_effect, '
    'item_template, loot_table, stat, custom_action, queue and named modifier, in the rules'' order. The '
    'kinds currency and dignity_stat repeat the resource and the stat that the settings choose.';

CALL game_rules_data.expose('public', 'names');
