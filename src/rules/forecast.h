/*
 * forecast.h
 *		What a climb between two levels of a ladder can be expected to take.
 */
#ifndef GR_FORECAST_H
#define GR_FORECAST_H

#include "rules/enhance.h"

/* An item starts without pity.  A destroyed one is replaced by another such. */
typedef struct Climb
{
	EnhanceTerms *terms; /* [n] is the rung from level n, for n from lowest on */
	int lowest;          /* the level that downgrades can lead down to */
	int from;
	int to;

	/* Means */
	double *attempts_at; /* [n] is at the rung from level n */
	double attempts;
	double items_lost;
	double work; /* of one pass over the rungs */
} Climb;

/* What is counted: so much for an attempt at each rung, and so much for a lost item. */
typedef struct Measure
{
	const int64 *per_attempt;
	int64 per_loss;
} Measure;

extern double effective_enhancement_chance(const EnhanceTerms *terms);
extern bool plan_climb(Ladder ladder, const char *method, int from, int to, bool protect,
					   Climb *climb);
extern double climb_mean(const Climb *climb, Measure measure);
extern bool climb_percentiles(const Climb *climb, Measure measure, double share_of_work, int count,
							  const double *fractions, double *values);

#endif
