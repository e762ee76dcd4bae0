# A top 100 by XP and by gold, at ten times the characters.
use strict;
use warnings;

my %queries = (
	XP => 'SELECT character_id, level, xp FROM game_rules.characters
		ORDER BY xp DESC, character_id LIMIT 100;',
	gold => q{SELECT character_id, amount FROM game_rules.balances
		WHERE mode = 'base' AND resource = 'gold' ORDER BY amount DESC, character_id LIMIT 100;});
my (@contenders, @figures);

for my $name (sort keys %queries)
{
	push @contenders,
	  {
		name => $name,
		world => [qw(characters played tenfold)],
		sql => $queries{$name},
		clients => 1,
		calls => 3,
		reads => 1
	  };
	push @figures, {
		title => "Top 100 by $name, at ten times the characters",
		suffix => ' ms',
		value => sub { 1000 / $_[0]{$name}{rate} }
	};
}

return { most_rounds => 3, contenders => \@contenders, figures => \@figures };
