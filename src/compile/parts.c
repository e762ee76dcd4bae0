/*
 * parts.c
 *		Cutting a large rules document into parts that are compiled one by one.
 *
 * The core has the document's sheets, but of those that are "on_demand" only the
 * rows that the rest of it needs.  Every other part has a range of the keys of one
 * such sheet, each with its row and that row's children:
 *
 *		{"wolf": {"loot_tables": [{...}], "loot_entries": [{...}, ...]}, ...}
 *
 * Parts are stored, so their form is fixed.  A sheet's first part starts at "".
 * Keys are in the order of their UTF-8, which a restore into another encoding keeps.
 */
#include "postgres.h"

#include "utils/fmgrprotos.h"
#include "utils/memutils.h"

#include "compile/compile.h"
#include "compile/definition.h"
#include "compile/parts.h"
#include "pg/compat.h"
#include "pg/encoding.h"
#include "pg/json.h"
#include "pg/jsonb_walk.h"

/* Fewer rows than this are compiled in a millisecond or two. */
#define MIN_ROWS_CUT 1000

/* So many fit well within a page. */
#define ROWS_IN_PART 16

/* A row of the document */
typedef struct Piece
{
	const char *key;  /* its own or its parent's */
	const char *utf8; /* of the key */
	SheetId sheet;
	JsonbValue object;
	bool in_core;
} Piece;

typedef struct Cutter
{
	JsonbContainer *content;
	List *pieces[END_OF_SHEETS]; /* by fetched_with(), and in the order of their keys */
	Jsonb *defaults[END_OF_SHEETS];
	PartWriter write;
	void *context;
} Cutter;

static const Field *
parent_field(SheetId id)
{
	const SheetDef *sheet = sheet_definition(id);

	for (const Field *field = sheet->fields; field < sheet->fields + sheet->nfields; field++)
	{
		if (field->children != 0)
			return field;
	}
	return NULL;
}

/* The sheet by whose keys this one's rows are fetched: itself, its parent's, or NO_SHEET. */
SheetId
fetched_with(SheetId sheet)
{
	static SheetId owners[END_OF_SHEETS];
	static bool known;

	for (SheetId id = SHEET_settings; !known && id < END_OF_SHEETS; id++)
	{
		SheetId owner = parent_field(id) ? parent_field(id)->target : id;

		owners[id] = sheet_definition(owner)->on_demand ? owner : NO_SHEET;
	}
	known = true;
	return owners[sheet];
}

/* The text in a row's cell, or NULL. */
static const char *
text_in(const JsonbValue *object, const char *column)
{
	JsonbValue cell;

	return is_json_object(object) && find_json_member(object->val.binary.data, column, &cell) &&
				   cell.type == jbvString
			   ? copy_json_string(&cell)
			   : NULL;
}

static void
list_pieces(Cutter *cutter, SheetId id)
{
	const char *column = fetched_with(id) == NO_SHEET ? NULL
						 : fetched_with(id) == id     ? "key"
													  : parent_field(id)->column;
	List **pieces = &cutter->pieces[fetched_with(id)];
	JsonbIterator *iterator;
	JsonbIteratorToken token;
	JsonbValue value;

	if (!find_json_member(cutter->content, sheet_name(id), &value) || !is_json_array(&value))
		return;
	iterator = JsonbIteratorInit(value.val.binary.data);
	while ((token = JsonbIteratorNext(&iterator, &value, true)) != WJB_DONE)
	{
		const char *key;
		Piece *piece;

		CHECK_FOR_INTERRUPTS();
		if (token != WJB_ELEM)
			continue;
		key = column ? text_in(&value, column) : "";
		if (key == NULL)
			elog(ERROR, "a row of %s has no %s", sheet_name(id), column);
		piece = palloc(sizeof(Piece));
		*piece = (Piece){key, to_utf8(key), id, value};
		*pieces = lappend(*pieces, piece);
	}
}

static int
by_key_and_sheet(const ListCell *a, const ListCell *b)
{
	const Piece *x = lfirst(a);
	const Piece *y = lfirst(b);
	int order = strcmp(x->utf8, y->utf8);

	return order != 0 ? order : (int) x->sheet - (int) y->sheet;
}

static Piece *
piece_at(const List *pieces, int index)
{
	return list_nth(pieces, index);
}

/* Where the pieces with this key start, or would. */
static int
start_of_key(const List *pieces, const char *utf8)
{
	int low = 0;

	for (int high = list_length(pieces); low < high;)
	{
		int middle = low + (high - low) / 2;

		if (strcmp(piece_at(pieces, middle)->utf8, utf8) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void keep_references(Cutter *cutter, const Piece *piece);

/* Put a key's row in the core, with its children and all that they refer to. */
static void
keep_in_core(Cutter *cutter, SheetId owner, const char *key)
{
	const List *pieces = cutter->pieces[owner];

	check_stack_depth();
	for (int i = start_of_key(pieces, to_utf8(key)); i < list_length(pieces); i++)
	{
		Piece *piece = piece_at(pieces, i);

		if (piece->in_core || strcmp(piece->key, key) != 0)
			return;
		piece->in_core = true;
		keep_references(cutter, piece);
	}
}

static void
keep_references(Cutter *cutter, const Piece *piece)
{
	const SheetDef *sheet = sheet_definition(piece->sheet);

	CHECK_FOR_INTERRUPTS();
	for (const Field *field = sheet->fields; field < sheet->fields + sheet->nfields; field++)
	{
		const char *key =
			fetched_with(field->target) != NO_SHEET ? text_in(&piece->object, field->column) : NULL;

		if (key != NULL)
			keep_in_core(cutter, field->target, key);
	}
}

static void
choose_core(Cutter *cutter, const Piece *piece)
{
	const SheetDef *sheet = sheet_definition(piece->sheet);

	if (fetched_with(piece->sheet) == NO_SHEET)
		keep_references(cutter, piece);
	for (const Field *field = sheet->fields; field < sheet->fields + sheet->nfields; field++)
	{
		if (field->keeps_in_core && text_in(&piece->object, field->column) != NULL)
			keep_in_core(cutter, piece->sheet, piece->key);
	}
}

/* Where the pieces with the same key as this one end. */
static int
end_of_key(const List *pieces, int start)
{
	int end = start + 1;

	while (end < list_length(pieces) &&
		   strcmp(piece_at(pieces, end)->key, piece_at(pieces, start)->key) == 0)
		end++;
	return end;
}

/* Most cells of a large sheet are at their defaults, which need no saying. */
static void
add_piece(const Cutter *cutter, Json *part, const Piece *piece)
{
	JsonbIterator *iterator = JsonbIteratorInit(piece->object.val.binary.data);
	JsonbIteratorToken token;
	JsonbValue name;
	JsonbValue cell;
	JsonbValue usual;

	json_open_object(part, NULL);
	while ((token = JsonbIteratorNext(&iterator, &name, true)) != WJB_DONE)
	{
		if (token != WJB_KEY)
			continue;
		(void) JsonbIteratorNext(&iterator, &cell, true);
		if (getKeyJsonValueFromContainer(&cutter->defaults[piece->sheet]->root, name.val.string.val,
										 name.val.string.len, &usual) != NULL &&
			compare_json(&cell, &usual) == 0)
			continue;
		pushJsonbValue(&part->state, WJB_KEY, &name);
		pushJsonbValue(&part->state, WJB_VALUE, &cell);
	}
	json_close_object(part);
}

static void
add_key(const Cutter *cutter, Json *part, const List *pieces, int start, int end)
{
	json_open_object(part, piece_at(pieces, start)->key);
	for (int i = start; i < end;)
	{
		SheetId sheet = piece_at(pieces, i)->sheet;

		json_open_array(part, sheet_name(sheet));
		for (; i < end && piece_at(pieces, i)->sheet == sheet; i++)
			add_piece(cutter, part, piece_at(pieces, i));
		json_close_array(part);
	}
	json_close_object(part);
}

static void
write_parts(Cutter *cutter, SheetId owner)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules part", ALLOCSET_DEFAULT_SIZES);
	const List *pieces = cutter->pieces[owner];
	int next = 0;

	do
	{
		MemoryContext caller = MemoryContextSwitchTo(scratch);
		int first = next;
		Json part = {0};

		CHECK_FOR_INTERRUPTS();
		json_open_object(&part, NULL);
		while (next < list_length(pieces))
		{
			int end = end_of_key(pieces, next);

			if (next > first && end - first > ROWS_IN_PART)
				break;
			if (!piece_at(pieces, next)->in_core)
				add_key(cutter, &part, pieces, next, end);
			next = end;
		}
		json_close_object(&part);
		cutter->write(cutter->context, sheet_name(owner),
					  first > 0 ? piece_at(pieces, first)->key : "", json_finish(&part));
		MemoryContextSwitchTo(caller);
		MemoryContextReset(scratch);
	} while (next < list_length(pieces));
}

static void
add_core_rows(const Cutter *cutter, Json *core, SheetId id)
{
	json_open_array(core, sheet_name(id));
	foreach_ptr(const Piece, piece, cutter->pieces[fetched_with(id)])
	{
		if (piece->in_core && piece->sheet == id)
			json_value(core, NULL, piece->object);
	}
	json_close_array(core);
}

static void
write_core(const Cutter *cutter)
{
	Json core = json_begin_large();
	JsonbValue all;

	json_open_object(&core, NULL);
	for (SheetId id = SHEET_settings; id < END_OF_SHEETS; id++)
	{
		if (!find_json_member(cutter->content, sheet_name(id), &all))
			continue;
		if (fetched_with(id) == NO_SHEET)
			json_value(&core, sheet_name(id), all);
		else
			add_core_rows(cutter, &core, id);
	}
	json_close_object(&core);
	cutter->write(cutter->context, CORE_PART, "", json_finish(&core));
}

static bool
is_large(JsonbContainer *content)
{
	uint32 count = 0;
	JsonbValue rows;

	for (SheetId id = SHEET_settings; id < END_OF_SHEETS; id++)
	{
		if (fetched_with(id) != NO_SHEET && find_json_member(content, sheet_name(id), &rows) &&
			is_json_array(&rows))
			count += JsonContainerSize(rows.val.binary.data);
	}
	return count >= MIN_ROWS_CUT;
}

/* The document must be valid.  A small one has no parts. */
void
cut_into_parts(Jsonb *document, PartWriter write, void *context)
{
	Cutter cutter = {.content = open_document(document), .write = write, .context = context};

	if (!is_large(cutter.content))
		return;
	for (SheetId id = SHEET_settings; id < END_OF_SHEETS; id++)
	{
		cutter.defaults[id] = DatumGetJsonbP(
			DirectFunctionCall1(jsonb_in, CStringGetDatum(sheet_definition(id)->defaults)));
		list_pieces(&cutter, id);
	}
	for (SheetId id = SHEET_settings; id < END_OF_SHEETS; id++)
		list_sort(cutter.pieces[id], by_key_and_sheet);
	for (SheetId id = NO_SHEET; id < END_OF_SHEETS; id++)
	{
		foreach_ptr(Piece, piece, cutter.pieces[id])
			choose_core(&cutter, piece);
	}

	for (SheetId id = SHEET_settings; id < END_OF_SHEETS; id++)
	{
		if (fetched_with(id) == id)
			write_parts(&cutter, id);
	}
	write_core(&cutter);
}
