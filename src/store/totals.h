/*
 * totals.h
 *		Keeping the daily totals true when a character's entries go or change their day.
 */
#ifndef GR_TOTALS_H
#define GR_TOTALS_H

#include "store/characters.h"

extern void count_departure(const Character *character);
extern void unsummarize_after(Character *character, TimestampTz time);

#endif
