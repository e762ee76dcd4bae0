# Jobs, and a track that counts them.
package GameRules::Scenes::Jobs;

use strict;
use warnings;

sub rules
{
	return <<'SQL';
INSERT INTO resources (key, name, counts, period, repeats_at)
VALUES ('shifts', 'Shifts', 'action/shift', 'day', 3);
INSERT INTO milestones (track, level, lane, amount, reward, automatic)
VALUES ('shifts', 1, 'free', 1, '{"rare_core": 1}', false), ('shifts', 2, 'free', 3, '{"gold": 9}', true);
INSERT INTO queues (key, slots, waiting, rush_cost, rush_seconds) VALUES ('forge', 2, 30, '{"gold": 1}', 10);
INSERT INTO custom_actions (key, cost, loot_table, seconds, queue, may_gain)
VALUES ('shift', '{"gold": 100}', 'treasure_chest', 60, 'forge', true);
SQL
}

sub shifts
{
	return (
		[ grant_resources => resources => { gold => 1000 } ],
		([ perform_action => action => 'shift' ]) x 4,
		[ rush_job => job_seq => 1 ],
		[ cancel_job => job_seq => 4 ],
		[ collect_jobs => after => 200 ],
		[ claim_milestones => track => 'shifts' ]);
}

sub cards { return { scene => \&shifts, solo => 1 } }

1;
