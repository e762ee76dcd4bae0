/*
 * best_loot.h
 *		Loot tables at the best that modifiers can make of each entry.
 */
#ifndef GR_BEST_LOOT_H
#define GR_BEST_LOOT_H

#include "compile/prospects.h"

extern List *loot_windows(Outlook outlook, const LootTable *table, int most_entries);
extern const LootTable *best_loot(Outlook outlook, const LootTable *table, Window window);
extern Modifiers extreme_chance(Outlook outlook, const LootEntry *entry);
extern double best_mean_amount(Outlook outlook, const LootEntry *entry);

#endif
