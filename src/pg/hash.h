/*
 * hash.h
 *		Hash tables whose keys are compared as bytes.
 */
#ifndef GR_HASH_H
#define GR_HASH_H

#include "utils/hsearch.h"

/* It lasts as long as the current memory context. */
static inline HTAB *
new_hash(const char *name, size_t key_size, size_t entry_size)
{
	HASHCTL control = {.keysize = key_size, .entrysize = entry_size, .hcxt = CurrentMemoryContext};

	return hash_create(name, 64, &control, HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
}

#endif
