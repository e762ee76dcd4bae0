/*
 * document_edits.c
 *		Comparing rules documents, and carrying rows and cells from one to another.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "draft/document_sheet.h"
#include "engine/sql_call.h"
#include "pg/json.h"
#include "pg/jsonb_walk.h"

#define MAX_COMPARED 3

/* One sheet in each of several documents, gone through by key. */
typedef struct Lineup
{
	int count;
	List *rows[MAX_COMPARED];
	int next[MAX_COMPARED];
	const SortedRow *row[MAX_COMPARED]; /* with the key in hand, or NULL */
} Lineup;

static Lineup
line_up(const Shape *shape, Jsonb *const *documents, int count)
{
	Lineup lineup = {count};

	for (int i = 0; i < count; i++)
		lineup.rows[i] = rows_by_key(shape, rows_in(documents[i], shape));
	return lineup;
}

/* After the last key, this frees the lineup and returns false. */
static bool
next_key(Lineup *lineup)
{
	const SortedRow *least = NULL;

	CHECK_FOR_INTERRUPTS();
	for (int i = 0; i < lineup->count; i++)
	{
		lineup->row[i] = lineup->next[i] < list_length(lineup->rows[i])
							 ? list_nth(lineup->rows[i], lineup->next[i])
							 : NULL;
		if (lineup->row[i] != NULL &&
			(least == NULL || compare_sorted_rows(lineup->row[i], least) < 0))
			least = lineup->row[i];
	}
	for (int i = 0; i < lineup->count; i++)
	{
		if (least == NULL)
			list_free_deep(lineup->rows[i]);
		else if (lineup->row[i] != NULL && compare_sorted_rows(lineup->row[i], least) == 0)
			lineup->next[i]++;
		else
			lineup->row[i] = NULL;
	}
	return least != NULL;
}

static bool
is_same(const SortedRow *a, const SortedRow *b)
{
	return a == NULL || b == NULL ? a == b : compare_json(&a->object, &b->object) == 0;
}

static JsonbValue *
cells_of(const Shape *shape, const SortedRow *row)
{
	return cells_of_object(shape, row->object.val.binary.data);
}

static void
return_json(Call *call, Jsonb *json)
{
	Row row = {0};

	put_json(&row, json);
	return_row(call, &row);
}

static void
return_change(Call *call, const Shape *shape, const SortedRow *before, const SortedRow *after)
{
	const SortedRow *either = after ? after : before;
	Json key = {0};
	Row row = {0};

	json_open_array(&key, NULL);
	for (int i = 0; i < either->ncells; i++)
		json_value(&key, NULL, either->cells[i]);
	json_close_array(&key);

	put_text(&row, shape->sheet);
	put_json(&row, json_finish(&key));
	put_int(&row, either->place);
	put_json(&row, before ? JsonbValueToJsonb(unconstify(JsonbValue *, &before->object)) : NULL);
	put_json(&row, after ? JsonbValueToJsonb(unconstify(JsonbValue *, &after->object)) : NULL);
	return_row(call, &row);
}

static void
changed_rows(Call *call)
{
	Jsonb *documents[] = {arg_document(call, "old_document"), arg_document(call, "new_document")};
	List *shapes = load_shapes();
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules row", ALLOCSET_DEFAULT_SIZES);

	foreach_ptr(const Shape, shape, shapes)
	{
		Lineup lineup = line_up(shape, documents, lengthof(documents));
		MemoryContext caller = MemoryContextSwitchTo(scratch);

		while (next_key(&lineup))
		{
			if (!is_same(lineup.row[0], lineup.row[1]))
				return_change(call, shape, lineup.row[0], lineup.row[1]);
			MemoryContextReset(scratch);
		}
		MemoryContextSwitchTo(caller);
	}
}
SQL_BARE_FUNCTION(changed_rows);

/* Players may hold any key of a sheet that has a "retired" column. */
static bool
drops_held_keys(const Shape *shape, Jsonb *const *documents)
{
	bool drops = false;
	Lineup lineup;

	if (find_shape_column(shape, "retired") < 0)
		return false;
	lineup = line_up(shape, documents, 2);
	while (next_key(&lineup))
		drops |= lineup.row[0] == NULL;
	return drops;
}

static void
sheet_with_retired(TidySheet *sheet, void *documents)
{
	const Shape *shape = sheet->shape;
	int retired = find_shape_column(shape, "retired");
	Lineup lineup = line_up(shape, documents, retired >= 0 ? 2 : 1);

	while (next_key(&lineup))
	{
		JsonbValue *cells = cells_of(shape, lineup.row[lineup.row[0] ? 0 : 1]);

		if (lineup.row[0] == NULL)
			cells[retired] = (JsonbValue){jbvBool, .val.boolean = true};
		add_row(sheet, cells);
	}
}

static void
keep_retired(Call *call)
{
	Jsonb *documents[] = {arg_document(call, "document"), arg_document(call, "before")};
	List *shapes = load_shapes();
	bool drops = false;

	foreach_ptr(const Shape, shape, shapes)
		drops = drops || drops_held_keys(shape, documents);
	return_json(call, drops ? make_document(shapes, sheet_with_retired, documents) : documents[0]);
}
SQL_BARE_FUNCTION(keep_retired);

/* Return each key in play that the first document drops, if it also adds one to the sheet. */
static void
return_replaced_keys(Call *call, const Shape *shape, Jsonb *const *documents)
{
	int retired = find_shape_column(shape, "retired");
	Lineup lineup = line_up(shape, documents, retired >= 0 ? 2 : 0);
	List *dropped = NIL;
	const char *added = NULL;
	ListCell *cell;

	while (next_key(&lineup))
	{
		const SortedRow *now = lineup.row[0];
		const SortedRow *before = lineup.row[1];

		if (now != NULL && before == NULL && added == NULL)
			added = copy_json_string(&now->cells[0]);
		if (now == NULL && before != NULL && !cells_of(shape, before)[retired].val.boolean)
			dropped = lappend(dropped, copy_json_string(&before->cells[0]));
	}
	if (added == NULL)
		return;

	foreach(cell, dropped)
	{
		Row row = {0};

		put_text(&row, shape->sheet);
		put_text(&row, lfirst(cell));
		put_text(&row, added);
		return_row(call, &row);
	}
}

static void
replaced_keys(Call *call)
{
	Jsonb *documents[] = {arg_document(call, "document"), arg_document(call, "before")};
	List *shapes = load_shapes();
	ListCell *cell;

	foreach(cell, shapes)
		return_replaced_keys(call, lfirst(cell), documents);
}
SQL_BARE_FUNCTION(replaced_keys);

/* An edit wins over the target: cell by cell, or as a whole where a row came or went. */
static JsonbValue *
edit_row(const Shape *shape, const SortedRow *base, const SortedRow *edited,
		 const SortedRow *target)
{
	JsonbValue *before;
	JsonbValue *after;
	JsonbValue *cells;

	if (is_same(base, edited))
		return target ? cells_of(shape, target) : NULL;
	if (base == NULL || edited == NULL || target == NULL)
		return edited ? cells_of(shape, edited) : NULL;

	before = cells_of(shape, base);
	after = cells_of(shape, edited);
	cells = cells_of(shape, target);
	for (int i = 0; i < shape->ncolumns; i++)
	{
		if (compare_json(&before[i], &after[i]) != 0)
			cells[i] = after[i];
	}
	return cells;
}

static void
sheet_with_edits(TidySheet *sheet, void *documents)
{
	const Shape *shape = sheet->shape;
	Lineup lineup = line_up(shape, documents, 3);

	while (next_key(&lineup))
	{
		JsonbValue *cells = edit_row(shape, lineup.row[0], lineup.row[1], lineup.row[2]);

		if (cells != NULL)
			add_row(sheet, cells);
	}
}

static void
carry_edits(Call *call)
{
	Jsonb *documents[] = {arg_document(call, "base"), arg_document(call, "edited"),
						  arg_document(call, "target")};

	return_json(call, make_document(load_shapes(), sheet_with_edits, documents));
}
SQL_BARE_FUNCTION(carry_edits);
