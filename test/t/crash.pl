# kill -9 of the server, again and again under load, loses nothing and repeats nothing.
# needs: DBD::Pg from libdbd-pg-perl
# needs: ps from procps
use strict;
use warnings;

use GameRules::Test qw(soak start_node);
use GameRules::Workload;
use PostgreSQL::Test::Utils;
use Test::More;
use Time::HiRes qw(sleep);

my $kills = 20;

my $node = start_node('crash');
my $workload = GameRules::Workload->new($node);

# Each process's state, such as S or Z, by id.
sub processes
{
	my (@selection) = @_;
	my ($list) = run_command([ 'ps', '-o', 'pid=,state=', @selection ]);

	return split ' ', $list;
}

sub kill_and_restart
{
	my ($postmaster) = slurp_file($node->data_dir . '/postmaster.pid') =~ /^(\d+)/;

	# Stopped, it can neither start a child nor reap one, so their ids stay theirs.
	kill STOP => $postmaster or die "cannot stop $postmaster: $!\n";
	my %children = processes('--ppid', $postmaster);

	kill KILL => keys %children;
	$node->kill9;
	while (my %alive = processes('--pid', join ',', $postmaster, keys %children))
	{
		last if !grep { $_ ne 'Z' } values %alive;
		sleep 0.01;
	}

	# Where nothing reaps orphans, these would name a process that still seems to exist.
	unlink $node->data_dir . '/postmaster.pid', $node->host . '/.s.PGSQL.' . $node->port . '.lock';
	$node->start;
	return;
}

for my $round (1 .. soak(1, 10))
{
	my $killed = 0;

	$workload->play(
		decks => 24,
		meanwhile => sub {
			my ($progress) = @_;

			return if $killed == $kills || $progress < ($killed + 1) / ($kills + 1);
			kill_and_restart();
			$killed++;
		});

	is( scalar(() = slurp_file($node->logfile) =~ /automatic recovery in progress/g),
		$kills * $round,
		"the server has recovered from $kills kills");
	cmp_ok($workload->retries('lost'), '>=', $kills, 'which cut transactions short');
	$workload->books_are_right('what was acknowledged is there once, and so are the retries');
	is($workload->actions_missed, '', 'every action has succeeded');
}

done_testing();
