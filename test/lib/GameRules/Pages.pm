# The parts of the manual that are generated from the extension.
#
# In a page, whatever stands between "<!-- generated: NAME -->" and "<!-- end -->" is the
# result of test/docs/NAME.sql.  A result of one column is Markdown, and any other a table.
package GameRules::Pages;

use strict;
use warnings;

use Exporter 'import';
use IPC::Run;

our @EXPORT_OK = qw(generated_file generated_pages read_page regenerate %GENERATORS);

# The files that are generated whole, each by a program in test/docs.
our %GENERATORS = (
	'clients/python/game_rules/sheets/new_game.json' => ['new_game.py'],
	'clients/python/game_rules/client/catalogue.py' => [qw(clients/generate.py python)],
	'clients/typescript/src/catalogue.ts' => [qw(clients/generate.py typescript)]);

my $OPENING = qr/^<!-- generated: (\w+) -->\n/m;

sub read_page
{
	my ($page) = @_;

	open my $file, '<', $page or die "cannot read $page: $!";
	my $text = do { local $/ = undef; <$file> };
	close $file;
	return $text;
}

sub generated_pages
{
	return grep { read_page($_) =~ $OPENING } glob 'docs/*.md docs/*/*.md';
}

# What such a file should hold, by the database that the environment names.
sub generated_file
{
	my ($path) = @_;
	my ($program, @arguments) = @{ $GENERATORS{$path} };

	IPC::Run::run([ qw(/usr/bin/python3 -B), "test/docs/$program", @arguments ], '>', \my $text)
	  or die "cannot generate $path\n";
	return $text;
}

sub markdown_of
{
	my ($name, $database) = @_;
	my @psql = (qw(psql -X -q -A -0 -v ON_ERROR_STOP=1 -P footer=off -d), $database);

	local $ENV{PGCLIENTENCODING} = 'UTF8';
	IPC::Run::run(
		[ @psql, '-F', "\x1f", map { ('-f', "test/docs/$_") } 'helpers.psql', "$name.sql" ],
		'>', \my $output)
	  or die "test/docs/$name.sql failed";

	my ($header, @rows) = map { [ split /\x1f/, $_, -1 ] } split /\0/, $output;
	return join "\n", map { "@$_\n" } @rows if @$header == 1;
	return join '', map { '| ' . join(' | ', @$_) . " |\n" } $header, [ ('---') x @$header ], @rows;
}

# A page's text as it should be, by a database that has the default rules.
sub regenerate
{
	my ($text, $database) = @_;

	return $text =~ s{($OPENING).*?(?=^<!-- end -->$)}{$1 . markdown_of($2, $database)}msger;
}

1;
