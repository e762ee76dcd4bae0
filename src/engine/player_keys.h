/*
 * player_keys.h
 *		The once keys that a call has used.
 */
#ifndef GR_PLAYER_KEYS_H
#define GR_PLAYER_KEYS_H

#include "engine/player.h"
#include "store/once_keys.h"

typedef struct UsedKey
{
	OnceUse use;
	const char *key;
	const char *step; /* its place in the caller's list */
} UsedKey;

extern void use_once_key(Player *player, const char *key, const char *step);
pg_noreturn extern void refuse_used_key(const UsedKey *used);

#endif
