# A backend's memory is flat over actions, batches, refusals, reads and publishes.
# needs: DBD::Pg from libdbd-pg-perl
use strict;
use warnings;

use GameRules::Client qw(%SLACK);
use GameRules::Test qw(soak start_node);
use GameRules::Workload;
use Test::More;

my $node = start_node('memory');
my $workload = GameRules::Workload->new($node);
my $client = GameRules::Client->new(connstr => $node->connstr('postgres'));

sub value_of
{
	my ($sql) = @_;
	my ($state, $value) = $client->run($sql);

	die "$value\n" if $state ne '00000';
	return $value;
}

# Play until this many actions have succeeded.
sub play
{
	my ($actions) = @_;

	while ($actions > 0)
	{
		for my $turn (@{ $workload->next_round(decks => 12, batches => 1) })
		{
			$actions -= grep { $_->{state} eq '00000' && defined $_->{value} }
			  @{ $client->take_turn($turn)->{outcomes} };
		}
		value_of(<<'SQL');
SELECT FROM game_rules.characters c, game_rules.options(c.character_id);
SELECT FROM game_rules.characters c, game_rules.history(c.character_id);
SELECT FROM game_rules.audit()
SQL
	}
	return;
}

sub publish
{
	my ($times) = @_;

	value_of(<<"SQL") for 1 .. $times;
UPDATE game_rules_draft.enhancement_levels SET chance = 1.0 / (1 << $_ % 5) WHERE level = 2;
SELECT game_rules.publish_rules('Again');
SELECT game_rules.grant_resources('aria', '{"gold": 1}')
SQL
	return;
}

sub growth
{
	my ($work) = @_;
	my $before = $client->memory;

	$work->();
	my $after = $client->memory;

	note explain $before, $after;
	return { map { $_ => $after->{$_} - $before->{$_} } keys %$after };
}

sub is_flat
{
	my ($work, $name) = @_;
	my $growth = growth($work);

	cmp_ok($growth->{$_}, '<', $SLACK{$_}, "over $name, kB gained in the $_") for sort keys %SLACK;
	return;
}

my ($actions, $publishes) = (soak(10_000, 1_000_000), soak(10, 1000));

# Plans are made on first use, and PL/pgSQL's again on the sixth.
publish(7);
play(1);
is_flat(sub { play($actions) }, "$actions actions");
is_flat(sub { publish($publishes) }, "$publishes publishes");

# Each of these has made an item and rolled loot by the time that it is refused.
my $refused = <<'SQL';
SELECT count(*) FROM game_rules.run_batch((
	SELECT jsonb_agg(jsonb_build_object('call', 'transact', 'character_id', 'aria', 'action', 'splurge',
		'request_id', 'splurge ' || n, 'steps', '[
			{"grant": {"items": [{"template": "warden_plate"}]}}, {"roll_loot": "treasure_chest"},
			{"spend": {"legendary_spark": 1000000000}}]'::jsonb))
	FROM generate_series(1, 1000) n))
WHERE error ->> 'reason' = 'cannot_pay'
SQL

is(value_of($refused), 1000, 'a whole batch is refused');
is_flat(sub { value_of($refused) for 1 .. soak(5, 500) }, 'batches of refusals');

my $leak =
  growth(sub { value_of(q{SELECT FROM set_config('leak.text', repeat('x', 16 << 20), false)}) });

cmp_ok($leak->{process}, '>', $SLACK{process}, 'memory that is kept would be noticed');

done_testing();
