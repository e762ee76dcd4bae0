# A router's connections: their role, their settings, and what the shards' logs show of them.
# needs: plproxy.control from postgresql-MAJOR-plproxy
use strict;
use warnings;

use GameRules::Cluster qw(new_database write_file cluster_runs transcript realm_on);
use GameRules::Test qw(new_node);
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my $router = new_node('router');
my $shards = new_node('shards', conf => <<'END');
game_rules.test_clock = '2040-06-01 12:00+00'
max_connections = 50
log_min_duration_statement = 0
DateStyle = 'SQL, DMY'
standard_conforming_strings = off
quote_all_identifiers = on
array_nulls = off
END
my $admin = q{o'dd \ admin};

local $ENV{PGSERVICEFILE} =
  write_file(sprintf "[second]\nhost=%s\nport=%s\ndbname=shard1\nuser=courier\n",
	$shards->host, $shards->port);
$_->start for $router, $shards;
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($router->host, $router->port, 'router');

new_database($router, 'router');
$router->safe_psql(
	'router',
	join '',
	'CREATE ROLE app;',
	map { "ALTER DEFAULT PRIVILEGES GRANT ALL ON $_ TO app;" }
	  qw(SCHEMAS TABLES SEQUENCES FUNCTIONS));
$router->safe_psql('postgres', 'ALTER DATABASE router SET standard_conforming_strings = off');
$shards->safe_psql('postgres', qq{CREATE ROLE courier LOGIN; CREATE ROLE "$admin" LOGIN SUPERUSER});
new_database($shards, 'shard1');

my $list = write_file(new_database($shards, 'shard0') . " user = courier\nservice=second");
my ($near, $far) = map { q{'} . realm_on($_, 2) . q{'} } 0, 1;

sub routed
{
	my (@statements) = @_;

	return scalar transcript($router, 'router', @statements);
}

cluster_runs(
	[ 'setup', $list ],
	1,
	qr/no superuser has prepared.*--admin/s,
	'a first setup needs a superuser');
cluster_runs(
	[ 'setup', $list, '--empty', '--admin', $admin, '--secret-file', write_file('first secret') ],
	0,
	qr/\AThe router is ready/,
	'who can be another role than that of the lines') or die "there is no cluster to test\n";
cluster_runs([ 'setup', $list ], 0, qr/\AThe router is ready/, 'a later one needs none');
cluster_runs(['check'], 0, qr/All shards agree/, 'the shards of an empty game agree');
like(routed("SELECT create_character($far)"), qr/Publish the first rules.*RG001\z/s, 'on no rules');
is(routed('SELECT init_empty()'), 0, 'the router offers init_empty()');
is(routed('SELECT * FROM unexplained_privileges()'), '', 'and has taken no default privileges');
is( routed(
		'GRANT SELECT ON secrets, campaigns TO app',
		'SELECT object FROM unexplained_privileges()'),
	'game_rules.campaigns',
	'it lists those given by hand');

$shards->safe_psql('shard0',
	'SELECT game_rules.import_rules(game_rules_data.shipped_document()::text)');
is(routed(q{SELECT publish_rules('First')}), 1, 'the first rules are published');
routed("SELECT create_character($_), grant_resources($_, '{\"gold\": 1}')") for $near, $far;
is( routed(
		"SELECT freeze_character($_)", "SELECT operator FROM journal_entries($_, max_rows => 1)"),
	'courier',
	'a line keeps its user') for $near, $far;
routed("SELECT unfreeze_character($_)") for $near, $far;
is(routed("SELECT * FROM $_"), '', "whose level is enough for $_")
  for 'observed_odds()', 'rule_warnings()';

is(routed(q{SELECT rotate_secret('second secret')}), 2, 'the secret is rotated');
is(routed(q{SELECT publish_rules('Second')}), 2, 'and rules are published');

my $secrets = join '|', map { unpack 'H*', "$_ secret" } qw(first second);

like(
	slurp_file($shards->logfile),
	qr/duration: .*game_rules_data.attempt/,
	'the shards log every call');
unlike(slurp_file($shards->logfile), qr/$secrets/, 'but no secret');

$shards->safe_psql('shard1',
	'ALTER ROLE courier IN DATABASE shard1 RESET log_parameter_max_length');
cluster_runs(['check'], 1, qr/\AShard 1: its log may show the secret/, 'check sees that undone');
is(routed(q{SELECT publish_rules('Third')}), 3, 'a publish even then');
unlike(slurp_file($shards->logfile), qr/$secrets/, 'sends no secret');

# A fix goes ahead of a scheduled version, which is then cancelled.
$shards->safe_psql('shard0', 'UPDATE game_rules_draft.settings SET undo_seconds = 7');
routed(q{SELECT publish_rules('Event', '2041-01-01')});
$shards->safe_psql('shard0',
	"UPDATE game_rules_draft.resources SET name = 'Coin' WHERE key = 'gold'");
is(routed(q{SELECT publish_hotfix('Fix')}), 5, 'a hotfix is published');
like(
	routed(q{SELECT publish_hotfix('Fix')}),
	qr/\AWARNING: .*nothing was published.*\n5\z/s,
	q{a shard's warning reaches the caller});
routed('SELECT cancel_rules(6)');
is( $shards->safe_psql(
		'shard1',
		q{SELECT string_agg(concat_ws(' ', note, status, published_by = session_user), ', '
		ORDER BY version) FROM game_rules.rule_versions WHERE version > 3}),
	'Event cancelled t, Fix live t, Event cancelled t',
	'the other shard has followed, and knows the author');

is(routed('SET DateStyle = ISO', 'SELECT DISTINCT day FROM resource_flows'),
	'2040-06-01', q{a shard's DateStyle does not change a date});
like(routed("SELECT award_kill(ARRAY[$far, NULL], 1, 1)"),
	qr/RG002\z/, 'nor does its array_nulls turn NULL into an id');

my $holder = $shards->background_psql('shard1');
my $grant = "grant_resources($far, '{\"gold\": 1}')";

$holder->query_safe(
	"BEGIN; SELECT FROM game_rules.$grant; LOCK game_rules_data.rule_versions IN SHARE MODE");
like(
	routed("SET statement_timeout = '60s'", "SET lock_timeout = '50ms'", "SELECT $_"),
	qr/lock timeout.*55P03\z/s,
	"the caller's lock_timeout ends the wait of $_") for $grant, q{publish_rules('Waiting')};
$shards->safe_psql('postgres', q{ALTER DATABASE shard1 SET lock_timeout = '50ms'});
like(
	routed("SET statement_timeout = '60s'", "SELECT $grant"),
	qr/lock timeout.*55P03\z/s,
	q{without one, the shard's own does});
$shards->safe_psql('postgres', 'ALTER DATABASE shard1 RESET lock_timeout');
$holder->quit;
cluster_runs(['sync'], 0, qr/All shards agree/, 'sync makes up for it');

$holder = $shards->background_psql('shard1');
$holder->query_safe('BEGIN; LOCK game_rules_data.parcels');
$shards->safe_psql('postgres', q{ALTER DATABASE shard1 SET statement_timeout = '1s'});
like(
	routed("SET statement_timeout = '20s'", 'TABLE resource_supply'),
	qr/cancelled on its shard.*57014\z/s,
	q{a shard's own statement_timeout ends the read of a view});
$shards->safe_psql('postgres', 'ALTER DATABASE shard1 RESET statement_timeout');
$holder->quit;

routed("CREATE TABLE public.kills AS SELECT text $near AS id FROM generate_series(1, 200)",
	'ANALYZE public.kills');
is( routed(
		'SELECT count(*) FROM public.kills k, award_kill(ARRAY[k.id], 1, 0, gold => 25)',
		"SELECT balance($near, 'gold')"),
	1 + 200 * 25,
	'a router makes a call for each row');

my $target = new_database($shards, 'moved') . ' user=courier';

cluster_runs([ 'move', 1, $target ], 1, qr/needs a superuser/, 'a move needs a superuser');
cluster_runs([ 'move', 1, $target, "--admin=$admin" ], 0, qr/Moved shard 1/, 'and with one');
cluster_runs(['check'], 0, qr/All shards agree/, 'brings the role and its settings along');

done_testing();
