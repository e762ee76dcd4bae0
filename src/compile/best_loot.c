/*
 * best_loot.c
 *		Loot tables at the best that modifiers can make of each entry.
 *
 * Where entries compete, one's gain is another's loss, so no one choice of modifiers is the
 * best.  Time is therefore cut at the dates of such modifiers, and each window has a table of
 * its own.  Within it, a modifier that may or may not hold counts for each entry as suits
 * that entry.  Such a table is only for working out means.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compile/best_loot.h"
#include "pg/compat.h"
#include "rules/loot_view.h"

#define MAX_WINDOWS 256

/* The copies that are made for one window */
typedef struct Copies
{
	Outlook outlook;
	Window window;
	Tally places; /* by key, from 1 */
	List *tables;
} Copies;

/* What the modifiers of an entry's chance or weight can come to */
typedef struct Extremes
{
	Modifiers low;
	Modifiers high;
} Extremes;

static int
by_time(const void *a, const void *b)
{
	return (*(const int64 *) a > *(const int64 *) b) - (*(const int64 *) a < *(const int64 *) b);
}

/* Add the rows that shift chances between the entries of a table, or of those that it nests. */
static void
gather_shifts(Outlook outlook, const LootTable *table, Tally *seen, Modifiers *shifts, int *entries)
{
	Modifiers rows = rows_of_run(outlook, MODIFIES_LOOT_CHANCE, table->key);

	CHECK_FOR_INTERRUPTS();
	tally_put(seen, table->key, 1);
	*entries += table->entries.count;
	for (int i = 0; i < rows.count && table->kind != LOOT_EACH; i++)
		append_modifier(shifts, rows.rows[i]);
	foreach_row(entry, table->entries)
	{
		if (entry->nested_table != NULL && tally_get(seen, entry->nested_table->key) == 0)
			gather_shifts(outlook, entry->nested_table, seen, shifts, entries);
	}
}

/* They cover all time to come.  Neighbours are joined to keep their entries to so many in all. */
List *
loot_windows(Outlook outlook, const LootTable *table, int most_entries)
{
	Window rest = outlook.prospects->window;
	Modifiers shifts = {0};
	List *windows = NIL;
	int entries = 1;
	int count = 0;
	int64 *cuts;
	int step;

	if (has_loot_modifiers(outlook.prospects->rules))
		gather_shifts(outlook, table, &(Tally){0}, &shifts, &entries);
	cuts = palloc((2 * shifts.count + 1) * sizeof(int64));
	foreach_modifier(row, shifts)
	{
		cuts[count++] = row->starts_at;
		cuts[count++] = row->ends_at;
	}
	qsort(cuts, count, sizeof(int64), by_time);
	step = count / Max(Min(most_entries / entries, MAX_WINDOWS), 1) + 1;

	for (int i = step - 1; rest.from < rest.until; i += step)
	{
		int64 cut = i < count ? cuts[i] : rest.until;
		Window *window;

		if (cut <= rest.from)
			continue;
		window = palloc(sizeof(Window));
		*window = (Window){rest.from, cut};
		windows = lappend(windows, window);
		rest.from = cut;
	}
	return windows;
}

static const char *
outcome_named(const Modifier *row)
{
	const char *mark = strstr(row->subject, OUTCOME_MARK);

	return mark ? mark + 1 : NULL;
}

/* Of the rows of a table, those about all its entries or about this outcome. */
static Extremes
extremes_for(Prospects *prospects, Modifiers of_table, const char *outcome, Window window)
{
	Modifiers rows = {0};
	int64 work = 0;

	foreach_modifier(row, of_table)
	{
		if (outcome_named(row) == NULL || strcmp(outcome_named(row), outcome) == 0)
			append_modifier(&rows, row);
	}
	return (Extremes){extreme_of(prospects->rules, rows, LOWEST, window, &work),
					  extreme_of(prospects->rules, rows, HIGHEST, window, &work)};
}

/* The highest at any time to come */
Modifiers
extreme_chance(Outlook outlook, const LootEntry *entry)
{
	return extremes_for(outlook.prospects,
						rows_of_run(outlook, MODIFIES_LOOT_CHANCE, entry->loot_table->key),
						loot_outcome(entry), outlook.prospects->window)
		.high;
}

/* Of one hit */
double
best_mean_amount(Outlook outlook, const LootEntry *entry)
{
	Modifiers modifiers = {0};

	if (gives_goods(entry) && goods_end(&entry->goods) <= outlook.prospects->window.from)
		return 0;
	if (entry->goods.resource != NULL)
		modifiers = extreme_modifiers(outlook, MODIFIES_REWARD, loot_outcome(entry), HIGHEST);
	return modifiers.count > 0 ? mean_modified(entry->min_quantity, entry->max_quantity, modifiers)
							   : entry->mean_amount;
}

/* An element for each entry, or NULL if no row bears on the table within the window. */
static Extremes *
extremes_of_entries(const Copies *copies, const LootTable *table)
{
	Prospects *prospects = copies->outlook.prospects;
	Modifiers all = rows_of_run(copies->outlook, MODIFIES_LOOT_CHANCE, table->key);
	Modifiers rows = {0};
	Tally named = {0}; /* the first entry of each outcome that a row names, once it is met */
	Extremes others;
	Extremes *extremes;

	foreach_modifier(row, all)
	{
		if (!holds_within(row, copies->window))
			continue;
		append_modifier(&rows, row);
		if (outcome_named(row) != NULL)
			tally_put(&named, outcome_named(row), table->entries.count);
	}
	if (rows.count == 0 || table->kind == LOOT_BOX)
		return NULL;

	others = extremes_for(prospects, rows, "", copies->window);
	extremes = palloc(table->entries.count * sizeof(Extremes));
	for (int i = 0; i < table->entries.count; i++)
	{
		const char *outcome = loot_outcome(&table->entries.rows[i]);
		int64 first = tally_get_or(&named, outcome, -1);

		if (first < i)
			extremes[i] = first < 0 ? others : extremes[first];
		else
		{
			extremes[i] = extremes_for(prospects, rows, outcome, copies->window);
			tally_put(&named, outcome, i);
		}
	}
	return extremes;
}

static double
modified_weight(int64 weight, Modifiers modifiers)
{
	double plus = 0;
	double factor = 1;

	foreach_modifier(row, modifiers)
	{
		plus += (double) row->plus / DECIMAL_ONE;
		factor *= (double) row->factor / DECIMAL_ONE;
	}
	return Min(Max((double) weight + plus, 0) * Min(factor, 1e30), 1e30);
}

static bool
can_drop(const LootEntry *entry)
{
	return entry->nested_table ? entry->nested_table->in_play : !goods_retired(&entry->goods);
}

/* Each entry gets a weight of 1, and a mean that makes up for that. */
static void
share_out(LootTable *table, const Extremes *extremes)
{
	LootEntry *entries = table->entries.rows;
	double least_total = 0;
	int count = 0;

	for (int i = 0; i < table->entries.count; i++)
	{
		if (!can_drop(&entries[i]))
			continue;
		least_total += modified_weight(entries[i].weight, extremes[i].low);
		count += modified_weight(entries[i].weight, extremes[i].high) > 0;
	}
	for (int i = 0; i < table->entries.count; i++)
	{
		double own = modified_weight(entries[i].weight, extremes[i].high);
		double others = least_total - modified_weight(entries[i].weight, extremes[i].low);

		entries[i].weight = own > 0 && can_drop(&entries[i]);
		if (entries[i].weight > 0)
			entries[i].mean_amount *= count * own / (own + Max(others, 0));
	}
}

/* In a table of the kind "first", each entry is then tried as often as it could be. */
static void
raise_chances(LootTable *table, const Extremes *extremes)
{
	double reached = 1;

	for (int i = 0; i < table->entries.count; i++)
	{
		LootEntry *entry = &table->entries.rows[i];

		entry->pity.adjustment = adjustment_of(extremes[i].high);
		entry->mean_amount *= reached;
		if (table->kind == LOOT_FIRST && can_drop(entry))
			reached *= 1 - (double) adjusted_chance(entry->chance, adjustment_of(extremes[i].low)) /
							   DECIMAL_ONE;
	}
	table->kind = LOOT_EACH;
}

static const LootTable *
copy_at_best(Copies *copies, const LootTable *table)
{
	int place = (int) tally_get(&copies->places, table->key);
	size_t bytes = table->entries.count * sizeof(LootEntry);
	const Extremes *extremes;
	LootTable *copy;
	int64 rolls;

	CHECK_FOR_INTERRUPTS();
	if (place > 0 && copies->tables != NIL)
		return list_nth(copies->tables, place - 1);
	copy = memcpy(palloc(sizeof(LootTable)), table, sizeof(LootTable));
	copy->entries.rows = memcpy(palloc(bytes), table->entries.rows, bytes);
	copies->tables = lappend(copies->tables, copy);
	tally_put(&copies->places, table->key, list_length(copies->tables));

	foreach_row(entry, copy->entries)
	{
		entry->loot_table = copy;
		entry->mean_amount = best_mean_amount(copies->outlook, entry);
		if (entry->nested_table != NULL && entry->nested_table->in_play)
			entry->nested_table = copy_at_best(copies, entry->nested_table);
	}
	if ((extremes = extremes_of_entries(copies, table)) != NULL)
		(table->kind == LOOT_WEIGHTED ? share_out : raise_chances)(copy, extremes);
	rolls = modified_amount(
		table->rolls, extreme_modifiers(copies->outlook, MODIFIES_LOOT_ROLLS, table->key, HIGHEST));
	copy->rolls = (int32) Max(Min(rolls, MAX_LOOT_ROLLS), 1);
	measure_loot_table(copy);
	copy->in_play = copy->can_give;
	return copy;
}

/* It is allocated in the current memory context, unless it is the table itself. */
const LootTable *
best_loot(Outlook outlook, const LootTable *table, Window window)
{
	const Ruleset *rules = outlook.prospects->rules;

	if (rules->modifiers.count + rules->resource_ends.size + rules->template_ends.size == 0)
		return table;
	return copy_at_best(&(Copies){outlook, window}, table);
}
