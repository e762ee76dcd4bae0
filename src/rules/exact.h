/*
 * exact.h
 *		Arithmetic that never rounds by accident and never overflows unnoticed.
 */
#ifndef GR_EXACT_H
#define GR_EXACT_H

/* A chance or a multiplier, in billionths. */
typedef int64 Decimal;

#define DECIMAL_PLACES 9
#define DECIMAL_ONE INT64CONST(1000000000)

typedef enum NumberStatus
{
	NUMBER_EXACT,
	NUMBER_TRUNCATED, /* further decimal places were dropped */
	NUMBER_TOO_LARGE, /* the result is the nearest that fits */
	NUMBER_INVALID
} NumberStatus;

extern NumberStatus parse_scaled(const char *digits, int places, int64 *result);

/*
 * An amount times any number of fractions, held exactly until it is rounded.
 * Everything that goes in is non-negative.
 */
typedef struct Product
{
	uint64 *limbs; /* the numerator, least significant first */
	int nlimbs;
	uint64 *divisors; /* their product is the denominator */
	int ndivisors;
} Product;

typedef enum Rounding
{
	ROUND_DOWN, /* rewards */
	ROUND_UP    /* prices */
} Rounding;

extern Product product_of(int64 amount);
extern Product product_of_wide(uint128 amount);
extern void product_times(Product *product, int64 numerator, int64 denominator);
extern bool product_round(const Product *product, Rounding rounding, int64 *result);
extern int64 product_saturate(const Product *product, Rounding rounding);
extern int64 product_apply(const Product *factor, int64 amount);
extern void product_free(Product *product);

static inline void
product_scale(Product *product, Decimal factor)
{
	product_times(product, factor, DECIMAL_ONE);
}

extern bool scale_amount(int64 amount, int64 numerator, int64 denominator, Rounding rounding,
						 int64 *result);
extern int64 saturating_add(int64 a, int64 b);
extern int64 saturating_times(int64 a, int64 b);

#endif
