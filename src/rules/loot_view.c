/*
 * loot_view.c
 *		Loot tables as an audience meets them.
 *
 * A table that modifiers change is copied, and so is each table that nests it.  A copy is a
 * LootTable like any other, so the roll and every calculation take it as it is, and agree.
 * It lasts until the view is closed, and shares its keys and goods with the rules.
 */
#include "rules/base.h"

#include "rules/loot_view.h"
#include "rules/quotas.h"

/* In place of a copy's number */
#define UNCHANGED (-1)
#define NOT_MET (-2)

/* The modifiers of some of a table's entries */
typedef struct Treatment
{
	Modifiers modifiers;
	const Adjustment *adjustment;
	bool known;
} Treatment;

/* For each entry, what applies to its chance or weight, of the rows that hold for its table. */
static Treatment *
treat_entries(Audience *audience, const LootTable *table, Modifiers holding)
{
	Treatment *of_entries = palloc(table->entries.count * sizeof(Treatment));
	Treatment *of_outcomes = palloc0((holding.count + 1) * sizeof(Treatment));
	Tally named = {0}; /* each outcome's place in of_outcomes, where 0 is for all the others */

	for (int i = 0; i < holding.count; i++)
	{
		const char *outcome = strstr(holding.rows[i]->subject, OUTCOME_MARK);

		if (outcome != NULL)
			tally_put(&named, outcome + 1, i + 1);
	}
	for (int i = 0; i < table->entries.count; i++)
	{
		int64 place = tally_get(&named, loot_outcome(&table->entries.rows[i]));
		Treatment *treatment = &of_outcomes[place];

		if (!treatment->known)
		{
			Modifiers modifiers =
				applying_modifiers(holding, MODIFIES_LOOT_CHANCE,
								   place > 0 ? holding.rows[place - 1]->subject : table->key);

			note_applied(audience, modifiers);
			*treatment = (Treatment){modifiers, adjustment_of(modifiers), true};
		}
		of_entries[i] = *treatment;
	}
	pfree(of_outcomes);
	return of_entries;
}

/* An entry's weight in units of 1 / scale.  Clears *whole if that had to be rounded down. */
static int64
scaled_weight(int64 weight, Modifiers modifiers, int64 scale, bool *whole)
{
	Product exact;

	if (modifiers.count == 0)
		return saturating_times(weight, scale);
	exact = modified(weight, modifiers);
	product_times(&exact, scale, 1);
	weight = product_saturate(&exact, ROUND_DOWN);
	*whole &= weight == product_saturate(&exact, ROUND_UP);
	product_free(&exact);
	return weight;
}

/*
 * 1.5 times a weight of 1 is no whole number, so all weights are multiplied by the least
 * power of ten that makes them whole.  Only where their sum might then not fit are they rounded.
 */
static void
reweigh(LootTable *table, const Treatment *treatments)
{
	LootEntry *entries = table->entries.rows;
	int64 most = PG_INT64_MAX / table->entries.count;
	int64 scale = 1;
	bool whole;

	for (;; scale *= 10)
	{
		int64 largest = scale;

		CHECK_FOR_INTERRUPTS();
		whole = true;
		for (int i = 0; i < table->entries.count; i++)
		{
			int64 weight = scaled_weight(entries[i].weight, treatments[i].modifiers, scale, &whole);

			largest = Max(largest, weight);
		}
		if (whole || largest >= most / 10)
			break;
	}

	table->weight_scale = scale;
	for (int i = 0; i < table->entries.count; i++)
	{
		int64 weight = scaled_weight(entries[i].weight, treatments[i].modifiers, scale, &whole);

		entries[i].weight = Min(weight, most);
	}
	measure_loot_table(table);
	for (int i = 0; i < table->entries.count; i++)
	{
		const char *outcome = loot_outcome(&entries[i]);

		if (treatments[i].modifiers.count > 0)
			tally_put(&table->reweighed, outcome,
					  tally_get(&table->reweighed, outcome) + loot_weight(&entries[i], NULL));
	}
}

static void
modify_chances(Audience *audience, LootTable *table, Modifiers holding)
{
	Treatment *treatments = treat_entries(audience, table, holding);

	if (table->kind == LOOT_WEIGHTED)
		reweigh(table, treatments);
	for (int i = 0; !picks_by_weight(table) && i < table->entries.count; i++)
		table->entries.rows[i].pity.adjustment = treatments[i].adjustment;
	pfree(treatments);
}

/* Rolls are added only as far as one use stays within the limits. */
static void
modify_rolls(LootTable *table, Modifiers modifiers, bool may_grow)
{
	int32 written = table->rolls;
	int64 wanted = modified_amount(written, modifiers);

	table->rolls = (int32) Min(wanted, may_grow ? MAX_LOOT_ROLLS : written);
	measure_loot_table(table);
	while (table->rolls > written && loot_is_too_large(table))
	{
		table->rolls--;
		measure_loot_table(table);
	}
}

/* An entry that can give nothing keeps its chance, and so the others keep theirs. */
static void
show_what_is_given(Audience *audience, LootEntry *entry)
{
	Modifiers modifiers = {0};

	if (entry->nested_table ? !entry->nested_table->can_give
							: goods_end(&entry->goods) <= audience->time)
	{
		entry->goods = (Goods){0};
		entry->nested_table = NULL;
	}
	if (entry->goods.resource != NULL)
		modifiers = modifiers_for(audience, MODIFIES_REWARD, entry->goods.resource->key);
	if (modifiers.count == 0)
		return;
	entry->min_amount = modified_amount(entry->min_quantity, modifiers);
	entry->max_amount = modified_amount(entry->max_quantity, modifiers);
	entry->mean_amount = mean_modified(entry->min_quantity, entry->max_quantity, modifiers);
}

static bool
may_give_otherwise(const LootView *view)
{
	const Ruleset *rules = view->audience->rules;

	return view->for_odds && (rules->modifier_index.by_target[MODIFIES_REWARD].count > 0 ||
							  rules->resource_ends.size + rules->template_ends.size > 0);
}

static LootTable *
add_copy(LootView *view, const LootTable *table)
{
	LootTable *copy = palloc(sizeof(LootTable));
	size_t bytes = table->entries.count * sizeof(LootEntry);

	*copy = *table;
	copy->entries.rows = memcpy(palloc(bytes), table->entries.rows, bytes);
	foreach_row(entry, copy->entries)
		entry->loot_table = copy;

	if (view->ncopies == 0)
		view->copies = palloc(sizeof(LootTable *));
	else if ((view->ncopies & (view->ncopies - 1)) == 0)
		view->copies = repalloc(view->copies, sizeof(LootTable *) * 2 * view->ncopies);
	view->copies[view->ncopies++] = copy;
	return copy;
}

static const LootTable *
meet_table(LootView *view, const LootTable *table, bool may_grow)
{
	int64 place = tally_get_or(&view->places[may_grow], table->key, NOT_MET);
	Modifiers chances;
	Modifiers rolls;
	bool differs;
	LootTable *copy;

	CHECK_FOR_INTERRUPTS();
	if (place != NOT_MET)
		return place == UNCHANGED ? table : view->copies[place];

	chances = holding_modifiers(view->audience, MODIFIES_LOOT_CHANCE, table->key);
	rolls = modifiers_for(view->audience, MODIFIES_LOOT_ROLLS, table->key);
	differs = chances.count + rolls.count > 0 || may_give_otherwise(view);
	for (int i = 0; table->depth > 1 && i < table->entries.count; i++)
	{
		const LootTable *nested = table->entries.rows[i].nested_table;

		differs |= nested && nested->in_play && meet_table(view, nested, may_grow) != nested;
	}
	tally_put(&view->places[may_grow], table->key, differs ? view->ncopies : UNCHANGED);
	if (!differs)
		return table;

	copy = add_copy(view, table);
	foreach_row(entry, copy->entries)
	{
		if (entry->nested_table != NULL && entry->nested_table->in_play)
			entry->nested_table = meet_table(view, entry->nested_table, may_grow);
	}
	if (chances.count > 0)
		modify_chances(view->audience, copy, chances);
	modify_rolls(copy, rolls, may_grow);
	foreach_row(entry, copy->entries)
	{
		if (view->for_odds && entry->in_play)
			show_what_is_given(view->audience, entry);
	}
	return copy;
}

/* If the rolls added to nested tables would take a use past the limits, no table gains any. */
const LootTable *
view_loot(LootView *view, const LootTable *table)
{
	const LootTable *seen;

	if (!table->can_give ||
		!(has_loot_modifiers(view->audience->rules) || may_give_otherwise(view)))
		return table;
	seen = meet_table(view, table, true);
	return loot_is_too_large(seen) ? meet_table(view, table, false) : seen;
}

/* Whether modifiers, or the end of its goods, have left a table with nothing to give. */
bool
is_emptied(LootView *view, const LootTable *table)
{
	const LootTable *seen = view_loot(view, table);

	return (table->can_give && !seen->can_give) ||
		   (table->gives_until != NO_GOODS && seen->gives_until <= view->audience->time);
}

/* The table as it is met, or NULL if it cannot be rolled. */
const LootTable *
usable_loot(LootView *view, const LootTable *table)
{
	return table->in_play && !is_emptied(view, table) ? view_loot(view, table) : NULL;
}

void
close_view(LootView *view)
{
	for (int i = 0; i < view->ncopies; i++)
	{
		pfree(view->copies[i]->entries.rows);
		pfree(view->copies[i]);
	}
	if (view->copies != NULL)
		pfree(view->copies);
	for (size_t i = 0; i < lengthof(view->places); i++)
	{
		if (view->places[i].counts != NULL)
			pfree(view->places[i].counts);
	}
}
