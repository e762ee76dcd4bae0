# Nothing lives in a session: many connections, a crash and a hot standby.
use strict;
use warnings;

use GameRules::Test qw(sqlstate start_node);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('primary', allows_streaming => 1);

$node->safe_psql('postgres', <<'SQL');
SELECT game_rules.init('test secret');
SELECT game_rules.create_character(id::text),
	game_rules.grant_resources(id::text, '{"gold": 100000, "uncommon_shard": 50}'),
	game_rules.grant_item(id::text, 'warden_plate', 'plate')
FROM generate_series(0, 2) id;
SQL

# Each client sends the same 100 transfers, in all directions and in an order of its own.
my $script = PostgreSQL::Test::Utils::tempdir() . '/transfers.sql';
append_to_file($script, <<'SQL');
\set step :step + 1
\set n permute(:step, 100, :client_id)
\set giver :n % 3
\set receiver (:giver + 1 + :n % 2) % 3
SELECT game_rules.transfer_resources(:giver, :receiver, '{"gold": 7}', request_id => :n);
SQL
$node->command_like(
	[ qw(pgbench -n -c 4 -t 100 -M prepared -D step=0 -f), $script, 'postgres' ],
	qr{processed: 400/400},
	'transfers in all directions at once neither fail nor deadlock');

my $totals = q{SELECT (SELECT count(*) FROM game_rules.journal WHERE request_id IS NOT NULL),
	(SELECT sum(amount) FROM game_rules.balances WHERE resource = 'gold'),
	(SELECT count(*) FROM game_rules.audit())};
is($node->safe_psql('postgres', $totals), '100|300000|0', 'each happens once, and no gold is lost');

my $tap = q{SELECT replayed FROM game_rules.enhance_item('0', 'plate', request_id => 'tap')};
$node->safe_psql('postgres', $tap);
$node->stop('immediate');
$node->start;
is($node->safe_psql('postgres', $tap), 't', 'after a crash, a committed request replays');
is($node->safe_psql('postgres', $totals), '101|299500|0', 'and has been paid once');

# Until the library is loaded, anyone can SET a name under its prefix.
my (undef, $times) = $node->psql('postgres', <<'SQL');
CREATE ROLE backend;
GRANT EXECUTE ON FUNCTION game_rules.grant_resources TO backend;
SET ROLE backend;
SET game_rules.test_clock = '2999-01-01';
SELECT seq FROM game_rules.grant_resources('1', '{"gold": 1}', 'early clock') \gset
RESET ROLE;
SELECT recorded_at <= now() FROM game_rules.journal WHERE reason = 'early clock';
SQL
is($times, 't', 'a test clock that a plain role sets before the first call is ignored');

$node->backup('base');
my $standby = PostgreSQL::Test::Cluster->new('standby');
$standby->init_from_backup($node, 'base', has_streaming => 1);
$standby->start;
$node->wait_for_catchup($standby);

for my $read (
	q{balance('0', 'gold')}, q{inventory('0')},
	q{equipment_stats('0')}, q{enhance_quote('0', 'plate')},
	q{reforge_quote('0', 'plate')}, q{history('0')},
	q{audit()}, q{enhancement_cost(2)},
	q{balances})
{
	my $sql = "SELECT * FROM game_rules.$read";

	is( $standby->safe_psql('postgres', $sql),
		$node->safe_psql('postgres', $sql),
		"a standby answers $read");
}
is(sqlstate($standby, $tap), '25006', 'and refuses an action as read-only');

# One connection to the standby loads the rules, and then waits for a publish to arrive.
my $publish = q{UPDATE game_rules_draft.settings SET enhancement_bonus = 0.1;}
  . q{ SELECT game_rules.publish_rules('Stronger')};
local $ENV{PRIMARY} = $node->connstr('postgres');
local $ENV{PUBLISH} = $publish;
is($standby->safe_psql('postgres', <<'SQL'), "5\n10", 'a publish reaches its open connections');
SELECT game_rules.enhancement_stat_bonus(100, 1);
\! psql -X -q -o /dev/null -d "$PRIMARY" -c "$PUBLISH"
SET statement_timeout = '3min';
DO $$ BEGIN
	WHILE game_rules.enhancement_stat_bonus(100, 1) = 5 LOOP
		PERFORM pg_sleep(0.05);
	END LOOP;
END $$;
SELECT game_rules.enhancement_stat_bonus(100, 1);
SQL

done_testing();
