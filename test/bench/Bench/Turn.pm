# One contender's turn: a fixed number of calls by pgbench, in a fresh copy of its world.
package Bench::Turn;

use strict;
use warnings;

use Exporter 'import';
use File::Temp;
use List::Util qw(max);
use POSIX qw(ceil);

use Bench::Server
  qw(output_of read_file write_file query template fresh_copy prewarm server_cpu_seconds);

our @EXPORT_OK = qw(take_turn $FULL_SIZE);

# The number of characters for which a contender states its calls.
our $FULL_SIZE = 20_000;

sub p99_milliseconds
{
	my ($directory) = @_;
	my @microseconds;

	for my $path (glob "$directory/log*")
	{
		open my $log, '<', $path or die "cannot read $path: $!\n";
		push @microseconds, map { (split ' ')[2] } <$log>;
		close $log;
	}
	@microseconds = sort { $a <=> $b } @microseconds;
	return $microseconds[ ceil(0.99 * @microseconds) - 1 ] / 1000;
}

# Returns the seconds taken, without connecting, and the 99th percentile of latency.
sub run_pgbench
{
	my ($contender, $database, %variables) = @_;
	my $directory = File::Temp->newdir;

	write_file(
		"$directory/script",
		read_file('scripts/next_call.sql'),
		$contender->{sql} // read_file("scripts/$contender->{script}.sql"));

	# Left to itself, the server may plan a contender's statement anew at each call.
	local $ENV{PGOPTIONS} = '-c plan_cache_mode=force_generic_plan -c synchronous_commit='
	  . ($contender->{durable} ? 'on' : 'off');
	my $output = output_of(
		qw(pgbench --no-vacuum --protocol=prepared --log),
		"--log-prefix=$directory/log",
		"--client=$variables{clients}",
		"--jobs=$variables{clients}",
		"--transactions=$variables{calls_each}",
		"--file=$directory/script",
		(map { "--define=$_=$variables{$_}" } sort keys %variables),
		$database);

	my ($per_second) = $output =~ /^tps = ([\d.]+)/m or die "pgbench gave no rate:\n$output\n";
	return (
		seconds => $variables{clients} * $variables{calls_each} / $per_second,
		p99 => p99_milliseconds($directory));
}

sub take_turn
{
	my ($contender, $options) = @_;
	my $clients = $contender->{clients} // 4;
	my $share = $options->{length} * $options->{characters} / $FULL_SIZE;
	my $calls_each = int($contender->{calls} * $share / $clients) || 1;
	my $characters = max(10, int($options->{characters} * ($contender->{size} // 1)));
	my $world = template($characters, @{ $contender->{world} });
	my $database = $contender->{reads} ? $world : fresh_copy($world);
	my %probes = (
		%{ $contender->{probes} // {} },
		done => $contender->{done},
		wal_bytes => q{SELECT pg_current_wal_insert_lsn() - '0/0'});

	prewarm($database);
	query($database, $contender->{before}) if $contender->{before};
	my %before = map { $_ => query($database, $probes{$_}) } grep { $probes{$_} } keys %probes;
	my $cpu_before = server_cpu_seconds();

	my %result = ($contender->{driver} // \&run_pgbench)->(
		$contender, $database,
		characters => $characters * ($contender->{copies} // 1),
		clients => $clients,
		calls_each => $calls_each,
		turn => 0);

	my $cpu = server_cpu_seconds() - $cpu_before;
	$result{calls} = $clients * $calls_each;
	$result{before} = \%before;
	$result{$_} = query($database, $probes{$_}) - $before{$_} for keys %before;
	$result{outcome} = query($database, $contender->{agrees}[1]) if $contender->{agrees};

	# A refusal stops pgbench.  A replay does not, but it leaves no work done.
	$result{done} //= $result{calls} * ($contender->{each_call} // 1);
	die "$result{calls} calls did the work of $result{done}\n"
	  if $contender->{unit} ? $result{done} < $result{calls} : $result{done} != $result{calls};

	return { %result, rate => $result{done} / $result{seconds}, cpu => 1e6 * $cpu / $result{done} };
}

1;
