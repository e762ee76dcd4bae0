# Eight connections play every action on four characters, through both doors and at each isolation level.
# needs: DBD::Pg from libdbd-pg-perl
use strict;
use warnings;

use GameRules::Test qw(soak start_node);
use GameRules::Workload;
use Test::More;

my $node = start_node('workload');
my $workload = GameRules::Workload->new($node);

is_deeply($workload->turns, $workload->turns, 'a seed gives the same calls each time');
ok(!eq_array($workload->turns(seed => 1), $workload->turns(seed => 2)), 'and another seed others');

for my $isolation (('READ COMMITTED', 'REPEATABLE READ', 'SERIALIZABLE') x soak(1, 20))
{
	$workload->play(isolation => $isolation, publishes => 1, batches => 1);
	$workload->books_are_right("the books are right at $isolation");
	is($workload->actions_missed, '', 'every action has succeeded');
	ok((grep { $_->{value} =~ /"replayed": true/ } $workload->acknowledged), 'with replays');
	ok((grep { $_->{call}{in_batch} } $workload->acknowledged), 'with batches');
	ok((grep { $_->{value} =~ /"entries": [1-9]/ } $workload->acknowledged), 'with pruning');
	is( $workload->retries('40001') > 0,
		$isolation ne 'READ COMMITTED',
		'and with 40001 only above READ COMMITTED');
}

$workload->query(q{CREATE FUNCTION game_rules.newcomer(character_id text) RETURNS int RETURN 1});
is($workload->actions_missed, 'newcomer', 'an action that the workload lacks is noticed');

my %tampering = (
	balance => q{UPDATE game_rules_data.characters SET wallet = NULL WHERE character_id = 'aria'},
	item => q{UPDATE game_rules_data.items SET enhancement_level = 5
		WHERE (character_id, item_id) = ('aria', 'heirloom')});

$workload->query(
	q{SELECT game_rules.grant_resources('aria', '{"gold": 1}'),
		game_rules.grant_item('aria', 'warden_plate', 'heirloom')});
for my $what (sort keys %tampering)
{
	is( $workload->query(
			"BEGIN; $tampering{$what}; SELECT DISTINCT character_id FROM game_rules.audit(); ROLLBACK"
		),
		'aria',
		"the audit finds a tampered $what");
}

done_testing();
