/*
 * sheet_rows.c
 *		The queries on a draft table's rows.  The caller connects to SPI.
 */
#include "postgres.h"

#include "access/xact.h"
#include "executor/spi.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "draft/sheet.h"

void
sheet_check_result(int result, const char *query)
{
	if (result < 0)
		elog(ERROR, "%s failed: %s", query, SPI_result_code_string(result));
}

/* Run a query whose $1 is an array of the table's rows. */
static void
run_on_rows(const Sheet *sheet, const char *query, ArrayType *rows, bool read_only)
{
	Oid type = get_array_type(sheet->table->rd_rel->reltype);
	Datum argument = PointerGetDatum(rows);

	sheet_check_result(SPI_execute_with_args(query, 1, &type, &argument, NULL, read_only, 0),
					   query);
}

/* An array with an object for each row, without its nulls. */
Datum
sheet_rows_as_jsonb(const Sheet *sheet, ArrayType *rows)
{
	bool is_null;

	run_on_rows(sheet, "SELECT pg_catalog.jsonb_strip_nulls(pg_catalog.to_jsonb($1))", rows, true);
	return SPI_getbinval(SPI_tuptable->vals[0], SPI_tuptable->tupdesc, 1, &is_null);
}

/*
 * Above READ COMMITTED, DELETE misses the rows committed since the transaction
 * began, and they would mix with the new ones.
 */
static void
check_nothing_left(const Sheet *sheet)
{
	const char *query = psprintf("SELECT FROM %s", sheet->sql_name);
	SPIPlanPtr plan = SPI_prepare(query, 0, NULL);

	sheet_check_result(plan == NULL ? SPI_result
									: SPI_execute_snapshot(plan, NULL, NULL, GetLatestSnapshot(),
														   InvalidSnapshot, false, false, 1),
					   query);
	if (SPI_processed > 0)
		ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
				errmsg("could not serialize access due to a concurrent change of sheet \"%s\"",
					   sheet->name),
				errhint("Retry the transaction."));
}

/* Make these the table's only rows, and count them.  Needs SHEET_REPLACE_LOCK. */
int
sheet_replace_rows(const Sheet *sheet, ArrayType *rows)
{
	const char *query = psprintf("DELETE FROM %s", sheet->sql_name);

	sheet_check_result(SPI_execute(query, false, 0), query);
	if (IsolationUsesXactSnapshot())
		check_nothing_left(sheet);
	run_on_rows(sheet,
				psprintf("INSERT INTO %s SELECT * FROM pg_catalog.unnest($1)", sheet->sql_name),
				rows, false);
	return (int) SPI_processed;
}
