/*
 * define_loot.c
 *		The sheets of loot, and what makes them valid.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compile/check_cells.h"
#include "compile/definition.h"
#include "rules/loot.h"

static const Field loot_table_fields[] = {
	COLUMN(loot_tables, key),
	COLUMN(loot_tables, name),
	COLUMN(loot_tables, rolls),
	COLUMN(loot_tables, retired),
	CHOICE(loot_tables, kind, WORDS(loot_tables, kind)),
};

static void
check_loot_tables(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(table, rules->loot_tables)
	{
		bool usable = table->retired;

		foreach_row(entry, table->entries)
			usable |= loot_can_hit(entry);
		if (!usable)
			report(compiler, table, NULL, "has no row with a %s in loot_entries",
				   picks_by_weight(table) ? "weight" : "chance");
	}
}

const SheetDef loot_tables_sheet = {SHEET(loot_tables, loot_table_fields),
									.check = check_loot_tables, .needs = {SHEET_loot_entries},
									.on_demand = true};

static const Field loot_entry_fields[] = {
	PARENT(loot_entries, loot_table, loot_tables, entries),
	COLUMN(loot_entries, position, ORDERS),
	COLUMN(loot_entries, weight, NARROWED(0, MAX_WEIGHT)),
	GOODS(loot_entries),
	COLUMN(loot_entries, min_quantity, NARROWED(1, PG_INT64_MAX / MAX_LOOT_ROLLS)),
	COLUMN(loot_entries, max_quantity, NARROWED(1, PG_INT64_MAX / MAX_LOOT_ROLLS)),
	REFERENCE(loot_entries, nested_table, loot_tables),
	COLUMN(loot_entries, chance),
	COLUMN_AS(loot_entries, pity_step, pity.per_miss),
	COLUMN_AS(loot_entries, pity_after, pity.after),
	COLUMN_AS(loot_entries, guaranteed_after, pity.guaranteed_after),
	COLUMN(loot_entries, pity_key, LABEL),
};

/* The first column that the entry fills of those that go with a chance, or NULL. */
static const char *
chance_column(const LootEntry *entry)
{
	if (entry->chance > 0)
		return "chance";
	if (entry->pity.per_miss > 0)
		return "pity_step";
	if (entry->pity.after > 0)
		return "pity_after";
	if (entry->pity.guaranteed_after > 0)
		return "guaranteed_after";
	return entry->pity_key ? "pity_key" : NULL;
}

static void
link_loot_entry(Compiler *compiler, const LootEntry *entry)
{
	if (link_goods(compiler, entry, &entry->goods) && entry->nested_table != NULL)
		report(compiler, entry, "nested_table", "a row has goods or a nested table, not both");
	if (entry->max_quantity < entry->min_quantity)
		report(compiler, entry, "max_quantity", "%lld is below the min_quantity of %lld",
			   (long long) entry->max_quantity, (long long) entry->min_quantity);
	if (entry->goods.item_template != NULL && entry->max_quantity > MAX_LOOT_ITEMS)
		report(compiler, entry, "max_quantity", "a roll gives at most %d items", MAX_LOOT_ITEMS);
	if (picks_by_weight(entry->loot_table) && chance_column(entry) != NULL)
		report(compiler, entry, chance_column(entry),
			   "%s picks by weight; only the kinds each and first have chances and pity",
			   entry->loot_table->key);
}

/* Only the innermost table that passes a limit is reported. */
static void
check_table_size(Compiler *compiler, const LootTable *table)
{
	foreach_row(entry, table->entries)
	{
		if ((entry->nested_table != NULL && loot_is_too_large(entry->nested_table)) ||
			(entry->goods.item_template != NULL && entry->max_quantity > MAX_LOOT_ITEMS))
			return;
	}

	turn_to(compiler, SHEET_loot_tables);
	if (table->kind != LOOT_WEIGHTED && table->entries.count > MAX_LOOT_ENTRIES)
		report(compiler, table, "kind", "a table of this kind has at most %d entries, not %d",
			   MAX_LOOT_ENTRIES, table->entries.count);
	else if (table->depth > MAX_LOOT_DEPTH)
		report(compiler, table, NULL, "is the first of %d nested tables, and the limit is %d",
			   table->depth, MAX_LOOT_DEPTH);
	else if (table->most_draws > MAX_LOOT_DRAWS)
		report(compiler, table, NULL, "one use can take more than %d draws", MAX_LOOT_DRAWS);
	else if (table->most_items > MAX_BATCH)
		report(compiler, table, NULL, "one use can give more than %d items", MAX_BATCH);
	turn_to(compiler, SHEET_loot_entries);
}

/* The depth of a table that waits for those that it nests.  It is 0 before, and positive after. */
#define WAITING (-1)

/*
 * Prepare a table after all that it nests.  The stack is a list of our own,
 * since a draft may hold a chain of any length.
 */
static void
prepare_nest(Compiler *compiler, LootTable *outermost)
{
	List *stack = list_make1(outermost);

	while (stack != NIL)
	{
		LootTable *table = llast(stack);

		CHECK_FOR_INTERRUPTS();
		if (table->depth != 0)
		{
			stack = list_delete_last(stack);
			if (table->depth == WAITING)
			{
				prepare_loot_table(table);
				check_table_size(compiler, table);
			}
			continue;
		}

		table->depth = WAITING;
		foreach_row(entry, table->entries)
		{
			if (entry->nested_table != NULL && entry->nested_table->depth == WAITING)
			{
				report(compiler, entry, "nested_table", "%s leads back to %s, in a cycle",
					   entry->nested_table->key, table->key);
				entry->nested_table = NULL;
			}
			else if (entry->nested_table != NULL && entry->nested_table->depth == 0)
				stack = lappend(stack, unconstify(LootTable *, entry->nested_table));
		}
	}
}

static void
link_loot_entries(Compiler *compiler, Ruleset *rules)
{
	foreach_row(entry, rules->loot_entries)
		link_loot_entry(compiler, entry);
	foreach_row(table, rules->loot_tables)
		prepare_nest(compiler, table);
}

static void
warn_of_entry(Compiler *compiler, const Ruleset *rules, const LootEntry *entry)
{
	const LootTable *table = entry->loot_table;
	bool modified =
		tally_get_or(&rules->modifier_index.runs[MODIFIES_LOOT_CHANCE], table->key, -1) >= 0;
	Pity pity = entry->pity;

	if (!loot_can_hit(entry) && !modified)
		warn(compiler, entry, picks_by_weight(table) ? "weight" : "chance",
			 "is empty or 0, so the entry never comes");
	else if (entry->nested_table != NULL && !entry->nested_table->in_play)
		warn(compiler, entry, "nested_table", "%s has nothing to give, so the entry is left out",
			 entry->nested_table->key);

	if (!picks_by_weight(table) && entry->weight > 0)
		warn(compiler, entry, "weight", "is not used, since %s goes by chances", table->key);
	if (pity.after > 0 && pity.per_miss == 0)
		warn(compiler, entry, "pity_after", "does nothing without a pity_step");
	if (pity.per_miss > 0 && pity.guaranteed_after > 0 && pity.guaranteed_after - 1 <= pity.after)
		warn(compiler, entry, "pity_step", "does nothing, since the guarantee comes first");
}

/*
 * Retiring goods must not leave players to pay for nothing.  A table with no
 * entry in play is safe, since it cannot be rolled.
 */
static void
check_retired_entries(Compiler *compiler, const LootTable *table)
{
	const LootEntry *lost = NULL;
	const LootEntry *lost_certain = NULL;
	bool gives = false;
	bool certain = false;

	foreach_row(entry, table->entries)
	{
		if (!loot_can_hit(entry) || is_blank(entry))
			continue;
		if (entry->in_play)
		{
			gives = true;
			certain |= entry->chance == DECIMAL_ONE;
			continue;
		}
		lost = entry;
		if (entry->chance == DECIMAL_ONE)
			lost_certain = entry;
	}

	if (table->in_play && lost != NULL && !gives)
		report(compiler, lost, NULL,
			   "is left out, so that every roll gives nothing: replace %s, or retire the table",
			   loot_outcome(lost));
	else if (table->in_play && lost_certain != NULL && !certain)
		report(compiler, lost_certain, NULL,
			   "was certain and is left out, so that a roll can give nothing: replace %s, or "
			   "delete the entry if that is meant",
			   loot_outcome(lost_certain));
}

static void
check_loot_entries(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(table, rules->loot_tables)
	{
		const LootEntry *certain = NULL;

		if (table->retired)
			continue;
		check_retired_entries(compiler, table);
		foreach_row(entry, table->entries)
		{
			warn_of_entry(compiler, rules, entry);
			if (certain != NULL)
				warn(compiler, entry, "position", "is never tried, since position %d always hits",
					 certain->position);
			else if (table->kind == LOOT_FIRST && loot_chance(entry, NULL) == DECIMAL_ONE)
				certain = entry;
		}
	}
}

const SheetDef loot_entries_sheet = {SHEET(loot_entries, loot_entry_fields),
									 .link = link_loot_entries, .check = check_loot_entries};
