/*
 * json_call.c
 *		Making a Call of a JSON object, as a batch or a plan has them.
 *
 * The member "call" names an SQL function, and the others are its arguments.  Their names,
 * types and defaults come from the catalogue, so the Call is the one that the function would
 * have made.  Whatever is wrong with the object is a refusal, and never another error.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/namespace.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/catcache.h"
#include "utils/syscache.h"
#include "utils/timestamp.h"

#include "engine/json_call.h"
#include "engine/json_reader.h"
#include "pg/clock.h"
#include "pg/jsonb_walk.h"

/* Far more than any number that an action takes, and far less than numeric_in() refuses */
#define MAX_DECIMAL_LENGTH 100

/* What any call may have besides its function's arguments: see expectations.c. */
static const Declared expectations[] = {{"expected_cost", JSONBOID, true},
										{"expected_modifiers", TEXTARRAYOID, true},
										{"expected_last_seq", INT8OID, true}};

static Oid
find_c_function(const char *name)
{
	Oid schema = get_namespace_oid("game_rules", false);
	CatCList *namesakes = SearchSysCacheList1(PROCNAMEARGSNSP, CStringGetDatum(name));
	Oid function = InvalidOid;

	for (int i = 0; i < namesakes->n_members; i++)
	{
		Form_pg_proc form = (Form_pg_proc) GETSTRUCT(&namesakes->members[i]->tuple);

		if (form->pronamespace == schema && form->prolang == ClanguageId)
			function = form->oid;
	}
	ReleaseSysCacheList(namesakes);
	return function;
}

/* This does not ask whether the caller may execute it. */
ActionFunction
require_action_function(const char *name)
{
	ActionFunction found = {0};
	Oid function = strlen(name) < NAMEDATALEN ? find_c_function(name) : InvalidOid;

	if (OidIsValid(function))
	{
		found.signature = find_signature(function);
		found.action = find_action(found.signature->symbol + strlen("gr_"));
	}
	if (found.action == NULL || found.action->by_operator)
		refuse(REASON_no_such_action,
			   "there is no player's action \"%s{function}\"" HINT
			   "Name a function of the level backend that takes a request_id.",
			   shorten(name));
	return found;
}

static Datum
read_text(const JsonbValue *value, const char *name, const char *shape)
{
	check_shape(value->type == jbvString, name, shape);
	return PointerGetDatum(cstring_to_text_with_len(value->val.string.val, value->val.string.len));
}

static Datum
read_texts(const JsonbValue *value, const char *name)
{
	List *elements = json_elements(value, name, MAX_BATCH);
	Datum *texts = palloc(list_length(elements) * sizeof(Datum));
	int count = 0;

	foreach_ptr(const JsonbValue, element, elements)
		texts[count++] = read_text(element, name, "an array of strings");
	return PointerGetDatum(construct_array(texts, count, TEXTOID, -1, false, TYPALIGN_INT));
}

static Datum
read_whole_number(const JsonbValue *value, const char *name, Oid type)
{
	int64 number;
	NumberStatus status = json_to_int(value, &number);

	check_shape(status == NUMBER_EXACT || status == NUMBER_TOO_LARGE, name,
				"a whole number, or a string of digits");
	check_fits(status == NUMBER_EXACT && (type == INT8OID || number == (int32) number), name);
	return type == INT8OID ? Int64GetDatum(number) : Int32GetDatum((int32) number);
}

static Datum
read_decimal(const JsonbValue *value, const char *name)
{
	const char *text = "";
	int64 whole;

	if (value->type == jbvNumeric)
		return NumericGetDatum(value->val.numeric);
	if (value->type == jbvString && value->val.string.len <= MAX_DECIMAL_LENGTH)
		text = copy_json_string(value);
	check_shape(parse_scaled(text, 0, &whole) != NUMBER_INVALID, name, "a number");
	return DirectFunctionCall3(numeric_in, CStringGetDatum(text), ObjectIdGetDatum(InvalidOid),
							   Int32GetDatum(-1));
}

static Datum
read_time(const JsonbValue *value, const char *name)
{
	TimestampTz time = 0;

	check_shape(value->type == jbvString && parse_iso_time(copy_json_string(value), &time), name,
				"a time with its offset, such as \"2026-03-25T18:00:00Z\"");
	return TimestampTzGetDatum(time);
}

static NullableDatum
read_value(JsonbValue *value, const Declared *argument)
{
	const char *name = argument->name;

	if (value->type == jbvNull)
		return (NullableDatum){.isnull = true};
	switch (argument->type)
	{
		case TEXTOID:
			return (NullableDatum){read_text(value, name, "a string")};
		case TEXTARRAYOID:
			return (NullableDatum){read_texts(value, name)};
		case BOOLOID:
			check_shape(value->type == jbvBool, name, "true or false");
			return (NullableDatum){BoolGetDatum(value->val.boolean)};
		case INT4OID:
		case INT8OID:
			return (NullableDatum){read_whole_number(value, name, argument->type)};
		case NUMERICOID:
			return (NullableDatum){read_decimal(value, name)};
		case TIMESTAMPTZOID:
			return (NullableDatum){read_time(value, name)};
		case JSONBOID:
			return (NullableDatum){JsonbPGetDatum(JsonbValueToJsonb(value))};
		default:
			elog(ERROR, "cannot read argument %s of type %u", name, argument->type);
	}
}

/* Returns -1 if none has this name. */
static int
place_of(const Declared *arguments, int count, const char *name)
{
	while (--count >= 0 && strcmp(arguments[count].name, name) != 0)
		;
	return count;
}

static void
read_expectation(Call *call, const Declared *declared, JsonbValue *value)
{
	NullableDatum read = read_value(value, declared);

	if (call->expected == NULL)
		call->expected = palloc0(sizeof(Call));
	if (read.isnull)
		refuse_null(declared->name);
	call->expected->args[call->expected->nargs++] =
		(Argument){declared->name, declared->type, read.value};
}

/*
 * The call is zeroed, and the record's object has to last.  The members that the caller has
 * asked the record for are its own affair, and are neither passed nor missed.
 */
void
read_json_call(Call *call, const Signature *signature, const JsonRecord *record)
{
	JsonbIterator *iterator = JsonbIteratorInit(record->object->val.binary.data);
	NullableDatum values[MAX_CALL_ARGUMENTS];
	bool given[MAX_CALL_ARGUMENTS] = {0};
	JsonbValue value;

	memcpy(values, signature->defaults, sizeof(values));
	for (const char *name; (name = next_json_member(&iterator, &value)) != NULL;)
	{
		int place = place_of(signature->arguments, signature->nargs, name);

		if (record_knows(record, name))
			continue;
		if (place >= 0)
		{
			values[place] = read_value(&value, &signature->arguments[place]);
			given[place] = true;
		}
		else if ((place = place_of(expectations, lengthof(expectations), name)) >= 0)
			read_expectation(call, &expectations[place], &value);
		else
			refuse(REASON_invalid_argument,
				   "%s{function}() has no argument \"%s{argument}\"" HINT
				   "Name the arguments as the function does.",
				   signature->name, shorten(name));
	}

	for (int i = 0; i < signature->nrequired; i++)
	{
		if (!given[i] && !record_knows(record, signature->arguments[i].name))
			refuse(REASON_missing_argument,
				   "%s{function}() needs the argument %s{argument}" HINT "Pass a value for it.",
				   signature->name, signature->arguments[i].name);
	}
	pass_arguments(call, signature->arguments, values, signature->nargs);
}
