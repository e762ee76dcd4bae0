-- Everyone has taken the plain action once.
SELECT count(game_rules.perform_action(character_id, 'work')) FROM game_rules.characters;
