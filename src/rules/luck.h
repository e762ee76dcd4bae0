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

/*
 * Also stored: that an entry has counted its misses under a pity_key.  The key is that of
 * its own misses, with =PITY_KEY/ before the place.
 */
#define KEYED 1
#define UNKEYED 2 /* it has left the pity_key; what it took along is added to this */

extern const char *keyed_note(const LootEntry *entry);
extern const char *carried_note(const char *from, const char *to);
extern const char *noted_pity_key(const char *key);
extern const char *luck_prefix(const LootTable *table);
extern const char *luck_key(const LootEntry *entry);
extern const LootEntry **find_heirs(const LootTable *table, const int64 *luck, const Tally *strays);

#endif
