# Whether players' rows stay in place through many changes, with no vacuum.
use strict;
use warnings;

my $name = 'enhance, kill and collect';

sub total
{
	my ($expression) = @_;

	return "SELECT sum($expression) FROM pg_stat_user_tables
		WHERE schemaname = 'game_rules_data' AND relname IN ('characters', 'books', 'items')";
}

return {
	most_rounds => 1,
	contenders => [
		{
			name => $name,
			world => [qw(characters played long_ladder)],
			size => 1 / 10,
			script => 'mixed',
			calls => 120_000,
			done => 'SELECT sum(seq) FROM game_rules_data.characters',
			probes => {
				updates => total('n_tup_upd'),
				hot_updates => total('n_tup_hot_upd'),
				bytes => total('pg_total_relation_size(relid)')
			}
		}
	],
	figures => [
		{
			title => "Updates of players' rows that are HOT",
			suffix => '%',
			value => sub { 100 * $_[0]{$name}{hot_updates} / $_[0]{$name}{updates} }
		},
		{
			title => "Growth of players' tables and indexes in 60 actions each, with no vacuum",
			suffix => '%',
			value => sub { 100 * $_[0]{$name}{bytes} / $_[0]{$name}{before}{bytes} }
		}
	]
};
