# Sheets in databases whose encoding is not UTF-8.
use strict;
use warnings;

use GameRules::Test qw(start_node);
use Test::More;

my $node = start_node('sheets');

local $ENV{PGCLIENTENCODING} = 'UTF8';

# SQL that imports one resource, whose name has the given bytes.
sub import_name
{
	my ($hex) = @_;

	return
	  "SELECT game_rules.import_csv('resources', E'key,name\\na,'::bytea || '\\x$hex'::bytea);";
}

my $round_trip = q{SELECT game_rules.import_csv('resources',
	convert_to(game_rules.export_csv('resources'), 'UTF8'));};
my $stored = 'SELECT encode(convert_to(name, getdatabaseencoding()), $$hex$$) '
  . 'FROM game_rules_draft.resources;';

# An encoding, a character in a file, and the same character in that encoding.
for my $case (
	[ 'LATIN1', 'c3a9', 'e9' ],
	[ 'LATIN9', 'e282ac', 'a4' ],
	[ 'EUC_JP', 'e38182', 'a4a2' ],
	[ 'SQL_ASCII', 'c3a9', 'c3a9' ])
{
	my ($encoding, $in_file, $in_database) = @{$case};
	my $database = lc $encoding;

	$node->safe_psql('postgres', "CREATE DATABASE $database ENCODING $encoding TEMPLATE template0");
	$node->safe_psql($database, 'CREATE EXTENSION game_rules;' . import_name($in_file));
	is($node->safe_psql($database, $stored), $in_database, "text is converted to $encoding");
	$node->safe_psql($database, $round_trip);
	is($node->safe_psql($database, $stored), $in_database, 'and survives export and import');
}

# The name of an encoding, a character in it, and the same in UTF-8.  A byte order mark outranks it.
for my $case (
	[ 'Windows-1250', 'a3', 'c581' ],
	[ 'CP932', '955c', 'e8a1a8' ],
	[ 'CP949', 'b0cb', 'eab280' ],
	[ 'GBK', 'bda3', 'e58991' ])
{
	my ($encoding, $in_file, $in_utf8) = @{$case};
	my $setting = "SET game_rules.csv_encoding = '$encoding';";

	is($node->safe_psql('postgres', $setting . import_name($in_file) . $stored),
		"1\n$in_utf8", "a file is read as $encoding if that is named");
	is( $node->safe_psql(
			'postgres', $setting . import_name('c3a9') =~ s/E'/'\\xefbbbf'::bytea || E'/r . $stored
		),
		"1\nc3a9",
		'unless it has a byte order mark');
}
like(
	($node->psql('postgres', "SET game_rules.csv_encoding = 'CP932';" . import_name('95')))[2],
	qr/the file is not CP932/,
	'what the encoding lacks is refused');

my (undef, undef, $error) = $node->psql('latin1', import_name('e38182'));
like(
	$error,
	qr/sheet "resources" .* row 2, column name: .* encoding, LATIN1, lacks/,
	'a character that the database cannot hold is refused, with its place');

(undef, undef, $error) =
  $node->psql('latin1', "SELECT game_rules.import_csv('resources', 'key,name,a\\343\\201\\202b')");
like(
	$error,
	qr/sheet "resources" .* column C: "a[.]{3} .* encoding, LATIN1, lacks/,
	'and so is one in a cell that the message quotes');

(undef, undef, $error) = $node->psql('latin1',
		"\\set VERBOSITY verbose\n"
	  . "SELECT game_rules.import_csv('resources', 'key,name\n\\343\\201\\202,A\n\\303\\251 b,B')");
like($error, qr/ERROR:  RG012: .* 2 problems/, 'it counts as one problem of the sheet');
like($error, qr/^row 3, column key: .*\xc3\xa9 b/m, 'and those after it are shown whole');

(undef, undef, $error) =
  $node->psql('latin1', "\\set VERBOSITY verbose\nSELECT game_rules.export_csv('\xc3\xa9')");
like(
	$error,
	qr/^COLUMN NAME:  \{"sheet": "\xc3\xa9"\}$/m,
	"a refusal's figures come in the client's encoding");

done_testing();
