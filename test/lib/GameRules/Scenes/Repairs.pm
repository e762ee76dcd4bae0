# Compensations and reversed trades, racing with refunds, cancels and claw-backs.
package GameRules::Scenes::Repairs;

use strict;
use warnings;

use GameRules::Scenes qw(pick);

sub rules
{
	return <<'SQL';
INSERT INTO queues (key, waiting) VALUES ('toll', 30);
INSERT INTO custom_actions (key, cost, xp, seconds, queue) VALUES ('toll', '{"gold": 101}', 1, 60, 'toll');
SQL
}

# A campaign reaches the tolls of other scenes too, but no day that has been pruned.
sub amends
{
	my ($stage) = @_;
	my $since = \"current_setting('game_rules.test_clock')::timestamptz - interval '10 days'";
	my @terms = (since => $since, until => 'infinity', action => 'custom:toll');

	return (
		[ grant_resources => resources => { gold => 202 } ],
		([ perform_action => action => 'toll' ]) x 2,
		[ compensate => @terms, campaign => "amends $stage->{serial}", share => pick(0.3, 0.6, 1) ],
		[ cancel_job => job_seq => 2 ],
		[ refund => seq => 1, reason => 'A ticket' ]);
}

sub theft
{
	my ($stage) = @_;
	my $item = "loot of $stage->{serial}";
	my @thief = (character_id => $stage->{other});

	return (
		[ grant_resources => resources => { gold => 90 } ],
		[ grant_item => item_id => $item, template => 'warden_plate' ],
		[
			trade => other_character_id => $stage->{other},
			give => { gold => 90, items => [$item] },
			take => {}
		],
		pick(
			[ equip_item => @thief, item_id => $item ],
			[ destroy_item => @thief, item_id => $item ],
			[ send_parcel => @thief, goods => { items => [$item] }, price => { gold => 5 } ]),
		[ reverse_trade => seq => 2, reason => 'Stolen', make_good => pick(qw(true false)) ]);
}

sub cards
{
	return map { +{ scene => $_ } } \&amends, \&theft;
}

1;
