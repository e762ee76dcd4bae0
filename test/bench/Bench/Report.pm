# The figures of all rounds, as two Markdown tables.
package Bench::Report;

use strict;
use warnings;

use Exporter 'import';
use List::Util qw(max min);

our @EXPORT_OK = qw(median number rates ratio report table);

# A figure: how many times as fast as another one contender is, in the same round.
sub ratio
{
	my ($title, $ours, $theirs, %target) = @_;

	return {
		title => $title,
		suffix => '×',
		value => sub { $_[0]{$ours}{rate} / $_[0]{$theirs}{rate} },
		%target
	};
}

sub median
{
	my @values = @_;
	my @sorted = sort { $a <=> $b } @values;

	return ($sorted[ $#sorted / 2 ] + $sorted[ @sorted / 2 ]) / 2;
}

sub rates
{
	my ($measure, $name) = @_;

	return map { $_->{$name}{rate} } @{ $measure->{rounds} };
}

sub number
{
	my ($value) = @_;
	my $text = sprintf '%.*f', $value >= 100 ? 0 : $value >= 10 ? 1 : 2, $value;

	1 while $text =~ s/^(\d+)(\d{3})/$1,$2/;
	return $text;
}

sub spread
{
	my @values = @_;

	return @values > 1 ? number(min @values) . ' to ' . number(max @values) : '';
}

sub verdict
{
	my ($figure, $value) = @_;
	my ($least, $most, $suffix) = @{$figure}{qw(at_least at_most suffix)};

	$suffix //= '';
	return ("at least $least$suffix", $value >= $least ? 'yes' : '**no**') if defined $least;
	return ("at most $most$suffix", $value <= $most ? 'yes' : '**no**') if defined $most;
	return ('', '');
}

sub figure_row
{
	my ($figure, $rounds) = @_;
	my @values = map { $figure->{value}->($_) } @{$rounds};

	return [
		$figure->{title}, number(median(@values)) . ($figure->{suffix} // ''),
		spread(@values), verdict($figure, median(@values))
	];
}

sub contender_row
{
	my ($measure, $contender) = @_;
	my @results = map { $_->{ $contender->{name} } } @{ $measure->{rounds} };
	my @rates = rates($measure, $contender->{name});

	return [
		"`$measure->{name}`",
		$contender->{name},
		number(median(@rates)) . ' ' . ($contender->{unit} // 'calls'),
		spread(@rates),
		number(median(map { $_->{cpu} } @results)),
		number(median(map { $_->{p99} } @results))
	];
}

sub table
{
	my ($header, @rows) = @_;

	return join '', map { '| ' . join(' | ', @{$_}) . " |\n" } $header, [ ('---') x @{$header} ],
	  @rows;
}

sub report
{
	my @measures = @_;
	my (@figures, @contenders);

	for my $measure (@measures)
	{
		push @figures, map { figure_row($_, $measure->{rounds}) } @{ $measure->{figures} };
		push @contenders, map { contender_row($measure, $_) } @{ $measure->{contenders} };
	}
	return
	  table([qw(Figure Median Spread Target Met)], @figures) . "\n"
	  . table(
		[
			'Measure', 'Contender',
			'Per second', 'Spread',
			'Server CPU each, µs', 'p99 of a call, ms'
		],
		@contenders);
}

1;
