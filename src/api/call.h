/*
 * call.h
 *		One call of an SQL function: its arguments, its rules and its result.
 */
#ifndef GR_CALL_H
#define GR_CALL_H

#include "fmgr.h"
#include "funcapi.h"

#include "compat.h"
#include "errors.h"
#include "quotas.h"
#include "row.h"
#include "rules/item.h"
#include "ruleset/cache.h"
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

extern void call_begin(Call *call, FunctionCallInfo fcinfo, Signature *signature);
extern void call_read_world(Call *call);
extern void require_initialized(const Call *call);
extern Datum call_end(Call *call);

/* Return a row, one of a set, or (from a row of one value) a scalar.  Missing columns are null. */
extern void return_row(Call *call, const Row *row);

/* Make "static void name(Call *)" callable from SQL as gr_name. */
#define SQL_FUNCTION(name)                                                                         \
	PG_FUNCTION_INFO_V1(gr_##name);                                                                \
	Datum gr_##name(PG_FUNCTION_ARGS)                                                              \
	{                                                                                              \
		static Signature signature;                                                                \
		Call call;                                                                                 \
                                                                                                   \
		call_begin(&call, fcinfo, &signature);                                                     \
		call_read_world(&call);                                                                    \
		name(&call);                                                                               \
		return call_end(&call);                                                                    \
	}                                                                                              \
	extern int no_such_variable

/*
 * Arguments are found by name, so the library also serves an older SQL
 * declaration, as after pg_upgrade; one that the declaration lacks is NULL.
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
extern Tally arg_amounts(const Call *call, const char *name, int64 least);
extern Tally arg_bundle(const Call *call, const char *name);
extern Tally arg_nonempty_bundle(const Call *call, const char *name);

extern const char *check_id(const char *id, const char *name);
extern void check_at_least(int64 value, const char *name, int64 least);
extern void check_quota(int64 count, int64 quota, const char *what);
extern void check_fits(bool fits, const char *what);
extern void check_expected(const Call *call, const char *name, int64 actual, const char *what);
extern void check_not_retired(bool retired, const char *noun, const char *key);
extern const char *shorten(const char *text);

/* The row of the rules with this key, which has to exist. */
#define require_row(sheet, key, noun)                                                              \
	((const __typeof__(*(sheet).rows) *) rows_require((const Rows *) &(sheet), key, noun))
extern void *rows_require(const Rows *sheet, const char *key, const char *noun);
extern Ladder require_ladder(const Ruleset *rules, const char *name);
extern const CharacterLevel *require_level(const Ruleset *rules, int32 level);
extern void refuse_past_top(int32 level, int32 top);
extern void refuse_unknown_key(const char *key, const char *noun);

/* Reading the inside of a JSON argument */
extern List *json_members(const JsonbValue *object, const char *name);
extern List *json_elements(const JsonbValue *array, const char *name);
extern JsonbValue *json_root(Jsonb *json);
extern const char *json_as_text(const JsonbValue *value, const char *name);
extern bool json_as_bool(const JsonbValue *value, const char *name);
extern int64 json_as_int(const JsonbValue *value, const char *name, int64 least);
extern Bonuses json_as_bonuses(const Ruleset *rules, const JsonbValue *array);

typedef struct JsonMember
{
	const char *key;
	JsonbValue value;
} JsonMember;

extern void add_to_bundle(const Ruleset *rules, Tally *bundle, const JsonMember *member,
						  int64 least);
extern void refuse_member(const JsonMember *member, const char *name, const char *hint);

#endif
