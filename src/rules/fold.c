/*
 * fold.c
 *		A base value, and whatever modifies it.
 */
#include "rules/base.h"

#include "rules/fold.h"

/* The array grows by this many at a time. */
#define BLOCK 16

void
add_modifier(Modifiers *modifiers, Target target, Decimal factor)
{
	Size size = (modifiers->count + BLOCK) * sizeof(Modifier);

	Assert(target != TARGET_NONE && factor >= 0);
	if (factor == DECIMAL_ONE)
		return;
	if (modifiers->count % BLOCK == 0)
		modifiers->rows = modifiers->count == 0 ? palloc(size) : repalloc(modifiers->rows, size);
	modifiers->rows[modifiers->count++] = (Modifier){target, factor};
}

Modifiers
mode_modifiers(const GameMode *mode)
{
	Modifiers modifiers = {0};

	add_modifier(&modifiers, TARGET_SHOP_PRICE, mode->purchase_costs);
	add_modifier(&modifiers, TARGET_PURCHASE, mode->purchase_costs);
	add_modifier(&modifiers, TARGET_BOSS_HP, mode->boss_hp);
	add_modifier(&modifiers, TARGET_RESET_THRESHOLD, mode->reset_thresholds);
	add_modifier(&modifiers, TARGET_REWARD, mode->rewards);
	add_modifier(&modifiers, TARGET_KILL_GOLD, mode->gold_income);
	add_modifier(&modifiers, TARGET_INCOME, mode->gold_income);
	return modifiers;
}

void
add_dignity(Modifiers *modifiers, const DignityRank *rank)
{
	add_modifier(modifiers, TARGET_SHOP_PRICE, rank->shop_price);
}

/* The value stays exact. */
void
apply_modifiers(Product *value, Target target, Modifiers modifiers)
{
	foreach_row(modifier, modifiers)
	{
		CHECK_FOR_INTERRUPTS();
		if (modifier->target == target)
			product_scale(value, modifier->factor);
	}
}

/* Modify and round.  This uses up the base, and returns false if the result does not fit. */
bool
fold(Product base, Target target, Modifiers modifiers, int64 *result)
{
	apply_modifiers(&base, target, modifiers);
	return product_round(&base, target < TARGET_REWARD ? ROUND_UP : ROUND_DOWN, result);
}

/* The same, stopping at the largest amount. */
int64
fold_saturating(Product base, Target target, Modifiers modifiers)
{
	int64 result;

	return fold(base, target, modifiers, &result) ? result : PG_INT64_MAX;
}
