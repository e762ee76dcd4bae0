/*
 * pity.c
 *		A chance that grows with bad luck, for the rungs of ladders and for loot.
 */
#include "rules/base.h"

#include "common/int.h"

#include "rules/pity.h"

/* The chance of the next try after that many misses in a row. */
Decimal
chance_with_pity(Decimal chance, Pity pity, int64 misses)
{
	Decimal added;

	if (pity.guaranteed_after > 0 && misses >= pity.guaranteed_after)
		return DECIMAL_ONE;
	if (misses <= pity.after)
		return chance;
	if (pg_mul_s64_overflow(pity.per_miss, misses - pity.after, &added))
		return DECIMAL_ONE;
	return Min(saturating_add(chance, added), DECIMAL_ONE);
}

/* The number of misses after which the chance rises no further. */
int64
last_rise(Decimal chance, Pity pity)
{
	int64 by_growth;

	if (chance >= DECIMAL_ONE)
		return 0;
	if (pity.per_miss == 0)
		return pity.guaranteed_after;
	by_growth = pity.after + (DECIMAL_ONE - chance + pity.per_miss - 1) / pity.per_miss;
	return pity.guaranteed_after > 0 ? Min(by_growth, pity.guaranteed_after) : by_growth;
}
