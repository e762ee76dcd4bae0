# An entry is counted once, however late its transaction commits, and whoever else summarizes.

setup
{
	CREATE EXTENSION game_rules;
	DO $$ BEGIN
		SET LOCAL game_rules.test_clock = '2040-01-01 12:00+00';
		PERFORM game_rules.init('test secret');
		PERFORM game_rules.adopt_character(id, jsonb_build_object('gold', 100))
		FROM unnest(ARRAY['aria', 'bram']) id;
	END $$;
}
teardown { DROP EXTENSION game_rules; }

session player
setup { SET game_rules.test_clock = '2040-01-01 23:59+00'; }
step begin { BEGIN; }
step grant { SELECT seq FROM game_rules.grant_resources('aria', jsonb_build_object('gold', 5)); }
step commit { COMMIT; }

session cron
setup { SET game_rules.test_clock = '2040-01-03 00:00+00'; }
step open { BEGIN; }
step summarize { SELECT entries, characters FROM game_rules.summarize_journal(); }
step close { COMMIT; }
step report { SELECT sum(sources) FROM game_rules.resource_flows_between('2040-01-01', '2040-01-01'); }

session other
setup { SET game_rules.test_clock = '2040-01-03 00:00+00'; }
step summarize_too { SELECT entries, characters FROM game_rules.summarize_journal(); }
step erase { SELECT entries FROM game_rules.erase_character('aria'); }

permutation begin grant summarize report commit report summarize report
permutation summarize begin grant summarize commit report summarize report
permutation open summarize grant close report summarize report
permutation open summarize summarize_too close report
permutation open summarize erase close report
