# One request sent twice at once is carried out once, at every isolation level.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		PERFORM game_rules.create_character(id),
			game_rules.grant_resources(id,
				jsonb_build_object('gold', 9000, 'uncommon_shard', 50, 'rare_core', 50)),
			game_rules.grant_item(id, 'iron_longsword', 'sword')
		FROM unnest(ARRAY['aria', 'bram']) id;
	END $$;
}
teardown { DROP EXTENSION game_rules; }

session first
setup { BEGIN; }
step send { SELECT seq, replayed FROM game_rules.enhance_item('aria', 'sword', request_id => 'r'); }
step tap { SELECT success FROM game_rules.enhance_item('aria', 'sword', expected_level => 0); }
step commit { COMMIT; }
step rollback { ROLLBACK; }

session second
setup { RESET default_transaction_isolation; }
step repeatable_read { SET default_transaction_isolation = 'repeatable read'; }
step serializable { SET default_transaction_isolation = 'serializable'; }
step resend { SELECT seq, replayed FROM game_rules.enhance_item('aria', 'sword', request_id => 'r'); }
step misuse
{
	SELECT seq
	FROM game_rules.spend_resources('aria', jsonb_build_object('gold', 1), request_id => 'r');
}
step as_bram { SELECT seq, replayed FROM game_rules.enhance_item('bram', 'sword', request_id => 'r'); }
step tap_again { SELECT success FROM game_rules.enhance_item('aria', 'sword', expected_level => 0); }
step gold { SELECT game_rules.balance('aria', 'gold'); }

# The second call waits, and then replays, or takes over from one that rolled back.
permutation send resend commit gold
permutation send resend rollback gold
permutation send misuse commit gold

# Above READ COMMITTED it fails with 40001, and its retry replays.
permutation repeatable_read send resend commit resend gold
permutation serializable send resend commit resend gold

# Another character's use of the id neither waits nor replays.
permutation send as_bram commit

# A double tap without a request id buys one attempt.
permutation tap tap_again commit gold
