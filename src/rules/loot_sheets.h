/*
 * loot_sheets.h
 *		What drops.
 */
#ifndef GR_LOOT_SHEETS_H
#define GR_LOOT_SHEETS_H

#include "rules/item_sheets.h"
#include "rules/pity.h"

typedef enum LootKind
{
	LOOT_WEIGHTED,
	LOOT_EACH,
	LOOT_FIRST,
	LOOT_BOX
} LootKind;

typedef struct LootEntry
{
	const char *key;
	const struct LootTable *loot_table;
	int32 position;
	int64 weight;
	Goods goods;
	int64 min_quantity;
	int64 max_quantity;
	const struct LootTable *nested_table;
	Decimal chance;
	Pity pity;
	const char *pity_key;

	/* From prepare_loot_table() */
	bool in_play;         /* it can hit, and what it gives has not been retired */
	const char *luck_key; /* of its misses, or of how many have left a box; NULL for neither */

	/* What one hit gives: the quantity, unless a LootView for odds has modified it */
	int64 min_amount;
	int64 max_amount;
	double mean_amount;
} LootEntry;

#define NO_GOODS PG_INT64_MIN

typedef struct LootTable
{
	const char *key;
	const char *name;
	int32 rolls;
	bool retired;
	LootKind kind;
	ROWS_OF(LootEntry) entries;

	/* From prepare_loot_table() */
	bool can_give;    /* it has an entry in play */
	bool in_play;     /* and it is not retired */
	bool has_luck;    /* one of its own entries has a luck_key */
	int depth;        /* 1 if it nests no table */
	int64 most_draws; /* of one use */
	int64 most_items;
	int64 most_unretired; /* of those */
	int64 gives_until;    /* when the last goods that a roll can reach end; NO_GOODS if none */
	int64 ends_at;        /* the same for the goods of all entries, whatever their chances */

	/* Only in a LootView, if it has modified the weights */
	int64 weight_scale; /* what they are all multiplied by to make them whole; else 0 */
	Tally reweighed;    /* the weight that each modified outcome has then */
} LootTable;

#define LOOT_SHEETS(X)                                                                             \
	X(loot_tables, ROWS_OF(LootTable))                                                             \
	X(loot_entries, ROWS_OF(LootEntry))

#endif
