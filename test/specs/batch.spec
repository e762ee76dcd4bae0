# Batches never deadlock with each other or with single calls, and wait only so long.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		PERFORM game_rules.create_character(id),
			game_rules.grant_resources(id, jsonb_build_object('gold', 100))
		FROM unnest(ARRAY['aria', 'bram', 'cleo', 'dara']) id;
	END $$;

	CREATE FUNCTION gift(id text, VARIADIC keys text[] DEFAULT ARRAY[]::text[]) RETURNS jsonb
	RETURN jsonb_build_object('call', 'transact', 'character_id', id, 'action', 'gift', 'steps',
		to_jsonb(ARRAY(SELECT jsonb_build_object('once', key) FROM unnest(keys) key))
			|| jsonb_build_object('grant', jsonb_build_object('gold', 1)));

	CREATE FUNCTION payment(id text, other text) RETURNS jsonb
	RETURN jsonb_build_object('call', 'transfer_resources', 'character_id', id,
		'to_character_id', other, 'resources', jsonb_build_object('gold', 10));

	CREATE FUNCTION batch(VARIADIC calls jsonb[]) RETURNS TABLE (outcome text) LANGUAGE sql AS $$
		SELECT coalesce(error ->> 'sqlstate' || ' ' || (error ->> 'message'), 'done')
		FROM game_rules.run_batch((
			SELECT jsonb_agg(call || jsonb_build_object('request_id', gen_random_uuid()))
			FROM unnest(calls) call))
	$$;
}
teardown { DROP FUNCTION batch, gift, payment; DROP EXTENSION game_rules; }

session holder
setup { BEGIN; }
step hold_aria { SELECT batch(gift('aria')); }
step hold_bram { SELECT batch(gift('bram')); }
step hold_key { SELECT batch(gift('dara', 'b')); }
step erase_bram { SELECT FROM game_rules.erase_character('bram'); }
step release { COMMIT; }

session first
setup { SET game_rules.batch_wait = '5min'; }
step forwards { SELECT batch(gift('aria'), gift('bram'), gift('cleo')); }
step hurry { SET game_rules.batch_wait = '20ms'; }
step never_wait { SET game_rules.batch_wait = 0; }
step chain
{
	SELECT batch(gift('aria'), gift('bram'), payment('aria', 'bram'), gift('aria'), gift('cleo'));
}
step repeatable { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT; }
step rollback { ROLLBACK; }
step settle { }
step redeem { SELECT batch(gift('aria', 'a', 'b', 'c'), gift('aria'), gift('cleo', 'a', 'c')); }

session second
setup { SET game_rules.batch_wait = '5min'; }
step backwards { SELECT batch(gift('cleo'), gift('bram'), gift('aria')); }
step redeem_again { SELECT batch(gift('aria', 'b')); }

session single
step pay { SELECT replayed FROM game_rules.transfer_resources('cleo', 'aria', jsonb_build_object('gold', 10)); }
step look { SELECT character_id, amount FROM game_rules.balances ORDER BY 1; }

# If each batch locked as its calls ran, each would hold one character at Bram's gate, and want the other's.
permutation hold_bram forwards backwards(forwards) release look
permutation hold_bram backwards pay(backwards) release look

# While a batch waits for Aria, it holds no later character.
permutation hold_aria backwards hold_bram release look

# Only Bram's calls are refused, and those of Aria that would overtake her payment to him.
permutation hold_bram hurry chain(*) settle look release
permutation hold_bram never_wait chain look release

# A character may be gone once the wait is over.
permutation erase_bram forwards release look

# A snapshot that is too old fails the whole batch, as it does a single call.
permutation repeatable hold_bram forwards release rollback look

# A once key that another transaction has makes its call busy, and frees the call's other keys.
permutation hold_key redeem(*) settle look release redeem_again
