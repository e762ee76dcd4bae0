# The memory that one call takes, and measures of it for a character with 100,000 items.
package Bench::Memory;

use strict;
use warnings;

use Bench::Server qw(query);
use Exporter 'import';
use IO::Select;
use IPC::Open2 qw(open2);
use List::Util qw(max);
use Time::HiRes qw(time);

our @EXPORT_OK = qw(peak_contender peak_measure watch_call);

# The process's resident memory without shared buffers, or 0 once it has ended.
sub private_bytes
{
	my ($pid) = @_;

	open my $file, '<', "/proc/$pid/status" or return 0;
	my $status = do { local $/ = undef; <$file> // '' };
	close $file;
	return $status =~ /^RssAnon:\s*(\d+)/m ? 1024 * $1 : 0;
}

# Run a statement in a new backend, and sample its memory every millisecond.  The kernel's own
# peak, VmHWM, will not do: it includes the shared buffers that had been touched by then.
sub watch_call
{
	my ($sql, $database) = @_;

	local $ENV{PGOPTIONS} = '-c client_min_messages=warning -c synchronous_commit=off';
	my $child = open2(my $output, my $input, qw(psql -X -q -A -t -v ON_ERROR_STOP=1 -d), $database);
	print {$input} "SELECT pg_backend_pid();\n";
	chomp(my $pid = <$output> // die "psql could not connect\n");

	my $start = time;
	my $before = private_bytes($pid) or die "cannot read the memory of process $pid\n";
	my $peak = $before;
	my $answer = IO::Select->new($output);

	print {$input} "$sql \\g /dev/null\n";
	close $input;
	$peak = max($peak, private_bytes($pid)) until $answer->can_read(0.001);
	my $seconds = time - $start;
	waitpid $child, 0;
	die "psql failed in: $sql\n" if $?;

	return (seconds => $seconds, p99 => 1000 * $seconds, peak => $peak, growth => $peak - $before);
}

# The first query makes the call.  The second gives the bytes to compare with.
sub peak_contender
{
	my ($name, $call, $sizing, %more) = @_;

	return {
		name => $name,
		world => ['one_hoard'],
		clients => 1,
		calls => 1,
		driver => sub {
			my ($database) = @_;

			return (watch_call($call, $database), size => query($database, $sizing));
		},
		%more
	};
}

sub figure
{
	my ($contender, $yardstick) = @_;
	my $name = $contender->{name};

	return {
		title => "Peak memory of $name, against $yardstick",
		suffix => '×',
		value => sub { $_[0]{$name}{growth} / $_[0]{$name}{size} },
		at_most => $contender->{at_most} // 4
	};
}

sub peak_measure
{
	my ($yardstick, @contenders) = @_;

	return {
		most_rounds => 1,
		contenders => \@contenders,
		figures => [ map { figure($_, $yardstick) } @contenders ]
	};
}

1;
