# Calls in a game with deadlines and modifiers, against the same in a game without.
use strict;
use warnings;

use Bench::Report qw(ratio);

my %calls = (enhance_item => ':character, :item', perform_action => q{:character, 'work'});
my @games = (
	[ 'boosted', '10 running deadlines and 20 modifiers that hold', 0.85 ],
	[ 'bygone', '5,000 modifiers that are over or concern other things', 0.95 ]);
my (@contenders, @figures);

sub caller_in
{
	my ($function, @world) = @_;

	return {
		name => join(', ', $function, @world),
		world => [ qw(characters long_ladder work), @world ],
		size => 1 / 40,
		sql => "SELECT * FROM game_rules.$function($calls{$function}, request_id => :request);",
		clients => 1,
		calls => 40_000,
		done => 'SELECT sum(seq) FROM game_rules_data.characters'
	};
}

for my $function (sort keys %calls)
{
	push @contenders, caller_in($function), map { caller_in($function, $_->[0]) } @games;
	push @figures, map {
		ratio(
			"`$function` with $_->[1], against none",
			"$function, $_->[0]",
			$function, at_least => $_->[2])
	} @games;
}

return { alternate => 1, most_rounds => 3, contenders => \@contenders, figures => \@figures };
