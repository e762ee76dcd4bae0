/*
 * loot_means.c
 *		What the loot tables of one version give on average, for the search for loops.
 *
 * That is the same in every mode, so a table is worked out once, when it is first wanted.
 */
#include "postgres.h"

#include <math.h>

#include "miscadmin.h"

#include "compile/loot_means.h"
#include "rules/loot.h"
#include "rules/loot_amounts.h"

/* For all tables together, in the units of loot_chances.c.  Bounds may take as much again. */
#define LOOT_WORK 500000000
#define WORK_FOR_ENTRY 50

LootMeans *
new_loot_means(const Ruleset *rules)
{
	LootMeans *loot = palloc(sizeof(LootMeans));
	Tally users = {0};

	*loot = (LootMeans){rules, new_hash("game_rules loot", sizeof(LootTable *), sizeof(TableDrops)),
						CurrentMemoryContext};
	foreach_row(entry, rules->loot_entries)
	{
		int64 table = entry->loot_table - rules->loot_tables.rows;

		CHECK_FOR_INTERRUPTS();
		if (entry->pity_key == NULL || !entry->in_play || !entry->loot_table->in_play)
			continue;
		if (tally_get_or(&users, entry->luck_key, table) != table)
			tally_put(&loot->shared, entry->luck_key, entry - rules->loot_entries.rows + 1);
		tally_put(&users, entry->luck_key, table);
	}
	return loot;
}

/* NULL unless several tables have the entry's pity_key.  All its entries get the same pointer. */
const char *
shared_luck_key(const LootMeans *loot, const LootEntry *entry)
{
	int64 place = entry->pity_key ? tally_get(&loot->shared, entry->luck_key) : 0;

	return place > 0 ? loot->rules->loot_entries.rows[place - 1].luck_key : NULL;
}

/* Where the means depend on other tables, or are too much work, this takes a bound on them. */
static void
calculate_drops(LootMeans *loot, TableDrops *found)
{
	LootCalculator calculator = loot_calculator(found->table);
	const Nest *nest = calculator.nest;
	double *rolls = palloc0(nest->ntables * sizeof(double));
	double *means;
	bool exact = loot->work <= LOOT_WORK;

	for (int i = 0; exact && i < nest->nentries; i++)
		exact = shared_luck_key(loot, nest->entries[i]->entry) == NULL;
	means = exact ? mean_amounts(&calculator) : NULL;
	for (int i = 0; exact && i < nest->nentries; i++)
		exact = !isnan(means[i]);
	if (!exact)
		means = most_amounts(nest, &loot->shared, rolls);

	found->drops = palloc(nest->nentries * sizeof(Drop));
	for (int i = 0; i < nest->nentries; i++)
	{
		const NestEntry *own = nest->entries[i];

		found->drops[found->count++] = (Drop){own->entry, means[i], rolls[own->table->place]};
	}
	loot->work += work_done(&calculator) + (int64) nest->nentries * WORK_FOR_ENTRY;
	pfree(means);
	pfree(rolls);
	close_calculator(&calculator);
}

const TableDrops *
drops_of(LootMeans *loot, const LootTable *table)
{
	bool known;
	TableDrops *found = hash_search(loot->by_table, &table, HASH_ENTER, &known);

	if (!known)
	{
		MemoryContext caller = MemoryContextSwitchTo(loot->memory);

		*found = (TableDrops){table};
		if (loot->work <= 2 * LOOT_WORK)
			calculate_drops(loot, found);
		else
			loot->unknown = lappend(loot->unknown, unconstify(LootTable *, table));
		MemoryContextSwitchTo(caller);
	}
	return found;
}
