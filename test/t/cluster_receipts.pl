# A once key is used once in a whole cluster, and a refused call does not use it up.
# needs: plproxy.control from postgresql-MAJOR-plproxy
use strict;
use warnings;

use Digest::SHA qw(sha256_hex);
use GameRules::Cluster
  qw(start_servers new_database write_file cluster_runs transcript shard_of realm_on);
use Test::More;

my @nodes = start_servers();
my @heroes = map { realm_on($_, 2) . ':aria' } 0, 1;
my $shards =
  write_file(join "\n", map { new_database($nodes[$_], 'shard') . ' user=courier' } 0, 1);

local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($nodes[0]->host, $nodes[0]->port, 'router');

sub routed
{
	my (@statements) = @_;

	return scalar transcript($nodes[0], 'router', @statements);
}

sub sets_up
{
	my ($name) = @_;

	return cluster_runs(
		[ 'setup', $shards, '--admin', $nodes[0]->safe_psql('postgres', 'SELECT user') ],
		0, qr/ready/, $name);
}

my $next_key = 'a';

# A new key, which hashes to this shard.
sub key_on
{
	my ($shard) = @_;

	$next_key++ while shard_of(sha256_hex($next_key), 2) != $shard;
	return $next_key++;
}

sub receipt
{
	my ($hero, $steps, $more) = @_;

	$steps = qq{{"once": "$steps"}} if $steps !~ /[{]/;
	return qq{SELECT replayed FROM game_rules.transact('$hero', 'store',
		'[$steps, {"grant": {"gold": 1}}]'} . ($more // '') . ')';
}

# Whether a receipt was replayed, or else the reason for its refusal.
sub redeem
{
	my (@receipt) = @_;
	my $printed = routed("\\set VERBOSITY verbose\n" . receipt(@receipt));

	return $printed =~ /CONSTRAINT NAME:  (\w+)/ ? $1 : $printed;
}

$_->safe_psql('postgres', 'CREATE ROLE courier LOGIN') for @nodes;
sets_up('a cluster is set up') or die "there is no cluster to test\n";
routed(map { "SELECT create_character('$_')" } @heroes, "$heroes[0]2");

for my $case ([ 0, 0 ], [ 0, 1 ], [ 1, 0 ], [ 1, 1 ])
{
	my ($home, $shard) = @{$case};
	my $key = key_on($home);
	my @call = ($heroes[$shard], $key, ", request_id => '$key'");

	is(redeem(@call), 'f', "a key of shard $home pays on shard $shard");
	is(redeem(@call), 't', 'its request replays');
	is(redeem($heroes[$shard], $key), 'key_used', 'it does not pay the character again');
	is(redeem($heroes[ 1 - $shard ], $key), 'key_used', 'or one of the other shard');
	is(routed("SELECT character_id FROM find_once_key('$key')"), $heroes[$shard], 'and is found');
}
is(routed(q{SELECT amount FROM resource_supply WHERE resource = 'gold'}), 4, 'each has paid once');

my ($used, $free) = (key_on(1), key_on(0));
redeem($heroes[0], $used);
is(redeem("$heroes[0]2", $used), 'key_used', 'a key does not pay a neighbour either');
is(redeem($heroes[1], qq{{"roll": {"name": "luck", "chance": 1, "then": [{"once": "$used"}]}}}),
	'key_used', 'or inside a roll');
is(redeem($heroes[1], qq{{"once": "$free"}, {"once": "$used"}}), 'key_used', 'or beside a new key');
is(redeem("$heroes[1]-typo", $free), 'no_such_character', 'the new key is sent for nobody');
is(redeem($heroes[1], qq{{"once": "$free"}, {"spend": {"rare_core": 1}}}),
	'cannot_pay', 'and with a cost');
is(redeem($heroes[0], $free), 'f', 'and after these refusals still pays on another shard');
is(redeem($heroes[0], $_), 'invalid_argument', "the shard refuses $_")
  for '{"once": {}}', '{"once": 5}, 7', '{"roll": 1}';

# The first call waits for its character, with the key reserved.
my $key = key_on(0);
my $lock = $nodes[1]->background_psql('shard');
my $waiting = $nodes[0]->background_psql('router');
$lock->query_safe('BEGIN; SELECT FROM game_rules_data.characters FOR UPDATE');
$waiting->query_until(qr/sent/, "\\echo sent\n" . receipt($heroes[1], $key) . ";\n");
$nodes[1]->poll_query_until('shard', 'SELECT count(*) > 0 FROM pg_locks WHERE NOT granted')
  or die 'the call does not wait';
is(redeem("$heroes[1]-typo", $key),
	'no_such_character', 'while a call is under way, another is refused');
is(redeem($heroes[0], $key), 'key_reserved', 'which does not free the key');
$lock->quit;
$waiting->query_safe('SELECT');
$waiting->quit;
is(redeem($heroes[0], $key), 'key_used', 'and the first call uses it');

my ($near, $far) = (key_on(0), key_on(1));
$nodes[1]->stop;
like(
	routed(receipt($heroes[0], $far)),
	qr/shard 1 is not available.*Nothing was changed.*08006\z/s,
	'a key does not pay while its shard is away');
is(redeem($heroes[1], $near), 'shard_away', 'a call does not reach its shard');
is(redeem($heroes[0], $near), 'shard_away', 'which cannot be asked about its key');
$nodes[1]->start;
is(redeem($heroes[0], $near), 'key_reserved', 'and stays reserved');
is(redeem($heroes[1], $near) . redeem($heroes[0], $far), 'ff', 'both calls can be repeated');

my ($guest, $imported) = ("$heroes[1]3", key_on(0));
$nodes[0]->safe_psql('postgres',
	"SELECT game_rules.init(), game_rules.create_character('$guest');"
	  . receipt($guest, $imported));
my $document = $nodes[0]->safe_psql('postgres', "SELECT game_rules.export_character('$guest')");
is(routed("SELECT import_character('$guest', \$\$$document\$\$)"), '', 'a character is imported');
is(redeem($heroes[0], $imported), 'key_used', 'and its key is used up on every shard');

routed("SELECT erase_character('$heroes[0]')");
is(redeem($heroes[1], $used), 'key_used', 'an erasure frees no key');

$_->safe_psql('shard', 'DELETE FROM game_rules_data.key_reservations') for @nodes;
$nodes[0]->safe_psql(
	'shard', q{INSERT INTO game_rules_data.once_keys
	SELECT encode(sha256(n::text::bytea), 'hex') FROM generate_series(1, 10001) n});
sets_up('after the reservations are lost, setup');
is(redeem($heroes[1], $used), 'key_used', 'makes them again');

my @counts = map {
	my $table = $_;
	$nodes[0]->safe_psql('shard', "SELECT count(*) FROM game_rules_data.$table") +
	  $nodes[1]->safe_psql('shard', "SELECT count(*) FROM game_rules_data.$table")
} qw(key_reservations once_keys);
is($counts[0], $counts[1], 'for every key');

done_testing();
