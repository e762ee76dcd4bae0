# A dump, plain or parallel, and pg_upgrade keep a played world: its state, rules and grants.
# needs: DBD::Pg from libdbd-pg-perl
use strict;
use warnings;

use GameRules::Copies qw(all_tables next_rolls privileges);
use GameRules::Test qw(soak start_node);
use GameRules::Workload;
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('restore');
my $workload = GameRules::Workload->new($node);
my $directory = PostgreSQL::Test::Utils::tempdir();

$workload->play(decks => soak(4, 200), publishes => 1) for 1 .. soak(1, 5);
$workload->query(<<'SQL');
UPDATE game_rules_draft.enhancement_levels SET chance = 0.123 WHERE level = 2;
DELETE FROM game_rules_draft.enhancement_levels WHERE level = 5;
SELECT game_rules.publish_rules('Edited');
UPDATE game_rules_draft.enhancement_levels SET chance = 0.456 WHERE level = 2;
SELECT game_rules.publish_rules('For later', '2100-01-01');
UPDATE game_rules_draft.enhancement_levels SET chance = 0.789 WHERE level = 2;

CREATE ROLE game; CREATE ROLE "Help Desk"; CREATE ROLE designer; CREATE ROLE admin;
SELECT game_rules.grant_access('game', 'backend'), game_rules.grant_access('Help Desk', 'support'),
	game_rules.grant_access('designer', 'designer'), game_rules.grant_access('admin', 'operator');
SQL

my ($tables, $privileges, $rolls) = map { $_->($node) } \&all_tables, \&privileges, \&next_rolls;

sub is_the_same_game
{
	my ($copy, $database) = @_;
	my $continued = $workload->in_copy($copy, $database);

	is(all_tables($copy, $database), $tables, 'every table is as it was');
	is(privileges($copy, $database), $privileges, 'and every privilege');
	is(next_rolls($copy, $database), $rolls, 'the next rolls are the same');
	is(join("\n", $continued->not_replayed), '', 'old requests replay');
	is($continued->query(<<'SQL'), '0.123|{1,0.789,0.6,0.4}', 'edits stay, published or not');
BEGIN;
SELECT FROM game_rules.init(), game_rules.grant_item('aria', 'warden_plate', 'new', NULL, 1);
SELECT chance, ARRAY(SELECT chance FROM game_rules_draft.enhancement_levels ORDER BY level)
FROM game_rules.enhance_quote('aria', 'new');
ROLLBACK;
SQL
	$continued->play(clients => 1, decks => 4);
	$continued->books_are_right('and play goes on');
	return;
}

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
	is_the_same_game($node, $way);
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

my $upgraded = PostgreSQL::Test::Cluster->new('upgraded');
my $programs = $node->config_data('--bindir');

$upgraded->init(extra => [qw(--encoding=UTF8 --no-locale)]);
$upgraded->append_conf('postgresql.conf', "timezone = 'UTC'");
$node->stop;
chdir $directory or die "cannot enter $directory: $!\n";
command_ok(
	[
		qw(pg_upgrade --no-sync), "--socketdir=" . $node->host,
		'-b', $programs,
		'-d', $node->data_dir,
		'-p', $node->port,
		'-B', $programs,
		'-D', $upgraded->data_dir,
		'-P', $upgraded->port
	],
	'pg_upgrade runs');
chdir '/' or die "cannot leave $directory: $!\n";
$upgraded->start;
is_the_same_game($upgraded, 'postgres');

done_testing();
