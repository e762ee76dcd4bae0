# Resources that expire, and the modifiers and cohorts that depend on them.
package GameRules::Scenes::Deadlines;

use strict;
use warnings;

use GameRules::Scenes qw(pick);

# The first round of the workload starts in 2040.  The festival ends in the second.
sub rules
{
	return <<'SQL';
INSERT INTO resources (key, name, lasts_seconds, period, renewal, ends_at) VALUES
	('elixir', 'Elixir', 20000, NULL, 'extend', NULL), ('day_pass', 'Day pass', NULL, 'day', 'restart', NULL),
	('confetti', 'Confetti', NULL, NULL, NULL, '2040-02-05 00:00+00');
INSERT INTO cohorts (key, experiment, weight) VALUES ('heads', 'toss', 1), ('tails', 'toss', 1);
INSERT INTO custom_actions (key, cost, requires, reward, xp, loot_table, may_gain)
VALUES ('revel', '{"gold": 100}', '{"day_pass": 1}', '{"confetti": 2, "elixir": 1}', 10, 'treasure_chest', true);
INSERT INTO modifiers (key, target, subject, plus, factor, requires, cohorts, starts_at, ends_at) VALUES
	('elixir_xp', 'xp', NULL, 0, 2, '{"elixir": 1}', NULL, NULL, NULL),
	('elixir_gold', 'reward', 'gold', 0, 1.5, '{"elixir": 1}', NULL, NULL, NULL),
	('elixir_luck', 'enhance_chance', NULL, 0.05, 1, '{"elixir": 2}', NULL, NULL, NULL),
	('elixir_loot', 'loot_chance', 'treasure_chest/gold', 0, 3, '{"elixir": 1}', NULL, NULL, NULL),
	('pass_vigour', 'refill_up_to', 'vigour', 5, 1, '{"day_pass": 1}', NULL, NULL, NULL),
	('pass_forge', 'queue_slots', 'forge', 1, 1, '{"day_pass": 1}', NULL, NULL, NULL),
	('price_test', 'cost', 'action/revel', 0, 0.8, NULL, 'heads', NULL, NULL),
	('festival', 'reward', NULL, 0, 2, NULL, NULL, '2040-02-02 00:00+00', '2040-02-05 00:00+00');
SQL
}

# Some of it has run out by the time that it is taken back.
sub revelry
{
	my ($stage) = @_;
	my $receipt = qq([{"once": "pass $stage->{serial}"}, {"grant": {"day_pass": 1, "elixir": 1}}]);

	return (
		[ grant_resources => resources => { gold => 1000 } ],
		[ transact => action => 'store', steps => $receipt ],
		[ perform_action => action => 'revel', quantity => 1 + int rand 3 ],
		[ spend_resources => resources => { elixir => 1 } ],
		[ refund => seq => pick(2, 3), reason => 'A ticket', after => pick(0, 10_000, 90_000) ],
		[ claw_back => seq => 1, reason => 'A chargeback' ]);
}

sub cards { return { scene => \&revelry, solo => 1 } }

1;
