/*
 * shop.c
 *		Buying and selling, and the quotes for both.
 */
#include "postgres.h"

#include "common/int.h"

#include "actions/shop.h"
#include "engine/rewards.h"
#include "engine/hooks.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/traits.h"
#include "rules/formulas.h"
#include "rules/loot.h"
#include "rules/prices.h"

static const ShopOffer *
arg_offer(const Call *call)
{
	return require_row(call->rules->shop_offers, arg_text(call, "offer"), "offer");
}

Deal
purchase_deal(const Player *player, const ShopOffer *offer, int64 quantity)
{
	const Ruleset *rules = player->call->rules;
	const Stat *dignity = rules->settings->dignity_stat;
	const DignityRank *rank = dignity_rank(rules, dignity ? player_stat(player, dignity) : 0);
	Deal deal = {.refusal = offer_retired(offer) ? retired_refusal(true, "offer", offer->key)
												 : hooks.offer_refusal(player, offer)};

	if (offer->price == NOT_FOR_SALE)
		return (Deal){.refusal = make_refusal(REASON_not_for_sale,
											  "the shop only buys offer \"%s{key}\"" HINT
											  "game_rules.shop() shows a price for what it sells.",
											  offer->key)};
	if (!purchase_price(offer, rank, player->mode, quantity, &deal.price))
		deal = (Deal){.refusal = make_refusal(REASON_out_of_range,
											  "the price is out of range" HINT "Buy fewer.")};
	deal.cost = tally_of(rules->settings->currency->key, deal.price);
	if (offer->goods.resource != NULL)
		deal.proceeds = tally_of(offer->goods.resource->key, quantity);
	else
		deal.items = quantity;

	/* To one who cannot pay for so many, that is the more useful answer. */
	if (deal.refusal == NULL && deal.items > MAX_BATCH &&
		missing_resources(player, &deal.cost).size == 0)
		deal.refusal =
			make_refusal(REASON_limit_exceeded,
						 "items in one call: %lld{count} is past the limit of %d{limit}" HINT
						 "Buy them in several calls.",
						 (long long) quantity, MAX_BATCH);
	return deal;
}

static Deal
sale_deal(const Player *player, const ShopOffer *offer, int64 quantity)
{
	Deal deal = {.sale = true, .refusal = retired_refusal(offer->retired, "offer", offer->key)};

	if (offer->goods.resource == NULL || offer->sell_price == 0)
	{
		deal.refusal = make_refusal(
			REASON_not_bought_back, "the shop does not buy back offer \"%s{key}\"" HINT "%s",
			offer->key,
			offer->goods.item_template ? "An item is sold with game_rules.sell_item()."
									   : "game_rules.shop() shows a sell_price for what it buys.");
		return deal;
	}
	check_fits(!pg_mul_s64_overflow(offer->sell_price, quantity, &deal.price), "the price");
	deal.cost = tally_of(offer->goods.resource->key, quantity);
	deal.proceeds = tally_of(player->call->rules->settings->currency->key, deal.price);
	return deal;
}

static Deal
item_sale_deal(const Player *player, const GameItem *item)
{
	Deal deal = {.sale = true, .refusal = locked_item_refusal(item)};

	check_fits(item_sale_price(item_template(player, item), item_rarity(player, item), &deal.price),
			   "the price");
	deal.proceeds = tally_of(player->call->rules->settings->currency->key, deal.price);
	if (item->slot != NULL)
		deal.refusal = equipped_item_refusal(item);
	return deal;
}

/* Take the player's side of the deal, and put its price. */
static void
strike(Player *player, const Deal *deal)
{
	check_allowed(deal->refusal);
	check_expected(player->call, "expected_price", deal->price, "the price");
	(deal->sale ? take : pay)(player, &deal->cost);
	put_int(&player->entry.result, deal->price);
}

static void
strike_sale(Player *player, const Deal *deal)
{
	strike(player, deal);
	gain(player, &deal->proceeds);
}

static void
buy(Call *call, Player *player)
{
	int64 quantity = arg_at_least(call, "quantity", 1);
	const ShopOffer *offer = arg_offer(call);
	Deal deal = purchase_deal(player, offer, quantity);
	Assets assets = {0};

	strike(player, &deal);
	give_goods(player, &offer->goods, quantity, &assets);
	put_json(&player->entry.result, assets_to_jsonb(&assets));
}
SQL_ACTION(buy, .refundable = true);

static void
sell(Call *call, Player *player)
{
	int64 quantity = arg_at_least(call, "quantity", 1);
	Deal deal = sale_deal(player, arg_offer(call), quantity);

	strike_sale(player, &deal);
}
SQL_ACTION(sell, .refundable = true);

static void
sell_item(Call *call, Player *player)
{
	GameItem *item = arg_item(player);
	Deal deal = item_sale_deal(player, item);

	strike_sale(player, &deal);
	remove_item(player, item);
}
SQL_ACTION(sell_item, .refundable = true);

static void
return_quote(const Player *player, const char *action, Deal deal)
{
	Tally missing = (deal.sale ? lacking_resources : missing_resources)(player, &deal.cost);
	Row row = {0};

	/* There is no price to show for these. */
	if (deal.refusal != NULL &&
		(deal.refusal->reason == REASON_out_of_range || deal.refusal->reason == REASON_not_in_mode))
		check_allowed(deal.refusal);
	if (deal.refusal == NULL && missing.size == 0)
		deal.refusal = receipt_refusal(player, &deal.cost, &deal.proceeds, deal.items);
	put_int(&row, deal.price);
	put_quote_lacking(&row, player, &deal.cost, &missing,
					  first_refusal(player, action, deal.refusal));
	return_row(player->call, &row);
}

static void
buy_quote(Call *call, Player *player)
{
	int64 quantity = arg_at_least(call, "quantity", 1);

	return_quote(player, "buy", purchase_deal(player, arg_offer(call), quantity));
}
SQL_READ(buy_quote);

static void
sell_quote(Call *call, Player *player)
{
	int64 quantity = arg_at_least(call, "quantity", 1);

	return_quote(player, "sell", sale_deal(player, arg_offer(call), quantity));
}
SQL_READ(sell_quote);

static void
sell_item_quote(Call *call, Player *player)
{
	return_quote(player, "sell_item", item_sale_deal(player, arg_item(player)));
}
SQL_READ(sell_item_quote);

static void
shop(Call *call, Player *player)
{
	foreach_row(offer, call->rules->shop_offers)
	{
		const Goods *goods = &offer->goods;
		Deal deal = purchase_deal(player, offer, 1);
		bool on_sale = deal.refusal == NULL;
		bool bought_back = !offer->retired && offer->sell_price > 0;
		Row row = {0};

		if (!on_sale && !bought_back)
			continue;
		put_text(&row, offer->key);
		put_text(&row, goods_name(goods));
		put_text(&row, goods->resource ? goods_key(goods) : NULL);
		put_text(&row, goods->item_template ? goods_key(goods) : NULL);
		put_text(&row, goods->item_template ? goods_rarity(goods)->key : NULL);
		put_optional_int(&row, on_sale, deal.price);
		put_optional_int(&row, bought_back, offer->sell_price);
		return_row(call, &row);
	}
}
SQL_READ(shop);
