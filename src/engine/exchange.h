/*
 * exchange.h
 *		Goods that pass from one character to another.
 */
#ifndef GR_EXCHANGE_H
#define GR_EXCHANGE_H

#include "engine/player.h"

typedef struct OfferedItem
{
	const char *item_id;
	const char *new_item_id; /* NULL to keep its id */
	int64 seq;               /* 0 to take it as it is */
	bool unlock;             /* it may be locked, as a listed item is */
	const GameItem *item;    /* once handed over */
} OfferedItem;

/* What one character gives the other. */
typedef struct Side
{
	Tally resources;
	List *items;
} Side;

/* In the book of records, and known to the view "parcels": the character is a shared store. */
#define STORE_RECORD "store"

extern Side arg_side(const Call *call, const char *name);
extern void check_tradeable(const Call *call, const Tally *resources);
extern void check_price(const Call *call, const Tally *price);
extern bool is_tradeable(const Ruleset *rules, const Tally *resources);
extern bool is_store(const Player *player);
extern void hand_over(Player *giver, const Side *side);
extern void bind_on_receipt(const Ruleset *rules, GameItem *item);
extern void bind_for(const Player *receiver, const List *items);
extern void accept_side(Player *receiver, const Side *side);

#endif
