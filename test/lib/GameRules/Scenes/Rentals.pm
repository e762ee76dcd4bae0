# Items that expire, while they are worn or in the mail.
package GameRules::Scenes::Rentals;

use strict;
use warnings;

use GameRules::Scenes qw(pick);

sub rules
{
	return <<'SQL';
INSERT INTO item_templates (key, name, slot, damage, lasts_seconds)
VALUES ('loaner', 'Loaner', 'main_hand', 50, 600);
SQL
}

# The grant is refunded before the item expires, or after.
sub worn_rental
{
	my ($stage) = @_;
	my @item = (item_id => "loaner of $stage->{serial}");

	return (
		[ grant_item => @item, template => 'loaner' ],
		[ equip_item => @item ],
		[ refund => seq => 0, reason => 'Unwanted', mode => undef, after => pick(1, 700) ]);
}

# Whoever comes for it may find the parcel empty.
sub mailed_rental
{
	my ($stage) = @_;
	my $item = "mailed loaner of $stage->{serial}";
	my @parcel = (parcel_seq => 1, after => pick(1, 700));

	return (
		[ grant_item => item_id => $item, template => 'loaner' ],
		[ send_parcel => to_character_id => $stage->{other}, goods => { items => [$item] } ],
		pick(
			[ recall_parcel => @parcel ],
			[
				claim_parcel => character_id => $stage->{other},
				sender_id => $stage->{hero},
				@parcel
			]));
}

sub cards
{
	return { scene => \&worn_rental, solo => 1 }, { scene => \&mailed_rental };
}

1;
