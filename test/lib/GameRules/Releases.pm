# The released versions in test/releases, for the tests that start from one.
package GameRules::Releases;

use strict;
use warnings;

use Exporter 'import';
use File::Basename;
use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;

our @EXPORT_OK = qw(releases output_of install_releases released_library use_library create_roles
  create_release load_world released_shapes released_rows client_agrees error_of);

sub releases
{
	my @versions = map { basename(dirname($_)) } glob 'test/releases/*/dump.sql';

	die "test/releases has no release\n" if !@versions;
	return @versions;
}

sub output_of
{
	my (@command) = @_;

	IPC::Run::run(\@command, '>', \my $output) or die "@command failed\n";
	return $output =~ s/\n\z//r;
}

my ($built_lib, $built_share) = split /\n/, output_of(qw(pg_config --pkglibdir --sharedir));

# The directory with the library that a release's own commit builds.  Without git's history there
# is none, and the whole test is skipped.
sub released_library
{
	my ($version) = @_;
	my $directory = "$ENV{GR_TMP}/libraries/$version";

	plan skip_all => "git's history does not have release $version" if !-d $directory;
	return $directory;
}

# Install the library of that directory, or else today's, as a package would: connections that
# have loaded another keep it.
sub use_library
{
	my ($tree, $directory) = @_;
	my $libdir = $tree . output_of($ENV{PG_CONFIG}, '--pkglibdir');

	unlink glob "$libdir/game_rules.*";
	system_or_bail('cp', glob(($directory // $built_lib) . '/game_rules.*'), $libdir);
	return;
}

# Make a PostgreSQL whose files a test may change, with today's extension and the install script
# of each release.  Returns its root, and a PATH that leads to it.
sub install_releases
{
	my $tree = PostgreSQL::Test::Utils::tempdir_short() . '/tree';
	my ($sharedir, $bindir) = split /\n/, output_of($ENV{PG_CONFIG}, qw(--sharedir --bindir));

	system_or_bail('bash', '-ec', 'source test/lib/server.sh; copy_postgresql "$0"', $tree);
	use_library($tree);
	system_or_bail('cp',
		glob("$built_share/extension/game_rules* test/releases/*/game_rules--*.sql"),
		"$tree$sharedir/extension");
	return ($tree, "$tree$bindir:$ENV{PATH}");
}

# The roles that the dumps name.
sub create_roles
{
	my ($node) = @_;

	$node->safe_psql('postgres',
		'CREATE ROLE game; CREATE ROLE "Help Desk"; CREATE ROLE designer; CREATE ROLE admin');
	return;
}

# Restore a release's dump: into the extension that the database has, or else into the newest.
sub load_world
{
	my ($node, $database, $version) = @_;

	$node->safe_psql($database, "\\i test/releases/$version/dump.sql");
	return;
}

# Make a database that has a release's SQL and its world, whichever library is installed.
sub create_release
{
	my ($node, $database, $version) = @_;

	$node->safe_psql('postgres', qq{CREATE DATABASE "$database"});
	$node->safe_psql($database, <<"SQL");
CREATE EXTENSION game_rules VERSION '$version';
SET session_replication_role = replica;
\\i test/releases/$version/dump.sql
SQL
	return;
}

# The SQLSTATE and message with which a statement fails in a background_psql(), or else "".
# Without a statement, those of the last one that was sent.
sub error_of
{
	my ($session, $sql) = @_;
	my $report = "\\if :ERROR\n\\echo failed :SQLSTATE :LAST_ERROR_MESSAGE\n\\endif";
	my ($output) = $session->query(defined $sql ? "$sql;\n$report" : $report);

	$session->{stderr} = '';
	return $output =~ /^failed (\w{5}) (.*)/m ? "$1: $2" : '';
}

# The lines of a release's shapes.txt.
sub released_shapes
{
	my ($version) = @_;

	return split /\n/, slurp_file("test/releases/$version/shapes.txt");
}

# A line for each table in which a release kept a game, with a hash of the columns that it had.
sub released_rows
{
	my ($node, $database, $version) = @_;
	my %columns;

	for my $shape (released_shapes($version))
	{
		push @{ $columns{$1} }, $2 if $shape =~ /^column (\S+) (\S+)/;
	}
	delete @columns{qw(game_rules_data.exposed game_rules_data.shipped_sheets)};

	my $query = q{SELECT '%1$s', count(*), md5(string_agg(t::text, '' ORDER BY t::text))
		FROM (SELECT %2$s FROM %1$s) t;};

	return $node->safe_psql($database,
		join '', map { sprintf $query, $_, join ', ', @{ $columns{$_} } } sort keys %columns);
}

# Test that a release's client prints what it did then.
sub client_agrees
{
	my ($node, $database, $version, $name) = @_;
	my ($status, $printed, $errors) =
	  $node->psql($database, "\\i test/releases/$version/client.sql");

	diag($errors) if $status != 0;
	return is_deeply([ split /\n/, $printed ],
		[ split /\n/, slurp_file("test/releases/$version/client.out") ], $name);
}

1;
