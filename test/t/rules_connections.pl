# What one connection publishes, rolls back, schedules or cancels, as others meet it.
use strict;
use warnings;

use GameRules::Test qw(start_node sqlstate);
use Test::More;

my $node = start_node('connections');

$node->safe_psql(
	'postgres', q{
	SELECT game_rules.init();
	SELECT game_rules.create_character('ann');
	SELECT game_rules.grant_resources('ann', '{"gold": 1000000}');
	UPDATE game_rules_draft.enhancement_levels SET chance = 0, cost = '{"gold": 1}';
	SELECT game_rules.publish_rules('Nothing succeeds, so the sword stays at +0');
	SELECT game_rules.grant_item('ann', 'iron_longsword', 'sword');
	CREATE FUNCTION outcome(statement text) RETURNS text LANGUAGE plpgsql AS $$
	BEGIN
		EXECUTE statement;
		RETURN '00000';
	EXCEPTION WHEN OTHERS THEN
		RETURN SQLSTATE;
	END $$;});

my $designer = $node->background_psql('postgres');
my $player = $node->background_psql('postgres');

# Publish a price for the first step, and return the version.
sub publish
{
	my ($gold, $time) = @_;

	return $designer->query_safe(
		qq{UPDATE game_rules_draft.enhancement_levels SET cost = '{"gold": $gold}' WHERE level = 1;
		SELECT game_rules.publish_rules(@{[ join ', ', "'Price'", $time // () ]});});
}

# The price, if the formula, the quote and the action agree on it.
sub price
{
	return $player->query_safe(
		q{SELECT string_agg(DISTINCT cost ->> 'gold', ' or ') FROM (
			SELECT game_rules.enhancement_cost(1)
			UNION ALL SELECT cost FROM game_rules.enhance_quote('ann', 'sword')
			UNION ALL SELECT cost FROM game_rules.enhance_item('ann', 'sword')) prices (cost)});
}

sub set_clocks
{
	my ($time) = @_;

	$_->query_safe("SET game_rules.test_clock = $time") for $designer, $player;
	return;
}

my $year = 2100;
for my $isolation ('READ COMMITTED', 'REPEATABLE READ', 'SERIALIZABLE')
{
	$year++;
	publish(10);
	$player->query_safe("BEGIN ISOLATION LEVEL $isolation");
	is(price(), 10, "$isolation: a player's transaction starts under the live rules");

	$designer->query_safe("BEGIN ISOLATION LEVEL $isolation");
	my $rolled_back = publish(20);
	is($designer->query_safe(q{SELECT game_rules.enhancement_cost(1) -> 'gold'}),
		20, 'a publisher meets its own rules at once');
	is(price(), 10, 'others neither meet nor wait for an open publish');
	$designer->query_safe('ROLLBACK');
	is(price(), 10, 'a rolled-back publish spares them');
	is($designer->query_safe(q{SELECT game_rules.enhancement_cost(1) -> 'gold'}),
		10, 'and the publisher');

	is(publish(30), $rolled_back, 'the next publish takes its number');
	is(price(), 30, 'and reaches the open transaction');
	is($player->query_safe('SELECT DISTINCT rules_version FROM game_rules.published_odds()'),
		$rolled_back, 'whose published odds keep up with its rolls');
	is( $player->query_safe(
			qq{SELECT outcome(\$\$SELECT game_rules.enhance_item('ann', 'sword',
				rules_version => $rolled_back - 1)\$\$)}),
		'RG007',
		'where the old quote is stale');

	publish(40, "'$year-02-01'");
	my $cancelled = publish(50, "'$year-03-01'");
	publish(60, "'$year-04-01'");
	is(price(), 30, 'scheduled versions wait');
	set_clocks("'$year-02-01'");
	is(price(), 40, 'one takes effect at its time, with no message from the publisher');
	$designer->query_safe("SELECT game_rules.cancel_rules($cancelled)");
	set_clocks("'$year-03-01'");
	is(price(), 40, 'a cancelled one never does');
	set_clocks("'$year-04-01'");
	is(price(), 60, 'the one after it does');
	$player->query_safe('COMMIT');
}

# A snapshot that has missed a change must not publish over it or discard it.
for my $call (q{publish_rules('Stale')}, 'revert_rules(2)', 'reset_draft()')
{
	$player->query_safe('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
	publish(70);
	is($player->query_safe(qq{SELECT outcome(\$\$SELECT game_rules.$call\$\$)}),
		'40001', "$call under an old snapshot has to be retried");
	$player->query_safe('ROLLBACK');
}

$designer->query_safe('BEGIN');
my $first = publish(80);
$player->query_until(qr/started/, "\\echo started\nSELECT game_rules.publish_rules('') \\gset\n");
ok($node->poll_query_until('postgres', 'SELECT count(*) = 1 FROM pg_locks WHERE NOT granted'),
	'a second publish waits for the first');
$designer->query_safe('COMMIT');
is($player->query_safe('SELECT :publish_rules'), $first + 1, 'takes the next number');
is(price(), 80, 'and reads the draft that the first one left');

my $due = publish(90, q{'2200-01-01'});
is( sqlstate(
		$node, qq{BEGIN; SELECT game_rules.cancel_rules($due);
		SET game_rules.test_clock = '2200-01-01'; COMMIT;}),
	'RG012',
	'a cancellation cannot commit once players have met the version');

$_->quit for $designer, $player;
done_testing();
