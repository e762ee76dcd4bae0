/*
 * call.c
 *		Passing a call its arguments, and reading them.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "catalog/pg_type.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/datetime.h"
#include "utils/timestamp.h"

#include "engine/call.h"
#include "rules/left_out.h"
#include "store/old_router.h"

/* The most that the placeholder of any type takes.  A larger value is not even read. */
#define MAX_PLACEHOLDER_BYTES 64

static bool
is_left_out_array(ArrayType *array)
{
	return ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array)) == 1 && !array_contains_nulls(array) &&
		   strcmp(text_to_cstring((text *) ARR_DATA_PTR(array)), LEFT_OUT_TEXT) == 0;
}

/* Whether this is the placeholder of its type: see left_out.h. */
bool
is_left_out(Oid type, Datum value)
{
	if ((type == TEXTOID || type == JSONBOID || type == TEXTARRAYOID) &&
		toast_raw_datum_size(value) > MAX_PLACEHOLDER_BYTES)
		return false;

	switch (type)
	{
		case INT4OID:
			return DatumGetInt32(value) == LEFT_OUT_INT_VALUE;
		case INT8OID:
			return DatumGetInt64(value) == LEFT_OUT_INT_VALUE;
		case TIMESTAMPTZOID:
			return DatumGetTimestampTz(value) == LEFT_OUT_TIME_VALUE;
		case TEXTOID:
			return strcmp(TextDatumGetCString(value), LEFT_OUT_TEXT) == 0;
		case TEXTARRAYOID:
			return is_left_out_array(DatumGetArrayTypeP(value));
		case JSONBOID:
			return DatumGetBool(DirectFunctionCall2(
				jsonb_eq, value, DirectFunctionCall1(jsonb_in, CStringGetDatum(LEFT_OUT_JSON))));
		default:
			return false;
	}
}

/* There is a value for each declared argument, which is its default if it was left out. */
void
pass_arguments(Call *call, const Declared *declared, const NullableDatum *values, int count)
{
	Assert(call->nargs == 0 && count <= MAX_CALL_ARGUMENTS);
	call->declared = declared;
	call->ndeclared = count;
	for (int i = 0; i < count; i++)
	{
		if (values[i].isnull)
		{
			if (declared[i].refuses_null && call->refused_null == NULL)
				call->refused_null = declared[i].name;
		}
		else if (!declared[i].refuses_null || !is_left_out(declared[i].type, values[i].value))
			call->args[call->nargs++] =
				(Argument){declared[i].name, declared[i].type, values[i].value};
	}
}

void
refuse_null(const char *name)
{
	refuse(REASON_missing_argument,
		   "%s{argument} must not be null" HINT
		   "Pass a value, or leave the argument out if you mean its default.",
		   name);
}

/* An action does this after it has looked for its request, which may have been made with a NULL. */
void
check_nulls(const Call *call)
{
	if (call->refused_null != NULL && !router_passes_null())
		refuse_null(call->refused_null);
}

void
require_initialized(const Call *call)
{
	if (!call->world->initialized)
		refuse(REASON_not_initialized, "game_rules is not initialized" HINT "%s",
			   call->world->secret.bytes != NULL
				   ? "Publish the first rules with game_rules.publish_rules()."
				   : "Run SELECT game_rules.init() once.");
}

static const Argument *
find_argument(const Call *call, const char *name)
{
	for (int i = 0; i < call->nargs; i++)
	{
		if (call->args[i].name[0] == name[0] && strcmp(call->args[i].name, name) == 0)
			return &call->args[i];
	}
	return NULL;
}

/* Whether the function takes it at all. */
bool
arg_declared(const Call *call, const char *name)
{
	for (int i = 0; i < call->ndeclared; i++)
	{
		if (strcmp(call->declared[i].name, name) == 0)
			return true;
	}
	return false;
}

bool
arg_given(const Call *call, const char *name)
{
	return find_argument(call, name) != NULL;
}

static const Argument *
require_argument(const Call *call, const char *name)
{
	const Argument *argument = find_argument(call, name);

	if (argument == NULL)
		refuse(REASON_missing_argument, "%s{argument} must not be null" HINT "Pass a value for %s.",
			   name, name);
	return argument;
}

Datum
arg_datum(const Call *call, const char *name, Oid type)
{
	const Argument *argument = require_argument(call, name);
	Datum value = argument->value;

	if (argument->type != type)
		elog(ERROR, "argument %s is not of type %u", name, type);

	/* This asks only the header, so a huge value is refused before it is read. */
	if ((type == TEXTOID || type == JSONBOID || type == TEXTARRAYOID) &&
		toast_raw_datum_size(value) > MAX_ARGUMENT_BYTES)
		check_quota((int64) toast_raw_datum_size(value), MAX_ARGUMENT_BYTES,
					psprintf("bytes in %s", name));
	return value;
}

const char *
arg_text(const Call *call, const char *name)
{
	return TextDatumGetCString(arg_datum(call, name, TEXTOID));
}

const char *
optional_text(const Call *call, const char *name)
{
	return arg_given(call, name) ? arg_text(call, name) : NULL;
}

const char *
arg_id(const Call *call, const char *name)
{
	return check_id(arg_text(call, name), name);
}

const char *
optional_id(const Call *call, const char *name)
{
	return arg_given(call, name) ? arg_id(call, name) : NULL;
}

/* The elements of an array of ids, in its order. */
List *
arg_ids(const Call *call, const char *name, int most)
{
	ArrayType *array = DatumGetArrayTypeP(arg_datum(call, name, TEXTARRAYOID));
	int count = ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));
	const char *what = psprintf("an element of %s", name);
	List *ids = NIL;
	Datum *elements;

	if (ARR_NDIM(array) > 1 || array_contains_nulls(array))
		refuse(REASON_invalid_argument,
			   "%s{argument} must be a list of ids, with no nulls" HINT
			   "Pass an array such as '{sword,shield}'.",
			   name);
	check_quota(count, most, psprintf("ids in %s", name));

	deconstruct_array(array, TEXTOID, -1, false, TYPALIGN_INT, &elements, NULL, &count);
	for (int i = 0; i < count; i++)
		ids = lappend(ids, unconstify(char *, check_id(TextDatumGetCString(elements[i]), what)));
	return ids;
}

bool
optional_flag(const Call *call, const char *name)
{
	return arg_given(call, name) && DatumGetBool(arg_datum(call, name, BOOLOID));
}

/* An integer or a bigint. */
int64
arg_int(const Call *call, const char *name)
{
	if (require_argument(call, name)->type == INT4OID)
		return DatumGetInt32(arg_datum(call, name, INT4OID));
	return DatumGetInt64(arg_datum(call, name, INT8OID));
}

int64
arg_at_least(const Call *call, const char *name, int64 least)
{
	int64 value = arg_int(call, name);

	check_at_least(value, name, least);
	return value;
}

/* How many times to do something that costs work each time. */
int
arg_batch(const Call *call, const char *name)
{
	int64 count = arg_at_least(call, name, 1);

	check_quota(count, MAX_BATCH, name);
	return (int) count;
}

/* An enhancement level that items of this kind can reach. */
int32
arg_level(const Call *call, const char *name, int32 least, const ItemTemplate *kind)
{
	int64 level = arg_at_least(call, name, least);

	if (level > kind->rungs.count)
		refuse(REASON_invalid_argument,
			   "%s{argument} %lld{actual} is past the top of the ladder" HINT
			   "Items of template \"%s{template}\" go up to +%d{most}.",
			   name, (long long) level, kind->key, kind->rungs.count);
	return (int32) level;
}

Decimal
arg_chance(const Call *call, const char *name)
{
	return check_chance(DatumGetNumeric(arg_datum(call, name, NUMERICOID)), name);
}

TimestampTz
arg_time(const Call *call, const char *name)
{
	return DatumGetTimestampTz(arg_datum(call, name, TIMESTAMPTZOID));
}

Jsonb *
arg_json(const Call *call, const char *name)
{
	return DatumGetJsonbP(arg_datum(call, name, JSONBOID));
}

/* A document, which may be far larger than arg_json() allows. */
Jsonb *
arg_document(const Call *call, const char *name)
{
	return DatumGetJsonbP(require_argument(call, name)->value);
}

/* Hold the call to an optional argument that says what the player was shown. */
void
check_expected(const Call *call, const char *name, int64 actual, const char *what)
{
	if (arg_given(call, name) && arg_int(call, name) != actual)
		raise_refusal(
			with_text(make_refusal(REASON_not_as_expected,
								   "%s is %lld{actual}, not the expected %lld{expected}" HINT
								   "Show the player the current state, and ask again.",
								   what, (long long) actual, (long long) arg_int(call, name)),
					  "argument", name));
}
