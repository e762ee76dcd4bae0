/*
 * bag.c
 *		The limit on the items that a player does not wear.
 *
 * Only what a player can put off at no loss is held to it: a purchase, a trade, a parcel
 * or a paid roll.  All else that gives an item overfills the bag.  Each check comes before
 * any draw, so that a refusal tells nothing of one.
 */
#include "postgres.h"

#include "engine/bag.h"
#include "engine/player_items.h"
#include "engine/player_modifiers.h"
#include "engine/steps.h"

/* The game has a bag.  Its modifiers change no entry, so they are not noted as applied. */
int64
bag_size(const Player *player)
{
	const Ruleset *rules = player->call->rules;
	Modifiers modifiers = {0};

	if (rules->modifier_index.by_target[MODIFIES_BAG_SIZE].count > 0)
		modifiers =
			applying_modifiers(holding_modifiers(player_audience(player), MODIFIES_BAG_SIZE, ""),
							   MODIFIES_BAG_SIZE, "");
	return Min(modified_amount(rules->settings->bag_size, modifiers), MAX_ITEMS);
}

int64
items_in_bag(Player *player)
{
	int worn = list_length(equipped_items(player));

	return count_items(player) - worn;
}

/*
 * What is certain has to fit, and a roll needs one free place.  A deal that cannot leave
 * more in the bag than it found needs none.
 */
Refusal *
bag_refusal(Player *player, Intake intake)
{
	int64 needed;
	int64 size;
	int64 held;

	if (!has_bag(player) || saturating_add(intake.certain, intake.possible) <= intake.freed)
		return NULL;
	needed = intake.certain - intake.freed + (intake.certain <= intake.freed);
	size = bag_size(player);

	/* Most bags have room even for what is worn, which then need not be read. */
	if (needed <= size - count_items(player))
		return NULL;
	held = items_in_bag(player);
	if (needed <= size - held)
		return NULL;
	return make_refusal(REASON_bag_full,
						"the bag of character \"%s{character_id}\" has %lld{items} of %lld{size} "
						"items, and needs %lld{excess} fewer" HINT "%s",
						player->id, (long long) held, (long long) size,
						(long long) saturating_add(needed, held - size),
						needed > size ? "That is more at once than the bag holds."
									  : "Sell, use up, wear or destroy items to make room.");
}

/* An offer that asks for nothing gives a reward.  One that takes time is checked as it starts. */
Refusal *
offer_bag_refusal(Player *player, const Offer *offer, int64 quantity)
{
	if (offer->kind != OFFER_PURCHASE && offer->cost->size == 0 && offer->consumed == 0)
		return NULL;
	return bag_refusal(player, (Intake){saturating_times(offer->items, quantity),
										offer->loot_table ? offer->loot_table->most_unretired : 0,
										offer->consumed});
}

/* For a parcel that can go to nobody else.  One that is larger than the bag needs one place. */
Refusal *
parcel_bag_refusal(Player *player, const Parcel *parcel)
{
	int count = has_bag(player) ? list_length(parcel_items(parcel)) : 0;

	if (count == 0)
		return NULL;
	return bag_refusal(player,
					   count > bag_size(player) ? (Intake){.possible = count} : (Intake){count});
}

/* Within a roll, nothing is certain to be given or freed. */
static void
add_steps(Player *player, const List *steps, bool in_roll, Intake *intake)
{
	foreach_ptr(const Step, step, steps)
	{
		if (step->kind == STEP_GRANT)
			*(in_roll ? &intake->possible : &intake->certain) += list_length(step->as.gift.items);
		else if (step->kind == STEP_ROLL_LOOT)
			intake->possible += step->as.table->most_unretired;
		else if (step->kind == STEP_DESTROY_ITEM && !in_roll)
		{
			const GameItem *item = find_item(player, step->key);

			intake->freed += item == NULL || item->slot == NULL;
		}
		else if (step->kind == STEP_ROLL)
		{
			add_steps(player, step->as.fork.won, true, intake);
			add_steps(player, step->as.fork.lost, true, intake);
		}
	}
}

/* Steps that ask for nothing are a grant. */
void
check_steps_fit(Player *player, const List *steps)
{
	Intake intake = {0};

	if (!has_bag(player) || (steps_effects(steps) & (EFFECT(SPEND) | EFFECT(DESTROY_ITEMS))) == 0)
		return;
	add_steps(player, steps, false, &intake);
	check_allowed(bag_refusal(player, intake));
}
