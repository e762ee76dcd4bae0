/*
 * loot_means.c
 *		What the loot tables of one version give on average, for the search for loops.
 *
 * That is the same in every mode that no modifier names, so a table is worked out once for
 * all of those, when it is first wanted.
 */
#include "postgres.h"

#include <math.h>

#include "miscadmin.h"
#include "utils/memutils.h"

#include "compile/best_loot.h"
#include "compile/loot_means.h"
#include "pg/compat.h"
#include "rules/loot_amounts.h"
#include "rules/loot_view.h"

/* For all tables together, in the units of loot_chances.c.  Bounds may take as much again. */
#define LOOT_WORK 500000000
#define WORK_FOR_ENTRY 50

/* In all the windows of one table, while there is work to spare */
#define MOST_ENTRIES 50000

typedef struct TableInMode
{
	const LootTable *table;
	const GameMode *mode;
} TableInMode;

typedef struct KnownTable
{
	TableInMode key;
	List *windows; /* of TableDrops */
} KnownTable;

LootMeans *
new_loot_means(const Ruleset *rules, int64 now)
{
	LootMeans *loot = palloc(sizeof(LootMeans));
	Tally users = {0};

	*loot = (LootMeans){rules, new_prospects(rules, now),
						new_hash("game_rules loot", sizeof(TableInMode), sizeof(KnownTable)),
						CurrentMemoryContext};
	foreach_row(entry, rules->loot_entries)
	{
		int64 table = entry->loot_table - rules->loot_tables.rows;

		CHECK_FOR_INTERRUPTS();
		if (entry->pity_key == NULL || !(entry->in_play || has_loot_modifiers(rules)) ||
			!entry->loot_table->in_play)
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

/* The row of the rules of which best_loot() may have made this copy. */
static const LootEntry *
written_entry(const Ruleset *rules, const LootEntry *entry)
{
	return find_row(rules->loot_tables, entry->loot_table->key)->entries.rows +
		   (entry - entry->loot_table->entries.rows);
}

/* Where the means depend on other tables, or are too much work, this takes a bound on them. */
static TableDrops *
calculate_drops(LootMeans *loot, const LootTable *table)
{
	TableDrops *found = MemoryContextAllocZero(loot->memory, sizeof(TableDrops));
	LootCalculator calculator = loot_calculator(table);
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

	found->drops = MemoryContextAlloc(loot->memory, nest->nentries * sizeof(Drop));
	for (int i = 0; i < nest->nentries; i++)
	{
		const NestEntry *own = nest->entries[i];

		found->drops[found->count++] =
			(Drop){written_entry(loot->rules, own->entry), means[i], rolls[own->table->place]};
	}
	loot->work += work_done(&calculator) + (int64) nest->nentries * WORK_FOR_ENTRY;
	close_calculator(&calculator);
	return found;
}

static List *
drops_by_window(LootMeans *loot, Outlook outlook, const LootTable *table)
{
	List *windows = loot_windows(outlook, table, loot->work <= LOOT_WORK ? MOST_ENTRIES : 1);
	MemoryContext scratch =
		AllocSetContextCreate(loot->memory, "game_rules window", ALLOCSET_DEFAULT_SIZES);
	List *found = NIL;

	foreach_ptr(const Window, window, windows)
	{
		const LootTable *best;
		TableDrops *drops;

		MemoryContextSwitchTo(scratch);
		best = best_loot(outlook, table, *window);
		drops = best->can_give ? calculate_drops(loot, best) : NULL;
		MemoryContextSwitchTo(loot->memory);
		MemoryContextReset(scratch);
		if (drops != NULL)
			found = lappend(found, drops);
	}
	MemoryContextDelete(scratch);
	return found;
}

/* A TableDrops for each stretch of time in which modifiers give the table other odds. */
const List *
drops_of(LootMeans *loot, Outlook outlook, const LootTable *table)
{
	bool known;
	KnownTable *found =
		hash_search(loot->by_table, &(TableInMode){table, outlook.mode}, HASH_ENTER, &known);

	if (!known)
	{
		MemoryContext caller = MemoryContextSwitchTo(loot->memory);

		found->windows = NIL;
		if (loot->work <= 2 * LOOT_WORK)
			found->windows = drops_by_window(loot, outlook, table);
		else
			loot->unknown = list_append_unique_ptr(loot->unknown, unconstify(LootTable *, table));
		MemoryContextSwitchTo(caller);
	}
	return found->windows;
}
