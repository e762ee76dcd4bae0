# A hot standby answers every read, sees new rules, and continues the game once promoted.
# needs: DBD::Pg from libdbd-pg-perl
use strict;
use warnings;

use GameRules::Client;
use GameRules::Copies qw(all_tables next_rolls);
use GameRules::Test qw(soak sqlstate start_node);
use GameRules::Workload;
use PostgreSQL::Test::Cluster;
use Test::More;

my $primary = start_node('primary', allows_streaming => 1, conf => 'hot_standby_feedback = on');
my $workload = GameRules::Workload->new($primary);
my $standby = PostgreSQL::Test::Cluster->new('standby');

$primary->backup('base');
$standby->init_from_backup($primary, 'base', has_streaming => 1);
$standby->start;

my ($writer, $reader) = map { GameRules::Client->new(connstr => $_->connstr('postgres')) } $primary,
  $standby;
my $version = 'SELECT game_rules.rules_version()';

for (1 .. soak(1, 20))
{
	my (undef, $cached) = $reader->run($version);
	my ($turns, @findings) = (0);

	$workload->play(
		decks => 6,
		publishes => 1,
		meanwhile => sub {
			push @findings, join ' ', $reader->run('SELECT ARRAY(SELECT game_rules.audit())::text')
			  if ++$turns % 20 == 0;
		});
	is_deeply(
		{ map { $_ => 1 } @findings },
		{ '00000 {}' => 1 },
		'audits on the standby are clean during play');

	$primary->wait_for_catchup($standby);
	is(($reader->run($version))[1], $cached + 1, 'a publish reaches its open connections');
}

my $reads = $primary->safe_psql('postgres', <<'SQL');
\o /dev/null
\i test/pgtap/valid_calls.psql
\o
SELECT format($$SET LOCAL game_rules.test_clock = %L; SELECT jsonb_agg(r) FROM %s r$$,
	current_setting('game_rules.test_clock'), call_of(oid))
FROM pg_proc WHERE pronamespace = 'game_rules'::regnamespace AND provolatile <> 'v'
UNION ALL
SELECT format('SELECT jsonb_agg(r ORDER BY r::text) FROM game_rules.%I r', viewname)
FROM pg_views WHERE schemaname = 'game_rules'
SQL
$primary->wait_for_catchup($standby);

for my $read (split /\n/, $reads)
{
	is_deeply(
		[ $reader->run($read) ],
		[ '00000', ($writer->run($read))[1] ],
		'the standby answers ' . ($read =~ /FROM (game_rules\.\w+)/)[0]);
}
is(sqlstate($standby, q{SELECT game_rules.grant_resources('aria', '{"gold": 1}')}),
	'25006', 'and refuses an action as read-only');

my ($tables, $rolls) = (all_tables($primary), next_rolls($primary));

$primary->stop('immediate');
$standby->promote;
is(all_tables($standby), $tables, 'once promoted, it has every row');
is(next_rolls($standby), $rolls, 'and continues the same rolls');

my $continued = $workload->in_copy($standby);

is(join("\n", $continued->not_replayed), '', 'it replays what the primary did');
$continued->play(clients => 1, decks => 4);
$continued->books_are_right('and play goes on');

done_testing();
