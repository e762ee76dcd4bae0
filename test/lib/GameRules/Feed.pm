# A server with a feed, set up as docs/feed.md says.
package GameRules::Feed;

use strict;
use warnings;

use Exporter 'import';
use GameRules::Test qw(start_node);
use PostgreSQL::Test::Utils qw(slurp_file);

our @EXPORT_OK = qw(start_feeding_node);

# The options go to start_node().
sub start_feeding_node
{
	my ($name, %options) = @_;
	my ($conf, $sql) = slurp_file('docs/feed.md') =~ /^```text\n(.*?)^```.*?^```sql\n(.*?)^```/ms;
	my $node = start_node($name, allows_streaming => 1, conf => $conf, %options);

	$node->safe_psql('postgres', $sql);
	return $node;
}

1;
