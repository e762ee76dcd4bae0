/*
 * expiry.h
 *		Knowing without a read whether any of a player's items or parcels may have expired.
 */
#ifndef GR_EXPIRY_H
#define GR_EXPIRY_H

#include "engine/player.h"

/* In the counters */
#define NEXT_EXPIRY "next_expiry"

static inline bool
item_is_gone(const Call *call, const GameItem *item)
{
	return item_deadline(call->rules, item) <= call->now;
}

extern bool expiry_is_due(const Player *player);
extern void watch_deadline(Player *player, const GameItem *item);
extern void keep_next_expiry(Player *player);

#endif
