/*
 * sheet_length.c
 *		Lengths of time such as 1:30:00 or 90 min, in a column of seconds.
 *
 * PostgreSQL's interval input reads them.  What it would read in a surprising
 * way is refused first: it takes 1:30 for hours and 1,5 h for a day and 5 hours.
 */
#include "postgres.h"

#include "utils/datetime.h"

#include "draft/sheet.h"

#define NOT_A_LENGTH "is not a length of time; write seconds, or one such as 90 min, 2h or 1:30:00"

/* Make a decimal comma a point.  Returns false unless each number has a unit or is a clock's. */
static bool
tidy_numbers(char *text)
{
	for (char *at = text; *(at += strcspn(at, CSV_DIGITS)) != '\0';)
	{
		char *number = at;
		int ncolons = 0;

		for (; csv_is_digit(*at) || (*at != '\0' && strchr(":.,", *at) != NULL); at++)
		{
			ncolons += *at == ':';
			if (*at == ',' && csv_is_digit(at[1]))
				*at = '.';
			if (*at == '.' && strspn(at + 1, CSV_DIGITS) == 3)
				return false;
		}
		if (ncolons == 0 && !isalpha((unsigned char) at[strspn(at, " ")]))
			return false;
		if (ncolons == 1 || (number > text && strchr("-,", number[-1]) != NULL))
			return false;
	}
	return true;
}

/* Replace a value with its number of seconds.  Returns the cause of a refusal, or NULL. */
const char *
sheet_read_length(const CsvColumn *column, CsvValue *value)
{
	const char *shown = csv_show(value->text);
	const char *colon = strchr(value->text, ':');
	char *text = pstrdup(value->text);
	char buffer[MAXDATELEN];
	char *fields[MAXDATEFIELDS];
	int types[MAXDATEFIELDS];
	int nfields;
	int type;
	struct pg_itm_in length = {0};
	int64 seconds;

	if (colon != NULL && strlen(colon) == 3 && csv_consists_of(text, CSV_DIGITS ":"))
		return psprintf("%s is ambiguous as a length; write %s:00 for hours and minutes, or 0:%s "
						"for minutes and seconds, or give units, as in 90 min",
						shown, text, text);
	if (!tidy_numbers(text) ||
		ParseDateTime(text, buffer, sizeof(buffer), fields, types, MAXDATEFIELDS, &nfields) != 0 ||
		DecodeInterval(fields, types, nfields, INTERVAL_FULL_RANGE, &type, &length) != 0 ||
		type != DTK_DELTA)
		return psprintf("%s " NOT_A_LENGTH, shown);
	if (length.tm_mon != 0 || length.tm_year != 0)
		return psprintf("%s has no fixed length; write it in days", shown);
	if (length.tm_usec % USECS_PER_SEC != 0)
		return psprintf("%s is not a whole number of seconds", shown);

	seconds = length.tm_usec / USECS_PER_SEC + (int64) length.tm_mday * SECS_PER_DAY;
	if (seconds > column->max || seconds < -column->max)
		return psprintf("%s is more than " INT64_FORMAT " seconds", shown, column->max);
	value->text = psprintf(INT64_FORMAT, seconds);
	return NULL;
}
