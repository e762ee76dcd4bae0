# Erasing and pruning beside live play, and beside each other.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		SET LOCAL game_rules.test_clock = '2001-01-01';
		PERFORM game_rules.init('test secret');
		PERFORM game_rules.adopt_character(id, jsonb_build_object('gold', 100))
		FROM unnest(ARRAY['aria', 'bram', 'cleo']) id;
		PERFORM game_rules.transfer_resources('aria', 'bram', jsonb_build_object('gold', 1), 'Old');
	END $$;
}
teardown { DROP EXTENSION game_rules; }

session player
step begin_player { BEGIN; }
step pay_bram
{
	SELECT seq FROM game_rules.transfer_resources('aria', 'bram', jsonb_build_object('gold', 5), 'New');
}
step spend { SELECT seq FROM game_rules.spend_resources('aria', jsonb_build_object('gold', 1)); }
step commit_player { COMMIT; }

session eraser
step begin_eraser { BEGIN; }
step snapshot { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM game_rules.characters; }
step erase_bram { SELECT * FROM game_rules.erase_character('bram'); }
step commit_eraser { COMMIT; }

session other
step begin_other { BEGIN; }
step erase_aria { SELECT * FROM game_rules.erase_character('aria'); }
step prune { SELECT entries, characters, skipped FROM game_rules.prune_journal('infinity'); }
step adopt_bram { SELECT game_rules.adopt_character('bram', jsonb_build_object('gold', 100)); }
step snapshot_other { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM game_rules.characters; }
step create_bram { SELECT game_rules.create_character('bram'); }
step count { SELECT count(*) FROM game_rules.characters; }
step commit_other { COMMIT; }
step check
{
	SELECT count(*) AS traces, (SELECT count(*) FROM game_rules.audit()) AS discrepancies
	FROM game_rules.journal WHERE counterparty IS NOT NULL OR reason IS NOT NULL;
}

# An erasure waits for a trade, and then erases that too.
permutation begin_player pay_bram erase_bram commit_player check

# With a snapshot that cannot see the trade, it has to be retried.
permutation snapshot pay_bram erase_bram commit_eraser erase_bram check

# A partner plays on during an erasure, but a trade waits and finds nobody.
permutation begin_eraser erase_bram spend pay_bram commit_eraser check

# Two partners' erasures take turns, and so do an erasure and a prune.
permutation begin_eraser erase_bram erase_aria commit_eraser check
permutation begin_eraser erase_bram prune commit_eraser check

# An adoption that waits for an erasure does not bring the character back.
permutation begin_eraser erase_bram adopt_bram commit_eraser count

# Nor does a creation, even with a snapshot from before the erasure.
permutation begin_eraser erase_bram create_bram commit_eraser count
permutation snapshot_other erase_bram create_bram commit_other count

# A prune never waits for a player, and leaves them to the next one.
permutation begin_player spend prune commit_player prune check
permutation begin_other prune spend commit_other check
