# Two calls that use the same two once keys in opposite order never deadlock.
#
# A third session holds a key that lies between the two in each call.  If each call took its keys
# as its steps ran, each would hold its first key at that gate, and then want the other's.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		PERFORM game_rules.create_character(id) FROM unnest(ARRAY['aria', 'bram', 'cleo']) id;
	END $$;
	CREATE FUNCTION redeem(id text, VARIADIC keys text[]) RETURNS jsonb
	RETURN (game_rules.transact(id, 'redeem',
		(SELECT jsonb_agg(jsonb_build_object('once', key)) FROM unnest(keys) key)
			|| jsonb_build_object('grant', jsonb_build_object('gold', 10)))).gained;
}
teardown { DROP FUNCTION redeem; DROP EXTENSION game_rules; }

session gate
setup { BEGIN; }
step shut { SELECT redeem('cleo', 'gate-1', 'gate-2'); }
step open { ROLLBACK; }

session first
step aria_redeems { SELECT redeem('aria', 'first', 'gate-1', 'second'); }

session second
step bram_redeems { SELECT redeem('bram', 'second', 'gate-2', 'first'); }
step look { SELECT character_id, amount FROM game_rules.balances ORDER BY 1; }

permutation shut aria_redeems bram_redeems(aria_redeems) open look
