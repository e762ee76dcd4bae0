/*
 * offers.c
 *		Taking an offer, by running the steps that it stands for.
 */
#include "postgres.h"

#include "engine/item_spec.h"
#include "engine/offers.h"
#include "engine/uses.h"

/* What so many uses give for certain. */
static Gift
gift_of(const Ruleset *rules, const Offer *offer, Tally reward, int64 uses)
{
	Gift gift = {reward};

	Assert(offer->items * uses <= MAX_BATCH);
	foreach_count(part, offer->reward_items)
	{
		ItemSpec *spec = palloc(sizeof(ItemSpec));

		*spec = plain_item_spec(find_row(rules->item_templates, part->key));
		spec->rarity = offer->rarity ? offer->rarity : spec->rarity;
		for (int64 i = 0; i < part->value * uses; i++)
			gift.items = lappend(gift.items, spec);
	}
	return gift;
}

static List *
add_giving_steps(List *steps, const Offer *offer, Gift gift)
{
	steps = add_step(steps, (Step){STEP_GRANT, .as.gift = gift});
	if (offer->loot_table != NULL)
		steps = add_step(steps, (Step){STEP_ROLL_LOOT, .as.table = offer->loot_table});
	if (offer->xp > 0)
		steps = add_step(steps, (Step){STEP_ADD_XP, .as.xp = offer->xp});
	if (offer->stats->size > 0)
		steps = add_step(steps, (Step){STEP_ADJUST_STATS, .as.amounts = *offer->stats});
	return steps;
}

/*
 * Refuse, or else pay and get what the offer gives.  One that takes time gives nothing
 * until finish_offer().
 *
 * The uses of a game's own action come one after another, since each can roll and can
 * change what the next requires.  Those of any other offer are made all at once.
 */
Outcome
take_offer(Player *player, const Quote *quote, const GameItem *consumed)
{
	const Offer *offer = quote->offer;
	bool one_by_one = offer->kind == OFFER_ACTION;
	Outcome outcome = {.gained.capped = offer->is_prize};
	List *steps = NIL;

	if (quote->open && consumed != NULL)
		check_allowed(consumed_refusal(player, offer, consumed));
	check_allowed(quote->refusal);

	/* What the first uses give is not to pay for the last. */
	check_none_missing(player, &quote->cost, &quote->missing);

	if (offer->requires->size > 0)
		steps = add_step(steps, (Step){STEP_REQUIRE, .as.requirement = offer->requirement});
	steps =
		add_step(steps, (Step){STEP_SPEND, .as.amounts = one_by_one ? *offer->cost : quote->cost});
	if (consumed != NULL)
		steps = add_step(steps, (Step){STEP_DESTROY_ITEM, .key = consumed->id});
	if (offer->seconds == 0)
		steps = add_giving_steps(steps, offer,
								 gift_of(player->call->rules, offer,
										 one_by_one ? *offer->reward : quote->reward,
										 one_by_one ? 1 : quote->quantity));

	run_steps(player, steps, one_by_one ? (int) quote->quantity : 1, &outcome);
	if (offer->kind == OFFER_ACTION)
		count_uses(player, offer, (int) quote->quantity);
	return outcome;
}

/* Give what an offer that took time gives, as the rules have it now. */
Outcome
finish_offer(Player *player, const Offer *offer)
{
	const Ruleset *rules = player->call->rules;
	Tally reward =
		offer_reward(rules, offer, player_multipliers(player, offer->mode, offer->rewarded_as));
	Outcome outcome = {.gained.capped = offer->is_prize};

	Assert(offer->seconds > 0);
	run_steps(player, add_giving_steps(NIL, offer, gift_of(rules, offer, reward, 1)), 1, &outcome);
	return outcome;
}
