# A connection that has loaded a release's own library fails after the update, and writes nothing.
use strict;
use warnings;

use GameRules::Copies qw(all_tables);
use GameRules::Releases qw(releases install_releases released_library use_library create_roles
  create_release client_agrees error_of);
use GameRules::Test qw(new_node);
use Test::More;

my %libraries = map { $_ => released_library($_) } releases();
my ($tree, $path) = install_releases();
local $ENV{PATH} = $path;

my $node = new_node('primary', allows_streaming => 1, conf => 'max_connections = 20');
my $standby = PostgreSQL::Test::Cluster->new('standby');

$node->start;
create_roles($node);
$node->backup('empty');
$standby->init_from_backup($node, 'empty', has_streaming => 1);
$standby->start;

my $too_old = 'RG001: this connection has loaded an older library of game_rules';
my $stopped = qr/^\Q$too_old\E$|^42883: could not find function "gr_\w+"/;
my $update = 'ALTER EXTENSION game_rules UPDATE';
my $formula = 'SELECT game_rules.xp_for_level(2)';
my $read = q{SELECT game_rules.balance('olga', 'gold')};
my $action = q{SELECT game_rules.grant_resources('olga', '{"gold": 1}')};

# An action locks its character and then reads the rules.  The others read the rules first.
my @held_up = (
	$action,
	q{SELECT game_rules.adopt_character('late')},
	q{SELECT game_rules.erase_character('dara')});

# Some of these never load the rules.
my @writes = (
	'DELETE FROM game_rules_draft.levels',
	map { "SELECT game_rules.$_" } q{publish_rules('Later', '2300-01-01')},
	q{reset_draft()},
	q{import_csv('levels', E'level,total_xp\n1,0')},
	q{grant_access('game', 'support')},
	q{disable_action('buy')},
	q{enable_action('craft')},
	q{rotate_secret()},
	q{prune_journal('2031-01-01')},
	q{erase_character('olga')},
	q{mass_grant('sale', '{"gold": 1}')});

sub is_stopped
{
	my ($version) = @_;

	use_library($tree, $libraries{$version});
	create_release($node, $version, $version);
	client_agrees($node, $version, $version, 'the library is the one that made the release');
	$node->wait_for_catchup($standby);

	my $reader = $standby->background_psql($version, on_error_stop => 0);
	my ($session, @waiting) =
	  map { $node->background_psql($version, on_error_stop => 0) } 0 .. @held_up;

	$_->query_safe("SET game_rules.test_clock = '2032-01-01'; $read")
	  for $reader, $session, @waiting;
	$session->query_safe("PREPARE act AS $action");
	use_library($tree);
	is(error_of($session, 'EXECUTE act'), '', 'it plays on once the new files are installed');
	like(error_of($session, $update), $stopped, 'but cannot run the update');
	$node->safe_psql($version, "BEGIN; $update; ROLLBACK");
	is(error_of($_, $action), '', 'it outlasts one that is rolled back') for $session, @waiting;

	my $updater = $node->background_psql($version);
	my $entries = 'SELECT count(*), max(seq) FROM game_rules_data.journal';
	my $journal = $node->safe_psql($version, $entries);

	$updater->query_safe("BEGIN; $update");
	$waiting[$_]->query_until(qr/sent/, "\\echo sent\n$held_up[$_];\n") for 0 .. $#held_up;
	$node->poll_query_until(
		$version,
		'SELECT count(*) FROM pg_locks WHERE NOT granted',
		scalar @held_up) or die "the calls do not wait for the update\n";
	$updater->query_safe('COMMIT');

	# To a statement that began before it, a table that the update rewrote looks empty.
	my $failed = qr/$stopped|^RG001: game_rules is not initialized$/;

	like(error_of($waiting[$_]), $failed, "after waiting for the update: $held_up[$_]")
	  for 0 .. $#held_up;
	is($node->safe_psql($version, $entries), $journal, 'and those calls have left no trace');

	my $tables = all_tables($node, $version);

	is(error_of($session, $_), $too_old, $_) for $read, $formula;

	# 0.1.0 lacks a symbol that the planner calls for every action.
	like(error_of($session, $_), $version eq '0.1.0' ? $stopped : qr/^\Q$too_old/, $_)
	  for 'EXECUTE act', $action;
	like(error_of($session, $_), $stopped, $_) for @writes;
	is(all_tables($node, $version), $tables, 'none of which has written anything');

	$node->wait_for_catchup($standby);
	is(error_of($reader, $_), $too_old, "on a standby: $_") for $read, $formula;
	is($node->psql($version, $action), 0, 'a new connection plays');

	$_->quit for $reader, $session, $updater, @waiting;
	return;
}

subtest $_ => \&is_stopped, $_ for releases();

done_testing();
