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

$node->safe_psql('postgres', 'CREATE DATABASE before; CREATE DATABASE after');
$node->safe_psql('before', <<'SQL');
CREATE EXTENSION game_rules;
CREATE ROLE first_name;
CREATE ROLE dropped;
SELECT game_rules.grant_access('first_name', 'support'), game_rules.grant_access('dropped', 'operator');
DROP OWNED BY dropped;
DROP ROLE dropped;
ALTER ROLE first_name RENAME TO second_name;
CREATE ROLE first_name;
CREATE ROLE dropped;
SQL
$node->command_ok([ 'sh', '-c', 'pg_dump before | psql -Xq -v ON_ERROR_STOP=1 after' ],
	'a game is copied after its roles have changed');
is( $node->safe_psql(
		'after', 'ALTER ROLE second_name RENAME TO third_name; TABLE game_rules.access_levels'),
	'third_name|support|t',
	'a level stays with its role, through renames before and after');

my $upgraded = new_node('upgraded');

$world->upgrade_to($upgraded);
$world->is_the_same_in($upgraded, 'postgres');

done_testing();
