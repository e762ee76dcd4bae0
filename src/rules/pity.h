/*
 * pity.h
 *		A chance that grows with bad luck, for the rungs of ladders and for loot.
 */
#ifndef GR_PITY_H
#define GR_PITY_H

#include "rules/exact.h"

/* What some modifiers come to: the sum of what they add, and the product of their factors */
typedef struct Adjustment
{
	Decimal plus;
	Product factor;
} Adjustment;

/* A zeroed Pity leaves a chance as it is. */
typedef struct Pity
{
	Decimal per_miss;       /* what a miss adds to the chance */
	int32 after;            /* so many misses add nothing */
	int32 guaranteed_after; /* so many make the next try certain; 0 if never */

	const Adjustment *adjustment; /* of the chance after pity; NULL in the rows of a sheet */
} Pity;

extern Decimal adjusted_chance(Decimal chance, const Adjustment *adjustment);
extern Decimal chance_with_pity(Decimal chance, Pity pity, int64 misses);
extern int64 last_rise(Decimal chance, Pity pity);
extern Pity kinder_pity(Pity a, Pity b);
extern double least_mean_tries(Decimal chance, Pity pity);

#endif
