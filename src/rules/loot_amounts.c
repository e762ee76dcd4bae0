/*
 * loot_amounts.c
 *		How much one whole use of a loot table gives, through all its rolls and nesting.
 *
 * The amount of an entry that nests a table is the number of times it uses that.
 */
#include "rules/base.h"

#include "rules/loot.h"
#include "rules/loot_amounts.h"

/* The mean */

/*
 * How often each entry of a table with pity hits, in so many uses of that table.
 * Unless it shares misses, nothing around it bears on that, and it is much less
 * work to follow by itself.
 */
static void
hits_with_pity(LootCalculator *calculator, NestTable *table, double uses, double *hits)
{
	LootCalculator alone;

	if (table->shares_misses || table == outermost_table(calculator->nest))
	{
		foreach_own(own, table)
			hits[own->place] = long_run_hits(calculator, own);
		return;
	}

	alone = loot_calculator(table->rules);
	alone.work_left = calculator->work_left;
	for (int i = 0; i < table->nown; i++)
		hits[table->own[i].place] =
			uses * long_run_hits(&alone, &outermost_table(alone.nest)->own[i]);
	calculator->work_left = alone.work_left;
	close_calculator(&alone);
}

/* The same without pity.  In the long run a box gives what a table of its weights would. */
static void
hits_without_pity(const NestTable *table, double uses, double *hits)
{
	double tries = uses * table->rules->rolls;

	foreach_own(own, table)
	{
		const LootEntry *entry = own->entry;

		if (picks_by_weight(table->rules))
			hits[own->place] =
				tries * (double) loot_weight(entry, NULL) / (double) table->total_weight;
		else
			hits[own->place] = tries * (double) loot_chance(entry, NULL) / DECIMAL_ONE;
		if (table->rules->kind == LOOT_FIRST)
			tries *= (double) (DECIMAL_ONE - loot_chance(entry, NULL)) / DECIMAL_ONE;
	}
}

/* What each entry gives in a use, on average in the long run.  NaN if that is too much work. */
double *
mean_amounts(LootCalculator *calculator)
{
	const Nest *nest = calculator->nest;
	double *means = palloc(nest->nentries * sizeof(double));
	double *uses = palloc0(nest->ntables * sizeof(double));

	uses[nest->ntables - 1] = 1;
	for (int t = nest->ntables - 1; t >= 0; t--)
	{
		NestTable *table = nest->tables[t];

		CHECK_FOR_INTERRUPTS();
		if (table->rules->has_luck && !picks_by_weight(table->rules))
			hits_with_pity(calculator, table, uses[t], means);
		else
			hits_without_pity(table, uses[t], means);

		foreach_own(own, table)
		{
			means[own->place] *= own->entry->mean_amount;
			if (own->nested != NULL)
				uses[own->nested->place] += means[own->place];
		}
	}
	pfree(uses);
	return means;
}

/*
 * A bound on those means that is little work, and holds whatever else is rolled in between.
 * An entry whose luck_key is set aside gives nothing, and has how often it is tried instead.
 * "rolls" gets how often each table is rolled, and must begin as zeros.
 */
double *
most_amounts(const Nest *nest, const Tally *set_aside, double *rolls)
{
	double *means = palloc(nest->nentries * sizeof(double));

	rolls[nest->ntables - 1] = 1;
	for (int t = nest->ntables - 1; t >= 0; t--)
	{
		const NestTable *table = nest->tables[t];
		double tries = rolls[t] * table->rules->rolls;

		CHECK_FOR_INTERRUPTS();
		hits_without_pity(table, rolls[t], means);
		rolls[t] = tries;
		foreach_own(own, table)
		{
			const LootEntry *entry = own->entry;
			double *mean = &means[own->place];
			double tried = tries;

			if (table->rules->kind == LOOT_FIRST)
				tries -= *mean;
			if (own->misses != NULL && tally_get(set_aside, entry->luck_key) > 0)
			{
				*mean = tried;
				continue;
			}
			if (own->misses != NULL)
				*mean = Min(tried, rolls[t] / least_mean_tries(entry->chance, entry->pity));
			*mean *= entry->mean_amount;
			if (own->nested != NULL)
				rolls[own->nested->place] += *mean;
		}
	}
	return means;
}

/* The least and the most */

/* What a table gives of one set of entries */
typedef struct Yield
{
	int set;
	AmountRange range;
	int sure_ways;    /* how many of the table's entries give it whenever they hit */
	int64 most_boxed; /* what a whole box could give */
} Yield;

typedef struct Yields
{
	Yield *yields;
	int count;
} Yields;

/* Yields of one table that are being gathered */
typedef struct Gathering
{
	const LootTable *table;
	Yields found;
	int *places; /* by set: one more than its place in "found", or 0 */
} Gathering;

static AmountRange
repeated(AmountRange times, AmountRange each)
{
	return (AmountRange){each.certain ? saturating_times(times.min, each.min) : each.min,
						 saturating_times(times.max, each.max), times.certain && each.certain};
}

static AmountRange
both(AmountRange a, AmountRange b)
{
	int64 sure = saturating_add(a.certain ? a.min : 0, b.certain ? b.min : 0);

	return (AmountRange){sure > 0 ? sure : Min(a.min, b.min), saturating_add(a.max, b.max),
						 sure > 0};
}

static AmountRange
either(AmountRange a, AmountRange b)
{
	return (AmountRange){Min(a.min, b.min), Max(a.max, b.max)};
}

/* Add a way in which one roll can give a set. */
static void
gather(Gathering *gathering, Yield way)
{
	int *place = &gathering->places[way.set];
	Yield *known;

	if (*place == 0)
	{
		gathering->found.yields[gathering->found.count++] = way;
		*place = gathering->found.count;
		return;
	}
	known = &gathering->found.yields[*place - 1];
	known->range = (gathering->table->kind == LOOT_EACH ? both : either)(known->range, way.range);
	known->sure_ways += way.sure_ways;
	known->most_boxed = saturating_add(known->most_boxed, way.most_boxed);
}

/* Start again, and return a copy of what was found. */
static Yields
take_gathered(Gathering *gathering)
{
	Yields taken = {palloc(gathering->found.count * sizeof(Yield)), gathering->found.count};

	for (int i = 0; i < taken.count; i++)
	{
		taken.yields[i] = gathering->found.yields[i];
		gathering->places[taken.yields[i].set] = 0;
	}
	gathering->found.count = 0;
	return taken;
}

static Yield
way_of(const LootEntry *entry, int set)
{
	bool certain = entry->loot_table->kind == LOOT_EACH && loot_chance(entry, NULL) == DECIMAL_ONE;

	return (Yield){set,
				   {entry->min_amount, entry->max_amount, certain},
				   1,
				   saturating_times(entry->max_amount, entry->weight)};
}

/* The entries that a roll can try, of which it may be sure to hit one. */
static int
count_tried(const NestTable *table, bool *one_hits)
{
	*one_hits = picks_by_weight(table->rules);
	for (int i = 0; table->rules->kind == LOOT_FIRST && i < table->nown; i++)
	{
		if (loot_chance(table->own[i].entry, NULL) == DECIMAL_ONE)
		{
			*one_hits = true;
			return i + 1;
		}
	}
	return table->nown;
}

/* What one use of the table gives, from that of each table that it nests. */
static Yields
table_yields(Gathering *gathering, const NestTable *table, const int *set_of, const Yields *nested)
{
	int32 rolls = table->rules->rolls;
	bool one_hits;
	int ntried = count_tried(table, &one_hits);
	Yields uses;
	Yields result;

	/* Many entries may nest one table, whose yields are gone through only once. */
	gathering->table = table->rules;
	for (const NestEntry *own = table->own; own < table->own + ntried; own++)
	{
		if (own->nested != NULL)
			gather(gathering, way_of(own->entry, own->nested->place));
	}
	uses = take_gathered(gathering);

	for (const NestEntry *own = table->own; own < table->own + ntried; own++)
		gather(gathering, way_of(own->entry, set_of[own->place]));
	for (const Yield *use = uses.yields; use < uses.yields + uses.count; use++)
	{
		const Yields *inner = &nested[use->set];

		CHECK_FOR_INTERRUPTS();
		for (const Yield *each = inner->yields; each < inner->yields + inner->count; each++)
			gather(gathering, (Yield){each->set, repeated(use->range, each->range),
									  each->range.certain ? use->sure_ways : 0,
									  saturating_times(use->most_boxed, each->range.max)});
	}
	pfree(uses.yields);

	result = take_gathered(gathering);
	for (Yield *yield = result.yields; yield < result.yields + result.count; yield++)
	{
		yield->range.certain |= one_hits && yield->sure_ways == ntried;
		yield->range = repeated((AmountRange){rolls, rolls, true}, yield->range);

		/* A use may begin with the last draw of a box, and go on into the next ones. */
		if (table->rules->kind == LOOT_BOX)
		{
			int64 boxes = 1 + (rolls - 1 + table->total_weight - 1) / table->total_weight;

			yield->range.max = Min(yield->range.max, saturating_times(boxes, yield->most_boxed));
		}
	}
	return result;
}

/*
 * The bounds of what each set of entries gives together.  "sets" has an element for
 * each entry of the nest, and each entry is in one of them.  Pity and boxes may keep
 * a use from reaching a bound, but nothing takes it past one.
 */
AmountRange *
amount_ranges(const Nest *nest, const Wanted *sets)
{
	AmountRange *ranges = palloc0(nest->nentries * sizeof(AmountRange));
	int *set_of = palloc(nest->nentries * sizeof(int));
	Yields *of_tables = palloc(nest->ntables * sizeof(Yields));
	const Yields *outermost = &of_tables[nest->ntables - 1];
	Gathering gathering = {.found.yields = palloc(nest->nentries * sizeof(Yield)),
						   .places = palloc0(nest->nentries * sizeof(int))};

	Assert(nest->ntables <= nest->nentries);
	for (int set = 0; set < nest->nentries; set++)
	{
		for (int i = 0; i < sets[set].count; i++)
			set_of[sets[set].entries[i]->place] = set;
	}
	for (int t = 0; t < nest->ntables; t++)
		of_tables[t] = table_yields(&gathering, nest->tables[t], set_of, of_tables);
	for (int i = 0; i < outermost->count; i++)
		ranges[outermost->yields[i].set] = outermost->yields[i].range;

	for (int t = 0; t < nest->ntables; t++)
		pfree(of_tables[t].yields);
	pfree(of_tables);
	pfree(set_of);
	pfree(gathering.found.yields);
	pfree(gathering.places);
	return ranges;
}
