/*
 * loot_notes.h
 *		Which loot table gave which part of an entry's gain.
 */
#ifndef GR_LOOT_NOTES_H
#define GR_LOOT_NOTES_H

#include "engine/player.h"

extern void count_drop(Player *player, const char *table, const char *key, int64 amount);
extern void note_drops(Player *player);
extern Tally drops_by_table(const Entry *entry, const char *key, int64 total);
extern const char *rolled_table(const Roll *roll);

#endif
