/*
 * once_keys.h
 *		Keys that can be used only once, such as a store's receipts.
 */
#ifndef GR_ONCE_KEYS_H
#define GR_ONCE_KEYS_H

#include "store/characters.h"

/* In an entry's notes: how many keys it used, and their seal, which 0.2.0 did not write */
#define ONCE_NOTE "once"
#define ONCE_SEAL_NOTE "once_seal"

typedef struct OnceUse
{
	const char *digest;
	int64 seq; /* the entry that used it, which may have been pruned */
	TimestampTz used_at;
} OnceUse;

extern Table once_use_table;

extern int64 seal_once_key(int64 seal, const char *digest);
extern int64 seal_of_used_keys(const Character *owner);
extern bool once_key_is_used(const Character *asker, const char *digest);
extern bool insert_once_use(const char *character_id, const OnceUse *use);
extern void keep_keys_used(const Character *owner);
extern bool has_freed_keys(const Character *owner);

#endif
