/*
 * offer.c
 *		What an offer costs and gives.
 *
 * Play, quotes, the checks of a publish and the search for loops all use these.
 */
#include "rules/base.h"

#include "common/int.h"

#include "rules/conditions.h"
#include "rules/consumes.h"
#include "rules/formulas.h"
#include "rules/offer.h"

/* Complete an offer of which its sheet has filled in some members. */
void
prepare_offer(Offer *offer, OfferKind kind, const char *noun)
{
	static const Tally nothing;
	const Tally **tallies[] = {&offer->cost, &offer->reward, &offer->reward_items, &offer->stats};

	for (size_t i = 0; i < lengthof(tallies); i++)
		*tallies[i] = *tallies[i] ? *tallies[i] : &nothing;
	offer->kind = kind;
	offer->noun = noun;
	if (kind != OFFER_ACTION)
	{
		offer->starts_at = PG_INT64_MIN;
		offer->ends_at = PG_INT64_MAX;
	}
}

/* It has no room to spare, since the rules may hold many. */
const Tally *
new_bundle(const char *key, int64 amount)
{
	Tally *bundle = palloc(sizeof(Tally) + sizeof(Count));

	*bundle = (Tally){(Count *) (bundle + 1), amount != 0, 1};
	bundle->counts[0] = (Count){key, amount};
	return bundle;
}

/* Let each use give so many of these goods. */
void
offer_goods(Offer *offer, const Goods *goods, int64 quantity)
{
	if (goods->item_template == NULL)
		offer->reward = new_bundle(goods_key(goods), quantity);
	else
	{
		offer->reward_items = new_bundle(goods_key(goods), quantity);
		offer->items = quantity;
		offer->rarity = goods->rarity;
	}
	offer->retired |= goods_retired(goods);
}

/* When the last of what it gives has ended.  A prize is earned all the same. */
static int64
end_of_goods(const Ruleset *rules, const Offer *offer)
{
	int64 time = PG_INT64_MIN;

	if (offer->is_prize || offer->reward->size + offer->reward_items->size == 0 ||
		offer->loot_table != NULL || offer->xp > 0 || offer->stats->size > 0)
		return PG_INT64_MAX;
	foreach_count(part, offer->reward)
		time = Max(time, resource_end(rules, part->key));
	foreach_count(part, offer->reward_items)
		time = Max(time, template_end(rules, part->key));
	return time;
}

/* The resources that a player has to hold to take it.  Nothing else can stand in for them. */
Tally
needed_resources(const Ruleset *rules, const Offer *offer)
{
	Tally needed = {0};

	foreach_count(part, offer->cost)
	{
		if (find_row(rules->resources, part->key)->then_spend == NULL)
			tally_put(&needed, part->key, 1);
	}
	add_required_resources(rules, &offer->requirement, &needed);
	return needed;
}

/*
 * It closes for everyone with its dates, with anything that it needs, with all that it gives,
 * or with all that its loot table gives.
 */
int64
closing_time(const Ruleset *rules, const Offer *offer)
{
	int64 time = offer->ends_at;
	Tally needed;

	if (offer->loot_table != NULL && offer->loot_table->gives_until != NO_GOODS)
		time = Min(time, offer->loot_table->ends_at);
	if (rules->resource_ends.size + rules->template_ends.size == 0)
		return time;
	needed = needed_resources(rules, offer);
	foreach_count(resource, &needed)
		time = Min(time, resource_end(rules, resource->key));
	time = Min(time, end_of_required_items(rules, &offer->requirement));
	time = Min(time, end_of_consumed_items(rules, offer));
	return Min(time, end_of_goods(rules, offer));
}

/* Each use is rounded by itself, so a batch costs what single ones would. */
static bool
growing_price(const Offer *offer, Product price, Multipliers multipliers, int64 owned,
			  int64 quantity, int64 *total)
{
	int64 rounded;

	*total = 0;
	if (owned < 0 || quantity > MAX_OWNED - owned)
		return false;
	apply_multipliers(&price, offer->priced_as, multipliers);
	for (int64 number = 0; number < owned + quantity; number++)
	{
		if (number >= owned && (!product_round(&price, ROUND_UP, &rounded) ||
								pg_add_s64_overflow(*total, rounded, total)))
			return false;
		product_scale(&price, offer->cost_growth);
	}
	return true;
}

/* The cost of so many uses, for one who owns so many.  Returns false if it does not fit. */
bool
offer_cost(const Offer *offer, Multipliers multipliers, int64 owned, int64 quantity, Tally *cost)
{
	*cost = (Tally){0};
	if (offer->priced_as == TARGET_NONE)
		return tally_add_all(cost, offer->cost, quantity);

	foreach_count(part, offer->cost)
	{
		int64 total;

		if (offer->cost_growth != 0 ? !growing_price(offer, product_of(part->value), multipliers,
													 owned, quantity, &total)
									: !fold(product_of_wide((uint128) part->value * quantity),
											offer->priced_as, multipliers, &total))
			return false;
		tally_set(cost, part->key, total);
	}
	return true;
}

/* What a modifier of its cost has as a subject, or NULL if none can change that. */
const char *
cost_subject(const Offer *offer)
{
	if (offer->kind != OFFER_ACTION && offer->kind != OFFER_PURCHASE)
		return NULL;
	return psprintf("%s%s", offer->kind == OFFER_ACTION ? ACTION_SUBJECT : OFFER_SUBJECT,
					offer->key);
}

/*
 * The resources that one use gives, without those that have ended.  A prize leaves out
 * retired ones too.  A NULL audience has no modifiers and no time.
 */
Tally
offer_reward(const Ruleset *rules, const Offer *offer, Multipliers multipliers, Audience *audience)
{
	Tally reward = {0};

	/* What the shop hands over is no reward. */
	if (offer->kind == OFFER_PURCHASE || offer->kind == OFFER_SALE ||
		(!offer->is_prize && rules->modifiers.count + rules->resource_ends.size == 0))
		return *offer->reward;

	foreach_count(part, offer->reward)
	{
		const Resource *resource = find_row(rules->resources, part->key);
		Product amount;

		if (resource == NULL || (offer->is_prize && resource->retired) ||
			(audience != NULL && resource->ends_at <= audience->time))
			continue;
		amount = modified(part->value, modifiers_for(audience, MODIFIES_REWARD, part->key));
		apply_multipliers(&amount, offer->rewarded_as, multipliers);
		tally_set(&reward, part->key, product_saturate(&amount, ROUND_DOWN));
	}
	return reward;
}

/* Those of a player in this mode who is as well off as one can be. */
Multipliers
best_multipliers(const Ruleset *rules, const GameMode *mode)
{
	Multipliers multipliers = mode_multipliers(mode);
	const DignityRank *best = dignity_rank(rules, 0);

	foreach_row(rank, rules->dignity_ranks)
		best = rank->shop_price < best->shop_price ? rank : best;
	add_dignity(&multipliers, best);
	return multipliers;
}

static const Offer *
new_sale(Offer sale)
{
	prepare_offer(&sale, OFFER_SALE, "offer");
	return memcpy(palloc(sizeof(Offer)), &sale, sizeof(Offer));
}

/* The shop's offer to buy one of the row's resource. */
const Offer *
resource_sale(const Ruleset *rules, const ShopOffer *row)
{
	Offer sale = {row->offer.key, .unpriced = row->goods.resource == NULL || row->sell_price == 0,
				  .retired = row->retired};

	if (!sale.unpriced)
	{
		sale.cost = new_bundle(row->goods.resource->key, 1);
		sale.reward = new_bundle(rules->settings->currency->key, row->sell_price);
	}
	return new_sale(sale);
}

/* Returns false if the price does not fit. */
bool
item_sale_price(const ItemTemplate *kind, const Rarity *rarity, int64 *price)
{
	return scale_amount(kind->value, rarity->value_multiplier, DECIMAL_ONE, ROUND_DOWN, price);
}

/* The shop's offer to buy an item of this kind.  Whoever takes it names the item. */
const Offer *
item_sale(const Ruleset *rules, const ItemTemplate *kind, int64 price)
{
	return new_sale(
		(Offer){kind->key, .reward = new_bundle(rules->settings->currency->key, price)});
}
