# What the whole-server tests in test/t share.
package GameRules::Test;

use strict;
use warnings;

use Exporter 'import';
use PostgreSQL::Test::Cluster;

our @EXPORT_OK = qw(new_node start_node sqlstate soak);

# Make an empty cluster.  The option "conf" is text for postgresql.conf, and
# "install_path" another PostgreSQL than PATH's; the others go to Cluster's init().
sub new_node
{
	my ($name, %options) = @_;
	my $conf = delete $options{conf} // '';
	my $node = PostgreSQL::Test::Cluster->new($name, install_path => delete $options{install_path});

	$node->init(%options,
		extra => [ '--encoding=UTF8', '--no-locale', @{ $options{extra} // [] } ]);
	$node->append_conf('postgresql.conf', "timezone = 'UTC'\n$conf");
	return $node;
}

# Start a new_node() with the extension created, but not initialized, in database postgres.
sub start_node
{
	my ($name, %options) = @_;
	my $node = new_node($name, %options);

	$node->start;
	$node->safe_psql('postgres', 'CREATE EXTENSION game_rules');
	return $node;
}

# Run SQL in database postgres, and return its error's SQLSTATE, or 00000.
sub sqlstate
{
	my ($node, $sql) = @_;
	my ($status, undef, $errors) = $node->psql('postgres', "\\set VERBOSITY sqlstate\n$sql");

	return '00000' if $status == 0;
	return $errors =~ /ERROR:\s+(\w{5})$/m ? $1 : $errors;
}

# The first figure in an ordinary run, and the second in "make soak".
sub soak
{
	my ($short, $long) = @_;

	return $ENV{TEST_SOAK} ? $long : $short;
}

1;
