/*
 * typed.c
 *		Cells that come from a workbook with a type.
 *
 * game_rules_sheets sends each tab as a CSV file, in which a cell that is not
 * text starts with CSV_TYPED.  docs/development/sheets.md lists what may follow.
 */
#include "csv/typed.h"

#include <float.h>

#include "csv/number.h"

#define PLACES 9

static const CsvMarks point = {.decimal = CSV_POINT};

/* Why a typed cell has no value that can be read, or NULL. */
const char *
csv_typed_fault(const char *text, bool wants_text)
{
	size_t ndigits;

	if (*text == '=')
		return "the formula was never calculated; open the workbook in a spreadsheet and save it";
	if (*text == '<')
		return "the cell is merged into another, so it has no value of its own; unmerge them, or "
			   "start a heading with #";
	if (*text == '#')
		return psprintf("%s is the error of a spreadsheet formula", csv_show(text));
	if (wants_text && (strchr(text, ':') != NULL || strrchr(text, '-') > text))
		return psprintf("the spreadsheet has made this cell a date or time, %s; format it as text "
						"and type it again",
						csv_show(text));

	/* A round figure has lost nothing. */
	text += *text == '-';
	ndigits = strspn(text, CSV_DIGITS);
	if (ndigits > DBL_DIG && !csv_consists_of(pnstrdup(text + 12, ndigits - 12), "0"))
		return psprintf("%s has lost digits, as a spreadsheet keeps only %d; format the cell as "
						"text and type it again",
						csv_show(text), DBL_DIG);
	return NULL;
}

/*
 * A computed number as the rules can hold it, with at most nine decimal places.
 * One on a scale becomes a percentage.  Anything else is returned as it is.
 */
const char *
csv_round_typed(const char *text, int64 scale)
{
	CsvNumber number;
	const char *decimals;
	double value;

	if (csv_read_number(text, point, &number) != NULL)
		return text;
	value = strtod(number.plain, NULL);
	if (scale > 0 && !number.percent)
		return psprintf("%.*f%%", PLACES - 2, value / (double) scale * 100);
	decimals = strchr(number.plain, '.');
	if (decimals == NULL || strlen(decimals + 1) <= PLACES)
		return text;
	return number.percent ? psprintf("%.*f%%", PLACES - 2, value * 100)
						  : psprintf("%.*f", PLACES, value);
}
