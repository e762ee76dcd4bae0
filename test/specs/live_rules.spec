# A publish reaches other connections when it commits, and only then.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		PERFORM game_rules.init('test secret');
		PERFORM game_rules.create_character('aria');
		PERFORM game_rules.grant_resources('aria',
			jsonb_build_object('gold', 9000, 'uncommon_shard', 50));
		PERFORM game_rules.grant_item('aria', 'iron_longsword', 'sword');
	END $$;
}
teardown { DROP EXTENSION game_rules; }

session designer
setup
{
	BEGIN;
	UPDATE game_rules_draft.enhancement_levels SET chance = 0.25 WHERE level = 1;
}
step publish { SELECT game_rules.publish_rules('Harder'); }
step hold_aria { SELECT seq FROM game_rules.grant_resources('aria', jsonb_build_object('gold', 1)); }
step commit { COMMIT; }
step rollback { ROLLBACK; }

session player
step begin { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step quote { SELECT chance, rules_version FROM game_rules.enhance_quote('aria', 'sword'); }
step enhance { SELECT chance FROM game_rules.enhance_item('aria', 'sword'); }
step end { COMMIT; }

# Play goes on during a publish, and the next call after it has the new chance.
permutation quote publish quote commit enhance

# One that is rolled back is never seen.
permutation publish quote rollback enhance

# An old snapshot does not leave old rules in the cache.
permutation begin quote publish commit quote end quote

# An action reads the rules after it has its lock.
permutation quote hold_aria enhance publish commit
