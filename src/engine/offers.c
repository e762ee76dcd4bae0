/*
 * offers.c
 *		Taking an offer, by running the steps that it stands for.
 */
#include "postgres.h"

#include "engine/consumed.h"
#include "engine/expectations.h"
#include "engine/jobs.h"
#include "engine/offers.h"
#include "engine/player_loot.h"
#include "engine/tracks.h"
#include "engine/uses.h"
#include "rules/spending.h"

/* The steps of all the uses that a quote is for. */
static List *
steps_of(const Player *player, const Quote *quote, const List *consumed)
{
	const Offer *offer = quote->offer;
	List *steps = NIL;

	if (has_requirement(&offer->requirement))
		steps = add_step(steps, (Step){STEP_REQUIRE, .as.requirement = offer->requirement});
	steps = add_step(steps, (Step){STEP_SPEND, .as.amounts = quote->cost});
	foreach_ptr(const GameItem, item, consumed)
		steps = add_step(steps, (Step){STEP_DESTROY_ITEM, .key = item->id});
	return offer->seconds > 0 ? steps
							  : add_giving_steps(steps, player->call, offer, quote->reward,
												 player_xp(player, offer), quote->quantity);
}

/* Each use can roll, and can change what the next requires, costs and gives. */
static void
take_one_by_one(Player *player, const Quote *whole, Outcome *outcome)
{
	const Offer *offer = whole->offer;
	Tally funds = tally_copy(player_funds(player));
	Tally asked = {0};

	for (int64 use = 0; use < whole->quantity; use++)
	{
		Quote quote = {offer, 1};
		Tally missing;

		if (use > 0)
		{
			count_action(player, player->entry.action, 1);
			update_tracks(player, true);
			next_use(player);
			if (offer->loot_table != NULL)
				check_allowed(loot_refusal(player, offer->loot_table));
		}
		quote.reward = player_reward(player, offer);
		check_fits(player_cost(player, offer, 1, &quote.cost) &&
					   tally_add_all(&asked, &quote.cost, 1),
				   "the total cost");

		/* What the first uses give is not to pay for the last. */
		(void) split_cost(player->call->rules, &funds, &asked, &missing);
		check_none_missing(player, &asked, &missing);
		run_steps(player, steps_of(player, &quote, NIL), outcome);
	}
}

/* Check the first use against what the caller expects.  The quote has looked up its own modifiers.
 */
static void
check_offer_terms(Player *player, const Quote *quote)
{
	const Offer *offer = quote->offer;
	Tally applied = tally_copy(&player->applied);
	Tally cost = quote->cost;

	if (quote->quantity > 1)
		(void) player_cost(player, offer, 1, &cost);
	(void) player_xp(player, offer);
	if (offer->queue != NULL)
		(void) job_seconds(player, offer);
	if (offer->loot_table != NULL)
		look_up_loot_modifiers(player, offer->loot_table);
	check_terms(player, &cost);
	player->applied = applied; /* the entry records only those that do change it */
}

/*
 * Refuse, or else pay and get what the offer gives.  One that takes time gives nothing
 * until it is collected, or until finish_offer().
 *
 * The uses of a game's own action come one after another, and those of any other offer
 * all at once.  One that uses up items has a quantity of 1.
 */
Outcome
take_offer(Player *player, const Quote *quote, const List *consumed)
{
	const Offer *offer = quote->offer;
	Outcome outcome = new_outcome(offer->is_prize);

	if (quote->open && consumed != NIL)
		check_allowed(consumed_refusal(player, offer, consumed));
	check_allowed(quote->refusal);
	if (player->call->expected != NULL)
		check_offer_terms(player, quote);
	check_none_missing(player, &quote->cost, &quote->missing);

	if (offer->kind == OFFER_ACTION && quote->quantity > 1)
		take_one_by_one(player, quote, &outcome);
	else
		run_steps(player, steps_of(player, quote, consumed), &outcome);
	if (offer->kind == OFFER_ACTION)
		count_uses(player, offer, (int) quote->quantity);
	if (offer->queue != NULL)
		start_job(player, offer, &quote->reward, player_xp(player, offer));
	return outcome;
}

/* Give what an offer that took time gives, as the rules have it now. */
Outcome
finish_offer(Player *player, const Offer *offer)
{
	Outcome outcome = new_outcome(offer->is_prize);

	Assert(offer->seconds > 0);
	run_steps(player,
			  add_giving_steps(NIL, player->call, offer, player_reward(player, offer),
							   player_xp(player, offer), 1),
			  &outcome);
	return outcome;
}
