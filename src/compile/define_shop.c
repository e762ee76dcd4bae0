/*
 * define_shop.c
 *		The sheet of the shop, and what makes it valid.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compile/check_cells.h"
#include "compile/definition.h"
#include "compile/prospects.h"
#include "rules/offer.h"

static const Field shop_offer_fields[] = {
	COLUMN_AS(shop_offers, key, offer.key),
	COLUMN(shop_offers, position, ORDERS),
	GOODS(shop_offers),
	COLUMN(shop_offers, price, .if_null = NOT_FOR_SALE),
	COLUMN(shop_offers, sell_price),
	REFERENCE_AS(shop_offers, zone, offer.zone, zones),
	COLUMN(shop_offers, retired),
	COLUMN_AS(shop_offers, may_gain, offer.may_gain),
};

static void
link_shop_offers(Compiler *compiler, Ruleset *rules)
{
	foreach_row(row, rules->shop_offers)
	{
		Offer *offer = &row->offer;

		if (!link_goods(compiler, row, &row->goods))
			report(compiler, row, "resource", "an offer needs a resource or an item_template");
		offer->name = goods_name(&row->goods);
		offer->retired = row->retired || (offer->zone != NULL && offer->zone->offer.retired);
		offer->mode = offer->zone ? offer->zone->offer.mode : NULL;
		offer->unpriced = row->price == NOT_FOR_SALE;
		offer->cost = new_bundle(rules->settings->currency->key, Max(row->price, 0));
		offer->priced_as = TARGET_SHOP_PRICE;
		offer_goods(offer, &row->goods, 1);
		prepare_offer(offer, OFFER_PURCHASE, "offer");
	}
}

/* The most that selling one of an offer's goods can fetch, through any offer. */
static int64
best_sale(const Ruleset *rules, const ShopOffer *offer)
{
	const Goods *goods = &offer->goods;
	int64 best = 0;

	if (goods->item_template != NULL && has_deadline(goods->item_template))
		return 0;
	if (goods->item_template != NULL)
		return item_sale_price(goods->item_template, goods_rarity(goods), &best) ? best
																				 : PG_INT64_MAX;

	foreach_row(other, rules->shop_offers)
	{
		if (!other->retired && other->goods.resource == goods->resource)
			best = Max(best, other->sell_price);
	}
	return best;
}

/* Rounded down, since a large purchase comes as close to the exact price as one likes. */
static int64
lowest_price(Prospects *prospects, const ShopOffer *offer)
{
	const Ruleset *rules = prospects->rules;
	int64 lowest = PG_INT64_MAX;

	foreach_row(mode, rules->modes)
	{
		Multipliers multipliers = best_multipliers(rules, mode);
		Product price = product_of(offer->price);
		Tally cost;

		apply_multipliers(&price, TARGET_SHOP_PRICE, multipliers);
		lowest = Min(lowest, product_saturate(&price, ROUND_DOWN));
		if (is_open_in(prospects, &offer->offer, mode) && !offer->offer.may_gain &&
			best_cost(outlook_in(prospects, mode), &offer->offer, multipliers, 1, &cost))
			lowest = Min(lowest, tally_get(&cost, rules->settings->currency->key));
	}
	return lowest;
}

static void
check_shop_offers(Compiler *compiler, const Ruleset *rules)
{
	Prospects *prospects = new_prospects(rules, compiler->now);

	foreach_row(offer, rules->shop_offers)
	{
		CHECK_FOR_INTERRUPTS();
		if (offer->retired)
			continue;
		if (offer->goods.resource == rules->settings->currency)
			report(compiler, offer, "resource", "the shop cannot deal in the currency itself");
		if (offer->goods.item_template != NULL && offer->sell_price != 0)
			report(compiler, offer, "sell_price", "an item fetches its template's value instead");
		if (offer->price == NOT_FOR_SALE && offer->sell_price == 0)
			report(compiler, offer, "price", "an offer needs a price or a sell_price");
		if (offer->price != NOT_FOR_SALE &&
			best_sale(rules, offer) > lowest_price(prospects, offer))
			report(
				compiler, offer, "price",
				"is less than the shop pays: %s can be bought for %lld and sold back for %lld, at "
				"the best dignity%s",
				goods_key(&offer->goods), (long long) lowest_price(prospects, offer),
				(long long) best_sale(rules, offer),
				rules->modifiers.count > 0 ? ", mode and modifiers" : " and mode");
	}
}

const SheetDef shop_offers_sheet = {SHEET(shop_offers, shop_offer_fields), .link = link_shop_offers,
									.check = check_shop_offers, .repeats_as = "buy",
									.needs = {SHEET_dignity_ranks}};
