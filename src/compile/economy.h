/*
 * economy.h
 *		All that a player can do without limit in one mode, as conversions between goods.
 */
#ifndef GR_ECONOMY_H
#define GR_ECONOMY_H

#include "compile/compiler.h"
#include "compile/find_loop.h"
#include "compile/loot_means.h"

/* Prices and odds at which a player can act: those of one version, at their best. */
typedef struct Terms
{
	const Ruleset *rules;
	LootMeans *loot;
	const GameMode *mode;
	Multipliers multipliers;
	Outlook outlook;
} Terms;

/* One of the first five is set.  It has no padding, since it is hashed as bytes. */
typedef struct GoodKey
{
	Goods goods;             /* an item's rarity is never NULL here */
	const LootTable *table;  /* a use of it */
	const Resource *payment; /* a cost in it, which its then_spend may also meet */
	const char *name;        /* of XP, of an ItemPart, or of a shared pity_key for a roll of it */
	const LootEntry *tried;  /* a try of an entry that has such a key */
	const Terms *terms;      /* of a table or a try */
} GoodKey;

typedef struct Good
{
	GoodKey key;
	int number;
	double mean;    /* while a table's loot is added up */
	Decimal chance; /* of a pity_key: with the pity, at least that of any entry in the economy */
	Pity pity;
	Decimal plus; /* and the most that modifiers add to such a chance, or multiply it by */
	Decimal factor;
} Good;

/* How a move compares, for a player, with the same one under published rules */
typedef enum Generosity
{
	NO_BETTER,
	MIXED, /* better in some goods, and worse in others */
	BETTER
} Generosity;

/* Taking an offer.  Rolling a table and meeting a cost are moves too, but have no row. */
typedef struct Move
{
	Conversion conversion;
	SheetId sheet;
	const void *row;
	const char *verb;
	const Offer *offer;
	const Terms *terms;
	const Good *consumed; /* the item that it uses up, if any */
	const ItemPart *part; /* the part of "consumes" that the item is for; NULL in a sale */
	int64 quantity;       /* that the verb is done with each time */
	bool on_average;
	Generosity generosity; /* from compare_moves() */
} Move;

typedef struct Economy
{
	const char *mode;
	List *terms;
	List *moves;
	List *goods;          /* by number */
	Bitmapset *worthless; /* goods */
	HTAB *numbers;
	HTAB *like_items;
} Economy;

extern Economy describe_economy(const List *versions, const char *mode);
extern const char *good_key(const Good *good);

#endif
