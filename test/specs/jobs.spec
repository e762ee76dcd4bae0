# A job or a milestone pays once, and a job's price comes back once, whoever asks at the same moment.
#
# Aria has 800 gold.  The loaf of entry 2 is ready at 11:00, and that of entry 3 at 12:00.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		SET LOCAL game_rules.test_clock = '2030-01-01 10:00+00';
		PERFORM game_rules.init('test secret');
		INSERT INTO game_rules_draft.resources (key, name) VALUES ('bread', 'Bread'), ('fame', 'Fame'), ('medal', 'Medal');
		INSERT INTO game_rules_draft.queues (key, waiting) VALUES ('oven', 1);
		INSERT INTO game_rules_draft.custom_actions (key, cost, reward, seconds, queue)
		VALUES ('bake', jsonb_build_object('gold', 100), jsonb_build_object('bread', 1), 3600, 'oven');
		INSERT INTO game_rules_draft.milestones (track, level, amount, reward) VALUES ('fame', 1, 1, jsonb_build_object('medal', 1));
		PERFORM game_rules.publish_rules('A bakery');
		PERFORM game_rules.create_character('aria'), game_rules.grant_resources('aria', jsonb_build_object('gold', 1000, 'fame', 1));
		PERFORM game_rules.perform_action('aria', 'bake') FROM generate_series(1, 2);
	END $$;
}
teardown { DROP EXTENSION game_rules; }

# By this clock the first loaf is not quite ready.
session early
setup { SET game_rules.test_clock = '2030-01-01 10:59:59+00'; BEGIN; }
step cancel { SELECT returned FROM game_rules.cancel_job('aria', 2); }
step end_early { COMMIT; }

session first
setup { SET game_rules.test_clock = '2030-01-01 11:00+00'; BEGIN; }
step collect { SELECT gained FROM game_rules.collect_jobs('aria'); }
step claim { SELECT gained FROM game_rules.claim_milestones('aria', 'fame'); }
step refund { SELECT returned FROM game_rules.refund('aria', 2, 'A ticket'); }
step commit { COMMIT; }
step rollback { ROLLBACK; }

session second
setup { SET game_rules.test_clock = '2030-01-01 11:00+00'; }
step snapshot { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) AS jobs FROM game_rules.jobs('aria'); }
step collect_too { SELECT gained FROM game_rules.collect_jobs('aria'); }
step claim_too { SELECT gained FROM game_rules.claim_milestones('aria', 'fame'); }
step give_up { ROLLBACK; }
step look
{
	SELECT game_rules.balance('aria', 'gold') AS gold, game_rules.balance('aria', 'bread') AS bread,
		game_rules.balance('aria', 'medal') AS medals, ARRAY(SELECT job_seq FROM game_rules.jobs('aria')) AS jobs,
		(SELECT count(*) FROM game_rules.audit()) AS discrepancies;
}

# One loaf and one medal, to whichever commits.
permutation collect collect_too commit end_early look
permutation collect collect_too rollback end_early look
permutation claim claim_too commit end_early look
permutation snapshot collect collect_too commit give_up end_early look

# Either the loaf or its price.
permutation collect cancel commit end_early look
permutation cancel collect end_early commit look

# The price, once.
permutation refund cancel commit end_early look
permutation cancel refund end_early commit look
