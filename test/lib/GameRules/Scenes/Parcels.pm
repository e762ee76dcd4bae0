# Mail and the market.  Only these scenes touch scrip, whose whole supply the workload counts.
package GameRules::Scenes::Parcels;

use strict;
use warnings;

use GameRules::Scenes qw(pick);

sub rules
{
	return <<'SQL';
INSERT INTO resources (key, name, cleared_by) VALUES ('scrip', 'Scrip', 'never');
UPDATE settings SET market_fee = 0.05;
SQL
}

sub funds
{
	my ($stage, $who) = @_;

	return [
		grant_resources => character_id => $stage->{$who},
		resources => { scrip => 200 },
		medals => { all_scrip => 200 }
	];
}

# The price of 101 leaves a fee of 6.
sub listing
{
	my ($stage) = @_;
	my $item = "ware of $stage->{serial}";
	my @claim = (
		claim_parcel => character_id => $stage->{other},
		sender_id => $stage->{hero},
		parcel_seq => 3,
		medals => { all_scrip => -6 });
	my @recall = (recall_parcel => parcel_seq => 3);

	return (
		funds($stage, 'hero'),
		funds($stage, 'other'),
		[ grant_item => item_id => $item, template => 'warden_plate' ],
		[ send_parcel => goods => { scrip => 7, items => [$item] }, price => { scrip => 101 } ],
		@{ pick([ \@claim, \@recall ], [ \@recall, \@claim ]) });
}

# Some of it is never claimed.
sub mail
{
	my ($stage) = @_;

	return (
		funds($stage, 'hero'),
		[
			send_parcel => to_character_id => $stage->{other},
			goods => { scrip => 1 + int rand 50 },
			price => pick(undef, { scrip => 3 })
		],
		pick(
			['collect_income'],
			[
				claim_parcel => character_id => $stage->{other},
				sender_id => $stage->{hero},
				parcel_seq => 1
			]));
}

# The other bids, and then raises the bid.
sub auction
{
	my ($stage) = @_;
	my $item = "lot of $stage->{serial}";
	my @bid = (
		place_bid => character_id => $stage->{other},
		sender_id => $stage->{hero},
		parcel_seq => 2);

	return (
		[ grant_resources => character_id => $stage->{other}, resources => { gold => 200 } ],
		[ grant_item => item_id => $item, template => 'warden_plate' ],
		[
			start_auction => goods => { items => [$item] },
			price => { gold => 50 },
			expires_at => \"current_setting('game_rules.test_clock')::timestamptz + '1 hour'"
		],
		[ @bid, price => { gold => 50 } ],
		[ @bid, price => { gold => 101 } ],
		[ settle_auction => other_character_id => $stage->{other}, parcel_seq => 2, after => 3600 ]
	);
}

sub unwanted
{
	my ($stage) = @_;
	my @decline = (
		decline_parcel => character_id => $stage->{other},
		sender_id => $stage->{hero},
		parcel_seq => 1);
	my @send = (send_parcel => to_character_id => $stage->{other}, goods => { scrip => 5 });

	return (
		funds($stage, 'hero'),
		[@send], \@decline, [ recall_parcel => parcel_seq => 1 ],
		[@send], [ return_parcel => parcel_seq => 4 ]);
}

sub gifts
{
	my ($stage) = @_;
	my $gift = { scrip => 9, items => [ { template => 'warden_plate' } ] };

	return (
		[ mail_gift => gift => $gift, note => 'Thank you', medals => { all_scrip => 9 } ],
		[ claim_parcel => sender_id => \'NULL', parcel_seq => 0 ],
		[ mail_campaign => campaign => "mail $stage->{serial}", gift => { gold => 5 } ],
		[ recall_parcel => parcel_seq => 2 ]);
}

sub store
{
	return map { [ set_store => is_store => $_ ] } qw(true false);
}

sub campaign
{
	my ($stage) = @_;

	return [
		mass_mail => campaign => "post $stage->{serial}",
		gift => { gold => 1 },
		character_ids => [ @$stage{qw(hero other)} ]
	];
}

sub cards
{
	return (
		(   map { +{ scene => $_ } } \&listing,
			\&listing, \&mail, \&auction, \&unwanted, \&store, \&campaign),
		{ scene => \&gifts, solo => 1 });
}

1;
