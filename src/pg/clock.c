/*
 * clock.c
 *		The wall clock, or what game_rules.test_clock puts in its place.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "pg/clock.h"
#include "pg/compat.h"
#include "pg/version.h"

/* Keeping the clock within these leaves room to add any duration of the rules. */
#define MAX_YEAR 9999
#define MAX_SHIFT_YEARS 1000

typedef struct TestClock
{
	bool is_shift;
	TimestampTz fixed;
	Interval shift;
} TestClock;

static char *setting;
static const TestClock *test_clock; /* NULL while the setting is empty */

static bool
decode_shift(char **fields, int *types, int count, Interval *shift)
{
	struct pg_itm_in parts;
	int kind;

	return DecodeInterval(fields, types, count, INTERVAL_FULL_RANGE, &kind, &parts) == 0 &&
		   kind == DTK_DELTA && itmin2interval(&parts, shift) == 0 &&
		   llabs(shift->month / MONTHS_PER_YEAR) + llabs(shift->day / 365) +
				   llabs(shift->time / (USECS_PER_DAY * 365)) <=
			   MAX_SHIFT_YEARS;
}

static bool
decode_timestamp(char **fields, int *types, int count, TimestampTz *fixed)
{
	struct pg_tm parts;
	DateTimeErrorExtra extra;
	fsec_t fraction;
	int kind;
	int zone;

	return DecodeDateTime(fields, types, count, &kind, &parts, &fraction, &zone, &extra) == 0 &&
		   kind == DTK_DATE && parts.tm_year >= 1 && parts.tm_year <= MAX_YEAR &&
		   tm2timestamp(&parts, fraction, &zone, fixed) == 0;
}

/* Whether it goes as 2026-03-25T18:00, perhaps with seconds, and then has Z or an offset. */
static bool
has_iso_form(const char *text)
{
	for (const char *form = "0000-00-00T00:00"; *form != '\0'; form++, text++)
	{
		if (*form == '0' ? !isdigit((unsigned char) *text)
						 : *text != *form && (*form != 'T' || *text != ' '))
			return false;
	}
	text += strspn(text, "0123456789:.");
	if (*text == '+' || *text == '-')
		return text[1 + strspn(text + 1, "0123456789:")] == '\0';
	return strcmp(text, "Z") == 0;
}

/* No setting bears on such a time, and a bad one raises no error. */
bool
parse_iso_time(const char *text, TimestampTz *time)
{
	char workspace[256];
	char *fields[MAXDATEFIELDS];
	int types[MAXDATEFIELDS];
	int count;

	return has_iso_form(text) &&
		   ParseDateTime(text, workspace, sizeof(workspace), fields, types, MAXDATEFIELDS,
						 &count) == 0 &&
		   decode_timestamp(fields, types, count, time);
}

/* A check hook must not raise, which rules out the types' input functions. */
static bool
check_test_clock(char **value, void **extra, GucSource source)
{
	TestClock parsed = {.is_shift = **value == '+' || **value == '-'};
	char workspace[256];
	char *fields[MAXDATEFIELDS];
	int types[MAXDATEFIELDS];
	int count;

	if (**value == '\0')
		return true;

	if (ParseDateTime(*value, workspace, sizeof(workspace), fields, types, MAXDATEFIELDS, &count) !=
			0 ||
		!(parsed.is_shift ? decode_shift(fields, types, count, &parsed.shift)
						  : decode_timestamp(fields, types, count, &parsed.fixed)))
	{
		GUC_check_errhint("Use a timestamp up to the year %d, or a shift of at most %d years, such "
						  "as '+2 hours'.",
						  MAX_YEAR, MAX_SHIFT_YEARS);
		return false;
	}

	*extra = guc_malloc(LOG, sizeof(TestClock));
	if (*extra == NULL)
		return false;
	*(TestClock *) *extra = parsed;
	return true;
}

static void
assign_test_clock(const char *value, void *extra)
{
	test_clock = extra;
}

void
define_test_clock(void)
{
	DefineCustomStringVariable(
		"game_rules.test_clock", "Replaces the game's clock with a timestamp, or shifts it.",
		"For tests. A shift is an interval that starts with + or -.", &setting, "", PGC_SUSET, 0,
		check_test_clock, assign_test_clock, NULL);
}

TimestampTz
read_clock(void)
{
	if (test_clock == NULL)
		return GetCurrentTimestamp();
	if (!test_clock->is_shift)
		return test_clock->fixed;

	/* Adding in UTC keeps the session's time zone out of it. */
	return DatumGetTimestamp(DirectFunctionCall2(timestamp_pl_interval,
												 TimestampGetDatum(GetCurrentTimestamp()),
												 PointerGetDatum(&test_clock->shift)));
}

PG_FUNCTION_INFO_V1(gr_clock);

Datum
gr_clock(PG_FUNCTION_ARGS)
{
	check_version();
	PG_RETURN_TIMESTAMPTZ(read_clock());
}
