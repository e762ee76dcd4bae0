# No session setting changes what is installed, or what a public function returns or stores.
use strict;
use warnings;

use GameRules::Copies qw(all_tables privileges);
use GameRules::Releases qw(releases install_releases output_of);
use GameRules::Test qw(new_node);
use POSIX qw(strftime);
use Test::More;
use Time::Local qw(timegm);

local $ENV{PATH} = (install_releases())[1];

my $node = new_node('settings');
my $odd = <<'SQL';
SELECT 'SET standard_conforming_strings = off'
WHERE current_setting('server_version_num')::integer < 190000 \gexec
SET backslash_quote = off;
SET DateStyle = 'SQL, DMY';
SET IntervalStyle = sql_standard;
SET TimeZone = 'Pacific/Marquesas';
SET bytea_output = escape;
SET extra_float_digits = -15;
SET search_path = '';
SET array_nulls = off;
SET transform_null_equals = on;
SET quote_all_identifiers = on;
SET xmlbinary = hex;
SQL

$node->append_conf('postgresql.conf', "timezone = 'UTC'");
$node->start;

# Returns the definitions, privileges and rows that these statements leave in a new database.
sub installed
{
	my ($database, $statements) = @_;

	$node->safe_psql('postgres', "CREATE DATABASE $database");
	$node->safe_psql($database, $statements);
	return [
		grep { !/^--|^\\|^$|binary_upgrade_|relfrozenxid|^WHERE oid = '\d+'/ }
		  map { split /\n/ }
		  output_of(qw(pg_dump --binary-upgrade --schema-only), $node->connstr($database)),
		privileges($node, $database),
		all_tables($node, $database)
	];
}

my $plain = installed('plain', 'CREATE EXTENSION game_rules');
my ($oldest) = releases();

is_deeply(installed('odd', "$odd CREATE EXTENSION game_rules"), $plain, 'an install is the same');
is_deeply(
	installed(
		'updated',
		"CREATE EXTENSION game_rules VERSION '$oldest'; $odd ALTER EXTENSION game_rules UPDATE"),
	$plain,
	'and so is an update');

$node->safe_psql('odd', <<'SQL');
SET game_rules.test_clock = '2029-12-31 23:00+00';
SELECT game_rules.init('test secret');
\i test/pgtap/valid_calls.psql
INSERT INTO examples VALUES ('rotate_secret', 'secret', '\x005c27ff');
UPDATE examples SET value = 'A back\slash (and NULL' WHERE parameter IN ('reason', 'note');
SELECT create_character('x(y\'), transfer_resources('dara', 'x(y\', '{"gold": 1}', 'For x(y\');
INSERT INTO examples VALUES ('erase_character', 'character_id', 'x(y\');
SQL

# A name, a statement that stores the arguments as they are meant, a call that takes them, and
# what to keep of its result.
my @calls = map { [ split /\x1f/ ] } split /\x1e\n?/, $node->safe_psql('odd', <<'SQL');
SELECT concat_ws(E'\x1f', p.oid::regprocedure,
	format('CREATE TEMP TABLE given AS SELECT %s',
		string_agg(format('%L::%s AS %I', example, type, name), ', ') FILTER (WHERE name IS NOT NULL)),
	format('game_rules.%I(%s)', proname, string_agg(
		quote_ident(name) || ' => (SELECT ' || quote_ident(name) || ' FROM given)', ', ')),
	CASE prorettype WHEN 'void'::regtype THEN 'true' ELSE '*' END) || E'\x1e'
FROM pg_proc p LEFT JOIN parameters ON function = p.oid AND example IS NOT NULL
WHERE pronamespace = 'game_rules'::regnamespace GROUP BY p.oid, proname
UNION ALL
SELECT concat_ws(E'\x1f', relname, 'SELECT', oid::regclass, '*') || E'\x1e' FROM pg_class
WHERE relnamespace = 'game_rules'::regnamespace AND relkind = 'v'
SQL

# An import adds to rows of the daily totals whose digest is its connection's own, and a
# secret is sealed with a random salt.
$node->safe_psql('odd', <<'SQL');
SELECT format('CREATE VIEW stored AS %s', string_agg(format(
	$$SELECT %L AS name, md5(string_agg(t::text, '' ORDER BY t::text COLLATE "C")) FROM %s t$$,
	oid::regclass, CASE relname WHEN 'secrets' THEN 'game_rules_data.open_secrets' WHEN 'daily_totals'
		THEN format('(SELECT to_jsonb(d) - ''digest'' FROM %s d)', oid::regclass) ELSE oid::regclass::text END), ' UNION ALL '))
FROM pg_class WHERE relkind = 'r' AND relnamespace::regnamespace::text LIKE 'game\_rules%'
	AND relname NOT IN ('exposed', 'shipped_sheets', 'rule_versions') \gexec
SQL

# JSON gives a moment in the session's time zone, as to_jsonb() does.
sub in_utc
{
	my ($year, $month, $day, $hour, $minute, $seconds) = @_;

	return strftime('%FT%T+00:00',
		gmtime(timegm($seconds, $minute, $hour, $day, $month - 1, $year) + 9.5 * 3600));
}

# What each call returns and stores, as the usual settings show it.  A function's body is read at
# its first call in a connection, so each set of settings has its own.
sub outcomes
{
	my ($settings) = @_;
	my $script = join '', map { <<"SQL" } @calls;
BEGIN;
SET game_rules.test_clock = '2030-02-01 00:00+00';
$_->[1];
$settings
CREATE TEMP TABLE result AS SELECT $_->[3] FROM $_->[2] r;
RESET ALL;
TABLE result;
TABLE stored ORDER BY name;
ROLLBACK;
\\echo ~~
SQL

	my (undef, $printed, $errors) = $node->psql('odd', $script, on_error_stop => 0);

	$printed =~ s/(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)-09:30/in_utc(@{^CAPTURE})/ge;
	return ($errors =~ s/^psql:<stdin>:\d+: //mgr, split /^~~$/m, $printed);
}

my ($plain_errors, @plain) = outcomes('');
my ($odd_errors, @odd) = outcomes($odd);

unlike($plain_errors, qr/ERROR/, 'every call succeeds');
is($odd_errors, $plain_errors, 'with the same messages under odd settings');
is(scalar @plain, scalar @calls, 'each has an outcome');
is_deeply([ split /\n/, $odd[$_] ], [ split /\n/, $plain[$_] ], "$calls[$_][0] is the same")
  for keys @calls;

done_testing();
