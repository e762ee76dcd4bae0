# A studio's own game, from an empty database, with the command game_rules_sheets.
#
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
use strict;
use warnings;

use GameRules::Sheets qw(runs write_file);
use GameRules::Test qw(start_node);
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my $node = start_node('new_game');
my $folder = PostgreSQL::Test::Utils::tempdir() . '/rules';

local $ENV{PGHOST} = $node->host;
local $ENV{PGPORT} = $node->port;
local $ENV{PGDATABASE} = 'postgres';
local $ENV{PGCLIENTENCODING} = 'UTF8';

sub query
{
	my ($sql) = @_;

	return $node->safe_psql('postgres', $sql);
}

sub name_of_gold
{
	my ($version) = @_;

	return query("SELECT jsonb_path_query(game_rules.export_rules($version)::jsonb, "
		  . q{'$.sheets.resources[*] ? (@.key == "gold")') ->> 'name'});
}

my $sheets = query('SELECT count(*) FROM game_rules.sheets');
my $draft = 'SELECT game_rules_data.draft_document()';

query(q{INSERT INTO game_rules_draft.resources (key, name) VALUES ('gem', 'Gem')});
my $before = query($draft);

{
	local $ENV{PGHOST} = $folder;
	runs(
		[ 'new', $folder ],
		0,
		qr/Wrote $sheets sheets/,
		'new writes every sheet, without a server');
}
is(scalar(map { slurp_file($_) =~ /\n./g } glob "$folder/*.csv"), 3, 'with three rows in all');
is(query($draft), $before, 'and leaves the draft alone');
runs([ 'new', $folder ], 2, qr/is not empty/, 'it replaces no files');
runs([ 'publish', $folder ], 3, qr/init_empty/, 'a database has to be set up first');

query('SELECT game_rules.init_empty()');
runs([ 'check', $folder ], 0, qr/have 3 rows.*would be version 1/s, 'the folder is a valid game');
runs([ 'publish', $folder ], 0, qr/Published version 1/, 'which becomes the first version');
is( query(q{SELECT game_rules.create_character('ada'); SELECT game_rules.balance('ada', 'gold')})
	  =~ s/.*\n//sr,
	0,
	'and can be played');

write_file("$folder/resources.csv", "key,name\ngold,Z\xB3oto\n");
runs(
	[ 'check', $folder ],
	1,
	qr/line 2 is not UTF-8; hand the workbook itself.*--encoding/,
	'a file that is not UTF-8 is refused');
runs(
	[ 'check', $folder, '--encoding', 'Klingon' ],
	2,
	qr/no encoding "Klingon"/,
	'an encoding must exist');
runs(
	[ 'publish', $folder, '--encoding=Windows-1250' ],
	0,
	qr/Published version 2/,
	'one may be named');
is(name_of_gold(2), "Z\xC5\x82oto", 'and the file is read in it');

write_file("$folder/resources.csv", "key,name\ngold,Gold\nshard,Shard\n");
write_file("$folder/$_", "level,chance,cost\n")
  for 'enhancement_levels.txt', 'Slots.csv.txt', 'levels', 'Loot Entries 2.txt';
runs(
	[ 'check', $folder ],
	0,
	qr/skipping $_->[0]: .* name it $_->[1]\.csv/,
	"$_->[0] is not missed")
  for [ 'enhancement_levels.txt', 'enhancement_levels' ], [ 'Slots.csv.txt', 'slots' ],
  [ 'Loot Entries 2.txt', 'loot_entries' ];
unlink map { "$folder/$_" } 'enhancement_levels.txt', 'Slots.csv.txt', 'levels',
  'Loot Entries 2.txt';

query('CREATE TABLE game_rules_draft.pets (key text)');
runs([ 'check', $folder ], 0, qr/table "pets" was added/, 'additions warn');
query('DROP TABLE game_rules_draft.pets');

write_file("$folder/custom_actions.csv", "key,requires\nfeat,1000 level\n");
my $warning = qr/WARNING: [^\n]*custom_actions, row feat/;
runs(
	[ 'publish', $folder ],
	0,
	qr/$warning.*Published version 3/s,
	'a publish prints the rules\' warnings');
runs([ 'check', $folder ], 0, $warning, 'and so does a check that finds no change');

my $resources = slurp_file("$folder/resources.csv");
write_file("$folder/resources.csv", $resources =~ s/Shard/Lucky shard/r);
runs([ 'publish', $folder, '--at=2100-01-01' ], 0, qr/Published version 4/,
	'an event is scheduled');
runs([ 'publish', $folder, '--hotfix' ], 0, qr/Nothing to publish/, 'it is no fix');
write_file("$folder/resources.csv", slurp_file("$folder/resources.csv") =~ s/Gold/Coin/r);
runs(
	[ 'publish', $folder, '--hotfix', '--at=2100-01-02' ],
	2,
	qr/takes no --at/,
	'a hotfix is for now');
runs(
	[ 'check', $folder, '--hotfix' ],
	0,
	qr/\A(?!.*Lucky).*Coin.*would be version 5/s,
	'it shows only the fix');
runs(
	[ 'publish', $folder, '--hotfix' ],
	0,
	qr/is now version 6.*Published version 5/s,
	'and goes ahead of the event');
is( name_of_gold(query(q{SELECT version FROM game_rules.rule_versions WHERE status = 'scheduled'})),
	'Coin', 'which carries it too');

done_testing();
