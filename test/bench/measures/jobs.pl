# A job, against a plain action that takes and gives the same.
use strict;
use warnings;

use Bench::Report qw(ratio);

# Each character is called once, and has taken the action before.
sub worker
{
	my ($name, $call, @world) = @_;

	return {
		name => $name,
		world => [ qw(characters work), @world ],
		size => 1 / 4,
		sql => "SELECT * FROM game_rules.$call, request_id => :request);",
		calls => 5000,
		done => 'SELECT sum(seq) FROM game_rules_data.characters'
	};
}

my $plain = 'plain action';
my $work = q{perform_action(:character, 'work'};

return {
	alternate => 1,
	most_rounds => 3,
	contenders => [
		worker($plain, $work, 'worked'),
		worker('starting a job', $work, 'bakery'),
		worker('collecting a job', 'collect_jobs(:character', 'bakery')
	],
	figures => [
		ratio(
			'Starting a job, against a plain `perform_action`',
			'starting a job',
			$plain, at_least => 0.8),
		ratio('Collecting one, against the same', 'collecting a job', $plain, at_least => 0.8)
	]
};
