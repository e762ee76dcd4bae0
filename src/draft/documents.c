/*
 * documents.c
 *		The rules as one tidy document, and its text.
 *
 * Equal rules have one tidy form on every server, which is what a version stores
 * and checksums.  All that is known here of a sheet comes from its draft table.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tableam.h"
#include "utils/builtins.h"
#include "utils/json.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "compile/compile.h"
#include "draft/document_sheet.h"
#include "engine/sql_call.h"
#include "pg/encoding.h"
#include "pg/jsonb_walk.h"

/* The most that the layout of an export adds to the text of a jsonb value */
#define EXPORT_BYTES_OF_ROW 6
#define EXPORT_BYTES_OF_SHEET 32

static void
return_document(Call *call, SheetMaker make, void *argument)
{
	Row row = {0};

	put_json(&row, make_document(load_shapes(), make, argument));
	return_row(call, &row);
}

static void
tidy_sheet(TidySheet *sheet, void *document)
{
	JsonbContainer *rows = rows_in(document, sheet->shape);

	for (int i = 0; i < count_rows_in(rows); i++)
		add_row(sheet, cells_of_object(sheet->shape, row_in(rows, i)));
}

static void
tidy_document(Call *call)
{
	return_document(call, tidy_sheet, arg_document(call, "document"));
}
SQL_BARE_FUNCTION(tidy_document);

static void
draft_sheet(TidySheet *sheet, void *snapshot)
{
	Relation table = table_open(sheet->shape->table, AccessShareLock);
	TableScanDesc scan = table_beginscan(table, snapshot, 0, NULL, 0);
	TupleTableSlot *slot = table_slot_create(table, NULL);

	while (table_scan_getnextslot(scan, ForwardScanDirection, slot))
	{
		MemoryContextSwitchTo(sheet->scratch);
		add_row(sheet, cells_of_tuple(sheet->shape, slot));
		MemoryContextSwitchTo(sheet->kept);
	}
	ExecDropSingleTupleTableSlot(slot);
	table_endscan(scan);
	table_close(table, NoLock);
}

/* All the tables are read under one snapshot. */
static void
draft_document(Call *call)
{
	Snapshot snapshot = RegisterSnapshot(GetActiveSnapshot());

	return_document(call, draft_sheet, snapshot);
	UnregisterSnapshot(snapshot);
}
SQL_BARE_FUNCTION(draft_document);

static void
write_row(StringInfo text, const Shape *shape, JsonbContainer *object)
{
	JsonbValue *cells = cells_of_object(shape, object);
	const char *separator = "";

	appendStringInfoString(text, "\n      {");
	for (int i = 0; i < shape->ncolumns; i++)
	{
		if (!is_written(&shape->columns[i], &cells[i]))
			continue;
		appendStringInfoString(text, separator);
		escape_json(text, shape->columns[i].name);
		appendStringInfoString(text, ": ");
		(void) JsonbToCString(text, &JsonbValueToJsonb(&cells[i])->root, 0);
		separator = ", ";
	}
	appendStringInfoChar(text, '}');
}

static void
write_sheet(StringInfo text, const Shape *shape, JsonbContainer *rows)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules row", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);

	appendStringInfoString(text, "\n    ");
	escape_json(text, shape->sheet);
	appendStringInfoString(text, ": [");
	for (int i = 0; i < count_rows_in(rows); i++)
	{
		write_row(text, shape, row_in(rows, i));
		appendStringInfoString(text, i + 1 < count_rows_in(rows) ? "," : "\n    ");
		MemoryContextReset(scratch);
	}
	appendStringInfoChar(text, ']');
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}

static void
document_text(Call *call)
{
	Jsonb *document = arg_document(call, "document");
	List *shapes = load_shapes();
	StringInfoData text;
	ListCell *cell;
	Row row = {0};

	initStringInfo(&text);
	appendStringInfo(&text, "{\n  \"format\": %d,\n  \"sheets\": {", RULES_FORMAT);
	foreach(cell, shapes)
	{
		write_sheet(&text, lfirst(cell), rows_in(document, lfirst(cell)));
		appendStringInfoString(&text, lnext(shapes, cell) ? "," : "\n  }\n}");
	}
	put_text(&row, text.data);
	return_row(call, &row);
}
SQL_BARE_FUNCTION(document_text);

static int64
layout_bytes(Jsonb *document)
{
	JsonbIterator *iterator = JsonbIteratorInit(open_document(document));
	int64 bytes = 0;
	JsonbValue rows;

	while (next_json_member(&iterator, &rows) != NULL)
		bytes +=
			EXPORT_BYTES_OF_SHEET +
			(is_json_array(&rows) ? count_rows_in(rows.val.binary.data) * EXPORT_BYTES_OF_ROW : 0);
	return bytes;
}

/* Of a document that is to be published, so it refuses one whose export could not be imported. */
static void
document_checksum(Call *call)
{
	Jsonb *document = arg_document(call, "document");
	char *written = JsonbToCString(NULL, &document->root, (int) VARSIZE(document));
	Row row = {0};

	check_quota((int64) strlen(written) + layout_bytes(document), MAX_DOCUMENT_BYTES,
				"bytes in the document of the rules");
	put_text(&row, text_digest(written));
	return_row(call, &row);
}
SQL_BARE_FUNCTION(document_checksum);
