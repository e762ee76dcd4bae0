/*
 * call.h
 *		One call of an SQL function: its arguments, its rules and its result.
 */
#ifndef GR_CALL_H
#define GR_CALL_H

#include "fmgr.h"
#include "funcapi.h"

#include "compile/cache.h"
#include "engine/checks.h"
#include "pg/compat.h"
#include "pg/row.h"
#include "rules/item.h"
#include "store/session.h"

#define MAX_CALL_ARGUMENTS 16

/* A function's declaration, read from the catalogue at its first call. */
typedef struct Signature
{
	Oid function;
	Oid result_type;
	int nargs;
	NameData names[MAX_CALL_ARGUMENTS];
	Oid types[MAX_CALL_ARGUMENTS];
} Signature;

typedef struct Call
{
	const Signature *signature;
	FunctionCallInfo fcinfo;

	/* Fixed for the whole call by call_read_world() */
	TimestampTz now;
	const World *world;
	const Ruleset *rules;

	/* Private to call.c */
	MemoryContext caller_context;
	TupleDesc columns; /* NULL for a scalar result */
	Datum result;
} Call;

extern void call_begin(Call *call, FunctionCallInfo fcinfo);
extern void call_read_world(Call *call);
extern void require_initialized(const Call *call);
extern Datum call_end(Call *call);

/* Return a row, one of a set, or (from a row of one value) a scalar.  Missing columns are null. */
extern void return_row(Call *call, const Row *row);

/* Make "static void name(Call *)" callable from SQL as gr_name. */
#define SQL_FUNCTION(name) DEFINE_SQL_FUNCTION(name, call_read_world(&call))

/* The same, under the rules in its argument "document", or the live ones if that is NULL. */
#define SQL_RULES_FUNCTION(name) DEFINE_SQL_FUNCTION(name, call_choose_rules(&call))

/* The same, for one that leaves the live rules and the secret unread. */
#define SQL_BARE_FUNCTION(name) DEFINE_SQL_FUNCTION(name, (void) 0)

#define DEFINE_SQL_FUNCTION(name, preparation)                                                     \
	PG_FUNCTION_INFO_V1(gr_##name);                                                                \
	Datum gr_##name(PG_FUNCTION_ARGS)                                                              \
	{                                                                                              \
		Call call;                                                                                 \
                                                                                                   \
		call_begin(&call, fcinfo);                                                                 \
		preparation;                                                                               \
		name(&call);                                                                               \
		return call_end(&call);                                                                    \
	}                                                                                              \
	extern int no_such_variable

/*
 * arguments.c
 *
 * Arguments are found by name, so that SQL functions with different arguments
 * can share their code.  One that a function does not take is NULL.
 * The arg_ functions refuse a NULL, and the optional_ ones pass it on.
 */
extern bool arg_given(const Call *call, const char *name);
extern Datum arg_datum(const Call *call, const char *name, Oid type);
extern const char *arg_text(const Call *call, const char *name);
extern const char *optional_text(const Call *call, const char *name);
extern const char *arg_id(const Call *call, const char *name);
extern const char *optional_id(const Call *call, const char *name);
extern bool optional_flag(const Call *call, const char *name);
extern int64 arg_int(const Call *call, const char *name);
extern int64 arg_at_least(const Call *call, const char *name, int64 least);
extern int arg_batch(const Call *call, const char *name);
extern int32 arg_level(const Call *call, const char *name, int32 least, const ItemTemplate *kind);
extern Decimal arg_chance(const Call *call, const char *name);
extern TimestampTz arg_time(const Call *call, const char *name);
extern Jsonb *arg_json(const Call *call, const char *name);
extern Jsonb *arg_document(const Call *call);
extern void call_choose_rules(Call *call);
extern void check_expected(const Call *call, const char *name, int64 actual, const char *what);

#endif
