# The pages that lead through a workbook work as they are written.
#
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
# needs: matplotlib.py from python3-matplotlib
use strict;
use warnings;

use GameRules::Test qw(new_node);
use IPC::Run;
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my $node = new_node('tutorials');
$node->start;

local @ENV{qw(PGHOST PGPORT PGCLIENTENCODING)} = ($node->host, $node->port, 'UTF8');

sub typing
{
	my ($tab, $rows) = @_;

	return
	  "/usr/bin/python3 \"\$source/test/workbooks/type_in.py\" rules.xlsx $tab <<'END'\n${rows}END\n";
}

# Run a page as one shell script, and return what that printed.  A table goes into the tab that was
# last named before it, and JSON into that file.  Rows of CSV go into the tab above them.
sub follow
{
	my ($name, $page) = @_;
	my $script = 'source=$PWD; cd "$1"' . "\n";
	my $session = '';

	while ($page =~ /\G(.*?)^(?:```(\w+)\n(.*?)^```\n|((?:\|[^\n]*\n)+))/gms)
	{
		my ($prose, $language, $block) = ($1, $2 // 'table', $3 // $4);
		my ($named) = $prose =~ m{.*`([\w.]+)`}s;

		$script .= $block if $language eq 'sh';
		$script .= typing($named, $block) if $language eq 'table';
		$script .= $block =~ s/^# (\w+)\n((?:.+\n)+)/typing($1, $2)/mger if $language eq 'csv';
		$script .= "cat >$named <<'END'\n${block}END\n" if $language eq 'json';
		$session .= $block if $language eq 'sql';
	}

	# The reader plays last, in one session of psql.
	$script .= "psql -X -v ON_ERROR_STOP=1 <<'END'\n${session}END\n";

	my @command = (qw(sh -ec), $script, 'tutorial', PostgreSQL::Test::Utils::tempdir());
	IPC::Run::run(\@command, '<', \undef, '>&', \my $printed);
	is($?, 0, "every step of $name succeeds") or diag($printed);
	unlike($printed, qr/warning/i, 'without a warning');
	return $printed =~ s/ +$//gmr;
}

# It starts from a server without a database for it.  A block of text is what the reader should see.
my $page = slurp_file('docs/your-own-game.md') =~ s/^## Go on.*//msr;
my $printed = follow('the tutorial', $page);
my @promised = $page =~ /^```text\n(.*?)^```/gms;

ok(@promised > 0, 'the page shows results');
like($printed, qr/\Q$_\E/, 'a result is as the page shows it') for @promised;

local $ENV{PGDATABASE} = 'postgres';
$node->safe_psql('postgres', 'CREATE EXTENSION game_rules; SELECT game_rules.init()');
follow('the season', slurp_file('docs/season.md'));
is( $node->safe_psql(
		'postgres', q{SET search_path = game_rules; SET game_rules.test_clock = '2040-06-09 12:00';
		SELECT FROM create_character('aria'); SELECT FROM perform_action('aria', 'pick_petals');
		SELECT balance('aria', 'petals')}),
	20,
	'and the season is live');

done_testing();
