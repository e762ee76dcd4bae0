# Each folder of examples/games publishes into an empty database, and its story goes as story.out says.
#
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
use strict;
use warnings;

use File::Basename;
use GameRules::Test qw(new_node);
use IPC::Run;
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my $node = new_node('games');
$node->start;

local @ENV{qw(PGHOST PGPORT PGCLIENTENCODING)} = ($node->host, $node->port, 'UTF8');

# The exit status of examples/games/play, and what it printed, without spaces at the ends of lines.
sub play
{
	my ($game) = @_;

	IPC::Run::run([ 'examples/games/play', $game ], '<', \undef, '>&', \my $printed);
	return ($? >> 8, $printed =~ s/ +$//gmr);
}

for my $game (map { basename(dirname($_)) } glob 'examples/games/*/sheets')
{
	local $ENV{PGDATABASE} = $game;
	$node->safe_psql('postgres', qq{CREATE DATABASE "$game"});
	my ($status, $printed) = play($game);

	is($status, 0, "$game: the story runs");
	is_deeply(
		[ split /\n/, $printed ],
		[ split /\n/, slurp_file("examples/games/$game/story.out") ],
		"$game: and ends as it should");
	is($node->safe_psql($game, 'SELECT * FROM game_rules.rule_warnings()'),
		'', "$game: its rules raise no doubt");
	is($node->safe_psql($game, 'SELECT * FROM game_rules.audit()'),
		'', "$game: its journal adds up");
}

done_testing();
