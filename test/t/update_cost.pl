# An update from 0.2.0 leaves the journal unread, and its entries are then found as before.
use strict;
use warnings;

use GameRules::Releases qw(install_releases create_roles create_release);
use GameRules::Test qw(new_node);
use Test::More;

local $ENV{PATH} = (install_releases())[1];

my $node = new_node('update_cost', conf => 'autovacuum = off');

$node->start;
create_roles($node);
create_release($node, 'game', '0.2.0');

sub query
{
	my ($sql) = @_;

	return $node->safe_psql('game', "SET search_path = game_rules; $sql");
}

# That release stored a UUID as it did any other request id.
my $uuid = '0190a1b2-0000-4000-8000-000000000001';
my $request = query(<<"SQL");
SET session_replication_role = replica;
UPDATE game_rules_data.journal SET request_id = '$uuid' WHERE request_id = 'r0';
SELECT call FROM public.requests WHERE call LIKE '%''r0'')'
SQL

my $files = q{SELECT string_agg(relname || ' ' || relfilenode, ', ' ORDER BY relname) FROM pg_class
	WHERE relname ~ '^journal(_pkey|_request|_counterparty|_words)?$' AND relkind <> 'v'};
my $files_before = query($files);

# These count the pages of the table, or of its indexes, that this connection has asked for.
is(query(<<'SQL'), "0|0\nt", 'the update reads no page of the journal, as a query does');
SET max_parallel_maintenance_workers = 0;
BEGIN;
ALTER EXTENSION game_rules UPDATE;
SELECT sum(pg_stat_get_xact_blocks_fetched(oid)), sum(pg_stat_get_xact_numscans(oid)) FROM pg_class
WHERE relname ~ '^journal(_pkey|_request|_counterparty|_words)?$' AND relkind <> 'v';
SELECT count(*) FROM game_rules_data.journal \g /dev/null
SELECT pg_stat_get_xact_blocks_fetched('game_rules_data.journal'::regclass) > 0;
COMMIT;
SQL
is(query($files), $files_before, 'and rewrites neither it nor an index');

my $entries = query('SELECT count(*) FROM journal');
my $by_time = q{SET enable_seqscan = off; SET enable_indexscan = off;
	SELECT count(*) FROM game_rules_data.journal WHERE recorded_at > '2000-01-01'};

is(query($by_time), $entries, 'the new index of times finds every old entry');
query('VACUUM game_rules_data.journal');
is(query($by_time), $entries, 'also once it has been summarized');

is(query('SELECT replayed FROM ' . $request =~ s/'r0'/'$uuid'/r),
	't', 'an old request with a UUID replays');

my $new_uuid = $uuid =~ s/1\z/2/r;
my $new =
  qq{SELECT replayed FROM grant_resources('olga', '{"gold": 1}', request_id => '$new_uuid');};

is(query($new x 2), "f\nt", 'and so does a new one');
is( query(
		q{SET search_path = public; CREATE EXTENSION amcheck;
		SELECT bt_index_check('game_rules_data.journal_request_key', heapallindexed => true)}),
	'',
	'its index is sound');

done_testing();
