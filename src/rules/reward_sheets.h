/*
 * reward_sheets.h
 *		Where things come from: loot tables and the shop.
 */
#ifndef GR_REWARD_SHEETS_H
#define GR_REWARD_SHEETS_H

#include "rules/item_sheets.h"

#define MAX_LOOT_ROLLS 10
#define MAX_LOOT_ITEMS 100 /* from one roll */

/* A resource, an item, or in a loot table neither. */
typedef struct Goods
{
	const Resource *resource;
	const ItemTemplate *item_template;
	const Rarity *rarity; /* NULL for the template's own */
} Goods;

typedef struct LootEntry
{
	const char *key;
	const struct LootTable *loot_table;
	int32 position;
	int64 weight;
	Goods goods;
	int64 min_quantity;
	int64 max_quantity;
} LootEntry;

typedef struct LootTable
{
	const char *key;
	const char *name;
	int32 rolls;
	bool retired;
	ROWS_OF(LootEntry) entries;
} LootTable;

typedef struct ShopOffer
{
	const char *key;
	int32 position;
	Goods goods;
	int64 price;
	int64 sell_price; /* 0 if the shop does not buy it back */
	const struct Content *zone;
	bool retired;
} ShopOffer;

#endif
