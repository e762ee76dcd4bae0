/*
 * offer.c
 *		What an offer costs and gives.
 *
 * Play, quotes, the checks of a publish and the search for loops all use these.
 */
#include "rules/base.h"

#include "common/int.h"

#include "rules/formulas.h"
#include "rules/offer.h"

/* Complete an offer of which its sheet has filled in some members. */
void
prepare_offer(Offer *offer, OfferKind kind, const char *noun)
{
	static const Tally nothing;
	const Tally **tallies[] = {&offer->requires, &offer->cost, &offer->reward, &offer->reward_items,
							   &offer->stats};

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

/* The resources that one use gives.  A prize leaves out retired ones. */
Tally
offer_reward(const Ruleset *rules, const Offer *offer, Multipliers multipliers)
{
	Tally reward = {0};

	if (!offer->is_prize)
		return *offer->reward;
	foreach_count(part, offer->reward)
	{
		const Resource *resource = find_row(rules->resources, part->key);

		if (resource != NULL && !resource->retired)
			tally_set(&reward, part->key,
					  fold_saturating(product_of(part->value), offer->rewarded_as, multipliers));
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
