# Making contenders' calls with pgbench.
#
# A machine's speed can drift by a quarter within seconds.  So several contenders
# alternate: each has a pgbench of its own, and all but one of those are stopped
# at any moment.  Whoever is furthest behind goes next, so that they end together.
package Bench::Pgbench;

use strict;
use warnings;

use Exporter 'import';
use File::Temp;
use IO::Select;
use List::Util qw(any reduce sum0);
use POSIX qw(ceil);
use Time::HiRes qw(time);

use Bench::Server qw(read_file write_file server_cpu_seconds);

our @EXPORT_OK = qw(run_pgbench);

my $SLICE_SECONDS = 0.25;

sub start
{
	my ($run) = @_;
	my ($contender, $variables) = @{$run}{qw(contender variables)};
	my $directory = $run->{directory};

	write_file(
		"$directory/script",
		read_file('scripts/next_call.sql'),
		$contender->{sql} // read_file("scripts/$contender->{script}.sql"));

	# Left to itself, the server may plan a contender's statement anew at each call.
	local $ENV{PGOPTIONS} = '-c plan_cache_mode=force_generic_plan -c synchronous_commit='
	  . ($contender->{durable} ? 'on' : 'off');
	$run->{pid} = open $run->{pipe}, '-|', qw(pgbench --no-vacuum --log),
	  '--protocol=' . ($contender->{protocol} // 'prepared'),
	  "--log-prefix=$directory/log", "--client=$variables->{clients}",
	  "--jobs=$variables->{clients}", "--transactions=$variables->{calls_each}",
	  "--file=$directory/script", (map { "--define=$_=$variables->{$_}" } sort keys %{$variables}),
	  $run->{router} // $run->{database}
	  or die "cannot run pgbench: $!\n";
	return;
}

# Let a pgbench go on for so many seconds, or with undef to its end.  Returns whether it ended.
sub advance
{
	my ($run, $seconds) = @_;
	my $cpu = server_cpu_seconds();
	my $ended;

	$run->{pid} ? kill('CONT', $run->{pid}) : start($run);
	my $since = time;
	while (!$ended && IO::Select->new($run->{pipe})->can_read($seconds))
	{
		$ended = !sysread $run->{pipe}, $run->{output}, 4096, length $run->{output};
	}
	kill 'STOP', $run->{pid} if !$ended;
	$run->{seconds} += time - $since;
	$run->{cpu} += server_cpu_seconds() - $cpu;
	push @{ $run->{resumed} }, $since;
	return $ended;
}

# In bytes of log for each call to be made, which is close enough.
sub progress
{
	my ($run) = @_;

	return sum0(map { -s } glob "$run->{directory}/log*") / $run->{calls};
}

# Calls that were under way when their pgbench was stopped do not count.
sub p99_milliseconds
{
	my ($run) = @_;
	my @latencies;

	for my $line (map { split /\n/, read_file($_) } glob "$run->{directory}/log*")
	{
		my ($microseconds, $end, $end_microseconds) = (split ' ', $line)[ 2, 4, 5 ];

		$end += $end_microseconds / 1e6;
		push @latencies, $microseconds / 1000
		  if !any { $end - $microseconds / 1e6 < $_ && $_ < $end } @{ $run->{resumed} };
	}
	@latencies = sort { $a <=> $b } @latencies;
	return $latencies[ ceil(0.99 * @latencies) - 1 ] // 0;
}

sub alternate
{
	my @waiting = @_;

	while (@waiting)
	{
		my $run = reduce { progress($b) < progress($a) ? $b : $a } @waiting;

		next if !advance($run, @waiting > 1 ? $SLICE_SECONDS : undef);
		delete $run->{pid};
		close $run->{pipe} or die "pgbench failed:\n$run->{output}\n";
		@waiting = grep { $_ != $run } @waiting;
	}
	return;
}

# Returns, for each turn, its seconds, the server's CPU seconds and the 99th percentile of latency.
sub run_pgbench
{
	my @turns = @_;
	my @runs = map { +{ %{$_}, directory => File::Temp->newdir, output => '' } } @turns;

	if (!eval { alternate(@runs); 1 })
	{
		kill 'KILL', grep { $_ } map { $_->{pid} } @runs;
		die $@;
	}
	return map { +{ %{$_}{qw(seconds cpu)}, p99 => p99_milliseconds($_) } } @runs;
}

1;
