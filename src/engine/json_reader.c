/*
 * json_reader.c
 *		Reading the JSON that callers send.
 *
 * Open an object as a record, ask for each member that it may have, then close it:
 * that refuses any other, so that a misspelt one is not silently lost.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "engine/json_reader.h"
#include "pg/jsonb_walk.h"
#include "pg/numbers.h"

JsonbValue *
json_root(Jsonb *json)
{
	JsonbValue *root = palloc(sizeof(JsonbValue));

	if (!JsonbExtractScalar(&json->root, root))
		*root = (JsonbValue){jbvBinary, .val.binary = {.data = &json->root}};
	return root;
}

void
check_shape(bool right, const char *name, const char *shape)
{
	if (!right)
		refuse(REASON_invalid_argument, "%s{argument} must be %s" HINT SHAPE_HINT, shorten(name),
			   shape);
}

/* NULL stands for an empty object. */
JsonRecord
open_record(const JsonbValue *object, const char *name)
{
	CHECK_FOR_INTERRUPTS();
	check_shape(object == NULL || is_json_object(object), name, "a JSON object");
	return (JsonRecord){object, name};
}

JsonRecord
arg_record(const Call *call, const char *name)
{
	return open_record(json_root(arg_json(call, name)), name);
}

void
check_record(bool holds, const JsonRecord *record, const char *key, const char *must)
{
	if (!holds)
		refuse(REASON_invalid_argument, "\"%s{member}\" of %s{argument} must %s" HINT SHAPE_HINT,
			   shorten(key), shorten(record->name), must);
}

List *
record_keys(const JsonRecord *record, int most)
{
	JsonbIterator *iterator;
	JsonbValue value;
	char *key;
	List *keys = NIL;

	if (record->object == NULL)
		return NIL;
	check_quota(JsonContainerSize(record->object->val.binary.data), most, "keys in an object");

	iterator = JsonbIteratorInit(record->object->val.binary.data);
	while ((key = next_json_member(&iterator, &value)) != NULL)
		keys = lappend(keys, key);
	return keys;
}

/* Whether it has been asked for that member */
bool
record_knows(const JsonRecord *record, const char *key)
{
	foreach_ptr(const char, known, record->known)
	{
		if (strcmp(known, key) == 0)
			return true;
	}
	return false;
}

void
close_record(const JsonRecord *record)
{
	List *keys = record_keys(record, MAX_RECORD_KEYS);

	foreach_ptr(const char, key, keys)
	{
		if (!record_knows(record, key))
			refuse(REASON_invalid_argument,
				   "%s{argument} has an unknown member \"%s{member}\"" HINT SHAPE_HINT,
				   shorten(record->name), shorten(key));
	}
}

const JsonbValue *
record_member(JsonRecord *record, const char *key)
{
	const JsonbValue *value;

	CHECK_FOR_INTERRUPTS();
	if (record->object == NULL)
		return NULL;
	record->known = lappend(record->known, unconstify(char *, key));
	value =
		getKeyJsonValueFromContainer(record->object->val.binary.data, key, (int) strlen(key), NULL);
	return value != NULL && (value->type != jbvNull || record->refuses_nulls) ? value : NULL;
}

const char *
record_text(JsonRecord *record, const char *key)
{
	const JsonbValue *value = record_member(record, key);

	check_record(value != NULL && value->type == jbvString, record, key, "be a string");
	return copy_json_string(value);
}

const char *
record_id(JsonRecord *record, const char *key)
{
	return check_id(record_text(record, key), key);
}

const char *
record_optional_id(JsonRecord *record, const char *key)
{
	return record_member(record, key) ? record_id(record, key) : NULL;
}

const char *
record_optional_text(JsonRecord *record, const char *key)
{
	return record_member(record, key) ? record_text(record, key) : NULL;
}

Numeric
record_number(JsonRecord *record, const char *key)
{
	const JsonbValue *value = record_member(record, key);

	check_record(value != NULL && value->type == jbvNumeric, record, key, "be a number");
	return value->val.numeric;
}

/* A JSON number, or a string of digits, as which JavaScript holds a bigint.  The value may be NULL.
 */
NumberStatus
json_to_int(const JsonbValue *value, int64 *number)
{
	*number = 0;
	if (value != NULL && value->type == jbvNumeric)
		return numeric_to_scaled(value->val.numeric, 0, number);
	if (value == NULL || value->type != jbvString ||
		memchr(value->val.string.val, '.', value->val.string.len) != NULL)
		return NUMBER_INVALID;
	return parse_scaled(copy_json_string(value), 0, number);
}

int64
record_int(JsonRecord *record, const char *key, int64 least, int64 most)
{
	int64 number;

	if (json_to_int(record_member(record, key), &number) != NUMBER_EXACT || number < least ||
		number > most)
		check_record(
			false, record, key,
			psprintf("be a whole number from %lld to %lld", (long long) least, (long long) most));
	return number;
}

/* Like an argument of type bigint, this is RG010 if it is too large.  Messages use the name. */
int64
record_amount(JsonRecord *record, const char *key, const char *name, int64 least)
{
	const JsonbValue *value = record_member(record, key);
	int64 number;
	NumberStatus status = json_to_int(value, &number);

	check_shape(status != NUMBER_INVALID, name, "a JSON number or a string of digits");
	if (status == NUMBER_TRUNCATED || (status == NUMBER_TOO_LARGE && number < 0))
		refuse(REASON_invalid_argument,
			   "%s{argument} cannot be %s" HINT "Pass a whole number of %lld or more.", name,
			   shorten(value->type == jbvString ? copy_json_string(value)
												: numeric_normalize(value->val.numeric)),
			   (long long) least);
	check_fits(status == NUMBER_EXACT, name);
	check_at_least(number, name, least);
	return number;
}

/* Zero if it is missing. */
int64
record_optional_int(JsonRecord *record, const char *key, int64 least, int64 most)
{
	return record_member(record, key) ? record_int(record, key, least, most) : 0;
}

bool
record_flag(JsonRecord *record, const char *key)
{
	const JsonbValue *value = record_member(record, key);

	check_record(value == NULL || value->type == jbvBool, record, key, "be true or false");
	return value != NULL && value->val.boolean;
}

JsonRecord
record_object(JsonRecord *record, const char *key)
{
	return open_record(record_member(record, key), key);
}

/* A list of JsonbValue.  NULL stands for an empty array. */
List *
json_elements(const JsonbValue *array, const char *name, int most)
{
	List *elements = NIL;

	if (array == NULL)
		return NIL;
	check_shape(is_json_array(array), name, "a JSON array");
	check_quota(JsonContainerSize(array->val.binary.data), most, psprintf("elements in %s", name));

	for (uint32 i = 0; i < JsonContainerSize(array->val.binary.data); i++)
	{
		CHECK_FOR_INTERRUPTS();
		elements = lappend(elements, getIthJsonbValueFromContainer(array->val.binary.data, i));
	}
	return elements;
}

List *
record_array(JsonRecord *record, const char *key, int most)
{
	return json_elements(record_member(record, key), key, most);
}
