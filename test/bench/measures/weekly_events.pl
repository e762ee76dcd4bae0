# The first call of a character who has missed a year of weekly events, against an ordinary one.
use strict;
use warnings;

use Bench::Report qw(ratio);

# Each character of a half is called once.
sub returner
{
	my ($name, $half) = @_;

	return {
		name => $name,
		world => [qw(characters weekly_events)],
		size => 1 / 5,
		sql => "\\set player 10000000 + :call + $half * (:characters / 2)
			SELECT * FROM game_rules.collect_income(:player, request_id => :request);",
		before => q{DO $$BEGIN EXECUTE format('ALTER DATABASE %I SET game_rules.test_clock = %L',
			current_database(), now() + 53 * interval '7 days'); END$$},
		clients => 1,
		calls => 2000,
		done => 'SELECT sum(seq) FROM game_rules_data.characters'
	};
}

my ($fresh, $away) = ('collect_income, just acted', 'collect_income, a year later');

return {
	most_rounds => 3,
	contenders => [ returner($fresh, 0), returner($away, 1) ],
	figures => [
		ratio(
			'Time to settle a year of weekly events, against an ordinary call',
			$fresh, $away, at_most => 10)
	]
};
