# A formula on every row of a report.  The time includes scanning the rows.
use strict;
use warnings;

use Bench::Report qw(ratio);

my %arguments = (
	shop_price => 'price, dignity',
	specialist_stat_level => 'stat, points',
	xp_penalty => 'character_level, monster_level');

sub report_with
{
	my ($name, $schema, $formula, $calls) = @_;
	my $call = "$schema.$formula($arguments{$formula})";

	return {
		name => $name,
		world => ['formulas'],
		sql => "SELECT count($call) FROM inputs;",
		clients => 1,
		calls => $calls,
		reads => 1,
		unit => 'rows',
		each_call => 10_000,
		agrees => [ $formula, "SELECT sum(hash_numeric($call) # points) FROM inputs" ]
	};
}

my (@contenders, @figures);

for my $formula (sort keys %arguments)
{
	push @contenders, report_with($formula, 'game_rules', $formula, 500),
	  report_with("$formula in PL/pgSQL", 'plain', $formula, 15);
	push @figures,
	  ratio(
		"`$formula` against a PL/pgSQL table lookup",
		$formula,
		"$formula in PL/pgSQL",
		at_least => 30);
}

return { contenders => \@contenders, figures => \@figures };
