# The plugins' options in docs/feed.md give the messages and no more, and no stream has the secret.
# needs: wal2json.so from postgresql-MAJOR-wal2json
use strict;
use warnings;

use GameRules::Feed qw(start_feeding_node);
use JSON::PP;
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my $node = start_feeding_node('feed_tools');

sub query
{
	my ($sql) = @_;

	return $node->safe_psql('postgres', "SET search_path = game_rules; $sql");
}

sub documented_options
{
	my ($plugin) = @_;
	my ($cell) = slurp_file('docs/feed.md') =~ /^[|] $plugin [|](.*?)[|]/m;

	return $cell =~ /`(\S+)=(\S+)`/g;
}

# All that a slot has.  With so little memory, a transaction is streamed if the options allow.
sub peek
{
	my ($slot, @options) = @_;
	my $options = join '', map { ", '$_'" } @options;

	return query(<<"SQL") =~ s/\\\\/\\/gr;
SET logical_decoding_work_mem = '64kB';
SELECT encode(data, 'escape') FROM pg_logical_slot_peek_binary_changes('$slot', NULL, NULL $options)
SQL
}

# Only recent minor releases have this setting.
query(<<'SQL');
SELECT 'ALTER SYSTEM SET output_plugin_libraries = pgoutput, test_decoding, wal2json'
FROM pg_settings WHERE name = 'output_plugin_libraries' \gexec
SQL
$node->restart;

query(q{SELECT init('first secret'), create_character('aria')});
query(q{CREATE PUBLICATION everything FOR ALL TABLES});
query("SELECT pg_create_logical_replication_slot('$_', '$_')")
  for qw(pgoutput test_decoding wal2json);

my $grants =
  q{SELECT count(grant_resources('aria', '{"gold": 1}', reason => '%s')) FROM generate_series(1, %d);};
query(  'BEGIN; SAVEPOINT s;'
	  . sprintf($grants, 'undone', 200)
	  . 'ROLLBACK TO s;'
	  . sprintf($grants, 'kept', 1)
	  . 'COMMIT');
query(q{SELECT rotate_secret('second secret')});

is_deeply([ peek('pgoutput', documented_options('pgoutput')) =~ /undone|kept|secrets/g ],
	['kept'], 'pgoutput sends the entry that was kept, and no row');
is_deeply(
	[
		map { "$_->{prefix} " . decode_json($_->{content})->{reason} }
		  grep { $_->{action} !~ /^[BC]$/ }
		  map { decode_json($_) } split /\n/,
		peek('wal2json', documented_options('wal2json'))
	],
	['game_rules.entry kept'],
	'and so does wal2json');

my $key = query(q{SELECT encode(key, 'hex') FROM game_rules_data.secret_seal});
my $hidden = join '|', $key, map { unpack 'H*', "$_ secret" } qw(first second);
my $sealed =
  query(q{SELECT encode(secret, 'hex') FROM game_rules_data.secrets WHERE generation = 2});

for my $stream (['wal2json'], ['test_decoding'],
	[qw(pgoutput proto_version 1 publication_names everything)])
{
	my $rows = peek(@$stream);

	like($rows, qr/$sealed/, "the rows from $stream->[0] have the sealed secret");
	unlike($rows, qr/$hidden/, 'but no secret, and not the key');
}

# The expected bytes are the XOR of 40 times "a" with Python's hmac.digest(b"key", b"salt" + bytes([N]), "sha256").
is( query(q{SELECT encode(game_rules_data.seal(repeat('a', 40)::bytea, 'key', 'salt'), 'hex')}),
	'4b4933d44acaadadb945a05e5d5cf480c5d01cee7620bd584157a4d2d741804412fa82304ef28782',
	'the stored form does not change');
like(
	(   $node->psql(
			'postgres', 'BEGIN; DELETE FROM game_rules_data.secret_seal; TABLE game_rules.secrets')
	)[2],
	qr/ERROR: +the secret cannot be read without/,
	'without its key, a sealed secret is never taken for the secret');

done_testing();
