/*
 * modifiers.c
 *		The shortcuts for many numbers, against modifying each by itself.
 */
#include "tap.h"

#include "near.h"
#include "rules/modifiers.h"

#define TRIALS 500

/* Up to "most" rows, whose factors have so many decimal places */
static Modifiers
random_modifiers(int most, int places, Decimal most_plus)
{
	Modifiers modifiers = {0};
	Decimal unit = DECIMAL_ONE;

	while (places-- > 0)
		unit /= 10;
	for (int64 count = random_between(1, most); count > 0; count--)
	{
		Modifier *row = palloc0(sizeof(Modifier));

		row->plus = random_between(0, 1) * random_between(-most_plus, most_plus);
		row->factor = random_between(0, 3 * DECIMAL_ONE / unit) * unit;
		append_modifier(&modifiers, row);
	}
	return modifiers;
}

static void
test_means(void)
{
	int wrong = 0;

	for (int trial = 0; trial < TRIALS; trial++)
	{
		Modifiers modifiers = random_modifiers(2, trial % 9, 40 * DECIMAL_ONE);
		int64 low = random_between(1, 50);
		int64 high = low + random_between(0, 60);
		double sum = 0;

		for (int64 amount = low; amount <= high; amount++)
			sum += (double) modified_amount(amount, modifiers);
		wrong +=
			!is_near(mean_modified(low, high, modifiers), sum / (double) (high - low + 1), 1e-12);
	}
	is_int(wrong, 0, "the mean of a range is that of its amounts, each rounded down");
}

static void
test_chances(void)
{
	int wrong = 0;

	for (int trial = 0; trial < TRIALS; trial++)
	{
		Modifiers modifiers = random_modifiers(8, DECIMAL_PLACES, DECIMAL_ONE / 10);
		Decimal chance = random_between(0, DECIMAL_ONE - 1);
		Decimal sum = chance;
		Product exact;

		foreach_modifier(modifier, modifiers) sum += modifier->plus;
		exact = product_of(Max(sum, 0));
		foreach_modifier(modifier, modifiers) product_scale(&exact, modifier->factor);
		wrong += adjusted_chance(chance, adjustment_of(modifiers)) !=
				 Min(product_saturate(&exact, ROUND_DOWN), DECIMAL_ONE);
	}
	is_int(wrong, 0, "a chance is rounded once, and lies between 0 and 1");
}

int
main(void)
{
	test_means();
	test_chances();
	return done_testing();
}
