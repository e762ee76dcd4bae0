/*
 * exact.c
 *		Exact arithmetic, against known values and schoolbook multiplication.
 */
#include "tap.h"

#include "rules/exact.h"

#define MAX_FACTORS 12
#define DIGIT_BASE 1000000000
#define MAX_DIGITS (3 * (MAX_FACTORS + 1))

/* The oracle's whole numbers, least significant digit first.  It never divides them. */
typedef struct Big
{
	uint32 digits[MAX_DIGITS];
} Big;

static Big
big_times(Big number, uint64 factor)
{
	uint128 carry = 0;

	for (int i = 0; i < MAX_DIGITS; i++)
	{
		carry += (uint128) number.digits[i] * factor;
		number.digits[i] = (uint32) (carry % DIGIT_BASE);
		carry /= DIGIT_BASE;
	}
	return number;
}

/* The sign of numerator / denominator - whole. */
static int
compare_fraction(Big numerator, Big denominator, uint64 whole)
{
	Big other = big_times(denominator, whole);

	for (int i = MAX_DIGITS - 1; i >= 0; i--)
	{
		if (numerator.digits[i] != other.digits[i])
			return numerator.digits[i] < other.digits[i] ? -1 : 1;
	}
	return 0;
}

/* Is this what rounding the fraction should have said? */
static bool
is_rounding(Big numerator, Big denominator, Rounding rounding, bool fits, uint64 result)
{
	if (rounding == ROUND_DOWN)
		return fits ? compare_fraction(numerator, denominator, result) >= 0 &&
						  compare_fraction(numerator, denominator, result + 1) < 0
					: compare_fraction(numerator, denominator, (uint64) PG_INT64_MAX + 1) >= 0;
	return fits ? compare_fraction(numerator, denominator, result) <= 0 &&
					  (result == 0 || compare_fraction(numerator, denominator, result - 1) > 0)
				: compare_fraction(numerator, denominator, PG_INT64_MAX) > 0;
}

/* Of any magnitude, and often a power of ten or the largest there is. */
static int64
random_amount(int64 least)
{
	static const int64 edges[] = {1, 10, DECIMAL_ONE, PG_INT64_MAX - 1, PG_INT64_MAX};

	if (random_between(0, 3) == 0)
		return edges[random_between(0, lengthof(edges) - 1)];
	return random_between(least, PG_INT64_MAX >> random_between(0, 62));
}

static void
test_random_products(void)
{
	const int rounds = 10000;
	int wrong = 0;
	int wrong_scales = 0;
	int fitting = 0;

	for (int round = 0; round < rounds; round++)
	{
		Rounding rounding = round % 2 ? ROUND_UP : ROUND_DOWN;
		int64 amount = random_amount(0);
		Product product = product_of(amount);
		Big numerator = big_times((Big){{1}}, amount);
		Big denominator = {{1}};
		int factors = (int) random_between(1, MAX_FACTORS);
		int64 result = 0;
		bool fits;

		for (int i = 0; i < factors; i++)
		{
			int64 above = random_amount(0);
			int64 below = random_amount(1);

			product_times(&product, above, below);
			numerator = big_times(numerator, above);
			denominator = big_times(denominator, below);
			if (i == 0)
			{
				fits = scale_amount(amount, above, below, rounding, &result);
				wrong_scales += !is_rounding(numerator, denominator, rounding, fits, result);
			}
		}
		fits = product_round(&product, rounding, &result);
		wrong += !is_rounding(numerator, denominator, rounding, fits, result);
		fitting += fits && result > 1;
	}
	is_int(wrong, 0, "a product of fractions rounds once, and says when it does not fit");
	is_int(wrong_scales, 0, "and so does an amount times one fraction");
	ok(fitting > rounds / 10, "many of those were neither tiny nor too large (%d)", fitting);
}

static int64
scaled(int64 amount, Decimal factor, int times, Rounding rounding)
{
	Product product = product_of(amount);

	while (times-- > 0)
		product_scale(&product, factor);
	return product_saturate(&product, rounding);
}

static void
test_known_products(void)
{
	int64 result;

	is_int(scaled(200, 575000000, 1, ROUND_DOWN), 115, "200 x 0.575, where a double gives 114");
	is_int(scaled(90, 700000000, 1, ROUND_DOWN), 63, "90 x 0.7, where a double gives 62");
	is_int(scaled(100, 1100000000, 1, ROUND_UP), 110, "100 x 1.1, where a double gives 111");
	is_int(scaled(100, 1150000000, 100, ROUND_DOWN), 117431345, "100 factors of 1.15, down");
	is_int(scaled(100, 1150000000, 100, ROUND_UP), 117431346, "and up");
	is_int(scaled(1, 1, 50, ROUND_UP), 1, "the least remainder rounds up");
	is_int(scaled(PG_INT64_MAX, 0, 1, ROUND_UP), 0, "but nothing stays nothing");
	is_int(scaled(1, 2 * DECIMAL_ONE, 200, ROUND_DOWN), PG_INT64_MAX, "too much saturates");

	/* (2^64 - 1) / 2 lies between the largest int64 and the next number. */
	ok(scale_amount(6148914691236517205, 3, 2, ROUND_DOWN, &result) && result == PG_INT64_MAX,
	   "the largest amount can be reached");
	ok(!scale_amount(6148914691236517205, 3, 2, ROUND_UP, &result), "but not passed by rounding");

	is_int(saturating_add(PG_INT64_MAX, 1), PG_INT64_MAX, "a sum stops at the top");
	is_int(saturating_add(PG_INT64_MIN, -1), PG_INT64_MIN, "and at the bottom");
	is_int(saturating_add(PG_INT64_MAX, PG_INT64_MIN), -1, "and is exact between");
}

static void
test_parsing(void)
{
	static const struct
	{
		const char *digits;
		int places;
		NumberStatus status;
		int64 result;
	} cases[] = {
		{"0.575", 9, NUMBER_EXACT, 575000000},
		{"-12.5", 1, NUMBER_EXACT, -125},
		{"5.000", 0, NUMBER_EXACT, 5},
		{"0.0000000019", 9, NUMBER_TRUNCATED, 1},
		{"-0.5", 0, NUMBER_TRUNCATED, 0},
		{"9223372036854775807", 0, NUMBER_EXACT, PG_INT64_MAX},
		{"9223372036854775808", 0, NUMBER_TOO_LARGE, PG_INT64_MAX},
		{"-9223372036854775808", 0, NUMBER_EXACT, PG_INT64_MIN},
		{"-9223372036854775809", 0, NUMBER_TOO_LARGE, PG_INT64_MIN},
		{"9223372037", 9, NUMBER_TOO_LARGE, PG_INT64_MAX},
		{"", 0, NUMBER_INVALID, 0},
		{"-", 0, NUMBER_INVALID, 0},
		{"NaN", 9, NUMBER_INVALID, 0},
		{"1e3", 0, NUMBER_INVALID, 0},
		{"1.2.3", 9, NUMBER_INVALID, 0},
	};

	for (size_t i = 0; i < lengthof(cases); i++)
	{
		int64 result;
		NumberStatus status = parse_scaled(cases[i].digits, cases[i].places, &result);

		ok(status == cases[i].status && result == cases[i].result, "\"%s\" read to %d places",
		   cases[i].digits, cases[i].places);
	}
}

int
main(void)
{
	test_parsing();
	test_known_products();
	test_random_products();
	return done_testing();
}
