# A world that has been played, with edited rules and grants, for the tests that copy it.
package GameRules::Played;

use strict;
use warnings;

use GameRules::Copies qw(all_tables next_rolls pg_upgrade privileges);
use GameRules::Test qw(soak);
use GameRules::Workload;
use Test::More;

# Play on a new node, and note what a copy must have.
sub new
{
	my ($class, $node) = @_;
	my $workload = GameRules::Workload->new($node);

	$workload->play(decks => soak(4, 200), publishes => 1) for 1 .. soak(1, 5);
	$workload->query(<<'SQL');
SELECT game_rules.adopt_character('heir', items => '[{"template": "warden_plate", "bound": true,
	"attributes": {"armor": 7}, "data": {"engraving": "a\tb"}}]');

UPDATE game_rules_draft.enhancement_levels SET chance = 0.123 WHERE level = 2;
DELETE FROM game_rules_draft.enhancement_levels WHERE level = 5;
DELETE FROM game_rules_draft.enhancement_methods WHERE level = 5;
SELECT game_rules.publish_rules('Edited');
UPDATE game_rules_draft.enhancement_levels SET chance = 0.456 WHERE level = 2;
SELECT game_rules.publish_rules('For later', '2100-01-01');
UPDATE game_rules_draft.enhancement_levels SET chance = 0.789 WHERE level = 2;

CREATE ROLE game; CREATE ROLE "Help Desk"; CREATE ROLE designer; CREATE ROLE admin;
SELECT game_rules.grant_access('game', 'backend'), game_rules.grant_access('Help Desk', 'support'),
	game_rules.grant_access('designer', 'designer'), game_rules.grant_access('admin', 'operator');
SQL

	return bless {
		node => $node,
		workload => $workload,
		tables => all_tables($node),
		privileges => privileges($node),
		rolls => next_rolls($node)
	}, $class;
}

# Stop the world's node, run pg_upgrade from it to a new one, and start that.
sub upgrade_to
{
	my ($self, $new) = @_;

	pg_upgrade($self->{node}, $new);
	return;
}

# Test that a database has the same world, and play on in it.
sub is_the_same_in
{
	my ($self, $copy, $database) = @_;
	my $continued = $self->{workload}->in_copy($copy, $database);

	is(all_tables($copy, $database), $self->{tables}, 'every table is as it was');
	is(privileges($copy, $database), $self->{privileges}, 'and every privilege');
	is(next_rolls($copy, $database), $self->{rolls}, 'the next rolls are the same');
	is(join("\n", $continued->not_replayed), '', 'old requests replay');
	is( $continued->query(q{SELECT armor, data, bound FROM game_rules.item_details('heir')}),
		'7|{"engraving": "a\tb"}|t',
		'an item keeps what is its own');
	is($continued->query(<<'SQL'), '0.123|{1,0.789,0.6,0.4}', 'edits stay, published or not');
BEGIN;
SELECT FROM game_rules.init(), game_rules.grant_item('aria', 'warden_plate', 'new', NULL, 1);
SELECT chance, ARRAY(SELECT chance FROM game_rules_draft.enhancement_levels ORDER BY level)
FROM game_rules.enhance_quote('aria', 'new');
ROLLBACK;
SQL
	$continued->play(clients => 1, decks => 4);
	$continued->books_are_right('and play goes on');
	return;
}

1;
