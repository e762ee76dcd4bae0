/*
 * formulas.c
 *		The formulas under random rules, against slower ways to the same answers.
 */
#include "tap.h"

#include "rules/formulas.h"

#define TRIALS 2000
#define MOST_ROWS 8

/* Often an end of the range, or small; otherwise anything. */
static int64
awkward(int64 low, int64 high)
{
	int64 choices[] = {low, high, random_between(Max(low, -20), Min(high, 20)),
					   random_between(low, high)};

	return choices[random_between(0, lengthof(choices) - 1)];
}

static int32
awkward_int(int32 low)
{
	return (int32) awkward(low, PG_INT32_MAX);
}

/* Hundredths keep the whole product within 128 bits. */
static bool
share_is_rounded_once(void)
{
	Settings settings = {.max_group_size = (int32) random_between(1, 100)};
	Ruleset rules = {.settings = &settings};
	int32 members = awkward_int(1);
	int64 counted = Min(members, settings.max_group_size);
	int64 bonus = awkward(0, 100);
	Decimal penalty = awkward(0, 100 * DECIMAL_ONE);
	int64 xp = awkward(0, PG_INT64_MAX);
	Fraction share = group_share(&rules, bonus * (DECIMAL_ONE / 100), members);
	int128 expected = (int128) xp * (100 + bonus * (counted - 1)) * penalty /
					  ((int128) 100 * counted * DECIMAL_ONE);
	int64 got;

	return shared_xp(product_of(xp), share, penalty, &got) ? got == expected
														   : expected > PG_INT64_MAX;
}

/* The oracle reads lower edges, and the code upper ones. */
static bool
value_finds_its_band(void)
{
	LevelPenalty penalties[MOST_ROWS];
	DignityRank ranks[MOST_ROWS];
	int count = (int) random_between(1, MOST_ROWS);
	Ruleset rules = {.level_penalties = {penalties, count}, .dignity_ranks = {ranks, count}};
	int32 value = awkward_int(PG_INT32_MIN);
	int32 monster_level = awkward_int(PG_INT32_MIN);
	int32 edge = -15;
	int penalty = 0;
	int rank = 0;

	for (int i = 0; i < count; i++)
	{
		Band band = {edge, edge + (int32) random_between(0, 5)};

		penalties[i].gap = ranks[i].dignity = band;
		penalty = (int64) value - monster_level >= band.min ? i : penalty;
		rank = value >= band.min ? i : rank;
		edge = band.max + 1;
	}
	return level_penalty(&rules, value, monster_level) == &penalties[penalty] &&
		   dignity_rank(&rules, value) == &ranks[rank];
}

static bool
level_counts_the_starts_reached(void)
{
	CharacterLevel levels[MOST_ROWS] = {{0}};
	Ruleset rules = {.levels = {levels, (int) random_between(1, MOST_ROWS)}};
	int64 xp = awkward(0, PG_INT64_MAX);
	int reached = 1;

	for (int i = 1; i < rules.levels.count; i++)
	{
		levels[i].total_xp = levels[i - 1].total_xp + random_between(1, 4);
		reached += levels[i].total_xp <= xp;
	}
	return level_for_xp(&rules, xp) == reached;
}

static bool
is_exact_or_refused(bool fits, int32 points, int128 expected)
{
	return fits ? points == expected : expected < PG_INT32_MIN || expected > PG_INT32_MAX;
}

static bool
rarity_points_never_wrap(void)
{
	Settings settings = {.rarity_points_multiplier = awkward_int(PG_INT32_MIN),
						 .rarity_points_level_step = awkward_int(1)};
	RarityPoints listed = {.rarity = awkward_int(PG_INT32_MIN), .base = awkward_int(PG_INT32_MIN)};
	Ruleset rules = {.settings = &settings, .rarity_points = {&listed, (int) random_between(0, 1)}};
	int32 rarity = awkward_int(PG_INT32_MIN);
	int32 level = awkward_int(0);
	int128 base = rules.rarity_points.count > 0 && rarity == listed.rarity
					  ? listed.base
					  : (int128) rarity * settings.rarity_points_multiplier;
	int32 points = 0;
	bool fits = rarity_points(&rules, rarity, level, &points);

	return is_exact_or_refused(fits, points,
							   base + base * (level / settings.rarity_points_level_step));
}

static bool
specialist_points_never_wrap(void)
{
	Settings settings = {.specialist_points_after_level = awkward_int(0),
						 .specialist_points_per_level = awkward_int(0)};
	SpecialistUpgrade upgrades[] = {{.bonus = 0}, {.bonus = awkward_int(0)}};
	Ruleset rules = {.settings = &settings, .specialist_upgrades = {upgrades, lengthof(upgrades)}};
	int32 level = awkward_int(PG_INT32_MIN);
	int32 upgrade = awkward_int(0);
	int128 expected = upgrade > 0 ? upgrades[1].bonus : 0;
	int32 points = 0;
	bool fits = specialist_points(&rules, level, upgrade, &points);

	if (level > settings.specialist_points_after_level)
		expected += (int128) settings.specialist_points_per_level *
					(level - settings.specialist_points_after_level);
	return is_exact_or_refused(fits, points, expected);
}

/* Spend one point at a time, noting when each level comes.  Some bands are too narrow for one. */
static bool
stat_level_follows_the_points_spent(void)
{
	SpecialistBand rows[MOST_ROWS];
	SpecialistBands bands = {rows, (int) random_between(1, MOST_ROWS)};
	int32 needs[MOST_ROWS * 12 + 1] = {0};
	int32 level = 0;
	int32 spent = 0;
	int32 points = 0;
	bool agrees = true;

	for (int i = 0; i < bands.count; i++)
	{
		rows[i] = (SpecialistBand){.up_to_points = spent + (int32) random_between(1, 12),
								   .points_per_level = (int32) random_between(1, 6),
								   .start_points = spent,
								   .start_level = level};
		while (spent < rows[i].up_to_points)
		{
			if ((++spent - rows[i].start_points) % rows[i].points_per_level == 0)
				needs[++level] = spent;
		}
	}

	for (int32 l = 0; l <= level; l++)
		agrees &= specialist_stat_points(bands, l, &points) && points == needs[l] &&
				  specialist_stat_level(bands, needs[l]) == l &&
				  specialist_stat_level(bands, needs[l] - 1) == Max(0, l - 1);
	return agrees && specialist_stat_level(bands, PG_INT32_MIN) == 0 &&
		   specialist_stat_level(bands, PG_INT32_MAX) == level &&
		   !specialist_stat_points(bands, level + 1, &points) &&
		   !specialist_stat_points(bands, PG_INT32_MAX, &points);
}

static void
holds(bool (*property)(void), const char *name)
{
	int failures = 0;

	for (int i = 0; i < TRIALS; i++)
		failures += !property();
	is_int(failures, 0, "%s", name);
}

int
main(void)
{
	Stat stat = {.min_value = -3, .max_value = 7};

	holds(share_is_rounded_once, "a share times a penalty is rounded down once");
	holds(value_finds_its_band, "a gap or a dignity is in its band, or the nearest");
	holds(level_counts_the_starts_reached, "the level is the number of levels started");
	holds(rarity_points_never_wrap, "rarity points are exact or do not fit");
	holds(specialist_points_never_wrap, "specialist points are exact or do not fit");
	holds(stat_level_follows_the_points_spent, "a stat's level and its points are inverses");

	is_int(clamp_stat(&stat, PG_INT64_MIN), -3, "a stat stops at its lower bound");
	is_int(clamp_stat(&stat, INT64CONST(1) << 32), 7, "a stat is clamped before it is narrowed");
	is_int(clamp_stat(&stat, 6), 6, "a stat within its bounds stays");
	return done_testing();
}
