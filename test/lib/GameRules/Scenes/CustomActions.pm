# A game's own actions: rows of the sheet, lists of steps, receipts and chargebacks.
package GameRules::Scenes::CustomActions;

use strict;
use warnings;

sub rules
{
	return <<'SQL';
INSERT INTO resources (key, name) VALUES ('pearl', 'Pearl');
INSERT INTO custom_actions (key, cost, consumes, reward, loot_table, xp, max_uses, period)
VALUES ('pull', '{"gold": 100}', NULL, NULL, 'treasure_chest', 5, NULL, 'ever'),
	('salvage', NULL, 'slot/chest', '{"uncommon_shard": 2}', NULL, NULL, NULL, 'ever'),
	('scrap', NULL, '2 x slot/chest + warden_plate', '{"uncommon_shard": 7}', NULL, NULL, NULL, 'ever'),
	('daily_gift', NULL, NULL, '{"gold": 50}', NULL, NULL, 3, 'day');
UPDATE custom_actions SET may_gain = true WHERE key = 'pull';
SQL
}

sub sheet_rows
{
	my ($stage) = @_;
	my @item = (item_id => "scrap of $stage->{serial}");

	return (
		[ grant_resources => resources => { gold => 1000 } ],
		[ perform_action => action => 'pull', quantity => 1 + int rand 3 ],
		[ grant_item => @item, template => 'warden_plate' ],
		[ perform_action => action => 'salvage', @item ],
		[ perform_action => action => 'daily_gift' ],
		[ refund => seq => 4, reason => 'A ticket', mode => undef ]);
}

sub several_items
{
	my ($stage) = @_;
	my @ids = map { "part $_ of $stage->{serial}" } 1 .. 3;

	return (
		(map { [ grant_item => item_id => $_, template => 'warden_plate' ] } @ids),
		[ perform_with => action => 'scrap', item_ids => \@ids ],
		[ refund => seq => 3, reason => 'A ticket', mode => undef ],
		[ perform_with => action => 'scrap', item_ids => [ reverse @ids ] ]);
}

sub purchase
{
	my ($stage) = @_;
	my $medals = 1 + int rand 20;
	my $wager = <<"JSON" =~ tr/\n/ /r;
[{"grant": {"medal": $medals}}, {"roll": {"name": "bonus", "chance": 0.5,
"then": [{"roll_loot": "treasure_chest"}], "else": [{"adjust_stats": {"charisma": 1}}]}}]
JSON

	return (
		[
			transact => action => 'wager',
			steps => $wager,
			medals => { hero => $medals }
		],
		[
			transact => action => 'store',
			steps => qq([{"once": "receipt $stage->{serial}"}, {"grant": {"rare_core": 5}}]),
			intent => { pack => 'small' }
		],
		[ spend_resources => resources => { rare_core => 2 } ],
		[ claw_back => seq => 1, reason => 'A chargeback', mode => undef ]);
}

# No other scene has pearls, so those that were spent are owed.
sub debt
{
	return (
		[ grant_resources => resources => { pearl => 9 } ],
		[ spend_resources => resources => { pearl => 7 } ],
		[ claw_back => seq => 0, reason => 'A chargeback', mode => undef ],
		[ grant_resources => resources => { pearl => 2 } ],
		[ refund => seq => 3, reason => 'A ticket', mode => undef ],
		[ grant_resources => resources => { pearl => 1 } ],
		[ forgive_debt => resource => 'pearl', reason => 'A kindness' ]);
}

sub cards
{
	return map { +{ scene => $_, solo => 1 } } \&sheet_rows, \&several_items, \&purchase, \&debt;
}

1;
