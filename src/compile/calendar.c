/*
 * calendar.c
 *		The game's days, weeks and months, in its own time zone.
 */
#include "postgres.h"

#include "utils/datetime.h"

#include "compile/calendar.h"
#include "pg/refusal.h"

/* A start that the clocks skip or repeat falls where PostgreSQL puts such a time. */
TimestampTz
start_of_day(const Settings *settings, int64 day)
{
	int seconds = (int) (settings->day_starts_at / USECS_PER_SEC);
	struct pg_tm local = {.tm_hour = seconds / SECS_PER_HOUR,
						  .tm_min = seconds / SECS_PER_MINUTE % MINS_PER_HOUR,
						  .tm_sec = seconds % SECS_PER_MINUTE};

	/* No other zone can stand in, since it would move every player's day. */
	if (settings->zone == NULL)
		refuse(REASON_unknown_time_zone,
			   "this server does not know the game's time zone \"%s{time_zone}\"" HINT
			   "Publish rules whose time_zone is a name in pg_timezone_names.",
			   settings->time_zone);

	j2date((int) day, &local.tm_year, &local.tm_mon, &local.tm_mday);
	return (day - POSTGRES_EPOCH_JDATE) * USECS_PER_DAY + settings->day_starts_at +
		   DetermineTimeZoneOffset(&local, settings->zone) * USECS_PER_SEC;
}

/* Going by the instants at which days start, each starts once, whatever the clocks do. */
int64
game_day(const Settings *settings, TimestampTz time)
{
	int64 day = (time + POSTGRES_EPOCH_JDATE * USECS_PER_DAY) / USECS_PER_DAY;

	while (time < start_of_day(settings, day))
		day--;
	while (time >= start_of_day(settings, day + 1))
		day++;
	return day;
}

/* A number that grows by 1 with each period.  Day 0 was a Monday. */
int64
period_number(const Settings *settings, Period period, int64 day)
{
	int year;
	int month;
	int day_of_month;

	if (period == PERIOD_WEEK)
		return (day - settings->week_starts_on) / 7;
	if (period != PERIOD_MONTH)
		return day;
	j2date((int) day, &year, &month, &day_of_month);
	return (int64) year * MONTHS_PER_YEAR + month - 1;
}

/* The first day of the period that is so many after this day's, or before it. */
int64
period_start(const Settings *settings, Period period, int64 day, int32 later)
{
	int64 number = period_number(settings, period, day) + later;

	Assert(later <= MAX_PERIODS_AHEAD);
	if (period == PERIOD_WEEK)
		return number * 7 + settings->week_starts_on;
	if (period != PERIOD_MONTH)
		return number;
	return date2j((int) (number / MONTHS_PER_YEAR), (int) (number % MONTHS_PER_YEAR) + 1, 1);
}
