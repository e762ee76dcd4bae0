/*
 * loot_amounts.h
 *		How much one whole use of a loot table gives, through all its rolls and nesting.
 */
#ifndef GR_LOOT_AMOUNTS_H
#define GR_LOOT_AMOUNTS_H

#include "rules/loot_chances.h"

/* A use that gives any gives from min to max.  Both are 0 if it never does. */
typedef struct AmountRange
{
	int64 min;
	int64 max;
	bool certain; /* every use gives some */
} AmountRange;

/* These return an array with an element for each entry of the nest, by its place. */
extern double *mean_amounts(LootCalculator *calculator);
extern double *most_amounts(const Nest *nest, const Tally *set_aside, double *rolls);
extern AmountRange *amount_ranges(const Nest *nest, const Wanted *sets);

#endif
