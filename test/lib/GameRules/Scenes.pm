# What the workload's characters do.  A scene is a few calls that succeed if
# nobody interferes.  It never looks at the database, so its calls depend only
# on rand() and on the stage, which has:
#
#   hero, other  two different characters
#   content      what options() first showed in the scene's mode, by kind
#   serial       a text that no other scene is given
#
# A call is a function's name and its named arguments, where character_id, mode
# and request_id are supplied unless they are given, if only as undef.
# A seq, parcel_seq or job_seq is given as the number of the scene's call that made the entry, counted
# from 0.  Two names are not arguments: "after" is how many seconds to wait first,
# and "medals" what the call does to a resource that nothing else touches: to the
# hero's or the other's medals, or to "all_scrip", the whole supply of a second.
package GameRules::Scenes;

use strict;
use warnings;

use Exporter 'import';
use File::Basename;
use Module::Load;

our @EXPORT_OK = qw(deck pick subjects);

my %materials = (
	gold => 200_000,
	uncommon_shard => 100,
	rare_core => 100,
	prismatic_essence => 20,
	legendary_spark => 5);

sub pick
{
	my @choices = @_;

	return $choices[ rand @choices ];
}

# There are few ids, so that scenes get in each other's way.
sub some_item { return pick(qw(plate mail hauberk)) }

sub afford
{
	my ($times, @options) = @_;
	my %bundle = (gold => 1);

	for my $cost (map { $_->{cost} } @options)
	{
		$bundle{$_} += $times * $cost->{$_} for keys %$cost;
	}
	return [ grant_resources => resources => \%bundle ];
}

sub first_of
{
	my ($stage, $kind) = @_;

	return $stage->{content}{$kind}[0] // die "options() shows no $kind\n";
}

sub wallet
{
	my ($stage) = @_;
	my ($won, $spent) = (1 + int rand 50, 1 + int rand 80);

	return (
		[ grant_resources => resources => { medal => $won }, medals => { hero => $won } ],
		[ spend_resources => resources => { medal => $spent }, medals => { hero => -$spent } ],
		[ switch_mode => to_mode => pick(qw(base vampire)) ],
		[ unlock_mode => mode => 'goddess' ]);
}

sub smithy
{
	my ($parting) = @_;
	my @item = (item_id => some_item());

	return (
		[ grant_resources => resources => \%materials ],
		[ grant_item => @item, template => 'warden_plate' ],
		(map { [ $_ => @item ] } qw(equip_item enhance_item reforge_item lock_item unlock_item)),
		[ enhance_until => @item, target_level => 4, max_attempts => 3 ],
		[ unequip_item => @item ],
		[ $parting => @item ]);
}

sub shopping
{
	return (
		[ grant_resources => resources => { gold => 5000 } ],
		[ buy => offer => 'uncommon_shard', quantity => 1 + int rand 20 ],
		[ sell => offer => 'uncommon_shard', quantity => 1 + int rand 20 ],
		[ roll_loot => loot_table => 'treasure_chest', cost => { gold => 100 } ]);
}

sub training
{
	my $stat = pick(qw(strength wisdom dignity));

	return (
		[ set_stat => stat => $stat, value => 5 + int rand 10 ],
		[ adjust_stat => stat => $stat, delta => pick(-3, 2, 40) ],
		[ undo_stat_change => seq => 1, after => pick(0, 1, 60) ],
		[ set_experience => level => 1 + int rand 30 ]);
}

sub adventure
{
	my ($stage) = @_;
	my ($adventurer, $upgrade, $recipe) =
	  map { first_of($stage, $_) } qw(adventurer upgrade recipe);

	return (
		['start_adventuring'],
		afford(1000, $adventurer, $upgrade, $recipe),
		[ hire => adventurer => $adventurer->{key}, quantity => 1 + int rand 5 ],
		[ buy_upgrade => upgrade => $upgrade->{key} ],
		[ craft => recipe => $recipe->{key} ],
		[ fight_boss => boss => first_of($stage, 'boss')->{key} ],
		[ claim_achievement => achievement => pick(@{ $stage->{content}{achievement} })->{key} ],
		(   map { [ claim_daily_challenge => challenge => $_->{key} ] }
			  @{ $stage->{content}{daily_challenge} }),
		[ collect_income => after => 1 + int rand 3600 ]);
}

sub outings
{
	my ($stage) = @_;
	my ($quest, $area) = map { first_of($stage, $_) } qw(quest exploration_area);
	my @starts =
	  ([ start_quest => quest => $quest->{key} ], [ start_exploration => area => $area->{key} ]);

	return (
		['start_adventuring'],
		@starts,
		[ finish_quest => after => $quest->{seconds} ],
		[ finish_exploration => after => $area->{seconds} ],
		@starts,
		['abandon_quest'],
		['abandon_exploration']);
}

# Gold is earned at the mode's rate, for which twenty times the goal leaves room.
sub reset_by
{
	my ($stage, $action) = @_;
	my ($reset) = grep { $_->{action} eq $action } @{ $stage->{content}{reset} };

	return (
		['start_adventuring'],
		[
			award_kill => character_ids => [ $stage->{hero} ],
			monster_level => 99,
			xp => 0,
			gold => 20 * $reset->{goal}
		],
		[$action]);
}

sub ascension
{
	my ($stage) = @_;
	my @upgrades = @{ $stage->{content}{transcendence_upgrade} };

	return (
		['start_adventuring'],
		afford(1, @upgrades),
		(map { [ buy_upgrade => upgrade => $_->{key} ] } @upgrades),
		['apotheosis']);
}

sub market
{
	my ($stage) = @_;
	my ($item, $gift, $price) = (some_item(), 1 + int rand 20, 1 + int rand 20);
	my @other = (character_id => $stage->{other});

	return (
		[
			grant_resources => @other,
			resources => { medal => $price },
			medals => { other => $price }
		],
		[ grant_item => item_id => $item, template => 'warden_plate' ],
		[
			trade => other_character_id => $stage->{other},
			give => { items => [ { item_id => $item, new_item_id => "$item $stage->{serial}" } ] },
			take => { medal => $price },
			medals => { hero => $price, other => -$price }
		],
		[
			transfer_item => @other,
			to_character_id => $stage->{hero},
			item_id => "$item $stage->{serial}",
			new_item_id => some_item()
		],
		[
			transfer_resources => to_character_id => $stage->{other},
			resources => { medal => $gift },
			medals => { hero => -$gift, other => $gift }
		]);
}

sub hunt
{
	my ($stage) = @_;

	return [
		award_kill => character_ids => [ @$stage{qw(hero other)} ],
		monster_level => 1 + int rand 30,
		xp => int rand 5000,
		gold => 300,
		gold_chance => 0.5,
		loot_table => 'elite_monster'
	];
}

sub repair
{
	my @item = (item_id => some_item());

	return (
		[ grant_resources => resources => \%materials ],
		[ grant_item => @item, template => 'warden_plate' ],
		[ enhance_item => @item ],
		[ buy => offer => 'uncommon_shard', quantity => 3 ],
		['freeze_character'],
		(map { [ refund => seq => $_, reason => 'A ticket' ] } 3, 2, 1),

		# With an id, this could replay after a second try at freezing had succeeded.
		[ unfreeze_character => request_id => undef ]);
}

sub gifts
{
	my ($stage) = @_;
	my @gift = (gift => { medal => 5 });

	return (
		[ grant_campaign => @gift, campaign => "one $stage->{serial}", medals => { hero => 5 } ],
		[
			mass_grant => @gift,
			campaign => "both $stage->{serial}",
			character_ids => [ @$stage{qw(hero other)} ],
			medals => { hero => 5, other => 5 }
		]);
}

# Characters come in by each door, are paid, and are erased.  One claims an achievement, since in
# a long run the others use all of theirs up.  Its entries go with it, so they get no request id.
sub visit
{
	my ($stage) = @_;
	my ($new, $adopted, $imported, $joined) = map { "visitor $_ of $stage->{serial}" } 1 .. 4;
	my %export = (format => 1, mode => 'base', seq => 0, last_entry_at => '-infinity');
	my $adventurer = first_of($stage, 'adventurer');
	my @first_steps = (
		['start_adventuring'],
		afford(1, $adventurer),
		[ hire => adventurer => $adventurer->{key} ],
		[ claim_achievement => achievement => first_of($stage, 'achievement')->{key} ]);

	return (
		[ grant_resources => resources => { gold => 3 } ],
		[ create_character => character_id => $new ],
		(map { [ @$_, character_id => $new, request_id => undef ] } @first_steps),
		[ adopt_character => character_id => $adopted, resources => { gold => 10 } ],
		[
			import_character => character_id => $imported,
			document => { %export, character_id => $imported }
		],
		[
			import_character_part => character_id => $joined,
			document => { %export, character_id => $joined, part => 1 }
		],
		map {
			(   [ transfer_resources => to_character_id => $_, resources => { gold => 1 } ],
				[ erase_character => character_id => $_ ])
		} $new,
		$adopted,
		$imported,
		$joined);
}

# This asks for everything, and must spare the round that is being played.
sub pruning
{
	return
	  map { [ $_ => before => '9999-01-01', max_entries => pick(10, 50, 1000) ] }
	  qw(prune_journal summarize_journal);
}

# One batch of each task, from the place at which it starts.
sub upkeep
{
	my @places = (undef, '2-999999999999999-', map { "$_-000000000000000-" } 3 .. 5);

	return map { [ upkeep => resume_at => $_, keep_days => 14, audit_shares => 1 ] } @places;
}

# The modules in Scenes/.  Each has the cards() of one subject, and may have rules(), which is SQL
# that adds what they need to the draft.
sub subjects
{
	my @names =
	  map { 'GameRules::Scenes::' . basename($_, '.pm') } glob dirname(__FILE__) . '/Scenes/*.pm';

	load $_ for @names;
	return @names;
}

# Every scene, and how it may be played.  One that is "solo" locks only the hero, so that a
# transaction can hold all of it.  A visit is played "once", since an erased id is not used again.
sub deck
{
	my @solo = (
		\&wallet, \&shopping,
		\&training, \&adventure,
		\&outings, \&ascension,
		\&repair, sub { smithy('destroy_item') },
		sub { smithy('sell_item') }, sub { reset_by(@_, 'prestige') },
		sub { reset_by(@_, 'transcendence') });

	return (
		(map { +{ scene => $_, solo => 1 } } @solo),
		(map { +{ scene => $_ } } \&gifts, \&upkeep, (\&market, \&hunt, \&pruning) x 2),
		{ scene => \&visit, once => 1 },
		map { $_->cards } subjects());
}

1;
