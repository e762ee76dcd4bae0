# Very many actions, through many crashes, leave exactly what the clients were told.
#
# The random workload checks every answer, and so is too slow for millions.  Here each request is
# a whole bout of endurance.sql, and the totals are checked at the end.
# needs: DBD::Pg from libdbd-pg-perl
# needs: ps from procps
use strict;
use warnings;

use GameRules::Client;
use GameRules::Crash qw(kill_and_restart recoveries);
use GameRules::Test qw(soak start_node);
use POSIX qw(_exit);
use PostgreSQL::Test::Utils;
use Test::More;

my ($bouts, $kills, $clients) = (soak(300, 286_000), soak(2, 200), 3);

# A crash resets what autovacuum has counted, so it must look more often than the kills come.
my $node = start_node('endurance', conf => <<'CONF');
autovacuum_naptime = 1s
log_statement = none
shared_buffers = 256MB
max_wal_size = 2GB
CONF
$node->safe_psql('postgres', 'SELECT game_rules.init();' . slurp_file('test/t/endurance.sql'));

# Play a share of the bouts, each until it is acknowledged.  Report a letter for every try.
sub play_share
{
	my ($number, $report) = @_;
	my $client = GameRules::Client->new(connstr => $node->connstr('postgres'));

	for (my $bout = $number; $bout < $bouts;)
	{
		my ($state, $error) = $client->run("SELECT bout($bout)");

		die "bout $bout: $error\n" if $state ne '00000' && $state ne 'lost';
		syswrite $report, $state eq 'lost' ? 'L' : 'A';
		$bout += $clients if $state ne 'lost';
	}
	return 1;
}

pipe my $reports, my $report or die "cannot make a pipe: $!\n";
for my $number (0 .. $clients - 1)
{
	next if fork // die "cannot fork: $!\n";
	eval { play_share($number, $report) } or diag($@);
	_exit(0);
}
close $report;

my %tries = (A => 0, L => 0);
my $killed = 0;
while (sysread $reports, my $letter, 1)
{
	$tries{$letter}++;
	next if $killed == $kills || $tries{A} < $bouts * ($killed + 1) / ($kills + 1);
	kill_and_restart($node);
	$killed++;
}
wait for 1 .. $clients;

sub value_of
{
	my ($query) = @_;

	return $node->safe_psql('postgres', "SET search_path = game_rules; $query");
}

diag(35 * $tries{A} . " actions, $killed crashes, $tries{L} requests sent again") if soak(0, 1);
is($tries{A}, $bouts, 'every bout is acknowledged');
is(recoveries($node), $kills, 'the server has recovered from every kill');
cmp_ok($tries{L}, '>=', $kills, 'which cut requests short');

# Five of a bout's actions have two sides.  Each character began with one grant.
is( value_of('SELECT count(*) FROM journal'),
	40 * $bouts + 200,
	'each action is in the journal once');
is( value_of(
		q{SELECT amount FROM resource_supply WHERE resource IN ('medal', 'scrip') ORDER BY resource}
	),
	join("\n", $bouts, (101 - 6 + 2) * $bouts),
	'what was granted, less the fees, is what is held');
is(value_of('SELECT (SELECT count(*) FROM items), (SELECT count(*) FROM parcels)'),
	'0|0', 'no item or parcel is left over');
is(value_of('SELECT * FROM audit()'), '', 'the audit is clean');

done_testing();
