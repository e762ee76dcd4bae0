# A logical replica, set up as docs/backup.md says, follows a game and can take it over.
# needs: DBD::Pg from libdbd-pg-perl
use strict;
use warnings;

use GameRules::Copies qw(all_tables next_rolls);
use GameRules::Test qw(soak sqlstate start_node);
use GameRules::Workload;
use Test::More;

my $primary = start_node('publisher', allows_streaming => 'logical');
my $replica = start_node('subscriber', conf => 'wal_retrieve_retry_interval = 20ms');
my $workload = GameRules::Workload->new($primary);
my $connstr = $primary->connstr('postgres') =~ s/'/''/gr;

$primary->safe_psql('postgres', <<'SQL');
SELECT format('CREATE PUBLICATION game FOR TABLE %s', string_agg(t::regclass::text, ', '))
FROM pg_extension, unnest(extconfig) t WHERE extname = 'game_rules' \gexec
SQL
is($primary->safe_psql('postgres', <<'SQL'), '', 'every table can still be updated once published');
SELECT c.oid::regclass FROM pg_publication_rel JOIN pg_class c ON c.oid = prrelid
WHERE relreplident <> 'f' AND pg_get_replica_identity_index(prrelid) IS NULL
SQL
$replica->safe_psql('postgres', "CREATE SUBSCRIPTION game CONNECTION '$connstr' PUBLICATION game");

my $session = $replica->background_psql('postgres');
my $version = 'SELECT game_rules.rules_version()';

# The first round is played while the tables are being copied.
for (1 .. soak(2, 20))
{
	my $cached = $session->query_safe($version);

	$workload->play(decks => 6, publishes => 1);
	$replica->wait_for_subscription_sync($primary, 'game');
	is(all_tables($replica), all_tables($primary), 'the replica has every row');
	is( $session->query_safe($version),
		$primary->safe_psql('postgres', $version),
		"and a connection that had version $cached has the new rules");
}

$primary->safe_psql(
	'postgres', q{CREATE ROLE reader; SELECT game_rules.rotate_secret();
	SELECT game_rules.grant_access('reader', 'support'), game_rules.create_character('copied')});
$primary->wait_for_catchup('game');

my $grant = q{SELECT seq FROM game_rules.grant_resources('copied', '{"gold": 1}')};

is(sqlstate($replica, "SET search_path = game_rules; $_"), '25006', "the replica refuses $_")
  for $grant, q{SELECT spend_resources('copied', '{"gold": 1}')},
  q{SELECT create_character('new')}, q{SELECT erase_character('copied')},
  q{SELECT mass_grant('gift', '{"gold": 1}')}, q{SELECT disable_action('buy')},
  q{SELECT publish_rules('Here')}, 'SELECT rotate_secret()',
  'UPDATE game_rules_draft.settings SET undo_seconds = 1';
is( $replica->safe_psql(
		'postgres', q{CREATE ROLE reader; DO 'BEGIN PERFORM game_rules.reapply_access(); END';
		SET ROLE reader; SELECT game_rules.balance('copied', 'gold')}),
	0,
	'but lets its readers in');
$replica->safe_psql('postgres', 'ALTER SUBSCRIPTION game DISABLE');
is(sqlstate($replica, $grant), '25006', 'a pause is no takeover');

$replica->safe_psql('postgres', 'DROP SUBSCRIPTION game');
is($session->query_safe("BEGIN; $grant; ROLLBACK"), 1,
	'without the subscription, it takes actions');
$session->quit;
is(next_rolls($replica), next_rolls($primary), 'on its own, it continues the same rolls');

my $continued = $workload->in_copy($replica);

is(join("\n", $continued->not_replayed), '', 'it replays what the primary did');
$continued->play(clients => 1, decks => 4);
$continued->books_are_right('and play goes on');

done_testing();
