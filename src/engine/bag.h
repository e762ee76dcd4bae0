/*
 * bag.h
 *		The limit on the items that a player does not wear.
 */
#ifndef GR_BAG_H
#define GR_BAG_H

#include "engine/player.h"
#include "store/parcels.h"

/* What a deal would do to the bag */
typedef struct Intake
{
	int64 certain;  /* items that it gives for certain */
	int64 possible; /* the most that its rolls can add to those */
	int64 freed;    /* items that it takes out of the bag */
} Intake;

static inline bool
has_bag(const Player *player)
{
	return player->call->rules->settings->bag_size > 0;
}

extern int64 bag_size(const Player *player);
extern int64 items_in_bag(Player *player);
extern Refusal *bag_refusal(Player *player, Intake intake);
extern Refusal *offer_bag_refusal(Player *player, const Offer *offer, int64 quantity);
extern Refusal *parcel_bag_refusal(Player *player, const Parcel *parcel);
extern void check_steps_fit(Player *player, const List *steps);

#endif
