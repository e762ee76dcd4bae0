# Opposite transfers never deadlock.
#
# A third session holds both characters until both transfers are waiting.  If
# each locked its giver first, each would then get that lock and want the other.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		PERFORM game_rules.create_character(id),
			game_rules.grant_resources(id, jsonb_build_object('gold', 100))
		FROM unnest(ARRAY['aria', 'bram']) id;
	END $$;
}
teardown { DROP EXTENSION game_rules; }

session holder
setup { BEGIN; }
step hold_aria { SELECT seq FROM game_rules.grant_resources('aria', jsonb_build_object('gold', 1)); }
step hold_bram { SELECT seq FROM game_rules.grant_resources('bram', jsonb_build_object('gold', 1)); }
step release { COMMIT; }

session first
step aria_pays
{
	SELECT replayed
	FROM game_rules.transfer_resources('aria', 'bram', jsonb_build_object('gold', 10));
}

session second
step bram_pays
{
	SELECT replayed
	FROM game_rules.transfer_resources('bram', 'aria', jsonb_build_object('gold', 30));
}
step look { SELECT character_id, amount FROM game_rules.balances ORDER BY 1; }

permutation hold_aria hold_bram aria_pays bram_pays(aria_pays) release look

# While Bram's transfer waits for Aria, it holds no lock on Bram.
permutation hold_aria bram_pays hold_bram release look
