# A logical replica, set up as docs/backup.md says, follows a game and can take it over.
# needs: DBD::Pg from libdbd-pg-perl
use strict;
use warnings;

use GameRules::Copies qw(all_tables next_rolls);
use GameRules::Test qw(soak start_node);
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
$session->quit;

$replica->safe_psql('postgres', 'DROP SUBSCRIPTION game');
is(next_rolls($replica), next_rolls($primary), 'on its own, it continues the same rolls');

my $continued = $workload->in_copy($replica);

is(join("\n", $continued->not_replayed), '', 'it replays what the primary did');
$continued->play(clients => 1, decks => 4);
$continued->books_are_right('and play goes on');

done_testing();
