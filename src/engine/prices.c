/*
 * prices.c
 *		What so many uses of an offer cost a player.
 *
 * A quantity costs what its uses would cost one after another.  If a modifier of the
 * price has a requirement, then one use can change the price of the next.
 */
#include "postgres.h"

#include "engine/offers.h"
#include "rules/spending.h"
#include "rules/tracks.h"

/* A quantity of an offer that is being priced */
typedef struct Pricing
{
	const Ruleset *rules;
	const Offer *offer;
	Multipliers multipliers;
	Modifiers conditional; /* those with a requirement that could apply */
} Pricing;

/* Without modifiers the shop rounds a whole quantity at once, and no sale may cost more than that.
 */
static bool
steady_cost(const Pricing *pricing, Modifiers modifiers, int64 quantity, Tally *cost)
{
	const Offer *offer = pricing->offer;
	Tally each;
	Tally plain;
	Tally plain_each;

	if (modifiers.count == 0)
		return offer_cost(offer, pricing->multipliers, 0, quantity, cost);

	*cost = (Tally){0};
	if (!modified_cost(pricing->rules, offer->cost, modifiers, offer->priced_as,
					   pricing->multipliers, &each) ||
		!tally_add_all(cost, &each, quantity))
		return false;
	if (offer->kind == OFFER_PURCHASE &&
		offer_cost(offer, pricing->multipliers, 0, 1, &plain_each) &&
		offer_cost(offer, pricing->multipliers, 0, quantity, &plain) &&
		tally_shortfall(&plain_each, &each).size == 0 && tally_shortfall(&plain, cost).size > 0)
		*cost = plain;
	return true;
}

/* Make so many purchases in a copy of the wallet.  Returns false if a number does not fit. */
static bool
pretend_to_buy(const Pricing *pricing, Modifiers modifiers, int64 quantity, Standing *standing,
			   Tally *cost)
{
	Tally missing;
	Tally taken;
	Tally spent = {0};
	Tally counts = {0};
	Tally action = tally_of("buy", 1);

	if (!steady_cost(pricing, modifiers, quantity, cost))
		return false;
	taken = split_cost(pricing->rules, &standing->wallet, cost, &missing);
	count_spending(&spent, cost, &taken);
	add_counted(pricing->rules, COUNT_SPENT, &spent, 1, &counts);
	add_counted(pricing->rules, COUNT_GAINED, pricing->offer->reward, quantity, &counts);
	add_counted(pricing->rules, COUNT_ACTION, &action, quantity, &counts);
	standing->wallet = tally_copy(&standing->wallet);
	return tally_add_all(&standing->wallet, &taken, -1) &&
		   tally_add_all(&standing->wallet, &counts, 1) &&
		   tally_add_all(&standing->wallet, pricing->offer->reward, quantity);
}

static bool
crosses_any(const Tally *bounds, Standing *before, Standing *after)
{
	foreach_count(bound, bounds)
	{
		if ((standing_number(before, bound->key) < bound->value) !=
			(standing_number(after, bound->key) < bound->value))
			return true;
	}
	return false;
}

static bool
keeps_terms(const Pricing *pricing, Modifiers modifiers, int64 quantity, Standing *before)
{
	Standing after = *before;
	Tally cost;

	if (!pretend_to_buy(pricing, modifiers, quantity, &after, &cost))
		return false;
	foreach_modifier(modifier, pricing->conditional)
	{
		if (crosses_any(modifier->requirement.least, before, &after) ||
			crosses_any(modifier->requirement.below, before, &after))
			return false;
	}
	return true;
}

/* The shop sells any quantity, so the purchases that have one price are found by halving. */
static bool
changing_cost(Player *player, const Pricing *pricing, const char *subject, int64 left, Tally *total)
{
	Standing standing = present_standing(player);

	standing.audience.applied = player_audience(player)->applied;
	while (left > 0)
	{
		Modifiers modifiers = modifiers_for(&standing.audience, MODIFIES_COST, subject);
		int64 alike = 1;
		Tally cost;

		for (int64 most = left; alike < most;)
		{
			int64 middle = most - (most - alike) / 2;

			if (keeps_terms(pricing, modifiers, middle - 1, &standing))
				alike = middle;
			else
				most = middle - 1;
		}
		if (!pretend_to_buy(pricing, modifiers, alike, &standing, &cost) ||
			!tally_add_all(total, &cost, 1))
			return false;
		left -= alike;
	}
	return true;
}

static Modifiers
conditional_modifiers(const Call *call, const char *subject)
{
	Modifiers dated =
		holding_modifiers(&(Audience){call->rules, call->now}, MODIFIES_COST, subject);
	Modifiers conditional = {0};

	foreach_modifier(modifier, dated)
	{
		if (has_requirement(&modifier->requirement))
			append_modifier(&conditional, modifier);
	}
	return conditional;
}

/*
 * Returns false if the cost does not fit.  The uses of a game's own action can roll, so if
 * they can change its price, this is the cost of the first alone.
 */
bool
player_cost(Player *player, const Offer *offer, int64 quantity, Tally *cost)
{
	const Ruleset *rules = player->call->rules;
	Pricing pricing = {rules, offer, player_multipliers(player, offer->mode, offer->priced_as)};
	const char *subject =
		rules->modifier_index.by_target[MODIFIES_COST].count > 0 && offer->cost->size > 0
			? cost_subject(offer)
			: NULL;

	if (subject == NULL)
		return offer_cost(offer, pricing.multipliers,
						  offer->owned_key ? book_number(player, BOOK_PROGRESS, offer->owned_key)
										   : 0,
						  quantity, cost);

	if (quantity > 1)
		pricing.conditional = conditional_modifiers(player->call, subject);
	if (pricing.conditional.count == 0 || offer->kind == OFFER_ACTION)
		return steady_cost(&pricing, player_modifiers(player, MODIFIES_COST, subject),
						   pricing.conditional.count == 0 ? quantity : 1, cost);

	*cost = (Tally){0};
	(void) player_funds(player);
	return changing_cost(player, &pricing, subject, quantity, cost);
}
