/*
 * quote.c
 *		Whether a player can take an offer, and on what terms.
 */
#include "postgres.h"

#include "common/int.h"
#include "utils/timestamp.h"

#include "engine/admission.h"
#include "engine/bag.h"
#include "engine/cohorts.h"
#include "engine/hooks.h"
#include "engine/offers.h"
#include "engine/player_items.h"
#include "engine/player_loot.h"
#include "engine/queues.h"
#include "engine/uses.h"
#include "rules/conditions.h"

/* How a message about an offer begins */
#define OFFER "%s{kind} \"%s{key}\""

/* What no waiting or playing will change. */
Refusal *
lasting_refusal(const Player *player, const Offer *offer)
{
	TimestampTz end = closing_time(player->call->rules, offer);

	if (offer->retired)
		return retired_refusal(true, offer->noun, offer->key);
	if (offer->withdrawn != NULL)
		return make_refusal(REASON_gives_retired,
							OFFER " gives \"%s{retired}\", which is retired" HINT
								  "Players get no more of retired content.",
							offer->noun, offer->key, offer->withdrawn);
	if (offer->mode != NULL && offer->mode != player->mode)
		return make_refusal(REASON_wrong_mode,
							OFFER " is only for mode \"%s{mode}\"" HINT
								  "Switch to that mode first.",
							offer->noun, offer->key, offer->mode->key);
	if (!is_for_player(player, &offer->cohorts))
		return make_refusal(REASON_other_cohort,
							OFFER " is for other cohorts" HINT
								  "game_rules.action_options() lists what this character can take.",
							offer->noun, offer->key);
	if (player->call->now >= end)
		return with_time(make_refusal(REASON_ended,
									  OFFER
									  " ended at %s" HINT
									  "game_rules.action_options() lists what can still be taken.",
									  offer->noun, offer->key, timestamptz_to_str(end)),
						 "expires_at", end);
	return NULL;
}

/* What its dates, its limit, its order and its cooldown forbid for now. */
static Refusal *
timing_refusal(Player *player, const Offer *offer, int64 quantity)
{
	static const char *const within[] = {"", " today", " this week", " this month"};
	TimestampTz end;

	if (player->call->now < offer->starts_at)
		return make_refusal(REASON_not_started, OFFER " starts at %s" HINT "Wait until then.",
							offer->noun, offer->key, timestamptz_to_str(offer->starts_at));
	if (offer->max_uses > 0 && uses_left(player, offer) < quantity)
		return make_refusal(REASON_no_uses_left,
							OFFER " has %lld{uses_left} of %d{max_uses} uses left%s" HINT
								  "game_rules.action_options() tells when there are more.",
							offer->noun, offer->key, (long long) uses_left(player, offer),
							offer->max_uses, within[offer->period]);
	if (offer->after != NULL &&
		times_taken(player, offer->after) <= jobs_of_action(player, offer->after))
		return make_refusal(REASON_out_of_order,
							OFFER " comes after \"%s{after}\"" HINT
								  "Take that one first, and collect it if it is a job.",
							offer->noun, offer->key, offer->after->key);
	if (cooldown_left(player, offer, &end) > 0)
		return make_refusal(REASON_cooling_down,
							OFFER " was taken too recently" HINT
								  "game_rules.action_options() tells when it can be taken again.",
							offer->noun, offer->key);
	if (offer->cooldown_seconds > 0 && quantity > 1)
		return make_refusal(REASON_one_at_a_time,
							OFFER " has a cooldown between its uses" HINT "Take it once.",
							offer->noun, offer->key);
	return NULL;
}

static Refusal *
unpriced_refusal(const Offer *offer)
{
	if (offer->kind == OFFER_PURCHASE)
		return make_refusal(REASON_not_for_sale,
							"the shop only buys " OFFER HINT
							"game_rules.shop() shows a price for what it sells.",
							offer->noun, offer->key);
	return make_refusal(REASON_not_bought_back,
						"the shop does not buy back " OFFER HINT
						"game_rules.shop() shows a sell_price for the resources that it buys. An "
						"item is sold with game_rules.sell_item().",
						offer->noun, offer->key);
}

/* The first of its conditions that does not hold. */
static Refusal *
conditions_refusal(Player *player, const Offer *offer, int64 quantity)
{
	Refusal *refusal =
		offer->unpriced ? unpriced_refusal(offer) : hooks.offer_refusal(player, offer, quantity);
	TimestampTz time;

	if (refusal != NULL || (refusal = lasting_refusal(player, offer)) != NULL)
		return refusal;
	refusal = timing_refusal(player, offer, quantity);
	if (refusal == NULL)
	{
		refusal = requirement_refusal(player, &offer->requirement);
		return refusal || offer->queue == NULL ? refusal : queue_refusal(player, offer, quantity);
	}
	time = available_at(player, offer);
	return time > player->call->now && IS_VALID_TIMESTAMP(time)
			   ? with_time(refusal, "available_at", time)
			   : refusal;
}

/* The resources that one use gives the player. */
Tally
player_reward(const Player *player, const Offer *offer)
{
	return offer_reward(player->call->rules, offer,
						player_multipliers(player, offer->mode, offer->rewarded_as),
						player_audience(player));
}

int64
player_xp(const Player *player, const Offer *offer)
{
	return offer->xp > 0 ? modified_amount(offer->xp, player_modifiers(player, MODIFIES_XP, ""))
						 : 0;
}

/* Fill in the cost and the reward.  Returns what does not fit, in words, or NULL. */
static const char *
price_quote(Player *player, Quote *quote)
{
	const Offer *offer = quote->offer;
	Tally reward = player_reward(player, offer);
	int64 items;

	if (!player_cost(player, offer, quote->quantity, &quote->cost))
	{
		quote->cost = (Tally){0};
		if (offer->kind == OFFER_CONTENT)
			return psprintf("the cost of %s \"%s\"", offer->noun, offer->key);
		return offer->kind == OFFER_ACTION ? "the total cost" : "the price";
	}
	if (!tally_add_all(&quote->reward, &reward, quote->quantity) ||
		pg_mul_s64_overflow(offer->items, quote->quantity, &items))
		return offer->kind == OFFER_SALE ? "the price" : "the quantity made";
	return NULL;
}

/* Why a player who has paid could not hold what the offer gives at once. */
static Refusal *
room_refusal(const Player *player, const Quote *quote)
{
	const Offer *offer = quote->offer;
	int64 items = offer->items * quote->quantity;
	int64 held = saturating_add(count_items(player), items) - offer->consumed;
	Tally reward = offer->is_prize ? part_that_fits(player, &quote->reward) : quote->reward;

	if (items > MAX_BATCH)
		return make_refusal(REASON_limit_exceeded,
							"%s{what}: %lld{count} is past the limit of %d{limit}" HINT
							"Take them in several calls.",
							"items in one call", (long long) items, MAX_BATCH);
	if (items > 0 && held > MAX_ITEMS)
		return quota_refusal(held, MAX_ITEMS, "items held");
	return reward.size > 0 ? gain_refusal(player, &quote->cost, &reward) : NULL;
}

Quote
quote_offer(Player *player, const Offer *offer, int64 quantity)
{
	Quote quote = {offer, quantity};
	const char *too_large;

	Assert(quantity >= 1);
	if (offer->seconds == 0 || offer->queue != NULL)
		quote.refusal = effects_refusal(player->call, offer_effects(offer));
	if (quote.refusal == NULL)
		quote.refusal = conditions_refusal(player, offer, quantity);
	if (quote.refusal == NULL && offer->loot_table != NULL)
		quote.refusal = loot_refusal(player, offer->loot_table);
	too_large = price_quote(player, &quote);

	/* A deal in the shop has no quote without a price, whatever else is wrong with it. */
	if (too_large != NULL &&
		(quote.refusal == NULL || offer->kind == OFFER_PURCHASE || offer->kind == OFFER_SALE))
		quote.refusal = make_refusal(REASON_out_of_range,
									 "%s{what} is out of range" HINT "Ask for fewer.", too_large);
	quote.open = quote.refusal == NULL;

	/* No other resource stands in for what is sold. */
	quote.missing =
		(offer->kind == OFFER_SALE ? lacking_resources : missing_resources)(player, &quote.cost);
	if (quote.open && quote.missing.size == 0 && offer->seconds == 0)
		quote.refusal = room_refusal(player, &quote);
	if (quote.refusal == NULL && has_bag(player))
		quote.refusal = offer_bag_refusal(player, offer, quantity);
	return quote;
}

/* Put the columns that all quotes have, for an offer that this action takes. */
void
put_offer_quote(Row *row, const Player *player, const char *action, const Quote *quote)
{
	put_quote_lacking(row, player, &quote->cost, &quote->missing,
					  first_refusal(player, action, quote->refusal));
}
