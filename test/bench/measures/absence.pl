# A read of a character who has missed 100 publishes, against one of a character who has not.
use strict;
use warnings;

use Bench::Report qw(ratio);

sub reader
{
	my ($name, $half) = @_;

	return {
		name => $name,
		world => [qw(characters absence)],
		size => 1 / 40,
		sql => "\\set reader 10000000 + :character % (:characters / 2) + $half * (:characters / 2)
			SELECT game_rules.balance(:reader, 'bar_0');",
		clients => 1,
		calls => 20_000,
		reads => 1
	};
}

my ($fresh, $away) = ('balance, just acted', 'balance, 100 publishes later');

return {
	alternate => 1,
	most_rounds => 3,
	contenders => [ reader($fresh, 0), reader($away, 1) ],
	figures => [
		ratio(
			"Time of `balance` with ten slow bars after 100 publishes, against a fresh character's",
			$fresh,
			$away,
			at_most => 3)
	]
};
