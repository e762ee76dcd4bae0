# kill -9 of the server, again and again under load, loses nothing and repeats nothing.
# needs: DBD::Pg from libdbd-pg-perl
# needs: ps from procps
use strict;
use warnings;

use GameRules::Crash qw(kill_and_restart recoveries);
use GameRules::Test qw(soak start_node);
use GameRules::Workload;
use Test::More;

my $kills = 20;

my $node = start_node('crash');
my $workload = GameRules::Workload->new($node);

for my $round (1 .. soak(1, 10))
{
	my $killed = 0;

	$workload->play(
		decks => 24,
		batches => 1,
		meanwhile => sub {
			my ($progress) = @_;

			return if $killed == $kills || $progress < ($killed + 1) / ($kills + 1);
			kill_and_restart($node);
			$killed++;
		});

	is(recoveries($node), $kills * $round, "the server has recovered from $kills kills");
	cmp_ok($workload->retries('lost'), '>=', $kills, 'which cut transactions short');
	$workload->books_are_right('what was acknowledged is there once, and so are the retries');
	is($workload->actions_missed, '', 'every action has succeeded');
}

done_testing();
