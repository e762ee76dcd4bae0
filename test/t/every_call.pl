# A query makes a call for each of its rows, in all the forms that docs/backend.md calls safe.
# Those that would repeat or skip a call are refused, or else do just as it says.
use strict;
use warnings;

use GameRules::Test qw(start_node);
use Test::More;

my $node = start_node('every_call');

$node->safe_psql('postgres', <<'SQL');
SELECT game_rules.init('test secret');
CREATE TABLE heroes AS SELECT 'hero' || n AS id FROM generate_series(0, 9) n;
CREATE TABLE kills AS SELECT 'hero' || n % 10 AS id FROM generate_series(1, 1000) n;
SELECT game_rules.create_character(id) FROM heroes;
ANALYZE heroes, kills;
CREATE FUNCTION pay(id text) RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    RETURN (game_rules.grant_resources(id, '{"gold": 25}')).seq;
END $$;
CREATE FUNCTION pay_rows(id text) RETURNS SETOF bigint LANGUAGE sql RETURN pay(id);
SQL

# The gold that statements pay.  They are the first of their connection, which has yet to load the
# library.
sub paid
{
	my ($statements) = @_;

	return $node->safe_psql('postgres', <<"SQL") =~ s/.*\n//sr;
BEGIN;
SET search_path = game_rules, public;
$statements;
SELECT coalesce(sum(amount), 0) FROM balances WHERE resource = 'gold';
ROLLBACK;
SQL
}

my $gold = q{'{"gold": 25}'};
my $grant = "grant_resources(k.id, $gold)";
my $kills = 'SELECT count(g) FROM kills k';

my $unprotected =
  q{UPDATE pg_proc SET prosupport = 0 WHERE pronamespace = 'game_rules'::regnamespace};

for my $query (
	'SELECT sum(a.gold) FROM kills k, award_kill(ARRAY[k.id], 1, 100, gold => 25) a',
	"$kills LEFT JOIN award_kill(ARRAY[k.id], 1, 100, gold => 25) g ON true",
	"$kills, LATERAL (SELECT * FROM $grant LIMIT 1) g",
	"$kills, LATERAL (SELECT $grant OFFSET 0) g",
	"$kills, LATERAL (WITH w AS (SELECT * FROM $grant) SELECT max(seq) FROM w) g",
	"$kills, LATERAL (SELECT seq FROM $grant UNION ALL SELECT length(k.id)) g",
	"$kills, LATERAL (VALUES ((SELECT seq FROM $grant)), (0)) g",
	"$kills, unnest(ARRAY(SELECT seq FROM $grant)) g",
	"$kills, LATERAL (SELECT * FROM transact(k.id, 'loot', '[{\"grant\": {\"gold\": 25}}]') LIMIT 1) g",
	"PREPARE p AS $kills, LATERAL (SELECT * FROM $grant LIMIT 1) g; EXECUTE p")
{
	is(paid($query), 25_000, "all 1,000 are paid by $query");
	is(paid("$unprotected; $query"), 250, 'where the planner by itself would pay 10');
}

my $wrapped = "$kills, LATERAL (SELECT * FROM pay(k.id) LIMIT 1) g";

is(paid($_), 25_000, "all 1,000 are paid by $_")
  for "$kills, $grant g", "SELECT count($grant) FROM kills k",
  "WITH k AS MATERIALIZED (SELECT id FROM kills JOIN heroes USING (id)) SELECT count(g) FROM k, $grant g",
  "$kills, grant_resources('hero1', $gold, request_id => k.ctid::text) g",
  'SELECT count(pay(k.id)) FROM kills k', "SET enable_memoize = off; $wrapped";

like($node->safe_psql('postgres', <<"SQL"), qr/Memoize/, 'other calls are still memoized');
SET search_path = game_rules, public;
EXPLAIN SELECT * FROM kills k, $grant g, inventory(k.id) i
SQL

is( $node->safe_psql(
		'postgres', q{SELECT string_agg(proname, ' ') FROM pg_proc
		WHERE pronamespace = 'game_rules'::regnamespace AND provolatile = 'v' AND prosupport = 0}),
	'',
	'every function that may change something is covered');

my $first = "grant_resources('hero1', $gold)";

is(paid("$kills, $first g"), 25, 'a call whose arguments name no row is made once');
is(paid("SELECT * FROM kills k, $grant g LIMIT 3"), 75, 'a LIMIT ends the calls');
is(paid("$kills JOIN heroes h USING (id), grant_resources(h.id, $gold) g"),
	250, 'a call may be made before a join');
is(paid($_), 250, "a function of the caller's own may be memoized in $_")
  for $wrapped, "$kills, pay_rows(k.id) g";

my $party = q{award_kill('{hero1}', 1, 100, gold => 25)};
my $loaded = 'SELECT rules_version()';

$node->safe_psql('postgres', <<"SQL");
SET search_path = public, game_rules;
CREATE TABLE results AS SELECT * FROM $first WITH NO DATA;
CREATE FUNCTION inlined() RETURNS bigint LANGUAGE sql AS \$\$ SELECT ($first).seq \$\$;
CREATE FUNCTION pay_row() RETURNS results LANGUAGE plpgsql AS \$\$ BEGIN RETURN $first; END \$\$;
CREATE FUNCTION expanding() RETURNS results BEGIN ATOMIC SELECT ($first).*; END;
CREATE VIEW expanded AS SELECT ($first).*;
CREATE VIEW ranged AS SELECT ($first).seq BETWEEN 1 AND 9;
CREATE VIEW unread AS WITH pay AS (SELECT $first) SELECT 1;
CREATE VIEW once AS SELECT * FROM $first;
CREATE VIEW twice AS SELECT ($first).seq AS a, ($first).seq AS b;
CREATE VIEW either AS SELECT ($first).seq = 0 OR ($first).seq = 0;
SQL

sub reason_of
{
	my ($statements) = @_;
	my (undef, undef, $error) = $node->psql('postgres',
		"\\set VERBOSITY verbose\nBEGIN; SET search_path = game_rules, public; $statements");

	return $error =~ /RG002: .*CONSTRAINT NAME:  (\w+)/s ? $1 : $error;
}

my $paying = "WITH pay AS (SELECT * FROM $first)";
my $wrapping = q{WITH pay AS (SELECT pay('hero1') AS seq)};
my $column = '(SELECT 1 AS id, (SELECT seq FROM pay) AS paid) r';

my %refused = (
	call_repeated => [
		"SELECT $first, generate_series(1, 10)",
		"SELECT count(*) FROM (SELECT unnest('{x}'::text[]), ($first).seq) s",
		"SELECT ($first).seq, generate_series(1, 3) ORDER BY 1, 2",
		"SELECT DISTINCT ($first).seq, generate_series(1, 3)",
		"SELECT (SELECT seq FROM $grant), generate_series(1, 3) FROM kills k",
		"INSERT INTO heroes SELECT ($first).seq FROM (SELECT $first, $party) s",
		'SELECT inlined(), generate_series(1, 3)',
		"SELECT ($first).*",
		"SELECT ($grant).* FROM kills k",
		"SELECT seq FROM (SELECT ($first).*) s",
		"SELECT ((SELECT g FROM $first g)).*",
		"SELECT ((SELECT $party)).*",
		"SELECT ROW(($first).*)",
		"VALUES (($first).*), (($first).*)",
		"WITH w AS (SELECT ($first).*) TABLE w",
		"SELECT ($first).* UNION ALL TABLE results",
		"INSERT INTO results SELECT ($first).*",
		"INSERT INTO results VALUES (($first).*)",
		"UPDATE kills k SET id = id RETURNING ($grant).*",
		"SELECT ($first).seq BETWEEN 1 AND 9",
		"SELECT WHERE ($first).seq NOT BETWEEN 1 AND 9",
		"SELECT 1 BETWEEN SYMMETRIC 0 AND ($first).seq",
		"SELECT (SELECT seq FROM $first) BETWEEN 1 AND 9",
		"SELECT ($first).seq IN (0, length(id)) FROM heroes",
		"SELECT (($first).seq, 1) IN ((0, 1), (1, 1))",
		"PREPARE p AS SELECT ($first).*; EXECUTE p",
		"DO \$\$ BEGIN PERFORM ($first).*; END \$\$",
		'SELECT expanding()',
		'TABLE expanded',
		'TABLE ranged'
	],
	call_skipped => [
		"WITH pay AS (SELECT * FROM $first) SELECT * FROM grant_item('hero1', 'warden_plate')",
		"WITH pay AS MATERIALIZED (SELECT $first) SELECT create_character('new')",
		"WITH pay AS (SELECT $first), also AS (TABLE pay) SELECT 1",
		"WITH pay AS (SELECT pay('hero1')) SELECT * FROM grant_item('hero1', 'warden_plate')",
		"SELECT $first, EXISTS (SELECT pay('hero1'))",
		"$paying SELECT id FROM $column",
		"$paying SELECT r.id FROM generate_series(1, 2), $column, heroes",
		"$paying SELECT id FROM (SELECT * FROM $column) s",
		"$paying SELECT id FROM (SELECT * FROM $column LIMIT 1) s",
		"$paying SELECT id FROM $column JOIN generate_series(1, 2) ON true",
		"$paying SELECT j.id FROM ($column FULL JOIN (SELECT 1 AS id) o USING (id)) j",
		"$paying SELECT id FROM $column, LATERAL (SELECT paid AS also) l",
		"$paying SELECT id FROM (SELECT 1 AS id, 0 UNION ALL SELECT * FROM $column) s",
		"$paying, s AS (SELECT * FROM $column) SELECT id FROM s",
		"$paying, s AS NOT MATERIALIZED (SELECT * FROM $column) SELECT a.id FROM s a, s b",
		"$paying SELECT 1 IN (SELECT id FROM $column)",
		"$paying SELECT EXISTS (SELECT * FROM $column)",
		"$paying INSERT INTO heroes SELECT id FROM $column",
		"$paying DELETE FROM heroes USING $column WHERE r.id = 1",
		"$paying SELECT FROM heroes, $column FOR SHARE OF heroes",
		"SELECT id FROM ($paying SELECT * FROM $column) s",
		"SELECT $first, EXISTS (SELECT $first)",
		"SELECT $party, $party"
	]);

for my $reason (sort keys %refused)
{
	for my $query (@{ $refused{$reason} })
	{
		is(reason_of($query), $reason, "$reason: $query");
		is(reason_of("$loaded; $query"), $reason, 'also once the library is loaded');
	}
}

# The planner meets no action in these, so they do not load the library.
for my $query (
	"WITH pay AS (SELECT * FROM $first) SELECT 1",
	"WITH pay AS (SELECT $first) INSERT INTO heroes VALUES ('new')",
	"SELECT * FROM (WITH pay AS (SELECT $first) SELECT 1) s",
	'TABLE unread',
	"SELECT EXISTS (SELECT $first)",
	"SELECT FROM kills k WHERE NOT EXISTS (SELECT $grant LIMIT 1)")
{
	is(reason_of("$loaded; $query"), 'call_skipped', "call_skipped: $query");
	is(paid($query), 0, 'unless it is the first of its connection');
}
{
	local $ENV{PGOPTIONS} = '-c session_preload_libraries=game_rules';
	is(reason_of("SELECT EXISTS (SELECT $first)"), 'call_skipped', 'which preloading covers');
}

# Correct statements, and how many calls each makes.
my @correct = (
	[ 1, "SELECT $first" ],
	[ 1, "SELECT ($first).seq" ],
	[ 2, "SELECT ($first).seq, ($first).replayed" ],
	[ 2, "SELECT ($first).seq > 0 AND ($first).seq < 9" ],
	[ 2, 'SELECT inlined(), inlined()' ],
	[ 2, 'SELECT inlined() > 0 AND inlined() < 9' ],
	[ 3, "SELECT inlined(), inlined() FROM $first" ],
	[ 2, 'SELECT * FROM (SELECT 1 FROM ROWS FROM (inlined(), inlined())) s' ],
	[ 1, "SELECT (g).* FROM (SELECT $first AS g) s" ],
	[ 1, "SELECT g.*, seq BETWEEN 1 AND 9 FROM $first g" ],
	[ 1, "SELECT 1 FROM (SELECT $first AS unused) s" ],
	[ 1, "SELECT ($first).seq IN (1, 2, 3)" ],
	[ 1, "SELECT CASE ($first).seq WHEN 7 THEN 1 WHEN 8 THEN 2 END" ],
	[ 1, "SELECT ($first).seq ORDER BY ($first).seq" ],
	[ 1, "SELECT ($party).*" ],
	[ 1, "SELECT (jsonb_each(($first).balances)).*" ],
	[ 2, "SELECT FROM $party a, $party b" ],
	[ 2, "SELECT * FROM (SELECT * FROM $first UNION ALL SELECT * FROM $first) s" ],
	[ 2, "VALUES ($first), ($first)" ],
	[ 1, "WITH pay AS (SELECT * FROM $first) SELECT FROM pay a, pay b" ],
	[ 1, "WITH pay AS (SELECT $first), spare AS (TABLE pay) TABLE pay" ],
	[ 1, "WITH pay AS (SELECT $first), next AS (TABLE pay) SELECT EXISTS (TABLE next)" ],
	[ 1, "WITH pay AS (INSERT INTO results SELECT * FROM $first) SELECT 1" ],
	[ 1, "WITH pay AS (SELECT * FROM $first), kept AS (INSERT INTO results TABLE pay) SELECT 1" ],
	[ 1, "WITH RECURSIVE r AS (SELECT seq FROM pay UNION TABLE r), pay AS (TABLE once) TABLE r" ],
	[ 1, "SELECT EXISTS (SELECT * FROM $first)" ],
	[ 1, "SELECT EXISTS (SELECT $party)" ],
	[ 1, "SELECT EXISTS (SELECT $first OFFSET 0)" ],
	[ 2, 'SELECT (SELECT seq FROM once), (SELECT replayed FROM once)' ],
	[ 3, "SELECT $first FROM generate_series(1, 3)" ],
	[ 3, "SELECT $first, generate_series(1, 3) + 1" ],
	[ 3, "SELECT $first, generate_series(1, 3) ORDER BY 2" ],
	[ 1, "SELECT ($first).seq, generate_series(1, 3) ORDER BY 1" ],
	[ 2, "SELECT grant_resources(unnest('{hero1,hero2}'::text[]), $gold)" ],
	[ 1, "SELECT seq, generate_series(1, 3) FROM $first" ],
	[ 1, "SELECT count($first), generate_series(1, 3)" ],
	[ 1, "SELECT (SELECT seq FROM $first), generate_series(1, 3)" ],
	[ 1, "SELECT generate_series(1, 3), length(id) IN (SELECT seq FROM $first) FROM heroes" ],
	[ 1, "SELECT $party, generate_series(1, 3)" ],
	[ 1, "SELECT jsonb_each(($first).balances), generate_series(1, 3)" ],
	[ 1, "WITH spare AS (SELECT random()) SELECT $first" ],
	[ 2, "$wrapping SELECT paid FROM $column, $first g" ],
	[ 1, "$paying SELECT paid FROM $column" ],
	[ 1, "$paying SELECT r FROM $column" ],
	[ 1, "$paying SELECT id FROM $column WHERE paid > 0" ],
	[ 1, "$paying SELECT id FROM $column, generate_series(paid, paid)" ],
	[ 1, "$paying SELECT (SELECT paid) FROM generate_series(1, 2), $column" ],
	[ 1, "$paying SELECT id FROM $column, pay" ],
	[ 1, "$paying SELECT id FROM (SELECT DISTINCT 1 AS id, (SELECT seq FROM pay)) r" ],
	[ 1, "$paying SELECT paid FROM (SELECT * FROM $column) s" ],
	[ 1, "$paying SELECT * FROM $column JOIN generate_series(1, 2) ON true" ],
	[ 1, "$paying SELECT id FROM $column JOIN generate_series(1, 2) ON paid > 0" ],
	[ 1, "$paying SELECT id FROM $column JOIN (SELECT 2 AS paid) o USING (paid)" ],
	[ 1, "$paying SELECT j FROM ($column JOIN generate_series(1, 2) ON true) j" ],
	[ 1, "$paying SELECT (SELECT j.paid) FROM ($column CROSS JOIN generate_series(1, 2)) j" ],
	[ 1, "$paying SELECT also FROM $column, LATERAL (SELECT paid AS also) l" ],
	[ 1, "$paying SELECT count(*) FROM $column GROUP BY paid" ],
	[ 1, "$paying SELECT paid FROM (SELECT 1, 0 AS paid UNION ALL SELECT * FROM $column) s" ],
	[ 1, "$paying SELECT id FROM (SELECT 1 AS id, 0 UNION SELECT * FROM $column) s" ],
	[
		1,
		"$paying SELECT id FROM (SELECT 1 AS id, 0 UNION ALL SELECT * FROM $column ORDER BY 2) s"
	],
	[ 1, "$paying, s AS (SELECT * FROM $column) SELECT paid FROM s" ],
	[ 1, "$paying, s AS MATERIALIZED (SELECT * FROM $column) SELECT id FROM s" ],
	[ 1, "$paying, s AS (SELECT * FROM $column) SELECT a.id FROM s a, s b" ],
	[ 1, "$paying, s AS (SELECT *, random() FROM $column) SELECT id FROM s" ],
	[ 1, "$paying SELECT 1 IN (SELECT paid FROM $column)" ],
	[ 1, "$paying INSERT INTO heroes SELECT paid FROM $column" ],
	[ 1, "$paying DELETE FROM heroes USING $column RETURNING paid" ],
	[ 1, "$paying SELECT id FROM (WITH pay AS (SELECT 1 AS seq) SELECT * FROM $column) s, pay" ],
	[ 2, "$wrapping SELECT (TABLE pay) FROM $first" ],
	[ 2, "$wrapping SELECT 1 UNION ALL SELECT (TABLE pay) FROM $first" ],
	[ 2, "$wrapping SELECT FROM (SELECT * FROM $column OFFSET 0) s, $first WHERE paid > 0" ],
	[ 0, "$paying SELECT CASE WHEN false THEN paid END FROM $column" ],
	[ 2, 'TABLE twice' ],
	[ 2, 'TABLE either' ],
	[ 0, "SELECT $first WHERE false" ],
	[ 0, "SELECT * FROM $first LIMIT 0" ]);

for (@correct)
{
	my ($calls, $query) = @{$_};

	is_deeply(
		[ map { paid($_) } $query, "$loaded; $query" ],
		[ (25 * $calls) x 2 ],
		"$calls: $query");
}

# The tree of a JSON constructor holds its argument twice.
is(paid("SELECT JSON_ARRAY(($first).balances FORMAT JSON, ($first).seq)"),
	50, 'JSON_ARRAY is not refused')
  if $node->pg_version >= 16;

cmp_ok(paid('SELECT (pay_row()).*'), '>', 25, "a function of the caller's own is still copied");
is(paid("SELECT 1 FROM heroes LEFT JOIN (SELECT count(*) FROM $first) s ON true"),
	0, 'and a join that changes no result is dropped');
is(paid("$loaded; $wrapping SELECT 1"), 0, 'nothing notices a dropped call that names no action');
is(paid($_), 50, "nor the second call in $_")
  for "SELECT pay('hero1') BETWEEN 0 AND 9", "SELECT pay('hero1'), generate_series(1, 1)";

done_testing();
