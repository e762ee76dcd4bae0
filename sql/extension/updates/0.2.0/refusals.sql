CREATE OR REPLACE FUNCTION game_rules_data.refuse_change() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM game_rules_data.refuse('version_is_final',
        'a published version of the rules cannot be changed or removed', 'Publish a new version instead.');
    RETURN NULL;
END
$$;
