/*
 * sheet_export.c
 *		A draft table as CSV.  The caller connects to SPI.
 *
 * Each attribute that the rows use gets a column of its own, after the table's.
 * One that could not be read back from there stays in the common cell.
 */
#include "postgres.h"

#include "executor/spi.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "csv/header.h"
#include "draft/sheet.h"
#include "pg/encoding.h"

/* The columns of the file */
typedef struct Layout
{
	CsvColumn *columns;
	int ncolumns;
	int spread;         /* the position of the column that spreads, or -1 */
	CsvKeys own_column; /* its keys that have a column, in the order of those */
} Layout;

/* The attribute numbers of the primary key in its order, or of all columns if there is none. */
static List *
identifying_columns(const Sheet *sheet)
{
	List *attnums = NIL;

	if (sheet->key != NIL)
		return sheet->key;
	for (int i = 0; i < sheet->ncolumns; i++)
		attnums = lappend_int(attnums, sheet->columns[i].attnum);
	return attnums;
}

/* A position that is part of the key counts within the rest of that key, as in a loot table. */
static List *
ordering_columns(const Sheet *sheet)
{
	Oid table = RelationGetRelid(sheet->table);
	AttrNumber position = get_attnum(table, "position");
	List *key = identifying_columns(sheet);

	if (list_member_int(key, position))
		return key;
	return list_concat(list_make2_int(get_attnum(table, "mode"), position), key);
}

/* The query for all rows, in an order that is the same on every server. */
static char *
export_query(const Sheet *sheet)
{
	List *order = ordering_columns(sheet);
	const char *separator = " ORDER BY ";
	StringInfoData query;
	ListCell *cell;

	initStringInfo(&query);
	appendStringInfo(&query, "SELECT * FROM %s", sheet->sql_name);
	foreach(cell, order)
	{
		Form_pg_attribute attribute;

		if (lfirst_int(cell) == InvalidAttrNumber)
			continue;
		attribute = TupleDescAttr(RelationGetDescr(sheet->table), lfirst_int(cell) - 1);
		appendStringInfo(&query, "%s%s%s", separator, quote_identifier(NameStr(attribute->attname)),
						 OidIsValid(attribute->attcollation) ? " COLLATE pg_catalog.\"C\"" : "");
		separator = ", ";
	}
	return query.data;
}

static Layout
lay_out(const Sheet *sheet)
{
	Layout layout = {.ncolumns = sheet->ncolumns, .spread = -1};
	CsvKeys used = {0};

	for (int i = 0; i < sheet->ncolumns; i++)
	{
		if (sheet->csv_columns[i].spreads)
			layout.spread = i;
	}
	if (layout.spread >= 0)
		used = sheet_query_keys(psprintf("SELECT DISTINCT pg_catalog.jsonb_object_keys(%s) FROM %s",
										 quote_identifier(sheet->csv_columns[layout.spread].name),
										 sheet->sql_name),
								true);

	layout.columns = palloc((sheet->ncolumns + used.count) * sizeof(CsvColumn));
	memcpy(layout.columns, sheet->csv_columns, sheet->ncolumns * sizeof(CsvColumn));
	layout.own_column.keys = used.keys;
	for (int i = 0; i < used.count && layout.ncolumns < CSV_MAX_CELLS; i++)
	{
		const char *key = used.keys[i];

		if (csv_find_key(&sheet->csv_columns[layout.spread].keys, key) < 0 ||
			csv_named_column(key, sheet->csv_columns, sheet->ncolumns) >= 0)
			continue;
		layout.own_column.keys[layout.own_column.count++] = key;
		layout.columns[layout.ncolumns++] = (CsvColumn){.name = key, .kind = CSV_WHOLE};
	}
	return layout;
}

/* Move the terms that have a column of their own into those. */
static void
spread_terms(const Layout *layout, CsvValue *common, CsvValue *own)
{
	CsvBundle *bundle = &common->bundle;
	int nkept = 0;

	for (int i = 0; i < bundle->nterms; i++)
	{
		int column = csv_find_key(&layout->own_column, bundle->terms[i].name);

		if (column < 0)
			bundle->terms[nkept++] = bundle->terms[i];
		else
			own[column] = (CsvValue){.state = CSV_FILLED,
									 .text = psprintf(INT64_FORMAT, bundle->terms[i].amount)};
	}
	if (nkept == 0 && bundle->nterms > 0)
		common->state = CSV_EMPTY;
	bundle->nterms = nkept;
}

static void
write_tuple(StringInfo csv, const Sheet *sheet, const Layout *layout, HeapTuple tuple)
{
	CsvValue *values = palloc0(layout->ncolumns * sizeof(CsvValue));

	for (int i = 0; i < sheet->ncolumns; i++)
	{
		bool is_null;
		Datum datum = SPI_getbinval(tuple, SPI_tuptable->tupdesc, i + 1, &is_null);

		if (!is_null)
			values[i] = sheet_make_value(sheet, &sheet->columns[i], datum);
	}
	if (layout->spread >= 0)
		spread_terms(layout, &values[layout->spread], values + sheet->ncolumns);
	csv_write_row(csv, layout->columns, layout->ncolumns, values);
}

/* The table as CSV, in the database's encoding. */
const char *
sheet_export(const Sheet *sheet)
{
	Layout layout = lay_out(sheet);
	const char *query = export_query(sheet);
	MemoryContext row_memory;
	MemoryContext caller;
	StringInfoData csv;

	sheet_check_result(SPI_execute(query, true, 0), query);
	initStringInfo(&csv);
	csv_write_header(&csv, layout.columns, layout.ncolumns);

	row_memory = AllocSetContextCreate(CurrentMemoryContext, "sheet row", ALLOCSET_DEFAULT_SIZES);
	caller = MemoryContextSwitchTo(row_memory);
	for (uint64 row = 0; row < SPI_processed; row++)
	{
		CHECK_FOR_INTERRUPTS();
		write_tuple(&csv, sheet, &layout, SPI_tuptable->vals[row]);
		MemoryContextReset(row_memory);
	}
	MemoryContextSwitchTo(caller);
	return from_utf8(csv.data);
}
