/*
 * loot_chances.c
 *		The calculated chances of random nests of loot tables agree with rolling them.
 */
#include "dice.h"

#include <math.h>

#include "rules/loot.h"
#include "rules/loot_amounts.h"
#include "rules/modifiers.h"

#define NESTS 50
#define TRIALS 300
#define TABLES 3
#define MOST_ENTRIES 3

static const Resource prize = {.key = "prize"};
static const char *const table_keys[TABLES] = {"inner", "middle", "outer"};

typedef struct Game
{
	LootTable tables[TABLES];
	LootEntry entries[TABLES][MOST_ENTRIES];
	Dice *dice;
	Tally luck;
} Game;

static void
make_entry(Game *game, int t, int position)
{
	LootEntry *entry = &game->entries[t][position];

	*entry = (LootEntry){.loot_table = &game->tables[t], .position = position, .min_quantity = 1};
	entry->max_quantity = random_between(1, 2);
	if (t > 0 && random_between(0, 1))
		entry->nested_table = &game->tables[random_between(0, t - 1)];
	else if (random_between(0, 2) == 0)
		entry->goods.resource = &prize;

	if (picks_by_weight(entry->loot_table))
	{
		entry->weight = random_between(1, 2);
		return;
	}
	entry->chance = random_between(0, 3) * (DECIMAL_ONE / 10);
	if (entry->chance == 0 || random_between(0, 1))
		entry->pity = (Pity){random_between(0, 1) * (DECIMAL_ONE / 4), (int32) random_between(0, 1),
							 (int32) random_between(1, 4)};
	entry->pity_key = random_between(0, 2) == 0 ? "shared" : NULL;
	if (random_between(0, 2) == 0)
	{
		Modifier modifier = {.plus = random_between(-1, 1) * (DECIMAL_ONE / 10),
							 .factor = random_between(1, 4) * (DECIMAL_ONE / 2)};

		if (entry->pity.guaranteed_after == 0)
			modifier.plus = Max(modifier.plus, 0);
		entry->pity.adjustment = adjustment_of((Modifiers){&(const Modifier *){&modifier}, 1});
	}
}

static void
make_game(Game *game)
{
	*game = (Game){.dice = new_dice(psprintf(UINT64_FORMAT, random_bits()))};
	for (int t = 0; t < TABLES; t++)
	{
		int count = (int) random_between(2, MOST_ENTRIES);

		game->tables[t] = (LootTable){table_keys[t], .rolls = (int32) random_between(1, 2),
									  .kind = (LootKind) random_between(LOOT_WEIGHTED, LOOT_BOX),
									  .entries = {game->entries[t], count}};
		for (int i = 0; i < count; i++)
			make_entry(game, t, i);
		prepare_loot_table(&game->tables[t]);
	}
}

/* How much of the prize so many rolls give */
static int64
play(Game *game, const LootTable *table, int64 rolls)
{
	int64 won = 0;

	for (int64 roll = 0; roll < rolls; roll++)
	{
		int64 numbers[MOST_ENTRIES];
		int64 *luck = table->has_luck ? numbers : NULL;
		const LootEntry *hits[MOST_ENTRIES];
		int nhits;
		bool emptied;

		foreach_row(entry, table->entries)
			numbers[entry->position] =
				entry->luck_key ? tally_get(&game->luck, entry->luck_key) : 0;
		game->dice->log->count = 0;
		nhits = roll_entries(table, luck, game->dice, hits);
		emptied = table->kind == LOOT_BOX && loot_total_weight(table, luck) == 0;
		foreach_row(entry, table->entries)
		{
			if (entry->luck_key != NULL)
				tally_set(&game->luck, entry->luck_key, emptied ? 0 : numbers[entry->position]);
		}

		for (int i = 0; i < nhits; i++)
		{
			const LootTable *nested = hits[i]->nested_table;
			int64 quantity = roll_quantity(hits[i], game->dice);

			won += nested ? play(game, nested, quantity * nested->rolls) : quantity;
		}
	}
	return won;
}

/* Of figures that should each be a standard normal one, or narrower */
typedef struct Scores
{
	int count;
	double worst;
	double squares;
} Scores;

static void
add_score(Scores *scores, double excess, double variance)
{
	double score = fabs(excess) / sqrt(fmax(variance, 1e-6));

	scores->count++;
	scores->worst = fmax(scores->worst, score);
	scores->squares += score * score;
}

static void
check_scores(const Scores *scores, const char *what)
{
	ok(scores->count > NESTS / 2 && scores->worst < 5 && scores->squares < 2 * scores->count,
	   "%s agree with play in %d nests (worst %.1f deviations, mean square %.2f)", what,
	   scores->count, scores->worst, scores->squares / scores->count);
}

static Scores next_rolls, long_runs, means, medians, amounts;
static int passed_most, out_of_range, met_min, met_max;

static void
check_next_rolls(Game *game, LootCalculator *calculator, Wanted wanted)
{
	double excess = 0;
	double variance = 0;

	for (int trial = 0; trial < TRIALS / 4; trial++)
	{
		double chance = next_roll_chance(calculator, wanted, &game->luck);
		bool won = play(game, calculator->nest->outermost, 1) > 0;

		/* The weight makes errors in both directions count. */
		excess += (won - chance) * (chance > 0.5 ? 1 : -1);
		variance += chance * (1 - chance);
	}
	add_score(&next_rolls, excess, variance);
}

static void
check_long_run(Game *game, LootCalculator *calculator, Wanted wanted)
{
	const LootTable *table = calculator->nest->outermost;
	double chance = long_run_chance(calculator, wanted);
	int wins = 0;

	/* Too much work.  check_scores() sees that this is rare. */
	if (isnan(chance))
		return;
	game->luck = (Tally){0};
	for (int trial = 0; trial < TRIALS; trial++)
		wins += play(game, table, table->rolls) > 0;
	add_score(&long_runs, wins - TRIALS * chance, TRIALS * chance * (1 - chance) + 1);
}

static void
check_amounts(Game *game, LootCalculator *calculator, Wanted wanted)
{
	const Nest *nest = calculator->nest;
	NestEntry *others[TABLES * MOST_ENTRIES];
	Wanted sets[TABLES * MOST_ENTRIES] = {wanted, {others}};
	double *of_entries = mean_amounts(calculator);
	AmountRange range;
	AmountRange seen = {PG_INT64_MAX};
	double mean = 0;
	double excess = 0;
	double squares = 0;

	for (int i = 0; i < nest->nentries; i++)
	{
		if (nest->entries[i]->entry->goods.resource == &prize)
			mean += of_entries[i];
		else
			others[sets[1].count++] = nest->entries[i];
	}
	range = amount_ranges(nest, sets)[0];

	game->luck = (Tally){0};
	for (int trial = 0; trial < TRIALS; trial++)
	{
		int64 won = play(game, nest->outermost, nest->outermost->rolls);

		out_of_range += won > 0 ? won < range.min || won > range.max : range.certain;
		seen = (AmountRange){won > 0 ? Min(seen.min, won) : seen.min, Max(seen.max, won)};
		excess += (double) won - mean;
		squares += pow((double) won - mean, 2);
	}
	met_min += seen.min == range.min;
	met_max += seen.max == range.max;
	if (!isnan(mean))
		add_score(&amounts, excess, squares + 1);
}

static void
check_forecast(Game *game, LootCalculator *calculator, Wanted wanted)
{
	LootForecast forecast = forecast_loot(calculator, wanted);
	double excess = 0;
	double squares = 0;
	int trials = 0;
	int sooner = 0;
	int later = 0;

	for (int played = 0; forecast.mean < 20 && played < 2 * TRIALS; trials++)
	{
		const LootTable *table = calculator->nest->outermost;
		int uses = 1;

		game->luck = (Tally){0};
		while (play(game, table, table->rolls) == 0)
			uses++;
		played += uses;
		excess += uses - forecast.mean;
		squares += pow(uses - forecast.mean, 2);
		sooner += uses < forecast.percentiles[0];
		later += uses > forecast.percentiles[0];
		passed_most += forecast.at_most > 0 && uses > forecast.at_most;
	}
	if (trials == 0)
		return;
	add_score(&means, excess, squares + 1);
	add_score(&medians, fmax(Max(sooner, later) - trials / 2.0, 0), trials / 4.0);
}

int
main(void)
{
	for (int n = 0; n < NESTS; n++)
	{
		Game game;
		LootCalculator calculator;
		NestEntry *entries[TABLES * MOST_ENTRIES];
		Wanted wanted = {entries};

		make_game(&game);
		calculator = loot_calculator(&game.tables[TABLES - 1]);
		for (int i = 0; i < calculator.nest->nentries; i++)
		{
			if (calculator.nest->entries[i]->entry->goods.resource == &prize)
				entries[wanted.count++] = calculator.nest->entries[i];
		}
		if (wanted.count > 0)
		{
			check_long_run(&game, &calculator, wanted);
			check_amounts(&game, &calculator, wanted);
			check_forecast(&game, &calculator, wanted);
			check_next_rolls(&game, &calculator, wanted);
		}
		close_calculator(&calculator);
	}
	check_scores(&next_rolls, "the chances of the next roll");
	check_scores(&long_runs, "long-run chances");
	check_scores(&means, "mean waits");
	check_scores(&medians, "median waits");
	check_scores(&amounts, "mean amounts");
	is_int(out_of_range, 0, "no use gives less than the least, or more than the most");
	ok(met_min > NESTS / 2 && met_max > NESTS / 5, "and these are often met (%d and %d times)",
	   met_min, met_max);
	is_int(passed_most, 0, "no wait is longer than the most");
	return done_testing();
}
