/*
 * calendar.h
 *		The game's days, weeks and months, in its own time zone.
 */
#ifndef GR_CALENDAR_H
#define GR_CALENDAR_H

#include "datatype/timestamp.h"

#include "rules/ruleset.h"

/* So many months from the year 10000 are still a time that PostgreSQL can hold. */
#define MAX_PERIODS_AHEAD 3000000

/* A day is its Julian number, and so above zero. */
extern int64 game_day(const Settings *settings, TimestampTz time);
extern TimestampTz start_of_day(const Settings *settings, int64 day);
extern int64 period_number(const Settings *settings, Period period, int64 day);
extern int64 period_start(const Settings *settings, Period period, int64 day, int32 later);

#endif
