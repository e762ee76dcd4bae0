/*
 * read_rows.c
 *		Filling one sheet's structs from its array in the rules document.
 *
 * The draft tables' constraints should have kept bad cells out, but nothing
 * here relies on that.  References are left as the keys' text.
 *
 * A member that a row lacks takes its column's default, as in a version older
 * than the column.  A null stays null.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "compile/read_rows.h"
#include "csv/date.h"
#include "pg/encoding.h"
#include "pg/json.h"
#include "pg/jsonb_walk.h"
#include "pg/numbers.h"

#define MEMBER(type, row, field) (*(__typeof__(type) *) ((char *) (row) + (field)->offset))

/* One field of the row in hand. */
typedef struct Cell
{
	int name_length;
	JsonbValue value;
	JsonbValue fallback;
} Cell;

static const char *
read_number(const JsonbValue *cell, const Field *field, int64 *number)
{
	bool decimal = field->type == FIELD_DECIMAL;
	int places = decimal ? DECIMAL_PLACES : 0;
	Bounds bounds = field->narrowed.max != 0 ? field->narrowed : field->bounds;
	NumberStatus status;

	if (cell->type != jbvNumeric)
		return "must be a number";

	status = numeric_to_scaled(cell->val.numeric, places, number);
	if (status == NUMBER_TRUNCATED)
		return decimal ? "has more than 9 decimal places" : "must be a whole number";
	if (status != NUMBER_EXACT || *number < bounds.min || *number > bounds.max)
		return psprintf("must be from %s to %s", scaled_to_string(bounds.min, places),
						scaled_to_string(bounds.max, places));
	return NULL;
}

static const char *
read_bundle(const JsonbValue *cell, int64 least, Tally *bundle)
{
	const Field amount = {.type = FIELD_INT64, .bounds = {least, PG_INT64_MAX}};
	JsonbIterator *iterator;
	JsonbValue value;
	const char *key;

	if (!is_json_object(cell))
		return least > 0 ? "must be a bundle of resources" : "must be whole numbers by key";

	iterator = JsonbIteratorInit(cell->val.binary.data);
	while ((key = next_json_member(&iterator, &value)) != NULL)
	{
		int64 number;
		const char *fault = read_number(&value, &amount, &number);

		if (fault != NULL)
			return psprintf("the amount of %s %s", key, fault);
		tally_put(bundle, key, number);
	}
	return NULL;
}

static const char *
read_label(const char *text, const Field *field, int *value)
{
	for (int i = 0; field->labels[i] != NULL; i++)
	{
		if (strcmp(text, field->labels[i]) == 0)
		{
			*value = i;
			return NULL;
		}
	}
	return psprintf("\"%s\" is not one of its choices", text);
}

/* With an offset, no setting bears on it.  The years are those that a sheet can hold. */
static const char *
read_moment(const char *text, int64 *moment)
{
	if (csv_read_moment(text, NULL, &text) != NULL || !csv_has_offset(text))
		return "must be in the years 1 to 9999, or empty";
	*moment = DatumGetTimestampTz(DirectFunctionCall3(
		timestamptz_in, CStringGetDatum(text), ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
	return NULL;
}

static const char *
read_time(const char *text, int64 *time)
{
	if (csv_read_time(text, &text) != NULL)
		return "must be a time of day";
	*time = DatumGetInt64(DirectFunctionCall3(time_in, CStringGetDatum(text),
											  ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
	return NULL;
}

/* Store one cell in its member.  Returns what is wrong with it, or NULL. */
static const char *
read_cell(const JsonbValue *cell, const Field *field, char *row)
{
	const char *fault;
	const char *text;
	int64 number = 0;

	if (field->null_flag != 0)
		*(bool *) (row + field->null_flag) = cell->type == jbvNull;
	if (cell->type == jbvNull && field->if_null != 0)
		MEMBER(int64, row, field) = field->if_null;
	if (cell->type == jbvNull)
		return field->optional ? NULL : "must not be empty";

	switch (field->type)
	{
		case FIELD_BOOL:
			if (cell->type != jbvBool)
				return "must be true or false";
			MEMBER(bool, row, field) = cell->val.boolean;
			return NULL;
		case FIELD_INT32:
			fault = read_number(cell, field, &number);
			MEMBER(int32, row, field) = (int32) number;
			return fault;
		case FIELD_INT64:
		case FIELD_DECIMAL:
			return read_number(cell, field, &MEMBER(int64, row, field));
		case FIELD_BUNDLE:
		case FIELD_ATTRIBUTES:
			MEMBER(Tally *, row, field) = palloc0(sizeof(Tally));
			return read_bundle(cell, field->type == FIELD_BUNDLE ? 1 : -PG_INT64_MAX,
							   MEMBER(Tally *, row, field));
		case FIELD_TEXT:
		case FIELD_MOMENT:
		case FIELD_TIME:
		case FIELD_ENUM:
		case FIELD_REFERENCE:
			break;
	}

	if (cell->type != jbvString)
		return "must be text";
	text = copy_json_string(cell);
	if (field->type == FIELD_ENUM)
		return read_label(text, field, &MEMBER(int, row, field));
	if (field->type == FIELD_MOMENT)
		return read_moment(text, &MEMBER(int64, row, field));
	if (field->type == FIELD_TIME)
		return read_time(text, &MEMBER(int64, row, field));
	MEMBER(const char *, row, field) = text;
	return NULL;
}

/* Only text, references and int32 members identify or order rows. */
static const char *
member_text(const char *row, const Field *field)
{
	if (field->type == FIELD_INT32)
		return scaled_to_string(MEMBER(int32, row, field), 0);
	return MEMBER(char *, row, field) ? MEMBER(char *, row, field) : "";
}

static const char *
identify(const Compiler *compiler, const SheetDef *sheet, const char *row)
{
	const char *key = NULL;

	for (const Field *field = sheet->fields; field < sheet->fields + sheet->nfields; field++)
	{
		const char *part = field->identifies ? member_text(row, field) : NULL;

		if (part != NULL && key != NULL)
		{
			size_t size = strlen(key) + strlen(part) + 2;
			char *joined = palloc(size);

			snprintf(joined, size, "%s %s", key, part);
			key = joined;
		}
		else if (part != NULL)
			key = part;
	}
	return key ? key : sheet_name(compiler->current);
}

/* One pass over the object costs less than a search for each column. */
static void
find_cells(const SheetDef *sheet, JsonbContainer *object, Cell *cells)
{
	JsonbIterator *iterator = JsonbIteratorInit(object);
	JsonbIteratorToken token;
	JsonbValue key;

	for (int i = 0; i < sheet->nfields; i++)
		cells[i].value = cells[i].fallback;

	while ((token = JsonbIteratorNext(&iterator, &key, true)) != WJB_DONE)
	{
		for (int i = 0; token == WJB_KEY && i < sheet->nfields; i++)
		{
			if (cells[i].name_length == key.val.string.len &&
				memcmp(sheet->fields[i].column, key.val.string.val, key.val.string.len) == 0)
				token = JsonbIteratorNext(&iterator, &cells[i].value, true);
		}
	}
}

/* The cells, with their names and defaults, in a context that the caller deletes. */
static Cell *
prepare_cells(const SheetDef *sheet, MemoryContext context)
{
	MemoryContext previous = MemoryContextSwitchTo(context);
	Jsonb *defaults = text_to_jsonb(sheet->defaults);
	Cell *cells = palloc(sheet->nfields * sizeof(Cell));

	for (int i = 0; i < sheet->nfields; i++)
	{
		const char *column = sheet->fields[i].column;

		cells[i].name_length = (int) strlen(column);
		if (getKeyJsonValueFromContainer(&defaults->root, column, cells[i].name_length,
										 &cells[i].fallback) == NULL)
			cells[i].fallback.type = jbvNull;
	}
	MemoryContextSwitchTo(previous);
	return cells;
}

static void
read_row(Compiler *compiler, const SheetDef *sheet, const Cell *cells, char *row)
{
	const char **faults = palloc(sheet->nfields * sizeof(char *));

	for (int i = 0; i < sheet->nfields; i++)
		faults[i] = read_cell(&cells[i].value, &sheet->fields[i], row);

	/* A report names the row, so it has to wait for the key. */
	*(const char **) row = identify(compiler, sheet, row);
	for (int i = 0; i < sheet->nfields; i++)
	{
		if (faults[i] != NULL)
			report(compiler, row, sheet->fields[i].column, "%s", faults[i]);
	}
	pfree(faults);
}

static int
compare_in_order(const void *a, const void *b, void *definition)
{
	const SheetDef *sheet = definition;

	for (const Field *field = sheet->fields; field < sheet->fields + sheet->nfields; field++)
	{
		int order;

		if (!field->orders)
			continue;
		if (field->type == FIELD_INT32)
			order = (MEMBER(int32, a, field) > MEMBER(int32, b, field)) -
					(MEMBER(int32, a, field) < MEMBER(int32, b, field));
		else
			order = strcmp(member_text(a, field), member_text(b, field));
		if (order != 0)
			return order;
	}

	/* This orders the choices of a pick, and so must not depend on the encoding. */
	return compare_as_utf8(row_key(a), row_key(b));
}

static int
compare_by_key(const void *a, const void *b)
{
	return strcmp(row_key(*(const void *const *) a), row_key(*(const void *const *) b));
}

static void
sort_rows(Compiler *compiler, const SheetDef *sheet, Rows *rows)
{
	qsort_arg(rows->rows, rows->count, sheet->row_size, compare_in_order,
			  unconstify(SheetDef *, sheet));

	rows->by_key = palloc(rows->count * sizeof(char *));
	for (int i = 0; i < rows->count; i++)
		rows->by_key[i] = rows->rows + i * sheet->row_size;
	qsort(rows->by_key, rows->count, sizeof(char *), compare_by_key);

	for (int i = 1; i < rows->count; i++)
	{
		if (compare_by_key(&rows->by_key[i - 1], &rows->by_key[i]) == 0)
			report(compiler, rows->by_key[i], NULL, "appears twice");
	}
}

void
read_rows(Compiler *compiler, const SheetDef *sheet, JsonbContainer *array, Rows *rows)
{
	uint32 size = JsonContainerSize(array);
	uint32 most = compiler->publishing ? MAX_IMPORTED_ROWS : MAX_SHEET_ROWS;
	MemoryContext scratch;
	Cell *cells;

	if (size > most)
	{
		report(compiler, NULL, NULL, "has more than %u rows", most);
		compiler->oversized = true;
		return;
	}

	scratch = AllocSetContextCreate(CurrentMemoryContext, "game_rules cells", ALLOCSET_SMALL_SIZES);
	cells = prepare_cells(sheet, scratch);

	rows->rows = palloc0(size * sheet->row_size);
	for (uint32 i = 0; i < size; i++)
	{
		JsonbValue *object = getIthJsonbValueFromContainer(array, i);

		CHECK_FOR_INTERRUPTS();
		if (is_json_object(object))
		{
			find_cells(sheet, object->val.binary.data, cells);
			read_row(compiler, sheet, cells, rows->rows + rows->count++ * sheet->row_size);
		}
		else
			report(compiler, NULL, NULL, "row %u is not an object", i + 1);
		pfree(object);
	}
	MemoryContextDelete(scratch);
	sort_rows(compiler, sheet, rows);
}
