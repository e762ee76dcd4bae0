# An action in a game with tracks, against the same in a game without.
use strict;
use warnings;

use Bench::Report qw(ratio);

sub climber
{
	my ($name, @world) = @_;

	return {
		name => $name,
		world => [ qw(characters work), @world ],
		size => 1 / 40,
		sql =>
		  q{SELECT * FROM game_rules.perform_action(:character, 'work', request_id => :request);},
		clients => 1,
		calls => 60_000,
		done => 'SELECT sum(seq) FROM game_rules_data.characters'
	};
}

return {
	alternate => 1,
	most_rounds => 3,
	contenders => [
		climber('no tracks'),
		climber('five counters', 'counters'),
		climber('other tracks', 'other_tracks')
	],
	figures => [
		ratio(
			'`perform_action` that feeds five counters, against none',
			'five counters',
			'no tracks', at_least => 0.8),
		ratio(
			'The same beside 10,000 milestones of other tracks',
			'other tracks', 'no tracks', at_least => 0.95)
	]
};
