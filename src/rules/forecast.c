/*
 * forecast.c
 *		What a climb between two levels of a ladder can be expected to take.
 *
 * Nothing is simulated, so a ladder of a million attempts takes no longer than
 * one of ten.  A success clears the pity of its level, and so every climb of one
 * level is alike: attempts until one succeeds, with a climb of each level lost
 * after a downgrade.  That gives each level's means from those below.
 *
 * The same recursion gives E[exp(-s * total)], the Laplace transform of any
 * total.  Percentiles come from inverting that with the trapezoidal rule, which
 * is Abate and Whitt's Fourier-series method.
 *
 * These figures are reports.  They decide nothing, and so may be floating point.
 */
#include "rules/base.h"

#include <complex.h>
#include <math.h>

#include "rules/forecast.h"

/* A sum stops when its terms have fallen to this. */
#define NEGLIGIBLE 1e-18

/* Past this mean, rounding errors would show in the percentiles. */
#define MAX_ATTEMPTS 1e9

/* Work is counted in terms of a sum. */
#define MAX_WORK 4e8
#define RUNG_WORK 20

/* The cells into which the range of totals is divided */
#define MIN_CELLS 1024
#define MAX_CELLS 16384

/* Totals past the range fold back into it, weakened by exp(-DAMPING). */
#define DAMPING 18.0
#define TOLERANCE 1e-7

/* Totals that fall between cells are blurred over this many, or they would ring. */
#define BLUR 2.0

/*
 * The chances of the attempts at one rung, summed by result.  The attempt after
 * k failures is weighted by again^k: with the chance that a failure leads to
 * another attempt, the sums are the expected numbers of successes and failures.
 */
typedef struct Tries
{
	double complex won;
	double complex lost;
	int terms;
} Tries;

static double
chance_after(const EnhancementLevel *rung, int64 failures)
{
	return (double) enhancement_chance(rung, failures) / DECIMAL_ONE;
}

/* 1 + ratio + ... + ratio^(count - 1), by doubling, and ratio^count. */
static double complex
geometric_sum(double complex ratio, int32 count, double complex *power)
{
	double complex sum = 0;

	*power = 1;
	for (int bit = 30; bit >= 0; bit--)
	{
		sum *= 1 + *power;
		*power *= *power;
		if (count >> bit & 1)
		{
			sum += *power;
			*power *= ratio;
		}
	}
	return sum;
}

/* A chance that does not rise can take billions of attempts, but has a closed form. */
static Tries
sum_steady_tries(const EnhancementLevel *rung, double complex again)
{
	double chance = chance_after(rung, 0);
	double complex guaranteed = 0;
	double complex attempts;

	CHECK_FOR_INTERRUPTS();
	if (rung->pity.guaranteed_after > 0)
		attempts = geometric_sum(again * (1 - chance), rung->pity.guaranteed_after, &guaranteed);
	else
		attempts = 1 / (1 - again + again * chance);
	return (Tries){attempts * chance + guaranteed, attempts * (1 - chance),
				   rung->pity.guaranteed_after > 0 ? 3 * RUNG_WORK : 1};
}

/* Unless a modifier lowers the chance, even the least pity_step ends this within 300,000 terms. */
static Tries
sum_tries(const EnhancementLevel *rung, double complex again)
{
	Tries tries = {0};
	double complex reached = 1;

	if (rung->pity.per_miss == 0)
		return sum_steady_tries(rung, again);

	while (fabs(creal(reached)) + fabs(cimag(reached)) > NEGLIGIBLE)
	{
		double chance = chance_after(rung, tries.terms++);

		CHECK_FOR_INTERRUPTS();
		tries.won += reached * chance;
		tries.lost += reached * (1 - chance);
		reached *= again * (1 - chance);
	}
	return tries;
}

static bool
never_succeeds(const EnhancementLevel *rung)
{
	return enhancement_chance(rung, PG_INT64_MAX) == 0;
}

/* The chance that an item outlives a failure. */
static double
survival(const EnhanceTerms *terms)
{
	return (double) (DECIMAL_ONE - terms->destroy_chance) / DECIMAL_ONE;
}

/* The share of all attempts at a rung that succeed, pity included. */
double
effective_enhancement_chance(const EnhanceTerms *terms)
{
	Tries tries;

	if (never_succeeds(terms->rung))
		return 0;
	tries = sum_tries(terms->rung, survival(terms));
	return creal(tries.won) / creal(tries.won + tries.lost);
}

/* The means of one climb of one level, which ends in success or destruction */
typedef struct Ascent
{
	double survives;
	bool fatal; /* can it end in destruction? */
	double attempts;
	double setbacks; /* failures that the item outlives */
} Ascent;

/* Returns false if the climb can go on for ever. */
static bool
plan_ascent(Climb *climb, int level, Ascent *ascents)
{
	const EnhanceTerms *terms = &climb->terms[level];
	bool fatal = terms->destroy_chance > 0;
	double returns = survival(terms); /* the chance of another attempt after a failure */
	Tries tries;

	for (int below = level - terms->levels_lost; below < level; below++)
	{
		fatal |= ascents[below].fatal;
		returns *= ascents[below].survives;
	}
	if (!fatal && never_succeeds(terms->rung))
		return false;

	tries = sum_tries(terms->rung, returns);
	ascents[level] = (Ascent){fatal ? creal(tries.won) : 1, fatal, creal(tries.won + tries.lost),
							  creal(tries.lost) * survival(terms)};
	climb->work += RUNG_WORK + tries.terms + terms->levels_lost;
	return true;
}

/* A level that does not offer the method is tried in the ordinary way. */
static EnhanceTerms
climbing_terms(const EnhancementLevel *level, const char *method, bool protect)
{
	const EnhancementLevel *rung = find_method(level, method);
	EnhanceTerms terms = rung_terms(rung ? rung : level, 0, protect);

	/* A rung that cannot fail leads nowhere but up. */
	if (terms.chance == DECIMAL_ONE)
	{
		terms.destroy_chance = 0;
		terms.levels_lost = 0;
	}
	return terms;
}

/* Work out the means.  Returns false if they are infinite, or as good as that. */
bool
plan_climb(Ladder ladder, const char *method, int from, int to, bool protect, Climb *climb)
{
	Ascent *ascents = palloc0(to * sizeof(Ascent));
	double *climbs = palloc0(to * sizeof(double)); /* [n] is how often level n is climbed from */
	double items = 1; /* that climb from this level, for each that gets to the top */

	*climb =
		(Climb){palloc(to * sizeof(EnhanceTerms)), from, from, to, palloc0(to * sizeof(double))};
	for (int level = to - 1; level >= climb->lowest; level--)
	{
		climb->terms[level] = climbing_terms(&ladder.rows[level], method, protect);
		climb->lowest = Min(climb->lowest, level - climb->terms[level].levels_lost);
	}

	for (int level = climb->lowest; level < to; level++)
	{
		if (!plan_ascent(climb, level, ascents) || (level >= from && ascents[level].survives == 0))
			return false;
	}

	for (int level = to - 1; level >= climb->lowest; level--)
	{
		double returning;

		if (level >= from)
		{
			items /= ascents[level].survives;
			climbs[level] += items;
		}
		climb->attempts_at[level] = climbs[level] * ascents[level].attempts;
		climb->attempts += climb->attempts_at[level];

		returning = climbs[level] * ascents[level].setbacks;
		for (int below = level - climb->terms[level].levels_lost; below < level; below++)
		{
			climbs[below] += returning;
			returning *= ascents[below].survives;
		}
	}
	climb->items_lost = Max(items - 1, 0);
	pfree(ascents);
	pfree(climbs);
	return isfinite(climb->attempts * (double) PG_INT64_MAX);
}

double
climb_mean(const Climb *climb, Measure measure)
{
	double mean = climb->items_lost * (double) measure.per_loss;

	for (int level = climb->lowest; level < climb->to; level++)
		mean += climb->attempts_at[level] * (double) measure.per_attempt[level];
	return mean;
}

/* E[exp(-s * total)] over a part of the climb, split by how that ends for the item */
typedef struct Passage
{
	double complex survived;
	double complex destroyed;
} Passage;

/* Go on from a passage through the climbs of these levels. */
static Passage
pass_through(Passage passage, const Passage *levels, int from, int to)
{
	for (int level = from; level < to; level++)
	{
		passage.destroyed += passage.survived * levels[level].destroyed;
		passage.survived *= levels[level].survived;
	}
	return passage;
}

/* E[exp(-s * total)] */
static double complex
transform(const Climb *climb, Measure measure, double complex s)
{
	Passage *levels = palloc(climb->to * sizeof(Passage));
	Passage item;

	for (int level = climb->lowest; level < climb->to; level++)
	{
		const EnhanceTerms *terms = &climb->terms[level];
		double complex paid = cexp(-s * (double) measure.per_attempt[level]);
		Passage failure = pass_through((Passage){survival(terms), 1 - survival(terms)}, levels,
									   level - terms->levels_lost, level);
		Tries tries = sum_tries(terms->rung, paid * failure.survived);

		levels[level] = (Passage){paid * tries.won, paid * tries.lost * failure.destroyed};
	}
	item = pass_through((Passage){1}, levels, climb->from, climb->to);
	pfree(levels);
	return item.survived / (1 - item.destroyed * cexp(-s * (double) measure.per_loss));
}

/* Every total is a multiple of this. */
static double
common_unit(const Climb *climb, Measure measure)
{
	int64 unit = measure.per_loss;

	for (int level = climb->lowest; level < climb->to; level++)
	{
		for (int64 other = measure.per_attempt[level]; other != 0;)
		{
			int64 rest = unit % other;

			unit = other;
			other = rest;
		}
	}
	return (double) Max(unit, 1);
}

/* The distribution of a total, from 0 to ncells * cell, as a Fourier series */
typedef struct Series
{
	int ncells;
	double cell;
	double complex *coefficients;
} Series;

static double complex
frequency(const Series *series, int index)
{
	return (DAMPING + I * M_PI * (2 * index + 1)) / (2 * series->ncells);
}

/* With a cell for each possible total, the series is exact. */
static Series
make_series(const Climb *climb, Measure measure, double range, double unit, int most_cells)
{
	bool exact = range / unit < most_cells;
	Series series = {exact ? (int) (range / unit) + 1 : most_cells,
					 exact ? unit : range / most_cells};

	series.coefficients = palloc(series.ncells * sizeof(double complex));
	for (int i = 0; i < series.ncells; i++)
	{
		double complex s = frequency(&series, i);
		double complex cumulative = exact ? 1 / (1 - cexp(-s)) : cexp(BLUR * BLUR * s * s / 2) / s;

		series.coefficients[i] = transform(climb, measure, s / series.cell) * cumulative;
	}
	return series;
}

/* Is the total at most that many cells with at least this chance? */
static bool
covers(const Series *series, int cells, double fraction)
{
	double complex wave = cexp(frequency(series, 0) * cells);
	double complex turn = cexp(I * M_PI * cells / series->ncells);
	double sum = 0;

	CHECK_FOR_INTERRUPTS();
	for (int i = 0; i < series->ncells; i++)
	{
		sum += creal(series->coefficients[i] * wave);
		wave *= turn;
	}
	return sum / series->ncells >= fraction - TOLERANCE;
}

static double
find_percentile(const Series *series, double fraction)
{
	int low = 0;
	int high = series->ncells;

	while (low < high)
	{
		int middle = (low + high) / 2;

		if (covers(series, middle, fraction))
			high = middle;
		else
			low = middle + 1;
	}
	return low * series->cell;
}

/*
 * For each of the fractions, which rise to at most 0.99, find the least total
 * that so many climbs stay within.  Returns false if that cannot be done
 * accurately with the given share of the work that one forecast may take.
 */
bool
climb_percentiles(const Climb *climb, Measure measure, double share_of_work, int count,
				  const double *fractions, double *values)
{
	double cells = MAX_WORK * share_of_work / (climb->work + 10 * RUNG_WORK);
	double mean = climb_mean(climb, measure);
	double unit = common_unit(climb, measure);
	int found = 0;

	if (climb->attempts > MAX_ATTEMPTS || cells < MIN_CELLS)
		return false;

	/* By Markov's inequality, the last range holds the 99th percentile. */
	for (int means = 2; means <= 128 && found < count; means *= 4)
	{
		Series series = make_series(climb, measure, Max(mean * means, 16 * unit), unit,
									(int) Min(cells, MAX_CELLS));

		for (; found < count && covers(&series, series.ncells, fractions[found]); found++)
			values[found] = rint(find_percentile(&series, fractions[found]) / unit) * unit;
		pfree(series.coefficients);
	}
	return found == count;
}
