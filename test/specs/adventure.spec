# Steps of the adventure that arrive twice at once, without a request id, pay once.

setup
{
	CREATE EXTENSION game_rules;
	SET search_path = game_rules_draft;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		INSERT INTO modes (key, name) VALUES ('race', 'Race'), ('rest', 'Rest');
		UPDATE settings SET first_mode = 'race';
		UPDATE resets SET threshold = 1000, reward = 10, root = 1 WHERE reset = 'prestige';
		INSERT INTO zones VALUES ('track', 'race', 1, 'Track');
		INSERT INTO adventurers
			VALUES ('runner', 'race', 1, 'Runner', NULL, jsonb_build_object(), 1, 10, 1);
		INSERT INTO bosses
			VALUES ('rival', 'race', 1, 'Rival', 'track', 1, jsonb_build_object('gold', 1));
		INSERT INTO quests
			VALUES ('lap', 'race', 1, 'Lap', 'track', 60, 0, jsonb_build_object('gold', 2));
		INSERT INTO achievements
			VALUES ('coach', 'race', 1, 'Coach', 'hires', 1, jsonb_build_object('gold', 3));
		INSERT INTO daily_challenges
			VALUES ('drills', 'race', 1, 'Drills', 'hires', 1, jsonb_build_object('gold', 4));
		PERFORM game_rules.publish_rules('A race');

		SET LOCAL game_rules.test_clock = '2030-01-01 00:00:00+00';
		PERFORM game_rules.create_character('aria'), game_rules.start_adventuring('aria'),
			game_rules.hire('aria', 'runner'), game_rules.start_quest('aria', 'lap');
	END $$;
}
teardown { DROP EXTENSION game_rules; }

# By now 1,000 gold is due, which is enough for a prestige.
session first
setup { SET game_rules.test_clock = '2030-01-01 00:01:40+00'; BEGIN; }
step prestige { SELECT gained FROM game_rules.prestige('aria'); }
step collect { SELECT income FROM game_rules.collect_income('aria'); }
step fight { SELECT gained FROM game_rules.fight_boss('aria', 'rival'); }
step finish { SELECT gained FROM game_rules.finish_quest('aria'); }
step claim { SELECT gained FROM game_rules.claim_achievement('aria', 'coach'); }
step daily { SELECT gained FROM game_rules.claim_daily_challenge('aria', 'drills'); }
step switch { SELECT new_mode FROM game_rules.switch_mode('aria', 'rest'); }
step commit { COMMIT; }
step rollback { ROLLBACK; }

session second
setup { SET game_rules.test_clock = '2030-01-01 00:01:40+00'; RESET default_transaction_isolation; }
step repeatable_read { SET default_transaction_isolation = 'repeatable read'; }
step prestige2 { SELECT gained FROM game_rules.prestige('aria'); }
step collect2 { SELECT income FROM game_rules.collect_income('aria'); }
step fight2 { SELECT gained FROM game_rules.fight_boss('aria', 'rival'); }
step finish2 { SELECT gained FROM game_rules.finish_quest('aria'); }
step finish_in_race { SELECT gained FROM game_rules.finish_quest('aria', mode => 'race'); }
step claim2 { SELECT gained FROM game_rules.claim_achievement('aria', 'coach'); }
step daily2 { SELECT gained FROM game_rules.claim_daily_challenge('aria', 'drills'); }
step wallet
{
	SELECT mode, resource, amount, (SELECT count(*) FROM game_rules.audit()) AS discrepancies
	FROM game_rules.balances;
}

permutation prestige prestige2 commit wallet
permutation prestige prestige2 rollback wallet
permutation repeatable_read prestige prestige2 commit prestige2 wallet
permutation collect collect2 commit wallet
permutation fight fight2 commit wallet
permutation finish finish2 commit wallet
permutation claim claim2 commit wallet
permutation daily daily2 commit wallet

# A quest does not pay into the run after its own, or into the mode that is switched to.
permutation prestige finish2 commit wallet
permutation switch finish_in_race commit wallet
