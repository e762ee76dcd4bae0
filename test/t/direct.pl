# Which rows go around the executor, as pg_stat_statements sees it, and that nothing else shows it.
# needs: DBD::Pg from libdbd-pg-perl
use strict;
use warnings;

use GameRules::Client;
use GameRules::Test qw(start_node);
use Test::More;

my $node = start_node(
	'direct', conf => "shared_preload_libraries = pg_stat_statements
	pg_stat_statements.track = all");

# One connection plays throughout, while others change the tables under it.
my $player = GameRules::Client->new(connstr => $node->connstr('postgres'));
my $serial = 0;

sub operate
{
	my ($sql) = @_;

	return $node->safe_psql('postgres', "SET search_path = game_rules_data, public; $sql");
}

sub play
{
	my ($sql) = @_;
	my ($state, $value) = $player->run($sql);

	die "$sql: $value\n" if $state ne '00000';
	return $value;
}

sub state_of
{
	my ($sql) = @_;
	my ($state) = $player->run($sql);

	play('ROLLBACK');
	return $state;
}

# The statements that this SQL runs on players' tables, each as its verb and its table.
sub statements
{
	my ($sql) = @_;

	play("SELECT pg_stat_statements_reset(); $sql");
	return play(<<'SQL');
SELECT coalesce(string_agg(DISTINCT m[1] || ' ' || m[2], ', '), '') FROM pg_stat_statements,
	regexp_match(query, '^(\w+) [^(]*?game_rules_data[.](characters|books|items|journal)\M') m
SQL
}

# This locks and updates the character, inserts, reads, updates and deletes an item, and writes entries.
sub errand
{
	$serial++;
	return <<"SQL";
SELECT game_rules.grant_item('aria', 'warden_plate', 'i$serial', request_id => 'r$serial');
SELECT game_rules.enhance_item('aria', 'i$serial');
SELECT game_rules.destroy_item('aria', 'i$serial');
SQL
}

sub start_game
{
	return operate(<<'SQL');
SELECT game_rules.init('test secret');
SELECT game_rules.create_character(id),
	game_rules.grant_resources(id, '{"gold": 100000000, "uncommon_shard": 10000}'),
	game_rules.grant_item(id, 'warden_plate', 'plate')
FROM unnest('{aria, bram}'::text[]) id;
SQL
}

operate(<<'SQL');
SET search_path = public;
CREATE EXTENSION pg_stat_statements;
CREATE TABLE seen (item_id text);
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql
AS 'BEGIN INSERT INTO public.seen VALUES (NEW.item_id); RETURN NULL; END';
SQL
start_game();

is(statements(errand()), '', 'actions on the tables as installed run no statement');
is(statements(q{SELECT game_rules.grant_item('aria', 'warden_plate', 'i1', request_id => 'r1')}),
	'', 'nor does a replay');
is( statements(
		q{SELECT game_rules.equip_item('aria', 'plate'), game_rules.roll_loot('aria', 'treasure_chest');
			SELECT game_rules.award_kill('{aria, bram}', 1, 1);
			SELECT game_rules.roll_loot('aria', 'treasure_chest')}),
	'',
	'nor do equipment, books and parties');
is( statements(q{SELECT game_rules.award_kill('{aria, bram}', 1, 1, reason => 'A raid')}),
	'INSERT journal',
	'an entry that an index of an expression takes is inserted by a statement');

my $all = 'DELETE items, INSERT items, SELECT items, UPDATE items';
my @changes = (
	[
		'a trigger',
		$all,
		'CREATE TRIGGER note AFTER INSERT OR UPDATE ON items FOR EACH ROW EXECUTE FUNCTION note()',
		'DROP TRIGGER note ON items'
	],
	[
		'a check', $all,
		'ALTER TABLE items ADD CONSTRAINT low CHECK (enhancement_level < 99)',
		'ALTER TABLE items DROP CONSTRAINT low'
	],
	[
		'a foreign key',
		'DELETE items, INSERT items, SELECT characters, SELECT items, UPDATE characters, UPDATE items',
		'ALTER TABLE items ADD CONSTRAINT owner FOREIGN KEY (character_id) REFERENCES characters',
		'ALTER TABLE items DROP CONSTRAINT owner'
	],
	[
		'row security',
		$all,
		'ALTER TABLE items ENABLE ROW LEVEL SECURITY',
		'ALTER TABLE items DISABLE ROW LEVEL SECURITY'
	],
	[
		'a rule', $all,
		'CREATE RULE tell AS ON DELETE TO items DO ALSO NOTIFY gone',
		'DROP RULE tell ON items'
	],
	[ 'a child', $all, 'CREATE TABLE heir () INHERITS (items)', 'DROP TABLE heir; ANALYZE items' ],
	[
		'another column',
		$all,
		'ALTER TABLE items ADD made timestamptz NOT NULL DEFAULT now()',
		'ALTER TABLE items DROP made'
	],
	[
		'a column that is then moved',
		$all,
		'ALTER TABLE items RENAME data TO aside; ALTER TABLE items ADD data text',
		'ALTER TABLE items DROP aside'
	],
	[
		'another index',
		'INSERT items, UPDATE items',
		'CREATE INDEX by_level ON items (enhancement_level)',
		'DROP INDEX CONCURRENTLY by_level'
	],
	[
		'no index of requests',
		'SELECT journal',
		'DROP INDEX journal_request',
		'CREATE UNIQUE INDEX CONCURRENTLY journal_request
			ON journal (character_id COLLATE "POSIX", request_id) WHERE request_id IS NOT NULL'
	]);

for my $change (@changes)
{
	my ($what, $expected, $make, $undo) = @$change;

	operate($make);
	is(statements(errand()), $expected, "with $what, statements take over");
	operate($undo);
	is(statements(errand()), '', 'until that is undone');
}
is(operate('SELECT count(*) FROM seen'), 2, 'the trigger saw an insert and an update');

# The two rows that move to the child get the same ctids there as those that stay.
operate(<<'SQL');
SELECT game_rules.grant_item('aria', 'warden_plate', id) FROM unnest('{one, two}'::text[]) id;
CREATE TABLE heir () INHERITS (items);
WITH moved AS (DELETE FROM items WHERE item_id <> 'plate' RETURNING *) INSERT INTO heir TABLE moved;
VACUUM FULL items;
SQL
play(<<'SQL');
SELECT game_rules.enhance_item('aria', 'one'), game_rules.destroy_item('aria', 'two')
SQL
is( operate(q{SELECT tableoid::regclass, item_id, enhancement_level FROM items ORDER BY item_id}),
	"heir|one|1\nitems|plate|0\nitems|plate|0",
	'a row of a child is not taken for that of its parent');
play(q{SELECT game_rules.destroy_item('aria', 'one')});
operate('DROP TABLE heir; ANALYZE items');

play('BEGIN; ALTER TABLE game_rules_data.items ADD CHECK (seq > 0)');
is(statements(errand()), $all, 'a change counts within its own transaction');
play('ROLLBACK');
is(statements(errand()), '', 'and not after its rollback');

# The rebuild makes its new index, waits for the open transaction, and gives up.
play(q{BEGIN; SELECT game_rules.lock_item('bram', 'plate')});
$node->psql('postgres',
	q{SET lock_timeout = '100ms'; REINDEX INDEX CONCURRENTLY game_rules_data.items_pkey});
play('COMMIT');
is(statements(errand()), $all, 'statements take over beside a half-built index');
operate('DROP INDEX items_pkey_ccnew; REINDEX TABLE CONCURRENTLY items; VACUUM FULL characters');
is(statements(errand()), '', 'and not after a rebuild has ended');
is(operate('SELECT * FROM game_rules.audit()'), '', 'the audit is clean after all that');

is(state_of('BEGIN READ ONLY;' . errand()), '25006', 'a read-only transaction is refused');
is( state_of(
		q{BEGIN; DELETE FROM game_rules_data.journal;
		ALTER TABLE game_rules_data.journal ALTER reason SET NOT NULL;} . errand()),
	'23502',
	'so is a null in a column that forbids it');
is( state_of(
		q{BEGIN; UPDATE game_rules_data.characters SET seq = 1 WHERE character_id = 'aria';}
		  . errand()),
	'23505',
	'and a second entry with one number');
is( state_of(
		q{BEGIN; SET LOCAL client_min_messages = error; CREATE PUBLICATION feed FOR ALL TABLES;
		ALTER TABLE game_rules_data.items REPLICA IDENTITY NOTHING;} . errand()),
	'55000',
	'and an update that a subscriber could not follow');
is( state_of(
		q{BEGIN; CREATE ROLE clerk; GRANT USAGE ON SCHEMA game_rules_data TO clerk;
		ALTER FUNCTION game_rules.lock_item OWNER TO clerk;
		GRANT SELECT, UPDATE ON ALL TABLES IN SCHEMA game_rules_data TO clerk;
		SELECT game_rules.lock_item('aria', 'plate')}),
	'42501',
	'and an owner of a function who may not write the journal');
is( state_of(
			'BEGIN; ALTER SCHEMA game_rules_data RENAME TO aside;'
		  . q{SELECT game_rules.lock_item('aria', 'plate')}),
	'42P01',
	'a table is not followed into another schema');

for my $action (qw(enhance_item destroy_item))
{
	play('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
	operate(q{UPDATE items SET seq = seq WHERE item_id = 'plate'});
	is(state_of("SELECT game_rules.$action('aria', 'plate')"),
		'40001', "$action does not overwrite a change that its snapshot has missed");
}

# Each reads what the other then writes, which only predicate locks can tell.
my $rival = GameRules::Client->new(connstr => $node->connstr('postgres'));
my $look = q{BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT FROM game_rules.inventory('%s');};
my $give = q{SELECT game_rules.grant_item('%s', 'warden_plate'); COMMIT};

play(sprintf "$look SELECT 1", 'aria');
is(($rival->run(sprintf "$look $give", 'bram', 'aria'))[0],
	'00000', 'of two in a write skew, one commits');
is(state_of(sprintf $give, 'bram'), '40001', 'and the other fails');

operate('DROP EXTENSION game_rules; CREATE EXTENSION game_rules');
start_game();
is(statements(errand()), '', 'a connection finds the tables of a new installation');
is(operate(q{SELECT seq FROM characters WHERE character_id = 'aria'}), 5, 'and writes to them');

done_testing();
