/*
 * loot_means.h
 *		What the loot tables of one version give on average, for the search for loops.
 */
#ifndef GR_LOOT_MEANS_H
#define GR_LOOT_MEANS_H

#include "compile/prospects.h"
#include "pg/hash.h"

/* What an entry comes to in one use of a table that it lies within */
typedef struct Drop
{
	const LootEntry *entry;
	double mean;  /* of its amount; if it shares its misses, of its tries instead */
	double rolls; /* of its own table, if it shares its misses */
} Drop;

typedef struct TableDrops
{
	Drop *drops;
	int count;
} TableDrops;

typedef struct LootMeans
{
	const Ruleset *rules;
	Prospects *prospects;
	HTAB *by_table;
	MemoryContext memory;
	int64 work;
	List *unknown; /* tables that are too much work, and so are left out */
	Tally shared; /* the luck_keys that several tables have, each with the place of an entry, from 1
				   */
} LootMeans;

extern LootMeans *new_loot_means(const Ruleset *rules, int64 now);
extern const char *shared_luck_key(const LootMeans *loot, const LootEntry *entry);
extern const List *drops_of(LootMeans *loot, Outlook outlook, const LootTable *table);

#endif
