/*
 * game_sheets.h
 *		The rules that everything else refers to: settings, modes and resources.
 */
#ifndef GR_GAME_SHEETS_H
#define GR_GAME_SHEETS_H

#include "rules/exact.h"
#include "rules/rows.h"
#include "rules/tally.h"

/* In a side of a trade, this key lists items; so no resource may have it. */
#define TRADE_ITEMS_KEY "items"

typedef struct GameMode
{
	const char *key;
	int32 position;
	const char *name;
	const struct GameMode *unlocked_by;
	Decimal gold_income;
	Decimal purchase_costs;
	bool retired;
} GameMode;

typedef struct Resource
{
	const char *key;
	const char *name;
	bool retired;
} Resource;

typedef struct Settings
{
	const char *key;
	const Resource *currency;
	const GameMode *first_mode;
	const char *default_ladder;
	Decimal enhancement_bonus;
	const struct Stat *dignity_stat;
	int32 undo_seconds;
	int32 max_group_size;
	Decimal xp_group_bonus;
	Decimal job_xp_group_bonus;
	int32 rarity_points_multiplier;
	int32 rarity_points_level_step;
	int32 specialist_points_after_level;
	int32 specialist_points_per_level;
} Settings;

#endif
