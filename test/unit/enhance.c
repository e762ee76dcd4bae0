/*
 * enhance.c
 *		Ladders, the stat bonus, and attempts.
 */
#include "dice.h"

#include "rules/attributes.h"
#include "rules/enhance.h"

#define PERCENT (DECIMAL_ONE / 100)

static Tally cost;
static Settings settings = {.default_ladder = "usual"};
static Ruleset rules = {.settings = &settings};

/* Rungs are added in the order in which compiling sorts them. */
static void
add_rung(const char *ladder, int32 level, Decimal chance)
{
	int index = rules.enhancement_levels.count++;
	EnhancementLevel *rungs =
		repalloc(rules.enhancement_levels.rows, (index + 1) * sizeof(EnhancementLevel));

	rungs[index] = (EnhancementLevel){.key = psprintf("%s %d", ladder, level),
									  .ladder = ladder,
									  .level = level,
									  .chance = chance,
									  .cost = &cost};
	rules.enhancement_levels.rows = rungs;
}

static void
test_ladders(void)
{
	const EnhancementLevel *rungs = rules.enhancement_levels.rows;
	Ladder usual = find_ladder(&rules, NULL);
	Ladder hard = find_ladder(&rules, "hard");

	ok(usual.rows == &rungs[1] && usual.count == 3, "NULL names the default ladder");
	ok(hard.rows == &rungs[0] && hard.count == 1, "a ladder has only its own steps");
	is_int(find_ladder(&rules, "har").count, 0, "an unknown one has none");
	is_int(find_ladder(&rules, "mild").count, 0, "nor has one that would sort between two");
	is_int(find_ladder(&rules, "usual2").count, 0, "or after all");
}

/* With at most 36 bits of base, the whole product fits in 128. */
static void
test_stat_bonus(void)
{
	int wrong = 0;

	for (int round = 0; round < 20000; round++)
	{
		int64 base = random_between(0, INT64CONST(1) << random_between(0, 35));
		int32 level = (int32) random_between(0, PG_INT32_MAX >> random_between(0, 30));
		Decimal share = random_between(0, (DECIMAL_ONE * DECIMAL_ONE) >> random_between(0, 59));
		uint128 expected = (uint128) base * level * share / DECIMAL_ONE;
		int64 bonus;

		settings.enhancement_bonus = share;
		if (enhancement_stat_bonus(&rules, base, level, &bonus))
			wrong += (uint128) bonus != expected;
		else
			wrong += expected <= PG_INT64_MAX;
	}
	is_int(wrong, 0, "the bonus is base x level x share, rounded down, unless that does not fit");
}

static EnhanceBar
bar_of(const ItemTemplate *kind, const GameItem *item, EnhanceTerms *terms)
{
	return enhance_terms(&rules, kind, item, NULL, false, terms);
}

static void
test_terms(void)
{
	ItemTemplate kind = {.rungs = find_ladder(&rules, NULL)};
	Tally evasion = tally_of("evasion", 1);
	GameItem item = {.level = 1};
	EnhanceTerms terms;

	is_int(bar_of(&kind, &item, &terms), ENHANCE_NO_EFFECT, "a stat is needed");
	kind.attributes = &evasion;
	is_int(bar_of(&kind, &item, &terms), ENHANCE_ALLOWED, "any one will do");
	ok(terms.chance == 80 * PERCENT && tally_equal(&terms.cost, &cost),
	   "the terms are those of the next level");

	item.locked = true;
	is_int(bar_of(&kind, &item, &terms), ENHANCE_LOCKED, "a lock bars the attempt");
	item = (GameItem){.level = 3};
	is_int(bar_of(&kind, &item, &terms), ENHANCE_AT_TOP, "so does the top level");
	item.level = 9;
	is_int(bar_of(&kind, &item, &terms), ENHANCE_AT_TOP, "and a shortened ladder");
	ok(terms.rung == NULL, "which leaves no terms");
}

static void
test_attempts(const EnhancementLevel *rung)
{
	const int trials = 10000;
	Dice *dice = new_dice(rung->key);
	EnhanceTerms terms = rung_terms(rung, 0, false);
	int successes = 0;
	int wrong = 0;

	for (int i = 0; i < trials; i++)
	{
		GameItem item = {.level = rung->level - 1};
		EnhanceOutcome outcome = enhance_attempt(&item, &terms, dice);

		successes += outcome == ENHANCE_SUCCEEDED;
		if (outcome == ENHANCE_SUCCEEDED)
			wrong += item.level != rung->level;
		else
			wrong += outcome != ENHANCE_KEPT || item.level != rung->level - 1;
	}
	ok(is_binomial(successes, trials, (double) rung->chance / DECIMAL_ONE),
	   "%s succeeds at its chance (%d of %d)", rung->key, successes, trials);
	is_int(wrong, 0, "a success adds a level, and a failure keeps it");
	is_int(*dice->attempts, trials, "each attempt uses one draw, however certain");
}

static void
test_mixed_failure(void)
{
	const int trials = 20000;
	const EnhancementLevel rung = {.level = 8,
								   .chance = 8 * PERCENT,
								   .cost = &cost,
								   .on_failure = FAILURE_DOWNGRADES,
								   .destroy_chance = 20 * PERCENT,
								   .downgrade_levels = 3};
	EnhanceTerms terms = rung_terms(&rung, 0, false);
	Dice *dice = new_dice("enhance");
	int outcomes[ENHANCE_DESTROYED + 1] = {0};
	int wrong = 0;

	for (int i = 0; i < trials; i++)
	{
		GameItem item = {.level = 7};
		EnhanceOutcome outcome = enhance_attempt(&item, &terms, dice);

		outcomes[outcome]++;
		wrong += outcome == ENHANCE_DOWNGRADED && item.level != 4;
	}
	ok(is_binomial(outcomes[ENHANCE_SUCCEEDED], trials, 0.08) &&
		   is_binomial(outcomes[ENHANCE_DESTROYED], trials, 0.184) &&
		   is_binomial(outcomes[ENHANCE_DOWNGRADED], trials, 0.736),
	   "a step of 8%% that destroys at one failure in five rolls 8%%, 18.4%% and 73.6%%");
	is_int(wrong, 0, "a downgrade takes all of its levels");
	is_int(*dice->attempts, trials, "the second draw leaves the count of attempts alone");
	is_int(dice->log->count, 2 * trials - outcomes[ENHANCE_SUCCEEDED],
		   "and follows only a failure");
}

int
main(void)
{
	cost = tally_of("gold", 500);
	add_rung("hard", 1, 0);
	add_rung("usual", 1, 100 * PERCENT);
	add_rung("usual", 2, 80 * PERCENT);
	add_rung("usual", 3, 20 * PERCENT);

	test_ladders();
	test_stat_bonus();
	test_terms();
	test_mixed_failure();
	foreach_row(rung, rules.enhancement_levels)
		test_attempts(rung);
	return done_testing();
}
