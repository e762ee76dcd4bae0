# Two operators at once refund, grant and adopt only once.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		PERFORM game_rules.adopt_character('aria', jsonb_build_object('gold', 100));
		PERFORM game_rules.spend_resources('aria', jsonb_build_object('gold', 30));
		PERFORM game_rules.mass_grant('sorry', jsonb_build_object('gold', 5), ARRAY['nobody']);
	END $$;
}
teardown { DROP EXTENSION game_rules; }

session first
setup { BEGIN; }
step refund { SELECT returned FROM game_rules.refund('aria', 2, 'Ticket'); }
step grant { SELECT granted FROM game_rules.mass_grant('sorry', jsonb_build_object('gold', 5)); }
step adopt { SELECT game_rules.adopt_character('bram', jsonb_build_object('gold', 7)); }
step rotate { SELECT game_rules.rotate_secret(); }
step switch_off { SELECT game_rules.disable_action('spend_resources'); }
step commit { COMMIT; }

session second
step refund_too { SELECT returned FROM game_rules.refund('aria', 2, 'Ticket'); }
step grant_too { SELECT granted FROM game_rules.mass_grant('sorry', jsonb_build_object('gold', 5)); }
step adopt_too { SELECT game_rules.adopt_character('bram', jsonb_build_object('gold', 7)); }
step rotate_too { SELECT game_rules.rotate_secret(); }
step reveal { SELECT encode(game_rules.reveal_secret(1), 'escape'); }
step spend { SELECT seq FROM game_rules.spend_resources('aria', jsonb_build_object('gold', 1)); }
step show { SELECT character_id, amount FROM game_rules.balances ORDER BY 1; }

permutation refund refund_too commit show
permutation grant grant_too commit show
permutation adopt adopt_too commit show

# A rotation and a switch count from their commit, in every session.
permutation rotate reveal rotate_too commit reveal
permutation switch_off spend commit spend
