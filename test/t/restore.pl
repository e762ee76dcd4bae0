# pg_dump and restore keep all state and rules.
use strict;
use warnings;

use GameRules::Test qw(start_node);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('restore');
my $directory = PostgreSQL::Test::Utils::tempdir();

my $first_tap = q{SELECT success, cost, seq, replayed
	FROM game_rules.enhance_item('aria', 'plate', request_id => 'tap-1');};

# The secret is random, so only a restored one gives the same rolls.
$node->safe_psql('postgres', <<"SQL");
SET search_path = game_rules;
SELECT init();
UPDATE game_rules_draft.enhancement_levels SET chance = 0.123 WHERE level = 2;
DELETE FROM game_rules_draft.enhancement_levels WHERE level = 5;
UPDATE game_rules_draft.modes SET unlocked_by = NULL WHERE key = 'vampire';
SELECT publish_rules('Edited');
UPDATE game_rules_draft.enhancement_levels SET chance = 0.456 WHERE level = 2;

SELECT create_character('aria'), create_character('bram');
SELECT grant_resources('aria', '{"gold": 90000, "uncommon_shard": 200, "rare_core": 50}');
SELECT grant_resources('aria', '{"gold": 7}', mode => 'vampire');
SELECT grant_item('aria', 'warden_plate', 'plate'), equip_item('aria', 'plate');
$first_tap
SELECT reforge_item('aria', 'plate'), transfer_resources('aria', 'bram', '{"gold": 5}');
SQL

# Every row of every table of the extension, whether it is marked for dumping or not.
my $everything = <<'SQL';
SELECT format('SELECT %L, t FROM %1$s t ORDER BY t::text', oid::regclass) FROM pg_class
WHERE relkind = 'r' AND relnamespace::regnamespace::text LIKE 'game\_rules%' ORDER BY 1 \gexec
SQL

my $next_rolls = <<'SQL';
BEGIN;
SELECT game_rules.enhance_item('aria', 'plate'), game_rules.reforge_item('aria', 'plate'),
	game_rules.grant_item('aria', 'warden_plate');
SELECT rolls FROM game_rules.journal_entries('aria', max_rows => 3);
ROLLBACK;
SQL

my %restorers = (
	plain => sub { return ('psql', '-X', '-q', '-v', 'ON_ERROR_STOP=1', '-f', @_) },
	custom => sub { return ('pg_restore', '--exit-on-error', '--jobs=2', @_) });

for my $format (sort keys %restorers)
{
	my $dump = "$directory/$format";

	$node->safe_psql('postgres', "CREATE DATABASE $format");
	$node->command_ok([ 'pg_dump', "--format=$format", "--file=$dump", 'postgres' ],
		"a $format dump is made");
	$node->command_ok([ $restorers{$format}->("$dump"), "--dbname=$format" ], 'and restored');

	is( $node->safe_psql($format, $everything),
		$node->safe_psql('postgres', $everything),
		'every table is as it was');
	is( $node->safe_psql($format, $first_tap),
		't|{"gold": 500, "uncommon_shard": 5}|5|t',
		'an old request id replays');
	is( $node->safe_psql(
			$format, q{SELECT game_rules.init(), chance,
				(SELECT array_agg(chance ORDER BY level) FROM game_rules_draft.enhancement_levels)
			FROM game_rules.enhance_quote('aria', 'plate')}),
		'2|0.123|{1,0.456,0.6,0.4}',
		'edited rules stay edited, published or not');
	is( $node->safe_psql($format, $next_rolls),
		$node->safe_psql('postgres', $next_rolls),
		'the next rolls are the same');
	is($node->safe_psql($format, 'SELECT * FROM game_rules.audit()'), '', 'the audit is clean');
	is( $node->safe_psql(
			$format,
			q{SELECT has_function_privilege('public', 'game_rules.init(bytea)', 'EXECUTE')}),
		'f',
		'and PUBLIC has gained nothing');
}

done_testing();
