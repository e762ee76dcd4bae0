/*
 * item_sheets.h
 *		The rules of items: what they are, what they roll and how they improve.
 */
#ifndef GR_ITEM_SHEETS_H
#define GR_ITEM_SHEETS_H

#include "rules/game_sheets.h"

#define MAX_BONUS_PROPERTIES 16
#define MAX_ENHANCEMENT_LEVEL 1000

/* The figures of a template that enhancement raises. */
typedef enum BaseStat
{
	BASE_DAMAGE,
	BASE_ARMOR,
	BASE_EVASION,
	NUM_BASE_STATS
} BaseStat;

typedef struct Property
{
	const char *key;
	const char *name;
	int64 weight;
	bool retired;
} Property;

typedef struct PropertyRange
{
	const char *key;
	const struct Rarity *rarity;
	const Property *property;
	int32 min_value;
	int32 max_value;
} PropertyRange;

typedef struct Rarity
{
	const char *key;
	int32 position;
	const char *name;
	int32 bonus_properties;
	const Tally *reforge_cost; /* NULL if it cannot be reforged */
	Decimal value_multiplier;
	bool retired;
	ROWS_OF(PropertyRange) ranges;
} Rarity;

typedef struct Slot
{
	const char *key;
	int32 position;
	const char *name;
	const char *accepts;
	bool retired;
} Slot;

typedef struct SignatureEffect
{
	const char *key;
	const char *name;
	const char *description;
	int64 power;
	bool retired;
} SignatureEffect;

typedef enum FailureEffect
{
	FAILURE_KEEPS,
	FAILURE_DOWNGRADES,
	FAILURE_DESTROYS
} FailureEffect;

typedef struct EnhancementLevel
{
	const char *key;
	const char *ladder;
	int32 level;
	Decimal chance;
	const Tally *cost;
	FailureEffect on_failure;
	const Tally *protection_cost; /* NULL if there is no protection */
	Decimal pity_step;
	int32 guaranteed_after; /* 0 if never */
} EnhancementLevel;

/* rows[n] is the step from level n to n + 1. */
typedef ROWS_OF(EnhancementLevel) Ladder;

typedef struct ItemTemplate
{
	const char *key;
	const char *name;
	const char *slot;
	const Rarity *rarity;
	int64 base[NUM_BASE_STATS];
	const SignatureEffect *signature_effect;
	const char *ladder;
	int64 value;
	const GameMode *mode;
	const struct Content *equipment_set;
	const char *lore;
	bool retired;
	Ladder steps;
} ItemTemplate;

#endif
