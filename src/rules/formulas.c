/*
 * formulas.c
 *		Group shares, level penalties, points, dignity and the level curve.
 *
 * Compiling the rules has shown that levels and upgrades are numbered without
 * gaps.  Any sheet may be empty: then a multiplier is 1, and the level stays 1.
 * A function that returns bool returns false if its result does not fit.
 */
#include "rules/base.h"

#include "common/int.h"

#include "rules/formulas.h"

/* Each member's part: at most 1, since the bonus is.  There is at least one member. */
Fraction
group_share(const Ruleset *rules, Decimal bonus, int32 members)
{
	int64 counted = Min(members, rules->settings->max_group_size);

	return (Fraction){DECIMAL_ONE + bonus * (counted - 1), DECIMAL_ONE * counted};
}

/* Returns false if the result does not fit. */
bool
shared_xp(Product xp, Fraction share, Decimal penalty, int64 *result)
{
	product_times(&xp, share.numerator, share.denominator);
	product_scale(&xp, penalty);
	return product_round(&xp, ROUND_DOWN, result);
}

const LevelPenalty *
level_penalty(const Ruleset *rules, int32 character_level, int32 monster_level)
{
	static const LevelPenalty none = {.xp = DECIMAL_ONE, .gold = DECIMAL_ONE};
	int64 gap = (int64) character_level - monster_level;
	const LevelPenalty *band = rules->level_penalties.rows;

	if (rules->level_penalties.count == 0)
		return &none;
	for (int left = rules->level_penalties.count; left > 1 && gap > band->gap.max; left--)
		band++;
	return band;
}

int32
level_for_xp(const Ruleset *rules, int64 xp)
{
	int low = 1;
	int high = rules->levels.count;

	while (low < high)
	{
		int middle = high - (high - low) / 2;

		if (rules->levels.rows[middle - 1].total_xp <= xp)
			low = middle;
		else
			high = middle - 1;
	}
	return low;
}

static bool
narrow(int64 wide, int32 *result)
{
	*result = (int32) wide;
	return *result == wide;
}

/* The item level is not negative. */
bool
rarity_points(const Ruleset *rules, int32 rarity, int32 item_level, int32 *points)
{
	int64 base = (int64) rarity * rules->settings->rarity_points_multiplier;
	int64 multiple = (int64) item_level / rules->settings->rarity_points_level_step + 1;
	int64 product;

	foreach_row(listed, rules->rarity_points)
	{
		if (listed->rarity == rarity)
			base = listed->base;
	}
	return !pg_mul_s64_overflow(base, multiple, &product) && narrow(product, points);
}

/* The upgrade is not negative, and the sheet has a row. */
bool
specialist_points(const Ruleset *rules, int32 level, int32 upgrade, int32 *points)
{
	const Settings *settings = rules->settings;
	int64 levels = Max(0, (int64) level - settings->specialist_points_after_level);
	int last = rules->specialist_upgrades.count - 1;

	return narrow(levels * settings->specialist_points_per_level +
					  rules->specialist_upgrades.rows[Min(upgrade, last)].bonus,
				  points);
}

/* None if there is no such stat. */
SpecialistBands
specialist_bands(const Ruleset *rules, const char *name)
{
	SpecialistBands found = {0};

	found.rows = find_run(rules->specialist_bands, stat, name, &found.count);
	return found;
}

int32
specialist_stat_level(SpecialistBands bands, int32 points)
{
	const SpecialistBand *band = bands.rows;

	Assert(bands.count > 0);
	for (int left = bands.count; left > 1 && points > band->up_to_points; left--)
		band++;
	points = Max(0, Min(points, band->up_to_points));
	return band->start_level + (points - band->start_points) / band->points_per_level;
}

/* The fewest points that give a level, which is not negative.  False if none do. */
bool
specialist_stat_points(SpecialistBands bands, int32 level, int32 *points)
{
	foreach_row(band, bands)
	{
		int64 needed =
			band->start_points + (int64) (level - band->start_level) * band->points_per_level;

		if (needed <= band->up_to_points)
			return narrow(needed, points);
	}
	return false;
}

const DignityRank *
dignity_rank(const Ruleset *rules, int32 dignity)
{
	static const DignityRank none = {.shop_price = DECIMAL_ONE};
	const DignityRank *rank = rules->dignity_ranks.rows;

	if (rules->dignity_ranks.count == 0)
		return &none;
	for (int left = rules->dignity_ranks.count; left > 1 && dignity > rank->dignity.max; left--)
		rank++;
	return rank;
}

int32
clamp_stat(const Stat *stat, int64 value)
{
	return (int32) Max(stat->min_value, Min(value, stat->max_value));
}
