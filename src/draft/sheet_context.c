/*
 * sheet_context.c
 *		What other sheets of the draft say about a sheet's cells.  The caller connects to SPI.
 *
 * import_sheets() therefore fills settings, attributes and resources first.
 */
#include "postgres.h"

#include "executor/spi.h"
#include "utils/builtins.h"

#include "draft/sheet.h"
#include "pg/encoding.h"

/* Those that every game has, without a row in the sheet attributes */
#define BUILT_IN_ATTRIBUTES "VALUES ('damage'), ('armor'), ('evasion')"

/* The values of a query's one column of text, which has no null. */
CsvKeys
sheet_query_keys(const char *query, bool read_only)
{
	CsvKeys keys = {0};

	sheet_check_result(SPI_execute(query, read_only, 0), query);
	keys.keys = palloc(SPI_processed * sizeof(char *));
	for (; keys.count < (int) SPI_processed; keys.count++)
		keys.keys[keys.count] =
			to_utf8(SPI_getvalue(SPI_tuptable->vals[keys.count], SPI_tuptable->tupdesc, 1));
	SPI_freetuptable(SPI_tuptable);
	csv_sort_keys(&keys);
	return keys;
}

static bool
has_kind(const Sheet *sheet, CsvKind kind)
{
	for (int i = 0; i < sheet->ncolumns; i++)
	{
		if (sheet->csv_columns[i].kind == kind)
			return true;
	}
	return false;
}

void
sheet_load_zone(Sheet *sheet, bool read_only)
{
	CsvKeys zones = {0};

	if (has_kind(sheet, CSV_MOMENT))
		zones = sheet_query_keys("SELECT time_zone FROM " DRAFT_SCHEMA ".settings", read_only);
	sheet->zone = pg_tzset(zones.count > 0 ? zones.keys[0] : "GMT");
}

/* Other columns of that domain count other things, such as a character's stats. */
static bool
holds_item_attributes(const CsvColumn *column)
{
	return column->kind == CSV_ATTRIBUTES &&
		   (strcmp(column->name, "attributes") == 0 || strcmp(column->name, "bonus") == 0);
}

void
sheet_load_keys(Sheet *sheet, bool read_only)
{
	CsvKeys resources = {0};

	if (has_kind(sheet, CSV_BUNDLE))
		resources = sheet_query_keys("SELECT key FROM " DRAFT_SCHEMA ".resources", read_only);
	for (CsvColumn *column = sheet->csv_columns; column < sheet->csv_columns + sheet->ncolumns;
		 column++)
	{
		if (column->kind == CSV_BUNDLE)
			column->keys = resources;
		column->spreads = holds_item_attributes(column);
		if (column->spreads)
			column->keys = sheet_query_keys("SELECT key FROM " DRAFT_SCHEMA
											".attributes UNION " BUILT_IN_ATTRIBUTES,
											read_only);
	}
}
