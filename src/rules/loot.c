/*
 * loot.c
 *		Rolling a loot table.
 */
#include "rules/base.h"

#include "rules/loot.h"
#include "rules/luck.h"
#include "rules/quotas.h"

/* Whether it has a weight or, if only by pity, a chance. */
bool
loot_can_hit(const LootEntry *entry)
{
	if (picks_by_weight(entry->loot_table))
		return entry->weight > 0;
	return chance_with_pity(entry->chance, entry->pity, PG_INT64_MAX) > 0;
}

/* Any number of an "each" table's entries can hit, and one of any other's. */
static int64
add_worst_case(const LootTable *table, int64 so_far, int64 of_entry)
{
	return table->kind == LOOT_EACH ? saturating_add(so_far, of_entry) : Max(so_far, of_entry);
}

static int64
own_goods_end(const LootEntry *entry)
{
	return gives_goods(entry) && !goods_retired(&entry->goods) ? goods_end(&entry->goods)
															   : NO_GOODS;
}

/* Work out all that follows from the table's chances, weights and rolls. */
void
measure_loot_table(LootTable *table)
{
	int64 draws = 0;
	int64 items = 0;
	int64 unretired = 0;
	bool reached = table->rolls > 0;

	table->depth = 1;
	table->can_give = false;
	table->gives_until = NO_GOODS;
	foreach_row(entry, table->entries)
	{
		const LootTable *nested = entry->nested_table;
		int64 its_draws = nested ? saturating_times(nested->most_draws, entry->max_quantity) : 0;
		int64 items_each = nested ? nested->most_items : entry->goods.item_template != NULL;

		/* Retired goods leave a table, and so does a nested table that has nothing to give. */
		entry->in_play =
			loot_can_hit(entry) && (nested ? nested->in_play : !goods_retired(&entry->goods));
		if (entry->in_play && reached)
		{
			table->can_give = true;
			table->gives_until =
				Max(table->gives_until, nested ? nested->gives_until : own_goods_end(entry));
			reached = table->kind != LOOT_FIRST || loot_chance(entry, NULL) < DECIMAL_ONE;
		}
		if (nested != NULL)
			table->depth = Max(table->depth, nested->depth + 1);
		draws = add_worst_case(
			table, draws, saturating_add(its_draws, entry->min_quantity < entry->max_quantity));
		items = add_worst_case(table, items, saturating_times(items_each, entry->max_quantity));
		if (nested ? !nested->retired : !goods_retired(&entry->goods))
			unretired =
				add_worst_case(table, unretired,
							   saturating_times(nested ? nested->most_unretired : items_each,
												entry->max_quantity));
	}
	draws = saturating_add(draws, picks_by_weight(table) ? 1 : table->entries.count);
	table->most_draws = saturating_times(draws, table->rolls);
	table->most_items = saturating_times(items, table->rolls);
	table->most_unretired = saturating_times(unretired, table->rolls);
}

/* Complete a table and its entries.  This needs only the tables that it nests, prepared before. */
void
prepare_loot_table(LootTable *table)
{
	measure_loot_table(table);
	table->in_play = table->can_give && !table->retired;
	table->ends_at = NO_GOODS;
	foreach_row(entry, table->entries)
	{
		const LootTable *nested = entry->nested_table;

		entry->luck_key = luck_key(entry);
		entry->min_amount = entry->min_quantity;
		entry->max_amount = entry->max_quantity;
		entry->mean_amount = ((double) entry->min_quantity + (double) entry->max_quantity) / 2;
		table->has_luck |= entry->luck_key != NULL;
		table->ends_at =
			Max(table->ends_at, nested && nested->in_play ? nested->ends_at : own_goods_end(entry));
	}
}

bool
loot_is_too_large(const LootTable *table)
{
	return table->depth > MAX_LOOT_DEPTH || table->most_draws > MAX_LOOT_DRAWS ||
		   table->most_items > MAX_BATCH;
}

static int64
luck_of(const LootEntry *entry, const int64 *luck)
{
	return luck ? luck[entry - entry->loot_table->entries.rows] : 0;
}

/* In a box, this is what is left of the entry. */
int64
loot_weight(const LootEntry *entry, const int64 *luck)
{
	return entry->in_play ? Max(entry->weight - luck_of(entry, luck), 0) : 0;
}

int64
loot_total_weight(const LootTable *table, const int64 *luck)
{
	int64 total = 0;

	foreach_row(entry, table->entries)
		total += loot_weight(entry, luck);
	return total;
}

/* The chance that the entry hits if it is tried. */
Decimal
loot_chance(const LootEntry *entry, const int64 *luck)
{
	return entry->in_play ? chance_with_pity(entry->chance, entry->pity, luck_of(entry, luck)) : 0;
}

static const LootEntry *
pick_entry(const LootTable *table, int64 *luck, Dice *dice)
{
	const LootEntry *entries = table->entries.rows;
	Choice *choices = palloc(table->entries.count * sizeof(Choice));
	int picked;

	for (int i = 0; i < table->entries.count; i++)
		choices[i] = (Choice){loot_outcome(&entries[i]), loot_weight(&entries[i], luck)};
	picked = roll_pick(dice, choices, table->entries.count);
	pfree(choices);

	if (luck != NULL)
		luck[picked]++;
	return &entries[picked];
}

/* The roll is one miss for each key that no entry hit with, whether or not it was tried. */
static void
count_misses(const LootTable *table, int64 *luck, const LootEntry **hits, int nhits)
{
	Tally missed = {0};

	foreach_row(entry, table->entries)
	{
		if (entry->luck_key != NULL && entry->in_play)
			tally_put(&missed, entry->luck_key, saturating_add(luck_of(entry, luck), 1));
	}
	for (int i = 0; i < nhits; i++)
	{
		if (hits[i]->luck_key != NULL)
			tally_put(&missed, hits[i]->luck_key, 0);
	}
	for (int i = 0; i < table->entries.count; i++)
	{
		if (table->entries.rows[i].luck_key != NULL)
			luck[i] = tally_get_or(&missed, table->entries.rows[i].luck_key, luck[i]);
	}
}

/*
 * Decide one roll of a table that is in play and, if it is a box, not empty.
 * Updates the luck, and returns how many entries it has put into "hits".
 */
int
roll_entries(const LootTable *table, int64 *luck, Dice *dice, const LootEntry **hits)
{
	int nhits = 0;

	if (picks_by_weight(table))
	{
		hits[0] = pick_entry(table, luck, dice);
		return 1;
	}

	foreach_row(entry, table->entries)
	{
		if (entry->in_play && (nhits == 0 || table->kind == LOOT_EACH) &&
			roll_for(dice, loot_outcome(entry), loot_chance(entry, luck)))
			hits[nhits++] = entry;
	}
	if (luck != NULL)
		count_misses(table, luck, hits, nhits);
	return nhits;
}

/* How much an entry that has hit gives, or how often it uses its nested table. */
int64
roll_quantity(const LootEntry *entry, Dice *dice)
{
	if (is_blank(entry))
		return 0;
	return roll_between(dice, entry->min_quantity, entry->max_quantity);
}
