/*
 * shop.h
 *		The terms of a purchase, for whatever lists one.
 */
#ifndef GR_SHOP_H
#define GR_SHOP_H

#include "engine/player.h"

/* A purchase or a sale.  A quote shows the deal that its action makes. */
typedef struct Deal
{
	int64 price;
	Tally cost;     /* what the player hands over, but for an item */
	Tally proceeds; /* what the player gets, but for items */
	int64 items;    /* how many of those */
	bool sale;      /* then nothing stands in for the cost */
	Refusal *refusal;
} Deal;

extern Deal purchase_deal(const Player *player, const ShopOffer *offer, int64 quantity);

#endif
