# The other frequent calls, beside an enhancement.
use strict;
use warnings;

use Bench::Report qw(ratio);

my $entries = 'SELECT sum(seq) FROM game_rules_data.characters';
my %late_game = (world => [qw(characters late_game)]);
my $kill = '50, 100, gold => 20, gold_chance => 0.5';

sub action
{
	my ($name, $function, $arguments, %members) = @_;

	return {
		name => $name,
		world => [qw(characters played)],
		size => 1 / 10,
		sql => "SELECT * FROM game_rules.$function($arguments, request_id => :request);",
		calls => 8000,
		done => $entries,
		%members
	};
}

return {
	alternate => 1,
	most_rounds => 3,
	chart => 'Calls a second, by action',
	contenders => [
		action('enhance_item', 'enhance_item', ':character, :item'),
		action('reforge_item', 'reforge_item', ':character, :item'),
		action(
			'reforge_item, one character',
			'reforge_item',
			q{'10000000', :item},
			before => q{SELECT game_rules.grant_resources('10000000', '{"rare_core": 1000000}')}),
		action('buy', 'buy', q{:character, 'rare_core'}),
		action('award_kill', 'award_kill', "ARRAY[:character], $kill"),
		action(
			'award_kill, party of 3', 'award_kill',
			"ARRAY(SELECT id(10000000 + (:character + n) % :characters)
				FROM generate_series(0, 2) n), $kill",
			calls => 4000,
			done => "SELECT ($entries) / 3"),
		action('collect_income', 'collect_income', ':character'),
		action('collect_income, late game', 'collect_income', ':character', %late_game),
		action('hire, late game', 'hire', q{:character, 'acolyte'}, %late_game, calls => 4000)
	],
	figures => [
		ratio(
			'Four clients on one character, against four on many',
			'reforge_item, one character',
			'reforge_item'),
		ratio(
			'`collect_income` at the end of goddess mode, against the start of the game',
			'collect_income, late game',
			'collect_income')
	]
};
