/*
 * forecast.c
 *		Forecasts against slow calculations that share no method with them.
 */
#include "near.h"

#include "rules/forecast.h"

#define LEVELS 3
#define PITY_STATES 4 /* no rung here changes its chance after more failures */
#define STATES (LEVELS * PITY_STATES * PITY_STATES * PITY_STATES)
#define MAX_TOTAL 3000

static const double fractions[] = {0.5, 0.9, 0.99};
static const Tally no_cost = {0};

/* A state is a level and the failures at every rung, two bits each. */
static void
follow_attempt(const Climb *climb, int state, double mass, double *next, double *done)
{
	int level = state >> (2 * LEVELS);
	int failures = state >> (2 * level) & 3;
	int up = 1 << (2 * LEVELS);
	const EnhanceTerms *terms = &climb->terms[level];
	double won = mass * (double) enhancement_chance(terms->rung, failures) / DECIMAL_ONE;
	double destroyed = (mass - won) * (double) terms->destroy_chance / DECIMAL_ONE;
	int failed = failures < 3 ? state + (1 << (2 * level)) : state;

	if (level + 1 == climb->to)
		*done += won;
	else
		next[(state & ~(3 << (2 * level))) + up] += won;

	next[climb->from * up] += destroyed;
	next[failed - terms->levels_lost * up] += mass - won - destroyed;
}

/* Does the forecast match the Markov chain, followed total by total? */
static bool
matches_chain(const Climb *climb, const int64 *costs)
{
	static double mass[MAX_TOTAL + 8][STATES];
	double done[MAX_TOTAL + 8] = {0};
	double values[lengthof(fractions)];
	double mean = 0;
	double so_far = 0;
	size_t found = 0;
	bool same =
		climb_percentiles(climb, (Measure){costs}, 1, lengthof(fractions), fractions, values);

	memset(mass, 0, sizeof(mass));
	mass[0][climb->from << (2 * LEVELS)] = 1;
	for (int total = 0; same && total < MAX_TOTAL && so_far < 1 - 1e-12; total++)
	{
		for (int state = 0; state < climb->to << (2 * LEVELS); state++)
		{
			int64 after = total + costs[state >> (2 * LEVELS)];

			if (mass[total][state] > 0)
				follow_attempt(climb, state, mass[total][state], mass[after], &done[after]);
		}
		mean += total * done[total];
		so_far += done[total];
		for (; found < lengthof(fractions) && so_far >= fractions[found] - 1e-7; found++)
			same &= is_near(values[found], total, 0);
	}
	return same && is_near(climb_mean(climb, (Measure){costs}), mean, 1e-8);
}

static EnhancementLevel
make_rung(int level, Decimal chance, FailureEffect on_failure)
{
	return (EnhancementLevel){
		.level = level, .chance = chance, .cost = &no_cost, .on_failure = on_failure};
}

static void
test_random_ladders(void)
{
	bool all_match = true;

	for (int trial = 0; trial < 300; trial++)
	{
		EnhancementLevel rungs[LEVELS];
		int64 costs[LEVELS];
		int from = (int) random_between(0, LEVELS - 1);
		Climb climb;

		for (int i = 0; i < LEVELS; i++)
		{
			rungs[i] = make_rung(i + 1, random_between(5, 10) * DECIMAL_ONE / 10,
								 (FailureEffect) random_between(0, 2));
			rungs[i].pity.per_miss = random_between(0, 1) * DECIMAL_ONE / 5;
			rungs[i].pity.guaranteed_after = (int32) random_between(0, 3);
			rungs[i].protection_cost = random_between(0, 1) ? &no_cost : NULL;
			rungs[i].destroy_chance =
				random_between(0, 1) ? random_between(1, 3) * DECIMAL_ONE / 4 : 0;
			rungs[i].downgrade_levels = (int32) random_between(1, LEVELS);
			costs[i] = random_between(1, 5);
		}
		all_match &= plan_climb((Ladder){rungs, LEVELS}, NULL, from,
								(int) random_between(from + 1, LEVELS), trial % 2, &climb) &&
					 matches_chain(&climb, costs);
	}
	ok(all_match, "means and percentiles of random ladders are those of their Markov chains");
}

/* At one rung that keeps, the attempts are geometric. */
static void
test_long_odds(Decimal chance, int64 cost)
{
	EnhancementLevel rung = make_rung(1, chance, FAILURE_KEEPS);
	double values[lengthof(fractions)];
	Climb climb;
	bool near =
		plan_climb((Ladder){&rung, 1}, NULL, 0, 1, false, &climb) &&
		climb_percentiles(&climb, (Measure){&cost}, 1, lengthof(fractions), fractions, values);

	for (size_t i = 0; near && i < lengthof(fractions); i++)
		near = is_near(values[i] / (double) cost,
					   ceil(log1p(-fractions[i]) / log1p(-(double) chance / DECIMAL_ONE)), 0.001);
	ok(near, "percentiles at a chance of %d in a billion are within 0.1%%", (int) chance);
}

static void
test_costs_without_a_common_unit(void)
{
	EnhancementLevel rungs[] = {make_rung(1, DECIMAL_ONE, FAILURE_KEEPS),
								make_rung(2, DECIMAL_ONE * 6 / 10, FAILURE_KEEPS)};
	const int64 costs[] = {1000003, 2000000};
	double values[lengthof(fractions)];
	Climb climb;

	/* 0.4^n falls below 0.5, 0.1 and 0.01 at 1, 3 and 6 attempts. */
	ok(plan_climb((Ladder){rungs, 2}, NULL, 0, 2, false, &climb) &&
		   climb_percentiles(&climb, (Measure){costs}, 1, lengthof(fractions), fractions, values) &&
		   is_near(values[0], 3000003, 0.002) && is_near(values[1], 7000003, 0.002) &&
		   is_near(values[2], 13000003, 0.002),
	   "percentiles of costs too fine to count one by one are within 0.2%%");
}

int
main(void)
{
	test_random_ladders();
	test_long_odds(100000, 1);
	test_long_odds(2, PG_INT64_MAX);
	test_costs_without_a_common_unit();
	return done_testing();
}
