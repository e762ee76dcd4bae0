/*
 * loot_odds.c
 *		The published odds of loot tables, and of the areas and actions that roll them.
 */
#include "rules/base.h"

#include "rules/loot.h"
#include "rules/loot_chances.h"
#include "rules/odds.h"

/* A line for the entry, without its chances. */
Odds
loot_line(const char *kind, const char *subject, const LootEntry *entry)
{
	const Rarity *rarity = goods_rarity(&entry->goods);

	return (Odds){kind,
				  subject,
				  .outcome = loot_outcome(entry),
				  .name =
					  entry->nested_table ? entry->nested_table->name : goods_name(&entry->goods),
				  .rarity = rarity ? rarity->key : NULL,
				  .has_amount = gives_goods(entry) || entry->nested_table != NULL,
				  .min_amount = entry->min_quantity,
				  .max_amount = entry->max_quantity};
}

/* A weighted table that nests none has a line for each entry, with an exact chance. */
static void
list_plain_table(const char *kind, const char *subject, const LootTable *table, OddsReader *reader)
{
	int64 total = loot_total_weight(table, NULL);

	foreach_row(entry, table->entries)
	{
		Odds odds = loot_line(kind, subject, entry);

		if (!entry->in_play)
			continue;
		odds.rolls = table->rolls;
		odds.favourable = loot_weight(entry, NULL);
		odds.range = total;
		odds.has_effective = table->rolls > 1;
		for (int i = 0; i < table->rolls; i++)
			odds.effective += (1 - odds.effective) * (double) odds.favourable / (double) total;
		reader->put(reader, &odds);
	}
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

static Prize
prize_of(const LootEntry *entry)
{
	if (!gives_goods(entry) && entry->nested_table == NULL)
		return (Prize){0};
	return (Prize){(uintptr_t) entry->goods.resource,
				   (uintptr_t) entry->goods.item_template,
				   (uintptr_t) goods_rarity(&entry->goods),
				   (uintptr_t) entry->nested_table,
				   entry->min_quantity,
				   entry->max_quantity};
}

static int
compare_sources(const void *a, const void *b)
{
	int order = memcmp(a, b, sizeof(Prize));

	return order != 0 ? order : ((const Source *) a)->place - ((const Source *) b)->place;
}

/* At the place of the first entry that gives each prize, all that give it, within "sorted". */
static Wanted *
group_by_prize(const Nest *nest, NestEntry **sorted)
{
	Source *sources = palloc(nest->nentries * sizeof(Source));
	Wanted *groups = palloc0(nest->nentries * sizeof(Wanted));

	for (int i = 0; i < nest->nentries; i++)
		sources[i] = (Source){prize_of(nest->entries[i]->entry), i};
	qsort(sources, nest->nentries, sizeof(Source), compare_sources);

	for (int i = 0, first = 0; i < nest->nentries; i++)
	{
		if (memcmp(&sources[i].prize, &sources[first].prize, sizeof(Prize)) != 0)
			first = i;
		sorted[i] = nest->entries[sources[i].place];
		groups[sources[first].place] = (Wanted){&sorted[first], i - first + 1};
	}
	pfree(sources);
	return groups;
}

/* Are they two prizes of one pool, with one weight? */
static bool
equally_likely(Wanted a, Wanted b)
{
	const LootEntry *left = a.count == 1 ? a.entries[0]->entry : NULL;
	const LootEntry *right = b.count == 1 ? b.entries[0]->entry : NULL;

	return left != NULL && right != NULL && left->loot_table == right->loot_table &&
		   picks_by_weight(left->loot_table) && left->weight == right->weight;
}

/* The lines of nested tables have the kind tier_kind, and are left out if that is NULL. */
static void
list_nest(const char *kind, const char *tier_kind, const char *subject, const LootTable *table,
		  OddsReader *reader)
{
	LootCalculator calculator = loot_calculator(table);
	NestEntry **sorted = palloc(calculator.nest->nentries * sizeof(NestEntry *));
	Wanted *groups = group_by_prize(calculator.nest, sorted);
	Wanted previous = {0};
	double chance = 0;
	double effective = 0;

	for (int i = 0; i < calculator.nest->nentries; i++)
	{
		const LootEntry *entry = calculator.nest->entries[i]->entry;
		Odds odds = loot_line(entry->nested_table ? tier_kind : kind, subject, entry);

		if (groups[i].count == 0 || odds.kind == NULL)
			continue;
		if (!equally_likely(groups[i], previous))
		{
			chance = next_roll_chance(&calculator, groups[i], &(Tally){0});
			effective = long_run_chance(&calculator, groups[i]);
		}
		previous = groups[i];

		odds.rolls = table->rolls;
		odds.calculated = chance;
		odds.has_effective = true;
		odds.effective = effective;
		if (chance != 0 || effective != 0)
			reader->put(reader, &odds);
	}
	pfree(groups);
	pfree(sorted);
	close_calculator(&calculator);
}

static void
list_table(const char *kind, const char *tier_kind, const char *subject, const LootTable *table,
		   OddsReader *reader)
{
	if (!table->in_play)
		return;
	if (table->kind == LOOT_WEIGHTED && table->depth == 1)
		list_plain_table(kind, subject, table, reader);
	else
		list_nest(kind, tier_kind, subject, table, reader);
}

/* What the table gives in the end, as the odds of something that uses it. */
static void
list_loot(const char *kind, const char *subject, const LootTable *table, OddsReader *reader)
{
	list_table(kind, NULL, subject, table, reader);
}

void
list_loot_odds(const Ruleset *rules, OddsReader *reader)
{
	foreach_row(table, rules->loot_tables)
		list_table("loot", "nested_loot", table->key, table, reader);
	foreach_row(area, rules->exploration_areas)
	{
		if (!area->offer.retired)
			list_loot("exploration", area->offer.key, area->offer.loot_table, reader);
	}
	foreach_row(action, rules->custom_actions)
	{
		if (action->loot_table != NULL && !action->retired && action->withdrawn == NULL)
			list_loot("action", action->key, action->loot_table, reader);
	}
}
