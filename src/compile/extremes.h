/*
 * extremes.h
 *		The most, or the least, that modifiers can make of a number.
 */
#ifndef GR_EXTREMES_H
#define GR_EXTREMES_H

#include "rules/modifiers.h"

typedef enum Aim
{
	LOWEST = -1,
	HIGHEST = 1
} Aim;

/* From the first moment until just before the second */
typedef struct Window
{
	int64 from;
	int64 until;
} Window;

static inline bool
holds_within(const Modifier *modifier, Window window)
{
	return Max(modifier->starts_at, window.from) < Min(modifier->ends_at, window.until);
}

extern Modifiers extreme_of(const Ruleset *rules, Modifiers rows, Aim aim, Window window,
							int64 *work);

#endif
