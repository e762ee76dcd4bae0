/*
 * fold.c
 *		A base value, and whatever modifies it.
 */
#include "rules/base.h"

#include "rules/fold.h"

/* The array grows by this many at a time. */
#define BLOCK 16

void
add_multiplier(Multipliers *multipliers, Target target, Decimal factor)
{
	Size size = (multipliers->count + BLOCK) * sizeof(Multiplier);

	Assert(target != TARGET_NONE && factor >= 0);
	if (factor == DECIMAL_ONE)
		return;
	if (multipliers->count % BLOCK == 0)
		multipliers->rows =
			multipliers->count == 0 ? palloc(size) : repalloc(multipliers->rows, size);
	multipliers->rows[multipliers->count++] = (Multiplier){target, factor};
}

Multipliers
mode_multipliers(const GameMode *mode)
{
	Multipliers multipliers = {0};

	add_multiplier(&multipliers, TARGET_SHOP_PRICE, mode->purchase_costs);
	add_multiplier(&multipliers, TARGET_PURCHASE, mode->purchase_costs);
	add_multiplier(&multipliers, TARGET_BOSS_HP, mode->boss_hp);
	add_multiplier(&multipliers, TARGET_RESET_THRESHOLD, mode->reset_thresholds);
	add_multiplier(&multipliers, TARGET_REWARD, mode->rewards);
	add_multiplier(&multipliers, TARGET_KILL_GOLD, mode->gold_income);
	add_multiplier(&multipliers, TARGET_INCOME, mode->gold_income);
	return multipliers;
}

void
add_dignity(Multipliers *multipliers, const DignityRank *rank)
{
	add_multiplier(multipliers, TARGET_SHOP_PRICE, rank->shop_price);
}

/* The value stays exact. */
void
apply_multipliers(Product *value, Target target, Multipliers multipliers)
{
	foreach_row(multiplier, multipliers)
	{
		CHECK_FOR_INTERRUPTS();
		if (multiplier->target == target)
			product_scale(value, multiplier->factor);
	}
}

/* Modify and round.  This uses up the base, and returns false if the result does not fit. */
bool
fold(Product base, Target target, Multipliers multipliers, int64 *result)
{
	apply_multipliers(&base, target, multipliers);
	return product_round(&base, target < TARGET_REWARD ? ROUND_UP : ROUND_DOWN, result);
}

/* The same, stopping at the largest amount. */
int64
fold_saturating(Product base, Target target, Multipliers multipliers)
{
	int64 result;

	return fold(base, target, multipliers, &result) ? result : PG_INT64_MAX;
}
