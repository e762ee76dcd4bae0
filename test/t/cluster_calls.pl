# A router over four shards on two servers is the same game as one database.
# needs: plproxy.control from postgresql-MAJOR-plproxy
use strict;
use warnings;

use GameRules::Cluster
  qw(start_servers new_database write_file cluster_runs transcript shard_of realm_on);
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my @nodes = start_servers();
my $node = $nodes[0];
my $secret = "a \0 secret\n";
my $shards = write_file(join "\n", map { new_database($nodes[ $_ % 2 ], "shard$_") } 0 .. 3);

local @ENV{qw(PGHOST PGPORT PGDATABASE PGCLIENTENCODING)} =
  ($node->host, $node->port, 'router', 'UTF8');

sub routed
{
	my (@statements) = @_;

	return transcript($node, 'router', @statements);
}

# Check that the router answers as the one database does, and return its answers.
sub same
{
	my ($name, @statements) = @_;
	my @answers = routed(@statements);
	my @expected = transcript($node, 'postgres', @statements);

	is_deeply([ map { "$statements[$_]\n$answers[$_]" } keys @statements ],
		[ map { "$statements[$_]\n$expected[$_]" } keys @statements ], $name);
	return @answers;
}

# The same, for calls that must all succeed and return something.
sub same_rows
{
	my ($name, @calls) = @_;
	my @answers = same($name, map { /^SE/ ? $_ : "SELECT * FROM $_" } @calls);

	return is_deeply(
		[
			grep { $answers[$_] =~ /ERROR:/ || $answers[$_] eq '' && $calls[$_] !~ /^SET/ }
			  keys @calls
		],
		[],
		"$name: none is refused or empty") || diag(grep { /ERROR:/ } @answers);
}

cluster_runs(
	[ 'setup', $shards, '--secret-file', write_file($secret) ],
	0,
	qr/\AThe router is ready. Shards: 4.\n\z/,
	'setup finds a route for every public function and view'
) or die "there is no cluster to test\n";
$node->safe_psql('postgres', sprintf q{SELECT game_rules.init('\x%s')}, unpack 'H*', $secret);

my @levels = qw(support backend designer operator);
$node->safe_psql('postgres', join '', map { "CREATE ROLE $_;" } @levels, 'outsider');
same('access is granted as on one server',
	map { "SELECT grant_access('$_', '$_')" } @levels, 'outsider');

my $functions = q{FROM pg_proc p WHERE pronamespace = 'game_rules'::regnamespace};
my $relations = q{FROM pg_class c WHERE relnamespace = 'game_rules'::regnamespace};
my $roles = q{(SELECT unnest('{support, backend, designer, operator, outsider}'::name[])) r (role)};
same_rows(
	'the router has the same signatures, types, comments and privileges',
	"SELECT proname, pg_get_function_arguments(oid), pg_get_function_result(oid), proisstrict, provolatile,
		obj_description(oid, 'pg_proc'),
		ARRAY(SELECT role FROM $roles WHERE has_function_privilege(role, p.oid, 'EXECUTE'))
		$functions ORDER BY 1, 2",
	"SELECT relname, relkind, obj_description(oid, 'pg_class'), obj_description(reltype, 'pg_type'),
		ARRAY(SELECT (attname, atttypid::regtype) FROM pg_attribute WHERE attrelid = c.oid ORDER BY attnum),
		ARRAY(SELECT role FROM $roles WHERE has_table_privilege(role, c.oid, 'SELECT'))
		$relations ORDER BY 1",
	'access_levels ORDER BY 1');
is( routed(
		q{SELECT string_agg(proname, ', ' ORDER BY proname) FROM pg_proc
		WHERE pronamespace::regnamespace::text ~ '^(game_rules_|plproxy)'
			AND has_function_privilege('outsider', oid, 'EXECUTE') AND proname NOT IN (
				SELECT relname FROM pg_class WHERE has_table_privilege('outsider', oid, 'SELECT'))}),
	'shard_of',
	'of its internals, only placement is open to all');

my @ids =
  ('aria', 'north:aria', 'north:b:c', 'North:aria', ':aria', 'north', "\xC3\x89cu:x", q{o'k\\"});
my @placing = map { 'SELECT game_rules_router.shard_of(' . q{$$} . $_ . q{$$)} } @ids;
is_deeply(
	[ routed(@placing) ],
	[ map { shard_of($_, 4) } @ids ],
	'ids are placed by the documented rule');

my @realms = map { realm_on($_, 4) } 0 .. 3;
for my $realm (@realms)
{
	my ($aria, $bram) = ("'$realm:aria'", "'$realm:\xC3\xA9''s'");

	same_rows(
		"realm $realm plays the same game",
		"create_character($aria)",
		"create_character($bram)",
		qq{grant_resources($aria, '{"gold": 900000, "uncommon_shard": 500, "rare_core": 200}')},
		"grant_item($aria, 'warden_plate', 'plate')",
		"grant_item($aria, 'emberfang')",
		("enhance_item($aria, 'plate', request_id => 'tap')") x 2,
		"enhance_until($aria, item_id => 'plate', target_level => 3)",
		"reforge_item($aria, 'plate')",
		"buy($aria, 'uncommon_shard', 3)",
		qq{trade($aria, $bram, '{"gold": 5, "items": ["plate"]}', '{}')},
		"award_kill(ARRAY[$aria, $bram], 1, 500, gold => 50, gold_chance => 0.5)",
		qq{transact($bram, 'store', '[{"once": "$realm"}, {"grant": {"gold": 90}}]')},
		"find_once_key('$realm')",
		qq{send_parcel($bram, '{"gold": 20}', $aria, '{"gold": 9}')},
		qq{mail_gift($aria, '{"gold": 1}')},
		"parcels_of($aria)",
		"parcels_of($aria) p, claim_parcel($aria, p.sender_id, p.parcel_seq)",
		qq{start_auction($bram, '{"gold": 2}', '{"gold": 3}', '2040-01-08')},
		qq{auctions_of($bram) a, place_bid($aria, a.sender_id, a.parcel_seq, '{"gold": 4}')},
		"bids_of($aria)",
		qq{send_parcel($bram, '{"gold": 1}', price => '{"gold": 2}')},
		"inventory($bram)",
		"history($aria)",
		"journal_entries($bram)",
		"export_character_parts($aria)",
		"export_character($aria)");
}
is( join(
		' ',
		map {
			$nodes[ $_ % 2 ]->safe_psql("shard$_",
				'SELECT min(character_id), count(*) FROM game_rules.characters')
		} 0 .. 3),
	join(' ', map { "$_:aria|2" } @realms),
	'each shard holds its own realm, and no other');

my $plan = q{'{"play": [{"call": "roll_loot", "loot_table": "treasure_chest"}]}'};
same_rows(
	'a simulation gives the same rows',
	"simulate($plan, 3, 2)",
	"simulate($plan, 3, 2, draft => false)",
	"simulate_players($plan, export_rules()::jsonb, 3, 2)");

my ($aria, $stranger) = map { "'$_:aria'" } @realms[ 1, 2 ];
my @refusals = same(
	'refusals have the same code, message, detail and hint',
	map { "SELECT * FROM $_" } qq{spend_resources($aria, '{"legendary_spark": 1}')},
	qq{grant_resources($aria, '{"gold": 1}', request_id => 'tap')},
	"balance('nobody', 'gold')",
	"balance(NULL, 'gold')",
	"award_kill('{}', 1, 1)",
	"transfer_item($aria, NULL, 'plate')",
	'xp_share(0)',
	'revert_rules(NULL)',
	'reveal_secret(9)',
	qq{send_parcel($aria, '{"gold": 1}', NULL, '{"gold": 1}')},
	q{mass_grant('nobody', '{"gold": 1}', NULL)},
	q{publish_rules('Never', NULL)},
	'audit(NULL)');
is( join(' ', map { substr $_, -5 } @refusals),
	'RG004 RG008 RG003 RG002 RG002 RG002 RG002 RG002 RG003 RG002 RG002 RG002 RG002',
	'and the codes are the catalogue\'s');

# A call's SQLSTATE, message and reason.
sub refusal_of
{
	my ($call) = @_;
	my $printed = routed("\\set VERBOSITY verbose\nSELECT * FROM $call");

	return join ' | ', $printed =~ /^(?:\S* ?ERROR|CONSTRAINT NAME):  (.*)/mg;
}

my @whole = (
	qq{spend_resources($aria, '{"legendary_spark": 1}')},
	"balance('nobody', 'gold')",
	"inventory($aria, 'dream')",
	'xp_share(0)',
	'revert_rules(99)',
	"disable_action('nothing')",
	q{mass_grant('nothing', '{}')});
my $fields = sub {
	[ map { join ' ', /^(?:CONSTRAINT|COLUMN) NAME:  (.*)/mg } @_ ]
};
my @verbose = map { "\\set VERBOSITY verbose\nSELECT * FROM $_" } @whole;
my $passed_on = $fields->(routed(@verbose));

is_deeply(
	$passed_on,
	$fields->(transcript($node, 'postgres', @verbose)),
	'and the same reasons and figures, by every route');
like(
	$passed_on->[0],
	qr/"missing": [{]"legendary_spark": 1[}].* cannot_pay$/,
	'such as what is missing');

my $sessions = q{SELECT string_agg(pid::text, ' ') FROM pg_stat_activity
	WHERE datname = 'shard2' AND backend_start > (SELECT backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid())};
my @around = routed(
	"SELECT balance($stranger, 'gold')",
	$sessions,
	"SELECT buy($stranger, 'nothing', 1)",
	"SELECT balance($stranger, 'gold')", $sessions);
like("@around[1, 4]", qr/\A(\d+) \1\z/, 'a refusal costs no connection');

like(refusal_of($_->[0]), $_->[1], "the router's own refusal of $_->[0] has its reason")
  for [ "transfer_item($aria, $stranger, 'plate')", qr/^RG005: .* \| different_shards$/ ],
  [ 'reset_draft()', qr/^RG005: .* \| not_on_router$/ ],
  [ "grant_access('x', NULL)", qr/^RG002: level must not be null \| missing_argument$/ ],
  [ "grant_access('x', 'backend')", qr/^RG003: role "x" does not exist \| no_such_role$/ ];
like(
	routed("\\set VERBOSITY verbose\nCALL game_rules_router.$_->[0]"),
	qr/CONSTRAINT NAME:  $_->[1]$/m,
	"and so has $_->[1], from a setup")
  for [ "refuse_shard(1, 'a test')", 'unusable_database' ], [
	q{require_routes(ARRAY[jsonb_populate_record(NULL::game_rules_router.entry,
	'{"kind": "function", "name": "novel", "level": "operator"}')])}, 'no_such_route'
  ];

like(refusal_of("($_->[0]) s"), qr/^RG002: .* \| $_->[1]$/, "a router refuses $_->[0]")
  for [ "SELECT (buy($aria, 'uncommon_shard', 1)).*", 'call_repeated' ],
  [
	"WITH pay AS (SELECT buy($aria, 'uncommon_shard', 1)) SELECT create_character('free')",
	'call_skipped'
  ];

my %listed = map { $_ => 1 } split /\n/, routed('SELECT sqlstate, reason FROM refusal_reasons');
my @by_hand = map { slurp_file($_) =~ /(RG\d{3}'+, CONSTRAINT = '+\w+)/g } glob 'sql/router/*.sql';
ok($listed{s/'.*'/|/r}, "a reason that the router names is listed: $_") for @by_hand;
cmp_ok(scalar @by_hand, '>', 0, 'and it names some');

like(
	routed("SELECT * FROM $_"),
	qr/are on different shards, 1 and 2\n.*same realm.*RG005\z/s,
	'characters of two shards cannot ' . s/\(.*//r)
  for "trade($aria, $stranger, '{\"gold\": 1}', '{}')", "transfer_item($aria, $stranger, 'plate')",
  "transfer_resources($aria, $stranger, '{\"gold\": 1}')",
  "send_parcel($aria, '{\"gold\": 1}', $stranger)", "claim_parcel($aria, $stranger, 1)",
  "decline_parcel($aria, $stranger, 1)", "place_bid($aria, $stranger, 1, '{\"gold\": 1}')",
  "settle_auction($aria, $stranger, 1)",
  "award_kill(ARRAY[$aria, $stranger], 1, 1)";

my @daily_reports = (
	'resource_flows', 'observed_odds()',
	map { "${_}_between('2040-01-01', '2040-01-01')" } qw(flows activity supply));

same_rows(
	'reports cover all shards',
	'resource_supply ORDER BY 1, 2',
	@daily_reports,
	'summarize_journal()',
	@daily_reports,
	'items_by_level ORDER BY 1, 2, 3, 4',
	"resource_flows_between('2040-01-01', '2040-01-01')",
	"find_entries('2039-01-01')",
	"total_entries('2039-01-01')",
	'observed_odds(confidence => 0.5)',
	'secrets',
	"SET DateStyle = 'SQL, DMY'",
	"find_entries('2039-12-31', '2040-01-02', 'buy')");

my $gift = q{'{"gold": 7}'};
my $read_only = 'SET default_transaction_read_only = on';
for my $call (
	"grant_resources($aria, $gift)", "create_character('new')",
	"mass_grant('none', $gift)", "disable_action('buy')",
	'rotate_secret()')
{
	is( join(' ',
			map { substr transcript($node, $_, 'BEGIN READ ONLY', "SELECT $call"), -5 }
			  qw(router postgres)),
		'25006 25006',
		'a read-only transaction refuses ' . $call =~ s/\(.*//r);
}
like((routed($read_only, 'SELECT game_rules_router.sync()'))[-1], qr/25006\z/, 'and sync');
same(
	'but it reads, and finds nothing changed',
	$read_only,
	map { "SELECT * FROM $_" } "balance($aria, 'gold')",
	"enhance_quote($aria, 'plate')",
	'secrets', 'audit()', 'reveal_secret(9)');

same_rows(
	'a campaign reaches the listed characters of each shard',
	"mass_grant('listed', $gift, ARRAY[$aria, $stranger, 'nobody'])",
	'campaigns');
my ($from, $granted) = ('', 0);
for my $batch (1 .. 8)
{
	(my $count, $from) = split /\|/,
	  routed(
		"SELECT granted, next_character_id FROM mass_grant('all', $gift, from_character_id => \$\$$from\$\$, max_characters => 1)"
	  );
	$granted += $count;
	last if !$from;
}
ok($granted == 8 && !$from, 'and its batches reach everyone once');
transcript($node, 'postgres', "SELECT mass_grant('all', $gift)");

my $amends = q{compensate('dear', '2039-01-01', 'infinity', 'buy', share => 0.5};
same_rows(
	'repairs reach every shard, or that of their characters',
	"$amends, preview => true)",
	"$amends)",
	"$amends)",
	'compensations ORDER BY character_id COLLATE "C"',
	"journal_entries($aria, action => 'trade') j, reverse_trade($aria, j.seq, 'Stolen')",
	"item_trail($aria, 'plate')");

# Without arguments that mean anything, most of these are refused, but by a shard.
my $every = $node->safe_psql('postgres', <<"SQL");
SELECT format('SELECT * FROM %I(%s)', proname, (
    SELECT string_agg(CASE WHEN proargnames[n] = 'character_id' THEN quote_literal($aria)
        ELSE 'NULL::' || proargtypes[n - 1]::regtype END, ', ' ORDER BY n)
    FROM generate_series(1, pronargs - pronargdefaults) n))
$functions AND proname !~ '^(erase_character|rotate_secret|import_(csv|sheets|rules)|reset_draft)\$'
UNION ALL
SELECT format('SELECT * FROM %I v ORDER BY v::text', relname) $relations AND relkind = 'v'
    AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attname ~ '(character|sender)_id')
ORDER BY 1
SQL
same('every other function and view answers alike', split /\n/, $every);
like(routed("SELECT * FROM $_"), qr/a router does not offer.*HINT:.*RG005\z/s, "$_ is refused")
  for qw(characters balances items journal campaign_claims parcels auctions bids), 'reset_draft()',
  "import_rules('{}')",
  "import_csv('modes', '')", "import_sheets('{}', '{}')";

my @as_roles = same(
	'roles can do what their levels allow, and no more',
	'SET ROLE outsider',
	'SELECT xp_share(2)',
	'SELECT count(*) FROM secrets',
	"SELECT balance($aria, 'gold')",
	'SET ROLE support',
	'SELECT count(*) FROM resource_supply',
	"SELECT create_character('x')",
	'RESET ROLE',
	"SELECT revoke_access('support')",
	'SET ROLE support',
	'TABLE resource_supply');
is(scalar(grep { /42501\z/ } @as_roles), 3, 'the rest is denied');

for my $server (@nodes)
{
	$server->append_conf('postgresql.conf', "game_rules.test_clock = '2041-01-01'");
	$server->restart;
}
same_rows('pruning and erasing reach the shards',
	"prune_journal('2040-06-01')", "erase_character($stranger)", @daily_reports);

same_rows(
	'an unusual gain is found on its shard',
	"SELECT create_character(id), grant_resources(id, jsonb_build_object('gold', n))
		FROM unnest('{10, 11, 900}'::int[]) n, concat('$realms[0]:', n) id",
	"unusual_gains('2041-01-01')");

is(routed('SELECT * FROM audit()'), '', 'the audit is clean');
$nodes[ $_ % 2 ]->safe_psql("shard$_", 'UPDATE game_rules_data.characters SET wallet = NULL')
  for 0, 3;
is( routed(q{SELECT string_agg(DISTINCT split_part(character_id, ':', 1), ' ') FROM audit()}),
	join(' ', sort @realms[ 0, 3 ]),
	'and finds damage on any shard');
is(routed("SELECT * FROM audit($aria)"), '', 'or looks at one character');

$node->safe_psql('postgres', q{CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'});
{
	local $ENV{PGDATABASE} = 'latin';
	cluster_runs([ 'setup', $shards ], 0, qr/ready/, 'a second router joins, in another encoding');
}
my @reads = (
	@placing,
	"SELECT character_id, seq FROM journal_entries('$realms[1]:\xC3\xA9''s')",
	"SELECT * FROM experience('$realms[1]:\xC3\xA9''s')");
is_deeply(
	[ transcript($node, 'latin', @reads) ],
	[ routed(@reads) ],
	'and finds the same characters');

# An update of the extension, as a router sees it.
sub on_every_shard
{
	my ($sql) = @_;

	$nodes[ $_ % 2 ]->safe_psql("shard$_", $sql) for 0 .. 3;
	return;
}
routed('CREATE VIEW public.mine AS SELECT * FROM rules_version()');
on_every_shard(
	q{ALTER TYPE game_rules.discrepancy ADD ATTRIBUTE added text;
	CREATE FUNCTION game_rules.newcomer(character_id text, n integer DEFAULT 2) RETURNS text RETURN repeat($1, n);
	CREATE FUNCTION game_rules.stray() RETURNS integer RETURN 1;
	ALTER EXTENSION game_rules ADD FUNCTION game_rules.newcomer;
	CALL game_rules_data.expose('backend', 'newcomer', 'stray')});
cluster_runs(['check'], 1, qr/Shard 3: its functions are not those/, 'check notices new functions');
cluster_runs(
	[ 'setup', $shards ],
	1,
	qr/game_rules.stray has no route/,
	'one without a route is an error');
on_every_shard('DROP FUNCTION game_rules.stray');
cluster_runs([ 'setup', $shards ], 0, qr/ready/, 'setup generates the router again');
is( join(
		'|',
		routed(
			'TABLE public.mine',
			'SELECT (NULL::discrepancy).added',
			'SET ROLE backend',
			q{SELECT newcomer('ab')})),
	'1|||abab',
	'with new columns and functions, their access, and what was built on it');

done_testing();
