/*
 * loot.h
 *		Rolling a loot table.
 */
#ifndef GR_LOOT_H
#define GR_LOOT_H

#include "rules/draw.h"
#include "rules/goods.h"

/* Whether the table goes by its entries' weights, and not by their chances. */
static inline bool
picks_by_weight(const LootTable *table)
{
	return table->kind == LOOT_WEIGHTED || table->kind == LOOT_BOX;
}

static inline bool
gives_goods(const LootEntry *entry)
{
	return entry->goods.resource != NULL || entry->goods.item_template != NULL;
}

/* Whether it gives nothing. */
static inline bool
is_blank(const LootEntry *entry)
{
	return !gives_goods(entry) && entry->nested_table == NULL;
}

/* What the journal calls the entry. */
static inline const char *
loot_outcome(const LootEntry *entry)
{
	return entry->nested_table ? entry->nested_table->key : goods_key(&entry->goods);
}

extern bool loot_can_hit(const LootEntry *entry);
extern void measure_loot_table(LootTable *table);
extern void prepare_loot_table(LootTable *table);
extern bool loot_is_too_large(const LootTable *table);

/*
 * A character's "luck" at a table is a number for each of its entries, in order:
 * the entry's misses, or in a box how many of it have been drawn.  NULL stands
 * for all zeros.
 */
extern int64 loot_weight(const LootEntry *entry, const int64 *luck);
extern int64 loot_total_weight(const LootTable *table, const int64 *luck);
extern Decimal loot_chance(const LootEntry *entry, const int64 *luck);
extern int roll_entries(const LootTable *table, int64 *luck, Dice *dice, const LootEntry **hits);
extern int64 roll_quantity(const LootEntry *entry, Dice *dice);

#endif
