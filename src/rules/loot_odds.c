/*
 * loot_odds.c
 *		The published odds of loot tables, and of the areas and actions that roll them.
 */
#include "rules/base.h"

#include "rules/loot.h"
#include "rules/loot_amounts.h"
#include "rules/loot_view.h"
#include "rules/odds.h"

/* A line for the entry, without its chances. */
Odds
loot_line(const char *kind, const char *subject, const LootEntry *entry, AmountRange range)
{
	const Rarity *rarity = goods_rarity(&entry->goods);

	return (Odds){kind,
				  subject,
				  .outcome = loot_outcome(entry),
				  .name =
					  entry->nested_table ? entry->nested_table->name : goods_name(&entry->goods),
				  .rarity = rarity ? rarity->key : NULL,
				  .has_amount = !is_blank(entry),
				  .min_amount = range.min,
				  .max_amount = range.max};
}

/* What tells one prize from another.  Its members are all of one size, so it has no padding. */
typedef struct Prize
{
	uint64 resource;
	uint64 item_template;
	uint64 rarity;
	uint64 nested_table;
	int64 min_quantity;
	int64 max_quantity;
} Prize;

typedef struct Source
{
	Prize prize;
	int place; /* among the nest's entries */
} Source;

/* Which entries have one line between them */
typedef enum Grouping
{
	BY_ENTRY,
	BY_PRIZE, /* the same goods in the same quantities */
	BY_GOODS
} Grouping;

static Prize
prize_of(const LootEntry *entry, Grouping grouping)
{
	if (is_blank(entry))
		return (Prize){0};
	return (Prize){(uintptr_t) entry->goods.resource,
				   (uintptr_t) entry->goods.item_template,
				   (uintptr_t) goods_rarity(&entry->goods),
				   (uintptr_t) entry->nested_table,
				   grouping == BY_PRIZE ? entry->min_quantity : 0,
				   grouping == BY_PRIZE ? entry->max_quantity : 0};
}

static int
compare_sources(const void *a, const void *b)
{
	int order = memcmp(a, b, sizeof(Prize));

	return order != 0 ? order : ((const Source *) a)->place - ((const Source *) b)->place;
}

/* A table's entries in sets, each of which stands at the place of its first entry */
typedef struct Listing
{
	LootCalculator calculator;
	NestEntry **sorted;
	Wanted *sets;
	AmountRange *ranges;
} Listing;

static Listing
open_listing(const LootTable *table, Grouping grouping)
{
	Listing listing = {loot_calculator(table)};
	const Nest *nest = listing.calculator.nest;
	Source *sources = palloc(nest->nentries * sizeof(Source));

	for (int i = 0; i < nest->nentries; i++)
		sources[i] = (Source){prize_of(nest->entries[i]->entry, grouping), i};
	if (grouping != BY_ENTRY)
		qsort(sources, nest->nentries, sizeof(Source), compare_sources);

	listing.sorted = palloc(nest->nentries * sizeof(NestEntry *));
	listing.sets = palloc0(nest->nentries * sizeof(Wanted));
	for (int i = 0, first = 0; i < nest->nentries; i++)
	{
		if (grouping == BY_ENTRY ||
			memcmp(&sources[i].prize, &sources[first].prize, sizeof(Prize)) != 0)
			first = i;
		listing.sorted[i] = nest->entries[sources[i].place];
		listing.sets[sources[first].place] = (Wanted){&listing.sorted[first], i - first + 1};
	}
	pfree(sources);
	listing.ranges = amount_ranges(nest, listing.sets);
	return listing;
}

static void
close_listing(Listing *listing)
{
	pfree(listing->ranges);
	pfree(listing->sets);
	pfree(listing->sorted);
	close_calculator(&listing->calculator);
}

/* Puts the lines of what uses a table.  Those of nested tables have tier_kind, unless it is NULL.
 */
typedef void (*TableLister)(const char *kind, const char *tier_kind, const char *subject,
							const LootTable *table, OddsReader *reader);

/* A weighted table that nests none has a line for each entry, with an exact chance. */
static void
list_plain_table(const char *kind, const char *subject, const LootTable *table, OddsReader *reader)
{
	Listing listing = open_listing(table, BY_ENTRY);

	foreach_own(own, outermost_table(listing.calculator.nest))
	{
		Odds odds = loot_line(kind, subject, own->entry, listing.ranges[own->place]);

		odds.rolls = table->rolls;
		odds.favourable = loot_weight(own->entry, NULL);
		odds.range = own->table->total_weight;
		odds.has_effective = table->rolls > 1;
		for (int i = 0; i < table->rolls; i++)
			odds.effective += (1 - odds.effective) * (double) odds.favourable / (double) odds.range;
		reader->put(reader, &odds);
	}
	close_listing(&listing);
}

static void
list_nest(const char *kind, const char *tier_kind, const char *subject, const LootTable *table,
		  OddsReader *reader)
{
	static const Tally no_luck = {0};
	Listing listing = open_listing(table, BY_PRIZE);
	const Nest *nest = listing.calculator.nest;
	int *first = first_as_likely(nest, listing.sets, &no_luck);
	double *chances = palloc(nest->nentries * sizeof(double));
	double *effective = palloc(nest->nentries * sizeof(double));
	bool *known = palloc0(nest->nentries * sizeof(bool));

	for (int i = 0; i < nest->nentries; i++)
	{
		const LootEntry *entry = nest->entries[i]->entry;
		Odds odds =
			loot_line(entry->nested_table ? tier_kind : kind, subject, entry, listing.ranges[i]);

		if (listing.ranges[i].max == 0 || odds.kind == NULL)
			continue;
		if (!known[first[i]])
		{
			chances[first[i]] = next_roll_chance(&listing.calculator, listing.sets[i], &no_luck);
			effective[first[i]] = long_run_chance(&listing.calculator, listing.sets[i]);
			known[first[i]] = true;
		}

		odds.rolls = table->rolls;
		odds.calculated = chances[first[i]];
		odds.has_effective = true;
		odds.effective = effective[first[i]];
		if (odds.calculated != 0 || odds.effective != 0)
			reader->put(reader, &odds);
	}
	pfree(known);
	pfree(effective);
	pfree(chances);
	pfree(first);
	close_listing(&listing);
}

static void
list_chances(const char *kind, const char *tier_kind, const char *subject, const LootTable *table,
			 OddsReader *reader)
{
	if (table->kind == LOOT_WEIGHTED && table->depth == 1)
		list_plain_table(kind, subject, table, reader);
	else
		list_nest(kind, tier_kind, subject, table, reader);
}

/* A line for each of the goods that the table gives, by whichever entries. */
static void
list_amounts(const char *kind, const char *tier_kind, const char *subject, const LootTable *table,
			 OddsReader *reader)
{
	Listing listing = open_listing(table, BY_GOODS);
	const Nest *nest = listing.calculator.nest;
	double *means = mean_amounts(&listing.calculator);

	for (int i = 0; i < nest->nentries; i++)
	{
		const LootEntry *entry = nest->entries[i]->entry;
		Odds odds =
			loot_line(entry->nested_table ? tier_kind : kind, subject, entry, listing.ranges[i]);

		for (int n = 0; n < listing.sets[i].count; n++)
			odds.mean_amount += means[listing.sets[i].entries[n]->place];
		if (odds.kind != NULL && odds.has_amount && odds.max_amount > 0 && odds.mean_amount != 0)
			reader->put(reader, &odds);
	}
	pfree(means);
	close_listing(&listing);
}

static void
list_subjects(Audience *audience, TableLister list, OddsReader *reader)
{
	const Ruleset *rules = audience->rules;
	LootView view = {audience, .for_odds = true};
	const LootTable *seen;

	foreach_row(table, rules->loot_tables)
	{
		if ((seen = usable_loot(&view, table)) != NULL)
			list("loot", "nested_loot", table->key, seen, reader);
	}
	foreach_row(area, rules->exploration_areas)
	{
		if (!area->offer.retired && (seen = usable_loot(&view, area->offer.loot_table)) != NULL)
			list("exploration", NULL, area->offer.key, seen, reader);
	}
	foreach_row(action, rules->custom_actions)
	{
		if (action->loot_table != NULL && !action->retired && action->withdrawn == NULL &&
			(seen = usable_loot(&view, action->loot_table)) != NULL)
			list("action", NULL, action->key, seen, reader);
	}
	close_view(&view);
}

void
list_loot_odds(Audience *audience, OddsReader *reader)
{
	list_subjects(audience, list_chances, reader);
}

void
list_loot_amounts(Audience *audience, OddsReader *reader)
{
	list_subjects(audience, list_amounts, reader);
}
