/*
 * ladder_sheets.h
 *		How items improve.
 */
#ifndef GR_LADDER_SHEETS_H
#define GR_LADDER_SHEETS_H

#include "rules/game_sheets.h"
#include "rules/pity.h"

typedef enum FailureEffect
{
	FAILURE_KEEPS,
	FAILURE_DOWNGRADES,
	FAILURE_DESTROYS
} FailureEffect;

/* A rung, by which an item reaches a level: the ordinary one, or that of a method */
typedef struct EnhancementLevel
{
	const char *key;
	const char *ladder;
	int32 level;
	const char *method; /* NULL in the ordinary rung */
	Decimal chance;
	const Tally *cost;
	FailureEffect on_failure;
	const Tally *protection_cost; /* NULL if there is no protection */
	Pity pity;
	Decimal destroy_chance;
	int32 downgrade_levels;

	/* Only in the ordinary rung */
	const Tally *bonus; /* of an item at this level, in total; NULL if none */
	ROWS_OF(struct EnhancementLevel) methods;
} EnhancementLevel;

/* rows[n] is the rung from level n to n + 1. */
typedef ROWS_OF(EnhancementLevel) Ladder;

#define LADDER_SHEETS(X)                                                                           \
	X(enhancement_levels, ROWS_OF(EnhancementLevel))                                               \
	X(enhancement_methods, ROWS_OF(EnhancementLevel))

#endif
