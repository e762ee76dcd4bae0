# Comparing an updated database with a new one.
package GameRules::Updates;

use strict;
use warnings;

use Exporter 'import';
use GameRules::Copies qw(all_tables);
use GameRules::Releases qw(output_of);
use Test::More;

our @EXPORT_OK = qw(create updates_equal_fresh);

# Make a database anew, run the SQL in it, and return its name.
sub create
{
	my ($node, $database, $sql) = @_;

	$node->safe_psql(
		'postgres',
		"SET client_min_messages = warning; DROP DATABASE IF EXISTS $database WITH (FORCE);
		CREATE DATABASE $database");
	$node->safe_psql($database, $sql);
	return $database;
}

# Definitions, comments, membership and initial privileges, as pg_upgrade would dump them but
# without OIDs; which tables are dumped; and the rows of those that are not.
sub schema_of
{
	my ($node, $database) = @_;
	my $dump = output_of(qw(pg_dump --binary-upgrade --schema-only), $node->connstr($database));
	my $incidental =
	  qr/^--|^\\|^$|binary_upgrade_(?:set_next|set_missing|create_empty)|relfrozenxid|^WHERE oid = '\d+'/;

	return [
		(grep { !/$incidental/ } split /\n/, $dump),
		split(/\n/, all_tables($node, $database)),
		$node->safe_psql($database, <<'SQL') ];
SELECT t::regclass::text, condition FROM pg_extension, unnest(extconfig, extcondition) u (t, condition)
ORDER BY 1
SQL
}

# Test that an update of each version gives what a fresh install of the newest does.
sub updates_equal_fresh
{
	my ($node, $newest, @versions) = @_;
	my $fresh = schema_of($node, create($node, 'fresh', 'CREATE EXTENSION game_rules'));

	for my $version (@versions)
	{
		create($node, 'updated', "CREATE EXTENSION game_rules VERSION '$version'");
		ok(!eq_array(schema_of($node, 'updated'), $fresh), "version $version differs from $newest");
		$node->safe_psql('updated', 'ALTER EXTENSION game_rules UPDATE');
		is_deeply(schema_of($node, 'updated'), $fresh, 'until it is updated');
	}
	return;
}

1;
