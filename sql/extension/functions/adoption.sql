CREATE OR REPLACE FUNCTION game_rules_data.prepare_adoption(character_id text, part integer, mode text)
RETURNS text LANGUAGE c AS 'MODULE_PATHNAME', 'gr_prepare_adoption';
COMMENT ON FUNCTION game_rules_data.prepare_adoption IS
    'Creates and locks a character. Returns the mode to adopt it into, or NULL if that is done.';

CREATE OR REPLACE FUNCTION game_rules_data.write_opening_entry(
    character_id text, resources jsonb, items jsonb, level integer, xp bigint, job_xp bigint,
    stats jsonb, part integer, reason text, mode text)
RETURNS game_rules.action_result LANGUAGE c AS 'MODULE_PATHNAME', 'gr_adopt_character';
COMMENT ON FUNCTION game_rules_data.write_opening_entry IS 'The action behind adopt_character().';

CREATE OR REPLACE FUNCTION game_rules.adopt_character(
    character_id text, resources jsonb DEFAULT NULL, items jsonb DEFAULT NULL,
    level integer DEFAULT NULL, xp bigint DEFAULT NULL, job_xp bigint DEFAULT NULL,
    stats jsonb DEFAULT NULL, part integer DEFAULT NULL, reason text DEFAULT NULL,
    mode text DEFAULT NULL)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    into_mode text := game_rules_data.prepare_adoption(character_id, part, mode);
BEGIN
    IF into_mode IS NULL THEN
        RETURN false;
    END IF;
    PERFORM game_rules_data.write_opening_entry(
        character_id, resources, items, level, xp, job_xp, stats, part, reason, into_mode);
    RETURN true;
END
$$;
COMMENT ON FUNCTION game_rules.adopt_character IS
    'Creates a character with what it had in an existing game, as one opening entry. Returns false, '
    'and changes nothing, if that has been done or the character erased. An item has a template, '
    'and may have item_id, rarity, enhancement_level, bonus_properties, equipped_slot, locked, '
    'attributes, data, bound and lasts_seconds. Bonus properties that are left out are rolled. '
    'Resources are added to what the character has. For energy, the amount replaces the bar, though '
    'a granted surplus stays, and no amount means a full bar. Of level and xp, either gives the '
    'other; with both, the higher level is kept. Each mode, which must be unlocked, and each part '
    'is adopted separately, so use parts for more than 1,000 items. Retired keys can be adopted.';

CALL game_rules_data.expose('operator', 'adopt_character');
