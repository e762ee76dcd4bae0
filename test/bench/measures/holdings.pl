# An enhancement for a character who holds much, against one who holds little.
use strict;
use warnings;

use Bench::Enhancing qw(extension);
use Bench::Report qw(ratio);

sub holder
{
	my ($kinds, $items, @world) = @_;

	return extension(
		name => "$kinds kinds, $items items",
		world => [ qw(characters long_ladder), @world ],
		size => 1 / 40,
		calls => 16_000,
		sql => "\\set item 20000000 + permute(:call, $items, 3)
			SELECT * FROM game_rules.enhance_item(:character, :item, request_id => :request);",
		agrees => undef);
}

my $little = '5 kinds, 5 items';

return {
	alternate => 1,
	most_rounds => 3,
	chart => 'Enhancements a second, by what a character holds',
	contenders =>
	  [ holder(5, 5), holder(60, 1000, 'hoard'), holder(500, 1000, qw(hoard more_kinds)) ],
	figures => [
		ratio(
			'Throughput with 60 resource kinds and 1,000 items, against 5 and 5',
			'60 kinds, 1000 items',
			$little, at_least => 0.8),
		ratio('The same with 500 kinds', '500 kinds, 1000 items', $little)
	]
};
