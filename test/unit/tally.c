/*
 * tally.c
 *		Tallies, against a plain array with a place for every key.
 */
#include "tap.h"

#include "rules/tally.h"

/* In strcmp() order. */
static const char *const keys[] = {"1", "10", "2", "a", "a_b", "ab", "b", "gold", "golden", "z"};

#define NUM_KEYS ((int) lengthof(keys))

/* Does the tally list just the model's values that are not zero, in order? */
static bool
matches(const Tally *tally, const int64 *model)
{
	const Count *next = tally_next(tally, NULL);

	for (int k = 0; k < NUM_KEYS; k++)
	{
		if (tally_get(tally, keys[k]) != model[k])
			return false;
		if (model[k] == 0)
			continue;
		if (next == NULL || strcmp(next->key, keys[k]) != 0)
			return false;
		next = tally_next(tally, next);
	}
	return next == NULL;
}

static void
test_random_changes(void)
{
	static const int64 amounts[] = {0, 0, 1, -1, 2, PG_INT64_MAX, PG_INT64_MIN};
	int64 model[NUM_KEYS] = {0};
	Tally tally = {0};
	int wrong = 0;

	for (int round = 0; round < 50000; round++)
	{
		int k = (int) random_between(0, NUM_KEYS - 1);
		int64 amount = amounts[random_between(0, lengthof(amounts) - 1)];
		int128 sum = (int128) model[k] + amount;
		bool fits = sum >= PG_INT64_MIN && sum <= PG_INT64_MAX;

		if (round % 100 == 0)
			tally = tally_copy(&tally);
		if (random_between(0, 1) == 0)
		{
			tally_set(&tally, keys[k], amount);
			model[k] = amount;
		}
		else
		{
			wrong += tally_add(&tally, keys[k], amount) != fits;
			model[k] = fits ? (int64) sum : model[k];
		}
		wrong += !matches(&tally, model);
	}
	is_int(wrong, 0, "a tally stays sorted, drops zeros and refuses overflow");
}

static Tally
random_tally(int64 *model)
{
	Tally tally = {0};

	for (int k = NUM_KEYS - 1; k >= 0; k--)
	{
		model[k] = random_between(0, 3);
		tally_set(&tally, keys[k], model[k]);
	}
	return tally;
}

static void
test_random_payments(void)
{
	int wrong_shortfalls = 0;
	int wrong_sums = 0;

	for (int round = 0; round < 2000; round++)
	{
		int64 held[NUM_KEYS];
		int64 needed[NUM_KEYS];
		int64 lacking[NUM_KEYS];
		Tally wallet = random_tally(held);
		Tally cost = random_tally(needed);
		Tally missing = tally_shortfall(&wallet, &cost);
		int64 times = random_between(-3, 3);

		for (int k = 0; k < NUM_KEYS; k++)
		{
			lacking[k] = Max(0, needed[k] - held[k]);
			held[k] += times * needed[k];
		}
		wrong_shortfalls += !matches(&missing, lacking);
		wrong_sums += !tally_add_all(&wallet, &cost, times) || !matches(&wallet, held);
	}
	is_int(wrong_shortfalls, 0, "a shortfall is what is needed beyond what is held");
	is_int(wrong_sums, 0, "a multiple of one tally adds to another");
}

static void
test_cases(void)
{
	Tally empty = {0};
	Tally gold = tally_of("gold", 500);
	Tally iron = tally_of("iron", 500);
	Tally copy = tally_copy(&gold);

	ok(tally_equal(&gold, &copy), "a copy is equal");
	ok(!tally_equal(&gold, &iron) && !tally_equal(&gold, &empty), "other keys are not");
	tally_set(&copy, "gold", 1);
	ok(!tally_equal(&gold, &copy), "nor is a changed copy, which leaves its original alone");

	tally_put(&copy, "core", 0);
	is_int(tally_get_or(&copy, "core", 9), 0, "a zero that is put is kept");
	is_int(tally_get_or(&copy, "iron", 9), 9, "an absent key gives the fallback");
	is_text(tally_describe(&copy), "0 core, 1 gold", "a description is in key order");
	is_text(tally_describe(&empty), "nothing", "and never empty");
	ok(!tally_add_all(&empty, &gold, PG_INT64_MAX / 499), "a multiple that overflows is refused");
}

int
main(void)
{
	test_cases();
	test_random_changes();
	test_random_payments();
	return done_testing();
}
