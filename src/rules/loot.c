/*
 * loot.c
 *		Rolling a loot table.
 */
#include "rules/base.h"

#include "rules/loot.h"

#define NOTHING "nothing"

const char *
goods_key(const Goods *goods)
{
	if (goods->resource != NULL)
		return goods->resource->key;
	return goods->item_template ? goods->item_template->key : NOTHING;
}

const char *
goods_name(const Goods *goods)
{
	if (goods->resource != NULL)
		return goods->resource->name;
	return goods->item_template ? goods->item_template->name : NOTHING;
}

/* NULL unless it is an item. */
const Rarity *
goods_rarity(const Goods *goods)
{
	if (goods->item_template == NULL)
		return NULL;
	return goods->rarity ? goods->rarity : goods->item_template->rarity;
}

bool
goods_retired(const Goods *goods)
{
	if (goods->item_template != NULL)
		return goods->item_template->retired || goods_rarity(goods)->retired;
	return goods->resource != NULL && goods->resource->retired;
}

/* Whether the shop has stopped selling it, for any reason. */
bool
offer_retired(const ShopOffer *offer)
{
	return offer->retired || goods_retired(&offer->goods) || (offer->zone && offer->zone->retired);
}

/* Retired goods leave the table, and the rest share their chance. */
int64
loot_weight(const LootEntry *entry)
{
	return goods_retired(&entry->goods) ? 0 : entry->weight;
}

int64
loot_total_weight(const LootTable *table)
{
	int64 total = 0;

	foreach_row(entry, table->entries)
		total += loot_weight(entry);
	return total;
}

/* One of the table's rolls.  Its total weight is above zero. */
Drop
roll_drop(const LootTable *table, Dice *dice)
{
	const LootEntry *entries = table->entries.rows;
	Choice *choices = palloc(table->entries.count * sizeof(Choice));
	const LootEntry *picked;

	for (int i = 0; i < table->entries.count; i++)
		choices[i] = (Choice){goods_key(&entries[i].goods), loot_weight(&entries[i])};
	picked = &entries[roll_pick(dice, choices, table->entries.count)];
	pfree(choices);

	if (picked->goods.resource == NULL && picked->goods.item_template == NULL)
		return (Drop){&picked->goods, 0};
	return (Drop){&picked->goods, roll_between(dice, picked->min_quantity, picked->max_quantity)};
}
