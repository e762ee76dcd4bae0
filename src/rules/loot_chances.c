/*
 * loot_chances.c
 *		How likely some entries of a loot table are, through pity, boxes and nesting.
 */
#include "rules/base.h"

#include <math.h>

#include "rules/loot.h"
#include "rules/loot_chances.h"

/*
 * Work is counted in units of some nanoseconds.  When a table has used up its
 * own, each further figure still gets enough for a simple case, until those
 * have taken as much again.
 */
#define TABLE_WORK 150000000
#define MOST_WORK 50000000
#define LEAST_WORK 100000
#define FOCUS_STEPS_FOR_UNIT 4

/* The long run is that of a player who stops this rarely. */
#define STOPPING_CHANCE 1e-30

static const Tally no_luck = {0};

/* The table must be in play. */
LootCalculator
loot_calculator(const LootTable *table)
{
	return (LootCalculator){open_nest(table), TABLE_WORK};
}

int64
work_done(const LootCalculator *calculator)
{
	return TABLE_WORK - calculator->work_left;
}

void
close_calculator(LootCalculator *calculator)
{
	close_nest(calculator->nest);
	spread_free(&calculator->steady);
	if (calculator->steady_counters != NULL)
		pfree(calculator->steady_counters);
}

static bool
begin_figure(LootCalculator *calculator, Wanted wanted, Horizon horizon, const Tally *luck)
{
	Nest *nest = calculator->nest;
	bool focused;

	nest->work = 0;
	if (calculator->work_left < -TABLE_WORK)
		return false;
	nest->work = Max(Min(calculator->work_left, MOST_WORK), LEAST_WORK);
	focused = focus_nest(nest, wanted, horizon, luck);
	calculator->work_left -= nest->work + nest->focus_steps / FOCUS_STEPS_FOR_UNIT;
	return focused;
}

static double
end_figure(LootCalculator *calculator, double figure)
{
	calculator->work_left += calculator->nest->work;
	return calculator->nest->work >= 0 ? figure : NAN;
}

/* The chance of a hit in so many rolls, or their mean number.  The spread moves on. */
static double
hits_in(Nest *nest, Spread *spread, int rolls, OnHit on_hit)
{
	nest->on_hit = on_hit;
	nest->hit = 0;
	roll_spread(nest, spread, rolls);
	return nest->hit;
}

/* That one roll gives any of the entries, for a character with this book of luck. */
double
next_roll_chance(LootCalculator *calculator, Wanted wanted, const Tally *luck)
{
	Spread spread = {0};
	double chance = NAN;

	if (begin_figure(calculator, wanted, NEXT_ROLL, luck))
	{
		spread_add(&spread, calculator->nest->start, 1);
		chance = hits_in(calculator->nest, &spread, 1, STOP_AT_HIT);
		spread_free(&spread);
	}
	return end_figure(calculator, chance);
}

/* Where luck may come round with the uses, the chain's state also says which roll of a use is next.
 */
static int
phases(const Nest *nest)
{
	return nest->may_cycle ? nest->outermost->rolls : 1;
}

static double
move_for_ever(void *context, uint64 state, Spread *next)
{
	Nest *nest = context;
	int count = phases(nest);

	nest->on_hit = IGNORE_HIT;
	spread_add(next, state / count, 1);
	roll_spread(nest, next, 1);
	for (int i = 0; i < next->count; i++)
		next->shares[i].state = next->shares[i].state * count + (state + 1) % count;
	return STOPPING_CHANCE;
}

static Spread
steady_spread(Nest *nest)
{
	int count = phases(nest);
	Spread visits = {0};
	Spread steady = {0};
	double total = 0;
	Chain chain;

	if (explore_chain(&chain, Min(nest->nstates, PG_INT32_MAX) * count, move_for_ever, nest,
					  &nest->work))
		(void) count_visits(&chain, &visits);
	free_chain(&chain);

	for (int i = 0; i < visits.count; i++)
	{
		if (visits.shares[i].state % count != 0)
			continue;
		spread_add(&steady, visits.shares[i].state / count, visits.shares[i].chance);
		total += visits.shares[i].chance;
	}
	for (int i = 0; i < steady.count; i++)
		steady.shares[i].chance /= total;
	spread_free(&visits);
	return steady;
}

/* The prizes of one tier depend on the same counters, and so can share the work. */
static const Spread *
find_steady_spread(LootCalculator *calculator)
{
	Nest *nest = calculator->nest;
	Counter *known = calculator->steady_counters;
	bool same = known != NULL && calculator->nsteady_counters == nest->ncounters;

	for (int i = 0; same && i < nest->ncounters; i++)
		same = known[i].owner == nest->counters[i]->owner && known[i].top == nest->counters[i]->top;
	if (same)
		return &calculator->steady;

	if (known != NULL)
		pfree(known);
	calculator->steady_counters = palloc(nest->ncounters * sizeof(Counter));
	calculator->nsteady_counters = nest->ncounters;
	for (int i = 0; i < nest->ncounters; i++)
		calculator->steady_counters[i] = *nest->counters[i];
	spread_free(&calculator->steady);
	calculator->steady = steady_spread(nest);
	return &calculator->steady;
}

/* The chance of a hit in so many draws from one box, wherever in it they are */
static double
hit_in_draws(int64 stock, int64 total, int64 draws)
{
	double hit = 0;

	for (int64 i = 0; i < draws && i < total; i++)
		hit += (1 - hit) * Min((double) stock / (double) (total - i), 1);
	return hit;
}

/*
 * A box's own entries need no chain, however large it is.  Uses start at every
 * multiple of the greatest common divisor, and the last few run into the next box.
 */
static double
long_run_in_box(const LootTable *box, int64 stock)
{
	int64 total = loot_total_weight(box, NULL);
	int64 divisor = box->rolls;
	int64 starts;
	int64 split = 0;
	double sum = 0;

	while (total % divisor != 0 || box->rolls % divisor != 0)
		divisor--;
	starts = total / divisor;
	for (int64 left = divisor; left < box->rolls && left <= total; left += divisor, split++)
	{
		double in_old_box = hit_in_draws(stock, total, left);

		sum += in_old_box + (1 - in_old_box) * hit_in_draws(stock, total, box->rolls - left);
	}
	return (sum + (double) (starts - split) * hit_in_draws(stock, total, box->rolls)) /
		   (double) starts;
}

/* The stock of the entries if they are all in the outermost table, and it is a box; else 0. */
static int64
stock_in_box(const LootTable *table, Wanted wanted)
{
	int64 stock = 0;

	for (int i = 0; i < wanted.count; i++)
	{
		if (table->kind != LOOT_BOX || wanted.entries[i]->entry->loot_table != table)
			return 0;
		stock += wanted.entries[i]->entry->weight;
	}
	return stock;
}

static double
long_run(LootCalculator *calculator, Wanted wanted, OnHit on_hit)
{
	Nest *nest = calculator->nest;
	Spread spread = {0};
	double hits = NAN;

	if (begin_figure(calculator, wanted, LONG_RUN, &no_luck))
	{
		const Spread *steady = find_steady_spread(calculator);

		for (int i = 0; i < steady->count; i++)
			spread_add(&spread, steady->shares[i].state, steady->shares[i].chance);
		if (steady->count > 0)
			hits = hits_in(nest, &spread, nest->outermost->rolls, on_hit);
		spread_free(&spread);
	}
	return end_figure(calculator, hits);
}

/* The share of a player's uses of the table that give any of the entries, in the long run. */
double
long_run_chance(LootCalculator *calculator, Wanted wanted)
{
	const LootTable *table = calculator->nest->outermost;
	int64 stock = stock_in_box(table, wanted);

	return stock > 0 ? long_run_in_box(table, stock) : long_run(calculator, wanted, STOP_AT_HIT);
}

/* How often the entry hits in one use of the outermost table, on average in the long run. */
double
long_run_hits(LootCalculator *calculator, NestEntry *entry)
{
	return long_run(calculator, (Wanted){&entry, 1}, COUNT_HIT);
}

static double
use_until_hit(void *context, uint64 state, Spread *next)
{
	Nest *nest = context;

	spread_add(next, state, 1);
	return hits_in(nest, next, nest->outermost->rolls, STOP_AT_HIT);
}

/* The uses until any of the entries first comes, for a new character. */
LootForecast
forecast_loot(LootCalculator *calculator, Wanted wanted)
{
	static const double fractions[NUM_LOOT_PERCENTILES] = {0.5, 0.9, 0.99};
	Nest *nest = calculator->nest;
	LootForecast forecast = {NAN};
	Spread visits = {0};
	Chain chain = {0};

	if (begin_figure(calculator, wanted, FIRST_HIT, &no_luck) &&
		explore_chain(&chain, nest->nstates, use_until_hit, nest, &nest->work) &&
		count_visits(&chain, &visits))
	{
		forecast.mean = 0;
		for (int i = 0; i < visits.count; i++)
			forecast.mean += visits.shares[i].chance;
		forecast.at_most = most_moves(&chain);
	}
	if (!isfinite(forecast.mean) ||
		!moves_by_fraction(&chain, NUM_LOOT_PERCENTILES, fractions, forecast.percentiles))
	{
		for (int i = 0; i < NUM_LOOT_PERCENTILES; i++)
			forecast.percentiles[i] = NAN;
	}
	spread_free(&visits);
	free_chain(&chain);
	(void) end_figure(calculator, 0);
	return forecast;
}

/* An entry that is wanted by itself, and that its table picks by weight */
typedef struct Pick
{
	int64 table;
	int64 weight;
	int64 drawn;
	int64 place;
} Pick;

static int
compare_picks(const void *a, const void *b)
{
	int order = memcmp(a, b, offsetof(Pick, place));

	return order != 0 ? order : (int) (((const Pick *) a)->place - ((const Pick *) b)->place);
}

/*
 * Prizes of one table that weigh the same are as likely, so a large table has few
 * chances to calculate.  "wanted" has a set for each entry of the nest.  For each,
 * this returns the place of the first set that has the same chances.
 */
int *
first_as_likely(const Nest *nest, const Wanted *wanted, const Tally *luck)
{
	int *first = palloc(nest->nentries * sizeof(int));
	Pick *picks = palloc(nest->nentries * sizeof(Pick));
	int npicks = 0;

	for (int i = 0; i < nest->nentries; i++)
	{
		const NestEntry *own = wanted[i].count == 1 ? wanted[i].entries[0] : NULL;
		const LootEntry *entry = own ? own->entry : NULL;

		first[i] = i;

		/* A nested table can change the misses on which its own next use depends. */
		if (own != NULL && picks_by_weight(entry->loot_table) &&
			(own->nested == NULL || nest->nmisses == 0))
			picks[npicks++] = (Pick){own->table->place, entry->weight,
									 entry->luck_key ? tally_get(luck, entry->luck_key) : 0, i};
	}
	qsort(picks, npicks, sizeof(Pick), compare_picks);
	for (int i = 1; i < npicks; i++)
	{
		if (memcmp(&picks[i], &picks[i - 1], offsetof(Pick, place)) == 0)
			first[picks[i].place] = first[picks[i - 1].place];
	}
	pfree(picks);
	return first;
}
