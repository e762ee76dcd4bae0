/*
 * loot.h
 *		Rolling a loot table.
 */
#ifndef GR_LOOT_H
#define GR_LOOT_H

#include "rules/draw.h"
#include "rules/ruleset.h"

typedef struct Drop
{
	const Goods *goods;
	int64 quantity; /* 0 for nothing */
} Drop;

extern const char *goods_key(const Goods *goods);
extern const char *goods_name(const Goods *goods);
extern const Rarity *goods_rarity(const Goods *goods);
extern bool goods_retired(const Goods *goods);
extern bool offer_retired(const ShopOffer *offer);

extern int64 loot_weight(const LootEntry *entry);
extern int64 loot_total_weight(const LootTable *table);
extern Drop roll_drop(const LootTable *table, Dice *dice);

#endif
