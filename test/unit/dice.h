/*
 * dice.h
 *		Dice under a fixed secret, and a check of how often something came up.
 */
#ifndef GR_TEST_DICE_H
#define GR_TEST_DICE_H

#include "tap.h"

#include "rules/draw.h"

/* Dice together with what they point to. */
typedef struct TestDice
{
	Dice dice;
	Secret secret;
	int64 attempts;
	RollLog log;
} TestDice;

/* The dice of Aria's first item. */
static inline Dice *
new_dice(const char *purpose)
{
	static const char secret[] = "test secret";
	TestDice *made = palloc0(sizeof(TestDice));

	made->secret = (Secret){(const uint8 *) secret, sizeof(secret) - 1};
	made->dice =
		(Dice){&made->secret, "aria", "base", "item:1", purpose, &made->attempts, &made->log};
	return &made->dice;
}

/* Is a count within four standard deviations of the binomial mean? */
static inline bool
is_binomial(int64 hits, int64 trials, double chance)
{
	double excess = (double) hits - (double) trials * chance;

	return excess * excess <= 16 * (double) trials * chance * (1 - chance);
}

#endif
