/*
 * sheet_json.c
 *		Reading a sheet's array in a rules document as if it were a file.
 *
 * The rows then meet the same defaults and constraints as those of a CSV file.
 * JSON has types, so nothing is guessed here: "0.2" is not a chance.
 */
#include "postgres.h"

#include "utils/fmgrprotos.h"

#include "csv/date.h"
#include "draft/sheet.h"
#include "pg/encoding.h"
#include "pg/jsonb_walk.h"
#include "pg/numbers.h"

/* No column holds a number that is longer, and one of JSON can have 100,000 digits. */
#define MAX_NUMBER_LENGTH 64

static bool
is_whole(const JsonbValue *cell, int64 least, int64 most, int64 *whole)
{
	return cell->type == jbvNumeric &&
		   numeric_to_scaled(cell->val.numeric, 0, whole) == NUMBER_EXACT && *whole >= least &&
		   *whole <= most;
}

static const char *
read_decimal(const JsonbValue *cell, CsvValue *value)
{
	char *digits;

	if (cell->type != jbvNumeric)
		return "must be a number";
	digits = numeric_normalize(cell->val.numeric);
	if (strlen(digits) > MAX_NUMBER_LENGTH)
	{
		pfree(digits);
		return "has too many digits";
	}
	value->text = pstrdup(digits);
	pfree(digits);
	return NULL;
}

static const char *
read_bundle(const JsonbValue *cell, int64 least, CsvBundle *bundle)
{
	JsonbIterator *iterator;
	JsonbValue amount;
	const char *name;

	if (!is_json_object(cell))
		return "must be a bundle, such as {\"gold\": 500}";

	bundle->terms = palloc(JsonContainerSize(cell->val.binary.data) * sizeof(CsvTerm));
	iterator = JsonbIteratorInit(cell->val.binary.data);
	while ((name = next_json_member(&iterator, &amount)) != NULL)
	{
		CsvTerm *term = &bundle->terms[bundle->nterms++];

		term->name = to_utf8(name);
		if (!is_whole(&amount, least, PG_INT64_MAX, &term->amount))
			return psprintf("the amount of %s must be a whole number from " INT64_FORMAT
							" to " INT64_FORMAT,
							csv_show(term->name), least, PG_INT64_MAX);
	}
	return NULL;
}

/* Fill in a cell that is not null.  Returns what is wrong with it, or NULL. */
static const char *
read_cell(const CsvColumn *column, const JsonbValue *cell, CsvValue *value)
{
	int64 whole;

	switch (column->kind)
	{
		case CSV_TEXT:
		case CSV_KEY:
			if (cell->type != jbvString)
				return "must be text";
			value->text = to_utf8(copy_json_string(cell));
			break;
		case CSV_BOOLEAN:
			if (cell->type != jbvBool)
				return "must be true or false";
			value->text = cell->val.boolean ? "t" : "f";
			break;
		case CSV_WHOLE:
			if (!is_whole(cell, -column->max - 1, column->max, &whole))
				return psprintf("must be a whole number, of at most " INT64_FORMAT, column->max);
			value->text = psprintf(INT64_FORMAT, whole);
			break;
		case CSV_DECIMAL:
		case CSV_CHANCE:
		case CSV_RATIO:
			return read_decimal(cell, value);
		case CSV_BUNDLE:
		case CSV_ATTRIBUTES:
			return read_bundle(cell, column->kind == CSV_BUNDLE ? 1 : -PG_INT64_MAX,
							   &value->bundle);
		case CSV_MOMENT:
			if (cell->type != jbvString)
				return "must be text";
			return csv_read_moment(to_utf8(copy_json_string(cell)), column->day_start,
								   &value->text);
		case CSV_TIME:
			if (cell->type != jbvString)
				return "must be text";
			return csv_read_time(to_utf8(copy_json_string(cell)), &value->text);
	}
	return NULL;
}

static void
refuse_cell(const Sheet *sheet, CsvProblems *problems, CsvRow *row, int position, const char *cause)
{
	row->values[position].state = CSV_REFUSED;
	csv_problem(problems, row->number, sheet->csv_columns[position].name, cause);
}

static void
read_member(const Sheet *sheet, CsvProblems *problems, CsvRow *row, const char *name,
			const JsonbValue *cell)
{
	int position = 0;
	const char *cause;

	while (position < sheet->ncolumns && strcmp(sheet->csv_columns[position].name, name) != 0)
		position++;
	if (position == sheet->ncolumns)
	{
		csv_problem(problems, row->number, NULL,
					psprintf("%s is not a column of the sheet", csv_show(name)));
		return;
	}

	row->values[position].state = cell->type == jbvNull ? CSV_EMPTY : CSV_FILLED;
	if (cell->type == jbvNull)
		return;
	cause = read_cell(&sheet->csv_columns[position], cell, &row->values[position]);
	if (cause != NULL)
		refuse_cell(sheet, problems, row, position, cause);
}

/* Read an element of the array, whose number is its index plus 1.  Returns false if it is no row.
 */
bool
sheet_json_row(const Sheet *sheet, Jsonb *rows, int index, CsvProblems *problems, CsvRow *row)
{
	JsonbValue *object = getIthJsonbValueFromContainer(&rows->root, index);
	JsonbIterator *iterator;
	JsonbValue cell;
	const char *name;

	/* document_parse.c leaves each row as text. */
	if (object->type == jbvString)
		JsonbToJsonbValue(DatumGetJsonbP(DirectFunctionCall1(
							  jsonb_in, CStringGetDatum(copy_json_string(object)))),
						  object);
	if (!is_json_object(object))
	{
		csv_problem(problems, index + 1, NULL, "is not an object");
		return false;
	}

	*row = (CsvRow){index + 1, palloc0(sheet->ncolumns * sizeof(CsvValue))};
	iterator = JsonbIteratorInit(object->val.binary.data);
	while ((name = next_json_member(&iterator, &cell)) != NULL)
		read_member(sheet, problems, row, to_utf8(name), &cell);

	for (int i = 0; i < sheet->ncolumns; i++)
	{
		CsvState state = row->values[i].state;

		/* A document may be older than a column, so any default stands in for one left out. */
		if (state == CSV_OMITTED && sheet->columns[i].default_value != NULL)
			continue;
		if (sheet->csv_columns[i].required && (state == CSV_OMITTED || state == CSV_EMPTY))
			refuse_cell(sheet, problems, row, i, "needs a value");
	}
	return true;
}
