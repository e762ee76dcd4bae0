/*
 * exact.c
 *		Arithmetic that never rounds by accident and never overflows unnoticed.
 *
 * A few dozen stacked multipliers outgrow 128 bits, so a Product's numerator
 * has as many limbs as it needs.  Its denominator is never multiplied out:
 * floor(n / ab) is floor(floor(n / a) / b), so short division is enough.
 */
#include "rules/base.h"

#include "common/int.h"

#include "rules/exact.h"

#ifndef HAVE_INT128
#error "game_rules needs a compiler with 128-bit integers"
#endif

/* Read a plain decimal such as "-12.5" as a count of 10^-places, truncating. */
NumberStatus
parse_scaled(const char *digits, int places, int64 *result)
{
	int sign = *digits == '-' ? -1 : 1;
	const char *next = sign < 0 ? digits + 1 : digits;
	size_t whole = strspn(next, "0123456789");
	const char *fraction = next[whole] == '.' ? next + whole + 1 : next + whole;
	size_t given = strspn(fraction, "0123456789");

	*result = 0;
	if (whole == 0 || fraction[given] != '\0')
		return NUMBER_INVALID;

	for (size_t i = 0; i < whole + places; i++)
	{
		int64 digit = 0;

		if (i < whole)
			digit = next[i] - '0';
		else if (*fraction != '\0')
			digit = *fraction++ - '0';

		if (pg_mul_s64_overflow(*result, 10, result) ||
			pg_add_s64_overflow(*result, sign * digit, result))
		{
			*result = sign < 0 ? PG_INT64_MIN : PG_INT64_MAX;
			return NUMBER_TOO_LARGE;
		}
	}
	return fraction[strspn(fraction, "0")] == '\0' ? NUMBER_EXACT : NUMBER_TRUNCATED;
}

static uint64 *
copy_words(const uint64 *words, int count)
{
	return memcpy(palloc(count * sizeof(uint64)), words, count * sizeof(uint64));
}

static uint64 *
append_word(uint64 *words, int *count, uint64 word)
{
	words = repalloc(words, (*count + 1) * sizeof(uint64));
	words[(*count)++] = word;
	return words;
}

Product
product_of(int64 amount)
{
	uint64 numerator = amount;
	uint64 denominator = 1;

	Assert(amount >= 0);
	return (Product){copy_words(&numerator, 1), 1, copy_words(&denominator, 1), 1};
}

Product
product_of_wide(uint128 amount)
{
	uint64 numerator[] = {(uint64) amount, (uint64) (amount >> 64)};
	uint64 denominator = 1;

	return (Product){copy_words(numerator, 2), numerator[1] != 0 ? 2 : 1,
					 copy_words(&denominator, 1), 1};
}

void
product_times(Product *product, int64 numerator, int64 denominator)
{
	uint64 *last_divisor = &product->divisors[product->ndivisors - 1];
	uint64 merged;
	uint128 carry = 0;

	Assert(numerator >= 0 && denominator > 0);

	/* Most multipliers use few of their nine places. */
	while (numerator % 10 == 0 && denominator % 10 == 0)
	{
		numerator /= 10;
		denominator /= 10;
	}

	for (int i = 0; i < product->nlimbs; i++)
	{
		carry += (uint128) product->limbs[i] * (uint64) numerator;
		product->limbs[i] = (uint64) carry;
		carry >>= 64;
	}
	if (carry != 0)
		product->limbs = append_word(product->limbs, &product->nlimbs, (uint64) carry);

	if (pg_mul_u64_overflow(*last_divisor, denominator, &merged))
		product->divisors = append_word(product->divisors, &product->ndivisors, denominator);
	else
		*last_divisor = merged;
}

static bool
round_quotient(uint128 quotient, bool inexact, Rounding rounding, int64 *result)
{
	if (inexact && rounding == ROUND_UP)
		quotient++;
	if (quotient > PG_INT64_MAX)
		return false;
	*result = (int64) quotient;
	return true;
}

static bool
round_multiple(const Product *product, int64 times, Rounding rounding, int64 *result)
{
	int nlimbs = product->nlimbs;
	uint64 *limbs = palloc((nlimbs + 1) * sizeof(uint64));
	uint128 carry = 0;
	bool inexact = false;
	bool fits;

	for (int i = 0; i < nlimbs; i++)
	{
		carry += (uint128) product->limbs[i] * (uint64) times;
		limbs[i] = (uint64) carry;
		carry >>= 64;
	}
	if (carry != 0)
		limbs[nlimbs++] = (uint64) carry;

	for (int d = 0; d < product->ndivisors; d++)
	{
		uint128 rest = 0;

		CHECK_FOR_INTERRUPTS();
		for (int i = nlimbs - 1; i >= 0; i--)
		{
			rest = (rest << 64) | limbs[i];
			limbs[i] = (uint64) (rest / product->divisors[d]);
			rest %= product->divisors[d];
		}
		inexact |= rest != 0;
		while (nlimbs > 1 && limbs[nlimbs - 1] == 0)
			nlimbs--;
	}
	fits = nlimbs == 1 && round_quotient(limbs[0], inexact, rounding, result);
	pfree(limbs);
	return fits;
}

/* Round to a whole amount.  Returns false if that does not fit. */
bool
product_round(const Product *product, Rounding rounding, int64 *result)
{
	return round_multiple(product, 1, rounding, result);
}

/* Round to a whole amount, or to the largest there is. */
int64
product_saturate(const Product *product, Rounding rounding)
{
	int64 result;

	return product_round(product, rounding, &result) ? result : PG_INT64_MAX;
}

/* The amount times the factor, rounded down, or the largest there is.  It keeps no memory. */
int64
product_apply(const Product *factor, int64 amount)
{
	int64 result;

	Assert(amount >= 0);
	return round_multiple(factor, amount, ROUND_DOWN, &result) ? result : PG_INT64_MAX;
}

void
product_free(Product *product)
{
	pfree(product->limbs);
	pfree(product->divisors);
}

/* The product of one amount and one fraction, without allocating. */
bool
scale_amount(int64 amount, int64 numerator, int64 denominator, Rounding rounding, int64 *result)
{
	uint128 product = (uint128) amount * (uint64) numerator;

	Assert(amount >= 0 && numerator >= 0 && denominator > 0);
	return round_quotient(product / denominator, product % denominator != 0, rounding, result);
}

int64
saturating_add(int64 a, int64 b)
{
	int64 sum;

	if (pg_add_s64_overflow(a, b, &sum))
		return b > 0 ? PG_INT64_MAX : PG_INT64_MIN;
	return sum;
}

/* Of numbers that are not negative */
int64
saturating_times(int64 a, int64 b)
{
	int64 product;

	return pg_mul_s64_overflow(a, b, &product) ? PG_INT64_MAX : product;
}
