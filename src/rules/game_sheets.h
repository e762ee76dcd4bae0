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
} Settings;

#endif
