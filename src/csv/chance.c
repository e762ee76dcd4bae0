/*
 * chance.c
 *		Chances: 0.7, 70%, 7000/10000, or 7000 under the header "chance (per 10000)".
 *
 * A ratio is written like a chance, but may pass 1; its domain says how far.
 * Nothing is rounded.  The functions return the cause of a refusal, or NULL.
 */
#include "csv/chance.h"

/* A chance is a whole number of billionths. */
#define PLACES 9
#define BILLION INT64CONST(1000000000)

#define NOT_A_CHANCE "is not a chance from 0 to 1, or from 0% to 100%"

static const CsvMarks grouping = {.thousands = CSV_POINT | CSV_COMMA};

/* The scale that the end of a header gives, such as "(per 10,000)" or "%", or 0. */
int64
csv_read_scale(const char *text)
{
	static const char *const hundredths[] = {"%", "in %", "percent", "in percent", NULL};
	static const char *const thousandths[] = {"\xE2\x80\xB0", "per mille", NULL};
	static const char *const words[] = {"per", "out of", "in", "/", NULL};
	char *inner = csv_trim(text);
	size_t length = strlen(inner);
	int64 scale;

	if (length > 1 && strchr("([", *inner) != NULL && strchr(")]", inner[length - 1]) != NULL)
		inner = csv_trim(pnstrdup(inner + 1, length - 2));
	csv_lower(inner);
	if (csv_is_one_of(inner, hundredths))
		return 100;
	if (csv_is_one_of(inner, thousandths))
		return 1000;
	if (csv_prefix(inner, words) == 0 ||
		csv_read_whole(csv_skip_spaces(inner + csv_prefix(inner, words)), grouping, 1, BILLION,
					   &scale) != NULL)
		return 0;
	return scale;
}

/* Divide a number in its plain form by a scale of at most a billion. */
const char *
csv_divide_chance(const char *number, int64 scale, bool is_ratio, const char **plain)
{
	const char *point = number + strcspn(number, ".");
	const char *decimals = point + (*point == '.');
	int64 billionths = strtoll(number, NULL, 10);
	CsvNumber quotient;

	if (is_ratio && (*number == '-' || billionths > BILLION))
		return "is out of range";
	if (!is_ratio &&
		(*number == '-' || billionths > scale || (billionths == scale && *decimals != '\0')))
		return psprintf("is not a chance from 0 to " INT64_FORMAT " out of " INT64_FORMAT, scale,
						scale);
	for (int i = 0; i < PLACES; i++)
		billionths = billionths * 10 + (*decimals != '\0' ? *decimals++ - '0' : 0);
	if (*decimals != '\0' || billionths % scale != 0)
		return psprintf("has more than %d decimal places once divided; round it, as in %.7f%%",
						PLACES, (double) billionths / (double) scale / 1e7);

	csv_read_number(psprintf(INT64_FORMAT "e-%d", billionths / scale, PLACES), grouping, &quotient);
	*plain = quotient.plain;
	return NULL;
}

static const char *
read_fraction(const char *text, const char *slash, bool is_ratio, const char **plain)
{
	int64 hits;
	int64 scale;

	if (csv_read_whole(csv_trim(pnstrdup(text, slash - text)), grouping, 0, BILLION, &hits) ||
		csv_read_whole(csv_skip_spaces(slash + 1), grouping, 1, BILLION, &scale))
		return "is not a fraction of whole numbers up to a billion, such as 7000/10000";
	return csv_divide_chance(psprintf(INT64_FORMAT, hits), scale, is_ratio, plain);
}

/* Neither reaches a thousand, so outside a fraction any lone mark stands before decimals. */
const char *
csv_read_chance(const char *text, bool is_ratio, const char **plain)
{
	const CsvMarks marks = {.decimal = CSV_POINT | CSV_COMMA};
	CsvNumber number;
	const char *cause;

	if (csv_is_digit(*text) && strchr(text, '/') != NULL)
		return read_fraction(text, strchr(text, '/'), is_ratio, plain);
	cause = csv_read_number(text, marks, &number);
	if (cause != NULL)
		return cause;
	*plain = number.plain;
	if (is_ratio || number.plain[0] == '0' || strcmp(number.plain, "1") == 0)
		return NULL;
	if (number.percent || number.plain[0] == '-')
		return NOT_A_CHANCE;
	if (strcspn(number.plain, ".") <= 2 || strcmp(number.plain, "100") == 0)
		return psprintf("is ambiguous as a chance; write %s%% or a fraction from 0 to 1",
						number.plain);
	return NOT_A_CHANCE "; for another scale, end the header with one such as (per 10000)";
}
