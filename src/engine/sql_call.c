/*
 * sql_call.c
 *		Making a Call of an SQL function's arguments, and returning its result.
 *
 * From call_begin() on, everything is allocated in a context that call_end()
 * deletes, and that keeps the call's rules alive.  Only the result is built in
 * the caller's.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"
#include "utils/tuplestore.h"

#include "compile/compile.h"
#include "engine/signature.h"
#include "engine/sql_call.h"
#include "pg/clock.h"
#include "pg/json.h"
#include "pg/numbers.h"
#include "pg/version.h"

void
call_begin(SqlCall *sql, FunctionCallInfo fcinfo)
{
	const Signature *signature;

	check_version();
	*sql = (SqlCall){.fcinfo = fcinfo, .caller_context = CurrentMemoryContext};
	SPI_connect();
	signature = find_signature(fcinfo->flinfo->fn_oid);
	sql->result_type = signature->result_type;
	pass_arguments(&sql->call, signature->arguments, fcinfo->args, signature->nargs);

	if (fcinfo->flinfo->fn_retset)
	{
		InitMaterializedSRF(fcinfo, 0);
		sql->columns = ((ReturnSetInfo *) fcinfo->resultinfo)->setDesc;
	}
	else if (signature->columns != NULL)
		sql->columns = signature->columns;
	else if (get_call_result_type(fcinfo, NULL, &sql->columns) == TYPEFUNC_COMPOSITE)
		sql->columns = BlessTupleDesc(sql->columns);
}

void
call_read_world(Call *call)
{
	call->now = read_clock();
	call->world = pin_world(call->now);
	call->rules = call->world->rules;
}

/* A call under a document has no world and no time. */
void
call_choose_rules(Call *call)
{
	if (arg_given(call, "document"))
		call->rules = compile_rules(arg_document(call, "document"));
	else
		call_read_world(call);
}

static Datum
to_datum(const Value *value, Oid type)
{
	if (value->kind == VALUE_INT && type == INT4OID)
	{
		check_fits(value->as.number == (int32) value->as.number, "the result");
		return Int32GetDatum((int32) value->as.number);
	}
	if (value->kind == VALUE_INT && type == INT8OID)
		return Int64GetDatum(value->as.number);
	if (value->kind == VALUE_BOOL && type == BOOLOID)
		return BoolGetDatum(value->as.number != 0);
	if (value->kind == VALUE_DECIMAL && type == NUMERICOID)
		return NumericGetDatum(decimal_to_numeric(value->as.number));
	if (value->kind == VALUE_NUMERIC && type == NUMERICOID)
		return NumericGetDatum(value->as.numeric);
	if (value->kind == VALUE_TIME && type == TIMESTAMPTZOID)
		return TimestampTzGetDatum(value->as.number);
	if (value->kind == VALUE_TEXT && type == TEXTOID)
		return CStringGetTextDatum(value->as.text);
	if (value->kind == VALUE_BUNDLE && type == JSONBOID)
		return JsonbPGetDatum(tally_to_jsonb(&value->as.bundle));
	if (value->kind == VALUE_JSON && type == JSONBOID)
		return JsonbPGetDatum(value->as.json);
	elog(ERROR, "a value of kind %d cannot be returned as type %u", value->kind, type);
}

static void
return_scalar(SqlCall *sql, const Value *value)
{
	Oid type = sql->result_type;
	int16 length;
	bool by_value;

	sql->fcinfo->isnull = value->kind == VALUE_NULL;
	if (sql->fcinfo->isnull)
		return;
	get_typlenbyval(type, &length, &by_value);
	sql->result = SPI_datumTransfer(to_datum(value, type), by_value, length);
}

void
return_row(Call *call, const Row *row)
{
	SqlCall *sql = (SqlCall *) call;
	Datum values[MAX_ROW_VALUES];
	bool nulls[MAX_ROW_VALUES];

	CHECK_FOR_INTERRUPTS();
	if (sql->collected != NULL)
	{
		*sql->collected = lappend(*sql->collected, memcpy(palloc(sizeof(Row)), row, sizeof(Row)));
		return;
	}
	if (sql->columns == NULL)
	{
		return_scalar(sql, &row->values[0]);
		return;
	}

	if (sql->columns->natts > MAX_ROW_VALUES)
		elog(ERROR, "too many columns in a result");
	for (int i = 0; i < sql->columns->natts; i++)
	{
		nulls[i] = i >= row->count || row->values[i].kind == VALUE_NULL;
		values[i] =
			nulls[i] ? 0 : to_datum(&row->values[i], TupleDescAttr(sql->columns, i)->atttypid);
	}

	if (sql->fcinfo->flinfo->fn_retset)
		tuplestore_putvalues(((ReturnSetInfo *) sql->fcinfo->resultinfo)->setResult, sql->columns,
							 values, nulls);
	else
	{
		MemoryContext previous = MemoryContextSwitchTo(sql->caller_context);

		sql->result = HeapTupleGetDatum(heap_form_tuple(sql->columns, values, nulls));
		MemoryContextSwitchTo(previous);
	}
}

Datum
call_end(SqlCall *sql)
{
	SPI_finish();
	return sql->result;
}

PG_FUNCTION_INFO_V1(gr_given);

/* Gives a function that is written in SQL the same rule, for one argument. */
Datum
gr_given(PG_FUNCTION_ARGS)
{
	Declared declared = {PG_ARGISNULL(1) ? "" : text_to_cstring(PG_GETARG_TEXT_PP(1)),
						 get_fn_expr_argtype(fcinfo->flinfo, 0), .refuses_null = true};
	Call call = {0};

	check_version();
	pass_arguments(&call, &declared, fcinfo->args, 1);
	SPI_connect();
	check_nulls(&call);
	SPI_finish();
	if (call.nargs == 0)
		PG_RETURN_NULL();
	PG_RETURN_DATUM(call.args[0].value);
}
