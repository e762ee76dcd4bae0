# Many callers in one Node.js process, on the TypeScript client and on a pool of single calls.
use strict;
use warnings;

use Bench::Enhancing qw(extension);
use Bench::Report qw(ratio);
use Bench::Server qw(output_of query);
use List::Util qw(min);

sub run_callers
{
	my ($way, $database, %turn) = @_;
	my %timing;

	local @ENV{qw(PGDATABASE PGUSER)} = ($database, query($database, 'SELECT current_user'));
	@timing{qw(seconds p99)} = split ' ',
	  output_of(
		'node', '../../clients/typescript/test/callers.js',
		$way, @turn{qw(characters clients calls_each)});
	return %timing;
}

# Each has its own random order of characters, so their items end at different levels.
sub callers
{
	my ($name, $way) = @_;

	return extension(
		name => $name,
		clients => min(256, $ENV{CHARACTERS} || 256),
		calls => 60_000,
		agrees => undef,
		driver => sub { run_callers($way, @_) });
}

return {
	contenders =>
	  [ callers('TypeScript client', 'client'), callers('pool of single calls', 'single') ],
	figures => [
		ratio(
			'The TypeScript client with 256 callers, against a pool of single calls, durable commits',
			'TypeScript client',
			'pool of single calls',
			at_least => 2.5),
		{
			title => 'Its 99th percentile of latency, against theirs',
			suffix => '×',
			value => sub { $_[0]{'TypeScript client'}{p99} / $_[0]{'pool of single calls'}{p99} },
			at_most => 1
		}
	]
};
