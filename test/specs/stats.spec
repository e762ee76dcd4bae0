# Two devices change one stat at once.  Strength starts at 11, by entry 1.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		UPDATE game_rules_draft.settings SET undo_seconds = 3600;
		PERFORM game_rules.publish_rules('Time for a slow machine to undo');
		PERFORM game_rules.create_character('aria');
		PERFORM game_rules.adjust_stat('aria', 'strength', 1);
	END $$;
}
teardown { DROP EXTENSION game_rules; }

session phone
setup { BEGIN; }
step phone_plus { SELECT new_value FROM game_rules.adjust_stat('aria', 'strength', 1); }
step phone_undo { SELECT new_value FROM game_rules.undo_stat_change('aria', 1); }
step commit { COMMIT; }

session tablet
step tablet_plus { SELECT new_value FROM game_rules.adjust_stat('aria', 'strength', 1); }
step tablet_set { SELECT new_value FROM game_rules.set_stat('aria', 'strength', 15, 11); }
step tablet_undo { SELECT new_value FROM game_rules.undo_stat_change('aria', 1); }
step show { SELECT value FROM game_rules.stats('aria') WHERE stat = 'strength'; }

# Both presses count: 13.
permutation phone_plus tablet_plus commit show

# A value that was expected before the wait is checked after it: 12.
permutation phone_plus tablet_set commit show

# Of two undos, one happens: 10.
permutation phone_undo tablet_undo commit show

# An undo does not wipe out a press that got in first: 12.
permutation phone_plus tablet_undo commit show
