/*
 * formulas.h
 *		Group shares, level penalties, points, dignity and the level curve.
 */
#ifndef GR_FORMULAS_H
#define GR_FORMULAS_H

#include "rules/ruleset.h"

typedef struct Fraction
{
	int64 numerator;
	int64 denominator;
} Fraction;

typedef ROWS_OF(SpecialistBand) SpecialistBands;

extern Fraction group_share(const Ruleset *rules, Decimal bonus, int32 members);
extern bool shared_xp(Product xp, Fraction share, Decimal penalty, int64 *result);
extern const LevelPenalty *level_penalty(const Ruleset *rules, int32 character_level,
										 int32 monster_level);
extern int32 level_for_xp(const Ruleset *rules, int64 xp);

extern bool rarity_points(const Ruleset *rules, int32 rarity, int32 item_level, int32 *points);
extern bool specialist_points(const Ruleset *rules, int32 level, int32 upgrade, int32 *points);
extern SpecialistBands specialist_bands(const Ruleset *rules, const char *name);
extern int32 specialist_stat_level(SpecialistBands bands, int32 points);
extern bool specialist_stat_points(SpecialistBands bands, int32 level, int32 *points);

extern const DignityRank *dignity_rank(const Ruleset *rules, int32 dignity);
extern int32 clamp_stat(const Stat *stat, int64 value);

#endif
