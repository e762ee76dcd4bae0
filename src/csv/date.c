/*
 * date.c
 *		Dates and times of day, as people and spreadsheets write them.
 *
 * PostgreSQL's own reader settles 03/04/2026 by DateStyle, and takes "now".  So
 * a cell is first rewritten in the ISO form, which it reads alike in every
 * session.  The functions return the cause of a refusal, or NULL.
 */
#include "csv/date.h"

#define NOT_A_TIME "is not a time of day, such as 04:00"
#define NOT_A_MOMENT "is not a date, such as 2026-03-25 or 2026-03-25 18:00"

/* One of the three parts of a date */
typedef struct Part
{
	int value;
	int ndigits; /* 0 for the name of a month */
} Part;

/* Move past a number of so many digits, if there is one. */
static bool
take_number(const char **at, int least, int most, int *value)
{
	int length = (int) Min(strspn(*at, CSV_DIGITS), (size_t) most);

	if (length < least)
		return false;
	for (*value = 0; length > 0; length--)
		*value = *value * 10 + (*(*at)++ - '0');
	return true;
}

/* Move past a word in either case, if it is there. */
static bool
take(const char **at, const char *word)
{
	size_t length = strlen(word);

	if (pg_strncasecmp(*at, word, length) != 0)
		return false;
	*at += length;
	return true;
}

static bool
take_sixtieths(const char **at, int *value)
{
	return take_number(at, 2, 2, value) && *value < 60;
}

/* Read 18:00, 18:00:30.5 or 6:00 PM.  Returns its plain form, or NULL. */
static char *
take_time(const char **at)
{
	int hour = 0;
	int minute = 0;
	int second = 0;
	const char *fraction = "";
	bool afternoon;

	if (!take_number(at, 1, 2, &hour) || !take(at, ":") || !take_sixtieths(at, &minute) ||
		(take(at, ":") && !take_sixtieths(at, &second)))
		return NULL;
	if (**at == '.' && csv_is_digit((*at)[1]))
	{
		fraction = pnstrdup(*at, 1 + Min(strspn(*at + 1, CSV_DIGITS), 6));
		*at += strlen(fraction);
	}
	*at = csv_skip_spaces(*at);
	afternoon = take(at, "pm");
	if (afternoon || take(at, "am"))
	{
		if (hour < 1 || hour > 12)
			return NULL;
		hour = hour % 12 + (afternoon ? 12 : 0);
	}
	if (hour > 24 || (hour == 24 && (minute > 0 || second > 0 || *fraction != '\0')))
		return NULL;
	return psprintf("%02d:%02d:%02d%s", hour, minute, second, fraction);
}

/* Read Z, UTC, +09 or UTC-03:30.  Returns its plain form, which is empty for none, or NULL. */
static const char *
take_offset(const char **at)
{
	bool utc = take(at, "z") || take(at, "utc") || take(at, "gmt");
	char sign = **at;
	int parts[3] = {0};

	if (!take(at, "+") && !take(at, "-"))
		return utc ? "+00:00:00" : "";
	if (!take_number(at, 1, 2, &parts[0]) || parts[0] > 15)
		return NULL;
	for (int i = 1; i < 3 && **at != '\0'; i++)
	{
		take(at, ":");
		if (!take_sixtieths(at, &parts[i]))
			return NULL;
	}
	return psprintf("%c%02d:%02d:%02d", sign, parts[0], parts[1], parts[2]);
}

/* Move past the English name of a month.  Returns its number, or 0 if there is none. */
int
csv_take_month(const char **at)
{
	static const char *const months[] = {"january",   "february", "march",    "april",
										 "may",       "june",     "july",     "august",
										 "september", "october",  "november", "december"};

	if (take(at, months[8]) || take(at, "sept"))
		return 9;
	for (int i = 0; i < (int) lengthof(months); i++)
	{
		char abbreviation[4];

		strlcpy(abbreviation, months[i], sizeof(abbreviation));
		if (take(at, months[i]) || take(at, abbreviation))
			return i + 1;
	}
	return 0;
}

static bool
take_part(const char **at, Part *part)
{
	const char *start = *at;

	*part = (Part){.value = csv_take_month(at)};
	if (part->value > 0)
		return true;
	if (!take_number(at, 1, 4, &part->value))
		return false;
	part->ndigits = (int) (*at - start);
	return !csv_is_digit(**at);
}

/* Move past what follows a part, such as the Chinese and Japanese signs for year, month and day. */
static void
take_separator(const char **at)
{
	static const char *const separators[] = {
		"-", "/", ".", ",", "\xE5\xB9\xB4", "\xE6\x9C\x88", "\xE6\x97\xA5", NULL};

	*at = csv_skip_spaces(*at + csv_prefix(*at, separators));
}

/* The plain form of the date that the parts make in these roles, or NULL if they make none. */
static char *
plain_date(Part year, Part month, Part day)
{
	static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
	int number = year.value + (year.ndigits == 2 ? 2000 : 0);
	bool leap = number % 4 == 0 && (number % 100 != 0 || number % 400 == 0);

	if ((year.ndigits != 2 && year.ndigits != 4) || number == 0 || month.ndigits > 2 ||
		month.value < 1 || month.value > 12 || day.ndigits == 0 || day.ndigits > 2 ||
		day.value < 1 || day.value > days[month.value - 1] + (leap && month.value == 2))
		return NULL;
	return psprintf("%04d-%02d-%02d", number, month.value, day.value);
}

/* Find the only date that three parts can mean. */
static const char *
choose_date(const Part *parts, bool has_points, const char **date)
{
	/* With points or a month's name in the middle, as in 04.03.27 or 25-Mar-26, the day leads. */
	bool day_leads = parts[1].ndigits == 0 || (has_points && parts[0].ndigits > 0);
	bool year_may_lead = parts[0].ndigits == 4 || !day_leads;
	const char *readings[] = {
		year_may_lead ? plain_date(parts[0], parts[1], parts[2]) : NULL,
		plain_date(parts[2], parts[1], parts[0]),
		day_leads ? NULL : plain_date(parts[2], parts[0], parts[1]),
	};

	*date = NULL;
	for (size_t i = 0; i < lengthof(readings); i++)
	{
		if (*date == NULL)
			*date = readings[i];
		else if (readings[i] != NULL && strcmp(*date, readings[i]) != 0)
			return psprintf("is ambiguous: it could be %s or %s; write it in that form", *date,
							readings[i]);
	}
	if (*date == NULL && has_points)
		return "is not a date; write one with points day first, such as 25.03.2026";
	return *date == NULL ? NOT_A_MOMENT : NULL;
}

/* Read a time of day from trimmed text, as 18:00:00. */
const char *
csv_read_time(const char *text, const char **plain)
{
	*plain = take_time(&text);
	return *plain == NULL || *text != '\0' ? NOT_A_TIME : NULL;
}

/* Read a date from trimmed text, as 2026-03-25 18:00:00, with +09:00:00 if it has an offset. */
const char *
csv_read_moment(const char *text, const char *day_start, const char **plain)
{
	bool has_points = text[strspn(text, CSV_DIGITS)] == '.';
	Part parts[3];
	const char *date;
	const char *time = day_start != NULL ? day_start : "00:00:00";
	const char *offset;
	const char *cause;

	if (csv_consists_of(text, CSV_DIGITS))
		return "is a number; format the cell as a date, such as 2026-03-25";
	for (int i = 0; i < 3; i++)
	{
		if (!take_part(&text, &parts[i]))
			return NOT_A_MOMENT;
		if (i < 2 || *text != '-')
			take_separator(&text);
	}
	if (take(&text, "t") || csv_is_digit(*text))
		time = take_time(&text);
	text = csv_skip_spaces(text);
	offset = take_offset(&text);
	if (time == NULL || offset == NULL || *text != '\0')
		return NOT_A_MOMENT;

	cause = choose_date(parts, has_points, &date);
	if (cause == NULL)
		*plain = psprintf("%s %s%s", date, time, offset);
	return cause;
}

/* Whether the plain form of a moment has an offset. */
bool
csv_has_offset(const char *plain)
{
	return strpbrk(strchr(plain, ' '), "+-") != NULL;
}
