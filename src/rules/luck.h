/*
 * luck.h
 *		The keys under which a character's misses and boxes are kept.
 */
#ifndef GR_LUCK_H
#define GR_LUCK_H

#include "rules/loot_sheets.h"

/*
 * These are stored.  The first two go on with TABLE/PLACE/OUTCOME/QUANTITY[/RARITY],
 * in which no part has a slash.  The place is the position, and in a box POSITION*STOCK.
 */
#define MISSES_PREFIX "misses:"
#define DRAWN_PREFIX "box:"
#define SHARED_MISSES_PREFIX "pity:" /* and a pity_key */

/* Also stored: a note of how many of a pity_key's misses were copied, under FROM/=TO. */
#define COPY_NOTE_MARK "/="

/* Also stored, and hidden from history as a note is: the step of the last link that was followed.
 */
#define LINKS_FOLLOWED COPY_NOTE_MARK "followed"

/* A publish has given an entry another key. */
typedef struct PityLink
{
	int64 step; /* the same for all links of one publish */
	bool copies;
	const char *from;
	const char *to;
} PityLink;

extern PityLink read_pity_link(const char *text);
extern const char *copy_note(const char *from, const char *to);
extern const char *luck_prefix(const LootTable *table);
extern const char *luck_key(const LootEntry *entry);
extern const LootEntry **find_heirs(const LootTable *table, const int64 *luck, const Tally *strays);

#endif
