/*
 * prices.c
 *		What so many uses of an offer cost a player.
 *
 * Each use of a quantity has the modifiers that it would have if they came one after
 * another.  If a modifier has a requirement, one use can change the price of the next.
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

/* The shop rounds a whole quantity once.  No modifier takes the price of each unit below 1. */
static bool
modified_purchase(const Pricing *pricing, Modifiers modifiers, int64 quantity, Tally *cost)
{
	const Offer *offer = pricing->offer;
	Product total = modified(offer->cost->counts->value, modifiers);
	Tally plain;
	int64 least = quantity;
	int64 price;

	product_times(&total, quantity, 1);
	if (!fold(total, offer->priced_as, pricing->multipliers, &price))
		return false;
	if (price < least && offer_cost(offer, pricing->multipliers, 0, quantity, &plain))
		least = Min(least, tally_get(&plain, offer->cost->counts->key));
	*cost = tally_of(offer->cost->counts->key, Max(price, least));
	return true;
}

/* The cost of uses that all have these modifiers. */
static bool
steady_cost(const Pricing *pricing, Modifiers modifiers, int64 quantity, Tally *cost)
{
	const Offer *offer = pricing->offer;
	Tally each;

	if (modifiers.count == 0)
		return offer_cost(offer, pricing->multipliers, 0, quantity, cost);
	if (offer->kind == OFFER_PURCHASE)
		return modified_purchase(pricing, modifiers, quantity, cost);
	*cost = (Tally){0};
	return modified_cost(pricing->rules, offer->cost, modifiers, offer->priced_as,
						 pricing->multipliers, &each) &&
		   tally_add_all(cost, &each, quantity);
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
