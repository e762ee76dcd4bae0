# A release and its logical replica are updated as docs/backup.md says: the subscriber first.
use strict;
use warnings;

use GameRules::Copies qw(all_tables);
use GameRules::Releases
  qw(releases install_releases released_library use_library create_roles load_world released_rows);
use GameRules::Test qw(new_node);
use Test::More;

my $version = (releases())[-1];
my $library = released_library($version);
my ($tree, $path) = install_releases();
local $ENV{PATH} = $path;

use_library($tree, $library);

my $primary = new_node('publisher', allows_streaming => 'logical');
my $replica = new_node('subscriber', conf => 'wal_retrieve_retry_interval = 20ms');
my $connstr = $primary->connstr('postgres') =~ s/'/''/gr;

for my $node ($primary, $replica)
{
	$node->start;
	$node->safe_psql('postgres', "CREATE EXTENSION game_rules VERSION '$version'");
}
create_roles($primary);
load_world($primary, 'postgres', $version);

sub publish_tables
{
	my ($command) = @_;

	$primary->safe_psql('postgres', <<"SQL");
SELECT format('$command TABLE %s', string_agg(t::regclass::text, ', '))
FROM pg_extension, unnest(extconfig) t WHERE extname = 'game_rules' \\gexec
SQL
	return;
}

my $player = $primary->background_psql('postgres');

# Test that the replica follows these statements.
sub follows
{
	my ($sql, $name) = @_;

	$player->query_safe($sql);
	$primary->wait_for_catchup('game');
	return is(released_rows($replica, 'postgres', $version),
		released_rows($primary, 'postgres', $version), $name);
}

$primary->safe_psql('postgres',
	'SELECT game_rules_data.join_cluster(gen_random_uuid(), 0, 1, false)');
publish_tables('CREATE PUBLICATION game FOR');
$replica->safe_psql('postgres', "CREATE SUBSCRIPTION game CONNECTION '$connstr' PUBLICATION game");
$replica->wait_for_subscription_sync($primary, 'game');

# Any table may gain a column in an update, and then only a key finds a publisher's row in it.
my $update = <<'SQL';
ALTER EXTENSION game_rules UPDATE;
ALTER EVENT TRIGGER game_rules_keep_sheets DISABLE;
SELECT format('ALTER TABLE %s ADD made_up integer NOT NULL DEFAULT 1', t::regclass)
FROM pg_extension, unnest(extconfig) t WHERE extname = 'game_rules' \gexec
SQL

# The two servers share their files, so the primary plays in a connection that has the old library.
$player->query_safe('SELECT game_rules.rules_version()');
use_library($tree);
$replica->safe_psql('postgres', $update);
is($replica->safe_psql('postgres', <<'SQL'), '', 'every table of the updated subscriber has a key');
SELECT t::regclass FROM pg_extension, unnest(extconfig) t
WHERE extname = 'game_rules' AND pg_get_replica_identity_index(t) IS NULL
SQL

my $play = <<'SQL';
SELECT game_rules.enhance_item('olga', 'base_heirloom');
UPDATE game_rules_draft.settings SET undo_seconds = undo_seconds + 1;
UPDATE game_rules_data.shard SET complete = NOT complete;
SQL

follows($play, 'it follows play, and changes to the tables of one row') or die "it fell behind\n";
follows(q{UPDATE game_rules_draft.settings SET currency = 'rare_core'}, 'also of their keys');
follows('SELECT game_rules.reset_draft()', 'and a draft that is replaced');

$primary->safe_psql('postgres', $update);
$player->quit;
$player = $primary->background_psql('postgres');
publish_tables('ALTER PUBLICATION game SET');
$replica->safe_psql('postgres', 'ALTER SUBSCRIPTION game REFRESH PUBLICATION');
$replica->wait_for_subscription_sync($primary, 'game');
follows($play, 'it goes on following once the publisher is updated');
is(all_tables($replica), all_tables($primary), 'and has every row and column');
$player->quit;

done_testing();
