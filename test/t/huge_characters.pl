# Characters that no jsonb value can hold still play, move and are read.
use strict;
use warnings;

use GameRules::Feed qw(start_feeding_node);
use GameRules::Test qw(soak sqlstate);
use Test::More;

my $node = start_feeding_node('huge_characters');

local $ENV{PGOPTIONS} = '-c search_path=game_rules,public -c game_rules.feed=off';

sub query
{
	my ($sql) = @_;

	return $node->safe_psql('postgres', $sql);
}

query(<<'SQL');
SELECT init('test secret');
UPDATE game_rules_draft.reset_parts SET cleared_by = 'prestige' WHERE part = 'items';
SELECT publish_rules('Items are cleared');

SELECT create_character('gambler');
SELECT count(*) FROM generate_series(0, 100) call, transact('gambler', 'dice', (
	SELECT jsonb_agg(jsonb_build_object('roll',
		jsonb_build_object('name', (100000 + call * 1000 + n)::text, 'chance', 0.5)))
	FROM generate_series(1, 1000) n));
CREATE TABLE public.kept AS SELECT export_character('gambler', 0) AS document;
SELECT erase_character('gambler');

-- As jsonb, a small number takes four times its text.
SELECT count(adopt_character('hoarder', part => part, items => (
	SELECT jsonb_agg(jsonb_build_object('template', 'leather_cap', 'item_id', part || '-' || n,
		'data', jsonb_build_object('grid', array_fill(1, '{1300}'))))
	FROM generate_series(1, 60) n)))
FROM generate_series(1, 150) part;
SELECT start_adventuring('hoarder');
SELECT award_kill('{hoarder}', 1, 0, gold => 10000000);
SQL

is( query(
		q{SELECT import_character('gambler', document) FROM kept \gset
		SELECT count(*) FROM jsonb_object_keys(export_character('gambler') #> '{modes, base, draws}')}),
	101_000,
	'a character with 101,000 names of rolls is imported');

query(q{SELECT pg_create_logical_replication_slot('look', 'test_decoding')});
query(q{SET game_rules.feed = on; SELECT prestige('hoarder', request_id => 'clear')});
like(
	query(
		q{SELECT data FROM pg_logical_slot_get_changes('look', NULL, NULL) WHERE data ~ '^message'}
	),
	qr/"action": ?"prestige".*"item_id": "150-60"/,
	'the feed has the entry that clears more items than jsonb can describe');

is( query(
		q{SELECT jsonb_array_length(items), items -> 0 FROM journal_entries('hoarder', max_rows => 1)}
	),
	'9000|{"after": null, "before": {"rarity": "common", "template": "leather_cap"}, '
	  . '"item_id": "1-1", "abridged": true}',
	'the journal lists them all, abridged');
is( query(
		q{SELECT jsonb_array_length(items #> '{0, after, data, grid}') FROM journal
		WHERE character_id = 'hoarder' AND seq = 1}),
	1300,
	'and those of other entries in full');
like(
	query(q{SELECT details FROM history('hoarder', max_rows => 1, item_id => '99-9')}),
	qr/^99-9 left$/m,
	'history finds and words the entry');

is(sqlstate($node, q{SELECT export_character('hoarder') IS NULL}),
	'RG013', 'the character is too large for one document');

my $journal = q{SELECT count(*), md5(string_agg(md5(j::text), '' ORDER BY seq))
	FROM game_rules_data.journal j WHERE character_id = 'hoarder'};
my $before = query($journal);

query(<<'SQL');
CREATE UNLOGGED TABLE public.parts AS SELECT * FROM export_character_parts('hoarder');
SELECT erase_character('hoarder');
SELECT import_character_part('hoarder', document) FROM parts ORDER BY number;
SQL
is(query($journal), $before, 'but moves in parts, with every byte of its journal');
is(query('SELECT count(*) FROM audit()'), 0, 'and the audit is clean');

SKIP:
{
	skip 'only "make soak" builds a character of over 1 GB', 2 if soak(1, 0);

	query(<<'SQL');
INSERT INTO game_rules_draft.attributes (key, name)
SELECT rpad('a' || n || '_', 100, 'x'), 'Attribute ' || n FROM generate_series(1, 70) n;
SELECT publish_rules('Long attributes');
SELECT create_character('xl'), create_character('xs'), grant_resources('xs', '{"gold": 1}');
WITH item AS (
	SELECT jsonb_build_object('template', 'leather_cap', 'attributes', jsonb_object_agg(key, 5),
		'data', jsonb_build_object('text', repeat('x', 4000)))
	FROM game_rules_draft.attributes WHERE length(key) = 100
), gift AS MATERIALIZED (
	SELECT jsonb_build_object('items', array_fill((TABLE item), '{80}')) AS gift
)
SELECT count(transact('xl', 'fill', jsonb_build_array(jsonb_build_object('grant', gift))))
FROM gift, generate_series(1, 1240);
SELECT start_adventuring('xl');
SELECT award_kill('{xl}', 1, 0, gold => 10000000);
SQL
	is(sqlstate($node, q{SELECT prestige('xl')}), 'RG013', 'an entry of over 1 GB is refused');
	is( query(
			q{SET game_rules.test_clock = '+1 year'; SET client_min_messages = error;
			SELECT characters, skipped FROM prune_journal('infinity', 'xl')}),
		'1|1',
		'and a prune goes on past a checkpoint of that size');
}

done_testing();
