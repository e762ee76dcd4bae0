# A new connection's first enhancement, which loads the library, compiles the rules and plans.
use strict;
use warnings;

use List::Util qw(max sum);

use Bench::Report qw(ratio);
use Bench::Server qw(query);

my $memory = 'SELECT sum(total_bytes) FROM pg_backend_memory_contexts';

sub connect_and_call
{
	my ($database, %variables) = @_;
	my (@milliseconds, @bytes);

	for my $id (10_000_000 .. 10_000_000 + $variables{calls_each} - 1)
	{
		local $ENV{LC_ALL} = 'C';
		my $output =
		  query($database, $memory, '\timing on',
			"SELECT FROM game_rules.enhance_item('$id', '20000000', request_id => 'first')",
			'\timing off', $memory);
		my ($before, $time, $after) = $output =~ /\A(\d+)\s+Time: ([\d.]+) ms.*\n(\d+)\z/
		  or die "psql gave no time:\n$output\n";

		push @milliseconds, $time;
		push @bytes, $after - $before;
	}
	return (seconds => sum(@milliseconds) / 1000, p99 => max(@milliseconds), bytes => max(@bytes));
}

sub contender
{
	my ($name, @world) = @_;

	return {
		name => $name,
		world => [ 'characters', @world ],
		size => 1 / 40,
		driver => \&connect_and_call,
		clients => 1,
		calls => 20,
		done => 'SELECT sum(enhance_draws) FROM game_rules_data.items'
	};
}

my ($shipped, $tenfold) = ('shipped content', 'ten times the content');

return {
	contenders => [ contender($shipped), contender($tenfold, 'more_content') ],
	figures => [
		{
			title => "A connection's first call",
			suffix => ' ms',
			value => sub { 1000 / $_[0]{$shipped}{rate} },
			at_most => 15
		},
		ratio("Its time at $tenfold", $shipped, $tenfold, at_most => 10),
		{
			title => 'Memory that the first call adds to a connection',
			suffix => ' MB',
			value => sub { $_[0]{$shipped}{bytes} / 1e6 },
			at_most => 2
		},
		{
			title => "That memory at $tenfold",
			suffix => '×',
			value => sub { $_[0]{$tenfold}{bytes} / $_[0]{$shipped}{bytes} },
			at_most => 10
		}
	]
};
