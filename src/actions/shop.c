/*
 * shop.c
 *		Buying and selling, and the quotes for both.
 */
#include "postgres.h"

#include "engine/consumed.h"
#include "engine/offers.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"

static Quote
arg_deal(Player *player, OfferKind kind)
{
	const Call *call = player->call;
	int64 quantity = arg_at_least(call, "quantity", 1);
	const ShopOffer *row = require_row(call->rules->shop_offers, arg_text(call, "offer"), "offer");

	note_key(player, OFFER_NOTE, row->offer.key);
	return quote_offer(player, kind == OFFER_SALE ? resource_sale(call->rules, row) : &row->offer,
					   quantity);
}

static Quote
quote_item_sale(Player *player, GameItem *item)
{
	const ItemTemplate *kind = item_template(player, item);
	Refusal *refusal;
	Quote quote;
	int64 price;

	check_fits(item_sale_price(kind, item_rarity(player, item), &price), "the price");
	quote = quote_offer(player, item_sale(player->call->rules, kind, price), 1);
	if (item_deadline(player->call->rules, item) != DT_NOEND)
		refusal = make_refusal(REASON_not_bought_back,
							   "the shop does not buy item \"%s{item_id}\", which expires" HINT
							   "It can be used until then, or destroyed.",
							   item->id);
	else
		refusal = consumed_refusal(player, quote.offer, list_make1(item));
	quote.refusal = refusal ? refusal : quote.refusal;
	return quote;
}

/* The currency that changes hands. */
static int64
price_of(const Player *player, const Quote *quote)
{
	return tally_get(quote->offer->kind == OFFER_SALE ? &quote->reward : &quote->cost,
					 player->call->rules->settings->currency->key);
}

/* Make the deal, and put its price. */
static Outcome
make_deal(Player *player, Quote quote, const List *sold)
{
	if (quote.open)
		check_expected(player->call, "expected_price", price_of(player, &quote), "the price");
	put_int(&player->entry.result, price_of(player, &quote));
	return take_offer(player, &quote, sold);
}

static void
buy(Call *call, Player *player)
{
	Outcome outcome = make_deal(player, arg_deal(player, OFFER_PURCHASE), NIL);

	put_json(&player->entry.result, assets_to_jsonb(&outcome.gained));
}
SQL_ACTION(buy, .refundable = true);

static void
sell(Call *call, Player *player)
{
	(void) make_deal(player, arg_deal(player, OFFER_SALE), NIL);
}
SQL_ACTION(sell, .refundable = true);

static void
sell_item(Call *call, Player *player)
{
	GameItem *item = arg_item(player);

	(void) make_deal(player, quote_item_sale(player, item), list_make1(item));
}
SQL_ACTION(sell_item, .refundable = true);

static void
return_quote(const Player *player, const char *action, Quote quote)
{
	Row row = {0};

	/* There is no price to show for these. */
	if (is_refused_as(quote.refusal, REASON_out_of_range) ||
		is_refused_as(quote.refusal, REASON_not_in_mode))
		raise_refusal(quote.refusal);
	put_int(&row, price_of(player, &quote));
	put_offer_quote(&row, player, action, &quote);
	return_row(player->call, &row);
}

static void
buy_quote(Call *call, Player *player)
{
	return_quote(player, "buy", arg_deal(player, OFFER_PURCHASE));
}
SQL_READ(buy_quote);

static void
sell_quote(Call *call, Player *player)
{
	return_quote(player, "sell", arg_deal(player, OFFER_SALE));
}
SQL_READ(sell_quote);

static void
sell_item_quote(Call *call, Player *player)
{
	return_quote(player, "sell_item", quote_item_sale(player, arg_item(player)));
}
SQL_READ(sell_item_quote);

static void
shop(Call *call, Player *player)
{
	foreach_row(listed, call->rules->shop_offers)
	{
		const Goods *goods = &listed->goods;
		Quote quote = quote_offer(player, &listed->offer, 1);
		bool bought_back =
			!listed->retired && listed->sell_price > 0 && goods_end(goods) > call->now;
		Row row = {0};

		if (!quote.open && !bought_back)
			continue;
		put_text(&row, listed->offer.key);
		put_text(&row, goods_name(goods));
		put_text(&row, goods->resource ? goods_key(goods) : NULL);
		put_text(&row, goods->item_template ? goods_key(goods) : NULL);
		put_text(&row, goods->item_template ? goods_rarity(goods)->key : NULL);
		put_optional_int(&row, quote.open, price_of(player, &quote));
		put_optional_int(&row, bought_back, listed->sell_price);
		return_row(call, &row);
	}
}
SQL_READ(shop);
