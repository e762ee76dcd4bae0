/*
 * json.c
 *		Building jsonb.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/fmgrprotos.h"
#include "utils/json.h"
#include "utils/memutils.h"
#include "utils/numeric.h"
#include "utils/timestamp.h"

#include "pg/json.h"

Json
json_begin_large(void)
{
	return (Json){.tree = create_json_tree()};
}

/* Switch to a new memory context, and return the one that was current. */
MemoryContext
json_begin_element(void)
{
	return MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "game_rules element", ALLOCSET_DEFAULT_SIZES));
}

void
json_end_element(MemoryContext caller)
{
	Assert(MemoryContextGetParent(CurrentMemoryContext) == caller);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
}

/* pushJsonbValue() keeps the pointer until json_finish(), and so needs a copy. */
static JsonbValue
string_value(const Json *json, const char *text)
{
	return (JsonbValue){
		jbvString,
		.val.string = {(int) strlen(text), json->tree ? unconstify(char *, text) : pstrdup(text)}};
}

static void
push(Json *json, const char *key, JsonbIteratorToken token, JsonbValue *value)
{
	if (key != NULL)
	{
		JsonbValue name = string_value(json, key);

		push(json, NULL, WJB_KEY, &name);
	}
	if (json->tree)
		(void) push_to_json_tree(json->tree, token, value);
	else
		pushJsonbValue(&json->state, token, value);
}

/* A scalar or a jbvBinary.  Unless the Json is large, what it points to has to last. */
void
json_value(Json *json, const char *key, JsonbValue value)
{
	push(json, key, key ? WJB_VALUE : WJB_ELEM, &value);
}

void
json_open_object(Json *json, const char *key)
{
	push(json, key, WJB_BEGIN_OBJECT, NULL);
}

void
json_close_object(Json *json)
{
	push(json, NULL, WJB_END_OBJECT, NULL);
}

void
json_open_array(Json *json, const char *key)
{
	push(json, key, WJB_BEGIN_ARRAY, NULL);
}

void
json_close_array(Json *json)
{
	push(json, NULL, WJB_END_ARRAY, NULL);
}

Jsonb *
json_finish(Json *json)
{
	Assert(json->state.parseState == NULL);
	return json->tree ? finish_json_tree(json->tree) : JsonbValueToJsonb(json->state.result);
}

/* NULL becomes a JSON null. */
void
json_text(Json *json, const char *key, const char *value)
{
	json_value(json, key, value ? string_value(json, value) : (JsonbValue){jbvNull});
}

void
json_bool(Json *json, const char *key, bool value)
{
	json_value(json, key, (JsonbValue){jbvBool, .val.boolean = value});
}

void
json_numeric(Json *json, const char *key, Numeric value)
{
	json_value(json, key, (JsonbValue){jbvNumeric, .val.numeric = value});
}

void
json_int(Json *json, const char *key, int64 value)
{
	json_numeric(json, key, int64_to_numeric(value));
}

void
json_time(Json *json, const char *key, TimestampTz time)
{
	static const int utc = 0;

	json_text(json, key, JsonEncodeDateTime(NULL, TimestampTzGetDatum(time), TIMESTAMPTZOID, &utc));
}

/* Unless the Json is large, the value has to last until json_finish(). */
void
json_jsonb(Json *json, const char *key, Jsonb *value)
{
	JsonbValue root;

	if (!JsonbExtractScalar(&value->root, &root))
		JsonbToJsonbValue(value, &root);
	json_value(json, key, root);
}

void
json_tally(Json *json, const char *key, const Tally *tally)
{
	json_open_object(json, key);
	foreach_count(count, tally)
		json_int(json, count->key, count->value);
	json_close_object(json);
}

static void
json_cell(Json *json, const char *key, const Value *value)
{
	switch (value->kind)
	{
		case VALUE_NULL:
			json_text(json, key, NULL);
			break;
		case VALUE_BOOL:
			json_bool(json, key, value->as.number != 0);
			break;
		case VALUE_INT:
			json_int(json, key, value->as.number);
			break;
		case VALUE_DECIMAL:
			json_numeric(json, key, decimal_to_numeric(value->as.number));
			break;
		case VALUE_NUMERIC:
			json_numeric(json, key, value->as.numeric);
			break;
		case VALUE_TIME:
			json_time(json, key, value->as.number);
			break;
		case VALUE_TEXT:
			json_text(json, key, value->as.text);
			break;
		case VALUE_BUNDLE:
			json_tally(json, key, &value->as.bundle);
			break;
		case VALUE_JSON:
			json_jsonb(json, key, value->as.json);
			break;
		case VALUE_PAID:
			elog(ERROR, "column %s has no value of its own", key);
	}
}

/* What to_jsonb() would make of it, but with times in UTC.  Missing columns are null. */
void
json_row(Json *json, const char *key, const Row *row, TupleDesc columns)
{
	json_open_object(json, key);
	for (int i = 0; i < columns->natts; i++)
		json_cell(json, NameStr(TupleDescAttr(columns, i)->attname),
				  i < row->count ? &row->values[i] : &(Value){VALUE_NULL});
	json_close_object(json);
}

Jsonb *
tally_to_jsonb(const Tally *tally)
{
	Json json = {0};

	json_tally(&json, NULL, tally);
	return json_finish(&json);
}

/* NULL for NULL */
Jsonb *
text_to_jsonb(const char *text)
{
	return text ? DatumGetJsonbP(DirectFunctionCall1(jsonb_in, CStringGetDatum(text))) : NULL;
}

/* Text goes by its bytes, and a null comes last. */
int
compare_json(const JsonbValue *a, const JsonbValue *b)
{
	int order;

	if (a->type != b->type)
		return (int) b->type - (int) a->type;
	switch (a->type)
	{
		case jbvString:
			order = memcmp(a->val.string.val, b->val.string.val,
						   Min(a->val.string.len, b->val.string.len));
			return order != 0 ? order : a->val.string.len - b->val.string.len;
		case jbvNumeric:
			return DatumGetInt32(DirectFunctionCall2(numeric_cmp, NumericGetDatum(a->val.numeric),
													 NumericGetDatum(b->val.numeric)));
		case jbvBool:
			return a->val.boolean - b->val.boolean;
		case jbvBinary:
			return a->val.binary.len == b->val.binary.len &&
						   memcmp(a->val.binary.data, b->val.binary.data, a->val.binary.len) == 0
					   ? 0
					   : compareJsonbContainers(a->val.binary.data, b->val.binary.data);
		default:
			return 0;
	}
}
