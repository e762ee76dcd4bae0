/*
 * tap.h
 *		Checks that print TAP, and seeded random numbers, for the unit tests.
 *
 * A test's main() makes its checks and returns done_testing().
 */
#ifndef GR_TAP_H
#define GR_TAP_H

#include "rules/base.h"

#include "common/pg_prng.h"

/* Each check takes a printf-style name last, and returns whether it passed. */
#define ok(passed, ...) tap_ok(__FILE__, __LINE__, (passed), psprintf(__VA_ARGS__))
#define is_int(got, expected, ...)                                                                 \
	tap_is(__FILE__, __LINE__, psprintf(INT64_FORMAT, (int64) (got)),                              \
		   psprintf(INT64_FORMAT, (int64) (expected)), psprintf(__VA_ARGS__))
#define is_text(got, expected, ...)                                                                \
	tap_is(__FILE__, __LINE__, (got), (expected), psprintf(__VA_ARGS__))

static int tap_checks;
static int tap_failures;

static inline bool
tap_ok(const char *file, int line, bool passed, const char *name)
{
	printf("%sok %d - ", passed ? "" : "not ", ++tap_checks);

	/* Neither a directive nor a second line may come of the name. */
	for (const char *c = name; *c != '\0'; c++)
		putchar(*c == '#' || *c == '\n' || *c == '\r' ? ' ' : *c);
	putchar('\n');

	/* A sanitizer exits without flushing. */
	fflush(stdout);
	if (!passed)
	{
		fprintf(stderr, "# %s:%d: failed: %s\n", file, line, name);
		tap_failures++;
	}
	return passed;
}

static inline bool
tap_is(const char *file, int line, const char *got, const char *expected, const char *name)
{
	bool same = got && expected ? strcmp(got, expected) == 0 : got == expected;

	if (!tap_ok(file, line, same, name))
		fprintf(stderr, "#        got: %s\n#   expected: %s\n", got ? got : "NULL",
				expected ? expected : "NULL");
	return same;
}

static inline int
done_testing(void)
{
	printf("1..%d\n", tap_checks);
	return tap_failures > 0;
}

/* The generator, seeded with TEST_SEED from the environment, or else with 1. */
static inline pg_prng_state *
tap_generator(void)
{
	static pg_prng_state state;
	static bool seeded;

	if (!seeded)
	{
		const char *seed = getenv("TEST_SEED");

		pg_prng_seed(&state, seed ? strtoull(seed, NULL, 10) : 1);
		seeded = true;
	}
	return &state;
}

static inline uint64
random_bits(void)
{
	return pg_prng_uint64(tap_generator());
}

/* A number from low to high, both included. */
static inline int64
random_between(int64 low, int64 high)
{
	uint64 offset = pg_prng_uint64_range(tap_generator(), 0, (uint64) high - (uint64) low);

	return (int64) ((uint64) low + offset);
}

#endif
