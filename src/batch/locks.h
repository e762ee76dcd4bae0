/*
 * locks.h
 *		The locks of a batch.
 */
#ifndef GR_LOCKS_H
#define GR_LOCKS_H

#include "engine/player.h"

typedef struct Locks
{
	int count;
	struct NamedCharacter *characters; /* in id order */
} Locks;

extern void define_batch_wait(void);
extern Locks lock_characters(List *ids);
extern void load_players(const Locks *locks, List *players);
extern void take_keys_soon(const Locks *locks, List *players);

#endif
