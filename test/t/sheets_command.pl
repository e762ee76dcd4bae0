# The installed command game_rules_sheets, run by a designer against a server.
#
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
use strict;
use warnings;

use GameRules::Sheets qw(runs write_file);
use GameRules::Test qw(start_node);
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my $node = start_node('command');
my $parent = PostgreSQL::Test::Utils::tempdir();
my $folder = qq{$parent/it's \$(a) `b` "c" :d\\};

local $ENV{PGHOST} = $node->host;
local $ENV{PGPORT} = $node->port;
local $ENV{PGDATABASE} = 'postgres';
local $ENV{PGTZ} = 'UTC';
local $ENV{PGCLIENTENCODING} = 'UTF8';

my $owner = query('SELECT session_user');

sub query
{
	my ($sql) = @_;

	return $node->safe_psql('postgres', $sql, extra_params => [ $owner ? ('-U', $owner) : () ]);
}

sub set_chance
{
	my ($chance) = @_;

	return write_file("$folder/enhancement_levels.csv",
		slurp_file("$folder/enhancement_levels.csv") =~ s/^standard,2,\K[^,]*/$chance/mr);
}

sub state_of_rules
{
	return query('SELECT md5(game_rules.export_rules()), count(*) FROM game_rules.rule_versions');
}

query(
	qq{SELECT game_rules.init();
	UPDATE game_rules_draft.resources SET name = '=\xC3\x89cu' WHERE key = 'gold';
	SELECT game_rules.publish_rules('A name beyond ASCII');
	CREATE ROLE dana LOGIN; CREATE ROLE outsider LOGIN;
	SELECT game_rules.grant_access('dana', 'designer');});
local $ENV{PGUSER} = 'dana';

runs(['--help'], 0, qr/publish PATH.*Exit status/s, 'there is help');
runs($_, 2, qr/see game_rules_sheets --help/, "\"@{$_}\" is a misuse")
  for [], [ 'import', '.' ], ['check'], [ 'check', '.', '.' ], [ 'publish', '.', '--at' ],
  [ 'publish', '.', '--at=' ], [ 'export', $parent, '-m', 'x' ], [ 'check', '.', '--fast' ];
runs([ 'check', $folder ], 2, qr/does not exist/, 'a missing folder is named');
runs([ 'publish', $parent ], 2, qr/has no [.]csv files/, 'an empty one is refused');

my $sheets = query('SELECT count(*) FROM game_rules.sheets');
runs([ 'export', $folder ], 0, qr/\AExported $sheets sheets/, 'export makes the folder');
is( slurp_file("$folder/resources.csv"),
	"\xEF\xBB\xBF" . query(q{SELECT rtrim(game_rules.export_csv('resources'), chr(10))}) . "\n",
	'a file is the sheet in UTF-8, after a byte order mark');

my $before = state_of_rules();
runs([ 'publish', $folder ], 0, qr/No changes.*Nothing to publish/s, 'an export is no change');

my $adventurers = slurp_file("$folder/adventurers.csv");
write_file("$folder/adventurers.csv", $adventurers =~ s/,\K(\d)(\d{3})(?=,)/"$1,$2"/gr);
like(slurp_file("$folder/adventurers.csv"), qr/,1[.]15,"1,200",/, 'an income has four digits');
runs([ 'check', $folder ], 0, qr/No changes/, 'and thousands separators are no change');
write_file("$folder/adventurers.csv", $adventurers);

set_chance('75%');
my $change = qr/enhancement_levels \| standard 2 \| changed \| chance +\| 0[.]8 +\| 0[.]75/;
runs([ 'check', $folder ], 0, qr/$change.*No problems/s, 'check prints the diff');
my $odds = qr/enhance standard [+]2: enhanced +\| 80% +\| 75%/;
my $forecast = qr/standard from [+]0 to [+]5: attempts +\| 11[.]4167 \(18\) +\| 11[.]5 /;
runs([ 'check', $folder, @{$_} ],
	0, qr/$odds.*$forecast/s, "and what it means, with options (@{$_})")
  for [], ['--hotfix'], ['--at=2100-01-01'];
is(state_of_rules(), $before, 'and keeps nothing');

runs([ 'check', $folder, '--at', $_ ], 0, qr/from 2100-06-01 16:00:00[+]00/, "$_ is a time")
  for '2100-06-01 18:00+02', '2100-06-01T16:00:00Z', '2100-06-01 18:00 Europe/Paris';
my $settings = slurp_file("$folder/settings.csv");
write_file("$folder/settings.csv", $settings =~ s{UTC,00:00:00}{Asia/Tokyo,04:00}r);
runs(
	[ 'check', $folder, '--at=2100-06-01' ],
	0,
	qr/from 2100-06-01 04:00:00[+]09/,
	'a date alone is the start of the game\'s day');
runs(
	[ 'check', $folder, '--at=2100-06-01 18:00' ],
	0,
	qr/from 2100-06-01 18:00:00[+]09/,
	'a time without a zone is in the game\'s, not the session\'s');
write_file("$folder/settings.csv", $settings);
runs([ 'publish', $folder, '--at', $_ ], 2, qr/year first/, "$_ is not")
  for '01/06/2100 18:00', '01-06-30', 'tomorrow', '2100-06-01 18:00 IST', '2100-06-01 18:00 UTC+2',
  '2100-13-01';

set_chance(20);
runs([ 'check', $folder ], 1, qr/Validation of the rules .* follows/, 'bad cells come first');
write_file($folder . q{/x'); DROP TABLE a; \q `b`.csv}, 'key');
runs(
	[ 'publish', $folder ],
	1,
	qr/levels, row 3, column chance: "20".*\Qx'); DROP TABLE a; \q `b`.csv: there is no such\E/s,
	'the problems of all files come at once, and a name stays text');
unlink qq{$folder/x'); DROP TABLE a; \\q `b`.csv};
set_chance(0.75);

my $templates = slurp_file("$folder/item_templates.csv");
write_file("$folder/item_templates.csv", $templates =~ s/main_hand/tail/r);
runs([ $_, $folder ], 1, qr/no slot accepts "tail"/, "$_ validates the rules")
  for qw(check publish);
truncate "$folder/item_templates.csv", 134_217_729;
runs([ 'publish', $folder ], 1, qr/has more than 134217728 bytes/, 'a huge file is refused');
write_file("$folder/item_templates.csv", $templates);
runs([ 'publish', $folder, '--at', '2001-01-01' ], 1, qr/a time to come/, 'so is a past time');
runs([ 'publish', $folder, '--at', q{soon'; --} ], 2, qr/--at needs a time/, 'and a bad one');
is(state_of_rules(), $before, 'no refusal changed the draft or the versions');

my $note = qq{it's :version `id` \\q\n'); --\xC3\xA9};
write_file("$folder/$_", 'junk') for '~$modes.csv', '._modes.csv', 'README.md', 'modes.txt';
rename "$folder/slots.csv", "$folder/Slots.CSV";
unlink "$folder/modes.csv";
runs(
	[ 'publish', '--note', $note, $folder ],
	0,
	qr/skipping modes[.]txt.*$change.*Published version 3/s,
	'publish prints the diff and the version');
is(query(q{SELECT note FROM game_rules.rule_versions WHERE status = 'live'}),
	$note, 'its note stays text');
is(query(q{SELECT published_by FROM game_rules.rule_versions WHERE version = 3}),
	'dana', 'the version names the designer');
is(query('SELECT count(*) FROM game_rules.diff_rules(2, 3)'),
	1, 'a sheet without a file keeps its rows');
unlink "$folder/Slots.CSV";

set_chance(0.9);
runs(
	[ 'publish', $folder, '--at=2100-01-01 12:00Z' ],
	0,
	qr/version 4, in effect from 2100-01-01/,
	'an event is scheduled');
set_chance(0.75);
runs(
	[ 'publish', $folder, '--at=2100-01-03' ],
	0,
	qr/Changes from version 4.*version 5/s,
	'and its end is compared with the event');
set_chance(0.5);
runs([ 'publish', $folder ], 1, qr/version 4 is due/, 'nothing goes ahead of them');
$before = state_of_rules();
runs([ 'check', $folder ], 1, qr/version 4 is due/, 'as check foretells');
runs([ 'check', $folder, '--at=2100-01-04' ], 0, qr/would be version 6/, 'but one may follow');
is(state_of_rules(), $before, 'which check does not schedule');

my $edited = slurp_file("$folder/enhancement_levels.csv");
runs([ 'export', $folder ], 0, qr/\A[^\n]*levels[.]csv differed.*\nExported/, 'export over edits');
is(slurp_file("$folder/enhancement_levels.csv.1.bak"), $edited, 'keeps them');

{
	local $ENV{PGUSER} = 'outsider';
	runs([ $_, $folder ], 3, qr/needs the access level designer/, "an outsider cannot $_")
	  for qw(export check publish);
}
{
	local $ENV{PGDATABASE} = 'template1';
	runs([ 'check', $folder ], 3, qr/game_rules/, 'a database without the extension fails');
}
$node->stop;
runs([ 'export', "$parent/none" ], 3, qr/connection/, 'so does a stopped server');
ok(!-e "$parent/none", 'which leaves no folder');

done_testing();
