/*
 * define_formulas.c
 *		The sheets behind the formulas and the stats, and what makes them valid.
 */
#include "postgres.h"

#include "compile/definition.h"

/* Bands come in order of their lower edge. */
static void
check_band(Compiler *compiler, const void *row, const char *column, const Band *band,
		   const Band *previous)
{
	if (band->min > band->max)
		report(compiler, row, column, "%d is above the band's upper edge, %d", band->min,
			   band->max);
	if (previous != NULL && band->min <= previous->max)
		report(compiler, row, column, "overlaps the band before, which ends at %d", previous->max);
	else if (previous != NULL && band->min - 1 > previous->max)
		report(compiler, row, column, "leaves a gap from %d to %d", previous->max + 1,
			   band->min - 1);
}

static const Field level_penalty_fields[] = {
	COLUMN_AS(level_penalties, min_gap, gap.min, ORDERS),
	COLUMN_AS(level_penalties, max_gap, gap.max),
	COLUMN(level_penalties, xp),
	COLUMN(level_penalties, gold),
};

static void
check_level_penalties(Compiler *compiler, const Ruleset *rules)
{
	const Band *previous = NULL;

	foreach_row(penalty, rules->level_penalties)
	{
		check_band(compiler, penalty, "min_gap", &penalty->gap, previous);
		previous = &penalty->gap;
	}
}

const SheetDef level_penalties_sheet = {SHEET(level_penalties, level_penalty_fields),
										.check = check_level_penalties};

static const Field dignity_rank_fields[] = {
	COLUMN(dignity_ranks, key),
	COLUMN_AS(dignity_ranks, min_dignity, dignity.min, ORDERS),
	COLUMN_AS(dignity_ranks, max_dignity, dignity.max),
	COLUMN(dignity_ranks, shop_price),
};

static void
check_dignity_ranks(Compiler *compiler, const Ruleset *rules)
{
	const Band *previous = NULL;

	if (rules->dignity_ranks.count > 0 && rules->settings->dignity_stat == NULL)
		report(compiler, NULL, NULL, "has rows, but the settings name no dignity_stat");
	foreach_row(rank, rules->dignity_ranks)
	{
		check_band(compiler, rank, "min_dignity", &rank->dignity, previous);
		previous = &rank->dignity;
	}
}

const SheetDef dignity_ranks_sheet = {SHEET(dignity_ranks, dignity_rank_fields),
									  .check = check_dignity_ranks};

static const Field level_fields[] = {
	COLUMN(levels, level, ORDERS),
	COLUMN(levels, total_xp),
};

static void
link_levels(Compiler *compiler, Ruleset *rules)
{
	const CharacterLevel *previous = NULL;

	foreach_row(row, rules->levels)
	{
		int64 expected = 1;

		if (previous != NULL)
			expected += previous->level;
		if (row->level != expected)
			report(compiler, row, "level", "level %lld is missing", (long long) expected);
		else if (previous == NULL && row->total_xp != 0)
			report(compiler, row, "total_xp", "must be 0 for the first level");
		else if (previous != NULL && row->total_xp <= previous->total_xp)
			report(compiler, row, "total_xp", "must be above the %lld of the level before",
				   (long long) previous->total_xp);
		previous = row;
	}
}

const SheetDef levels_sheet = {SHEET(levels, level_fields), .link = link_levels};

static const Field rarity_points_fields[] = {
	COLUMN(rarity_points, rarity, ORDERS),
	COLUMN(rarity_points, base),
};

const SheetDef rarity_points_sheet = {SHEET(rarity_points, rarity_points_fields)};

static const Field specialist_upgrade_fields[] = {
	COLUMN(specialist_upgrades, upgrade, ORDERS),
	COLUMN(specialist_upgrades, bonus),
};

static void
link_specialist_upgrades(Compiler *compiler, Ruleset *rules)
{
	const SpecialistUpgrade *previous = NULL;

	foreach_row(row, rules->specialist_upgrades)
	{
		int64 expected = previous ? (int64) previous->upgrade + 1 : 0;

		if (row->upgrade != expected)
			report(compiler, row, "upgrade", "upgrade %lld is missing", (long long) expected);
		else if (previous != NULL && row->bonus < previous->bonus)
			report(compiler, row, "bonus", "is below the %d of the upgrade before",
				   previous->bonus);
		previous = row;
	}
}

const SheetDef specialist_upgrades_sheet = {SHEET(specialist_upgrades, specialist_upgrade_fields),
											.link = link_specialist_upgrades};

static const Field specialist_band_fields[] = {
	COLUMN(specialist_bands, stat, ORDERS),
	COLUMN(specialist_bands, up_to_points, ORDERS),
	COLUMN(specialist_bands, points_per_level),
};

/* Each band starts where the one before ends, so that more points never give a lower level. */
static void
link_specialist_bands(Compiler *compiler, Ruleset *rules)
{
	const SpecialistBand *previous = NULL;

	foreach_row(band, rules->specialist_bands)
	{
		if (previous != NULL && strcmp(previous->stat, band->stat) == 0)
		{
			band->start_points = previous->up_to_points;
			band->start_level =
				previous->start_level +
				(previous->up_to_points - previous->start_points) / previous->points_per_level;
		}
		previous = band;
	}
}

const SheetDef specialist_bands_sheet = {SHEET(specialist_bands, specialist_band_fields),
										 .link = link_specialist_bands};

static const Field stat_fields[] = {
	COLUMN(stats, key),       COLUMN(stats, position, ORDERS), COLUMN(stats, name),
	COLUMN(stats, min_value), COLUMN(stats, max_value),        COLUMN(stats, start_value),
	COLUMN(stats, retired),
};

static void
check_stats(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(stat, rules->stats)
	{
		if (stat->start_value < stat->min_value || stat->start_value > stat->max_value)
			report(compiler, stat, "start_value", "%d is outside the bounds of %d to %d",
				   stat->start_value, stat->min_value, stat->max_value);
	}
}

const SheetDef stats_sheet = {SHEET(stats, stat_fields), .check = check_stats};
