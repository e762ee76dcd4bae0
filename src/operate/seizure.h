/*
 * seizure.h
 *		Taking what an entry paid out, from wherever a player has put it.
 */
#ifndef GR_SEIZURE_H
#define GR_SEIZURE_H

#include "engine/rewards.h"

/* In the notes, before the item_mark() of an item that was taken */
#define SEIZED_NOTE "seized:"

typedef struct Seizure
{
	Assets taken;
	Assets missing;
	Tally from_parcels; /* of the resources taken, those that were in no wallet */
} Seizure;

extern Seizure seize(Player *player, const Tally *resources, const List *paid_items);
extern bool was_seized(const Entry *entry, const char *mark);

#endif
