# Two connections cannot spend or give away the same thing twice.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		PERFORM game_rules.create_character(id) FROM unnest(ARRAY['aria', 'bram', 'cleo']) id;
		PERFORM game_rules.grant_resources('aria', jsonb_build_object('gold', 700));
		PERFORM game_rules.grant_item('aria', 'iron_longsword', 'sword');
	END $$;
}
teardown { DROP EXTENSION game_rules; }

session first
setup { BEGIN; }
step spend { SELECT balances FROM game_rules.spend_resources('aria', jsonb_build_object('gold', 500)); }
step give_to_bram { SELECT item_id FROM game_rules.transfer_item('aria', 'bram', 'sword'); }
step create { SELECT game_rules.create_character('dara'); }
step commit { COMMIT; }
step rollback { ROLLBACK; }

session second
step spend_too
{
	SELECT balances
	FROM game_rules.spend_resources('aria', jsonb_build_object('gold', 500));
}
step give_to_cleo { SELECT item_id FROM game_rules.transfer_item('aria', 'cleo', 'sword'); }
step create_too { SELECT game_rules.create_character('dara'); }
step pay_bram
{
	SELECT balances
	FROM game_rules.grant_resources('bram', jsonb_build_object('gold', 1));
}
step look
{
	SELECT game_rules.balance('aria', 'gold') AS gold,
		(SELECT array_agg(character_id) FROM game_rules.items) AS sword_owners,
		(SELECT count(*) FROM game_rules.audit()) AS discrepancies;
}

# Of 700 gold, only one spends 500.  The other may if the first rolls back.
permutation spend spend_too commit look
permutation spend spend_too rollback look

# An item goes to one receiver.
permutation give_to_bram give_to_cleo commit look

# Readers and other characters do not wait.
permutation spend look pay_bram commit look

# A character is created once.
permutation create create_too commit
