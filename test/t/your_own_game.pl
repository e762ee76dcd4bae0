# The tutorial works as it is written, from a server without a database for it.
#
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
use strict;
use warnings;

use GameRules::Test qw(new_node);
use IPC::Run;
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my $node = new_node('tutorial');
$node->start;

local @ENV{qw(PGHOST PGPORT PGCLIENTENCODING)} = ($node->host, $node->port, 'UTF8');

# The page becomes one shell script.  A table goes into the tab that was last named before it,
# and a block of text is something that the reader is told to expect.
my $page = slurp_file('docs/your-own-game.md') =~ s/^## Go on.*//msr;
my $script = 'source=$PWD; cd "$1"' . "\n";
my $session = '';
my @promised;

while ($page =~ /\G(.*?)^(?:```(\w+)\n(.*?)^```\n|((?:\|[^\n]*\n)+))/gms)
{
	my ($prose, $language, $block) = ($1, $2 // 'table', $3 // $4);
	my ($tab) = $prose =~ m{.*`(\w+)`}s;

	push @promised, $block if $language eq 'text';
	$script .= $block if $language eq 'sh';
	$script .=
	  "/usr/bin/python3 \"\$source/test/workbooks/type_in.py\" rules.xlsx $tab <<'END'\n${block}END\n"
	  if $language eq 'table';
	$session .= $block if $language eq 'sql';
}

# The reader plays last, in one session of psql.
$script .= "psql -X -v ON_ERROR_STOP=1 <<'END'\n${session}END\n";

my @command = (qw(sh -ec), $script, 'tutorial', PostgreSQL::Test::Utils::tempdir());
IPC::Run::run(\@command, '<', \undef, '>&', \my $printed);
is($?, 0, 'every step succeeds') or diag($printed);
$printed =~ s/ +$//gm;

unlike($printed, qr/warning/i, 'without a warning');
ok(@promised > 0, 'the page shows results');
like($printed, qr/\Q$_\E/, 'a result is as the page shows it') for @promised;

done_testing();
