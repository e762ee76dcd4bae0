/*
 * loot_chances.h
 *		How likely some entries of a loot table are, through pity, boxes and nesting.
 *
 * Each figure is NaN if it is too much work.
 */
#ifndef GR_LOOT_CHANCES_H
#define GR_LOOT_CHANCES_H

#include "rules/loot_model.h"

#define SIMPLER_LOOT_HINT "Use fewer or shorter counts of misses, or smaller boxes."

typedef struct LootCalculator
{
	Nest *nest;
	int64 work_left;

	/* Private to loot_chances.c */
	Counter *steady_counters; /* those of the last long run */
	int nsteady_counters;
	Spread steady; /* its states at the start of a use; empty if that was too much work */
} LootCalculator;

#define NUM_LOOT_PERCENTILES 3 /* 50, 90 and 99 */

/* In uses of the outermost table */
typedef struct LootForecast
{
	double mean; /* infinite if it may never come */
	double percentiles[NUM_LOOT_PERCENTILES];
	int64 at_most; /* 0 if there is no such number */
} LootForecast;

extern LootCalculator loot_calculator(const LootTable *table);
extern int64 work_done(const LootCalculator *calculator);
extern void close_calculator(LootCalculator *calculator);
extern double next_roll_chance(LootCalculator *calculator, Wanted wanted, const Tally *luck);
extern double long_run_chance(LootCalculator *calculator, Wanted wanted);
extern double long_run_hits(LootCalculator *calculator, NestEntry *entry);
extern LootForecast forecast_loot(LootCalculator *calculator, Wanted wanted);
extern int *first_as_likely(const Nest *nest, const Wanted *wanted, const Tally *luck);

#endif
