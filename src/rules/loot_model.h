/*
 * loot_model.h
 *		A loot table and all that it nests, as chances of moving between states of luck.
 */
#ifndef GR_LOOT_MODEL_H
#define GR_LOOT_MODEL_H

#include "rules/chain.h"
#include "rules/loot_sheets.h"

/* A digit of the state: the misses under one key, or how many of some entries have left a box */
typedef struct Counter
{
	const void *owner; /* the same in any focus in which it counts the same */
	int64 top;         /* it stops here */
	int64 start;
	uint64 unit;
} Counter;

/* An entry that is in play */
typedef struct NestEntry
{
	const LootEntry *entry;
	int place; /* among the nest's entries */
	struct NestTable *table;
	struct NestTable *nested;
	Counter *misses;
	bool wanted; /* during focus_nest() */
} NestEntry;

/* One way that a roll can go.  Of a pick, all entries that lead to the same are one. */
typedef struct Branch
{
	const LootEntry *entry;
	struct NestTable *nested; /* if it matters */
	bool wanted;
	Counter *counter; /* if it matters */
	int64 weight;
	Counter drawn;
	bool hits; /* during a roll of kind each */
} Branch;

typedef struct NestTable
{
	const LootTable *rules;
	int place; /* among the nest's tables */
	int64 total_weight;
	int64 most_rolls;   /* in one use of the outermost table */
	bool shares_misses; /* with another table of the nest */
	NestEntry *own;
	int nown;

	/* The same without the goods of a weighted table, which can be too many for each focus */
	NestEntry **entries;
	int nentries;

	/* From focus_nest() */
	int64 wanted_weight; /* of those goods */
	bool matters;
	bool has_state; /* in itself or in what it nests */
	Branch *branches;
	int nbranches;
} NestTable;

/* What roll_spread() does when a wanted entry hits */
typedef enum OnHit
{
	IGNORE_HIT,
	STOP_AT_HIT, /* the chance moves from the spread to nest->hit */
	COUNT_HIT    /* it is added to nest->hit, and stays in the spread too */
} OnHit;

typedef struct Nest
{
	const LootTable *outermost;
	NestEntry **entries; /* each once, with those of a nested table after the entry that gives it */
	int nentries;
	NestTable **tables; /* each after all that it nests */
	int ntables;
	Counter *misses;
	int nmisses;

	/* From focus_nest() */
	Counter **counters;
	int ncounters;
	uint64 nstates;
	uint64 start;
	bool may_cycle;    /* the states may come round in a fixed number of rolls */
	int64 focus_steps; /* how many entries and tables it looked at */

	/* For roll_spread() */
	OnHit on_hit;
	double hit;
	int64 work;
} Nest;

/* What a focus is for, which decides how much of a box it has to follow */
typedef enum Horizon
{
	NEXT_ROLL,
	FIRST_HIT, /* from a fresh start */
	LONG_RUN
} Horizon;

typedef struct Wanted
{
	NestEntry **entries;
	int count;
} Wanted;

#define foreach_own(own_entry, table)                                                              \
	for (NestEntry * (own_entry) = (table)->own; (own_entry) < (table)->own + (table)->nown;       \
		 (own_entry)++)

static inline NestTable *
outermost_table(const Nest *nest)
{
	return nest->tables[nest->ntables - 1];
}

extern Nest *open_nest(const LootTable *table);
extern void close_nest(Nest *nest);
extern bool focus_nest(Nest *nest, Wanted wanted, Horizon horizon, const Tally *luck);

/* loot_spread.c */
extern void roll_spread(Nest *nest, Spread *spread, int rolls);

#endif
