/*
 * game_sheets.h
 *		The rules that everything else refers to: settings, modes and resources.
 */
#ifndef GR_GAME_SHEETS_H
#define GR_GAME_SHEETS_H

#include "rules/exact.h"
#include "rules/quotas.h"
#include "rules/rows.h"
#include "rules/tally.h"

/* In a side of a trade, this key lists items; so no resource may have it. */
#define TRADE_ITEMS_KEY "items"

/* Each reset clears all that a lesser one does. */
typedef enum Reset
{
	RESET_PRESTIGE,
	RESET_TRANSCENDENCE,
	RESET_APOTHEOSIS,
	RESET_NEVER
} Reset;

extern const char *const reset_names[];

typedef ROWS_OF(struct Content) ContentRows;

typedef struct GameMode
{
	const char *key;
	int32 position;
	const char *name;
	const struct GameMode *unlocked_by;
	Decimal gold_income;
	Decimal boss_hp;
	Decimal rewards;
	Decimal quest_failure_first;
	Decimal quest_failure_last;
	Decimal purchase_costs;
	Decimal reset_thresholds;
	const char *colours;
	bool retired;

	ContentRows zones;
	ContentRows bosses;
	ContentRows quests;
	ContentRows exploration_areas;
	ContentRows adventurers;
	ContentRows upgrades;
	ContentRows equipment_sets;
	ContentRows recipes;
	ContentRows achievements;
	ContentRows daily_challenges;
} GameMode;

typedef enum Period
{
	PERIOD_EVER,
	PERIOD_DAY,
	PERIOD_WEEK,
	PERIOD_MONTH
} Period;

typedef enum Renewal
{
	RENEWAL_KEEP,
	RENEWAL_RESTART,
	RENEWAL_EXTEND
} Renewal;

typedef struct Resource
{
	const char *key;
	const char *name;
	const GameMode *mode;
	const char *lore;
	Reset cleared_by;
	bool retired;
	bool tradeable;
	bool tradeable_is_null;
	int64 refill_amount; /* all three are 0 unless it refills */
	int32 refill_seconds;
	int64 refill_up_to;
	const struct Resource *then_spend;
	const struct Resource *next_refilling;
	int32 lasts_seconds; /* 0 if it lasts for periods, or has no length */
	Period period;
	int32 lasts_periods;
	Renewal renewal;
	int64 ends_at;
	const char *counts;
	int64 repeats_at; /* or 0 */
	bool is_track;    /* it counts, or has milestones */
} Resource;

static inline bool
has_length(const Resource *resource)
{
	return resource->lasts_seconds > 0 || resource->period != PERIOD_EVER;
}

typedef struct Settings
{
	const char *key;
	const Resource *currency;
	const GameMode *first_mode;
	const char *default_ladder;
	Decimal enhancement_bonus;
	const struct Stat *dignity_stat; /* or NULL */
	int32 undo_seconds;
	int32 max_group_size;
	Decimal xp_group_bonus;
	Decimal job_xp_group_bonus;
	int32 rarity_points_multiplier;
	int32 rarity_points_level_step;
	int32 specialist_points_after_level;
	int32 specialist_points_per_level;
	int32 income_cap_seconds;
	int32 daily_challenges;
	const char *time_zone;
	struct pg_tz *zone;          /* NULL if the server no longer knows it */
	int64 day_starts_at;         /* in microseconds */
	unsigned int week_starts_on; /* 0 for Monday */
	Decimal market_fee;
	int32 bag_size; /* 0 if there is no limit */
} Settings;

#define GAME_SHEETS(X)                                                                             \
	X(modes, ROWS_OF(GameMode))                                                                    \
	X(resources, ROWS_OF(Resource))

#endif
