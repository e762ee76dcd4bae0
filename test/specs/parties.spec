# Kills by parties that share members.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		PERFORM game_rules.create_character(id) FROM unnest(ARRAY['aria', 'bram', 'cole']) id;
	END $$;
}
teardown { DROP EXTENSION game_rules; }

session holder
setup { BEGIN; }
step hold_bram { SELECT level FROM game_rules.set_experience('bram', 1); }
step promote_bram { SELECT level FROM game_rules.set_experience('bram', 8); }
step commit { COMMIT; }

session east
step east_wolf
{
	SELECT character_id, xp, replayed
	FROM game_rules.award_kill(ARRAY['aria', 'bram', 'cole'], 1, 300, request_id => 'wolf');
}

session west
step west_bat
{
	SELECT character_id, xp, replayed
	FROM game_rules.award_kill(ARRAY['cole', 'bram', 'aria'], 1, 30, request_id => 'bat');
}
step west_wolf
{
	SELECT character_id, xp, replayed
	FROM game_rules.award_kill(ARRAY['cole', 'bram', 'aria'], 1, 300, request_id => 'wolf');
}
step west_pair
{
	SELECT character_id FROM game_rules.award_kill(ARRAY['cole', 'aria'], 1, 300, request_id => 'wolf');
}
step show { SELECT character_id, xp FROM game_rules.characters ORDER BY 1; }

# Locking in the order given would deadlock here.  Each gets 130 and 13.
permutation hold_bram east_wolf west_bat(east_wolf) commit show

# One kill, reported twice at once in opposite orders, counts once.
permutation hold_bram east_wolf west_wolf(east_wolf) commit show

# Its id is a conflict for a part of the party.
permutation hold_bram east_wolf west_pair(east_wolf) commit show

# The penalty is that of the level after the wait: 0.7 of 130 is 91.
permutation promote_bram east_wolf commit
