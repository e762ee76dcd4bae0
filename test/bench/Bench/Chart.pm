# The contenders' rates as an SVG bar chart, with a panel for each measure that asks for one.
package Bench::Chart;

use strict;
use warnings;

use Exporter 'import';
use List::Util qw(max min);

use Bench::Report qw(median number rates);

our @EXPORT_OK = qw(chart);

my ($WIDTH, $LEFT, $LONGEST, $LINE) = (720, 210, 430, 22);

sub text
{
	my ($x, $y, $content, $attributes) = @_;

	$content =~ s/([&<>])/'&#' . ord($1) . ';'/ge;
	return sprintf qq{<text x="%d" y="%d" %s>%s</text>\n}, $x, $y + 12, $attributes, $content;
}

# The median as a bar, and the spread as a line.
sub bar
{
	my ($y, $name, $scale, @rates) = @_;
	my ($low, $middle, $high) = map { $_ * $scale } min(@rates), median(@rates), max(@rates);

	return (
		text($LEFT - 8, $y, $name, 'text-anchor="end"'),
		sprintf(
			qq{<rect x="%d" y="%d" width="%d" height="16" fill="#7fb0d8"/>\n},
			$LEFT, $y, $middle),
		sprintf(qq{<path d="M%d %dh%d" stroke="#222"/>\n}, $LEFT + $low, $y + 8, $high - $low),
		text($LEFT + $high + 6, $y, number(median(@rates)), 'text-anchor="start"'));
}

sub chart
{
	my @measures = @_;
	my $y = 12;
	my @shapes;

	for my $measure (grep { $_->{chart} } @measures)
	{
		my @names = map { $_->{name} } @{ $measure->{contenders} };
		my $scale = $LONGEST / max(map { rates($measure, $_) } @names);

		push @shapes, text(12, $y, $measure->{chart}, 'font-weight="bold"');
		push @shapes, bar($y += $LINE, $_, $scale, rates($measure, $_)) for @names;
		$y += 1.5 * $LINE;
	}
	push @shapes,
	  text(12, $y, 'Bars are medians, and lines the spread. Each panel has its own scale.',
		'fill="#555"');
	$y += $LINE + 4;

	return join '', qq{<svg xmlns="http://www.w3.org/2000/svg" width="$WIDTH" height="$y"},
	  qq{ font-family="sans-serif" font-size="13">\n},
	  qq{<rect width="100%" height="100%" fill="white"/>\n}, @shapes, "</svg>\n";
}

1;
