/*
 * draw.c
 *		Draws: pinned values, absence of bias, and the three kinds of roll.
 *
 * The pinned values were computed with Python's hmac module.  Journals hold
 * such draws, so a change to any of them is a new algorithm.
 */
#include "dice.h"

/* A third of all words are past the last whole multiple of this range. */
#define AWKWARD_RANGE INT64CONST(6148914691236517206)

static void
test_pinned_draws(void)
{
	static const struct
	{
		const char *character_id, *mode, *subject, *purpose;
		int64 attempt, range, draw;
		const char *shows;
	} vectors[] = {
		{"aria", "base", "item:1", "enhance", 1, DECIMAL_ONE, 140066711, "the first draw"},
		{"aria", "base", "item:1", "enhance", 2, DECIMAL_ONE, 256920971, "another attempt"},
		{"aria", "vampire", "item:1", "enhance", 1, DECIMAL_ONE, 574662285, "another mode"},
		{"aria", "base", "item:2", "enhance", 1, DECIMAL_ONE, 411714416, "another subject"},
		{"aria", "base", "item:1", "reforge", 1, DECIMAL_ONE, 297165050, "another purpose"},
		{"ariab", "ase", "item:1", "enhance", 1, DECIMAL_ONE, 447654284, "parts cut elsewhere"},
		{"zo\xc3\xab", "base", "item:1", "enhance", 1, DECIMAL_ONE, 802685135, "an id in UTF-8"},
		{"aria", "base", "item:1", "enhance", 4294967297, DECIMAL_ONE, 370916238, "a late attempt"},
		{"aria", "base", "item:1", "enhance", 1, 1, 0, "the smallest range"},
		{"aria", "base", "item:1", "id", 1, 281474976710656, 19737007514065, "a power of two"},
		{"aria", "base", "item:1", "enhance", 1, PG_INT64_MAX, 7165880567285290904, "the largest"},
		{"aria", "base", "item:1", "enhance", 5, AWKWARD_RANGE, 32749349331984662, "a second word"},
		{"aria", "base", "item:1", "enhance", 63, AWKWARD_RANGE, 482676803116164843, "a last word"},
		{"aria", "base", "item:1", "enhance", 101, AWKWARD_RANGE, 5198646766948792038,
		 "a second block"},
	};
	Dice *dice = new_dice("enhance");
	uint8 long_key[200];

	for (size_t i = 0; i < lengthof(vectors); i++)
	{
		Dice named = {dice->secret, vectors[i].character_id, vectors[i].mode, vectors[i].subject,
					  vectors[i].purpose};

		is_int(draw_below(&named, vectors[i].attempt, vectors[i].range), vectors[i].draw,
			   "pinned: %s", vectors[i].shows);
	}

	memset(long_key, 'k', sizeof(long_key));
	dice->secret = &(Secret){long_key, sizeof(long_key)};
	is_int(draw_below(dice, 1, DECIMAL_ONE), 649931427, "pinned: a secret longer than a block");
	dice->secret = &(Secret){(const uint8[]){0, 1, 0, 2}, 4};
	is_int(draw_below(dice, 1, DECIMAL_ONE), 825096365, "pinned: a secret with zero bytes");
}

/* 2^64 is 2.5 times this range, so a plain remainder would land in its lower half 60% of times. */
static void
test_no_bias(void)
{
	const int64 range = (int64) (PG_UINT64_MAX / 5 * 2);
	Dice *dice = new_dice("bias");
	int low = 0;

	for (int attempt = 1; attempt <= 4000; attempt++)
		low += draw_below(dice, attempt, range) < range / 2;
	ok(is_binomial(low, 4000, 0.5), "low draws are no likelier than high ones (%d of 4000)", low);
}

static void
test_chance(void)
{
	Dice *dice = new_dice("enhance");

	ok(!roll_chance(new_dice("enhance"), 140066711, DECIMAL_ONE, 0), "a draw at the chance loses");
	ok(roll_chance(dice, 140066712, DECIMAL_ONE, 3), "and one just below it wins");
	ok(!roll_chance(dice, 0, 1, 0), "a chance of 0 loses on the lowest draw");
	ok(roll_chance(dice, 1, 1, 0), "a chance of 1 wins on the highest");
	is_int(*dice->attempts, 3, "each roll uses one attempt");
	ok(dice->log->count == 3 && dice->log->rolls[0].attempt == 1 &&
		   dice->log->rolls[0].draw == 140066711 && dice->log->rolls[0].favourable == 140066712 &&
		   dice->log->rolls[0].value == 3,
	   "and is logged with its draw and chance");
}

/* The oracle is a row of tickets, as many for each choice as it weighs. */
static void
test_pick(void)
{
	Dice *dice = new_dice("pick");
	int wrong = 0;

	for (int round = 0; round < 3000; round++)
	{
		Choice choices[6];
		int count = (int) random_between(1, lengthof(choices));
		int tickets[3 * lengthof(choices)];
		int sold = 0;

		for (int i = 0; i < count; i++)
		{
			choices[i] = (Choice){"choice", random_between(0, 3)};
			for (int64 n = choices[i].weight; n > 0; n--)
				tickets[sold++] = i;
		}
		if (sold > 0)
		{
			int expected = tickets[draw_below(dice, *dice->attempts + 1, sold)];

			wrong += roll_pick(dice, choices, count) != expected;
		}
	}
	is_int(wrong, 0, "a pick gives each choice as many draws as it weighs, and none for 0");
}

static void
test_between(void)
{
	Dice *dice = new_dice("between");
	int seen[5] = {0};

	is_int(roll_between(dice, 7, 7), 7, "a fixed number is itself");
	is_int(*dice->attempts, 0, "and takes no draw");

	for (int i = 0; i < 5000; i++)
		seen[roll_between(dice, -2, 2) + 2]++;
	for (int i = 0; i < 5; i++)
		ok(is_binomial(seen[i], 5000, 0.2), "%d is a fifth of the rolls from -2 to 2", i - 2);
}

int
main(void)
{
	test_pinned_draws();
	test_no_bias();
	test_chance();
	test_pick();
	test_between();
	return done_testing();
}
