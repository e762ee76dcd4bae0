# A released router and its shards are updated in the order of docs/scaling.md, during play.
# needs: plproxy.control from postgresql-MAJOR-plproxy
use strict;
use warnings;

use GameRules::Cluster qw(new_database write_file cluster_runs transcript realm_on);
use GameRules::Copies qw(privileges);
use GameRules::Releases
  qw(releases install_releases released_library use_library create_roles error_of);
use GameRules::Test qw(new_node);
use Test::More;

my $version = (releases())[-1];
my $library = released_library($version);

# Start a server that has the release's library, and return it with the root of its files.
sub start_released
{
	my ($name) = @_;
	my ($tree, $path) = install_releases();
	my $server =
	  new_node($name, conf => 'max_connections = 50', install_path => $path =~ s{/bin:.*}{}r);

	use_library($tree, $library);
	$server->start;
	create_roles($server);
	return ($server, $tree);
}

# Shard 0 has a server of its own, and the routers share that of shard 1.
my ($first, $first_tree) = start_released('first');
my ($node, $tree) = start_released('cluster');
my @servers = ($first, $node);

local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'router');

my @connections = map { new_database($servers[$_], "shard$_") } 0, 1;
my $shards = write_file(join "\n", @connections);
my $characters = 'unnest(ARRAY[' . join(', ', map { q{'} . realm_on($_, 2) . q{'} } 0, 1) . '])';
my $access = q{SELECT game_rules.grant_access('game', 'backend'),
	game_rules.grant_access('admin', 'operator')};

sub routed
{
	my (@statements) = @_;

	return scalar transcript($node, 'router', @statements);
}

sub on_every_shard
{
	my ($sql) = @_;

	$servers[$_]->safe_psql("shard$_", $sql) for 0, 1;
	return;
}

my $round = 0;

# Test that both shards take an action and a new version of the rules, and replay the first round.
sub plays
{
	my ($name) = @_;
	my $grant = qq{SELECT balances, replayed FROM $characters id,
		grant_resources(id, '{"gold": 1}', request_id => 'round %s')};

	$round++;
	$first->safe_psql('shard0', "UPDATE game_rules_draft.settings SET undo_seconds = 100 + $round");

	my @answers = transcript(
		$node, 'router',
		"SELECT publish_rules('Round $round')",
		'SET ROLE game',
		map { sprintf $grant, $_ } $round, 1);

	return is_deeply(\@answers,
		[ $round + 1, '', map { "$_\n$_" } qq[{"gold": $round}|f], '{"gold": 1}|t' ], $name);
}

on_every_shard("CREATE EXTENSION game_rules VERSION '$version'");
new_database($node, $_) for qw(router early fresh);
$node->safe_psql($_,
	<<"SQL", extra_params => [ map { "--set=shard$_=$connections[$_]" } 0, 1 ]) for qw(router early);
SET client_min_messages = warning;
\\i test/releases/$version/game_rules_router.sql
CALL game_rules_router.setup(ARRAY[:'shard0', :'shard1'], NULL);
$access;
CREATE VIEW public.mine AS SELECT * FROM game_rules.rules_version();
SQL
routed("SELECT create_character(id) FROM $characters id");
plays("a cluster of $version plays");

sub redeem
{
	my ($key, $shard) = @_;

	return routed(sprintf q{SELECT replayed FROM transact('%s', 'store', '[{"once": "%s"}]')},
		realm_on($shard, 2), $key);
}
is(redeem("old $_", $_), 'f', "shard $_ uses a once key") for 0, 1;

{
	local $ENV{PGDATABASE} = 'early';
	cluster_runs([ 'setup', $shards ], 0, qr/ready/, 'the new command can set up the old shards');
	is( transcript(
			$node, 'early', q{SELECT replayed FROM transact('a', 'store', '[{"once": "early"}]')}),
		'f',
		'whose once keys still work');
}

use_library($tree);
$node->safe_psql('shard1', 'ALTER EXTENSION game_rules UPDATE');
plays('the old router plays while only shard 0 is old');
cluster_runs([ 'setup', $shards ], 1, qr/another version of the extension/, 'setup must wait');

# An update on the router's own server may flush its caches, and PL/Proxy then reconnects unasked.
my $backend = $node->background_psql('router', on_error_stop => 0);
my $read = q{SELECT game_rules.balance('} . realm_on(0, 2) . q{', 'gold')};

$backend->query_safe($read);
use_library($first_tree);
like(routed($read), qr/RG001\z/, 'a shard with the new files refuses a new connection');
$first->safe_psql('shard0', 'ALTER EXTENSION game_rules UPDATE');
like(error_of($backend, $read), qr/^RG001: .*older library/, 'and once updated, an old one');
is(error_of($backend, $read), '', 'which the router then replaces by itself');
$backend->quit;
plays('the old router plays on the updated shards');
is(routed('SELECT rotate_secret()', 'SELECT length(reveal_secret(1))'), 32, 'and reveals a secret');

my $lock = qq{SELECT count(*) FROM $characters id, grant_item(id, 'emberfang') i,
	lock_item(id, i.item_id%s)};

is(routed(sprintf $lock, ''), 2, 'although it passes NULL for what is left out');
cluster_runs(['check'], 1, qr/its functions are not those/, 'check asks for a setup');

for my $router (qw(router early fresh))
{
	local $ENV{PGDATABASE} = $router;
	cluster_runs([ 'setup', $shards ], 0, qr/ready/, "setup generates \"$router\"");
}
cluster_runs(['check'], 0, qr/All shards agree/, 'all agree');
plays('the updated router plays');
like(redeem("old $_", 1 - $_), qr/RG014\z/, "the old key of shard $_ is used up on the other")
  for 0, 1;
is(routed(sprintf $lock, ''), 2, 'it passes on that an argument is left out');
like(routed(sprintf $lock, ', NULL'), qr/expected_seq must not be null/, 'and NULL is now refused');
is(routed('TABLE public.mine'), $round + 1, 'what was built on it stays');
is( routed(
		'SET ROLE game',
		"SELECT count(*) FROM $characters id, wallet(id) WHERE resource = 'gold'"),
	2,
	'and it offers the new functions');

$node->safe_psql('fresh', $access);

my $fresh = privileges($node, 'fresh');

is(privileges($node, $_), $fresh, "\"$_\" has a new router's objects and privileges")
  for qw(router early);

# Shards gain functions and views, and then lose them or ask more for them.
on_every_shard(<<'SQL');
CREATE FUNCTION game_rules.passing(character_id text) RETURNS integer RETURN 1;
CREATE FUNCTION game_rules.passing(character_id text, n integer) RETURNS integer RETURN n;
CREATE VIEW game_rules.notices AS SELECT 3 AS notice;
ALTER EXTENSION game_rules ADD FUNCTION game_rules.passing(text);
ALTER EXTENSION game_rules ADD FUNCTION game_rules.passing(text, integer);
CALL game_rules_data.expose('backend', 'passing');
CALL game_rules_data.expose('public', 'notices');
SQL
cluster_runs([ 'setup', $shards ], 0, qr/ready/, 'a router gains what its shards do');
is(routed('SET ROLE game', q{SELECT passing('a'), passing('a', 2), * FROM notices}),
	'1|2|3', 'with its access');

on_every_shard(<<'SQL');
ALTER EXTENSION game_rules DROP FUNCTION game_rules.passing(text);
DROP FUNCTION game_rules.passing(text);
UPDATE game_rules_data.exposed SET level = 'operator' WHERE name = 'passing';
SQL
routed(q{CREATE VIEW public.built AS SELECT passing('a')});
cluster_runs(
	[ 'setup', $shards ],
	1,
	qr/view public.built depends on/,
	'setup names what is built on a function that has gone');
routed('DROP VIEW public.built', 'CREATE FUNCTION game_rules.ours() RETURNS integer RETURN 4');
cluster_runs([ 'setup', $shards ], 0, qr/ready/, 'and without that, succeeds');
like(routed(q{SELECT passing('a')}), qr/42883\z/, 'the function is gone');
like(routed('SET ROLE game', q{SELECT passing('a', 2)}),
	qr/42501\z/, 'a role loses what its level no longer allows');
is(routed('SET ROLE admin', q{SELECT passing('a', 2)}), 2, 'a higher level keeps it');
is(routed('SELECT ours()'), 4, q{the operator's own function stays});

routed('REVOKE EXECUTE ON FUNCTION passing FROM admin');
cluster_runs([ 'setup', $shards ], 0, qr/ready/, 'a further setup');
like(routed('SET ROLE admin', q{SELECT passing('a', 2)}),
	qr/42501\z/, 'does not grant again what was revoked by hand');

routed('DROP FUNCTION ours');
on_every_shard(q{DELETE FROM game_rules_data.exposed WHERE name IN ('passing', 'notices')});
cluster_runs([ 'setup', $shards ], 0, qr/ready/, 'the shards lose the rest');
is(privileges($node, 'router'), $fresh, 'and the router has nothing left of it');

$_->safe_psql('postgres', 'CREATE ROLE courier LOGIN') for @servers;
$shards = write_file(join "\n", map { "$_ user=courier" } @connections);
cluster_runs([ 'setup', $shards, '--admin', $node->safe_psql('postgres', 'SELECT user') ],
	0, qr/ready/, 'the router can give up its superuser');
plays('and plays on');

done_testing();
