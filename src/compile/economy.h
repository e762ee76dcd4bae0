/*
 * economy.h
 *		All that a player can do without limit in one mode, as conversions between goods.
 */
#ifndef GR_ECONOMY_H
#define GR_ECONOMY_H

#include "utils/hsearch.h"

#include "compile/compiler.h"
#include "compile/find_loop.h"

/* One of these is set.  It has no padding, since it is hashed as bytes. */
typedef struct GoodKey
{
	Goods goods;             /* an item's rarity is never NULL here */
	const LootTable *table;  /* a use of it */
	const Resource *payment; /* a cost in it, which its then_spend may also meet */
	const char *name;        /* of XP, or of a shared pity_key, for a roll that counts towards it */
	const LootEntry *tried;  /* a try of an entry that has such a key */
} GoodKey;

typedef struct Good
{
	GoodKey key;
	int number;
	double mean;    /* while a table's loot is added up */
	Decimal chance; /* of a pity_key: with the pity, at least that of any entry in the economy */
	Pity pity;
} Good;

/* Taking an offer.  Rolling a table and meeting a cost are moves too, but have no row. */
typedef struct Move
{
	Conversion conversion;
	SheetId sheet;
	const void *row;
	const char *verb;
	const Offer *offer;
	int64 quantity; /* that the verb is done with each time */
	bool on_average;
} Move;

/* What the loot tables give, which is the same in every mode */
typedef struct LootMeans
{
	HTAB *by_table;
	MemoryContext memory;
	int64 work;
	List *unknown; /* tables that are too much work, and so are left out */
	Tally shared;  /* the luck_keys that several tables have */
} LootMeans;

typedef struct Economy
{
	const Ruleset *rules;
	const GameMode *mode;
	LootMeans *loot;
	Modifiers modifiers;
	List *moves;
	List *goods;          /* by number */
	Bitmapset *worthless; /* goods */
	HTAB *numbers;
	HTAB *like_items;
} Economy;

extern LootMeans new_loot_means(const Ruleset *rules);
extern Economy describe_economy(const Ruleset *rules, const GameMode *mode, LootMeans *loot);

#endif
