/*
 * prices.c
 *		What the shop asks and pays.
 */
#include "rules/base.h"

#include "rules/prices.h"

/* The exact price of one. */
Product
offer_price(const ShopOffer *offer, const DignityRank *rank, const GameMode *mode)
{
	Product price = product_of(offer->price);

	product_scale(&price, rank->shop_price);
	product_scale(&price, mode->purchase_costs);
	return price;
}

/* Rounded once, on the total.  Returns false if that does not fit. */
bool
purchase_price(const ShopOffer *offer, const DignityRank *rank, const GameMode *mode,
			   int64 quantity, int64 *price)
{
	Product total = offer_price(offer, rank, mode);

	product_times(&total, quantity, 1);
	return product_round(&total, ROUND_UP, price);
}

/* Returns false if the price does not fit. */
bool
item_sale_price(const ItemTemplate *kind, const Rarity *rarity, int64 *price)
{
	return scale_amount(kind->value, rarity->value_multiplier, DECIMAL_ONE, ROUND_DOWN, price);
}
