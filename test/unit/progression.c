/*
 * progression.c
 *		The arithmetic of the adventure, against known values and plain 128-bit sums.
 */
#include "tap.h"

#include "adventure/progression.h"

#define TRIALS 2000
#define PERCENT (DECIMAL_ONE / 100)
#define SECOND INT64CONST(1000000)

static int128
to_the(int128 base, int64 exponent)
{
	int128 result = 1;

	while (exponent-- > 0)
		result *= base;
	return result;
}

static void
test_income_carries_fractions(void)
{
	int wrong = 0;
	int64 carry = 0;

	for (int trial = 0; trial < TRIALS; trial++)
	{
		int64 rate = random_between(0, INT64CONST(1) << random_between(0, 62));
		int64 elapsed = 0;
		int128 paid = 0;
		int128 exact;

		carry = 0;
		for (int i = 0; i < 20; i++)
		{
			int64 step = random_between(0, INT64CONST(1) << random_between(0, 35));

			paid += accrue_income(rate, step, &carry);
			elapsed += step;
		}
		exact = (int128) rate * elapsed;
		wrong += paid * RATE_ONE * SECOND > exact || (paid + 1) * RATE_ONE * SECOND <= exact;
	}
	is_int(wrong, 0, "any series of collections pays the whole part of rate times time");

	carry = 0;
	is_int(accrue_income(PG_INT64_MAX, PG_INT32_MAX * SECOND, &carry), PG_INT64_MAX,
		   "the highest rate for the longest time stops at the largest amount");
}

/* What hiring costs in gold, or -1 if that does not fit. */
static int64
hiring_cost(int64 base, Decimal growth, Decimal purchase_costs, int64 owned, int64 quantity)
{
	GameMode mode = {.purchase_costs = purchase_costs};
	Offer adventurer = {
		.cost = new_bundle("gold", base), .cost_growth = growth, .priced_as = TARGET_PURCHASE};
	Tally cost;

	return offer_cost(&adventurer, mode_multipliers(&mode), owned, quantity, &cost)
			   ? tally_get(&cost, "gold")
			   : -1;
}

static void
test_hiring_costs(void)
{
	int wrong = 0;

	for (int trial = 0; trial < TRIALS; trial++)
	{
		int64 base = random_between(1, 1000000);
		int64 growth = random_between(100, 200);
		int64 scale = random_between(0, 300);
		int64 owned = random_between(0, 6);
		int64 quantity = random_between(1, 6);
		int128 expected = 0;

		for (int64 n = owned; n < owned + quantity; n++)
			expected +=
				(to_the(growth, n) * base * scale + to_the(100, n + 1) - 1) / to_the(100, n + 1);
		wrong += hiring_cost(base, growth * PERCENT, scale * PERCENT, owned, quantity) != expected;
	}
	is_int(wrong, 0, "a batch costs the sum of its hires, each rounded up once");

	is_int(hiring_cost(100, 110 * PERCENT, DECIMAL_ONE, 1, 1), 110, "100 times 1.1 is 110");

	/* In Python: -(-10 * 115**200 // 100**200) */
	is_int(hiring_cost(10, 115 * PERCENT, DECIMAL_ONE, 200, 1), INT64CONST(13790120804957),
		   "the 201st hire is exact, though its fraction is far past 128 bits");
	is_int(hiring_cost(1, 2 * DECIMAL_ONE, DECIMAL_ONE, 0, 63), PG_INT64_MAX,
		   "a batch may cost the largest amount");
	is_int(hiring_cost(1, 2 * DECIMAL_ONE, DECIMAL_ONE, 63, 1), -1, "one hire may not cost more");
	is_int(hiring_cost(3, 2 * DECIMAL_ONE, DECIMAL_ONE, 0, 62), -1, "nor may their sum");
}

static int64
reward_for(int64 reward, int32 root, int64 threshold, int64 earned)
{
	Resource currency = {"renown"};

	return reset_reward(&(ResetTerms){.currency = &currency, .reward = reward, .root = root},
						threshold, earned);
}

static void
test_reset_rewards(void)
{
	int wrong = 0;

	for (int trial = 0; trial < TRIALS; trial++)
	{
		int32 root = (int32) random_between(1, 4);
		int64 reward = random_between(0, 10000);
		int64 threshold = random_between(1, INT64CONST(1) << random_between(0, 40));
		int64 earned = threshold + random_between(0, INT64CONST(1) << random_between(0, 45));
		int64 paid = reward_for(reward, root, threshold, earned);
		int128 bound = to_the(reward, root) * earned;

		wrong +=
			to_the(paid, root) * threshold > bound || to_the(paid + 1, root) * threshold <= bound;
	}
	is_int(wrong, 0, "a reset pays the whole part of reward * (earned / threshold) ^ (1 / root)");

	is_int(reward_for(10, 2, 1000, 999), 0, "nothing below the threshold");
	is_int(reward_for(10, 2, 1000, 1000), 10, "the plain reward at it");
	is_int(reward_for(1, 10, 1, INT64CONST(1) << 60), 64, "a perfect power is exact");
	is_int(reward_for(1, 10, 1, (INT64CONST(1) << 60) - 1), 63, "and so is one less");
	is_int(reward_for(PG_INT64_MAX, 1, 1, PG_INT64_MAX), PG_INT64_MAX,
		   "it stops at the largest amount");
}

static void
test_mode_multipliers(void)
{
	GameMode mode = {.boss_hp = 150 * PERCENT};
	Content boss = {.offer.mode = &mode, .kind = KIND_BOSS, .power_needed = 3};
	Content quest = {.offer.mode = &mode, .kind = KIND_QUEST, .power_needed = 3};
	ResetTerms terms = {.threshold = 3};

	is_int(power_needed(&boss), 5, "a boss's HP rounds up");
	is_int(power_needed(&quest), 3, "a quest's power is not scaled");
	is_int(reset_threshold(&terms, &mode), 1, "a threshold is never zero");
	mode.reset_thresholds = 150 * PERCENT;
	is_int(reset_threshold(&terms, &mode), 5, "and rounds up");
}

static void
test_power_and_income(void)
{
	int wrong_power = 0;
	int wrong_income = 0;

	for (int trial = 0; trial < TRIALS; trial++)
	{
		Content adventurers[3];
		Content upgrades[5];
		PowerWeight weight = {"dignity", random_between(0, 100)};
		Ruleset rules = {.power_weights = {&weight, 1}};
		int64 gold_income = random_between(0, 100);
		GameMode mode = {.gold_income = gold_income * PERCENT,
						 .adventurers = {adventurers, lengthof(adventurers)},
						 .upgrades = {upgrades, lengthof(upgrades)}};
		Tally progress = {0};
		Roster roster = {&mode, &progress, tally_of("dignity", random_between(-100000, 1000))};
		int128 power = (int128) tally_get(&roster.stats, "dignity") * weight.weight;
		int128 income = 0;
		int128 divisor = 1;

		foreach_row(adventurer, mode.adventurers)
		{
			int64 hired = random_between(0, MAX_OWNED);

			*adventurer =
				(Content){.progress_key = psprintf("%d", (int) (adventurer - adventurers)),
						  .power = random_between(0, 10000),
						  .income = random_between(0, 1000 * DECIMAL_ONE)};
			tally_set(&progress, adventurer->progress_key, hired);
			power += (int128) hired * adventurer->power;
			income += (int128) hired * adventurer->income * gold_income;
		}
		foreach_row(upgrade, mode.upgrades)
		{
			*upgrade = (Content){.progress_key = psprintf("u%d", (int) (upgrade - upgrades)),
								 .income_multiplier = random_between(50, 300) * PERCENT,
								 .power_multiplier = random_between(50, 300) * PERCENT};
			if (random_between(0, 1) == 0)
				continue;
			tally_set(&progress, upgrade->progress_key, 1);
			power *= upgrade->power_multiplier / PERCENT;
			income *= upgrade->income_multiplier / PERCENT;
			divisor *= 100;
		}

		wrong_power += roster_power(&rules, &roster) != Max(power, 0) / divisor;
		wrong_income +=
			income_rate(&rules, &roster) != income * RATE_ONE / (divisor * 100 * DECIMAL_ONE);
	}
	is_int(wrong_power, 0, "power is multiplied, then rounded down once, and never negative");
	is_int(wrong_income, 0, "income is multiplied, then rounded down once to millionths");
}

/* Every state of four zones, each with a record, a last boss and a last quest. */
static void
test_zones_open_in_order(void)
{
	Content rows[4][3];
	int wrong = 0;

	for (int z = 0; z < 4; z++)
	{
		for (int part = 0; part < 3; part++)
			rows[z][part] = (Content){.progress_key = psprintf("%d %d", z, part)};
		rows[z][0].previous = z > 0 ? rows[z - 1] : NULL;
		rows[z][0].last_boss = &rows[z][1];
		rows[z][0].last_quest = &rows[z][2];
	}

	for (int state = 0; state < 1 << 12; state++)
	{
		Tally progress = {0};
		bool way_is_clear = true;

		for (int bit = 0; bit < 12; bit++)
			tally_set(&progress, rows[bit / 3][bit % 3].progress_key, (state >> bit) & 1);
		for (int z = 0; z < 4; z++)
		{
			int done = (state >> (3 * z)) & 7;
			bool open = way_is_clear || (done & 1) != 0;

			wrong += zone_is_open(&progress, rows[z]) != open;
			way_is_clear = open && done >= 6;
		}
	}
	is_int(wrong, 0, "a zone is open if it is recorded, or the one before is open and cleared");
}

int
main(void)
{
	test_income_carries_fractions();
	test_hiring_costs();
	test_reset_rewards();
	test_mode_multipliers();
	test_power_and_income();
	test_zones_open_in_order();
	return done_testing();
}
