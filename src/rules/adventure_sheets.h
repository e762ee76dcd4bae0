/*
 * adventure_sheets.h
 *		The content of the modes, and the rules of resetting one.
 *
 * Zones, bosses, quests and the rest are one struct: an offer, with the adventure's
 * own conditions and effects.  Each sheet has columns for the parts that it uses.
 */
#ifndef GR_ADVENTURE_SHEETS_H
#define GR_ADVENTURE_SHEETS_H

#include "rules/track_sheets.h"

/* The three kinds of upgrade share a sheet, and come first to be the values of its "kind". */
typedef enum ContentKind
{
	KIND_UPGRADE,
	KIND_PRESTIGE_UPGRADE,
	KIND_TRANSCENDENCE_UPGRADE,
	KIND_ZONE,
	KIND_BOSS,
	KIND_QUEST,
	KIND_EXPLORATION_AREA,
	KIND_ADVENTURER,
	KIND_EQUIPMENT_SET,
	KIND_RECIPE,
	KIND_ACHIEVEMENT,
	KIND_DAILY_CHALLENGE,
	NUM_CONTENT_KINDS
} ContentKind;

/* What achievements and daily challenges measure. */
typedef enum Metric
{
	/* Counted as they happen, for the day and for good */
	METRIC_GOLD_EARNED,
	METRIC_HIRES,
	METRIC_BOSSES,
	METRIC_QUESTS,
	METRIC_EXPLORATIONS,
	METRIC_CRAFTS,
	METRIC_UPGRADES,
	METRIC_ENHANCEMENTS,
	METRIC_DAILY_CHALLENGES,
	METRIC_PRESTIGES,
	METRIC_TRANSCENDENCES,
	METRIC_APOTHEOSES,

	/* Read from the state of the run */
	METRIC_POWER,
	METRIC_INCOME,
	METRIC_ZONES,
	METRIC_SETS
} Metric;

#define NUM_COUNTED_METRICS METRIC_POWER

typedef struct Content
{
	Offer offer;
	int32 position;
	ContentKind kind;
	const char *lore;
	const char *progress_key; /* "boss:<key>", and so on */

	/* Conditions */
	const struct Content *previous; /* the zone, or the zone's boss or quest, before this */
	int64 power_needed;
	int64 goal;
	Metric metric;

	/* Of a recipe, as its sheet has them */
	Goods goods;
	int64 quantity;

	/* Effect */
	Decimal income;
	int64 power;
	Decimal income_multiplier;
	Decimal power_multiplier;

	/* Of a zone */
	const struct Content *last_boss;
	const struct Content *last_quest;
	Decimal quest_chance;

	Tally pieces; /* of a set: the keys of its templates that are not retired */

} Content;

typedef struct PowerWeight
{
	const char *key; /* the stat */
	int64 weight;
} PowerWeight;

typedef struct ResetTerms
{
	const char *key; /* the reset */
	int64 threshold;
	const Resource *currency;
	int64 reward;
	int32 root;
} ResetTerms;

typedef struct ResetPart
{
	const char *key;
	Reset cleared_by;
} ResetPart;

#define ADVENTURE_SHEETS(X)                                                                        \
	X(zones, ContentRows)                                                                          \
	X(bosses, ContentRows)                                                                         \
	X(quests, ContentRows)                                                                         \
	X(exploration_areas, ContentRows)                                                              \
	X(adventurers, ContentRows)                                                                    \
	X(upgrades, ContentRows)                                                                       \
	X(equipment_sets, ContentRows)                                                                 \
	X(recipes, ContentRows)                                                                        \
	X(achievements, ContentRows)                                                                   \
	X(daily_challenges, ContentRows)                                                               \
	X(power_weights, ROWS_OF(PowerWeight))                                                         \
	X(resets, ROWS_OF(ResetTerms))                                                                 \
	X(reset_parts, ROWS_OF(ResetPart))

#endif
