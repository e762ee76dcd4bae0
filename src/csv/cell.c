/*
 * cell.c
 *		Reading and writing one cell, by the kind of its column.
 */
#include "csv/cell.h"

#include "csv/chance.h"
#include "csv/date.h"
#include "csv/record.h"
#include "csv/typed.h"

/* Turn CRLF and CR into LF, in place. */
static char *
unify_line_breaks(char *text)
{
	char *out = text;

	for (const char *at = text; *at != '\0'; at++)
	{
		if (*at != '\r')
			*out++ = *at;
		else if (at[1] != '\n')
			*out++ = '\n';
	}
	*out = '\0';
	return text;
}

static bool
is_tick(const char *text)
{
	/* After x: the times sign, two check marks, a ticked box and a green one */
	static const char *const ticks[] = {
		"x", "X", "\xC3\x97", "\xE2\x9C\x93", "\xE2\x9C\x94", "\xE2\x98\x91", "\xE2\x9C\x85", NULL};
	static const char *const emoji_style[] = {"\xEF\xB8\x8F", NULL};
	const char *rest = text + csv_prefix(text, ticks);

	return rest > text && csv_is_blank(rest + csv_prefix(rest, emoji_style));
}

static const char *
read_boolean(const char *text, CsvValue *value)
{
	/* Spreadsheets save TRUE and FALSE in the language of their menus. */
	static const char *const yes[] = {"true",       "t",    "yes",  "y",         "on",
									  "1",          "wahr", "vrai", "verdadero", "vero",
									  "verdadeiro", "waar", NULL};
	static const char *const no[] = {"false",  "f",    "no",    "n",      "off",          "0",
									 "falsch", "faux", "falso", "onwaar", "\xE2\x98\x90", NULL};

	if (csv_is_one_of(text, yes) || is_tick(text))
		value->text = "t";
	else if (csv_is_one_of(text, no))
		value->text = "f";
	else
		return "is neither true nor false";
	return NULL;
}

/*
 * The meanings that a file gives its marks without contradicting itself.  Where
 * commas separate the cells, a point is presumed to stand before decimals.
 *
 * 4,000 gold proves little alone, since a spreadsheet leaves such a cell as it
 * was typed.  It counts once the file's decimals show the other mark.
 */
static CsvMarks
settled_marks(CsvStyle style)
{
	CsvMarks seen = style.marks;
	CsvMarks marks = {.decimal = seen.decimal & ~seen.thousands,
					  .thousands = seen.thousands & ~seen.decimal};

	if (seen.decimal == (CSV_POINT | CSV_COMMA))
		marks.decimal = 0;
	if (marks.decimal != 0)
		marks.thousands |= style.in_amounts & ~marks.decimal;
	if (seen.decimal == 0 && style.delimiter == ',')
		marks.decimal = CSV_POINT & ~seen.thousands;
	return marks;
}

/*
 * 1,500 is 1500 in a column of whole numbers, unless the file gives reason to
 * take that mark for its decimal mark.
 */
static const char *
read_whole(const CsvColumn *column, const char *text, CsvStyle style, CsvValue *value)
{
	int suspect = style.marks.decimal | settled_marks(style).decimal;
	CsvMarks marks = {0};
	int64 whole;
	CsvNumber number;
	const char *cause;

	if (suspect == 0 && style.delimiter == ';')
		suspect = CSV_COMMA & ~style.marks.thousands;
	marks.thousands = (CSV_POINT | CSV_COMMA) & ~suspect;
	marks.decimal = style.typed ? CSV_POINT : 0;
	cause = csv_read_whole(text, marks, -column->max - 1, column->max, &whole);
	if (cause != NULL)
		return cause;
	value->text = psprintf(INT64_FORMAT, whole);
	if (settled_marks(style).decimal == 0 && style.marks.thousands == 0 &&
		strpbrk(text, ".,") != NULL && csv_read_number(text, (CsvMarks){0}, &number) != NULL)
		return psprintf("is ambiguous: nothing in the file shows that its mark separates "
						"thousands; write %s if it does",
						value->text);
	return NULL;
}

/* A multiplier such as x1.5 or 1.5x, without its sign. */
static const char *
without_times_sign(const char *text)
{
	static const char *const signs[] = {"x", "X", "\xC3\x97", NULL};
	const char *sign = text + strcspn(text, "xX\xC3");
	int length = csv_prefix(sign, signs);

	if (length > 0 && sign == text)
		return csv_skip_spaces(text + length);
	if (length > 0 && sign[length] == '\0')
		return pnstrdup(text, sign - text);
	return text;
}

/*
 * Where fractions are allowed, 1,500 is read only if the file shows what that
 * very mark means.  A wrong guess would be out by a factor of a thousand.
 */
static const char *
read_decimal(const char *text, CsvStyle style, CsvValue *value)
{
	CsvNumber number;
	const char *cause = csv_read_number(without_times_sign(text), settled_marks(style), &number);

	if (cause == NULL)
		value->text = number.plain;
	return cause;
}

static bool
has_percent_sign(const char *text)
{
	return strchr(text, '%') != NULL || strstr(text, "\xEF\xBC\x85") != NULL;
}

/* A smaller percentage may be meant for a chance, which validation knows. */
static const char *
read_addend(const char *text, CsvStyle style, CsvValue *value)
{
	const char *cause = read_decimal(text, style, value);

	if (cause == NULL && without_times_sign(text) != text)
		return "is a multiplier, but this column adds; write it under factor";
	if (cause == NULL && has_percent_sign(text) && value->text[*value->text == '-'] != '0')
		return psprintf("would add %s, and no share of the number; write %s for that, or write a "
						"factor of %.9g",
						value->text, value->text, Max(1 + strtod(value->text, NULL), 0));
	return cause;
}

/* The last byte starts the full-width forms of the marks. */
static bool
may_be_fraction(const char *text)
{
	return strpbrk(text, ".,%\xEF") != NULL;
}

/* A weight in percent counts as its number of percent. */
static const char *
read_weight(const CsvColumn *column, const char *text, CsvStyle style, CsvValue *value)
{
	const char *cause = read_whole(column, text, style, value);
	const char *sign = strchr(text, '%');

	if (cause == NULL || !may_be_fraction(text))
		return cause;
	value->has_unit = sign != NULL && sign[1] == '\0';
	if (value->has_unit)
		return read_decimal(csv_trim(pnstrdup(text, sign - text)),
							(CsvStyle){.marks.decimal = strchr(text, ',') ? CSV_COMMA : CSV_POINT},
							value);
	return has_percent_sign(text) ? cause : read_decimal(text, style, value);
}

/* Only the server can read a length that has units. */
static const char *
read_length(const CsvColumn *column, const char *text, CsvStyle style, CsvValue *value)
{
	const char *cause = read_whole(column, text, style, value);

	if (cause == NULL || strpbrk(text, ":smhdwySMHDWY") == NULL)
		return cause;
	value->text = text;
	value->has_unit = true;
	return NULL;
}

/* A cell that has a scale of its own outranks the header's. */
static const char *
read_chance(const CsvColumn *column, const char *text, CsvStyle style, CsvValue *value)
{
	const CsvColumn whole = {.max = PG_INT64_MAX};
	bool is_ratio = column->kind == CSV_RATIO;
	const char *number = is_ratio ? without_times_sign(text) : text;
	bool bare = number == text && !has_percent_sign(text) && strchr(text, '/') == NULL;
	const char *cause = NULL;
	double percent;
	bool computed;

	if (bare && column->scale > 0)
	{
		/* Under a small scale, 1,500 cannot be a whole number. */
		if (column->scale < 1000)
			style = (CsvStyle){.marks.decimal = strchr(text, ',') ? CSV_COMMA : CSV_POINT};
		if (read_whole(&whole, text, style, value) != NULL)
			cause = read_decimal(text, style, value);
		return cause ? cause
					 : csv_divide_chance(value->text, column->scale, is_ratio, &value->text);
	}
	cause = csv_read_chance(number, is_ratio, &value->text);
	if (cause != NULL || !bare)
		return cause;
	percent = strtod(value->text, NULL) * 100;

	/* Nobody types nine decimal places for a percentage, so that is a computed one such as 1/3. */
	computed = style.typed && strlen(text) == strlen("0.333333333") && text[1] == '.';
	if (percent == 0 || (percent < 1000 && (computed || !column->has_percentages)))
		return NULL;
	if (column->lead_of_fractions <= 0)
		return psprintf("is ambiguous without a %% sign; write %.9g%% or %s%%", percent, number);
	value->doubt =
		psprintf("was read as %.9g%%, as most of its column has no %% sign either", percent);
	return NULL;
}

static const char *
read_terms(const CsvColumn *column, const char *text, CsvStyle style, CsvValue *value)
{
	const char *cause = csv_read_bundle(text + (*text == CSV_GUARD), column->kind == CSV_ATTRIBUTES,
										&column->keys, &value->bundle);
	const char *folded = value->bundle.folded;

	if (cause == NULL && (value->bundle.thousands & CSV_POINT) &&
		settled_marks(style).decimal != CSV_COMMA && !(style.marks.thousands & CSV_POINT))
		return "is ambiguous: nothing in the file shows that its point separates thousands; "
			   "leave the point out if it does";
	if (folded != NULL)
		value->doubt =
			psprintf("was read with %s in lower case, as the draft has no such resource; "
					 "import resources first, or put the key in quotes",
					 csv_show(folded));
	return cause;
}

static const char *
read_trimmed(const CsvColumn *column, char *text, CsvStyle style, CsvValue *value)
{
	if (csv_is_formula_error(text))
		return CSV_FORMULA_ERROR;
	if (column->joins_rows && csv_says_none(text))
		return "would join all the rows that have it; leave the cell empty, or put an apostrophe "
			   "before it if it is a key";

	switch (column->kind)
	{
		case CSV_TEXT:
		case CSV_KEY:
			value->text = unify_line_breaks(text);
			break;
		case CSV_BOOLEAN:
			return read_boolean(text, value);
		case CSV_WHOLE:
			if (column->is_weight)
				return read_weight(column, text, style, value);
			return (column->is_length ? read_length : read_whole)(column, text, style, value);
		case CSV_DECIMAL:
			return column->is_addend ? read_addend(text, style, value)
									 : read_decimal(text, style, value);
		case CSV_CHANCE:
		case CSV_RATIO:
			return read_chance(column, text, style, value);
		case CSV_BUNDLE:
		case CSV_ATTRIBUTES:
			return read_terms(column, text, style, value);
		case CSV_MOMENT:
			return csv_read_moment(text, column->day_start, &value->text);
		case CSV_TIME:
			return csv_read_time(text, &value->text);
	}
	return NULL;
}

bool
csv_is_numeric(const CsvColumn *column)
{
	return column->kind == CSV_WHOLE || column->kind == CSV_DECIMAL || csv_takes_scale(column);
}

/* A number from 10 up looks like a percentage even without the sign.  A plain 0 shows nothing. */
static void
observe_scale(CsvColumn *column, const char *cell)
{
	const char *text = csv_skip_spaces(cell);

	column->has_percentages |= has_percent_sign(text);
	if (has_percent_sign(text) || (strspn(text, CSV_DIGITS) > 1 && strchr(text, '/') == NULL))
		column->lead_of_fractions--;
	else if (strpbrk(text, "123456789") != NULL)
		column->lead_of_fractions++;
}

/* Add to *column and *style what a cell shows of the way they write numbers. */
void
csv_observe_cell(CsvColumn *column, const char *cell, CsvStyle *style)
{
	const CsvMarks unknown = {0};
	const CsvMarks grouping = {.thousands = CSV_POINT | CSV_COMMA};
	CsvNumber number;
	CsvBundle bundle;

	if (csv_takes_scale(column))
		observe_scale(column, cell);
	column->has_ticks |= column->kind == CSV_BOOLEAN && is_tick(csv_skip_spaces(cell));
	column->has_fractions |= column->is_weight && may_be_fraction(cell);
	if (style->typed || strpbrk(cell, ".,") == NULL)
		return;
	if (column->kind == CSV_BUNDLE &&
		csv_read_bundle(csv_trim(cell), false, &column->keys, &bundle) == NULL)
		style->in_amounts |= bundle.thousands;
	else if (csv_is_numeric(column) && csv_read_number(csv_trim(cell), unknown, &number) == NULL)
	{
		style->marks.decimal |= number.marks.decimal;
		style->marks.thousands |= number.marks.thousands;
	}
	else if (column->kind == CSV_WHOLE &&
			 csv_read_number(csv_trim(cell), grouping, &number) == NULL)
		style->in_amounts |= number.marks.thousands;
}

/* Add what to write to the cause for which a number or a truth is refused, if it lacks that. */
static const char *
with_advice(const CsvColumn *column, const char *text, CsvStyle style, const char *cause)
{
	const char *example = column->kind == CSV_WHOLE ? "one such as 1500" : "one such as 1.5";

	if (strchr(cause, ';') != NULL || !(csv_is_numeric(column) || column->kind == CSV_BOOLEAN))
		return cause;
	if (style.typed && !csv_consists_of(text, CSV_DIGITS "-.%"))
		return psprintf("%s; that is how its format shows it, so format the cell as a plain number",
						cause);
	if (column->kind == CSV_BOOLEAN)
		example = "yes or no";
	else if (column->is_weight)
		example = "one such as 70, 12.5 or 70%";
	else if (column->is_length)
		example = "seconds, or a length such as 90 min";
	else if (csv_takes_scale(column))
		example = "one such as 20%";
	return psprintf("%s; write %s%s", cause, example,
					column->required ? "" : ", or leave the cell empty");
}

/* Read a cell into *value.  Returns a description of what is wrong with it, or NULL. */
const char *
csv_read_cell(const CsvColumn *column, const char *cell, CsvStyle style, CsvValue *value)
{
	bool is_text = column->kind == CSV_TEXT || column->kind == CSV_KEY;
	const char *cause = style.typed ? csv_typed_fault(cell, is_text) : NULL;
	char *text;

	if (cause != NULL)
	{
		value->state = CSV_REFUSED;
		return cause;
	}
	if (style.typed && !is_text)
	{
		cell = csv_round_typed(cell, column->scale);
		style = (CsvStyle){.marks.decimal = CSV_POINT, .typed = true};
	}

	/* A dash can be the name of something that must have one. */
	cell = csv_skip_spaces(cell);
	if (csv_is_placeholder(cell) && !(column->kind == CSV_TEXT && column->required))
		cell = "";
	if (*cell == '\0' && column->has_ticks)
		cell = "false";
	if (*cell == '\0')
	{
		value->state = column->required ? CSV_REFUSED : CSV_EMPTY;
		if (!column->required)
			return NULL;
		return column->kind == CSV_BUNDLE
				   ? "the cell is empty; if that is meant, write free or nothing"
				   : "the cell is empty, but needs a value";
	}

	value->state = CSV_FILLED;
	if (*cell == CSV_GUARD &&
		(column->kind == CSV_KEY || (column->kind == CSV_TEXT && csv_needs_guard(cell))))
	{
		value->text = pstrdup(cell + 1);
		return NULL;
	}
	text = csv_trim(cell);
	cause = read_trimmed(column, text, style, value);
	if (value->doubt != NULL)
		value->doubt = psprintf("%s %s", csv_show(text), value->doubt);
	if (cause == NULL)
		return NULL;
	*value = (CsvValue){.state = CSV_REFUSED};
	return psprintf("%s %s", csv_show(text), with_advice(column, text, style, cause));
}

static const char *
cell_text(const CsvColumn *column, CsvValue *value)
{
	if (value->state != CSV_FILLED)
		return "";
	if (csv_has_terms(column))
	{
		const char *terms = csv_write_bundle(&value->bundle, &column->keys);

		return csv_needs_guard(terms) ? psprintf("%c%s", CSV_GUARD, terms) : terms;
	}
	if (column->kind == CSV_RATIO && strspn(value->text, CSV_DIGITS) > 1)
		return psprintf("x%s", value->text);
	if (column->kind == CSV_BOOLEAN)
		return value->text[0] == 't' ? "true" : "false";
	if (column->kind == CSV_KEY
			? csv_key_needs_guard(value->text) || (column->joins_rows && csv_says_none(value->text))
			: column->kind == CSV_TEXT && csv_needs_guard(value->text))
		return psprintf("%c%s", CSV_GUARD, value->text);
	return value->text;
}

static void
write_cell(StringInfo out, const char *text, bool quote, bool last)
{
	if (quote || strpbrk(text, "\",;\t\r\n") != NULL || text[csv_trimmed_length(text)] != '\0')
		csv_write_quoted(out, text);
	else
		appendStringInfoString(out, text);
	appendStringInfoChar(out, last ? '\n' : ',');
}

void
csv_write_header(StringInfo out, const CsvColumn *columns, int ncolumns)
{
	for (int i = 0; i < ncolumns; i++)
	{
		const char *name = columns[i].name;

		if (csv_key_needs_guard(name))
			name = psprintf("%c%s", CSV_GUARD, name);
		write_cell(out, name, false, i == ncolumns - 1);
	}
}

/* Write a row.  Quotes keep one that spells the column names from passing for a second header. */
void
csv_write_row(StringInfo out, const CsvColumn *columns, int ncolumns, CsvValue *values)
{
	for (int i = 0; i < ncolumns; i++)
	{
		const char *text = cell_text(&columns[i], &values[i]);

		write_cell(out, text, strcmp(text, columns[i].name) == 0, i == ncolumns - 1);
	}
}
