# Today's library refuses a release's SQL until the update, on a primary and on its standby.
use strict;
use warnings;

use GameRules::Copies qw(all_tables);
use GameRules::Releases qw(releases install_releases create_roles create_release error_of);
use GameRules::Test qw(new_node);
use Test::More;

local $ENV{PATH} = (install_releases())[1];

my $node = new_node('primary', allows_streaming => 1);
my $standby = PostgreSQL::Test::Cluster->new('standby');

$node->start;
create_roles($node);
create_release($node, $_, $_) for releases();
$node->backup('old');
$standby->init_from_backup($node, 'old', has_streaming => 1);
$standby->start;

my $refused = 'RG001: game_rules must be updated in this database';
my $update = 'ALTER EXTENSION game_rules UPDATE';
my $formula = 'SELECT game_rules.xp_for_level(2)';
my $read = q{SELECT game_rules.balance('olga', 'gold')};
my $action = q{SELECT game_rules.lock_item('olga', 'plate')};
my @calls = (
	$formula,
	$read,
	$action,
	map { "SELECT game_rules.$_" } q{adopt_character('new')},
	q{mass_grant('sale', '{"gold": 1}')},
	q{publish_rules('Later', '2300-01-01')},
	q{disable_action('buy')},
	q{prune_journal('2030-01-01')},
	q{rotate_secret()},
	q{init()},
	q{validate_rules()},
	q{export_csv('levels')},
	q{import_csv('levels', E'level,total_xp\n1,0')},
	q{audit()});

# What is written in SQL alone enters the library only through the planner, and 0.1.0 never did so.
my @sql_alone =
  map { "SELECT game_rules.$_" } q{grant_access('game', 'support')}, q{enable_action('craft')},
  q{reset_draft()}, q{erase_character('olga')};

sub refuses_until_update
{
	my ($version) = @_;
	my ($session, $other) = map { $node->background_psql($version, on_error_stop => 0) } 1, 2;
	my $reader = $standby->background_psql($version, on_error_stop => 0);
	my $tables = all_tables($node, $version);

	is(error_of($session, $_), $refused, $_)
	  for @calls,
	  $version eq '0.1.0' ? q{SELECT * FROM game_rules.find_entries('2030-01-01')} : @sql_alone;
	is(all_tables($node, $version), $tables, 'none of which has written anything');
	like(($node->psql($version, $read))[2], qr/HINT:  Run $update\./, 'the hint says what to do');
	like(
		($node->psql($version, "\\set VERBOSITY verbose\n$read"))[2],
		qr/^CONSTRAINT NAME:  needs_update$/m,
		'and the reason tells a program');
	$node->command_ok([ 'pg_dump', $version ], 'a backup can still be made');

	for my $undo ('ROLLBACK', 'ROLLBACK TO before')
	{
		$session->query_safe('BEGIN; SAVEPOINT before');
		is(error_of($session, "$update\\; $formula\\; $action"), '', 'an update counts at once');
		is(error_of($other, $formula), $refused, 'but not for others');
		$session->query_safe($undo);
		is(error_of($session, $formula), $refused, "nor after $undo");
	}
	$session->query_safe('ROLLBACK');
	is(error_of($session, $action), $refused, 'not for an action either');
	is(error_of($reader, $_), $refused, "the standby refuses $_") for $formula, $read;

	$other->query_safe('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT');
	$session->query_safe($update);
	is(error_of($other, "$formula\\; $action"), '',
		'it reaches a transaction that began before it');
	$node->wait_for_catchup($standby);
	is(error_of($reader, "$formula\\; $read"), '', 'and a connection to the standby');

	$_->quit for $session, $other, $reader;
	return;
}

subtest $_ => \&refuses_until_update, $_ for releases();

done_testing();
