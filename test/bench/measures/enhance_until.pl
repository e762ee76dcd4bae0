# Many attempts in one call, against a call for each.
use strict;
use warnings;

use Bench::Enhancing qw(extension);
use Bench::Report qw(ratio);

my %turn = (durable => 1, calls => 20_000, agrees => undef);

return {
	alternate => 1,
	most_rounds => 3,
	chart => 'Attempts a second, durable commits',
	contenders => [
		extension(%turn, name => 'enhance_until', script => 'enhance_until', unit => 'attempts'),
		extension(%turn)
	],
	figures => [
		ratio(
			'`enhance_until` from +0 to +5, per attempt, against single calls, durable commits',
			'enhance_until', 'enhance_item', at_least => 6)
	]
};
