/*
 * formula_sheets.h
 *		The tables behind the formulas, and the stats.
 */
#ifndef GR_FORMULA_SHEETS_H
#define GR_FORMULA_SHEETS_H

#include "rules/game_sheets.h"

/* The first band of a sheet reaches down without end, and the last one up. */
typedef struct Band
{
	int32 min;
	int32 max;
} Band;

typedef struct LevelPenalty
{
	const char *key;
	Band gap;
	Decimal xp;
	Decimal gold;
} LevelPenalty;

typedef struct DignityRank
{
	const char *key;
	Band dignity;
	Decimal shop_price;
} DignityRank;

typedef struct CharacterLevel
{
	const char *key;
	int32 level;
	int64 total_xp;
} CharacterLevel;

typedef struct RarityPoints
{
	const char *key;
	int32 rarity;
	int32 base;
} RarityPoints;

typedef struct SpecialistUpgrade
{
	const char *key;
	int32 upgrade;
	int32 bonus;
} SpecialistUpgrade;

typedef struct SpecialistBand
{
	const char *key;
	const char *stat;
	int32 up_to_points;
	int32 points_per_level;

	/* Derived from the band before */
	int32 start_points;
	int32 start_level;
} SpecialistBand;

typedef struct Stat
{
	const char *key;
	int32 position;
	const char *name;
	int32 min_value;
	int32 max_value;
	int32 start_value;
	bool retired;
} Stat;

#define FORMULA_SHEETS(X)                                                                          \
	X(levels, ROWS_OF(CharacterLevel))                                                             \
	X(level_penalties, ROWS_OF(LevelPenalty))                                                      \
	X(dignity_ranks, ROWS_OF(DignityRank))                                                         \
	X(rarity_points, ROWS_OF(RarityPoints))                                                        \
	X(specialist_upgrades, ROWS_OF(SpecialistUpgrade))                                             \
	X(specialist_bands, ROWS_OF(SpecialistBand))                                                   \
	X(stats, ROWS_OF(Stat))

#endif
