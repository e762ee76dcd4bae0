/*
 * trail.h
 *		Following items through the journals of their owners, whatever their ids.
 */
#ifndef GR_TRAIL_H
#define GR_TRAIL_H

#include "store/entry.h"

/*
 * In the notes, before SEQ/ID: the entry took that item out of that parcel.  The value
 * is the position that it had there, from 1.
 */
#define UNPACKED_NOTE "unpacked:"

typedef enum Whereabouts
{
	TRAIL_HELD, /* the owner has it */
	TRAIL_LEFT, /* it is in the owner's parcel, or was used up in a way that may be refunded */
	TRAIL_LOST, /* it went to somebody whose entries are pruned, erased or in another game */
	TRAIL_ENDED /* it has left the game for good */
} Whereabouts;

/* Where an item is, as of one entry of its owner */
typedef struct Trail
{
	Whereabouts state;
	const char *owner;
	int64 seq;
	GameItem item;     /* only its id there, its template and its rarity */
	int64 left_in;     /* the entry with which it left, and so the seq of its parcel */
	int position;      /* among the items that left with it, from 1; zero if that is pruned */
	int64 reversed;    /* the owner's entry whose refund or claw-back took it, if any did */
	Tally seen;        /* for each owner so far, the last entry that moved it */
	const char *alias; /* its id when the first owner last had it */
} Trail;

extern void follow_trails(const Character *first_owner, const char *mode, const List *trails);

#endif
