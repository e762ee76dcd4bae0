# A game with ten times the characters and the journal.
use strict;
use warnings;

use Bench::Enhancing qw(extension);
use Bench::Report qw(ratio);

my %usual = (world => [qw(characters played)]);
my %tenfold = (world => [qw(characters played tenfold)], copies => 10);

# Fifty entries of one of the characters who have more than a hundred.
sub pager
{
	my ($name, %world) = @_;
	my $copies = $world{copies} // 1;

	return {
		name => $name,
		sql => "\\set originals :characters / $copies
			\\set character 10000000 + :call % $copies * :originals + random(0, :originals / 100)
			\\set before random(51, 100)
			SELECT FROM game_rules.history(:character, :before) OFFSET 49 \\gset",
		calls => 400,
		reads => 1,
		%world
	};
}

my %turn = (calls => 20_000, agrees => undef);

return {
	alternate => 1,
	most_rounds => 3,
	contenders => [
		extension(%turn, %usual),
		extension(%turn, %tenfold, name => 'enhance_item, tenfold'),
		pager('history', %usual),
		pager('history, tenfold', %tenfold)
	],
	figures => [
		ratio(
			'Throughput at ten times the characters and journal',
			'enhance_item, tenfold',
			'enhance_item', at_least => 0.8),
		ratio(
			'Time to page history at ten times the characters and journal',
			'history',
			'history, tenfold',
			at_most => 1.2)
	]
};
