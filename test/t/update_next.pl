# ALTER EXTENSION UPDATE to a made-up version, which the Makefile builds from a copy of the source.
use strict;
use warnings;

use GameRules::Copies qw(all_tables privileges);
use GameRules::Releases
  qw(releases output_of install_releases create_roles load_world released_rows client_agrees
  error_of);
use GameRules::Test qw(new_node);
use GameRules::Updates qw(create updates_equal_fresh);
use PostgreSQL::Test::Utils;
use Test::More;

my ($tree, $path) = install_releases();
local $ENV{PATH} = $path;

my $source = PostgreSQL::Test::Utils::tempdir_short();
my $control = slurp_file('game_rules.control');
my ($current) = $control =~ /default_version = '(.*)'/;
my $node = new_node('next');

$node->start;
create_roles($node);

# The oldest world, with more of an operator's own grants, will be updated to the made-up version.
my ($oldest) = releases();
my $grants = <<'SQL';
GRANT SELECT ON game_rules.error_codes TO game;
REVOKE SELECT ON game_rules.error_codes FROM PUBLIC;
SQL

load_world($node, create($node, 'played', "CREATE EXTENSION game_rules VERSION '$oldest'"),
	$oldest);
$node->safe_psql('played', $grants);

# Three versions on: each delta needs the one before, and 99.10 comes after 99.9.
my @deltas = (
	[ "$current/a_table", 'CREATE TABLE game_rules_data.made_up (id text PRIMARY KEY);' ],
	[ "$current/b_comment", q{COMMENT ON TABLE game_rules_data.made_up IS 'New.';} ],
	[ "$current/column", 'ALTER TABLE game_rules_data.items ADD made_up integer DEFAULT 7;' ],
	[ '99.9/name', 'ALTER TABLE game_rules_data.made_up ADD COLUMN name text;' ],
	[ '99.10/index', 'CREATE INDEX ON game_rules_data.made_up (name);' ]);

system_or_bail(qw(cp -R Makefile sql src), $source);
append_to_file("$source/game_rules.control", $control =~ s/\Q$current\E/100/r);
for my $delta (@deltas)
{
	my ($name, $sql) = @$delta;

	mkdir "$source/sql/extension/updates/" . $name =~ s{/.*}{}r;
	append_to_file("$source/sql/extension/$_.sql", "$sql\n") for "updates/$name", 'types/made_up';
}
append_to_file("$source/sql/extension/functions/made_up.sql", <<'SQL');
CREATE OR REPLACE FUNCTION game_rules.added() RETURNS integer RETURN 3;
CREATE OR REPLACE VIEW game_rules.made_up AS SELECT name FROM game_rules_data.made_up;
CALL game_rules_data.expose('backend', 'added');
CALL game_rules_data.expose('public', 'made_up');
SQL
system_or_bail(qw(sed -i), 's/Main Hand/Sword Hand/i', "$source/sql/defaults/slots.csv");
system_or_bail(qw(make -s CFLAGS=-O0 -C), $source);

# These connections will have today's library when the next version comes.
load_world($node, create($node, 'today', 'CREATE EXTENSION game_rules'), $oldest);

my ($left_behind, $waiting) = map { $node->background_psql('today', on_error_stop => 0) } 1, 2;
my $formula = 'SELECT game_rules.xp_for_level(2)';

$_->query_safe("SELECT game_rules.collect_income('olga')") for $left_behind, $waiting;
system_or_bail(qw(make -s install CFLAGS=-O0 -C), $source, "DESTDIR=$tree");

updates_equal_fresh($node, 100, releases(), $current);
is( $node->safe_psql(
		'updated', q{SELECT pg_relation_is_updatable('game_rules.made_up', true), prosupport
		FROM pg_proc WHERE proname = 'added'}),
	'0|game_rules_data.never_memoize',
	'a new view is not writable, and a new function is never memoized');
unlike(
	slurp_file("$source/build/game_rules--99.10--100.sql"),
	qr/made_up ADD COLUMN/,
	'an update leaves out the deltas of earlier versions');

my $update = 'ALTER EXTENSION game_rules UPDATE';
my $must_update = qr/game_rules must be updated/;
my $too_old = 'RG001: this connection has loaded an older library of game_rules';

like(($node->psql('today', 'DELETE FROM game_rules_draft.levels'))[2],
	$must_update, 'the next library writes no table of today');
is(error_of($left_behind, $formula), '', "today's library plays on until the update");
is(error_of($left_behind, $update), $too_old, 'but cannot run it');

# An adoption reads the rules before it takes any lock.
my $updater = $node->background_psql('today');

$updater->query_safe("BEGIN; $update");
$waiting->query_until(qr/sent/, "\\echo sent\nSELECT game_rules.adopt_character('late');\n");
$node->poll_query_until('today', 'SELECT count(*) = 1 FROM pg_locks WHERE NOT granted')
  or die "the adoption does not wait\n";
$updater->query_safe('COMMIT');
is(error_of($waiting), $too_old, 'a call that waited for the update fails');
is(error_of($left_behind, $_), $too_old, "and afterwards so does $_")
  for $formula, "SELECT game_rules.collect_income('olga')",
  "SELECT game_rules.grant_access('game', 'support')", 'DELETE FROM game_rules_draft.levels';
$_->quit for $left_behind, $waiting, $updater;

my $session = $node->background_psql('played', on_error_stop => 0);
my $level = q{SELECT enhancement_level FROM game_rules.inventory('olga') WHERE item_id = 'relic'};

$session->query_safe("PREPARE level AS $level");
like(error_of($session, 'EXECUTE level'), $must_update, "a connection is refused in $oldest");

my $rows = released_rows($node, 'played', $oldest);

$node->safe_psql('played', 'ALTER EXTENSION game_rules UPDATE');
is(released_rows($node, 'played', $oldest),
	$rows, 'an update keeps all state, and the rules as they were');
client_agrees($node, 'played', $oldest, 'replays and next rolls are the same');
$session->query_safe(q{SELECT FROM game_rules.unlock_item('olga', 'relic')});
$session->query_safe(q{SELECT FROM game_rules.enhance_item('olga', 'relic')});
is($session->query_safe('EXECUTE level'), 1, 'the connection can then play');
$session->quit;

my $may_call = q{SELECT has_function_privilege('game', 'game_rules.hire'::regproc, 'EXECUTE'),
	has_function_privilege('game', 'game_rules.added()', 'EXECUTE')};

is($node->safe_psql('played', $may_call), 't|f', 'a role keeps its functions, and has no new ones');
$node->safe_psql('played', 'SELECT game_rules.reapply_access()');
is($node->safe_psql('played', $may_call), 't|t', 'until reapply_access()');

load_world($node, 'fresh', $oldest);
$node->safe_psql('fresh', "SELECT game_rules.reapply_access(); $grants");
is( privileges($node, 'played'),
	privileges($node, 'fresh'),
	'then all privileges are as if given after the update');

$node->safe_psql('played', q{INSERT INTO game_rules_data.made_up VALUES ('olga', 'Rex')});
create($node, 'restored', output_of('pg_dump', $node->connstr('played')));
is(privileges($node, 'restored'), privileges($node, 'played'), 'a dump made afterwards keeps them');
is( all_tables($node, 'restored'),
	all_tables($node, 'played'),
	'and every row, of the new table too');

done_testing();
