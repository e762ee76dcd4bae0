# A parcel ends exactly once, whoever races for it.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		SET LOCAL game_rules.test_clock = '2030-01-01';
		PERFORM game_rules.create_character('buyer' || n),
			game_rules.grant_resources('buyer' || n, jsonb_build_object('gold', 1001))
		FROM generate_series(1, 8) n;
		PERFORM game_rules.create_character('seller'),
			game_rules.grant_item('seller', 'warden_plate', 'plate'),
			game_rules.send_parcel('seller', jsonb_build_object('items', ARRAY['plate']),
				price => jsonb_build_object('gold', 1001), expires_at => '2030-01-02'),
			game_rules.grant_item('seller', 'leather_cap', 'cap'),
			game_rules.send_parcel('seller', jsonb_build_object('items', ARRAY['cap']), 'buyer8');
	END $$;
}
teardown { DROP EXTENSION game_rules; }

session s1
setup { SET game_rules.test_clock = '2030-01-01 23:59'; RESET default_transaction_isolation; BEGIN; }
step claim1 { SELECT cost FROM game_rules.claim_parcel('buyer1', 'seller', 2); }
step recall1 { SELECT seq FROM game_rules.recall_parcel('seller', 2); }
step recall_mail1 { SELECT seq FROM game_rules.recall_parcel('seller', 4); }
step erase1 { SELECT FROM game_rules.erase_character('buyer8'); }
step hold1 { SELECT FROM game_rules.grant_resources('buyer8', jsonb_build_object('gold', 1)); }
step claim_mail1 { SELECT cost FROM game_rules.claim_parcel('buyer8', 'seller', 4); }
step commit { COMMIT; }
step rollback { ROLLBACK; }

session s2
setup { SET game_rules.test_clock = '2030-01-01 23:59'; RESET default_transaction_isolation; }
step claim2 { SELECT cost FROM game_rules.claim_parcel('buyer2', 'seller', 2); }

session s3
setup { SET game_rules.test_clock = '2030-01-01 23:59'; RESET default_transaction_isolation; }
step claim3 { SELECT cost FROM game_rules.claim_parcel('buyer3', 'seller', 2); }

session s4
setup { SET game_rules.test_clock = '2030-01-01 23:59'; RESET default_transaction_isolation; }
step claim4 { SELECT cost FROM game_rules.claim_parcel('buyer4', 'seller', 2); }

session s5
setup { SET game_rules.test_clock = '2030-01-01 23:59'; RESET default_transaction_isolation; }
step claim5 { SELECT cost FROM game_rules.claim_parcel('buyer5', 'seller', 2); }

session s6
setup { SET game_rules.test_clock = '2030-01-01 23:59'; RESET default_transaction_isolation; }
step claim6 { SELECT cost FROM game_rules.claim_parcel('buyer6', 'seller', 2); }

session s7
setup { SET game_rules.test_clock = '2030-01-01 23:59'; RESET default_transaction_isolation; }
step claim7 { SELECT cost FROM game_rules.claim_parcel('buyer7', 'seller', 2); }

session s8
setup { SET game_rules.test_clock = '2030-01-01 23:59'; RESET default_transaction_isolation; }
step claim8 { SELECT cost FROM game_rules.claim_parcel('buyer8', 'seller', 2); }
step expire { SET game_rules.test_clock = '2030-01-02'; }
step repeatable_read { SET default_transaction_isolation = 'repeatable read'; }
step recall8 { SELECT seq FROM game_rules.recall_parcel('seller', 2); }
step recall_mail8 { SELECT seq FROM game_rules.recall_parcel('seller', 4); }
step erase8 { SELECT FROM game_rules.erase_character('buyer8'); }
step erase_seller8 { SELECT FROM game_rules.erase_character('seller'); }
step tally
{
	SELECT (SELECT string_agg(character_id || ':' || item_id, ' ' ORDER BY item_id) FROM game_rules.items) AS items,
		(SELECT count(*) FROM game_rules.balances WHERE character_id ~ 'buyer') AS buyers_with_gold,
		(SELECT count(*) FROM game_rules.parcels) AS parcels,
		(SELECT count(*) FROM game_rules.audit()) AS discrepancies;
}

permutation claim1 claim2 claim3(claim2) claim4(claim3) claim5(claim4) claim6(claim5) claim7(claim6)
	claim8(claim7) commit tally
permutation claim1 claim8 rollback tally
permutation repeatable_read claim1 claim8 commit claim8 tally

# A claim against a recall, also one that the expiry has brought on.
permutation recall1 claim8 commit tally
permutation claim1 expire recall8 commit tally
permutation claim1 expire claim8 rollback recall8 tally

# The erasure of an addressee changes the parcel without its sender's lock.
permutation erase1 recall_mail8 commit tally
permutation recall_mail1 erase8 commit tally

# The erasure of a sender waits for the addressee before it locks the sender, so the two do not deadlock.
permutation hold1 erase_seller8 claim_mail1 commit tally
permutation hold1 erase_seller8 claim_mail1 rollback tally
