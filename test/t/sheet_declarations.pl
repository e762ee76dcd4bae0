# What the build makes of the sheets' declarations: an update that adds a column to a game in
# play, and an error for whatever it cannot read.
use strict;
use warnings;

use GameRules::Test qw(start_node);
use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;

my $declared = join '', map { slurp_file($_) } 'sql/extension/columns.sql',
  glob 'sql/extension/sheets/*.sql';

# Returns the product of these declarations, or else the complaint about them.
sub make
{
	my ($product, $text) = @_;
	my ($joined, $output, $errors);

	IPC::Run::run([qw(awk -f sql/extension/limits.awk src/rules/quotas.h -)],
		\$text, \$joined, \$errors)
	  or return "failed: $errors";
	IPC::Run::run([ qw(awk -f sql/extension/sheets.awk -v), "make=$product" ],
		\$joined, \$output, \$errors)
	  or return "failed: $errors";
	return $output;
}

sub with_pets
{
	my ($column) = @_;

	return "$declared\n-- Pets.\nCREATE TABLE pets (\n    key key PRIMARY KEY,\n    $column\n);\n";
}

my $node = start_node('declarations');

sub query
{
	my ($sql) = @_;

	return $node->safe_psql('postgres', "SET client_min_messages = warning; $sql");
}

# A game that is older than loot_tables.rolls, whose default is 1.
query(<<'SQL');
SELECT game_rules.init();
UPDATE game_rules_draft.loot_tables SET rolls = 1;
SELECT game_rules.publish_rules('One roll each');
ALTER EVENT TRIGGER game_rules_keep_sheets DISABLE;
ALTER TABLE game_rules_draft.loot_tables DROP rolls;
SELECT game_rules.publish_rules('Without the column');
SELECT game_rules.create_character('ann');
INSERT INTO game_rules_draft.resources (key, name) VALUES ('token', 'Token');
INSERT INTO game_rules_draft.loot_tables (key, name) VALUES ('tokens', 'Tokens');
INSERT INTO game_rules_draft.loot_entries (loot_table, position, weight, resource)
VALUES ('tokens', 1, 1, 'token');
SELECT game_rules.publish_rules('A table that gives one token for each roll');
SQL

sub tokens_after_a_use
{
	query(q{SELECT game_rules.roll_loot('ann', 'tokens')});
	return query(q{SELECT game_rules.balance('ann', 'token')});
}

is(query(<<'SQL'), 'f', 'the live version lacks the column');
SELECT document @? '$.sheets.loot_tables[*].rolls' FROM game_rules_data.rule_versions WHERE version = 4
SQL
is(tokens_after_a_use(), 1, 'which is then 1');

query(make('update', $declared));
is(query('SELECT DISTINCT rolls FROM game_rules_draft.loot_tables'),
	1, 'the update adds it to the draft');
is(query('SELECT count(*) FROM game_rules.diff_rules()'), 0, 'as no change');
is(tokens_after_a_use(), 2, 'and it is still 1 in the live rules');

my @odds = map { query(<<"SQL") } 2, 3;
SELECT to_jsonb(o) - 'rules_version' FROM game_rules.rule_versions v,
	game_rules.odds_as_of(v.effective_at) o WHERE v.version = $_
SQL
ok($odds[0] =~ /loot/ && $odds[0] eq $odds[1], 'and in odds_as_of()');

my $legs = qq{-- A pet's legs.\n    legs legs NOT NULL DEFAULT 4};
my $domain = "-- Not too many.\nCREATE DOMAIN legs AS integer CHECK (VALUE <= \@MAX_PARTY\@);\n";

query(make('update', $domain . with_pets($legs)));
is(query(<<'SQL'), "4|A pet's legs.", 'an update creates a new domain and a new sheet');
INSERT INTO game_rules_draft.pets VALUES ('cat') RETURNING legs, col_description(tableoid, 2)
SQL
like(
	make('header', $domain . with_pets("$legs CHECK (legs >= 2)")),
	qr/pets__legs .*\{2, 100\}/,
	'C has the bounds of both the column and its domain');
like(
	make('header', with_pets("-- Luck.\n    luck chance CHECK (luck >= 0.05)")),
	qr/pets__luck .*\{50000000, 1000000000\}/,
	'those of a decimal in billionths');

my %refused = (
	'legs integer' => qr/needs a comment/,
	'name date' => qr/no cell can be read as date/,
	'name text UNIQUE' => qr/cannot read "UNIQUE"/,
	'name text DEFAULT now()' => qr/cannot read "now/,
	'position integer CHECK (position <> 3)' => qr/cannot read "position <> 3"/,
	'position integer CHECK (position <= @MAX_PETS@)' => qr/no number for MAX_PETS/,
	'key text' => qr/declared twice/,
	'PRIMARY KEY (key)' => qr/two primary keys/);

like(make('install', with_pets($_)), qr/^failed: .*$refused{$_}/, "the build stops at: $_")
  for sort keys %refused;

done_testing();
