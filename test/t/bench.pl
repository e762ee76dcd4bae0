# Every benchmark still runs, does real work and reports.  Nothing here is timed.
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
# needs: plproxy.control from postgresql-MAJOR-plproxy
use strict;
use warnings;

use GameRules::Test qw(start_node);
use IPC::Run qw(run);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('bench');

local @ENV{qw(PGHOST PGPORT ROUNDS LENGTH CHARACTERS)} = ($node->host, $node->port, 1, 1, 20);

sub bench
{
	my @measures = @_;
	my $passed =
	  run([ $^X, 'test/bench/rounds.pl', @measures ], \undef, \my $report, \my $progress);

	return ($passed, $report, $progress);
}

local $ENV{CHART} = PostgreSQL::Test::Utils::tempdir() . '/rates.svg';

my ($passed, $report, $progress) = bench();
ok($passed, 'all measures run, and contenders agree') or diag $progress;
unlike($progress, qr/ line \d+[.]$/m, 'with no warning from Perl');
like($report, qr/^\| `$_` \| .* \| [\d,.]+ \w+ \|/m, "$_ reports a rate")
  for map { m{(\w+)[.]pl\z} } glob 'test/bench/measures/*.pl';
like(
	$report,
	qr/^\| Journal bytes.* \| at most 350 \| \*\*no\*\* \|$/m,
	'a missed target is marked: a journal this small is mostly empty pages');
like(slurp_file($ENV{CHART}), qr{>bare UPDATE</text>\n<rect }, 'the chart has its bars');

($passed, undef, $progress) = bench('typo');
ok(!$passed, 'an unknown measure is refused');
like($progress, qr/no measure "typo"; choose from: .*enhance/, 'with the names to choose from');

local @ENV{qw(ENTRIES SECONDS_EACH)} = (8000, 0);
ok(run([ $^X, 'test/bench/age.pl' ], \undef, \$report, \$progress), "the game's age is measured")
  or diag $progress;
is(scalar(() = $report =~ /^\| .* \| [\d.]+× \|/mg), 6, 'with a ratio for each kind of work');

done_testing();
