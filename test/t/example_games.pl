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

# The second round is played as if the real date had passed all those of the stories and their events.
for my $game (map { basename(dirname($_)) } glob 'examples/games/*/sheets')
{
	for my $database ($game, "${game}_in_2050")
	{
		local $ENV{PGDATABASE} = $database;
		$node->safe_psql('postgres', qq{CREATE DATABASE "$database"});
		$node->safe_psql('postgres',
			qq{ALTER DATABASE "$database" SET game_rules.test_clock = '2050-01-01'})
		  if $database ne $game;
		my ($status, $printed) = play($game);

		is($status, 0, "$database: the story runs");
		is_deeply(
			[ split /\n/, $printed ],
			[ split /\n/, slurp_file("examples/games/$game/story.out") ],
			"$database: and ends as it should");
		is($node->safe_psql($database, 'SELECT * FROM game_rules.rule_warnings()'),
			'', "$database: its rules raise no doubt");
		is($node->safe_psql($database, 'SELECT * FROM game_rules.audit()'),
			'', "$database: its journal adds up");
	}
}

# What a character's entries moved of each resource in all, leaving out those of one action.
sub moved
{
	my ($game, $character, $except) = @_;
	my $sums = $node->safe_psql(
		$game, qq{
		SELECT key, sum(value::bigint) FROM game_rules.journal, jsonb_each_text(moved)
		WHERE character_id = '$character' AND action <> '$except' GROUP BY key});

	return { split /[|\n]/, $sums };
}

# These figures are worked out from the sheets, and not taken from what the stories print.
is_deeply(
	moved('farm', 'nell', 'grant_resources'),
	{
		# Two levels of farming, one of her own, the quest and the order; then seed, rent and sails.
		coins => (10 + 20 + 50 + 15 + 90) - (3 * 5 + 15 + 30 + 120),
		clover => -1,
		wheat => 3 * 4 - 3 * 3,
		flour => 3 * 2 - 4 + 1,
		bread => 3 - 3,
		berries => 3,
		sails => 1,
		farming => 3 * 1 + 2,
		rented_oven => 1 - 1,
		loaves_today => 3 - 3,
	},
	'farm: Nell gains and pays what the sheets say');

my $kit = moved('gacha', 'kit', 'custom:river_walk');    # A walk's loot is random.
is( $kit->{coins},
	(50 + 100 + 50) + 100 - 200,
	'gacha: days 1, 2 and 1 of the streak and a free tier pay for tea');
is($kit->{gems}, 50 + 50, "gacha: May's premium tier is paid once, beside the stall");
is($kit->{fireflies}, 5 * 5 - 20 + 2 * 5 + 5, 'gacha: the tea doubles one hunt');

done_testing();
