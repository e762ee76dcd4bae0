# ALTER EXTENSION UPDATE from each release to this version.
use strict;
use warnings;

use GameRules::Copies qw(privileges);
use GameRules::Releases qw(releases install_releases create_roles create_release);
use GameRules::Test qw(new_node);
use GameRules::Updates qw(create updates_equal_fresh);
use Test::More;

local $ENV{PATH} = (install_releases())[1];

my $node = new_node('update');

$node->start;
create_roles($node);

updates_equal_fresh($node, 'this version', releases());

# Each kind of object is given to a role or to all, and what PUBLIC has by default is taken.
my $default_privileges = join '',
  map { "ALTER DEFAULT PRIVILEGES $_;" } 'GRANT SELECT ON TABLES TO PUBLIC',
  (map { "GRANT ALL ON $_ TO game WITH GRANT OPTION" } qw(SCHEMAS TABLES FUNCTIONS TYPES)),
  (map { "REVOKE ALL ON $_ FROM PUBLIC" } qw(FUNCTIONS TYPES));
my $unexplained = 'SELECT count(*) > 0 FROM game_rules.unexplained_privileges()';

create($node, 'defaults', "$default_privileges CREATE EXTENSION game_rules");
is( privileges($node, 'defaults'),
	privileges($node, 'fresh'),
	'an install takes no default privileges');
for my $version (releases())
{
	my $install = "CREATE EXTENSION game_rules VERSION '$version';";

	create($node, 'defaults', "$install $default_privileges ALTER EXTENSION game_rules UPDATE");
	is(privileges($node, 'defaults'), privileges($node, 'fresh'), "nor does an update of $version");
	is($node->safe_psql('defaults', $unexplained), 'f', 'so none is unexplained');
}

create($node, 'defaults',
	"$default_privileges CREATE EXTENSION game_rules VERSION '0.1.0'; ALTER EXTENSION game_rules UPDATE"
);
is($node->safe_psql('defaults', $unexplained), 't', 'those that 0.1.0 had taken are listed');
like(
	($node->psql('defaults', 'SET ROLE game; DELETE FROM game_rules.journal'))[2],
	qr/cannot delete from view/,
	'and write through no view');

# A user's objects on the tables of 0.1.0, as docs/backup.md describes them.
create($node, 'built_on', <<'SQL');
CREATE EXTENSION game_rules VERSION '0.1.0';
SELECT format('CREATE VIEW %I AS TABLE %s', 'my_' || t::regclass, t::regclass)
FROM pg_extension, unnest(extconfig) t \gexec
CREATE TABLE draft_history (old_row game_rules_draft.resources);
SQL

my $update = 'ALTER EXTENSION game_rules UPDATE';
my $bonus = 'UPDATE game_rules_draft.level_penalties SET xp = 1.5';
my $view = '"my_game_rules_draft.level_penalties"';

like(
	($node->psql('built_on', $update))[2],
	qr/ERROR: .* "draft_history.old_row"/,
	'a column of whole draft rows stops the update, and is named');
$node->safe_psql('built_on',
	'ALTER TABLE draft_history ALTER old_row TYPE jsonb USING to_jsonb(old_row)');

my ($status, undef, $warning) = $node->psql('built_on', $update);
my ($widen) = $warning =~ /WARNING: .*my_game_rules_draft.level_penalties.* run "(.*?)"/s;

is($status, 0, 'a view on every table does not');
is($node->safe_psql('built_on', "SELECT game_rules.init(); SELECT max(xp) = 1 FROM $view"),
	"1\nt", 'the game starts, and the view reads its draft');
isnt($node->psql('built_on', $bonus), 0, 'the column that the view uses keeps its type');
is($node->psql('built_on', "DROP VIEW $view; $widen; $bonus"), 0, 'until the warning is followed');

create($node, 'widened',
	q{CREATE EXTENSION game_rules VERSION '0.2.0'; ALTER TABLE game_rules_draft.slots ADD icon text}
);
like(
	($node->psql('widened', $update))[2],
	qr/ERROR: .* column of your own: slots.icon/,
	'a column that no dump could restore stops the update, and is named');

# That release left no note of which entries had the key, under which this character has 5 misses.
create_release($node, 'pity', '0.2.0');
is($node->safe_psql('pity', <<"SQL"), 5, 'misses from 0.2.0 follow an entry to another pity_key');
$update;
SET search_path = game_rules, game_rules_draft;
SET game_rules.test_clock = '2031-01-01';
SELECT FROM reset_draft();
UPDATE loot_entries SET pity_key = 'renamed' WHERE pity_key = 'jackpot';
SELECT FROM publish_hotfix('Another key');
SELECT misses FROM loot_odds('olga', 'tiers') WHERE (loot_table, position) = ('tiers', 1);
SQL

done_testing();
