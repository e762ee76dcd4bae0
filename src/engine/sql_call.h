/*
 * sql_call.h
 *		Making a Call of an SQL function's arguments, and returning its result.
 */
#ifndef GR_SQL_CALL_H
#define GR_SQL_CALL_H

#include "fmgr.h"
#include "funcapi.h"

#include "engine/call.h"

typedef struct SqlCall
{
	Call call; /* first, so that return_row() finds the rest */
	FunctionCallInfo fcinfo;
	MemoryContext caller_context;
	Oid result_type;
	TupleDesc columns; /* NULL for a scalar result */
	Datum result;
	List **collected; /* if set, rows go here and not to SQL */
} SqlCall;

extern void call_begin(SqlCall *sql, FunctionCallInfo fcinfo);
extern void call_read_world(Call *call);
extern void call_choose_rules(Call *call);
extern Datum call_end(SqlCall *sql);

/*
 * Return a row, one of a set, or (from a row of one value) a scalar.  Missing columns
 * are null.  An action never calls this, since its call need not have come from SQL.
 */
extern void return_row(Call *call, const Row *row);

/* Make "static void name(Call *)" callable from SQL as gr_name. */
#define SQL_FUNCTION(name) DEFINE_SQL_FUNCTION(name, call_read_world(&sql.call))

/* The same, under the rules in its argument "document", or the live ones if that is NULL. */
#define SQL_RULES_FUNCTION(name) DEFINE_SQL_FUNCTION(name, call_choose_rules(&sql.call))

/* The same, for one that leaves the live rules and the secret unread. */
#define SQL_BARE_FUNCTION(name) DEFINE_SQL_FUNCTION(name, (void) 0)

#define DEFINE_SQL_FUNCTION(name, preparation)                                                     \
	PG_FUNCTION_INFO_V1(gr_##name);                                                                \
	Datum gr_##name(PG_FUNCTION_ARGS)                                                              \
	{                                                                                              \
		SqlCall sql;                                                                               \
                                                                                                   \
		call_begin(&sql, fcinfo);                                                                  \
		check_nulls(&sql.call);                                                                    \
		preparation;                                                                               \
		name(&sql.call);                                                                           \
		return call_end(&sql);                                                                     \
	}                                                                                              \
	extern int no_such_variable

#endif
