# The examples run: examples/demo.sql, and the ```sql blocks of each page, top to bottom.
# Every relative link resolves, and what is generated from the extension is up to date.
#
# needs: psycopg.py from python3-psycopg
use strict;
use warnings;

use Cwd qw(getcwd);
use File::Basename qw(dirname);
use GameRules::Pages qw(generated_file generated_pages read_page regenerate %GENERATORS);
use GameRules::Test qw(start_node);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('docs', allows_streaming => 'logical');
my $source = getcwd();

# Run a script in a new database, and in a new directory that has links to the source.
# Returns psql's status, output and errors.
sub run_alone
{
	my ($setup, $script) = @_;
	my $directory = PostgreSQL::Test::Utils::tempdir();

	for my $name (glob '*')
	{
		symlink "$source/$name", "$directory/$name" or die "cannot link $name: $!";
	}
	$node->safe_psql('postgres', 'CREATE DATABASE game');
	$node->safe_psql('game', $setup);

	chdir $directory or die "cannot enter $directory: $!";
	my @result = $node->psql('game', $script);
	chdir $source or die "cannot return to $source: $!";

	# Roles belong to the server, and the next page may want the same names.
	$node->safe_psql('postgres', <<'SQL');
DROP DATABASE game WITH (FORCE);
SELECT format('DROP OWNED BY %I', rolname), format('DROP ROLE %I', rolname) FROM pg_roles
WHERE rolname <> current_user AND rolname !~ '^pg_' \gexec
SQL
	return @result;
}

# A page with all but its SQL blanked out, so that psql reports the page's line numbers.
sub sql_of
{
	my ($page) = @_;
	my $inside = 0;
	my $sql = '';

	for my $line (split /\n/, slurp_file($page))
	{
		my $is_fence = $line =~ /^\s*```/;

		$inside = $line =~ /^\s*```sql\s*$/ if $is_fence;
		$sql .= $inside && !$is_fence ? "$line\n" : "\n";
	}
	return $sql;
}

sub prose_of
{
	my ($page) = @_;

	return slurp_file($page) =~ s/^ *```.*?^ *```//msgr;
}

# Whether a link of this page leads to a file, and to one of its headings if it names one.
sub resolves
{
	my ($page, $link) = @_;
	my ($path, $anchor) = split /#/, $link, 2;
	my $target = $path eq '' ? $page : dirname($page) . "/$path";

	return -e $target if !defined $anchor;
	return -f $target
	  && grep { $anchor eq lc s/[^\w -]//gr =~ tr/ /-/r } prose_of($target) =~ /^#+ (.*)/mg;
}

my @broken;
for my $page (glob '*.md docs/*.md docs/*/*.md clients/*/*.md')
{
	push @broken, map { "$page: $_" }
	  grep { !m{://} && !resolves($page, $_) } prose_of($page) =~ /\]\(([^)\s]+)\)/g;
}
is(join("\n", @broken), '', 'every relative link resolves');

my $initialized = q{CREATE EXTENSION game_rules; SELECT game_rules.init('test secret')};

# Two pages are more than SQL, and are left to tutorials.pl.
for my $page (grep { !/your-own-game|season/ } 'README.md', glob 'docs/*.md docs/*/*.md')
{
	my $sql = sql_of($page);

	next if $sql !~ /\S/;
	my ($status, undef, $errors) = run_alone($page eq 'README.md' ? '' : $initialized, $sql);

	# psql exits with 0 after some errors, such as a failed shell command.
	ok($status == 0 && $errors !~ /\b(?:ERROR|error):/, "the examples of $page run")
	  or diag($errors);
}

my ($status, $output, $errors) = run_alone('', '\i examples/demo.sql');
is($status, 0, 'the demo runs') or diag($errors);
like(
	$errors,
	qr/\A[^\n]*ERROR:  character "aria" lacks (?:(?!ERROR).)*\z/s,
	'its one error is the refusal that it means to show');
like($output, qr/^0\z/m, 'and it ends with a clean audit');

$node->safe_psql('postgres', 'SELECT game_rules.init()');
my $database = $node->connstr('postgres');
for my $page (generated_pages())
{
	ok(regenerate(read_page($page), $database) eq read_page($page), "$page is up to date")
	  or diag('Run "make docs".');
}

local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');
for my $file (sort keys %GENERATORS)
{
	ok(generated_file($file) eq read_page($file), "$file is up to date")
	  or diag('Run "make docs".');
}

$node->safe_psql('postgres', <<'SQL');
COMMENT ON FUNCTION game_rules.balance IS 'Something else.';
UPDATE game_rules_draft.dignity_ranks SET shop_price = 1.7 WHERE key = 'failed';
SELECT game_rules.publish_rules('Dearer');
SQL
ok(regenerate(read_page($_), $database) ne read_page($_), "a change of the extension outdates $_")
  for 'docs/reference.md', 'docs/formulas.md';
ok(generated_file($_) ne read_page($_), "and $_") for grep { /catalogue/ } sort keys %GENERATORS;

done_testing();
