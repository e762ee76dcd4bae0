# Draws and generated ids follow from the secret alone, in any database encoding.
use strict;
use warnings;

use Digest::SHA qw(hmac_sha256);
use GameRules::Test qw(start_node);
use Test::More;

my $node = start_node('draws');

# This file's strings are bytes, in UTF-8.
local $ENV{PGCLIENTENCODING} = 'UTF8';
my $secret = 'test secret';
my $zoe = "zo\xc3\xab";
my $sword = "\xc3\xa9p\xc3\xa9e";

# With these ranges, fewer than one word in 2^34 is rejected; test/unit/draw.c covers those.
sub draw
{
	my ($subject, $purpose, $attempt, $range) = @_;
	my $message = pack('Q> (Q>/a*)4 Q> Q>', 1, $zoe, 'base', $subject, $purpose, $attempt, 0);

	return unpack('Q>', hmac_sha256($message, $secret)) % $range;
}

my $grant = "SELECT item_id, replayed FROM game_rules.grant_item('$zoe', 'warden_plate', "
  . "'$sword', reason => '$sword', request_id => '$sword');";
my $story = <<"SQL";
SELECT game_rules.init('$secret');
SELECT game_rules.create_character('$zoe');
SELECT game_rules.grant_resources('$zoe', '{"gold": 9000, "uncommon_shard": 20, "rare_core": 5}');
$grant
SELECT game_rules.enhance_item('$zoe', '$sword');
SELECT game_rules.enhance_item('$zoe', '$sword');
SELECT game_rules.reforge_item('$zoe', '$sword');
SELECT game_rules.grant_item('$zoe', 'iron_longsword');
SQL
my $stored = q{SELECT character_id, seq, item_id, fingerprint, body
	FROM game_rules_data.journal ORDER BY seq};

$node->safe_psql('postgres', 'CREATE DATABASE latin1 ENCODING LATIN1 TEMPLATE template0');
$node->safe_psql('latin1', 'CREATE EXTENSION game_rules');

for my $database (qw(postgres latin1))
{
	$node->safe_psql($database, $story);

	my @rolls = map { [ split /[|]/ ] } split /\n/, $node->safe_psql(
		$database, q{SELECT r.* FROM game_rules.journal, jsonb_to_recordset(rolls)
			AS r (subject text, purpose text, attempt bigint, range bigint, draw bigint)});
	my %purposes = map { $_->[1] => 1 } @rolls;

	is_deeply([ sort keys %purposes ], [qw(create enhance reforge)], "$database: the story rolls");
	is_deeply(
		[ map { $_->[4] } @rolls ],
		[ map { draw(@{$_}) } @rolls ],
		'each draw is the HMAC of what its entry says');
	is( $node->safe_psql($database, 'SELECT item_id FROM game_rules.items ORDER BY seq'),
		sprintf("$sword\niron_longsword-%012x", draw('item:2', 'id', 1, 1 << 48)),
		'and so is a generated id');
	is($node->safe_psql($database, $grant), "$sword|t", 'text beyond ASCII replays');
}

is( $node->safe_psql('latin1', $stored),
	$node->safe_psql('postgres', $stored),
	'both databases store the same bytes, so a dump of one suits the other');

done_testing();
