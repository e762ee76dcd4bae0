# A batch through a router gives each call what it would get alone, also while a shard is away.
# needs: plproxy.control from postgresql-MAJOR-plproxy
use strict;
use warnings;

use Digest::SHA qw(sha256_hex);
use GameRules::Cluster
  qw(start_servers new_database write_file cluster_runs transcript shard_of realm_on);
use JSON::PP qw(encode_json);
use Test::More;

my @nodes = start_servers();
my $shards =
  write_file(join "\n", map { new_database($nodes[$_], 'shard') . ' user=courier' } 0, 1);
my ($near, $far) = map { realm_on($_, 2) . ':aria' } 0, 1;

local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($nodes[0]->host, $nodes[0]->port, 'router');

$_->safe_psql('postgres', 'CREATE ROLE courier LOGIN') for @nodes;
cluster_runs(
	[
		'setup', $shards, '--secret-file', write_file('secret'),
		'--admin', $nodes[0]->safe_psql('postgres', 'SELECT user')
	],
	0,
	qr/ready/,
	'a cluster is set up') or die "there is no cluster to test\n";
$nodes[0]->safe_psql('postgres',
	q{SELECT game_rules.init('secret'); CREATE ROLE game; CREATE ROLE helper; CREATE ROLE outsider}
);

sub routed
{
	my (@statements) = @_;

	return scalar transcript($nodes[0], 'router', @statements);
}

# Check that the router answers as one database does, and return its last answer.
sub same
{
	my ($name, @statements) = @_;
	my @answers = transcript($nodes[0], 'router', @statements);

	is_deeply(\@answers, [ transcript($nodes[0], 'postgres', @statements) ], $name);
	return $answers[-1];
}

my $requests = 0;

sub call
{
	my ($name, $id, %more) = @_;

	return { call => $name, character_id => $id, request_id => 'r' . ++$requests, %more };
}

sub gold
{
	my ($id) = @_;

	return call('grant_resources', $id, resources => { gold => 1 });
}

sub batch
{
	my (@calls) = @_;

	return 'game_rules.run_batch($json$' . encode_json(\@calls) . '$json$)';
}

# A query for a word about each call: its reason, or else its SQLSTATE, or else what became of it.
sub outcomes
{
	my (@calls) = @_;

	return q{SELECT string_agg(coalesce(error ->> 'reason', error ->> 'sqlstate',
		CASE WHEN result @> '{"replayed": true}' THEN 'replayed' ELSE 'done' END), ' ') FROM }
	  . batch(@calls);
}

same(
	'both games have the same characters and roles',
	(map { "SELECT create_character('$_')" } $near, $far, "${near}2", "${far}2"),
	q{SELECT grant_access('game', 'backend')});

my @mixed = map {
	my $grant = call('grant_resources', $_, resources => { gold => '9000', uncommon_shard => 20 });

	[
		call('spend_resources', $_, resources => { gold => 1 }),
		$grant, $grant,
		call('grant_item', $_, template => 'warden_plate', item_id => 'plate'),
		call('enhance_item', $_, item_id => 'plate'),
		call('transfer_item', $_, to_character_id => "${_}2", item_id => 'plate'),
		{
			call => 'award_kill',
			character_ids => [ $_, "${_}2" ],
			monster_level => 1,
			xp => 500,
			request_id => 'kill'
		},
		call('buy', $_, offer => 'uncommon_shard', expected_cost => { gold => 1 }),
		call('buy', "$_-typo", offer => 'uncommon_shard'),
		call('buy', $_, misspelt => 1)
	]
} $far, $near;
@mixed = map { ($mixed[0][$_], $mixed[1][$_]) } keys @{ $mixed[0] };
push @mixed, 7, undef, [], {}, { call => 5 }, { call => 'award_kill', character_ids => 'all' },
  map { call($_, $near) } qw(nothing wallet refund run_batch);

my $rows = same(
	'the rows are those of one server, in order',
	'SET ROLE game',
	'SELECT * FROM ' . batch(@mixed));
is(join(' ', $rows =~ /^(\d+)[|][[{]/mg), join(' ', 3 .. 14), 'and the right calls succeed');
same('so are those of the same batch again', 'SELECT * FROM ' . batch(@mixed));
same('an empty batch has no rows', 'SELECT * FROM ' . batch());
is( join(' ',
		map { routed("SELECT * FROM run_batch($_)") =~ /(\w{5})\z/ } 'NULL',
		q{'{}'}, 'to_jsonb(array_fill(0, ARRAY[1001]))'),
	'RG002 RG002 RG013',
	'what is no batch is refused whole');
like(routed('BEGIN READ ONLY', outcomes(gold($near))), qr/25006\z/, 'as is one that may not write');
is( routed(
		outcomes(
			call('transfer_resources', $near, to_character_id => $far, resources => { gold => 1 }),
			{ call => 'award_kill', character_ids => [ $near, $far ], request_id => 'party' },
			gold("${near}2"))),
	'different_shards different_shards done',
	'a call that spans shards is refused alone');

# Access

my @rights = (gold($near), call('spend_resources', $far, resources => { gold => 1 }), gold($far));
my @as_outsider = ('SET ROLE outsider', outcomes(gold($near)));

is( same(
		'a revoked function stays closed',
		'REVOKE EXECUTE ON FUNCTION spend_resources FROM game',
		'SET ROLE game',
		'SELECT * FROM ' . batch(@rights),
		outcomes(@rights)),
	'replayed not_permitted replayed',
	'and holds up no other call');
like(same('a role without a level has no batches', @as_outsider), qr/42501\z/, 'it is denied');
is( same(
		'one that is granted only run_batch',
		'GRANT EXECUTE ON FUNCTION run_batch TO outsider',
		@as_outsider),
	'not_permitted',
	'can do nothing with it');
like(
	routed(
		'SET ROLE game',
		q{SELECT * FROM game_rules_router.run_batch('[]', (SELECT relowner FROM pg_class WHERE oid = 1259))}
	),
	qr/42501\z/,
	'no role can name another as the caller');
is( same(
		'a SECURITY DEFINER of the studio lends its rights',
		'CREATE FUNCTION public.pay() RETURNS text SECURITY DEFINER BEGIN ATOMIC '
		  . outcomes(gold($far), $rights[1]) . '; END',
		'ALTER FUNCTION public.pay OWNER TO game',
		'SET ROLE helper',
		'SELECT public.pay()'),
	'done not_permitted',
	'and no more');

# Receipts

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
	my ($id, $key, @steps) = @_;

	return call('transact', $id, action => 'store', steps => [ { once => $key }, @steps ]);
}

my @keys = map { key_on($_ % 2) } 0 .. 3;
my $too_dear = { spend => { rare_core => 1 } };
my $first = receipt($far, $keys[0]);

is( same(
		'receipts are decided in the order of the calls',
		outcomes(
			$first,
			receipt($near, $keys[0]),
			$first,
			receipt($near, $keys[1], $too_dear),
			receipt($far, $keys[1]),
			receipt($near, $keys[1]),
			receipt($far, $keys[2], $too_dear))),
	'done key_used replayed cannot_pay done key_used cannot_pay',
	'and each pays once');
is(routed(outcomes(receipt($near, $keys[2]))), 'done', 'a refused call leaves its key free');

# A character that is locked

my $lock = $nodes[1]->background_psql('shard');

$lock->query_safe(
	"BEGIN; SELECT FROM game_rules_data.characters WHERE character_id = '$far' FOR UPDATE");
is( routed(
		outcomes(receipt($far, $keys[3]), gold("${far}2"), receipt($near, $keys[3]), gold($far))),
	'busy done done busy',
	'a busy character holds up only its own calls, and no key');

# A shard whose connection ends during a call

sub cut_off
{
	my ($sql) = @_;
	my $session = $nodes[0]->background_psql('router', on_error_stop => 0);
	my $waiters = 'FROM pg_stat_activity WHERE wait_event_type = \'Lock\'';

	$session->query_until(qr/sent/, "\\set VERBOSITY verbose\n\\echo sent\n$sql;\n");
	$nodes[1]->poll_query_until('shard', "SELECT count(pg_terminate_backend(pid)) > 0 $waiters")
	  or die 'the call does not wait';

	my $printed = ($session->query('SELECT'))[0] . $session->{stderr};

	$session->quit;
	return $printed;
}

$nodes[1]->safe_psql('shard', q{ALTER DATABASE shard SET game_rules.batch_wait = '170s'});

my $lost = key_on(0);
my $grant = qq{SELECT game_rules.grant_resources('$far', '{"gold": 1}'};

like(
	cut_off(outcomes(gold($near), receipt($far, $lost), receipt($near, $lost), gold($far))),
	qr/^done outcome_unknown key_reserved shard_away$/m,
	'calls that were sent have an unknown outcome, and later ones are not sent');
like(
	cut_off("$grant, request_id => 'plain')"),
	qr/08006: .*with the same request id.*CONSTRAINT NAME:  outcome_unknown/s,
	'a plain call says the same');
like(
	cut_off("$grant)"),
	qr/had no request id. See the character's history/,
	'and without a request id, is not to be repeated blindly');

like(routed(q{SET statement_timeout = '1s'}, outcomes(gold($far), gold($near))),
	qr/57014\z/, q{the caller's statement_timeout ends a batch});
$nodes[1]->safe_psql('shard', q{ALTER ROLE courier SET statement_timeout = '1s'});
is(routed(outcomes(gold($far), gold($near))), '57014 done', q{a shard's own ends only its part});
like(routed("$grant)"), qr/cancelled on its shard.*57014\z/s, 'and a plain call');
$nodes[1]->safe_psql('shard', q{ALTER ROLE courier RESET statement_timeout});
$lock->quit;

# A shard that is being moved, and one that is down

my @while_away = (gold($far), gold($near), receipt("${near}2", key_on(1)), gold("${near}2"));
my $away = 'shard_away %s shard_away shard_away';

$nodes[1]->safe_psql('postgres', 'ALTER DATABASE shard SET default_transaction_read_only = on');
is(routed(outcomes(@while_away)), sprintf($away, 'done'), 'a read-only shard applies nothing');
$nodes[1]->safe_psql('postgres', 'ALTER DATABASE shard RESET default_transaction_read_only');
$nodes[1]->stop;
is(routed(outcomes(@while_away)), sprintf($away, 'replayed'), 'nor does one that is down');
is( routed(q{SELECT error - 'message' - 'hint' FROM } . batch(gold($far))),
	'{"reason": "shard_away", "details": {"shard": 1}, "sqlstate": "08006"}',
	'the error names it');
like(
	routed("\\set VERBOSITY verbose\n$grant)"),
	qr/Nothing was changed.*CONSTRAINT NAME:  shard_away/s,
	'a plain call says the same');
$nodes[1]->start;
is(routed(outcomes(@while_away)), 'done replayed done done', 'the batch can be sent again');
is(routed(q{SELECT count(*) FROM refusal_reasons WHERE sqlstate = '08006'}),
	2, 'both reasons are listed');
is(routed('SELECT * FROM audit()'), '', 'the audit is clean');

done_testing();
