# A slot gets each entry that commits, and nothing else.
use strict;
use warnings;

use GameRules::Feed qw(start_feeding_node);
use GameRules::Test qw(sqlstate);
use JSON::PP;
use Test::More;

my $node = start_feeding_node('feed');

sub query
{
	my ($sql) = @_;

	return $node->safe_psql('postgres', "SET search_path = game_rules; $sql");
}

# The messages since the last call, each as its prefix and its content.
sub messages
{
	my $changes = query(q{SELECT data FROM pg_logical_slot_get_changes('look', NULL, NULL)});

	return map {
		/^message: transactional: 1 prefix: game_rules[.](\w+), sz: \d+ content:(.*)/
		  ? [ $1, $2 ]
		  : ()
	  }
	  split /\n/, $changes;
}

sub in_short
{
	my ($prefix, $content) = @_;

	return join ' ', $prefix,
	  grep { defined } @{ decode_json($content) }{qw(character_id seq action)};
}

# Run SQL, and return the messages since the last call, in short.
sub sent_by
{
	my ($sql) = @_;

	query($sql);
	return [ map { in_short(@$_) } messages() ];
}

sub grant
{
	my ($character, $more) = @_;

	return
	  qq{SELECT seq FROM game_rules.grant_resources('$character', '{"gold": 900}'}
	  . ($more // '') . ');';
}

query(<<'SQL');
SELECT init('test secret'), create_character('aria'), create_character('bram');
CREATE ROLE game_server LOGIN;
SELECT grant_access('game_server', 'backend');
SQL
query(q{SELECT pg_create_logical_replication_slot('look', 'test_decoding')});

is( query(
			q{SET TimeZone = 'Asia/Tokyo'; BEGIN;}
		  . grant('aria', q{, reason => 'a "é"'})
		  . 'SHOW TimeZone; COMMIT'),
	"1\nAsia/Tokyo",
	'the caller keeps its time zone');
is_deeply(
	[ messages() ],
	[ [ entry => query(q{SELECT to_jsonb(e) FROM journal_entries('aria') e}) ] ],
	'a message is the JSON of its entry, in UTC');

my $slow = $node->background_psql('postgres');
$slow->query_safe('BEGIN;' . grant('aria'));
is_deeply(
	sent_by(grant('bram')),
	['entry bram 1 grant_resources'],
	'an open transaction holds up no other');
$slow->query_safe('COMMIT');
$slow->quit;
is_deeply(sent_by(''), ['entry aria 2 grant_resources'], 'and arrives when it commits late');

is_deeply(sent_by('BEGIN;' . grant('aria') . 'ROLLBACK'), [], 'a rollback sends nothing');
is_deeply(
	sent_by('BEGIN; SAVEPOINT s;' . grant('bram') . 'ROLLBACK TO s;' . grant('aria') . 'COMMIT'),
	['entry aria 3 grant_resources'],
	'nor does one to a savepoint');
is_deeply(
	sent_by(grant('aria', q{, request_id => 'once'}) x 2),
	['entry aria 4 grant_resources'],
	'nor a replayed request');

is_deeply(
	sent_by(q{SELECT transfer_resources('aria', 'bram', '{"gold": 5}', reason => 'for aria')}),
	[ 'entry aria 5 transfer_resources', 'entry bram 2 transfer_resources' ],
	'a trade sends both sides');
is_deeply(
	sent_by(
		q{SELECT adopt_character('cleo', '{"gold": 7}'); SELECT mass_grant('gift', '{"gold": 1}', '{bram,cleo}')}
	),
	[
		'entry cleo 1 adopt_character', 'entry bram 3 grant_campaign',
		'entry cleo 2 grant_campaign'
	],
	'an adoption and a campaign send their entries');
is_deeply(
	sent_by(
		q{SELECT spend_resources('cleo', '{"gold": 2}'); SELECT refund('cleo', 3, reason => 'a slip')}
	),
	[ 'entry cleo 3 spend_resources', 'entry cleo 4 refund' ],
	'and so does a refund');

query(q{CREATE TABLE public.kept AS SELECT export_character('cleo') AS document});
is_deeply(
	sent_by(
		q{SELECT erase_character('cleo'); SELECT import_character('cleo', document) FROM public.kept}
	),
	[
		'erasure cleo',
		'old_entry cleo 1 adopt_character',
		'old_entry cleo 2 grant_campaign',
		'old_entry cleo 3 spend_resources',
		'old_entry cleo 4 refund'
	],
	'an import sends old entries');
is_deeply(
	sent_by(
			q{SET game_rules.test_clock = '+1 year';}
		  . grant('cleo')
		  . q{RESET game_rules.test_clock; SELECT repair_clock('cleo')}),
	[
		'entry cleo 5 grant_resources',
		'old_entry cleo 5 grant_resources',
		'entry cleo 6 repair_clock'
	],
	'an entry whose time is repaired comes again');

query(q{SELECT erase_character('aria')});
my @erasure = messages();
is_deeply(
	[ map { in_short(@$_) } @erasure ],
	[ 'old_entry bram 2 transfer_resources', 'erasure aria' ],
	'an erasure sends the entries that it blanked, and then itself');
unlike($erasure[0][1], qr/aria/, 'and those no longer have the id');

is_deeply(sent_by('SET game_rules.feed = off;' . grant('bram') . q{SELECT erase_character('cleo')}),
	[], 'nothing is sent while a superuser has it off');
is_deeply(
	sent_by('SET ROLE game_server; SET game_rules.feed = off;' . grant('bram')),
	['entry bram 5 grant_resources'],
	'a backend cannot turn it off before its first call');
is(sqlstate($node, 'SET ROLE game_server;' . grant('bram') . 'SET game_rules.feed = off'),
	'42501', 'or after');
is( sqlstate(
		$node,
		q{SET ROLE game_server; SELECT pg_logical_emit_message(true, 'game_rules.entry', '{}')}),
	'42501',
	'or emit a message of its own');

like(
	$node->pg_recvlogical_upto('postgres', 'look', $node->lsn('flush'), 180),
	qr/^message: .*"seq": 6,/m,
	'pg_recvlogical reads the feed');

my $twice = grant('bram') x 2;

query(<<'SQL');
SELECT format('GRANT EXECUTE ON FUNCTION %s TO PUBLIC', oid::regprocedure)
FROM pg_proc WHERE proname = 'pg_logical_emit_message' \gexec
SQL
is(scalar(() = ($node->psql('postgres', $twice))[2] =~ /can forge/g),
	1, 'a connection warns once that the guard is missing');
is(sqlstate($node, 'SET ROLE game_server; SELECT game_rules_data.guard_feed()'),
	'42501', 'a backend cannot set it');
query('SELECT game_rules_data.guard_feed()');
is(($node->psql('postgres', $twice))[2], '', 'and a superuser can, again');

# Without the library, PostgreSQL takes a connection's option from any role.
sub with_options
{
	my ($role, $options) = @_;

	return (connstr => $node->connstr('postgres') . " user=$role options='$options'");
}

my @as_backend = with_options('game_server', '-c game_rules.feed=off');
my $seq = q{SELECT max(seq) FROM journal_entries('bram')};
my $before = query($seq);

for my $options ('-c game_rules.feed=off', '--GAME_RULES.FEED=on', '-c game_rules.feed=')
{
	like(
		($node->psql('postgres', grant('bram'), with_options('game_server', $options)))[2],
		qr/ERROR: +this connection's option "game_rules.feed" was not accepted/,
		"a backend that connects with $options cannot act");
}
is(query($seq), $before, 'and has written no entry');
is(($node->psql('postgres', "SET search_path = game_rules; $seq", @as_backend))[1],
	$before, 'but it can read');
is( scalar $node->psql(
		'postgres', grant('bram'), with_options(query('SELECT user'), '-c game_rules.feed=off')),
	0,
	"a superuser's option is accepted");

$node->append_conf('postgresql.conf', 'shared_preload_libraries = game_rules');
$node->restart;
like(
	($node->psql('postgres', grant('bram'), @as_backend))[2],
	qr/FATAL: +permission denied to set parameter/,
	'and with the library preloaded it is refused');

done_testing();
