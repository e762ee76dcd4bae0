# The same secret and calls give the same answers and journal on every version of PostgreSQL.
# needs: DBD::Pg from libdbd-pg-perl
use strict;
use warnings;

use GameRules::Test qw(start_node);
use GameRules::Workload;
use Test::More;

my $games = 0;

# Play one round on one connection, so that nothing but the secret is left to chance.
sub play
{
	my ($installation, $secret) = @_;
	my $node = start_node('game' . ++$games, install_path => $installation);
	my $workload = GameRules::Workload->new($node);

	$workload->query("SELECT game_rules.rotate_secret('$secret')");
	$workload->play(clients => 1, decks => 8, publishes => 1);

	my $lines = sub { [ split /\n/, $workload->query(@_) ] };
	my %game = (
		version => $workload->query('SHOW server_version'),
		answers => [ map { "$_->{call}{sql}: $_->{value}" } $workload->acknowledged ],
		journal => $lines->('SELECT * FROM game_rules.journal ORDER BY character_id, seq'),
		stored => $lines->('SELECT * FROM game_rules_data.journal ORDER BY character_id, seq'),
		rolls => $lines->(<<'SQL'));
SELECT jsonb_array_elements(rolls) FROM game_rules.journal ORDER BY character_id, seq
SQL
	$node->stop;
	return \%game;
}

my ($oldest, @newer) = split ' ', $ENV{GR_INSTALLATIONS};
my $first = play($oldest, 'one secret for every version');
my %versions = ($first->{version} => 1);

cmp_ok(scalar @{ $first->{rolls} }, '>', 100, "PostgreSQL $first->{version} makes many rolls");
for my $installation (@newer)
{
	my $game = play($installation, 'one secret for every version');

	ok(!$versions{ $game->{version} }++, "PostgreSQL $game->{version} is another version");
	is_deeply($game->{$_}, $first->{$_}, "and agrees: $_") for qw(rolls answers journal stored);
}

my $other = play($oldest, 'a secret that no other game has');

ok(!eq_array($other->{$_}, $first->{$_}), "another secret disagrees: $_")
  for qw(rolls answers journal stored);

done_testing();
