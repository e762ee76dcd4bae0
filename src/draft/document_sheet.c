/*
 * document_sheet.c
 *		Going through a sheet of a rules document, and putting a tidy one together.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/memutils.h"

#include "compile/compile.h"
#include "draft/document_sheet.h"
#include "pg/compat.h"
#include "pg/json.h"
#include "pg/jsonb_walk.h"

/* NULL if the document lacks the sheet, which the functions below take for no rows. */
JsonbContainer *
rows_in(Jsonb *document, const Shape *shape)
{
	JsonbValue value;

	return find_json_member(&document->root, "sheets", &value) && is_json_object(&value) &&
				   find_json_member(value.val.binary.data, shape->sheet, &value) &&
				   is_json_array(&value)
			   ? value.val.binary.data
			   : NULL;
}

int
count_rows_in(const JsonbContainer *rows)
{
	return rows ? (int) JsonContainerSize(rows) : 0;
}

static JsonbValue
object_in(JsonbContainer *rows, int index)
{
	JsonbValue *found = getIthJsonbValueFromContainer(rows, index);
	JsonbValue object = *found;

	CHECK_FOR_INTERRUPTS();
	if (!is_json_object(found))
		elog(ERROR, "row %d of a sheet is not an object", index + 1);
	pfree(found);
	return object;
}

JsonbContainer *
row_in(JsonbContainer *rows, int index)
{
	return object_in(rows, index).val.binary.data;
}

int
compare_sorted_rows(const SortedRow *a, const SortedRow *b)
{
	int order = 0;

	for (int i = 0; order == 0 && i < a->ncells; i++)
		order = compare_json(&a->cells[i], &b->cells[i]);
	return order;
}

static int
in_order(const ListCell *a, const ListCell *b)
{
	const SortedRow *x = lfirst(a);
	const SortedRow *y = lfirst(b);
	int order = compare_sorted_rows(x, y);

	return order != 0 ? order : compare_json(&x->object, &y->object);
}

static List *
append_row(List *rows, const Shape *shape, const List *columns, JsonbValue object)
{
	SortedRow *row = palloc(offsetof(SortedRow, cells) + list_length(columns) * sizeof(JsonbValue));

	*row = (SortedRow){object, list_length(rows) + 1, list_length(columns)};
	for (int i = 0; i < row->ncells; i++)
	{
		const ShapeColumn *column = &shape->columns[list_nth_int(columns, i)];

		if (!find_json_member(object.val.binary.data, column->name, &row->cells[i]))
			row->cells[i] = column->fallback;
	}
	return lappend(rows, row);
}

/* A list of SortedRow, whose cells are the key. */
List *
rows_by_key(const Shape *shape, JsonbContainer *rows)
{
	List *sorted = NIL;

	for (int i = 0; i < count_rows_in(rows); i++)
		sorted = append_row(sorted, shape, shape->key, object_in(rows, i));
	list_sort(sorted, in_order);
	return sorted;
}

void
add_row(TidySheet *sheet, JsonbValue *cells)
{
	Jsonb *row = tidy_row(sheet->shape, cells);
	JsonbValue object;

	CHECK_FOR_INTERRUPTS();
	MemoryContextSwitchTo(sheet->kept);
	JsonbToJsonbValue(memcpy(palloc(VARSIZE(row)), row, VARSIZE(row)), &object);
	sheet->rows = append_row(sheet->rows, sheet->shape, sheet->shape->order, object);
	MemoryContextSwitchTo(sheet->scratch);
	MemoryContextReset(sheet->scratch);
}

static void
add_sheet(Json *document, const Shape *shape, SheetMaker make, void *argument)
{
	MemoryContext caller = json_begin_element();
	TidySheet sheet = {shape, NIL, CurrentMemoryContext};

	sheet.scratch = AllocSetContextCreate(sheet.kept, "game_rules row", 32 * 1024, 32 * 1024,
										  ALLOCSET_DEFAULT_MAXSIZE);
	make(&sheet, argument);
	MemoryContextSwitchTo(sheet.kept);
	list_sort(sheet.rows, in_order);
	json_open_array(document, shape->sheet);
	foreach_ptr(const SortedRow, row, sheet.rows)
		json_value(document, NULL, row->object);
	json_close_array(document);
	json_end_element(caller);
}

Jsonb *
make_document(const List *shapes, SheetMaker make, void *argument)
{
	Json document = json_begin_large();

	json_open_object(&document, NULL);
	json_int(&document, "format", RULES_FORMAT);
	json_open_object(&document, "sheets");
	foreach_ptr(const Shape, shape, shapes)
		add_sheet(&document, shape, make, argument);
	json_close_object(&document);
	json_close_object(&document);
	return json_finish(&document);
}
