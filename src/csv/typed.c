/*
 * typed.c
 *		Cells that come from a workbook with a type.
 *
 * game_rules_sheets sends each tab as a CSV file, in which a cell that is not
 * text starts with CSV_TYPED.  docs/development/sheets.md lists what may follow.
 */
#include "csv/typed.h"

#include <float.h>

#define PLACES 9

/* Why a typed cell has no value that can be read, or NULL. */
const char *
csv_typed_fault(const char *text, bool wants_text)
{
	size_t ndigits;

	if (*text == '=')
		return "the formula was never calculated; open the workbook in a spreadsheet and save it";
	if (*text == CSV_MERGED_LEFT || *text == CSV_MERGED_UP)
		return "the cell is merged into another, so it has no value of its own; unmerge them";
	if (*text == '#')
		return psprintf("%s " CSV_FORMULA_ERROR, csv_show(text));
	if (wants_text && csv_consists_of(text, CSV_DIGITS "-:. ") &&
		(strchr(text, ':') != NULL || strrchr(text, '-') > text))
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
 * A bare one on a scale becomes a percentage.  The words around it are kept.
 */
const char *
csv_round_typed(const char *text, int64 scale)
{
	int start = (int) strcspn(text, CSV_DIGITS);
	const char *number = pnstrdup(text + start, strspn(text + start, CSV_DIGITS "."));
	const char *rest = text + start + strlen(number);
	const char *point = strchr(number, '.');
	int places = strchr(rest, '%') != NULL ? PLACES - 2 : PLACES;
	double value = strtod(number, NULL);

	if (scale > 0 && strcmp(number, text) == 0)
		return psprintf("%.*f%%", PLACES - 2, value / (double) scale * 100);
	if (point == NULL || (int) strlen(point + 1) <= places)
		return text;
	return psprintf("%.*s%.*f%s", start, text, places, value, rest);
}
