/*
 * query.c
 *		Running the store's statements.
 *
 * Plans are prepared on first use and kept for the life of the backend.
 * Whatever is read is copied into the caller's memory context, and SPI's own
 * copy is freed as soon as the last row has been passed.
 *
 * Starting the executor costs about as much as running it, and grows with each
 * column and index key that a statement names.  So the busiest rows are selected
 * as one composite value, and written through update.c.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "optimizer/cost.h"
#include "utils/builtins.h"
#include "utils/timestamp.h"
#include "utils/typcache.h"

#include "store/query.h"

void
store_open(void)
{
	SPI_connect();
}

void
store_close(void)
{
	SPI_finish();
}

static void
add_param(Params *params, Oid type, Datum value, bool present)
{
	if (params->count == MAX_QUERY_COLUMNS)
		elog(ERROR, "too many parameters");
	params->types[params->count] = type;
	params->values[params->count] = value;
	params->nulls[params->count++] = present ? ' ' : 'n';
}

void
param_text(Params *params, const char *value)
{
	add_param(params, TEXTOID, value ? CStringGetTextDatum(value) : 0, value != NULL);
}

void
param_bytea(Params *params, const bytea *value)
{
	add_param(params, BYTEAOID, PointerGetDatum(value), value != NULL);
}

void
param_bool(Params *params, bool value)
{
	add_param(params, BOOLOID, BoolGetDatum(value), true);
}

void
param_int4(Params *params, int32 value)
{
	add_param(params, INT4OID, Int32GetDatum(value), true);
}

void
param_int8(Params *params, int64 value)
{
	add_param(params, INT8OID, Int64GetDatum(value), true);
}

void
param_optional_int8(Params *params, int64 value)
{
	add_param(params, INT8OID, Int64GetDatum(value), value != 0);
}

void
param_time(Params *params, TimestampTz value)
{
	add_param(params, TIMESTAMPTZOID, TimestampTzGetDatum(value), true);
}

void
param_place(Params *params, ItemPointer value)
{
	add_param(params, TIDOID, PointerGetDatum(value), true);
}

/*
 * Every statement here has an index or a ctid to use.  A plan made while a new
 * game's tables were tiny would go on scanning them as they grow, and any run
 * may plan again.  Assigning the variable spares each call the cost of a SET.
 */
static int
execute_without_seqscan(SPIPlanPtr plan, Params *params, Access access)
{
	bool setting = enable_seqscan;
	int status;

	enable_seqscan = false;
	PG_TRY();
	{
		status = SPI_execute_plan(plan, params->values, params->nulls, access == READING, 0);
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
	int status;

	if (query->plan == NULL)
	{
		SPIPlanPtr plan =
			SPI_prepare_cursor(query->sql, params->count, params->types, CURSOR_OPT_GENERIC_PLAN);

		if (plan == NULL || SPI_keepplan(plan) != 0)
			elog(ERROR, "could not prepare \"%s\": %s", query->sql,
				 SPI_result_code_string(SPI_result));
		query->plan = plan;
	}

	status = execute_without_seqscan(query->plan, params, access);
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

/* Call this until it returns false, or the rows stay until store_close(). */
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

/* Tables only gain columns at the end, so a number holds for the life of the backend. */
static int
column_number(Table *table, int column, TupleDesc row_type)
{
	if (table->attnums[column] <= 0)
		table->attnums[column] = SPI_fnumber(row_type, table->columns[column]);
	if (table->attnums[column] <= 0 || table->attnums[column] > row_type->natts)
		elog(ERROR, "%s has no column \"%s\"", table->name, table->columns[column]);
	return table->attnums[column];
}

/* The next column is a whole row of the table.  Go on with that row's columns. */
void
unfold_row(Selection *rows, Table *table)
{
	HeapTupleHeader header = DatumGetHeapTupleHeader(rows->values[rows->next_column]);
	HeapTupleData row = {.t_len = HeapTupleHeaderGetDatumLength(header), .t_data = header};
	TupleDesc row_type = lookup_rowtype_tupdesc(HeapTupleHeaderGetTypeId(header), -1);
	Datum values[MaxHeapAttributeNumber];
	bool nulls[MaxHeapAttributeNumber];

	heap_deform_tuple(&row, row_type, values, nulls);
	for (int i = 0; i < MAX_QUERY_COLUMNS && table->columns[i] != NULL; i++)
	{
		int attnum = column_number(table, i, row_type);

		rows->values[i] = values[attnum - 1];
		rows->nulls[i] = nulls[attnum - 1];
	}
	rows->next_column = 0;
	ReleaseTupleDesc(row_type);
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

bytea *
column_bytea(Selection *rows)
{
	Datum value;

	return take_column(rows, &value) ? DatumGetByteaPCopy(value) : NULL;
}

bool
column_bool(Selection *rows)
{
	Datum value;

	return take_column(rows, &value) && DatumGetBool(value);
}

int32
column_int4(Selection *rows)
{
	Datum value;

	return take_column(rows, &value) ? DatumGetInt32(value) : 0;
}

int64
column_int8(Selection *rows)
{
	Datum value;

	return take_column(rows, &value) ? DatumGetInt64(value) : 0;
}

/* A ctid, which is never null. */
ItemPointerData
column_place(Selection *rows)
{
	return *(ItemPointer) DatumGetPointer(rows->values[rows->next_column++]);
}
