# What an action pays for the index that finds entries by time.
use strict;
use warnings;

use Bench::Enhancing qw(extension);
use Bench::Report qw(ratio);

my $without = 'without the index by time';

return {
	alternate => 1,
	contenders => [
		extension(name => 'with the index by time'),
		extension(name => $without, before => 'DROP INDEX game_rules_data.journal_time')
	],
	figures => [
		ratio(
			'`enhance_item` against itself without the index by time',
			'with the index by time', $without)
	]
};
