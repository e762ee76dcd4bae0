/*
 * query.c
 *		Running the store's statements.
 *
 * The caller is connected to SPI.
 *
 * Plans are prepared on first use and kept for the life of the backend.
 * Whatever is read is copied into the caller's memory context, and SPI's own
 * copy is freed as soon as the last row has been passed.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "miscadmin.h"
#include "optimizer/cost.h"
#include "utils/builtins.h"

#include "store/memory.h"
#include "store/query.h"

/* NULL is a null. */
Parameter
text_param(const char *text)
{
	return (Parameter){TEXTOID, text ? CStringGetTextDatum(text) : 0, text == NULL};
}

/*
 * Every statement here has an index or a ctid to use.  A plan made while a new
 * game's tables were tiny would go on scanning them as they grow, and any run
 * may plan again.  Assigning the variable spares each call the cost of a SET.
 */
static int
execute_without_seqscan(SPIPlanPtr plan, Datum *values, const char *nulls, Access access)
{
	bool setting = enable_seqscan;
	int status;

	enable_seqscan = false;
	PG_TRY();
	{
		status = SPI_execute_plan(plan, values, nulls, access == READING, 0);
	}
	PG_FINALLY();
	{
		enable_seqscan = setting;
	}
	PG_END_TRY();
	return status;
}

static void
run(Statement *query, Params *params, Access access)
{
	MemoryContext caller = CurrentMemoryContext;
	Oid types[MAX_QUERY_COLUMNS];
	Datum values[MAX_QUERY_COLUMNS];
	char nulls[MAX_QUERY_COLUMNS];
	int status;

	if (tables_are_in_memory())
		elog(ERROR, "cannot run \"%s\" in a simulation", query->sql);
	for (int i = 0; i < params->count; i++)
	{
		types[i] = params->list[i].type;
		values[i] = params->list[i].value;
		nulls[i] = params->list[i].isnull ? 'n' : ' ';
	}

	if (query->plan == NULL)
	{
		SPIPlanPtr plan =
			SPI_prepare_cursor(query->sql, params->count, types, CURSOR_OPT_GENERIC_PLAN);

		if (plan == NULL || SPI_keepplan(plan) != 0)
			elog(ERROR, "could not prepare \"%s\": %s", query->sql,
				 SPI_result_code_string(SPI_result));
		query->plan = plan;
	}

	status = execute_without_seqscan(query->plan, values, nulls, access);
	if (status < 0)
		elog(ERROR, "could not run \"%s\": %s", query->sql, SPI_result_code_string(status));
	MemoryContextSwitchTo(caller);
}

void
select_rows(Statement *query, Params *params, Access access, Selection *rows)
{
	run(query, params, access);
	if (SPI_tuptable == NULL || SPI_tuptable->tupdesc->natts > MAX_QUERY_COLUMNS)
		elog(ERROR, "unexpected result from \"%s\"", query->sql);
	rows->table = SPI_tuptable;
	rows->next_row = 0;
}

/* Call this until it returns false, or the rows stay until SPI_finish(). */
bool
next_row(Selection *rows)
{
	if (rows->next_row == rows->table->numvals)
	{
		SPI_freetuptable(rows->table);
		return false;
	}
	CHECK_FOR_INTERRUPTS();
	heap_deform_tuple(rows->table->vals[rows->next_row++], rows->table->tupdesc, rows->values,
					  rows->nulls);
	rows->next_column = 0;
	return true;
}

uint64
write_rows(Statement *query, Params *params)
{
	run(query, params, WRITING);
	return SPI_processed;
}

void
write_one_row(Statement *query, Params *params)
{
	uint64 written = write_rows(query, params);

	if (written != 1)
		elog(ERROR, "\"%s\" wrote " UINT64_FORMAT " rows instead of one", query->sql, written);
}

static bool
take_column(Selection *rows, Datum *value)
{
	*value = rows->values[rows->next_column];
	return !rows->nulls[rows->next_column++];
}

char *
column_text(Selection *rows)
{
	Datum value;

	return take_column(rows, &value) ? TextDatumGetCString(value) : NULL;
}

int64
column_int8(Selection *rows)
{
	Datum value;

	return take_column(rows, &value) ? DatumGetInt64(value) : 0;
}

/* The first column of every row. */
List *
select_texts(Statement *query, Params *params, Access access)
{
	List *texts = NIL;
	Selection rows;

	select_rows(query, params, access, &rows);
	while (next_row(&rows))
		texts = lappend(texts, column_text(&rows));
	return texts;
}

/* The bigint of a query that has at most one row. */
int64
select_int8(Statement *query, Params *params, Access access, int64 if_none)
{
	int64 number = if_none;
	Selection rows;

	select_rows(query, params, access, &rows);
	Assert(rows.table->numvals <= 1);
	while (next_row(&rows))
		number = column_int8(&rows);
	return number;
}
