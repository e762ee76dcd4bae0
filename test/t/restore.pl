# A dump, plain or parallel, and pg_upgrade keep a played world: its state, rules and grants.
# needs: DBD::Pg from libdbd-pg-perl
use strict;
use warnings;

use GameRules::Copies qw(privileges);
use GameRules::Played;
use GameRules::Test qw(new_node start_node);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('restore');
my $world = GameRules::Played->new($node);
my $privileges = privileges($node);
my $directory = PostgreSQL::Test::Utils::tempdir();

my %ways = (
	plain => [ ['--format=plain'], [qw(psql -X -q -v ON_ERROR_STOP=1 -f)] ],
	parallel => [ [qw(--format=directory --jobs=4)], [qw(pg_restore --exit-on-error --jobs=4)] ]);

for my $way (sort keys %ways)
{
	my ($dump_options, $restore) = @{ $ways{$way} };

	$node->safe_psql('postgres', "CREATE DATABASE $way");
	$node->command_ok(
		[ 'pg_dump', '--no-sync', @$dump_options, "--file=$directory/$way", 'postgres' ],
		"a $way dump is made");
	$node->command_ok([ @$restore, "$directory/$way", "--dbname=$way" ], 'and restored');
	$world->is_the_same_in($node, $way);
	$node->safe_psql('postgres', "DROP DATABASE $way WITH (FORCE)");
}

$node->safe_psql('postgres', 'CREATE DATABASE bare');
$node->command_ok(
	[ qw(pg_restore --exit-on-error --no-privileges --dbname=bare), "$directory/parallel" ],
	'a dump is restored without its privileges');
isnt(privileges($node, 'bare'), $privileges, 'so the roles have none');
$node->safe_psql('bare', 'SELECT game_rules.reapply_access()');
is(privileges($node, 'bare'), $privileges, 'until reapply_access()');
$node->safe_psql('postgres', 'DROP DATABASE bare WITH (FORCE)');

my $upgraded = new_node('upgraded');

$world->upgrade_to($upgraded);
$world->is_the_same_in($upgraded, 'postgres');

done_testing();
