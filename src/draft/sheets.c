/*
 * sheets.c
 *		Reading and replacing one draft table, as a CSV file or as JSON rows.
 *
 * Each call works in SPI's memory, which is released when it disconnects.
 */
#include "postgres.h"

#include "access/relation.h"
#include "catalog/pg_collation.h"
#include "executor/spi.h"
#include "parser/parse_func.h"
#include "utils/builtins.h"

#include "draft/sheet.h"
#include "pg/compat.h"
#include "pg/version.h"
#include "pg/refusal.h"

PG_FUNCTION_INFO_V1(gr_read_sheet);
PG_FUNCTION_INFO_V1(gr_import_csv);
PG_FUNCTION_INFO_V1(gr_import_rows);
PG_FUNCTION_INFO_V1(gr_export_csv);
PG_FUNCTION_INFO_V1(gr_locate_cells);

/* Check the arguments, connect to SPI, and open the sheet that the first one names. */
static Sheet *
begin_call(FunctionCallInfo fcinfo, LOCKMODE lock)
{
	Sheet *sheet;

	check_version();
	if (PG_ARGISNULL(0))
		refuse(REASON_missing_argument,
			   "%s{argument} must not be null" HINT
			   "Pass the name of a table in schema game_rules_draft.",
			   "sheet");
	if (PG_NARGS() > 1 && PG_ARGISNULL(1))
		refuse(REASON_missing_argument,
			   "%s{argument} must not be null" HINT "Pass the bytes of a CSV file.", "content");
	if (SPI_connect() != SPI_OK_CONNECT)
		elog(ERROR, "SPI_connect failed");
	sheet = sheet_open(text_to_cstring(PG_GETARG_TEXT_PP(0)), lock);
	sheet_load_calendar(sheet, lock == AccessShareLock);
	return sheet;
}

/* The same, for a call that reads or writes CSV. */
static Sheet *
begin_csv_call(FunctionCallInfo fcinfo, LOCKMODE lock)
{
	Sheet *sheet = begin_call(fcinfo, lock);

	sheet_load_keys(sheet, lock == AccessShareLock);
	return sheet;
}

static void
warn_of_foreign_objects(const Sheet *sheet)
{
	Oid type = TEXTOID;
	Oid function = LookupFuncName(
		list_make2(makeString("game_rules_data"), makeString("warn_of_foreign_objects")), 1, &type,
		false);

	OidFunctionCall1Coll(function, C_COLLATION_OID, CStringGetTextDatum(sheet->name));
}

/* The table's lock stays until the transaction ends. */
static void
end_call(Sheet *sheet)
{
	relation_close(sheet->table, NoLock);
	SPI_finish();
}

Datum
gr_read_sheet(PG_FUNCTION_ARGS)
{
	Sheet *sheet = begin_csv_call(fcinfo, AccessShareLock);
	Datum rows = sheet_rows_as_jsonb(sheet, sheet_read(sheet, PG_GETARG_DATUM(1)));

	rows = SPI_datumTransfer(rows, false, -1);
	end_call(sheet);
	PG_RETURN_DATUM(rows);
}

Datum
gr_import_csv(PG_FUNCTION_ARGS)
{
	Sheet *sheet = begin_csv_call(fcinfo, SHEET_REPLACE_LOCK);
	int count = sheet_replace_rows(sheet, sheet_read(sheet, PG_GETARG_DATUM(1)));

	warn_of_foreign_objects(sheet);
	end_call(sheet);
	PG_RETURN_INT32(count);
}

Datum
gr_import_rows(PG_FUNCTION_ARGS)
{
	Sheet *sheet = begin_call(fcinfo, SHEET_REPLACE_LOCK);
	int count = sheet_replace_rows(sheet, sheet_read_json(sheet, PG_GETARG_JSONB_P(1)));

	end_call(sheet);
	PG_RETURN_INT32(count);
}

Datum
gr_export_csv(PG_FUNCTION_ARGS)
{
	Sheet *sheet = begin_csv_call(fcinfo, AccessShareLock);
	Datum csv = SPI_datumTransfer(CStringGetTextDatum(sheet_export(sheet)), false, -1);

	end_call(sheet);
	PG_RETURN_DATUM(csv);
}

Datum
gr_locate_cells(PG_FUNCTION_ARGS)
{
	Sheet *sheet = begin_csv_call(fcinfo, AccessShareLock);
	Datum places =
		DirectFunctionCall1(jsonb_in, CStringGetDatum(sheet_places(sheet, PG_GETARG_DATUM(1))));

	places = SPI_datumTransfer(places, false, -1);
	end_call(sheet);
	PG_RETURN_DATUM(places);
}
