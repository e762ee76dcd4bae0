# Setting up a cluster, changing its rules and its secret, losing a server, and moving a shard.
# needs: plproxy.control from postgresql-MAJOR-plproxy
use strict;
use warnings;

use GameRules::Cluster qw(start_servers new_database write_file cluster_runs transcript realm_on);
use IPC::Run;
use MIME::Base64 qw(encode_base64);
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my ($first, $second) = start_servers();
my $odd = q{it's $(a) `b` "c" :d\\};
my @connections = (new_database($first, 'home'), new_database($second, $odd));
my ($near, $far) = map { q{'} . realm_on($_, 2) . q{:aria'} } 0, 1;
my $verbose = "\\set VERBOSITY verbose\n";

local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($first->host, $first->port, 'router');

sub routed
{
	my (@statements) = @_;

	return scalar transcript($first, 'router', @statements);
}

sub sets_up
{
	my ($lines, @expected) = @_;

	return cluster_runs([ 'setup', write_file(join "\n", @{$lines}) ], @expected);
}

sub agrees
{
	my ($name) = @_;

	return cluster_runs(['check'], 0, qr/\AAll shards agree/, $name);
}

sub edit_draft
{
	my ($bonus) = @_;

	return $first->safe_psql('home',
		"UPDATE game_rules_draft.settings SET enhancement_bonus = $bonus");
}

sub on_second
{
	my ($sql) = @_;

	return scalar transcript($second, $odd, $sql);
}

sub versions_on_second
{
	return on_second(
		q{SELECT string_agg(version || ' ' || status, ', ' ORDER BY version)
		FROM rule_versions WHERE status <> 'superseded'});
}

cluster_runs(['--help'], 0, qr/move SHARD.*Exit status/s, 'there is help');
cluster_runs($_, 2, qr/see game_rules_cluster --help/, "\"@{$_}\" is a misuse")
  for [], ['setup'], [ 'check', 'x' ], [ 'sync', '--at=now' ], [ 'publish', 'x', '--at' ],
  [ 'move', '1;', 'dbname=a' ], [ 'list', '--fast' ];
cluster_runs(['check'], 1, qr/is no router/, 'nothing works before setup');
sets_up(
	[ @connections, 'dbname=c' ],
	2,
	qr/3 shards, which is no power of two/,
	'three shards are refused');
sets_up(
	["$connections[0] password = hush"],
	2,
	qr/\A(?!.*hush).*has a password/s,
	'so is a password, unquoted');
sets_up(
	[ $connections[0], "$connections[0] application_name=b" ],
	1,
	qr/listed twice/,
	'and one database in two spellings');
cluster_runs($_, 1, qr/\AERROR: .* is no router yet/, "after which $_->[0] finds no router")
  for ['check'], ['sync'], ['list'], [ 'publish', 'x' ], [ 'move', 0, 'dbname=a' ];
like(
	routed("${verbose}SELECT game_rules_router.$_"),
	qr/RG001: .*no router yet.*router_not_set_up/s,
	"nor does $_") for 'check_shards()', 'sync()';
sets_up([ $connections[0] . ' dbname=absent' ], 3, qr/absent/, 'a shard out of reach may return');
{
	local $ENV{PGDATABASE} = 'postgres';
	sets_up(\@connections, 1, qr/already holds a game/, 'a game cannot be a router');
}
$second->safe_psql('postgres', 'SELECT game_rules.init()');
sets_up(
	[ $connections[0], $second->connstr('postgres') ],
	1, qr/has rules of its own/,
	'nor a shard');

cluster_runs(
	[
		'setup', write_file("# Shards\r\n\r\n$connections[0]\r\n  $connections[1]"),
		'--secret-file', write_file('first secret')
	],
	0,
	qr/Shards: 2/,
	'one command sets up the cluster') or die "there is no cluster to test\n";
cluster_runs(
	['list'], 0,
	qr/\A\Q$connections[0]\E\n\Q$connections[1]\E\n\z/,
	'connection strings stay text');
agrees('its shards agree');
my $logged = encode_base64('first secret', '');
unlike(slurp_file($first->logfile), qr/first secret|\Q$logged/, 'no statement holds the secret');
is(on_second(q{SELECT sha256 = encode(sha256('first secret'), 'hex') FROM secrets}),
	't', 'they share the secret');
sets_up([ reverse @connections ], 1, qr/is shard 1 of 2/, 'their order cannot change');
sets_up([ $connections[0] ], 1, qr/is shard 0 of 2/, 'nor their number');
my $empty = new_database($second, 'empty');
sets_up([ $connections[0], $empty ], 1, qr/is no shard/, 'and an empty database is no substitute');

routed(map { "SELECT create_character($_)" } $near, $far);
routed('CREATE ROLE dana LOGIN', q{SELECT grant_access('dana', 'designer')});
edit_draft(0.1);
{
	local $ENV{PGUSER} = 'dana';
	cluster_runs(
		[ 'publish', $odd ],
		0,
		qr/Published version 2 on every shard/,
		'a designer publishes');
	agrees('and checks');
	cluster_runs($_, 1, qr/permission denied/, "but is refused $_->[0], for good")
	  for ['list'], [ 'setup', write_file(join "\n", @connections) ];
	cluster_runs(
		[ 'publish', 'x', '--at', q{soon'; --} ],
		2,
		qr/--at needs a time/,
		'a bad time is refused');
	cluster_runs([ 'publish', 'x', '--at', '2001-01-01' ], 1, qr/a time to come/, 'and a past one');
}
is( on_second(
		q{SELECT version, published_by, note, enhancement_stat_bonus(100, 1) FROM rule_versions WHERE status = 'live'}
	),
	"2|dana|$odd|10",
	'the other shard has the version, its author and its note');

is(routed(q{SELECT disable_action('buy')}), 't', 'an action is switched off');
is(on_second('SELECT action FROM actions WHERE NOT enabled'), 'buy', 'on every shard');
routed(qq{SELECT transact($far, 'far', '[{"add_xp": 1}]')});
is(routed(q{SELECT disable_action('custom:far')}), 't',
	'also one that only another shard has seen');
like(routed(q{SELECT disable_action('custom:fra')}), qr/RG003\z/, 'but not one that none has');
routed(q{SELECT enable_action('custom:far')});

my $amends = q{SELECT entries FROM compensate('amends', '2000-01-01', 'infinity', 'custom:%s')};
like(routed(sprintf $amends, 'fra'), qr/RG003\z/, 'nor is that one compensated');
is(routed(sprintf $amends, 'far'), 0, 'which leaves the campaign free for the right name');

# One session sees the second server go and return.  Its call commits there, but the reply is dropped.
my $pay = qq{SELECT replayed FROM grant_resources($far, '{"gold": 5}', request_id => 'lost')};
my $unsent = $pay =~ s/lost/unsent/r;
is(routed('BEGIN', $pay, 'ROLLBACK', "SELECT balance($far, 'gold')"),
	5, 'a routed call commits at once');

my ($typed, $shown) = ('', '');
my $session = IPC::Run::start([qw(psql -XAtq)], \$typed, '>&', \$shown, IPC::Run::timeout(180));

sub in_session
{
	my ($sql) = @_;

	($typed, $shown) = ("SET search_path = game_rules; $sql;\n\\echo :SQLSTATE.\n", '');
	$session->pump until $shown =~ /^\w{5}[.]\n\z/m;
	return $shown =~ s/\n(\w{5})[.]\n\z/ $1/r;
}

is(in_session("SELECT balance($far, 'gold')"), '5 00000', 'a session is connected to both servers');
$second->stop('immediate');
like(
	in_session($unsent),
	qr/shard 1 is not available.*Repeat .* 08006\z/s,
	'with one down, its players get 08006') for 1, 2;
is(in_session(qq{SELECT replayed FROM grant_resources($near, '{"gold": 5}')}),
	'f 00000', 'the other\'s play on');
is(routed('SELECT rules_version()') . routed('SELECT rules_version()'), 22, 'and formulas answer')
  for 1 .. 3;
like(routed('SELECT * FROM audit()'), qr/08006\z/, 'an audit fails rather than leave a shard out');
like(
	routed("SELECT $_"),
	qr/HINT: [^\n]*Repeat (?:it|the call) when the shard is back[.]\n08006\z/,
	"no request id is asked of $_")
  for 'audit()', "history($far)", qq{grant_resources($far, '{"gold": 5}')},
  qq{mass_grant('gift', '{"gold": 1}', ARRAY[$far])};
cluster_runs(['check'], 1, qr/\AShard 1: not available/, 'check names the shard');

edit_draft(0.2);
cluster_runs(
	[ 'publish', 'Partly' ],
	3,
	qr/not every shard.*Shard 1: /s,
	'a publish says whom it missed');
my $only_sync = qr/stays done. Run game_rules_cluster sync when they are back./;
like(routed("SELECT $_"), qr/not every shard.*$only_sync\n08006\z/s, "so does $_")
  for q{rotate_secret('second secret')}, q{enable_action('buy')};
like(
	routed('SELECT reveal_secret(1)'),
	qr/a shard is not available.*when the shard is back.\n08006\z/s,
	'no secret is revealed meanwhile');

$second->start;
is(in_session($pay), 't 00000', 'after its return, a call that it had made replays');
is( in_session($unsent) . in_session($unsent),
	'f 00000t 00000',
	'one that it had missed applies once');
is(in_session("SELECT balance($far, 'gold')"), '10 00000', 'and nothing is doubled');
cluster_runs(
	['check'],
	1,
	qr/1: rules: version 2 .* 0 version 3 .*1: secret: generation 1 .*1: disabled actions: buy, but on shard 0 none/s,
	'check shows what it has missed');
like(
	routed('SELECT reveal_secret(1)'),
	qr/shard 1 has not retired.*RG005\z/s,
	'the secret that it still uses stays hidden');
is(routed('SELECT retired_at IS NULL FROM secrets WHERE generation = 1'),
	't', 'and is not listed as retired');
cluster_runs(
	[ 'publish', 'Partly' ],
	0,
	qr/Published version 3 /,
	'the publish is repeated, under the same number');
agrees('and brings the rest with it');
is(routed(q{SELECT rotate_secret('second secret')}), 2, 'a rotation can be repeated too');
is(routed(q{SELECT convert_from(reveal_secret(1), 'UTF8')}),
	'first secret', 'now the old secret is revealed');
like(routed('SELECT reveal_secret(2)'), qr/RG005\z/, 'but not the new one');

edit_draft(0.3);
{
	local $ENV{PGTZ} = 'Asia/Tokyo';
	cluster_runs(
		[ 'publish', 'Event', '--at=2040-02-01 18:00' ],
		0,
		qr/\AScheduled version 4 on every shard, to take effect at 2040-02-01 18:00:00[+]00/,
		'an event is scheduled, in the game\'s zone and not the session\'s');
}
is(routed(q{SELECT revert_rules(3, effective_at => '2040-02-03')}), 5, "with its end, try $_")
  for 1, 2;
is(routed('SELECT cancel_rules(5)'), '', "which is cancelled, try $_") for 1, 2;
is(versions_on_second(), '3 live, 4 scheduled, 5 cancelled', 'the other shard follows');

$second->stop;
like(routed('SELECT cancel_rules(4)'), qr/08006\z/, 'a cancellation misses a server');
$second->append_conf('postgresql.conf', "game_rules.test_clock = '2040-02-02'");
$second->start;
cluster_runs(
	['sync'], 1,
	qr/Shard 1: rules: version 4 /,
	'which cannot take it once the version is live');
is(routed('SELECT revert_rules(3)'), 6, 'a revert');
agrees('brings them together again');

on_second(
	q{SELECT reset_draft(); INSERT INTO game_rules_draft.resources (key, name) VALUES ('ward', 'Ward');
	SELECT publish_rules('By hand')});
cluster_runs(
	['check'], 1,
	qr/Shard 1: rules: version 7 /,
	'check shows a version published on a shard by hand');
cluster_runs(
	[ 'publish', 'Same number' ],
	1,
	qr/version 7 .* 0 version 7 /,
	'and other rules under its number');
cluster_runs(
	[ 'publish', 'Past it' ],
	1,
	qr/version 8 lacks keys/,
	'no version takes a key from its players');
like(
	routed("${verbose}SELECT game_rules_router.sync()"),
	qr/RG007: .*CONSTRAINT NAME:  shards_differ/s,
	'so the shards differ');
$first->safe_psql('home',
	q{INSERT INTO game_rules_draft.resources (key, name, retired) VALUES ('ward', 'Ward', true)});
cluster_runs([ 'publish', 'With the key' ],
	0, qr/version 9 /, 'one that has the key ends the split');

$first->safe_psql('home', q{SELECT game_rules.publish_rules('As game_rules_sheets does')});
cluster_runs(['sync'], 0, qr/All shards agree/, 'sync spreads what was published on shard 0');
is(on_second('SELECT rules_version()'), 10, 'under its number');

like(on_second("SELECT $_"), qr/RG005\z/, "a shard leaves $_ to the router")
  for 'rotate_secret()', 'reveal_secret(1)';

# As 0.2.0 allowed
on_second(q{SELECT game_rules_data.replace_secret('by hand')});
cluster_runs(['sync'], 1, qr/Shard 1: secret: generation 3 /,
	'sync cannot mend a rotation by hand');
like(routed('SELECT rotate_secret()'), qr/RG007\z/, 'nor can one to the same generation');
is(routed('SELECT rotate_secret()'), 4, 'but one past it');
agrees('does');
is(routed('SELECT count(*) FROM secrets WHERE generation = 3'), 2, 'and both secrets stay listed');

$first->safe_psql('postgres', 'CREATE DATABASE spare');
$first->command_ok([ 'sh', '-c', 'pg_dump router | psql -Xq -v ON_ERROR_STOP=1 spare' ],
	'a router can be dumped and restored');
is(transcript($first, 'spare', "SELECT balance($far, 'gold')"), 10, 'and then routes');

my $target = new_database($first, $odd);
cluster_runs([ 'move', 2, $target ], 1, qr/there is no shard 2/, 'only a shard can be moved');
cluster_runs([ 'move', 1, $connections[0] ], 1, qr/not empty/, 'and not over a game');
on_second(
	'CREATE ROLE local_only; CREATE TABLE public.notes (); ALTER TABLE public.notes OWNER TO local_only'
);
cluster_runs([ 'move', 1, $target ], 1, qr/local_only.*stays where it was/s, 'a copy that fails');
is(routed($pay =~ s/lost/stayed/r), 'f', 'leaves the shard in play');
routed('CREATE ROLE local_only');

my $balance = "SELECT game_rules.balance($far, 'gold')";
my $unaware = $first->background_psql('spare', on_error_stop => 0);
is($unaware->query_safe($balance), 15, 'another router reads the shard');

# A writer that commits as often as it can, with a retry for each failure, all through the move.
routed(<<"SQL" =~ s/;\n\z//r);
CREATE PROCEDURE public.keep_paying() LANGUAGE plpgsql AS \$\$
DECLARE
    paid integer := 0;
    moved boolean := false;
BEGIN
    WHILE NOT moved LOOP
        BEGIN
            moved := (SELECT connection ~ 'port=@{[ $first->port ]} ' FROM game_rules_router.shards WHERE shard = 1);
            PERFORM game_rules.grant_resources($far, '{"rare_core": 1}', request_id => 'n' || paid);
            paid := paid + 1;
        EXCEPTION WHEN connection_failure THEN
            moved := false;
        END;
        PERFORM pg_sleep(0.02);
    END LOOP;
    RAISE INFO 'paid %', paid;
END \$\$;
SQL
my $writer = IPC::Run::start([ qw(psql -XAtqc), 'CALL public.keep_paying()' ],
	\undef, '>&', \my $report, IPC::Run::timeout(180));
$first->poll_query_until('router', "SELECT game_rules.balance($far, 'rare_core') > 0")
  or die 'the writer is stuck';
cluster_runs(
	[ 'move', 1, $target ],
	0,
	qr/\AMoved shard 1.*other router, run setup.*ALTER DATABASE/s,
	'a shard moves to the other server, with a list of what remains');
$writer->finish;
is('INFO:  paid ' . routed("SELECT balance($far, 'rare_core')") . "\n",
	$report, 'no call made meanwhile is lost or doubled');

my $closed = qr/not currently accepting connections/;
like(($second->psql($odd, 'SELECT'))[2], $closed, 'the old copy takes no more connections');
sets_up(\@connections, 3, $closed, 'and an old list cannot bring it back');
like(
	($unaware->query($balance))[0] . $unaware->{stderr},
	qr/\A(?:.*unstable connection\n)?.*shard 1 is not available/,
	'a session of another router, which has read the old copy, no longer does');
$unaware->quit;
{
	local $ENV{PGDATABASE} = 'spare';
	like(
		transcript($first, 'spare', $_),
		qr/has been moved, this router needs game_rules_cluster setup.*08006\z/s,
		"a router that has not heard of the move says what it needs for $_"
	) for $pay, $balance, 'TABLE resource_supply';
	cluster_runs([ 'move', 1, new_database($first, 'twin') ], 3, $closed, 'cannot move it again');
	cluster_runs(['sync'], 3, qr/Shard 1: .*$closed/, 'counts it as away');
	sets_up([ $connections[0], $target ], 0, qr/ready/, 'and follows with setup');
	is(transcript($first, 'spare', $pay), 't', 'to the new database');
}

$second->stop;
is(in_session($pay), 't 00000',
	'an open session follows the shard, whose request ids still replay');
is(routed('SELECT * FROM audit()'), '', 'the audit is clean');
agrees('and the shards agree');

edit_draft(0.4);
my $event = routed(q{SELECT publish_rules('Event', '2100-01-01')});
$first->safe_psql(
	'home', q{INSERT INTO game_rules_draft.item_templates (key, name)
	SELECT 'relic' || n, 'Relic' FROM generate_series(1, 1000) n});
like(
	routed(q{SELECT publish_hotfix('Relics')}),
	qr/^@{[ $event + 1 ]}$/m,
	"a hotfix is routed, try $_") for 1, 2;
agrees('and every shard has it, and the event after it');
is($first->safe_psql($odd, 'SELECT count(DISTINCT checksum) FROM game_rules_data.rule_parts'),
	2, 'each with its parts');
$typed = "\\q\n";
$session->finish;

done_testing();
