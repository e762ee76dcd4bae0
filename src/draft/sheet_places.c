/*
 * sheet_places.c
 *		Where a file has each column and each row of its sheet.
 *
 * A problem names a column, and the row's number or its key.  With this, a
 * client can turn either into the address of a cell.
 */
#include "postgres.h"

#include "optimizer/optimizer.h"
#include "utils/json.h"
#include "utils/memutils.h"

#include "draft/sheet.h"
#include "pg/encoding.h"

/* Add a member whose name is in UTF-8 to a JSON object. */
static void
append_place(StringInfo json, const char *name, int place)
{
	bool whole;

	if (json->data[json->len - 1] != '{')
		appendStringInfoChar(json, ',');
	escape_json(json, from_utf8_prefix(name, &whole));
	appendStringInfo(json, ":%d", place);
}

/* The text of a cell, or of its column's default. */
static const char *
key_part(const Sheet *sheet, int position, CsvValue *value)
{
	const SheetColumn *column = &sheet->columns[position];
	const Const *fallback;

	if (value->state == CSV_FILLED && column->choices != NIL)
		sheet_choose(column->choices, value);
	if (value->state == CSV_FILLED && value->text != NULL)
		return value->text;
	if (column->default_value == NULL)
		return "";
	fallback = (Const *) evaluate_expr(column->default_value, column->type, -1, InvalidOid);
	if (fallback->constisnull || csv_has_terms(&sheet->csv_columns[position]))
		return "";
	return sheet_make_value(sheet, column, fallback->constvalue).text;
}

/* A row's key as the rules' problems give it, with spaces between its parts. */
static const char *
key_of(const Sheet *sheet, const CsvRow *row)
{
	const char *key = NULL;

	for (int i = 0; i < sheet->ncolumns; i++)
	{
		if (!list_member_int(sheet->key, sheet->columns[i].attnum))
			continue;
		key =
			psprintf("%s%s%s", key ? key : "", key ? " " : "", key_part(sheet, i, &row->values[i]));
	}
	return key ? key : sheet->name;
}

static void
append_rows(StringInfo json, const Sheet *sheet, CsvFile *file)
{
	MemoryContext row_memory =
		AllocSetContextCreate(CurrentMemoryContext, "sheet row", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(row_memory);
	CsvRow row;

	for (; csv_more_rows(file); MemoryContextReset(row_memory))
	{
		if (csv_read_row(file, &row))
			append_place(json, key_of(sheet, &row), row.number);
	}
	MemoryContextSwitchTo(caller);
}

/* A header that names no column stands for itself, as it may be an attribute that is yet to come.
 */
static void
append_columns(StringInfo json, const CsvFile *file)
{
	for (int i = 0; i < file->header.width; i++)
	{
		const char *name = file->header.headings[i].as.name;

		append_place(json, name ? name : csv_scanned_cell(&file->header.line, i), i + 1);
	}
}

/* What locate_cells() returns, as text. */
char *
sheet_places(const Sheet *sheet, Datum content)
{
	CsvFile *file = sheet_open_file(sheet, content);
	StringInfoData json;

	initStringInfo(&json);
	appendStringInfo(&json, "{\"value_column\":%d,\"columns\":{",
					 file->value_cell > 0 ? file->value_cell + 1 : 0);
	if (file->value_cell == 0)
		append_columns(&json, file);
	for (const CsvPlace *place = file->problems->places; place && place->column; place++)
		append_place(&json, place->column, place->row);
	appendStringInfoString(&json, "},\"rows\":{");
	append_rows(&json, sheet, file);
	appendStringInfoString(&json, "}}");
	return json.data;
}
