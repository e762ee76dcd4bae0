# Run the named measures, or all, on the server that PG* names.  Progress goes
# to standard error, and the figures, as Markdown, to standard output.  A chart of
# the rates goes to the file that CHART names.
use strict;
use warnings;

use File::Basename qw(basename);
use File::Spec;
use FindBin;
use List::Util qw(uniq);
use lib $FindBin::Bin;

use Bench::Chart qw(chart);
use Bench::Report qw(report);
use Bench::Server qw(describe_server write_file);
use Bench::Turn qw(take_turns $FULL_SIZE);

sub option
{
	my ($name, $default, $pattern, $wanted) = @_;
	my $value = length($ENV{$name} // '') ? $ENV{$name} : $default;

	die "$name must be $wanted, not \"$value\"\n" if $value !~ /\A(?:$pattern)\z/;
	return $value;
}

# Those of enhancing are the headline, and so come first.
sub known_measures
{
	return uniq map { basename($_, '.pl') } glob 'measures/enhance*.pl measures/*.pl';
}

sub read_measure
{
	my ($name) = @_;
	my @known = known_measures();

	die "there is no measure \"$name\"; choose from: @known\n" if !grep { $_ eq $name } @known;
	my $measure = do "./measures/$name.pl" or die "measures/$name.pl: " . ($@ || $!) . "\n";
	return { %{$measure}, name => $name, rounds => [] };
}

# Each round starts with another contender, so that none always follows the same one.
sub play_round
{
	my ($measure, $round, $options) = @_;
	my @contenders = @{ $measure->{contenders} };
	my (%results, %outcomes);

	push @contenders, shift @contenders for 2 .. $round;
	for my $group ($measure->{alternate} ? \@contenders : map { [$_] } @contenders)
	{
		my @names = map { $_->{name} } @{$group};

		printf {*STDERR} '%s, round %d: %s ... ', $measure->{name}, $round, join '; ', @names;
		@results{@names} = take_turns($options, @{$group});
		printf {*STDERR} "%s a second [%d:%02d]\n",
		  join('; ', map { int $_->{rate} } @results{@names}),
		  (time - $^T) / 60, (time - $^T) % 60;
	}

	for my $contender (grep { $_->{agrees} } @contenders)
	{
		my ($kind, $outcome) = ($contender->{agrees}[0], $results{ $contender->{name} }{outcome});

		die "$contender->{name} did not end with the same $kind as the others\n"
		  if ($outcomes{$kind} //= $outcome) ne $outcome;
	}
	return \%results;
}

my $chart = $ENV{CHART} && File::Spec->rel2abs($ENV{CHART});

chdir $FindBin::Bin or die "cannot enter $FindBin::Bin: $!\n";
local @SIG{qw(INT TERM)} = (sub { die "interrupted\n" }) x 2;

my %options = (
	rounds => option('ROUNDS', 5, '[1-9]\d*', 'a whole number above 0'),
	length => option('LENGTH', 1, '1|0?[.]0*[1-9]\d*', 'above 0 and at most 1'),
	characters => option('CHARACTERS', $FULL_SIZE, '[1-9]\d{1,6}', 'from 10 to 9999999'));
my @measures = map { read_measure($_) } @ARGV ? @ARGV : known_measures();

for my $round (1 .. $options{rounds})
{
	for my $measure (grep { $round <= ($_->{most_rounds} // $round) } @measures)
	{
		push @{ $measure->{rounds} }, play_round($measure, $round, \%options);
	}
}

printf "%s; %s characters, up to %d rounds of length %s.\n\n%s", describe_server(),
  @options{qw(characters rounds length)}, report(@measures);
write_file($chart, chart(@measures)) if $chart;
