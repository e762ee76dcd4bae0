/*
 * prices.h
 *		What the shop asks and pays.
 */
#ifndef GR_PRICES_H
#define GR_PRICES_H

#include "rules/ruleset.h"

extern Product offer_price(const ShopOffer *offer, const DignityRank *rank, const GameMode *mode);
extern bool purchase_price(const ShopOffer *offer, const DignityRank *rank, const GameMode *mode,
						   int64 quantity, int64 *price);
extern bool item_sale_price(const ItemTemplate *kind, const Rarity *rarity, int64 *price);

#endif
