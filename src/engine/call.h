/*
 * call.h
 *		All that a call is decided from, as data: its arguments, its time and its rules.
 *
 * sql_call.c makes one for an SQL function, and json_call.c one for a call in a batch.
 * The engine cannot tell them apart.
 */
#ifndef GR_CALL_H
#define GR_CALL_H

#include "compile/cache.h"
#include "engine/checks.h"

#define MAX_CALL_ARGUMENTS 16

/* An argument as its function declares it */
typedef struct Declared
{
	const char *name;
	Oid type;
	bool refuses_null; /* it is optional, but a NULL would widen the call */
} Declared;

typedef struct Argument
{
	const char *name;
	Oid type;
	Datum value;
} Argument;

typedef struct Call
{
	/* pass_arguments() sets these.  Both lists are in the order of the SQL declaration. */
	int ndeclared;
	const Declared *declared;
	int nargs;
	Argument args[MAX_CALL_ARGUMENTS]; /* those that are neither NULL nor left out */
	const char *refused_null;          /* one that is NULL and may not be; see check_nulls() */
	struct Call *expected;             /* NULL, or the arguments that expectations.c checks */

	TimestampTz now;
	const World *world; /* which has the secret */
	const Ruleset *rules;
	const char *operator_name; /* the role behind an operator's action */
} Call;

extern bool is_left_out(Oid type, Datum value);
extern void pass_arguments(Call *call, const Declared *declared, const NullableDatum *values,
						   int count);
pg_noreturn extern void refuse_null(const char *name);
extern void check_nulls(const Call *call);
extern void require_initialized(const Call *call);

/*
 * Arguments are found by name, so that SQL functions with different arguments
 * can share their code.  One that is left out, or that a function does not take, is NULL.
 * The arg_ functions refuse a NULL, and the optional_ ones pass it on.
 */
extern bool arg_declared(const Call *call, const char *name);
extern bool arg_given(const Call *call, const char *name);
extern Datum arg_datum(const Call *call, const char *name, Oid type);
extern const char *arg_text(const Call *call, const char *name);
extern const char *optional_text(const Call *call, const char *name);
extern const char *arg_id(const Call *call, const char *name);
extern const char *optional_id(const Call *call, const char *name);
extern List *arg_ids(const Call *call, const char *name, int most);
extern bool optional_flag(const Call *call, const char *name);
extern int64 arg_int(const Call *call, const char *name);
extern int64 arg_at_least(const Call *call, const char *name, int64 least);
extern int arg_batch(const Call *call, const char *name);
extern int32 arg_level(const Call *call, const char *name, int32 least, const ItemTemplate *kind);
extern Decimal arg_chance(const Call *call, const char *name);
extern TimestampTz arg_time(const Call *call, const char *name);
extern Jsonb *arg_json(const Call *call, const char *name);
extern Jsonb *arg_document(const Call *call, const char *name);

extern void check_expected(const Call *call, const char *name, int64 actual, const char *what);

#endif
