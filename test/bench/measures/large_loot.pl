# How the time of loot grows with an action's quantity, and with the uses of a nested table.
use strict;
use warnings;

use Bench::Report qw(ratio);

my %game = (world => [qw(characters large_loot)], size => 1 / 1000, clients => 1);

sub pity_pulls
{
	my ($quantity) = @_;

	return {
		name => "a quantity of $quantity",
		sql => "SELECT seq FROM game_rules.perform_action(:character, 'pull', $quantity);",
		calls => 10_000 / $quantity,
		%game
	};
}

sub odds_read
{
	my ($table) = @_;

	return {
		name => "odds of a table used $table",
		sql => "SELECT count(chance) FROM game_rules.loot_odds(:character, '$table');",
		calls => 5,
		reads => 1,
		%game
	};
}

return {
	most_rounds => 3,
	contenders => [ pity_pulls(100), pity_pulls(1000), odds_read('once'), odds_read('often') ],
	figures => [
		ratio(
			'Time of a quantity of 1,000 on 99 entries with pity, against 100',
			'a quantity of 100',
			'a quantity of 1000',
			at_most => 15),
		ratio(
			'Time of `loot_odds` for 100,000 entries that are used 999 times, against once',
			'odds of a table used once',
			'odds of a table used often',
			at_most => 3)
	]
};
