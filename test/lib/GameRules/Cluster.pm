# What the tests of a sharded game share.
package GameRules::Cluster;

use strict;
use warnings;

use Digest::SHA qw(sha256);
use Exporter 'import';
use GameRules::Test qw(start_node);
use IPC::Run;
use PostgreSQL::Test::Utils ();
use Test::More;

our @EXPORT_OK =
  qw(start_servers new_database write_file cluster_runs transcript shard_of realm_on);

# Start two servers, whose game clocks stand still.  The first has the empty database "router".
sub start_servers
{
	my @nodes =
	  map { start_node($_, conf => "game_rules.test_clock = '2040-01-01'\nmax_connections = 50") }
	  qw(first second);

	$nodes[0]->safe_psql('postgres', 'CREATE DATABASE router');
	return @nodes;
}

# Create a database, and return its connection string.
sub new_database
{
	my ($node, $name) = @_;

	$node->safe_psql('postgres', 'CREATE DATABASE "' . ($name =~ s/"/""/gr) . '"');
	return $node->connstr($name);
}

# Return the path of a new file with this content.
sub write_file
{
	my ($content) = @_;
	my $path = PostgreSQL::Test::Utils::tempdir() . q{/it's a $file};

	PostgreSQL::Test::Utils::append_to_file($path, $content);
	return $path;
}

# Check the exit status of game_rules_cluster and what it prints.  PG* name the router.
sub cluster_runs
{
	my ($arguments, $status, $output, $name) = @_;

	IPC::Run::run([ 'game_rules_cluster', @{$arguments} ], '<', \undef, '>&', \my $printed);
	return ok($? >> 8 == $status && $printed =~ $output, $name) || diag("exit $?: $printed");
}

# Run statements whatever their errors, and return all that each of them gave.
sub transcript
{
	my ($node, $database, @statements) = @_;
	my $script = join '', "SET search_path = game_rules;\n",
	  map { "$_;\n\\if :ERROR\n\\echo :SQLSTATE\n\\endif\n\\echo ~~\n" } @statements;

	IPC::Run::run([ qw(psql -XAtq -v SHOW_CONTEXT=never -d), $node->connstr($database) ],
		'<', \$script, '>&', \my $printed);
	my @results = split /\n?~~\n/, $printed, -1;
	die "psql stopped early: $printed" if @results != @statements + 1;
	pop @results;
	return wantarray ? @results : $results[-1];
}

# The rule of docs/scaling.md, for an id in UTF-8.
sub shard_of
{
	my ($id, $shards) = @_;

	return unpack('N', sha256($id =~ s/:.*//sr)) % $shards;
}

# A realm that this shard holds.
sub realm_on
{
	my ($shard, $shards) = @_;
	my $realm = 'a';

	$realm++ while shard_of($realm, $shards) != $shard;
	return $realm;
}

1;
