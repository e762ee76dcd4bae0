# An auction has one leader and is settled once, whoever races for it.  The seller's id sorts
# between those of its bidders.

setup
{
	CREATE EXTENSION game_rules;
	CREATE FUNCTION gold(amount bigint) RETURNS jsonb RETURN jsonb_build_object('gold', amount);
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		SET LOCAL game_rules.test_clock = '2030-01-01';
		PERFORM game_rules.create_character(id), game_rules.grant_resources(id, gold(1000))
		FROM unnest(ARRAY['aria', 'bram', 'seller', 'zed']) id;
		PERFORM game_rules.grant_item('seller', 'warden_plate', 'plate'),
			game_rules.start_auction('seller', jsonb_build_object('items', ARRAY['plate']), gold(10), '2030-01-02'),
			game_rules.place_bid('bram', 'seller', 3, gold(10));
	END $$;
}
teardown { DROP FUNCTION gold; DROP EXTENSION game_rules; }

session s1
setup { SET game_rules.test_clock = '2030-01-01 23:59'; BEGIN; }
step end1 { SET game_rules.test_clock = '2030-01-02'; }
step bid1 { SELECT FROM game_rules.place_bid('aria', 'seller', 3, gold(20)); }
step hold1 { SELECT FROM game_rules.grant_resources('bram', gold(1)); }
step raise1 { SELECT FROM game_rules.place_bid('bram', 'seller', 3, gold(40)); }
step settle1 { SELECT sold FROM game_rules.settle_auction('bram', 'seller', 2); }
step return1 { SELECT FROM game_rules.return_parcel('bram', 2); }
step erase1 { SELECT FROM game_rules.erase_character('bram'); }
step commit { COMMIT; }

session s2
setup { SET game_rules.test_clock = '2030-01-01 23:59'; RESET default_transaction_isolation; }
step end2 { SET game_rules.test_clock = '2030-01-02'; }
step repeatable_read { SET default_transaction_isolation = 'repeatable read'; }
step equal2 { SELECT FROM game_rules.place_bid('zed', 'seller', 3, gold(20)); }
step higher2 { SELECT FROM game_rules.place_bid('zed', 'seller', 3, gold(30)); }
step recall2 { SELECT gained FROM game_rules.recall_parcel('bram', 2); }
step settle2 { SELECT sold FROM game_rules.settle_auction('seller', 'bram', 3); }
step tally
{
	SELECT (SELECT string_agg(format('%s:%s:%s', bidder_id, price -> 'gold', leads), ' ' ORDER BY bidder_id)
			FROM game_rules.bids) AS bids,
		(SELECT character_id FROM game_rules.items) AS holder,
		(SELECT amount FROM game_rules.resource_supply) AS gold,
		(SELECT count(*) FROM game_rules.audit()) AS discrepancies;
}

permutation bid1 equal2 commit tally
permutation bid1 higher2 commit tally
permutation repeatable_read bid1 higher2 commit tally

# Outbidding needs no lock on the leader, and a bid is beaten only once that has committed.
permutation hold1 higher2 raise1 commit tally
permutation bid1 recall2 commit recall2 tally

# A last bid against the settlement, and both sides settling at once.
permutation end2 bid1 settle2 commit tally
permutation end1 end2 hold1 settle2 settle1 commit tally

# An operator ends the leading bid without the seller's lock.
permutation end2 return1 settle2 commit tally
permutation erase1 higher2 commit tally
