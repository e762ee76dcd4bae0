/*
 * calendar.h
 *		The game's days, weeks and months, in its own time zone.
 */
#ifndef GR_CALENDAR_H
#define GR_CALENDAR_H

#include "datatype/timestamp.h"

#include "rules/ruleset.h"

/* A day is its Julian number, and so above zero. */
extern int64 game_day(const Settings *settings, TimestampTz time);
extern TimestampTz start_of_day(const Settings *settings, int64 day);
extern int64 first_day_of_week(const Settings *settings, int64 day);
extern int64 first_day_of_month(int64 day);

#endif
