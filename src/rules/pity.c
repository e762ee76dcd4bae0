/*
 * pity.c
 *		A chance that grows with bad luck, for the rungs of ladders and for loot.
 */
#include "rules/base.h"

#include "common/int.h"

#include "rules/pity.h"

#define MOST_MISSES_FOLLOWED 10000

/* What is certain stays certain.  A NULL adjustment changes nothing. */
Decimal
adjusted_chance(Decimal chance, const Adjustment *adjustment)
{
	if (adjustment == NULL || chance == DECIMAL_ONE)
		return chance;
	chance = product_apply(&adjustment->factor, Max(saturating_add(chance, adjustment->plus), 0));
	return Min(chance, DECIMAL_ONE);
}

static Decimal
add_pity(Decimal chance, Pity pity, int64 misses)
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

/* The chance of the next try after that many misses in a row. */
Decimal
chance_with_pity(Decimal chance, Pity pity, int64 misses)
{
	return adjusted_chance(add_pity(chance, pity, misses), pity.adjustment);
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

/* A pity that adds at least as much as either, after any number of misses. */
Pity
kinder_pity(Pity a, Pity b)
{
	if (b.per_miss > 0)
		a.after = a.per_miss > 0 ? Min(a.after, b.after) : b.after;
	if (b.guaranteed_after > 0 &&
		(a.guaranteed_after == 0 || b.guaranteed_after < a.guaranteed_after))
		a.guaranteed_after = b.guaranteed_after;
	a.per_miss = Max(a.per_miss, b.per_miss);
	return a;
}

/* The mean tries for a hit, or fewer if the chance rises for very long.  A hit must be possible. */
double
least_mean_tries(Decimal chance, Pity pity)
{
	int64 last = last_rise(chance, pity);
	double unlucky = 1;
	double tries = 0;

	for (int64 misses = 0; misses < Min(last, MOST_MISSES_FOLLOWED); misses++)
	{
		tries += unlucky;
		unlucky *= 1 - (double) chance_with_pity(chance, pity, misses) / DECIMAL_ONE;
	}
	return tries + unlucky * DECIMAL_ONE / (double) chance_with_pity(chance, pity, last);
}
