# The workload through PgBouncer in transaction mode, while rules are published.
# needs: DBD::Pg from libdbd-pg-perl
# needs: pgbouncer from pgbouncer
use strict;
use warnings;

use GameRules::Client;
use GameRules::Test qw(soak start_node);
use GameRules::Workload;
use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('pooled');
my $workload = GameRules::Workload->new($node);
my $directory = PostgreSQL::Test::Utils::tempdir_short();
my ($host, $port) = ($node->host, $node->port);
my $user = $node->safe_psql('postgres', 'SELECT current_user');

# Eight clients share three backends, and are given another for each transaction.
append_to_file("$directory/pgbouncer.ini", <<"INI");
[databases]
game = host=$host port=$port dbname=postgres user=$user
[pgbouncer]
unix_socket_dir = $directory
listen_port = $port
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
INI

local $ENV{PATH} = "$ENV{PATH}:/usr/sbin";
my $pooler = IPC::Run::start([ 'pgbouncer', "$directory/pgbouncer.ini" ],
	'<', \undef, '>&', "$PostgreSQL::Test::Utils::log_path/pgbouncer.log");

END
{
	local $? = $?;
	$pooler->kill_kill if $pooler;
}

my $connstr = "host=$directory port=$port dbname=game";

for my $round (1 .. soak(1, 20))
{
	$workload->play(connstr => $connstr, publishes => 4);
	$workload->books_are_right('the books are right through the pooler');
	is($workload->actions_missed, '', 'every action has succeeded');

	cmp_ok(
		$workload->query(
			"SELECT count(DISTINCT rules_version) FROM game_rules.journal WHERE request_id LIKE '$round.%'"
		),
		'>', 1,
		'play has met the new rules');
}

is($workload->query(<<'SQL'), '', 'no character goes back to older rules on another backend');
SELECT character_id, seq FROM (
	SELECT *, lag(rules_version) OVER (PARTITION BY character_id ORDER BY seq) AS earlier
	FROM game_rules.journal) entries
WHERE rules_version < earlier
SQL

my $client = GameRules::Client->new(connstr => $connstr);
my %versions =
  map {
	split /,/, ($client->run(q{SELECT pg_backend_pid() || ',' || game_rules.rules_version()}))[1]
  } 1 .. 9;

is_deeply(
	[ values %versions ],
	[ ($workload->query('SELECT max(version) FROM game_rules.rule_versions')) x 3 ],
	'one client meets three backends, and each has the last version');

done_testing();
